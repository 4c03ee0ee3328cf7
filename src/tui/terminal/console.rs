//! Listening to a console without signals or job control, as on Windows.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use super::{Shared, TerminalEvent, locked};

/// How long the thread keeps the keyboard before it looks whether an editor wants it.
const TURN: Duration = Duration::from_millis(250);

/// Wakes [`Listener::wait`] from any thread.
#[derive(Default)]
pub struct Alarm {
    has_rung: Mutex<bool>,
    changed: Condvar,
}

impl Alarm {
    pub fn new() -> io::Result<Self> {
        Ok(Self::default())
    }

    pub fn ring(&self) {
        *locked(&self.has_rung) = true;
        self.changed.notify_one();
    }
}

pub struct Listener {
    /// Held by whoever may read keys: the input thread, or another program.
    keyboard: Arc<Mutex<()>>,
}

impl Listener {
    /// The thread ends soon after the terminal is dropped.
    pub fn start(shared: &Arc<Shared>) -> io::Result<Self> {
        let listener = Self { keyboard: Arc::default() };
        let keyboard = Arc::clone(&listener.keyboard);
        let shared = Arc::downgrade(shared);
        thread::Builder::new().name("input".into()).spawn(move || {
            loop {
                let Some(shared) = shared.upgrade() else { return };
                if shared.is_handed_over() {
                    thread::sleep(TURN);
                    continue;
                }
                let _keyboard = locked(&keyboard);
                match crossterm::event::poll(TURN).and_then(|ready| ready.then(crossterm::event::read).transpose()) {
                    Ok(None) => continue,
                    Ok(Some(event)) => shared.forward(event),
                    Err(_) => {
                        shared.deliver(TerminalEvent::Closed);
                        return shared.alarm.ring();
                    }
                }
                shared.alarm.ring();
            }
        })?;
        Ok(listener)
    }

    /// Sleeps until there is input, the alarm rings or `patience` ends.
    pub fn wait(&mut self, shared: &Shared, patience: Duration) -> io::Result<()> {
        let Alarm { has_rung, changed } = &shared.alarm;
        let waited = changed.wait_timeout_while(locked(has_rung), patience, |has_rung| !*has_rung);
        *waited.unwrap_or_else(PoisonError::into_inner).0 = false;
        Ok(())
    }

    /// Runs a program that reads the keys itself.
    pub fn lend_keyboard<T>(&mut self, program: impl FnOnce() -> T) -> T {
        let _keyboard = locked(&self.keyboard);
        program()
    }

    pub fn stop_process(&self) -> io::Result<()> {
        Ok(())
    }
}

/// Columns and rows.
pub fn window_size() -> io::Result<(u16, u16)> {
    crossterm::terminal::size()
}
