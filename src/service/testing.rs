//! A profile for unit tests, which takes mail without a server.

use serde_json::json;

use super::Service;
use crate::bus::{Mail, Page};
use crate::chat::{Message, Position};
use crate::wire::OpenId;

pub fn profile() -> (tempfile::TempDir, Service) {
    let home = tempfile::tempdir().unwrap();
    let service = crate::service::open(home.path().join("data"), home.path().join("roster.json"), |_, _| {});
    service.open_history().unwrap();
    let identity = json!({ "name": "A", "hub": "http://127.0.0.1:9", "openid": "me", "agent_id": "a", "api_key": "k" });
    std::fs::write(service.folder().join("identity.json"), identity.to_string()).unwrap();
    (home, service)
}

pub fn receive(service: &Service, from: &str, content: &str) {
    let me = OpenId::new("me");
    let seq = service.cursor(&me).unwrap() + 1;
    let mail = Mail { seq, original_seq: None, from: OpenId::new(from), content: content.into(), sent_at: None };
    service.take_in(&me, &Page { mail: vec![mail], ..Page::default() }).unwrap();
}

/// Oldest first.
pub fn history(service: &Service, with: &str) -> Vec<Message> {
    let mut messages = service.history_before(&service.person_at(&OpenId::new(with)), Position::MAX, 100).unwrap();
    messages.reverse();
    messages
}
