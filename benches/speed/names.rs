//! What finding names costs: the time for a file, and the memory in a running screen.

use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::agent::{self, Agent, block_on, send_all};
use crate::measure::{against_node, memory, report_if_known, time};
use crate::support::term::Term;
use crate::support::{Hub, User, friends};

const LISTS: [(&str, &str); 2] =
    [(include_str!("../../assets/names/zh-words.txt"), ""), (include_str!("../../assets/names/en-words.txt"), " ")];
const MESSAGES: usize = 2_000;

pub fn run() {
    let hub = Hub::start();
    for (count, most_starts) in [(1_000, 2.0), (10_000, 10.0)] {
        let user = User::on(&hub.url, "Alice");
        std::fs::write(user.home().join("chat.txt"), lines(count).join("\n")).unwrap();
        let scan = |_| time(user.command().args(["pending", "scan", "chat.txt"]));
        against_node(&format!("pending scan, {count} lines"), most_starts, scan);
    }
    let with = peak_memory(&hub, true);
    let without = peak_memory(&hub, false);
    let cost = with.zip(without).map(|(with, without)| with - without);
    report_if_known(&format!("added to the screen's peak memory by {MESSAGES} messages"), cost, 10.0, "MiB");
}

/// Words from all over the lists, so that every page of them is read.
fn lines(count: usize) -> Vec<String> {
    let languages = LISTS.map(|(list, gap)| {
        let entries = list.lines().filter(|line| !line.starts_with('#'));
        (entries.flat_map(|line| line.split(' ').skip(1)).collect::<Vec<_>>(), gap)
    });
    let mut random = Rng::with_seed(5);
    let line = |(words, gap): &(Vec<&str>, &str)| {
        let chosen: Vec<_> = (0..random.usize(2..20)).map(|_| words[random.usize(..words.len())]).collect();
        chosen.join(gap)
    };
    languages.iter().cycle().take(count).map(line).collect()
}

fn peak_memory(hub: &Hub, finds_names: bool) -> Option<f64> {
    let (alice, wang) = friends(&hub.url);
    let mut roster: Value = serde_json::from_slice(&std::fs::read(alice.roster_path()).unwrap()).unwrap();
    roster["autoDiscovery"] = json!({ "enabled": finds_names });
    std::fs::write(alice.roster_path(), roster.to_string()).unwrap();
    let term = Term::spawn(&alice.command(), 80, 24);
    term.wait_for("online");
    let wang = Agent::of(&agent::client(), &wang);
    let mut texts = lines(MESSAGES);
    // The badge for this name shows that the counting has got to the end.
    texts.extend(["Ask Emma", "Tell Emma", "Emma said so"].map(String::from));
    let letters = texts.into_iter().map(|text| (wang.clone(), alice.openid.clone(), text));
    block_on(send_all(letters, Instant::now(), Duration::from_millis(2)));
    term.wait_for(if finds_names { "to review" } else { "Emma said so" });
    memory(term.process_id(), "VmHWM")
}
