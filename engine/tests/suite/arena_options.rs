//! Forfeits, records and the line protocol.

use std::sync::Mutex;

use schnapps_engine::*;

use crate::arena::{Bot, RANDOM, on_threads, rash};

pub fn options(forfeit: bool, record: bool) -> ArenaOptions {
    let mut options = ArenaOptions::default();
    (options.forfeit, options.record) = (forfeit, record);
    options
}

pub fn play(arena: Arena, a: &dyn Player, b: &dyn Player) -> ArenaReport {
    arena.play([&a, &b], options(true, true), &|| true, |_| true).unwrap()
}

fn cheat(view: &View) -> Result<Action, PlayerError> {
    Ok(Action::play(view.unseen().first().unwrap()))
}

#[test]
fn a_fault_loses_the_deal_by_three_and_is_kept_as_text() {
    let failing = Bot(|_: &View| Err("x".repeat(100_000).into()));
    for (bot, kind) in [(&failing as &dyn Player, FaultKind::Error), (&Bot(cheat), FaultKind::Illegal)] {
        let ArenaReport { result, faults, records, .. } = play(Arena::deals(6), &RANDOM, bot);
        assert_eq!((result.mean, result.win_rate, faults[0].len(), faults[1].len()), (3.0, 1.0, 0, 6));
        for (fault, record) in faults[1].iter().zip(records) {
            assert_eq!((fault.kind, fault.game, fault.detail.len() < 4000), (kind, record.game, true));
            assert_eq!(View::from_text(&fault.text).unwrap().hand(), record.deal.view(Contestant::B).hand());
        }
    }
}

#[test]
fn a_match_goes_on_after_a_forfeit() {
    let report = play(Arena { matches_to: Some(Target::Seven), ..Arena::deals(2) }, &Bot(cheat), &RANDOM);
    assert_eq!((report.result.deals, report.result.mean, report.result.win_rate), (6, -9.0, 0.0));
    let needed: Vec<_> = report.records.iter().map(|record| record.deal.needed.unwrap()).collect();
    assert_eq!(needed, [[7, 7], [7, 4], [7, 1]].repeat(2));
    assert!(report.faults[0][1].text.contains("Score: you 7, opponent 4"));
}

#[test]
fn records_add_up_to_the_result_whatever_the_threads() {
    let shaky = Bot(|view: &View| if view.actions().len() == 13 { cheat(view) } else { RANDOM.act(view, 1) });
    let report = play(Arena::deals(300), &shaky, &RANDOM);
    assert_eq!(report, play(on_threads(4, Arena::deals(300)), &shaky, &RANDOM));
    assert!((1..300).contains(&report.faults[0].len()));
    let mut net = 0;
    for record in &report.records {
        let json = record.to_json(["a", "b"]);
        assert_eq!(Deal::from_text(json["text"].as_str().unwrap()).unwrap(), record.deal.deal);
        net += json["result"].as_i64().unwrap() * if json["leader"] == "a" { 1 } else { -1 };
    }
    assert_eq!(net as f64 / 300.0, report.result.mean);
}

#[test]
fn a_run_that_is_not_wanted_stops_and_blames_nobody() {
    let stopped = on_threads(3, Arena::deals(1000)).play([&RANDOM; 2], options(true, false), &|| false, |_| true);
    assert!(matches!(stopped, Err(RunError::Arena(ArenaError::Stopped))));
}

#[test]
fn a_disguised_deal_has_the_view_and_tells_nothing_more() {
    struct Peeker(Mutex<Vec<(View, Deal)>>);
    impl Entrant for Peeker {
        fn agent(&self) -> Box<dyn Agent + '_> {
            Box::new(self)
        }
    }
    impl Agent for &Peeker {
        fn act(&mut self, ask: &Ask) -> Result<Action, AgentError> {
            self.0.lock().unwrap().push((ask.view, ask.disguised_deal()));
            Ok(RANDOM.act(&ask.view, 0).unwrap())
        }
    }
    let closes_late = Bot(|view: &View| if view.actions().len() > 3 { rash(view) } else { RANDOM.act(view, 0) });
    let (peeker, opponent) = (Peeker(Mutex::default()), &closes_late as &dyn Player);
    let report = Arena::deals(200).play([&peeker, &opponent], options(false, true), &|| true, |_| true).unwrap();
    let real = report
        .records
        .iter()
        .flat_map(|record| record.deal.decisions(Contestant::A).map(|actions| record.deal.rewound(actions).deal));
    let (mut guessed, mut first_leads) = (0, 0);
    for ((view, deal), real) in peeker.0.into_inner().unwrap().into_iter().zip(real) {
        assert_eq!(deal.view(view.seat()), view);
        assert_eq!(Deal::from_json(&serde_json::to_string(&deal).unwrap()).unwrap(), deal);
        let secret = view.unseen() - view.known();
        let mut places = deal.deck().unwrap().cards().iter().zip(real.deck().unwrap().cards());
        assert!(places.all(|(shown, &real)| *shown == real || secret.contains(real)));
        if view.actions().is_empty() {
            first_leads += 1;
            guessed += (deal.hand(Seat::Second) & real.hand(Seat::Second)).len();
        }
    }
    // Five cards of fourteen share 1.8 with the real five by chance.
    assert!((1.4..2.2).contains(&(guessed as f64 / f64::from(first_leads))), "{guessed} in {first_leads}");
}

#[test]
fn a_luck_free_score_needs_expert_on_either_side() {
    let (expert, mut luck_free) = (Strategy::Level(Level::Expert), ArenaOptions::default());
    luck_free.luck_free = true;
    let run =
        |players, options| Arena::deals(40).play(players, options, &|| true, |_| true).map(|report| report.result);
    assert!(run([&RANDOM, &RANDOM], luck_free).unwrap_err().to_string().contains("needs expert"));
    let (plain, ahead) =
        (run([&expert, &RANDOM], ArenaOptions::default()).unwrap(), run([&expert, &RANDOM], luck_free).unwrap());
    assert!(ahead.mean != plain.mean && ahead.interval.0 > 0.0 && ahead.win_rate == plain.win_rate, "{ahead:?}");
    assert!((ahead.mean + run([&RANDOM, &expert], luck_free).unwrap().mean).abs() < 1e-9);
}

#[test]
fn a_line_is_read_in_the_forms_that_programs_write() {
    let deck = Deck::new(&read_cards("JH KS QS AC TD AS TS JC JD TH QC KC TC QD KD AD JS QH KH AH").unwrap()).unwrap();
    let view = Deal::from_deck(deck, Rules::SNAPS).view(Seat::First);
    let question = protocol::question(&view);
    assert!(question.ends_with("}\n") && question.lines().count() == 1 && question.contains(r#""legal_actions":["#));
    for line in ["play:AC\n", "AC\r\n", "\u{feff}ac", " \"play:AC\" \n", "4\n"] {
        assert_eq!(protocol::read_answer(&view, line.as_bytes()).unwrap().to_string(), "play:AC", "{line:?}");
    }
    let long = [b' '; protocol::MAX_ANSWER_BYTES + 1];
    for (line, cause) in [
        (&b"thinking\n"[..], "standard error"),
        (b"\xff\n", "legal actions"),
        (b"AS", "not in your hand"),
        (&long, "1024 bytes"),
    ] {
        let error = protocol::read_answer(&view, line).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
