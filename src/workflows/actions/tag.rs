//! The built-in action `tag`.

use serde::Serialize;

use super::{Action, Step};
use crate::api::ContactView;
use crate::error::{Error, Result};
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
        let Some(mut contact) = person.contact else {
            return Ok(Tagged { tagged: false, contact: None, reason: Some("stranger") });
        };
        let mut tags = contact.tags.clone();
        change(&mut tags, &self);
        // An edit that changes nothing would still be an event, and take the place of the user's last undo.
        if tags != contact.tags {
            // `contacts.update` would replace the whole list, where this changes the list as it is in the file.
            contact = contacts::edit(cx, &contact.id, |contact| {
                change(&mut contact.tags, &self);
                Ok(())
            })?;
        }
        Ok(Tagged { tagged: true, contact: Some(contact.view()), reason: None })
    }
}

fn change(tags: &mut Vec<String>, input: &inputs::Tag) {
    tags.retain(|tag| !input.remove.0.iter().any(|unwanted| text::fold(unwanted) == text::fold(tag)));
    contacts::add_items(tags, input.add.0.iter().map(String::as_str));
}
