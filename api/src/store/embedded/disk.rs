//! An open sled database, with a sync that reaches the disk and reads that show only what has.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock};

use sled::IVec;

use super::layout::{self, Key, LAYOUT, LAYOUT_KEY};
use crate::store::id::{GameId, StartKey};
use crate::store::{PAGE, Row, Stamp, sync_directory};

/// sled counts a page by its size on disk, and uses a few times this much memory.
const CACHE_BYTES: u64 = 16 << 20;

/// Any thread may read. One thread alone may write.
pub struct Disk {
    db: sled::Db,
    /// sled's own file, opened again to sync it.
    log: File,
    blobs: PathBuf,
    /// Blobs are named by their place in the log. Those up to this one are synced.
    synced_blob: AtomicU64,
    /// What the keys written since the last sync held before. sled shows a write at once.
    durable: RwLock<HashMap<Key, Option<IVec>>>,
}

impl Disk {
    pub fn open(directory: &Path) -> sled::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(directory)?;

        let db = sled::Config::new().path(directory).cache_capacity(CACHE_BYTES).open()?;
        if db.get(LAYOUT_KEY)?.is_some_and(|layout| layout != LAYOUT) {
            return Err(io::Error::other("they were saved by a later release").into());
        }
        // This also proves that the disk takes writes.
        db.remove(LAYOUT_KEY)?;
        db.insert(LAYOUT_KEY, LAYOUT)?;
        let log = File::options().write(true).open(directory.join("db"))?;
        let disk = Self { db, log, blobs: directory.join("blobs"), synced_blob: 0.into(), durable: RwLock::default() };
        // What a killed process wrote may be in memory only, and is about to be shown.
        disk.sync()?;
        File::open(directory.join("conf")).and_then(|conf| conf.sync_all()).ok();
        directory.ancestors().take(3).for_each(sync_directory);
        Ok(disk)
    }

    /// The value that would be there after a crash.
    pub fn read(&self, key: Key) -> sled::Result<Option<IVec>> {
        // The lock is held through the `get`, or a write could come between the two looks.
        let durable = self.durable.read().unwrap_or_else(PoisonError::into_inner);
        durable.get(&key).map_or_else(|| self.db.get(key), |value| Ok(value.clone()))
    }

    pub fn insert(&self, id: GameId, row: &Row) -> sled::Result<bool> {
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
        self.write(layout::game_key(id), Some(layout::encode(row)))?;
        Ok(true)
    }

    pub fn replace(&self, id: GameId, row: &Row) -> sled::Result<bool> {
        let key = layout::game_key(id);
        let stored = self.db.get(key)?;
        let follows = stored.as_ref().is_some_and(|value| layout::split(value).0.next().revision == row.stamp.revision);
        if follows {
            self.overwrite(key, stored, Some(layout::encode(row)))?;
        }
        Ok(follows)
    }

    pub fn delete(&self, id: GameId) -> sled::Result<bool> {
        let Some(stamp) = self.stamp(id)? else { return Ok(false) };
        self.write(layout::game_key(id), None)?;
        if let Some(key) = stamp.start_key {
            self.write(layout::start_key(key), None)?;
        }
        Ok(true)
    }

    /// It includes what is not yet synced, so it is for the writer, who answers after the sync.
    pub fn page(&self, after: Option<GameId>) -> sled::Result<Vec<(GameId, Row)>> {
        let [first, last] = [0, u8::MAX].map(|byte| Bound::Included(layout::game_key(GameId([byte; 16]))));
        let from = after.map_or(first, |id| Bound::Excluded(layout::game_key(id)));
        let game = |(key, value): (IVec, IVec)| Some((layout::id(&key[1..])?, layout::decode(&value)));
        self.db.range((from, last)).filter_map(|entry| entry.map(game).transpose()).take(PAGE).collect()
    }

    pub fn has_unsynced_writes(&self) -> bool {
        !self.durable.read().unwrap_or_else(PoisonError::into_inner).is_empty()
    }

    /// Makes every write so far durable, and then visible.
    pub fn sync(&self) -> sled::Result<()> {
        // On Linux, sled's `flush` leaves the data in the drive's cache and the file's length unsaved.
        self.db.flush()?;
        self.sync_blobs()?;
        self.log.sync_data()?;
        self.durable.write().unwrap_or_else(PoisonError::into_inner).clear();
        Ok(())
    }

    /// sled puts a page of more than 128 KiB in a file of its own, and never syncs that.
    fn sync_blobs(&self) -> io::Result<()> {
        let synced = self.synced_blob.load(Ordering::Relaxed);
        for entry in fs::read_dir(&self.blobs)? {
            let entry = entry?;
            let number = entry.file_name().to_string_lossy().parse().unwrap_or(0);
            if number > synced {
                match File::options().write(true).open(entry.path()) {
                    Err(gone) if gone.kind() == io::ErrorKind::NotFound => {}
                    blob => blob?.sync_data()?,
                }
                sync_directory(&self.blobs);
                self.synced_blob.fetch_max(number, Ordering::Relaxed);
            }
        }
        Ok(())
    }

    fn stamp(&self, id: GameId) -> sled::Result<Option<Stamp>> {
        Ok(self.db.get(layout::game_key(id))?.map(|value| layout::split(&value).0))
    }

    fn is_taken(&self, key: StartKey) -> sled::Result<bool> {
        let owner = self.db.get(layout::start_key(key))?.and_then(|value| layout::id(&value));
        owner.map_or(Ok(false), |id| self.db.contains_key(layout::game_key(id)))
    }

    fn write(&self, key: Key, value: Option<Vec<u8>>) -> sled::Result<()> {
        self.overwrite(key, self.db.get(key)?, value)
    }

    fn overwrite(&self, key: Key, before: Option<IVec>, value: Option<Vec<u8>>) -> sled::Result<()> {
        self.durable.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert(before);
        value.map_or_else(|| self.db.remove(key), |value| self.db.insert(key, value)).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::id::KeyHash;

    #[test]
    fn a_read_shows_a_write_only_after_the_sync() -> sled::Result<()> {
        let directory = tempfile::tempdir()?;
        let (disk, id) = (Disk::open(directory.path())?, GameId::random());
        let shown = || disk.read(layout::game_key(id)).unwrap().map(|value| layout::decode(&value));
        let first = Row { stamp: Stamp::first(None), data: b"first".into() };
        let second = Row { stamp: first.stamp.next(), data: b"second".into() };

        assert!(disk.insert(id, &first)?);
        assert_eq!(shown(), None);
        disk.sync()?;
        assert!(disk.replace(id, &second)? && disk.delete(id)?);
        assert_eq!(shown(), Some(first));
        disk.sync()?;
        assert_eq!(shown(), None);
        Ok(())
    }

    #[test]
    fn a_start_key_whose_game_was_lost_in_a_crash_is_free() -> sled::Result<()> {
        let directory = tempfile::tempdir()?;
        let (disk, key) = (Disk::open(directory.path())?, KeyHash::of(b"key"));
        disk.write(layout::start_key(key), Some(GameId::random().0.to_vec()))?;
        assert!(disk.insert(GameId::random(), &Row { stamp: Stamp::first(Some(key)), data: Vec::new() })?);
        Ok(())
    }
}
