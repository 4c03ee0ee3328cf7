//! `import`, `export` and `meetings export`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Cli;
use crate::error::{Error, Result};
use crate::i18n::Key;
use crate::messaging::Party;
use crate::text::Encoding;
use crate::{client, contacts, meetings};

/// How many new contacts the question shows. `--dry-run` lists them all.
const PREVIEWED: usize = 10;

#[derive(clap::Args)]
pub struct Import {
    file: PathBuf,
    #[arg(long)]
    dry_run: bool,
    #[arg(long, value_name = "LABEL", value_parser = super::parsing::encoding)]
    encoding: Option<&'static Encoding>,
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
    pub(super) fn import(&self, Import { file, dry_run, encoding }: &Import) -> Result<()> {
        let preview = contacts::preview_import(&self.cx, file, *encoding)?;
        let note_all = |lines: Vec<String>| {
            for line in &lines {
                self.console.note(line);
            }
        };
        if !self.console.json {
            note_all(preview.encoding_lines());
            note_all(preview.skipped_lines());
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
