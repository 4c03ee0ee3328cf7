//! `recall import` and `recall remove`, with a usual archive and ten times it.

use fastrand::Rng;
use serde_json::json;

use crate::cost::{Cost, kib_on_disk, report_costs};
use crate::history::sentence;
use crate::measure::report;
use crate::support::User;

const MESSAGES: [usize; 2] = [30_000, 300_000];

pub fn run() {
    let [usual, large] = MESSAGES.map(measure);
    report_costs("recall import", [usual[0], large[0]], 300.0);
    report_costs("recall remove, beside another archive", [usual[1], large[1]], 50.0);
    report_costs("recall remove of that last one", [usual[2], large[2]], 50.0);
}

fn measure(messages: usize) -> [Cost; 3] {
    println!("  {messages} messages");
    let user = User::new();
    let import = |channel: &str, count: usize| {
        std::fs::write(user.home().join("chats.jsonl"), archive(count)).unwrap();
        Cost::of(user.command().args(["recall", "import", "chats.jsonl", "--channel", channel]))
    };
    let remove = |channel: &str| Cost::of(user.command().args(["--yes", "recall", "remove", channel]));

    let importing = import("first", messages);
    report("on disk for each message", kib_on_disk(&user, "sources.db") * 1024.0 / messages as f64, 500.0, "bytes");
    import("second", messages / 2);
    let costs = [importing, remove("first"), remove("second")];
    report("left on disk when all is removed", kib_on_disk(&user, "sources.db"), 1024.0, "KiB");
    costs
}

/// Each message has a rare word besides its common ones.
fn archive(messages: usize) -> String {
    let mut random = Rng::with_seed(messages as u64);
    let line = |number: usize| {
        let rare: String = (0..5).map(|_| random.lowercase()).collect();
        let message = json!({
            "time": 1_600_000_000 + 60 * number,
            "speaker": format!("Speaker {}", random.u8(..5)),
            "chat": format!("Chat {}", random.u8(..20)),
            "text": format!("{} {rare}", sentence(&mut random)),
        });
        format!("{message}\n")
    };
    (0..messages).map(line).collect()
}
