//! `check` with 5,000 messages waiting on the hub: fetched, stored durably, printed and marked read.

use std::time::{Duration, Instant};

use crate::agent::{block_on, send_all};
use crate::history::{History, sentence};
use crate::measure::{Samples, bare_node_start, report};
use crate::support::Hub;

const MESSAGES: usize = 5_000;
const RUNS: usize = 5;

pub fn run() {
    let hub = Hub::start();
    let History { user, wang, .. } = History::seed(&hub, 1_000);
    let mut random = fastrand::Rng::with_seed(1);
    let mut ours = Vec::new();
    let mut node = Vec::new();
    for _ in 0..RUNS {
        let wang = wang.reconnected();
        let letter = |_| (wang.clone(), user.openid.clone(), format!("#new {}", sentence(&mut random)));
        block_on(send_all((0..MESSAGES).map(letter), Instant::now(), Duration::ZERO));
        let started = Instant::now();
        let printed = user.ok(&["check"]);
        ours.push(started.elapsed());
        assert_eq!(printed.matches("#new").count(), MESSAGES);
        node.extend((0..3).map(|_| bare_node_start()));
    }
    let [ours, node] = [ours, node].map(|times| Samples::from_iter(times).median());
    report(&format!("check, 5,000 messages ({ours:.0} ms; Node {node:.1} ms)"), ours / node, 7.0, "Node starts");
}
