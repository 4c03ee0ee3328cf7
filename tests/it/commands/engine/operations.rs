//! The built-in actions that are operations: threads, groups and `call`.

use super::*;

fn call(method: &str, params: Value) -> Value {
    built_in("call", json!({ "method": method, "params": params }))
}

#[test]
fn a_workflow_opens_a_thread_writes_in_it_resolves_it_and_tells_a_group() {
    let rig = Rig::new();
    let wang = rig.friend("老王");
    rig.user.ok(&["group", "create", "Crew", "老王"]);
    let mut open = built_in("thread_create", json!({ "subject": "Ticket: {{payload.text}}", "payload": { "n": 1 } }));
    open["id"] = json!("ticket");
    let thread = "{{steps.ticket.thread.thread_id}}";
    let steps = json!([
        open,
        built_in("reply", json!({ "text": "Mended", "thread": thread })),
        built_in("thread_resolve", json!({ "thread": thread })),
        built_in("send", json!({ "to": "Crew", "text": "Closed a ticket" })),
        built_in("thread_create", json!({ "to": "Crew", "subject": "Review" })),
    ]);
    let trigger = json!({ "event_type": "message.received", "conditions": { "payload.text": "printer" } });
    rig.add_file(&json!({ "workflow_id": "tickets", "trigger": trigger, "steps": steps }));
    rig.add(
        "close",
        "thread.created",
        json!([{ "agent": "ocean-chat", "action": "thread_resolve", "condition": { "payload.direction": "in" } }]),
    );
    let _client = rig.serve();
    wang.ok(&["send", "Alice", "printer"]);
    assert_eq!(wang.heard_from("Alice", 3)[1]["text"], "Mended");
    wang.ok(&["thread", "create", "Alice", "--subject", "His own"]);
    let threads = || {
        wang.ok(&["check"]);
        let threads = wang.json(&["thread", "list"]);
        let line = |it: &Value| format!("{} {}", it["subject"].as_str().unwrap(), it["status"].as_str().unwrap());
        let mut lines: Vec<_> = threads.as_array().unwrap().iter().map(line).collect();
        lines.sort();
        lines
    };
    assert!(
        eventually(|| threads() == ["His own resolved", "Review active", "Ticket: printer resolved"]),
        "{:?}",
        threads()
    );
    assert!(wang.ok(&["history", "Crew"]).contains("Closed a ticket"));
}

#[test]
fn call_performs_an_operation_of_each_effect_and_fails_with_what_went_wrong() {
    let rig = Rig::new();
    let _wang = rig.friend("老王");
    let _client = rig.serve();
    let called = |method: &str, params: Value| rig.user.try_step("call", json!({ "method": method, "params": params }));
    assert_eq!(called("contacts.update", json!({ "who": "老王", "notes": "tea", "tags": null }))["notes"], "tea");
    assert_eq!(called("contacts.list", Value::Null)["items"][0]["notes"], "tea");
    assert_eq!(called("messages.send", json!({ "who": "老王", "text": "hi" }))["text"], "hi");
    rig.add("found", "crew.wanted", json!([call("groups.create", json!({ "name": "Crew", "who": ["老王"] }))]));
    rig.user.ok(&["--yes", "agent", "grant", "found", "groups"]);
    rig.publish("crew.wanted", json!({}));
    assert_eq!(rig.steer("inspect", &rig.ended(4)[3])["result"]["name"], "Crew");
    for (method, params, cause) in [
        ("contacts.setAddresses", json!({ "who": "老王", "openIds": [] }), "contacts.setAddresses"),
        ("threads.create", json!({ "who": "老王" }), "params.subject"),
        ("threads.list", json!([1]), "object"),
    ] {
        let failure = called(method, params);
        assert!(failure["error"].as_str().is_some_and(|error| error.contains(cause)), "{failure}");
    }
    let misspelt =
        json!({ "workflow_id": "w", "trigger": { "event_type": "a.b" }, "steps": [call("thread.list", json!({}))] });
    rig.write("w.json", &misspelt.to_string());
    let refused = rig.user.run(&["workflow", "add", "w.json"]);
    assert!(refused.code != 0 && refused.stderr.contains("The nearest is threads.list"), "{refused:?}");
}

