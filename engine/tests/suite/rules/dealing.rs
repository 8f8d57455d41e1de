//! Cards and deal.

use schnapps_engine::{Seat::*, *};

use super::{DEALER, LEADER, fresh};
use crate::support::*;

#[test]
fn the_pack_is_four_suits_of_ace_ten_king_queen_and_jack() {
    assert_eq!((CardSet::ALL.len(), CardSet::ALL.points()), (20, 120));
    for suit in ["C", "D", "H", "S"] {
        let points = ["A", "T", "K", "Q", "J"].map(|rank| card(&format!("{rank}{suit}")).points());
        assert_eq!(points, [11, 10, 4, 3, 2]);
    }
}

#[test]
fn a_card_worth_more_is_stronger() {
    let deal = fresh(Rules::SNAPS);
    for led in CardSet::ALL {
        for answer in CardSet::of_suit(led.suit()) {
            assert_eq!(deal.table().beating(led).contains(answer), answer.points() > led.points(), "{led} {answer}");
        }
    }
}

#[test]
fn each_gets_five_cards_and_one_lies_face_up_under_nine() {
    let deal = fresh(Rules::SNAPS);
    assert_eq!([deal.hand(First), deal.hand(Second)], [set(LEADER), set(DEALER)]);
    assert_eq!((deal.table().face_up(), deal.table().face_down()), (Some(card("AH")), 9));
    assert_eq!(deal.position().talon().collect::<Vec<_>>(), cards("KH TH QC KC QD KD AD JS TS"));
}

#[test]
fn the_face_up_card_makes_trumps() {
    for face_up in ["QC", "KD", "TH", "JS"] {
        let deal = Deal::from_deck(deck(LEADER, DEALER, "", face_up), Rules::SNAPS);
        assert_eq!(deal.table().trump(), card(face_up).suit());
    }
}

#[test]
fn the_face_up_card_is_the_last_drawn() {
    let before = hands("AC KS QS JS TD", "TC JC AS QH JD").talon("AH", 1).deal();
    let last_face_down = before.position().talon().next().unwrap();
    let deal = after(before, "AC JC");
    assert!(deal.hand(First).contains(last_face_down) && deal.hand(Second).contains(card("AH")));
    assert_eq!((deal.table().face_up(), deal.table().face_down()), (None, 0));
}

#[test]
fn a_lead_finds_9_7_5_3_or_1_face_down_cards_or_no_talon() {
    let tables = random_deals(100).flatten().map(|deal| *deal.table());
    let leads = tables.filter(|table| table.led().is_none());
    let found: std::collections::BTreeSet<_> = leads.map(|t| (t.face_down(), t.face_up().is_some())).collect();
    assert_eq!(Vec::from_iter(found), [(0, false), (1, true), (3, true), (5, true), (7, true), (9, true)]);
}

#[test]
fn the_player_who_did_not_deal_leads_first() {
    let deal = fresh(Rules::SNAPS);
    assert_eq!((deal.table().turn(), deal.legal_actions().played_cards()), (First, set(LEADER)));
    assert!(deal.view(Second).legal_actions().is_empty());
}

#[test]
fn the_deal_alternates() {
    for versions in random_matches(6) {
        let deals = versions.last().unwrap().record().deals;
        assert!(deals.len() >= 3 && deals.windows(2).all(|pair| pair[1].leader == pair[0].leader.other()));
    }
}

#[test]
fn a_deck_is_the_whole_pack() {
    let mut pack: Vec<Card> = CardSet::ALL.into();
    assert_refused(Deck::new(&pack[1..]), "20 cards, not 19");
    assert_refused(Deck::new(&[]), "20 cards, not 0");
    pack[0] = card("AS");
    assert_refused(Deck::new(&pack), "AS appears twice");
}
