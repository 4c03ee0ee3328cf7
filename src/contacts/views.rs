//! A contact's page and the outcome of an import, as programs get them.

use serde::Serialize;
use serde_json::Value;

use super::editing::Details;
use super::import_report::ReportView;
use super::importing::{Arrival, Import};
use crate::api::ContactView;
use crate::formats::address_book::Skipped;
use crate::oceanbus::OpenId;
use crate::time::Time;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DetailsView<'a> {
    #[serde(flatten)]
    contact: ContactView,
    last_contact_at: Option<Time>,
    apps: &'a Value,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportView<'a> {
    dry_run: bool,
    added: Vec<ArrivalView<'a>>,
    skipped: Vec<SkippedView<'a>>,
    #[serde(flatten)]
    report: ReportView<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ArrivalView<'a> {
    line: usize,
    name: &'a str,
    open_ids: &'a [OpenId],
    tags: &'a [String],
    aliases: &'a [String],
    notes: &'a str,
    phones: &'a [String],
    emails: &'a [String],
    resembles: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<&'a str>,
}

#[derive(Serialize)]
struct SkippedView<'a> {
    line: usize,
    name: &'a str,
    reason: &'static str,
}

impl Details {
    pub fn view(&self) -> DetailsView<'_> {
        DetailsView { contact: self.contact.view(), last_contact_at: self.contact.last_contact_at, apps: &self.apps }
    }
}

impl Import {
    pub fn view(&self, dry_run: bool) -> ImportView<'_> {
        ImportView {
            dry_run,
            added: self.new.iter().map(ArrivalView::of).collect(),
            skipped: self.skipped.iter().map(SkippedView::of).collect(),
            report: self.report_view(),
        }
    }
}

impl<'a> ArrivalView<'a> {
    fn of(Arrival { line, card, resembles, evidence }: &'a Arrival) -> Self {
        Self {
            line: *line,
            name: &card.name,
            open_ids: &card.open_ids,
            tags: &card.tags,
            aliases: &card.aliases,
            notes: &card.notes,
            phones: &card.phones,
            emails: &card.emails,
            resembles: resembles.as_deref(),
            evidence: evidence.as_deref(),
        }
    }
}

impl<'a> SkippedView<'a> {
    fn of(skipped: &'a Skipped) -> Self {
        Self { line: skipped.line, name: &skipped.name, reason: skipped.reason.code() }
    }
}
