//! The keys of other terminals than xterm, and copying inside tmux.

use std::process::Command;

use base64::Engine;

use crate::commands::on_a_mock;
use crate::support::User;
use crate::support::mock::address;
use crate::support::term::{Key, Term, eventually};

#[test]
fn no_sequence_types_or_eats_anything() {
    let (mock, user) = on_a_mock();
    user.ok(&["send", "Bob", "hello"]);
    let mut term = user.screen();
    let sequences = [
        "\x1b\x1b[C",
        "\x1b[3$",
        "\x1b[2^",
        "\x1b[8@",
        "\x1b\x1bOc",
        "\x1bOx",
        "\x1bO5C",
        "\x1b[[Z",
        "\x1b[>1;95;0c",
        "\x1b[?2026;2$y",
        "\x1b[0;0R",
        "\x1b]11;rgb:1111/1818/2222\x07",
        "\x1bP>|tmux 3.3a\x1b\\",
    ];
    let mut line = String::new();
    for (number, sequence) in sequences.iter().enumerate() {
        term.type_text(&format!("{sequence}{number}a"));
        line.push_str(&format!("{number}a"));
    }
    // urxvt's Alt-Left moves by a word.
    term.enter(" end\x1b\x1b[Dthe ");
    assert!(eventually(|| mock.sent("content").len() > 1), "{}", term.screen());
    assert_eq!(mock.sent("content")[1], format!("{line} the end"));
}

#[test]
fn a_lone_escape_is_the_esc_key() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.press(Key::F(1));
    term.wait_for("╭ Keys");
    term.type_text("\x1b");
    term.wait_gone("╭ Keys");
}

/// A tmux server without settings, on a socket in the user's home.
struct Tmux<'a>(&'a User);

impl Tmux<'_> {
    fn command(&self) -> Command {
        let mut command = self.0.program("tmux");
        command.env("PATH", std::env::var_os("PATH").unwrap());
        command.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.home().join("tmux"));
        command
    }

    /// Runs the screen inside it, in a terminal of this name, and copies the last message.
    fn copy_in(&self, terminal: &str) -> Term {
        let mut command = self.command();
        command.env("TERM", terminal).args(["new-session", env!("CARGO_BIN_EXE_ocean-chat"), "--lang", "en"]);
        let mut term = Term::spawn(&command, 80, 24);
        term.wait_for("Write a message");
        term.press(Key::Up);
        term.wait_for("c copy");
        term.type_text("c");
        term
    }

    fn buffer(&self) -> String {
        String::from_utf8(self.command().arg("show-buffer").output().unwrap().stdout).unwrap()
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        let _ = self.command().arg("kill-server").output();
    }
}

const TEXT: &str = "门牌 7;\n\t#{pane_id} $HOME";

fn with_a_message() -> (crate::support::mock::Mock, User) {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), TEXT);
    user.ok(&["check"]);
    (mock, user)
}

#[test]
#[ignore = "needs tmux"]
fn copying_in_a_default_tmux_reaches_its_buffer_and_the_clipboard() {
    let (_mock, user) = with_a_message();
    let tmux = Tmux(&user);
    let term = tmux.copy_in("xterm-256color");
    assert!(eventually(|| tmux.buffer() == TEXT), "{}", term.screen());
    let request = format!(";{}\x07", base64::engine::general_purpose::STANDARD.encode(TEXT));
    assert!(eventually(|| term.raw_output().contains(&request)));
    assert!(!term.screen().contains("tmux.conf"), "{}", term.screen());
}

#[test]
#[ignore = "needs tmux"]
fn copying_says_what_to_set_when_tmux_knows_no_way_to_the_clipboard() {
    let (_mock, user) = with_a_message();
    let tmux = Tmux(&user);
    tmux.copy_in("linux").wait_for("terminal-features");
    assert_eq!(tmux.buffer(), TEXT);
}

#[test]
fn copying_says_what_to_set_when_tmux_is_out_of_reach() {
    let (_mock, user) = with_a_message();
    let mut term = Term::spawn(user.command().env("TERM", "tmux-256color"), 80, 24);
    term.wait_for("Write a message");
    term.press(Key::Up);
    term.type_text("c");
    term.wait_for("set-clipboard");
}
