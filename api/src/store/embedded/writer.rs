//! The one thread that writes to sled. All the writes that wait share one sync.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use tokio::sync::oneshot;

use super::batch::Batch;
use super::disk::Disk;
use super::ledger::Entry;
use crate::store::{StoreError, StoreResult};

const LARGEST_BATCH: usize = 512;
const REOPEN_EVERY: Duration = Duration::from_secs(1);
/// Reopening reads the whole store, so a large one pauses this many times as long as the last try took.
const REOPEN_PAUSE: u32 = 4;

/// The open database, or why it is closed.
pub struct State(RwLock<StoreResult<Arc<Disk>>>);

impl State {
    pub fn new(disk: Disk) -> Self {
        Self(RwLock::new(Ok(Arc::new(disk))))
    }

    pub fn disk(&self) -> StoreResult<Arc<Disk>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set(&self, disk: StoreResult<Arc<Disk>>) {
        // Dropping a database can block or panic, so it is done outside the lock.
        let old = std::mem::replace(&mut *self.0.write().unwrap_or_else(PoisonError::into_inner), disk);
        let _ = catch_unwind(AssertUnwindSafe(|| drop(old)));
    }
}

/// Work on the database. It returns the reply, which is sent once the work is durable.
pub type Job = Box<dyn FnOnce(&mut Batch) -> Reply + Send>;
pub type Reply = Box<dyn FnOnce()>;

pub enum Message {
    Job(Job),
    /// The sender is dropped once the database is.
    Close(oneshot::Sender<()>),
}

/// Runs until it is told to close. The jobs of a commit that fails are dropped without their replies.
pub fn run(data: PathBuf, state: &State, messages: Receiver<Message>) {
    let (mut acknowledged, mut reopen_at) = (None::<Entry>, Instant::now());
    loop {
        let first = match messages.recv_timeout(REOPEN_EVERY) {
            Err(error) if error.is_disconnected() => return,
            first => first.ok(),
        };
        let (mut jobs, mut closed) = (Vec::new(), None);
        for message in first.into_iter().chain(messages.try_iter()).take(LARGEST_BATCH) {
            match message {
                Message::Job(job) => jobs.push(job),
                Message::Close(reply) => closed = Some(reply),
            }
        }
        match state.disk() {
            Ok(disk) => {
                let mut replies = Vec::new();
                if let Err(error) = commit(&disk, jobs, &mut replies) {
                    // After a failed write sled shows the unsaved value, and refuses all later writes.
                    tracing::error!(%error, "the store cannot write; no game is served until it is reopened");
                    (acknowledged, reopen_at) = (Some(disk.entry()), Instant::now() + REOPEN_EVERY);
                    state.set(Err(StoreError::new(error)));
                    let _ = catch_unwind(AssertUnwindSafe(|| drop((replies, disk))));
                } else {
                    replies.into_iter().for_each(|reply| reply());
                }
            }
            Err(_) if closed.is_none() && Instant::now() >= reopen_at => {
                let started = Instant::now();
                match super::open_disk(&data, acknowledged) {
                    Ok(disk) => {
                        state.set(Ok(Arc::new(disk)));
                        tracing::info!("the store is reopened");
                    }
                    Err(error) => tracing::warn!(%error, "the store cannot be reopened yet"),
                }
                reopen_at = Instant::now() + REOPEN_EVERY.max(started.elapsed() * REOPEN_PAUSE);
            }
            Err(_) => {}
        }
        if closed.is_some() {
            return state.set(Err(StoreError::new("it is closed")));
        }
    }
}

fn commit(disk: &Disk, jobs: Vec<Job>, replies: &mut Vec<Reply>) -> sled::Result<()> {
    without_panic(|| {
        let mut batch = disk.batch();
        replies.extend(jobs.into_iter().map(|job| job(&mut batch)));
        disk.commit(batch)
    })
}

/// sled panics on some I/O errors. If that ended this thread, `/health` would go on saying that all is well.
pub fn without_panic<T>(work: impl FnOnce() -> sled::Result<T>) -> sled::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(io::Error::other("sled panicked").into()))
}
