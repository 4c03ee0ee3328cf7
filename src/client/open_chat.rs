//! The chat that the user has open: its page of messages, its drafts and its unread marks.

use super::timeline::{self, Timeline, Window};
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging::encryption::{self, Security};
use crate::messaging::model::{ConversationId, Position, TopicKey};
use crate::messaging::{Draft, Party};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::threads;
use crate::threads::rules::Thread;

const MAX_ACTIVE_TABS: usize = 50;
const RECENT_TABS: usize = 8;

/// What the message pane shows.
#[derive(Debug, Clone, Default)]
pub struct ChatPage {
    pub timeline: Timeline,
    /// The active threads and the latest others, oldest first.
    pub threads: Vec<Thread>,
    /// For each of the person's addresses.
    pub security: Vec<(OpenId, Security)>,
}

pub fn chat_page(cx: &Context, window: &Window) -> Result<ChatPage> {
    let mut security = Vec::new();
    for address in window.conversations.iter().filter_map(ConversationId::peer) {
        security.push((address.clone(), encryption::security(cx, address)?));
    }
    let page = cx.read(|db| {
        let mut threads = db.recent_threads(&window.conversations, true, MAX_ACTIVE_TABS)?;
        threads.extend(db.recent_threads(&window.conversations, false, RECENT_TABS)?);
        if let Some(key) = window.thread {
            threads.extend(db.thread(key)?);
        }
        threads.sort_by_key(|thread| thread.key);
        threads.dedup_by_key(|thread| thread.key);
        Ok(ChatPage { timeline: timeline::load(db, window)?, threads, security })
    })?;
    Ok(ChatPage { timeline: page.timeline.with_files(cx)?, ..page })
}

/// A party's drafts, the latest first.
pub fn drafts(cx: &Context, party: &Party) -> Result<Vec<(ConversationId, Draft)>> {
    cx.read(|db| db.drafts(&party.conversations()))
}

/// Empty text removes the draft.
pub fn save_draft(cx: &Context, party: &Party, draft: &Draft) -> Result<()> {
    cx.write(|db| db.save_draft(&party.conversations(), draft))
}

/// Reads all of a conversation up to a position, in threads and outside them.
pub fn mark_all_seen(cx: &Context, party: &Party, through: Position) -> Result<()> {
    let mut seen = Vec::new();
    for thread in threads::list_with(cx, party)? {
        if thread.unread > 0 {
            seen.push((Some(thread.key), through));
        }
    }
    seen.push((None, through));
    mark_seen(cx, party, &seen)
}

/// The user has seen each of these messages, which reads all before it in its thread, or outside threads.
pub fn mark_seen(cx: &Context, party: &Party, seen: &[(Option<TopicKey>, Position)]) -> Result<()> {
    cx.write(|db| {
        for conversation in &party.conversations() {
            let mut changed = false;
            for (thread, through) in seen {
                changed |= db.mark_read_through(conversation, *thread, *through)?;
            }
            if changed {
                db.log(Event::ConversationRead.within(conversation))?;
            }
        }
        Ok(())
    })
}
