//! Makes the reports of a game.

use super::report::{DealRecord, DealResult, GameState, MatchRecord, Move, Refusal, TrickReport, ViewReport};
use super::settings::{BySide, Side, YOU};
use super::{Game, GameError, MatchSummary};
use crate::cards::{Action, CardSet, Seat};
use crate::deal::View;
use crate::matches::MatchDeal;
use crate::rules::{Outcome, Trick};
use crate::support::Invalid;

fn side(deal: &MatchDeal, seat: Seat) -> Side {
    Side::of(deal.contestant(seat))
}

fn by_side(deal: &MatchDeal, by_seat: [u8; 2]) -> BySide {
    BySide::of(deal.by_contestant(by_seat))
}

fn trick_report(deal: &MatchDeal, trick: Trick) -> TrickReport {
    TrickReport { leader: side(deal, trick.leader), cards: [trick.led, trick.answer], winner: side(deal, trick.winner) }
}

impl DealResult {
    pub(super) fn of(deal: &MatchDeal) -> Option<Self> {
        let table = deal.table();
        let Outcome { winner, game_points, reason } = table.outcome?;
        Some(Self {
            deal: deal.number,
            winner: side(deal, winner),
            game_points,
            reason,
            closed_by: table.closing.map(|closing| side(deal, closing.by)),
            points: by_side(deal, table.points),
            score: BySide::of(deal.score()),
            last_trick: deal.deal.history.public.last_trick.map(|trick| trick_report(deal, trick)),
        })
    }
}

impl Game {
    /// Built from the player's view, so that it cannot hold a hidden card.
    pub(super) fn view_report(&self, deal: &MatchDeal) -> ViewReport {
        let view = deal.view(YOU);
        let table = view.table();
        ViewReport {
            deal: deal.number,
            leader: Side::of(deal.leader),
            hand: view.hand().into(),
            trump: table.trump,
            face_up: table.face_up,
            face_down: table.face_down,
            led: table.led,
            closed_by: table.closing.map(|closing| side(deal, closing.by)),
            stake: table.closing.map(|closing| closing.stake),
            points: by_side(deal, table.points),
            pending: by_side(deal, table.pending),
            computer_cards: table.cards_held(view.seat().other()),
            known: view.known().into(),
            voids: view.voids().collect(),
            tricks: view.tricks().map(|trick| trick_report(deal, trick)).collect(),
            dealt_face_up: deal.deck.face_up(),
            moves: view.moves().map(|(seat, action)| Move { by: side(deal, seat), action }).collect(),
            commitment: self.journal.commitment(deal.number),
        }
    }

    fn deal_record(&self, deal: &MatchDeal) -> DealRecord {
        let result = DealResult::of(deal);
        DealRecord {
            deal: deal.number,
            leader: Side::of(deal.leader),
            hand: deal.rewound(0).view(YOU).hand().into(),
            face_up: deal.deck.face_up(),
            commitment: self.journal.commitment(deal.number),
            actions: deal.deal.actions().to_vec(),
            deck: result.map(|_| deal.deck.cards().to_vec()),
            salt: result.map(|_| self.journal.salt(deal.number)),
            result,
        }
    }

    /// The match as it stands, with the events after version `since`, or else those of the last turn.
    pub fn state(&self, since: Option<u64>) -> GameState {
        let MatchSummary { status, winner, score, level, target, rules, seeded, assisted } = self.summary();
        GameState {
            version: self.version(),
            status,
            winner,
            score,
            level,
            target,
            rules,
            seeded,
            assisted,
            can_undo: self.undo_point().is_ok(),
            view: self.view_report(self.current()),
            last_deal: self.contest.deals().rev().find_map(DealResult::of),
            legal_actions: self.legal_actions().iter().collect(),
            refusals: self.refusals(),
            events: self.events_since(since.unwrap_or(self.version() - 1)),
        }
    }

    fn refusals(&self) -> Vec<Refusal> {
        let refusal = |action| match self.check(action) {
            Err(GameError::Illegal(illegal)) => Some(Refusal { action, rule: illegal.rule }),
            _ => None,
        };
        self.view().hand().iter().map(Action::play).filter_map(refusal).collect()
    }

    /// The course of the match, with nothing in it that the player may not know.
    pub fn record(&self) -> MatchRecord {
        let MatchSummary { winner, score, level, target, rules, seeded, assisted, .. } = self.summary();
        MatchRecord {
            version: self.version(),
            level,
            target,
            rules,
            seeded,
            assisted,
            score,
            winner,
            deals: self.contest.deals().map(|deal| self.deal_record(deal)).collect(),
        }
    }
}

impl GameState {
    /// The player's [`View`] of this state, for a client that wants to run a bot on it.
    pub fn to_view(&self) -> Result<View, Invalid> {
        let report = &self.view;
        let seat = if report.leader == Side::You { Seat::First } else { Seat::Second };
        let actions: Vec<_> = report.moves.iter().map(|made| made.action).collect();
        let hand = CardSet::distinct(report.hand.iter().copied())?;
        let mut score = self.score;
        // A view holds the score from the start of its deal.
        if let Some(result) = self.last_deal.filter(|result| result.deal == report.deal) {
            score[result.winner] = score[result.winner].saturating_add(result.game_points.into());
        }
        View::from_play(self.rules, report.dealt_face_up, &actions, seat, hand)?
            .with_score([score.you, score.computer].map(|needed| u8::try_from(needed).unwrap_or(0)))
    }
}
