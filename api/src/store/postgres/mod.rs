//! Games in PostgreSQL, which any number of servers can share.

mod connect;
mod schema;
mod tls;

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use deadpool_postgres::{Client, Pool, PoolError};
use tokio::time::timeout;
use tokio_postgres::types::ToSql;

use super::{OpenError, PAGE, Row, Stamp, Store, StoreError, StoreResult};
use crate::store::id::{GameId, KeyHash, StartKey};

type Cause = Box<dyn Error + Send + Sync>;
type Values<'a> = &'a [&'a (dyn ToSql + Sync)];

/// How long to wait for a connection, and then for an answer, before the database counts as down.
const PATIENCE: Duration = Duration::from_secs(5);
const MIGRATION_PATIENCE: Duration = Duration::from_secs(60);
const SELECT: &str = "SELECT id, revision, extract(epoch FROM updated)::bigint, start_key, data FROM schnapps_games";

pub struct Postgres {
    pool: Pool,
    place: String,
    /// Set from a failure until a write succeeds. A full database still answers reads.
    troubled: AtomicBool,
}

impl Postgres {
    pub async fn open(url: &str, connections: usize) -> Result<Self, OpenError> {
        let failed = |place: &str, cause: Cause| OpenError::Failed { place: place.to_owned(), cause: explain(&*cause) };
        let (pool, place) = connect::pool(url, connections).map_err(|cause| failed("the database", cause))?;
        let store = Self { pool, place, troubled: false.into() };
        let migrate = async { timeout(MIGRATION_PATIENCE, schema::migrate(&mut store.client().await?)).await? };
        migrate.await.map_err(|cause| failed(&store.place, cause))?;
        Ok(store)
    }

    async fn client(&self) -> Result<Client, Cause> {
        timeout(PATIENCE, self.pool.get()).await.map_err(|_| "no connection in time")?.map_err(|error| match error {
            PoolError::Backend(cause) => cause.into(),
            other => other.into(),
        })
    }

    async fn query(&self, sql: &str, values: Values<'_>) -> StoreResult<Vec<tokio_postgres::Row>> {
        let client = self.client().await.map_err(|cause| self.failed(&*cause))?;
        let query = async { client.query(&client.prepare_cached(sql).await?, values).await };
        let cause: Cause = match timeout(PATIENCE, query).await {
            Ok(Ok(rows)) => return Ok(rows),
            Ok(Err(error)) => error.into(),
            Err(_) => "no answer in time".into(),
        };
        // The connection may be stuck, or lead to a former primary, so it is not used again.
        drop(Client::take(client));
        Err(self.failed(&*cause))
    }

    /// The number of rows that a statement with a `RETURNING` clause changed.
    async fn write(&self, sql: &str, values: Values<'_>) -> StoreResult<usize> {
        let changed = self.query(sql, values).await?.len();
        if changed > 0 && self.troubled.swap(false, Ordering::Relaxed) {
            tracing::info!("the database is back");
        }
        Ok(changed)
    }

    async fn write_row(&self, sql: &str, id: GameId, Row { stamp, data }: Row) -> StoreResult<bool> {
        let (revision, updated) = (stamp.revision.cast_signed(), stamp.updated.cast_signed());
        let start_key = stamp.start_key.as_ref().map(|key| key.0.as_slice());
        Ok(self.write(sql, &[&id.0.as_slice(), &revision, &updated, &start_key, &data]).await? == 1)
    }

    async fn select(&self, condition: &str, bytes: &[u8]) -> StoreResult<Vec<(GameId, Row)>> {
        let rows = self.query(&format!("{SELECT} WHERE {condition}"), &[&bytes]).await?;
        rows.iter().map(|row| decode(row).map_err(|cause| self.failed(&*cause))).collect()
    }

    fn failed(&self, cause: &dyn Error) -> StoreError {
        let cause = explain(cause);
        if !self.troubled.swap(true, Ordering::Relaxed) {
            tracing::error!(cause, "the database is unavailable");
        }
        StoreError::new(cause)
    }
}

fn decode(row: &tokio_postgres::Row) -> Result<(GameId, Row), Cause> {
    let stamp = Stamp {
        revision: row.try_get::<_, i64>(1)?.cast_unsigned(),
        updated: row.try_get::<_, i64>(2)?.cast_unsigned(),
        start_key: row.try_get::<_, Option<&[u8]>>(3)?.map(<[u8; 16]>::try_from).transpose()?.map(KeyHash),
    };
    Ok((GameId(row.try_get::<_, &[u8]>(0)?.try_into()?), Row { stamp, data: row.try_get(4)? }))
}

/// An error with its causes. Of each only the first line is kept: the database's DETAIL quotes rows.
fn explain(error: &dyn Error) -> String {
    let text = error.to_string();
    let line = text.lines().next().unwrap_or_default();
    error.source().map_or_else(|| line.to_owned(), |source| format!("{line}: {}", explain(source)))
}

#[async_trait]
impl Store for Postgres {
    fn name(&self) -> &'static str {
        "postgres"
    }

    fn place(&self) -> String {
        self.place.clone()
    }

    async fn load(&self, id: GameId) -> StoreResult<Option<Row>> {
        Ok(self.select("id = $1", &id.0).await?.pop().map(|(_, row)| row))
    }

    async fn started_by(&self, key: StartKey) -> StoreResult<Option<(GameId, Row)>> {
        Ok(self.select("start_key = $1", &key.0).await?.pop())
    }

    async fn insert(&self, id: GameId, row: Row) -> StoreResult<bool> {
        let sql = "INSERT INTO schnapps_games (id, revision, updated, start_key, data)
            VALUES ($1, $2, to_timestamp($3::bigint), $4, $5) ON CONFLICT DO NOTHING RETURNING 1";
        self.write_row(sql, id, row).await
    }

    async fn replace(&self, id: GameId, row: Row) -> StoreResult<bool> {
        let sql =
            "UPDATE schnapps_games SET revision = $2, updated = to_timestamp($3::bigint), start_key = $4, data = $5
            WHERE id = $1 AND revision = $2::bigint - 1 RETURNING 1";
        self.write_row(sql, id, row).await
    }

    async fn delete(&self, id: GameId) -> StoreResult<bool> {
        Ok(self.write("DELETE FROM schnapps_games WHERE id = $1 RETURNING 1", &[&id.0.as_slice()]).await? == 1)
    }

    async fn page(&self, after: Option<GameId>) -> StoreResult<Vec<(GameId, Row)>> {
        self.select(&format!("id > $1 ORDER BY id LIMIT {PAGE}"), after.as_ref().map_or(&[], |id| &id.0)).await
    }

    async fn expire(&self, before: u64) -> StoreResult<u64> {
        // It walks the primary key in short steps: an index on `updated` would slow every move.
        // The DELETE looks at `updated` itself, so a game that has just been played stays.
        let sql = "WITH step AS (SELECT id FROM schnapps_games WHERE id > $1 ORDER BY id LIMIT 2048),
            gone AS (DELETE FROM schnapps_games
                WHERE id = ANY (ARRAY(SELECT id FROM step)) AND updated < to_timestamp($2::bigint) RETURNING 1)
            SELECT id, (SELECT count(*) FROM gone) FROM step ORDER BY id DESC LIMIT 1";
        let (mut after, mut expired) = (Vec::<u8>::new(), 0);
        while let Some(row) = self.query(sql, &[&after, &before.cast_signed()]).await?.pop() {
            after = row.get(0);
            expired += row.get::<_, i64>(1).cast_unsigned();
        }
        Ok(expired)
    }

    async fn check(&self) -> StoreResult<()> {
        if self.troubled.load(Ordering::Relaxed) {
            self.write("UPDATE schnapps_schema SET version = version RETURNING 1", &[]).await.map(drop)
        } else {
            // It writes nothing, but a read-only database refuses it.
            self.query("UPDATE schnapps_games SET revision = revision WHERE false", &[]).await.map(drop)
        }
    }

    async fn close(&self) {
        self.pool.close();
    }
}
