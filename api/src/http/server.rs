//! Listening. It is what actix-web's `HttpServer` does, but over [`Connection`]s.

use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::time::Duration;

use actix_http::HttpService;
use actix_server::ServerBuilder;
use actix_service::{IntoServiceFactory, ServiceFactoryExt, fn_service, map_config};
use actix_web::dev::AppConfig;
use tokio::net::{TcpSocket, TcpStream};

use crate::http::app::{Shared, app};
use crate::http::connection::Connection;

/// Connections that the system holds while the server has no room for them.
const BACKLOG: u32 = 1024;
const SLOWEST_HEAD: Duration = Duration::from_secs(5);
const SLOWEST_CLOSE: Duration = Duration::from_secs(1);
/// How long running requests get to finish after a stop signal.
const GRACE_SECONDS: u64 = 60;

#[derive(Clone, Copy)]
pub struct ConnectionLimits {
    pub workers: usize,
    pub connections_a_worker: usize,
    pub keep_alive: Duration,
    pub send_timeout: Duration,
}

/// Listens on each address of the host that can be had, and on one at least.
pub fn listen(host: &str, port: u16) -> io::Result<Vec<TcpListener>> {
    let (mut listeners, mut failure) = (Vec::new(), io::Error::other("the host has no address"));
    for address in (host, port).to_socket_addrs()? {
        match listen_at(address) {
            Ok(listener) => listeners.push(listener),
            Err(error) => failure = error,
        }
    }
    if listeners.is_empty() { Err(failure) } else { Ok(listeners) }
}

fn listen_at(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // It lets a restart have its port at once. On Windows it would let in a second server.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)?.into_std()
}

pub fn build(listeners: Vec<TcpListener>, shared: Shared, limits: ConnectionLimits) -> io::Result<ServerBuilder> {
    let mut server = ServerBuilder::new()
        .workers(limits.workers)
        .max_concurrent_connections(limits.connections_a_worker)
        .shutdown_timeout(GRACE_SECONDS);
    for listener in listeners {
        let (shared, stopping) = (shared.clone(), server.graceful_shutdown_signal());
        server = server.listen(listener.local_addr()?.to_string(), listener, move || {
            let stopping = stopping.clone();
            let app = app(shared.clone()).into_factory().map_err(|error| error.error_response());
            let http = HttpService::build()
                .keep_alive(limits.keep_alive)
                .client_request_timeout(SLOWEST_HEAD)
                .client_disconnect_timeout(SLOWEST_CLOSE)
                // Idle connections would otherwise hold up a stop for as long as they are kept alive.
                .graceful_shutdown_signal(move || {
                    let stopping = stopping.clone();
                    async move { stopping.notified().await }
                })
                .h1(map_config(app, |()| AppConfig::default()));
            let accept = move |stream: TcpStream| async move {
                let _ = stream.set_nodelay(true);
                let peer = stream.peer_addr().ok();
                Ok((Connection::new(stream, limits.send_timeout), peer))
            };
            fn_service(accept).and_then(http)
        })?;
    }
    tracing::debug!(connections = limits.workers * limits.connections_a_worker, "the most connections");
    Ok(server)
}
