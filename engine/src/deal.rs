//! One deal with its history, and both seats open to the caller.

use serde::{Deserialize, Serialize};

use crate::format::Format;
use crate::history::History;
use crate::invalid::ensure;
use crate::opening::Opening;
use crate::position::Hidden;
use crate::{
    Action, ActionSet, Card, CardSet, Deck, Dice, IllegalAction, Invalid, Position, Rules, Seat, Step, Table, View,
};

/// One deal. Its JSON form holds the hidden cards: `rules`, `deck` and `actions`, or for a deal
/// sampled from a view, the public opening, the actions and the cards as they lie now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "SavedDeal", try_from = "SavedDeal")]
pub struct Deal {
    pub(crate) history: History,
    pub(crate) hidden: Hidden,
    deck: Option<Deck>,
}

impl Deal {
    /// Deals this deck. Seat 0 leads.
    #[inline]
    pub fn from_deck(deck: Deck, rules: Rules) -> Self {
        Self { history: History::dealt(rules, deck.face_up()), hidden: Hidden::dealt(&deck), deck: Some(deck) }
    }

    /// A deal drawn evenly from all that fit the view. It gives the viewer that view again, less
    /// the match score.
    pub fn sample(view: &View, dice: &mut Dice) -> Self {
        Self { history: view.history, hidden: view.sample_position(dice).hidden, deck: None }
    }

    /// Reads a saved deal.
    pub fn from_json(text: &str) -> Result<Self, Invalid> {
        crate::notation::from_json(text).map_err(Invalid::new)
    }

    /// The deck that was dealt. A sampled deal has none.
    pub fn deck(&self) -> Option<&Deck> {
        self.deck.as_ref()
    }

    /// The public facts.
    pub fn table(&self) -> &Table {
        &self.history.board.table
    }

    /// The deal as it stands, with all cards open and no history.
    pub fn position(&self) -> Position {
        Position { table: *self.table(), hidden: self.hidden }
    }

    /// The cards that a seat holds.
    pub fn hand(&self, seat: Seat) -> CardSet {
        self.hidden.hands[seat]
    }

    /// The actions so far.
    pub fn actions(&self) -> &[Action] {
        self.history.actions()
    }

    /// What a seat may know.
    #[inline]
    pub fn view(&self, seat: Seat) -> View {
        View { history: self.history, seat, hand: self.hand(seat), score: None }
    }

    /// What the player to move may do. Empty once the deal is over.
    #[inline]
    pub fn legal_actions(&self) -> ActionSet {
        self.table().legal_actions(self.hand(self.table().turn))
    }

    /// Takes an action for the player to move. An illegal one changes nothing.
    #[inline]
    pub fn play(&mut self, action: Action) -> Result<Step, IllegalAction> {
        self.table().check(self.hand(self.table().turn), action)?;
        Ok(self.apply(action))
    }

    /// [`play`](Self::play) for an action that is known to be legal.
    #[inline]
    pub(crate) fn apply(&mut self, action: Action) -> Step {
        let step = self.history.apply(action);
        self.hidden.follow(&step);
        step
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedDeal {
    format: Format,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deck: Option<Deck>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<Sample>,
    actions: Vec<Action>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    opening: Opening,
    hands: [CardSet; 2],
    talon: Vec<Card>,
}

impl From<Deal> for SavedDeal {
    fn from(deal: Deal) -> Self {
        let Deal { history, hidden, deck } = deal;
        let sample =
            || Sample { opening: history.opening, hands: hidden.hands, talon: deal.position().talon().collect() };
        Self {
            format: Format,
            rules: deck.map(|_| history.opening.rules),
            deck,
            sample: deck.is_none().then(sample),
            actions: history.actions().to_vec(),
        }
    }
}

impl TryFrom<SavedDeal> for Deal {
    type Error = Invalid;

    fn try_from(saved: SavedDeal) -> Result<Self, Invalid> {
        match (saved.deck, saved.sample) {
            (Some(deck), None) => {
                let mut deal = Self::from_deck(deck, saved.rules.unwrap_or_default());
                for (number, action) in (1..).zip(saved.actions) {
                    deal.play(action).map_err(|error| Invalid::new(format!("action {number}: {error}")))?;
                }
                Ok(deal)
            }
            (None, Some(Sample { opening, hands, talon })) => {
                ensure!(saved.rules.is_none(), "a sampled deal has its rules in its opening");
                let history = History::replay(opening, &saved.actions)?;
                Seat::BOTH.into_iter().try_for_each(|seat| history.check_hand(seat, hands[seat]))?;
                let cards = CardSet::distinct(hands.into_iter().flatten().chain(talon.iter().copied()))?;
                ensure!(cards == history.board.concealed(), "the talon does not hold the remaining cards");
                Ok(Self { history, hidden: Hidden::new(hands, &talon), deck: None })
            }
            _ => Err(Invalid::new("a saved deal has either a deck or a sample")),
        }
    }
}
