//! Changing the roster. A change is recorded in the database first, then applied to the file.

use std::sync::Arc;

use serde_json::json;

use super::Service;
use super::people::no_match;
use crate::chat::{Event, Time, event};
use crate::error::{Error, Result};
use crate::roster::{Contact, ContactId, Edit, Patch, RosterError};
use crate::text;
use crate::wire::OpenId;

const LONGEST_NAME: usize = 100;

#[derive(Debug, Clone, Default)]
pub struct NewContact {
    pub name: String,
    pub address: Option<OpenId>,
    pub tags: Vec<String>,
    pub notes: String,
}

/// What to do when the roster may already hold the person.
#[derive(Debug, Clone)]
pub enum WhenAlike {
    Ask,
    AddAnyway,
    AddTo(ContactId),
}

#[derive(Debug)]
pub enum Added {
    New(Arc<Contact>),
    /// The person was there, and now has whatever was new.
    Existing(Arc<Contact>),
    /// Nothing changed: the user has to say whether it is one of these.
    Alike(Vec<Arc<Contact>>),
}

impl Added {
    /// For a caller that cannot ask.
    pub fn or_refuse(self) -> Result<Arc<Contact>> {
        match self {
            Self::New(contact) | Self::Existing(contact) => Ok(contact),
            Self::Alike(alike) => {
                Err(no_match(tr!("error.likely_duplicate"), &alike.iter().collect::<Vec<_>>())
                    .and(tr!("error.new_or_to")))
            }
        }
    }
}

impl From<RosterError> for Error {
    fn from(error: RosterError) -> Self {
        Self::failed(match error {
            RosterError::Unreadable { path, reason } => {
                tr!("roster.unreadable", path = path.display(), reason = reason)
            }
            RosterError::NewerVersion { path, version } => {
                tr!("roster.newer", path = path.display(), version = version)
            }
            RosterError::Busy { path } => tr!("roster.busy", path = path.display()),
            RosterError::Write { path, reason } => tr!("roster.write", path = path.display(), reason = reason),
        })
    }
}

pub(super) fn checked_name(name: &str) -> Result<String> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Error::usage(tr!("error.bad_name", most = LONGEST_NAME)));
    }
    Ok(name.to_owned())
}

impl Service {
    /// The contacts whose name, alias, tag or note holds the query; all of them for an empty one.
    pub fn contacts(&self, query: &str) -> Vec<Arc<Contact>> {
        let query = text::fold(query);
        let matches = |contact: &&Arc<Contact>| {
            let mut fields = [&contact.name, &contact.notes].into_iter().chain(&contact.aliases).chain(&contact.tags);
            query.is_empty() || fields.any(|field| text::fold(field).contains(&query))
        };
        self.profile.roster.read().contacts().filter(matches).cloned().collect()
    }

    pub fn add_contact(&self, new: &NewContact, when_alike: &WhenAlike) -> Result<Added> {
        let name = checked_name(&new.name)?;
        self.change_roster(|edit, now, events| {
            let folded = text::fold(&name);
            let same_name = |contact: &Contact| text::fold(&contact.name) == folded;
            let same_address = |contact: &Contact| new.address.as_ref().is_some_and(|it| contact.open_ids.contains(it));
            let alike = edit.roster().contacts().filter(|contact| same_name(contact) || same_address(contact));
            let alike: Vec<_> = alike.cloned().collect();
            let repeat = alike.iter().find(|contact| same_name(contact) && same_address(contact));
            let existing = match (when_alike, repeat) {
                (WhenAlike::AddTo(id), _) => Some(id.clone()),
                (WhenAlike::Ask, Some(repeat)) => Some(repeat.id.clone()),
                (WhenAlike::Ask, None) if !alike.is_empty() => return Ok(Added::Alike(alike)),
                _ => None,
            };
            let id = existing.clone().unwrap_or_else(|| edit.add(Contact { name, ..Contact::default() }, now));
            edit.update(&id, now, |contact| new.add_to(contact));
            let kind = if existing.is_some() { event::CONTACT_UPDATED } else { event::CONTACT_ADDED };
            let contact = edit.roster().get(&id).cloned().ok_or_else(|| Error::failed(tr!("error.contact_gone")))?;
            events.push(Event::new(kind).with(json!({ "contact": super::Person::contact_json(&contact) })));
            Ok(if existing.is_some() { Added::Existing(contact) } else { Added::New(contact) })
        })
    }

