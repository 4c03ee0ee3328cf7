//! The built-in action `tag`.

use serde::Serialize;

use super::{Action, Step};
use crate::api::ContactView;
use crate::contacts::ops::editing::ContactsUpdate;
use crate::error::{Error, Result};
use crate::ops::perform;
use crate::profile::Context;
use crate::workflows::rules::inputs;
use crate::{contacts, text};

#[derive(Serialize)]
pub struct Tagged {
    tagged: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    contact: Option<ContactView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

impl Action for inputs::Tag {
    type Output = Tagged;

    fn run(self, cx: &Context, step: &Step) -> Result<Tagged> {
        if self.add.0.is_empty() && self.remove.0.is_empty() {
            return Err(Error::usage(phrase!("built_in.no_tags")));
        }
        let person = match self.who.get() {
            Some(who) => cx.person(who)?,
            None => step.other_side(cx)?,
        };
        let Some(contact) = person.contact else {
            return Ok(Tagged { tagged: false, contact: None, reason: Some("stranger") });
        };
        let mut tags = contact.tags.clone();
        tags.retain(|tag| !self.remove.0.iter().any(|unwanted| text::fold(unwanted) == text::fold(tag)));
        contacts::add_items(&mut tags, self.add.0.iter().map(String::as_str));
        // An edit that changes nothing would still be an event, and take the place of the user's last undo.
        let contact = if tags == contact.tags {
            contact.view()
        } else {
            // The engine holds the roster's lock, so the list that this replaces is the one just read.
            let who = format!("id:{}", contact.id);
            let tags = Some(tags);
            perform(cx, ContactsUpdate { who, tags, notes: None, phones: None, emails: None, append_notes: false })?
        };
        Ok(Tagged { tagged: true, contact: Some(contact), reason: None })
    }

    fn why_not_done(output: &Tagged) -> Option<String> {
        (!output.tagged).then(|| tr!("built_in.stranger_has_no_tags"))
    }
}
