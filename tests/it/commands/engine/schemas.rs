//! A payload that does not fit its type's schema is refused by every route. The gateway's is in its tour.

use super::*;

const SCHEMA: &str = "type: object\nrequired: [title]\nproperties:\n  score: {type: number, maximum: 10}\n";
const CAUSE: &str = "payload.score: must be ≤ 10, not 11";

#[test]
fn a_misfit_is_refused_from_a_command_a_step_and_the_queue_folder_until_the_schema_is_removed() {
    let rig = Rig::new();
    rig.set("queue_folder = \"bus/queue\"");
    rig.write("schema.yaml", SCHEMA);
    let misfit = json!({ "title": "Tides", "score": 11 });
    rig.agent("echo", r#"echo "$input""#);
    rig.add("pass", "job.made", json!([{ "agent": "echo", "output_event": "article.found" }]));
    let _client = rig.serve();
    rig.user.ok(&["events", "schema", "set", "article.found", "schema.yaml"]);
    assert_eq!(rig.user.json(&["events", "schema", "show", "article.found"])["required"], json!(["title"]));
    assert_eq!(rig.user.json(&["events", "schema", "list"]), json!({ "eventTypes": ["article.found"] }));

    rig.user.run(&["events", "publish", "--type", "article.found", "--payload", &misfit.to_string()]).ends(2, CAUSE);
    rig.user.run(&["events", "publish", "--type", "article.found"]).ends(2, "payload: lacks title");
    rig.publish("job.made", misfit.clone());
    let run = rig.ended(1).remove(0);
    assert!(run["error"].as_str().unwrap().contains(CAUSE), "{run}");
    rig.write("data/bus/queue/a.json", &json!({ "event_type": "article.found", "payload": misfit }).to_string());
    assert!(eventually(|| rig.read("data/bus/failed/a.reason.txt").contains(CAUSE)));
    rig.publish("article.found", json!({ "title": "Fits" }));
    assert_eq!(all(&rig.events("article.*"), "/payload/title"), json!(["Fits"]));

    // The running client has compiled the first schema, and must notice the second.
    rig.write("schema.yaml", &SCHEMA.replace("10", "20"));
    rig.user.ok(&["events", "schema", "set", "article.found", "schema.yaml"]);
    rig.steer("retry", &run);
    assert_eq!(rig.ended(1)[0]["state"], "completed");
    rig.user.ok(&["events", "schema", "remove", "article.found"]);
    rig.publish("article.found", json!({}));
    rig.user.run(&["events", "schema", "show", "article.found"]).ends(1, "has no schema");
    rig.user.run(&["events", "schema", "set", "message.received", "schema.yaml"]).ends(2, "own events");
}
