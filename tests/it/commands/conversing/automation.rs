//! What workflows hear of messages and groups, and what they answer.

use serde_json::{Value, json};

use super::{acquainted, each, settle, team, texts};
use crate::support::term::eventually;
use crate::support::{Hub, User};

impl User {
    fn on_event(&self, id: &str, event_type: &str, action: &str, input: &Value) {
        let step = json!({ "agent": "ocean-chat", "action": action, "input": input });
        self.automate(id, json!({ "event_type": event_type }), &[step]);
    }

    /// Once a workflow has had this many runs, the result of each, oldest first.
    #[track_caller]
    fn results_of(&self, workflow: &str, count: usize) -> Value {
        let ended = || {
            let runs = self.json(&["workflow", "history"]);
            let is_wanted = |run: &&Value| run["workflow_id"] == workflow && !run["finished_at"].is_null();
            each(&runs.as_array().unwrap().iter().rev().filter(is_wanted).cloned().collect(), "run_id")
        };
        assert!(eventually(|| ended().len() >= count), "{}", self.json(&["workflow", "history"]));
        ended().iter().map(|run| self.json(&["workflow", "inspect", run])["steps"][0]["result"].take()).collect()
    }

    fn logged(&self, event_type: &str) -> Vec<Value> {
        let events = self.json(&["events", "query", "--type", event_type]);
        events.as_array().unwrap().iter().map(|event| event["payload"].clone()).collect()
    }
}

#[test]
fn an_out_of_office_answers_no_group_and_no_notice_and_still_answers_the_person() {
    let hub = Hub::start();
    let [ann, bo, cy] = &team(&hub.url);
    std::fs::write(ann.home().join("away.yaml"), ann.ok(&["workflow", "examples", "out-of-office"])).unwrap();
    ann.ok(&["workflow", "add", "away.yaml"]);
    ann.ok(&["context", "set", "away", "\"March\""]);
    ann.on_event("echo", "message.received", "send", &json!({ "to": "{{payload.peer}}", "text": "echo" }));
    let _running = ann.serve();
    bo.say("Team", "anyone?");
    bo.ok(&["disappear", "Ann", "1w"]);
    assert_eq!(each(&ann.results_of("echo", 2), "reason"), ["group", "notice"]);
    bo.say("Ann", "you?");
    assert_eq!(each(&ann.results_of("out-of-office", 1), "changed"), ["true"]);
    assert!(eventually(|| bo.run(&["check"]).code == 0 && bo.history_with("Ann").to_string().contains("until March")));
    assert_eq!(texts(&cy.json(&["check"])), ["anyone?"]);
}

#[test]
fn a_reply_that_is_meant_for_groups_goes_there_and_its_run_searches_nothing_private() {
    let hub = Hub::start();
    let [ann, bo, cy] = &team(&hub.url);
    bo.say("Ann", "the password is private");
    ann.say("Team", "the password is public");
    settle(&[ann, bo, cy]);
    ann.on_event("answer", "message.received", "reply", &json!({ "text": "noted", "in_group": true }));
    ann.on_event("search", "message.received", "recall", &json!({ "query": "password" }));
    let _running = ann.serve();
    bo.ok(&["disappear", "Team", "1w"]);
    bo.say("Team", "what was it?");
    assert_eq!(each(&ann.results_of("answer", 2), "reason"), ["notice", "null"]);
    assert_eq!(each(&ann.results_of("search", 2)[1]["hits"], "full_text"), ["the password is public"]);
    assert!(eventually(|| cy.run(&["check"]).code == 0 && cy.history_with("Team").to_string().contains("noted")));
}

#[test]
fn every_event_from_a_group_names_it() {
    let hub = Hub::start();
    let [ann, bo, _] = &team(&hub.url);
    let group = ann.json(&["group", "show", "Team"])["id"].take();
    let ours = ann.say("Team", "one");
    ann.ok(&["thread", "create", "Team", "--subject", "Launch"]);
    ann.ok(&["mute", "Team"]);
    bo.ok(&["check"]);
    let theirs = bo.say("Team", "two");
    bo.ok(&["react", &ours, "👍"]);
    ann.ok(&["check"]);
    bo.ok(&["edit", &theirs, "three"]);
    bo.ok(&["delete", &theirs]);
    ann.ok(&["check"]);
    let in_ours =
        ["message.queued", "message.sent", "message.reacted", "thread.created", "peer.marked", "conversation.read"];
    let in_theirs = ["message.received", "message.edited", "message.deleted"];
    for (types, peer) in [(&in_ours[..], Value::Null), (&in_theirs, json!(bo.openid))] {
        for event_type in types {
            let last = ann.logged(event_type).pop().unwrap();
            assert_eq!(
                json!([last["group"], last["group_name"], last["peer"]]),
                json!([group, "Team", peer]),
                "{event_type}"
            );
        }
    }
    assert_eq!(
        ann.logged("message.reacted")[0]["reaction"],
        json!({ "emoji": "👍", "by": bo.openid, "removed": false })
    );
}

#[test]
fn the_gateway_hears_of_receipts_and_typing_and_no_workflow_does() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let id = alice.say("老王", "one");
    alice.on_event("all", "*", "context_get", &json!({ "key": "x" }));
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&[]));
    wang.ok(&["check"]);
    let receipts = [0, 1].map(|_| client.event("message.confirmed"));
    let fields = receipts.map(|event| json!([event["receipt"], event["message_ids"], event["contact"]]));
    assert_eq!(fields, [json!(["delivered", [id], "老王"]), json!(["read", [id], "老王"])]);
    wang.ok(&["send", "Alice", "--raw", r#"{"type":"status","status":"typing_start"}"#]);
    assert_eq!(client.event("peer.status_changed")["status"], "typing_start");
    wang.ok(&["react", &id, "👍"]);
    alice.results_of("all", 1);
    assert_eq!(each(&alice.json(&["workflow", "history"]), "event_type"), ["message.reacted"]);
}
