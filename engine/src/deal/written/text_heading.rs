//! The lines of a deal as text that come before its tricks.

use super::Account;
use super::source::Terms;
use crate::cards::{Card, Deck, Seat, read_cards};
use crate::deal::setup::in_one_place;
use crate::deal::{Party, check_score};
use crate::rules::Rules;
use crate::support::{Invalid, ParseError, cause, ensure, from_json, invalid, shortened};

pub(super) const KEYS: &str = "Rules, Score, Face up, Hand, Lead, Opponent or Talon";

#[derive(Clone, Copy)]
pub(super) enum Key {
    Rules,
    Score,
    FaceUp,
    Hand,
    Lead,
    Opponent,
    Talon,
}

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        let letters: String = name.chars().filter(|mark| !mark.is_whitespace() && !matches!(mark, '-' | '_')).collect();
        Some(match &*letters.to_lowercase() {
            "rules" => Self::Rules,
            "score" => Self::Score,
            "faceup" => Self::FaceUp,
            "hand" => Self::Hand,
            "lead" => Self::Lead,
            "opponent" => Self::Opponent,
            "talon" => Self::Talon,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub(super) struct Heading {
    terms: Terms,
    face_up: Option<Card>,
    hand: Option<Vec<Card>>,
    lead: Option<Party>,
    opponent: Option<Vec<Card>>,
    talon: Option<Vec<Card>>,
}

fn set<T>(slot: &mut Option<T>, value: T) -> Result<(), Invalid> {
    ensure!(
        slot.replace(value).is_none(),
        [repeated_line],
        "an earlier line has said this already, and a text holds one deal"
    );
    Ok(())
}

fn cards(value: &str, count: usize, what: &str) -> Result<Vec<Card>, Invalid> {
    let cards = read_cards(value).map_err(ParseError::for_card)?;
    ensure!(
        cards.len() == count,
        [card_count, count = cards.len(), wanted = count],
        "{what} has {count} cards as it is dealt, not {}",
        cards.len()
    );
    Ok(cards)
}

fn rules(value: &str) -> Result<Rules, Invalid> {
    let rules = if value.starts_with('{') {
        from_json(&value.to_lowercase())
    } else {
        value.trim_end_matches('.').parse().map_err(Invalid::new)
    };
    rules.map_err(|error| error.because(cause!(not_rules)))
}

/// `you 5, opponent 2` in either order, or the two numbers alone.
fn score(value: &str) -> Result<[u8; 2], Invalid> {
    let words: Vec<_> = value
        .split(|mark: char| mark.is_whitespace() || ",;:.".contains(mark))
        .filter(|word| !word.is_empty())
        .collect();
    let numbers = match words[..] {
        [yours, theirs] | [yours, "-" | "–", theirs] => Some([yours, theirs]),
        [both] => both.split_once(['-', '–']).map(Into::into),
        [one, first, other, second] => match (Party::named(one), Party::named(other)) {
            (Some(Party::You), Some(Party::Opponent)) => Some([first, second]),
            (Some(Party::Opponent), Some(Party::You)) => Some([second, first]),
            _ => None,
        },
        _ => None,
    };
    let score = numbers.and_then(|[yours, theirs]| Some([yours.parse().ok()?, theirs.parse().ok()?]));
    let score = score.ok_or_else(|| {
        invalid!(
            [not_a_score],
            "{:?} is not a score: write the game points still needed, as in: you 5, opponent 2",
            shortened(value)
        )
    })?;
    check_score(score).map(|()| score)
}

/// Whether a line that would pass for a title is rather `Rules` or `Score` with its name mistyped.
pub(super) fn holds_terms(value: &str) -> bool {
    rules(value).is_ok() || value.contains(char::is_alphabetic) && score(value).is_ok()
}

impl Heading {
    pub fn read_line(&mut self, key: Key, value: &str, beside: Terms) -> Result<(), Invalid> {
        match key {
            Key::Rules => set(&mut self.terms.rules, rules(value)?),
            Key::Score => set(&mut self.terms.score, score(value)?),
            Key::FaceUp => set(&mut self.face_up, value.parse().map_err(ParseError::for_card)?),
            Key::Hand => set(&mut self.hand, cards(value, 5, "a hand")?),
            Key::Opponent => set(&mut self.opponent, cards(value, 5, "a hand")?),
            Key::Talon => set(&mut self.talon, cards(value, 9, "the face-down talon")?),
            Key::Lead => {
                let unknown = || invalid!([not_a_side], "{:?} is not a side: write you or opponent", shortened(value));
                set(&mut self.lead, Party::named(value.trim_end_matches('.')).ok_or_else(unknown)?)
            }
        }?;
        let [hand, opponent, talon] =
            [&self.hand, &self.opponent, &self.talon].map(|cards| cards.as_deref().unwrap_or(&[]));
        in_one_place(&[
            ("Face up", self.face_up.as_slice()),
            ("Hand", hand),
            ("Opponent", opponent),
            ("Talon", talon),
        ])?;
        beside.and("the text", self.terms).map(drop)
    }

    /// The deal before its first trick.
    pub fn into_account(self, beside: Terms) -> Result<Account, Invalid> {
        let missing =
            |line: &str, what: &str| invalid!([missing_line, key = line], "the line \"{line}:\" is missing: {what}");
        let face_up = self.face_up.ok_or_else(|| missing("Face up", "the card that was first turned up"))?;
        let hand = self.hand.ok_or_else(|| missing("Hand", "the five cards that you were dealt"))?;
        let lead = self.lead.ok_or_else(|| missing("Lead", "who led first, you or opponent"))?;
        let seat = if lead == Party::You { Seat::First } else { Seat::Second };
        let terms = beside.and("the text", self.terms)?;
        terms.scored(match (self.opponent, self.talon) {
            (None, None) => Account::dealt(terms.rules(), face_up, seat, &hand)?,
            (Some(opponent), Some(talon)) => {
                let [first, second] = seat.first_of([&hand[..], &opponent]);
                Account::of_deck(Deck::new(&[first, second, &talon, &[face_up]].concat())?, terms.rules(), seat)
            }
            (Some(_), None) => return Err(missing("Talon", "with Opponent, give its nine cards from the top")),
            (None, Some(_)) => return Err(missing("Opponent", "with Talon, give the five cards dealt to them")),
        })
    }
}
