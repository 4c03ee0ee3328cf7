//! Drafts as the screen has them, which may be a moment ahead of the database.

use std::time::{Duration, Instant};

use super::OpenChat;
use crate::client;
use crate::messaging::model::TopicKey;
use crate::messaging::{Draft, Party};
use crate::profile::Person;
use crate::tui::app::App;

/// A draft is saved this long after it first differs from the saved one.
const SAVE_AFTER: Duration = Duration::from_millis(400);

struct CachedDraft {
    party: Party,
    draft: Draft,
    unsaved: bool,
    /// It was put together from what is stored, and has not been edited since.
    is_joined: bool,
}

#[derive(Default)]
pub struct Drafts {
    /// The latest last.
    kept: Vec<CachedDraft>,
    pub save_at: Option<Instant>,
}

impl CachedDraft {
    /// Goes by the address that it is stored under, since the others may become someone else's when a merge is undone.
    fn is_with(&self, party: &Party) -> bool {
        self.party.conversations().first().is_some_and(|first| party.conversations().contains(first))
    }
}

impl Drafts {
    pub(super) fn touch(&mut self, now: Instant) {
        self.save_at.get_or_insert(now + SAVE_AFTER);
    }

    fn find(&self, party: &Party, thread: Option<TopicKey>) -> Option<usize> {
        self.kept.iter().position(|kept| kept.is_with(party) && kept.draft.topic == thread)
    }

    /// Whether the person's draft is as it was put together from the database, and nothing has been typed since.
    pub(super) fn is_as_stored(&self, party: &Party) -> bool {
        self.save_at.is_none() && self.kept.iter().any(|kept| kept.is_joined && kept.party.overlaps(party))
    }

    fn mark_unsaved(&mut self, party: &Party, thread: Option<TopicKey>) {
        if let Some(index) = self.find(party, thread) {
            self.kept[index].unsaved = true;
        }
    }

    pub fn text(&self, party: &Party, thread: Option<TopicKey>) -> &str {
        self.find(party, thread).map_or("", |index| &self.kept[index].draft.text)
    }

    /// Two contacts that were merged may each have had a draft for the same place, which become one.
    fn join(&mut self, party: &Party) {
        let mut joined: Vec<CachedDraft> = Vec::new();
        for mut kept in self.kept.extract_if(.., |kept| kept.is_with(party)) {
            kept.party = party.clone();
            if let Some(index) = joined.iter().position(|earlier| earlier.draft.topic == kept.draft.topic) {
                let earlier = joined.remove(index);
                kept.draft.text = [earlier.draft.text, kept.draft.text].join("\n").trim_matches('\n').to_owned();
                kept.unsaved |= earlier.unsaved;
            }
            kept.is_joined = !kept.unsaved;
            joined.push(kept);
        }
        self.kept.extend(joined);
    }

    pub fn set(&mut self, party: &Party, draft: Draft, unsaved: bool) {
        // After a merge there may be several, and one left behind would bring back a line that has been sent.
        self.kept.retain(|kept| !kept.is_with(party) || kept.draft.topic != draft.topic);
        self.kept.push(CachedDraft { party: party.clone(), draft, unsaved, is_joined: false });
    }
}

impl OpenChat {
    /// The person, with only the addresses whose drafts the compose box stands for.
    pub(super) fn draft_owner(&self) -> Party {
        let Some(mut owner) = self.chat.party.person().cloned() else { return self.chat.party.clone() };
        owner.addresses.retain(|address| !self.gained_addresses.contains(address));
        // A thread has one draft, whatever address it was saved under.
        if owner.addresses.is_empty() || self.target.is_some() { self.chat.party.clone() } else { owner.into() }
    }
}

impl App {
    /// Takes the compose box's text, and returns every draft that the database lacks.
    pub fn take_unsaved_drafts(&mut self) -> Vec<(Party, Draft)> {
        let drafts = &mut self.chats.drafts;
        if let Some(open) = &self.chats.open
            && drafts.save_at.take().is_some()
            && self.chats.edited.is_none()
        {
            drafts.set(&open.draft_owner(), Draft { topic: open.target, text: open.compose.text() }, true);
        }
        let unsaved = drafts.kept.iter_mut().filter_map(|kept| std::mem::take(&mut kept.unsaved).then_some(kept));
        unsaved.map(|kept| (kept.party.clone(), kept.draft.clone())).collect()
    }

    pub fn save_drafts(&mut self) {
        for (party, draft) in self.take_unsaved_drafts() {
            self.work(
                move |cx| Ok(client::save_draft(cx, &party, &draft).map_err(|error| (error, party, draft.topic))),
                |app, saved| {
                    let Err((error, party, thread)) = saved else { return };
                    app.chats.drafts.mark_unsaved(&party, thread);
                    app.show_error(&error);
                },
            );
        }
    }

    /// For when the database still has a draft that has gone out since.
    pub fn save_draft_again(&mut self, party: &Party, thread: Option<TopicKey>) {
        self.chats.drafts.mark_unsaved(party, thread);
        self.save_drafts();
    }

    /// Loads the open chat's drafts, and goes back to where the latest was being written.
    pub fn restore_drafts(&mut self) {
        let Some(party) = self.party() else { return };
        self.read(
            move |cx| Ok((client::drafts(cx, &party)?, party)),
            |app, (stored, party)| {
                let drafts = &mut app.chats.drafts;
                // The merge that joined them may have been undone.
                let had_joined = drafts.is_as_stored(&party);
                drafts.kept.retain(|kept| !kept.is_joined);
                for (conversation, draft) in stored {
                    let is_newer = |kept: &CachedDraft| {
                        kept.party.conversations().contains(&conversation) && kept.draft.topic == draft.topic
                    };
                    if !drafts.kept.iter().any(is_newer) {
                        let party = match conversation.peer() {
                            Some(address) => {
                                Person { contact: party.contact().cloned(), addresses: vec![address.clone()] }.into()
                            }
                            None => party.clone(),
                        };
                        drafts.kept.insert(0, CachedDraft { party, draft, unsaved: false, is_joined: false });
                    }
                }
                drafts.join(&party);
                if let Some(open) = &mut app.chats.open {
                    if had_joined && open.chat.is(&party.chat_key()) {
                        open.compose.set_text("");
                    }
                    open.gained_addresses.retain(|address| !party.addresses().contains(address));
                }
                // A jump to unread has chosen the tab already.
                let chosen = app.chats.open.as_ref().filter(|open| open.has_jumped).map(|open| open.tab);
                let mut fitting = drafts.kept.iter().filter(|kept| chosen.is_none_or(|tab| kept.draft.topic == tab));
                let latest = fitting.rfind(|kept| kept.is_with(&party) && !kept.draft.text.is_empty());
                if let Some((open, CachedDraft { draft, .. })) = app.chats.open.as_mut().zip(latest) {
                    open.compose.set_text(&draft.text);
                    open.tab = draft.topic;
                    open.target = draft.topic;
                    open.stale = true;
                }
            },
        );
    }
}
