//! `show`, `remove`, `rename`, `tag`, `alias` and `note`.

use super::Cli;
use crate::contacts::{add_items, typed_list};
use crate::error::{Error, Result};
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
        // Another program may have saved one that holds a comma.
        let is_saved = list.iter().any(|saved| text::fold(saved) == text::fold(&typed));
        let items = if is_saved { vec![typed] } else { typed_list(&typed) };
        if items.is_empty() {
            return Err(Error::usage(phrase!("people.no_items")));
        }
        if !self.remove {
            add_items(list, items.iter().map(String::as_str));
            return Ok(());
        }
        for item in items {
            let count = list.len();
            list.retain(|saved| text::fold(saved) != text::fold(&item));
            if list.len() == count {
                return Err(Error::failed(phrase!("people.no_such_item", item = item)));
            }
        }
        Ok(())
    }
}

impl Cli {
    pub(super) fn edit(&self, editing: Editing) -> Result<()> {
        match editing {
            Editing::Show { who } => {
                let details = contacts::details(&self.cx, &self.saved_contact(&who)?.id)?;
                let rows = details.rows().into_iter().map(|(label, value)| vec![label, value]);
                self.console.result(|| details.json(), || text::columns(rows))
            }
            Editing::Remove { who } => {
                self.report_contact(key!("people.removed"), &contacts::remove(&self.cx, &self.saved_contact(&who)?.id)?)
            }
            Editing::Rename { who, name } => self.change_contact(&who, |contact| {
                contact.name = name.join(" ");
                Ok(())
            }),
            Editing::Tag(tags) => self.change_contact(&tags.who, |contact| tags.apply(&mut contact.tags)),
            Editing::Alias(names) => self.change_contact(&names.who, |contact| names.apply(&mut contact.aliases)),
            Editing::Note { who, text, append } => {
                let text = self.console.text(&text)?;
                self.change_contact(&who, |contact| {
                    let kept = if append { contact.notes.as_str() } else { "" };
                    contact.notes = format!("{kept}\n{text}").trim().to_owned();
                    Ok(())
                })
            }
        }
    }

    fn change_contact(&self, who: &str, change: impl FnOnce(&mut Contact) -> Result<()>) -> Result<()> {
        self.report_contact(key!("contact.updated"), &contacts::edit(&self.cx, &self.saved_contact(who)?.id, change)?)
    }

    pub(super) fn report_contact(&self, key: Key, contact: &std::sync::Arc<Contact>) -> Result<()> {
        self.console.result(|| contact.view(), || [tr!(key, name = Person::of(contact).name())])
    }
}
