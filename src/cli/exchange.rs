//! `import`, `export` and `meetings export`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Cli;
use super::wrong_usage::Refused;
use crate::contacts::Preview;
use crate::error::{Error, Result};
use crate::formats::address_book::{Field, Options};
use crate::formats::columns::{self, Assignment, Choices, Layout};
use crate::i18n::Key;
use crate::messaging::Party;
use crate::text::{self, Encoding};
use crate::{client, contacts, meetings};

/// How many new contacts the question shows. `--dry-run` lists them all.
const PREVIEWED: usize = 10;
/// How many skipped entries and warnings are listed without `--dry-run`.
const REPORTED: usize = 50;

#[derive(clap::Args)]
pub struct Import {
    file: PathBuf,
    #[arg(long)]
    dry_run: bool,
    #[arg(long, value_name = "LABEL", value_parser = super::parsing::encoding)]
    encoding: Option<&'static Encoding>,
    #[arg(long, value_name = "COLUMN=FIELD", value_parser = assignment)]
    column: Vec<Assignment<Field>>,
    #[arg(long, value_name = "KIND")]
    first_row: Option<FirstRow>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum FirstRow {
    Headings,
    Values,
}

fn assignment(typed: &str) -> std::result::Result<Assignment<Field>, Refused> {
    typed.parse().map_err(|cause: String| Refused(cause.into()))
}

#[derive(clap::Args)]
pub struct Export {
    file: PathBuf,
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Exported {
    file: String,
    count: usize,
}

impl Cli {
    pub(super) fn import(&self, Import { file, dry_run, encoding, column, first_row }: &Import) -> Result<()> {
        let has_headings = first_row.map(|kind| kind == FirstRow::Headings);
        let choices = Choices { columns: column.clone(), has_headings };
        let preview = self.preview_import(file, Options { encoding: *encoding, choices })?;
        let note_all = |lines: Vec<String>| {
            for line in &lines {
                self.console.note(line);
            }
        };
        if !self.console.json {
            note_all(preview.encoding_lines());
            let most = if *dry_run { usize::MAX } else { REPORTED };
            note_all(preview.report_lines(most));
            note_all(preview.repeat_lines(most));
            if let Some(left_out) = preview.left_out_line() {
                self.console.note(&left_out);
                note_all(preview.layout.iter().map(|_| tr!("import.use_column")).collect());
            }
        }
        if *dry_run {
            let lines = || preview.new_lines(usize::MAX).into_iter().chain([preview.summary(key!("import.would_add"))]);
            return self.console.result(|| preview.view(true), lines);
        }
        if self.console.can_ask() && !preview.new.is_empty() {
            note_all(preview.new_lines(PREVIEWED));
            self.console.note(&preview.summary(key!("import.would_add")));
            if !self.console.confirm(&tr!("import.question"), true)? {
                return Err(Error::failed(phrase!("cli.cancelled")));
            }
        }
        let done = contacts::import(&self.cx, preview)?;
        let way_back = (!done.new.is_empty()).then(|| tr!("undo.command"));
        self.console.result(|| done.view(false), || [done.summary(key!("import.added"))].into_iter().chain(way_back))
    }

    fn preview_import(&self, file: &Path, mut options: Options) -> Result<contacts::Import> {
        loop {
            let layout = match contacts::preview_import(&self.cx, file, &options)? {
                Preview::Ready(preview) => return Ok(*preview),
                Preview::UnknownColumns(layout) => layout,
            };
            let fields = columns::words::<Field>();
            if !self.console.can_ask() {
                let cause = tr!("import.unknown_columns", columns = layout.listing());
                let example = Some(layout.options()).filter(|it| it.contains("=name"));
                let example = example.unwrap_or_else(|| "--column 1=name".to_owned());
                let refusal = Error::failed(phrase!("import.failed", path = file.display(), cause = cause));
                return Err(refusal.and(phrase!("import.name_columns", example = example, fields = fields)));
            }
            self.console.note(&tr!("import.ask_columns", fields = fields));
            options.choices = self.ask_for_columns(layout)?;
        }
    }

    fn ask_for_columns(&self, mut layout: Layout<Field>) -> Result<Choices<Field>> {
        let firsts: Vec<_> = layout.columns.iter().map(|column| column.first.as_str()).collect();
        let question = tr!("import.ask_headings", row = text::quoted(&firsts.join(" · ")));
        layout.has_headings = self.console.confirm(&question, layout.has_headings)?;
        for index in layout.filled() {
            let question = format!("{} [{}]", layout.describe(index), columns::word_of(layout.columns[index].field));
            loop {
                let answer = self.console.ask(&question)?;
                match columns::parse_field(&answer) {
                    _ if answer.is_empty() => break,
                    Ok(field) => {
                        layout.columns[index].field = field;
                        break;
                    }
                    Err(cause) => self.console.note(&cause),
                }
            }
        }
        Ok(layout.choices())
    }

    pub(super) fn export(&self, export: &Export) -> Result<()> {
        self.export_with(export, key!("export.done"), |force| contacts::export(&self.cx, &export.file, force))
    }

    pub(super) fn export_meetings(&self, export: &Export) -> Result<()> {
        self.export_with(export, key!("calendar.exported"), |force| meetings::export(&self.cx, &export.file, force))
    }

    pub(super) fn export_history(&self, party: &Party, file: &Path, force: bool) -> Result<()> {
        if file.is_dir() {
            return Err(Error::usage(phrase!("messages.export_format", path = file.display())));
        }
        let question = format!("{} {}", tr!("messages.export_is_there", path = file.display()), tr!("export.question"));
        let asks = !force && file.exists() && self.console.can_ask();
        let overwrite = force || (asks && self.console.confirm(&question, false)?);
        if file.exists() && !overwrite {
            let refusal = Error::failed(phrase!("messages.export_is_there", path = file.display()));
            return Err(refusal.and(phrase!("export.use_force")));
        }
        let done = client::export_history(&self.cx, party, file, overwrite)?;
        let path = done.file.display();
        let count = done.messages;
        let line = tr!("messages.exported", count = count, path = path);
        self.console.result(|| Exported { file: path.to_string(), count }, || [line])
    }

    /// `write` returns how many it wrote, or `None` rather than replace somebody else's file unforced.
    fn export_with(&self, export: &Export, done: Key, write: impl Fn(bool) -> Result<Option<usize>>) -> Result<()> {
        let path = export.file.display();
        let exists = tr!("export.exists", path = path);
        let question = format!("{exists} {}", tr!("export.question"));
        let count = match write(export.force)? {
            None if self.console.can_ask() && self.console.confirm(&question, false)? => write(true)?,
            count => count,
        };
        let count = count.ok_or_else(|| Error::failed(exists).and(phrase!("export.use_force")))?;
        self.console.result(|| Exported { file: path.to_string(), count }, || [tr!(done, count = count, path = path)])
    }
}
