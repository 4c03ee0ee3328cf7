//! The list of conversations. Its selection follows a person, not a row, so the list may re-sort beneath it.

mod view;

use std::collections::HashSet;
use std::sync::Arc;

use crate::client::{Chat, ChatKey};
use crate::messaging::Party;
use crate::messaging::model::{Group, GroupId};
use crate::text;

/// A larger section starts out folded, so that strangers cannot push friends off the screen.
const SHOWN_UNASKED: usize = 3;
const ROWS_OF_AN_ENTRY: usize = 2;

/// Strangers stand under a heading that folds.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Section {
    /// They wrote from an unknown address.
    #[default]
    Requests,
    /// They have or had a deal with the user.
    Deals,
}

const SECTIONS: [Section; 2] = [Section::Requests, Section::Deals];

#[derive(Default)]
struct Fold {
    count: usize,
    is_open: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Entry {
    Heading(Section),
    /// An index into the chats.
    Chat(usize),
}

#[derive(Default)]
pub struct ChatList {
    /// With every contact, for the palette and the pickers.
    chats: Vec<Chat>,
    entries: Vec<Entry>,
    /// These have a row even without a conversation: the open one, and those who are kept until the screen closes.
    open: Option<ChatKey>,
    kept: HashSet<ChatKey>,
    leaves_contacts_out: bool,
    folds: [Fold; SECTIONS.len()],
    /// The heading that was last selected.
    heading: Section,
    /// The selected chat, or `None` for that heading, and where that is among the entries.
    selected: (Option<ChatKey>, Option<usize>),
    top: usize,
}

pub(super) fn is_conversation(chat: &Chat) -> bool {
    chat.party.contact().is_none() || chat.last_message > 0 || chat.draft.is_some() || chat.pinned
}

fn section_of(chat: &Chat) -> Option<Section> {
    match is_unknown(chat) && !chat.pinned && !is_dismissed(chat) {
        true if chat.has_deal => Some(Section::Deals),
        true if !chat.written_to => Some(Section::Requests),
        _ => None,
    }
}

/// A stranger whom the user has blocked or ignored, or a stranger's group that they have ignored or left.
pub(super) fn is_dismissed(chat: &Chat) -> bool {
    is_unknown(chat) && (chat.blocked || chat.ignored || !chat.party.can_be_written_to())
}

/// A stranger, or a stranger's group.
fn is_unknown(chat: &Chat) -> bool {
    chat.party.is_stranger() || chat.party.group().is_some_and(|group| !group.is_accepted)
}

/// A contact's name, or what a stranger claims, marked as a claim.
pub fn label(chat: &Chat) -> String {
    match (chat.party.contact(), &chat.claimed_name) {
        (None, Some(claim)) => tr!("chats.claimed", name = text::cut(&text::inert_line(claim), 24)),
        _ => chat.party.name(),
    }
}

/// What tells a person from a namesake.
pub fn distinguishing_details(party: impl Into<Party>) -> String {
    let person = match party.into() {
        Party::Person(person) => person,
        Party::Group(group) => return tr!("group.size", count = group.members().count()),
    };
    let address = || person.addresses.first().map_or_else(|| tr!("contact.no_address"), |address| address.short());
    match &person.contact {
        Some(contact) if contact.open_ids.is_empty() => {
            let detail = contact.phones.iter().chain(&contact.emails).next().cloned().unwrap_or_default();
            let parts = [address(), contact.tags.join(", "), detail];
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
        }
        Some(contact) if !contact.tags.is_empty() => contact.tags.join(", "),
        Some(_) => address(),
        None => tr!("chats.unknown_address", address = address()),
    }
}

impl ChatList {
    pub fn chats(&self) -> &[Chat] {
        &self.chats
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether any contact is without a row.
    pub fn leaves_contacts_out(&self) -> bool {
        self.leaves_contacts_out
    }

    /// Gives someone a row although nothing has been written yet.
    pub fn keep(&mut self, key: ChatKey) {
        if self.kept.insert(key) {
            self.arrange();
        }
    }

    pub fn replace(&mut self, chats: Vec<Chat>) {
        let before = self.selected.1;
        self.chats = chats;
        self.arrange();
        // In a scrolled list the selection keeps its row on the screen.
        if let Some((before, after)) = before.zip(self.selected.1)
            && self.top > 0
        {
            self.top = (self.top + after).saturating_sub(before);
        }
    }

    /// The next unmuted chat with unread messages, going down from the selection and round. Folded ones are last.
    pub fn next_unread(&self) -> Option<&Chat> {
        let (above, below) = self.entries.split_at(self.selected.1.map_or(0, |index| index + 1));
        let listed = below.iter().chain(above).filter_map(|entry| match entry {
            Entry::Heading(_) => None,
            Entry::Chat(index) => self.chats.get(*index),
        });
        listed.chain(&self.chats).find(|chat| chat.unread > 0 && (!chat.muted || chat.has_mention) && !chat.blocked)
    }

    /// The chat that a person's messages are in, which is another contact's when that one owns their address.
    pub fn find(&self, party: impl Into<Party>) -> Option<&Chat> {
        let party = party.into();
        let by = |key: ChatKey| self.chats.iter().find(|chat| chat.is(&key));
        by(party.chat_key()).or_else(|| by(ChatKey::Stranger(party.addresses().first()?.clone())))
    }

    pub fn group(&self, id: &GroupId) -> Option<&Arc<Group>> {
        self.chats.iter().filter_map(|chat| chat.party.group()).find(|group| group.id == *id)
    }

    pub fn selected(&self) -> Option<Entry> {
        self.entries.get(self.selected.1?).copied()
    }

    pub fn selected_row(&self) -> usize {
        self.selected.1.unwrap_or(0)
    }

    /// The first chat from this row down, or else the last one.
    pub fn chat_near(&self, row: usize) -> Option<&Chat> {
        let (above, below) = self.entries.split_at(row.min(self.entries.len()));
        below.iter().chain(above.iter().rev()).find_map(|entry| match entry {
            Entry::Heading(_) => None,
            Entry::Chat(index) => self.chats.get(*index),
        })
    }

    pub fn select(&mut self, party: &Party) {
        self.selected.0 = Some(party.chat_key());
        self.open = Some(party.chat_key());
        self.arrange();
    }

    /// Moves the selection, and returns the person it lands on.
    pub fn step(&mut self, steps: isize, over_the_heading: bool) -> Option<Party> {
        let index = self.selected.1.map_or(0, |index| index.saturating_add_signed(steps));
        let index = index.min(self.entries.len().checked_sub(1)?);
        let may_land = |index: &usize| !over_the_heading || matches!(self.entries[*index], Entry::Chat(_));
        let above = (0..=index).rfind(may_land);
        let below = (index..self.entries.len()).find(may_land);
        let index = if steps < 0 { above.or(below) } else { below.or(above) }?;
        let party = match self.entries[index] {
            Entry::Heading(section) => {
                self.heading = section;
                None
            }
            Entry::Chat(chat) => Some(self.chats[chat].party.clone()),
        };
        self.selected = (party.as_ref().map(Party::chat_key), Some(index));
        party
    }

    pub fn toggle(&mut self, section: Section) {
        self.folds[section as usize].is_open = Some(!self.shows(section));
        self.arrange();
    }

    fn shows(&self, section: Section) -> bool {
        let fold = &self.folds[section as usize];
        fold.is_open.unwrap_or(fold.count <= SHOWN_UNASKED)
    }

    fn arrange(&mut self) {
        for section in SECTIONS {
            self.folds[section as usize].count =
                self.chats.iter().filter(|chat| section_of(chat) == Some(section)).count();
        }
        let is_selected = |chat: &Chat| self.selected.0.as_ref().is_some_and(|key| chat.is(key));
        let those = |wanted: &dyn Fn(&Chat) -> bool| -> Vec<Entry> {
            self.chats
                .iter()
                .enumerate()
                .filter(|(_, chat)| wanted(chat))
                .map(|(index, _)| Entry::Chat(index))
                .collect()
        };
        let headed =
            SECTIONS.into_iter().filter(|section| self.folds[*section as usize].count > 0).flat_map(|section| {
                let members =
                    those(&|chat| section_of(chat) == Some(section) && (self.shows(section) || is_selected(chat)));
                [Entry::Heading(section)].into_iter().chain(members)
            });
        let mut others = those(&|chat| section_of(chat).is_none() && (!is_dismissed(chat) || is_selected(chat)));
        let has_row = |chat: &Chat| {
            is_conversation(chat)
                || self.open.as_ref().is_some_and(|key| chat.is(key))
                || (!self.kept.is_empty() && self.kept.contains(&chat.party.chat_key()))
        };
        let count = others.len();
        others.retain(|entry| matches!(entry, Entry::Chat(index) if has_row(&self.chats[*index])));
        let leaves_contacts_out = others.len() < count;
        others.sort_by_key(|entry| !matches!(entry, Entry::Chat(index) if self.chats[*index].pinned));
        let entries: Vec<Entry> = headed.chain(others).collect();
        self.selected.1 = entries.iter().position(|entry| match entry {
            Entry::Heading(section) => self.selected.0.is_none() && *section == self.heading,
            Entry::Chat(index) => is_selected(&self.chats[*index]),
        });
        self.entries = entries;
        self.leaves_contacts_out = leaves_contacts_out;
    }

    pub fn keep_selection_in_view(&mut self, height: u16) {
        let shown = (usize::from(height) / ROWS_OF_AN_ENTRY).max(1);
        let selected = self.selected.1.unwrap_or(self.top);
        self.top = self
            .top
            .clamp((selected + 1).saturating_sub(shown), selected)
            .min(self.entries.len().saturating_sub(shown));
    }
}
