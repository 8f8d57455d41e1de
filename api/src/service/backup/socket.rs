//! How `schnapps export` gets the games of a running server, which holds sled's lock.
//!
//! It is a Unix socket in the store's private directory, and not a route: only someone who could
//! read the files can use it. The server sends its lines, then an empty one to show that none is missing.

use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::TryStreamExt;
use tokio::io::{AsyncWriteExt, BufWriter};
use tokio::net::UnixListener;

use super::{Found, Line};
use crate::store::{Embedded, Store};

const NAME: &str = "export.sock";
/// The line in place of games that cannot be read.
pub const DAMAGE: &str = "damage";
/// The only line from a server whose store is closed, as on a full disk. Its files can then be read.
pub const CLOSED: &str = "closed";

fn at_socket<T>(data: &Path, open: impl FnOnce(PathBuf) -> io::Result<T>) -> io::Result<T> {
    let directory = Embedded::private_directory(data);
    if SocketAddr::from_pathname(directory.join(NAME)).is_ok() {
        return open(directory.join(NAME));
    }
    // A socket's path has room for about 100 bytes. On Linux an open directory has a short name.
    let directory = File::open(directory)?;
    open(format!("/proc/self/fd/{}/{NAME}", directory.as_raw_fd()).into())
}

pub fn connect(data: &Path) -> io::Result<UnixStream> {
    at_socket(data, UnixStream::connect)
}

/// The listening socket. Its file goes with it, so that the directory of a stopped server is plain files.
pub struct Listener {
    socket: UnixListener,
    file: PathBuf,
}

impl Listener {
    /// The caller holds the store's lock, so a socket that is there is left from a killed server.
    pub fn bind(data: &Path) -> io::Result<Self> {
        let file = Embedded::private_directory(data).join(NAME);
        let _ = fs::remove_file(&file);
        Ok(Self { socket: at_socket(data, UnixListener::bind)?, file })
    }

    pub async fn serve(self, store: Arc<dyn Store>) {
        loop {
            let Ok((stream, _)) = self.socket.accept().await else {
                // Most likely the process is out of file descriptors for a moment.
                tokio::time::sleep(Duration::from_secs(1)).await;
                continue;
            };
            let store = store.clone();
            tokio::spawn(async move {
                match send(store.as_ref(), stream).await {
                    Ok(()) => tracing::info!("the games were exported"),
                    Err(error) => tracing::warn!(%error, "an export broke off"),
                }
            });
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.file);
    }
}

async fn send(store: &dyn Store, stream: tokio::net::UnixStream) -> Result<(), Box<dyn Error + Send + Sync>> {
    let (mut walk, mut stream) = (pin!(super::walk(store)), BufWriter::new(stream));
    if let Err(error) = store.check().await {
        stream.get_mut().write_all(format!("{CLOSED}\n").as_bytes()).await?;
        return Err(error.into());
    }
    while let Some(found) = walk.try_next().await? {
        let line = match found {
            Found::Game(id, row) => Line::new(id, row).to_json(),
            Found::Damage => DAMAGE.to_owned(),
        };
        stream.write_all((line + "\n").as_bytes()).await?;
    }
    stream.write_all(b"\n").await?;
    Ok(stream.flush().await?)
}
