//! What the player sees happen.

use serde::{Deserialize, Serialize};

use super::round::Round;
use super::{BySide, DealResult, Side, TrickReport};
use crate::{Action, ActionKind, Card, CardSet, Step, Suit};

/// Something that the player saw, with the turn in which it happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Event {
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
    /// The version of the game after that turn.
    pub version: u64,
}

/// What can happen. Later releases may add types, which a client should pass over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EventKind {
    /// The cards were dealt.
    DealStarted {
        /// The deal's number, from 1.
        deal: usize,
        /// Who leads.
        leader: Side,
        /// The player's cards.
        hand: Vec<Card>,
        /// The trump suit.
        trump: Suit,
        /// The card under the talon.
        face_up: Card,
        /// The salted SHA-256 of the deck, which `deal_ended` lets the player check.
        commitment: String,
    },
    /// The jack of trumps was exchanged. The same side still leads.
    Exchanged {
        /// Who exchanged.
        by: Side,
        /// The jack, which now lies face up.
        gave: Card,
        /// The card that lay there.
        took: Card,
    },
    /// The talon was closed. The same side still leads.
    Closed {
        /// Who closed.
        by: Side,
        /// The game points that the closer plays for.
        stake: u8,
    },
    /// A marriage was called. `played` follows, unless the call won the deal.
    Married {
        /// Who called.
        by: Side,
        /// The king and the queen.
        cards: [Card; 2],
        /// 20, or 40 in trumps.
        value: u8,
        /// The running totals after the call.
        points: BySide,
        /// Marriage points that wait for a trick.
        pending: BySide,
    },
    /// A card was led, or answered with.
    Played {
        /// Who played.
        by: Side,
        /// The card.
        card: Card,
    },
    /// A trick was taken.
    TrickWon {
        /// The trick.
        #[serde(flatten)]
        trick: TrickReport,
        /// The running totals after it.
        points: BySide,
        /// Marriage points that still wait for a trick.
        pending: BySide,
    },
    /// A card was drawn.
    Drew {
        /// Who drew.
        by: Side,
        /// The card; null when the computer draws a face-down one.
        #[cfg_attr(feature = "openapi", schema(required))]
        card: Option<Card>,
        /// The face-down cards left.
        face_down: u8,
    },
    /// The deal is over.
    DealEnded {
        /// Its result.
        #[serde(flatten)]
        result: DealResult,
        /// The deck that was dealt.
        deck: Vec<Card>,
        /// The salt of the commitment.
        salt: String,
    },
    /// The match is over.
    MatchEnded {
        /// Who won it.
        winner: Side,
    },
    /// The player went back to their previous decision. `view` tells how things stand.
    Undone {
        /// The actions taken back, of both sides, in the order played.
        actions: Vec<Action>,
    },
}

impl Round {
    pub(super) fn started(&self) -> EventKind {
        EventKind::DealStarted {
            deal: self.number,
            leader: self.leader,
            hand: self.deal.hand(self.seat(Side::You)).into(),
            trump: self.deal.table().trump,
            face_up: self.deck.face_up(),
            commitment: self.commitment(),
        }
    }

    /// Tells what the action that was just taken did, given the player's hand before it.
    pub(super) fn tell(&self, action: Action, step: &Step, hand_before: CardSet, mut emit: impl FnMut(EventKind)) {
        let table = self.deal.table();
        let by = self.side(step.seat);
        let (points, pending) = (self.by_side(table.points), self.by_side(table.pending));
        if let ActionKind::Marry(card) = action.kind() {
            let cards = [crate::Rank::King, crate::Rank::Queen].map(|rank| Card::new(rank, card.suit()));
            emit(EventKind::Married { by, cards, value: table.marriage_points(card.suit()), points, pending });
        }
        match (action.kind(), step.gave, step.took_face_up, table.closing) {
            (ActionKind::Exchange, Some(gave), Some(took), _) => emit(EventKind::Exchanged { by, gave, took }),
            (ActionKind::Close, _, _, Some(closing)) => emit(EventKind::Closed { by, stake: closing.stake }),
            (_, Some(card), _, _) => emit(EventKind::Played { by, card }),
            _ => {}
        }
        if let Some(trick) = step.trick {
            emit(EventKind::TrickWon { trick: self.report(trick), points, pending });
            if step.drew {
                let own = (self.deal.hand(self.seat(Side::You)) - hand_before).first();
                let draw = |by, shown, face_down| EventKind::Drew {
                    by,
                    card: if by == Side::You { own } else { shown },
                    face_down,
                };
                let winner = self.side(trick.winner);
                emit(draw(winner, None, table.face_down + u8::from(step.took_face_up.is_none())));
                emit(draw(winner.other(), step.took_face_up, table.face_down));
            }
        }
        if let Some(result) = self.result() {
            emit(EventKind::DealEnded { result, deck: self.deck.cards().to_vec(), salt: self.salt() });
        }
    }
}
