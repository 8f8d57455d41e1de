//! What the networks are told, as a list of the inputs that are on. Changing any of it needs new weights.

use crate::board::Board;
use crate::position::Hidden;
use crate::{Action, ActionKind, CardSet, Position, Rank, Rules, Seat, Solver, Suit, Table, WINNING_POINTS};

/// The number of the policy's inputs.
pub const POLICY_INPUTS: usize = TABLE_INPUTS + PATTERN_INPUTS + 12 * 20 + 13;
/// The number of the critic's inputs.
pub const CRITIC_INPUTS: usize = TABLE_INPUTS + PATTERN_INPUTS + 9 * 20 + 21;
const TABLE_INPUTS: usize = 1 + 6 + 12 + 30 + 7 + 2 * (66 + 11 + 4 + 10);
const PATTERN_INPUTS: usize = 4 * 243;

/// The suits renamed: trumps first, then the others in an order that follows from their cards. So
/// positions that differ only in the names of suits look the same.
#[derive(Clone, Copy)]
pub(crate) struct Frame([u32; 4]);

impl Frame {
    #[inline]
    fn new<const N: usize>(trump: Suit, sets: [CardSet; N]) -> Self {
        let mut keys = [0u64; 4];
        for (suit, key) in (0..).zip(&mut keys) {
            let cards = sets.iter().fold(0, |key, set| key << 5 | u64::from(set.bits() >> (5 * suit) & 31));
            *key = !(u64::from(suit == trump as u64) << 63 | cards << 2 | suit);
        }
        for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (keys[a], keys[b]) = (keys[a].min(keys[b]), keys[a].max(keys[b]));
        }
        Self(keys.map(|key| !key as u32 & 3))
    }

    #[inline]
    fn rename(&self, cards: CardSet) -> u32 {
        (0..4).map(|slot| (cards.bits() >> (5 * self.0[slot]) & 31) << (5 * slot)).sum()
    }

    /// The policy's output for an action.
    #[inline]
    pub fn output(&self, action: Action) -> usize {
        let slot = |suit: Suit| self.0.iter().position(|&named| named == suit as u32).unwrap_or(0);
        match action.kind() {
            ActionKind::Play(card) => 5 * slot(card.suit()) + card.rank() as usize,
            ActionKind::Marry(card) => 20 + 2 * slot(card.suit()) + usize::from(card.rank() == Rank::King),
            ActionKind::Exchange | ActionKind::Close => action.index(),
        }
    }
}

/// The inputs that are on. Each method takes the next range of inputs.
pub(crate) struct Inputs {
    on: [u16; 128],
    count: usize,
    next: usize,
    pub frame: Frame,
}

impl Inputs {
    /// What the player to move knows.
    pub fn policy(board: &Board, hand: CardSet) -> Self {
        let table = &board.table;
        let (me, they) = (table.turn, table.turn.other());
        let unseen = board.concealed() - hand;
        let theirs = unseen - board.denied[they];
        let ordering = [
            table.led.into(),
            hand,
            board.played,
            board.known[they],
            board.leads[they],
            board.answers[they],
            board.leads[me],
            theirs,
        ];
        let mut inputs = Self::about(table, Frame::new(table.trump, ordering));
        inputs.patterns(hand, theirs);
        let latest = board.last_trick.map(|trick| if trick.leader == they { trick.led } else { trick.answer });
        inputs.planes([
            hand,
            board.played,
            table.led.into(),
            board.known[they],
            board.known[me],
            unseen - theirs,
            winners(table, hand, theirs),
            board.leads[they],
            board.answers[they],
            board.leads[me] & board.taken[they],
            board.leads[me] & board.taken[me],
            latest.into(),
        ]);
        inputs.marriages(hand);
        inputs.marriages(theirs);
        inputs.marriages(hand | theirs);
        inputs.flags([board.played != board.taken[0] | board.taken[1]]);
        debug_assert_eq!(inputs.next, POLICY_INPUTS);
        inputs
    }

    /// Both hands, but not the talon's order. `marked` is for a mover who follows another policy.
    pub fn critic(board: &Board, hidden: &Hidden, marked: bool) -> Self {
        let table = &board.table;
        let (me, they) = (table.turn, table.turn.other());
        let [hand, theirs] = me.first_of(hidden.hands);
        let talon = board.concealed() - hand - theirs;
        let mut inputs = Self::about(table, Frame::new(table.trump, [table.led.into(), hand, theirs, talon]));
        inputs.patterns(hand, theirs);
        inputs.planes([
            hand,
            theirs,
            talon,
            table.led.into(),
            board.known[they],
            board.known[me],
            talon & (board.denied[me] | board.denied[they]),
            winners(table, hand, theirs),
            theirs - hand.outranked(),
        ]);
        for cards in [hand, theirs, hand | talon, theirs | talon] {
            inputs.marriages(cards);
        }
        // Whether a close works with open cards is quick to solve and hard to learn.
        let position = Position { table: *table, hidden: *hidden };
        let closed = match table.closing {
            Some(_) => Some(position),
            None => position.legal_actions().contains(Action::CLOSE).then(|| position.after(Action::CLOSE)),
        };
        let verdict = closed
            .map(|closed| 2 * u32::from(table.closing.is_some()) + u32::from(Solver::new().winner(&closed) == me));
        inputs.bits(verdict.map_or(0, |verdict| 1 << verdict), 4);
        inputs.flags([marked]);
        debug_assert_eq!(inputs.next, CRITIC_INPUTS);
        inputs
    }

