//! Cards that stand for a group, as Apple, Nextcloud and Evolution write them. Each becomes a tag of its members.

use std::collections::{BTreeSet, HashMap};

use super::Reading;
use super::card::MAX_VALUES;
use super::report::WarningKind;

/// How many cards one id or email can stand for. Files that were joined hold a card more than once.
const MAX_HOLDERS: usize = 8;
const LONGEST_NAME: usize = 100;

struct Group {
    line: usize,
    name: String,
    members: Vec<String>,
}

#[derive(Default)]
pub struct Groups {
    groups: Vec<Group>,
    /// By the line of the card.
    ids: HashMap<usize, Vec<String>>,
}

fn key(id: &str) -> String {
    let id = id.trim().to_lowercase().replace('\\', "");
    id.trim_start_matches("urn:uuid:").trim_start_matches("mailto:").trim_end_matches(":abperson").to_owned()
}

impl Groups {
    pub fn add(&mut self, line: usize, name: String, members: Vec<String>) {
        self.groups.push(Group { line, name, members });
    }

    pub fn note_ids(&mut self, line: usize, ids: Vec<String>) {
        self.ids.insert(line, ids);
    }

    pub fn tag_members(self, reading: &mut Reading) {
        if self.groups.is_empty() {
            return;
        }
        let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, (line, card)) in reading.cards.iter().enumerate() {
            for id in self.ids.get(line).into_iter().flatten().chain(&card.emails) {
                let cards = holders.entry(key(id)).or_default();
                if cards.len() < MAX_HOLDERS {
                    cards.push(index);
                }
            }
        }
        for Group { line, name, members } in self.groups {
            // A name that no tag can have would cost the members their import.
            let is_tag = (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
            let members: BTreeSet<_> = members.iter().map(|member| key(member)).collect();
            let found: Vec<_> = members.iter().filter(|_| is_tag).filter_map(|member| holders.get(member)).collect();
            for index in found.iter().copied().flatten() {
                let tags = &mut reading.cards[*index].1.tags;
                if tags.len() < MAX_VALUES && !tags.contains(&name) {
                    tags.push(name.clone());
                }
            }
            reading.report.warn(line, WarningKind::Group { name, tagged: found.len(), members: members.len() });
        }
    }
}
