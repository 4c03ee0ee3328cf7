//! Timing what a screen does: from keys to the frame that shows their result, and for each message that arrives.

use std::thread::sleep;
use std::time::Duration;

use crate::agent::{Agent, block_on};
use crate::history::sentence;
use crate::measure::{Samples, processor_time, report, report_if_known};
use crate::support::term::Term;

pub const ESC: &str = "\x1b[27u";
/// In milliseconds: one frame, and what is felt as at once.
pub const FRAME: f64 = 16.0;
pub const AT_ONCE: f64 = 100.0;
/// For work that should not depend on the size.
pub const LEVEL: f64 = 1.5;
const ARRIVALS: u32 = 60;
/// Longer than the screen waits between two refreshes, so that no two messages share one.
const BETWEEN_ARRIVALS: Duration = Duration::from_millis(40);
/// For what the first message sets off, such as noting its time in the roster, which happens once a minute.
const SETTLING: Duration = Duration::from_millis(1_500);

pub fn delay(term: &mut Term, keys: &str, result: &str) -> Duration {
    let (typed, shown) = term.time_until(keys, result);
    shown.duration_since(typed)
}

pub fn report_delays(what: &str, delays: Vec<Duration>, most: f64) {
    let delays = Samples::from_iter(delays);
    report(&format!("{what} (the slowest {:.1} ms)", delays.percentile(100)), delays.median(), most, "ms");
}

/// The screen's processor time for each message, in milliseconds, as the senders write in turn.
pub fn cost_of_an_arrival(term: &Term, senders: &[Agent], to: &str) -> Option<f64> {
    let mut random = fastrand::Rng::with_seed(9);
    block_on(async {
        let senders: Vec<_> = senders.iter().map(Agent::reconnected).collect();
        senders[0].send(to, &sentence(&mut random)).await;
        sleep(SETTLING);
        let before = processor_time(term.process_id())?;
        for sender in senders.iter().cycle().take(ARRIVALS as usize) {
            sender.send(to, &sentence(&mut random)).await;
            sleep(BETWEEN_ARRIVALS);
        }
        let spent = processor_time(term.process_id())?.saturating_sub(before);
        Some(spent.as_secs_f64() * 1000.0 / f64::from(ARRIVALS))
    })
}

/// Reports how many times as long the larger size takes. Both are in milliseconds.
pub fn report_growth(what: &str, [usual, large]: [Option<f64>; 2], most: f64) {
    let figures = usual.zip(large);
    let shown = figures.map(|(usual, large)| format!(" ({usual:.2} ms; {large:.2} ms)")).unwrap_or_default();
    report_if_known(&format!("{what}{shown}"), figures.map(|(usual, large)| large / usual), most, "times");
}
