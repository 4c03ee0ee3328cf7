//! Notifications, the window title, mute, pin, next unread and a peer's status.

use serde_json::json;

use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

/// Alice with these settings, and her friends 老王 and Li. Her screen opens on Li, who wrote last.
fn three(hub: &Hub, settings: &str) -> (User, User, User) {
    let (alice, wang) = friends(&hub.url);
    let li = User::on(&hub.url, "Li");
    alice.add("Li", &li);
    li.add("Alice", &alice);
    li.ok(&["send", "Alice", "hello"]);
    alice.ok(&["check"]);
    std::fs::write(alice.data_dir().join("config.toml"), settings).unwrap();
    (alice, wang, li)
}

fn screen_with(user: &User, variables: &[(&str, &str)]) -> Term {
    let term = Term::spawn(user.command().envs(variables.iter().copied()), 80, 24);
    term.wait_for("● online");
    term
}

#[track_caller]
fn wait_raw(term: &Term, sequence: &str) {
    term.wait_until(&format!("{sequence:?} is written"), |_| term.raw_output().contains(sequence));
}

#[track_caller]
fn wait_title(term: &Term, title: &str) {
    let last = || term.raw_output().rsplit("\x1b]2;").next().unwrap().starts_with(&format!("{title}\x1b"));
    term.wait_until(&format!("the title is {title:?}"), |_| last());
}

fn send_status(from: &User, status: &str, words: &str) {
    from.ok(&["send", "--raw", "Alice", &json!({ "type": "status", "status": status, "content": words }).to_string()]);
}

#[test]
fn only_a_message_out_of_sight_notifies_and_its_text_is_inert() {
    let hub = Hub::start();
    let (alice, wang, li) = three(&hub, "");
    let term = screen_with(&alice, &[("TERM", "foot")]);
    li.ok(&["send", "Alice", "in sight"]);
    term.wait_for("Li  in sight");
    send_status(&wang, "processing", "");
    wang.ok(&["send", "Alice", "a;b\x07\x1b\\\u{9c}\nend"]);
    wait_raw(&term, "end\x1b\\");
    let raw = term.raw_output();
    let notified: Vec<_> = raw.split("\x1b]777;notify;Ocean Chat;").skip(1).collect();
    let words = notified[0].split("\x1b\\").next().unwrap();
    assert!(notified.len() == 1 && words.starts_with("老王: a,b") && words.ends_with("end"), "{words:?}");
    assert!(!words.contains(char::is_control), "{words:?}");
}

#[test]
fn a_catch_up_gives_one_summary_without_the_muted_and_the_title_counts_it() {
    let hub = Hub::start();
    let (alice, wang, li) = three(&hub, "notifications = 'terminal'");
    assert_eq!(alice.json(&["mute", "Li"])["muted"], true);
    alice.run(&["mute", "Nobody"]).ends(3, "Nobody");
    let bo = User::on(&hub.url, "Bo");
    alice.add("Bo", &bo);
    alice.ok(&["send", "Bo", "open this one"]);
    for friend in [&wang, &li, &wang, &wang] {
        friend.ok(&["send", "Alice", "news"]);
    }
    let mut term = screen_with(&alice, &[("TMUX", "none")]);
    wait_raw(&term, "\x1bPtmux;\x1b\x1b]9;Ocean Chat: 3 new messages from 老王\x1b\x1b\\\x1b\\");
    assert_eq!(term.raw_output().matches("]9;").count(), 1);
    wait_title(&term, "(3) Ocean Chat");
    term.wait_row(&["Chats", " 3 "]);
    term.wait_row(&["Li", "⊘", "1"]);
    alice.ok(&["unmute", "Li"]);
    wait_title(&term, "(4) Ocean Chat");
    term.quit();
    let raw = term.raw_output();
    assert!(raw.find("\x1b[22;2t").unwrap() < raw.find("\x1b]2;").unwrap());
    assert!(raw.rfind("\x1b[23;2t") > raw.rfind("\x1b]2;"));
}

