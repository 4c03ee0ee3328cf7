//! Listening to a console without signals or job control, as on Windows.

use std::sync::Arc;
use std::{io, thread};

pub use crossterm::terminal::size as window_size;

use super::{Shared, TerminalEvent};

pub struct Listener;

impl Listener {
    /// The thread ends at the first event after the terminal is dropped.
    pub fn start(shared: &Arc<Shared>) -> io::Result<Self> {
        let shared = Arc::downgrade(shared);
        thread::Builder::new().name("input".into()).spawn(move || {
            loop {
                let event = crossterm::event::read();
                let Some(shared) = shared.upgrade() else { return };
                match event {
                    Ok(event) => shared.forward(event),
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
