//! Importing the archives of other channels. They only become searchable: no event is published.

use std::path::{Path, PathBuf};

use super::archive_content::{Content, Version};
use super::merging::ArchiveFile;
use super::repairing::Repair;
use super::rules::{Document, DocumentId, Passage, SourceId, SourceKind};
use super::sources::{BYTES_AT_ONCE, PASSAGES_AT_ONCE, Progress};
use super::store::imports::Import;
use super::{databases, walking};
use crate::error::{Error, Result};
use crate::formats::archive;
use crate::formats::archive::{Field, Options, Reading};
use crate::formats::columns::Layout;
use crate::profile::database::{Db, Store};
use crate::profile::{Context, read_start};
use crate::text;

const LONGEST_CHANNEL: usize = 100;
/// What is taken from a folder. A file that is named outright may be called anything.
const EXTENSIONS: [&str; 7] = ["json", "jsonl", "ndjson", "txt", "csv", "tsv", "log"];
/// Enough for the headings of a table and its first rows.
const PREVIEW_BYTES: u64 = 256 << 10;

#[derive(Debug, Default)]
pub struct ImportedArchives {
    pub channel: String,
    pub added: usize,
    /// Messages that the channel already had.
    pub known: usize,
    /// Those of the known that had been misread, and are now put right.
    pub corrected: usize,
    pub read: Vec<(PathBuf, Reading)>,
    /// Each names its file.
    pub failed: Vec<(PathBuf, String)>,
}

/// A path may be a folder of logs. Fails only if the database does: what cannot be read is in the result.
pub fn import_archives(
    cx: &Context,
    paths: &[PathBuf],
    channel: &str,
    options: &Options,
    progress: Progress,
) -> Result<ImportedArchives> {
    let channel = checked_channel(cx, channel)?;
    let store = databases::open_sources(cx)?;
    let mut outcome = ImportedArchives { channel, ..ImportedArchives::default() };
    let files: Vec<_> = paths.iter().flat_map(|path| files_at(path, &mut outcome.failed)).collect();
    // Two imports at once would give the same line in different chats one fingerprint.
    let _only_one = cx.lock("import")?;
    let (documents, imports) = store.read(|db| match source_of(db, &outcome.channel)? {
        Some(source) => Ok((db.documents(source)?, db.imports(source)?)),
        None => Ok(Default::default()),
    })?;
    let mut importer = Importer { store, options, documents, imports, outcome, progress, told: 0 };
    for path in files {
        match content_of(&path) {
            Ok(bytes) => importer.import(path, bytes)?,
            Err(error) => importer.outcome.failed.push((path, error.to_string())),
        }
    }
    Ok(importer.outcome)
}

/// The columns of a table that the user should be asked about.
pub fn columns_in_doubt(path: &Path) -> Result<Option<Layout<Field>>> {
    if !path.metadata().map_err(Error::at(path))?.is_file() {
        return Ok(None);
    }
    let mut start = read_start(path, PREVIEW_BYTES)?;
    // Half a character would speak against the file's encoding.
    if start.len() as u64 == PREVIEW_BYTES {
        start.truncate(start.iter().rposition(|byte| *byte == b'\n').unwrap_or(start.len()));
    }
    Ok(archive::columns_in_doubt(&start))
}

/// The name as it is already spelled, if the channel exists.
pub fn checked_channel(cx: &Context, typed: &str) -> Result<String> {
    let name = typed.trim();
    if name.is_empty() || name.chars().count() > LONGEST_CHANNEL || name.contains(char::is_control) {
        return Err(Error::usage(phrase!("sources.bad_channel", most = LONGEST_CHANNEL)));
    }
    let mut sources = databases::read_sources(cx, |db| db.sources())?.into_iter();
    let known = sources.find(|it| it.kind == SourceKind::Archive && text::fold(&it.name) == text::fold(name));
    Ok(known.map_or_else(|| name.to_owned(), |source| source.name))
}

struct Importer<'a> {
    store: Store,
    options: &'a Options,
    /// The channel's files. The stamp of one that was imported whole is its digest.
    documents: Vec<Document>,
    /// How each was read, the latest last. Older versions kept no such record.
    imports: Vec<Import>,
    outcome: ImportedArchives,
    progress: Progress<'a>,
    /// How many messages had been read when progress was last told.
    told: usize,
}

