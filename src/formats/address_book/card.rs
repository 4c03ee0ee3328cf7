//! One person, put together in the same way from a card's properties or a row's cells.

use std::collections::HashSet;

use super::Reason;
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
        let value = if field == Field::Note { value.to_owned() } else { value.replace(['\n', '\r', '\t'], " ") };
        if !value.is_empty() {
            self.values.push((field, value));
        }
    }

    /// The entry will be skipped, for the first reason given.
    pub fn refuse(&mut self, reason: Reason) {
        self.fault.get_or_insert(reason);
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
        aliases.retain(|alias| *alias != name);
        Ok(Card { name, open_ids, tags, aliases, phones, emails, notes })
    }

    pub fn name(&self) -> Option<String> {
        let stand_in = || self.first(Field::Alias).or(self.first(Field::Company)).map(Into::into);
        self.first(Field::Name).map(Into::into).or_else(|| self.joined_name()).or_else(stand_in)
    }

    /// Chinese, Japanese and Korean names have the family name first, and no spaces.
    fn joined_name(&self) -> Option<String> {
        let parts = |order: [Field; 3]| order.into_iter().flat_map(|field| self.all(field)).collect::<Vec<_>>();
        let eastern = parts([Field::Family, Field::Middle, Field::Given]).concat();
        let is_eastern =
            |c| text::is_han(c) || matches!(c, 'ぁ'..='ヿ' | '가'..='힣' | '々' | '\u{20000}'..='\u{323af}');
        let name = if eastern.chars().all(is_eastern) {
            eastern
        } else {
            parts([Field::Given, Field::Middle, Field::Family]).join(" ")
        };
        (!name.is_empty()).then_some(name)
    }

    fn of(&self, wanted: Field) -> impl Iterator<Item = &str> {
        self.values.iter().filter(move |(field, _)| *field == wanted).map(|(_, value)| value.as_str())
    }

    pub fn first(&self, field: Field) -> Option<&str> {
        self.of(field).next()
    }

    fn all(&self, field: Field) -> Vec<String> {
        let mut seen = HashSet::new();
        self.of(field).filter(|value| seen.insert(*value)).map(Into::into).collect()
    }
}
