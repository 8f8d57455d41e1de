//! The tables, which are created and brought up to date at start.

use tokio_postgres::Client;

use super::connection::BEGIN;
use super::{Cause, MIGRATION_PATIENCE};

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

/// It prepares no statement, as it may run through a pooler. With a current schema it only reads.
/// After an error the transaction is left open, and ends with the connection.
pub async fn migrate(client: &Client) -> Result<(), Cause> {
    let patience = MIGRATION_PATIENCE.as_millis();
    let begin = format!("{BEGIN}; SET LOCAL statement_timeout = {patience}; SELECT pg_advisory_xact_lock({LOCK})");
    client.batch_execute(&begin).await?;
    // `to_regclass` would ask a cache, which can miss a table made while this waited for the lock.
    let lookup =
        "SELECT FROM pg_tables WHERE tablename = 'schnapps_schema' AND schemaname = ANY (current_schemas(false))";
    let version: i32 = match client.query_typed(lookup, &[]).await?.len() {
        0 => 0,
        _ => client.query_typed_one("SELECT version FROM schnapps_schema", &[]).await?.try_get(0)?,
    };
    let steps = usize::try_from(version).ok().and_then(|done| STEPS.get(done..));
    for step in steps.ok_or(format!("schema version {version} is from a later release"))? {
        client.batch_execute(&format!("{step}; UPDATE schnapps_schema SET version = version + 1")).await.map_err(
            |error| format!("making the tables, which needs a role that may create them: {}", super::explain(&error)),
        )?;
    }
    Ok(client.batch_execute("COMMIT").await?)
}
