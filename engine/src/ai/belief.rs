//! What the opponent's play says about their hand.

use std::collections::BTreeMap;

use crate::ai::network::{Inputs, Model};
use crate::cards::{CardSet, Seat};
use crate::deal::{PastAction, View};
use crate::rules::HiddenCards;
use crate::support::Dice;

/// How closely an opponent is taken to follow our own policy.
#[derive(Clone, Copy)]
pub(crate) struct OpponentModel {
    /// Below 1 they choose less sharply than the policy.
    pub sharpness: f32,
    /// How often they choose at random. Above 0, so that no hand that fits the view is ruled out.
    pub epsilon: f32,
}

impl OpponentModel {
    /// Anybody: a person, another program, or one of our levels.
    pub const STRANGER: Self = Self { sharpness: 0.6, epsilon: 0.08 };
}

/// The chance that the opponent would have played as they did, for any hand that they hold now.
pub(crate) struct Evidence<'a> {
    model: &'a Model<'a>,
    opponent_model: OpponentModel,
    opponent: Seat,
    steps: Vec<PastAction>,
    /// For each step, the chances found so far, by the hand before it.
    found: Vec<BTreeMap<u32, f32>>,
}

impl<'a> Evidence<'a> {
    pub fn new(view: &View, model: &'a Model<'a>, opponent_model: OpponentModel) -> Self {
        let steps: Vec<_> = view.history.steps().collect();
        Self { model, opponent_model, opponent: view.seat.other(), found: vec![BTreeMap::new(); steps.len()], steps }
    }

    /// Only the play since this many cards were face down. Each earlier trick about doubles the work.
    pub fn since(mut self, face_down: u8) -> Self {
        self.steps.retain(|past| past.before.table.face_down <= face_down);
        self
    }

    pub fn weight(&mut self, hand: CardSet) -> f32 {
        self.after(self.steps.len(), hand)
    }

    /// The chance of the opponent's part in the first `count` steps, given the hand after them.
    /// It sums over every order in which the cards can have been drawn.
    fn after(&mut self, count: usize, hand: CardSet) -> f32 {
        let Some(index) = count.checked_sub(1) else { return 1.0 };
        let PastAction { before: public, step, .. } = &self.steps[index];
        let acted = step.seat == self.opponent;
        let gave = step.gave.filter(|_| acted);
        let drawn = match step.trick.filter(|_| step.drew) {
            None => return self.before(index, (hand - step.took_face_up.filter(|_| acted)) | gave),
            Some(trick) if trick.winner != self.opponent && step.took_face_up.is_some() => step.took_face_up.into(),
            Some(_) => hand - public.known[self.opponent],
        };
        drawn.iter().map(|card| self.before(index, (hand - card) | gave)).sum::<f32>() / drawn.len() as f32
    }

    /// The same for the steps up to and with this one, given the hand before it.
    fn before(&mut self, index: usize, hand: CardSet) -> f32 {
        if self.steps[index].step.seat != self.opponent {
            return self.after(index, hand);
        }
        if let Some(&chance) = self.found[index].get(&hand.bits()) {
            return chance;
        }
        let PastAction { before: public, action, .. } = &self.steps[index];
        let OpponentModel { sharpness, epsilon } = self.opponent_model;
        let actions = public.sensible_actions(hand);
        let chosen = match actions.len() {
            1 => f32::from(actions.contains(*action)),
            _ => self.model.probabilities_among(&Inputs::policy(public, hand), actions, sharpness).of(*action),
        };
        let chance = ((1.0 - epsilon) * chosen + epsilon / actions.len() as f32) * self.after(index, hand);
        self.found[index].insert(hand.bits(), chance);
        chance
    }
}

/// Every hand that the opponent may hold, weighted by the [`Evidence`].
pub(crate) struct Belief {
    /// Each hand, with the sum of the weights up to its own.
    hands: Vec<(CardSet, f32)>,
}

impl Belief {
    pub fn new(view: &View, model: &Model, opponent_model: OpponentModel) -> Self {
        let mut evidence = Evidence::new(view, model, opponent_model);
        let (mut hands, mut total) = (Vec::new(), 0.0);
        let (cards, count) = view.uncertain();
        each_subset(view.known(), cards, count, &mut |hand| {
            total += evidence.weight(hand);
            hands.push((hand, total));
        });
        Self { hands }
    }

    /// The hidden cards of one deal that fits the view.
    pub fn sample(&self, view: &View, dice: &mut Dice) -> HiddenCards {
        let last = self.hands.len() - 1;
        let point = dice.fraction() * self.hands[last].1;
        let index = self.hands.partition_point(|&(_, sum)| sum <= point).min(last);
        view.hidden_with(self.hands[index].0, dice)
    }
}

/// Visits `chosen` together with each set of `count` of the cards.
fn each_subset(chosen: CardSet, mut cards: CardSet, count: usize, visit: &mut impl FnMut(CardSet)) {
    if count == 0 {
        return visit(chosen);
    }
    while let Some(card) = cards.first().filter(|_| cards.len() >= count) {
        cards -= card;
        each_subset(chosen | card, cards, count - 1, visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{Level, Strategy};
    use crate::cards::Deck;
    use crate::deal::Deal;
    use crate::rules::Rules;

    #[test]
    fn the_opponents_play_points_to_their_real_hand() {
        let (model, dice) = (Model::built_in(), &mut Dice::new(0));
        let mut gains = Vec::new();
        for _ in 0..60 {
            let mut deal = Deal::from_deck(Deck::shuffled(dice), Rules::AUSTRIAN);
            while let Some(action) = Strategy::Level(Level::Expert).choose(&deal.view(deal.table().turn), 0) {
                deal.apply(action);
                let view = deal.view(Seat::First);
                let hands = Belief::new(&view, &model, OpponentModel::STRANGER).hands;
                let real = Evidence::new(&view, &model, OpponentModel::STRANGER).weight(deal.hand(Seat::Second));
                assert!(real > 0.0 && hands.iter().any(|&(hand, _)| hand == deal.hand(Seat::Second)));
                gains.push((real / hands[hands.len() - 1].1 * hands.len() as f32).ln());
            }
        }
        assert!(gains.iter().sum::<f32>() / gains.len() as f32 > 0.1);
    }
}
