//! A limited number of connections. A statement keeps its place among them until it has ended in the
//! database, even if nobody waits for it any more.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::join_all;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
use tokio_postgres::Row;
use tokio_postgres::error::{DbError, Severity, SqlState};

use super::connect::Connector;
use super::connection::{Connection, Value};
use super::{Cause, PATIENCE, lock};

type Rows = Result<Vec<Row>, Cause>;

/// Long enough to wait out a silent host and get an answer from the next.
const LONGEST_WAIT: Duration = PATIENCE.saturating_mul(2);

pub struct Query {
    pub sql: &'static str,
    pub values: Vec<Value>,
    /// Whether it does no harm to run it twice.
    pub repeatable: bool,
}

pub struct Pool {
    connector: Connector,
    places: Arc<Semaphore>,
    idle: Mutex<Idle>,
    /// The runtime that opened the store. On an HTTP worker's runtime, a connection would end with that
    /// worker at shutdown, while another worker's request may be using it.
    home: Handle,
}

#[derive(Default)]
struct Idle {
    connections: Vec<Connection>,
    /// Counts the times that all were given up. One that was busy then does not come back either.
    generation: u64,
}

impl Pool {
    pub fn new(connector: Connector, first: Connection, size: usize) -> Arc<Self> {
        let idle = Mutex::new(Idle { connections: vec![first], generation: 0 });
        Arc::new(Self { connector, places: Arc::new(Semaphore::new(size)), idle, home: Handle::current() })
    }

    pub async fn query(self: &Arc<Self>, query: Query) -> Rows {
        let place = timeout(PATIENCE, self.places.clone().acquire_owned()).await;
        let place = place.map_err(|_| "no free connection in time")?.map_err(|_| "the store is closed")?;
        let (pool, (reply, answer)) = (self.clone(), oneshot::channel());
        self.home.spawn(async move {
            pool.run(query, reply).await;
            drop(place);
        });
        timeout(LONGEST_WAIT, answer).await.map_err(|_| "no answer in time")??
    }

    pub async fn close(&self) {
        self.places.close();
        let connections = std::mem::take(&mut lock(&self.idle).connections);
        join_all(connections.into_iter().map(Connection::close)).await;
    }

    async fn run(&self, mut query: Query, reply: oneshot::Sender<Rows>) {
        loop {
            let (reused, generation) = self.take_idle();
            let may_repeat = std::mem::take(&mut query.repeatable) && reused.is_some();
            let mut connection = match reused {
                Some(connection) => connection,
                None => match self.connector.connect().await {
                    Ok(connection) => connection,
                    Err(cause) => return drop(reply.send(Err(cause))),
                },
            };
            if reply.is_closed() {
                return self.put_back(connection, generation);
            }
            let Ok(result) = timeout(PATIENCE, connection.query(query.sql, &query.values)).await else {
                self.connector.distrust(connection.route);
                self.give_up(generation);
                drop(reply.send(Err("no answer in time".into())));
                return connection.abandon().await;
            };
            match result.as_ref().map_or_else(Aftermath::of, |_| Aftermath::Sound) {
                Aftermath::Sound => self.put_back(connection, generation),
                Aftermath::Doubtful => connection.close().await,
                Aftermath::ReadOnly => {
                    self.connector.distrust(connection.route);
                    self.give_up(generation);
                    connection.close().await;
                }
                Aftermath::Cut => {
                    self.give_up(generation);
                    if may_repeat {
                        continue;
                    }
                }
            }
            return drop(reply.send(result.map_err(Cause::from)));
        }
    }

    fn take_idle(&self) -> (Option<Connection>, u64) {
        let mut idle = lock(&self.idle);
        let open = std::iter::from_fn(|| idle.connections.pop()).find(|connection| !connection.client.is_closed());
        (open, idle.generation)
    }

    fn put_back(&self, connection: Connection, generation: u64) {
        let mut idle = lock(&self.idle);
        if idle.generation == generation {
            idle.connections.push(connection);
        } else {
            self.home.spawn(connection.close());
        }
    }

    /// What cut one connection has most likely cut the others, and each would cost a request to find out.
    fn give_up(&self, generation: u64) {
        let mut idle = lock(&self.idle);
        if idle.generation == generation {
            idle.generation += 1;
            idle.connections.drain(..).for_each(|connection| drop(self.home.spawn(connection.close())));
        }
    }
}

/// What a statement's end says about its connection.
enum Aftermath {
    Sound,
    /// A statement that was prepared before its table changed can fail for ever.
    Doubtful,
    /// It may lead to a former primary.
    ReadOnly,
    Cut,
}

impl Aftermath {
    fn of(error: &tokio_postgres::Error) -> Self {
        match error.as_db_error().filter(|error| error.parsed_severity() == Some(Severity::Error)).map(DbError::code) {
            Some(&SqlState::QUERY_CANCELED) => Self::Sound,
            Some(&SqlState::READ_ONLY_SQL_TRANSACTION) => Self::ReadOnly,
            Some(_) => Self::Doubtful,
            None => Self::Cut,
        }
    }
}
