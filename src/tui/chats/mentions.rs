//! Completing `@name` in a group. The names stand in the hint line, and only the key that completes is taken.

use crate::messaging::model::Group;
use crate::profile::roster::Roster;
use crate::text;
use crate::text::search::{Fit, Index, Subject};
use crate::tui::app::App;
use crate::tui::keymap::Place;

const LONGEST_QUERY: usize = 32;

#[derive(Default)]
pub struct Completion {
    /// What stands before the caret, from the sign on.
    typed: String,
    /// The one that the key puts in comes first.
    names: Vec<String>,
}

/// The end of the line from its last sign, if a name is being typed there. An email address has none.
fn begun_mention(line: &str) -> Option<&str> {
    let (before, mention) = line.split_at(line.rfind(['@', '＠'])?);
    let is_in_word = before.ends_with(|sign: char| sign.is_ascii_alphanumeric());
    let has_ended = mention.contains(char::is_whitespace) || mention.chars().count() > LONGEST_QUERY;
    (!is_in_word && !has_ended).then_some(mention)
}

/// The other members who fit, the best first. Each is found by the roster's name and by their own.
fn fitting_names(roster: &Roster, group: &Group, query: &str) -> Vec<String> {
    let mut members = Vec::new();
    for address in group.others() {
        let claimed = Vec::from_iter(group.claimed_name(&address).map(str::to_owned));
        members.push((group.name_of(roster, &address), claimed));
    }
    if query.is_empty() {
        return members.into_iter().map(|(name, _)| name).collect();
    }
    let subjects = members.iter().map(|(name, aliases)| Subject { name, aliases, tags: &[], notes: Vec::new() });
    let found = Index::new(subjects).search(query).into_iter().filter(|(fit, _)| *fit < Fit::Near);
    found.map(|(_, index)| members[index].0.clone()).collect()
}

impl App {
    /// Empty unless a name is being typed.
    pub fn completions(&self) -> &[String] {
        &self.chats.completion.names
    }

    pub fn sync_completion(&mut self) {
        let open = self.visible_chat().filter(|_| self.focus == Place::Compose);
        let Some((open, group)) = open.and_then(|open| Some((open, open.chat.party.group()?))) else {
            self.chats.completion = Completion::default();
            return;
        };
        let line = open.compose.before_caret();
        let Completion { typed, .. } = &self.chats.completion;
        if !typed.is_empty() && line.ends_with(typed.as_str()) {
            return;
        }
        self.chats.completion = match begun_mention(line) {
            Some(mention) => {
                let query = mention.trim_start_matches(['@', '＠']);
                Completion { typed: mention.to_owned(), names: fitting_names(self.roster(), group, query) }
            }
            None => Completion::default(),
        };
    }

    /// Pressed again, it puts the next name in place of this one.
    pub fn complete_name(&mut self) {
        let Completion { typed, mut names } = std::mem::take(&mut self.chats.completion);
        let Some(name) = names.first() else { return };
        let mention = format!("@{} ", text::inert_line(name));
        self.edit_draft(|field| field.replace_before_caret(typed.len(), &mention));
        if names.len() > 1 {
            names.rotate_left(1);
            self.chats.completion = Completion { typed: mention, names };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_being_typed_from_a_lone_sign_to_the_first_space() {
        assert_eq!(begun_mention("ask @An"), Some("@An"));
        assert_eq!(begun_mention("请＠lw"), Some("＠lw"));
        assert_eq!(["ann@example", "@Ann ", "plain"].map(begun_mention), [None; 3]);
    }
}
