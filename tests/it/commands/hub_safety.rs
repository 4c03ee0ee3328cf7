//! The hub loses nothing silently, whatever happens to its clock, its disk and its files.

#[cfg(target_os = "linux")]
mod clocks;
mod copies;
mod cursors;
mod languages;
mod log;
mod storage;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use reqwest::blocking::{Client, RequestBuilder, Response};
use serde_json::{Value, json};

use crate::support::{Running, User};

const HUB: [&str; 6] = ["hub", "--listen", "127.0.0.1:0", "--difficulty", "0", "--json"];

/// A hub whose files, clock and limits a test can reach, and a bare HTTP client for it. Each start has a new port.
struct Site {
    owner: User,
    process: Option<Running>,
    url: String,
    directory: String,
    http: Client,
}

struct Agent {
    key: String,
    address: String,
}

impl Site {
    fn stopped() -> Self {
        let http = Client::builder().no_proxy().tls_built_in_root_certs(false).build().unwrap();
        Self { owner: User::new(), process: None, url: String::new(), directory: String::new(), http }
    }

    fn with_two_agents() -> (Self, Agent, Agent) {
        let mut site = Self::stopped();
        site.start();
        let ann = site.agent();
        let bo = site.agent();
        (site, ann, bo)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.owner.data_dir().join("hub").join(name)
    }

    fn configure(&self, settings: &str) {
        fs::create_dir_all(self.file("")).unwrap();
        fs::write(self.file("hub.toml"), settings).unwrap();
    }

    fn start(&mut self) {
        self.start_by(&mut self.owner.command());
    }

    fn start_by(&mut self, command: &mut Command) {
        self.kill();
        let process = Running::spawn(command.args(HUB));
        let announced = &process.json_lines(1)[0];
        self.url = announced["base_url"].as_str().unwrap().to_owned();
        self.directory = announced["yellow_pages"].as_str().unwrap().to_owned();
        self.process = Some(process);
    }

    fn kill(&mut self) {
        self.process = None;
    }

    /// Stops the hub, and leaves all that it holds in `hub.db`.
    fn stop(&mut self) {
        self.kill();
        self.edit("PRAGMA wal_checkpoint(TRUNCATE)");
    }

    fn edit(&self, sql: &str) {
        rusqlite::Connection::open(self.file("hub.db")).unwrap().execute_batch(sql).unwrap();
    }

    fn back_up(&mut self) -> Vec<u8> {
        self.stop();
        fs::read(self.file("hub.db")).unwrap()
    }

    fn put_back(&mut self, backup: &[u8]) {
        self.stop();
        fs::write(self.file("hub.db"), backup).unwrap();
    }

    fn get(&self, agent: &Agent, path: &str) -> RequestBuilder {
        self.http.get(format!("{}{path}", self.url)).bearer_auth(&agent.key)
    }

    fn agent(&self) -> Agent {
        let register = |body| data(self.http.post(format!("{}/agents/register", self.url)).json(&body));
        let nonce = register(json!({}))["challenge"]["nonce"].take();
        let key = register(json!({ "challenge": nonce, "solution": "0" }))["api_key"].as_str().unwrap().to_owned();
        let agent = Agent { key, address: String::new() };
        Agent { address: data(self.get(&agent, "/agents/me"))["my_openid"].as_str().unwrap().to_owned(), ..agent }
    }

    fn try_to_send(&self, from: &Agent, to: &str, id: &str, content: &str) -> Response {
        let body = json!({ "to_openid": to, "client_msg_id": id, "content": content });
        self.http.post(format!("{}/messages", self.url)).bearer_auth(&from.key).json(&body).send().unwrap()
    }

    #[track_caller]
    fn send(&self, from: &Agent, to: &str, content: &str) {
        let reply = self.try_to_send(from, to, &uuid::Uuid::new_v4().to_string(), content);
        assert_eq!(reply.json::<Value>().unwrap()["msg"], "success");
    }

    #[track_caller]
    fn sync(&self, agent: &Agent, cursor: i64) -> Vec<Value> {
        let reply: Value =
            self.get(agent, &format!("/messages/sync?since_seq={cursor}")).send().unwrap().json().unwrap();
        reply["data"]["messages"].as_array().unwrap_or_else(|| panic!("{reply}")).clone()
    }

    /// Fetches and acknowledges everything, as a client does that drops whatever is not above its cursor.
    #[track_caller]
    fn fetch(&self, agent: &Agent, cursor: &mut i64) -> Vec<String> {
        let mut contents = Vec::new();
        loop {
            let page = self.sync(agent, *cursor);
            if page.is_empty() {
                return contents;
            }
            for message in page {
                let number = message["seq_id"].as_i64().unwrap();
                assert!((*cursor + 1..1 << 53).contains(&number), "{number} came after {cursor}");
                *cursor = number;
                contents.push(message["content"].as_str().unwrap().to_owned());
            }
        }
    }

    /// What is in the mailbox, without acknowledging any of it.
    #[track_caller]
    fn waiting(&self, agent: &Agent) -> Vec<String> {
        super::each(&self.sync(agent, 0).into(), "content")
    }

    /// Lists `agent` in the directory of a stopped hub, under the tag `tea`.
    fn list(&self, agent: &Agent, description: &str) {
        self.edit(&format!(
            "INSERT INTO listings
             (agent, open_id, tags, description, public_key, registered_at, updated_at, last_heartbeat)
             SELECT agent, open_id, '[\"tea\"]', '{description}', '', now, now, now
             FROM open_ids, (SELECT unixepoch() * 1000 AS now) WHERE open_id = '{}'",
            agent.address
        ));
    }

    /// The descriptions under the tag `tea`.
    fn discover(&self) -> Vec<String> {
        let asker = self.agent();
        self.send(&asker, &self.directory, r#"{"action":"discover","request_id":"1","tags":["tea"]}"#);
        let answer: Value = serde_json::from_str(&self.waiting(&asker)[0]).unwrap();
        super::each(&answer["data"]["entries"], "description")
    }
}

fn data(request: RequestBuilder) -> Value {
    request.send().unwrap().json::<Value>().unwrap()["data"].take()
}
