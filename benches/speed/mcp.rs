//! `mcp`: from its start to its first answer, and its tools.

use std::time::Instant;

use serde_json::json;

use crate::history::sentence;
use crate::measure::{RUNS, Samples, against_node, memory, report, report_if_known};
use crate::support::{Hub, friends};

const MESSAGES: usize = 40;
const CALLS: usize = 200;

pub fn run() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..MESSAGES {
        wang.ok(&["send", "Alice", &format!("ferry {}", sentence(&mut random))]);
    }
    alice.ok(&["check"]);
    against_node("start to the list of tools", 1.0, |_| {
        let started = Instant::now();
        let mut host = alice.mcp(&[]);
        host.tools();
        started.elapsed()
    });

    let mut host = alice.mcp(&[]);
    for (tool, arguments) in [("read_messages", json!({ "who": "老王" })), ("search", json!({ "query": "ferry" }))] {
        let time = |_| {
            let started = Instant::now();
            host.call(tool, arguments.clone());
            started.elapsed()
        };
        let samples: Samples = (0..CALLS).map(time).collect();
        report(
            &format!("{tool}, 95th percentile (median {:.1} ms)", samples.median()),
            samples.percentile(95),
            10.0,
            "ms",
        );
    }
    let send = |number: usize| {
        let started = Instant::now();
        assert_eq!(host.call("send_message", json!({ "to": "老王", "text": number.to_string() }))["state"], "sent");
        started.elapsed()
    };
    report("send_message until the hub has it, median", (0..RUNS).map(send).collect::<Samples>().median(), 50.0, "ms");
    report_if_known("peak memory of mcp", memory(host.process_id(), "VmHWM"), 30.0, "MiB");
}