#[test]
fn a_call_that_only_asks_the_user_fails_its_step_at_the_first_attempt() {
    let rig = Rig::new();
    let wang = rig.friend("老王");
    let bike = wang.list_at_100("offer", "Bike");
    rig.user.ok(&["market", "search"]);
    let post = json!({ "kind": "offer", "title": "Lamp", "description": "", "priceCents": 1, "delivery": ["mail"] });
    let calls = [
        call("contacts.remove", json!({ "who": "老王" })),
        call("market.offer", json!({ "id": bike, "priceCents": 1 })),
        call("market.post", post),
    ];
    rig.add("ask", "job.made", json!([{ "parallel": calls, "retry": { "backoff_seconds": 0 } }]));
    let _client = rig.serve();
    rig.publish("job.made", json!({}));
    let run = rig.steer("inspect", &rig.ended(1)[0]);
    let steps = &run["steps"].as_array().unwrap()[1..];
    assert_eq!([all(steps, "/state"), all(steps, "/attempts")], [json!(vec!["failed"; 3]), json!([1, 1, 1])]);
    let waiting = rig.user.ok(&["approvals"]);
    assert!(["老王", "Bike", "Lamp"].iter().all(|subject| waiting.contains(subject)), "{waiting}");
}

#[test]
fn a_run_forgets_the_words_that_its_call_has_read_once_they_are_deleted() {
    let rig = Rig::new();
    let _wang = rig.friend("老王");
    let sent = rig.user.json(&["send", "老王", "the gate code is 4711"]);
    rig.add("read", "job.made", json!([call("conversations.history", json!({ "who": "老王" }))]));
    let _client = rig.serve();
    rig.publish("job.made", json!({}));
    let run = rig.ended(1).remove(0);
    let remembers = || rig.steer("inspect", &run).to_string().contains("gate code");
    assert!(remembers());
    rig.user.ok(&["--yes", "delete", sent["id"].as_str().unwrap()]);
    assert!(eventually(|| !remembers()));
}

#[test]
fn a_sender_chooses_neither_the_method_nor_whose_messages_are_read() {
    let rig = Rig::new();
    let wang = rig.friend("老王");
    let history = |who: &str| call("conversations.history", json!({ "who": who }));
    let mut trusting = history("{{payload.text}}");
    trusting["reads"] = json!("everything");
    let steps = [
        history("{{payload.peer}}"),
        trusting,
        history("{{payload.text}}"),
        call("threads.list", json!({ "with": "{{payload.absent | null}}" })),
        call("threads.list", json!("{{payload.absent | {}}}")),
        call(r#"{{payload.absent | "threads.list"}}"#, json!({})),
    ];
    for (n, step) in steps.into_iter().enumerate() {
        rig.add(&format!("w{n}"), "message.received", json!([step]));
    }
    rig.friend("Lily");
    let _client = rig.serve();
    wang.ok(&["send", "Alice", "Lily"]);
    let runs = rig.ended(6);
    assert_eq!(all(&runs, "/state"), json!([vec!["completed"; 2], vec!["failed"; 4]].concat()));
    assert!(runs[2..].iter().all(|run| run["error"].to_string().contains("a placeholder may not choose")), "{runs:#?}");
}

#[test]
fn a_call_happens_once_wherever_the_client_is_killed() {
    const EVENTS: usize = 60;
    let rig = Rig::new();
    rig.friend("老王");
    let steps = json!([
        call("events.publish", json!({ "eventType": "job.noted", "payload": "{{payload}}" })),
        call("contacts.update", json!({ "who": "老王", "notes": "n{{payload.n}}" })),
    ]);
    rig.add("note", "job.made", steps);
    let before = rig.events("contact.*").len();
    for n in 0..EVENTS {
        rig.publish("job.made", json!({ "n": n }));
    }
    let mut random = fastrand::Rng::with_seed(18);
    for _ in 0..10 {
        let _client = rig.serve();
        std::thread::sleep(std::time::Duration::from_millis(random.u64(..60)));
    }
    let _client = rig.serve();
    assert_eq!(all(&rig.ended(EVENTS), "/state"), json!(vec!["completed"; EVENTS]));
    assert_eq!([rig.events("job.noted").len(), rig.events("contact.*").len() - before], [EVENTS; 2]);
}
