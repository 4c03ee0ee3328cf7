//! WHO on a terminal: whatever is not one exact match is put to the user. Elsewhere, and after `--yes`, it fails.

use std::sync::Arc;

use serde_json::Value;

use super::Cli;
use crate::contacts::{NewContact, WhenAlike};
use crate::error::{Error, ErrorCode, Result};
use crate::messaging::Party;
use crate::profile::Person;
use crate::profile::roster::Contact;
use crate::{contacts, text};

impl Cli {
    /// Someone to write to, who may be added on the spot.
    pub(super) fn who(&self, who: &str) -> Result<Person> {
        match self.known_person(who) {
            Err(error) if self.console.can_ask() && error.code == ErrorCode::NoMatch(Vec::new()) => {
                let Ok(mut new) = NewContact::typed(who, "", "", "") else { return Err(error) };
                if !self.console.confirm(&tr!("people.offer_to_add", name = new.name), false)? {
                    return Err(error);
                }
                new = NewContact::typed(who, &self.console.ask(&tr!("people.their_address"))?, "", "")?;
                Ok(Person::of(&contacts::add(&self.cx, &new, &WhenAlike::Ask)?.or_refuse()?))
            }
            found => found,
        }
    }

    /// A group, or else as [`Self::who`].
    pub(super) fn party(&self, who: &str) -> Result<Party> {
        self.group_or(who, self.cx.addressee(who), Self::who)
    }

    pub(super) fn known_party(&self, who: &str) -> Result<Party> {
        self.group_or(who, self.cx.party(who), Self::known_person)
    }

    pub(super) fn known_addressee(&self, who: &str) -> Result<Party> {
        self.group_or(who, self.cx.addressee(who), Self::known_person)
    }

    fn group_or(&self, who: &str, found: Result<Party>, person: fn(&Self, &str) -> Result<Person>) -> Result<Party> {
        match found {
            // Any other error is about a group, such as that several have this name.
            Err(error) if self.cx.who(who).is_err_and(|nobody| nobody == error) => Ok(person(self, who)?.into()),
            found => found,
        }
    }

    pub(super) fn saved_contact(&self, who: &str) -> Result<Arc<Contact>> {
        self.known_person(who)?.contact.ok_or_else(|| Error::failed(phrase!("cli.not_a_contact")))
    }

    pub(super) fn known_person(&self, who: &str) -> Result<Person> {
        let found = self.cx.person(who);
        let Err(error @ Error { code: ErrorCode::NoMatch(candidates), .. }) = &found else { return found };
        if candidates.is_empty() || !self.console.can_ask() {
            return found;
        }
        // A candidate who has left the roster since is not offered.
        let by_id = |candidate: &Value| self.cx.who(&format!("id:{}", candidate["id"].as_str()?)).ok()?.contact;
        let contacts: Vec<_> = candidates.iter().filter_map(by_id).collect();
        self.console.note(error.to_string().lines().next().unwrap_or_default());
        match self.ask_among(&contacts, &tr!("people.which_one"))? {
            (Some(contact), _) => Ok(Person::of(contact)),
            (None, _) => Err(Error::new(ErrorCode::NoMatch(candidates.clone()), phrase!("cli.cancelled"))),
        }
    }

    /// Lists the contacts by number. Returns the one chosen, if any, and the answer itself.
    pub(super) fn ask_among<'a>(
        &self,
        contacts: &'a [Arc<Contact>],
        question: &str,
    ) -> Result<(Option<&'a Arc<Contact>>, String)> {
        let numbered = |(contact, number)| [vec![format!("  {number}")], super::contacts::row(contact)].concat();
        for line in &text::columns(contacts.iter().zip(1..).map(numbered)) {
            self.console.note(line);
        }
        let answer = text::fold(&self.console.ask(question)?);
        let index = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        Ok((index.and_then(|index| contacts.get(index)), answer))
    }
}
