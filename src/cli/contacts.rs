//! `add`, `contacts`, `restore-roster`, `block` and `unblock`.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::Cli;
use crate::contacts;
use crate::contacts::ops::requests::{PeersBlock, PeersUnblock};
use crate::contacts::{Added, Alike, Filter, LostContacts, NewContact, Order, WhenAlike};
use crate::error::{Error, Result};
use crate::oceanbus::OpenId;
use crate::profile::roster::Contact;

#[derive(clap::Args)]
pub struct Add {
    name: String,
    openid: Option<String>,
    #[arg(long, value_name = "A,B", default_value = "", hide_default_value = true)]
    tags: String,
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    notes: String,
    #[arg(long, conflicts_with = "to")]
    new: bool,
    #[arg(long, value_name = "WHO")]
    to: Option<String>,
}

#[derive(clap::Args)]
pub struct Contacts {
    query: Vec<String>,
    #[arg(long, value_name = "ORDER")]
    sort: Option<Sort>,
    #[arg(long)]
    tag: Option<String>,
    #[arg(long, conflicts_with = "without_address")]
    with_address: bool,
    #[arg(long)]
    without_address: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    Name,
    LastContact,
}

#[derive(clap::Args)]
pub struct RestoreRoster {
    #[arg(long, conflicts_with = "discard")]
    dry_run: bool,
    #[arg(long)]
    discard: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Recovery<'a> {
    DryRun { lost: &'a LostContacts },
    Discarded { discarded: &'a LostContacts },
    Restored { damaged: Option<PathBuf>, restored: &'a LostContacts },
}

pub(super) fn row(contact: &Arc<Contact>) -> Vec<String> {
    let address = contact.open_ids.first().map_or_else(|| tr!("contact.no_address"), OpenId::short);
    vec![contact.name.clone(), format!("id:{}", contact.id), address, contact.tags.join(", ")]
}

impl Cli {
    pub(super) fn add(&self, add: Add) -> Result<()> {
        let new = NewContact::typed(&add.name, add.openid.as_deref().unwrap_or_default(), &add.tags, &add.notes)?;
        let when_alike = match add.to {
            Some(who) => WhenAlike::AddTo(self.saved_contact(&who)?.id.clone()),
            None if add.new => WhenAlike::AddAnyway,
            None => WhenAlike::Ask,
        };
        let added = match contacts::add(&self.cx, &new, &when_alike)? {
            Added::Alike(alike) if self.console.can_ask() => contacts::add(&self.cx, &new, &self.ask_which(&alike)?)?,
            added => added,
        };
        let key = if matches!(added, Added::New(_)) { key!("contact.added") } else { key!("contact.updated") };
        self.report_contact(key, &added.or_refuse()?.view())
    }

    fn ask_which(&self, alike: &[Alike]) -> Result<WhenAlike> {
        self.console.note(&tr!("error.likely_duplicate"));
        for one in alike {
            self.console.note(&one.line());
        }
        let contacts: Vec<_> = alike.iter().map(|it| it.contact.clone()).collect();
        match self.ask_among(&contacts, &tr!("cli.which_duplicate"))? {
            (Some(contact), _) => Ok(WhenAlike::AddTo(contact.id.clone())),
            (None, answer) if answer == "n" => Ok(WhenAlike::SomeoneElse),
            (None, _) => Err(Error::failed(phrase!("cli.cancelled"))),
        }
    }

    pub(super) fn contacts(&self, wanted: Contacts) -> Result<()> {
        // Not a page of `ContactsList`, which would hold a copy of every contact at once.
        let mut contacts = contacts::list(&self.cx, &wanted.query.join(" "))?;
        let has_address = (wanted.with_address || wanted.without_address).then_some(wanted.with_address);
        let filter = Filter { tag: wanted.tag, has_address };
        let matches = filter.matcher();
        contacts.retain(|contact| matches(contact));
        if let Some(sort) = wanted.sort {
            let order = match sort {
                Sort::Name => Order::Name,
                Sort::LastContact => Order::LastContact,
            };
            contacts = contacts::sorted(&self.cx, contacts, order)?.into_iter().map(|it| it.contact).collect();
        }
        let none = if filter == Filter::default() { tr!("cli.no_contacts") } else { tr!("contacts.none_fit") };
        self.console.list(&contacts, |contact| contact.view(), row, &none)
    }

    pub(super) fn restore_roster(&self, restore: &RestoreRoster) -> Result<()> {
        self.cx.require_roster()?;
        if restore.dry_run {
            let lost = contacts::lost(&self.cx).unwrap_or_default();
            self.console.note(&if lost.is_empty() { tr!("lost.nothing") } else { tr!("lost.would_restore") });
            self.losses_told.replace(Some(lost.summary()));
            return self.console.result(|| Recovery::DryRun { lost: &lost }, || lost.lines());
        }
        if restore.discard {
            let lost = contacts::discard_lost(&self.cx, None)?;
            let lines = || [tr!("lost.discarded")].into_iter().chain(lost.lines());
            return self.console.result(|| Recovery::Discarded { discarded: &lost }, lines);
        }
        let mut lines = Vec::new();
        let mut damaged = None;
        if self.cx.can_restore_roster() {
            let path = contacts::restore_roster(&self.cx)?;
            lines.push(tr!("roster.restored", path = path.display()));
            damaged = Some(path);
        }
        let mut restored = LostContacts::default();
        if damaged.is_none() || contacts::lost(&self.cx).is_some() {
            restored = contacts::restore_lost(&self.cx)?;
            lines.push(restored.restored());
            lines.extend(restored.lines());
            lines.push(tr!("lost.restart_the_other"));
        }
        self.console.result(|| Recovery::Restored { damaged, restored: &restored }, || lines)
    }

    pub(super) fn warn_of_lost_contacts(&self) {
        // It names them.
        let lost = contacts::lost(&self.cx).filter(|_| self.cx.visibility().is_ok_and(|it| !it.is_narrowed()));
        let summary = lost.map(|lost| lost.summary());
        if self.losses_told.replace(summary.clone()) != summary {
            self.console.warn_if(summary.map(|summary| format!("{summary} {}", tr!("lost.remedy"))));
        }
    }

    pub(super) fn set_blocked(&self, who: &str, blocked: bool) -> Result<()> {
        self.cx.identity()?;
        let person = self.known_person(who)?;
        let who = person.who();
        let blocking = self.with_server(|| {
            if blocked { self.perform(PeersBlock { who }) } else { self.perform(PeersUnblock { who }) }
        })?;
        let key = if blocked { key!("contact.blocked") } else { key!("contact.unblocked") };
        self.console.result(|| blocking, || [tr!(key, name = person.name())])
    }
}
