//! A profile with a long history, for any group that needs one.
//!
//! The real binary makes the profile and takes in its meetings. The other messages are inserted in bulk, through the
//! database's own indexes and triggers. They are the same on every run.

use chrono::{Duration, Utc};
use fastrand::Rng;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::agent::{self, Agent, block_on};
use crate::people::{contact, fill};
use crate::support::{Hub, User};

const CONTACTS: usize = 100;
const MESSAGES_PER_MEETING: usize = 3_000;
/// A third of the messages are in threads, each of about this many.
const THREAD_LENGTH: usize = 30;
const MESSAGES_A_DAY: usize = 1_000;
const ENGLISH: &str = "the a we you it is will can to of for on with after before build release review deploy test \
    budget draft report lunch train ticket invoice contract tomorrow today please thanks check send update fixed \
    failing ready late meeting notes server design customer schedule question answer";
const CHINESE: &str = "我们 你 今天 明天 下午 已经 还没 可以 需要 请 帮忙 看一下 确认 发布 测试 预算 合同 报告 会议 \
    客户 方案 进度 问题 修好了 谢谢 吃饭 火车票 发票 服务器 设计 的 了 吗 ， 没问题 稍后 安排 文件 版本 上线";

/// One early message, whose words no other has.
const RARE_WORDS: &str = "The zeppelin lease 和体检";

/// The last message, in the conversation that the screen opens.
pub const LAST_WORDS: &str = "That is all for today.";

pub struct History {
    pub user: User,
    /// The contact 老王, who has a quarter of the messages and two meetings still to come.
    pub wang: Agent,
    /// The id of an active thread with him.
    pub thread: String,
}

/// English or Chinese, mostly one line, and now and then a long paragraph.
pub fn sentence(random: &mut Rng) -> String {
    static WORDS: std::sync::LazyLock<[Vec<&str>; 2]> =
        std::sync::LazyLock::new(|| [ENGLISH, CHINESE].map(|words| words.split(' ').collect()));
    let language = random.usize(..2);
    let length = if random.usize(..50) == 0 { 120 } else { random.usize(2..20) };
    let words: Vec<_> = (0..length).map(|_| *random.choice(&WORDS[language]).unwrap()).collect();
    words.join([" ", ""][language])
}

impl History {
    /// 100 contacts and `messages` read messages, besides the moves of one meeting for every 3,000.
    pub fn seed(hub: &Hub, messages: usize) -> Self {
        Self::with_meetings(hub, messages, messages / MESSAGES_PER_MEETING)
    }

    pub fn with_meetings(hub: &Hub, messages: usize, meetings: usize) -> Self {
        let user = User::on(&hub.url, "Alice");
        let peers = block_on(meet(hub, &user.openid, meetings));
        user.ok(&["add", "老王", &peers[0].openid]);
        let at_address = |(number, peer): (usize, &Agent)| {
            let mut contact = contact(number);
            contact["openIds"] = json!([peer.openid]);
            contact
        };
        fill(&user, peers.iter().enumerate().skip(1).map(at_address));
        user.ok(&["check"]);
        let mut database = Connection::open(user.data_dir().join("history.db")).unwrap();
        database.execute_batch("PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY").unwrap();
        let transaction = database.transaction().unwrap();
        let addresses: Vec<_> = peers.iter().map(|peer| peer.openid.clone()).collect();
        insert_messages(&transaction, &addresses, messages);
        transaction.commit().unwrap();

        for days in [3, 4] {
            let time = (Utc::now() + Duration::days(days)).format("%FT06:00:00Z").to_string();
            user.ok(&["date", "老王", "proposal", "--time", &time, "--location", "Cafe", "--force"]);
        }
        let thread = user.json(&["thread", "create", "老王", "--subject", "Release"])["thread_id"].take();
        user.ok(&["send", "老王", LAST_WORDS, "--no-thread"]);
        // A profile that grew day by day has long since counted the names in these.
        let sql = "REPLACE INTO facts SELECT 'names_counted_through', max(position) FROM messages";
        database.execute(sql, []).unwrap();
        drop(database);
        // And has indexed them.
        user.ok(&["recall", "zeppelin"]);
        // So that the disk is not still busy with it during the measurements.
        std::fs::File::open(user.data_dir().join("history.db")).unwrap().sync_all().unwrap();
        assert_eq!(user.json(&["meetings"]).as_array().unwrap().len(), meetings + 2);
        Self { user, wang: peers[0].clone(), thread: thread.as_str().unwrap().to_owned() }
    }
}

