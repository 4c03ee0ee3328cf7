//! Importing contacts from vCard and CSV files.

use std::path::Path;
use std::sync::Arc;

use super::editing::check_fields;
use crate::api::ContactImport;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::formats::address_book;
use crate::formats::address_book::{Card, Field, Known, Options, Reading, Reason, Refusal, Report, Skipped};
use crate::formats::columns::Layout;
use crate::i18n::Key;
use crate::profile::duplicates::Duplicate;
use crate::profile::roster::likeness::Finder;
use crate::profile::roster::{Contact, ContactId, Roster};
use crate::profile::{Context, checked_name, read_start};
use crate::text;

/// What importing a file would do, or did.
#[derive(Debug, Clone, Default)]
pub struct Import {
    pub new: Vec<Arrival>,
    /// In the file's order.
    pub skipped: Vec<Skipped>,
    pub report: Report,
    /// Of a sheet.
    pub layout: Option<Layout<Field>>,
}

pub enum Preview {
    Ready(Box<Import>),
    /// The user has to say which column is which. The fields are suggestions.
    UnknownColumns(Layout<Field>),
}

#[derive(Debug, Clone)]
pub struct Arrival {
    pub line: usize,
    pub card: Card,
    /// The name of a saved contact, or of another in the file, who may be the same person.
    pub resembles: Option<String>,
    /// What speaks for and against that, on one line.
    pub evidence: Option<String>,
}

/// Reads the file and changes nothing.
pub fn preview_import(cx: &Context, path: &Path, options: &Options) -> Result<Preview> {
    let refusal = |cause: String| Error::failed(phrase!("import.failed", path = path.display(), cause = cause));
    let most = address_book::MAX_MEGABYTES << 20;
    if std::fs::metadata(path).map_err(Error::at(path))?.len() > most {
        return Err(refusal(tr!("import.too_large", most = address_book::MAX_MEGABYTES)));
    }
    let Reading { cards, skipped, report, layout } = match address_book::read(&read_start(path, most)?, options) {
        Ok(reading) => reading,
        Err(Refusal::UnknownColumns(layout)) => return Ok(Preview::UnknownColumns(layout)),
        Err(Refusal::Unusable(cause)) => return Err(refusal(cause)),
    };
    let new = cards.into_iter().map(|(line, card)| Arrival { line, card, resembles: None, evidence: None }).collect();
    let mut import = Import { new, skipped, report, layout };
    let roster = cx.roster();
    import.sift(&roster);
    import.find_likenesses(&roster);
    Ok(Preview::Ready(Box::new(import)))
}

/// Adds what the preview showed, in one change, except for whatever has been saved since.
pub fn import(cx: &Context, mut import: Import) -> Result<Import> {
    cx.change_roster(|edit, now, events| {
        import.sift(edit.roster());
        for arrival in &import.new {
            edit.add(contact_of(&arrival.card), now);
        }
        events.push(Event::ContactsImported(ContactImport { count: import.new.len() }));
        Ok(import)
    })
}

pub(super) fn card_of(contact: &Contact) -> Card {
    let Contact { name, open_ids, tags, aliases, phones, emails, notes, .. } = contact.clone();
    Card { name, open_ids, tags, aliases, phones, emails, notes }
}

fn contact_of(card: &Card) -> Contact {
    let Card { name, open_ids, tags, aliases, phones, emails, notes } = card.clone();
    Contact { name, open_ids, tags, aliases, phones, emails, notes, ..Contact::default() }
}

/// An import keeps to the same limits as an edit.
fn broken_limit(card: &Card) -> Option<Reason> {
    if checked_name(&card.name).is_err() {
        return Some(Reason::BadName);
    }
    check_fields(&Contact::default(), &mut contact_of(card)).err().map(|_| Reason::BadValue)
}

impl Import {
    /// Moves repeats, and cards that a contact cannot hold, among the skipped.
    fn sift(&mut self, roster: &Roster) {
        let mut known = Known::new(roster.contacts().map(|contact| card_of(contact)));
        self.new.retain(|Arrival { line, card, .. }| {
            let reason = known.repeat(*line, card).or_else(|| broken_limit(card));
            let Some(reason) = reason else { return true };
            self.skipped.push(Skipped { line: *line, name: card.name.clone(), reason });
            false
        });
        self.skipped.sort_by_key(|skipped| skipped.line);
    }

    fn find_likenesses(&mut self, roster: &Roster) {
        // No saved id has a space in it.
        let numbered = |(number, arrival): (usize, &Arrival)| {
            Arc::new(Contact { id: ContactId::new(format!("new {number}")), ..contact_of(&arrival.card) })
        };
        let new: Vec<_> = self.new.iter().enumerate().map(numbered).collect();
        let finder = Finder::new(roster, &new);
        for (arrival, position) in self.new.iter_mut().zip(roster.count()..) {
            if let Some((other, likeness)) = finder.alike(position).into_iter().next() {
                arrival.resembles = Some(finder.contact(other).name.clone());
                arrival.evidence = Some(Duplicate::new(&finder, [other, position], likeness).summary());
            }
        }
    }

    pub fn likely_duplicates(&self) -> usize {
        self.new.iter().filter(|arrival| arrival.resembles.is_some()).count()
    }

    /// The counts, in a sentence that starts with the catalogue's `key`.
    pub fn summary(&self, key: Key) -> String {
        let repeats = self.skipped.iter().filter(|skipped| skipped.reason.is_repeat()).count();
        let counts = [
            (key!("import.alike"), self.likely_duplicates()),
            (key!("import.repeats"), repeats),
            (key!("import.unusable"), self.skipped.len() - repeats),
            (key!("import.warnings"), self.report.warnings.len() + self.report.more_warnings),
        ];
        let others = counts.into_iter().filter(|(_, count)| *count > 0).map(|(key, count)| tr!(key, count = count));
        std::iter::once(tr!(key, count = self.new.len())).chain(others).collect::<Vec<_>>().join(" · ")
    }

    /// A line for each of the first `most` new contacts.
    pub fn new_lines(&self, most: usize) -> Vec<String> {
        let line = |Arrival { card, resembles, .. }: &Arrival| {
            let address = card.open_ids.first().map(|address| address.short());
            let alike = resembles.as_ref().map(|name| tr!("import.resembles", name = name));
            let parts =
                [Some(card.name.clone()), card.phones.first().cloned(), card.emails.first().cloned(), address, alike];
            format!("+ {}", text::inert_line(&parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")))
        };
        let more = (self.new.len() > most).then(|| tr!("import.more", count = self.new.len() - most));
        self.new.iter().take(most).map(line).chain(more).collect()
    }
}
