//! Counting in a running client, on a thread that nothing else waits for.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::counting;
use crate::error::Result;
use crate::profile::{Background, Context};

/// Looking this seldom makes one commit of a burst of messages.
const PAUSE: Duration = Duration::from_secs(1);

/// Counts until it is dropped.
pub fn watch_names(cx: &Context) -> Result<Background> {
    cx.in_background("names", count_until)
}

/// What fails here is tried again. Only the first of a run of failures is logged.
fn count_until(cx: &Context, stopped: &Receiver<()>) {
    let mut pause = PAUSE;
    let mut offered_to = Weak::new();
    let mut is_failing = false;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        pause = PAUSE;
        let mut failure = None;
        match counting::count_some_messages(cx) {
            Ok(true) => {
                offered_to = Weak::new();
                match counting::is_behind_on_names(cx) {
                    // Only a backlog is worked through without a pause.
                    Ok(true) => pause = Duration::ZERO,
                    Ok(false) => {}
                    Err(error) => failure = Some(error),
                }
            }
            Ok(false) => {}
            Err(error) => failure = Some(error),
        }
        let roster = Arc::downgrade(&cx.roster());
        if pause == PAUSE && !roster.ptr_eq(&offered_to) {
            match counting::offer_names(cx) {
                Ok(()) => offered_to = roster,
                Err(error) => failure = Some(error),
            }
        }
        if !is_failing && let Some(error) = &failure {
            tracing::warn!(%error, "cannot count or offer names");
        }
        is_failing = failure.is_some();
    }
}
