//! The reader's guess at the opponent's hand: one run of a network in place of the thousands that
//! the [`Evidence`](crate::ai::belief::Evidence) takes.

use super::inputs::SuitOrder;
use super::kernel::BLOCK;
use super::model::exp;
use crate::cards::{CardSet, Rank, Suit};
use crate::rules::Table;

/// The ways to hold cards of one suit.
const HOLDINGS: usize = 1 << Rank::ALL.len();
/// A suit's outputs: one for each card, then the marriage, the ten with the ace, and the void.
const TRAITS: usize = 8;
const MARRIAGE: usize = 0b00110;
const TEN_AND_ACE: usize = 0b11000;
/// No holding is taken to be less likely than the suit's likeliest by more than this power of `e`.
const RAREST: f32 = -16.0;

/// For each suit, the weight of each way to hold it. A hand's weight is their product.
pub(crate) struct Reading([[f32; HOLDINGS]; Suit::ALL.len()]);

impl Reading {
    /// Whether the reader is trained for such a table: an open talon of five or three face-down cards.
    pub fn knows(table: &Table) -> bool {
        table.closing.is_none() && (3..=5).contains(&table.face_down)
    }

    /// `training/losses.py` reads the outputs in the same way. `possible` are the cards that may be held.
    pub(super) fn new(outputs: &[f32; BLOCK], suits: &SuitOrder, possible: CardSet) -> Self {
        Self(Suit::ALL.map(|suit| {
            let traits = &outputs[TRAITS * suits.slot(suit)..][..TRAITS];
            let mut logs = [0.0; HOLDINGS];
            for cards in 1..HOLDINGS {
                logs[cards] = logs[cards & (cards - 1)] + traits[cards.trailing_zeros() as usize];
            }
            let mut top = f32::MIN;
            for (cards, log) in logs.iter_mut().enumerate() {
                let has = [cards & MARRIAGE == MARRIAGE, cards & TEN_AND_ACE == TEN_AND_ACE, cards == 0];
                *log += has.iter().zip(&traits[5..]).map(|(&has, log)| if has { *log } else { 0.0 }).sum::<f32>();
                top = if cards & !holding(possible, suit) == 0 { top.max(*log) } else { top };
            }
            logs.map(|log| exp((log - top).clamp(RAREST, 0.0)))
        }))
    }

    /// In proportion to the chance of a hand that fits the view.
    pub fn weight(&self, hand: CardSet) -> f32 {
        Suit::ALL.iter().zip(&self.0).map(|(&suit, weights)| weights[holding(hand, suit)]).product()
    }
}

fn holding(cards: CardSet, suit: Suit) -> usize {
    (cards.bits() >> (5 * suit as u32)) as usize % HOLDINGS
}
