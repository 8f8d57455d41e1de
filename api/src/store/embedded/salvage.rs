//! Replaces a damaged store by a new one of the games that can be read. The damaged files are kept.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::disk::Disk;
use super::survey::{Checked, Survey};
use super::{Embedded, ledger};
use crate::store::{self, PAGE, sync_directory};

/// The new data directory, within the old one, until it is complete and after.
const DRAFT: &str = ".salvage-draft";
const READY: &str = ".salvage-ready";

/// Returns where the damaged files are now.
pub fn rebuild(data: &Path, survey: Survey) -> sled::Result<Option<PathBuf>> {
    let draft = data.join(DRAFT);
    let _ = fs::remove_dir_all(&draft);
    if let Err(error) = copy_games(&survey, &draft) {
        let _ = fs::remove_dir_all(&draft);
        return Err(error);
    }
    fs::rename(draft, data.join(READY))?;
    sync_directory(data);
    drop(survey);
    Ok(finish(data)?)
}

fn copy_games(survey: &Survey, to: &Path) -> sled::Result<()> {
    let disk = Disk::open(to, Checked::default())?;
    let mut batch = disk.batch();
    survey.for_each_game(|id, mut row| {
        // A game that is back after deletion may share its start key with a later one.
        if !batch.insert(id, &row)? {
            row.stamp.start_key = None;
            batch.insert(id, &row)?;
        }
        if batch.writes.len() >= PAGE {
            disk.commit(std::mem::replace(&mut batch, disk.batch()))?;
        }
        Ok(())
    })?;
    disk.commit(batch)
}

/// Moves a complete new store into place, if there is one. Each start calls it, so a kill between two of
/// its steps does no harm.
pub fn finish(data: &Path) -> io::Result<Option<PathBuf>> {
    let ready = data.join(READY);
    if !ready.is_dir() {
        return Ok(None);
    }
    let names = (store::now()..).map(|time| data.join(format!("damaged-{time}")));
    let aside = names.into_iter().find(|name| !name.exists()).expect("there is no end of names");
    let parts = |data: &Path| [Embedded::private_directory(data), data.join(ledger::NAME)];
    for ((new, current), old) in parts(&ready).into_iter().zip(parts(data)).zip(parts(&aside)) {
        if new.exists() {
            if current.exists() {
                fs::create_dir_all(&aside)?;
                fs::rename(&current, old)?;
                sync_directory(&aside);
            }
            fs::rename(new, current)?;
        }
    }
    sync_directory(data);
    fs::remove_dir_all(ready)?;
    Ok(aside.exists().then_some(aside))
}
