//! Months of two people's mail on a server that loses, forges, repeats and refuses, while they are killed and restored.

use std::collections::BTreeMap;

use chrono::Duration;
use fastrand::Rng;
use serde_json::{Value, json};

use super::bad_input::damaged;
use super::{acquainted, settle};
use crate::commands::thread_move;
use crate::support::clock::WrongClock;
use crate::support::{StandIn, User};

const MESSAGES: usize = 10_000;
const NAMES: [&str; 2] = ["Alice", "老王"];

struct World {
    server: StandIn,
    clock: WrongClock,
    elapsed: Duration,
    random: Rng,
    users: [User; 2],
    tokens: [String; 2],
    /// What each has written, by id.
    written: [BTreeMap<String, String>; 2],
    /// The backups that each may still go back to.
    backups: [Vec<String>; 2],
    /// How often each kind of trouble has happened.
    troubles: BTreeMap<&'static str, u32>,
}

impl World {
    fn new(seed: u64) -> Self {
        let clock = WrongClock::ahead_by(Duration::zero());
        let server = StandIn::on_clock(&clock, &["--seed", &seed.to_string(), "--lifetime", "3000"]);
        let mut users = <[User; 2]>::from(acquainted(&server.url));
        for user in &mut users {
            user.variables.extend(clock.variables());
        }
        // Two agents write to each other here, on purpose.
        for user in &users {
            let limits = "[loop_guard]\nrounds = 99999\ndaily_cap = 99999\nallowance = 9999\n";
            std::fs::write(user.data_dir().join("config.toml"), limits).unwrap();
        }
        let tokens = users.each_ref().map(|user| user.token(&["--name", "writer"]));
        Self {
            server,
            clock,
            elapsed: Duration::zero(),
            random: Rng::with_seed(seed),
            users,
            tokens,
            written: Default::default(),
            backups: Default::default(),
            troubles: BTreeMap::new(),
        }
    }

    fn happens(&mut self, trouble: &'static str, one_in: u32) -> bool {
        let happens = self.random.u32(..one_in) == 0;
        *self.troubles.entry(trouble).or_default() += u32::from(happens);
        happens
    }

    fn pass(&mut self, time: Duration) {
        self.elapsed += time;
        self.clock.set(self.elapsed);
    }

    /// The writer is killed with whatever is still in its outbox, and the reader with whatever it has not stored.
    fn write(&mut self, side: usize) {
        let reader = self.happens("a reader killed", 2).then(|| self.users[1 - side].spawn(&["listen"]));
        let served = self.users[side].serve();
        let mut client = served.connect(&self.tokens[side]);
        for _ in 0..self.random.usize(20..180) {
            let number = self.written[side].len();
            let length = if self.happens("a long message", 150) { self.random.usize(..6_000) } else { 0 };
            let text = format!("{side} 第{number}条{}", "长".repeat(length));
            let params = json!({ "to": NAMES[1 - side], "message": text, "idempotencyKey": number.to_string() });
            let id = client.call("send", params)["messageId"].as_str().unwrap().to_owned();
            self.written[side].insert(id, text);
        }
        served.kill();
        drop(reader);
    }

    /// A check may fail, while the server does.
    fn check(&self, side: usize) {
        self.users[side].run(&["check"]);
    }

    fn forge(&mut self, side: usize) {
        let [from, to] = [&self.users[side], &self.users[1 - side]];
        let log = self.server.mail_between(from, to);
        for _ in 0..30 {
            // It may have gone in either direction, so it is a replay or a reflection.
            let real = self.random.choice(&log).unwrap();
            let content = match self.random.u8(..6) {
                0 if real.len() > 1_000 => damaged(real, self.random.usize(5..900)),
                1 if real.len() > 1_000 => real.split_at(self.random.usize(100..1_000)).0.to_owned(),
                2 => "forged".to_owned(),
                3 => thread_move("create", "forged", "forged"),
                _ => real.clone(),
            };
            self.server.control("__deliver", &json!({ "from": from.openid, "to": to.openid, "content": content }));
        }
    }

    fn back_up(&mut self, side: usize) {
        self.settle();
        let name = format!("{}.tar", self.written[side].len() + self.written[1 - side].len());
        self.users[side].ok(&["backup", &name, "--force"]);
        self.backups[side].push(name);
    }

