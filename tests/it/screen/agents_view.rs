//! The Agents view.

use serde_json::{Value, json};

use super::approvals::{asks, unfocused};
use crate::support::term::{Key, Term};
use crate::support::{Hub, Outcome, User, friends};

fn as_claude(user: &User, args: &[&str]) -> Outcome {
    Outcome::of(user.command().env("OCEAN_CHAT_AGENT", "Claude").args(args), b"")
}

fn rights(user: &User) -> Value {
    user.json(&["agent", "show", "Claude"])
}

#[test]
fn it_says_how_to_connect_one_and_then_follows_what_an_agent_does() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let mut term = unfocused(&alice);
    assert!(!term.screen().contains("Agents"), "{}", term.screen());
    term.choose("agents");
    term.wait_for("ocean-chat mcp --print-config");

    as_claude(&alice, &["send", "老王", "hello"]).ends(0, "");
    as_claude(&alice, &["gateway", "token"]).ends(1, "Claude");
    let id = asks(&alice, "Claude", &["block", "老王"]);
    term.wait_row(&["? Block 老王", "asked"]);
    term.wait_for("1 request waits for you");
    let screen = term.screen();
    let order = ["? Block 老王", "✗ Tokens and keys", "✓ Send to 老王"].map(|words| screen.find(words).unwrap());
    assert!(order.is_sorted(), "{screen}");

    term.wait_for("1 to review");
    term.click("1 request waits for you");
    term.wait_for("Claude asks");
    term.click("Agent's page");
    term.wait_gone("Claude asks");
    alice.ok(&["approvals", "dismiss", &id]);
    term.wait_row(&["– Block 老王", "dismissed"]);
    alice.ok(&["agent", "narrow", "Claude", "--read-only", "--only", "老王"]);
    term.wait_for("[✓] Only reads");
    term.wait_for("Sees only 老王");

    term.press(Key::Tab);
    term.press(Key::Down);
    term.press(Key::Enter);
    term.wait_for("refused · manage");
    let mut chinese = Term::spawn(alice.command().args(["--lang", "zh"]), 50, 16);
    chinese.wait_for("●");
    chinese.press(Key::F(7));
    chinese.wait_for("只读 · MCP 或命令行");
    chinese.press(Key::Enter);
    chinese.wait_for("只能接触 老王");
    chinese.press(Key::Tab);
    chinese.wait_for("✓ 发给 老王");
}

#[test]
fn keys_grant_narrow_revoke_and_reset_and_each_holds_at_once() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let [li, sam] = ["Li", "Sam"].map(|name| User::on(&hub.url, name));
    alice.add("Li", &li);
    alice.ok(&["tag", "Li", "work"]);
    let token = alice.token(&["--name", "Claude"]);
    let served = alice.serve();
    let mut client = served.connect(&token);
    let mut term = unfocused(&alice);
    term.press(Key::F(7));
    term.wait_for("1 token");

    // Enter alone grants nothing.
    for key in [Key::Enter, Key::Down, Key::Down, Key::Enter] {
        term.press(key);
    }
    term.wait_for("From now on, Claude may write to unknown");
    term.press(Key::Enter);
    term.wait_gone("From now on");
    assert_eq!(rights(&alice)["grants"], json!([]));
    term.type_text(" y");
    term.wait_for("[✓] write to unknown addresses");
    client.call("send", json!({ "to": sam.openid, "message": "hi", "idempotencyKey": "a" }));
    term.type_text(" ");
    term.wait_for("[ ] write to unknown addresses");

    term.press(Key::Up);
    term.press(Key::Enter);
    term.wait_for("[✓] Everyone");
    term.enter("#work");
    term.wait_for("[✓] #work");
    term.press(Key::Enter);
    term.wait_for("Sees only #work");
    assert_eq!(rights(&alice)["only"], json!(["tag:work"]));
    client.refused("send", json!({ "to": "老王", "message": "hi", "idempotencyKey": "b" }));
    client.call("send", json!({ "to": "Li", "message": "hi", "idempotencyKey": "c" }));

    term.type_text("x");
    term.wait_for("Its tokens end");
    term.press(Key::Enter);
    term.wait_gone("Its tokens end");
    assert_eq!(rights(&alice)["tokens"], 1);
    term.type_text("xy");
    term.wait_for("It is revoked");
    assert_eq!((&rights(&alice)["tokens"], &rights(&alice)["revoked"]), (&json!(0), &json!(true)));
    term.type_text("ry");
    term.wait_for("Sees everyone");
    as_claude(&alice, &["send", "老王", "back again"]).ends(0, "");
}

#[test]
fn the_mouse_alone_chooses_an_agent_narrows_it_and_revokes_it() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    alice.ok(&["group", "create", "Team", "老王"]);
    alice.token(&["--name", "Butler", "--scopes", "admin"]);
    as_claude(&alice, &["contacts"]).ends(0, "");
    let mut term = unfocused(&alice);
    term.press(Key::F(7));
    term.wait_for("Its admin token speaks for you");
    term.click("Claude");
    term.wait_for("What Claude may do");
    term.click("Sees everyone");
    term.click("[ ] Team");
    term.wait_for("1 ticked");
    term.click("[ ] 老王");
    term.wait_for("2 ticked");
    term.click("  Save   ");
    term.wait_for("Sees only Team, 老王");
    term.click("Only reads");
    term.wait_for("[✓] Only reads");
    as_claude(&alice, &["send", "老王", "hello"]).ends(1, "may only read");
    term.click("Revoke…");
    term.wait_for("Its tokens end");
    term.click("  Revoke   ");
    term.wait_for("It is revoked");
    assert_eq!(alice.json(&["agent", "show", "Butler"])["revoked"], false);
}
