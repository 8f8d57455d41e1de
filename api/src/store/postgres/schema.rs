//! The tables, which are created and brought up to date at start.

use deadpool_postgres::Client;

use super::Cause;

/// Step `n` takes the schema from version `n` to `n + 1`. A released step never changes.
const STEPS: &[&str] = &["
    CREATE TABLE schnapps_schema (version integer NOT NULL);
    INSERT INTO schnapps_schema VALUES (0);
    CREATE TABLE schnapps_games (
        id bytea PRIMARY KEY CHECK (length(id) = 16),
        revision bigint NOT NULL,
        updated timestamptz NOT NULL,
        start_key bytea UNIQUE CHECK (length(start_key) = 16),
        data bytea NOT NULL
    );
"];

/// The advisory lock that servers starting together take in turn.
const LOCK: i64 = i64::from_be_bytes(*b"schnapps");

pub async fn migrate(client: &mut Client) -> Result<(), Cause> {
    let transaction = client.transaction().await?;
    transaction.execute("SELECT pg_advisory_xact_lock($1)", &[&LOCK]).await?;
    // `to_regclass` would ask a cache, which can miss a table made while this waited for the lock.
    let lookup =
        "SELECT FROM pg_tables WHERE tablename = 'schnapps_schema' AND schemaname = ANY (current_schemas(false))";
    let version: i32 = match transaction.query(lookup, &[]).await?.len() {
        0 => 0,
        _ => transaction.query_one("SELECT version FROM schnapps_schema", &[]).await?.try_get(0)?,
    };
    let steps = usize::try_from(version).ok().and_then(|done| STEPS.get(done..));
    for step in steps.ok_or(format!("schema version {version} is from a later release"))? {
        transaction.batch_execute(step).await?;
        transaction.execute("UPDATE schnapps_schema SET version = version + 1", &[]).await?;
    }
    Ok(transaction.commit().await?)
}
