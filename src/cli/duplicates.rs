//! `duplicates`, `merge` and `undo`.

use serde_json::json;

use super::Cli;
use crate::contacts;
use crate::contacts::ops::duplicates::DuplicatesMerge;
use crate::error::Result;
use crate::profile::Person;
use crate::profile::duplicates::Duplicate;

#[derive(clap::Subcommand)]
pub enum DuplicatesAction {
    Dismiss { a: String, b: String },
}

impl Cli {
    pub(super) fn duplicates(&self, action: Option<DuplicatesAction>) -> Result<()> {
        let Some(DuplicatesAction::Dismiss { a, b }) = action else {
            self.cx.require_roster()?;
            let row = |duplicate: &Duplicate| {
                let people =
                    duplicate.pair.iter().flat_map(|contact| [contact.name.clone(), format!("id:{}", contact.id)]);
                people.chain([duplicate.reason()]).collect()
            };
            return self.console.list(&contacts::duplicates(&self.cx), Duplicate::hint, row, &tr!("merge.none"));
        };
        let one = self.cx.contact_called(&a)?;
        let other = self.cx.contact_called(&b)?;
        contacts::tell_apart(&self.cx, &one.id, &other.id)?;
        let done = tr!("merge.told_apart", one = Person::of(&one).name(), other = Person::of(&other).name());
        self.console.result(|| json!({ "contactA": one.id, "contactB": other.id }), || [done])
    }

    pub(super) fn merge(&self, keep: &str, drop: &str) -> Result<()> {
        let keep = self.cx.contact_called(keep)?;
        let drop = self.cx.contact_called(drop)?;

        let done = tr!("merge.done", keep = Person::of(&keep).name(), drop = Person::of(&drop).name());
        let merge = DuplicatesMerge { keep: Person::of(&keep).who(), drop: Person::of(&drop).who() };
        self.answer(merge, |_| vec![done, tr!("undo.command")])
    }

    pub(super) fn undo(&self) -> Result<()> {
        let undone = self.cx.undo()?;
        self.console.result(
            || json!({ "undone": undone.kind, "name": undone.name, "changed": undone.changed }),
            || [undone.to_string()],
        )
    }
}
