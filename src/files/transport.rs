//! Whether a file can reach a party, by which way, and how large it may then be.

use super::status::size_in_words;
use super::wire;
use crate::error::{Error, Result};
use crate::i18n::Key;
use crate::messaging::Party;
use crate::messaging::encryption::{self, Budget};
use crate::messaging::model::{Attachment, LARGEST_FILE};
use crate::oceanbus::{OpenId, block_on, explain};
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

const BUDGET: StateKey = StateKey::Budget("files");

pub struct Transport {
    pub is_hub: bool,
    pub largest: u64,
}

impl Transport {
    pub fn to(cx: &Context, party: &Party) -> Result<Self> {
        let conversation = party.conversation()?;
        if !cx.store()?.is_in_transaction() {
            ask_server(cx, conversation.peer())?;
        }
        if let Some(address) = conversation.peer() {
            cx.read(|db| encryption::refuse_unless_protected(cx, db, address))?;
        }
        let is_hub = cx.read(|db| db.state(StateKey::ServerHasFiles))? > 0;
        if !is_hub {
            cx.read(refuse_past_the_budget)?;
        }
        let as_messages = wire::largest_file(cx.read(encryption::server_limit)?, recipients(party));
        Ok(Self { is_hub, largest: if is_hub { LARGEST_FILE } else { as_messages } })
    }

    pub fn admit(&self, size: u64) -> Result<()> {
        if size <= self.largest {
            return Ok(());
        }
        let key = if self.is_hub { key!("file.too_large") } else { key!("file.too_large_for_server") };
        Err(too_large(key, size, self.largest))
    }
}

fn recipients(party: &Party) -> usize {
    party.group().map_or(1, |group| group.others().len())
}

/// Files must not use up the sends that a server allows a day, or text would have to wait for tomorrow.
fn refuse_past_the_budget(db: &Db) -> Result<()> {
    let now = db.now.timestamp_millis();
    let wait = chrono::Duration::milliseconds(Budget::FILES.ready_at(db.state(BUDGET)?, now) - now);
    if wait > chrono::Duration::zero() {
        return Err(Error::failed(phrase!("file.enough_for_today", minutes = wait.num_minutes() + 1)));
    }
    Ok(())
}

/// Takes what a file will cost out of the budget.
pub fn charge(db: &Db, party: &Party, attachment: &Attachment) -> Result<()> {
    if attachment.is_on_hub {
        return Ok(());
    }
    let sends = wire::sends_for(attachment.size, encryption::server_limit(db)?, recipients(party));
    db.set_state(BUDGET, Budget::FILES.spend(db.state(BUDGET)?, sends as u32, db.now.timestamp_millis()))
}

/// Finds out the person's key and whether the server keeps files, where no earlier exchange has told.
fn ask_server(cx: &Context, person: Option<&OpenId>) -> Result<()> {
    // What it learns commits by itself, or the caller's transaction would hold the database during the copy.
    let apart = || cx.detach().attach();
    if let Some(address) = person
        && !encryption::security(cx, address)?.is_encrypted()
    {
        encryption::look_up_card(&apart(), address)?;
    }
    if cx.read(|db| db.state(StateKey::ServerHasFiles))? == 0 {
        let identity = cx.identity()?;
        let bus = cx.bus()?;
        block_on(async { bus.peek(&identity.openid).await.map_err(|error| explain(&identity.hub, &error)) })?;
        apart().note_announcements(&bus)?;
    }
    Ok(())
}

pub fn too_large(key: Key, size: u64, largest: u64) -> Error {
    let mut sizes = [size_in_words(size), size_in_words(largest)];
    if sizes[0] == sizes[1] {
        sizes[0] = format!("{size} B");
    }
    Error::failed(phrase!(key, size = sizes[0], most = sizes[1]))
}
