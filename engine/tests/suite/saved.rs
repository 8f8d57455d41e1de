//! Saved games, deals and views.

use schnapps_engine::*;
use serde_json::{Value, json};

use crate::support::*;

/// Written by the first release. They must open for ever: never write them again.
const GAME: &str = include_str!("../fixtures/game-format-1.json");
const BINARY_GAME: &str = include_str!("../fixtures/game-format-1.hex");
const DEAL: &str = include_str!("../fixtures/deal-format-1.json");
const SAMPLED_DEAL: &str = include_str!("../fixtures/sampled-deal-format-1.json");
const VIEW: &str = include_str!("../fixtures/view-format-1.json");

/// The document with one value replaced, or added at the top.
fn edited(document: &str, pointer: &str, value: Value) -> String {
    let mut document: Value = serde_json::from_str(document).unwrap();
    match document.pointer_mut(pointer) {
        Some(old) => *old = value,
        None => document[&pointer[1..]] = value,
    }
    document.to_string()
}

#[test]
fn a_saved_game_replays_to_the_same_game_and_goes_on_alike() {
    for versions in random_matches(12) {
        for (game, next) in versions.iter().zip(&versions[1..]) {
            let mut loaded = Game::from_json(&game.to_json()).unwrap();
            assert_eq!((&loaded, loaded.state(Some(0))), (game, game.state(Some(0))));
            assert_eq!(Game::from_bytes(&game.to_bytes()).as_ref(), Ok(game));
            let turns = &to_value(next)["turns"];
            loaded.play(action(turns[game.version() as usize][0].as_str().unwrap())).unwrap();
            assert_eq!(&loaded, next);
        }
    }
}

#[test]
fn loading_asks_neither_the_shuffle_nor_the_computer() {
    let game = played_out(new_game(settings(1)), 1).pop().unwrap();
    let mut saved = to_value(&game);
    saved["settings"]["level"] = json!("master");
    saved["deck_secret"] = json!("00".repeat(32));
    saved["computer_secret"] = json!("11".repeat(32));
    let course = |game: Game| game.record().deals.into_iter().map(|deal| (deal.deck, deal.actions, deal.result));
    assert!(course(load(&saved).unwrap()).eq(course(game)));
}

#[test]
fn the_record_of_a_finished_deal_replays_to_its_result() {
    for versions in random_matches(12) {
        let record = versions.last().unwrap().record();
        assert_eq!(serde_json::from_value::<MatchRecord>(to_value(&record)).unwrap(), record);
        for told in record.deals {
            let mut deal = Deal::from_deck(Deck::new(&told.deck.unwrap()).unwrap(), record.rules);
            let you = if told.leader == Side::You { Seat::First } else { Seat::Second };
            assert_eq!((Vec::from(deal.hand(you)), deal.table().face_up()), (told.hand, Some(told.face_up)));
            told.actions.iter().for_each(|&action| _ = deal.play(action).unwrap());
            let result = told.result.unwrap();
            let winner = if result.winner == Side::You { you } else { you.other() };
            assert_eq!(deal.table().outcome(), won(winner, result.game_points, result.reason));
        }
    }
}

#[test]
fn deals_samples_and_views_survive_saving() {
    let dice = &mut Dice::new(1);
    for deal in random_deals(20).flatten() {
        let mut sample = Deal::sample(&deal.view(Seat::Second), dice);
        any_action(sample.legal_actions(), dice).into_iter().for_each(|action| _ = sample.play(action).unwrap());
        for deal in [deal, sample] {
            assert_eq!(Deal::from_json(&to_value(deal).to_string()), Ok(deal));
            for view in [deal.view(Seat::First), deal.view(Seat::Second).with_score([9, 1]).unwrap()] {
                assert_eq!(serde_json::from_value::<View>(to_value(view)).unwrap(), view);
            }
        }
    }
}

#[test]
fn a_format_1_game_opens_and_plays_on() {
    let game = Game::from_json(GAME).unwrap();
    let state = game.state(None);
    assert_eq!((state.version, state.view.deal, state.score), (15, 2, BySide { you: 8, computer: 9 }));
    assert_eq!((state.view.hand, state.assisted, state.rules), (cards("QD JH JS QS KS"), true, Rules::AUSTRIAN));
    assert_eq!(state.view.commitment, "46a7a672e01530c61a61bfb379a6e3d025e7af21cd039fa9b5b7ba1d5f66a2a1");
    let record = played_out(game, 0).pop().unwrap().record();
    assert!(record.winner.is_some());
    // A deal that was not yet dealt when the game was saved follows from its secret.
    assert_eq!(record.deals[2].deck, Some(cards("QS JS QH AH AS AC QC TS TH QD JD TD KH JH AD JC KC KD KS TC")));
}

#[test]
fn a_format_1_game_in_binary_opens() {
    assert_eq!(Game::from_bytes(&hex::decode(BINARY_GAME.trim()).unwrap()), Game::from_json(GAME));
}

