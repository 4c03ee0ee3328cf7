//! Changing several contacts in one change of the roster, which one undo takes back.
//!
//! Each function returns how many it changed. Whoever has been removed meanwhile is passed over.

use super::editing::{add_items, check_fields};
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::Context;
use crate::profile::roster::{Contact, ContactId, Status};
use crate::text;

pub fn tag_all(cx: &Context, ids: &[ContactId], tags: &[String]) -> Result<usize> {
    edit_all(cx, ids, |contact| add_items(&mut contact.tags, tags.iter().map(String::as_str)))
}

pub fn untag_all(cx: &Context, ids: &[ContactId], tag: &str) -> Result<usize> {
    let unwanted = text::fold(tag);
    edit_all(cx, ids, |contact| contact.tags.retain(|tag| text::fold(tag) != unwanted))
}

pub fn remove_all(cx: &Context, ids: &[ContactId]) -> Result<usize> {
    edit_all(cx, ids, |contact| contact.status = Status::Archived)
}

fn edit_all(cx: &Context, ids: &[ContactId], change: impl Fn(&mut Contact)) -> Result<usize> {
    cx.change_roster(|edit, now, events| {
        for id in ids {
            let Some(before) = edit.roster().get(id).filter(|contact| !contact.is_archived()).cloned() else {
                continue;
            };
            let mut after = Contact::clone(&before);
            change(&mut after);
            if after == *before {
                continue;
            }
            check_fields(&before, &mut after)?;
            let event = if after.is_archived() { Event::ContactRemoved } else { Event::ContactUpdated };
            events.push(event(after.view().into()));
            edit.update(id, now, |contact| *contact = after);
        }
        Ok(events.len())
    })
}
