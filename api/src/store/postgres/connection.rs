//! One connection, straight to PostgreSQL or through a pooler.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::join3;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Error, Row, SimpleQueryMessage, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::Cause;
use super::backend::announced_process;
use super::hosts::Route;

pub type Value = (Box<dyn ToSql + Send + Sync>, Type);

/// How long a connection that is given up may take to end its statement.
const FAREWELL: Duration = Duration::from_secs(1);

/// A commit must wait for the disk, whatever the database's default is. And the database must give a
/// statement up before this server does, or backends would gather behind a lock.
macro_rules! settings {
    ($local:literal) => {
        concat!(
            "SELECT CASE WHEN current_setting('synchronous_commit') = 'off'
                THEN set_config('synchronous_commit', 'on', ",
            $local,
            ") END, CASE WHEN current_setting('statement_timeout')::interval NOT BETWEEN '1ms' AND '4s'
                THEN set_config('statement_timeout', '4s', ",
            $local,
            ") END"
        )
    };
}

/// Under `read committed`, racing writes lose without an error.
const SESSION: &str = concat!("SET default_transaction_isolation = 'read committed'; ", settings!(false));
pub const BEGIN: &str = concat!("BEGIN ISOLATION LEVEL READ COMMITTED; ", settings!(true));

#[derive(Clone, Copy)]
pub struct Role {
    pub standby: bool,
    pub read_only: bool,
}

pub struct Connection {
    pub client: Client,
    pub role: Role,
    pub route: Route,
    /// `None` behind a pooler. There each transaction may get another session, which other clients
    /// use too, so nothing is prepared or set beyond a transaction.
    prepared: Option<HashMap<&'static str, Statement>>,
    tls: MakeRustlsConnect,
    socket: Socket,
}

impl Connection {
    pub async fn set_up(
        client: Client,
        socket: JoinHandle<()>,
        tls: MakeRustlsConnect,
        route: Route,
    ) -> Result<Self, Cause> {
        let socket = Socket(socket);
        let sql = "SELECT pg_backend_pid(), pg_is_in_recovery(), current_setting('transaction_read_only')";
        let row = client.simple_query(sql).await?.into_iter().find_map(|message| match message {
            SimpleQueryMessage::Row(row) => Some(row),
            _ => None,
        });
        let row = row.ok_or("the server does not answer as PostgreSQL does")?;
        let role = Role { standby: row.try_get(1)? == Some("t"), read_only: row.try_get(2)? == Some("on") };
        let process = row.try_get(0)?.unwrap_or_default().parse()?;
        let direct = announced_process(&client).await == Some(process);
        if direct {
            client.batch_execute(SESSION).await?;
        }
        tracing::debug!(pooler = !direct, "connected to the database");
        Ok(Self { client, role, route, prepared: direct.then(HashMap::new), tls, socket })
    }

    /// Runs a statement as a transaction of its own.
    pub async fn query(&mut self, sql: &'static str, values: &[Value]) -> Result<Vec<Row>, Error> {
        let client = &self.client;
        let typed: Vec<_> =
            values.iter().map(|(value, kind)| (&**value as &(dyn ToSql + Sync), kind.clone())).collect();
        let Some(prepared) = &mut self.prepared else {
            // The three are sent in this order, in one round trip. After an error, COMMIT rolls back.
            let (begun, rows, committed) =
                join3(client.batch_execute(BEGIN), client.query_typed(sql, &typed), client.batch_execute("COMMIT"))
                    .await;
            return begun.and(rows).and_then(|rows| committed.map(|()| rows));
        };
        let (values, kinds): (Vec<_>, Vec<_>) = typed.into_iter().unzip();
        if !prepared.contains_key(sql) {
            prepared.insert(sql, client.prepare_typed(sql, &kinds).await?);
        }
        client.query(&prepared[sql], &values).await
    }

    /// Ends a statement that has not answered. Closing the socket would not: a backend that waits, as
    /// for a standby to confirm its commit, does not notice that, and keeps its place in the database.
    pub async fn abandon(self) {
        let token = self.client.cancel_token();
        let cancel = async {
            token.cancel_query(self.tls.clone()).await?;
            // A pooler passes the request on only while its client is there.
            self.client.check_connection().await
        };
        drop(timeout(FAREWELL, cancel).await);
        self.close().await;
    }

    /// Says goodbye, which keeps a complaint out of the database's log.
    pub async fn close(self) {
        let Self { client, prepared, mut socket, .. } = self;
        drop((client, prepared));
        drop(timeout(FAREWELL / 10, &mut socket.0).await);
    }
}

/// The task that reads and writes the socket. Left alone, it would wait for a silent server for ever.
struct Socket(JoinHandle<()>);

impl Drop for Socket {
    fn drop(&mut self) {
        self.0.abort();
    }
}
