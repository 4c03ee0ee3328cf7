//! Contacts that may be one person, and the hints about them that the roster file holds for other programs.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::roster::likeness::{self, Index, Similarity};
use super::roster::{Contact, ContactId, Edit, Roster};
use crate::oceanbus::OpenId;
use crate::time::Time;

pub const HINTS: &str = "duplicateHints";
/// For more changed contacts than this, an index is quicker than a look at everyone for each.
const WORTH_AN_INDEX: usize = 4;

/// Two contacts, the older first.
#[derive(Debug, Clone)]
pub struct Duplicate {
    pub pair: [Arc<Contact>; 2],
    pub likeness: Similarity,
}

/// One line of what is known about a pair.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Evidence {
    pub side: Side,
    /// Not yet safe for a terminal.
    pub words: String,
}

/// Whether something speaks for their being one person, or against it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    For,
    Against,
}

impl Duplicate {
    /// What speaks for a merge, the strongest first, and then what speaks against it.
    pub fn evidence(&self) -> Vec<Evidence> {
        vec![Evidence { side: Side::For, words: self.reason() }]
    }

    /// Whether nobody would object to their being merged without a question of their own.
    pub fn is_certain(&self) -> bool {
        let [one, other] = &self.pair;
        let is_shared = ["same_openid", "same_phone", "same_email"].contains(&self.likeness.reason.as_str());
        is_shared && one.name == other.name && one.open_ids == other.open_ids
    }

    /// Two whom the user wants to merge, alike or not.
    pub fn by_choice(pair: [Arc<Contact>; 2]) -> Self {
        Self { pair, likeness: Similarity { reason: "by_choice".into(), shared: String::new(), confidence: 1.0 } }
    }

    /// Not yet safe for a terminal.
    pub fn reason(&self) -> String {
        let Similarity { reason, shared, confidence } = &self.likeness;
        match reason.as_str() {
            "same_openid" => tr!("merge.same_address", shared = OpenId::new(shared).short()),
            "same_phone" => tr!("merge.same_phone", shared = shared),
            "same_email" => tr!("merge.same_email", shared = shared),
            "name_similarity" if *confidence >= 1.0 => tr!("merge.same_name"),
            "name_similarity" => tr!("merge.similar_names", percent = (confidence * 100.0).round()),
            "by_choice" => tr!("merge.by_choice"),
            _ => format!("{reason}: {shared}"),
        }
    }

    /// In the shape of the roster's own hints.
    pub fn hint(&self) -> Value {
        let [one, other] = &self.pair;
        let Similarity { reason, shared, confidence } = &self.likeness;
        let detail =
            if reason == "name_similarity" { format!("{} ≈ {}", one.name, other.name) } else { shared.clone() };
        json!({ "contactA": one.id, "contactB": other.id, "reason": reason, "detail": detail, "confidence": confidence })
    }

    pub fn of_hint(roster: &Roster, hint: &Value) -> Option<Self> {
        let text = |field: &str| hint[field].as_str().unwrap_or_default();
        let [one, other] = ["contactA", "contactB"].map(|field| roster.get(&ContactId::new(text(field))).cloned());
        let pair = [one?, other?];
        let confidence = hint["confidence"].as_f64().unwrap_or(0.5);
        Similarity::hinted(&pair[0], &pair[1], text("reason"), text("detail"), confidence)
            .map(|likeness| Self { pair, likeness })
    }

    pub fn key(&self) -> [ContactId; 2] {
        let mut ids = self.pair.each_ref().map(|contact| contact.id.clone());
        ids.sort();
        ids
    }
}

/// Brings the file's hints, which other programs show too, in line with the contacts that this edit changed.
pub fn update_hints(edit: &mut Edit, now: Time) {
    let changed = edit.changed_contacts();
    let roster = edit.roster();
    let ids: HashSet<&str> = changed.iter().map(|contact| contact.id.as_str()).collect();
    let mut hints = match roster.section(HINTS) {
        Value::Array(hints) => hints,
        _ => Vec::new(),
    };
    let mut seen = HashSet::new();
    hints.retain(|hint| {
        let is_affected =
            ["contactA", "contactB"].iter().any(|field| hint[field].as_str().is_some_and(|id| ids.contains(id)));
        !is_affected || Duplicate::of_hint(roster, hint).is_some_and(|duplicate| seen.insert(duplicate.key()))
    });
    let index = (changed.len() > WORTH_AN_INDEX).then(|| Index::new(roster.contacts()));
    for contact in &changed {
        let alike =
            index.as_ref().map_or_else(|| likeness::alike(contact, roster.contacts()), |index| index.alike(contact));
        for duplicate in
            alike.into_iter().map(|(other, likeness)| Duplicate { pair: [contact.clone(), other], likeness })
        {
            if seen.insert(duplicate.key()) {
                let mut hint = duplicate.hint();
                hint["createdAt"] = now.to_rfc3339_opts(chrono::SecondsFormat::Millis, true).into();
                hints.push(hint);
            }
        }
    }
    edit.update_section(HINTS, |section| *section = hints.into());
}
