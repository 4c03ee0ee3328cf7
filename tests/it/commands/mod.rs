//! The commands, and through them the core.

mod address_books;
mod addresses;
mod agents;
mod archive_layouts;
mod archives;
mod archives_again;
mod availability;
mod backup;
mod backup_encryption;
mod backup_repacked;
mod bad_input;
pub mod built_ins;
mod calendar_files;
mod contacts;
mod conversing;
mod copies;
mod crashes;
mod damage;
mod directory;
mod doctor;
mod duplicate_evidence;
mod duplicates;
mod duplicates_certain;
mod encodings;
mod encryption;
#[cfg(unix)]
mod engine;
mod event_queue;
mod events;
mod exchange;
mod failures;
mod files;
mod finding;
pub mod forms;
pub mod groups;
mod hub_operator;
#[cfg(unix)]
mod hub_postgres;
mod hub_safety;
mod invitations;
mod json_errors;
mod levelling;
mod lost_contacts;
mod market_conditions;
mod market_confirming;
pub mod market_deals;
mod market_defaults;
mod market_growth;
mod market_listings;
mod market_mandates;
mod market_refusals;
pub mod meetings;
mod meetings_asking;
mod meetings_changing;
mod meetings_confirming;
mod meetings_undoing;
mod messages;
mod modules;
mod name_accuracy;
mod names;
mod namesakes;
mod noticing;
mod other_protocols;
pub mod polls;
mod polls_clashing;
mod privacy;
mod processes;
mod profile;
mod proxies;
mod readers;
#[cfg(target_os = "linux")]
mod readers_killed;
mod recall;
mod recall_accuracy;
mod recall_appending;
mod recall_questions;
mod skill;
mod slips;
mod sources;
mod stand_in;
mod stored_profile;
mod takeover;
mod threads;
mod times;
#[cfg(target_os = "linux")]
mod tls;
mod workflow_files;
mod wrong_clocks;

use serde_json::{Value, json};

use crate::support::User;
use crate::support::mock::{Mock, address};

/// One field of each item in a JSON list.
#[track_caller]
pub fn each(list: &Value, field: &str) -> Vec<String> {
    let text = |item: &Value| item[field].as_str().map_or_else(|| item[field].to_string(), Into::into);
    list.as_array().unwrap().iter().map(text).collect()
}

fn texts(messages: &Value) -> Vec<String> {
    each(messages, "text")
}

fn numbered(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("第{number}条")).collect()
}

/// A mock server and its user, who has saved Bob at `address('b')`.
pub fn on_a_mock() -> (Mock, User) {
    let mock = Mock::start();
    let user = User::on(&mock.url, "Alice");
    user.ok(&["add", "Bob", &address('b')]);
    (mock, user)
}

pub fn thread_move(action: &str, id: &str, text: &str) -> String {
    let structured = json!({ "action": action, "thread_id": id, "subject": text, "payload": { "text": text } });
    json!({ "type": "protocol", "protocol": "ocean-thread/v1", "structured": structured }).to_string()
}

impl User {
    /// Moves every time that the profile remembers into the past, as if that long had gone by.
    fn let_minutes_pass(&self, minutes: i64) {
        let database = rusqlite::Connection::open(self.data_dir().join("history.db")).unwrap();
        let earlier = [minutes * 60_000];
        database
            .execute("UPDATE facts SET value = value - ? WHERE name GLOB '*_at' OR name GLOB '*_before'", earlier)
            .unwrap();
        database.execute("UPDATE protocol_notices SET at = at - ?", earlier).unwrap();
    }

    fn api_key(&self) -> String {
        let identity: Value =
            serde_json::from_slice(&std::fs::read(self.data_dir().join("identity.json")).unwrap()).unwrap();
        identity["api_key"].as_str().unwrap().to_owned()
    }
}
