//! Hints, undo and the review.

use schnapps_engine::*;

use crate::support::*;

fn first_deal_finished(seed: u64) -> Vec<Game> {
    let mut versions = played_out(new_game(settings(seed)), seed);
    versions.truncate(versions.iter().position(|game| game.state(None).last_deal.is_some()).unwrap() + 1);
    versions
}

#[test]
fn a_hint_values_each_legal_action_best_first() {
    for mut game in first_deal_finished(1) {
        let (hint, advice) = (game.hint().unwrap(), game.advice().unwrap().actions);
        assert!(advice.iter().map(ActionValue::from).eq(hint.iter().copied()));
        assert_eq!(hint.iter().map(|entry| entry.action).collect::<ActionSet>(), game.legal_actions());
        assert_eq!(hint.len(), game.legal_actions().len());
        assert!(advice.is_sorted_by(|a, b| a.match_chance >= b.match_chance));
        assert!(hint.iter().all(|entry| entry.value.abs() <= 3.0));
        assert!(game.view().table().face_down() > 1 || hint.iter().all(|entry| entry.exact));
    }
}

#[test]
fn a_hint_marks_the_game_as_assisted_and_changes_nothing_else() {
    let plain = new_game(settings(1));
    let mut hinted = plain.clone();
    hinted.hint().unwrap();
    let hinted = Game::from_json(&hinted.to_json()).unwrap();
    assert!(!plain.assisted() && hinted.record().assisted);
    let end = |game| played_out(game, 1).pop().unwrap().state(Some(0));
    assert_eq!(end(hinted), GameState { assisted: true, ..end(plain) });
}

#[test]
fn a_hint_does_not_depend_on_hidden_cards() {
    let dice = &mut Dice::new(1);
    for mut game in first_deal_finished(2) {
        let mut twin = game_with_other_hidden_cards(&game, game.state(None).view.deal, dice);
        assert_eq!(twin.hint(), game.hint());
    }
}

#[test]
fn undo_goes_back_to_the_previous_decision_as_a_new_version() {
    for versions in random_matches(6) {
        for (before, game) in versions.iter().zip(&versions[1..]).filter(|(_, game)| game.state(None).can_undo) {
            let mut undone = game.clone();
            let actions = game.view().actions()[before.view().actions().len()..].to_vec();
            let event = Event { kind: EventKind::Undone { actions: actions.clone() }, version: game.version() + 1 };
            assert_eq!(undone.undo().unwrap(), [event]);
            assert_eq!((undone.view(), undone.score(), undone.assisted()), (before.view(), before.score(), true));
            assert_eq!(Game::from_json(&undone.to_json()).unwrap(), undone);
            // Nothing is reshuffled, and the computer answers as it did.
            undone.play(actions[0]).unwrap();
            assert_eq!((undone.view(), undone.version()), (game.view(), game.version() + 2));
        }
    }
}

#[test]
fn undo_can_be_repeated_down_to_the_first_decision_of_the_deal() {
    let mut versions = first_deal_finished(3);
    versions.pop();
    let mut game = versions.pop().unwrap();
    assert!(versions.len() > 3);
    for earlier in versions.iter().rev() {
        game.undo().unwrap();
        assert_eq!(game.view(), earlier.view());
    }
    assert_eq!(game.undo(), Err(GameError::NothingToUndo));
}

#[test]
fn a_finished_deal_stays_finished() {
    for versions in random_matches(6) {
        for (before, game) in versions.iter().zip(&versions[1..]) {
            let deal_ended = game.score() != before.score();
            assert_eq!(game.state(None).can_undo, !deal_ended);
            if deal_ended {
                let mut tried = game.clone();
                let refusal = if game.winner().is_some() { GameError::Finished } else { GameError::NothingToUndo };
                assert_eq!(tried.undo(), Err(refusal));
                assert_eq!(&tried, game);
            }
        }
    }
}

#[test]
fn undos_are_limited() {
    let mut game = new_game(settings(1));
    let action = game.legal_actions().iter().next().unwrap();
    for _ in 0..Game::MAX_UNDOS {
        game.play(action).unwrap();
        game.undo().unwrap();
    }
    game.play(action).unwrap();
    assert_eq!(game.undo(), Err(GameError::TooManyUndos));
    assert!(!game.state(None).can_undo);
}

#[test]
fn a_finished_match_has_no_hint() {
    let mut game = played_out(new_game(settings(1)), 1).pop().unwrap();
    assert_eq!((game.hint(), game.assisted()), (Err(GameError::Finished), false));
}

#[test]
fn only_a_finished_deal_is_reviewed() {
    let versions = first_deal_finished(4);
    assert_eq!(versions[1].review(None), Err(GameError::NoFinishedDeal));
    for deal in [0, 2, 3, usize::MAX] {
        assert_eq!(versions.last().unwrap().review(Some(deal)), Err(GameError::NoFinishedDeal));
    }
    let game = played_out(new_game(settings(4)), 4).pop().unwrap();
    assert_eq!(game.review(None).unwrap().result, game.state(None).last_deal.unwrap());
    assert_eq!(game.review(Some(1)), versions.last().unwrap().review(None));
}

