//! The screen.
//!
//! [`app::App`] holds the state. Its `update` returns effects, the views only read it, and `runtime` is the one
//! loop that does the I/O. `flows` are the things a user can set out to do, built from the dialogs in `dialog`.

mod action;
mod app;
mod canvas;
mod chats;
mod dialog;
mod directory;
mod effect;
mod field;
mod flows;
mod frame;
mod keymap;
mod meetings;
mod painter;
mod review;
mod runtime;
mod terminal;
mod theme;
mod view;
mod welcome;

use std::sync::mpsc::{self, Receiver, Sender};

pub use welcome::{Plan, Server, Welcomed};

use crate::error::Result;
use crate::service::{Inviter, Settings};
use effect::Input;
use terminal::Terminal;
use theme::Theme;

/// How the chat screen starts.
#[derive(Default)]
pub struct Launch {
    pub warnings: Vec<String>,
    /// The profile was made a moment ago.
    pub is_new: bool,
    /// Whose invitation it was made for.
    pub inviter: Option<Inviter>,
    pub is_demo: bool,
}

/// The terminal, taken over until this is dropped.
pub struct Screen {
    terminal: Terminal,
    theme: Theme,
    /// The event channel. Keys, finished work and news from the poller all arrive here.
    inputs: Receiver<Input>,
    sender: Sender<Input>,
}

impl Screen {
    pub fn open(_settings: &Settings) -> Result<Self> {
        let (sender, inputs) = mpsc::channel();
        let keys = sender.clone();
        let terminal = Terminal::open(move |event| _ = keys.send(Input::Terminal(event)))?;
        let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Ok(Self { terminal, theme: Theme::load(plain), inputs, sender })
    }
}
