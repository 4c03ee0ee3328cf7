//! What an import did, in words for people.

use std::collections::BTreeSet;

use super::importing::ImportedArchives;
use crate::formats::archive::{LeftOut, Reading};

/// Of each kind of fault in one file. `--json` has them all.
const LINES_SHOWN: usize = 10;

impl ImportedArchives {
    pub fn summary(&self) -> String {
        let added = tr!("sources.imported", count = self.added, name = self.channel);
        let known = (self.known > 0).then(|| tr!("sources.known", count = self.known));
        let corrected = (self.corrected > 0).then(|| tr!("archive.corrected", count = self.corrected));
        let left_out: usize = self.read.iter().flat_map(|(_, it)| &it.left_out).map(|it| it.count).sum();
        let left_out = (left_out > 0).then(|| tr!("archive.left_out", count = left_out));
        let formats: BTreeSet<_> = self.read.iter().map(|(_, reading)| reading.format.words()).collect();
        let formats = formats.into_iter().map(|name| tr!("sources.format", name = name));
        [added].into_iter().chain(known).chain(corrected).chain(left_out).chain(formats).collect::<Vec<_>>().join(" · ")
    }

    /// The files that could not be read, then what is wrong or doubtful in the others.
    pub fn warnings(&self) -> Vec<String> {
        let failed = self.failed.iter().map(|(_, message)| message.clone());
        failed.chain(self.of_each_file(warnings)).collect()
    }

    /// What was left out with no fault in it.
    pub fn omissions(&self) -> Vec<String> {
        self.of_each_file(|reading| reading.left_out.iter().map(LeftOut::words).collect())
    }

    fn of_each_file(&self, words: impl Fn(&Reading) -> Vec<String>) -> Vec<String> {
        let mut lines = Vec::new();
        for (path, reading) in &self.read {
            lines.extend(words(reading).into_iter().map(|words| format!("{}: {words}", path.display())));
        }
        lines
    }
}

fn warnings(Reading { skipped, undated, unused_columns, notes, .. }: &Reading) -> Vec<String> {
    let skipped = skipped.iter().map(|(line, why)| tr!("import.skipped_nameless", line = line, reason = why.words()));
    let undated = undated.iter().map(|line| tr!("archive.undated", line = line));
    let unused =
        (!unused_columns.is_empty()).then(|| tr!("archive.unused_columns", columns = unused_columns.join(", ")));
    notes.iter().cloned().chain(capped(skipped)).chain(capped(undated)).chain(unused).collect()
}

fn capped(lines: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let more = lines.len().saturating_sub(LINES_SHOWN);
    lines.take(LINES_SHOWN).chain((more > 0).then(|| tr!("import.more", count = more)))
}
