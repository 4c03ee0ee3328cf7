//! People from an address book, who have no address yet, for the Contacts view.

use crate::error::Result;
use crate::i18n::Key;
use crate::profile::Context;
use crate::profile::roster::Contact;

const WORK: Key = key!("demo.tag.work");
const FAMILY: Key = key!("demo.tag.family");
const CHOIR: Key = key!("demo.tag.choir");
const PEOPLE: [(&str, Key); 10] = [
    ("Amara Okafor", WORK),
    ("白露", CHOIR),
    ("Carla Diaz", CHOIR),
    ("陈思远", WORK),
    ("Dmitri Volkov", WORK),
    ("Émilie Roux", CHOIR),
    ("Farah Haddad", WORK),
    ("高云帆", FAMILY),
    ("单雨桐", FAMILY),
    ("曾一鸣", WORK),
];

pub fn add(user: &Context) -> Result<()> {
    user.change_roster(|edit, now, _| {
        for (number, (name, tag)) in PEOPLE.into_iter().enumerate() {
            let phones = vec![format!("+1 202 555 01{:02}", number * 11)];
            edit.add(Contact { name: name.into(), tags: vec![tr!(tag)], phones, ..Contact::default() }, now);
        }
        Ok(())
    })
}
