//! From a database URL to a pool of connections.

use deadpool_postgres::{Connect, Manager, ManagerConfig, Pool};
use futures_util::future::BoxFuture;
use percent_encoding::percent_decode_str;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tokio_postgres::config::Host;
use tokio_postgres::{Client, Config, Error};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{Cause, PATIENCE, tls};

/// A commit must wait for the disk, and racing writes must lose without an error, whatever the
/// database's defaults are.
const SESSION: &str = "
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed';
";

/// The pool, which has not connected yet, and where it leads.
pub fn pool(url: &str, connections: usize) -> Result<(Pool, String), Cause> {
    if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
        return Err("write the URL like postgres://user:password@host:5432/database".into());
    }
    // tokio-postgres knows neither `sslrootcert` nor the modes that verify.
    let (address, query) = url.split_once('?').unwrap_or((url, ""));
    let mut options: Vec<_> = query.split('&').filter(|option| !option.is_empty()).collect();
    let mut take = |prefix: &str| {
        let option = options.extract_if(.., |option| option.starts_with(prefix)).last()?;
        Some(percent_decode_str(&option[prefix.len()..]).decode_utf8_lossy().into_owned())
    };
    let (mode, tls) = tls::connector(take("sslmode=").as_deref(), take("sslrootcert=").as_deref())?;

    let mut config: Config = format!("{address}?{}", options.join("&")).parse()?;
    config.ssl_mode(mode);
    if config.get_application_name().is_none() {
        config.application_name("schnapps");
    }
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(PATIENCE);
    }
    let place = place(&config);
    let manager = Manager::from_connect(config, Connector { tls, home: Handle::current() }, ManagerConfig::default());
    Ok((Pool::builder(manager).max_size(connections).build()?, place))
}

fn place(config: &Config) -> String {
    let host = match config.get_hosts().first() {
        Some(Host::Tcp(name)) => name.clone(),
        #[cfg(unix)]
        Some(Host::Unix(directory)) => directory.display().to_string(),
        None => String::new(),
    };
    let port = config.get_ports().first().unwrap_or(&5432);
    format!("postgres://{host}:{port}/{}", config.get_dbname().or(config.get_user()).unwrap_or_default())
}

/// Runs every connection on the runtime that opened the store. On an HTTP worker's runtime it would
/// end with that worker at shutdown, while another worker's request may be using it.
struct Connector {
    tls: MakeRustlsConnect,
    home: Handle,
}

impl Connect for Connector {
    fn connect(&self, config: &Config) -> BoxFuture<'_, Result<(Client, JoinHandle<()>), Error>> {
        let (config, tls) = (config.clone(), self.tls.clone());
        let connecting = self.home.spawn(async move {
            let (client, connection) = config.connect(tls).await?;
            // Whoever uses the client is told when the connection fails.
            let task = tokio::spawn(async move { drop(connection.await) });
            client.batch_execute(SESSION).await?;
            Ok((client, task))
        });
        Box::pin(async move {
            let _abandon = AbortOnDrop(connecting.abort_handle());
            connecting.await.expect("the runtime outlives the store")
        })
    }
}

/// Ends an attempt that nobody waits for, or a silent database would collect them.
struct AbortOnDrop(tokio::task::AbortHandle);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}
