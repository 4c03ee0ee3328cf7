//! Acting on a message, writing in an editor, and the mouse.

use base64::Engine;
use unicode_width::UnicodeWidthStr;

use crate::commands::{on_a_mock, thread_move};
use crate::support::User;
use crate::support::mock::{Mock, address};
use crate::support::term::{Key, Term, eventually};

/// A screen that shows Bob's message. `script` is saved as `fake.sh` in the folder where it runs.
fn showing(message: &str, variables: &[(&str, &str)], script: &str) -> (Mock, User, Term) {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), message);
    user.ok(&["check"]);
    std::fs::write(user.home().join("fake.sh"), script).unwrap();
    let mut command = user.command();
    let term = Term::spawn(command.env("PATH", "/usr/bin:/bin").envs(variables.iter().copied()), 80, 24);
    term.wait_for("● online");
    term.wait_for("To Bob");
    (mock, user, term)
}

impl Term {
    #[track_caller]
    pub(super) fn wait_copied(&self, text: &str) {
        let sequence = format!("\x1b]52;c;{}\x07", base64::engine::general_purpose::STANDARD.encode(text));
        assert!(eventually(|| self.raw_output().contains(&sequence)), "{}", self.screen());
    }

    #[track_caller]
    pub(super) fn last_copied(&self) -> String {
        let latest = || Some(self.raw_output().rsplit_once("\x1b]52;c;")?.1.split_once('\x07')?.0.to_owned());
        assert!(eventually(|| latest().is_some()), "{}", self.screen());
        String::from_utf8(base64::engine::general_purpose::STANDARD.decode(latest().unwrap()).unwrap()).unwrap()
    }

