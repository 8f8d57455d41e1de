//! Nothing that a player is shown, and no move of the computer, depends on a card not seen.

use rand::SeedableRng;
use rand::rngs::StdRng;
use schnapps_engine::*;
use serde_json::json;

use crate::support::*;

#[test]
fn changing_hidden_cards_does_not_change_the_view() {
    let (dice, mut changed) = (&mut Dice::new(1), 0);
    for deal in random_deals(40).flatten() {
        for seat in Seat::BOTH {
            let twin = with_other_hidden_cards(&deal, seat, dice);
            assert_eq!(twin.view(seat), deal.view(seat));
            changed += usize::from(twin.hand(seat.other()) != deal.hand(seat.other()));
        }
    }
    assert!(changed > 5_000, "only {changed} twins had another hand");
}

#[test]
fn changing_hidden_cards_does_not_change_the_move_of_any_level() {
    let dice = &mut Dice::new(2);
    let custom = Rules { closing: false, queen_leads_marriage: false, marriage_counts_at_once: false, ..Rules::SNAPS };
    for (rules, seed) in presets().into_iter().chain([custom]).zip(0..) {
        for deal in random_deal(rules, seed) {
            let seat = deal.table().turn();
            let twin = with_other_hidden_cards(&deal, seat, dice);
            for level in Level::ALL {
                let choose = |deal: Deal| Strategy::from(level).choose(&deal.view(seat), seed);
                let chosen = choose(deal);
                assert_eq!(choose(twin), chosen, "{level} in {}", to_value(deal));
                assert!(chosen.map_or(deal.legal_actions().is_empty(), |action| deal.legal_actions().contains(action)));
            }
        }
    }
}

#[test]
fn the_computer_of_a_match_does_not_see_the_players_cards_or_the_talon() {
    let dice = &mut Dice::new(3);
    for (level, seed) in Level::ALL.into_iter().zip(0..) {
        let game = new_game(Settings { level, first: First::You, ..settings(seed) });
        let lead = game.legal_actions().iter().next().unwrap();
        let mut saved = to_value(&game);
        let led = after(Deal::from_deck(Deck::from_seed(seed), Rules::SNAPS), &lead.to_string());
        let answer = |mut game: Game| game.play(lead).unwrap()[1].clone();
        for _ in 0..4 {
            // The twin must deal the lead to the player too, which replaying it has checked.
            saved["decks"][0] = json!(with_other_hidden_cards(&led, Seat::Second, dice).deck());
            assert_eq!(answer(load(&saved).unwrap()), answer(game.clone()), "{level}");
        }
    }
}

/// All that the player can be told, refusals included, less the running deal's commitment.
fn everything_shown(game: &Game) -> String {
    let refusals: Vec<_> = ActionSet::ALL.iter().map(|action| format!("{:?}", game.check(action))).collect();
    let state = game.state(Some(0));
    json!([state, game.record(), game.view(), refusals]).to_string().replace(&state.view.commitment, "")
}

#[test]
fn no_answer_gives_away_an_unseen_card_or_the_order_of_the_talon() {
    let dice = &mut Dice::new(4);
    for game in random_matches(6).flatten().filter(|game| game.winner().is_none()) {
        let twin = game_with_other_hidden_cards(&game, game.state(None).view.deal, dice);
        assert_eq!(everything_shown(&twin), everything_shown(&game));
    }
}

#[test]
fn no_answer_gives_away_a_secret_or_the_salt_of_a_running_deal() {
    let versions = played_out(new_game(Settings { seed: None, ..settings(0) }), 0);
    let last = versions.last().unwrap();
    let (saved, deals) = (to_value(last), last.record().deals);
    for game in &versions {
        let shown = everything_shown(game);
        for secret in ["deck_secret", "computer_secret"].map(|key| saved[key].as_str().unwrap()) {
            assert!(!shown.contains(secret) && !format!("{game:?}").contains(secret));
        }
        let salt = deals[game.state(None).view.deal - 1].salt.as_ref().unwrap();
        assert_eq!(shown.contains(salt), game.winner().is_some());
    }
}

#[test]
fn without_a_seed_the_shuffles_and_the_computer_get_separate_secrets_from_the_entropy() {
    let start = |seed, entropy| Game::new(Settings { seed, ..settings(0) }, &mut StdRng::seed_from_u64(entropy));
    let [one, other] = [1, 2].map(|entropy| to_value(start(None, entropy)));
    assert_ne!(one["decks"], other["decks"]);
    assert_ne!(one["computer_secret"], other["computer_secret"]);
    assert_ne!(one["deck_secret"], one["computer_secret"]);
    assert_eq!(start(Some(7), 1), start(Some(7), 2));
    assert_eq!([None, Some(7)].map(|seed| start(seed, 1).state(None).seeded), [false, true]);
}

#[test]
fn a_sampled_deal_fits_the_view() {
    let dice = &mut Dice::new(5);
    for deal in random_deals(40).flatten() {
        for seat in Seat::BOTH {
            let view = deal.view(seat);
            let sample = Deal::sample(&view, dice);
            let theirs = sample.hand(seat.other());
            assert_eq!((sample.view(seat), theirs.len()), (view, deal.hand(seat.other()).len()));
            assert!(theirs.includes(view.known()) && (theirs & view.not_held()).is_empty());
            assert_eq!(sample.position().talon().collect::<CardSet>(), view.unseen() - theirs);
        }
    }
}

#[test]
fn samples_are_drawn_evenly() {
    let view = Deal::from_deck(Deck::from_seed(1), Rules::SNAPS).view(Seat::First);
    let (dice, mut held, mut on_top) = (&mut Dice::new(6), [0; Card::COUNT], [0; Card::COUNT]);
    for _ in 0..14_000 {
        let sample = view.sample_position(dice);
        sample.hand(Seat::Second).iter().for_each(|card| held[card.index()] += 1);
        on_top[sample.talon().next().unwrap().index()] += 1;
    }
    // Four standard deviations each way.
    for card in view.unseen() {
        assert!((4_773..5_227).contains(&held[card.index()]), "{held:?}");
        assert!((878..1_122).contains(&on_top[card.index()]), "{on_top:?}");
    }
}
