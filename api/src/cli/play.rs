//! `schnapps play`: reads what the player types, and passes it to the engine.

mod screen;

use std::io::{self, BufRead, ErrorKind, Read, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use schnapps_engine::{Action, First, Game, GameError, Level, Rules, Settings, Target};

use crate::cli::failure::Failure;
use crate::cli::game_args;
use screen::Screen;

/// Far more than any command needs. The rest of a longer line is dropped unread.
const LONGEST_LINE: u64 = 256;

const HELP: &str = "\
Type a card to play it: rank (A T K Q J), then suit (C D H S), as in TH or 10h. Or type:
  marry KH   call the marriage, and lead this card of it
  exchange   swap the jack of trumps for the face-up card
  close      close the talon
  hint       see what each action is worth
  undo       take back your last action in this deal
  review     go over your mistakes in the last finished deal
  help       show this again
  quit       leave the match";

#[derive(clap::Args)]
pub struct Args {
    /// How well the computer plays: random, beginner, intermediate, expert or master
    #[arg(long, default_value_t)]
    level: Level,
    /// The score to count down from: 7 or 9
    #[arg(long, default_value = "7", value_parser = game_args::target)]
    target: Target,
    /// snaps, austrian, sharp, or a JSON object of rule switches
    #[arg(long, default_value = "snaps", value_parser = game_args::rules)]
    rules: Rules,
    /// Who leads in the first deal
    #[arg(long, default_value = "random", value_parser = first_parser())]
    first: First,
    /// Fixes the cards and the computer's choices
    #[arg(long)]
    seed: Option<u64>,
}

fn first_parser() -> impl TypedValueParser<Value = First> {
    PossibleValuesParser::new(["you", "computer", "random"]).try_map(|name| serde_json::from_value(name.into()))
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { level, target, rules, first, seed } = args;
    let game = Game::new(Settings { level, target, rules, first, seed }, &mut rand::rng());
    match play(game, &mut io::stdin().lock(), &mut Screen(anstream::stdout())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn play(mut game: Game, input: &mut impl BufRead, screen: &mut Screen<impl Write>) -> io::Result<()> {
    let Settings { level, target, rules, .. } = game.settings();
    screen.say(format_args!("Schnapps against {level}, {rules} rules, counting down from {}.", target.points()))?;
    screen.say(HELP)?;
    screen.turn(&game.state(None))?;
    // After the match the prompt stays, so that its last deal can be reviewed.
    while let Some(line) = screen.prompt().and_then(|()| read_line(input))? {
        let refusal = match line.to_lowercase().as_str() {
            "" => screen.table(&game.state(None)).map(|()| None),
            "quit" | "exit" => return Ok(()),
            "help" | "?" => screen.say(HELP).map(|()| None),
            "hint" => shown(game.hint(), |values| screen.hint(&values)),
            "review" => shown(game.review(None), |review| screen.review(&review)),
            "undo" => shown(game.undo().map(drop), |()| screen.turn(&game.state(None))),
            _ => match line.parse::<Action>() {
                Ok(action) => shown(game.play(action).map(drop), |()| screen.turn(&game.state(None))),
                Err(error) => screen.say(format_args!("{error}. Type help for the other commands.")).map(|()| None),
            },
        };
        if let Some(refusal) = refusal? {
            screen.refusal(refusal, &game.state(None))?;
        }
    }
    // The shell's prompt should not follow ours on its line.
    screen.say("")
}

/// Shows what the engine answered, or hands back why it refused.
fn shown<T>(answer: Result<T, GameError>, show: impl FnOnce(T) -> io::Result<()>) -> io::Result<Option<GameError>> {
    answer.map_or_else(|refusal| Ok(Some(refusal)), |value| show(value).map(|()| None))
}

/// The next line, trimmed, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    let mut line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // Its start alone must not pass for a command.
        line.push('…');
    }
    Ok((length > 0).then_some(line))
}
