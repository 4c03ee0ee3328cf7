//! Which runs start, and in what order.

use super::*;

#[test]
fn five_runs_go_at_once_and_disabling_cancels_the_rest() {
    let rig = Rig::new();
    rig.agent("slow", GATE);
    rig.add("job", "job.made", json!([{ "agent": "slow" }]));
    for n in 0..7 {
        rig.publish("job.made", json!({ "n": n }));
    }
    let _client = rig.serve();
    rig.calls(5);
    assert_eq!(all(&rig.runs(), "/state"), json!([vec!["running"; 5], vec!["queued"; 2]].concat()));
    rig.user.ok(&["workflow", "disable", "job"]);
    rig.write("gate-run", "");
    assert_eq!(all(&rig.ended(7), "/state"), json!([vec!["completed"; 5], vec!["cancelled"; 2]].concat()));
}

#[test]
fn high_priority_goes_first_and_a_run_that_waits_to_retry_holds_no_slot() {
    let rig = Rig::new();
    rig.set("max_runs = 1");
    rig.agent("failing", "exit 1");
    rig.add("job", "job.made", json!([{ "agent": "failing", "retry": { "max_attempts": 2, "backoff_seconds": 600 } }]));
    for (n, priority) in ["low", "normal", "high", "normal"].into_iter().enumerate() {
        let payload = json!({ "n": n }).to_string();
        rig.user.ok(&["events", "publish", "--type", "job.made", "--payload", &payload, "--priority", priority]);
    }
    let _client = rig.serve();
    assert_eq!(all(&rig.calls(4), "/input/n"), json!([2, 1, 3, 0]));
    assert!(eventually(|| all(&rig.runs(), "/state") == json!(vec!["waiting"; 4])));
}

#[test]
fn a_workflow_gets_only_what_comes_while_it_is_enabled() {
    let rig = Rig::new();
    rig.agent("worker", "");
    let publish = |n: u8| rig.publish("job.made", json!({ "n": n }));
    rig.add("other", "other.made", json!([{ "agent": "worker" }]));
    publish(1);
    rig.add("job", "job.made", json!([{ "agent": "worker" }]));
    rig.user.ok(&["workflow", "disable", "job"]);
    publish(2);
    rig.user.ok(&["workflow", "enable", "job"]);
    publish(3);
    rig.add("job", "job.made", json!([{ "agent": "worker", "action": "edited" }]));
    let _client = rig.serve();
    assert_eq!(rig.ended(1).len(), 1);
    assert_eq!(all(&rig.calls(1), "/input/n"), json!([3]));
}

#[test]
#[cfg(target_os = "linux")]
fn the_engine_has_a_thread_only_while_there_is_a_workflow() {
    let rig = Rig::new();
    rig.agent("worker", "");
    let client = rig.serve();
    let has_thread = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", client.process_id())).unwrap().flatten();
        threads.filter_map(|it| std::fs::read_to_string(it.path().join("comm")).ok()).any(|name| name == "workflows\n")
    };
    for round in 1..=2 {
        assert!(eventually(|| !has_thread()));
        rig.add("job", "job.made", json!([{ "agent": "worker" }]));
        rig.publish("job.made", json!({}));
        assert!(rig.ended(round).len() == round && has_thread());
        rig.user.ok(&["workflow", "remove", "job"]);
    }
}

#[test]
fn a_time_that_was_missed_runs_at_the_next_start() {
    let rig = Rig::new();
    rig.agent("worker", "");
    rig.add_file(
        &json!({ "workflow_id": "job", "trigger": { "schedule": "0 9 1 1 *" }, "steps": [{ "agent": "worker" }] }),
    );
    let database = rusqlite::Connection::open(rig.user.data_dir().join("history.db")).unwrap();
    let long_ago = "UPDATE workflows SET added_at = unixepoch(?1) * 1000, after_time = unixepoch(?1) * 1000";
    database.execute(long_ago, ["2020-06-01"]).unwrap();
    let _client = rig.serve();
    assert_eq!(all(&rig.ended(1), "/event_type"), json!(["schedule.due"]));
    assert_eq!(rig.calls(1)[0]["input"], json!({ "scheduled_at": "2021-01-01T09:00:00+08:00" }));
}
