//! Numbered mail through hubs, with a count of what was lost, doubled or reordered.

use std::collections::{HashMap, HashSet};
use std::net::SocketAddr;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;
use tokio::time::sleep;

use super::bare_http::{self, Balanced, Member, block_on};

/// Less than a sync waits, so mail that woke nobody counts as lost.
const LAST_ARRIVAL: Duration = Duration::from_secs(20);
/// As long as a short encrypted message.
const LENGTH: usize = 2400;

#[derive(Clone)]
pub struct Plan {
    pub posted_to: Vec<SocketAddr>,
    pub fetched_from: Vec<SocketAddr>,
    pub senders: usize,
    pub recipients: usize,
    /// A sender's average pause after each message.
    pub pause: Duration,
}

#[derive(Debug, Default)]
pub struct Report {
    pub accepted: usize,
    pub lost: usize,
    pub doubled: usize,
    pub reordered: usize,
    /// From the first try to post each message.
    pub delays: Vec<Duration>,
}

struct Shared {
    started: Instant,
    is_stopped: AtomicBool,
    accepted: AtomicUsize,
    arrivals: Mutex<Arrivals>,
}

#[derive(Default)]
struct Arrivals {
    seen: HashSet<(u64, u64)>,
    /// For each sender and recipient.
    latest: HashMap<(u64, usize), u64>,
    report: Report,
}

pub struct Traffic {
    shared: Arc<Shared>,
    thread: JoinHandle<()>,
}

impl Traffic {
    /// Returns once everyone has registered.
    pub fn start(plan: Plan) -> Self {
        let members = block_on(bare_http::register(&plan.posted_to, plan.senders + plan.recipients));
        let shared = Arc::new(Shared {
            started: Instant::now(),
            is_stopped: false.into(),
            accepted: 0.into(),
            arrivals: Mutex::default(),
        });
        let for_thread = shared.clone();
        Self { shared, thread: std::thread::spawn(move || block_on(exchange(plan, members, for_thread))) }
    }

    pub fn accepted(&self) -> usize {
        self.shared.accepted.load(SeqCst)
    }

    pub fn finish(self) -> Report {
        self.shared.is_stopped.store(true, SeqCst);
        self.thread.join().unwrap();
        let Arrivals { seen, report, .. } = std::mem::take(&mut *self.shared.arrivals.lock().unwrap());
        let accepted = self.shared.accepted.load(SeqCst);
        Report { accepted, lost: accepted - seen.len(), ..report }
    }
}

async fn exchange(plan: Plan, mut senders: Vec<Member>, shared: Arc<Shared>) {
    let recipients = Arc::new(senders.split_off(plan.senders));
    for (number, recipient) in recipients.iter().enumerate() {
        // Mail is timed to clients that are there already.
        let mut client = Balanced::new(&plan.fetched_from);
        for _ in &plan.fetched_from {
            client.call("GET /api/l0/messages/sync", &recipient.key, "").await;
        }
        tokio::spawn(receive(client, number, recipient.clone(), shared.clone()));
    }
    let mut sending = JoinSet::new();
    for (number, sender) in (0..).zip(senders) {
        sending.spawn(send(plan.clone(), number, sender, recipients.clone(), shared.clone()));
    }
    sending.join_all().await;
    let stopped = Instant::now();
    while shared.arrivals.lock().unwrap().seen.len() < shared.accepted.load(SeqCst) && stopped.elapsed() < LAST_ARRIVAL
    {
        sleep(Duration::from_millis(10)).await;
    }
}

async fn send(plan: Plan, sender: u64, member: Member, recipients: Arc<Vec<Member>>, shared: Arc<Shared>) {
    let mut random = fastrand::Rng::with_seed(sender);
    let mut client = Balanced::new(&plan.posted_to);
    let filler: String = std::iter::repeat_with(|| random.alphanumeric()).take(LENGTH).collect();
    for number in 1_u64.. {
        if !plan.pause.is_zero() {
            sleep(plan.pause.mul_f64(2.0 * random.f64())).await;
        }
        if shared.is_stopped.load(SeqCst) {
            return;
        }
        let content = format!("{sender} {number} {} {filler}", shared.started.elapsed().as_micros());
        let letter = member.letter(random.choice(&*recipients).unwrap(), number, &content);
        let reply = client.call("POST /api/l0/messages", &member.key, &letter).await;
        assert_eq!(reply["code"], 0, "{reply}");
        shared.accepted.fetch_add(1, SeqCst);
    }
}

async fn receive(mut client: Balanced, recipient: usize, member: Member, shared: Arc<Shared>) {
    let mut cursor = 0;
    loop {
        let target = format!("GET /api/l0/messages/sync?wait=30&since_seq={cursor}");
        let reply = client.call(&target, &member.key, "").await;
        let mut arrivals = shared.arrivals.lock().unwrap();
        for message in reply["data"]["messages"].as_array().unwrap() {
            cursor = message["seq_id"].as_i64().unwrap();
            let mut words = message["content"].as_str().unwrap().split(' ');
            let [sender, number, posted] = [(); 3].map(|()| words.next().unwrap().parse::<u64>().unwrap());
            if !arrivals.seen.insert((sender, number)) {
                arrivals.report.doubled += 1;
            } else if arrivals.latest.insert((sender, recipient), number).is_some_and(|latest| latest > number) {
                arrivals.report.reordered += 1;
            }
            arrivals.report.delays.push(shared.started.elapsed() - Duration::from_micros(posted));
        }
    }
}
