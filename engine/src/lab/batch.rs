//! Many deals stepped in one call, for training.

use crate::ai::{Level, Strategy};
use crate::cards::{Action, ActionSet, Deck, Seat};
use crate::deal::Deal;
use crate::lab::features::{FEATURE_COUNT, spread_bits};
use crate::rules::{IllegalAction, Rules};
use crate::support::{Dice, mix};

const ALWAYS_WANTED: &str = "work that is always wanted is finished";

/// Why a batch refused a call. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BatchError {
    /// The size is 0, or above [`Batch::MAX_SIZE`].
    #[error("a batch has from 1 to {} deals", Batch::MAX_SIZE)]
    Size,
    /// There is not one action for each deal.
    #[error("there are {given} actions for {deals} deals")]
    Length {
        /// The number of actions.
        given: usize,
        /// The number of deals.
        deals: usize,
    },
    /// One of the actions breaks a rule.
    #[error("deal {index}: {cause}")]
    Illegal {
        /// The first deal with an illegal action.
        index: usize,
        /// The action and the rule.
        cause: IllegalAction,
    },
}

/// Deals that all wait for the caller's action. One that ends is replaced at once by a fresh one.
///
/// The caller plays both seats or, against an opponent, one seat that changes with each deal.
#[derive(Clone, Debug)]
pub struct Batch {
    deals: Vec<Deal>,
    /// The legal actions of each deal. A step needs them three times: to show, to choose and to check.
    legal: Vec<ActionSet>,
    dealer: Dealer,
    chooser: Chooser,
}

impl Batch {
    /// The most deals in a batch.
    pub const MAX_SIZE: usize = 1 << 20;

    /// This many fresh deals. The seed and the caller's actions fix all that follows.
    pub fn new(size: usize, rules: Rules, opponent: Option<Strategy>, seed: u64) -> Result<Self, BatchError> {
        Ok(Self::new_while(size, rules, opponent, seed, || true)?.expect(ALWAYS_WANTED))
    }

    /// The same, or `None` as soon as `wanted` says no. It is asked whenever the opponent thinks.
    pub fn new_while(
        size: usize,
        rules: Rules,
        opponent: Option<Strategy>,
        seed: u64,
        wanted: impl FnMut() -> bool,
    ) -> Result<Option<Self>, BatchError> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            return Err(BatchError::Size);
        }
        let dealer = Dealer {
            rules,
            cards: Dice::new(mix(seed, 0)),
            opponent: opponent.map(|strategy| (strategy, Chooser::new(mix(seed, 1)))),
        };
        let mut batch = Self { deals: Vec::new(), legal: Vec::new(), dealer, chooser: Chooser::new(mix(seed, 2)) };
        Ok(batch.deal(size, wanted).map(|()| batch))
    }

    /// Replaces every deal with a fresh one.
    pub fn deal_again(&mut self) {
        self.deal_again_while(|| true).expect(ALWAYS_WANTED);
    }

    /// The same, or `None` as soon as `wanted` says no, and then nothing has changed. It is asked
    /// whenever the opponent thinks.
    #[must_use]
    pub fn deal_again_while(&mut self, wanted: impl FnMut() -> bool) -> Option<()> {
        self.deal(self.deals.len(), wanted)
    }

    fn deal(&mut self, size: usize, mut wanted: impl FnMut() -> bool) -> Option<()> {
        let (mut dealer, mut deals) = (self.dealer.clone(), Vec::with_capacity(size));
        for index in 0..size {
            deals.push(dealer.deal(Seat::BOTH[index % 2], &mut wanted)?);
        }
        self.legal = deals.iter().map(Deal::legal_actions).collect();
        (self.dealer, self.deals) = (dealer, deals);
        Some(())
    }

    /// The running deals.
    pub fn deals(&self) -> &[Deal] {
        &self.deals
    }

    /// Whether each action is legal, by index, in one row of thirty after another.
    pub fn masks(&self) -> Vec<bool> {
        static TEN_BITS: [[bool; 10]; 1024] = spread_bits(false, true);
        let mut masks = vec![false; self.legal.len() * Action::COUNT];
        for (mask, legal) in masks.as_chunks_mut::<{ Action::COUNT }>().0.iter_mut().zip(&self.legal) {
            for (group, ten) in mask.as_chunks_mut().0.iter_mut().enumerate() {
                *ten = TEN_BITS[legal.bits() as usize >> (10 * group) & 1023];
            }
        }
        masks
    }

    /// The [features](crate::deal::View::features) of the view of each seat to move, one row after another.
    pub fn features(&self) -> Vec<f32> {
        let mut rows = vec![0.0; self.deals.len() * FEATURE_COUNT];
        for (row, deal) in rows.as_chunks_mut().0.iter_mut().zip(&self.deals) {
            deal.view(deal.table().turn).write_features(row);
        }
        rows
    }

    /// What a built-in player would do in each deal.
    pub fn choose(&mut self, strategy: Strategy) -> Vec<Action> {
        let rows = self.deals.iter().zip(&self.legal);
        rows.map(|(deal, &legal)| self.chooser.choose(strategy, deal, legal, &mut || true).expect(ALWAYS_WANTED))
            .collect()
    }

    /// The same, or `None` as soon as `wanted` says no. It is asked for each deal in which the player thinks.
    pub fn choose_while(&mut self, strategy: Strategy, mut wanted: impl FnMut() -> bool) -> Option<Vec<Action>> {
        if !thinks(strategy) {
            return Some(self.choose(strategy));
        }
        let rows = self.deals.iter().zip(&self.legal);
        rows.map(|(deal, &legal)| self.chooser.choose(strategy, deal, legal, &mut wanted)).collect()
    }

    /// Takes one action in each deal, and the opponent's replies if there is one. Returns the game
    /// points that the seat which acted has won or lost, which is 0 unless the deal ended.
    pub fn step(&mut self, actions: &[Action]) -> Result<Vec<i8>, BatchError> {
        self.check(actions)?;
        Ok(self.apply(actions, || true).expect(ALWAYS_WANTED))
    }

    /// The same, or `None` as soon as `wanted` says no, and then nothing has changed. It is asked for
    /// each deal in which the opponent thinks.
    pub fn step_while(
        &mut self,
        actions: &[Action],
        wanted: impl FnMut() -> bool,
    ) -> Result<Option<Vec<i8>>, BatchError> {
        if !self.dealer.opponent.as_ref().is_some_and(|(strategy, _)| thinks(*strategy)) {
            return self.step(actions).map(Some);
        }
        self.check(actions)?;
        let mut stepped = self.clone();
        Ok(stepped.apply(actions, wanted).inspect(|_| *self = stepped))
    }

    fn apply(&mut self, actions: &[Action], mut wanted: impl FnMut() -> bool) -> Option<Vec<i8>> {
        let mut rewards = vec![0; actions.len()];
        for (((deal, legal), &action), reward) in
            self.deals.iter_mut().zip(&mut self.legal).zip(actions).zip(&mut rewards)
        {
            wanted().then_some(())?;
            let seat = deal.apply(action).seat;
            self.dealer.reply(deal, seat, &mut wanted)?;
            if let Some(outcome) = deal.table().outcome {
                *reward = outcome.value_for(seat);
                *deal = self.dealer.deal(seat.other(), &mut wanted)?;
            }
            *legal = deal.legal_actions();
        }
        Some(rewards)
    }

    fn check(&self, actions: &[Action]) -> Result<(), BatchError> {
        if actions.len() != self.deals.len() {
            return Err(BatchError::Length { given: actions.len(), deals: self.deals.len() });
        }
        let Some(index) = self.legal.iter().zip(actions).position(|(legal, &action)| !legal.contains(action)) else {
            return Ok(());
        };
        let (deal, table) = (&self.deals[index], self.deals[index].table());
        table.check(deal.hand(table.turn), actions[index]).map_err(|cause| BatchError::Illegal { index, cause })
    }
}

