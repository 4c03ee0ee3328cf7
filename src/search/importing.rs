//! Importing the archives of other channels. They only become searchable: no event is published.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::merging::ArchiveFile;
use super::rules::{Passage, SourceId, SourceKind};
use super::sources::{BYTES_AT_ONCE, PASSAGES_AT_ONCE, Progress};
use super::{databases, walking};
use crate::error::{Error, Result};
use crate::formats::archive;
use crate::formats::archive::Reading;
use crate::profile::database::{Db, Store};
use crate::profile::{Context, read_start};
use crate::text::{self, Encoding};

const LONGEST_CHANNEL: usize = 100;
/// What is taken from a folder. A file that is named outright may be called anything.
const EXTENSIONS: [&str; 7] = ["json", "jsonl", "ndjson", "txt", "csv", "tsv", "log"];
/// For each file, in the words for people. `--json` has them all.
const SKIPPED_LINES_SHOWN: usize = 10;

#[derive(Debug, Default)]
pub struct ImportedArchives {
    pub channel: String,
    pub added: usize,
    /// Messages that the channel already had.
    pub known: usize,
    pub read: Vec<(PathBuf, Reading)>,
    /// Each names its file.
    pub failed: Vec<(PathBuf, String)>,
}

/// A path may be a folder of logs. Fails only if the database does: what cannot be read is in the result.
pub fn import_archives(
    cx: &Context,
    paths: &[PathBuf],
    channel: &str,
    encoding: Option<&'static Encoding>,
    progress: Progress,
) -> Result<ImportedArchives> {
    let channel = checked_channel(cx, channel)?;
    let store = databases::open_sources(cx)?;
    let mut outcome = ImportedArchives { channel, ..ImportedArchives::default() };
    let files: Vec<_> = paths.iter().flat_map(|path| files_at(path, &mut outcome.failed)).collect();
    // Two imports at once would give the same line in different chats one fingerprint.
    let _only_one = cx.lock("import")?;
    let mut stamps = store.read(|db| {
        let Some(source) = source_of(db, &outcome.channel)? else { return Ok(Vec::new()) };
        Ok(db.documents(source)?.into_iter().map(|it| it.stamp).collect::<Vec<_>>())
    })?;
    let mut importer = Importer { store, encoding, outcome, progress, told: 0 };
    for path in files {
        match content_of(&path) {
            Ok(bytes) => importer.import(path, bytes, &mut stamps)?,
            Err(error) => importer.outcome.failed.push((path, error.to_string())),
        }
    }
    Ok(importer.outcome)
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
    encoding: Option<&'static Encoding>,
    outcome: ImportedArchives,
    progress: Progress<'a>,
    /// How many messages had been read when progress was last told.
    told: usize,
}

impl Importer<'_> {
    /// `stamps` are the digests of the files that were imported whole.
    fn import(&mut self, path: PathBuf, bytes: Vec<u8>, stamps: &mut Vec<String>) -> Result<()> {
        // In another encoding, the same bytes are other messages.
        let named = self.encoding.map(Encoding::name).unwrap_or_default();
        let stamp = format!("{:x}", Sha256::new_with_prefix(named).chain_update(&bytes).finalize());
        let name = std::path::absolute(&path).unwrap_or_else(|_| path.clone()).to_string_lossy().into_owned();
        let mut lines = Vec::new();
        let reading = match archive::read(bytes, self.encoding, &name, &chrono::Local, &mut |line| lines.push(line)) {
            Ok(reading) => reading,
            Err(error) => {
                let message = tr!("import.failed", path = path.display(), cause = error.to_string());
                self.outcome.failed.push((path, message));
                return Ok(());
            }
        };
        let count = lines.len();
        let is_known = stamps.contains(&stamp);
        let file = ArchiveFile { lines, stamp: &stamp, guessed_chat: reading.guessed_chat.as_deref(), is_known };
        let new = self.store.read(|db| file.new_passages(db, source_of(db, &self.outcome.channel)?))?;
        self.outcome.known += count - new.len();
        if !is_known || !new.is_empty() {
            self.save_in_batches(&name, &stamp, new)?;
            stamps.push(stamp);
        }
        self.outcome.read.push((path, reading));
        Ok(())
    }

    fn save_in_batches(&mut self, name: &str, stamp: &str, passages: Vec<Passage>) -> Result<()> {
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
    fn save(&mut self, name: &str, stamp: &str, batch: &[Passage]) -> Result<()> {
        let ImportedArchives { channel, added, known, .. } = &mut self.outcome;
        let document = |db: &Db| db.save_document(db.ensure_source(SourceKind::Archive, channel, "")?, name, stamp);
        let new = self.store.write(|db| db.add_passages(document(db)?, batch))?;
        *added += new;
        *known = *known + batch.len() - new;
        if stamp.is_empty() || *added + *known >= self.told + PASSAGES_AT_ONCE {
            self.told = *added + *known;
            (self.progress)(tr!("sources.importing", name = channel, count = self.told));
        }
        Ok(())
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

impl ImportedArchives {
    pub fn summary(&self) -> String {
        let added = tr!("sources.imported", count = self.added, name = self.channel);
        let known = (self.known > 0).then(|| tr!("sources.known", count = self.known));
        let formats: BTreeSet<_> = self.read.iter().map(|(_, reading)| reading.format.words()).collect();
        let formats = formats.into_iter().map(|name| tr!("sources.format", name = name));
        [added].into_iter().chain(known).chain(formats).collect::<Vec<_>>().join(" · ")
    }

    /// The files that could not be read, then what was left out of the others.
    pub fn warnings(&self) -> Vec<String> {
        let mut lines: Vec<_> = self.failed.iter().map(|(_, message)| message.clone()).collect();
        for (path, Reading { skipped, notes, .. }) in &self.read {
            let shown = skipped.iter().take(SKIPPED_LINES_SHOWN);
            let shown =
                shown.map(|(line, reason)| tr!("import.skipped_nameless", line = line, reason = reason.words()));
            let more = skipped.len().saturating_sub(SKIPPED_LINES_SHOWN);
            let more = (more > 0).then(|| tr!("import.more", count = more));
            lines.extend(notes.iter().cloned().chain(shown).chain(more).map(|it| format!("{}: {it}", path.display())));
        }
        lines
    }
}
