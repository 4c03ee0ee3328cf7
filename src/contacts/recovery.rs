//! A roster that is damaged, or from which contacts have vanished: saying so, and putting it right.

use serde::Serialize;

use crate::api::ContactImport;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::profile::roster::Loss;
use crate::text;

const NAMES_IN_A_SUMMARY: usize = 3;
const LONGEST_NAME_CELLS: usize = 24;

/// The contacts that another program has dropped from the roster, or taken something from.
#[derive(Debug, Clone, Default, Serialize)]
pub struct LostContacts(Vec<Loss>);

impl LostContacts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What happened and to whom, safe for a terminal. The front end adds its own remedy.
    pub fn summary(&self) -> String {
        let (gone, reverted): (Vec<_>, Vec<_>) = self.0.iter().partition(|loss| loss.fields.is_empty());
        let mut sentences = Vec::new();
        for (key, losses) in [(key!("lost.gone"), gone), (key!("lost.reverted"), reverted)] {
            let name = |loss: &&Loss| text::cut(&text::inert_line(&loss.name), LONGEST_NAME_CELLS).into_owned();
            let mut names: Vec<_> = losses.iter().take(NAMES_IN_A_SUMMARY).map(name).collect();
            if losses.len() > names.len() {
                names.push("…".into());
            }
            if !names.is_empty() {
                sentences.push(tr!(key, count = losses.len(), names = names.join(&tr!("lost.separator"))));
            }
        }
        sentences.join(" ")
    }

    /// That they are back, in a sentence.
    pub fn restored(&self) -> String {
        tr!("lost.restored", count = self.0.len())
    }

    /// A line for each contact.
    pub fn lines(&self) -> Vec<String> {
        text::columns(self.0.iter().map(|loss| {
            let what = if loss.fields.is_empty() { tr!("lost.whole") } else { loss.fields.join(", ") };
            vec![format!("  {}", loss.name), what]
        }))
    }
}

/// Puts our last good copy in place of an unreadable roster, and returns where the unreadable one went.
pub fn restore_roster(cx: &Context) -> Result<std::path::PathBuf> {
    cx.roster_file().read();
    if !cx.can_restore_roster() {
        return Err(Error::failed(phrase!("roster.nothing_to_restore")));
    }
    let damaged = cx.roster_file().restore()?;
    cx.signal().ring();
    Ok(damaged)
}

/// What was missing from the roster when it was last read, and has been neither put back nor let go since.
pub fn lost(cx: &Context) -> Option<LostContacts> {
    let list = cx.roster_file().losses().list();
    (!list.is_empty()).then_some(LostContacts(list))
}

/// Puts them back beside the other program's changes, as one change that `undo` takes back.
pub fn restore_lost(cx: &Context) -> Result<LostContacts> {
    cx.change_roster(|edit, now, events| {
        let losses = cx.roster_file().losses();
        if losses.is_empty() {
            return Err(Error::failed(phrase!("lost.nothing")));
        }
        edit.put_back(&losses, now);
        let restored = losses.list();
        events.push(Event::ContactsImported(ContactImport { count: restored.len() }));
        Ok(LostContacts(restored))
    })
}

/// Lets them go for good, unless they are no longer the ones that were `shown`.
pub fn discard_lost(cx: &Context, shown: Option<&LostContacts>) -> Result<LostContacts> {
    cx.roster_file().read();
    let losses = cx.roster_file().losses();
    if losses.is_empty() {
        return Err(cx.roster_trouble().unwrap_or_else(|| Error::failed(phrase!("lost.nothing"))));
    }
    if shown.is_some_and(|shown| shown.lines() != LostContacts(losses.list()).lines()) {
        return Err(Error::failed(phrase!("lost.changed")));
    }
    cx.roster_file().give_up(&losses)?;
    cx.signal().ring();
    Ok(LostContacts(losses.list()))
}