fn thinks(strategy: Strategy) -> bool {
    strategy != Strategy::Level(Level::Random)
}

/// Shuffles, and plays for the opponent.
#[derive(Clone, Debug)]
struct Dealer {
    rules: Rules,
    cards: Dice,
    opponent: Option<(Strategy, Chooser)>,
}

impl Dealer {
    fn deal(&mut self, caller: Seat, wanted: &mut impl FnMut() -> bool) -> Option<Deal> {
        let mut deal = Deal::from_deck(Deck::shuffled(&mut self.cards), self.rules);
        self.reply(&mut deal, caller, wanted)?;
        Some(deal)
    }

    #[inline]
    fn reply(&mut self, deal: &mut Deal, caller: Seat, wanted: &mut impl FnMut() -> bool) -> Option<()> {
        let Some((strategy, chooser)) = &mut self.opponent else { return Some(()) };
        while deal.table().turn != caller && deal.table().outcome.is_none() {
            deal.apply(chooser.choose(*strategy, deal, deal.legal_actions(), wanted)?);
        }
        Some(())
    }
}

#[derive(Clone, Debug)]
struct Chooser {
    seed: u64,
    dice: Dice,
}

impl Chooser {
    fn new(seed: u64) -> Self {
        Self { seed, dice: Dice::new(seed) }
    }

    /// The action in a running deal, unless `wanted` says no. `random` rolls these dice, as seeding
    /// its own would cost several times as much as the step.
    #[inline]
    fn choose(
        &mut self,
        strategy: Strategy,
        deal: &Deal,
        legal: ActionSet,
        wanted: &mut impl FnMut() -> bool,
    ) -> Option<Action> {
        match strategy {
            Strategy::Level(Level::Random) => self.pick(legal.without(Action::CLOSE)),
            _ if !wanted() => None,
            _ => strategy.choose_while(&deal.view(deal.table().turn), self.seed, wanted),
        }
    }

    /// Skips a random number of actions with no branch, which would be mispredicted at most picks.
    #[inline]
    fn pick(&mut self, actions: ActionSet) -> Option<Action> {
        /// Five cards, four leads from two marriages, and the exchange.
        const MOST_CHOICES: usize = 10;
        let skipped = self.dice.below(actions.len());
        let rest =
            (1..MOST_CHOICES).fold(actions.bits(), |bits, nth| bits & bits.wrapping_sub((nth <= skipped).into()));
        Action::from_index(rest.trailing_zeros() as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fullest_choice_is_picked_from_whole() {
        let cards = "JH KS QS KC QC AS TS JC JD TH AC TD TC QD KD AD JS QH KH AH".split(' ');
        let deck = Deck::new(&cards.map(|card| card.parse().unwrap()).collect::<Vec<_>>()).unwrap();
        let choices = Deal::from_deck(deck, Rules::SNAPS).legal_actions().without(Action::CLOSE);
        assert_eq!(choices.len(), 10);
        let mut chooser = Chooser::new(0);
        assert_eq!((0..500).filter_map(|_| chooser.pick(choices)).collect::<ActionSet>(), choices);
    }
}
