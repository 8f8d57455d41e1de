//! `schnapps analyse` and `schnapps review`: the coach, for a deal that was played elsewhere.

use std::io::{self, Write};
use std::path::PathBuf;

use schnapps_engine::{Account, Analysis, Effort, PlayReview, Rules};
use serde_json::json;

use crate::cli::failure::{Failure, tell};
use crate::cli::screen::{Screen, unless_closed};
use crate::cli::{game_args, text_file};

#[derive(clap::Args)]
pub struct DealArgs {
    /// A deal as text, or a play or a position as JSON; - is standard input
    file: PathBuf,
    /// snaps, austrian, sharp, or a JSON object of rule switches, if the file does not say
    #[arg(long, value_parser = game_args::rules)]
    rules: Option<Rules>,
    /// The game points that you and the opponent still need, as in 5,2, if the file does not say
    #[arg(long, value_parser = game_args::score)]
    score: Option<[u8; 2]>,
    /// Print what the HTTP API would answer
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct AnalyseArgs {
    #[command(flatten)]
    deal: DealArgs,
    /// The deals to sample where the values cannot be exact
    #[arg(long, default_value_t = Effort::DEFAULT_SAMPLES,
        value_parser = clap::value_parser!(u32).range(i64::from(Effort::MIN_SAMPLES)..=i64::from(Effort::MAX_SAMPLES)))]
    samples: u32,
    /// The same seed gives the same samples
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl DealArgs {
    /// Reads the deal, and makes of it what the command needs.
    fn read<T, E: Into<Failure>>(&self, make: impl FnOnce(Account) -> Result<T, E>) -> Result<T, Failure> {
        let read =
            || make(Account::from_document(&text_file::read(&self.file)?, self.rules, self.score)?).map_err(Into::into);
        read().map_err(|cause: Failure| text_file::about(&self.file, cause))
    }
}

pub fn run_analysis(args: AnalyseArgs) -> Result<(), Failure> {
    let view = args.deal.read(|account| account.view_to_move())?;
    let (analysis, warnings) = (Analysis::of(&view, Effort::new(args.samples, args.seed)?), view.warnings());
    warnings.iter().for_each(|warning| tell(format_args!("warning: {}", warning.detail)));
    let screen = &mut Screen(anstream::stdout());
    Ok(unless_closed(if args.deal.json {
        screen.say(json!({"actions": analysis.actions, "holdings": analysis.holdings, "warnings": warnings}))
    } else {
        view.rows().iter().try_for_each(|row| screen.row(row)).and_then(|()| screen.analysis(&analysis))
    })?)
}

pub fn run_review(args: DealArgs) -> Result<(), Failure> {
    let review = args.read(|account| account.review())?;
    let screen = &mut Screen(anstream::stdout());
    Ok(unless_closed(if args.json { screen.say(json!(review)) } else { show_review(screen, &review) })?)
}

fn show_review(screen: &mut Screen<impl Write>, review: &PlayReview) -> io::Result<()> {
    review.decisions.iter().try_for_each(|decision| screen.decision(decision))?;
    screen.say(review.result.map_or_else(|| "The deal is not finished.".to_owned(), |result| result.describe()))?;
    screen.review_summary(review)
}
