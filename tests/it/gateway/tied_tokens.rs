//! An agent's permissions bind the token that is tied to it, and no token names a program.

use serde_json::{Value, json};

use super::methods::each;
use super::served_with;
use crate::support::User;
use crate::support::gateway::{Client, connect_params};

fn grant(user: &User, permissions: Value) {
    std::fs::write(user.home().join("scout.json"), permissions.to_string()).unwrap();
    user.ok(&["agent", "register", "--name", "scout", "--permissions", "scout.json"]);
}

fn keyed(client: &Client, mut params: Value) -> Value {
    params["idempotencyKey"] = client.frames.len().to_string().into();
    params
}

#[track_caller]
fn is_forbidden(client: &mut Client, method: &str, params: Value) {
    let error = client.refused(method, keyed(client, params));
    assert_eq!(error["code"], "FORBIDDEN", "{method}: {error}");
}

fn workflow(id: &str, trigger: &str, step: Value) -> Value {
    json!({ "workflow": { "workflow_id": id, "trigger": { "event_type": trigger }, "steps": [step] } })
}

/// The types of the log's events that have come, up to a published one of this type.
fn heard_until(client: &mut Client, last: &str) -> Vec<Value> {
    while client.event("event.published")["event_type"] != last {}
    let logged = client.frames.iter().filter(|it| it["type"] == "event" && it["payload"]["position"].is_i64());
    logged.map(|it| it["payload"].get("event_type").unwrap_or(&it["event"]).clone()).collect()
}

#[test]
fn a_tied_token_gets_only_the_events_that_its_agent_may_receive_now() {
    let (_mock, user, served, _) = served_with("");
    user.run(&["gateway", "token", "--agent", "scout"]).ends(1, "no agent is called");
    grant(&user, json!({ "subscribe": ["tide.*", "contact.added"] }));
    let token = user.token(&["--agent", "scout"]);
    assert_eq!(each(&user.json(&["gateway", "tokens"]), "agent"), json!([null, "scout"]));
    let mut scout = served.connect(&token);
    let publish = |kind| user.ok(&["events", "publish", "--type", kind]);
    user.ok(&["add", "Lily"]);
    user.ok(&["tag", "Lily", "crew"]);
    publish("bank.paid");
    publish("tide.turned");
    let allowed = ["contact.added", "tide.turned"];
    assert_eq!(heard_until(&mut scout, "tide.turned"), allowed);
    let start = scout.hello["snapshot"]["health"]["channels"]["oceanbus"]["position"].clone();
    assert_eq!(each(&scout.call("events.query", json!({ "after": start }))["events"], "event_type"), json!(allowed));
    is_forbidden(&mut scout, "events.query", json!({ "types": ["bank.*"] }));

    let mut resumed = served.open();
    let mut params = connect_params(&token);
    params["after"] = start;
    resumed.call("connect", params);
    assert_eq!(heard_until(&mut resumed, "tide.turned"), allowed);

    grant(&user, json!({ "subscribe": ["wind.*"] }));
    publish("tide.rose");
    publish("wind.rose");
    assert_eq!(heard_until(&mut scout, "wind.rose"), ["contact.added", "tide.turned", "wind.rose"]);
}

#[test]
fn a_tied_token_publishes_and_runs_only_what_was_granted_and_cannot_grant_itself_more() {
    let (_mock, user, served, _) = served_with("");
    grant(&user, json!({ "publish": ["tide.*"], "subscribe": ["tide.*"], "workflows": ["mine"] }));
    let mut scout = served.connect(&user.token(&["--agent", "scout"]));
    scout.call("events.publish", keyed(&scout, json!({ "eventType": "tide.turned", "source": "the-bank" })));
    assert_eq!(scout.event("event.published")["source_agent"], "scout");
    let step = json!({ "agent": "ocean-chat", "action": "notify", "input": { "text": "Tide" } });
    let added = scout.call("workflows.add", keyed(&scout, workflow("mine", "tide.*", step.clone())));
    assert_eq!(added["owner"], "scout");
    scout.call("runs.start", keyed(&scout, json!({ "workflowId": "mine" })));

    let mut admin = served.connect(&user.token(&["--scopes", "admin"]));
    admin.call("workflows.add", keyed(&admin, workflow("theirs", "bank.*", step.clone())));
    assert_eq!(each(&scout.call("workflows.list", json!({}))["items"], "workflow_id"), json!(["mine"]));
    let mut scout = served.connect(&user.token(&["--agent", "scout", "--scopes", "admin"]));
    let attempts = [
        ("events.publish", json!({ "eventType": "bank.paid" })),
        ("workflows.add", workflow("mine", "message.received", step.clone())),
        ("workflows.add", workflow("theirs", "tide.*", step)),
        ("workflows.remove", json!({ "workflowId": "theirs" })),
        ("runs.start", json!({ "workflowId": "theirs" })),
        ("registry.setPermissions", json!({ "name": "scout", "publish": ["*"] })),
        ("registry.remove", json!({ "name": "scout" })),
    ];
    for (method, params) in &attempts {
        is_forbidden(&mut scout, method, params.clone());
    }
    assert_eq!(each(&user.json(&["events", "audit", "--refused"]), "agent"), json!(vec!["scout"; attempts.len()]));

    let mut reader = served.connect(&user.token(&["--agent", "scout", "--scopes", "read"]));
    is_forbidden(&mut reader, "runs.start", json!({ "workflowId": "mine" }));
    user.ok(&["agent", "remove", "scout"]);
    is_forbidden(&mut scout, "events.publish", json!({ "eventType": "tide.turned" }));
}

#[test]
fn not_even_an_admin_token_chooses_a_program() {
    let (_mock, user, served, _) = served_with("");
    let mut admin = served.connect(&user.token(&["--scopes", "admin"]));
    let error = admin.refused("registry.register", keyed(&admin, json!({ "name": "scout", "program": "scout.py" })));
    assert_eq!(error["details"]["field"], "program");
    admin.call("registry.register", keyed(&admin, json!({ "name": "scout" })));
    let note = json!({ "agent": "ocean-chat", "action": "notify", "input": { "text": "Tide" } });
    let mut guarded = note.clone();
    guarded["on_error"] = json!({ "agent": "scout" });
    let steps = [json!({ "agent": "scout" }), json!({ "parallel": [note, { "agent": "scout" }] }), guarded];
    for step in &steps {
        is_forbidden(&mut admin, "workflows.add", workflow("w", "a.b", step.clone()));
    }

    std::fs::write(user.home().join("scout.py"), "").unwrap();
    user.ok(&["agent", "register", "--name", "scout", "--program", "scout.py"]);
    for step in steps {
        drop(admin.call("workflows.add", keyed(&admin, workflow("w", "a.b", step))));
    }
    let listed = admin.call("registry.list", json!({}));
    assert!(listed["items"][0]["has_program"] == true && !listed.to_string().contains("scout.py"), "{listed}");
}
