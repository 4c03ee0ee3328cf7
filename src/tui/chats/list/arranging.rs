//! Which chats have a row, and in what order. A chat that changes moves alone.

use super::all::Recency;
use super::{ChatList, Entry, SECTIONS, Section, is_conversation, is_dismissed, section_of};

/// The parts of the list, from the top down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Band {
    Strangers(Section),
    Pinned,
    Others,
}

/// Rows sort as they show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    band: Band,
    /// `None` for the heading.
    chat: Option<Recency>,
}

impl Row {
    fn heading(section: Section) -> Self {
        Self { band: Band::Strangers(section), chat: None }
    }

    /// That of its chat.
    pub fn index(&self) -> Option<usize> {
        self.chat.map(|(_, index)| index)
    }

    pub fn entry(&self) -> Entry {
        match (self.index(), self.band) {
            (Some(index), _) => Entry::Chat(index),
            (None, Band::Strangers(section)) => Entry::Heading(section),
            (None, _) => Entry::Heading(Section::default()),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Placement {
    section: Option<Section>,
    row: Option<Row>,
    /// A contact who has no row for want of a conversation.
    is_left_out: bool,
}

impl ChatList {
    /// Places every chat.
    pub(super) fn arrange(&mut self) {
        self.exceptions = self.selected_and_open();
        for section in SECTIONS {
            let count = self.chats().filter(|chat| section_of(chat) == Some(section)).count();
            self.folds[section as usize].count = count;
        }
        self.placements = (0..self.all.count()).map(|index| self.placement(index)).collect();
        self.contacts_left_out = self.placements.iter().filter(|it| it.is_left_out).count();
        let headings = SECTIONS.into_iter().filter(|section| self.folds[*section as usize].count > 0).map(Row::heading);
        self.rows = headings.chain(self.placements.iter().filter_map(|it| it.row)).collect();
        self.rows.sort();
        self.find_selection();
    }

    /// Places these chats again, with those that are or were selected or open.
    pub(super) fn rearrange(&mut self, changed: &[usize]) {
        let look = |list: &Self| SECTIONS.map(|section| (list.folds[section as usize].count > 0, list.shows(section)));
        let before = look(self);
        let former = self.exceptions;
        self.exceptions = self.selected_and_open();
        self.placements.resize(self.all.count(), Placement::default());
        for index in changed.iter().copied().chain(former.into_iter().chain(self.exceptions).flatten()) {
            self.place(index);
            // A heading has come or gone, or its section has folded or opened.
            if look(self) != before {
                return self.arrange();
            }
        }
        self.find_selection();
    }

    fn selected_and_open(&self) -> [Option<usize>; 2] {
        [&self.selected.0, &self.open].map(|key| self.all.index_of(key.as_ref()?))
    }

    fn place(&mut self, index: usize) {
        let new = self.placement(index);
        let old = std::mem::replace(&mut self.placements[index], new);
        if let Some(section) = old.section {
            self.folds[section as usize].count -= 1;
        }
        if let Some(section) = new.section {
            self.folds[section as usize].count += 1;
        }
        self.contacts_left_out = self.contacts_left_out + usize::from(new.is_left_out) - usize::from(old.is_left_out);
        if old.row == new.row {
            return;
        }
        if let Some(at) = old.row.and_then(|row| self.rows.binary_search(&row).ok()) {
            self.rows.remove(at);
        }
        if let Some(row) = new.row {
            self.rows.insert(self.rows.partition_point(|other| *other < row), row);
        }
    }

    fn placement(&self, index: usize) -> Placement {
        let chat = self.all.at(index);
        let [is_selected, is_open] = self.exceptions.map(|it| it == Some(index));
        let section = section_of(chat);
        let (band, is_hidden) = match section {
            Some(section) => (Band::Strangers(section), !self.shows(section)),
            None if chat.pinned => (Band::Pinned, is_dismissed(chat)),
            None => (Band::Others, is_dismissed(chat)),
        };
        let is_left_out = !(is_conversation(chat) || is_open || self.kept.contains(&chat.party.chat_key()));
        let has_row = (is_selected || !is_hidden) && !is_left_out;
        Placement { section, row: has_row.then(|| Row { band, chat: Some(self.all.recency(index)) }), is_left_out }
    }

    fn find_selection(&mut self) {
        let row = match &self.selected.0 {
            Some(key) => self.all.index_of(key).and_then(|index| self.placements[index].row),
            None => Some(Row::heading(self.heading)),
        };
        self.selected.1 = row.and_then(|row| self.rows.binary_search(&row).ok());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::Chat;
    use crate::oceanbus::OpenId;
    use crate::profile::Person;
    use crate::profile::roster::{Contact, ContactId};

    fn any_chat(random: &mut fastrand::Rng, last_message: i64) -> Chat {
        let number = random.usize(..16);
        let id = ContactId::new(format!("c{number}"));
        let contact = (number < 5).then(|| Contact { id, ..Contact::default() }.into());
        let mut chat = Chat::new(Person { contact, addresses: vec![OpenId::new(format!("address{number}"))] });
        for flag in [&mut chat.blocked, &mut chat.muted, &mut chat.pinned, &mut chat.written_to, &mut chat.has_deal] {
            *flag = random.u8(..5) == 0;
        }
        chat.unread = random.u32(..3);
        chat.last_message = if random.bool() { last_message } else { 0 };
        chat
    }

    #[test]
    fn moving_one_chat_at_a_time_gives_what_arranging_them_all_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut list = ChatList::default();
        for step in 1..5_000 {
            let chat = any_chat(&mut random, step);
            match random.u8(..20) {
                0 => list.toggle(*random.choice(&SECTIONS).unwrap()),
                1..5 => list.select(&chat.party),
                5 if step > 2_500 => list.keep(chat.party.chat_key()),
                6 if step % 10 == 0 => list = ChatList::default(),
                _ => list.update(vec![chat, any_chat(&mut random, step)]),
            }
            let state = |list: &ChatList| {
                (list.rows.clone(), list.selected.1, list.contacts_left_out, list.folds.each_ref().map(|it| it.count))
            };
            let moved = state(&list);
            list.arrange();
            assert_eq!(moved, state(&list), "step {step}");
            let unread = list.chats().filter(|chat| !chat.blocked && !chat.muted).map(|chat| chat.unread).sum::<u32>();
            assert_eq!(list.unread(), unread);
        }
    }
}
