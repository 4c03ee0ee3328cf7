//! A user with something of every kind for an agent to act on, and one contact whom a narrowed agent must not learn of.

use serde_json::{Value, json};

use crate::support::gateway::Served;
use crate::support::term::eventually;
use crate::support::workflows::built_in;
use crate::support::{Hub, User, friends};

/// The hidden contact's name, and a word of all that they have written.
pub const SECRETS: [&str; 2] = ["Quillon", "zanzibar"];
pub const VISIBLE: &str = "老王,Team,tag:crew";

pub struct World {
    pub alice: User,
    pub wang: User,
    pub served: Served,
    /// What stands for each `$NAME` in a case.
    pub values: Vec<(&'static str, String)>,
    #[allow(dead_code, reason = "for the benchmark")]
    pub hub: Hub,
}

/// One line of `cases.txt`.
pub struct Case {
    pub row: String,
    pub method: String,
    pub params: Value,
    /// Empty where no command does the same.
    pub command: Vec<String>,
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text")).to_owned()
}

impl World {
    pub fn start() -> Self {
        let hub = Hub::start();
        let (alice, wang) = friends(&hub.url);
        let served = alice.serve();
        let [olga, hidden, unknown] = ["Olga", "Quillon", "Unknown"].map(|name| User::on(&hub.url, name));
        alice.ok(&["add", "Olga", &olga.openid, "--tags", "crew"]);
        alice.ok(&["add", "Pavel", "--tags", "crew"]);
        alice.add("Quillon", &hidden);
        hidden.add("Alice", &alice);
        let invitation = text(&User::on(&hub.url, "Inviter").json(&["invite"])["link"]);
        let values = vec![("$UNKNOWN", unknown.openid), ("$INVITATION", invitation)];
        let mut world = Self { alice, wang, served, values, hub };

        let seen = world.converse(&world.wang, "ferry", "Team", 10);
        let unseen = world.converse(&hidden, "zanzibar ferry", "zanzibar", 20);
        let names =
            ["$HIDDEN_MESSAGE", "$HIDDEN_THREAD", "$HIDDEN_OFFER", "$HIDDEN_AGREED", "$HIDDEN_TEAM", "$HIDDEN_POLL"];
        world.values.extend(names.into_iter().zip(unseen));
        world.values.push(("$HIDDEN_ADDRESS", hidden.openid.clone()));
        world.values.extend(["$MESSAGE", "$THREAD", "$OFFER", "$AGREED", "$TEAM", "$THEIR_POLL"].into_iter().zip(seen));
        world.trade(&hidden);
        world.automate();
        world
    }

    /// A message, a thread, an open offer, an agreed meeting, a group and a poll, all from this person.
    fn converse(&self, peer: &User, words: &str, group: &str, day: u8) -> [String; 6] {
        let alice = &self.alice;
        let who = peer.openid.as_str();
        let at = |hour: u8| format!("2077-01-{day}T{hour}:00:00+08:00");
        let propose =
            |hour| text(&peer.json(&["date", "Alice", "proposal", "--time", &at(hour), "--location", words])["id"]);
        peer.ok(&["send", "Alice", &format!("the {words} leaves at nine")]);
        let thread = text(&peer.json(&["thread", "create", "Alice", "--subject", words])["thread_id"]);
        let [offer, agreed] = [15, 10].map(propose);
        self.wait_until(&["meetings"], &agreed);
        alice.ok(&["date", who, "accept", "--id", &agreed, "--round", "1"]);
        let team = text(&alice.json(&["group", "create", group, who])["id"]);
        assert!(eventually(|| (peer.ok(&["check"]), peer.ok(&["group", "list"])).1.contains(&team)));
        let poll =
            text(&peer.json(&["poll", "create", &team, "--time", &at(18), "--time", &at(20), "--title", words])["id"]);
        self.wait_until(&["poll", "list"], &poll);
        let message = text(&alice.json(&["history", who])[0]["id"]);
        [message, thread, offer, agreed, team, poll]
    }