#[test]
fn the_text_can_be_kept_out_of_notifications() {
    let hub = Hub::start();
    let (alice, wang, _li) = three(&hub, "notification_text = false");
    let term = screen_with(&alice, &[("TERM", "xterm-kitty")]);
    wang.ok(&["send", "Alice", "secret"]);
    wait_raw(&term, "\x1b]99;;New message from 老王\x1b\\");
}

#[cfg(target_os = "linux")]
#[test]
fn the_desktop_gets_text_as_one_plain_argument_and_the_bell_rings_if_it_fails() {
    use std::os::unix::fs::PermissionsExt;
    let hub = Hub::start();
    let (alice, wang, _li) = three(&hub, "notifications = 'desktop'");
    // The only program on the path is this stand-in.
    let program = alice.home().join("notify-send");
    std::fs::write(&program, "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$HOME/heard\"\nexit 1\n").unwrap();
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o700)).unwrap();
    let term = screen_with(&alice, &[("PATH", alice.home().to_str().unwrap())]);
    wang.ok(&["send", "Alice", r"x --help <b>$(id)</b> & \074"]);
    wait_raw(&term, "\x07");
    let heard = std::fs::read_to_string(alice.home().join("heard")).unwrap();
    assert_eq!(
        heard,
        "--app-name\nOcean Chat\n--\nOcean Chat\n老王: x --help &lt;b&gt;$(id)&lt;/b&gt; &amp; \\\\074\n"
    );
}

#[test]
fn a_pinned_conversation_stays_first_and_keeps_the_selection() {
    let hub = Hub::start();
    let (alice, _wang, li) = three(&hub, "");
    let mut term = alice.screen();
    term.choose("老王");
    term.press(Key::Tab);
    term.type_text("pM");
    term.wait_row(&["▌老王", "★", "⊘"]);
    term.type_text("M");
    term.wait_gone("⊘");
    term.quit();

    li.ok(&["send", "Alice", "later"]);
    let term = alice.screen();
    term.wait_for("Li  later");
    assert!(term.screen().find("│ 老王").unwrap() < term.screen().find("▌Li").unwrap(), "{}", term.screen());
    assert_eq!(alice.json(&["unpin", "老王"])["pinned"], false);
    term.wait_gone("★");
}

#[test]
fn next_unread_opens_at_the_first_unread_message() {
    let hub = Hub::start();
    let (alice, wang, li) = three(&hub, "");
    let mut term = alice.screen();
    term.press(Key::Alt('n'));
    term.wait_for("Nothing new to read");
    for number in 0..4 {
        wang.ok(&["send", "Alice", &format!("part {number}{}", "\nmore".repeat(12))]);
    }
    wait_title(&term, "(4) Ocean Chat");
    term.press(Key::Alt('n'));
    term.wait_for("老王  part 0");
    assert!(!term.screen().contains("老王  part 3"));

    // When all that is new fits, the view goes on following the end.
    li.ok(&["send", "Alice", "short"]);
    term.wait_for("short");
    term.press(Key::Alt('n'));
    term.wait_for("Li  short");
    li.ok(&["send", "Alice", "follows"]);
    term.wait_for("Li  follows");
}

#[test]
fn a_status_shows_in_the_list_and_the_conversation_until_it_ends_or_lapses() {
    let hub = Hub::start();
    let (alice, _wang, li) = three(&hub, "");
    let term = alice.screen();
    send_status(&li, "processing", "maps");
    term.wait_until("it shows twice", |screen| screen.matches("working: maps").count() == 2);
    send_status(&li, "done", "");
    term.wait_gone("working");
    send_status(&li, "typing_start", "");
    term.wait_for("Li · typing…");
    term.wait_gone("typing…");
}

#[cfg(unix)]
#[test]
fn the_title_is_given_back_while_suspended() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let mut term = alice.screen();
    wait_title(&term, "Ocean Chat");
    term.press(Key::Ctrl('z'));
    wait_raw(&term, "\x1b[23;2t");
    // The process stops just after giving the title back, so one signal could come too early.
    term.wait_until("the title is ours again", |_| {
        term.signal("CONT");
        term.raw_output().rsplit("\x1b[23;2t").next().unwrap().contains("\x1b]2;Ocean Chat")
    });
}