/// Registers the contacts, who offer meetings and withdraw them.
async fn meet(hub: &Hub, to: &str, meetings: usize) -> Vec<Agent> {
    let client = agent::client();
    let mut peers = Vec::new();
    for _ in 0..CONTACTS {
        peers.push(Agent::register(&client, &hub.url).await);
    }
    for (number, peer) in peers.iter().cycle().take(meetings).enumerate() {
        let time = (Utc::now() + Duration::days(number as i64 + 10)).to_rfc3339();
        for kind in ["proposal", "withdraw"] {
            let step = json!({ "type": kind, "negotiation_id": format!("mt_20260105_{number:06x}"), "round": 1,
                               "payload": { "time": time, "location": "国贸" } });
            peer.send(to, &protocol("ocean-date/negotiate/v1", &step)).await;
        }
    }
    peers
}

fn protocol(name: &str, structured: &Value) -> String {
    json!({ "type": "protocol", "protocol": name, "structured": structured }).to_string()
}

/// The first of the peers has a quarter of them.
pub fn insert_messages(database: &Connection, peers: &[String], count: usize) {
    let statement = |sql| database.prepare(sql).unwrap();
    let mut add_peer = statement(
        "INSERT INTO peers (openid, written_to) VALUES (?, 1) ON CONFLICT DO UPDATE SET written_to = 1 RETURNING key",
    );
    let mut add_conversation = statement(
        "INSERT INTO conversations (kind, address) VALUES ('person', ?) ON CONFLICT DO UPDATE SET muted = 0 RETURNING key",
    );
    let mut add_thread = statement(
        "INSERT INTO threads (conversation, thread_id, subject, status, payload) VALUES (?, ?, ?, 'resolved', '{}')",
    );
    let mut add_message = statement(
        "INSERT INTO messages (id, conversation, author, topic, direction, kind, unread, at, text, raw, protocol, note)
         VALUES (?, ?, ?, ?, ?, 'text', 0, ?, ?, ?, ?, ?)",
    );
    let keys: Vec<i64> =
        peers.iter().map(|peer| add_conversation.query_row([peer], |row| row.get(0)).unwrap()).collect();
    let authors: Vec<i64> = peers.iter().map(|peer| add_peer.query_row([peer], |row| row.get(0)).unwrap()).collect();
    let mut random = Rng::with_seed(5);
    let mut threads = vec![None::<(i64, String)>; keys.len()];
    let now = Utc::now().timestamp_millis();
    let gap = 86_400_000 / MESSAGES_A_DAY as i64;
    for number in 0..count {
        let who = if random.usize(..4) == 0 { 0 } else { random.usize(..keys.len()) };
        let text = sentence(&mut random);
        let at = now - (count - number) as i64 * gap;
        let is_in_thread = number % 3 == 0;
        let text = if number == 1 { RARE_WORDS.to_owned() } else { text };
        if is_in_thread && (threads[who].is_none() || random.usize(..THREAD_LENGTH) == 0) {
            let id = format!("th_20260105_{number:06x}");
            let key = add_thread.insert((keys[who], &id, text.chars().take(20).collect::<String>())).unwrap();
            threads[who] = Some((key, id));
        }
        let thread = threads[who].as_ref().filter(|_| is_in_thread);
        let reply = |id| json!({ "action": "reply", "thread_id": id, "subject": "", "payload": { "text": text } });
        let raw = thread.map(|(_, id)| protocol("ocean-thread/v1", &reply(id)));
        let id = format!("msg_{at}_{number}");
        let direction = if random.bool() { "in" } else { "out" };
        let author = (direction == "in").then_some(authors[who]);
        let topic = thread.map(|(key, _)| key);
        let note = thread.map(|(_, id)| json!(id).to_string());
        add_message
            .execute((id, keys[who], author, topic, direction, at, &text, raw, thread.map(|_| "thread"), note))
            .unwrap();
    }
}
