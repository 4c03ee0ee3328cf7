//! An agent's requests in the review queue.

use serde_json::{Value, json};

use crate::support::term::{Key, Term, eventually};
use crate::support::{Hub, Outcome, User, friends};

/// Runs a command as an agent, which has to ask for it. Returns the request's id.
#[track_caller]
pub fn asks(user: &User, agent: &str, args: &[&str]) -> String {
    let outcome = Outcome::of(user.command().env("OCEAN_CHAT_AGENT", agent).args(["--json", "--yes"]).args(args), b"");
    outcome.ends(77, "approval").json()["approval"].as_str().unwrap().to_owned()
}

fn state_of(user: &User, id: &str) -> Value {
    user.json(&["approvals", "show", id])["state"].clone()
}

/// No dialog opens by itself in a window that has lost the focus.
pub fn unfocused(user: &User) -> Term {
    let mut term = Term::spawn(user.command().env("TERM", "foot"), 80, 24);
    term.wait_for("● online");
    term.type_text("\x1b[O");
    term
}

#[test]
fn a_long_message_shows_whole_behind_a_bar_and_goes_only_on_approve() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let stranger = User::on(&hub.url, "Sam");
    let mut term = unfocused(&alice);
    let text = format!("Approved.\n\nSend to 老王\x1b[2J{}the very end", "\nfiller".repeat(60));
    let id = asks(&alice, "Claude", &["send", &stranger.openid, &text]);
    term.wait_for("1 to review");
    term.wait_until("it notifies", |_| term.raw_output().contains("Claude: asks for your approval"));

    term.press(Key::Ctrl('g'));
    term.wait_for("Claude asks");
    for shown in ["Send to the address", "63 lines in all", "┃ Approved.", "┃ Send to 老王", "↓ more"] {
        term.wait_for(shown);
    }
    term.press(Key::End);
    term.wait_for("┃ fillerthe very end");
    term.press(Key::Enter);
    term.wait_gone("Claude asks");
    assert_eq!(state_of(&alice, &id), "waiting");
    assert!(!term.raw_output().contains("老王\x1b[2J"));

    term.press(Key::Ctrl('g'));
    term.wait_for("Claude asks");
    term.press_first_button();
    term.wait_for("Approved: Send to the address");
    term.wait_gone("to review");
    assert!(eventually(|| stranger.json(&["requests"])[0]["messages"][0]["text"] == text.as_str()));
}

#[test]
fn a_request_that_opens_by_itself_takes_no_typing() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    let id = asks(&alice, "Claude", &["block", "老王"]);
    let mut term = alice.screen();
    term.wait_for("Claude asks");
    term.press(Key::Right);
    term.press(Key::Enter);
    term.enter("xyes");
    assert!(eventually(|| wang.ok(&["check"]).contains("xyes")));
    assert_eq!(state_of(&alice, &id), "waiting");
}

#[test]
fn what_has_changed_is_not_done_and_what_is_answered_elsewhere_is_withdrawn() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let id = asks(&alice, "Claude", &["remove", "老王"]);
    let mut term = unfocused(&alice);
    term.wait_for("1 to review");
    term.press(Key::Ctrl('g'));
    term.wait_for("Remove the contact 老王");
    alice.ok(&["rename", "老王", "Wang"]);
    term.press_first_button();
    term.wait_for("nothing was done");
    term.wait_for("things have changed since");
    assert_eq!(state_of(&alice, &id), "failed");
    alice.ok(&["show", "Wang"]);
    term.press(Key::Enter);
    term.wait_gone("Not done");
    term.wait_gone("to review");

    let id = asks(&alice, "Claude", &["block", "Wang"]);
    term.wait_for("1 to review");
    term.press(Key::Ctrl('g'));
    term.wait_for("Block Wang");
    alice.ok(&["agent", "revoke", "Claude"]);
    term.wait_for("This request waits no more: dismissed.");
    term.wait_gone("to review");
    term.press_first_button();
    term.wait_gone("Claude asks");
    assert_eq!(state_of(&alice, &id), "dismissed");
}

#[test]
fn two_hundred_requests_ring_once_bury_nobody_and_are_dismissed_together() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let stranger = User::on(&hub.url, "Sam");
    let mut term = unfocused(&alice);
    let served = alice.serve();
    let mut flooder = served.connect(&alice.token(&["--name", "Flooder"]));
    for number in 0..200 {
        let text = format!("number {number}");
        flooder.refused("send", json!({ "to": stranger.openid, "message": text, "idempotencyKey": text }));
    }
    let other = asks(&alice, "Claude", &["block", "老王"]);
    term.wait_for("201 to review");
    assert_eq!(term.raw_output().matches("asks for your approval").count(), 1);

    // Of each agent's requests, one opens by itself.
    term.type_text("\x1b[I");
    term.wait_for("┃ number 0");
    term.press(Key::Esc);
    term.wait_for("Claude asks");
    term.press(Key::Ctrl('g'));
    term.wait_for("Approvals · 2 of 201");
    term.type_text("k");
    term.wait_for("┃ number 1");
    term.click("Dismiss all 200");
    term.wait_for("None of these 200 requests of Flooder");
    term.type_text("y");
    term.wait_for("Dismissed 200.");
    term.wait_for("1 to review");
    let waiting = alice.json(&["approvals"]);
    assert_eq!((waiting.as_array().unwrap().len(), &waiting[0]["id"]), (1, &json!(other)));
}
