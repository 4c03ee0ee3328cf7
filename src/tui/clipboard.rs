//! Putting text on the clipboard. The terminal is asked to, with OSC 52, so that it works over SSH.
//!
//! By default tmux ignores that request from the programs inside it, but makes it itself when it is handed the text.

use std::env;
use std::io::{self, Write};
use std::process::{Command, Stdio};

use base64::Engine;

use super::terminal::write_now;

/// May wait for tmux. Returns what the user has to set, if the text is known not to have got all the way.
pub fn copy(text: &str) -> Option<String> {
    let is_in_tmux = env::var_os("TMUX").is_some_and(|socket| !socket.is_empty());
    if is_in_tmux && load_buffer(text).is_ok() {
        return (!tmux_reaches_the_clipboard()).then(|| tr!("terminal.tmux_buffer_only"));
    }
    ask_terminal(text);
    // tmux is older than 3.2, or not in the PATH, or on the machine that the user has come from.
    let is_behind_tmux = is_in_tmux || env::var("TERM").is_ok_and(|name| name.starts_with("tmux"));
    is_behind_tmux.then(|| tr!("terminal.tmux_may_refuse"))
}

/// A terminal that has gone is noticed by the next frame.
fn ask_terminal(text: &str) {
    let encoded = base64::engine::general_purpose::STANDARD.encode(text);
    let sequence = format!("\x1b]52;c;{encoded}\x07");
    // The next draw reports a terminal that has gone.
    let _ = write_now(&mut io::stdout().lock(), sequence.as_bytes());
}

/// The text goes through a pipe, since other users can read a program's arguments.
fn load_buffer(text: &str) -> io::Result<()> {
    let mut command = Command::new("tmux");
    command.args(["load-buffer", "-w", "-"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut tmux = command.spawn()?;
    let written = tmux.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?.write_all(text.as_bytes());
    if tmux.wait()?.success() { written } else { Err(io::ErrorKind::Unsupported.into()) }
}

/// Whether tmux knows how to ask the terminal around it, which terminfo calls `Ms`.
fn tmux_reaches_the_clipboard() -> bool {
    let capabilities = Command::new("tmux").args(["show-messages", "-T"]).output();
    capabilities.is_ok_and(|output| String::from_utf8_lossy(&output.stdout).contains("Ms: (string)"))
}
