//! The games that can still be read in a damaged directory, and what is known of the rest.

use std::collections::BTreeMap;
use std::io;

use super::layout::{self, SEAL_KEY};
use super::ledger::Entry;
use super::reader::{Entries, Log, Scavenged};
use super::seal::{Digest, Seal};
use crate::store::Row;
use crate::store::id::GameId;

pub struct Remains {
    pages: Scavenged,
    /// The latest revision of each game, and the page that has it.
    games: BTreeMap<GameId, (u64, u64)>,
    digest: Digest,
    seal: Option<Seal>,
}

impl Remains {
    pub fn gather(log: &Log) -> io::Result<Self> {
        let (pages, mut games, mut seals) = (Scavenged::read(log)?, BTreeMap::new(), Vec::new());
        for page in pages.pages() {
            for (key, value) in pages.entries(log, page)? {
                if let Some(id) = layout::game_of(&key) {
                    let found = (layout::split(&value).0.revision, page);
                    games.entry(id).and_modify(|best| *best = found.max(*best)).or_insert(found);
                } else if key == SEAL_KEY {
                    seals.extend(Seal::decode(&value));
                }
            }
        }
        let (seal, mut digest) = (seals.into_iter().max_by_key(|seal| seal.commit), Digest::default());
        let remains = Self { pages, games, digest, seal };
        remains.for_each_game(log, |id, row| {
            digest.add(&layout::game_key(id), &layout::encode(&row));
            Ok(())
        })?;
        Ok(Self { digest, ..remains })
    }

    pub fn for_each_game(&self, log: &Log, mut take: impl FnMut(GameId, Row) -> io::Result<()>) -> io::Result<()> {
        let (mut at_hand, mut entries) = (None, Entries::new());
        for (&id, &(_, page)) in &self.games {
            if at_hand.replace(page) != Some(page) {
                entries = self.pages.entries(log, page)?;
            }
            let value = entries.get(&layout::game_key(id)[..]);
            take(id, layout::decode(value.ok_or_else(|| io::Error::other("sled/db reads differently each time"))?))?;
        }
        Ok(())
    }

    /// In sentences, for the person who has to decide what to do.
    pub fn loss(&self, entry: Option<Entry>) -> String {
        let found = self.digest.games;
        let is_whole = |(entry, seal): (Entry, &Seal)| {
            seal.store == entry.store
                && seal.allows(entry.commit).iter().any(|step| step.has_the_games_of(&self.digest))
        };
        match entry.filter(|entry| entry.commit > 0) {
            None => format!("Games that can be read: {found}. With no ledger, it is not known what is lost."),
            Some(entry) if Some(entry).zip(self.seal.as_ref()).is_some_and(is_whole) => {
                format!("Games that can be read: all {found}, with every move.")
            }
            Some(Entry { games, .. }) => format!(
                "Games that can be read: {found} of {games}. Games lost: at least {}. \
                 Others may lack their latest moves, or be back after deletion.",
                games.saturating_sub(found)
            ),
        }
    }
}
