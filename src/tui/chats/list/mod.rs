//! The list of conversations. Its selection follows a person, not a row, so the list may re-sort beneath it.

mod all;
mod arranging;
mod view;

use std::collections::HashSet;
use std::sync::Arc;

use all::AllChats;
use arranging::{Placement, Row};

use crate::client::{Chat, ChatKey};
use crate::messaging::Party;
use crate::messaging::model::{ConversationId, Group, GroupId};
use crate::text;

/// A larger section starts out folded, so that strangers cannot push friends off the screen.
const SHOWN_UNASKED: usize = 3;
const ROWS_OF_AN_ENTRY: usize = 2;

/// Strangers stand under a heading that folds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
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
    all: AllChats,
    /// For each chat, by its index.
    placements: Vec<Placement>,
    /// In order.
    rows: Vec<Row>,
    /// The chats that were selected or open when they were last placed.
    exceptions: [Option<usize>; 2],
    /// These have a row even without a conversation: the open one, and those who are kept until the screen closes.
    open: Option<ChatKey>,
    kept: HashSet<ChatKey>,
    contacts_left_out: usize,
    folds: [Fold; SECTIONS.len()],
    /// The heading that was last selected.
    heading: Section,
    /// The selected chat, or `None` for that heading, and where that is among the rows.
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
    /// The latest first.
    pub fn chats(&self) -> impl Iterator<Item = &Chat> {
        self.all.latest_first()
    }

    /// The unread messages outside muted and blocked conversations. A muted group with a mention counts as one.
    pub fn unread(&self) -> u32 {
        self.all.unread()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether any contact is without a row.
    pub fn leaves_contacts_out(&self) -> bool {
        self.contacts_left_out > 0
    }

    /// Gives someone a row although nothing has been written yet.
    pub fn keep(&mut self, key: ChatKey) {
        let index = self.all.index_of(&key);
        if self.kept.insert(key) {
            self.rearrange(index.as_slice());
        }
    }

    pub fn replace(&mut self, chats: Vec<Chat>) {
        let before = self.selected.1;
        self.all = AllChats::new(chats);
        self.arrange();
        self.hold_selection_still(before);
    }

    /// Takes in chats that have changed or are new.
    pub fn update(&mut self, changed: Vec<Chat>) {
        let before = self.selected.1;
        let indices: Vec<_> = changed.into_iter().map(|chat| self.all.put(chat)).collect();
        self.rearrange(&indices);
        self.hold_selection_still(before);
    }

    /// In a scrolled list the selection keeps its row on the screen.
    fn hold_selection_still(&mut self, before: Option<usize>) {
        if let Some((before, after)) = before.zip(self.selected.1)
            && self.top > 0
        {
            self.top = (self.top + after).saturating_sub(before);
        }
    }

    fn chat_in(&self, row: &Row) -> Option<&Chat> {
        row.index().map(|index| self.all.at(index))
    }

    /// The next unmuted chat with unread messages, going down from the selection and round. Folded ones are last.
    pub fn next_unread(&self) -> Option<&Chat> {
        let (above, below) = self.rows.split_at(self.selected.1.map_or(0, |index| index + 1));
        let listed = below.iter().chain(above).filter_map(|row| self.chat_in(row));
        listed.chain(self.chats()).find(|chat| chat.unread > 0 && (!chat.muted || chat.has_mention) && !chat.blocked)
    }

    pub fn get(&self, key: &ChatKey) -> Option<&Chat> {
        self.all.get(key)
    }

    /// The chat that a person's messages are in, which is another contact's when that one owns their address.
    pub fn find(&self, party: impl Into<Party>) -> Option<&Chat> {
        let party = party.into();
        self.get(&party.chat_key()).or_else(|| self.get(&ChatKey::Stranger(party.addresses().first()?.clone())))
    }

    pub fn with_conversation(&self, conversation: &ConversationId) -> Option<&Chat> {
        self.get(&match conversation {
            ConversationId::Person(address) => ChatKey::Stranger(address.clone()),
            ConversationId::Group(id) => ChatKey::Group(id.clone()),
        })
    }

    pub fn group(&self, id: &GroupId) -> Option<&Arc<Group>> {
        self.get(&ChatKey::Group(id.clone()))?.party.group()
    }

    pub fn selected(&self) -> Option<Entry> {
        self.rows.get(self.selected.1?).map(Row::entry)
    }

    pub fn selected_row(&self) -> usize {
        self.selected.1.unwrap_or(0)
    }

    /// The first chat from this row down, or else the last one.
    pub fn chat_near(&self, row: usize) -> Option<&Chat> {
        let (above, below) = self.rows.split_at(row.min(self.rows.len()));
        below.iter().chain(above.iter().rev()).find_map(|row| self.chat_in(row))
    }

    pub fn select(&mut self, party: &Party) {
        self.selected.0 = Some(party.chat_key());
        self.open = Some(party.chat_key());
        self.rearrange(&[]);
    }

    /// Moves the selection, and returns the person it lands on.
    pub fn step(&mut self, steps: isize, over_the_heading: bool) -> Option<Party> {
        let index = self.selected.1.map_or(0, |index| index.saturating_add_signed(steps));
        let index = index.min(self.rows.len().checked_sub(1)?);
        let may_land = |index: &usize| !over_the_heading || matches!(self.rows[*index].entry(), Entry::Chat(_));
        let above = (0..=index).rfind(may_land);
        let below = (index..self.rows.len()).find(may_land);
        let index = if steps < 0 { above.or(below) } else { below.or(above) }?;
        let party = match self.rows[index].entry() {
            Entry::Heading(section) => {
                self.heading = section;
                None
            }
            Entry::Chat(chat) => Some(self.all.at(chat).party.clone()),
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

    /// Those that still lack a preview, among the rows in view and one other.
    pub fn wanting_previews(&mut self, height: u16, other: Option<ChatKey>) -> Vec<Chat> {
        let most = usize::from(height).div_ceil(ROWS_OF_AN_ENTRY) + SECTIONS.len();
        let in_view = self.rows.iter().skip(self.top).take(most).filter_map(Row::index);
        let other = other.and_then(|key| self.all.index_of(&key));
        in_view.chain(other).filter_map(|index| self.all.wanting_preview(index)).collect()
    }

    pub fn set_previews(&mut self, previewed: Vec<Chat>) {
        for chat in previewed {
            self.all.set_preview(chat);
        }
    }

    pub fn keep_selection_in_view(&mut self, height: u16) {
        let shown = (usize::from(height) / ROWS_OF_AN_ENTRY).max(1);
        let selected = self.selected.1.unwrap_or(self.top);
        self.top =
            self.top.clamp((selected + 1).saturating_sub(shown), selected).min(self.rows.len().saturating_sub(shown));
    }
}
