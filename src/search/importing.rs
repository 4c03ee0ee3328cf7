//! Importing the archives of other channels. They only become searchable: no event is published.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::correcting::{Corrections, Suspects};
use super::merging::{ArchiveFile, likeness};
use super::rules::{Document, DocumentId, Passage, SourceId, SourceKind};
use super::sources::{BYTES_AT_ONCE, PASSAGES_AT_ONCE, Progress};
use super::{databases, walking};
use crate::error::{Error, Result};
use crate::formats::archive;
use crate::formats::archive::{Field, Line, Options, Reading};
use crate::formats::columns::Layout;
use crate::profile::database::{Db, Store};
use crate::profile::{Context, read_start};
use crate::text::{self, Encoding};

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
    let documents = store.read(|db| source_of(db, &outcome.channel)?.map_or(Ok(Vec::new()), |it| db.documents(it)))?;
    let mut importer = Importer { store, options, documents, doubtful: None, outcome, progress, told: 0 };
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
    Ok(archive::columns_in_doubt(start))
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
    /// The channel's files. The stamp of one that was imported whole is its digest, then how it was read.
    documents: Vec<Document>,
    /// The messages of the doubtful ones, once they have been needed.
    doubtful: Option<Suspects>,
    outcome: ImportedArchives,
    progress: Progress<'a>,
    /// How many messages had been read when progress was last told.
    told: usize,
}

impl Importer<'_> {
    fn import(&mut self, path: PathBuf, bytes: Vec<u8>) -> Result<()> {
        // In another encoding, the same bytes are other messages.
        let named = self.options.encoding.map(Encoding::name).unwrap_or_default();
        let digest = format!("{:x}", Sha256::new_with_prefix(named).chain_update(&bytes).finalize());
        let stamp = format!("{digest} {}", self.options.signature());
        let name = std::path::absolute(&path).unwrap_or_else(|_| path.clone()).to_string_lossy().into_owned();
        let mut lines = Vec::new();
        let reading = match archive::read(bytes, self.options, &name, &chrono::Local, &mut |line| lines.push(line)) {
            Ok(reading) => reading,
            Err(error) => {
                let message = tr!("import.failed", path = path.display(), cause = error.to_string());
                self.outcome.failed.push((path, message));
                return Ok(());
            }
        };
        let count = lines.len();
        let is_known = self.documents.iter().any(|it| it.stamp == stamp);
        let corrections = if is_known { Corrections::default() } else { self.correct(&lines, &digest)? };
        let guessed_chat = reading.guessed_chat.as_deref();
        let file = ArchiveFile { lines, digest: &digest, guessed_chat, is_known, reread_chats: corrections.chats };
        let new = self.store.read(|db| file.new_passages(db, source_of(db, &self.outcome.channel)?))?;
        self.outcome.known += count - new.len();
        if !is_known || !new.is_empty() {
            let id = self.save_in_batches(&name, &stamp, new)?;
            if reading.other_order.is_some() || !reading.undated.is_empty() {
                self.store.write(|db| db.doubt_document(id))?;
            }
            self.documents.push(Document { id, path: name, stamp });
        }
        self.outcome.read.push((path, reading));
        Ok(())
    }

    /// Puts right what the channel has of these lines in another reading.
    fn correct(&mut self, lines: &[Line], digest: &str) -> Result<Corrections> {
        let same_file: Vec<_> =
            self.documents.iter().filter(|it| it.stamp.starts_with(digest)).map(|it| it.id).collect();
        let Some(source) = self.store.read(|db| source_of(db, &self.outcome.channel))? else {
            return Ok(Corrections::default());
        };
        let suspects = self.store.read(|db| Suspects::load(db, &same_file, true))?;
        let mut corrections = self.apply(&suspects, source, lines)?;
        let mut doubtful = match self.doubtful.take() {
            Some(suspects) => suspects,
            None => self.store.read(|db| Suspects::load(db, &db.doubtful_documents(source)?, false))?,
        };
        doubtful.forget(&corrections);
        let more = self.apply(&doubtful, source, lines)?;
        doubtful.forget(&more);
        self.doubtful = Some(doubtful);
        corrections.chats.extend(more.chats);
        Ok(corrections)
    }

    fn apply(&mut self, suspects: &Suspects, source: SourceId, lines: &[Line]) -> Result<Corrections> {
        let corrections =
            self.store.read(|db| suspects.corrections(lines, |it| Ok(!db.copies(source, it)?.is_empty())))?;
        for batch in corrections.misread.chunks(PASSAGES_AT_ONCE) {
            self.store.write(|db| {
                for (id, place) in batch {
                    db.correct_message(*id, &lines[*place], likeness(&lines[*place]))?;
                }
                Ok(())
            })?;
        }
        self.outcome.corrected += corrections.misread.len();
        Ok(corrections)
    }

    fn save_in_batches(&mut self, name: &str, stamp: &str, passages: Vec<Passage>) -> Result<DocumentId> {
        let mut batch = Vec::new();
        let mut size = 0;
        for passage in passages {
            size += passage.text.len();
            batch.push(passage);
            if batch.len() == PASSAGES_AT_ONCE || size >= BYTES_AT_ONCE {
                self.save(name, "", &std::mem::take(&mut batch))?;
                size = 0;
            }
        }
        self.save(name, stamp, &batch)
    }

    /// A file's stamp stays empty until its last batch, which shows an import that was cut off.
    fn save(&mut self, name: &str, stamp: &str, batch: &[Passage]) -> Result<DocumentId> {
        let ImportedArchives { channel, added, known, .. } = &mut self.outcome;
        let (document, new) = self.store.write(|db| {
            let document = db.save_document(db.ensure_source(SourceKind::Archive, channel, "")?, name, stamp)?;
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

fn source_of(db: &Db, channel: &str) -> Result<Option<SourceId>> {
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
