//! How far a client has taken its events, so that its token can resume there.
//!
//! That a frame was written proves nothing, since it may die in a buffer. So a ping that names a position follows the
//! events, and every WebSocket client answers it once it has read them. The client may still be at work on them then,
//! so a position is stored only when the connection has outlived that answer for a while, or has ended in good order.

use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until};

use super::pool::Pool;
use crate::agents;
use crate::api::TokenId;

/// In a stream of single events, a ping after each would double the traffic. Past this, one ping ends the round.
const PINGS_IN_A_ROUND: u32 = 20;

pub struct Bookmark {
    pool: Pool,
    token: TokenId,
    round: Duration,
    round_ends: Instant,
    pings_left: u32,
    pinged: i64,
    /// What the client had answered when this round began.
    answered_earlier: i64,
    stored: i64,
    storing: Option<JoinHandle<()>>,
}

impl Bookmark {
    pub fn new(pool: Pool, token: TokenId, position: i64, round: Duration) -> Self {
        Self {
            pool,
            token,
            round,
            round_ends: Instant::now() + round,
            pings_left: PINGS_IN_A_ROUND,
            pinged: position,
            answered_earlier: position,
            stored: position,
            storing: None,
        }
    }

    /// Whether a ping should follow the events that reach `position`.
    pub fn wants_ping(&mut self, position: i64) -> bool {
        if self.pings_left == 0 {
            return false;
        }
        self.pings_left -= 1;
        self.pinged = position;
        true
    }

    /// Never ends while all up to `position` is stored, so an idle connection rests.
    pub async fn round_is_over(&self, position: i64) {
        if self.stored >= position {
            std::future::pending::<()>().await;
        }
        sleep_until(self.round_ends).await;
    }

    /// Stores what was answered a round ago. Returns whether a ping for `position` is still owed.
    pub fn next_round(&mut self, position: i64, answered: i64) -> bool {
        // A database that is held elsewhere must not hold up the events, or take a thread each round.
        if self.storing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.store(self.answered_earlier);
        }
        self.answered_earlier = answered.min(position);
        self.round_ends = Instant::now() + self.round;
        self.pings_left = PINGS_IN_A_ROUND;
        self.pinged < position && self.wants_ping(position)
    }

    /// For a connection that ends in good order.
    pub async fn close(mut self, answered: i64) {
        self.store(answered);
        if let Some(storing) = self.storing {
            // A panic has been logged where it happened.
            let _ = storing.await;
        }
    }

    fn store(&mut self, position: i64) {
        if position <= self.stored {
            return;
        }
        self.stored = position;
        let pool = self.pool.clone();
        let token = self.token;
        self.storing = Some(tokio::spawn(async move {
            // Its events then come again, which loses nothing.
            if let Err(refusal) = pool.run(move |cx| agents::advance_token(cx, token, position)).await {
                tracing::warn!(error = refusal.message, "a token's position was not stored");
            }
        }));
    }
}
