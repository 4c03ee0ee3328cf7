//! Three hubs on one PostgreSQL, which share the machine with it and with their clients.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::hub::requests_a_second;
use crate::measure::{Samples, processor_time, report};
use crate::support::Hub;
use crate::support::bare_http::{block_on, register};
use crate::support::postgres::Postgres;
use crate::support::term::eventually;
use crate::support::traffic::{Plan, Report, Traffic};

const SPELL: Duration = Duration::from_secs(5);
/// What the sizing is for: our client asks again after this long, and each gets this many messages.
const CLIENTS: f64 = 100_000.0;
const WAIT_SECONDS: f64 = 25.0;
const MESSAGES_AN_HOUR: f64 = 20.0;

pub fn run() {
    if !Postgres::is_installed() {
        return println!("  not measured: PostgreSQL is not installed");
    }
    rlimit::increase_nofile_limit(10_000).unwrap();
    let postgres = Postgres::start();
    let mut hubs = [(); 3].map(|()| Hub::on_postgres(&postgres.url()));
    let all = hubs.each_ref().map(Hub::address).to_vec();
    let flat_out =
        Plan { posted_to: all.clone(), fetched_from: all.clone(), senders: 64, recipients: 64, pause: Duration::ZERO };

    for recipients in [200, 2_000] {
        let pause = Duration::from_millis(200);
        let plan =
            Plan { posted_to: all[..1].into(), fetched_from: all[1..].into(), recipients, pause, ..flat_out.clone() };
        let traffic = start(plan);
        sleep(2 * SPELL);
        let outcome = traffic.finish();
        let rate = outcome.accepted as f64 / (2 * SPELL).as_secs_f64();
        let delays = Samples::from_iter(outcome.delays);
        let median = delays.median();
        let what =
            format!("to one of {recipients} who wait on other hubs, {rate:.0} a second, 95% (median {median:.1} ms)");
        report(&what, delays.percentile(95), 20.0, "ms");
    }

    let traffic = start(flat_out.clone());
    let message = Cost::of(&hubs, &postgres, || {
        let before = traffic.accepted();
        sleep(SPELL);
        (traffic.accepted() - before) as f64 / SPELL.as_secs_f64()
    });
    message.print("messages of 2,400 characters posted, fetched and deleted");
    report_faults("flat out", &traffic.finish());

    let members = block_on(register(&all, 64));
    let sync = Cost::of(&hubs, &postgres, || {
        let sync =
            |number: usize| ("GET /api/l0/messages/sync?copy=bench".to_owned(), &*members[number].key, String::new());
        block_on(requests_a_second(all[0], members.len(), sync))
    });
    sync.print("syncs that find nothing");
    let syncs = CLIENTS / WAIT_SECONDS;
    let messages = CLIENTS * MESSAGES_AN_HOUR / 3600.0;
    println!(
        "  {CLIENTS} clients, each getting {MESSAGES_AN_HOUR} messages an hour: {:.1} cores of hubs, {:.1} of PostgreSQL",
        syncs * sync.hubs + messages * message.hubs,
        syncs * sync.postgres + messages * message.postgres,
    );

    let traffic = start(flat_out);
    for hub in &mut hubs {
        sleep(Duration::from_secs(1));
        hub.restart();
    }
    postgres.crash();
    postgres.resume();
    sleep(Duration::from_secs(2));
    report_faults("with each hub killed and PostgreSQL crashed", &traffic.finish());
}

/// Returns once mail moves.
fn start(plan: Plan) -> Traffic {
    let traffic = Traffic::start(plan);
    assert!(eventually(|| traffic.accepted() > 0));
    traffic
}

fn report_faults(when: &str, outcome: &Report) {
    let what = format!("lost, doubled or reordered of {}, {when}", outcome.accepted);
    report(&what, (outcome.lost + outcome.doubled + outcome.reordered) as f64, 0.0, "messages");
}

/// How often something is done in a second, and the seconds of processor time that each takes.
struct Cost {
    rate: f64,
    hubs: f64,
    postgres: f64,
}

impl Cost {
    fn of(hubs: &[Hub], postgres: &Postgres, measure_rate: impl FnOnce() -> f64) -> Self {
        let seconds =
            |processes: Vec<u32>| processes.into_iter().filter_map(processor_time).sum::<Duration>().as_secs_f64();
        let used = || [seconds(hubs.iter().map(Hub::process_id).collect()), seconds(children(postgres.process_id()))];
        let before = used();
        let started = Instant::now();
        let rate = measure_rate();
        let count = rate * started.elapsed().as_secs_f64();
        let after = used();
        Self { rate, hubs: (after[0] - before[0]) / count, postgres: (after[1] - before[1]) / count }
    }

    fn print(&self, what: &str) {
        let Self { rate, hubs, postgres } = self;
        println!(
            "  {rate:>15.0} a second  {what} (each {:.0} µs of hubs, {:.0} µs of PostgreSQL)",
            hubs * 1e6,
            postgres * 1e6
        );
    }
}

fn children(process: u32) -> Vec<u32> {
    let listed = std::fs::read_to_string(format!("/proc/{process}/task/{process}/children")).unwrap_or_default();
    listed.split_whitespace().map(|child| child.parse().unwrap()).collect()
}
