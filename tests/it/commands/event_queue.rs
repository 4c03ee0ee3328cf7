//! The queue folder and subscriptions, in a running client.

use std::fs;

use serde_json::json;

use super::each;
use crate::support::term::eventually;
use crate::support::{Hub, Running, User};

fn serving(user: &User) -> Running {
    let serve = user.spawn(&["--json", "serve", "--listen", "0"]);
    serve.json_lines(1);
    serve
}

#[test]
fn dropped_files_are_taken_in_once_they_are_whole_and_bad_ones_are_set_aside() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    user.sets_automation("queue_folder = '~/events/queue'");
    let at = |path: &str| user.home().join("events").join(path);
    fs::create_dir_all(at("queue")).unwrap();
    fs::write(at("queue/cut.json"), r#"{"event_type": "#).unwrap();
    fs::write(at("queue/ours.json"), r#"{"event_type": "message.received"}"#).unwrap();
    fs::write(at("queue/notes.txt"), "not an event").unwrap();
    let serve = serving(&user);
    serve.wait_for_note("not valid JSON");
    assert!(fs::read_to_string(at("failed/cut.reason.txt")).unwrap().contains("not valid JSON"));
    assert!(fs::read_to_string(at("failed/ours.reason.txt")).unwrap().contains("own events"));

    fs::write(at("queue/slow.json"), r#"{"event_type": "goal.slow", "#).unwrap();
    fs::write(at("queue/whole.json"), r#"{"event_type": "goal.whole", "source_agent": "ticker"}"#).unwrap();
    assert!(eventually(|| at("processed/whole.json").exists()));
    fs::write(at("queue/slow.json"), r#"{"event_type": "goal.slow", "payload": {}}"#).unwrap();
    assert!(eventually(|| at("processed/slow.json").exists()));

    // As after a crash between storing and moving.
    drop(serve);
    fs::rename(at("processed/whole.json"), at("queue/whole.json")).unwrap();
    let _serve = serving(&user);
    assert!(eventually(|| at("processed/whole.json").exists()));
    let events = user.events_that_fit(&["--type", "goal.*,message.*"]);
    assert_eq!(
        [each(&events, "event_type"), each(&events, "source_agent")],
        [["goal.whole", "goal.slow"], ["ticker", "user"]]
    );
    let queue = &user.json(&["events", "status"])["queue"];
    assert_eq!(json!([queue["waiting"], queue["failed"], at("queue/notes.txt").exists()]), json!([0, 2, true]));
}

#[test]
fn the_data_folder_is_never_emptied_as_a_queue() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    user.sets_automation("queue_folder = '.'");
    let key = user.data_dir().join("identity.json");
    serving(&user).wait_for_note("cannot be the queue folder");
    assert!(key.exists());
}

#[cfg(unix)]
#[test]
fn a_handler_gets_the_events_that_pass_its_filter_and_publishes_within_its_rights() {
    use std::os::unix::fs::PermissionsExt;

    let hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    let handler = user.home().join("relay.sh");
    fs::write(&handler, "#!/bin/sh\nexec \"$OCEAN_CHAT_BIN\" events publish --type relay.seen --payload -\n").unwrap();
    fs::set_permissions(&handler, fs::Permissions::from_mode(0o700)).unwrap();
    fs::write(user.home().join("rights.json"), r#"{"publish": ["relay.*"]}"#).unwrap();
    user.ok(&["agent", "register", "--name", "relay", "--permissions", "rights.json"]);
    let subscribe = ["events", "subscribe", "--types", "a.*,b.c", "--handler", "relay.sh", "--filter"];
    user.run(&[&subscribe[..], &[r#"{"n": {"near": 1}}"#]].concat()).ends(2, "near");
    let made = user.json(&[&subscribe[..], &[r#"{"n": {"gte": 7}}"#]].concat());
    assert_eq!(user.json(&["events", "subscribe", "--list"]), json!([made]));

    let _serve = serving(&user);
    let tail = user.spawn(&["--json", "events", "tail", "--follow", "--type", "relay.*"]);
    user.publishes("a.low", json!({ "n": 1 }));
    let wanted = user.publishes("b.c", json!({ "n": 7 }));
    let seen = &tail.json_lines(1)[0];
    assert_eq!((&seen["payload"]["event_id"], &seen["source_agent"]), (&wanted["event_id"], &json!("relay")));
    assert!(seen["metadata"]["caused_by"].is_string());
    user.ok(&["events", "unsubscribe", made["id"].as_str().unwrap().trim_start_matches("sub_")]);
    assert_eq!(user.json(&["events", "subscribe", "--list"]), json!([]));
}
