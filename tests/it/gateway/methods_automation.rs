//! The tour's part on events, the shared context, agents and workflows.

use serde_json::json;

use super::methods::{Tour, each};

pub fn bus(tour: &mut Tour) {
    let event = json!({
        "eventType": "tide.turned",
        "payload": { "height": null },
        "priority": "high",
        "metadata": { "buoy": null },
    });
    let published = tour.change("events.publish", event);
    let heard = tour.client.event("event.published");
    assert_eq!([&heard["event_id"], &heard["position"]], [&published["event_id"], &published["position"]]);
    assert_eq!(heard["payload"], json!({ "height": null }));
    assert_eq!(heard["metadata"], json!({ "priority": "high", "buoy": null }));
    assert_eq!(
        tour.call("events.query", json!({ "types": ["tide.*"], "since": "2020-01-01" }))["events"],
        json!([heard])
    );
    assert_eq!(tour.call("events.metrics", json!({}))["by_source"]["agent"], 1);

    tour.refused("events.publish", tour.keyed(json!({ "eventType": "message.received" })), "own events");
    tour.refused("events.publish", tour.keyed(json!({ "eventType": "a b" })), "eventType");
    tour.refused("events.query", json!({ "types": ["*.turned"] }), "types");
    let audited = tour.call("events.audit", json!({ "refused": true }));
    assert_eq!(each(&audited["entries"], "subject"), json!(["message.received"]));

    let schema = json!({ "properties": { "height": { "const": null } } });
    tour.change("schemas.set", json!({ "eventType": "tide.turned", "schema": schema }));
    assert_eq!(tour.call("schemas.get", json!({ "eventType": "tide.turned" }))["schema"], schema);
    assert_eq!(tour.call("schemas.list", json!({}))["eventTypes"], json!(["tide.turned"]));
    let misfit = json!({ "eventType": "tide.turned", "payload": { "height": 2 } });
    tour.refused("events.publish", tour.keyed(misfit), "payload.height: must be null");
    tour.change("schemas.remove", json!({ "eventType": "tide.turned" }));
}

pub fn shared_context(tour: &mut Tour) {
    let value = json!({ "name": "海燕", "berth": null });
    tour.change("context.set", json!({ "key": "boat", "value": value }));
    assert_eq!(tour.alice.json(&["context", "get", "boat"]), value);
    assert_eq!(tour.call("context.get", json!({ "key": "boat.name" }))["value"], "海燕");
    assert_eq!(tour.call("context.list", json!({}))["items"], json!([{ "key": "boat", "value": value }]));
    assert_eq!(tour.change("context.remove", json!({ "key": "boat" }))["removed"], true);
    assert_eq!(tour.call("context.get", json!({ "key": "boat" })), json!({ "key": "boat" }));
}

pub fn registry(tour: &mut Tour) {
    tour.change("registry.register", json!({ "name": "scout", "capabilities": ["search"], "events": ["tide.turned"] }));
    let granted = tour.change("registry.setPermissions", json!({ "name": "scout", "publish": ["tide.*"] }));
    assert_eq!(granted["permissions"], json!({ "publish": ["tide.*"], "subscribe": [], "workflows": [] }));
    assert_eq!(tour.call("registry.list", json!({ "capability": "search" }))["items"], json!([granted]));
    tour.change("registry.remove", json!({ "name": "scout" }));
    assert_eq!(tour.alice.json(&["agent", "query", "--capability", "search"]), json!([]));
}

pub fn workflows(tour: &mut Tour) {
    let file = "workflow_id: tell\ntrigger: {event_type: ship.sighted}\nsteps:\n\
                - {agent: ocean-chat, action: notify, input: {text: 'A ship: {{payload.name | \"unnamed\"}}'}}\n\
                - {agent: ocean-chat, action: send, input: {to: '{{context.lookout}}', text: Ahoy}}\n";
    let event = json!({ "name": "海燕" });
    let named = json!({ "workflowId": "tell" });
    let tried = tour.call("workflows.test", json!({ "workflow": file, "eventType": "ship.sighted", "payload": event }));
    assert_eq!(tried["steps"][0]["input"]["text"], "A ship: 海燕");
    let mistaken = json!({ "workflow": file.replace("event_type", "schedule") });
    tour.refused("workflows.add", tour.keyed(mistaken), "trigger.schedule");
    let added = tour.change("workflows.add", json!({ "workflow": file }));
    assert_eq!(tour.call("workflows.list", json!({}))["items"], json!([added]));

    tour.change("events.publish", json!({ "eventType": "ship.sighted", "payload": event }));
    tour.wait_for("client.notified", "A ship: 海燕");
    let failed = tour.client.event("workflow.failed");
    assert_eq!(tour.client.event("workflow.started")["run_id"], failed["run_id"]);
    assert!(failed["step"] == "steps[1]" && failed["error"].is_string(), "{failed}");
    let run = json!({ "runId": failed["run_id"] });
    let details = tour.call("runs.get", run.clone());
    assert_eq!((each(&details["steps"], "state"), &details["payload"]), (json!(["done", "failed"]), &event));

    tour.change("context.set", json!({ "key": "lookout", "value": "老王" }));
    assert_eq!(
        tour.change("workflows.setEnabled", json!({ "workflowId": "tell", "enabled": false }))["enabled"],
        false
    );
    assert_eq!(tour.call("workflows.get", named.clone())["enabled"], false);
    let mut ids = Vec::new();
    for (method, params) in [("runs.retry", run.clone()), ("runs.replay", run), ("runs.start", named.clone())] {
        ids.insert(0, tour.change(method, params)["run_id"].take());
        tour.wait_for("workflow.completed", ids[0].as_str().unwrap());
    }
    assert_eq!(each(&tour.call("runs.list", named.clone())["runs"], "run_id"), json!(ids));
    assert_eq!(tour.call("runs.metrics", json!({}))["by_workflow"]["tell"]["completed"], 3);
    tour.change("workflows.remove", named);
    assert_eq!(tour.alice.json(&["workflow", "list"]), json!([]));
}

#[test]
fn large_events_make_shorter_answers_and_none_is_skipped() {
    let mut tour = Tour::start();
    let step =
        json!({ "agent": "ocean-chat", "action": "context_set", "input": { "key": "k", "value": "{{payload}}" } });
    let workflow = json!({ "workflow_id": "keep", "trigger": { "event_type": "log.written" }, "steps": [step] });
    tour.change("workflows.add", json!({ "workflow": workflow }));
    let event = json!({ "eventType": "log.written", "payload": { "text": "海".repeat(100_000) } });
    let ids: Vec<_> = (0..4).map(|_| tour.change("events.publish", event.clone())["event_id"].take()).collect();
    let mut params = json!({ "types": ["log.*"] });
    let mut pages = Vec::new();
    while pages.last() != Some(&vec![]) {
        let page = tour.call("events.query", params.clone());
        pages.push(each(&page["events"], "event_id").as_array().unwrap().clone());
        params["after"] = page["position"].clone();
    }
    assert!(pages.len() > 2 && pages.concat() == ids, "{pages:?}");

    let run = tour.client.event("workflow.completed")["run_id"].take();
    let details = tour.call("runs.get", json!({ "runId": run }));
    assert!(details["truncated"] == true && details["steps"][0]["state"] == "done");
    assert!(details.to_string().len() < 600_000);
}
