//! The welcome screen and the demo. The public service is never chosen.

use std::path::Path;

use crate::support::mock::{Mock, REGISTER};
use crate::support::term::{Key, Term};
use crate::support::{Hub, User};

fn is_empty(folder: &Path) -> bool {
    folder.read_dir().unwrap().next().is_none()
}

/// The welcome screen, with `hub` as the suggested address.
fn welcome(user: &User, hub: &str) -> Term {
    let term = Term::spawn(user.command().env("OCEANBUS_BASE_URL", hub), 80, 24);
    term.wait_for("Where would you like to chat?");
    term
}

#[test]
fn nothing_is_contacted_or_written_before_a_choice_and_going_back_keeps_the_place() {
    let mock = Mock::start();
    let user = User::new();
    let mut term = welcome(&user, &mock.url);
    term.type_text("2Alice");
    term.wait_for(&mock.url);
    term.press(Key::Esc);
    term.wait_row(&["▌", "Use a hub's address"]);
    term.quit();
    assert!(mock.requests(REGISTER).is_empty());
    assert!(is_empty(user.home()));
}

#[test]
fn an_unreachable_hub_keeps_what_was_typed_for_another_try() {
    let mut hub = Hub::start();
    let user = User::new();
    hub.stop();
    let mut term = welcome(&user, &hub.url);
    term.enter("2小明");
    term.wait_for("cannot reach the server");
    term.wait_for(&hub.url);
    term.wait_row(&["Your name", "小明"]);
    hub.restart();
    term.press(Key::Enter);
    term.wait_for("You are 小明");
    let address = user.ok(&["openid"]);
    let (first_half, second_half) = address.trim().split_at(40);
    term.wait_for(first_half);
    term.wait_for(second_half);
}

#[test]
fn a_hosted_hub_takes_only_the_invited_and_comes_up_again_on_the_same_port() {
    let host = User::new();
    let folder = host.data_dir().join("hub");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("hub.toml"), "difficulty = 4").unwrap();
    let mut term = Term::spawn(&host.command(), 80, 24);
    term.wait_for("Host a hub here");
    term.type_text("3");
    term.wait_for("My network");
    term.type_text("1");
    term.wait_for("Others can write only while it runs");
    term.enter("Alice");
    term.wait_for("You are Alice");
    let screen = term.screen();
    let url = screen.split_whitespace().find(|word| word.starts_with("http://127.0.0.1:")).unwrap();
    let guest = User::new();
    guest.run(&["setup", "--hub", url, "--name", "Bob"]).ends(1, "takes only those who are invited");
    guest.ok(&["join", &host.ok(&["invite"]), "--name", "Bob"]);
    term.quit();

    let term = host.screen();
    guest.ok(&["send", "Alice", "back again"]);
    term.wait_for("back again");
}

#[test]
fn the_demo_answers_and_leaves_nothing_behind() {
    let user = User::new();
    let temporary = tempfile::tempdir().unwrap();
    let mut term = Term::spawn(user.command().env("TMPDIR", temporary.path()), 80, 24);
    term.wait_for("Try the demo");
    term.type_text("4");
    term.wait_for("Demo");
    term.wait_for("To Guide");
    term.send_first("hello");
    term.wait_for("Guide  That went to disk");
    term.choose("老王");
    term.choose("体检");
    term.wait_for("To 老王 › 体检预约");
    term.enter("好");
    term.wait_for("老王  没问题");
    term.quit();
    assert!(is_empty(user.home()) && is_empty(temporary.path()));
}

#[cfg(unix)]
#[test]
fn the_demo_leaves_nothing_behind_after_a_signal() {
    for signal in ["TERM", "HUP"] {
        let user = User::new();
        let temporary = tempfile::tempdir().unwrap();
        let mut term = Term::spawn(user.command().arg("demo").env("TMPDIR", temporary.path()), 80, 24);
        term.wait_for("To Guide");
        assert!(!is_empty(temporary.path()));
        term.signal(signal);
        term.wait_exit();
        assert!(is_empty(user.home()) && is_empty(temporary.path()), "{signal}");
    }
}