    /// Clicks the last place where `text` shows.
    #[track_caller]
    pub(super) fn click(&mut self, text: &str) {
        self.wait_for(text);
        let screen = self.screen();
        let found = screen.lines().enumerate().filter_map(|(y, row)| Some((row.rsplit_once(text)?.0.width(), y)));
        let (x, y) = found.last().map(|(x, y)| (x + 1, y + 1)).unwrap();
        self.type_text(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
    }
}

#[test]
fn code_keeps_its_layout_and_is_copied_as_it_was_written() {
    let code = "run:\n```\nif a:\n\tgo(1,\t2)\n```";
    let (_mock, _user, mut term) = showing(code, &[], "");
    term.wait_for("┃     go(1,   2)");
    term.press(Key::Up);
    term.wait_for("c copy");
    term.type_text("c");
    term.wait_copied(code);
}

#[test]
fn a_message_is_quoted_after_the_draft_and_starts_a_thread() {
    let (_mock, _user, mut term) = showing("lunch?\nat noon", &[], "");
    term.type_text("well");
    term.press(Key::BackTab);
    term.type_text("q");
    for row in ["│ well ", "│ > lunch? ", "│ > at noon "] {
        term.wait_for(row);
    }
    term.press(Key::BackTab);
    term.choose("thread from the message");
    term.wait_row(&["Subject", "lunch?"]);
    term.press(Key::Enter);
    term.wait_for("To Bob › lunch?");
    term.wait_for("│ > at noon ");
}

#[cfg(unix)]
#[test]
fn the_chosen_link_reaches_the_browser_as_one_argument() {
    let message = "看（https://a.example/x）和https://b.example/?q=$HOME&r=1吧 file:///notes";
    let browser = [("BROWSER", "no-such-browser:sh fake.sh --tab")];
    let (_mock, user, mut term) = showing(message, &browser, r#"printf '[%s]' "$@" > opened"#);
    term.press(Key::Up);
    term.type_text("o");
    term.wait_for("Open which link?");
    term.click("r=1 ");
    let opened = || std::fs::read_to_string(user.home().join("opened")).unwrap_or_default();
    assert!(eventually(|| opened() == "[--tab][https://b.example/?q=$HOME&r=1]"), "{}", opened());
}

#[cfg(unix)]
#[test]
fn a_link_is_copied_when_nothing_can_open_it() {
    for (variable, reason) in [(("SSH_CONNECTION", "1"), "no desktop"), (("BROWSER", "false"), "false failed")] {
        let (_mock, _user, mut term) = showing("see https://a.example/x.", &[variable], "");
        term.press(Key::Up);
        term.type_text("o");
        term.wait_for(reason);
        term.wait_copied("https://a.example/x");
    }
}

#[cfg(unix)]
#[test]
fn the_editor_gets_the_terminal_and_every_key_while_mail_arrives() {
    let script = r#"echo "$2" > path; ls -l "$2"; echo "$1 ready"; read -r line; printf ' %s\r\n' "$line" >> "$2""#;
    let (mock, user, mut term) = showing("hi", &[("VISUAL", "sh fake.sh 'is now'"), ("EDITOR", "false")], script);
    // The Enter was typed ahead, and must not send what comes back.
    term.type_text("begun\x18\r");
    term.wait_for("is now ready");
    term.wait_for("-rw-------");
    let raw = term.raw_output();
    for mode in ["1049", "2004", "1004", "1000"] {
        assert!(raw.rfind(&format!("[?{mode}l")) > raw.rfind(&format!("[?{mode}h")), "{mode}");
    }
    mock.deliver(&address('b'), "meanwhile");
    assert!(eventually(|| user.ok(&["history", "Bob"]).contains("meanwhile")));
    term.enter("写完了");
    term.wait_for("Bob  meanwhile");
    term.type_text("!");
    term.wait_for("│ begun 写完了! ");
    assert!(!term.screen().contains("Send this?"));
    let path = std::fs::read_to_string(user.home().join("path")).unwrap();
    assert!(!std::path::Path::new(path.trim()).exists());
}

#[cfg(unix)]
#[test]
fn a_missing_failing_or_interrupted_editor_keeps_the_draft() {
    for (editor, script, reason) in [
        ("no-such-editor", "", "Could not start the editor"),
        ("sh fake.sh", r#"echo lost > "$1"; exit 3"#, "exit status: 3"),
        ("sh fake.sh", "echo waiting; read line", "the editor failed"),
    ] {
        let (_mock, _user, mut term) = showing("hi", &[("EDITOR", editor)], script);
        term.type_text("kept\x18");
        if script.contains("waiting") {
            term.wait_for("waiting");
            term.press(Key::Ctrl('c'));
        }
        term.wait_for(reason);
        term.type_text("!");
        term.wait_for("│ kept! ");
    }
}

#[test]
fn clicks_choose_messages_threads_people_buttons_fields_and_views() {
    let (mock, user, mut term) = showing("first words", &[], "");
    user.ok(&["add", "Carol", &address('c')]);
    mock.deliver(&address('b'), &thread_move("create", "th_20260101_abcdef", "Trip"));
    term.wait_for("▾ Trip");
    term.click("Bob  first words");
    term.wait_for("c copy");
    term.type_text("c");
    term.wait_copied("first words");
    term.click("▾ Trip");
    term.wait_for("▸ Trip");
    term.click("Trip  ");
    term.wait_gone("first words");
    term.click("Carol");
    term.click("To Carol");
    term.enter("hello");
    term.click("Keep editing");
    term.wait_gone("Send this?");
    term.choose("json payload");
    term.click("Payload");
    term.type_text("42");
    term.wait_row(&["Payload", "42"]);
    term.press(Key::Esc);
    term.wait_gone("Payload");
    term.click("Meetings");
    term.wait_for("This week");
    mock.deliver(&address('d'), "who is this");
    term.click("to review");
    term.wait_for("Block");
}

#[test]
fn the_mouse_can_be_left_to_the_terminal() {
    let (_mock, user) = on_a_mock();
    assert!(user.screen().raw_output().contains("[?1000h"));
    std::fs::write(user.data_dir().join("config.toml"), "mouse = false").unwrap();
    assert!(!user.screen().raw_output().contains("[?1000h"));
}

#[test]
fn the_list_previews_a_reply_and_not_what_it_quotes() {
    let (_mock, _user, term) = showing("> lunch?\n> at noon\n\ngladly", &[], "");
    term.wait_for("▌ gladly");
}
