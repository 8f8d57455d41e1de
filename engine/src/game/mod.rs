//! A match against the computer.

mod coach;
mod event;
mod report;
mod round;
mod saved;
mod settings;

pub use coach::{Decision, Hands, Review};
pub use event::{Event, EventKind};
pub use report::{DealRecord, DealResult, GameState, MatchRecord, Move, Refusal, Status, TrickReport, ViewReport};
pub use settings::{BySide, First, Settings, Side, Target};

use std::cmp::Ordering;

use rand::CryptoRng;

use crate::deck::Secret;
use crate::format::Format;
use crate::{Action, ActionSet, Deal, IllegalAction, Strategy, View};
use round::Round;
use saved::{Journal, Turn};

/// Why a match refused a request. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameError {
    /// The action breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalAction),
    /// The match is over.
    #[error("the match is over")]
    Finished,
    /// The player has not acted in the running deal.
    #[error("there is nothing to undo: you have not acted in this deal, and a finished deal stays finished")]
    NothingToUndo,
    /// The match has had [`Game::MAX_UNDOS`] undos.
    #[error("a match allows {} undos, and this one has had them", Game::MAX_UNDOS)]
    TooManyUndos,
    /// The deal to review is running, or does not exist.
    #[error("there is no such finished deal to review")]
    NoFinishedDeal,
}

/// A match against the computer. It is always the player's turn, until the match is over.
///
/// Its serde form is the saved game, which holds the hidden cards. [`state`](Self::state) and
/// [`record`](Self::record) are what a player may be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    journal: Journal,
    earlier: Vec<Round>,
    /// The running deal, or the last one of a finished match.
    round: Round,
    /// What happened after version `told_since`, which is the one before the last turn. Earlier
    /// events are made again when they are asked for, so that loading a match is quick.
    events: Vec<Event>,
    told_since: u64,
}

impl Game {
    /// Deals, and plays the computer's lead if it has it. Unless the settings have a seed, the
    /// shuffles and the computer's choices each get their own secret from `entropy`.
    pub fn new(settings: Settings, entropy: &mut impl CryptoRng) -> Self {
        let [deck_secret, computer_secret] = [Secret::DECKS, Secret::COMPUTER].map(|purpose| {
            settings.seed.map_or_else(|| Secret::random(entropy), |seed| Secret::from_seed(seed, purpose))
        });
        let leader = match settings.first {
            First::You => Side::You,
            First::Random if deck_secret.number("first", 0).is_multiple_of(2) => Side::You,
            First::Computer | First::Random => Side::Computer,
        };
        let (decks, turns) = (Vec::new(), Vec::new());
        let journal =
            Journal { format: Format, settings, leader, deck_secret, computer_secret, hinted: false, decks, turns };
        let mut game = Self::dealt(journal, 0);
        game.play_computer();
        game
    }

    /// The options that the match was started with.
    pub fn settings(&self) -> Settings {
        self.journal.settings
    }

    /// 1 at the start. Each action of the player and each undo adds 1.
    pub fn version(&self) -> u64 {
        self.journal.turns.len() as u64
    }

    /// The game points that each side still needs. The winner ends on 0 or less.
    pub fn score(&self) -> BySide {
        self.round.score_now()
    }

    /// Who won the match.
    pub fn winner(&self) -> Option<Side> {
        let score = self.score();
        [Side::You, Side::Computer].into_iter().find(|&side| score[side] <= 0)
    }

    /// What the player knows of the running deal, or of the last one when the match is over.
    pub fn view(&self) -> View {
        self.round.view(Side::You)
    }

    /// What the player may do. Empty once the match is over.
    pub fn legal_actions(&self) -> ActionSet {
        self.round.deal.legal_actions()
    }

    /// What the player saw happen after this version; since 0, everything.
    pub fn events_since(&self, version: u64) -> Vec<Event> {
        match version.cmp(&self.told_since) {
            Ordering::Less => Self::replay(self.journal.clone(), version).expect("a match replays").events,
            Ordering::Equal => self.events.clone(),
            Ordering::Greater => Vec::new(),
        }
    }

