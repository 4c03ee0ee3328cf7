//! `duplicates`, `merge` and `undo`.

use serde::Serialize;
use serde_json::{Value, json};

use super::Cli;
use crate::contacts::MergeGroup;
use crate::contacts::ops::duplicates::{CertainMerge, DuplicatesDismiss, DuplicatesMerge};
use crate::contacts::ops::editing::ContactsUndo;
use crate::error::{Error, Result};
use crate::profile::Person;
use crate::profile::duplicates::Duplicate;
use crate::{contacts, text};

#[derive(clap::Subcommand)]
pub enum DuplicatesAction {
    Dismiss {
        a: String,
        b: String,
    },
    Merge {
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Dismissed<'a> {
    contact_a: &'a str,
    contact_b: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Merged {
    dry_run: bool,
    merged: Vec<CertainMerge>,
    skipped: Vec<CertainMerge>,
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
    vec![a.name.clone(), format!("id:{}", a.id), b.name.clone(), format!("id:{}", b.id), duplicate.summary()]
}

/// In the roster's own format for hints, which says more than `DuplicatesList`.
fn hint_with_evidence(duplicate: &Duplicate) -> Value {
    let mut hint = duplicate.hint();
    hint["evidence"] = json!(duplicate.evidence());
    hint["certain"] = duplicate.is_certain().into();
    hint
}

/// A line for each person: who is kept, who is merged in, and the details that they end up with.
fn preview(plan: &[MergeGroup]) -> Vec<String> {
    let row = |group: &MergeGroup| {
        let result = group.result();
        let dropped: Vec<_> = group.drop.iter().map(|contact| format!("id:{}", contact.id)).collect();
        let addresses = result.open_ids.iter().map(|address| address.short()).collect();
        let details = [result.phones, result.emails, addresses].concat().join(", ");
        vec![result.name, format!("id:{} ← {}", result.id, dropped.join(" ")), details]
    };
    text::columns(plan.iter().map(row))
}

fn count_contacts(groups: &[MergeGroup]) -> usize {
    groups.iter().map(|group| group.members().count()).sum()
}

impl Cli {
    pub(super) fn duplicates(&self, action: Option<DuplicatesAction>) -> Result<()> {
        match action {
            None => self.list_duplicates(),
            Some(DuplicatesAction::Dismiss { a, b }) => self.dismiss_duplicate(a, b),
            Some(DuplicatesAction::Merge { dry_run }) => self.merge_certain(dry_run),
        }
    }

    fn list_duplicates(&self) -> Result<()> {
        self.cx.require_roster()?;
        let duplicates = contacts::duplicates(&self.cx);
        self.console.list(&duplicates, hint_with_evidence, row, &tr!("merge.none"))?;
        let certain = duplicates.iter().filter(|duplicate| duplicate.is_certain()).count();
        if certain > 0 && !self.console.json {
            self.console.note(&tr!("merge.certain_pairs", count = certain));
        }
        Ok(())
    }

    fn merge_certain(&self, dry_run: bool) -> Result<()> {
        self.cx.require_roster()?;
        let plan = contacts::certain_merges(&self.cx);
        let view = |merged: &[MergeGroup], skipped: &[MergeGroup]| {
            let [merged, skipped] = [merged, skipped].map(|groups| groups.iter().map(CertainMerge::of).collect());
            Merged { dry_run, merged, skipped }
        };
        if plan.is_empty() {
            return self.console.result(|| view(&[], &[]), || [tr!("certain.none")]);
        }
        let summary = tr!("merge.would_merge", contacts = count_contacts(&plan), people = plan.len());
        let lines = || preview(&plan).into_iter().chain([summary]);
        if dry_run {
            return self.console.result(|| view(&plan, &[]), lines);
        }
        self.cx.require_everyone("duplicates merge")?;
        contacts::ops::duplicates::ask_to_merge_all(&self.cx, &plan)?;
        if self.console.can_ask() {
            for line in lines() {
                self.console.note(&line);
            }
            if !self.console.confirm(&tr!("merge.question"), true)? {
                return Err(Error::failed(phrase!("cli.cancelled")));
            }
        }
        let report = contacts::merge_all(&self.cx, &plan)?;
        if !report.skipped.is_empty() {
            let names: Vec<_> = report.skipped.iter().map(|group| Person::of(&group.keep).name()).collect();
            self.console.warn(&tr!("certain.changed", names = names.join(", ")));
        }
        let done = tr!("certain.done", contacts = count_contacts(&report.merged), people = report.merged.len());
        let lines = || (!report.merged.is_empty()).then(|| [done, tr!("undo.command")]).into_iter().flatten();
        self.console.result(|| view(&report.merged, &report.skipped), lines)
    }

    fn dismiss_duplicate(&self, a: String, b: String) -> Result<()> {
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
