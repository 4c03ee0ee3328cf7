//! The processor time of work that comes in long runs, at a usual size and at ten times it.

use std::time::Duration;

use serde_json::json;

use crate::admin::Admin;
use crate::agent::{self, Agent, block_on};
use crate::history::sentence;
use crate::measure::{processor_time, report_if_known};
use crate::support::{Hub, User, friends};

/// Ten times the work may take this many times as long. Quadratic work takes a hundred.
const MOST_GROWTH: f64 = 13.0;

pub fn run() {
    compare("sending an outbox to one person", 400, |count| send_outbox(count, 1));
    compare("sending an outbox to as many people", 400, |count| send_outbox(count, count));
    compare("reply and resolve in one thread, on both sides", 300, reply_and_resolve);
}

fn compare(what: &str, usual: usize, work: impl Fn(usize) -> Option<Duration>) {
    let times = work(usual).zip(work(usual * 10));
    let figures = times.map(|(few, many)| format!(" ({usual}: {few:.2?}; {}: {many:.2?})", usual * 10));
    let growth = times.map(|(few, many)| many.div_duration_f64(few));
    report_if_known(&format!("{what}{}", figures.unwrap_or_default()), growth, MOST_GROWTH, "times");
}

/// It asks the database, since asking the client would add to the time that is measured.
fn wait_until(user: &User, condition: &str) {
    let database = user.database();
    let holds = || database.query_row(&format!("SELECT {condition}"), [], |row| row.get::<_, bool>(0)).unwrap();
    for _ in 0..6_000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("never came true: {condition}");
}

/// The messages are queued while the hub is down. The first recipient has a key, and the others are bare clients.
fn send_outbox(messages: usize, recipients: usize) -> Option<Duration> {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    let mut addresses = vec![wang.openid];
    block_on(async {
        let client = agent::client();
        for _ in 1..recipients {
            addresses.push(Agent::register(&client, &hub.url).await.openid);
        }
    });
    hub.stop();
    let offline = alice.serve();
    let mut admin = Admin::connect(&alice, &offline);
    let mut random = fastrand::Rng::with_seed(3);
    for to in addresses.iter().cycle().take(messages) {
        admin.call("messages.send", json!({ "who": to, "text": sentence(&mut random) }));
    }
    offline.kill();
    hub.restart();
    let served = alice.serve();
    wait_until(&alice, "NOT EXISTS (SELECT 1 FROM outbox)");
    processor_time(served.process.process_id())
}

fn reply_and_resolve(rounds: usize) -> Option<Duration> {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let served = [alice.serve(), wang.serve()];
    let mut admin = Admin::connect(&alice, &served[0]);
    let id = admin.call("threads.create", json!({ "who": "老王", "subject": "Release" }))["thread"]["thread_id"].take();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..rounds {
        admin.call("threads.reply", json!({ "id": id, "text": sentence(&mut random) }));
        admin.call("threads.resolve", json!({ "id": id }));
    }
    wait_until(&wang, &format!("replies = {rounds} AND status = 'resolved' FROM threads UNION ALL SELECT FALSE"));
    served.iter().map(|served| processor_time(served.process.process_id())).sum()
}
