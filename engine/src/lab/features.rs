//! A view as a vector of named numbers, for learners.
//!
//! Trained models depend on this layout, so it never changes: another one would get a new version.

use crate::cards::{Card, CardSet, Suit};
use crate::deal::{LONGEST_MATCH, View};
use crate::rules::WINNING_POINTS;

/// The version of the layout that [`View::features`] writes.
pub const FEATURE_VERSION: u32 = 1;
/// The length of the vector.
pub const FEATURE_COUNT: usize = CARD_SETS.len() * Card::COUNT + NUMBERS.len();

/// A name, and how to read its value from a view.
type Feature<T> = (&'static str, fn(&View) -> T);

/// Twenty entries each, in the order of the cards' indices.
const CARD_SETS: [Feature<CardSet>; 8] = [
    ("hand", View::hand),
    ("face_up", |view| view.table().face_up.into()),
    ("led", |view| view.table().led.into()),
    ("unseen", View::unseen),
    ("known", View::known),
    ("not_held", View::not_held),
    ("shown", View::shown),
    ("played", View::played),
];

const NUMBERS: [Feature<f32>; 25] = [
    ("trump:C", |view| (view.table().trump == Suit::Clubs).into()),
    ("trump:D", |view| (view.table().trump == Suit::Diamonds).into()),
    ("trump:H", |view| (view.table().trump == Suit::Hearts).into()),
    ("trump:S", |view| (view.table().trump == Suit::Spades).into()),
    ("to_move", |view| (view.table().turn == view.seat && view.table().outcome.is_none()).into()),
    ("face_down", |view| share(view.table().face_down, 9)),
    ("talon_open", |view| view.table().talon_is_open().into()),
    ("closed_by:you", |view| view.table().closing.is_some_and(|closing| closing.by == view.seat).into()),
    ("closed_by:opponent", |view| view.table().closing.is_some_and(|closing| closing.by != view.seat).into()),
    ("stake", |view| share(view.table().closing.map_or(0, |closing| closing.stake), 3)),
    ("points:you", |view| share(view.table().points[view.seat], WINNING_POINTS)),
    ("points:opponent", |view| share(view.table().points[view.seat.other()], WINNING_POINTS)),
    ("pending:you", |view| share(view.table().pending[view.seat], WINNING_POINTS)),
    ("pending:opponent", |view| share(view.table().pending[view.seat.other()], WINNING_POINTS)),
    ("has_trick:you", |view| view.table().has_trick[view.seat].into()),
    ("has_trick:opponent", |view| view.table().has_trick[view.seat.other()].into()),
    ("score:you", |view| share(view.score.map_or(0, |score| score[0]), LONGEST_MATCH)),
    ("score:opponent", |view| share(view.score.map_or(0, |score| score[1]), LONGEST_MATCH)),
    ("rules:late_exchange", |view| view.table().rules.late_exchange.into()),
    ("rules:late_close", |view| view.table().rules.late_close.into()),
    ("rules:calls_before_trick", |view| view.table().rules.calls_before_trick.into()),
    ("rules:queen_leads_marriage", |view| view.table().rules.queen_leads_marriage.into()),
    ("rules:failed_close_pays_two", |view| view.table().rules.failed_close_pays_two.into()),
    ("rules:closing", |view| view.table().rules.closing.into()),
    ("rules:marriage_counts_at_once", |view| view.table().rules.marriage_counts_at_once.into()),
];

fn share(part: u8, whole: u8) -> f32 {
    f32::from(part.min(whole)) / f32::from(whole)
}

/// The bits of each number below `ROWS`, lowest first. Copying rows beats testing single bits.
pub(crate) const fn spread_bits<T: Copy, const BITS: usize, const ROWS: usize>(off: T, on: T) -> [[T; BITS]; ROWS] {
    let mut rows = [[off; BITS]; ROWS];
    let mut cell = 0;
    while cell < ROWS * BITS {
        let (row, bit) = (cell / BITS, cell % BITS);
        if row >> bit & 1 == 1 {
            rows[row][bit] = on;
        }
        cell += 1;
    }
    rows
}

/// The name of each entry, such as `hand:TH` or `points:you`.
pub fn feature_names() -> Vec<String> {
    let cards = CARD_SETS.iter().flat_map(|(name, _)| CardSet::ALL.iter().map(move |card| format!("{name}:{card}")));
    cards.chain(NUMBERS.iter().map(|(name, _)| name.to_string())).collect()
}

impl View {
    /// The view as numbers from 0 to 1, in the order of [`feature_names`].
    pub fn features(&self) -> [f32; FEATURE_COUNT] {
        let mut features = [0.0; FEATURE_COUNT];
        self.write_features(&mut features);
        features
    }

    #[inline]
    pub(crate) fn write_features(&self, features: &mut [f32; FEATURE_COUNT]) {
        static FOUR_BITS: [[f32; 4]; 16] = spread_bits(0.0, 1.0);
        let (cards, numbers) = features.split_at_mut(CARD_SETS.len() * Card::COUNT);
        for (entries, (_, read)) in cards.as_chunks_mut::<{ Card::COUNT }>().0.iter_mut().zip(&CARD_SETS) {
            let bits = read(self).bits() as usize;
            for (group, four) in entries.as_chunks_mut().0.iter_mut().enumerate() {
                *four = FOUR_BITS[bits >> (4 * group) & 15];
            }
        }
        for (entry, (_, read)) in numbers.iter_mut().zip(&NUMBERS) {
            *entry = read(self);
        }
    }
}