    /// Nobody can repeat what both have forgotten. So what this side wrote has arrived, and the other keeps it.
    fn restore(&mut self, side: usize) {
        self.settle();
        let backup = self.random.choice(&self.backups[side]).unwrap();
        self.users[side].ok(&["restore", backup, "--force"]);
        self.backups[1 - side].clear();
    }

    /// Lets the server behave, and time pass, until each has all that the other wrote.
    fn settle(&mut self) {
        self.server.control("__set", &json!({ "faults": 0 }));
        for _ in 0..40 {
            for side in [0, 1, 0, 1] {
                self.check(side);
            }
            if (0..2).all(|side| self.counts(side) == (self.written[1 - side].len(), 0)) {
                return;
            }
            self.pass(Duration::hours(5));
        }
        panic!("{:?} of {:?}", [0, 1].map(|side| self.counts(side)), self.written.each_ref().map(BTreeMap::len));
    }

    /// How many of the numbered messages a side has, and how much it has unread or unsent.
    fn counts(&self, side: usize) -> (usize, usize) {
        let database = rusqlite::Connection::open(self.users[side].data_dir().join("history.db")).unwrap();
        let sql = "SELECT count(*) FILTER (WHERE direction = 'in' AND text GLOB '? 第*'),
                       count(*) FILTER (WHERE kind = 'unreadable') + (SELECT count(*) FROM outbox) FROM messages";
        let (arrived, unsettled): (u32, u32) = database.query_row(sql, [], |row| row.try_into()).unwrap();
        (arrived as usize, unsettled as usize)
    }

    fn round(&mut self) {
        let side = self.random.usize(..2);
        let limit = if self.happens("a small server", 4) { 2_000 } else { 128_000 };
        let faults = if self.happens("failing calls", 6) { 0.05 } else { 0.0 };
        let repeats = u8::from(self.happens("acknowledged mail kept", 5));
        self.server.control("__set", &json!({ "max-content": limit, "faults": faults, "keep-mail": repeats }));
        self.write(side);
        if !self.happens("an outbox left waiting", 3) {
            self.check(side);
        }
        if self.happens("loss", 4) {
            self.server.control("__expire", &json!({}));
        }
        if self.happens("forgery", 8) {
            self.forge(side);
        }
        if !self.happens("a reader away", 3) {
            self.check(1 - side);
        }
        if self.happens("a backup", 7) {
            self.back_up(side);
        } else if !self.backups[side].is_empty() && self.happens("a restore", 6) {
            self.restore(side);
        }
        let hours = if self.happens("a month of silence", 25) { 31 * 24 } else { self.random.i64(0..72) };
        self.pass(Duration::hours(hours));
    }
}

