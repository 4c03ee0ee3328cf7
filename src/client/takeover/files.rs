//! Reading what the Node client and its SDK keep in a home folder. Nothing is ever written there.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::date_log::DateLog;
use crate::error::in_words;
use crate::messaging::model::{ConversationId, Direction};
use crate::oceanbus::json::words;
use crate::oceanbus::{OpenId, json};
use crate::text;
use crate::threads::rules::{Thread, ThreadStatus};
use crate::threads::wire::ThreadId;
use crate::time::Time;

const LARGEST_FILE_MB: u64 = 64;

/// Has no `Debug`, so that the key cannot reach a log.
#[derive(Clone)]
pub struct Credentials {
    pub agent_id: String,
    pub api_key: String,
    pub openid: Option<OpenId>,
    /// Newer SDKs keep one. We cannot use it, but it cannot be made again.
    pub encryption_key: Option<Value>,
}

#[derive(Clone)]
pub struct OldThread {
    pub thread: Thread,
    pub participant_name: Option<String>,
    pub created_at: Time,
    pub updated_at: Time,
    pub messages: Vec<OldMessage>,
}

#[derive(Clone)]
pub struct OldMessage {
    pub direction: Direction,
    pub text: String,
    pub at: Time,
    pub seq: Option<i64>,
}

/// All that there is to take over.
#[derive(Clone, Default)]
pub struct NodeClient {
    /// The keys of one agent, in the order in which to try them.
    pub(super) keys: Vec<Credentials>,
    pub(super) threads: Vec<OldThread>,
    pub(super) blocked: Vec<OpenId>,
    pub(super) contacts: Vec<(String, OpenId)>,
    pub(super) date_log: DateLog,
    /// What could not be read, and where.
    pub(super) troubles: Vec<String>,
}

impl NodeClient {
    /// `None` when there is no trace of one. An agent's id and key from the environment come before the files'.
    pub fn find(home: &Path, from_environment: Option<(String, String)>) -> Option<Self> {
        let client = home.join(".oceanbus-chat");
        let sdk = home.join(".oceanbus");
        let mut found = Self::default();
        let own = found.credentials(client.join("credentials.json"), "api_key");
        let spare = found.credentials(client.join(".oceanbus-id"), "backup_key");
        let sdks = found.credentials(sdk.join("credentials.json"), "api_key");
        let owner = own.as_ref().or(spare.as_ref()).map(|it| it.agent_id.clone());
        let given = from_environment.map(|(agent_id, api_key)| Credentials {
            agent_id,
            api_key,
            openid: None,
            encryption_key: None,
        });
        found.keys = [given, own, spare, sdks].into_iter().flatten().collect();
        let agent = found.keys.first().map(|it| it.agent_id.clone());
        found.keys.retain(|it| Some(&it.agent_id) == agent.as_ref());

        // Another agent's threads could not be carried on.
        if owner.is_none() || owner == agent {
            found.threads = found.entries(client.join("threads.json"), "", read_thread);
        }
        let address = |value: &Value| OpenId::parse(value.as_str()?);
        found.blocked = found.entries(sdk.join("blocklist.json"), "/blocked", |_, it| address(it));
        found.contacts = found.entries(client.join("contacts.json"), "", |name, it| Some((name.into(), address(it)?)));
        found.date_log = found.read_date_log(&client.join("date-log.json")).unwrap_or_default();
        let dates = found.date_log.bookings.len() + usize::from(found.date_log.hints.is_some());
        let counts = [found.keys.len(), found.threads.len(), found.blocked.len(), found.contacts.len(), dates];
        (counts != [0; 5] || !found.troubles.is_empty()).then_some(found)
    }

    fn credentials(&mut self, path: PathBuf, key_field: &str) -> Option<Credentials> {
        let file = self.read(&path)?;
        let Some((agent_id, api_key)) = words(&file["agent_id"]).zip(words(&file[key_field])) else {
            return self.trouble(&path, tr!("takeover.no_key"));
        };
        let openid = words(&file["openid"]).map(OpenId::new);
        Some(Credentials { agent_id, api_key, openid, encryption_key: file.get("encryption_key").cloned() })
    }

