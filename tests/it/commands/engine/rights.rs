//! What an agent adds stays within the agent's own permissions.

use super::*;
use crate::support::Outcome;

fn as_agent(rig: &Rig, args: &[&str]) -> Outcome {
    let started_by_the_engine = [("OCEAN_CHAT_AGENT", "scout"), ("OCEAN_CHAT_STEP_ID", "run_1:steps[0]")];
    Outcome::of(rig.user.command().envs(started_by_the_engine).args(args), b"")
}

#[test]
fn an_agents_workflow_can_do_no_more_than_the_agent() {
    let rig = Rig::new();
    let granted = json!({ "subscribe": ["news.*"], "publish": ["scout.*"], "workflows": ["mine"] });
    rig.agent_with("scout", "", &granted);
    rig.agent("banker", "");
    rig.add("users", "news.came", json!([{ "agent": "banker" }]));
    let add = |id: &str, trigger: &str, agent: &str, output: &str| {
        let steps = json!([{ "agent": agent, "output_event": output }]);
        rig.write(
            "w.json",
            &json!({ "workflow_id": id, "trigger": { "event_type": trigger }, "steps": steps }).to_string(),
        );
        as_agent(&rig, &["workflow", "add", "w.json"])
    };
    add("users", "news.came", "scout", "scout.saw").ends(1, "users");
    add("mine", "*", "scout", "scout.saw").ends(1, "*");
    add("mine", "news.came", "banker", "scout.saw").ends(1, "not banker");
    add("mine", "news.came", "scout", "bank.paid").ends(1, "bank.paid");
    add("mine", "news.came", "scout", "scout.saw").ends(0, "");
    for command in ["run", "disable", "remove", "inspect"] {
        as_agent(&rig, &["workflow", command, "users"]).ends(1, "users");
    }
    as_agent(&rig, &["events", "subscribe", "--types", "news.came", "--handler", "scout", "--agent", "banker"])
        .ends(1, "not banker");

    let _client = rig.serve();
    rig.publish("news.came", json!({}));
    assert_eq!(all(&rig.ended(2), "/state"), json!(["completed", "completed"]));
    let seen = as_agent(&rig, &["workflow", "history", "--json"]).json();
    assert_eq!(all(seen.as_array().unwrap(), "/workflow_id"), json!(["mine"]));

    rig.agent_with("scout", "", &json!({ "subscribe": ["news.*"], "workflows": ["mine"] }));
    rig.publish("news.came", json!({}));
    assert_eq!(all(&rig.ended(4)[2..], "/state"), json!(["completed", "failed"]));
    rig.agent("scout", "");
    rig.publish("news.came", json!({}));
    assert_eq!(all(&rig.ended(5)[4..], "/workflow_id"), json!(["users"]));
    assert_eq!(rig.events("scout.saw").len(), 1);
}

#[test]
fn a_program_is_not_started_for_someone_whom_its_agent_cannot_see_or_once_it_is_revoked() {
    let rig = Rig::new();
    let [wang, lee] = ["老王", "Lee"].map(|name| rig.friend(name));
    rig.agent("desk", "");
    rig.add("desk-flow", "message.received", json!([{ "agent": "desk" }]));
    rig.user.ok(&["agent", "narrow", "desk", "--only", "老王"]);
    let _client = rig.serve();
    lee.ok(&["send", "Alice", "private"]);
    assert!(rig.ended(1)[0]["error"].as_str().unwrap().contains("narrowed"));
    wang.ok(&["send", "Alice", "for the desk"]);
    rig.ended(2);
    rig.user.ok(&["agent", "revoke", "desk"]);
    wang.ok(&["send", "Alice", "too late"]);
    assert!(rig.ended(3)[2]["error"].as_str().unwrap().contains("revoked"));
    assert_eq!(rig.calls(1).iter().map(|call| &call["input"]["text"]).collect::<Vec<_>>(), ["for the desk"]);
}
