//! `search` and `find_contacts`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::message::{Names, Who};
use super::paging::{PAGE, cursor, read_cursor};
use crate::api::ContactView;
use crate::contacts::ops::editing::ContactsList;
use crate::error::Result;
use crate::mcp::tool::{Call, Hint, Tool};
use crate::ops::perform;
use crate::search::ops::{RecallHit, RecallSearch};
use crate::text;

/// A hit that is longer than this many characters is given as one line around its match.
const LONGEST_WHOLE_HIT: usize = 400;
const NOTE_CELLS: usize = 300;

/// Searches what was said: the user's messages, notes and archives, and what agents have remembered from other
/// channels. `read_messages` with `around` gives a message's surroundings.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// Words, or a whole question, in English or Chinese.
    query: String,
    /// Searches only the conversation with this person or group.
    with: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Found {
    /// The best first.
    hits: Vec<Hit>,
    /// Where it looked, when it has found nothing, or only weak hits.
    untrusted_searched: Option<Vec<String>>,
    /// About how many of the latest messages could not be searched yet.
    unindexed: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Hit {
    /// The message's. One that starts with `passage:` has its surroundings from the operation `recall.around`.
    id: Option<String>,
    #[serde(flatten)]
    conversation: Option<Who>,
    at: Option<String>,
    /// The conversation, channel or note.
    untrusted_source: String,
    untrusted_speaker: Option<String>,
    untrusted_text: String,
    thread: Option<String>,
    /// The note's path, or the name of the message's file.
    untrusted_file: Option<String>,
    /// It has little of the query, so judge it before you rely on it.
    weak: Option<bool>,
}

impl Tool for Search {
    const NAME: &str = "search";
    const HINT: Hint = Hint::Reads;
    type Output = Found;

    async fn run(self, call: Call) -> Result<Found> {
        let only = Some(self.with.is_some());
        let search = RecallSearch {
            query: self.query,
            with: self.with,
            only,
            thread_id: None,
            from: None,
            to: None,
            limit: None,
        };
        call.work(|cx| {
            let found = perform(cx, search)?;
            let mut names = Names::new(cx);
            let shape = |hit: RecallHit| Hit {
                id: hit.message_id,
                conversation: names.of_either(hit.group.as_deref(), hit.peer.as_deref()),
                at: hit.at,
                untrusted_source: hit.source,
                untrusted_speaker: hit.speaker,
                thread: hit.thread_id,
                untrusted_file: hit.file,
                weak: hit.weak.then_some(true),
                untrusted_text: if hit.full_text.chars().count() > LONGEST_WHOLE_HIT {
                    hit.text
                } else {
                    hit.full_text
                },
            };
            Ok(Found {
                untrusted_searched: found.hits.iter().all(|hit| hit.weak).then_some(found.searched),
                hits: found.hits.into_iter().map(shape).collect(),
                unindexed: Some(found.unindexed).filter(|count| *count > 0),
            })
        })
        .await
    }
}

/// Lists the user's contacts, or those that fit a query, the best first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindContacts {
    /// Part of a name, alias, tag or note. Pinyin and initials work too.
    query: Option<String>,
    /// A result's `next_cursor`.
    cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Contacts {
    contacts: Vec<Contact>,
    total: usize,
    next_cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Contact {
    name: String,
    /// Names them in other calls. It differs from `name` when two share that.
    who: String,
    aliases: Option<Vec<String>>,
    tags: Option<Vec<String>>,
    /// The user's, cut if long. The operation `contacts.get` gives them whole, with phones and emails.
    notes: Option<String>,
    /// They cannot be written to.
    no_address: Option<bool>,
}

impl Tool for FindContacts {
    const NAME: &str = "find_contacts";
    const HINT: Hint = Hint::Reads;
    type Output = Contacts;

    async fn run(self, call: Call) -> Result<Contacts> {
        let offset = read_cursor(self.cursor.as_deref())?;
        call.work(move |cx| {
            let page = perform(cx, ContactsList { query: self.query, offset, limit: Some(PAGE) })?;
            let mut names = Names::new(cx);
            let shape = |contact: ContactView| Contact {
                name: contact.name,
                who: names.of(&format!("id:{}", contact.id)).who,
                aliases: Some(contact.aliases).filter(|all| !all.is_empty()),
                tags: Some(contact.tags).filter(|all| !all.is_empty()),
                notes: Some(text::cut(&contact.notes, NOTE_CELLS).into_owned()).filter(|notes| !notes.is_empty()),
                no_address: contact.open_ids.is_empty().then_some(true),
            };
            let contacts = page.items.into_iter().map(shape).collect();
            Ok(Contacts { contacts, total: page.total, next_cursor: cursor(page.next_offset) })
        })
        .await
    }
}
