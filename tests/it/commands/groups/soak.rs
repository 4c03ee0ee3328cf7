//! Eight members who change a group and its messages at once, while mail is late or lost and their commands are killed.
//!
//! The seed fixes the choices, though not where a kill lands. `OCEAN_CHAT_SEED` tries another.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Stdio;
use std::time::Instant;

use chrono::Duration;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{around_one, settle};
use crate::support::clock::WrongClock;
use crate::support::{StandIn, User};

const STEPS: usize = 500;
const NAMES: [&str; 8] = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"];
const FOUNDERS: [usize; 6] = [0, 1, 2, 3, 4, 7];
/// Nobody removes these, so each has to end with every message.
const STEADY: [usize; 3] = [0, 1, 2];
const COMING_AND_GOING: [usize; 4] = [3, 4, 5, 6];
/// The creator removes this one half way, for good.
const OUTCAST: usize = 7;

struct World {
    server: StandIn,
    clock: WrongClock,
    random: Rng,
    users: [User; 8],
    group: String,
    /// About how long a command takes on this machine.
    one_command: std::time::Duration,
    /// The steps at which someone tried to add each.
    additions: [Vec<usize>; 8],
    /// The steps whose author knew that the outcast was out.
    behind_outcasts_back: BTreeSet<usize>,
    /// How often each thing has succeeded or happened.
    counts: BTreeMap<String, u32>,
}

impl World {
    fn new(seed: u64) -> Self {
        let clock = WrongClock::ahead_by(Duration::zero());
        let server = StandIn::on_clock(&clock, &["--seed", &seed.to_string()]);
        let mut users = around_one(&server.url, NAMES);
        // Whoever may become an admin needs the keys of those whom they may add.
        for adder in [1, 3, 4] {
            for other in COMING_AND_GOING.into_iter().filter(|other| *other != adder) {
                users[adder].run(&["add", NAMES[other], &users[other].openid]);
                users[other].run(&["add", NAMES[adder], &users[adder].openid]);
                users[adder].ok(&["send", NAMES[other], "hello"]);
            }
        }
        settle(&users);
        for user in &mut users {
            user.variables.extend(clock.variables());
        }
        let founders: Vec<_> = FOUNDERS[1..].iter().map(|member| NAMES[*member]).collect();
        let group =
            users[0].json(&[&["group", "create", "Team"], &founders[..]].concat())["id"].as_str().unwrap().to_owned();
        let started = Instant::now();
        users[0].ok(&["group", "admin", &group, "Bo", "Di"]);
        let one_command = started.elapsed();
        settle(&users);
        let random = Rng::with_seed(seed);
        let (additions, behind_outcasts_back, counts) = Default::default();
        Self { server, clock, random, users, group, one_command, additions, behind_outcasts_back, counts }
    }

    fn count(&mut self, what: &str) {
        *self.counts.entry(what.to_owned()).or_default() += 1;
    }

    /// It may be refused, since each acts on what they know, and it may be killed.
    fn attempt(&mut self, member: usize, args: &[&str]) {
        let mut command = self.users[member].command();
        let mut child =
            command.args(args).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let life = self.one_command.mul_f64(self.random.f64() * 1.5);
        if self.random.u8(..6) == 0 {
            std::thread::sleep(life);
            child.kill().unwrap();
        }
        match child.wait().unwrap().code() {
            None => self.count("killed"),
            Some(0) => self.count(args[usize::from(args[0] == "group")]),
            Some(code) => assert!([1, 3, 75].contains(&code), "{args:?}: {code}"),
        }
    }

    /// Null for someone who has not heard of the group.
    fn view(&self, member: usize) -> Value {
        let shown = self.users[member].run(&["--json", "group", "show", &self.group]);
        if shown.code == 0 { shown.json() } else { Value::Null }
    }

    fn members(&self, view: &Value) -> BTreeMap<usize, bool> {
        let number = |it: &Value| self.users.iter().position(|user| it["openid"] == user.openid).unwrap();
        view["members"].as_array().into_iter().flatten().map(|it| (number(it), it["admin"] == true)).collect()
    }

    fn history(&self, member: usize) -> Vec<Value> {
        let shown = self.users[member].run(&["--json", "history", &self.group, "--all"]);
        let all: Vec<Value> = if shown.code == 0 { serde_json::from_value(shown.json()).unwrap() } else { Vec::new() };
        all.into_iter().filter(|message| message["kind"] == "text").collect()
    }

    /// The id of one of the latest messages that a member has.
    fn pick_message(&mut self, member: usize, only_own: bool) -> String {
        let mut messages = self.history(member);
        messages.retain(|message| !only_own || message["direction"] == "out");
        let latest: Vec<_> = messages.iter().rev().take(4).collect();
        self.random.choice(latest).map_or("none".into(), |message| message["id"].as_str().unwrap().to_owned())
    }

