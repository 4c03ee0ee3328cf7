//! The contacts by position, each unpacked from the index when it is first needed.

use std::sync::{Arc, OnceLock};

use chrono::DateTime;
use serde::{Deserialize, Serialize};

use super::{Contact, ContactId, Status};
use crate::oceanbus::OpenId;

/// A contact's fields, lent by the index or by a [`Contact`]. Going through everyone's is quicker than unpacking them.
#[derive(Default, Serialize, Deserialize)]
pub struct Fields<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub open_ids: Vec<&'a str>,
    pub my_open_id: Option<&'a str>,
    pub tags: Vec<&'a str>,
    pub aliases: Vec<&'a str>,
    pub phones: Vec<&'a str>,
    emails: Vec<&'a str>,
    distinct_from: Vec<&'a str>,
    notes: &'a str,
    pub status: Status,
    /// Seconds and nanoseconds.
    last_contact_at: Option<(i64, u32)>,
    was_in_touch: bool,
}

impl<'a> Fields<'a> {
    fn of(contact: &'a Contact) -> Self {
        let lent = |words: &'a [String]| words.iter().map(String::as_str).collect();
        Self {
            id: contact.id.as_str(),
            name: &contact.name,
            open_ids: contact.open_ids.iter().map(OpenId::as_str).collect(),
            my_open_id: contact.my_open_id.as_ref().map(OpenId::as_str),
            tags: lent(&contact.tags),
            aliases: lent(&contact.aliases),
            phones: lent(&contact.phones),
            emails: lent(&contact.emails),
            distinct_from: lent(&contact.distinct_from),
            notes: &contact.notes,
            status: contact.status,
            last_contact_at: contact.last_contact_at.map(|at| (at.timestamp(), at.timestamp_subsec_nanos())),
            was_in_touch: contact.was_in_touch,
        }
    }

    fn to_contact(&self) -> Contact {
        let owned = |words: &[&str]| words.iter().copied().map(String::from).collect();
        Contact {
            id: ContactId::new(self.id),
            name: self.name.into(),
            open_ids: self.open_ids.iter().map(OpenId::new).collect(),
            my_open_id: self.my_open_id.map(OpenId::new),
            tags: owned(&self.tags),
            aliases: owned(&self.aliases),
            phones: owned(&self.phones),
            emails: owned(&self.emails),
            distinct_from: owned(&self.distinct_from),
            notes: self.notes.into(),
            status: self.status,
            last_contact_at: self.last_contact_at.and_then(|(whole, nanos)| DateTime::from_timestamp(whole, nanos)),
            was_in_touch: self.was_in_touch,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Contacts {
    /// Where one of these is filled, it outranks the row.
    unpacked: Vec<OnceLock<Arc<Contact>>>,
    rows: Arc<Rows>,
}

/// Packed contacts, one after another.
#[derive(Debug, Default)]
pub struct Rows {
    pub bytes: Vec<u8>,
    /// Where each row starts, and where the last ends.
    pub bounds: Vec<u32>,
}

impl Rows {
    fn row(&self, position: usize) -> &[u8] {
        let Some(&[start, end]) = self.bounds.get(position..position + 2) else { return &[] };
        self.bytes.get(start as usize..end as usize).unwrap_or_default()
    }

    fn fields(&self, position: usize) -> Fields<'_> {
        // The rows have passed their checksum, and were written by this very build.
        postcard::from_bytes(self.row(position)).unwrap_or_default()
    }
}

impl From<Rows> for Contacts {
    fn from(rows: Rows) -> Self {
        Self { unpacked: vec![OnceLock::new(); rows.bounds.len().saturating_sub(1)], rows: Arc::new(rows) }
    }
}

impl Contacts {
    pub fn len(&self) -> usize {
        self.unpacked.len()
    }

    pub fn at(&self, position: usize) -> &Arc<Contact> {
        self.unpacked[position].get_or_init(|| Arc::new(self.rows.fields(position).to_contact()))
    }

    pub fn fields(&self, position: usize) -> Fields<'_> {
        self.unpacked[position].get().map_or_else(|| self.rows.fields(position), |contact| Fields::of(contact))
    }

    /// Replaces the contact at this position, or appends it just past the end.
    pub fn put(&mut self, position: usize, contact: Arc<Contact>) {
        match self.unpacked.get_mut(position) {
            Some(slot) => *slot = contact.into(),
            None => self.unpacked.push(contact.into()),
        }
    }

    pub fn pack(&self) -> postcard::Result<Rows> {
        let mut bytes = Vec::with_capacity(self.rows.bytes.len());
        let mut bounds = vec![0];
        for (position, slot) in self.unpacked.iter().enumerate() {
            match slot.get() {
                Some(contact) => bytes = postcard::to_extend(&Fields::of(contact), bytes)?,
                None => bytes.extend_from_slice(self.rows.row(position)),
            }
            bounds.push(bytes.len() as u32);
        }
        Ok(Rows { bytes, bounds })
    }
}
