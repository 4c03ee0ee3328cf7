//! Agents that answer each other stop, and one that answers a person does not.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::routes::{ROUTES, Route};
use crate::commands::built_ins::built_in;
use crate::commands::{each, on_a_mock};
use crate::support::gateway::{Client, Served};
use crate::support::mcp::Host;
use crate::support::mock::address;
use crate::support::term::eventually;
use crate::support::{Hub, User};

/// A user whose agent answers every message from `peer`, by one route.
struct Desk {
    user: User,
    route: Route,
    token: Client,
    host: Option<Host>,
    peer: String,
    answered: usize,
    _served: Served,
}

impl Desk {
    fn open(user: User, peer: &str, route: Route) -> Self {
        let trigger = json!({ "event_type": "message.received" });
        if route == Route::Workflow {
            user.automate("desk", trigger, &[built_in("reply", json!({ "text": "noted: {{payload.id}}" }))]);
        } else if route == Route::Program {
            // Copied, since a file that this process has open for writing may be busy in another test's child.
            std::fs::write(user.home().join("draft"), format!("#!/bin/sh\n\"$OCEAN_CHAT_BIN\" send -- {peer} noted\n"))
                .unwrap();
            assert!(user.program("/bin/cp").args(["draft", "desk"]).status().unwrap().success());
            std::fs::set_permissions(user.home().join("desk"), PermissionsExt::from_mode(0o700)).unwrap();
            user.ok(&["agent", "register", "--name", "desk", "--program", "desk"]);
            user.automate("desk", trigger, &[json!({ "agent": "desk" })]);
        }
        let served = user.serve();
        let token = served.connect(&user.token(&["--name", "desk"]));
        let host = (route == Route::Mcp).then(|| user.mcp(&["--name", "desk"]));
        Self { user, route, token, host, peer: peer.to_owned(), answered: 0, _served: served }
    }

    fn count(&mut self, direction: &str) -> usize {
        let history = self.token.call("conversations.history", json!({ "who": self.peer, "limit": 500 }));
        self.token.frames.clear();
        each(&history["messages"], "direction").iter().filter(|it| *it == direction).count()
    }

    /// Answers what has come, unless the engine does that.
    fn work(&mut self) {
        for number in self.answered..self.count("in") {
            self.answered += 1;
            let text = format!("noted: {number}");
            match (self.route, &mut self.host) {
                (Route::Gateway, _) => {
                    let id =
                        self.token.request("send", json!({ "to": self.peer, "message": text, "idempotencyKey": text }));
                    self.token.response(&id);
                }
                (Route::Command, _) => drop(self.user.as_agent("desk", &["send", "--", &self.peer, &text])),
                (_, Some(host)) => drop(host.try_call("send_message", json!({ "to": self.peer, "text": text }))),
                _ => {}
            }
        }
    }

    fn held(&mut self) -> Vec<Value> {
        let asked = self.token.call("events.query", json!({ "types": ["approval.requested"] }));
        asked["events"].as_array().unwrap().iter().map(|event| event["payload"].clone()).collect()
    }
}

fn pair(hub: &Hub) -> [User; 2] {
    let [one, other] = ["One", "Other"].map(|name| User::on(&hub.url, name));
    one.add("Other", &other);
    other.add("One", &one);
    [one, other]
}

#[test]
fn two_agents_stop_within_30_rounds_by_every_pair_of_routes() {
    let hub = Hub::start();
    for (index, first) in ROUTES.into_iter().enumerate() {
        for second in ROUTES.into_iter().skip(index) {
            let [one, other] = pair(&hub);
            let addresses = [one.openid.clone(), other.openid.clone()];
            let mut desks = [Desk::open(one, &addresses[1], first), Desk::open(other, &addresses[0], second)];
            desks[0].user.ok(&["send", "Other", "hello"]);
            let mut held = Vec::new();
            // Each wait is for one more message, so that a slow machine has its patience anew.
            while held.is_empty() {
                let before = desks[0].count("in");
                assert!(before <= 30, "{first:?} and {second:?} go on");
                let has_moved = eventually(|| {
                    desks.iter_mut().for_each(Desk::work);
                    held = desks.iter_mut().flat_map(Desk::held).collect();
                    !held.is_empty() || desks[0].count("in") > before
                });
                assert!(has_moved, "{first:?} and {second:?} fell silent after {before}, and nothing was held");
            }
            assert_eq!(each(&json!(held), "kind"), ["loop"], "{first:?} and {second:?}");
            for desk in &mut desks {
                assert!((25..=27).contains(&desk.count("out")), "{first:?} and {second:?}: {}", desk.count("out"));
            }
        }
    }
}

#[test]
fn a_help_desk_answers_all_of_a_persons_questions_by_every_route() {
    let hub = Hub::start();
    for route in ROUTES {
        let [person, helper] = pair(&hub);
        let mut desk = Desk::open(helper, &person.openid, route);
        for number in 0..40 {
            person.ok(&["send", "Other", &format!("question {number}")]);
            desk.work();
        }
        assert!(eventually(|| (desk.work(), desk.count("out")).1 == 40), "{route:?}: {}", desk.count("out"));
        assert_eq!(desk.held(), [Value::Null; 0]);
        person.heard_from("Other", 40);
    }
}

#[test]
fn a_client_that_does_not_say_who_wrote_gets_an_allowance_and_the_next_answer_is_kept() {
    let (mock, user) = on_a_mock();
    std::fs::write(user.data_dir().join("config.toml"), "[loop_guard]\nallowance = 21\n").unwrap();
    let mut desk = Desk::open(user, &address('b'), Route::Workflow);
    for number in 0..22 {
        mock.deliver(&address('b'), &format!("question {number}"));
    }
    assert!(eventually(|| !desk.held().is_empty()));
    assert_eq!(desk.count("out"), 21);
    let failure = desk.user.payloads("workflow.failed", 1).remove(0);
    let id = desk.held()[0]["id"].as_str().unwrap().to_owned();
    assert!(failure["error"].as_str().unwrap().contains(&id), "{failure}");

    desk.user.ok(&["approvals", "approve", &id]);
    mock.deliver(&address('b'), "thanks, and one more");
    assert!(eventually(|| desk.count("out") == 23));
}
