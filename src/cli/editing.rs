//! `show`, `remove`, `rename`, `tag`, `alias` and `note`.

use super::Cli;
use crate::api::ContactView;
use crate::contacts::ops::editing::{ContactsRemove, ContactsRename, ContactsUpdate};
use crate::error::Result;
use crate::i18n::Key;
use crate::profile::Person;
use crate::profile::roster::Contact;
use crate::{contacts, text};

#[derive(clap::Subcommand)]
pub enum Editing {
    Show {
        who: String,
    },
    Remove {
        who: String,
    },
    Rename {
        who: String,
        #[arg(required = true)]
        name: Vec<String>,
    },
    Tag(Items),
    Alias(Items),
    Note {
        who: String,
        #[arg(required = true)]
        text: Vec<String>,
        #[arg(long)]
        append: bool,
    },
}

#[derive(clap::Args)]
pub struct Items {
    who: String,
    #[arg(required = true, value_name = "A,B")]
    items: Vec<String>,
    #[arg(long)]
    remove: bool,
}

impl Items {
    fn apply(&self, list: &mut Vec<String>) -> Result<()> {
        let typed = self.items.join(" ");
        if self.remove { contacts::remove_typed_items(list, &typed) } else { contacts::add_typed_items(list, &typed) }
    }
}

impl Cli {
    pub(super) fn edit(&self, editing: Editing) -> Result<()> {
        match editing {
            Editing::Show { who } => {
                let details = contacts::details(&self.cx, &self.saved_contact(&who)?.id)?;
                let rows = details.rows().into_iter().map(|(label, value)| vec![label, value]);
                self.console.result(|| details.view(), || text::columns(rows))
            }
            Editing::Remove { who } => {
                let removed = self.perform(ContactsRemove { who: self.saved_who(&who)? })?;
                self.report_contact(key!("people.removed"), &removed)
            }
            Editing::Rename { who, name } => {
                let rename = ContactsRename { who: self.saved_who(&who)?, name: Some(name.join(" ")), aliases: None };
                self.report_contact(key!("contact.updated"), &self.perform(rename)?)
            }
            Editing::Tag(tags) => self.change_contact(&tags.who, |contact| tags.apply(&mut contact.tags)),
            Editing::Alias(names) if self.cx.caller.is_user() => {
                self.change_contact(&names.who, |contact| names.apply(&mut contact.aliases))
            }
            // The user is asked about the whole list.
            Editing::Alias(names) => {
                let contact = self.saved_contact(&names.who)?;
                let mut aliases = contact.aliases.clone();
                names.apply(&mut aliases)?;
                let rename = ContactsRename { who: Person::of(&contact).who(), name: None, aliases: Some(aliases) };
                self.report_contact(key!("contact.updated"), &self.perform(rename)?)
            }
            Editing::Note { who, text, append } => {
                let notes = Some(self.console.text(&text)?);
                let who = self.saved_who(&who)?;
                let update =
                    ContactsUpdate { who, notes, append_notes: append, tags: None, phones: None, emails: None };
                self.report_contact(key!("contact.updated"), &self.perform(update)?)
            }
        }
    }

    fn saved_who(&self, who: &str) -> Result<String> {
        Ok(Person::of(&self.saved_contact(who)?).who())
    }

    /// The operations replace a whole list, which would lose an item that another program adds meanwhile.
    fn change_contact(&self, who: &str, change: impl FnOnce(&mut Contact) -> Result<()>) -> Result<()> {
        let changed = contacts::edit(&self.cx, &self.saved_contact(who)?.id, change)?;
        self.report_contact(key!("contact.updated"), &changed.view())
    }

    pub(super) fn report_contact(&self, key: Key, contact: &ContactView) -> Result<()> {
        self.console.result(|| contact, || [tr!(key, name = text::inert_line(&contact.name))])
    }
}
