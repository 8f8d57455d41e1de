//! The match.

use schnapps_engine::*;
use serde_json::json;

use crate::support::*;

#[test]
fn both_players_start_at_7_or_9_as_chosen() {
    assert_eq!(new_game(settings(1)).score(), BySide { you: 7, computer: 7 });
    assert_eq!(new_game(Settings { target: Target::Nine, ..settings(1) }).score(), BySide { you: 9, computer: 9 });
    assert_refused(serde_json::from_value::<Settings>(json!({"target": 8})), "7 or 9, not 8");
}

#[test]
fn game_points_are_subtracted_and_the_first_at_0_or_less_wins() {
    let mut winning_scores = std::collections::BTreeSet::new();
    for versions in random_matches(60) {
        let (game, earlier) = versions.split_last().unwrap();
        let start = game.settings().target.points().into();
        let mut score = BySide { you: start, computer: start };
        for result in game.record().deals.iter().map(|deal| deal.result.unwrap()) {
            assert!(score.you > 0 && score.computer > 0);
            score[result.winner] -= i16::from(result.game_points);
            assert_eq!(result.score, score);
        }
        assert_eq!(game.score(), score);
        assert!(earlier.iter().all(|game| game.winner().is_none()));
        winning_scores.insert(score[game.winner().unwrap()]);
    }
    assert_eq!(Vec::from_iter(winning_scores), [-2, -1, 0]);
}

#[test]
fn the_first_lead_is_chosen_or_drawn() {
    let leaders = |first| -> Vec<Side> {
        (0..20).map(|seed| new_game(Settings { first, ..settings(seed) }).state(None).view.leader).collect()
    };
    assert_eq!(leaders(First::You), [Side::You; 20]);
    assert_eq!(leaders(First::Computer), [Side::Computer; 20]);
    assert!(leaders(First::Random).contains(&Side::You) && leaders(First::Random).contains(&Side::Computer));
}

#[test]
fn the_defaults_are_expert_to_7_under_snaps() {
    let defaults: Settings = serde_json::from_str("{}").unwrap();
    let expected = json!({"level": "expert", "target": 7, "rules": "snaps", "first": "random", "seed": null});
    assert_eq!(to_value(defaults), expected);
}