/// The binary form has no keys, so a field or a variant that moved would be misread in silence.
#[test]
fn every_setting_has_its_fixed_place_in_binary() {
    let start = |settings: Value| new_game(serde_json::from_value(settings).unwrap()).to_bytes()[..11].to_vec();
    let switches = "late_exchange late_close calls_before_trick queen_leads_marriage failed_close_pays_two closing \
        marriage_counts_at_once";
    for (place, on) in switches.split(' ').enumerate() {
        let rules: Value = switches.split(' ').map(|name| (name, name == on)).collect();
        let expected: Vec<_> = (0..7).map(|other| u8::from(other == place)).collect();
        assert_eq!(start(json!({"rules": rules}))[3..10], expected, "{on}");
    }
    for (code, level) in (0..).zip(["random", "beginner", "intermediate", "expert", "master"]) {
        assert_eq!(start(json!({"level": level, "first": "you", "target": 9}))[..3], [1, code, 18]);
    }
    for (code, first) in (0..).zip(["you", "computer", "random"]) {
        assert_eq!(start(json!({"first": first}))[10], code);
    }
}

#[test]
fn a_tampered_binary_game_is_refused_with_the_reason() {
    let bytes = Game::from_json(GAME).unwrap().to_bytes();
    for end in 0..bytes.len() {
        assert_refused(Game::from_bytes(&bytes[..end]), "not a saved game");
    }
    assert_refused(Game::from_bytes(&[&[2], &bytes[1..]].concat()), "format 2 is unknown");
    assert_refused(Game::from_bytes(&[&bytes[..], &[0, 0]].concat()), "2 bytes follow its end");
    let cards = deck("AC TC KC QC JC", "AD TD KD QD JD", "", "JH");
    let mut bytes = scripted(&[cards], Side::You, "| AC AD").to_bytes();
    *bytes.last_mut().unwrap() = action("AS").index() as u8;
    assert_refused(Game::from_bytes(&bytes), "turn 2: play:AS is not legal");
}

#[test]
fn format_1_deals_and_views_open() {
    let (deal, sample) = (Deal::from_json(DEAL).unwrap(), Deal::from_json(SAMPLED_DEAL).unwrap());
    let view: View = serde_json::from_str(VIEW).unwrap();
    assert_eq!((deal.table().points(), deal.legal_actions()), ([0, 14], actions("JC TC JD QH KH marry:KH marry:QH")));
    assert_eq!(sample.view(Seat::First), deal.view(Seat::First));
    assert_eq!(Ok(view), deal.view(Seat::First).with_score([7, 4]));
}

#[test]
fn a_saved_game_may_have_a_byte_order_mark_and_any_line_ends() {
    let pretty = format!("\u{feff}{:#}\n", serde_json::from_str::<Value>(GAME).unwrap()).replace('\n', "\r\n");
    assert_eq!(Game::from_json(&pretty).unwrap(), Game::from_json(GAME).unwrap());
}

#[test]
fn a_tampered_game_is_refused_with_the_reason() {
    let cards = deck("AC TC KC QC JC", "AD TD KD QD JD", "", "JH");
    let game = scripted(&[cards], Side::You, "| AC AD | TC TD").to_json();
    let refusals = [
        ("/format", json!(2), "format 2 is unknown"),
        ("/colour", json!("red"), "unknown field `colour`"),
        ("/settings/target", json!(0), "7 or 9, not 0"),
        ("/deck_secret", json!("abcd"), "length"),
        ("/decks", json!([cards, cards]), "2 decks for 1 deals"),
        ("/decks/0/19", json!("AC"), "AC appears twice"),
        ("/leader", json!("computer"), "turn 1: the computer's move is missing"),
        ("/turns", json!([]), "the first turn is missing"),
        ("/turns/0", json!(null), "the first turn is missing"),
        ("/turns/0", json!(["AC"]), "turn 1: play:AC belongs to the next turn"),
        ("/turns/1", json!(null), "turn 2: there is nothing to undo"),
        ("/turns/1", json!([]), "turn 2: it has no action"),
        ("/turns/1", json!(["AC"]), "turn 2: the computer's move is missing"),
        ("/turns/1", json!(["AC", "AD", "TC"]), "turn 2: play:TC belongs to the next turn"),
        ("/turns/2/1", json!("AS"), "turn 3: play:AS is not legal: that card is not in your hand"),
    ];
    for (pointer, value, reason) in refusals {
        assert_refused(Game::from_json(&edited(&game, pointer, value)), reason);
    }
    for text in ["", "null", &game[..game.len() - 1], &"[".repeat(100_000), DEAL] {
        assert_refused(Game::from_json(text), "not a saved game");
    }
    assert_refused(Game::from_json(&edited(GAME, "/decks", json!([]))), "0 decks for 2 deals");
    let mut overlong = to_value(played_out(new_game(settings(1)), 1).pop());
    overlong["turns"].as_array_mut().unwrap().push(json!(["AC"]));
    assert_refused(load(&overlong), "the match is over");
}

