//! The analysis against the release's. Each position is analysed with several seeds, so the real spread
//! of the figures is known, whatever margins they claim.

use std::collections::BTreeMap;

use cpu_time::ThreadTime;
use schnapps_engine::{Action, ActionValue, Deal, Deck, Dice, Effort, Level, Rules, Strategy, View, analyse};

use crate::{Failure, mean, release, variance};

#[derive(clap::Args)]
pub struct Args {
    /// Deals of expert against itself. Each decision with a choice and more than one face-down card is analysed
    #[arg(long, default_value_t = 20)]
    deals: u64,
    /// The seeds for each position
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u64).range(2..))]
    repeats: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// One entry for each position, or for each of its actions.
#[derive(Default)]
struct Figures {
    seconds: Vec<f64>,
    /// Of the two best actions: the claimed margin, and the real variances of a value and of the gap.
    claimed: Vec<f64>,
    value_variance: Vec<f64>,
    gap_variance: Vec<f64>,
    /// Of all actions: whether two runs differ by no more than their margins allow.
    covered: Vec<f64>,
}

impl Figures {
    fn add(&mut self, runs: &[Vec<ActionValue>], seconds: f64, best: [Action; 2]) {
        let of = |action| runs.iter().filter_map(move |run| run.iter().find(|entry| entry.action == action));
        let values = best.map(|action| of(action).map(|entry| entry.value).collect::<Vec<_>>());
        self.seconds.push(seconds / runs.len() as f64);
        self.claimed.extend(runs.iter().flat_map(|run| &run[..2]).map(|entry| entry.margin.powi(2)));
        self.value_variance.extend(values.iter().map(|values| variance(values)));
        self.gap_variance.push(variance(&values[0].iter().zip(&values[1]).map(|(a, b)| a - b).collect::<Vec<_>>()));
        for entry in &runs[0] {
            let pairs = of(entry.action).zip(of(entry.action).skip(1));
            self.covered
                .extend(pairs.map(|(a, b)| f64::from((a.value - b.value).abs() <= a.margin.hypot(b.margin) + 1e-9)));
        }
    }

    fn row(&self) -> String {
        let margin = |variances: &[f64]| 1.96 * mean(variances).sqrt();
        format!(
            "{:5.1} ms, value ± {:.3} (claims {:.3}), gap ± {:.3}, {:.1}% covered",
            1e3 * mean(&self.seconds),
            margin(&self.value_variance),
            mean(&self.claimed).sqrt(),
            margin(&self.gap_variance),
            100.0 * mean(&self.covered)
        )
    }
}

fn released_analysis(view: &View, seed: u64) -> Result<Vec<ActionValue>, Failure> {
    let effort = released::Effort::new(released::Effort::DEFAULT_SAMPLES, seed)?;
    let convert = |released::ActionValue { action, value, exact, margin }| ActionValue {
        action: release::action(action),
        value,
        exact,
        margin,
    };
    Ok(released::analyse(&release::view(view)?, effort).into_iter().map(convert).collect())
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (dice, mut table) = (&mut Dice::new(args.seed), BTreeMap::<String, [Figures; 2]>::new());
    for number in 0..args.deals {
        let mut deal = Deal::from_deck(Deck::shuffled(dice), Rules::SNAPS);
        while let Some(action) = Strategy::Level(Level::Expert).choose(&deal.view(deal.table().turn()), number) {
            let view = deal.view(deal.table().turn());
            deal.play(action)?;
            if view.table().face_down() <= 1 || view.legal_actions().len() == 1 {
                continue;
            }
            let (mut runs, mut seconds) = ([Vec::new(), Vec::new()], [0.0; 2]);
            for seed in 0..args.repeats {
                let start = ThreadTime::now();
                runs[0].push(released_analysis(&view, seed)?);
                let between = ThreadTime::now();
                runs[1].push(analyse(&view, Effort::new(Effort::DEFAULT_SAMPLES, seed)?));
                seconds[0] += between.duration_since(start).as_secs_f64();
                seconds[1] += between.elapsed().as_secs_f64();
            }
            // Chosen by a run of its own, so that the choice favours neither side's noise.
            let judge = analyse(&view, Effort::new(4 * Effort::DEFAULT_SAMPLES, args.repeats)?);
            let stage =
                view.table().closing().map_or(format!("{} face down", view.table().face_down()), |_| "closed".into());
            for (name, side) in [stage, "all".into()].into_iter().flat_map(|name| [(name.clone(), 0), (name, 1)]) {
                table.entry(name).or_default()[side].add(
                    &runs[side],
                    seconds[side],
                    [judge[0].action, judge[1].action],
                );
            }
        }
    }
    for (stage, [old, new]) in table {
        let speed = mean(&old.seconds) / mean(&new.seconds);
        println!("{stage}: {} positions, {speed:.1} times as fast", old.seconds.len());
        println!("  released {}\n  now      {}", old.row(), new.row());
    }
    Ok(())
}
