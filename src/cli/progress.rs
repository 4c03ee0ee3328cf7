//! How far long work has come, on standard error.

use std::io::{IsTerminal, Write, stderr};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::text;

const ON_A_TERMINAL_EVERY: Duration = Duration::from_millis(100);
const IN_A_LOG_EVERY: Duration = Duration::from_secs(2);

/// On a terminal, one line that is rewritten and then wiped. Elsewhere, a line now and then.
#[derive(Default)]
pub struct ProgressLine {
    shown_at: Option<Instant>,
}

impl ProgressLine {
    pub fn show(&mut self, words: &str) {
        let words = text::inert_line(words);
        let is_terminal = stderr().is_terminal();
        if self.shown_at.is_some_and(|at| at.elapsed() < if is_terminal { ON_A_TERMINAL_EVERY } else { IN_A_LOG_EVERY })
        {
            return;
        }
        self.shown_at = Some(Instant::now());
        let columns = terminal_size::terminal_size_of(stderr()).map_or(80, |(width, _)| usize::from(width.0));
        // Progress that cannot be shown is no reason to stop the work.
        let _ = if is_terminal {
            write!(stderr(), "\r{}\x1b[K", text::cut(&words, columns.saturating_sub(1)))
        } else {
            writeln!(stderr(), "{words}")
        };
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.shown_at.is_some() && stderr().is_terminal() {
            let _ = write!(stderr(), "\r\x1b[K");
        }
    }
}

/// Follows the upgrade of a long history, on whichever thread opens it first.
pub fn show_migration(done: u64, total: u64) {
    static LINE: Mutex<Option<ProgressLine>> = Mutex::new(None);
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    if done < total {
        line.get_or_insert_default().show(&tr!("error.upgrading", done = done, total = total));
    } else {
        *line = None;
    }
}