#[test]
fn a_tampered_deal_is_refused_with_the_reason() {
    let refusals = [
        (DEAL, "/format", json!(0), "format 0 is unknown"),
        (DEAL, "/deck", json!(["AC"]), "20 cards, not 1"),
        (DEAL, "/deck", json!(null), "either a deck or a sample"),
        (DEAL, "/actions/1", json!("exchange"), "action 2: exchange is not legal"),
        (SAMPLED_DEAL, "/deck", json!(Deck::from_seed(0)), "either a deck or a sample"),
        (SAMPLED_DEAL, "/rules", json!("sharp"), "its rules in its opening"),
        (SAMPLED_DEAL, "/sample/talon", json!([]), "the talon does not hold the remaining cards"),
        (SAMPLED_DEAL, "/sample/talon/0", json!("KS"), "KS appears twice"),
        (SAMPLED_DEAL, "/sample/hands/1", json!(["JC"]), "the hand has 1 cards where it must have 5"),
    ];
    for (document, pointer, value, reason) in refusals {
        assert_refused(Deal::from_json(&edited(document, pointer, value)), reason);
    }
}

#[test]
fn a_tampered_view_is_refused_with_the_reason() {
    let refusals = [
        ("/format", json!(2), "format 2 is unknown"),
        ("/seat", json!(2), "a seat is 0 or 1"),
        ("/score", json!([0, 7]), "from 1 to 9, not 0"),
        ("/score", json!([7, 10]), "from 1 to 9, not 10"),
        ("/hand", json!(["AC", "KS", "AH", "TD", "AS"]), "AS cannot be in the hand"),
        ("/hand", json!(["AC", "JC", "AH", "TD", "TH"]), "KS was shown, so it must be in the hand"),
        ("/actions/2", json!("play:QS"), "action 3: play:QS is not legal"),
        ("/opening/face_down", json!(255), "not 255"),
        ("/opening/points", json!([255, 0]), "from 0 to 65, not 255"),
        ("/opening/played", json!(["JC"]), "two equal hands"),
        ("/opening/known", json!(["AH"]), "AH is known to be in the opponent's hand, but cannot"),
    ];
    for (pointer, value, reason) in refusals {
        assert_refused(serde_json::from_str::<View>(&edited(VIEW, pointer, value)), reason);
    }
}

#[test]
fn a_saved_game_that_lacks_a_setting_is_refused() {
    for key in ["level", "target", "rules", "first", "seed"] {
        let mut saved = to_value(new_game(settings(1)));
        saved["settings"].as_object_mut().unwrap().remove(key);
        assert_refused(load(&saved), key);
    }
    let sharp = new_game(Settings { rules: Rules::SHARP, ..settings(1) }).to_json();
    assert_refused(Game::from_json(&edited(&sharp, "/settings/rules", json!({}))), "missing field `late_exchange`");
}

#[test]
fn a_saved_view_that_lacks_a_key_is_refused() {
    let whole: Value = serde_json::from_str(VIEW).unwrap();
    for object in ["", "/opening"] {
        for key in whole.pointer(object).unwrap().as_object().unwrap().keys() {
            let mut saved = whole.clone();
            saved.pointer_mut(object).unwrap().as_object_mut().unwrap().remove(key);
            assert_refused(serde_json::from_value::<View>(saved), &format!("missing field `{key}`"));
        }
    }
}

/// So that an older release, which may share the database, reads what this one writes.
#[test]
fn what_the_first_release_saved_is_written_again_to_the_byte() {
    let game = Game::from_json(GAME).unwrap();
    assert_eq!((game.to_json().as_str(), hex::encode(game.to_bytes()).as_str()), (GAME.trim(), BINARY_GAME.trim()));
    for deal in [DEAL, SAMPLED_DEAL] {
        assert_eq!(serde_json::to_string(&Deal::from_json(deal).unwrap()).unwrap(), deal.trim());
    }
    assert_eq!(serde_json::to_string(&serde_json::from_str::<View>(VIEW).unwrap()).unwrap(), VIEW.trim());
}

#[test]
fn a_document_past_the_limit_is_refused_and_no_error_repeats_a_long_input() {
    let refusals = |text: &str| {
        let game = [Game::from_json(text), Game::from_bytes(text.as_bytes())].map(Result::err);
        game.into_iter()
            .chain([Deal::from_json(text).err(), Setup::from_json(text).err()])
            .map(|error| error.unwrap().to_string())
    };
    assert!(refusals(&" ".repeat(MAX_DOCUMENT_BYTES + 1)).all(|error| error.contains("the limit is 1048576")));
    for long in [format!("{{\"{}\": 1}}", "ä".repeat(100_000)), format!("{:?}", "x".repeat(100_000))] {
        assert!(refusals(&long).all(|error| error.chars().count() < 500));
    }
}
