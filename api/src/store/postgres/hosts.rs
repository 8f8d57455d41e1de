//! From the options to the settings for each host.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, SslNegotiation};

use super::options::{Options, files};
use super::{Cause, PATIENCE};

/// A host's place in the list, and one of its addresses unless it is a Unix socket.
#[derive(Clone, Copy, PartialEq)]
pub struct Route {
    pub host: usize,
    pub address: Option<IpAddr>,
}

/// Below the time after which common firewalls and load balancers forget a quiet connection.
const KEEPALIVE_SECONDS: u32 = 60;

pub struct Host {
    /// A name, an address, or the directory of a Unix socket.
    pub name: String,
    /// Where to go without looking the name up.
    pub address: Option<IpAddr>,
    pub port: u16,
    pub config: Config,
}

impl Host {
    pub fn is_socket(&self) -> bool {
        cfg!(unix) && self.address.is_none() && self.name.starts_with('/')
    }

    pub fn place(&self) -> String {
        let Self { name, port, .. } = self;
        if name.contains(':') { format!("[{name}]:{port}") } else { format!("{name}:{port}") }
    }
}

/// There is at least one.
pub fn hosts(options: &Options) -> Result<Vec<Host>, Cause> {
    let (names, addresses, ports) = (options.list("host"), options.list("hostaddr"), options.list("port"));
    let count = names.len().max(addresses.len()).max(1);
    if ![0, count].contains(&names.len()) || ![0, count].contains(&addresses.len()) {
        return Err("host and hostaddr must be lists of the same length".into());
    }
    if ports.len() > 1 && ports.len() != count {
        return Err("there must be one port, or one for each host".into());
    }
    let user = options.get("user").map_or_else(whoami::username, |user| Ok(user.to_owned()));
    let user = user.map_err(|error| format!("name a user, as this process has none: {error}"))?;
    let database = options.get("dbname").unwrap_or(&user);
    let passfile = options.get("passfile").map(PathBuf::from).or_else(|| files::own_file(".pgpass"));
    let mut shared = shared_config(options)?;
    shared.user(&user).dbname(database);

    let host = |index: usize| {
        let [name, address, port] = [names.get(index), addresses.get(index), ports.get(index).or(ports.first())]
            .map(|item| item.copied().filter(|item| !item.is_empty()));
        let name = name.or(address).unwrap_or(default_host());
        let address = address.map(str::parse).transpose().map_err(|_| "hostaddr must be an IP address")?;
        let port = port.map_or(Some(5432), |port| port.trim().parse().ok().filter(|&port: &u16| port > 0));
        let port = port.ok_or("port must be a number from 1 to 65535")?;
        let listed_as = if name == default_host() { "localhost" } else { name };
        let listed = || files::password(passfile.as_ref()?, [listed_as, &port.to_string(), database, &user]);
        let mut config = shared.clone();
        if let Some(password) = options.get("password").map(str::to_owned).or_else(listed) {
            config.password(password);
        }
        config.host(name).port(port);
        Ok(Host { name: name.to_owned(), address, port, config })
    };
    (0..count).map(host).collect()
}

/// libpq has this built in. Linux distributions choose the first directory.
fn default_host() -> &'static str {
    let sockets = ["/var/run/postgresql", "/tmp"].into_iter().find(|directory| Path::new(directory).is_dir());
    sockets.filter(|_| cfg!(unix)).unwrap_or("localhost")
}

fn shared_config(options: &Options) -> Result<Config, Cause> {
    let seconds = |seconds: u32| Duration::from_secs(seconds.into());
    let mut config = Config::new();
    config
        .application_name(
            options.get("application_name").or(options.get("fallback_application_name")).unwrap_or("schnapps"),
        )
        .connect_timeout(options.number("connect_timeout")?.map_or(PATIENCE, seconds))
        .keepalives(options.get("keepalives").is_none() || options.number("keepalives")?.is_some())
        .keepalives_idle(seconds(options.number("keepalives_idle")?.unwrap_or(KEEPALIVE_SECONDS)));
    if let Some(interval) = options.number("keepalives_interval")? {
        config.keepalives_interval(seconds(interval));
    }
    if let Some(count) = options.number("keepalives_count")?.or(options.number("keepalives_retries")?) {
        config.keepalives_retries(count);
    }
    if let Some(milliseconds) = options.number("tcp_user_timeout")? {
        config.tcp_user_timeout(Duration::from_millis(milliseconds.into()));
    }
    if let Some(settings) = options.get("options") {
        config.options(settings);
    }
    let bindings = [
        ("disable", ChannelBinding::Disable),
        ("prefer", ChannelBinding::Prefer),
        ("require", ChannelBinding::Require),
    ];
    if let Some(binding) = options.choice("channel_binding", &bindings)? {
        config.channel_binding(binding);
    }
    let negotiations = [("postgres", SslNegotiation::Postgres), ("direct", SslNegotiation::Direct)];
    if let Some(negotiation) = options.choice("sslnegotiation", &negotiations)? {
        config.ssl_negotiation(negotiation);
    }
    Ok(config)
}
