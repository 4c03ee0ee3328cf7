//! The Automations view, its badge, and what workflows tell the user.

use serde_json::json;

use crate::commands::built_ins::built_in;
use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

#[test]
fn a_failure_is_a_badge_until_seen_and_a_retry_goes_on_from_its_step() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let wang = User::on(&hub.url, "老王");
    alice.automate("Another", json!({ "event_type": "other.happened" }), &[built_in("meetings", json!({}))]);
    let steps = [
        built_in("context_set", json!({ "key": "last", "value": "{{payload.what}}" })),
        built_in("send", json!({ "to": "Bob", "text": "Ordered: {{payload.what}}" })),
    ];
    alice.automate("Pass orders on", json!({ "event_type": "order.placed" }), &steps);
    let mut term = alice.screen();
    assert!(!term.screen().contains("Automations"), "{}", term.screen());

    alice.ok(&["events", "publish", "--type", "order.placed", "--payload", r#"{"what":"tea\u001b[2J"}"#]);
    term.wait_for("✗ 1 automation failed");
    term.quit();
    let mut term = alice.screen();
    term.click("1 automation failed");
    term.wait_row(&["✗ send", "failed"]);
    term.wait_row(&["✓ context_set"]);
    term.wait_for("Bob");
    term.wait_gone("automation failed");

    alice.add("Bob", &wang);
    term.type_text("r");
    term.wait_row(&["✓ send"]);
    term.wait_for("Ordered: tea");
    term.press(Key::Enter);
    term.wait_for(r#""key": "last""#);
    term.press(Key::Esc);
    assert!(!term.raw_output().contains("tea\x1b[2J"));

    // Later runs arrive while the user looks.
    alice.ok(&["events", "publish", "--type", "order.placed", "--payload", r#"{"what":"rice"}"#]);
    term.wait_until("two runs are listed", |screen| screen.matches("  order.placed").count() == 2);
    term.press(Key::Tab);
    term.press(Key::Home);
    term.wait_for("Ordered: rice");
    term.press(Key::Down);
    term.wait_for("Ordered: tea");
    term.press(Key::F(2));
    term.wait_gone("Automations");
}

#[test]
fn an_example_is_read_added_run_and_disabled_without_leaving_the_screen() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let mut term = alice.screen();
    term.choose("automations");
    term.wait_for("Nothing runs by itself yet");
    term.type_text("a");
    term.enter("morning");
    term.wait_for("0 8 * * *");
    term.press(Key::Enter);
    term.wait_row(&["next", "08:00"]);
    term.type_text("n");
    term.wait_for("No meetings.");
    term.wait_row(&["notify", "skipped"]);

    term.type_text(" ");
    term.wait_row(&["○ Morning meetings", "off"]);
    assert_eq!(alice.json(&["workflow", "list"])[0]["enabled"], false);
    alice.ok(&["workflow", "enable", "morning-meetings"]);
    term.wait_for("● Morning meetings");
}

#[test]
fn a_notification_shows_with_its_workflows_name_and_takes_the_place_of_the_last() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    std::fs::write(alice.data_dir().join("config.toml"), "notifications = \"terminal\"").unwrap();
    let step = built_in("notify", json!({ "text": "{{payload.text}}" }));
    alice.automate("Builds", json!({ "event_type": "build.ended" }), &[step]);
    let mut term = Term::spawn(alice.command().env("TERM_PROGRAM", "iTerm.app"), 80, 24);
    for text in ["first", "second"] {
        alice.ok(&["events", "publish", "--type", "build.ended", "--payload", &json!({ "text": text }).to_string()]);
        term.wait_for(&format!("Builds: {text}"));
    }
    assert!(term.raw_output().contains("\x1b]9;Ocean Chat: Builds: first"));
    term.press(Key::Esc);
    term.wait_gone("Builds:");
}

#[test]
fn nested_steps_show_their_states_and_a_long_result_says_that_it_is_cut() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let long = built_in("context_set", json!({ "key": "notes", "value": "宽".repeat(300) }));
    let choice = json!({
        "condition": { "payload.urgent": true },
        "then": built_in("notify", json!({ "text": "now" })),
        "else": built_in("meetings", json!({})),
    });
    alice.automate("Sort", json!({ "event_type": "mail.came" }), &[json!({ "parallel": [long, choice] })]);
    alice.ok(&["events", "publish", "--type", "mail.came", "--payload", "{}"]);
    let mut term = alice.screen();
    term.choose("automations");
    for row in [["✓ At the same time", "│"], ["✓ By condition", "│"], ["– notify", "skipped"], ["宽…", "│"]]
    {
        term.wait_row(&row);
    }
    term.resize(40, 20);
    term.wait_gone("Steps");
    term.press(Key::Tab);
    term.wait_for("Steps");
}
