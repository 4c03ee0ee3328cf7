//! One page of the chats in which something has been said, without a look at the others.

use super::chat_list::{Chat, chat_with};
use crate::error::Result;
use crate::messaging::model::ConversationId;
use crate::messaging::{self, Party, conversation_id};
use crate::oceanbus::OpenId;
use crate::ops::PageRange;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::roster::Roster;
use crate::profile::{Context, Person};

/// The latest first, and how many there are. Every group is among them.
pub(super) fn latest_chats(cx: &Context, unread_only: bool, range: PageRange) -> Result<(Vec<Chat>, usize)> {
    messaging::remove_expired(cx)?;
    let roster = cx.roster();
    let (visible, among) = Db::visible_conversations("c.key", &cx.visibility()?)?;
    let is_in = |list| format!("address IN (SELECT value FROM json_each({list}))");
    let is_wanted = if unread_only { format!("(unread > 0 OR {})", is_in("?2")) } else { "?2 NOT NULL".into() };
    let listed = format!(
        "SELECT kind, address, last_message FROM conversations c
         WHERE kind = 'person' AND last_message > 0 AND {visible} AND {is_wanted} AND NOT {}
         UNION ALL
         SELECT kind, address, last_message FROM groups CROSS JOIN conversations c ON kind = 'group' AND address = id
         WHERE {visible} AND {is_wanted}",
        is_in("?3")
    );
    cx.read(|db| {
        let Merged { unread, earlier } = Merged::read(db, &roster)?;
        let (most, skip) = range.limit_and_offset();
        let total = db.count(&format!("SELECT count(*) FROM ({listed})"), (&among, Json(&unread), Json(&earlier)))?;
        let some = format!("{listed} ORDER BY last_message DESC LIMIT ?4 OFFSET ?5");
        let params = (&among, Json(&unread), Json(&earlier), most, skip);
        let mut chats = Vec::new();
        for conversation in db.all(&some, params, |row| Ok(conversation_id(row, 0)))? {
            let party: Party = match conversation {
                ConversationId::Person(address) => Person::at(&roster, &address).into(),
                ConversationId::Group(id) => db.stored_group(&id)?.into(),
            };
            chats.push(chat_with(cx, party)?);
        }
        Ok((chats, total))
    })
}

/// A person with several addresses is listed once, at the one that has the latest message.
#[derive(Default)]
struct Merged {
    /// That address, if any of theirs has something unread.
    unread: Vec<OpenId>,
    /// Their other addresses.
    earlier: Vec<OpenId>,
}

impl Merged {
    fn read(db: &Db, roster: &Roster) -> Result<Self> {
        let mut merged = Self::default();
        for contact in roster.contacts().filter(|contact| contact.open_ids.len() > 1) {
            let is_theirs = |address: &&OpenId| roster.owner(address).is_some_and(|owner| owner.id == contact.id);
            let addresses: Vec<_> = contact.open_ids.iter().filter(is_theirs).collect();
            let sql = "SELECT address, unread > 0 FROM conversations
                       WHERE address IN (SELECT value FROM json_each(?)) AND +kind = 'person' ORDER BY last_message";
            let mut theirs: Vec<(OpenId, bool)> =
                db.all(sql, [Json(addresses)], |row| Ok((row.get(0)?, row.get(1)?)))?;
            let has_unread = theirs.iter().any(|(_, has_unread)| *has_unread);
            merged.unread.extend(theirs.pop().filter(|_| has_unread).map(|(latest, _)| latest));
            merged.earlier.extend(theirs.into_iter().map(|(address, _)| address));
        }
        Ok(merged)
    }
}
