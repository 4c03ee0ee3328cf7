//! Reads TOML one setting at a time, so that each has its line and a mistake costs only the setting that holds it.

use toml::{Table, Value};

use crate::i18n::Key;
use crate::text::slips;

/// How many lines one value may span.
const LONGEST_VALUE: usize = 40;

/// One setting as it was written. However tables and dots were used, `path` is its full name.
#[derive(Debug, Clone)]
pub struct RawSetting {
    pub line: usize,
    pub path: Vec<String>,
    pub value: Value,
}

impl RawSetting {
    pub fn name(&self) -> String {
        self.path.join(".")
    }

    /// Puts the value at its place in a table.
    pub fn put_in(&self, table: &mut Table) -> Option<()> {
        let (name, parents) = self.path.split_last()?;
        let parent = parents
            .iter()
            .try_fold(table, |table, name| table.entry(name).or_insert_with(|| Table::new().into()).as_table_mut())?;
        parent.insert(name.clone(), self.value.clone());
        Some(())
    }
}

/// A line that is not TOML.
#[derive(Debug)]
pub struct BrokenLine {
    pub line: usize,
    cause: Option<Key>,
    is_heading: bool,
}

impl BrokenLine {
    pub fn words(&self) -> String {
        let cause = tr!(self.cause.unwrap_or(key!("settings.not_toml")));
        if self.is_heading { tr!("slip.toml_heading", cause = cause) } else { cause }
    }
}

/// The settings, and the lines that are not TOML. What stands under a broken heading is left out with it.
pub fn split(text: &str) -> (Vec<RawSetting>, Vec<BrokenLine>) {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let mut found = Vec::new();
    let mut broken = Vec::new();
    let mut heading = Some("");
    let mut next = 0;
    while let Some(first) = lines.get(next) {
        let start = next;
        next += 1;
        let is_heading = first.starts_with(['[', '［', '【']);
        let broken_line = || BrokenLine { line: start + 1, cause: slips::in_toml(first), is_heading };
        if is_heading {
            heading = Some(*first).filter(|it| !it.starts_with("[[") && it.parse::<Table>().is_ok());
            if heading.is_none() {
                broken.push(broken_line());
            }
        } else if let Some(heading) = heading
            && !first.is_empty()
            && !first.starts_with('#')
        {
            let may_go_on = ["[", "\"\"\"", "'''"].iter().any(|opening| first.contains(opening));
            let last = lines.len().min(start + if may_go_on { LONGEST_VALUE } else { 1 });
            let parse = |end| format!("{heading}\n{}", lines[start..end].join("\n")).parse::<Table>().ok();
            match (next..=last).find_map(|end| Some((end, parse(end)?))) {
                Some((end, table)) => {
                    flatten(RawSetting { line: start + 1, path: Vec::new(), value: table.into() }, &mut found);
                    next = end;
                }
                None => broken.push(broken_line()),
            }
        }
    }
    (found, broken)
}

fn flatten(written: RawSetting, found: &mut Vec<RawSetting>) {
    let Value::Table(table) = written.value else {
        found.push(written);
        return;
    };
    for (name, value) in table {
        let path = written.path.iter().cloned().chain([name]).collect();
        flatten(RawSetting { line: written.line, path, value }, found);
    }
}
