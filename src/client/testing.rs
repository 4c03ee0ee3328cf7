//! A profile for unit tests, which takes mail without a server.

use serde_json::json;

use super::registry;
use crate::messaging;
use crate::messaging::model::{Message, Position};
use crate::oceanbus::{Mail, OpenId, Page};
use crate::profile::Context;

pub fn profile() -> (tempfile::TempDir, Context) {
    let home = tempfile::tempdir().unwrap();
    let cx = registry::open(home.path().join("data"), home.path().join("roster.json"), |_, _| {});
    cx.open_history().unwrap();
    let identity = json!({ "name": "A", "hub": "http://127.0.0.1:9", "openid": "me", "agent_id": "a", "api_key": "k" });
    std::fs::write(cx.folder().join("identity.json"), identity.to_string()).unwrap();
    (home, cx)
}

pub fn receive(cx: &Context, from: &str, content: &str) {
    let me = OpenId::new("me");
    let seq = messaging::cursor(cx, &me).unwrap() + 1;
    let mail = Mail { seq, original_seq: None, from: OpenId::new(from), content: content.into(), sent_at: None };
    messaging::take_in(cx, &me, &Page { mail: vec![mail], ..Page::default() }).unwrap();
}

/// Oldest first.
pub fn history(cx: &Context, with: &str) -> Vec<Message> {
    let mut messages =
        messaging::history_before(cx, &cx.person_at(&OpenId::new(with)).into(), Position::MAX, 100).unwrap();
    messages.reverse();
    messages
}
