//! Listening to a console without signals or job control, as on Windows.

use std::sync::Arc;
use std::{io, thread};

use super::{Shared, TerminalEvent};

/// How long the thread keeps the keyboard before it looks whether an editor wants it.
const TURN: std::time::Duration = std::time::Duration::from_millis(250);

pub struct Listener;

impl Listener {
    /// The thread ends soon after the terminal is dropped.
    pub fn start(shared: &Arc<Shared>) -> io::Result<Self> {
        let shared = Arc::downgrade(shared);
        thread::Builder::new().name("input".into()).spawn(move || {
            loop {
                let Some(shared) = shared.upgrade() else { return };
                if shared.is_handed_over() {
                    thread::sleep(TURN);
                    continue;
                }
                let _keyboard = shared.keyboard();
                match crossterm::event::poll(TURN).and_then(|ready| ready.then(crossterm::event::read).transpose()) {
                    Ok(event) => {
                        if let Some(event) = event {
                            shared.forward(event);
                        }
                    }
                    Err(_) => return (shared.deliver)(TerminalEvent::Closed),
                }
            }
        })?;
        Ok(Self)
    }

    pub fn stop_process(&self) -> io::Result<()> {
        Ok(())
    }
}

/// Columns and rows.
pub fn window_size() -> io::Result<(u16, u16)> {
    crossterm::terminal::size()
}
