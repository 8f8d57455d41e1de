//! Events, versions, and the state that a client is given.

use schnapps_engine::*;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::*;

#[test]
fn a_turn_tells_everything_in_order() {
    let cards = deck("AC KS QS JH TD", "TC JC AS QH JD", "KH TH", "AH");
    let game = scripted(&[cards], Side::You, "| exchange | marry:QS AS close marry:KH");
    let sides = |you: u8, computer: u8| json!({"you": you, "computer": computer});
    let expected = json!([
        {"type": "married", "by": "you", "cards": ["KS", "QS"], "value": 20, "points": sides(0, 0),
         "pending": sides(20, 0), "version": 3},
        {"type": "played", "by": "you", "card": "QS", "version": 3},
        {"type": "played", "by": "computer", "card": "AS", "version": 3},
        {"type": "trick_won", "leader": "you", "cards": ["QS", "AS"], "winner": "computer", "points": sides(0, 14),
         "pending": sides(20, 0), "version": 3},
        {"type": "drew", "by": "computer", "card": null, "face_down": 8, "version": 3},
        {"type": "drew", "by": "you", "card": "TH", "face_down": 7, "version": 3},
        {"type": "closed", "by": "computer", "stake": 3, "version": 3},
        {"type": "married", "by": "computer", "cards": ["KH", "QH"], "value": 40, "points": sides(0, 54),
         "pending": sides(20, 0), "version": 3},
        {"type": "played", "by": "computer", "card": "KH", "version": 3},
    ]);
    assert_eq!(to_value(game.state(None).events), expected);
}

/// A client that knows no rule, and only moves cards as the events say.
#[derive(Debug, Default, PartialEq)]
struct Client {
    hand: CardSet,
    computer_cards: u8,
    face_up: Option<Card>,
    face_down: u8,
    led: Option<Card>,
    closed_by: Option<Side>,
    totals: Option<[BySide; 2]>,
    winner: Option<Side>,
}

impl Client {
    fn follow(&mut self, event: &EventKind) {
        match *event {
            EventKind::DealStarted { ref hand, face_up, .. } => {
                let (hand, totals) = (hand.iter().copied().collect(), Some([BySide { you: 0, computer: 0 }; 2]));
                *self =
                    Self { hand, computer_cards: 5, face_up: Some(face_up), face_down: 9, totals, ..Self::default() };
            }
            EventKind::Exchanged { by, gave, took } => {
                assert_eq!(self.face_up.replace(gave), Some(took));
                if by == Side::You {
                    self.hand = (self.hand - gave) | took;
                }
            }
            EventKind::Closed { by, .. } => self.closed_by = Some(by),
            EventKind::Married { points, pending, .. } => self.totals = Some([points, pending]),
            EventKind::Played { by, card } => {
                self.hand -= card;
                self.computer_cards -= u8::from(by == Side::Computer);
                self.led = self.led.or(Some(card));
            }
            EventKind::TrickWon { trick, points, pending } => {
                assert_eq!(self.led.take(), Some(trick.cards[0]));
                self.totals = Some([points, pending]);
            }
            EventKind::Drew { by, card, face_down } => {
                let from_face_up = self.face_up.take_if(|face_up| Some(*face_up) == card).is_some();
                assert_eq!(face_down + u8::from(!from_face_up), self.face_down);
                assert_eq!(card.is_some(), by == Side::You || from_face_up);
                self.face_down = face_down;
                self.hand |= card.filter(|_| by == Side::You);
                self.computer_cards += u8::from(by == Side::Computer);
            }
            EventKind::DealEnded { result, .. } => assert_eq!(result.points, self.totals.unwrap()[0]),
            EventKind::MatchEnded { winner } => self.winner = Some(winner),
            EventKind::Undone { .. } => panic!("nothing was undone"),
        }
    }
}

#[test]
fn the_events_alone_keep_a_client_in_step() {
    for versions in random_matches(30) {
        let mut client = Client::default();
        for GameState { view, events, winner, .. } in versions.iter().map(|game| game.state(None)) {
            events.iter().for_each(|event| client.follow(&event.kind));
            let ViewReport { computer_cards, face_up, face_down, led, closed_by, .. } = view;
            let (hand, totals) = (view.hand.into_iter().collect(), Some([view.points, view.pending]));
            assert_eq!(client, Client { hand, computer_cards, face_up, face_down, led, closed_by, totals, winner });
        }
    }
}

#[test]
fn events_since_a_version_are_those_of_the_later_turns() {
    let versions = played_out(new_game(settings(2)), 2);
    let turns: Vec<_> = versions.iter().map(|game| game.state(None).events).collect();
    let game = versions.last().unwrap();
    for since in 0..=turns.len() {
        assert_eq!(game.state(Some(since as u64)).events, turns[since..].concat());
    }
    assert!(game.events_since(u64::MAX).is_empty());
    let mut first = versions[0].clone();
    let returned = first.play(first.legal_actions().iter().next().unwrap()).unwrap().to_vec();
    assert_eq!(returned, first.state(None).events);
}

#[test]
fn a_match_can_be_seen_as_it_stood_at_any_version() {
    for mut versions in random_matches(4) {
        versions.truncate(2);
        let mut undone = versions[1].clone();
        undone.undo().unwrap();
        versions.extend(played_out(undone, 9));
        let last = versions.last().unwrap();
        for (game, version) in versions.iter().zip(1..) {
            assert_eq!((game.version(), last.at_version(version).as_ref()), (version, Some(game)));
        }
        assert_eq!([0, last.version() + 1, u64::MAX].map(|version| last.at_version(version)), [None, None, None]);
    }
}

#[test]
fn a_state_survives_json_and_gives_the_players_view() {
    for game in random_matches(12).flatten() {
        let state: GameState = serde_json::from_value(to_value(game.state(None))).unwrap();
        assert_eq!((&state, state.to_view()), (&game.state(None), Ok(game.view())));
    }
}

#[test]
fn a_state_that_cannot_be_gives_no_view() {
    let state = new_game(settings(1)).state(None);
    let changed = |change: fn(&mut GameState)| {
        let mut state = state.clone();
        change(&mut state);
        state.to_view()
    };
    assert_refused(changed(|state| state.view.hand.truncate(2)), "the hand has 2 cards");
    assert_refused(changed(|state| state.view.hand[0] = state.view.hand[1]), "appears twice");
    assert_refused(changed(|state| state.score.you = -300), "a match score is from 1 to 9");
}

#[test]
fn the_deck_and_salt_at_a_deals_end_match_the_commitment_from_its_start() {
    let (mut promised, mut kept) = (Vec::new(), Vec::new());
    for event in played_out(new_game(settings(4)), 4).pop().unwrap().events_since(0) {
        match &event.kind {
            EventKind::DealStarted { commitment, .. } => promised.push(commitment.clone()),
            EventKind::DealEnded { deck, salt, .. } => {
                let cards = deck.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
                kept.push(hex::encode(Sha256::digest(format!("{salt}:{cards}"))));
            }
            _ => {}
        }
    }
    assert!(promised.len() >= 3);
    assert_eq!(kept, promised);
}
