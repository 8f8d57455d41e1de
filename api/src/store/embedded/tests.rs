//! The survey against sled itself.

use std::collections::BTreeMap;
use std::fs;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::store::Stamp;

type Games = BTreeMap<GameId, Row>;

fn survey(data: &Path) -> Survey {
    when_unlocked(|| Survey::read(data)).unwrap()
}

fn games_of(survey: &Survey) -> Games {
    let mut games = Games::new();
    let keep = |id, row| {
        games.insert(id, row);
        Ok(())
    };
    survey.for_each_game(keep).unwrap();
    games
}

fn assert_whole(data: &Path, games: &Games) {
    let survey = survey(data);
    assert_eq!(survey.damage().map(ToString::to_string), None);
    assert!(games_of(&survey) == *games);
}

fn commit(data: &Path, work: impl FnOnce(&mut Batch)) {
    let disk = when_unlocked(|| open_disk(data, None)).unwrap();
    let mut batch = disk.batch();
    work(&mut batch);
    disk.commit(batch).unwrap();
}

/// Opens sled alone, as release 0.1.0 does.
fn without_ledger(data: &Path, work: impl FnOnce(&sled::Db)) {
    let open = || sled::open(Embedded::private_directory(data)).map_err(|error| open_error(data, error));
    let db = when_unlocked(open).unwrap();
    work(&db);
    db.flush().unwrap();
}

fn game(number: u8) -> (GameId, Row) {
    (GameId([number; 16]), Row { stamp: Stamp::first(None), data: vec![number] })
}

#[test]
fn it_reads_what_sled_holds_as_pages_split_merge_and_move() {
    let (directory, mut dice, mut games) = (tempfile::tempdir().unwrap(), StdRng::seed_from_u64(1), Games::new());
    // 4,000 games take two levels of index pages.
    for (added, kept) in [(4000, 4000), (100, 300), (500, 600), (0, 0)] {
        commit(directory.path(), |batch| {
            for number in 0..added {
                let size = if number == 50 { 140_000 } else { dice.random_range(0..300) };
                let (id, row) = (GameId(dice.random()), Row { stamp: Stamp::first(None), data: vec![7; size] });
                assert!(batch.insert(id, &row).unwrap());
                games.insert(id, row);
            }
            for id in games.keys().copied().sample(&mut dice, games.len() - kept) {
                assert!(batch.delete_if(id, |_| true).unwrap());
                games.remove(&id);
            }
        });
        assert_whole(directory.path(), &games);

        // Salvage reads the same files in its own way.
        let ledger = directory.path().join(ledger::NAME);
        let entry = fs::read(&ledger).unwrap();
        fs::write(&ledger, "").unwrap();
        let salvaged = survey(directory.path());
        assert!(salvaged.damage().is_some() && games_of(&salvaged) == games);
        fs::write(ledger, entry).unwrap();
    }
}

#[test]
fn a_return_to_the_first_release_is_not_taken_for_damage() {
    let (directory, [first, second, third]) = (tempfile::tempdir().unwrap(), [1, 2, 3].map(game));
    let data = directory.path();
    commit(data, |batch| assert!(batch.insert(first.0, &first.1).unwrap()));
    without_ledger(data, |db| {
        db.remove(layout::game_key(first.0)).unwrap();
        db.insert(layout::game_key(second.0), layout::encode(&second.1)).unwrap();
    });
    assert_whole(data, &[second.clone()].into());

    commit(data, |_| {});
    let log = Embedded::private_directory(data).join("db");
    let before = fs::read(&log).unwrap();
    commit(data, |batch| assert!(batch.insert(third.0, &third.1).unwrap()));
    assert_whole(data, &[second, third].into());

    // Nor does it hide what it has lost of this release's commits.
    fs::write(log, before).unwrap();
    assert!(survey(data).damage().is_some());
}

#[test]
fn a_commit_may_be_cut_anywhere_only_until_it_is_acknowledged() {
    let (directory, games) = (tempfile::tempdir().unwrap(), [1, 2, 3].map(game));
    let (ledger, log) = (directory.path().join(ledger::NAME), Embedded::private_directory(directory.path()).join("db"));
    let disk = open_disk(directory.path(), None).unwrap();
    let (earlier_entry, start) = (fs::read(&ledger).unwrap(), fs::read(&log).unwrap().len());
    let mut batch = disk.batch();
    games.iter().for_each(|(id, row)| assert!(batch.insert(*id, row).unwrap()));
    disk.commit(batch).unwrap();
    let (entry, bytes) = (fs::read(&ledger).unwrap(), fs::read(&log).unwrap());
    drop(disk);

    let mut counts = Vec::new();
    for length in start..=bytes.len() {
        fs::write(&log, &bytes[..length]).unwrap();
        fs::write(&ledger, &entry).unwrap();
        assert_eq!(survey(directory.path()).damage().is_none(), length == bytes.len());
        fs::write(&ledger, &earlier_entry).unwrap();
        counts.push(games_of(&survey(directory.path())).len());
        assert_whole(directory.path(), &games[..counts[counts.len() - 1]].iter().cloned().collect());
    }
    counts.dedup();
    assert_eq!(counts, [0, 1, 2, 3]);
}
