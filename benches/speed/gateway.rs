//! `serve` with 100 clients and 500 messages a second, beside a client that has stopped reading.

use std::time::{Duration, Instant};

use crate::agent::{self, Agent, block_on, send_all};
use crate::history::sentence;
use crate::measure::{Samples, memory, report, report_if_known};
use crate::support::gateway::Client;
use crate::support::{Hub, User};

const CLIENTS: usize = 100;
const MESSAGES: u32 = 10_000;
const GAP: Duration = Duration::from_millis(2);

pub fn run() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    let token = user.token(&[]);
    let served = user.serve();
    let absent = user.token(&[]);
    served.connect(&absent);
    let mut stopped = served.connect(&token);
    let listeners: Vec<_> =
        (0..CLIENTS).map(|_| served.connect(&token)).map(|client| std::thread::spawn(|| listen(client))).collect();

    let (start, rate) = block_on(async {
        let client = agent::client();
        let mut senders = Vec::new();
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..10 {
            senders.push(Agent::register(&client, &hub.url).await);
        }
        let start = Instant::now() + Duration::from_millis(200);
        let letter = |number: u32| {
            let sender = random.choice(&senders).unwrap().clone();
            (sender, user.openid.clone(), format!("{number} {}", sentence(&mut random)))
        };
        (start, send_all((0..MESSAGES).map(letter), start, GAP).await)
    });
    let heard: Vec<_> = listeners.into_iter().map(|listener| listener.join().unwrap()).collect();

    let order = |arrivals: &[(u32, Instant)]| arrivals.iter().map(|(number, _)| *number).collect::<Vec<_>>();
    let history = user.json(&["check", "--reader", "benchmark"]);
    let stored: Vec<_> = history.as_array().unwrap().iter().map(|it| number_in(it["text"].as_str().unwrap())).collect();
    let wrong = heard.iter().filter(|arrivals| order(arrivals) != stored).count();
    report(&format!("clients that missed or reordered any of {} events", stored.len()), wrong as f64, 0.0, "clients");
    let delays: Samples = heard.iter().flatten().map(|(number, at)| at.duration_since(start + GAP * *number)).collect();
    let what = format!("sender to client at {rate:.0} a second, 95th percentile (median {:.1} ms)", delays.median());
    report(&what, delays.percentile(95), 100.0, "ms");
    let is_dropped = (0..MESSAGES).any(|_| stopped.receive().is_err());
    report("clients that stopped reading and were kept", f64::from(!is_dropped), 0.0, "clients");
    report_if_known("peak memory of serve", memory(served.process.process_id(), "VmHWM"), 50.0, "MiB");

    let back_at = Instant::now();
    assert_eq!(order(&listen(served.connect(&absent))), stored);
    report("a token that was away gets them all", back_at.elapsed().as_secs_f64(), 2.0, "s");
}

/// Each message's number and arrival. Parsing 50,000 frames a second would take the processor from the server.
fn listen(mut client: Client) -> Vec<(u32, Instant)> {
    let mut arrivals = Vec::new();
    while arrivals.len() < MESSAGES as usize
        && let Ok(frame) = client.socket.read()
    {
        let text = frame.to_text().unwrap().split_once(r#""text":""#);
        arrivals.extend(text.map(|(_, text)| (number_in(text), Instant::now())));
    }
    arrivals
}

fn number_in(text: &str) -> u32 {
    text.split(' ').next().unwrap().parse().unwrap()
}
