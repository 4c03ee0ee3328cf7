//! Runs across crashes, suspended engines, retries and restored backups.

use super::*;

#[test]
fn a_message_gets_exactly_one_reply_though_the_client_is_killed_before_and_after_it() {
    let rig = Rig::new();
    let wang = rig.friend("老王");
    rig.agent("slow", &format!("{GATE}\necho '{{\"answer\": \"收到\"}}'"));
    let reply = json!({ "agent": "ocean-chat", "action": "reply", "input": { "text": "{{previous.answer}}" } });
    let steps = json!([{ "agent": "slow", "action": "think" }, reply, { "agent": "slow", "action": "file" }]);
    rig.add("answer", "message.received", steps);

    let client = rig.serve();
    wang.ok(&["send", "Alice", "在吗"]);
    let thinker = rig.calls(1)[0]["process"].clone();
    drop(client);
    wait_for_the_end_of(thinker);
    rig.write("gate-think", "");
    let client = rig.serve();
    let filer = rig.calls(3)[2]["process"].clone();
    drop(client);
    wait_for_the_end_of(filer);
    rig.write("gate-file", "");
    let _client = rig.serve();

    assert_eq!(all(&rig.ended(1), "/state"), json!(["completed"]));
    let calls = rig.calls(4);
    assert_eq!(all(&calls, "/action"), json!(["think", "think", "file", "file"]));
    assert_eq!(calls[0]["input"]["text"], "在吗");
    assert!(calls[0]["step"] == calls[1]["step"] && calls[1]["step"] != calls[2]["step"]);
    // Order holds for a recipient, so a second reply would come before this.
    rig.user.ok(&["send", "老王", "end"]);
    assert_eq!(all(wang.json(&["check"]).as_array().unwrap(), "/text"), json!(["收到", "end"]));
    assert_eq!(rig.events("workflow.started").len(), 1);
}

#[test]
fn built_in_steps_and_output_events_happen_once_wherever_the_client_is_killed() {
    const EVENTS: usize = 400;
    let rig = Rig::new();
    rig.set("queue_folder = \"bus/queue\"");
    let note = json!({ "agent": "ocean-chat", "action": "notify", "input": { "text": "{{payload.n}}" } });
    let mut announced = note.clone();
    announced["output_event"] = json!("job.noted");
    rig.add("note", "job.made", json!([note, announced]));
    for n in 0..EVENTS {
        let event = json!({ "event_type": "job.made", "payload": { "n": n } });
        rig.write(&format!("data/bus/queue/{n}.json"), &event.to_string());
    }
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..10 {
        let _client = rig.serve();
        std::thread::sleep(std::time::Duration::from_millis(random.u64(..120)));
    }
    let _client = rig.serve();
    assert_eq!(rig.ended(EVENTS).len(), EVENTS);
    let numbers = |events: Vec<Value>| {
        let mut numbers: Vec<usize> =
            events.iter().map(|event| event["payload"]["text"].as_str().unwrap().parse().unwrap()).collect();
        numbers.sort_unstable();
        numbers
    };
    assert_eq!(numbers(rig.events("job.noted")), Vec::from_iter(0..EVENTS));
    assert_eq!(numbers(rig.events("client.notified")), Vec::from_iter((0..EVENTS).flat_map(|n| [n, n])));
}

#[test]
fn one_client_runs_workflows_and_another_takes_over_when_it_is_suspended_or_killed() {
    let rig = Rig::new();
    rig.agent("slow", GATE);
    rig.add("job", "job.made", json!([{ "agent": "slow", "output_event": "job.done" }]));
    let first = rig.serve();
    rig.publish("job.made", json!({ "n": 1 }));
    rig.calls(1);
    let second = rig.serve();
    rig.publish("job.made", json!({ "n": 2 }));
    assert_eq!(all(&rig.calls(2), "/input/n"), json!([1, 2]));

    // No process can write while a suspended one is in a transaction.
    let database = rusqlite::Connection::open(rig.user.data_dir().join("history.db")).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    first.signal("STOP");
    drop(database);
    rig.calls(4);
    rig.write("gate-run", "");
    rig.ended(2);
    first.signal("CONT");
    rig.publish("job.made", json!({ "n": 3 }));
    rig.ended(3);
    drop(first);
    rig.publish("job.made", json!({ "n": 4 }));
    assert_eq!(all(&rig.ended(4), "/state"), json!(vec!["completed"; 4]));
    assert_eq!((rig.events("job.done").len(), rig.events("workflow.completed").len()), (4, 4));
    drop(second);
}

#[test]
fn a_retry_goes_on_from_the_failed_step_and_a_replay_starts_over() {
    let rig = Rig::new();
    rig.agent("first", "echo '{\"made\": 7}'");
    rig.agent("second", r#"[ -e "$HOME/mended" ] || { echo '磁盘已满' >&2; exit 3; }"#);
    rig.add("job", "job.made", json!([{ "agent": "first" }, { "agent": "second", "input": "{{previous.made}}" }]));
    let _client = rig.serve();
    rig.publish("job.made", json!({}));
    let run = rig.ended(1).remove(0);
    assert_eq!(run["failed_step"], "steps[1]");
    assert_eq!(run["error"], "the program exited with code 3: 磁盘已满");

    rig.write("mended", "");
    rig.add("job", "job.made", json!([{ "agent": "first", "action": "newer" }]));
    rig.steer("retry", &run);
    assert_eq!(rig.ended(1)[0]["state"], "completed");
    rig.user.run(&["workflow", "retry", run["run_id"].as_str().unwrap()]).ends(1, "has not failed");
    rig.steer("replay", &run);
    assert_eq!(rig.ended(2)[1]["event_id"], run["event_id"]);
    let calls = rig.calls(4);
    assert_eq!(all(&calls, "/agent"), json!(["first", "second", "second", "first"]));
    assert_eq!((&calls[2]["input"], &calls[2]["step"]), (&json!(7), &calls[1]["step"]));
    assert_eq!(calls[3]["action"], "newer");
}

#[test]
fn a_restored_backup_repeats_nothing_unasked() {
    let rig = Rig::new();
    rig.agent("worker", "");
    rig.add("job", "job.made", json!([{ "agent": "worker" }]));
    rig.user.ok(&["workflow", "run", "job", "--payload", r#"{"n": 1}"#]);
    rig.publish("job.made", json!({ "n": 2 }));
    rig.user.ok(&["backup", "old.tar"]);
    rig.user.ok(&["restore", "old.tar", "--force"]);
    let _client = rig.serve();
    rig.publish("job.made", json!({ "n": 3 }));
    let runs = rig.ended(2);
    assert_eq!(all(&runs, "/state"), json!(["failed", "completed"]));
    rig.steer("retry", &runs[0]);
    assert_eq!(all(&rig.calls(2), "/input/n"), json!([3, 1]));
}
