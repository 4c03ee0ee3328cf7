//! Every method, through the real `serve` and a real hub.

use serde_json::{Value, json};

use super::methods_automation::{bus, registry, shared_context, workflows};
use super::methods_market::market;
use super::methods_messages::{groups, messages};
use super::methods_people::{contacts, duplicates, pending_names, strangers};
use super::methods_polls::{moving_and_cancelling, polls};
use super::methods_talk::{conversations, meetings, outbox, threads};
use crate::support::gateway::{Client, Served, connect_params};
use crate::support::{Hub, User, friends};

/// Alice's agent, with every scope, and the people around it.
pub struct Tour {
    pub client: Client,
    pub alice: User,
    pub wang: User,
    pub served: Served,
    pub hub: Hub,
}

impl Tour {
    pub fn start() -> Self {
        let hub = Hub::start();
        let (alice, wang) = friends(&hub.url);
        let token = alice.token(&["--scopes", "read,write,admin"]);
        let served = alice.serve();
        let mut tour = Self { client: served.open(), alice, wang, served, hub };
        tour.client.hello = tour.call("connect", connect_params(&token));
        tour
    }

    /// Keeps the request among the frames, which otherwise hold only what came back.
    #[track_caller]
    fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.client.request(method, params.clone());
        self.client.frames.push(json!({ "type": "req", "id": id, "method": method, "params": params }));
        self.client.response(&id)
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.ask(method, params);
        assert_eq!(response["ok"], true, "{method}: {response}");
        response["payload"].take()
    }

    /// Calls a method that needs a key.
    #[track_caller]
    pub fn change(&mut self, method: &str, params: Value) -> Value {
        self.call(method, self.keyed(params))
    }

    /// The error of a well-formed request, whose message must hold `words`.
    #[track_caller]
    pub fn refused(&mut self, method: &str, params: Value, words: &str) -> Value {
        let error = self.ask(method, params)["error"].take();
        assert!(error["message"].as_str().is_some_and(|it| it.contains(words)), "{method}: {error}");
        error
    }

    pub fn keyed(&self, mut params: Value) -> Value {
        params["idempotencyKey"] = format!("key-{}", self.client.frames.len()).into();
        params
    }

    /// Passes over events of this name until one mentions `what`.
    #[track_caller]
    pub fn wait_for(&mut self, event: &str, what: &str) {
        while !self.client.event(event).to_string().contains(what) {}
    }

    /// Waits until our message is on the server, and lets 老王 fetch it.
    #[track_caller]
    pub fn deliver(&mut self, id: &Value) -> Value {
        self.wait_for("message.sent", id.as_str().unwrap());
        self.wang.json(&["check"])
    }
}

