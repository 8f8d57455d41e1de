//! The levels' chances for each action, the beliefs, and the luck-free score that rests on both.

use schnapps_engine::*;

use crate::support::*;

const EXPERT: Strategy = Strategy::Level(Level::Expert);

fn against_expert(player: Strategy, seat: Seat, score: Option<[u8; 2]>, seed: u64) -> Deal {
    let mut deal = Deal::from_deck(Deck::shuffled(&mut Dice::new(seed)), presets()[seed as usize % 3]);
    while deal.table().outcome().is_none() {
        let own = deal.table().turn() == seat;
        let view = deal.view(deal.table().turn());
        let view = score.map_or(view, |[a, b]| view.with_score(if own { [a, b] } else { [b, a] }).unwrap());
        deal.play(if own { player } else { EXPERT }.choose(&view, seed).unwrap()).unwrap();
    }
    deal
}

fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (mean, values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64)
}

#[test]
fn the_luck_free_score_has_the_mean_of_many_plain_results_and_less_spread() {
    for (level, score, least_cut) in
        [(Level::Random, None, 0.5), (Level::Beginner, Some([2, 1]), 1.5), (Level::Expert, None, 15.0)]
    {
        let seat = |seed| Seat::BOTH[seed as usize % 2];
        let deal = |seed| against_expert(level.into(), seat(seed), score, seed);
        let result = |seed| f64::from(deal(seed).table().outcome().unwrap().value_for(seat(seed)));
        let (plain, plain_variance) = mean_and_variance(&(0..6000).map(result).collect::<Vec<_>>());
        let scores: Vec<_> =
            (0..120).map(|seed| luck_free_score(&deal(seed), seat(seed), score, seed).unwrap()).collect();
        let (free, free_variance) = mean_and_variance(&scores);
        let error = (plain_variance / 6000.0 + free_variance / 120.0).sqrt();
        assert!((free - plain).abs() < 3.5 * error, "{level}: {free} against {plain} ± {error}");
        assert!(plain_variance > least_cut * free_variance, "{level}: {free_variance} against {plain_variance}");
    }
}

#[test]
fn only_a_whole_deal_that_expert_can_have_played_has_a_luck_free_score() {
    let finished = against_expert(EXPERT, Seat::First, None, 0);
    assert_eq!(luck_free_score(&Deal::from_deck(Deck::from_seed(0), Rules::SNAPS), Seat::First, None, 0), None);
    assert_eq!(
        luck_free_score(&Deal::sample(&finished.view(Seat::First), &mut Dice::new(0)), Seat::First, None, 0),
        None
    );
    assert_eq!(luck_free_score(&finished, Seat::First, Some([0, 200]), 0), None);
}

#[test]
fn a_policy_gives_the_shares_of_the_seeds() {
    let mut mixed = 0;
    for deal in random_deals(10).flatten().filter(|deal| deal.table().outcome().is_none()) {
        let view = deal.view(deal.table().turn());
        for player in [Strategy::Level(Level::Random), EXPERT] {
            let policy = player.policy(&view);
            assert!(policy.iter().map(|&(action, _)| action).eq(view.legal_actions()));
            let drawn: Vec<_> = (0..100).filter_map(|seed| player.choose(&view, seed)).collect();
            for (action, chance) in policy {
                let share = drawn.iter().filter(|&&other| other == action).count() as f64 / 100.0;
                assert!((share - chance).abs() < 0.22 && (chance > 0.0 || share == 0.0), "{action} in {view:?}");
                mixed += usize::from(player == EXPERT && (0.2..0.8).contains(&chance));
            }
        }
    }
    assert!(mixed > 10);
}

#[test]
fn weighted_samples_hold_each_card_as_often_as_the_holdings_say() {
    let dice = &mut Dice::new(0);
    let deal =
        random_deals(10).flatten().find(|deal| deal.table().face_down() == 1 && deal.table().talon_is_open()).unwrap();
    let view = deal.view(Seat::First);
    let samples: Vec<_> = (0..400).map(|_| Deal::sample_weighted(&view, dice)).collect();
    assert!(samples.iter().all(|sample| sample.view(Seat::First) == view));
    let holdings = view.holdings();
    assert!((holdings.iter().map(|&(_, chance)| chance).sum::<f64>() - 5.0).abs() < 1e-6);
    for (card, chance) in holdings {
        let held = samples.iter().filter(|sample| sample.hand(Seat::Second).contains(card)).count();
        assert!((held as f64 / 400.0 - chance).abs() < 0.09, "{card}");
    }
}
