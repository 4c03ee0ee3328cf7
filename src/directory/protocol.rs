//! The directory's answers as a protocol. They are never history, so most hooks have nothing to do.

use serde_json::Value;

use crate::api::MessageView;
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging::model::{Kind, Message};
use crate::messaging::protocol::{Arrival, Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::database::{Db, StateKey};
use crate::profile::{Context, Person};

pub struct DirectoryAnswers;

/// Mail that is shaped like an answer.
struct Answer {
    request_id: String,
}

impl Protocol for DirectoryAnswers {
    fn name(&self) -> &'static str {
        "directory"
    }

    fn wire_name(&self) -> Option<&'static str> {
        None
    }

    fn kinds(&self) -> &'static [Kind] {
        &[]
    }

    fn read(&self, object: &Value) -> Option<Box<dyn Body>> {
        let request_id = crate::oceanbus::json::words(&object["request_id"]).filter(|_| object["code"].is_number())?;
        Some(Box::new(Answer { request_id }))
    }

    fn summarise(&self, _: &Message) -> Option<String> {
        None
    }

    fn present(&self, _: &Message, _: &mut MessageView) {}

    fn reworded(&self, _: &Message, _: &str) -> Option<String> {
        None
    }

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

    fn restored(&self, _: &Db) -> Result<()> {
        Ok(())
    }

    fn time_passed(&self, _: &Context) -> Result<()> {
        Ok(())
    }
}

impl Body for Answer {
    /// From a saved person it is text, unless we have made that request.
    fn intercept(&self, _: &Context, db: &Db, arrival: &Arrival) -> Result<bool> {
        let is_saved_person = arrival.sender.contact.as_ref().is_some_and(|contact| !contact.is_service());
        if is_saved_person && db.state(StateKey::DirectoryRequest(&self.request_id))? == 0 {
            return Ok(false);
        }
        db.save_directory_answer(&self.request_id, &arrival.mail.content)?;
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
