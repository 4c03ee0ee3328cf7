//! `duplicates`, `merge` and `undo`.

use serde_json::json;

use super::Context;
use crate::error::Result;
use crate::service::{Duplicate, Person};

#[derive(clap::Subcommand)]
pub enum DuplicatesAction {
    Dismiss { a: String, b: String },
}

impl Context {
    pub(super) fn duplicates(&self, action: Option<DuplicatesAction>) -> Result<()> {
        let Some(DuplicatesAction::Dismiss { a, b }) = action else {
            self.service.require_roster()?;
            let row = |duplicate: &Duplicate| {
                let people =
                    duplicate.pair.iter().flat_map(|contact| [contact.name.clone(), format!("id:{}", contact.id)]);
                people.chain([duplicate.reason()]).collect()
            };
            return self.console.list(&self.service.duplicates(), Duplicate::hint, row, &tr!("merge.none"));
        };
        let one = self.service.contact_called(&a)?;
        let other = self.service.contact_called(&b)?;
        self.service.tell_apart(&one.id, &other.id)?;
        let done = tr!("merge.told_apart", one = Person::of(&one).name(), other = Person::of(&other).name());
        self.console.result(|| json!({ "contactA": one.id, "contactB": other.id }), || [done])
    }

    pub(super) fn merge(&self, keep: &str, drop: &str) -> Result<()> {
        let keep = self.service.contact_called(keep)?;
        let drop = self.service.contact_called(drop)?;
        let merged = self.service.merge(&keep.id, &drop.id)?;
        let done = tr!("merge.done", keep = Person::of(&keep).name(), drop = Person::of(&drop).name());
        self.console.result(|| Person::contact_json(&merged), || [done, tr!("undo.command")])
    }

    pub(super) fn undo(&self) -> Result<()> {
        let undone = self.service.undo()?;
        self.console.result(
            || json!({ "undone": undone.kind, "name": undone.name, "changed": undone.changed }),
            || [undone.to_string()],
        )
    }
}
