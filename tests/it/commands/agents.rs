//! `agent`, and the permissions that bind a program which the engine starts.

use std::fs;

use serde_json::{Value, json};

use super::each;
use crate::support::{Hub, Outcome, User, friends};

impl User {
    fn grants(&self, agent: &str, permissions: Value) -> Outcome {
        fs::write(self.home().join("rights.json"), permissions.to_string()).unwrap();
        self.run(&["agent", "register", "--name", agent, "--permissions", "rights.json"])
    }

    /// Runs a command in the environment that the engine gives a step of the agent `scout`.
    fn as_a_step(&self, cause: &str, args: &[&str]) -> Outcome {
        let step = [("OCEAN_CHAT_AGENT", "scout"), ("OCEAN_CHAT_STEP_ID", "run_1:0"), ("OCEAN_CHAT_CAUSE", cause)];
        Outcome::of(self.command().envs(step).arg("--json").args(args), b"")
    }
}

#[test]
fn agents_are_registered_changed_found_and_removed() {
    let user = User::new();
    fs::write(user.home().join("scout.py"), "").unwrap();
    let register = |flags: &[&str]| user.run(&[&["agent", "register", "--name"], flags].concat());
    register(&["scout", "--capabilities", "Search，摘要", "--events", "research.found", "--program", "scout.py"])
        .ends(0, "may not publish research.found");
    register(&["herald", "--capabilities", "notify"]).ends(0, "");
    user.grants("scout", json!({ "agent": "scout", "permissions": { "can_publish": ["research.*"] } })).ends(0, "");

    let found = user.json(&["agent", "query", "--capability", "search"]);
    assert_eq!(found, user.json(&["agent", "query", "--event", "research.*"]));
    assert_eq!(each(&found, "capabilities"), [r#"["Search","摘要"]"#]);
    assert_eq!(found[0]["permissions"], json!({ "publish": ["research.*"], "subscribe": [], "workflows": [] }));
    let program = std::path::Path::new(found[0]["program"].as_str().unwrap());
    assert!(program.is_absolute() && program.is_file());

    register(&["ocean-chat"]).ends(2, "built-in agent");
    register(&["../scout"]).ends(2, "../scout");
    register(&["other", "--program", "missing.py"]).ends(2, "missing.py is not a file");
    user.grants("other", json!({ "pubish": ["*"] })).ends(2, "pubish");
    user.grants("other", json!({ "publish": ["a*"] })).ends(2, "a*");
    user.ok(&["agent", "remove", "scout"]);
    assert_eq!(each(&user.json(&["agent", "list"]), "name"), ["herald"]);
    user.run(&["agent", "remove", "scout"]).ends(1, "no agent is called");
}

#[test]
fn a_step_may_do_only_what_its_agent_was_granted_and_each_refusal_is_audited() {
    let user = User::new();
    let step = |args: &[&str]| user.as_a_step("evt_first:0", args);
    let publish = ["events", "publish", "--type", "research.found", "--source", "somebody-else"];
    step(&publish).ends(1, "scout may not publish research.found");
    user.grants("scout", json!({ "publish": ["research.*"], "subscribe": ["research.*"] })).ends(0, "");
    let published = step(&publish).ends(0, "").json();
    assert_eq!(published["source_agent"], "scout");
    assert_eq!(published["metadata"], json!({ "priority": "normal", "caused_by": "evt_first", "depth": 1 }));

    let private = user.publishes("diary.written", json!({}));
    assert_eq!(step(&["events", "query"]).json(), json!([published]));
    step(&["events", "show", private["event_id"].as_str().unwrap()]).ends(1, "no event");
    let same_id = ["--id", private["event_id"].as_str().unwrap()];
    assert!(!step(&[&publish[..], &same_id].concat()).ends(2, "another type").stdout.contains("diary"));
    step(&["events", "query", "--type", "*"]).ends(1, "may not receive *");
    step(&["agent", "register", "--name", "scout"]).ends(1, "only the user");
    step(&["gateway", "token"]).ends(1, "only the user");
    step(&["restore", "backup.tar"]).ends(1, "only the user");
    let refused = user.json(&["events", "audit", "--refused"]);
    assert_eq!(each(&refused, "subject"), ["research.found", "*", "agent register", "gateway token", "restore"]);
    assert_eq!(each(&refused, "agent"), ["scout"; 5]);

    // Its permissions go with its name, whoever starts it.
    for (name, code) in [("scout", 1), ("another", 0)] {
        Outcome::of(user.command().env("OCEAN_CHAT_AGENT", name).args(["events", "publish", "--type", "a.b"]), b"")
            .ends(code, "");
    }
}

#[test]
fn a_message_carries_its_cause_until_it_is_sent_and_the_end_of_a_chain_is_audited() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    alice.as_a_step("evt_deep:9", &["send", "老王", "within the chain"]).ends(0, "");
    alice.ok(&["send", "老王", "my own"]);
    let caused = json!({ "priority": "normal", "caused_by": "evt_deep", "depth": 10 });
    let own = json!({ "priority": "normal" });
    let expected = [&caused, &caused, &own, &own].map(Value::to_string);
    assert_eq!(each(&alice.events_that_fit(&["--type", "message.queued,message.sent"]), "metadata"), expected);
    assert_eq!(alice.json(&["events", "audit", "--refused"]), json!([]));

    alice.as_a_step("evt_deeper:10", &["tag", "老王", "late"]).ends(0, "");
    let refused = alice.json(&["events", "audit", "--refused"]);
    assert_eq!([each(&refused, "action"), each(&refused, "subject")], [["chain"], ["contact.updated"]]);
}
