//! The notes about a file's chunks as a protocol. They are never history, so most hooks have nothing to do.

use serde_json::Value;

use super::wire::{self, Note, Says};
use super::{cleanup, collecting, pushing};
use crate::api::MessageView;
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging::model::{Kind, Message};
use crate::messaging::protocol::{Arrival, Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

pub struct Files;

impl Protocol for Files {
    fn name(&self) -> &'static str {
        "files"
    }

    fn wire_name(&self) -> Option<&'static str> {
        Some(wire::PROTOCOL)
    }

    fn kinds(&self) -> &'static [Kind] {
        &[]
    }

    fn read(&self, structured: &Value) -> Option<Box<dyn Body>> {
        Some(Box::new(Note::read(structured)?))
    }

    fn summarise(&self, _: &Message) -> Option<String> {
        None
    }

    fn reworded(&self, _: &Message, _: &str) -> Option<String> {
        None
    }

    fn present(&self, _: &Message, _: &mut MessageView) {}

    fn received(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn sent_raw(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn refused(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn retried(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn is_irrevocable(&self, _: &Db, _: &Message) -> Result<bool> {
        Ok(false)
    }

    fn discarded(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn address_linked(&self, _: &Db, _: &OpenId, _: &[OpenId]) -> Result<()> {
        Ok(())
    }

    fn restored(&self, db: &Db) -> Result<()> {
        db.mark_files_restored()?;
        db.remove_all_pushes()
    }

    fn time_passed(&self, cx: &Context) -> Result<()> {
        cleanup::remove_deleted(cx)?;
        cleanup::sweep(cx)
    }
}

impl Body for Note {
    /// One that did not come sealed and aside proves nothing, and is dropped.
    fn intercept(&self, cx: &Context, db: &Db, arrival: &Arrival) -> Result<bool> {
        let from = &arrival.mail.from;
        let conversation = &arrival.conversation;
        match &self.says {
            _ if !arrival.is_aside => {}
            Says::Chunks { first, data } => {
                collecting::keep_chunks(cx, db, conversation, from, &self.id, *first, data)?
            }
            Says::Missing(numbers) => pushing::answer(cx, db, conversation, from, &self.id, numbers)?,
            Says::Gone => collecting::give_up(db, from, &self.id)?,
        }
        Ok(true)
    }

    fn needs_order(&self) -> bool {
        false
    }

    fn fits_a_group(&self) -> bool {
        false
    }

    fn apply(&self, _: &Db, _: &Person, _: &mut Message) -> Result<Vec<Event>> {
        Ok(Vec::new())
    }
}