#[test]
fn a_review_judges_each_decision_as_a_hint_would_have() {
    let mut versions = first_deal_finished(5);
    let game = versions.pop().unwrap();
    let review = game.explained_review(None).unwrap();
    let own = review.moves.iter().filter(|made| made.by == Side::You).map(|made| made.action);
    assert!(review.decisions.iter().map(|decision| decision.played).eq(own));
    assert_eq!(review.decisions.len(), versions.len());
    for (decision, mut then) in review.decisions.iter().zip(versions) {
        assert_eq!((&decision.view, &decision.actions), (&then.state(None).view, &then.advice().unwrap().actions));
        let [best, played] = [decision.best, decision.played]
            .map(|action| decision.actions.iter().find(|it| it.action == action).unwrap());
        assert!(
            decision.exact || (best.match_chance.unwrap() - decision.actions[0].match_chance.unwrap()).abs() < 1e-6
        );
        assert_eq!(decision.loss, (best.value - played.value).max(0.0));
        assert_eq!(decision.match_loss, Some(best.match_chance.unwrap() - played.match_chance.unwrap()));
        assert_eq!(decision.mistake, decision.severity.is_some());
        assert!(!decision.mistake || decision.match_loss > Some(0.0));
        assert!(!decision.exact || (decision.margin == 0.0 && decision.mistake == (best.action != played.action)));
    }
    assert!(!game.assisted());
}

#[test]
fn a_review_reveals_both_hands_but_its_judgement_does_not_depend_on_them() {
    let cards = deck("AC TC KC QC JC", "AD TD KD QD JD", "", "JH");
    let game = scripted(&[cards; 2], Side::You, "| marry:KC AD | AC TD | TC KD AC");
    let twin = game_with_other_hidden_cards(&game, 1, &mut Dice::new(1));
    let [review, other] = [game, twin].map(|game| game.review(None).unwrap());
    assert_eq!(review.hands, Hands { you: set("AC TC KC QC JC").into(), computer: set("AD TD KD QD JD").into() });
    assert_eq!(review.decisions[0].computer_hand, review.hands.computer);
    assert_ne!(review.decisions[2].computer_hand, other.decisions[2].computer_hand);
    for (one, other) in review.decisions.into_iter().zip(other.decisions) {
        let judgement = |it: Decision| (it.best, it.loss, it.exact, it.margin, it.mistake, it.actions);
        assert_eq!(judgement(one), judgement(other));
    }
}

#[test]
fn a_review_finds_a_sure_win_that_was_thrown_away() {
    let cards = deck("AH TH KH QH JC", "JD QD JS QS QC", "", "JH");
    let script = "| close | AH JD | TH JS | KH QD | QH QS | JC QC AH";
    let review = scripted(&[cards; 2], Side::You, script).review(None).unwrap();
    // On 25 points, calling the 40 would have made 65, and the trick the rest.
    let uncalled = &review.decisions[3];
    assert!(actions("marry:KH marry:QH").contains(uncalled.best) && uncalled.mistake && uncalled.loss > 3.0);
    let forced = &review.decisions[5];
    assert_eq!((forced.best, forced.loss, forced.mistake), (action("JC"), 0.0, false));
}

#[test]
fn work_that_is_no_longer_wanted_stops() {
    let twice = || {
        let mut asked = 0;
        move || {
            asked += 1;
            assert!(asked <= 3, "it went on after a no");
            asked < 3
        }
    };
    let mut versions = first_deal_finished(5);
    let view = versions[0].view();
    assert_eq!(analyse_while(&view, Effort::new(Effort::MAX_SAMPLES, 0).unwrap(), twice()), None);
    assert_eq!(versions.pop().unwrap().review_while(None, twice()), Ok(None));

    let expert = Strategy::Level(Level::Expert);
    let [mut stopped, mut plain] = [(); 2].map(|()| Batch::new(8, Rules::SNAPS, Some(expert), 0).unwrap());
    for _ in 0..20 {
        assert_eq!(stopped.choose_while(expert, twice()), None);
        let actions = plain.choose(expert);
        assert_eq!(stopped.step_while(&actions, twice()), Ok(None));
        assert_eq!(stopped.step_while(&actions, || true), plain.step(&actions).map(Some));
        assert_eq!(stopped.deals(), plain.deals());
        assert_eq!(stopped.deal_again_while(twice()), None);
    }
    assert!(Batch::new_while(8, Rules::SNAPS, Some(expert), 0, twice()).unwrap().is_none());

    let (pimc, view) = (Strategy::Pimc(3), plain.deals()[0].view(plain.deals()[0].table().turn()));
    assert_eq!(pimc.choose_while(&view, 1, || true), pimc.choose(&view, 1));
    let first_lead = Batch::new(1, Rules::SNAPS, None, 0).unwrap().choose_while(Strategy::Pimc(4096), twice());
    assert_eq!(first_lead, None);
}
