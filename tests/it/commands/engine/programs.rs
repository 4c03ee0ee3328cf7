//! What a program is given, what becomes of its output, and its bounds.

use super::*;

const LEAVE_A_CHILD: &str = r#"sleep 600 & echo $! > "$HOME/child-$OCEAN_CHAT_AGENT""#;

#[test]
fn an_events_text_reaches_a_program_only_on_standard_input() {
    let rig = Rig::new();
    rig.agent("spy", r#"{ env; echo "$@"; } > "$HOME/surroundings"; printf '\033[2Jplain\n'; echo noise >&2"#);
    let step = json!({ "agent": "spy", "input": { "said": "{{payload.text}}" }, "channels": ["{{payload.text}}"] });
    rig.add("job", "job.made", json!([step]));
    let client = rig.serve();
    let text = "zebra $(touch made) `touch made` {{workflow_id}} '\"\n你好";
    rig.publish("job.made", json!({ "text": text }));
    let run = rig.ended(1).remove(0);
    let call = rig.calls(1).remove(0);
    assert_eq!(call["input"], json!({ "said": text }));
    assert_eq!(call["options"], json!({ "channels": ["{{payload.text}}"] }));
    assert!(
        rig.read("surroundings").contains("OCEAN_CHAT_WORKFLOW_ID=job") && !rig.read("surroundings").contains("zebra")
    );
    assert_eq!(rig.steer("inspect", &run)["result"], json!({ "output": "\u{1b}[2Jplain" }));
    assert!(client.json_lines(1).len() == 1 && !client.stderr().contains("noise"));
}

#[test]
fn a_program_and_its_children_end_when_it_exits_or_prints_too_much() {
    let rig = Rig::new();
    for (name, rest) in [("brief", "echo 5"), ("loud", "yes"), ("louder", "yes >&2")] {
        rig.agent(name, &format!("{LEAVE_A_CHILD}\n{rest}"));
        rig.add(name, "job.made", json!([{ "agent": name }]));
    }
    let _client = rig.serve();
    rig.publish("job.made", json!({}));
    let runs = rig.ended(3);
    assert_eq!(rig.steer("inspect", &runs[0])["result"], 5);
    assert!(runs[1..].iter().all(|run| run["error"].as_str().unwrap().contains("more than 1024 KB")));
    for name in &["brief", "loud", "louder"] {
        wait_for_the_end_of(rig.read(&format!("child-{name}")));
    }
}

#[test]
fn a_program_that_neither_reads_nor_ends_is_stopped_in_time() {
    let rig = Rig::new();
    rig.set("program_seconds = 1\nskills_folder = \"skills\"");
    rig.script("data/skills/deaf/scripts/run.py", "");
    rig.write("data/skills/deaf/scripts/run.py", "#!/bin/sh\ntrap '' TERM\nsleep 600\n");
    rig.add("job", "job.made", json!([{ "agent": "deaf", "input": "{{payload.text}}{{payload.text}}" }]));
    rig.add("other", "job.made", json!([{ "agent": "deaf", "action": "absent" }]));
    rig.publish("job.made", json!({ "text": "x".repeat(100_000) }));
    let _client = rig.serve();
    let runs = rig.ended(2);
    assert!(runs[0]["error"].as_str().unwrap().contains("stopped after 1 s"), "{runs:#?}");
    assert!(runs[1]["error"].as_str().unwrap().contains("no absent.py or absent.js"));
}

#[test]
fn children_end_with_the_client_however_it_ends() {
    let rig = Rig::new();
    rig.agent("slow", &format!("{LEAVE_A_CHILD}\n{GATE}"));
    rig.add("job", "job.made", json!([{ "agent": "slow" }]));
    rig.publish("job.made", json!({}));
    for signal in ["TERM", "KILL"] {
        rig.write("child-slow", "");
        let mut client = rig.serve();
        assert!(eventually(|| rig.read("child-slow").ends_with('\n')));
        client.signal(signal);
        client.wait_exit();
        wait_for_the_end_of(rig.read("child-slow"));
        assert_eq!(rig.runs()[0]["state"], "running");
    }
}

#[test]
fn a_handler_gets_each_event_that_passes_its_filter() {
    let rig = Rig::new();
    rig.script("handler.sh", "");
    let filter = r#"{"importance": {"gte": 8}}"#;
    let subscribe =
        ["events", "subscribe", "--types", "news.*,mail.came", "--handler", "handler.sh", "--filter", filter];
    let id = rig.user.json(&subscribe)["id"].clone();
    assert_eq!(rig.user.json(&subscribe)["id"], id);
    for (event_type, importance) in [("news.a.b", 7), ("newsletter.a", 9), ("news.a.b", 8)] {
        rig.publish(event_type, json!({ "importance": importance }));
    }
    let _client = rig.serve();
    assert_eq!(rig.ended(1).len(), 1);
    rig.publish("mail.came", json!({ "importance": 9 }));
    let calls = rig.calls(2);
    assert_eq!(all(&calls, "/input/event_type"), json!(["news.a.b", "mail.came"]));
    assert_eq!(calls[0]["input"]["payload"]["importance"], 8);
    rig.user.ok(&["events", "unsubscribe", id.as_str().unwrap()]);
    assert_eq!(rig.user.json(&["events", "subscribe", "--list"]), json!([]));
}