    /// Why the roster file could not be used when it was last read, if so.
    pub fn roster_trouble(&self) -> Option<Error> {
        self.profile.roster.trouble().map(Error::from)
    }

    pub fn can_restore_roster(&self) -> bool {
        self.profile.roster.can_restore()
    }

    /// Puts our last good copy in place of an unreadable roster, and returns where the unreadable one went.
    pub fn restore_roster(&self) -> Result<std::path::PathBuf> {
        self.profile.roster.read();
        if !self.can_restore_roster() {
            return Err(Error::failed(tr!("roster.nothing_to_restore")));
        }
        let damaged = self.profile.roster.restore()?;
        self.profile.bell.ring();
        Ok(damaged)
    }

    /// Runs `change` on a fresh read of the roster, under its lock. A change that a crash cut off is finished first.
    pub(super) fn change_roster<T>(
        &self,
        change: impl FnOnce(&mut Edit, Time, &mut Vec<Event>) -> Result<T>,
    ) -> Result<T> {
        let file = self.roster_name();
        let begin = || -> Result<(Edit, Vec<Patch>)> {
            let edit = self.profile.roster.edit()?;
            Ok((edit, self.read(|db| db.unapplied_roster_changes(&file))?))
        };
        let finish = |edit: Edit| -> Result<()> {
            // The journal is settled whether or not the file took it: a change reported as failed must not come back.
            let written = edit.commit();
            self.write(|db| db.mark_roster_changes_applied(&file))?;
            Ok(written?)
        };
        let _journal = self.lock("roster")?;
        let (mut edit, cut_off) = begin()?;
        if !cut_off.is_empty() {
            cut_off.iter().for_each(|patch| edit.apply(patch));
            finish(edit)?;
            edit = begin()?.0;
        }
        let mut events = Vec::new();
        let result = change(&mut edit, chrono::Utc::now(), &mut events)?;
        let patch = edit.patch();
        if patch.is_empty() {
            return Ok(result);
        }
        if events.is_empty() {
            // Bookkeeping such as `lastContactAt` can be worked out again, so it needs no journal.
            edit.commit()?;
        } else {
            self.write(|db| {
                db.record_roster_change(&file, &patch)?;
                events.into_iter().try_for_each(|event| db.log(event))
            })?;
            self.add_last_contacts(&mut edit)?;
            finish(edit)?;
        }
        Ok(result)
    }

    /// The journal's name for the roster in use, since `--roster` may name another next time.
    pub(super) fn roster_name(&self) -> String {
        let path = self.profile.roster.path();
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).display().to_string()
    }
}

impl NewContact {
    /// From what a user typed or pasted. The address may be blank.
    pub fn typed(name: &str, address: &str, tags: &str, notes: &str) -> Result<Self> {
        let unreadable = || Error::usage(tr!("error.bad_address", address = text::cut(&text::inert_line(address), 24)));
        let address = (!address.trim().is_empty()).then(|| OpenId::parse_pasted(address).ok_or_else(unreadable));
        let tags = tags.split([',', '，', '、', ';', '；']).map(str::trim).filter(|tag| !tag.is_empty());
        let (tags, notes) = (tags.map(Into::into).collect(), notes.trim().to_owned());
        Ok(Self { name: checked_name(name)?, address: address.transpose()?, tags, notes })
    }

    /// A new address goes first, since that is where the person can be reached now.
    fn add_to(&self, contact: &mut Contact) {
        if let Some(address) = self.address.as_ref().filter(|address| !contact.open_ids.contains(address)) {
            contact.open_ids.insert(0, address.clone());
        }
        for tag in &self.tags {
            if !contact.tags.contains(tag) {
                contact.tags.push(tag.clone());
            }
        }
        if !contact.notes.contains(&self.notes) {
            contact.notes = format!("{}\n{}", contact.notes, self.notes).trim().to_owned();
        }
    }
}