#[test]
#[ignore = "needs the stand-in and the wrong clock"]
fn ten_thousand_messages_are_each_shown_once_whatever_happens() {
    let seed = std::env::var("OCEAN_CHAT_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut world = World::new(seed);
    let first_keys = world.users[0].secret_keys();
    while world.written.iter().map(BTreeMap::len).sum::<usize>() < MESSAGES || world.troubles.values().any(|it| *it < 2)
    {
        world.round();
    }
    world.settle();
    println!("{} days: {:?}", world.elapsed.num_days(), world.troubles);
    assert!(world.troubles["a restore"] >= 2);

    for side in 0..2 {
        let history: Vec<Value> = serde_json::from_value(world.users[side].history_with(NAMES[1 - side])).unwrap();
        let believed = history.iter().skip(2).filter(|it| it["direction"] == "in" && it["unverified"].is_null());
        let mut shown = Vec::new();
        for message in believed {
            assert_eq!(json!([message["kind"], message["encrypted"]]), json!(["text", true]), "{message}");
            shown.push((message["id"].as_str().unwrap().to_owned(), message["text"].as_str().unwrap().to_owned()));
        }
        shown.sort();
        assert!(shown == Vec::from_iter(world.written[1 - side].clone()));
        assert_eq!(world.users[side].json(&["thread", "list"]), json!([]));
        assert_eq!(world.users[side].json(&["verify", NAMES[1 - side]])["key_changed"], false);
    }
    let keys = world.users[0].secret_keys();
    let destroyed = keys["period"].as_i64().unwrap() - first_keys["period"].as_i64().unwrap();
    assert!(destroyed >= 12 && destroyed >= world.elapsed.num_days() / 10 - 1, "{destroyed}");
    assert_eq!(keys["identity"], first_keys["identity"]);
    let mail = world.server.mail_between(&world.users[0], &world.users[1]);
    assert!(mail.iter().all(|content| !content.contains('第')));
}

#[test]
#[ignore = "needs the stand-in and the wrong clock"]
fn a_clock_far_ahead_destroys_no_key_and_a_spent_one_lasts_until_the_mailbox_is_read() {
    let mut world = World::new(1);
    let [alice, wang] = &mut world.users;
    let keys = wang.secret_keys();
    let own_clock = WrongClock::ahead_by(Duration::days(900));
    own_clock.apply(wang.command().arg("check")).output().unwrap();
    assert_eq!(wang.secret_keys(), keys);

    alice.ok(&["send", "老王", "waits for two months"]);
    world.pass(Duration::days(60));
    let wang = &world.users[1];
    wang.ok(&["send", "Alice", "sending reads no mailbox"]);
    assert_eq!(wang.secret_keys(), keys);
    assert_eq!(wang.json(&["check"])[0]["text"], "waits for two months");
    assert_eq!(wang.secret_keys()["period"], keys["period"].as_i64().unwrap() + 5);
}

#[test]
#[ignore = "needs the stand-in and the wrong clock"]
fn a_sender_whose_clock_is_a_month_behind_still_gets_through() {
    let mut world = World::new(1);
    world.users[0].variables.clear();
    world.pass(Duration::days(30));
    let [alice, wang] = &world.users;
    wang.ok(&["check"]);
    alice.ok(&["send", "老王", "to a key that is gone"]);
    settle(&[wang, alice]);
    assert_eq!(wang.texts_from("Alice"), ["hello", "to a key that is gone"]);
}

#[test]
#[ignore = "needs the stand-in and the wrong clock"]
fn a_restore_after_a_clock_that_was_ahead_loses_nothing() {
    let mut world = World::new(1);
    let [alice, wang] = &world.users;
    alice.ok(&["backup", "old.tar"]);
    let ahead = WrongClock::ahead_by(Duration::days(1));
    ahead.apply(alice.command().args(["send", "老王", "from tomorrow"])).output().unwrap();
    wang.ok(&["send", "Alice", "forgotten"]);
    settle(&[wang, alice]);
    alice.ok(&["restore", "old.tar", "--force"]);
    alice.ok(&["send", "老王", "dropped"]);
    world.server.control("__expire", &json!({}));
    // Nothing follows the lost letter, so only the lack of a receipt shows it.
    world.pass(Duration::hours(2));
    let [alice, wang] = &world.users;
    settle(&[alice, wang]);
    assert_eq!(wang.texts_from("Alice"), ["hello", "from tomorrow", "dropped"]);
    assert_eq!(alice.texts_from("老王"), ["你好", "forgotten"]);
}

#[test]
#[ignore = "needs the stand-in and the wrong clock"]
fn a_lost_greeting_and_a_lost_card_are_sent_again() {
    let mut world = World::new(1);
    let [mut guest, mut by_address] = [User::new(), User::on(&world.server.url, "Cy")];
    for user in [&mut guest, &mut by_address] {
        user.variables.extend(world.clock.variables());
    }
    let [alice, wang] = &world.users;
    guest.ok(&["join", alice.json(&["invite"])["link"].as_str().unwrap(), "--name", "Guest"]);
    wang.add("Cy", &by_address);
    by_address.ok(&["send", &wang.openid, "one"]);
    wang.ok(&["check"]);
    world.server.control("__expire", &json!({}));

    world.pass(Duration::minutes(2));
    let [alice, wang] = &world.users;
    by_address.ok(&["send", &wang.openid, "two"]);
    settle(&[&guest, alice, wang, &by_address]);
    assert_eq!(alice.json(&["requests"])[0]["messages"].as_array().unwrap().len(), 1);
    assert_eq!(by_address.json(&["verify", &wang.openid])["encrypted"], true);
}
