//! `recall add-folder`, `recall import`, `recall sources` and `recall remove`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::IntoEnumIterator;

use super::Cli;
use super::exchange::FirstRow;
use crate::error::{Error, Result};
use crate::formats::archive::{Field, Format, Options, Order};
use crate::formats::columns::{Assignment, Choices};
use crate::ops::Right;
use crate::search;
use crate::search::rules::SourceKind;
use crate::search::{AddedFolder, ListedSource, Progress};
use crate::text::Encoding;

#[derive(clap::Subcommand)]
pub enum SourceAction {
    AddFolder {
        dir: PathBuf,
    },
    Import {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[arg(long, value_name = "NAME")]
        channel: String,
        #[arg(long, value_name = "LABEL", value_parser = super::parsing::encoding)]
        encoding: Option<&'static Encoding>,
        #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>())]
        format: Option<Format>,
        #[arg(long, value_name = "ORDER", value_parser = one_of::<Order>())]
        date_order: Option<Order>,
        #[arg(long, value_name = "HEADING=FIELD")]
        column: Vec<Assignment<Field>>,
        #[arg(long, value_name = "KIND")]
        first_row: Option<FirstRow>,
    },
    Append(super::appending::Append),
    Sources,
    Remove {
        source: String,
    },
}

fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: IntoEnumIterator + FromStr<Err = strum::ParseError> + Into<&'static str> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::iter().map(Into::<&str>::into)).try_map(|word| word.parse::<T>())
}

impl SourceAction {
    pub(super) fn right(&self) -> Right {
        match self {
            Self::Sources => Right::ReadAll,
            Self::Append(_) => Right::WriteAll,
            Self::AddFolder { .. } | Self::Import { .. } | Self::Remove { .. } => Right::Admin,
        }
    }
}

impl Cli {
    pub(super) fn sources(&self, action: &SourceAction) -> Result<()> {
        match action {
            SourceAction::AddFolder { dir } => self.add_folder(dir),
            SourceAction::Import { files, channel, encoding, format, date_order, column, first_row } => {
                let has_headings = first_row.map(|kind| kind == FirstRow::Headings);
                let choices = Choices { columns: column.clone(), has_headings };
                let options = Options { encoding: *encoding, format: *format, date_order: *date_order, choices };
                self.import_archives(files, channel, &options)
            }
            SourceAction::Append(append) => self.append(append),
            SourceAction::Sources => {
                self.refresh_folders()?;
                let sources = search::sources(&self.cx)?;
                self.console.list(&sources, ListedSource::view, ListedSource::row, &tr!("sources.none"))
            }
            SourceAction::Remove { source } => self.remove_source(source),
        }
    }

    pub(super) fn refresh_folders(&self) -> Result<()> {
        let warnings = self.with_progress(|progress| search::refresh_folders(&self.cx, progress))?;
        for warning in &warnings {
            self.console.warn(warning);
        }
        Ok(())
    }

    fn add_folder(&self, folder: &Path) -> Result<()> {
        let AddedFolder { listed, warnings } =
            self.with_progress(|progress| search::add_folder(&self.cx, folder, progress))?;
        for warning in &warnings {
            self.console.warn(warning);
        }
        self.console.result(|| listed.view(), || [listed.added()])
    }

    fn import_archives(&self, files: &[PathBuf], channel: &str, options: &Options) -> Result<()> {
        let imported =
            self.with_progress(|progress| search::import_archives(&self.cx, files, channel, options, progress))?;
        if imported.read.is_empty() {
            return Err(Error::failed(imported.warnings().join("\n")));
        }
        for warning in &imported.warnings() {
            self.console.warn(warning);
        }
        for omission in &imported.omissions() {
            self.console.note(omission);
        }
        self.console.result(|| imported.view(), || [imported.summary()])
    }

    fn remove_source(&self, typed: &str) -> Result<()> {
        let listed = search::find_source(&self.cx, typed)?;
        // A folder can be added again at no loss, but an archive's files may be long gone.
        if listed.source.kind == SourceKind::Archive && self.console.can_ask() {
            self.console.note(&listed.cost_of_removal());
            if !self.console.confirm(&tr!("sources.remove_question", name = listed.source.name), false)? {
                return Err(Error::failed(phrase!("cli.cancelled")));
            }
        }
        self.with_progress(|progress| search::remove_source(&self.cx, &listed.source, progress))?;
        self.console.result(|| listed.view(), || [tr!("sources.removed", name = listed.source.name)])
    }

    fn with_progress<T>(&self, work: impl FnOnce(Progress) -> T) -> T {
        let mut line = super::progress::ProgressLine::default();
        work(&mut |words| line.show(&words))
    }
}
