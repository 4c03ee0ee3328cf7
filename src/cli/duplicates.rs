//! `duplicates`, `merge` and `undo`.

use serde::Serialize;

use super::Cli;
use crate::contacts::ops::duplicates::{DuplicatesDismiss, DuplicatesMerge};
use crate::contacts::ops::editing::ContactsUndo;
use crate::error::Result;
use crate::profile::Person;
use crate::profile::duplicates::Duplicate;
use crate::{contacts, text};

#[derive(clap::Subcommand)]
pub enum DuplicatesAction {
    Dismiss { a: String, b: String },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Dismissed<'a> {
    contact_a: &'a str,
    contact_b: &'a str,
}

/// Unlike the gateway, `--json` gives a missing name as null.
#[derive(Serialize)]
struct Undone {
    undone: String,
    name: Option<String>,
    changed: bool,
}

fn row(duplicate: &Duplicate) -> Vec<String> {
    let [a, b] = &duplicate.pair;
    vec![a.name.clone(), format!("id:{}", a.id), b.name.clone(), format!("id:{}", b.id), duplicate.reason()]
}

impl Cli {
    pub(super) fn duplicates(&self, action: Option<DuplicatesAction>) -> Result<()> {
        let Some(DuplicatesAction::Dismiss { a, b }) = action else {
            self.cx.require_roster()?;
            // `--json` lists them in the roster's own format for hints, which says more than `DuplicatesList`.
            return self.console.list(&contacts::duplicates(&self.cx), Duplicate::hint, row, &tr!("merge.none"));
        };
        let pair = self.perform(DuplicatesDismiss { a, b })?;
        let done =
            tr!("merge.told_apart", one = text::inert_line(&pair.a.name), other = text::inert_line(&pair.b.name));
        self.console.result(|| Dismissed { contact_a: &pair.a.id, contact_b: &pair.b.id }, || [done])
    }

    pub(super) fn merge(&self, keep: &str, drop: &str) -> Result<()> {
        let keep = self.cx.contact_called(keep)?;
        let drop = self.cx.contact_called(drop)?;

        let done = tr!("merge.done", keep = Person::of(&keep).name(), drop = Person::of(&drop).name());
        let merge = DuplicatesMerge { keep: Person::of(&keep).who(), drop: Person::of(&drop).who() };
        self.answer(merge, |_| vec![done, tr!("undo.command")])
    }

    pub(super) fn undo(&self) -> Result<()> {
        let change = self.perform(ContactsUndo {})?;
        let undone = Undone { undone: change.undone, name: change.name, changed: change.changed };
        self.console.result(|| undone, || [change.summary])
    }
}
