//! Keeping a list of chats up to date, by reading only those that may have changed.

use std::collections::HashSet;
use std::sync::Arc;

use super::chat_list::{Chat, ChatKey, chats, shared_names};
use crate::error::Result;
use crate::messaging;
use crate::messaging::Party;
use crate::messaging::model::{ConversationId, Position};
use crate::profile::database::Db;
use crate::profile::roster::Roster;
use crate::profile::{Context, Person};

/// The state of the profile that a list is up to date with.
#[derive(Clone)]
pub struct Bookmark {
    roster: Arc<Roster>,
    shared_names: Arc<HashSet<String>>,
    event: i64,
    message: Position,
    /// Saving a draft logs no event.
    drafts: HashSet<(ConversationId, i64)>,
}

/// The chats come without their previews, which only those that show need.
pub enum ChatChanges {
    /// A whole new list, the latest first.
    All(Vec<Chat>),
    /// Those that may have changed or are new, the latest last, and those that have no place in the list.
    Some { listed: Vec<Chat>, unlisted: Vec<ChatKey> },
}

/// What has changed since a bookmark, and the next one. A change of the roster may move any chat, so it gives them all.
/// Only for the user, who sees everyone.
pub fn chats_since(cx: &Context, since: Option<&Bookmark>) -> Result<(ChatChanges, Bookmark)> {
    messaging::remove_expired(cx)?;
    let roster = cx.roster();
    let since = since.filter(|since| Arc::ptr_eq(&since.roster, &roster));
    let shared_names = since.map_or_else(|| Arc::new(shared_names(&roster)), |since| since.shared_names.clone());
    let (changes, now) = cx.read(|db| {
        let drafts = db.draft_times()?.into_iter().collect();
        let now = Bookmark { roster, shared_names, event: db.last_event()?, message: db.last_position()?, drafts };
        let changes = since.map(|since| changes_between(db, since, &now)).transpose()?.flatten();
        Ok((changes, now))
    })?;
    // What changes between the bookmark and this reading is read again the next time.
    Ok((changes.map_or_else(|| chats(cx).map(ChatChanges::All), Ok)?, now))
}

/// `None` if the log no longer reaches back that far.
fn changes_between(db: &Db, since: &Bookmark, now: &Bookmark) -> Result<Option<ChatChanges>> {
    let Some(mut changed) = db.conversations_logged_after(since.event)? else { return Ok(None) };
    // A group shows its members by the names that they last gave, wherever that was.
    let people: HashSet<_> = changed.iter().filter_map(ConversationId::peer).cloned().collect();
    for address in people {
        changed.extend(db.groups_with(&address)?.into_iter().map(ConversationId::Group));
    }
    changed.extend(db.conversations_written_after(since.message)?);
    changed.extend(since.drafts.symmetric_difference(&now.drafts).map(|(conversation, _)| conversation.clone()));
    let (mut listed, unlisted) = read_chats(db, &now.roster, changed)?;
    for chat in &mut listed {
        chat.has_namesake = chat.party.contact().is_some_and(|contact| now.shared_names.contains(&contact.name));
    }
    listed.sort_by_key(|chat| chat.last_message);
    Ok(Some(ChatChanges::Some { listed, unlisted }))
}

/// The chats that these conversations are in, the latest first, without their previews.
pub fn chats_of(cx: &Context, conversations: Vec<ConversationId>) -> Result<Vec<Chat>> {
    messaging::remove_expired(cx)?;
    let roster = cx.roster();
    let mut chats = cx.read(|db| read_chats(db, &roster, conversations))?.0;
    chats.sort_by_key(|chat| -chat.last_message);
    Ok(chats)
}

/// Each once: those that have a place in the list, and the keys of the others.
fn read_chats(db: &Db, roster: &Roster, conversations: Vec<ConversationId>) -> Result<(Vec<Chat>, Vec<ChatKey>)> {
    let mut listed = Vec::new();
    let mut unlisted = Vec::new();
    let mut seen = HashSet::new();
    for conversation in conversations.into_iter().collect::<HashSet<_>>() {
        let party: Party = match conversation {
            ConversationId::Person(address) => Person::at(roster, &address).into(),
            ConversationId::Group(id) => match db.group(&id)? {
                Some(group) => group.into(),
                None => {
                    unlisted.push(ChatKey::Group(id));
                    continue;
                }
            },
        };
        if seen.insert(party.chat_key()) {
            let chat = Chat::read(db, roster, party)?;
            if chat.is_listed() {
                listed.push(chat);
            } else {
                unlisted.push(chat.party.chat_key());
            }
        }
    }
    Ok((listed, unlisted))
}