    fn step(&mut self, step: usize) {
        let group = self.group.clone();
        let member = self.random.usize(..NAMES.len());
        let admin = *self.random.choice(&[0, 1, 3, 4]).unwrap();
        let target = *self.random.choice(&COMING_AND_GOING).unwrap();
        let address = self.users[target].openid.clone();
        let text = format!("{step} from {member}");
        match self.random.u8(..32) {
            0..7 => {
                if !self.members(&self.view(member)).contains_key(&OUTCAST) {
                    self.behind_outcasts_back.insert(step);
                }
                let answered = self.pick_message(member, false);
                let reply = if self.random.bool() { vec!["--reply-to", &answered] } else { Vec::new() };
                self.attempt(member, &[&["send", &group, &text][..], &reply].concat());
            }
            7..10 => {
                let id = self.pick_message(member, true);
                let history = self.history(member);
                let old =
                    history.iter().find(|message| message["id"] == id).map_or("", |it| it["text"].as_str().unwrap());
                self.attempt(member, &["edit", &id, &format!("{old}, edited at {step}")]);
            }
            10 => {
                let id = self.pick_message(member, true);
                self.attempt(member, &["delete", &id, "--yes"]);
            }
            11..13 => {
                let id = self.pick_message(member, false);
                let remove = if self.random.u8(..3) == 0 { vec!["--remove"] } else { Vec::new() };
                self.attempt(member, &[&["react", &id, "👍"][..], &remove].concat());
            }
            13..16 => {
                self.additions[target].push(step);
                self.attempt(admin, &["group", "add", &group, &address]);
            }
            16..18 => self.attempt(admin, &["group", "remove", &group, &address]),
            18 => self.attempt(admin, &["group", "rename", &group, &format!("Name {step}")]),
            19 => {
                let remove = if self.random.u8(..3) == 0 { vec!["--remove"] } else { Vec::new() };
                let address = self.users[self.random.usize(3..5)].openid.clone();
                self.attempt(0, &[&["group", "admin", &group, &address][..], &remove].concat());
            }
            20 if self.random.bool() => self.attempt(target, &["group", "leave", &group]),
            21..23 if !self.users[member].take_mail().is_empty() => self.count("loss"),
            _ => self.attempt(member, &["check"]),
        }
    }

    /// A lost letter that nothing follows is found only when its receipt is overdue.
    fn come_to_rest(&mut self) {
        for hours in [0, 2, 8, 26] {
            self.clock.set(Duration::hours(hours));
            settle(&self.users);
        }
        let sent = || self.server.control("__log", &json!({})).as_array().unwrap().len();
        settle(&self.users);
        let before = sent();
        settle(&self.users);
        assert_eq!(sent(), before, "they never fall silent");
    }
}

/// What all members have to agree on, by id.
fn contents(history: &[Value]) -> BTreeMap<String, Value> {
    let content =
        |it: &Value| json!([it["author"], it["text"], it["edited"], it["deleted"], it["reply_to"], it["reactions"]]);
    let contents: BTreeMap<_, _> =
        history.iter().map(|it| (it["id"].as_str().unwrap().to_owned(), content(it))).collect();
    assert_eq!(contents.len(), history.len(), "a message is shown twice");
    contents
}

/// `None` for a deleted message.
fn step_of(message: &Value) -> Option<usize> {
    message["text"].as_str().unwrap().split(' ').next()?.parse().ok()
}

#[test]
#[ignore = "needs the stand-in and the wrong clock"]
fn eight_members_end_with_the_same_members_and_messages() {
    let seed = std::env::var("OCEAN_CHAT_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut world = World::new(seed);
    for step in 0..STEPS {
        if step == STEPS / 2 {
            world.users[0].ok(&["group", "remove", &world.group, NAMES[OUTCAST]]);
        }
        world.step(step);
    }
    world.come_to_rest();
    println!("OCEAN_CHAT_SEED={seed}: {:?}", world.counts);
    for what in ["send", "edit", "delete", "react", "add", "remove", "rename", "loss", "killed"] {
        assert!(world.counts.contains_key(what), "no {what}");
    }

    let view = world.view(0);
    let members = world.members(&view);
    let history = world.history(0);
    let all = contents(&history);
    for (member, name) in NAMES.into_iter().enumerate() {
        let own_view = world.view(member);
        let own_history = world.history(member);
        let own = contents(&own_history);
        for (place, message) in own_history.iter().enumerate() {
            assert!(own_history[place..].iter().all(|it| it["id"] != message["reply_to"]), "{name}: {message}");
        }
        if !FOUNDERS.contains(&member) {
            let first_added = world.additions[member].first().copied().unwrap_or(STEPS);
            assert!(own_history.iter().filter_map(step_of).all(|step| step > first_added), "{name} sees the past");
        }
        if !members.contains_key(&member) {
            assert!(own_view.is_null() || own_view["left"] == true, "{name} does not know that they are out");
            continue;
        }
        assert_eq!((world.members(&own_view), &own_view["name"]), (members.clone(), &view["name"]), "{name}");
        // Whoever has gone since may never have heard of the addition.
        let last_added = world.additions[member].last().copied().unwrap_or(0);
        let is_steady = |message: &Value| STEADY.iter().any(|it| message["author"] == world.users[*it].openid);
        for message in &history {
            let id = message["id"].as_str().unwrap();
            if STEADY.contains(&member) {
                assert_eq!(own.get(id), all.get(id), "{name}");
            } else if is_steady(message) && step_of(message).is_some_and(|step| step > last_added) {
                assert_eq!(own.get(id).map(|content| &content[1]), Some(&message["text"]), "{name}");
            }
        }
        for message in own_history.iter().filter(|it| it["direction"] == "in") {
            assert!(all.contains_key(message["id"].as_str().unwrap()), "only {name} has {message}");
        }
    }
    let kept_from_outcast: Vec<_> =
        history.iter().filter_map(step_of).filter(|it| world.behind_outcasts_back.contains(it)).collect();
    assert!(!kept_from_outcast.is_empty());
    assert!(world.history(OUTCAST).iter().filter_map(step_of).all(|step| !kept_from_outcast.contains(&step)));
}
