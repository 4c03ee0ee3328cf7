//! Telling what an import leaves out or doubts, in lines and as JSON.

use serde::Serialize;

use super::importing::Import;
use crate::formats::address_book::{LeftOut, Skipped, Source, Warning};
use crate::formats::columns::word_of;
use crate::text;

/// How many kinds of value the line of what is left out names.
const NAMED: usize = 12;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReportView<'a> {
    warnings: Vec<WarningView>,
    more_warnings: usize,
    left_out: Vec<LeftOutView<'a>>,
    unused_columns: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<ColumnView<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    encoding: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mended_line: Option<usize>,
}

#[derive(Serialize)]
struct WarningView {
    line: usize,
    reason: &'static str,
    message: String,
}

#[derive(Serialize)]
struct LeftOutView<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    count: usize,
    line: usize,
}

#[derive(Serialize)]
struct ColumnView<'a> {
    heading: &'a str,
    field: &'static str,
}

impl Import {
    pub(super) fn report_view(&self) -> ReportView<'_> {
        let report = &self.report;
        let warning =
            |Warning { line, kind }: &Warning| WarningView { line: *line, reason: kind.code(), message: kind.words() };
        let left_out = report.left_out.iter().map(|LeftOut { source, count, line }| {
            let (name, column) = match source {
                Source::Property(name) => (name, None),
                Source::Column(number, heading) => (heading, Some(*number)),
            };
            LeftOutView { name, column, count: *count, line: *line }
        });
        let columns = self.layout.as_ref().map(|layout| {
            let fields = layout.columns.iter().map(|column| word_of(column.field)).enumerate();
            fields.map(|(index, field)| ColumnView { heading: layout.heading(index), field }).collect()
        });
        let unused = report.left_out.iter().filter(|it| matches!(it.source, Source::Column(..)));
        ReportView {
            warnings: report.warnings.iter().map(warning).collect(),
            more_warnings: report.more_warnings,
            left_out: left_out.collect(),
            unused_columns: unused.map(|it| it.source.words()).collect(),
            columns,
            encoding: report.encoding,
            mended_line: report.mended_line,
        }
    }

    /// How the bytes became text, where that may have gone wrong.
    pub fn encoding_lines(&self) -> Vec<String> {
        let read_as = self.report.encoding.map(|encoding| tr!("encoding.read_as", encoding = encoding));
        let mended = self.report.mended_line.map(|line| tr!("archive.mended", line = line));
        read_as.into_iter().chain(mended).collect()
    }

    /// The counts of the values for which a contact has no place.
    pub fn left_out_line(&self) -> Option<String> {
        let all = Some(&self.report.left_out).filter(|all| !all.is_empty())?;
        let counted = |LeftOut { source, count, line }: &LeftOut| {
            let name = text::cut(&source.words(), 30).into_owned();
            let key = if self.layout.is_some() { key!("left_out.cells") } else { key!("left_out.values") };
            tr!(key, name = name, count = count, line = line)
        };
        let more = (all.len() > NAMED).then(|| tr!("left_out.more", count = all.len() - NAMED));
        let counts: Vec<_> = all.iter().take(NAMED).map(counted).chain(more).collect();
        let key = if self.layout.is_some() { key!("left_out.columns") } else { key!("left_out.properties") };
        Some(tr!(key, counts = counts.join(" · ")))
    }

    /// A line for each of the first `most` unusable entries and warnings.
    pub fn report_lines(&self, most: usize) -> Vec<String> {
        let warning = |Warning { line, kind }: &Warning| tr!("import.warning", line = line, words = kind.words());
        let faults: Vec<_> = self.skipped.iter().filter(|it| !it.reason.is_repeat()).collect();
        let listed = faults.iter().copied().map(skipped_line).chain(self.report.warnings.iter().map(warning));
        let mut lines: Vec<_> = listed.take(most).collect();
        let unlisted = faults.len() + self.report.warnings.len() - lines.len();
        let key = if unlisted > 0 { key!("import.more_skipped") } else { key!("import.more") };
        let more = unlisted + self.report.more_warnings;
        lines.extend((more > 0).then(|| tr!(key, count = more)));
        lines
    }

    /// A line for each of the first `most` entries that say nothing new.
    pub fn repeat_lines(&self, most: usize) -> Vec<String> {
        let mut repeats = self.skipped.iter().filter(|it| it.reason.is_repeat());
        let mut lines: Vec<_> = repeats.by_ref().take(most).map(skipped_line).collect();
        let more = repeats.count();
        lines.extend((more > 0).then(|| tr!("import.more_skipped", count = more)));
        lines
    }
}

fn skipped_line(Skipped { line, name, reason }: &Skipped) -> String {
    let name = text::cut(&text::inert_line(name), 30).to_string();
    let key = if name.is_empty() { key!("import.skipped_nameless") } else { key!("import.skipped") };
    tr!(key, line = line, name = name, reason = reason.words())
}
