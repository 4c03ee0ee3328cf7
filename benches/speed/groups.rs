//! From Enter on one screen to the last member of a group, through our hub, and that screen's echo meanwhile.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::agent::{Agent, block_on, client};
use crate::measure::{Samples, against_node, report, time};
use crate::support::term::{Key, Term};
use crate::support::{Hub, User};

const SIZES: [usize; 2] = [10, 100];
const MESSAGES: usize = 20;
const TARGET_MS: f64 = 250.0;
const BETWEEN_KEYS: Duration = Duration::from_millis(4);
/// Long enough for every member's receipt to have come.
const BETWEEN_MESSAGES: Duration = Duration::from_millis(1_500);

pub fn run() {
    for size in SIZES {
        let hub = Hub::start();
        let creator = User::on(&hub.url, "Creator");
        let members: Vec<_> = (1..size).map(|number| User::on(&hub.url, &format!("Member {number}"))).collect();
        let addresses = members.iter().map(|member| member.openid.as_str());
        let making = time(creator.command().args(["group", "create", "Team"]).args(addresses));
        println!("  {size} members: `group create` took {} ms", making.as_millis());
        for member in &members {
            member.ok(&["check"]);
            member.ok(&["group", "accept", "Team"]);
        }
        creator.ok(&["check"]);

        let mut screen = Term::spawn(&creator.command(), 100, 30);
        screen.wait_for("online");
        let (listeners, arrivals) = listen(&members);
        let (delays, _) = send_all(&mut screen, size, &arrivals, "listened");
        let what = format!(
            "Enter to the last `listen`, all on this machine, 95th percentile (median {:.0} ms)",
            delays.median()
        );
        report(&what, delays.percentile(95), TARGET_MS, "ms");
        for mut listener in listeners {
            listener.kill().unwrap();
            listener.wait().unwrap();
        }

        let (_connections, arrivals) = wait_on_the_hub(&members);
        let (delays, [during, between]) = send_all(&mut screen, size, &arrivals, "fetched");
        let what = format!("Enter to the last member's connection, 95th percentile (median {:.0} ms)", delays.median());
        report(&what, delays.percentile(95), TARGET_MS, "ms");
        let what = format!(
            "  the echo meanwhile ({:.2} ms) against that at rest ({:.2} ms)",
            during.median(),
            between.median()
        );
        report(&what, during.median() / between.median(), 1.5, "times");
        report("  the slowest echo meanwhile", during.percentile(100), 50.0, "ms");
        drop(screen);
        let most_starts = 0.5 + size as f64 / 20.0;
        against_node("send", most_starts, |_| time(creator.command().args(["send", "Team", "hello"])));
    }
}

/// Each member's own client, which opens, stores and prints.
fn listen(members: &[User]) -> (Vec<Child>, Receiver<Instant>) {
    let (arrived, arrivals) = channel();
    let start = |member: &User| {
        let mut child = member.command().arg("listen").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let arrived = arrived.clone();
        std::thread::spawn(move || {
            for _ in lines.map_while(Result::ok) {
                arrived.send(Instant::now()).unwrap();
            }
        });
        child
    };
    (members.iter().map(start).collect(), arrivals)
}

/// A bare connection in each member's place, as if their clients ran on machines of their own. They last until the
/// sender is dropped.
fn wait_on_the_hub(members: &[User]) -> (oneshot::Sender<()>, Receiver<Instant>) {
    let (arrived, arrivals) = channel();
    let (stop, stopped) = oneshot::channel();
    let client = client();
    let agents: Vec<_> = members.iter().map(|member| Agent::of(&client, member)).collect();
    let wait = async move {
        for agent in agents {
            let arrived = arrived.clone();
            tokio::spawn(async move {
                let mut cursor = 0;
                loop {
                    for _ in agent.receive(&mut cursor).await {
                        arrived.send(Instant::now()).unwrap();
                    }
                }
            });
        }
        stopped.await
    };
    std::thread::spawn(|| block_on(wait));
    (stop, arrivals)
}

/// The delay of each message to the last member, and the echoes while one goes out and while none does.
fn send_all(screen: &mut Term, size: usize, arrivals: &Receiver<Instant>, word: &str) -> (Samples, [Samples; 2]) {
    let mut delays = Vec::new();
    let mut echoes = [Vec::new(), Vec::new()];
    let mut draft = format!("{word}-0-");
    screen.time_until(&draft, &draft);
    for number in 1..=MESSAGES {
        sleep(BETWEEN_MESSAGES);
        echoes[1].extend(type_on(screen, &mut draft));
        arrivals.try_iter().count();
        let pressed = Instant::now();
        screen.press(Key::Enter);
        draft = format!("{word}-{number}-");
        screen.time_until(&draft, &draft);
        echoes[0].extend(type_on(screen, &mut draft));
        let last = (1..size).map(|_| arrivals.recv_timeout(Duration::from_secs(20)).unwrap()).max().unwrap();
        delays.push(last.duration_since(pressed));
    }
    for _ in draft.chars() {
        screen.press(Key::Backspace);
    }
    (delays.into_iter().collect(), echoes.map(Samples::from_iter))
}

fn type_on(screen: &mut Term, draft: &mut String) -> Vec<Duration> {
    let echo = |key: char| {
        sleep(BETWEEN_KEYS);
        draft.push(key);
        let (typed, echoed) = screen.time_until(&key.to_string(), draft);
        echoed.duration_since(typed)
    };
    "abcdefghij".chars().map(echo).collect()
}
