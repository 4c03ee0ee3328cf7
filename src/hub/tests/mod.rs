//! The hub as its clients see it: over HTTP on loopback.
//!
//! With `OCEAN_CHAT_TEST_POSTGRES` set to a server's URL, the same tests run on PostgreSQL, where each site is two hubs
//! that take its requests in turn.

mod accounts;
mod cards;
mod connections;
mod database;
mod directory;
mod files;
mod lifecycle;
mod limits;
mod mail;
mod members;
mod operations;

use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use reqwest::Method;
use reqwest::blocking::{Client, RequestBuilder};
use reqwest::header::HeaderMap;
use serde_json::{Value, json};
use tempfile::TempDir;

use self::database::TestDatabase;
use super::*;
use crate::oceanbus::proof_of_work;

fn options(folder: &Path) -> Options {
    Options { difficulty: Some(4), ..Options::new(folder.to_owned(), (Ipv4Addr::LOCALHOST, 0).into()) }
}

struct Site {
    hubs: Vec<Hub>,
    turn: AtomicUsize,
    database: TestDatabase,
    folder: TempDir,
    http: Client,
}

struct Agent {
    key: String,
    address: String,
}

struct Answer {
    status: u16,
    headers: HeaderMap,
    body: Value,
}

impl Answer {
    fn to(request: RequestBuilder) -> Self {
        let response = request.send().unwrap();
        Self { status: response.status().as_u16(), headers: response.headers().clone(), body: response.json().unwrap() }
    }

    fn codes(&self) -> (u16, i64) {
        (self.status, self.body["code"].as_i64().unwrap())
    }

    fn text(&self, field: &str) -> String {
        self.body["data"][field].as_str().unwrap_or_else(|| panic!("no {field} in {}", self.body)).to_owned()
    }

    fn messages(&self) -> &[Value] {
        self.body["data"]["messages"].as_array().unwrap()
    }

    fn contents(&self) -> Vec<&str> {
        self.messages().iter().map(|message| message["content"].as_str().unwrap()).collect()
    }

    fn cursor(&self) -> i64 {
        self.messages().last().unwrap()["seq_id"].as_i64().unwrap()
    }
}

const OK: (u16, i64) = (200, 0);
const REPEAT: (u16, i64) = (201, 0);
const LIMITED: (u16, i64) = (429, 1007);

impl Site {
    fn new(settings: &str) -> Self {
        Self::on(TestDatabase::new, settings)
    }

    /// For what only SQLite does, such as keeping its data in files.
    fn on_sqlite(settings: &str) -> Self {
        Self::on(TestDatabase::sqlite, settings)
    }

    fn on(database: fn(&Path) -> TestDatabase, settings: &str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("hub.toml"), settings).unwrap();
        let http = Client::builder().no_proxy().tls_built_in_root_certs(false).build().unwrap();
        let database = database(folder.path());
        let mut site = Self { hubs: Vec::new(), turn: AtomicUsize::new(0), database, folder, http };
        site.restart(|_| ());
        site
    }

    fn with_two_agents(settings: &str) -> (Self, Agent, Agent) {
        Self::new(settings).and_two_agents()
    }

    fn and_two_agents(self) -> (Self, Agent, Agent) {
        let ann = self.agent();
        let bo = self.agent();
        (self, ann, bo)
    }

    /// The first, for what each hub counts by itself.
    fn hub(&self) -> &Hub {
        &self.hubs[0]
    }

    fn location(&self) -> Location {
        Location { folder: self.folder.path().to_owned(), database: self.database.url().map(Confidential) }
    }

    fn restart(&mut self, while_stopped: impl FnOnce(&TestDatabase)) {
        self.hubs.clear();
        while_stopped(&self.database);
        for _ in 0..if self.database.url().is_some() { 2 } else { 1 } {
            self.hubs.push(Hub::start(Options { location: self.location(), ..options(self.folder.path()) }).unwrap());
        }
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.request_to(&self.hubs[self.turn.fetch_add(1, SeqCst) % self.hubs.len()], method, path)
    }

    fn request_to(&self, hub: &Hub, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", hub.base_url()))
    }

    fn call(&self, agent: &Agent, method: Method, path: &str) -> Answer {
        Answer::to(self.request(method, path).bearer_auth(&agent.key))
    }

    fn post(&self, agent: &Agent, path: &str, body: impl ToString) -> Answer {
        Answer::to(self.request(Method::POST, path).bearer_auth(&agent.key).body(body.to_string()))
    }

    fn registration(&self, body: &Value) -> RequestBuilder {
        self.request(Method::POST, "/agents/register").json(body)
    }

    fn proof(&self) -> Value {
        let asked = Answer::to(self.registration(&json!({})));
        assert_eq!(asked.codes(), (401, 401));
        let challenge = &asked.body["data"]["challenge"];
        let nonce = challenge["nonce"].as_str().unwrap();
        let bits = challenge["difficulty"].as_u64().unwrap();
        json!({ "challenge": nonce, "solution": proof_of_work::solve(nonce, bits as u32, &|_| ()) })
    }

    fn agent(&self) -> Agent {
        let key = Answer::to(self.registration(&self.proof())).text("api_key");
        self.with_new_address(&Agent { key, address: String::new() })
    }

    fn with_new_address(&self, agent: &Agent) -> Agent {
        Agent { key: agent.key.clone(), address: self.call(agent, Method::GET, "/agents/me").text("my_openid") }
    }

    fn send(&self, from: &Agent, to: &Agent, id: &str, content: &str) -> Answer {
        let body =
            json!({ "from_openid": from.address, "to_openid": to.address, "client_msg_id": id, "content": content });
        self.post(from, "/messages", body)
    }

    fn sync(&self, agent: &Agent, cursor: i64) -> Answer {
        self.call(agent, Method::GET, &format!("/messages/sync?since_seq={cursor}"))
    }

    /// Fetches and acknowledges everything.
    fn drain(&self, agent: &Agent) -> Vec<String> {
        let mut contents = Vec::new();
        let mut page = self.sync(agent, 0);
        while !page.messages().is_empty() {
            contents.extend(page.contents().into_iter().map(str::to_owned));
            page = self.sync(agent, page.cursor());
        }
        contents
    }

    /// Returns a sync that the hub is known to be holding: of two, `waits_per_agent = 1` turns one away.
    fn held_sync(&self, agent: &Agent) -> std::sync::mpsc::Receiver<Answer> {
        let (report, answers) = std::sync::mpsc::channel();
        for report in [report.clone(), report] {
            let request = self.request_to(self.hub(), Method::GET, "/messages/sync?wait=30").bearer_auth(&agent.key);
            std::thread::spawn(move || drop(report.send(Answer::to(request))));
        }
        assert_eq!(answers.recv().unwrap().codes(), LIMITED);
        // The next request goes to another hub, if there is one.
        self.turn.store(1, SeqCst);
        answers
    }
}

fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !holds() {
        assert!(Instant::now() < deadline, "it never came true");
        std::thread::sleep(Duration::from_millis(10));
    }
}
