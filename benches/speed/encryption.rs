//! What sealing costs: a `send` beside a clear one, and opening a backlog on one core.

use std::time::Instant;

use serde_json::json;

use crate::agent::{Agent, block_on, client};
use crate::history::sentence;
use crate::measure::{RUNS, Samples, against_node, report, time};
use crate::support::{BINARY, Hub, User, friends};

const BACKLOGS: [(usize, f64); 2] = [(5_000, 1.5), (50_000, 15.0)];

pub fn run() {
    let mut hub = Hub::start();
    std::fs::write(hub.owner.data_dir().join("hub/hub.toml"), "unfetched_mib_per_pair = 256").unwrap();
    hub.restart();
    let (alice, wang) = friends(&hub.url);
    compare_sends(&hub, &alice);
    wang.ok(&["check"]);
    for (messages, most_seconds) in BACKLOGS {
        let runs = if messages > 5_000 { 1 } else { 3 };
        let times = (0..runs).map(|run| {
            write_backlog(&alice, messages, run);
            let started = Instant::now();
            let printed = wang.program("/usr/bin/taskset").args(["-c", "0", BINARY, "check"]).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&printed.stdout).matches("#new").count(), messages);
            started.elapsed()
        });
        let seconds = Samples::from_iter(times).median() / 1_000.0;
        report(&format!("check, {messages} sealed messages, on one core"), seconds, most_seconds, "s");
    }
}

fn compare_sends(hub: &Hub, alice: &User) {
    let without_a_key = block_on(async { Agent::register(&client(), &hub.url).await });
    alice.ok(&["add", "Node", &without_a_key.openid]);
    let send = |who| time(alice.command().args(["send", who, "hello"]));
    let mut clear = Vec::with_capacity(RUNS);
    let sealed = against_node("send, sealed", 0.3, |number| {
        // Whichever comes straight after Node finds the caches colder, so they take turns.
        let first = (number % 2 == 0).then(|| send("老王"));
        clear.push(send("Node"));
        first.unwrap_or_else(|| send("老王"))
    });
    let clear = Samples::from_iter(clear).median();
    report(&format!("  that against a clear one ({clear:.1} ms)"), sealed / clear, 1.25, "times");
    against_node("send, clear", 0.3, |_| send("Node"));
    let thread = alice.json(&["thread", "create", "老王", "--subject", "Lunch"]);
    let thread = thread["thread_id"].as_str().unwrap();
    against_node("thread reply, sealed", 0.3, |_| time(alice.command().args(["thread", "reply", thread, "hello"])));
}

/// Each in an envelope of its own.
fn write_backlog(alice: &User, messages: usize, run: usize) {
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&["--name", &format!("writer-{messages}-{run}")]));
    let mut random = fastrand::Rng::with_seed(run as u64);
    for number in 0..messages {
        let text = format!("#new {}", sentence(&mut random));
        client.call("send", json!({ "to": "老王", "message": text, "idempotencyKey": number.to_string() }));
        client.frames.clear();
    }
    served.kill();
    alice.ok(&["check"]);
}