    /// The readable entries of the object or list at a JSON pointer in a file.
    fn entries<T>(&mut self, path: PathBuf, pointer: &str, read: impl Fn(&str, &Value) -> Option<T>) -> Vec<T> {
        let Some(file) = self.read(&path) else { return Vec::new() };
        let entries: Vec<(String, &Value)> = match file.pointer(pointer) {
            Some(Value::Object(fields)) => fields.iter().map(|(key, value)| (key.clone(), value)).collect(),
            Some(Value::Array(items)) => (1..).map(|number: u64| number.to_string()).zip(items).collect(),
            _ => return self.trouble(&path, tr!("takeover.wrong_shape")).unwrap_or_default(),
        };
        let mut readable = Vec::new();
        let mut skipped = Vec::new();
        for (key, value) in entries {
            match read(&key, value) {
                Some(entry) => readable.push(entry),
                None => skipped.push(key),
            }
        }
        if !skipped.is_empty() {
            let keys = text::cut(&text::inert_line(&skipped.join(", ")), 120).into_owned();
            self.troubles.push(tr!("takeover.entries_skipped", path = path.display(), keys = keys));
        }
        readable
    }

    pub(super) fn read(&mut self, path: &Path) -> Option<Value> {
        let mut bytes = Vec::new();
        let most = LARGEST_FILE_MB << 20;
        let parsed = match std::fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return None,
            Err(cause) => Err(in_words(&cause)),
            Ok(length) if length as u64 > most => Err(tr!("takeover.too_large", most = LARGEST_FILE_MB)),
            // The parser's own message may quote a key.
            Ok(_) => text::decode(&bytes).map_err(|cause| cause.to_string()).and_then(|text| {
                json::parse(text.as_bytes()).map_err(|cause| {
                    let slip = text::slips::in_json(&text, &cause);
                    tr!("takeover.not_json", line = slip.line, column = slip.column, cause = slip.cause())
                })
            }),
        };
        match parsed {
            Ok(value) => Some(value),
            Err(reason) => self.trouble(path, reason),
        }
    }

    pub(super) fn trouble<T>(&mut self, path: &Path, reason: String) -> Option<T> {
        self.troubles.push(tr!("takeover.file_skipped", path = path.display(), reason = reason));
        None
    }
}

pub(super) fn time(value: &Value) -> Option<Time> {
    value.as_str()?.trim().parse().ok()
}

fn read_thread(key: &str, value: &Value) -> Option<OldThread> {
    let id = ThreadId(words(&value["thread_id"]).unwrap_or_else(|| key.to_owned()));
    let mut thread = Thread::new(id, ConversationId::Person(OpenId::parse(value["participant"].as_str()?)?));
    thread.subject = words(&value["subject"]).unwrap_or_default();
    if value["status"] == "resolved" {
        thread.status = ThreadStatus::Resolved;
    }
    if !value["payload"].is_null() {
        thread.payload = Some(&value["payload"]).filter(|it| json::depth(it) <= json::MAX_DEPTH - 2)?.clone();
    }
    let created_at = time(&value["created_at"]).or(time(&value["updated_at"]))?;
    let mut latest = created_at;
    let mut messages = Vec::new();
    for message in value["messages"].as_array().into_iter().flatten() {
        // Times never go back, so that sorting by them keeps the thread's order.
        latest = time(&message["timestamp"]).map_or(latest, |at| at.max(latest));
        let direction = match message["direction"].as_str()? {
            "sent" => Direction::Out,
            "received" => Direction::In,
            _ => return None,
        };
        let text = message["content"].as_str().map_or_else(|| message["content"].to_string(), Into::into);
        let seq = match direction {
            Direction::In => words(&message["seq_id"]).and_then(|seq| seq.parse().ok()),
            Direction::Out => None,
        };
        messages.push(OldMessage { direction, text, at: latest, seq });
    }
    let updated_at = time(&value["updated_at"]).map_or(latest, |at| at.max(latest));
    Some(OldThread { thread, participant_name: words(&value["participant_name"]), created_at, updated_at, messages })
}
