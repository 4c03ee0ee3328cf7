//! `availability` over a month and over ten years, with a full calendar and one ten times as full.

use chrono::{Duration, Utc};
use fastrand::Rng;
use serde_json::json;

use crate::cost::{Cost, call_time, kib_on_disk, report_costs};
use crate::history::sentence;
use crate::measure::{against_node, report, time};
use crate::support::{Hub, User};

/// A tenth of them repeat without end.
const EVENTS: [usize; 2] = [500, 5_000];
const RULES: [&str; 5] = ["DAILY", "WEEKLY", "WEEKLY;BYDAY=MO,TU,WE,TH,FR", "WEEKLY;INTERVAL=2", "MONTHLY;BYDAY=-1FR"];
const ZONES: [&str; 3] = ["Asia/Shanghai", "Europe/Berlin", "America/New_York"];

pub fn run() {
    let [usual, large] = EVENTS.map(measure);
    for (number, what) in ["availability import", "ten years", "ten years as JSON"].into_iter().enumerate() {
        report_costs(what, [usual[number], large[number]], 50.0);
    }
}

fn measure(events: usize) -> [Cost; 3] {
    println!("  {events} events");
    let hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    std::fs::write(user.home().join("work.ics"), calendar(events)).unwrap();
    let before = kib_on_disk(&user, "history.db");
    let import = Cost::of(user.command().args(["availability", "import", "work.ics"]));
    assert_eq!(user.json(&["availability", "calendars"])[0]["events"], events);
    report("on disk for each event", (kib_on_disk(&user, "history.db") - before) / events as f64, 1.0, "KiB");
    against_node("the next 30 days", 0.5 + events as f64 / 2_000.0, |_| time(user.command().arg("availability")));

    let end = (Utc::now() + Duration::days(3_650)).format("%F").to_string();
    let ten_years = ["availability", "--to", &end];
    let costs =
        [import, Cost::of(user.command().args(ten_years)), Cost::of(user.command().args(ten_years).arg("--json"))];

    let token = user.token(&[]);
    let served = user.serve();
    let page = call_time(&mut served.connect(&token), "availability.busy", &json!({ "limit": 20 }));
    report("a page of 20 of those 30 days on the gateway", page, events as f64 / 200.0, "ms");
    costs
}

fn calendar(events: usize) -> String {
    let mut random = Rng::with_seed(events as u64);
    let mut file = "BEGIN:VCALENDAR\n".to_owned();
    for number in 0..events {
        let start = (Utc::now() + Duration::minutes(15 * random.i64(-35_000..35_000))).format("%Y%m%dT%H%M00");
        let zone = random.choice(ZONES).unwrap();
        let minutes = 15 * random.u32(1..8);
        let title = sentence(&mut random);
        file += &format!("BEGIN:VEVENT\nUID:{number}\nSUMMARY:{title}\n");
        file += &format!("DTSTART;TZID={zone}:{start}\nDURATION:PT{minutes}M\n");
        if number % 10 == 0 {
            file += &format!("RRULE:FREQ={}\n", random.choice(RULES).unwrap());
        }
        file += "END:VEVENT\n";
    }
    file + "END:VCALENDAR\n"
}
