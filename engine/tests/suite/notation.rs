//! How cards, actions and players are written and read.

use schnapps_engine::*;

use crate::support::*;

fn written(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn cards_and_actions_have_fixed_names_and_indices() {
    let pack = "JC QC KC TC AC JD QD KD TD AD JH QH KH TH AH JS QS KS TS AS";
    assert_eq!(written((0..).map_while(Card::from_index)), pack);
    let plays = written(pack.split(' ').map(|card| format!("play:{card}")));
    let calls = "marry:QC marry:KC marry:QD marry:KD marry:QH marry:KH marry:QS marry:KS exchange close";
    assert_eq!(written((0..).map_while(Action::from_index)), format!("{plays} {calls}"));
    assert!(ActionSet::ALL.iter().map(Action::index).eq(0..30));
}

#[test]
fn what_is_written_reads_back_as_text_and_as_json() {
    for each in ActionSet::ALL {
        assert_eq!(to_value(each), each.to_string());
        assert_eq!((action(&each.to_string()), serde_json::from_value(to_value(each)).unwrap()), (each, each));
    }
    for each in CardSet::ALL {
        assert_eq!(to_value(each), each.to_string());
        assert_eq!((card(&each.to_string()), serde_json::from_value(to_value(each)).unwrap()), (each, each));
    }
}

#[test]
fn input_takes_what_people_type() {
    let forms = [
        (
            "play:TH",
            &["PLAY:th", "Play : Th", "play TH", " play\tTH\n", "play:10H", "play 10♥", "th", "10h", "T♥️"][..],
        ),
        ("play:AS", &["a♠", "play\u{a0}AS", "play: as"]),
        ("marry:KD", &["MARRY kd", "marry :K♦"]),
        ("marry:QC", &["Marry  q♣"]),
        ("exchange", &[" Exchange "]),
        ("close", &["CLOSE\r\n"]),
    ];
    for (output, inputs) in forms {
        for input in inputs {
            assert_eq!(action(input).to_string(), output, "{input:?}");
        }
    }
}

#[test]
fn anything_else_gets_an_error_that_shows_the_accepted_form() {
    let wrong = "|play|play:|:TH|9H|1H|TX|HT|♥|10|THH|TH AS|marry:AH|marry:JH|marry|close:TH|play:TH:|pass|é♥|\0";
    for text in wrong.split('|') {
        assert_refused(text.parse::<Action>(), &format!("{text:?} is not an action: write play:TH"));
        assert_refused(text.parse::<Card>(), "as in TH");
    }
    assert_refused(serde_json::from_str::<Action>("7"), "expected an action such as \"play:TH\"");
}

#[test]
fn an_error_quotes_little_of_a_long_text_and_no_control_character() {
    let message = "\u{1b}[2J♥\n".repeat(10_000).parse::<Action>().unwrap_err().to_string();
    assert!(message.len() < 300 && !message.contains(char::is_control), "{message}");
}

#[test]
fn levels_are_named_weakest_first() {
    assert_eq!(written(Level::ALL), "random beginner intermediate expert master");
    assert!(Level::ALL.is_sorted() && Level::ALL.iter().all(|level| level.to_string().parse() == Ok(*level)));
    assert_eq!(" Master ".parse(), Ok(Level::Master));
    assert_refused("pimc:64".parse::<Level>(), "random, beginner, intermediate, expert or master");
}

#[test]
fn a_player_is_a_level_or_the_baseline() {
    assert_eq!("expert".parse(), Ok(Strategy::Level(Level::Expert)));
    assert_eq!("PIMC: 64".parse::<Strategy>().unwrap().to_string(), "pimc:64");
    for text in ["pimc", "pimc:0", "pimc:4097", "pimc:-1", "expert:2", "grandmaster"] {
        assert_refused(text.parse::<Strategy>(), "pimc:N with N from 1 to 4096");
    }
}

#[test]
fn a_suit_is_a_letter_a_symbol_or_a_name() {
    for text in ["H", "h", "♥", "Hearts"] {
        assert_eq!(text.parse(), Ok(Suit::Hearts));
    }
    assert_refused("X".parse::<Suit>(), "C, D, H or S");
}