    fn trade(&mut self, hidden: &User) {
        let details = ["--description", "Copper", "--price", "100", "--delivery", "mail", "--yes"];
        let listing =
            text(&self.alice.json(&[&["market", "post", "offer", "--title", "Kettle"], &details[..]].concat())["id"]);
        for (name, buyer) in [("$DEAL", &self.wang), ("$HIDDEN_DEAL", hidden)] {
            let deal = text(&buyer.json(&["market", "offer", &listing, "--price", "50"])["id"]);
            self.wait_until(&["market", "deals"], &deal);
            self.values.push((name, deal));
        }
        let poll = self.alice.json(&["poll", "create", "Team", "--time", "2077-02-01T10:00:00+08:00"]);
        self.values.extend([("$LISTING", listing), ("$OUR_POLL", text(&poll["id"]))]);

        let twins = "BEGIN:VCARD\nFN:Tomas Berg\nTEL:+4670123456\nEMAIL:tb@example.org\nEND:VCARD\n";
        std::fs::write(self.alice.home().join("twins.vcf"), twins).unwrap();
        self.alice.ok(&["import", "twins.vcf"]);
        self.alice.edit_roster(|roster| {
            let contacts = roster["contacts"].as_array_mut().unwrap();
            let mut twin = contacts.last().unwrap().clone();
            twin["id"] = "twin".into();
            contacts.push(twin);
        });
    }

    /// A workflow with one failed run, and the files that the cases name.
    fn automate(&mut self) {
        let fails = built_in("send", json!({ "to": "nobody at all", "text": "hi" }));
        self.alice.automate("chores", json!({ "event_type": "note.due" }), &[fails]);
        let run = text(&self.alice.json(&["workflow", "run", "chores"])["run_id"]);
        self.wait_until(&["workflow", "history"], "\"failed\"");
        let steps = [built_in("notify", json!({ "text": "hi" }))];
        let more =
            json!({ "workflow_id": "more", "trigger": { "event_type": "note.more" }, "steps": steps }).to_string();
        std::fs::write(self.alice.home().join("more.json"), &more).unwrap();
        std::fs::write(self.alice.home().join("said.json"), r#"[{"speaker": "Bo", "text": "deployed", "id": "1"}]"#)
            .unwrap();
        let permissions = json!({ "publish": ["note.*"], "subscribe": ["note.*"], "workflows": ["*"] });
        std::fs::write(self.alice.home().join("permissions.json"), permissions.to_string()).unwrap();
        self.values.extend([("$RUN", run), ("$WORKFLOW", more)]);
    }

    #[track_caller]
    fn wait_until(&self, command: &[&str], holds: &str) {
        assert!(eventually(|| self.alice.json(command).to_string().contains(holds)), "no {holds} in {command:?}");
    }

    pub fn fill(&self, line: &str) -> String {
        self.values.iter().fold(line.to_owned(), |line, (name, value)| line.replace(name, value))
    }

    pub fn cases(&self, lines: &str) -> Vec<Case> {
        let case = |line: &str| {
            let line = self.fill(line);
            let [row, method, params, command] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let params = serde_json::from_str(params).unwrap();
            Case { row: row.into(), method: method.into(), params, command: shlex::split(command).unwrap() }
        };
        lines.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')).map(case).collect()
    }

    pub fn all_cases(&self) -> Vec<Case> {
        self.cases(include_str!("cases.txt"))
    }

    /// The key of the audit log's last entry about this agent.
    pub fn last_audited(&self, agent: &str) -> i64 {
        let history = rusqlite::Connection::open(self.alice.data_dir().join("history.db")).unwrap();
        history.busy_timeout(std::time::Duration::from_secs(30)).unwrap();
        history.query_row("SELECT coalesce(max(key), 0) FROM audit WHERE agent = ?", [agent], |row| row.get(0)).unwrap()
    }
}
