//! Writing to someone. Whatever goes out is first an outbox row; `network` takes it from there.

use super::record::{as_text, record};
use super::{Person, Service};
use crate::chat::{Delivery, Direction, Event, Message, Position, ThreadKey, event};
use crate::error::{Error, Result};
use crate::store::{Db, Draft, Fact, Parcel};
use crate::wire::thread::ThreadAction;
use crate::wire::{Content, OpenId, api, content};
use crate::{private_file, text};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    OutsideThreads,
    Thread(ThreadKey),
    /// The person's most recently active thread, if there is one.
    LatestThread,
}

impl Service {
    /// Queues text. `signed` is a name to go with a message outside threads.
    pub fn send_text(&self, person: &Person, text: &str, route: Route, signed: Option<&str>) -> Result<Message> {
        self.write(|db| self.post_text(db, person, text, route, signed))
    }

    /// Queues a draft and forgets it, in one step. `owner` is the person as the draft was saved for them.
    pub fn send_draft(&self, person: &Person, owner: &Person, draft: &Draft) -> Result<Message> {
        self.write(|db| {
            db.save_draft(&owner.addresses, &Draft { thread: draft.thread, text: String::new() })?;
            self.post_text(db, person, &draft.text, draft.thread.map_or(Route::OutsideThreads, Route::Thread), None)
        })
    }

    /// Queues content exactly as given.
    pub fn send_raw(&self, person: &Person, content: &str) -> Result<Message> {
        refuse_blank(content)?;
        self.refuse_raw_step_of_agent(content)?;
        self.write(|db| {
            let message = self.post_for_user(db, person, person.address()?, content)?;
            if let Some(key) = message.deal_key() {
                self.follow_up(db, key)?;
            }
            Ok(message)
        })
    }

    /// Whether a message to this person would be the user's first.
    pub fn is_first_message(&self, person: &Person) -> Result<bool> {
        self.read(|db| {
            let peers: Result<Vec<_>> = person.addresses.iter().map(|address| db.peer(address)).collect();
            Ok(!peers?.into_iter().flatten().any(|peer| peer.written_to))
        })
    }

    /// The queued and failed messages, oldest first.
    pub fn outbox(&self) -> Result<Vec<Message>> {
        self.read(|db| db.unsent_messages())
    }

    pub fn count_unsent(&self) -> Result<u32> {
        self.read(|db| db.count_unsent())
    }

    /// The one unsent message whose id holds `part`.
    pub fn find_unsent(&self, part: &str) -> Result<Message> {
        let mut found = self.outbox()?;
        found.retain(|message| !part.is_empty() && message.id.contains(part));
        match (found.pop(), found.len()) {
            (Some(message), 0) => Ok(message),
            (None, _) => Err(Error::failed(phrase!("error.not_in_outbox", id = text::inert_line(part)))),
            (_, others) => Err(Error::failed(phrase!("error.ambiguous_message", count = others + 1, id = part))),
        }
    }

    /// Queues a failed message again, under the same id.
    pub fn retry(&self, position: Position) -> Result<Message> {
        self.write(|db| {
            let message = unsent(db, position)?;
            db.set_failure(&message.id, None)?;
            if message.delivery != Delivery::Queued {
                super::threads::repeat(db, &message)?;
                self.retry_move(db, &message)?;
                self.retry_step(db, &message)?;
            }
            db.log(Event::about(event::MESSAGE_QUEUED, &message.peer, Some(position)))?;
            unsent(db, position)
        })
    }

    /// Takes an unsent message out of the outbox and history, and undoes what it did to its thread, meeting or deal.
    pub fn discard(&self, position: Position) -> Result<Message> {
        self.write(|db| {
            let message = unsent(db, position)?;
            db.remove_message(position)?;
            if let Some(key) = message.thread_key() {
                super::threads::replay(db, key)?;
            }
            self.revise_meetings(db, &message)?;
            self.discard_step(db, &message)?;
            db.log(Event::about(event::MESSAGE_DISCARDED, &message.peer, Some(position)))?;
            Ok(message)
        })
    }

