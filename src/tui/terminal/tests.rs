//! Each test runs this test binary again in a pseudo-terminal, where it plays a small program built on `Terminal`.

#[path = "../../../tests/it/support/term.rs"]
mod term;

use std::collections::VecDeque;
use std::env;
use std::process::Command;

use crossterm::event::{KeyCode, KeyModifiers};
use ratatui::style::Style;

use self::term::{Key, Term};
use super::*;

const PROBE: &str = "OCEAN_CHAT_TERMINAL_PROBE";

/// Shows the size, the number of keys so far and the last event.
fn probe() {
    let mut terminal = Terminal::open().unwrap();
    let mut events = VecDeque::new();
    let mut keys = 0;
    let mut last = "ready".to_owned();
    loop {
        let size = terminal.size();
        let line = format!("{}x{} keys={keys} {last}.", size.width, size.height);
        let _ = terminal.draw(|buffer| {
            if !buffer.area.is_empty() {
                buffer.set_string(0, 0, line, Style::new());
            }
            Some(ratatui::layout::Position::new(3, 1))
        });
        while events.is_empty() {
            events.extend(terminal.wait(Duration::MAX));
        }
        last = match events.pop_front().unwrap() {
            TerminalEvent::Closed => return,
            TerminalEvent::Suspend => terminal.suspend().map(|()| String::new()).unwrap(),
            TerminalEvent::Key(key) if key.code == KeyCode::Char('!') => panic!("asked to"),
            TerminalEvent::Key(key) => {
                keys += 1;
                let held = |modifier, name| if key.modifiers.contains(modifier) { name } else { "" };
                format!("{}{}{:?}", held(KeyModifiers::CONTROL, "Ctrl-"), held(KeyModifiers::ALT, "Alt-"), key.code)
            }
            event => format!("{event:?}"),
        };
    }
}

/// Starts the probe, or is the probe. `script` is a shell command in which `"$@"` runs it.
fn start_with(script: &str) -> Term {
    if env::var_os(PROBE).is_some() {
        probe();
        std::process::exit(0);
    }
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script, "sh"]).arg(env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]);
    let term = Term::spawn(command.env(PROBE, "1").env("PATH", env::var_os("PATH").unwrap()), 80, 24);
    term.wait_for("80x24 keys=0 ready.");
    term
}

fn start() -> Term {
    start_with(r#"exec "$@""#)
}

fn is_restored(term: &Term) -> bool {
    let raw = term.raw_output();
    let switched = ["1049", "2004", "1004", "1000", "1006"].map(|mode| (format!("[?{mode}h"), format!("[?{mode}l")));
    let others = [("[>1u", "[<1u"), ("[?7l", "[?7h")].map(|(on, off)| (on.to_owned(), off.to_owned()));
    let undone = |(on, off): &(String, String)| raw.contains(on) && raw.rfind(off) > raw.rfind(on);
    switched.iter().chain(&others).all(undone) && term.cursor().is_some()
}

#[test]
fn keys_pastes_and_focus_arrive_and_releases_do_not() {
    let mut term = start();
    assert_eq!(term.cursor(), Some((3, 1)));
    use Key::*;
    for key in [Enter, Esc, Tab, BackTab, Up, Down, Left, Right, PageUp, PageDown, Home, End, Backspace, Delete, F(1)] {
        term.press(key);
        term.wait_for(&format!(" {key:?}."));
    }
    term.type_text("\x1b[97;1:3u");
    term.press(Ctrl('j'));
    term.wait_for("keys=16 Ctrl-Char('j').");
    term.press(Alt('b'));
    term.wait_for("Alt-Char('b').");
    term.paste("一\r二");
    term.wait_for(r#"keys=17 Paste("一\r二")."#);
    term.type_text("\x1b[O");
    term.wait_for("Focus(false).");
}

#[test]
fn a_burst_of_keys_arrives_whole() {
    let mut term = start();
    term.type_text(&"好a\r".repeat(500));
    term.wait_for("keys=1500 Enter.");
}

#[test]
fn any_size_is_survived() {
    let mut term = start();
    for (columns, rows) in [(0, 0), (1, 1), (100, 30)] {
        term.resize(columns, rows);
    }
    term.wait_for("100x30 keys=0 Resize(100, 30).");
}

#[test]
fn every_ending_signal_restores_the_modes() {
    for signal in ["TERM", "HUP", "INT", "QUIT"] {
        let mut term = start();
        assert!(!is_restored(&term));
        term.signal(signal);
        assert!(term.wait_exit().success() && is_restored(&term), "{signal}");
    }
}

#[test]
fn a_panic_is_reported_on_a_restored_terminal() {
    let mut term = start_with(r#"before=$(stty -g); "$@"; test "$before" = "$(stty -g)""#);
    term.type_text("!");
    assert!(term.wait_exit().success() && is_restored(&term));
    let raw = term.raw_output();
    assert!(raw.find("asked to") > raw.rfind("[?1049l"));
}

#[test]
fn suspending_hands_the_terminal_back_until_continued() {
    let mut term = start();
    term.signal("TSTP");
    term.wait_gone("keys=");
    term.wait_until("the modes are restored", |_| is_restored(&term));
    // The process may not have stopped yet when the first signal is sent.
    term.wait_until("it draws again", |screen| {
        term.signal("CONT");
        screen.contains("keys=")
    });
    term.wait_until("it has the terminal", |_| !is_restored(&term));
    term.type_text("a");
    term.wait_for("keys=1 ");
}

/// With no controlling terminal there is no SIGHUP, so only the input thread can notice.
#[cfg(target_os = "linux")]
#[test]
fn losing_the_terminal_ends_the_program() {
    if env::var_os(PROBE).is_some() {
        return probe();
    }
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new(env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]);
    command.env(PROBE, "1");
    command.set_controlling_tty(false);
    let mut child = pair.slave.spawn_command(command).unwrap();
    let mut seen = Vec::new();
    let mut output = io::BufReader::new(pair.master.try_clone_reader().unwrap());
    while !seen.ends_with(b"ready.") {
        assert!(io::BufRead::read_until(&mut output, b'.', &mut seen).unwrap() > 0);
    }
    drop((output, pair));
    let ended = term::eventually(|| child.try_wait().unwrap().is_some());
    if !ended {
        child.kill().unwrap();
    }
    assert!(ended, "it kept running");
}
