//! `schnapps analyse` and `schnapps review`: the coach, for a deal that was played elsewhere.

use std::io::{self, Write};
use std::path::PathBuf;

use schnapps_engine::{Account, Effort, PlayDecision, PlayReview, Row, Rules, analyse};
use serde_json::json;

use crate::cli::failure::{Failure, tell};
use crate::cli::screen::{Screen, accuracy, unless_closed};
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
    let (values, warnings) = (analyse(&view, Effort::new(args.samples, args.seed)?), view.warnings());
    warnings.iter().for_each(|warning| tell(format_args!("warning: {}", warning.detail)));
    let screen = &mut Screen(anstream::stdout());
    Ok(unless_closed(if args.deal.json {
        screen.say(json!({"actions": values, "warnings": warnings}))
    } else {
        view.rows().iter().try_for_each(|row| screen.row(row)).and_then(|()| screen.values(&values))
    })?)
}

pub fn run_review(args: DealArgs) -> Result<(), Failure> {
    let review = args.read(|account| account.review())?;
    let screen = &mut Screen(anstream::stdout());
    Ok(unless_closed(if args.json { screen.say(json!(review)) } else { show_review(screen, &review) })?)
}

fn show_review(screen: &mut Screen<impl Write>, review: &PlayReview) -> io::Result<()> {
    for decision in &review.decisions {
        let text = format!("{:<9} {}", decision.played.to_string(), verdict(decision));
        screen.row(&Row::new(format!("Trick {}", decision.view.tricks.len() + 1), text))?;
    }
    screen.say(review.result.map_or_else(|| "The deal is not finished.".to_owned(), |result| result.describe()))?;
    screen.say(match review.decisions.iter().filter(|decision| decision.mistake).count() {
        0 => "On what you could know, you made no clear mistake.".to_owned(),
        1 => "On what you could know, you made 1 clear mistake.".to_owned(),
        count => format!("On what you could know, you made {count} clear mistakes."),
    })
}

fn verdict(decision: &PlayDecision) -> String {
    let PlayDecision { best, loss, exact, margin, .. } = *decision;
    if decision.actions.len() == 1 {
        "forced".into()
    } else if best == decision.played {
        "nothing was better".into()
    } else if decision.mistake {
        format!("a mistake: {best} was better, by {loss:.2} game points {}", accuracy(exact, margin))
    } else {
        format!("fine: {best} may be better, by {loss:.2} {}", accuracy(exact, margin))
    }
}
