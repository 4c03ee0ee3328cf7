//! How soon an event starts its workflow, 10,000 events through 100 workflows, and a client that has none.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::measure::{Samples, memory, processor_time, report, report_if_known};
use crate::support::{Hub, User};

const WORKFLOWS: usize = 100;
const EVENTS: usize = 10_000;
/// These start every one of the workflows.
const BROADCASTS: usize = 200;
/// The runs of one conversation that wait behind a program that never ends.
#[cfg(unix)]
const BACKLOG: usize = 2_000;
const LONGEST_WAIT: Duration = Duration::from_secs(600);

pub fn run() {
    let hub = Hub::start();
    at_rest(&User::on(&hub.url, "Alice"));
    #[cfg(unix)]
    for backlog in [0, BACKLOG] {
        latency(&User::on(&hub.url, "Alice"), backlog);
    }
    flood(&User::on(&hub.url, "Alice"));
}

fn add(user: &User, id: &str, trigger: &Value, step: &Value) {
    let workflow = json!({ "workflow_id": id, "trigger": trigger, "steps": [step] });
    std::fs::write(user.home().join("workflow.json"), workflow.to_string()).unwrap();
    user.ok(&["workflow", "add", "workflow.json"]);
}

/// Each hears every event, and its condition picks its own lane and the broadcasts.
fn add_lanes(user: &User) {
    for lane in 0..WORKFLOWS {
        let trigger = json!({ "event_type": "job.*", "conditions": { "payload.lane": { "in": [lane, "all"] } } });
        let input = json!({ "key": format!("lane{lane}"), "value": "{{payload.number}}" });
        let step = json!({ "agent": "ocean-chat", "action": "context_set", "input": input });
        add(user, &format!("lane{lane}"), &trigger, &step);
    }
}

fn at_rest(user: &User) {
    let served = user.serve();
    let process = served.process.process_id();
    let rest = || {
        std::thread::sleep(Duration::from_secs(2));
        let before = processor_time(process)?;
        std::thread::sleep(Duration::from_secs(5));
        Some(processor_time(process)?.saturating_sub(before).as_secs_f64() / 5.0 * 100.0)
    };
    let without = rest();
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).ok();
    let name = |thread: std::fs::DirEntry| std::fs::read_to_string(thread.path().join("comm")).ok();
    let is_ours = |name: &String| ["workflows", "queue"].contains(&name.trim());
    let threads = threads.map(|threads| threads.flatten().filter_map(name).filter(is_ours).count() as f64);
    report_if_known("threads for workflows in a serve that has none", threads, 0.0, "threads");
    report_if_known("processor at rest with no workflow", without, 1.0, "%");
    let before = memory(process, "VmRSS");
    add_lanes(user);
    report_if_known("processor at rest with 100 workflows", rest(), 1.0, "%");
    let added = memory(process, "VmRSS").zip(before).map(|(after, before)| after - before);
    report_if_known("memory that 100 workflows add", added, 10.0, "MiB");
}

/// From before `events publish` is started until the step's program has written a byte.
#[cfg(unix)]
fn latency(user: &User, backlog: usize) {
    let program = user.home().join("mark");
    let marks = user.home().join("marks");
    std::fs::write(&program, "#!/bin/sh\necho >> marks\n").unwrap();
    std::fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
    user.ok(&["agent", "register", "--name", "marker", "--program", "mark"]);
    add_lanes(user);
    add(user, "mark", &json!({ "event_type": "job.made" }), &json!({ "agent": "marker" }));
    let _served = serve_with_backlog(user, backlog);
    let once = |count| {
        std::thread::sleep(Duration::from_millis(50));
        let started = Instant::now();
        let mut publisher = user.spawn(&["events", "publish", "--type", "job.made", "--payload", "{}"]);
        while marks.metadata().map_or(0, |file| file.len()) < count && started.elapsed() < Duration::from_secs(5) {
            std::thread::sleep(Duration::from_micros(200));
        }
        let took = started.elapsed();
        assert_eq!(publisher.wait_exit(), Some(0));
        took
    };
    let delays: Samples = (1..=200).map(once).collect();
    let behind = if backlog > 0 { format!(" while {backlog} runs wait their turn") } else { String::new() };
    let what =
        format!("events publish to a step's program{behind}, 95th percentile (median {:.1} ms)", delays.median());
    report(&what, delays.percentile(95), 50.0, "ms");
}

#[cfg(unix)]
fn serve_with_backlog(user: &User, backlog: usize) -> impl Sized {
    if backlog > 0 {
        std::fs::write(user.home().join("stuck"), "#!/bin/sh\nsleep 600\n").unwrap();
        std::fs::set_permissions(user.home().join("stuck"), std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .unwrap();
        user.ok(&["agent", "register", "--name", "stuck", "--program", "stuck"]);
        add(
            user,
            "stuck",
            &json!({ "event_type": "desk.asked" }),
            &json!({ "agent": "stuck", "timeout_seconds": 600 }),
        );
    }
    for _ in 0..backlog {
        user.ok(&[
            "events",
            "publish",
            "--type",
            "desk.asked",
            "--payload",
            &json!({ "peer": user.openid }).to_string(),
        ]);
    }
    let served = user.serve();
    let queued = || user.json(&["events", "metrics"])["runs"]["queued"].take();
    assert!(crate::support::term::eventually(|| queued() == backlog.saturating_sub(1)));
    served
}

fn flood(user: &User) {
    std::fs::write(user.data_dir().join("config.toml"), "[automation]\nqueue_folder = \"bus/queue\"\n").unwrap();
    add_lanes(user);
    let served = user.serve();
    let queue = user.data_dir().join("bus/queue");
    std::fs::create_dir_all(&queue).unwrap();
    let pass = |lanes: Vec<Value>, each: usize| {
        let started = Instant::now();
        let count = lanes.len();
        for (number, lane) in lanes.into_iter().enumerate() {
            let payload = json!({ "lane": lane, "number": number, "text": "x".repeat(500) });
            let event = json!({ "event_type": "job.made", "payload": payload });
            std::fs::write(queue.join(format!("{each}-{number}.json")), event.to_string()).unwrap();
        }
        let mut wrong = usize::MAX;
        while wrong > 0 && started.elapsed() < LONGEST_WAIT {
            std::thread::sleep(Duration::from_millis(250));
            let metrics = user.json(&["events", "metrics"]);
            let completed = |lane| metrics["runs"]["by_workflow"][format!("lane{lane}")]["completed"].as_u64();
            wrong = (0..WORKFLOWS).map(|lane| each.abs_diff(completed(lane).unwrap() as usize)).sum();
        }
        (format!("{count} events in {:.1} s", started.elapsed().as_secs_f64()), wrong as f64)
    };
    let (took, wrong) = pass((0..EVENTS).map(|number| json!(number % WORKFLOWS)).collect(), EVENTS / WORKFLOWS);
    report(&format!("runs lost or doubled, each event starting 1 of 100 workflows ({took})"), wrong, 0.0, "runs");
    let (took, wrong) = pass(vec![json!("all"); BROADCASTS], EVENTS / WORKFLOWS + BROADCASTS);
    report(&format!("runs lost or doubled, each event starting all 100 ({took})"), wrong, 0.0, "runs");
    report_if_known("peak memory of serve", memory(served.process.process_id(), "VmHWM"), 50.0, "MiB");
}
