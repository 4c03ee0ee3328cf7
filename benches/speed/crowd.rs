//! Our hub with 1,000 waiting clients, who write to each other 500 times a second.

use std::time::{Duration, Instant};

use tokio::sync::mpsc::unbounded_channel;
use tokio::time::timeout;

use crate::agent::{self, Agent, block_on, send_all};
use crate::history::sentence;
use crate::measure::{Samples, memory, report, report_if_known};
use crate::support::Hub;

const CLIENTS: usize = 1_000;
const MESSAGES: u32 = 4_000;
const GAP: Duration = Duration::from_millis(2);
/// With no mail for this long, no more is coming.
const SILENCE: Duration = Duration::from_secs(1);

pub fn run() {
    rlimit::increase_nofile_limit(4 * CLIENTS as u64).unwrap();
    let hub = Hub::start();
    let (rate, arrivals) = block_on(exchange(&hub));
    let mut copies = vec![0_u32; MESSAGES as usize];
    for (number, _) in &arrivals {
        copies[*number as usize] += 1;
    }
    let delays: Samples = arrivals.into_iter().map(|(_, delay)| delay).collect();
    let what = format!("delay at {rate:.0} a second, 95th percentile (median {:.1} ms)", delays.median());
    report(&what, delays.percentile(95), 50.0, "ms");
    report("lost or doubled", copies.iter().filter(|count| **count != 1).count() as f64, 0.0, "messages");
    report_if_known("the hub's peak memory", memory(hub.process_id(), "VmHWM"), 100.0, "MiB");
}

/// The rate reached, and each arrival's number and delay. A delay counts from when the message was due to be sent,
/// so a hub that holds up its senders cannot hide it.
async fn exchange(hub: &Hub) -> (f64, Vec<(u32, Duration)>) {
    let client = agent::client();
    let mut agents = Vec::new();
    let (arrived, mut arrivals) = unbounded_channel();
    for _ in 0..CLIENTS {
        let agent = Agent::register(&client, &hub.url).await;
        let arrived = arrived.clone();
        agents.push(agent.clone());
        tokio::spawn(async move {
            let mut cursor = 0;
            loop {
                for content in agent.receive(&mut cursor).await {
                    let number: u32 = content.split(' ').next().unwrap().parse().unwrap();
                    arrived.send((number, Instant::now())).unwrap();
                }
            }
        });
    }
    let mut random = fastrand::Rng::with_seed(2);
    let start = Instant::now() + Duration::from_millis(200);
    let letter = |number| {
        let from = random.choice(&agents).unwrap();
        let to = random.choice(&agents).unwrap();
        (from.clone(), to.openid.clone(), format!("{number} {}", sentence(&mut random)))
    };
    let rate = send_all((0..MESSAGES).map(letter), start, GAP).await;
    let mut delays = Vec::new();
    while let Ok(Some((number, at))) = timeout(SILENCE, arrivals.recv()).await {
        delays.push((number, at.duration_since(start + GAP * number)));
    }
    (rate, delays)
}
