//! Meetings and polls through the commands, the gateway and the screen, with a usual calendar and group and ten times those.

use std::time::Instant;

use chrono::{Duration, Utc};
use serde_json::{Value, json};

use crate::agent::{self, Agent, block_on};
use crate::measure::{RUNS, Samples, against_node, report, time};
use crate::support::term::Term;
use crate::support::{Hub, User};

/// Agreed meetings, and the members of the group.
const SIZES: [(usize, usize); 2] = [(100, 5), (1_000, 50)];
const SENTENCES: [&str; 4] = [
    "45 min budget review with Wang next thursday 2pm CET on Zoom",
    "lunch w/ Wang, not Monday, Tuesday 12:30 Harbour Noodles",
    "约Wang下周六下午两点到四点在植物园北门散步",
    "Wang 中秋节晚上 老地方 吃螃蟹",
];

pub fn run() {
    for (meetings, members) in SIZES {
        println!("  {meetings} meetings, {members} members");
        let hub = Hub::start();
        let user = User::on(&hub.url, "Alice");
        let ids = agree_on(&hub, &user, meetings);
        negotiations(&user, &ids);
        polls(&hub, &user, members);
    }
}

/// An hour for each number, all of them ahead.
fn slot(number: usize) -> String {
    (Utc::now() + Duration::days(60) + Duration::hours(3 * number as i64)).format("%FT%H:00:00Z").to_string()
}

/// Returns the meetings' ids.
fn agree_on(hub: &Hub, user: &User, count: usize) -> Vec<String> {
    let wang = block_on(Agent::register(&agent::client(), &hub.url));
    user.ok(&["add", "Wang", &wang.openid]);
    let propose = |number| {
        let proposed = user.json(&["date", "Wang", "proposal", "--time", &slot(number), "--location", "Cafe"]);
        proposed["id"].as_str().unwrap().to_owned()
    };
    let ids: Vec<_> = (0..count).map(propose).collect();
    block_on(async {
        for id in &ids {
            let step = json!({ "type": "accept", "negotiation_id": id, "payload": {} });
            let content = json!({ "type": "protocol", "protocol": "ocean-date/negotiate/v1", "structured": step });
            wang.send(&user.openid, &content.to_string()).await;
        }
    });
    user.ok(&["check"]);
    let is_agreed = |meeting: &&Value| meeting["state"] == "agreed";
    assert_eq!(user.json(&["meetings"]).as_array().unwrap().iter().filter(is_agreed).count(), count);
    ids
}

fn negotiations(user: &User, ids: &[String]) {
    let run = |args: &[&str]| time(user.command().args(args));
    against_node("meet --dry-run", 0.5, |number| run(&["meet", SENTENCES[number % SENTENCES.len()], "--dry-run"]));
    against_node("date move", 1.0, |number| {
        run(&["date", "Wang", "move", "--id", &ids[number], "--time", &slot(ids.len() + number)])
    });
    against_node("date cancel", 1.0, |number| run(&["date", "Wang", "cancel", "--id", &ids[number]]));
    let most_starts = 0.5 + ids.len() as f64 / 500.0;
    against_node("meetings", most_starts, |_| run(&["meetings"]));
    let file = user.home().join("meetings.ics");
    against_node("meetings export", most_starts, |_| run(&["meetings", "export", file.to_str().unwrap()]));

    let token = user.token(&[]);
    let served = user.serve();
    let mut client = served.connect(&token);
    let read = |number: usize| {
        let started = Instant::now();
        client.call("meetings.read", json!({ "sentence": SENTENCES[number % SENTENCES.len()] }));
        started.elapsed()
    };
    report("meetings.read on the gateway", (0..RUNS).map(read).collect::<Samples>().median(), 5.0, "ms");
}

fn polls(hub: &Hub, user: &User, size: usize) {
    let members: Vec<_> = (1..size).map(|number| User::on(&hub.url, &format!("Member {number}"))).collect();
    time(user.command().args(["group", "create", "Team"]).args(members.iter().map(|member| &member.openid)));
    let times: Vec<_> = (2_000..2_010).flat_map(|number| ["--time".to_owned(), slot(number)]).collect();
    // Like a message, each step goes to every member.
    let most_starts = 1.0 + size as f64 / 20.0;
    against_node("poll create, ten times", most_starts, |_| {
        time(user.command().args(["poll", "create", "Team"]).args(&times))
    });
    let polls = user.json(&["poll", "list"]);
    let id = polls[0]["id"].as_str().unwrap();
    for member in &members {
        member.ok(&["check"]);
        member.ok(&["poll", "vote", id, "1", "2"]);
    }
    user.ok(&["check"]);
    against_node("poll show", 0.5, |_| time(user.command().args(["poll", "show", id])));
    against_node("poll vote", most_starts, |number| {
        time(members[0].command().args(["poll", "vote", id, &(1 + number % 10).to_string()]))
    });

    let mut screen = Term::spawn(&user.command(), 100, 30);
    screen.wait_for("online");
    let mut draft = "typing-".to_owned();
    screen.time_until(&draft, &draft);
    let echo = |key: char| {
        draft.push(key);
        let (typed, echoed) = screen.time_until(&key.to_string(), &draft);
        echoed.duration_since(typed)
    };
    report("key to echo beneath the polls' cards", ('a'..='z').map(echo).collect::<Samples>().median(), 1.0, "ms");
}
