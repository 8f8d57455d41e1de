//! How a deal stands, in labelled rows.

use std::fmt;

use super::{does, game_points, hand_order, wins};
use crate::cards::{Action, ActionKind, ActionSet, CardSet, Seat, Suit};
use crate::deal::{Party, SeenResult, View};
use crate::rules::Rules;
use crate::support::joined;

const OPPONENT: &str = "opponent";

/// One fact about a deal. It is displayed with its label in a column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// What it is about, such as `Talon`.
    pub label: String,
    /// The fact. Cards are in their notation.
    pub text: String,
}

impl Row {
    /// The row with this label and text.
    pub fn new(label: impl ToString, text: impl ToString) -> Self {
        Self { label: label.to_string(), text: text.to_string() }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<10} {}", self.label, self.text)
    }
}

impl SeenResult {
    /// The result in English, on one line.
    pub fn describe(&self) -> String {
        let won = wins((self.winner == Party::Opponent).then_some(OPPONENT), self.game_points, self.reason);
        format!("{won} Points: you {}, {OPPONENT} {}.", self.points.you, self.points.opponent)
    }
}

impl View {
    /// What lies on the table, for a person who remembers the rest.
    pub fn rows(&self) -> Vec<Row> {
        Wording { view: self, other: OPPONENT }.at_a_glance(ActionSet::EMPTY)
    }

    /// The view in English: all that the player may know, and the legal actions. A person or a language model who
    /// knows the game can play from it alone.
    pub fn describe(&self) -> String {
        Wording { view: self, other: OPPONENT }.in_full()
    }
}

/// A view, and what its opponent is called.
pub(super) struct Wording<'a> {
    pub view: &'a View,
    pub other: &'a str,
}

