//! A match in words, for the terminal.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use schnapps_engine::{
    Action, ActionKind, ActionValue, BySide, Card, DealResult, EventKind, GameError, GameState, Reason, Review, Side,
    Suit, ViewReport,
};

const BOLD: Style = Style::new().bold();

/// Where the match is shown. The writer drops the colours unless it is a terminal that wants them.
pub struct Screen<W>(pub W);

impl<W: Write> Screen<W> {
    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.0, "{line}")
    }

    fn row(&mut self, label: &str, text: impl Display) -> io::Result<()> {
        writeln!(self.0, "  {label:<11}{text}")
    }

    pub fn prompt(&mut self) -> io::Result<()> {
        write!(self.0, "> ")?;
        self.0.flush()
    }

    /// What happened in the last turn, and how things stand.
    pub fn turn(&mut self, state: &GameState) -> io::Result<()> {
        state.events.iter().filter_map(|event| sentence(&event.kind)).try_for_each(|line| self.say(line))?;
        self.table(state)
    }

    pub fn table(&mut self, state: &GameState) -> io::Result<()> {
        if state.winner.is_some() {
            return self.say("Type review to go over the last deal, or quit.");
        }
        let view = &state.view;
        self.say("")?;
        self.row("Match", by_side(state.score))?;
        self.row("Trumps", format_args!("{} {}", view.trump.name(), view.trump.symbol()))?;
        self.row("Talon", talon(view))?;
        self.row("Points", by_side(view.points))?;
        if view.pending != (BySide { you: 0, computer: 0 }) {
            self.row("Pending", by_side(view.pending))?;
        }
        if !view.known.is_empty() {
            self.row("It holds", cards(view.known.iter().copied()))?;
        }
        view.led.map_or(Ok(()), |led| self.row("It led", card(led)))?;
        self.row("Your hand", cards(view.hand.iter().copied()))?;
        self.choices(state)
    }

    fn choices(&mut self, state: &GameState) -> io::Result<()> {
        let (plays, calls): (Vec<Action>, _) =
            state.legal_actions.iter().partition(|action| matches!(action.kind(), ActionKind::Play(_)));
        let mut choices = vec![format!("play {}", cards(plays.into_iter().filter_map(Action::card)))];
        choices.extend(calls.iter().map(Action::to_string));
        self.row("You may", choices.join(", "))
    }

    pub fn refusal(&mut self, refusal: GameError, state: &GameState) -> io::Result<()> {
        self.say(format_args!("No: {refusal}."))?;
        if matches!(refusal, GameError::Illegal(_)) { self.choices(state) } else { Ok(()) }
    }

    pub fn hint(&mut self, values: &[ActionValue]) -> io::Result<()> {
        self.say("Expected game points, best first:")?;
        values.iter().try_for_each(|entry| {
            self.row(
                &entry.action.to_string(),
                format_args!("{:+.2} {}", entry.value, accuracy(entry.exact, entry.margin)),
            )
        })
    }

    pub fn review(&mut self, review: &Review) -> io::Result<()> {
        let [you, computer] = [&review.hands.you, &review.hands.computer].map(|hand| cards(hand.iter().copied()));
        self.say(format_args!("In deal {} you were dealt {you}, and the computer {computer}.", review.deal))?;
        let mistakes: Vec<_> = review.decisions.iter().filter(|decision| decision.mistake).collect();
        if mistakes.is_empty() {
            return self.say("On what you could know, you made no clear mistake.");
        }
        mistakes.into_iter().try_for_each(|decision| {
            let (played, best, loss) = (decision.played, decision.best, decision.loss);
            let accuracy = accuracy(decision.exact, decision.margin);
            self.row(
                &format!("Trick {}", decision.view.tricks.len() + 1),
                format_args!("{best} was better than {played}, by {loss:.2} game points {accuracy}"),
            )
        })
    }
}

fn card(card: Card) -> String {
    let red = matches!(card.suit(), Suit::Hearts | Suit::Diamonds);
    let style = BOLD.fg_color(red.then_some(AnsiColor::Red.into()));
    format!("{style}{card}{style:#}")
}

/// By suit, the strongest first.
fn cards(cards: impl Iterator<Item = Card>) -> String {
    let mut cards: Vec<_> = cards.collect();
    cards.sort_by_key(|card| (card.suit(), std::cmp::Reverse(card.rank())));
    cards.into_iter().map(card).collect::<Vec<_>>().join(" ")
}

fn by_side(numbers: BySide) -> String {
    format!("you {}, computer {}", numbers.you, numbers.computer)
}

fn accuracy(exact: bool, margin: f64) -> String {
    if exact { "(exact)".into() } else { format!("(± {margin:.2})") }
}

fn game_points(count: u8) -> String {
    format!("{count} game point{}", if count == 1 { "" } else { "s" })
}

fn talon(view: &ViewReport) -> String {
    match (view.closed_by.zip(view.stake), view.face_up) {
        (Some((Side::You, stake)), _) => format!("closed by you, for {}", game_points(stake)),
        (Some((Side::Computer, stake)), _) => format!("closed by the computer, for {}", game_points(stake)),
        (None, Some(face_up)) => format!("{} face down, over {}", view.face_down, card(face_up)),
        (None, None) => "used up".into(),
    }
}

/// A subject with its verb, which must be a regular one.
fn does(side: Side, verb: &str) -> String {
    if side == Side::You { format!("You {verb}") } else { format!("The computer {verb}s") }
}

fn sentence(event: &EventKind) -> Option<String> {
    Some(match *event {
        EventKind::DealStarted { deal, leader, .. } => {
            format!("\n{BOLD}Deal {deal}.{BOLD:#} {}.", does(leader, "lead"))
        }
        EventKind::Exchanged { by, gave, took } => {
            format!("{} {} for {}.", does(by, "exchange"), card(gave), card(took))
        }
        EventKind::Closed { by, stake } => format!("{} the talon, for {}.", does(by, "close"), game_points(stake)),
        EventKind::Married { by, cards: [king, queen], value, .. } => {
            format!("{} {value} with {} and {}.", does(by, "call"), card(king), card(queen))
        }
        EventKind::Played { by, card: played } => format!("{} {}.", does(by, "play"), card(played)),
        EventKind::TrickWon { trick, .. } => format!("{} the trick.", does(trick.winner, "take")),
        EventKind::Drew { by, card: drawn, .. } => format!("{} {}.", does(by, "draw"), card(drawn?)),
        EventKind::DealEnded { result, .. } => deal_ended(&result),
        EventKind::MatchEnded { winner } => format!("\n{BOLD}{} the match.{BOLD:#}", does(winner, "win")),
        EventKind::Undone { ref actions } => {
            format!("Taken back: {}.", actions.iter().map(Action::to_string).collect::<Vec<_>>().join(", "))
        }
    })
}

fn deal_ended(result: &DealResult) -> String {
    let why = match result.reason {
        Reason::Reached66 => "by reaching 66",
        Reason::LastTrick => "by taking the last trick",
        Reason::CloseFailed => "as the close has failed",
    };
    let (wins, prize) = (does(result.winner, "win"), game_points(result.game_points));
    format!("{BOLD}{wins} {prize}{BOLD:#} {why}. Points: {}. Match: {}.", by_side(result.points), by_side(result.score))
}
