//! The sender, the receiver and the hub, killed at random moments on a bad network.
//!
//! The seed fixes the choices, though not how the processes interleave. `OCEAN_CHAT_SEED` tries another.

use std::process::Stdio;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::json;

use super::texts;
use crate::support::proxy::{FAULTS, Proxy};
use crate::support::term::eventually;
use crate::support::{Hub, User, friends};

const MESSAGES: usize = 60;
const QUEUED: i32 = 75;

/// Whether the command said, before it was killed, that the message is sent or saved.
fn send_until_killed(sender: &User, text: &str, life: Duration) -> bool {
    let mut command = sender.command();
    command.args(["send", "老王", text]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let started = Instant::now();
    while started.elapsed() < life && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    matches!(child.wait().unwrap().code(), Some(0 | QUEUED))
}

#[test]
fn nothing_accepted_is_lost_doubled_or_reordered_whoever_is_killed() {
    let seed = std::env::var("OCEAN_CHAT_SEED").map_or(1, |seed| seed.parse().unwrap());
    println!("OCEAN_CHAT_SEED={seed}");
    let mut hub = Hub::start();
    let proxy = Proxy::before(&hub.url);
    let (alice, wang) = friends(&proxy.url);
    // Lives are measured in sends, so that kills land inside one on a machine of any speed.
    let started = Instant::now();
    alice.ok(&["send", "老王", "0"]);
    let one_send = started.elapsed().min(Duration::from_millis(400));
    let life = |random: &mut Rng, sends: f64| one_send.mul_f64(random.f64() * sends);

    let mut seeds = Rng::with_seed(seed);
    let [mut for_sender, mut for_receiver, mut for_hub] = [(); 3].map(|()| seeds.fork());
    proxy.misbehave(seeds.fork());
    let (accepted, tried) = scope(|scope| {
        let sender = scope.spawn(|| {
            let mut accepted = vec![0];
            let mut tried = 0;
            while tried < MESSAGES || accepted.len() < MESSAGES / 6 || proxy.faults_so_far() < 3 * FAULTS.len() {
                tried += 1;
                let life = if tried % 6 == 0 { Duration::from_secs(60) } else { life(&mut for_sender, 2.0) };
                accepted.extend(send_until_killed(&alice, &tried.to_string(), life).then_some(tried));
                assert!(tried < 20 * MESSAGES, "sending gets nowhere");
            }
            (accepted, tried)
        });
        while !sender.is_finished() {
            for _ in 0..for_hub.usize(2..8) {
                let _receiver = wang.spawn(&["listen"]);
                sleep(life(&mut for_receiver, 5.0));
            }
            let _receiver = wang.spawn(&["listen"]);
            sleep(life(&mut for_hub, 5.0));
            hub.restart();
        }
        sender.join().unwrap()
    });

    proxy.behave();
    assert!(eventually(|| alice.run(&["check"]).code == 0 && alice.json(&["outbox"]) == json!([])));
    assert!(eventually(|| wang.run(&["check"]).code == 0));
    let history = |user: &User, with| -> Vec<usize> {
        texts(&user.json(&["history", with, "--all"])).iter().map(|text| text.parse().unwrap()).collect()
    };
    let sent = history(&alice, "老王");
    let received = history(&wang, "Alice");
    println!("{tried} tried, {} accepted, {} stored, {} faults", accepted.len(), sent.len(), proxy.faults_so_far());
    assert_eq!(received, sent);
    assert!(received.is_sorted_by(|a, b| a < b), "doubled or reordered: {received:?}");
    assert!(accepted.iter().all(|number| received.contains(number)), "{accepted:?} against {received:?}");
}
