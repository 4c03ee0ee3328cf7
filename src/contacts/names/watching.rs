//! Counting in a running client, on a thread that nothing else waits for.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::counting;
use crate::error::Result;
use crate::language::names::Detector;
use crate::profile::{Background, Context};

/// Looking this seldom makes one commit of a burst of messages.
const PAUSE: Duration = Duration::from_secs(1);
const KEEP_THE_DICTIONARY: Duration = Duration::from_secs(60);

/// Counts until it is dropped.
pub fn watch_names(cx: &Context) -> Result<Background> {
    cx.in_background("names", count_until)
}

/// What fails here is tried again, and is reported where it stops mail or shows as the roster's trouble.
fn count_until(cx: &Context, stopped: &Receiver<()>) {
    let mut detector = Detector::default();
    let mut last_used = Instant::now();
    let mut pause = PAUSE;
    let mut offered_to = Weak::new();
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        if counting::count_some_messages(cx, &detector).is_ok_and(|counted| counted) {
            // Only a backlog is worked through without a pause.
            pause = if counting::is_behind_on_names(cx).unwrap_or(false) { Duration::ZERO } else { PAUSE };
            last_used = Instant::now();
            offered_to = Weak::new();
        } else {
            pause = PAUSE;
        }
        let roster = Arc::downgrade(&cx.roster());
        if pause == PAUSE && !roster.ptr_eq(&offered_to) && counting::offer_names(cx).is_ok() {
            offered_to = roster;
        }
        if last_used.elapsed() > KEEP_THE_DICTIONARY {
            detector = Detector::default();
        }
    }
}
