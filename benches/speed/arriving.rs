//! The screen with 100 and with 10,000 conversations: a message arriving, and going from one to the next.

use std::time::Instant;

use rusqlite::Connection;
use serde_json::json;

use crate::agent::{self, Agent, block_on};
use crate::history::sentence;
use crate::measure::{RUNS, Samples, report};
use crate::people::{contact, fill};
use crate::support::term::Term;
use crate::support::{Hub, User};
use crate::watching::{LEVEL, cost_of_an_arrival, delay, report_growth};

const SIZES: [usize; 2] = [100, 10_000];
/// Their conversations are the oldest, so that each has the whole list to climb.
const SENDERS: usize = 20;
const NEXT_CHAT: &str = "\x1b[1;3B";

struct Figures {
    arrival: Option<f64>,
    switching: Option<f64>,
}

pub fn run() {
    for (who, are_contacts) in [("contacts", true), ("strangers", false)] {
        println!("  with {} and {} {who}", SIZES[0], SIZES[1]);
        let [usual, large] = SIZES.map(|size| measure(size, are_contacts));
        report_growth("a message arriving, in processor time", [usual.arrival, large.arrival], LEVEL);
        if are_contacts {
            report_growth("going to the next conversation", [usual.switching, large.switching], LEVEL);
        }
    }
}

fn measure(size: usize, are_contacts: bool) -> Figures {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    let senders = block_on(async {
        let client = agent::client();
        let mut senders = Vec::new();
        for _ in 0..SENDERS {
            senders.push(Agent::register(&client, &hub.url).await);
        }
        senders
    });
    let mut people: Vec<_> = (0..size).map(contact).collect();
    for (person, sender) in people.iter_mut().zip(&senders) {
        person["openIds"] = json!([sender.openid]);
    }
    user.ok(&["add", "老王", &User::on(&hub.url, "Wang").openid]);
    user.ok(&["check"]);
    insert_conversations(&user, people.iter().map(|person| person["openIds"][0].as_str().unwrap()));
    if are_contacts {
        fill(&user, people);
    }
    user.ok(&["send", "老王", "The latest.", "--yes"]);

    let started = Instant::now();
    let mut term = Term::spawn(&user.command(), 100, 30);
    let first_frame = term.time_until("", "The latest.").1.duration_since(started);
    report(&format!("start to the first frame, with {size}"), first_frame.as_secs_f64() * 1000.0, 200.0, "ms");
    term.wait_for("online");
    // A draft keeps dialogs from opening by themselves.
    delay(&mut term, "draft", "│ draft");
    let arrival = cost_of_an_arrival(&term, &senders, &user.openid);
    // The senders now stand above the open conversation, and the others below.
    let step = |steps| delay(&mut term, NEXT_CHAT, &format!("  [{}]", size - steps));
    let switching = are_contacts.then(|| (1..=RUNS).map(step).collect::<Samples>().median());
    Figures { arrival, switching }
}

/// Each has one message, which is read and starts with its number.
fn insert_conversations<'a>(user: &User, addresses: impl Iterator<Item = &'a str>) {
    let mut database = Connection::open(user.data_dir().join("history.db")).unwrap();
    let transaction = database.transaction().unwrap();
    let insert =
        |sql, params: &[&dyn rusqlite::ToSql]| transaction.prepare_cached(sql).unwrap().insert(params).unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    let now = chrono::Utc::now().timestamp_millis();
    for (number, address) in addresses.enumerate() {
        let author = insert("INSERT INTO peers (openid) VALUES (?)", &[&address]);
        let conversation = insert("INSERT INTO conversations (kind, address) VALUES ('person', ?)", &[&address]);
        let sql = "INSERT INTO messages (id, conversation, author, direction, kind, unread, at, text)
                   VALUES (?, ?, ?, 'in', 'text', 0, ?, ?)";
        let text = format!("[{number}] {}", sentence(&mut random));
        insert(sql, &[&format!("msg_{number}"), &conversation, &author, &now, &text]);
    }
    transaction.commit().unwrap();
    // A profile that grew day by day has long since counted the names in these, and indexed them.
    database.execute("REPLACE INTO facts SELECT 'names_counted_through', max(position) FROM messages", []).unwrap();
    user.ok(&["recall", "zeppelin"]);
}
