//! The roster's `duplicateHints`, which other programs write and show too.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::Duplicate;
use crate::profile::roster::likeness::{Clue, Finder, can_be_merged};
use crate::profile::roster::{ContactId, Edit, Roster};
use crate::text;
use crate::time::Time;

const HINTS: &str = "duplicateHints";
const SIDES: [&str; 2] = ["contactA", "contactB"];
const NAME_SIMILARITY: &str = "name_similarity";
/// The reasons that we can check for ourselves.
const KNOWN_REASONS: [&str; 4] = ["same_openid", "same_phone", "same_email", NAME_SIMILARITY];
/// The format has no hint for names that are spelled less alike than this.
const LEAST_SIMILARITY: f64 = 0.75;
const LONGEST_COMPARED: usize = 64;
const HINTS_PER_CONTACT: usize = 4;
/// One change adds no more. Every program reads the hints with the file, and we find our own pairs without them.
const HINTS_PER_CHANGE: usize = 1_000;

/// The strongest reason for a pair, as the file names it.
pub struct Reason {
    pub name: String,
    pub detail: String,
    pub confidence: f64,
}

impl Duplicate {
    pub fn reason(&self) -> Reason {
        let reason =
            |name: &str, detail: &str, confidence| Reason { name: name.into(), detail: detail.into(), confidence };
        let found = self.likeness.clues.iter().find_map(|clue| match clue {
            Clue::SameAddress(address) => Some(reason("same_openid", address, 0.95)),
            Clue::SamePhone(phone, _) | Clue::SameEnding(phone) => Some(reason("same_phone", phone, 0.9)),
            Clue::SameEmail(email) => Some(reason("same_email", email, 0.9)),
            Clue::Hinted { reason: name, detail, confidence } => Some(reason(name, detail, *confidence)),
            _ => None,
        });
        found.unwrap_or_else(|| {
            let [one, other] = &self.pair;
            let similarity = self.name_similarity().max(LEAST_SIMILARITY);
            reason(NAME_SIMILARITY, &format!("{} ≈ {}", one.name, other.name), similarity)
        })
    }

    /// In the shape of the roster's own hints.
    pub fn hint(&self) -> Value {
        let [one, other] = &self.pair;
        let Reason { name, detail, confidence } = self.reason();
        json!({ "contactA": one.id, "contactB": other.id, "reason": name, "detail": detail, "confidence": confidence })
    }

    /// One minus the edit distance over the longer length.
    fn name_similarity(&self) -> f64 {
        let [one, other] = self.pair.each_ref().map(|contact| {
            let words: Vec<_> = contact.name.split_whitespace().map(text::fold).collect();
            words.join(" ").chars().take(LONGEST_COMPARED).collect::<String>()
        });
        strsim::normalized_levenshtein(&one, &other)
    }

    /// 李丽 and Li Li are worth a question, but the file has no reason that fits them.
    fn fits_the_format(&self) -> bool {
        self.reason().name != NAME_SIMILARITY || self.name_similarity() >= LEAST_SIMILARITY
    }
}

fn all_hints(roster: &Roster) -> Vec<Value> {
    match roster.section(HINTS) {
        Value::Array(hints) => hints,
        _ => Vec::new(),
    }
}

/// The positions of the two, in rising order.
fn pair_of(roster: &Roster, hint: &Value) -> Option<[usize; 2]> {
    let [one, other] = SIDES.map(|field| roster.position(&ContactId::new(hint[field].as_str()?)));
    Some([one?.min(other?), one?.max(other?)])
}

fn foreign_clue(hint: &Value) -> Option<Clue> {
    let text = |field: &str| hint[field].as_str().unwrap_or_default();
    let confidence = hint["confidence"].as_f64().unwrap_or(0.5);
    let is_foreign = !KNOWN_REASONS.contains(&text("reason"));
    is_foreign.then(|| Clue::Hinted { reason: text("reason").into(), detail: text("detail").into(), confidence })
}

/// The hinted pairs that the evidence bears out, except those that are `known`.
pub fn hinted(roster: &Roster, finder: &Finder, mut known: HashSet<[usize; 2]>) -> Vec<Duplicate> {
    let mut found = Vec::new();
    for hint in all_hints(roster) {
        if let Some(pair) = pair_of(roster, &hint).filter(|pair| !known.contains(pair))
            && let Some(likeness) = finder.judge(pair, foreign_clue(&hint))
        {
            known.insert(pair);
            found.push(Duplicate::new(finder, pair, likeness));
        }
    }
    found
}

/// Brings the hints in line with the contacts that this edit changed.
pub fn update_hints(edit: &mut Edit, now: Time) {
    let roster = edit.roster();
    let changed = edit.changed_positions();
    if changed.is_empty() {
        return;
    }
    let finder = Finder::new(roster, &[]);
    let changed_ids: HashSet<_> = changed.iter().map(|position| roster.at(*position).id.as_str()).collect();
    let mut hints = all_hints(roster);
    let count = hints.len();
    let mut seen = HashSet::new();
    hints.retain(|hint| {
        let is_changed = SIDES.iter().filter_map(|side| hint[side].as_str()).any(|id| changed_ids.contains(id));
        let Some(pair) = is_changed.then(|| pair_of(roster, hint)).flatten() else { return true };
        // What we cannot check is not ours to take away.
        let still_holds = match foreign_clue(hint) {
            Some(_) => can_be_merged(finder.contact(pair[0]), finder.contact(pair[1])),
            None => finder.judge(pair, None).is_some(),
        };
        still_holds && seen.insert(pair)
    });
    let alike = changed.iter().flat_map(|&position| {
        let likeliest = finder.alike(position).into_iter().take(HINTS_PER_CONTACT);
        likeliest.map(move |(other, likeness)| ([position, other], likeness))
    });
    let unseen = alike.filter(|([one, other], _)| seen.insert([*one.min(other), *one.max(other)]));
    let found = unseen.map(|(pair, likeness)| Duplicate::new(&finder, pair, likeness));
    let kept = hints.len();
    for duplicate in found.filter(Duplicate::fits_the_format).take(HINTS_PER_CHANGE) {
        let mut hint = duplicate.hint();
        hint["createdAt"] = now.to_rfc3339_opts(chrono::SecondsFormat::Millis, true).into();
        hints.push(hint);
    }
    if kept < count || kept < hints.len() {
        edit.update_section(HINTS, |section| *section = hints.into());
    }
}