    pub fn on(&self) -> &[u16] {
        &self.on[..self.count]
    }

    #[inline]
    fn about(table: &Table, frame: Frame) -> Self {
        let mut inputs = Self { on: [0; 128], count: 0, next: 0, frame };
        let answering = usize::from(table.led.is_some());
        inputs.flags([true]);
        inputs.one_of(table.face_up.map_or(5, |card| card.rank() as usize), 6);
        inputs.one_of(usize::from(table.face_down.div_ceil(2)) * 2 + answering, 12);
        let closing = table.closing.map(|closing| {
            (u32::from(closing.by == table.turn) * 3 + u32::from(closing.stake - 1)) * 5
                + u32::from(table.hand_size - 1)
        });
        inputs.bits(closing.map_or(0, |closing| 1 << closing), 30);
        inputs.bits(switches(table.rules) ^ switches(Rules::SNAPS), 7);
        for seat in table.turn.first_of(Seat::BOTH) {
            let (points, pending) = (table.points[seat], table.pending[seat]);
            let total = (points + pending).min(WINNING_POINTS - 1);
            inputs.one_of(total.into(), 66);
            // Steps of six from 3, one of which is the 33 that matters.
            inputs.bits((1 << ((total + 3) / 6)) - 1, 11);
            inputs.flags([
                !table.has_trick[seat],
                pending > 0,
                pending > 20,
                table.closing.is_some_and(|closing| closing.by == seat),
            ]);
            // The cheapest card with which this trick would bring the seat to 33, and to 66.
            let with_trick = total + table.led.map_or(Rank::Jack.points(), |card| card.points());
            for line in [33, WINNING_POINTS] {
                let rank = Rank::ALL.iter().position(|rank| total < line && with_trick + rank.points() >= line);
                inputs.bits(rank.map_or(0, |rank| 1 << rank), 5);
            }
        }
        inputs
    }

    /// For each suit, one input for the way its five cards fall into two sets and the rest.
    #[inline]
    fn patterns(&mut self, first: CardSet, second: CardSet) {
        const TERNARY: [usize; 32] = {
            let mut values = [0; 32];
            let mut bits = 1;
            while bits < 32 {
                values[bits] = 3 * values[bits / 2] + bits % 2;
                bits += 1;
            }
            values
        };
        for suit in self.frame.0 {
            let digits = |cards: CardSet| TERNARY[(cards.bits() >> (5 * suit) & 31) as usize];
            self.one_of(digits(first) + 2 * digits(second), 243);
        }
    }

    #[inline]
    fn planes<const N: usize>(&mut self, sets: [CardSet; N]) {
        for cards in sets {
            self.bits(self.frame.rename(cards), 20);
        }
    }

    #[inline]
    fn marriages(&mut self, cards: CardSet) {
        let queens = cards.married_queens().bits();
        self.flags(self.frame.0.map(|suit| queens >> (5 * suit) & 31 != 0));
    }

    #[inline]
    fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        for flag in flags {
            self.on[self.count] = self.next as u16;
            self.count += usize::from(flag);
            self.next += 1;
        }
    }

    #[inline]
    fn one_of(&mut self, value: usize, width: usize) {
        self.on[self.count] = (self.next + value) as u16;
        self.count += 1;
        self.next += width;
    }

    #[inline]
    fn bits(&mut self, mut bits: u32, width: usize) {
        while bits != 0 {
            self.one_of(bits.trailing_zeros() as usize, 0);
            bits &= bits - 1;
        }
        self.next += width;
    }
}

/// The answers that take the trick, or on lead, the cards that nothing of `theirs` outranks.
fn winners(table: &Table, hand: CardSet, theirs: CardSet) -> CardSet {
    table.led.map_or(hand - theirs.outranked(), |led| hand & table.beating(led))
}

fn switches(rules: Rules) -> u32 {
    let Rules {
        late_exchange,
        late_close,
        calls_before_trick,
        queen_leads_marriage,
        failed_close_pays_two,
        closing,
        marriage_counts_at_once,
    } = rules;
    [
        late_exchange,
        late_close,
        calls_before_trick,
        queen_leads_marriage,
        failed_close_pays_two,
        closing,
        marriage_counts_at_once,
    ]
    .into_iter()
    .fold(0, |bits, switch| bits << 1 | u32::from(switch))
}