    /// Undoes what a message did to its thread, meeting or deal, once the server has refused it for good.
    pub(super) fn undo_refused(&self, db: &Db, message: &Message) -> Result<()> {
        self.revise_deal(db, message)?;
        self.revise_meetings(db, message)?;
        if let Some(thread) = message.thread_key() {
            super::threads::replay(db, thread)?;
        }
        Ok(())
    }

    /// Writes text that could not be queued to a file of its own, and returns its path.
    pub fn keep_unsent_text(&self, text: &str) -> Result<std::path::PathBuf> {
        let folder = self.folder().join("unsent");
        let path = folder.join(format!("{}.txt", chrono::Local::now().format("%Y%m%d-%H%M%S%.6f")));
        let kept = private_file::create_folder(&folder).and_then(|()| private_file::replace(&path, text.as_bytes()));
        kept.map_err(Error::at(&path))?;
        Ok(path)
    }

    fn post_text(&self, db: &Db, person: &Person, text: &str, route: Route, signed: Option<&str>) -> Result<Message> {
        refuse_blank(text)?;
        let thread = match route {
            Route::OutsideThreads => None,
            Route::Thread(key) => Some(super::threads::stored(db, key)?),
            Route::LatestThread => db.recent_threads(&person.addresses, true, 1)?.pop(),
        };
        match thread {
            Some(thread) => self.post_in_thread(db, person, &thread, ThreadAction::Reply { text: text.to_owned() }),
            None => self.post_for_user(db, person, person.address()?, &content::write_text(text, signed)),
        }
    }

    pub(super) fn post_for_user(&self, db: &Db, person: &Person, to: &OpenId, content: &str) -> Result<Message> {
        let length = api::length(content);
        if length > api::MAX_CONTENT {
            return Err(Error::failed(phrase!("error.too_long", length = length, most = api::MAX_CONTENT)));
        }
        if self.actor().automatic {
            self.count_automatic_message(db, person, to)?;
        } else {
            db.set_written_to(to)?;
            // An agent on the gateway may be answering automatically too.
            if self.agent.borrow().is_none() {
                super::automation::end_silence(db, to)?;
            }
        }
        self.post_by(self.agent.borrow().clone(), db, person, to, content)
    }

    /// Queues what the client says unasked.
    pub(super) fn post(&self, db: &Db, person: &Person, to: &OpenId, content: &str) -> Result<Message> {
        self.post_by(None, db, person, to, content)
    }

    fn post_by(&self, agent: Option<String>, db: &Db, person: &Person, to: &OpenId, content: &str) -> Result<Message> {
        let id = format!("msg_{}_{}", db.now.timestamp_millis(), uuid::Uuid::new_v4());
        let unsaved = Message { agent, ..as_text(Direction::Out, id, to, content, db.now) };
        let form = Content::read(content);
        let is_history = !matches!(form, Content::Status { .. });
        let message = if is_history { record(db, person, unsaved, &form)? } else { unsaved };
        let position = is_history.then_some(message.position);
        // Only the server knows whether `myOpenId` is ours, so it is tried until the server says no.
        let from = match person.contact.as_ref().and_then(|contact| contact.my_open_id.clone()) {
            Some(theirs) if db.fact(Fact::ForeignAddress(theirs.as_str()))? == 0 => theirs,
            _ => self.identity()?.openid.clone(),
        };
        let client_msg_id = message.id.clone();
        db.enqueue(&Parcel { client_msg_id, message: position, from, to: to.clone(), content: content.to_owned() })?;
        Ok(message)
    }
}

fn refuse_blank(text: &str) -> Result<()> {
    if text.trim().is_empty() { Err(Error::usage(phrase!("error.empty_message"))) } else { Ok(()) }
}

fn unsent(db: &Db, position: Position) -> Result<Message> {
    let message =
        db.message(position)?.filter(|message| matches!(message.delivery, Delivery::Queued | Delivery::Failed(_)));
    message.ok_or_else(|| Error::failed(phrase!("error.already_sent")))
}