impl Importer<'_> {
    fn import(&mut self, path: PathBuf, bytes: Vec<u8>) -> Result<()> {
        let content = Content::new(&path, bytes, self.options.encoding);
        let last = self.imports.iter().find(|it| it.digest == content.digest).cloned();
        let mut options = self.options.over(last.as_ref().map(|last| &last.options));
        let mut version = match content.read(&options, options.date_order) {
            Ok(version) => version,
            Err(error) => {
                let message = tr!("import.failed", path = path.display(), cause = error.to_string());
                self.outcome.failed.push((path, message));
                return Ok(());
            }
        };
        if last.is_none() {
            self.name_columns_as_before(&content, &mut options, &mut version);
        }
        let is_stamped = self.documents.iter().any(|it| it.stamp == content.digest);
        let is_known = is_stamped || last.is_some();
        let source = self.store.read(|db| source_of(db, &self.outcome.channel))?;
        let mut repair = Repair::new(&self.store, &content, &self.documents, &self.imports);
        if let Some(source) = source {
            version = repair.settle(source, last.as_ref(), &options, version)?;
        }
        let Repair { is_read_anew, corrected, .. } = repair;
        self.outcome.corrected += corrected.len();

        let corrected_chats = corrected.into_values().collect();
        let file = ArchiveFile { is_known, is_read_anew, corrected_chats, ..content.file(&version) };
        let new = self.store.read(|db| file.new_passages(db, source))?;
        self.outcome.known += version.lines.len() - new.len();
        let is_told_more = options != last.map(|last| last.options).unwrap_or_default();
        if !is_stamped || is_read_anew || is_told_more || !new.is_empty() {
            let import = Import { digest: content.digest, options, order: version.reading.order };
            self.save_file(content.name, import, new)?;
        }
        self.outcome.read.push((path, version.reading));
        Ok(())
    }

    fn save_file(&mut self, name: String, import: Import, passages: Vec<Passage>) -> Result<()> {
        let id = self.save_in_batches(&name, &import, passages)?;
        self.documents.retain(|it| it.id != id);
        self.documents.push(Document { id, path: name, stamp: import.digest.clone() });
        self.imports.retain(|it| it.digest != import.digest);
        self.imports.push(import);
        Ok(())
    }

    /// A later export has the columns of the earlier ones, and without them its messages would not be known again.
    fn name_columns_as_before(&self, content: &Content, options: &mut Options, version: &mut Version) {
        let unused = &version.reading.unused_columns;
        let Some(earlier) = self.imports.iter().rev().find_map(|it| it.options.for_columns(unused)) else { return };
        let with_columns = options.over(Some(&earlier));
        if let Ok(fuller) = content.read(&with_columns, with_columns.date_order) {
            *options = with_columns;
            *version = fuller;
        }
    }

    fn save_in_batches(&mut self, name: &str, import: &Import, passages: Vec<Passage>) -> Result<DocumentId> {
        let mut batch = Vec::new();
        let mut size = 0;
        for passage in passages {
            size += passage.text.len();
            batch.push(passage);
            if batch.len() == PASSAGES_AT_ONCE || size >= BYTES_AT_ONCE {
                self.save(name, import, "", &std::mem::take(&mut batch))?;
                size = 0;
            }
        }
        self.save(name, import, &import.digest, &batch)
    }

    /// A file's stamp stays empty until its last batch, which shows an import that was cut off.
    fn save(&mut self, name: &str, import: &Import, stamp: &str, batch: &[Passage]) -> Result<DocumentId> {
        let ImportedArchives { channel, added, known, .. } = &mut self.outcome;
        let (document, new) = self.store.write(|db| {
            let source = db.ensure_source(SourceKind::Archive, channel, "")?;
            if !stamp.is_empty() {
                db.save_import(source, import)?;
            }
            let document = db.save_document(source, name, stamp)?;
            Ok((document, db.add_passages(document, batch)?))
        })?;
        *added += new;
        *known = *known + batch.len() - new;
        if stamp.is_empty() || *added + *known >= self.told + PASSAGES_AT_ONCE {
            self.told = *added + *known;
            (self.progress)(tr!("sources.importing", name = channel, count = self.told));
        }
        Ok(document)
    }
}

pub fn source_of(db: &Db, channel: &str) -> Result<Option<SourceId>> {
    Ok(db.sources()?.into_iter().find(|it| it.kind == SourceKind::Archive && it.name == channel).map(|it| it.id))
}

fn files_at(path: &Path, failed: &mut Vec<(PathBuf, String)>) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let is_log =
        |path: &Path| path.extension().is_some_and(|it| EXTENSIONS.iter().any(|ours| it.eq_ignore_ascii_case(ours)));
    let (files, mut troubles) = match walking::walk(path, is_log) {
        Ok(mut walk) => {
            walk.troubles.extend(walk.note_on_links().map(Error::failed));
            (walk.files, walk.troubles)
        }
        Err(error) => (Vec::new(), vec![error]),
    };
    if files.is_empty() && troubles.is_empty() {
        troubles.push(Error::failed(phrase!(
            "sources.no_logs",
            path = path.display(),
            endings = EXTENSIONS.join(", ")
        )));
    }
    failed.extend(troubles.into_iter().map(|error| (path.to_owned(), error.to_string())));
    files.into_iter().map(|file| file.path).collect()
}

fn content_of(path: &Path) -> Result<Vec<u8>> {
    let file = path.metadata().map_err(Error::at(path))?;
    let most = archive::MAX_MEGABYTES;
    if !file.is_file() {
        return Err(Error::failed(phrase!("sources.not_a_file", path = path.display())));
    }
    if file.len() > most << 20 {
        return Err(Error::failed(phrase!("sources.archive_too_large", path = path.display(), most = most)));
    }
    read_start(path, most << 20)
}
