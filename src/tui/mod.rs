//! The screen.
//!
//! [`app::App`] holds the state. Its `update` returns effects, the views only read it, and `runtime` is the one
//! loop that does the I/O. `flows` are the things a user can set out to do, built from the dialogs in `dialog`.

mod action;
mod agents;
mod app;
mod attention;
mod automations;
mod canvas;
mod changes;
mod chats;
mod clipboard;
mod contacts;
mod deals;
mod dialog;
mod directory;
mod effect;
mod field;
mod flows;
mod frame;
mod inputs;
mod keymap;
mod market;
mod meetings;
mod mouse;
mod painter;
mod pictures;
mod programs;
mod prompt;
mod prose;
mod review;
mod routing;
mod runtime;
mod search;
mod terminal;
#[cfg(test)]
#[cfg(unix)]
mod tests;
mod theme;
mod typing;
mod view;
mod welcome;

use flows::settings::SettingsFile;
use inputs::Inputs;
use keymap::Keymap;
use terminal::Terminal;
use theme::{Depth, Theme};
pub use welcome::{Plan, Server, Welcomed};

use crate::contacts::Inviter;
use crate::error::Result;
use crate::profile::Settings;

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
    keymap: Keymap,
    settings_file: SettingsFile,
    inputs: Inputs,
}

impl Screen {
    pub fn open(settings: &Settings) -> Result<Self> {
        terminal::want_mouse(settings.mouse != Some(false));
        let terminal = Terminal::open()?;
        let inputs = Inputs::new(terminal.waker());
        let theme = Theme::of(settings, Depth::of_terminal()).0;
        let keymap = Keymap::of(settings).0;
        let settings_file = SettingsFile { path: settings.path.clone(), mistakes: settings_mistakes(settings) };
        Ok(Self { terminal, theme, keymap, settings_file, inputs })
    }
}

/// Every mistake in `config.toml`, each with its line.
pub fn settings_mistakes(settings: &Settings) -> Vec<String> {
    // Every command asks, and most files have neither table.
    let mut mistakes = Vec::new();
    if !settings.colors.is_empty() {
        mistakes.extend(Theme::of(settings, Depth::Full).1);
    }
    if !settings.keys.is_empty() {
        mistakes.extend(Keymap::of(settings).1);
    }
    settings.mistakes(mistakes)
}
