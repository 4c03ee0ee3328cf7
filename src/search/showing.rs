//! What was found, as `--json` and the gateway show it.

use serde_json::{Value, json};

use super::rules::{Hit, Place, SearchResults, Searched};
use crate::time::iso;

pub fn recalled_json(found: &SearchResults) -> Value {
    let hits: Value = found.hits.iter().map(hit_json).collect();
    json!({ "hits": hits, "searched": found.searched.iter().map(searched_json).collect::<Value>() })
}

/// `marks` count characters, which any language can use, where ours count bytes.
pub fn hit_json(hit: &Hit) -> Value {
    let characters = |bytes: usize| hit.excerpt.split_at(bytes).0.chars().count();
    let peer = match &hit.place {
        Place::Message { peer, .. } => Some(peer),
        Place::Passage { .. } => None,
    };
    json!({
        "tier": hit.tier,
        "source": hit.source,
        "text": hit.excerpt,
        "marks": hit.marks.iter().map(|mark| json!([characters(mark.start), characters(mark.end)])).collect::<Value>(),
        "at": hit.at.map(iso),
        "strength": (f64::from(hit.strength) * 100.0).round() / 100.0,
        "peer": peer,
        "full_text": hit.text,
    })
}

pub fn searched_json(place: &Searched) -> Value {
    json!(match place {
        Searched::Person(name) => format!("messages with {name}"),
        Searched::Thread(subject) => format!("thread {subject}"),
        Searched::OtherConversations => "other conversations".to_owned(),
        Searched::AllConversations => "all conversations".to_owned(),
        Searched::Source(kind, name) => format!("{} {name}", <&str>::from(kind)),
    })
}
