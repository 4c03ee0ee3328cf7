//! vCard 2.1, 3 and 4 in, and vCard 3 out, which every phone reads.

use calcard::vcard::{VCard, VCardEntry, VCardProperty, VCardValue, VCardVersion};
use calcard::{Entry, Parser};

use super::card::{Draft, Field};
use super::{Card, Reading, Reason, vcard_lines};
use crate::text::{self, Encoding};

pub const PRODUCT: &str = "-//Ocean Chat//EN";
const OPEN_ID: &str = "X-OCEANBUS-OPENID";

/// The field of each of a property's components. The last takes any that follow.
fn fields_of(property: &str) -> Option<&'static [Option<Field>]> {
    Some(match property {
        "FN" => &[Some(Field::Name)],
        "N" => &[Some(Field::Family), Some(Field::Given), Some(Field::Middle), None],
        "ORG" => &[Some(Field::Company), None],
        "NICKNAME" => &[Some(Field::Alias)],
        "CATEGORIES" => &[Some(Field::Tag)],
        "TEL" => &[Some(Field::Phone)],
        "EMAIL" => &[Some(Field::Email)],
        "NOTE" => &[Some(Field::Note)],
        OPEN_ID => &[Some(Field::Address)],
        _ => return None,
    })
}

/// An encoding that the user has `named` outranks those that the properties name.
pub fn read(bytes: &[u8], named: Option<&'static Encoding>) -> Result<Reading, String> {
    let usual = named.unwrap_or_else(|| text::detect(&vcard_lines::values(bytes, |name| fields_of(name).is_some())));
    let mut reading = Reading::default();
    let mut open: Option<(usize, Draft)> = None;
    let mut properties = vcard_lines::properties(bytes).peekable();
    while let Some(property) = properties.next() {
        if property.is("BEGIN", "VCARD") {
            cut_off(&mut reading, open.replace((property.line, Draft::default())))?;
        } else if let Some((line, draft)) = open.take_if(|_| property.is("END", "VCARD")) {
            reading.take(line, draft)?;
        } else if property.is("AGENT", "") && properties.next_if(|next| next.is("BEGIN", "VCARD")).is_some() {
            // In vCard 2.1 a secretary's card sits inside that of the person.
            properties.find(|inner| inner.is("END", "VCARD"));
        } else if let (Some((_, draft)), Some(fields)) = (&mut open, fields_of(&property.name)) {
            let encoding = named.unwrap_or_else(|| property.encoding(usual));
            let (value, is_damaged) = property.text(encoding);
            if !value.is_ascii() {
                reading.encoding = reading.encoding.or(text::unusual_encoding(encoding));
            }
            if is_damaged && !property.is_prose() {
                draft.refuse(Reason::BrokenText);
                continue;
            }
            if is_damaged {
                reading.mended_line.get_or_insert(property.line);
            }
            add(draft, &property.name, fields, &value);
        }
    }
    cut_off(&mut reading, open)?;
    Ok(reading)
}

fn cut_off(reading: &mut Reading, open: Option<(usize, Draft)>) -> Result<(), String> {
    let Some((line, mut draft)) = open else { return Ok(()) };
    draft.refuse(Reason::CutOff);
    reading.take(line, draft)
}

fn add(draft: &mut Draft, name: &str, fields: &[Option<Field>], text: &str) {
    // A property at a time, so that one stray backslash cannot run on into the next.
    let card = format!("BEGIN:VCARD\r\n{name}:{text} \r\nEND:VCARD\r\n");
    let Entry::VCard(card) = Parser::new(&card).entry() else { return draft.refuse(Reason::BrokenText) };
    let Some(entry) = card.entries.first() else { return };
    for (index, value) in entry.values.iter().enumerate() {
        let Some(&Some(field)) = fields.get(index).or(fields.last()) else { continue };
        match value {
            VCardValue::Component(parts) => {
                for part in parts.iter() {
                    draft.add(field, part);
                }
            }
            value => {
                let text = value.as_text().unwrap_or_default();
                let scheme = match field {
                    Field::Phone => "tel:",
                    Field::Email => "mailto:",
                    _ => "",
                };
                draft.add(field, text.strip_prefix(scheme).unwrap_or(text));
            }
        }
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
