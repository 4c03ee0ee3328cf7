//! One person, put together in the same way from a card's properties or a row's cells.

use std::collections::HashSet;

use super::Reason;
use crate::formats::columns::ColumnField;
use crate::i18n::Key;
use crate::oceanbus::OpenId;
use crate::text;

/// Addresses, tags, aliases, phones and emails of one person, taken together.
pub const MAX_VALUES: usize = 500;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Card {
    pub name: String,
    pub open_ids: Vec<OpenId>,
    pub tags: Vec<String>,
    pub aliases: Vec<String>,
    pub phones: Vec<String>,
    pub emails: Vec<String>,
    pub notes: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Given,
    Middle,
    Family,
    Company,
    Address,
    Tag,
    Alias,
    Phone,
    Email,
    /// 联系方式: a phone or an email.
    PhoneOrEmail,
    Note,
}

impl ColumnField for Field {
    const ALL: &[(Self, &str, Key)] = &[
        (Self::Name, "name", key!("import_field.name")),
        (Self::Given, "given", key!("import_field.given")),
        (Self::Middle, "middle", key!("import_field.middle")),
        (Self::Family, "family", key!("import_field.family")),
        (Self::Phone, "phone", key!("import_field.phone")),
        (Self::Email, "email", key!("import_field.email")),
        (Self::PhoneOrEmail, "phone-or-email", key!("import_field.phone_or_email")),
        (Self::Tag, "tag", key!("import_field.tag")),
        (Self::Alias, "alias", key!("import_field.alias")),
        (Self::Company, "company", key!("import_field.company")),
        (Self::Note, "note", key!("import_field.note")),
        (Self::Address, "openid", key!("import_field.openid")),
    ];
}

impl Field {
    pub fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::Given | Self::Family)
    }

    /// What an entry without a name is called by.
    pub fn stands_in_for_name(self) -> bool {
        matches!(self, Self::Alias | Self::Company)
    }

    /// Phones cut these off in mid-character, and a visible `\u{fffd}` there is better than losing the rest.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Note | Self::Company)
    }
}

#[derive(Default)]
pub struct Draft {
    values: Vec<(Field, String)>,
    fault: Option<Reason>,
}

impl Draft {
    pub fn add(&mut self, field: Field, value: &str) {
        let value = value.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        let (field, value) = match field {
            Field::PhoneOrEmail if value.contains('@') => (Field::Email, value),
            Field::PhoneOrEmail => (Field::Phone, value),
            // Google puts everyone in this group.
            Field::Tag if ["*mycontacts", "mycontacts"].contains(&text::fold(value).as_str()) => return,
            _ => (field, value),
        };
        let value = if field == Field::Note { value.to_owned() } else { one_line(value) };
        // One value past the limit is enough to skip the entry for.
        if !value.is_empty() && self.values.len() <= MAX_VALUES {
            self.values.push((field, value));
        }
    }

    /// Adds a line to the field's latest value.
    pub fn extend(&mut self, field: Field, more: &str) {
        let Some((_, value)) = self.values.iter_mut().rfind(|(other, _)| *other == field) else {
            return self.add(field, more);
        };
        value.push(if field == Field::Note { '\n' } else { ' ' });
        value.push_str(more.trim());
    }

    /// The entry will be skipped, for the first reason given.
    pub fn refuse(&mut self, reason: Reason) {
        self.fault.get_or_insert(reason);
    }

    pub fn is_refused(&self) -> bool {
        self.fault.is_some()
    }

    /// On `Err`, what to call the entry and why it is skipped.
    pub fn finish(self) -> Result<Card, (String, Reason)> {
        let Some(name) = self.name() else {
            let clue = self.first(Field::Email).or(self.first(Field::Phone)).unwrap_or_default().to_owned();
            return Err((clue, self.fault.unwrap_or(Reason::NoName)));
        };
        if let Some(fault) = self.fault.clone().or((self.values.len() > MAX_VALUES).then_some(Reason::TooManyValues)) {
            return Err((name, fault));
        }
        let address = |typed: String| OpenId::parse_pasted(&typed).ok_or((name.clone(), Reason::BadAddress(typed)));
        let open_ids = self.all(Field::Address).into_iter().map(address).collect::<Result<_, _>>()?;
        // A contact has no field for a company, yet it is what tells namesakes apart.
        let company = self.all(Field::Company).into_iter().filter(|company| *company != name);
        let notes = self.all(Field::Note).into_iter().chain(company).collect::<Vec<_>>().join("\n");
        let [tags, mut aliases, phones, emails] =
            [Field::Tag, Field::Alias, Field::Phone, Field::Email].map(|field| self.all(field));
        // Saved as "Mum", and with her full name beside that.
        let says_more = |part: &Field| self.of(*part).any(|part| !holds(&name, part));
        if [Field::Given, Field::Middle, Field::Family].iter().any(says_more) {
            aliases.extend(self.joined_name().filter(|full| !aliases.contains(full)));
        }
        aliases.retain(|alias| *alias != name);
        Ok(Card { name, open_ids, tags, aliases, phones, emails, notes })
    }

    pub fn name(&self) -> Option<String> {
        let stand_in = || self.first(Field::Alias).or(self.first(Field::Company)).map(Into::into);
        self.first(Field::Name).map(Into::into).or_else(|| self.joined_name()).or_else(stand_in)
    }

    /// Chinese, Japanese and Korean names have the family name first, and no spaces.
    pub fn joined_name(&self) -> Option<String> {
        let parts = |order: [Field; 3]| order.into_iter().flat_map(|field| self.all(field)).collect::<Vec<_>>();
        let eastern = parts([Field::Family, Field::Middle, Field::Given]).concat();
        let is_eastern =
            |c| text::is_han(c) || matches!(c, 'ぁ'..='ヿ' | '가'..='힣' | '々' | '\u{20000}'..='\u{323af}');
        let name = if eastern.chars().all(is_eastern) {
            eastern
        } else {
            let mut parts = parts([Field::Given, Field::Middle, Field::Family]);
            // Somebody typed the whole name where the given one belongs.
            if matches!(&parts[..], [given, family] if given.ends_with(&format!(" {family}"))) {
                parts.pop();
            }
            parts.join(" ")
        };
        (!name.is_empty()).then_some(name)
    }

    pub fn of(&self, wanted: Field) -> impl Iterator<Item = &str> {
        self.values.iter().filter(move |(field, _)| *field == wanted).map(|(_, value)| value.as_str())
    }

    pub fn first(&self, field: Field) -> Option<&str> {
        self.of(field).next()
    }

    pub fn all(&self, field: Field) -> Vec<String> {
        let mut seen = HashSet::new();
        self.of(field).filter(|value| seen.insert(*value)).map(Into::into).collect()
    }
}

/// Whether a name has this part in it already.
pub fn holds(name: &str, part: &str) -> bool {
    name.contains(part) || text::fold(name).contains(&text::fold(part))
}

fn one_line(value: &str) -> String {
    let pieces = value.split(['\n', '\r', '\t']).map(str::trim);
    pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ")
}
