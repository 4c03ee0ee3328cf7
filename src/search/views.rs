//! What was found, as programs get it.

use serde::Serialize;

use super::rules::{Hit, Place, SearchResults, Searched};
use crate::time::iso;

#[derive(Serialize)]
pub struct ResultsView {
    pub hits: Vec<HitView>,
    /// Where it looked, always in English.
    pub searched: Vec<String>,
}

#[derive(Serialize)]
pub struct HitView {
    pub tier: u8,
    pub source: String,
    /// One line around the best match.
    pub text: String,
    /// These count characters, which any language can use, where a [`Hit`]'s count bytes.
    pub marks: Vec<[u32; 2]>,
    pub at: Option<String>,
    pub strength: f64,
    pub peer: Option<String>,
    pub full_text: String,
}

impl From<&SearchResults> for ResultsView {
    fn from(found: &SearchResults) -> Self {
        Self {
            hits: found.hits.iter().map(HitView::from).collect(),
            searched: found.searched.iter().map(place_name).collect(),
        }
    }
}

impl From<&Hit> for HitView {
    fn from(hit: &Hit) -> Self {
        let characters = |bytes: usize| hit.excerpt.split_at(bytes).0.chars().count() as u32;
        let peer = match &hit.place {
            Place::Message { peer, .. } => Some(peer.to_string()),
            Place::Passage { .. } => None,
        };
        Self {
            tier: hit.tier,
            source: hit.source.clone(),
            text: hit.excerpt.clone(),
            marks: hit.marks.iter().map(|mark| [characters(mark.start), characters(mark.end)]).collect(),
            at: hit.at.map(iso),
            strength: (f64::from(hit.strength) * 100.0).round() / 100.0,
            peer,
            full_text: hit.text.clone(),
        }
    }
}

fn place_name(place: &Searched) -> String {
    match place {
        Searched::Person(name) => format!("messages with {name}"),
        Searched::Thread(subject) => format!("thread {subject}"),
        Searched::OtherConversations => "other conversations".to_owned(),
        Searched::AllConversations => "all conversations".to_owned(),
        Searched::Source(kind, name) => format!("{} {name}", <&str>::from(kind)),
    }
}
