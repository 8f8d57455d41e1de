//! The writes of one commit. They are gathered first, since their seal goes into sled ahead of them.

use std::collections::HashMap;
use std::ops::Bound;

use sled::IVec;

use super::layout::{self, Key};
use crate::store::id::{GameId, StartKey};
use crate::store::{PAGE, Row, Stamp};

pub struct Write {
    pub key: Key,
    pub before: Option<IVec>,
    pub after: Option<IVec>,
}

pub struct Batch<'a> {
    db: &'a sled::Db,
    pub writes: Vec<Write>,
    /// The index of each key's last write.
    latest: HashMap<Key, usize>,
}

impl<'a> Batch<'a> {
    pub fn new(db: &'a sled::Db) -> Self {
        Self { db, writes: Vec::new(), latest: HashMap::new() }
    }

    pub fn insert(&mut self, id: GameId, row: &Row) -> sled::Result<bool> {
        if self.stamp(id)?.is_some() {
            return Ok(false);
        }
        // sled recovers a prefix of its writes, so a crash can leave a start key without its game,
        // which counts as free, but never a game without its key.
        if let Some(key) = row.stamp.start_key {
            if self.is_taken(key)? {
                return Ok(false);
            }
            self.write(layout::start_key(key), Some(id.0.to_vec()))?;
        }
        self.overwrite(layout::game_key(id), None, Some(layout::encode(row)));
        Ok(true)
    }

    pub fn replace(&mut self, id: GameId, row: &Row) -> sled::Result<bool> {
        let key = layout::game_key(id);
        let stored = self.get(key)?;
        let follows = stored.as_ref().is_some_and(|value| layout::split(value).0.next().revision == row.stamp.revision);
        if follows {
            self.overwrite(key, stored, Some(layout::encode(row)));
        }
        Ok(follows)
    }

    pub fn delete_if(&mut self, id: GameId, condition: impl FnOnce(&Stamp) -> bool) -> sled::Result<bool> {
        let Some(stamp) = self.stamp(id)?.filter(condition) else { return Ok(false) };
        self.write(layout::game_key(id), None)?;
        if let Some(key) = stamp.start_key {
            self.write(layout::start_key(key), None)?;
        }
        Ok(true)
    }

    /// The games as they were before this batch. It ends early before games that cannot be read, and
    /// fails if those come first.
    pub fn page(&self, after: Option<GameId>) -> sled::Result<Vec<(GameId, Row)>> {
        let mut page = Vec::new();
        for entry in self.games(after).take(PAGE) {
            match entry {
                Ok((key, value)) => page.extend(layout::game_of(&key).map(|id| (id, layout::decode(&value)))),
                Err(error) if page.is_empty() => return Err(error),
                Err(_) => break,
            }
        }
        Ok(page)
    }

    /// The nearest id after which games can be read again, given that they cannot after this one.
    pub fn past_damage(&self, after: Option<GameId>) -> Option<GameId> {
        let id = |number: u128| GameId(number.to_be_bytes());
        let is_readable = |number| self.games(Some(id(number))).next().is_none_or(|entry| entry.is_ok());
        let mut bad = after.map_or(0, |id| u128::from_be_bytes(id.0));
        let strides = (0..u128::BITS).map(|power| bad.saturating_add(1 << power));
        let mut good = strides.chain([u128::MAX]).find(|&number| is_readable(number))?;
        while good - bad > 1 {
            let middle = bad.midpoint(good);
            *if is_readable(middle) { &mut good } else { &mut bad } = middle;
        }
        Some(id(good)).filter(|&good| Some(good) > after)
    }

    fn games(&self, after: Option<GameId>) -> sled::Iter {
        let [first, last] = [0, u8::MAX].map(|byte| Bound::Included(layout::game_key(GameId([byte; 16]))));
        self.db.range((after.map_or(first, |id| Bound::Excluded(layout::game_key(id))), last))
    }

    fn get(&self, key: Key) -> sled::Result<Option<IVec>> {
        self.latest.get(&key).map_or_else(|| self.db.get(key), |&index| Ok(self.writes[index].after.clone()))
    }

    fn stamp(&self, id: GameId) -> sled::Result<Option<Stamp>> {
        Ok(self.get(layout::game_key(id))?.map(|value| layout::split(&value).0))
    }

    fn is_taken(&self, key: StartKey) -> sled::Result<bool> {
        let owner = self.get(layout::start_key(key))?.and_then(|value| layout::id(&value));
        owner.map_or(Ok(false), |id| Ok(self.stamp(id)?.is_some()))
    }

    fn write(&mut self, key: Key, after: Option<Vec<u8>>) -> sled::Result<()> {
        self.get(key).map(|before| self.overwrite(key, before, after))
    }

    fn overwrite(&mut self, key: Key, before: Option<IVec>, after: Option<Vec<u8>>) {
        self.latest.insert(key, self.writes.len());
        self.writes.push(Write { key, before, after: after.map(IVec::from) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::id::KeyHash;

    #[test]
    fn a_start_key_whose_game_was_lost_in_a_crash_is_free() -> sled::Result<()> {
        let (directory, key) = (tempfile::tempdir()?, KeyHash::of(b"key"));
        let db = sled::open(directory.path())?;
        db.insert(layout::start_key(key), &GameId::random().0)?;
        assert!(Batch::new(&db).insert(GameId::random(), &Row { stamp: Stamp::first(Some(key)), data: Vec::new() })?);
        Ok(())
    }
}
