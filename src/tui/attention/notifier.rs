//! Delivering one line to the user: through the terminal, the desktop or the bell. The line is only ever text.

use std::process::{Command, Stdio};

use super::NAME;
use crate::profile::Notifications;
use crate::text;
use crate::tui::terminal::write_now;

const BELL: &str = "\x07";

/// The escape sequence that a terminal takes a notification in.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Dialect {
    Osc9,
    Osc99,
    Osc777,
}

/// Each with a variable, and what its value holds in that terminal. Later rows survive tmux.
const TERMINALS: &[(&str, &str, Dialect)] = &[
    ("TERM", "kitty", Dialect::Osc99),
    ("TERM", "foot", Dialect::Osc777),
    ("TERM", "ghostty", Dialect::Osc777),
    ("TERM_PROGRAM", "WezTerm", Dialect::Osc777),
    ("TERM_PROGRAM", "iTerm", Dialect::Osc9),
    ("LC_TERMINAL", "iTerm", Dialect::Osc9),
    ("KITTY_WINDOW_ID", "", Dialect::Osc99),
    ("WEZTERM_PANE", "", Dialect::Osc777),
    ("GHOSTTY_RESOURCES_DIR", "", Dialect::Osc777),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Notifier(Channel);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Channel {
    Terminal(Dialect),
    ThroughTmux(Dialect),
    Desktop,
    Bell,
    Off,
}

impl Notifier {
    pub fn choose(setting: Notifications, variable: impl Fn(&str) -> Option<String>) -> Self {
        let is_set = |name| variable(name).is_some_and(|value| !value.is_empty());
        let known = TERMINALS.iter().find(|(name, part, _)| variable(name).is_some_and(|value| value.contains(part)));
        let dialect = known.map(|(.., dialect)| *dialect);
        let in_tmux = is_set("TMUX");
        let has_session = if cfg!(target_os = "macos") {
            is_set("TERM_PROGRAM")
        } else {
            is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
        };
        let has_desktop = has_session && !is_set("SSH_CONNECTION");
        let terminal = if in_tmux { Channel::ThroughTmux } else { Channel::Terminal };
        Self(match setting {
            Notifications::Off => Channel::Off,
            Notifications::Bell => Channel::Bell,
            Notifications::Desktop => Channel::Desktop,
            Notifications::Terminal => terminal(dialect.unwrap_or(Dialect::Osc9)),
            // tmux passes nothing through until it is told to, so the desktop is the surer way there.
            Notifications::Auto if has_desktop && (in_tmux || dialect.is_none()) => Channel::Desktop,
            Notifications::Auto => dialect.map_or(Channel::Bell, terminal),
        })
    }

    /// Never waits for another program.
    pub fn notify(self, words: &str) {
        let words = text::inert_line(words);
        match self.0 {
            Channel::Off => {}
            Channel::Bell => write(BELL),
            Channel::Terminal(dialect) => write(&sequence(dialect, &words)),
            // The bell marks the window in tmux's status line.
            Channel::ThroughTmux(dialect) => {
                write(&format!("\x1bPtmux;{}\x1b\\{BELL}", sequence(dialect, &words).replace('\x1b', "\x1b\x1b")));
            }
            Channel::Desktop => {
                let mut command = desktop_command(&words);
                command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
                std::thread::spawn(move || {
                    if !command.status().is_ok_and(|status| status.success()) {
                        write(BELL);
                    }
                });
            }
        }
    }
}

/// A terminal that has gone is noticed by the next frame.
fn write(sequence: &str) {
    // The next draw reports a terminal that has gone.
    let _ = write_now(&mut std::io::stdout().lock(), sequence.as_bytes());
}

fn sequence(dialect: Dialect, words: &str) -> String {
    // A semicolon would start another parameter.
    let words = words.replace(';', ",");
    match dialect {
        Dialect::Osc9 => format!("\x1b]9;{NAME}: {words}\x1b\\"),
        Dialect::Osc99 => format!("\x1b]99;;{words}\x1b\\"),
        Dialect::Osc777 => format!("\x1b]777;notify;{NAME};{words}\x1b\\"),
    }
}

fn desktop_command(words: &str) -> Command {
    if cfg!(target_os = "macos") {
        let script = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];
        let mut command = Command::new("osascript");
        command.args(script.into_iter().flat_map(|line| ["-e", line])).args(["--", NAME, words]);
        return command;
    }
    // notify-send reads backslash escapes in the body, and the desktop then reads markup.
    let body = words.replace('\\', "\\\\").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let mut command = Command::new("notify-send");
    command.args(["--app-name", NAME, "--", NAME, &body]);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn auto_takes_the_surest_way_to_the_user() {
        let auto = |set: &[(&str, &str)]| {
            let variable = |name: &str| set.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
            Notifier::choose(Notifications::Auto, variable).0
        };
        let display = ("DISPLAY", ":0");
        let program = ("TERM_PROGRAM", "other");
        let tmux = ("TMUX", "/tmp/t");
        assert_eq!(auto(&[]), Channel::Bell);
        assert_eq!(auto(&[display, program]), Channel::Desktop);
        assert_eq!(auto(&[display, program, ("SSH_CONNECTION", "x")]), Channel::Bell);
        assert_eq!(auto(&[display, ("TERM", "xterm-kitty")]), Channel::Terminal(Dialect::Osc99));
        assert_eq!(auto(&[tmux, ("LC_TERMINAL", "iTerm2")]), Channel::ThroughTmux(Dialect::Osc9));
        assert_eq!(auto(&[tmux, display, program, ("WEZTERM_PANE", "1")]), Channel::Desktop);
    }
}
