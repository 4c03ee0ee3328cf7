//! A profile with many of everything, and a way in through each interface.

use chrono::{Duration, Utc};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::admin::Admin;
use crate::history::{insert_messages, sentence};
use crate::people::{contact, fill};
use crate::support::mcp::Host;
use crate::support::workflows::built_in;
use crate::world::World;

// The usual size. The messages bring about 300 threads.
const CONVERSATIONS: usize = 200;
const MESSAGES: usize = 10_000;
const EVENTS: usize = 2_000;
const RUNS: usize = 200;
/// Of meetings, refused messages, approvals and shared values, each. It fills a page.
const MANY: usize = 50;
/// Of groups, polls, files and workflows, each.
const SOME: usize = 20;

/// The name under which MCP runs.
const AGENT: &str = "assistant";
const ALL_GRANTS: &str = "strangers,meetings,files,contacts,groups,publish,market,workflows";

pub struct Profile {
    pub world: World,
    pub admin: Admin,
    pub host: Host,
    /// The gateway's, and those of them that MCP offers.
    pub methods: Vec<String>,
    pub agents_methods: Vec<String>,
    pub tools: Vec<String>,
    random: Rng,
    times_given: i64,
}

fn texts<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    values.into_iter().map(|value| value.as_str().unwrap().to_owned()).collect()
}

impl Profile {
    /// `scale` is 1 for the usual size.
    pub fn seed(scale: usize) -> Self {
        let mut world = World::start();
        world.values.push(("$HOME", world.alice.home().display().to_string()));
        let alice = &world.alice;
        alice.ok(&["agent", "grant", AGENT, ALL_GRANTS]);
        let admin = Admin::connect(alice, &world.served);
        let mut host = alice.mcp(&["--name", AGENT]);
        let mut methods = texts(admin.client.hello["features"]["methods"].as_array().unwrap());
        methods.retain(|method| method != "connect");
        let offered = host.call("list_operations", json!({}));
        let agents_methods = texts(offered["operations"].as_array().unwrap().iter().map(|it| &it["method"]));
        let tools = texts(host.tools().iter().map(|tool| &tool["name"]));
        let random = Rng::with_seed(11);
        let mut profile = Self { world, admin, host, methods, agents_methods, tools, random, times_given: 0 };

        profile.add_history(scale);
        for _ in 0..scale {
            profile.add_by_the_gateway();
        }
        profile.add_events_and_runs(scale);
        // A profile that grew day by day has long since indexed its messages, and counted the names in them.
        for command in [&["recall", "zeppelin"][..], &["pending"], &["check"]] {
            profile.world.alice.ok(command);
        }
        profile
    }

    /// All that should have a row.
    pub fn names(&self) -> Vec<String> {
        [self.methods.as_slice(), &self.tools].concat()
    }

    pub fn new_word(&mut self) -> String {
        (0..10).map(|_| self.random.lowercase()).collect()
    }

    /// A time at which nothing else is.
    pub fn new_time(&mut self) -> String {
        self.times_given += 1;
        (Utc::now() + Duration::days(30) + Duration::hours(3 * self.times_given)).format("%FT%H:00:00Z").to_string()
    }

    fn add_history(&mut self, scale: usize) {
        let contacts: Vec<_> = (1..CONVERSATIONS * scale).map(contact).collect();
        let mut addresses = vec![self.world.wang.openid.clone()];
        addresses.extend(texts(contacts.iter().map(|contact| &contact["openIds"][0])));
        fill(&self.world.alice, contacts);
        let database = self.world.alice.database();
        database.execute_batch("BEGIN IMMEDIATE").unwrap();
        insert_messages(&database, &addresses, MESSAGES * scale);
        database.execute_batch("COMMIT").unwrap();
    }

    fn add_by_the_gateway(&mut self) {
        for _ in 0..SOME {
            let name = self.new_word();
            let times = [self.new_time(), self.new_time()];
            let group = self.admin.call("groups.create", json!({ "name": name, "who": ["Olga"] }))["id"].take();
            self.admin.call("polls.create", json!({ "group": group, "times": times }));
            self.admin.call("files.send", json!({ "who": "Olga", "name": name, "content": "aGk=" }));
            let steps = [built_in("notify", json!({ "text": name }))];
            let trigger = json!({ "event_type": format!("note.{name}") });
            let workflow = json!({ "workflow_id": name, "trigger": trigger, "steps": steps });
            self.admin.call("workflows.add", json!({ "workflow": workflow }));
        }
        let asker = self.new_word();
        let mut asker = self.world.alice.mcp(&["--name", &asker]);
        for _ in 0..MANY {
            let time = self.new_time();
            let key = self.new_word();
            let text = sentence(&mut self.random);
            let nobody: String = (0..80).map(|_| self.random.alphanumeric()).collect();
            self.admin.call("meetings.propose", json!({ "who": "Olga", "time": time, "location": key }));
            self.admin.call("context.set", json!({ "key": key, "value": text }));
            self.admin.call("messages.send", json!({ "who": nobody, "text": text }));
            let params = json!({ "who": "Pavel", "name": key });
            let held = asker.refused("call_operation", json!({ "method": "contacts.rename", "params": params }));
            assert_eq!(held["error"], "needs_approval");
        }
    }

    /// As copies of one of each.
    fn add_events_and_runs(&mut self, scale: usize) {
        self.admin.call("events.publish", json!({ "eventType": "note.taken", "payload": { "about": "the ferry" } }));
        let numbers = |count| format!("WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {count})");
        let events = numbers(EVENTS * scale);
        let runs = numbers(RUNS * scale);
        let columns = "workflow, definition, event, rank, state, lineage, queued_at, started_at, finished_at, error";
        let sql = format!(
            "BEGIN IMMEDIATE;
             CREATE TEMP TABLE model AS SELECT * FROM events JOIN published USING (position) WHERE type = 'note.taken';
             {events} INSERT INTO events (kind, at) SELECT kind, at FROM model, n;
             INSERT INTO published
                 SELECT e.position, p.id || e.position, p.type, p.source, p.timestamp, p.metadata, p.payload
                 FROM model JOIN published p USING (position)
                 JOIN events e ON e.position > model.position AND e.kind = model.kind;
             {runs} INSERT INTO runs (id, {columns}) SELECT id || i, {columns} FROM (SELECT * FROM runs LIMIT 1), n;
             COMMIT"
        );
        let database = self.world.alice.database();
        database.execute_batch(&sql).unwrap();
        // The gateway drops a client that leaves so many events unread.
        let last: i64 = database.query_row("SELECT max(position) FROM published", [], |row| row.get(0)).unwrap();
        let client = &mut self.admin.client;
        while client.frames.pop().is_none_or(|frame| frame["payload"]["position"] != last) {
            client.receive().unwrap();
        }
    }
}