    /// Whether [`play`](Self::play) would take this action. It does no thinking.
    pub fn check(&self, action: Action) -> Result<(), GameError> {
        self.check_playing()?;
        let deal = &self.round.deal;
        Ok(deal.table().check(deal.hand(deal.table().turn), action)?)
    }

    /// Plays one turn: the player's action, then the computer's replies and any new deal, until it
    /// is the player's turn or the match is over. Returns what happened.
    pub fn play(&mut self, action: Action) -> Result<&[Event], GameError> {
        self.check(action)?;
        self.forget_events();
        self.journal.turns.push(Some(Turn::new()));
        self.apply(action);
        self.play_computer();
        Ok(&self.events)
    }

    /// The match as it stood at an earlier version, if it had that version. Hints have no version,
    /// so it counts as hinted if this match does.
    pub fn at_version(&self, version: u64) -> Option<Self> {
        let turns = self.journal.turns.get(..usize::try_from(version).ok()?)?.to_vec();
        let mut game = Self::replay(Journal { turns, ..self.journal.clone() }, version.checked_sub(1)?).ok()?;
        game.journal.decks.truncate(game.round.number);
        Some(game)
    }

    fn check_playing(&self) -> Result<(), GameError> {
        if self.winner().is_some() { Err(GameError::Finished) } else { Ok(()) }
    }

    fn rounds(&self) -> impl DoubleEndedIterator<Item = &Round> {
        self.earlier.iter().chain([&self.round])
    }

    /// The match of a journal without turns, with its first turn begun and its first deal dealt.
    fn dealt(mut journal: Journal, told_since: u64) -> Self {
        let target = journal.settings.target.points().into();
        journal.turns.push(Some(Turn::new()));
        let leader = journal.leader;
        let round = journal.deal(1, leader, BySide { you: target, computer: target });
        let mut game = Self { journal, earlier: Vec::new(), round, events: Vec::new(), told_since };
        game.emit(Round::started);
        game
    }

    fn play_computer(&mut self) {
        let player = Strategy::Level(self.journal.settings.level);
        let seed = |game: &Self| game.journal.computer_secret.number("deal", game.round.number as u64);
        while let Some(action) = player.choose(&self.round.view(Side::Computer), seed(self)) {
            self.apply(action);
        }
    }

    /// Takes a legal action for the side to move, and deals again if it ends the deal.
    fn apply(&mut self, action: Action) {
        if let Some(Some(turn)) = self.journal.turns.last_mut() {
            turn.push(action);
        }
        let version = self.version();
        let hand = self.round.deal.hand(self.round.seat(Side::You));
        let step = self.round.deal.apply(action);
        if version > self.told_since {
            self.round.tell(action, &step, hand, |kind| self.events.push(Event { kind, version }));
        }
        if let Some(winner) = self.winner() {
            self.emit(|_| EventKind::MatchEnded { winner });
        } else if self.round.mover().is_none() {
            let next = self.journal.deal(self.round.number + 1, self.round.leader.other(), self.score());
            self.earlier.push(std::mem::replace(&mut self.round, next));
            self.emit(Round::started);
        }
    }

    fn emit(&mut self, kind: impl FnOnce(&Round) -> EventKind) {
        if self.version() > self.told_since {
            self.events.push(Event { kind: kind(&self.round), version: self.version() });
        }
    }

    /// Makes way for the events of a new turn.
    fn forget_events(&mut self) {
        self.events.clear();
        self.told_since = self.version();
    }
}

impl Journal {
    /// The deal with this number, from the recorded deck if there is one.
    fn deal(&mut self, number: usize, leader: Side, score: BySide) -> Round {
        let index = number - 1;
        if index == self.decks.len() {
            self.decks.push(self.deck_secret.deck(index));
        }
        let deck = self.decks[index];
        Round {
            number,
            leader,
            score,
            deck,
            salt: self.deck_secret.salt(index),
            deal: Deal::from_deck(deck, self.settings.rules),
        }
    }
}
