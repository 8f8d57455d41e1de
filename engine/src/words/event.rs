//! What happened in a game, in sentences.

use super::view::{Row, Wording};
use super::{game_points, wins};
use crate::game::{BySide, EventKind, Game, Side};
use crate::support::joined;

const COMPUTER: &str = "computer";

fn other(side: Side) -> Option<&'static str> {
    (side == Side::Computer).then_some(COMPUTER)
}

fn does(side: Side, verb: &str) -> String {
    super::does(other(side), verb)
}

fn by_side(numbers: BySide) -> String {
    format!("you {}, computer {}", numbers.you, numbers.computer)
}

impl EventKind {
    /// The event in English, on one line.
    pub fn describe(&self) -> String {
        match *self {
            Self::DealStarted { deal, leader, .. } => format!("Deal {deal}. {}.", does(leader, "lead")),
            Self::Exchanged { by, gave, took } => format!("{} {gave} for {took}.", does(by, "exchange")),
            Self::Closed { by, stake } => format!("{} the talon, for {}.", does(by, "close"), game_points(stake)),
            Self::Married { by, cards: [king, queen], value, .. } => {
                format!("{} {value} with {king} and {queen}.", does(by, "call"))
            }
            Self::Played { by, card } => format!("{} {card}.", does(by, "play")),
            Self::TrickWon { trick, .. } => format!("{} the trick.", does(trick.winner, "take")),
            Self::Drew { by, card: Some(card), .. } => format!("{} {card}.", does(by, "draw")),
            Self::Drew { by, card: None, .. } => format!("{} a card.", does(by, "draw")),
            Self::DealEnded { result, .. } => format!(
                "{} Points: {}. Match: {}.",
                wins(other(result.winner), result.game_points, result.reason),
                by_side(result.points),
                by_side(result.score)
            ),
            Self::MatchEnded { winner } => format!("{} the match.", does(winner, "win")),
            Self::Undone { ref actions } => format!("Taken back: {}.", joined(actions, ", ")),
        }
    }
}

impl Game {
    /// The events after version `since`, or else those of the last turn, each as a line of English.
    pub fn sentences(&self, since: Option<u64>) -> Vec<String> {
        let sentence = |kind: &EventKind| match kind {
            EventKind::MatchEnded { .. } if self.resigned() => format!("You resign. {}", kind.describe()),
            _ => kind.describe(),
        };
        self.events_since(since.unwrap_or(self.version() - 1)).iter().map(|event| sentence(&event.kind)).collect()
    }

    /// What lies on the table and last what the player may do, for a person who remembers the rest.
    pub fn rows(&self) -> Vec<Row> {
        Wording { view: &self.view(), other: COMPUTER }.at_a_glance(self.legal_actions())
    }

    /// Those events and the game as it stands, in English: all that the player may know, and the legal actions.
    pub fn describe(&self, since: Option<u64>) -> String {
        let standing = match self.winner() {
            Some(winner) => {
                let how = if self.resigned() { "You have resigned" } else { "The match is over" };
                format!("{how}. {} it. Match: {}.\n", does(winner, "win"), by_side(self.score()))
            }
            None => Wording { view: &self.view(), other: COMPUTER }.in_full(),
        };
        let (sentences, level) = (self.sentences(since), self.settings().level);
        let gap = if sentences.is_empty() { "" } else { "\n\n" };
        format!("Schnapps against {level}, version {}.\n\n{}{gap}{standing}", self.version(), sentences.join("\n"))
    }
}
