//! Frames in and out of one WebSocket, and the ways in which it ends.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket};
use futures_util::SinkExt;
use tokio::time::timeout;

/// Time for a client that has fallen behind to read up to the close frame.
const PATIENCE: Duration = Duration::from_secs(30);

/// Why a connection ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// The client has closed, or the network has.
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
            Self::Gone => return None,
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

pub struct Socket(pub WebSocket);

impl Socket {
    /// The next frame of at most `most` bytes. Nothing is lost if this is cancelled.
    pub async fn receive(&mut self, most: usize) -> Result<Bytes, End> {
        loop {
            let frame = match self.0.recv().await.ok_or(End::Gone)? {
                Ok(Message::Text(text)) => text.into(),
                Ok(Message::Binary(bytes)) => bytes,
                Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                Ok(Message::Close(_)) => return Err(End::Gone),
                Err(error) => return Err(if is_too_large(error) { End::TooLarge } else { End::Gone }),
            };
            return if frame.len() <= most { Ok(frame) } else { Err(End::TooLarge) };
        }
    }

    /// Waits until the system has taken the frames, in as few writes as they fit in.
    pub async fn send(&mut self, frames: impl IntoIterator<Item = String>) -> Result<(), End> {
        for frame in frames {
            self.0.feed(Message::text(frame)).await.map_err(|_| End::Gone)?;
        }
        self.0.flush().await.map_err(|_| End::Gone)
    }

    pub async fn close(mut self, end: End) {
        // The client may be gone already.
        let _ = match end.close_frame() {
            Some(frame) => timeout(PATIENCE, self.0.send(Message::Close(Some(frame)))).await,
            // Sends the answer to the client's own close frame.
            None => timeout(PATIENCE, self.0.flush()).await,
        };
    }
}

fn is_too_large(error: axum::Error) -> bool {
    matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)))
}
