//! Frames in and out of one WebSocket, and the ways in which it ends.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::SinkExt;
use tokio::time::timeout;

/// Time for a client that has fallen behind to read up to the close frame.
const PATIENCE: Duration = Duration::from_secs(30);

/// Why a connection ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// The client has closed in good order.
    Left,
    /// The client has failed, or the network has.
    Gone,
    Refused,
    NoCommonProtocol,
    NoHandshake,
    TooSlow,
    Revoked,
    TooLarge,
    Broken,
    Stopping,
}

impl End {
    fn close_frame(self) -> Option<CloseFrame> {
        let (code, reason) = match self {
            Self::Left | Self::Gone => return None,
            Self::Refused => (1008, "handshake refused"),
            Self::NoCommonProtocol => (1002, "protocol mismatch"),
            Self::NoHandshake => (1008, "handshake timeout"),
            Self::TooSlow => (1008, "slow consumer"),
            Self::Revoked => (1008, "token revoked"),
            Self::TooLarge => (1009, "frame too large"),
            Self::Broken => (1011, "internal error"),
            Self::Stopping => (1012, "service restart"),
        };
        Some(CloseFrame { code, reason: reason.into() })
    }
}

pub enum Outgoing {
    Frame(String),
    /// The client's pong says that it has read all up to this position in the log.
    Ping(i64),
}

impl From<String> for Outgoing {
    fn from(frame: String) -> Self {
        Self::Frame(frame)
    }
}

pub struct Socket {
    inner: WebSocket,
    /// The highest position that a pong has named.
    pub answered: i64,
}

impl Socket {
    pub fn new(inner: WebSocket) -> Self {
        Self { inner, answered: 0 }
    }

    /// The next frame of at most `most` bytes. Nothing is lost if this is cancelled.
    pub async fn receive(&mut self, most: usize) -> Result<Bytes, End> {
        loop {
            let frame = match self.inner.recv().await.ok_or(End::Gone)? {
                Ok(Message::Text(text)) => text.into(),
                Ok(Message::Binary(bytes)) => bytes,
                Ok(Message::Ping(_)) => continue,
                Ok(Message::Pong(echo)) => {
                    let position = str::from_utf8(&echo).ok().and_then(|digits| digits.parse().ok());
                    self.answered = self.answered.max(position.unwrap_or(0));
                    continue;
                }
                Ok(Message::Close(None | Some(CloseFrame { code: close_code::NORMAL | close_code::AWAY, .. }))) => {
                    return Err(End::Left);
                }
                Ok(Message::Close(_)) => return Err(End::Gone),
                Err(error) => return Err(if is_too_large(error) { End::TooLarge } else { End::Gone }),
            };
            return if frame.len() <= most { Ok(frame) } else { Err(End::TooLarge) };
        }
    }

    /// Waits until the system has taken the frames, in as few writes as they fit in.
    pub async fn send(&mut self, frames: impl IntoIterator<Item = impl Into<Outgoing>>) -> Result<(), End> {
        for frame in frames {
            let message = match frame.into() {
                Outgoing::Frame(text) => Message::text(text),
                Outgoing::Ping(position) => Message::Ping(position.to_string().into()),
            };
            self.inner.feed(message).await.map_err(|_| End::Gone)?;
        }
        self.inner.flush().await.map_err(|_| End::Gone)
    }

    pub async fn close(mut self, end: End) {
        // The client may be gone already.
        let _ = match end.close_frame() {
            Some(frame) => timeout(PATIENCE, self.inner.send(Message::Close(Some(frame)))).await,
            // Sends the answer to the client's own close frame.
            None => timeout(PATIENCE, self.inner.flush()).await,
        };
    }
}

fn is_too_large(error: axum::Error) -> bool {
    matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)))
}
