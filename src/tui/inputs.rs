//! What waits for the screen's loop: the terminal's events, and what other threads have posted.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::effect::Input;
use super::terminal::{Terminal, TerminalEvent, Waker};
use super::typing::BURST;

pub struct Inputs {
    events: VecDeque<TerminalEvent>,
    posted: Receiver<Input>,
    poster: Poster,
}

/// Sends inputs to the screen's loop from another thread.
#[derive(Clone)]
pub struct Poster {
    sender: Sender<Input>,
    waker: Waker,
}

impl Poster {
    pub fn post(&self, input: Input) {
        // This fails only once the screen has closed, when nothing needs the input.
        if self.sender.send(input).is_ok() {
            self.waker.wake();
        }
    }
}

impl Inputs {
    pub fn new(waker: Waker) -> Self {
        let (sender, posted) = mpsc::channel();
        Self { events: VecDeque::new(), posted, poster: Poster { sender, waker } }
    }

    pub fn poster(&self) -> Poster {
        self.poster.clone()
    }

    /// Sleeps until the terminal has events, something more is posted or `patience` ends.
    pub fn wait(&mut self, terminal: &mut Terminal, patience: Duration) {
        if self.events.is_empty() {
            self.events = terminal.wait(patience).into();
        }
    }

    /// The terminal's come first, since the user waits for them.
    pub fn take(&mut self) -> Option<Input> {
        if self.events.len() >= BURST {
            return Some(Input::Burst(std::mem::take(&mut self.events)));
        }
        self.take_event().map(Input::Terminal).or_else(|| self.posted.try_recv().ok())
    }

    pub fn take_event(&mut self) -> Option<TerminalEvent> {
        self.events.pop_front()
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn drop_keys(&mut self) {
        self.events.retain(|event| !matches!(event, TerminalEvent::Key(_)));
    }
}