impl Wording<'_> {
    fn other_in(&self, seat: Seat) -> Option<&str> {
        (seat != self.view.seat()).then_some(self.other)
    }

    fn name(&self, seat: Seat) -> String {
        self.other_in(seat).map_or("you".into(), |other| format!("the {other}"))
    }

    fn pair(&self, [yours, theirs]: [u8; 2]) -> String {
        format!("you {yours}, {} {theirs}", self.other)
    }

    fn talon(&self) -> String {
        let table = self.view.table();
        match (table.closing, table.face_up) {
            (Some(closing), _) => format!("closed by {}, for {}", self.name(closing.by), game_points(closing.stake)),
            (None, Some(face_up)) => format!("{} face down, over {face_up}", table.face_down),
            (None, None) => "used up".into(),
        }
    }

    /// What a player sees without remembering, and what they may do.
    pub fn at_a_glance(&self, legal: ActionSet) -> Vec<Row> {
        let (view, table) = (self.view, self.view.table());
        let yours_first = |pair| self.pair(view.seat().first_of(pair));
        let (holds, led) = if self.other == OPPONENT { ("They hold", "They led") } else { ("It holds", "It led") };
        let plays = format!("play {}", hand_order(legal.played_cards()));
        let calls = legal.minus(ActionSet::plays(CardSet::ALL)).iter().map(|call| call.to_string());
        let rows = [
            view.score().map(|score| Row::new("Match", self.pair(score))),
            Some(Row::new("Trumps", format!("{} {}", table.trump.name(), table.trump.symbol()))),
            Some(Row::new("Talon", self.talon())),
            Some(Row::new("Points", yours_first(table.points))),
            (table.pending != [0; 2]).then(|| Row::new("Pending", yours_first(table.pending))),
            (!view.known().is_empty()).then(|| Row::new(holds, hand_order(view.known()))),
            table.led.map(|card| Row::new(if table.turn == view.seat() { led } else { "You led" }, card)),
            Some(Row::new("Your hand", hand_order(view.hand()))),
            (!legal.is_empty()).then(|| Row::new("You may", joined([plays].into_iter().chain(calls), ", "))),
        ];
        rows.into_iter().flatten().collect()
    }

    /// What the opponent's answers have shown them not to hold.
    fn lacks(&self) -> Vec<String> {
        let ruled_out = self.view.public().not_held[self.view.seat().other()];
        let in_suit = |suit: Suit| {
            let (all, lacked) = (CardSet::of_suit(suit), ruled_out & CardSet::of_suit(suit));
            match all.iter().find(|&card| CardSet::above(card) == lacked) {
                _ if lacked.is_empty() => None,
                _ if lacked == all => Some(format!("no {}", suit.name())),
                Some(card) if self.view.played().contains(card) => Some(format!("no {} above {card}", suit.name())),
                _ => Some(format!("not {}", hand_order(lacked))),
            }
        };
        Suit::ALL.into_iter().filter_map(in_suit).collect()
    }

    /// A row for each trick, with the calls before it.
    fn history(&self) -> Vec<Row> {
        let (mut rows, mut deeds) = (Vec::new(), Vec::new());
        let label = |rows: &[Row]| format!("Trick {}", self.view.history.start.played.len() / 2 + rows.len() + 1);
        for past in self.view.history.steps() {
            let (does, table) = (|verb| does(self.other_in(past.step.seat), verb), past.before.table);
            deeds.push(match past.action.kind() {
                ActionKind::Play(card) => {
                    format!("{} {card}.", does(if table.led.is_some() { "answer" } else { "lead" }))
                }
                ActionKind::Marry(card) => {
                    format!("{} {} with {card}.", does("call"), table.marriage_points(card.suit()))
                }
                ActionKind::Exchange => {
                    format!("{} {} for {}.", does("exchange"), table.trump_jack(), joined(table.face_up, ""))
                }
                ActionKind::Close => format!("{} the talon.", does("close")),
            });
            if let Some(trick) = past.step.trick {
                deeds.push(format!("{} it.", super::does(self.other_in(trick.winner), "take")));
                rows.push(Row::new(label(&rows), std::mem::take(&mut deeds).join(" ")));
            }
        }
        if !deeds.is_empty() {
            rows.push(Row::new(label(&rows), deeds.join(" ")));
        }
        rows
    }

    /// What a player with a perfect memory knows besides.
    fn remembered(&self) -> Vec<Row> {
        let (view, table) = (self.view, self.view.table());
        let (earlier, lacks) = (view.history.start.played, self.lacks());
        let held = format!("the {} holds {}", self.other, table.cards_held(view.seat().other()));
        let closed =
            table.closing.and(table.face_up).map(|card| format!("; {} stay face down, over {card}", table.face_down));
        let trickless = Seat::BOTH.into_iter().filter(|&seat| !table.has_trick[seat]).map(|seat| self.name(seat));
        let rows = [
            Some(Row::new("Cards", held + &closed.unwrap_or_default())),
            (!lacks.is_empty())
                .then(|| Row::new("Ruled out", format!("the {} holds {}", self.other, lacks.join(", ")))),
            (!view.shown().is_empty()).then(|| Row::new("You showed", hand_order(view.shown()))),
            (table.has_trick != [true; 2]).then(|| Row::new("No trick", joined(trickless, " and "))),
            (!earlier.is_empty()).then(|| Row::new("Gone", hand_order(earlier))),
        ];
        rows.into_iter().flatten().chain(self.history()).collect()
    }

    /// Whose turn it is, and what to reply.
    fn prompt(&self) -> String {
        let (table, legal) = (self.view.table(), self.view.legal_actions());
        if let Some(outcome) = table.outcome {
            return format!(
                "The deal is over. {}",
                wins(self.other_in(outcome.winner), outcome.game_points, outcome.reason)
            );
        }
        let task = match table.led {
            _ if legal.is_empty() => return format!("It is the {}'s turn.", self.other),
            None => "It is your lead.",
            Some(_) if table.talon_is_open() => "You answer, with any card.",
            Some(_) => "You answer, and must beat the lead in its suit, else follow suit, else trump.",
        };
        let meanings = [
            (
                legal.iter().any(|action| matches!(action.kind(), ActionKind::Marry(_))),
                " marry calls 20, or 40 in trumps, and leads that card.",
            ),
            (legal.contains(Action::EXCHANGE), " exchange swaps your jack of trumps for the face-up card."),
            (legal.contains(Action::CLOSE), " close ends the drawing, and you must then be first to 66."),
        ];
        let meanings = joined(meanings.into_iter().filter(|(applies, _)| *applies).map(|(_, meaning)| meaning), "");
        format!("{task}{meanings}\nLegal actions: {}", joined(legal, ", "))
    }

    pub fn in_full(&self) -> String {
        let scored =
            if self.view.score().is_some() { " Match gives the game points that each side still needs." } else { "" };
        let key = format!(
            "A card is its rank (A 11 points, T 10, K 4, Q 3, J 2) and its suit (C D H S). The first to 66 wins the deal.{scored}"
        );
        let rows = [Row::new("Rules", rules(self.view.table().rules))].into_iter();
        let rows = rows.chain(self.at_a_glance(ActionSet::EMPTY)).chain(self.remembered());
        format!("{key}\n{}\n{}\n", joined(rows, "\n"), self.prompt())
    }
}

/// Their name, and where they are stricter or looser than a player might expect.
fn rules(rules: Rules) -> String {
    let notes = [
        (!rules.late_exchange, "no exchange with one card face down"),
        (rules.closing && !rules.late_close, "no close with one card face down"),
        (!rules.closing, "no closing"),
        (!rules.calls_before_trick, "no exchange or marriage before one's first trick"),
        (!rules.queen_leads_marriage, "a marriage leads the king"),
        (!rules.marriage_counts_at_once, "a marriage counts with one's next trick"),
        (rules.closing && rules.failed_close_pays_two, "a failed close pays at least 2"),
    ];
    let notes = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned());
    joined([rules.to_string()].into_iter().chain(notes), "; ")
}
