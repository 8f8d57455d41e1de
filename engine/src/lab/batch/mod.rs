//! Many deals or matches stepped in one call, for training.

mod chooser;
mod dealer;
mod observations;
mod saved;

use crate::ai::Strategy;
use crate::cards::{Action, ActionSet, Deck, Seat};
use crate::deal::Deal;
use crate::matches::{Contestant, MatchDeal, Target};
use crate::rules::{IllegalAction, Rules};
use crate::support::{Dice, mix};
use chooser::{Chooser, thinks};
use dealer::{Dealer, Place};

const ALWAYS_WANTED: &str = "it is always wanted";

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

/// What one row does in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowStep {
    /// The player to move takes this action.
    Play(Action),
    /// Nothing changes.
    Wait,
    /// The deal or match ends as it stands, with no reward.
    Abandon,
}

impl From<Action> for RowStep {
    fn from(action: Action) -> Self {
        Self::Play(action)
    }
}

/// A deal that ended in the last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EndedDeal {
    /// Where it was.
    pub row: usize,
    /// The deal, and its place in a match.
    pub deal: MatchDeal,
    /// For whom the caller acted in that step.
    pub actor: Contestant,
}

/// Deals that all wait for the caller's action. One that ends is replaced at once by a fresh one.
///
/// The caller plays both seats or, against an opponent, one seat that changes with each deal. With a target each row
/// is a match, in whose first deal contestant A leads, and the caller changes sides with each match.
#[derive(Clone, Debug)]
pub struct Batch {
    deals: Vec<Deal>,
    places: Vec<Place>,
    /// The legal actions of each deal. A step needs them three times: to show, to choose and to check.
    legal: Vec<ActionSet>,
    ended: Vec<EndedDeal>,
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
        Self::to_target_while(size, rules, None, opponent, seed, wanted)
    }

    /// The same with a match in each row, if there is a target.
    pub fn to_target_while(
        size: usize,
        rules: Rules,
        target: Option<Target>,
        opponent: Option<Strategy>,
        seed: u64,
        wanted: impl FnMut() -> bool,
    ) -> Result<Option<Self>, BatchError> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            return Err(BatchError::Size);
        }
        let dealer =
            Dealer { rules, target, cards: Dice::new(mix(seed, 0)), opponent, chooser: Chooser::new(mix(seed, 1)) };
        let mut batch = Self::of(Vec::new(), Vec::new(), dealer, Chooser::new(mix(seed, 2)));
        Ok(batch.deal(size, None, None, wanted).map(|()| batch))
    }

    fn of(deals: Vec<Deal>, places: Vec<Place>, dealer: Dealer, chooser: Chooser) -> Self {
        Self {
            legal: deals.iter().map(Deal::legal_actions).collect(),
            deals,
            places,
            ended: Vec::new(),
            dealer,
            chooser,
        }
    }

    /// Replaces every deal with a fresh one.
    pub fn deal_again(&mut self) {
        self.deal_again_while(|| true).expect(ALWAYS_WANTED);
    }

    /// The same, or `None` as soon as `wanted` says no, and then nothing has changed. It is asked
    /// whenever the opponent thinks.
    #[must_use]
    pub fn deal_again_while(&mut self, wanted: impl FnMut() -> bool) -> Option<()> {
        self.start_from_while(None, None, wanted)
    }

    /// The same with this deck in every row, and with the caller in this seat against the opponent.
    #[must_use]
    pub fn start_from_while(
        &mut self,
        deck: Option<Deck>,
        seat: Option<Seat>,
        wanted: impl FnMut() -> bool,
    ) -> Option<()> {
        self.deal(self.deals.len(), deck, seat, wanted)
    }

    fn deal(
        &mut self,
        size: usize,
        deck: Option<Deck>,
        seat: Option<Seat>,
        mut wanted: impl FnMut() -> bool,
    ) -> Option<()> {
        let mut dealer = self.dealer.clone();
        let caller = |row: usize| Contestant::BOTH[seat.map_or(row % 2, |seat| seat as usize)];
        let (deals, places) =
            (0..size).map(|row| dealer.start(deck, caller(row), &mut wanted)).collect::<Option<_>>()?;
        *self = Self::of(deals, places, dealer, self.chooser.clone());
        Some(())
    }

    /// The running deals.
    pub fn deals(&self) -> &[Deal] {
        &self.deals
    }

    /// The deals that ended in the last step, in the order of their rows.
    pub fn ended(&self) -> &[EndedDeal] {
        &self.ended
    }

    /// What a built-in player would do in each deal.
    pub fn choose(&mut self, strategy: Strategy) -> Vec<Action> {
        self.choose_while(strategy, || true).expect(ALWAYS_WANTED)
    }

    /// The same, or `None` as soon as `wanted` says no. It is asked for each deal in which the player thinks.
    pub fn choose_while(&mut self, strategy: Strategy, mut wanted: impl FnMut() -> bool) -> Option<Vec<Action>> {
        let mut actions = Vec::with_capacity(self.deals.len());
        for ((deal, place), &legal) in self.deals.iter().zip(&self.places).zip(&self.legal) {
            actions.push(self.chooser.choose(strategy, || place.view(deal), legal, &mut wanted)?);
        }
        Some(actions)
    }

    /// Takes one action in each deal, and the opponent's replies if there is one. Returns the game
    /// points that the seat which acted has won or lost, which is 0 unless the deal ended. In matches
    /// it is 1 or −1 instead, and 0 unless the match ended.
    pub fn step(&mut self, actions: &[Action]) -> Result<Vec<i8>, BatchError> {
        self.check(actions)?;
        Ok(self.apply(actions, || true).expect(ALWAYS_WANTED))
    }

    /// The same for actions or [`RowStep`]s, or `None` as soon as `wanted` says no, and then nothing has changed.
    /// It is asked for each deal in which the opponent thinks.
    pub fn step_while(
        &mut self,
        steps: &[impl Copy + Into<RowStep>],
        wanted: impl FnMut() -> bool,
    ) -> Result<Option<Vec<i8>>, BatchError> {
        self.check(steps)?;
        if !self.dealer.opponent.is_some_and(thinks) {
            return Ok(self.apply(steps, || true));
        }
        let mut stepped = self.clone();
        Ok(stepped.apply(steps, wanted).inspect(|_| *self = stepped))
    }

    fn apply(&mut self, steps: &[impl Copy + Into<RowStep>], mut wanted: impl FnMut() -> bool) -> Option<Vec<i8>> {
        let mut rewards = vec![0; steps.len()];
        self.ended.clear();
        for (row, ((deal, place), &step)) in self.deals.iter_mut().zip(&mut self.places).zip(steps).enumerate() {
            wanted().then_some(())?;
            let (step, seat) = (step.into(), deal.table().turn);
            if let RowStep::Play(action) = step {
                deal.apply(action);
                self.dealer.reply(deal, *place, seat, &mut wanted)?;
            }
            if deal.table().outcome.is_some() || step == RowStep::Abandon {
                let ended = place.holding(*deal);
                let actor = ended.contestant(seat);
                rewards[row] = ended.reward(actor);
                (*deal, *place) = self.dealer.follow(&ended, actor, &mut wanted)?;
                self.ended.push(EndedDeal { row, deal: ended, actor });
            }
            self.legal[row] = deal.legal_actions();
        }
        Some(rewards)
    }

    fn check(&self, steps: &[impl Copy + Into<RowStep>]) -> Result<(), BatchError> {
        if steps.len() != self.deals.len() {
            return Err(BatchError::Length { given: steps.len(), deals: self.deals.len() });
        }
        self.legal.iter().zip(steps).enumerate().try_for_each(|(index, (legal, &step))| match step.into() {
            RowStep::Play(action) if !legal.contains(action) => {
                let (deal, table) = (&self.deals[index], self.deals[index].table());
                table.check(deal.hand(table.turn), action).map_err(|cause| BatchError::Illegal { index, cause })
            }
            _ => Ok(()),
        })
    }
}
