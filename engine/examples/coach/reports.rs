//! What the reports and reviews say of the built-in levels.

use std::collections::BTreeMap;

use schnapps_engine::{CoachReport, Game, Level, ReasonCode};

use crate::{played_by, results};

/// The mean, the variance, and the variance of the mean.
fn moments(values: &[f64]) -> (f64, f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, variance, variance / count)
}

/// Luck's mean is that of the results less that of the skill. Results are cheap, so far more matches give the first.
fn luck(player: Level, computer: Level, reports: &[CoachReport]) -> String {
    let more = if player.max(computer) == Level::Master { 4 } else { 60 };
    let seeds = 1 << 32..(1 << 32) + more * reports.len() as u64;
    let plain: Vec<_> = seeds.flat_map(|seed| results(&played_by(player, computer, seed))).collect();
    let deals = reports.iter().flat_map(|report| &report.deals);
    let skills: Vec<_> = deals.map(|deal| f64::from(deal.result) - deal.luck).collect();
    let (result, skill) = (moments(&plain), moments(&skills));
    let margin = 1.96 * (result.2 + skill.2).sqrt();
    format!("{} | {:+.2} ± {margin:.2} | {:.1}", skills.len(), result.0 - skill.0, result.1 / skill.1)
}

fn report(game: &Game) -> CoachReport {
    game.report().expect("the match is over")
}

pub fn levels(matches: u64) {
    println!("| Player | Error rate | Mistakes / decisions | Graded as | Deals | Mean luck | Variance cut |");
    for level in Level::ALL {
        let reports: Vec<_> = (0..matches).map(|seed| report(&played_by(level, Level::Expert, seed))).collect();
        let decisions: usize = reports.iter().map(|it| it.decisions).sum();
        let mistakes: usize = reports.iter().map(|it| it.inaccuracies + it.mistakes + it.blunders).sum();
        let rate = reports.iter().map(|it| it.error_rate * it.decisions as f64).sum::<f64>() / decisions as f64;
        let grades = tally(reports.iter().filter_map(|it| it.grade));
        let luck = luck(level, Level::Expert, &reports);
        println!("| {level} | {rate:.3} | {mistakes} / {decisions} | {grades:?} | {luck} |");
    }
}

pub fn bias(matches: u64) {
    println!("| Computer | Deals | Mean luck | Variance cut |");
    for level in Level::ALL.into_iter().filter(|&level| level != Level::Expert) {
        let reports: Vec<_> = (0..matches).map(|seed| report(&played_by(Level::Expert, level, seed))).collect();
        println!("| {level} | {} |", luck(Level::Expert, level, &reports));
    }
}

pub fn mistakes(count: u64) {
    let games = (0..).map(|seed| played_by(Level::Intermediate, Level::Expert, seed));
    let reviews = games.flat_map(|game| (1..=game.finished_deals()).map(move |deal| game.explained_review(Some(deal))));
    let decisions = reviews.flatten().flat_map(|review| review.decisions);
    let mut codes = Vec::new();
    for it in decisions.filter(|it| it.mistake).take(count as usize) {
        let view = &it.view;
        println!(
            "{:?}, trumps {}, {} down on {:?}, closed by {:?}, led {:?}, {} to {}: {} loses {:.2} to {}\n    {}",
            view.hand,
            view.trump,
            view.face_down,
            view.face_up,
            view.closed_by,
            view.led,
            view.points.you,
            view.points.computer,
            it.played,
            it.loss,
            it.best,
            it.reason.text
        );
        let listed = it.actions.iter().find(|advice| advice.action == it.played).expect("it was legal");
        codes.push([it.reason.code, listed.reason.code]);
    }
    for (index, place) in ["a review's decision", "its list of actions"].into_iter().enumerate() {
        let codes = codes.iter().map(|pair| pair[index]);
        let specific = codes.clone().filter(|code| !matches!(code, ReasonCode::ScoresBetter | ReasonCode::TooClose));
        println!("\nIn {place}, {} of {count} are specific: {:?}", specific.count(), tally(codes));
    }
}

pub fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}
