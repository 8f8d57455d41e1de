//! One player against another.

use std::num::NonZeroUsize;
use std::time::Duration;

use cpu_time::ThreadTime;
use schnapps_engine::training::Weights;
use schnapps_engine::{Arena, Deal, Deck, Dice, Player, Rules, Seat, mix};

use crate::{Failure, mean, players, release, variance};

#[derive(clap::Args)]
pub struct Args {
    /// A level, pimc:N, released:LEVEL, or exploiter:N, which is exact from N face-down cards on
    player: String,
    /// The same
    opponent: String,
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(4..))]
    deals: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, default_value = "snaps")]
    rules: Rules,
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// For expert and the exploiter: a folder of weights, or "released"
    #[arg(long)]
    weights: Option<String>,
    /// Let expert play by the policy where it would look ahead, as it does with the released weights
    #[arg(long)]
    no_lookahead: bool,
    /// Take the luck out of single deals, in place of swapping seats. The opponent must be expert
    #[arg(long, conflicts_with = "threads")]
    luck_free: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let files = match args.weights.as_deref() {
        None => None,
        Some("released") => Some(release::weights()),
        Some(folder) => {
            let read = |name| std::fs::read(format!("{folder}/{name}.bin"));
            Some([read("policy")?, read("critic")?, read("reader")?])
        }
    };
    let weights =
        files.as_ref().map_or(Ok(Weights::built_in()), |files| Weights::read(files.each_ref().map(Vec::as_slice)))?;
    let weights = if args.no_lookahead || args.weights.as_deref() == Some("released") {
        weights.without_reader()
    } else {
        weights
    };
    let (player, opponent) = (players::named(&args.player, weights)?, players::named(&args.opponent, weights)?);
    print!("{} against {}, {} deals of {}, seed {}: ", args.player, args.opponent, args.deals, args.rules, args.seed);
    match args.luck_free {
        true if args.opponent != "expert" => Err("a luck-free score is one against expert".into()),
        true => luck_free(args, &*player, weights),
        false => paired(args, [&*player, &*opponent]),
    }
}

fn paired(args: &Args, players: [&dyn Player; 2]) -> Result<(), Failure> {
    let clock = Some((|| ThreadTime::now().as_duration()) as fn() -> _);
    let arena = Arena { rules: args.rules, seed: args.seed, threads: args.threads, clock, ..Arena::deals(args.deals) };
    let result = arena.run(players, |_| true)?;
    let [own, other] = result.think_time.map(|time| time.div_f64(result.deals as f64));
    let (gain, margin, won) = (result.mean, result.interval.1 - result.mean, 100.0 * result.win_rate);
    println!("{gain:+.3} ± {margin:.3}, {won:.1}% won, {own:.1?} a deal against {other:.1?}");
    Ok(())
}

fn luck_free(args: &Args, player: &dyn Player, expert: Weights) -> Result<(), Failure> {
    let (mut scores, mut results, mut thinking) = (Vec::new(), Vec::new(), Duration::ZERO);
    for number in 0..args.deals {
        let (seed, seat) = (mix(mix(0, args.seed), number), Seat::BOTH[number as usize % 2]);
        let (mut deal, start) = (Deal::from_deck(Deck::shuffled(&mut Dice::new(seed)), args.rules), ThreadTime::now());
        let outcome = loop {
            if let Some(outcome) = deal.table().outcome() {
                break outcome;
            }
            let mover = if deal.table().turn() == seat { player } else { &expert };
            deal.play(mover.act(&deal.view(deal.table().turn()), mix(seed, 1))?)?;
        };
        thinking += start.elapsed();
        results.push(outcome.value_for(seat).into());
        scores.push(expert.luck_free_score(&deal, seat, mix(seed, 2)).ok_or("expert's play has no likelihood")?);
    }
    let luck: Vec<f64> = results.iter().zip(&scores).map(|(result, score)| result - score).collect();
    let summary = |values: &[f64]| {
        format!("{:+.3} ± {:.3}", mean(values), 1.96 * (variance(values) / values.len() as f64).sqrt())
    };
    println!(
        "{} luck-free, with 1/{:.0} of the variance of the results, {}; luck {}; {:.1?} a deal",
        summary(&scores),
        variance(&results) / variance(&scores),
        summary(&results),
        summary(&luck),
        thinking.div_f64(args.deals as f64),
    );
    Ok(())
}
