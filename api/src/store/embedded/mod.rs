//! Games in a directory, in sled.

mod disk;
mod layout;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use async_trait::async_trait;
use crossbeam_channel::Sender;
use tokio::sync::oneshot;

use super::{OpenError, Row, Store, StoreError, StoreResult};
use crate::store::id::{GameId, StartKey};
use disk::Disk;
use writer::{Message, Reply, State};

pub struct Embedded {
    data: PathBuf,
    state: Arc<State>,
    writer: Sender<Message>,
}

impl Embedded {
    /// The part of a data directory that only its owner may enter.
    pub fn private_directory(data: &Path) -> PathBuf {
        data.join("sled")
    }

    pub fn open(data: &Path) -> Result<Self, OpenError> {
        let data = std::path::absolute(data).unwrap_or_else(|_| data.to_owned());
        let failed = |cause: String| OpenError::Failed { place: data.display().to_string(), cause };
        let directory = Self::private_directory(&data);
        let disk = Disk::open(&directory).map_err(|error| match error {
            // sled has no error kind for this.
            _ if error.to_string().contains("could not acquire lock") => OpenError::InUse(data.clone()),
            sled::Error::Io(error) => failed(error.to_string()),
            _ => failed(error.to_string()),
        })?;
        let state = Arc::new(State::new(disk));
        let (writer, messages) = crossbeam_channel::unbounded();
        let shared = state.clone();
        let write = move || writer::run(directory, &shared, messages);
        thread::Builder::new().name("store-writer".into()).spawn(write).map_err(|error| failed(error.to_string()))?;
        Ok(Self { data, state, writer })
    }

    fn read(&self, key: layout::Key) -> StoreResult<Option<sled::IVec>> {
        self.state.disk()?.read(key).map_err(|error| {
            tracing::error!(%error, "the store cannot read");
            StoreError::new(error)
        })
    }

    /// Does the work on the writer's thread, and answers when it is durable.
    async fn commit<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Disk) -> sled::Result<T> + Send + 'static,
    ) -> StoreResult<T> {
        self.state.disk()?;
        let (reply, answer) = oneshot::channel();
        let job = move |disk: &Disk| work(disk).map(|value| Box::new(move || drop(reply.send(value))) as Reply);
        let _ = self.writer.send(Message::Job(Box::new(job)));
        answer.await.map_err(|_| self.state.disk().err().unwrap_or_else(|| StoreError::new("a write failed")))
    }
}

#[async_trait]
impl Store for Embedded {
    fn name(&self) -> &'static str {
        "sled"
    }

    fn place(&self) -> String {
        self.data.display().to_string()
    }

    async fn load(&self, id: GameId) -> StoreResult<Option<Row>> {
        Ok(self.read(layout::game_key(id))?.map(|value| layout::decode(&value)))
    }

    async fn started_by(&self, key: StartKey) -> StoreResult<Option<(GameId, Row)>> {
        let Some(id) = self.read(layout::start_key(key))?.and_then(|value| layout::id(&value)) else { return Ok(None) };
        Ok(self.load(id).await?.map(|row| (id, row)))
    }

    async fn insert(&self, id: GameId, row: Row) -> StoreResult<bool> {
        self.commit(move |disk| disk.insert(id, &row)).await
    }

    async fn replace(&self, id: GameId, row: Row) -> StoreResult<bool> {
        self.commit(move |disk| disk.replace(id, &row)).await
    }

    async fn delete(&self, id: GameId) -> StoreResult<bool> {
        self.commit(move |disk| disk.delete(id)).await
    }

    async fn page(&self, after: Option<GameId>) -> StoreResult<Vec<(GameId, Row)>> {
        self.commit(move |disk| disk.page(after)).await
    }

    async fn expire(&self, before: u64) -> StoreResult<u64> {
        let (mut after, mut expired) = (None, 0);
        loop {
            // A page at a time, so that moves get their turn in between.
            let expire_page = move |disk: &Disk| {
                let page = disk.page(after)?;
                let old = page.iter().filter(|(_, row)| row.stamp.updated < before);
                let count = old.map(|(id, _)| disk.delete(*id).map(u64::from)).sum::<sled::Result<u64>>()?;
                Ok(page.last().map(|(id, _)| (*id, count)))
            };
            let Some((last, count)) = self.commit(expire_page).await? else { return Ok(expired) };
            (after, expired) = (Some(last), expired + count);
        }
    }

    async fn check(&self) -> StoreResult<()> {
        self.state.disk().map(drop)
    }

    async fn close(&self) {
        let (reply, closed) = oneshot::channel();
        let _ = self.writer.send(Message::Close(reply));
        let _ = closed.await;
    }
}
