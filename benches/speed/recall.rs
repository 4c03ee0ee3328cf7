//! `recall` in a million messages, from start to exit. Each of the history's words is in about a tenth of them.

use std::time::Instant;

use crate::cost::Cost;
use crate::history::History;
use crate::measure::{against_node, report_if_known, time};
use crate::support::Hub;

/// What is asked, and whether it has hits.
const SEARCHES: [(&str, bool); 12] = [
    ("zeppelin", true),
    ("体检", true),
    ("tomorrow", true),
    ("t", true),
    ("的", true),
    ("方案 --with 老王", true),
    ("上次说的那个体检方案呢？ --with 老王", true),
    ("我们明天下午确认客户的预算合同和发布进度 --with 老王", true),
    ("what about the budget draft for the customer contract review --with 老王", true),
    ("When did 老王 send the zeppelin invoice last month?", true),
    // Both are common and no message has both, so every mention of them is read.
    ("方案 budget --with 老王", true),
    ("volcano", false),
];

pub fn run() {
    let hub = Hub::start();
    let user = History::seed(&hub, 1_000_000).user;
    let recall = |search: &str| {
        let mut command = user.command();
        command.args(["--json", "recall"]).args(search.split(' '));
        command
    };
    for (search, has_hits) in SEARCHES {
        let found: serde_json::Value = serde_json::from_slice(&recall(search).output().unwrap().stdout).unwrap();
        assert_eq!(found["hits"][0].is_object(), has_hits, "{search}");
        against_node(search, 2.0, |_| time(&mut recall(search)));
    }
    let most = SEARCHES.iter().filter_map(|(search, _)| Cost::of(&mut recall(search)).memory).reduce(f64::max);
    report_if_known("the most memory in any of these", most, 50.0, "MiB");

    let file = user.home().join("message.json");
    against_node("appending one message", 2.0, |_| {
        let message = serde_json::json!({ "id": fastrand::u64(..), "from": "Ann", "text": "The lease ends in May" });
        std::fs::write(&file, message.to_string()).unwrap();
        time(user.command().args(["recall", "append", "--channel", "telegram"]).arg(&file))
    });

    let index = user.data_dir().join("recall.db");
    std::fs::remove_file(&index).unwrap();
    let started = Instant::now();
    report_if_known("memory while the index is built", Cost::of(&mut recall("zeppelin")).memory, 50.0, "MiB");
    println!("  built in {:.1?}, {} MiB on disk", started.elapsed(), index.metadata().unwrap().len() >> 20);
}
