//! A client's socket, which fails when the client has gone or has stopped reading. actix then drops
//! the request's future, and with it the work that it waits for.
//!
//! A client that has gone looks just like one that has only closed its sending side and waits for its
//! answer, as `nc` and some `wget`s do. Writing tells them apart. So while such a client waits, it is
//! sent the bytes with which every answer starts, one at a time, and the answer then goes without them.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

const START_OF_EVERY_ANSWER: &[u8] = b"HTTP/1.";
/// It doubles with each byte, which gives a distant client's refusal more than two seconds to come back.
const FIRST_PAUSE: Duration = Duration::from_millis(20);

pub struct Connection {
    stream: TcpStream,
    send_timeout: Duration,
    /// Runs while the client takes nothing of what is written.
    stall: Option<Pin<Box<Sleep>>>,
    /// Whether something has been read since the last write.
    owes_answer: bool,
    /// Runs until the next byte is sent ahead.
    probe: Option<Pin<Box<Sleep>>>,
    sent_ahead: usize,
}

impl Connection {
    pub fn new(stream: TcpStream, send_timeout: Duration) -> Self {
        // Linux can buffer a whole large answer, so that no write waits. It then has to keep the time itself.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(send_timeout));
        Self { stream, send_timeout, stall: None, owes_answer: false, probe: None, sent_ahead: 0 }
    }

    fn poll_stall(&mut self, context: &mut Context<'_>) -> Poll<io::Result<usize>> {
        let stall = self.stall.get_or_insert_with(|| Box::pin(sleep(self.send_timeout)));
        ready!(stall.as_mut().poll(context));
        // The system would otherwise keep the unsent bytes after the close.
        let _ = self.stream.set_zero_linger();
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn send_ahead_if_due(&mut self, context: &mut Context<'_>) -> io::Result<()> {
        while self.probe.as_mut().is_some_and(|probe| probe.as_mut().poll(context).is_ready()) {
            match self.stream.try_write(&START_OF_EVERY_ANSWER[self.sent_ahead..][..1]) {
                Ok(bytes) => self.sent_ahead += bytes,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
            let has_more = self.sent_ahead < START_OF_EVERY_ANSWER.len();
            self.probe = has_more.then(|| Box::pin(sleep(FIRST_PAUSE * (1 << self.sent_ahead))));
        }
        Ok(())
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        if buffer.remaining() < room {
            self.owes_answer = true;
        } else if room > 0 && self.owes_answer && self.sent_ahead == 0 {
            self.probe.get_or_insert_with(|| Box::pin(sleep(FIRST_PAUSE)));
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Connection {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        (self.owes_answer, self.probe) = (false, None);
        if self.sent_ahead > 0 {
            // actix writes the head of an answer in one piece.
            return Poll::Ready(Ok(std::mem::take(&mut self.sent_ahead)));
        }
        let written = match parts {
            // `send` costs less than `writev`.
            [bytes] => Pin::new(&mut self.stream).poll_write(context, bytes),
            _ => Pin::new(&mut self.stream).poll_write_vectored(context, parts),
        };
        if written.is_pending() {
            return self.poll_stall(context);
        }
        self.stall = None;
        written
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// actix calls this whenever it is woken and has nothing to write, so never in the middle of an answer.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(self.send_ahead_if_due(context))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
