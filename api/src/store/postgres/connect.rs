//! Finds the host that answers and is of the wanted kind.

use std::sync::Mutex;
use std::time::Instant;

use rand::seq::SliceRandom;
use tokio::net::lookup_host;
use tokio::time::timeout;
use tokio_postgres::config::SslMode;
use tokio_postgres::error::SqlState;

use super::connection::{Connection, Role};
use super::hosts::{Host, Route, hosts};
use super::options::Options;
use super::tls::Tls;
use super::{Cause, PATIENCE, explain, lock};

/// Why a server is not of the wanted kind, if it is not.
type Objection = fn(Role) -> Option<&'static str>;

const ANY: Objection = |_| None;
const STANDBY: Objection = |role| (!role.standby).then_some("it is not a standby");
/// For each `target_session_attrs`, what is asked of the hosts in each round through them.
const ROUNDS: &[(&str, &[Objection])] = &[
    ("any", &[ANY]),
    ("read-write", &[|role| role.read_only.then_some("it is read-only")]),
    ("read-only", &[|role| (!role.read_only).then_some("it is not read-only")]),
    ("primary", &[|role| role.standby.then_some("it is a standby")]),
    ("standby", &[STANDBY]),
    ("prefer-standby", &[STANDBY, ANY]),
];

pub struct Connector {
    hosts: Vec<Host>,
    tls: Tls,
    rounds: &'static [Objection],
    shuffle: bool,
    /// The route that worked last is tried first, and those that let us down last, so that a silent
    /// host is waited for once and not by every new connection.
    latest: Mutex<Option<Route>>,
    failures: Mutex<Vec<(Route, Instant)>>,
}

impl Connector {
    pub fn new(url: &str) -> Result<Self, Cause> {
        let options = Options::gather(url)?;
        Ok(Self {
            hosts: hosts(&options)?,
            tls: Tls::new(&options)?,
            rounds: options.choice("target_session_attrs", ROUNDS)?.unwrap_or(&[ANY]),
            shuffle: options.choice("load_balance_hosts", &[("disable", false), ("random", true)])?.unwrap_or(false),
            latest: Mutex::default(),
            failures: Mutex::default(),
        })
    }

    /// Where it leads, without the password.
    pub fn place(&self) -> String {
        let hosts: Vec<_> = self.hosts.iter().map(Host::place).collect();
        format!("postgres://{}/{}", hosts.join(","), self.hosts[0].config.get_dbname().unwrap_or_default())
    }

    pub fn distrust(&self, route: Route) {
        lock(&self.latest).take_if(|latest| *latest == route);
        let mut failures = lock(&self.failures);
        // A name's addresses change over the months, so old ones must not pile up.
        failures.retain(|&(failed, when)| failed != route && when.elapsed().as_secs() < 86_400);
        failures.push((route, Instant::now()));
    }

    pub async fn connect(&self) -> Result<Connection, Cause> {
        let mut refusals = Vec::new();
        for &objection in self.rounds {
            refusals.clear();
            for index in self.in_order((0..self.hosts.len()).collect(), |index, failed| failed.host == index) {
                match self.connect_host(index, objection).await {
                    Ok(connection) => return Ok(connection),
                    Err(cause) if self.hosts.len() == 1 => refusals.push(explain(&*cause)),
                    Err(cause) => refusals.push(format!("{}: {}", self.hosts[index].place(), explain(&*cause))),
                }
            }
        }
        Err(refusals.join("; ").into())
    }

    fn in_order<T: Copy>(&self, mut items: Vec<T>, is_on: impl Fn(T, Route) -> bool) -> Vec<T> {
        if self.shuffle {
            items.shuffle(&mut rand::rng());
        }
        let latest = lock(&self.latest).filter(|_| !self.shuffle);
        let failures = lock(&self.failures);
        items.sort_by_key(|&item| {
            let worked = latest.is_some_and(|latest| is_on(item, latest));
            (!worked, failures.iter().rposition(|&(failed, _)| is_on(item, failed)))
        });
        items
    }

    async fn connect_host(&self, index: usize, objection: Objection) -> Result<Connection, Cause> {
        let host = &self.hosts[index];
        let patience = *host.config.get_connect_timeout().unwrap_or(&PATIENCE);
        let addresses = if host.is_socket() || host.address.is_some() {
            vec![host.address]
        } else {
            let found = timeout(patience, lookup_host((host.name.as_str(), host.port))).await;
            let found = found.unwrap_or_else(|late| Err(late.into()));
            found
                .inspect_err(|_| self.distrust(Route { host: index, address: None }))?
                .map(|found| Some(found.ip()))
                .collect()
        };
        let mut refusals = Vec::new();
        for route in
            self.in_order(addresses.into_iter().map(|address| Route { host: index, address }).collect(), |a, b| a == b)
        {
            match timeout(patience, self.log_in(route)).await {
                Ok(Ok(connection)) => match objection(connection.role) {
                    Some(objection) => refusals.push(format!("{objection}, against target_session_attrs")),
                    None => {
                        *lock(&self.latest) = Some(route);
                        return Ok(connection);
                    }
                },
                Ok(Err(cause)) => refusals.push(explain(&*cause)),
                Err(_) => refusals.push("no connection in time".into()),
            }
            self.distrust(route);
        }
        refusals.dedup();
        Err(refusals.join("; ").into())
    }

    async fn log_in(&self, route: Route) -> Result<Connection, Cause> {
        let mut config = self.hosts[route.host].config.clone();
        match route.address {
            Some(address) => config.hostaddr(address).ssl_mode(self.tls.mode),
            // A Unix socket crosses no network, and PostgreSQL offers no TLS on it.
            None => config.ssl_mode(SslMode::Disable),
        };
        let tls = &self.tls.connector;
        let (client, socket) = match config.connect(tls.clone()).await {
            Err(error) if self.tls.optional && error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION) => {
                config.ssl_mode(SslMode::Disable).connect(tls.clone()).await.map_err(|_| error)?
            }
            connected => connected?,
        };
        // Whoever uses the client is told when the socket fails.
        Connection::set_up(client, tokio::spawn(async move { drop(socket.await) }), tls.clone(), route).await
    }
}
