//! Measures the computer player against the first release, and against its exploiter.

mod analysis;
mod players;
mod release;
mod strength;

use clap::Parser;

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Parser)]
#[command(name = "training/measure", about)]
enum Command {
    /// Net game points a deal of one player against another
    Duel(strength::Args),
    /// The speed and the margins of the analysis, in turns with the release's
    Analysis(analysis::Args),
}

fn main() -> Result<(), Failure> {
    match Command::parse() {
        Command::Duel(args) => strength::run(&args),
        Command::Analysis(args) => analysis::run(&args),
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn variance(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (values.len() - 1) as f64
}
