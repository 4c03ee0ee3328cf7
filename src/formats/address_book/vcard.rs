//! vCard 2.1, 3 and 4 in, and vCard 3 out, which every phone reads.

use calcard::vcard::{VCard, VCardEntry, VCardProperty, VCardValue, VCardVersion};

use super::groups::Groups;
use super::report::{Source, WarningKind};
use super::vcard_lines::{self, Property};
use super::vcard_values::{Encodings, OPEN_ID, Person};
use super::{Card, Reading, Reason};
use crate::text::{self, Encoding};

pub const PRODUCT: &str = "-//Ocean Chat//EN";

struct Reader {
    reading: Reading,
    groups: Groups,
    encodings: Encodings,
    open: Option<Person>,
    /// The lines since the last card: the first, its text, and how many there are.
    outside: Option<(usize, String, usize)>,
}

/// An encoding that the user has `named` outranks those that the properties name.
pub fn read(bytes: &[u8], named: Option<&'static Encoding>) -> Result<Reading, String> {
    let file = named.unwrap_or_else(|| text::detect(&vcard_lines::unfolded(bytes)));
    let encodings = Encodings { named, file };
    let mut reader =
        Reader { reading: Reading::default(), groups: Groups::default(), encodings, open: None, outside: None };
    let mut properties = vcard_lines::properties(bytes).peekable();
    while let Some(property) = properties.next() {
        if property.is("AGENT", "") && properties.next_if(|next| next.is("BEGIN", "VCARD")).is_some() {
            // In vCard 2.1 a secretary's card sits inside that of the person.
            while properties.next_if(|inner| !inner.is_edge()).is_some() {}
            properties.next_if(|inner| inner.is("END", "VCARD"));
            reader.reading.report.leave_out(property.line, &Source::Property(property.name));
        } else {
            reader.take(&property)?;
        }
    }
    reader.cut_off()?;
    let Reader { mut reading, groups, .. } = reader;
    groups.tag_members(&mut reading);
    Ok(reading)
}

impl Reader {
    fn take(&mut self, property: &Property) -> Result<(), String> {
        if property.is("BEGIN", "VCARD") {
            self.cut_off()?;
            self.open = Some(Person::new(property.line));
            return Ok(());
        }
        // Only a card's start has a version, so the lines that part it from the last one have been lost.
        if property.name == "VERSION" && self.open.as_ref().is_none_or(Person::is_past_its_version) {
            self.close()?;
            self.reading.report.warn(property.line, WarningKind::UnmarkedCard);
            self.open = Some(Person::new(property.line));
        }
        match &mut self.open {
            Some(_) if property.is("END", "VCARD") => self.close()?,
            Some(person) => person.read(property, self.encodings, &mut self.reading.report),
            None => self.outside.get_or_insert_with(|| (property.line, property.whole(self.encodings.file), 0)).2 += 1,
        }
        Ok(())
    }

    fn cut_off(&mut self) -> Result<(), String> {
        if let Some(person) = &mut self.open {
            person.draft.refuse(Reason::CutOff);
        }
        self.close()
    }

    /// Ends the open card, or the lines between two cards.
    fn close(&mut self) -> Result<(), String> {
        if let Some((line, first, count)) = self.outside.take() {
            self.reading.report.warn(line, WarningKind::OutsideCards(count, first));
        }
        let Some(mut person) = self.open.take() else { return Ok(()) };
        person.finish(&mut self.reading.report);
        if let Some(members) = person.members {
            self.groups.add(person.line, person.draft.name().unwrap_or_default(), members);
            return Ok(());
        }
        self.groups.note_ids(person.line, person.ids);
        self.reading.take(person.line, person.draft)
    }
}

pub fn write(cards: &[Card]) -> Result<String, std::fmt::Error> {
    let entry = |property, values: &[&str]| {
        VCardEntry::new(property).with_values(values.iter().map(|value| VCardValue::Text((*value).into())).collect())
    };
    let mut text = String::new();
    for card in cards {
        let mut entries = vec![
            entry(VCardProperty::Prodid, &[PRODUCT]),
            entry(VCardProperty::Fn, &[&card.name]),
            // Phones show N. We do not know which part is the family name, and a given name is shown as it stands.
            entry(VCardProperty::N, &["", &card.name, "", "", ""]),
        ];
        for (property, values) in [(VCardProperty::Nickname, &card.aliases), (VCardProperty::Categories, &card.tags)] {
            let values: Vec<_> = values.iter().map(String::as_str).collect();
            if !values.is_empty() {
                entries.push(entry(property, &values));
            }
        }
        entries.extend(card.phones.iter().map(|phone| entry(VCardProperty::Tel, &[phone])));
        entries.extend(card.emails.iter().map(|email| entry(VCardProperty::Email, &[email])));
        entries.extend(card.open_ids.iter().map(|it| entry(VCardProperty::Other(OPEN_ID.into()), &[it.as_str()])));
        let notes = card.notes.replace("\r\n", "\n").replace('\r', "\n");
        if !notes.is_empty() {
            entries.push(entry(VCardProperty::Note, &[&notes]));
        }
        VCard { entries }.write_to(&mut text, VCardVersion::V3_0)?;
    }
    Ok(text)
}
