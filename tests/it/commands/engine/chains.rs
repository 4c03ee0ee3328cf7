//! Workflows that start each other come to an end.

use super::*;

fn step(output_event: Option<&str>) -> Value {
    let mut step = json!({ "agent": "ocean-chat", "action": "context_get", "input": { "key": "k" } });
    if let Some(name) = &output_event {
        step["output_event"] = json!(name);
    }
    json!([step])
}

/// The runs so far. A last event of low priority shows that nothing more is on its way.
fn settle(rig: &Rig, count: usize) -> usize {
    rig.ended(count);
    rig.user.ok(&["events", "publish", "--type", "test.ended", "--payload", "{}", "--priority", "low"]);
    assert!(eventually(|| rig.runs().iter().any(|run| run["event_type"] == "test.ended")));
    rig.runs().iter().filter(|run| run["workflow_id"] != "last").count()
}

#[test]
fn a_chain_stops_at_its_depth_even_through_a_program() {
    let rig = Rig::new();
    let publish = r#""$OCEAN_CHAT_BIN" events publish --type ping.sent --payload '{}'"#;
    rig.agent_with("pinger", publish, &json!({ "publish": ["ping.*"] }));
    rig.add("echo", "ping.sent", json!([{ "agent": "pinger" }]));
    rig.add("last", "test.ended", step(None));
    let _client = rig.serve();
    rig.publish("ping.sent", json!({}));
    assert_eq!(settle(&rig, 11), 11);
    let events = rig.events("ping.sent");
    assert_eq!((&events[11]["metadata"]["depth"], &events[11]["source_agent"]), (&json!(11), &json!("pinger")));
    assert_eq!(events[11]["metadata"]["caused_by"], events[10]["event_id"]);
}

#[test]
fn a_chain_that_fans_out_is_stopped_and_reported() {
    let rig = Rig::new();
    for id in &["a", "b", "c"] {
        rig.add(id, "ping.sent", step(Some("ping.sent")));
    }
    rig.add("last", "test.ended", step(None));
    let client = rig.serve();
    rig.publish("ping.sent", json!({}));
    client.wait_for_note("its chain was stopped");
    assert_eq!(settle(&rig, 1012), 3 + 9 + 1000);
}

#[test]
fn a_workflow_never_hears_of_runs_that_it_led_to() {
    let rig = Rig::new();
    rig.add("job", "job.made", step(None));
    for id in &["a", "b"] {
        rig.add(id, "workflow.*", step(None));
    }
    let _client = rig.serve();
    rig.publish("job.made", json!({}));
    // Each hears of the start and end of the job, and then of the other's two runs.
    rig.ended(1 + 4 + 8);
    rig.publish("job.made", json!({}));
    assert_eq!(rig.ended(26).len(), 26);
}
