//! What holds all through seeded random play, under each preset and every setting of the switches.

use std::collections::HashSet;

use schnapps_engine::*;

use crate::model::Model;
use crate::support::*;

#[test]
fn cards_are_conserved() {
    for deal in random_deals(400).flatten() {
        let table = deal.table();
        let held = Seat::BOTH.map(|seat| deal.hand(seat));
        let elsewhere = deal.position().talon().chain(table.face_up()).chain(table.led());
        let all = held.into_iter().flatten().chain(deal.view(Seat::First).played()).chain(elsewhere);
        assert_eq!(CardSet::distinct(all), Ok(CardSet::ALL));
        assert_eq!(held.map(|hand| hand.len() as u8), Seat::BOTH.map(|seat| table.cards_held(seat)));
    }
}

#[test]
fn points_are_conserved() {
    for deal in random_deals(400).flatten() {
        let (table, view, mut earned) = (deal.table(), deal.view(Seat::First), [0; 2]);
        for trick in view.tricks() {
            earned[trick.winner] += trick.led.points() + trick.answer.points();
        }
        assert_eq!(earned[0] + earned[1], view.played().points());
        for (seat, action) in view.moves() {
            if let ActionKind::Marry(card) = action.kind() {
                earned[seat] += if card.suit() == table.trump() { 40 } else { 20 };
            }
        }
        assert_eq!(Seat::BOTH.map(|seat| table.points()[seat] + table.pending()[seat]), earned);
    }
}

#[test]
fn exactly_the_listed_actions_are_accepted() {
    let mut rules_broken = HashSet::new();
    for deal in random_deals(200).flatten() {
        assert_eq!(deal.legal_actions().is_empty(), deal.table().outcome().is_some());
        for action in ActionSet::ALL {
            let (mut tried, mut position) = (deal, deal.position());
            let result = tried.play(action);
            assert_eq!(result.is_ok(), deal.legal_actions().contains(action), "{action} in {}", to_value(deal));
            assert_eq!(result.is_ok(), tried != deal);
            assert_eq!((position.play(action), position), (result, tried.position()));
            rules_broken.extend(result.err().map(|refusal| refusal.rule as u8));
        }
    }
    assert_eq!(rules_broken.len(), 15, "each rule should have been broken");
}

#[test]
fn a_match_accepts_exactly_the_listed_actions() {
    for game in random_matches(6).flatten() {
        for action in ActionSet::ALL {
            let mut tried = game.clone();
            let accepted = tried.play(action).is_ok();
            assert_eq!(accepted, game.legal_actions().contains(action));
            assert!(if accepted { tried.version() == game.version() + 1 } else { tried == game });
        }
    }
}

fn sorted(texts: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut texts: Vec<_> = texts.into_iter().map(|text| text.to_string()).collect();
    texts.sort();
    texts
}

#[test]
fn the_engine_agrees_with_a_plain_model_of_the_rules() {
    let mut endings = HashSet::new();
    for states in random_deals(1000) {
        let mut model = Model::new(states[0].deck().unwrap(), states[0].table().rules());
        for deal in &states {
            deal.actions().last().into_iter().for_each(|action| model.play(&action.to_string()));
            let table = deal.table();
            assert_eq!(sorted(deal.legal_actions()), sorted(model.legal()), "{}", to_value(deal));
            assert_eq!(Seat::BOTH.map(|seat| sorted(deal.hand(seat))), model.hands.each_ref().map(sorted));
            assert_eq!(
                (table.turn() as usize, table.points(), table.pending()),
                (model.turn, model.points, model.pending)
            );
            assert_eq!(table.outcome().map(|end| (end.winner as usize, end.game_points)), model.result);
            endings.extend(table.outcome().map(|end| (end.reason, end.game_points)));
        }
    }
    assert_eq!(endings.len(), 7, "1, 2 and 3 by 66 and by a failed close, and 1 by the last trick: {endings:?}");
}

#[test]
fn what_a_view_says_of_the_other_hand_is_true() {
    let mut voids = 0;
    for deal in random_deals(400).flatten() {
        for seat in Seat::BOTH {
            let (view, theirs) = (deal.view(seat), deal.hand(seat.other()));
            assert_eq!(view.unseen(), theirs | deal.position().talon().collect::<CardSet>());
            assert!(theirs.includes(view.known()) && (theirs & view.not_held()).is_empty());
            assert_eq!(view.shown(), deal.view(seat.other()).known());
            assert!(view.voids().all(|suit| (theirs & CardSet::of_suit(suit)).is_empty()));
            voids += view.voids().count();
        }
    }
    assert!(voids > 0);
}

#[test]
fn a_view_remembers_what_strict_answers_ruled_out() {
    let closed = after(Deal::from_deck(deck("KS AD TD AC KC", "JS JH QC JC TC", "", "AH"), Rules::SNAPS), "close");
    let learnt = |script| {
        let view = after(closed, script).view(Seat::First);
        (view.not_held(), view.voids().collect::<Vec<_>>())
    };
    assert_eq!(learnt("KS JS"), (set("AS TS"), vec![]));
    assert_eq!(learnt("AD JH"), (set("KD QD JD"), vec![Suit::Diamonds]));
    assert_eq!(learnt("AD JH JC KC TD QC"), (set("KD QD JD TH KH QH"), vec![Suit::Diamonds, Suit::Hearts]));
}

#[test]
fn a_view_can_be_rebuilt_from_what_its_player_saw() {
    for deal in random_deals(100).flatten() {
        let (rules, face_up) = (deal.table().rules(), deal.deck().unwrap().face_up());
        for seat in Seat::BOTH {
            assert_eq!(View::from_play(rules, face_up, deal.actions(), seat, deal.hand(seat)), Ok(deal.view(seat)));
        }
    }
}

#[test]
fn level_random_takes_any_legal_action_but_close() {
    let view = Deal::from_deck(deck("AC KS QS JH TD", "", "", "AH"), Rules::SNAPS).view(Seat::First);
    let chosen: ActionSet = (0..200).filter_map(|seed| Strategy::from(Level::Random).choose(&view, seed)).collect();
    assert_eq!(chosen, actions("AC KS QS JH TD marry:KS marry:QS exchange"));
}