/// One field of each item.
#[track_caller]
pub fn each(items: &Value, field: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// What a command printed, as the gateway would show it.
pub fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(fields) => {
            fields.into_iter().filter(|(_, it)| !it.is_null()).map(|(name, it)| (name, without_nulls(it))).collect()
        }
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

/// Calls every method and checks what it did. Returns the requests, responses and events in order.
pub fn tour() -> Vec<Value> {
    let mut tour = Tour::start();
    let parts = [conversations, threads, meetings, outbox, contacts, duplicates, strangers, pending_names];
    for part in parts.into_iter().chain([basics, availability, directory, profile, recall]) {
        part(&mut tour);
    }
    for part in [bus, shared_context, registry, workflows, market, super::methods_files::files, messages, groups] {
        part(&mut tour);
    }
    for part in
        [approvals, moving_and_cancelling, polls, super::methods_protocols::protocols, super::methods_readers::readers]
    {
        part(&mut tour);
    }
    tour.client.frames
}

fn basics(tour: &mut Tour) {
    assert_eq!(tour.call("health", json!({}))["ok"], true);
    assert!(crate::support::term::eventually(|| tour.call("status", json!({}))["online"] == true));
    assert_eq!(tour.call("system.echo", json!({ "text": "你好" }))["text"], "你好");
    tour.change("chat.send", json!({ "sessionKey": "老王", "message": "the ferry leaves at nine" }));
    let history = tour.call("chat.history", json!({ "sessionKey": "老王", "limit": 1 }));
    assert_eq!(history["messages"][0]["content"][0]["text"], "the ferry leaves at nine");
}

fn availability(tour: &mut Tour) {
    let set = tour.change("availability.set", json!({ "hints": "weekday evenings" }));
    assert!(set["nextFree"][0].is_string(), "{set}");
    assert_eq!(tour.call("availability.get", json!({}))["hints"], "weekday evenings");
    let read = tour.call("when.read", json!({ "phrase": "明天下午三点", "now": "2030-03-01T09:00:00+08:00" }));
    assert_eq!(read["time"], "2030-03-02T15:00:00+08:00");
}

fn directory(tour: &mut Tour) {
    tour.change("directory.publish", json!({ "name": "Alice", "tags": ["sailing"], "description": "Skipper" }));
    let revised = tour.change("directory.publish", json!({ "name": "Alice", "description": "Captain" }));
    let found = tour.call("directory.search", json!({ "query": "sail" }));
    assert_eq!((&found["entries"]["items"], &revised["description"]), (&json!([revised]), &json!("Captain")));
    assert_eq!(tour.change("directory.unpublish", json!({}))["removed"], true);
    assert_eq!(tour.call("directory.search", json!({ "query": "sail" }))["entries"]["total"], 0);
}

fn profile(tour: &mut Tour) {
    assert_eq!(tour.call("identity.get", json!({})), tour.alice.json(&["whoami"]));
    let own = tour.call("invitation.get", json!({}));
    assert_eq!(tour.change("invitation.join", json!({ "invitation": own["text"] })), json!({}));
    let theirs = User::on(&tour.hub.url, "Okafor").json(&["invite"]);
    let joined = tour.change("invitation.join", json!({ "invitation": theirs["link"] }));
    assert_eq!([&joined["contact"]["name"], &joined["greeting"]["contact"]], ["Okafor", "Okafor"]);
}

fn recall(tour: &mut Tour) {
    let found = tour.call("recall.search", json!({ "query": "ferry", "with": "老王" }));
    assert_eq!(each(&found["hits"], "full_text"), json!(["the ferry leaves at nine"]));
    let printed = without_nulls(tour.alice.json(&["recall", "ferry", "--with", "老王"]));
    assert_eq!([&found["hits"], &found["searched"]], [&printed["hits"], &printed["searched"]]);
    assert_eq!(tour.call("recall.search", json!({ "query": "ferry", "to": "2001-01-01" }))["hits"], json!([]));

    let mut history = tour.call("chat.history", json!({ "sessionKey": "老王" }));
    history["channel"] = json!("mirror");
    let first = tour.change("recall.append", history.clone());
    let again = tour.change("recall.append", history);
    assert!(first["added"].as_u64() > Some(0) && again["added"] == 0 && again["known"] == first["added"], "{again}");
    let hits = tour.call("recall.search", json!({ "query": "ferry" }))["hits"].take();
    let around = tour.call("recall.around", json!({ "id": hits[1]["message_id"], "limit": 1 }));
    assert_eq!(each(&around["messages"], "text"), json!(["the ferry leaves at nine"]));
    tour.refused("recall.around", json!({ "id": "passage:999999" }), "search again");
}

fn approvals(tour: &mut Tour) {
    let rights = tour.change("rights.set", json!({ "name": "Scout", "grants": ["files"], "only": ["老王"] }));
    assert_eq!(rights["onlyNames"], json!(["老王"]));
    assert!(tour.call("rights.list", json!({}))["items"].as_array().unwrap().contains(&rights));
    for name in ["Wang", "Wong"] {
        let mut rename = tour.alice.command();
        crate::support::Outcome::of(rename.env("OCEAN_CHAT_AGENT", "Scout").args(["alias", "老王", name]), b"")
            .ends(77, "");
    }
    tour.wait_for("approval.requested", "Scout");
    let waiting = each(&tour.call("approvals.list", json!({}))["items"], "id");
    assert_eq!(tour.change("approvals.dismiss", json!({ "id": waiting[1] }))["state"], "dismissed");
    let approved = tour.change("approvals.approve", json!({ "id": waiting[0] }));
    assert!(approved["result"]["aliases"].as_array().unwrap().contains(&json!("Wang")), "{approved}");
    assert_eq!(tour.call("approvals.get", json!({ "id": waiting[0] })), approved);
    tour.wait_for("approval.answered", "approved");
}

#[test]
fn the_tour_calls_every_method_that_the_server_offers() {
    let frames = tour();
    let succeeded = |request: &&Value| frames.iter().any(|it| it["id"] == request["id"] && it["ok"] == true);
    let called: Vec<_> =
        frames.iter().filter(|it| it["type"] == "req").filter(succeeded).map(|it| &it["method"]).collect();
    let hello = frames.iter().find(|frame| frame["payload"]["type"] == "hello-ok").unwrap();
    let offered = hello["payload"]["features"]["methods"].as_array().unwrap();
    assert!(offered.len() > 40, "{hello}");
    assert_eq!(offered.iter().filter(|method| !called.contains(method)).collect::<Vec<_>>(), [&Value::Null; 0]);
    assert_eq!(frames.iter().find(|frame| frame["event"] == "log.gap"), None, "an event does not fit its shape");
}

#[test]
fn a_usual_token_cannot_change_whom_a_name_means() {
    let tour = Tour::start();
    let mut agent = tour.served.connect(&tour.alice.token(&[]));
    let stranger = User::on(&tour.hub.url, "老王");
    let before = tour.alice.json(&["contacts"]);
    for (method, params, words) in [
        ("contacts.update", json!({ "who": "老王", "name": "Bob" }), "name"),
        ("contacts.add", json!({ "name": "Bob", "openId": tour.wang.openid, "ifAlike": "add_anyway" }), "belongs to"),
        ("contacts.add", json!({ "name": tour.wang.openid, "openId": stranger.openid }), "cannot be an address"),
    ] {
        let error = agent.refused(method, tour.keyed(params));
        assert!(error["message"].as_str().unwrap().contains(words), "{error}");
    }
    assert_eq!(tour.alice.json(&["contacts"]), before);
}

#[test]
fn long_messages_make_shorter_pages_and_none_is_skipped() {
    let mut tour = Tour::start();
    let texts: Vec<_> = (0..7).map(|number| format!("{number}{}", "海".repeat(30_000))).collect();
    for text in &texts {
        drop(tour.change("send", json!({ "to": "老王", "message": text })));
    }
    let mut params = json!({ "who": "老王" });
    let mut pages = Vec::new();
    loop {
        let page = tour.call("conversations.history", params.clone());
        pages.insert(0, each(&page["messages"], "text").as_array().unwrap().clone());
        let Some(before) = page.get("nextBefore") else { break };
        params["before"] = before.clone();
    }
    assert!(pages.len() > 1 && pages.concat() == texts, "{} pages", pages.len());
    for limit in [0, 501] {
        tour.refused("contacts.list", json!({ "limit": limit }), "from 1 to 500");
    }
}
