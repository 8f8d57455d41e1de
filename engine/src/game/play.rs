//! The turns of a game: the player's action, the computer's replies, and the next deal.

use std::cmp::Ordering;

use rand::CryptoRng;

use super::journal::{Actions, Journal, Turn};
use super::settings::{COMPUTER, YOU};
use super::{BySide, Event, EventKind, First, GameError, Settings, Side, Start};
use crate::ai::Strategy;
use crate::cards::{Action, ActionSet, Secret};
use crate::deal::View;
use crate::matches::{Match, MatchDeal};
use crate::support::{Invalid, ParseError};

/// A match against the computer. It is always the player's turn, until the match is over.
///
/// Its serde form is the saved game, which holds the hidden cards. [`state`](Self::state) and
/// [`record`](Self::record) are what a player may be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub(super) journal: Journal,
    pub(super) contest: Match,
    /// What happened after version `told_since`, which is the one before the last turn. Earlier
    /// events are made again when they are asked for, so that loading a match is quick.
    pub(super) events: Vec<Event>,
    told_since: u64,
}

impl Game {
    /// Deals, and plays the computer's lead if it has it. Unless the settings have a seed, the
    /// shuffles and the computer's choices each get their own secret from `entropy`.
    pub fn new(settings: Settings, entropy: &mut impl CryptoRng) -> Self {
        Self::starting_from(settings, Start::default(), entropy).expect("nothing is chosen")
    }

    /// The same from chosen decks or a chosen score.
    pub fn starting_from(settings: Settings, start: Start, entropy: &mut impl CryptoRng) -> Result<Self, Invalid> {
        start.check(settings.target)?;
        let [deck_secret, computer_secret] = [Secret::DECKS, Secret::COMPUTER].map(|purpose| {
            settings.seed.map_or_else(|| Secret::random(entropy), |seed| Secret::from_seed(seed, purpose))
        });
        let leader = match settings.first {
            First::You => Side::You,
            First::Random if deck_secret.number("first", 0).is_multiple_of(2) => Side::You,
            First::Computer | First::Random => Side::Computer,
        };
        let (decks, turns) = (Vec::new(), Vec::new());
        let journal = Journal { settings, start, leader, deck_secret, computer_secret, hinted: false, decks, turns };
        let mut game = Self::dealt(journal, 0);
        game.play_computer();
        Ok(game)
    }

    /// The options that the match was started with.
    pub fn settings(&self) -> Settings {
        self.journal.settings
    }

    /// The decks and the score that were chosen. The decks are hidden cards.
    pub fn start(&self) -> &Start {
        &self.journal.start
    }

    /// 1 at the start. Each action of the player, each undo and resigning add 1.
    pub fn version(&self) -> u64 {
        self.journal.turns.len() as u64
    }

    /// The game points that each side still needs. The winner ends on 0 or less.
    pub fn score(&self) -> BySide {
        BySide::of(self.contest.score())
    }

    /// Who won the match.
    pub fn winner(&self) -> Option<Side> {
        if self.resigned() { Some(Side::Computer) } else { self.contest.winner().map(Side::of) }
    }

    /// What the player knows of the running deal, or of the last one when the match is over.
    pub fn view(&self) -> View {
        self.contest.view(YOU)
    }

    /// What the player may do. Empty once the match is over.
    pub fn legal_actions(&self) -> ActionSet {
        if self.resigned() { ActionSet::EMPTY } else { self.current().deal.legal_actions() }
    }

    /// What the player saw happen after this version; since 0, everything.
    pub fn events_since(&self, version: u64) -> Vec<Event> {
        match version.cmp(&self.told_since) {
            Ordering::Less => Self::replay(self.journal.clone(), version).expect("a match replays").events,
            Ordering::Equal => self.events.clone(),
            Ordering::Greater => Vec::new(),
        }
    }

    /// Reads what the player typed, as [`View::read_action`] does.
    pub fn read_action(&self, text: &str) -> Result<Action, ParseError> {
        if self.winner().is_some() { text.parse() } else { self.view().read_action(text) }
    }

    /// Whether [`play`](Self::play) would take this action. It does no thinking.
    pub fn check(&self, action: Action) -> Result<(), GameError> {
        self.check_playing()?;
        let deal = &self.current().deal;
        Ok(deal.table().check(deal.hand(deal.table().turn), action)?)
    }

    /// Plays one turn: the player's action, then the computer's replies and any new deal, until it
    /// is the player's turn or the match is over. Returns what happened.
    pub fn play(&mut self, action: Action) -> Result<&[Event], GameError> {
        self.check(action)?;
        self.forget_events();
        self.journal.turns.push(Turn::Played(Actions::new()));
        self.apply(action);
        self.play_computer();
        Ok(&self.events)
    }

    /// The match as it stood at an earlier version, if it had that version. Hints have no version,
    /// so it counts as hinted if this match does.
    pub fn at_version(&self, version: u64) -> Option<Self> {
        let turns = self.journal.turns.get(..usize::try_from(version).ok()?)?.to_vec();
        let mut game = Self::replay(Journal { turns, ..self.journal.clone() }, version.checked_sub(1)?).ok()?;
        game.journal.decks.truncate(game.current().number);
        Some(game)
    }

    pub(super) fn check_playing(&self) -> Result<(), GameError> {
        if self.winner().is_some() { Err(GameError::Finished) } else { Ok(()) }
    }

    /// The running deal, or the last one of a finished match.
    pub(super) fn current(&self) -> &MatchDeal {
        self.contest.current()
    }

    /// The game of a journal without turns, with its first turn begun and its first deal dealt.
    pub(super) fn dealt(mut journal: Journal, told_since: u64) -> Self {
        let Settings { rules, target, .. } = journal.settings;
        journal.turns.push(Turn::Played(Actions::new()));
        let score = journal.start.score.unwrap_or([target.points(); 2]);
        let contest = Match::new(rules, Some(score), journal.leader.contestant(), journal.deck(1));
        let mut game =
            Self { journal, contest: contest.expect("the start was checked"), events: Vec::new(), told_since };
        game.emit_deal();
        game
    }

    fn play_computer(&mut self) {
        while let Some(action) = self.computer_choice(self.current()) {
            self.apply(action);
        }
    }

    /// What the computer does in a deal of this match, if it is to move.
    pub(super) fn computer_choice(&self, deal: &MatchDeal) -> Option<Action> {
        let seed = self.journal.computer_secret.number("deal", deal.number as u64);
        Strategy::Level(self.journal.settings.level).choose(&deal.view(COMPUTER), seed)
    }

    /// Takes a legal action for the side to move, and deals again if it ends the deal.
    pub(super) fn apply(&mut self, action: Action) {
        if let Some(Turn::Played(actions)) = self.journal.turns.last_mut() {
            actions.push(action);
        }
        if self.version() > self.told_since {
            for event in self.contest.current.apply_seen_by(YOU, action) {
                self.emit(|game| game.told(event));
            }
        } else {
            self.contest.current.deal.apply(action);
        }
        if self.contest.deal_again(|number| self.journal.deck(number)) {
            self.emit_deal();
        }
    }

    fn emit_deal(&mut self) {
        self.emit(|game| game.told(game.current().started(YOU)));
    }

    pub(super) fn emit(&mut self, kind: impl FnOnce(&Self) -> EventKind) {
        if self.version() > self.told_since {
            self.events.push(Event { kind: kind(self), version: self.version() });
        }
    }

    /// Makes way for the events of a new turn.
    pub(super) fn forget_events(&mut self) {
        self.events.clear();
        self.told_since = self.version();
    }
}
