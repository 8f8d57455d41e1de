//! The engine's words and the coach's figures, laid out for the terminal.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use schnapps_engine::{ActionValue, Card, PlayReview, Row, Suit};

pub const BOLD: Style = Style::new().bold();

/// The writer drops the colours unless it is a terminal that wants them.
pub struct Screen<W>(pub W);

impl<W: Write> Screen<W> {
    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.0, "{line}")
    }

    /// A line in which each card has the colour of its suit.
    pub fn say_with_cards(&mut self, line: &str) -> io::Result<()> {
        self.say(line.split_inclusive([' ', '.', ',']).map(coloured).collect::<String>())
    }

    pub fn row(&mut self, row: &Row) -> io::Result<()> {
        self.say_with_cards(&format!("  {row}"))
    }

    pub fn values(&mut self, values: &[ActionValue]) -> io::Result<()> {
        self.say("Expected game points, best first:")?;
        values.iter().try_for_each(|entry| {
            self.row(&Row::new(entry.action, format!("{:+.2} {}", entry.value, accuracy(entry.exact, entry.margin))))
        })
    }

    pub fn mistakes(&mut self, review: &PlayReview) -> io::Result<()> {
        let mistakes: Vec<_> = review.decisions.iter().filter(|decision| decision.mistake).collect();
        if mistakes.is_empty() {
            return self.say("On what you could know, you made no clear mistake.");
        }
        mistakes.into_iter().try_for_each(|decision| {
            let (played, best, loss) = (decision.played, decision.best, decision.loss);
            let accuracy = accuracy(decision.exact, decision.margin);
            self.row(&Row::new(
                format!("Trick {}", decision.view.tricks.len() + 1),
                format!("{best} was better than {played}, by {loss:.2} game points {accuracy}"),
            ))
        })
    }
}

/// A word with what follows it.
fn coloured(word: &str) -> String {
    let name = word.trim_end_matches([' ', '.', ',']);
    let Some(card) = name.parse::<Card>().ok().filter(|card| card.to_string() == name) else { return word.into() };
    let red = matches!(card.suit(), Suit::Hearts | Suit::Diamonds);
    let style = BOLD.fg_color(red.then_some(AnsiColor::Red.into()));
    format!("{style}{card}{style:#}{}", &word[name.len()..])
}

pub fn accuracy(exact: bool, margin: f64) -> String {
    if exact { "(exact)".into() } else { format!("(± {margin:.2})") }
}

/// A reader that has gone, such as `head`, is no failure.
pub fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
