//! Values that no release may change.

use schnapps_engine::*;

use crate::model::Model;
use crate::support::*;

// The decks, salts and leaders agree with a separate program for SHA-256, ChaCha20 and the shuffle.

#[test]
fn a_seed_deals_the_same_first_deck_for_ever() {
    let decks = [
        (0, "QS KS AS QD QH TS AC KC JC JD JH TH TD AH AD QC KD KH JS TC", Side::Computer),
        (1, "QS JD JS TC KD QH QC JH TS QD AS JC AD KC TD KS AC AH TH KH", Side::Computer),
        (42, "KS JC JS KC QD AH TS AS JD QC TC AD JH KD AC QS KH TH TD QH", Side::You),
        (u64::MAX, "AC AH KD TD JC KS TC JD KH QD QS KC QC AS TH JH AD TS QH JS", Side::You),
    ];
    for (seed, order, leader) in decks {
        assert_eq!(Deck::from_seed(seed).cards()[..], cards(order));
        let first = played_out(new_game(settings(seed)), 0).pop().unwrap().record().deals.remove(0);
        assert_eq!((first.deck, first.leader), (Some(cards(order)), leader));
    }
}

#[test]
fn a_seed_deals_the_same_later_decks_and_salts_however_the_match_goes() {
    let expected = [
        ("JS KC TS TD AS QD QS QC KS JH JD JC TH AD QH TC KH KD AC AH", "e69c0c9d5c6b4923888f89860c81966a"),
        ("AS JC JH TC AC JS QS KC TH QH KH JD TD KD AD QD AH KS TS QC", "437906ed2743f04b028b4eb04a421cab"),
    ];
    for (rules, play) in presets().into_iter().zip(0..) {
        let deals = played_out(new_game(Settings { rules, ..settings(42) }), play).pop().unwrap().record().deals;
        for (deal, (order, salt)) in deals[1..3].iter().zip(expected) {
            assert_eq!((deal.deck.clone(), deal.salt.as_deref()), (Some(cards(order)), Some(salt)));
        }
    }
}

#[test]
fn seeded_decks_put_each_card_everywhere_equally_often() {
    let mut counts = [[0.0_f64; Card::COUNT]; Card::COUNT];
    for seed in 0..4000 {
        Deck::from_seed(seed).cards().iter().zip(&mut counts).for_each(|(card, place)| place[card.index()] += 1.0);
    }
    let chi_squared: f64 = counts.as_flattened().iter().map(|count| (count - 200.0).powi(2) / 200.0).sum();
    // Its mean is 380, and its standard deviation 28.
    assert!((270.0..490.0).contains(&chi_squared), "{chi_squared}");
}

/// The number of ways to take `depth` actions, or fewer if they end the deal.
fn lines(position: Position, depth: u8) -> u64 {
    if depth == 0 || position.table().outcome().is_some() {
        return 1;
    }
    let after = |action| {
        let mut next = position;
        next.play(action).unwrap();
        lines(next, depth - 1)
    };
    position.legal_actions().iter().map(after).sum()
}

fn model_lines(model: &Model, depth: u8) -> u64 {
    if depth == 0 || model.result.is_some() {
        return 1;
    }
    let after = |action: &String| {
        let mut next = model.clone();
        next.play(action);
        model_lines(&next, depth - 1)
    };
    model.legal().iter().map(after).sum()
}

#[test]
fn move_counts_to_a_depth() {
    let cards = deck("AC KS QS JH TD", "TC JC AS QH JD", "KH TH QC KC QD KD AD JS TS", "AH");
    let counts = presets().map(|rules| [1, 2, 6, 10].map(|depth| lines(Position::from_deck(&cards, rules), depth)));
    assert_eq!(counts, [[9, 50, 46782, 30050114], [9, 50, 46782, 30866550], [6, 30, 26491, 14713396]]);
    assert_eq!(presets().map(|rules| model_lines(&Model::new(&cards, rules), 6)), counts.map(|counts| counts[2]));
}

#[test]
fn move_counts_to_the_end_of_a_deal() {
    let cards = deck("AC KS QS AD TD", "TC JC AS QH JD", "KH TH QC KC JH QD KD JS TS", "AH");
    // With four tricks played, the presets differ in what the last face-down card allows.
    let script = "play:AC play:JC play:TD play:JD play:KS play:QH play:TC play:QC";
    let counts = presets().map(|rules| {
        let mut model = Model::new(&cards, rules);
        script.split(' ').for_each(|action| model.play(action));
        let count = lines(after(Deal::from_deck(cards, rules), script).position(), u8::MAX);
        assert_eq!(count, model_lines(&model, u8::MAX));
        count
    });
    assert_eq!(counts, [19202, 37034, 18688]);
}
