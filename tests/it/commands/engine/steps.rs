//! Results by id, and time limits.

use super::*;

#[test]
fn an_earlier_result_is_still_there_after_a_kill_and_a_second_attempt() {
    let rig = Rig::new();
    rig.agent("echo", r#"echo "$input""#);
    rig.agent("shaky", &format!("{GATE}\n[ $OCEAN_CHAT_ATTEMPT = 2 ]"));
    let steps = json!([
        { "id": "first", "agent": "echo", "input": { "n": 1 } },
        { "parallel": [{ "id": "side", "agent": "echo", "input": { "n": "{{steps.first.n}}{{payload.n}}" } }] },
        { "agent": "shaky", "retry": { "backoff_seconds": 0 } },
        { "agent": "echo", "input": { "got": ["{{steps.first.n}}", "{{steps.side.n}}"] }, "output_event": "job.done" },
    ]);
    rig.add("job", "job.made", steps);
    let client = rig.serve();
    rig.publish("job.made", json!({ "n": 2 }));
    rig.calls(3);
    drop(client);
    rig.write("gate-run", "");
    let _client = rig.serve();
    assert_eq!(rig.user.payloads("job.done", 1), [json!({ "got": [1, "12"] })]);
    assert!(rig.user.ok(&["workflow", "test", "job", "--payload", r#"{"n": 5}"#]).contains("{{steps.first.n}}5"));
}

#[test]
fn a_step_has_a_time_limit_of_its_own_which_may_be_shorter_or_longer_than_the_setting() {
    let rig = Rig::new();
    rig.set("program_seconds = 1");
    rig.agent("slow", GATE);
    rig.add("patient", "job.made", json!([{ "timeout_seconds": 600, "parallel": [{ "agent": "slow" }] }]));
    let again = json!({ "max_attempts": 2, "backoff_seconds": 1 });
    rig.add("hasty", "job.made", json!([{ "agent": "slow", "timeout_seconds": 0.3, "retry": again }]));
    let _client = rig.serve();
    rig.publish("job.made", json!({}));
    let failure = rig.user.payloads("workflow.failed", 1).remove(0);
    assert!(failure["workflow_id"] == "hasty" && failure.to_string().contains("stopped after 0.3 s"), "{failure}");
    rig.write("gate-run", "");
    assert_eq!(all(&rig.ended(2), "/state"), json!(["completed", "failed"]));
}
