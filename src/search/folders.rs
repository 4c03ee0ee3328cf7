//! Keeping the passages of a folder of notes in step with its files, which are only ever read.
//!
//! A scan lists the folder, and opens just the files whose stamp has changed. Two scans at once do no harm: a stamp
//! is taken before its file is read, so whatever is stale is read again by the next.

use std::collections::{BTreeMap, HashMap};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::rules::notes::{Markup, Section};
use super::rules::{Document, Passage, Source, SourceId, SourceKind, notes};
use super::sources::{BYTES_AT_ONCE, ListedSource, Progress, is_missing};
use super::walking::{self, Found, Walk};
use super::{databases, sources, watching};
use crate::error::{Error, Result};
use crate::profile::database::Store;
use crate::profile::{Context, read_start};
use crate::text::{self, Decoded};

const MAX_MEGABYTES: u64 = 8;
const NOTES_AT_ONCE: usize = 250;

#[derive(Debug)]
pub struct AddedFolder {
    pub listed: ListedSource,
    /// What could not be read, and how the folder overlaps with others.
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Scan {
    pub warnings: Vec<String>,
    /// Where a change calls for the next scan.
    pub to_watch: Vec<PathBuf>,
}

struct Note {
    name: String,
    stamp: String,
    passages: Vec<Passage>,
}

/// Adding a folder again only brings it up to date. No note belongs to two sources.
pub fn add_folder(cx: &Context, typed: &Path, progress: Progress) -> Result<AddedFolder> {
    let mut root = checked_folder(typed)?;
    let known = folders(cx)?;
    let mut warnings = Vec::new();
    if let Some(outer) = known.iter().find(|it| holds(Path::new(&it.path), &root)) {
        warnings.push(tr!("sources.already_inside", path = root.display(), name = outer.name));
        root = PathBuf::from(&outer.path);
    }
    let walk = walk_notes(&root)?;
    let store = databases::open_sources(cx)?;
    let path = root.to_string_lossy();
    let name = root.file_name().unwrap_or(root.as_os_str()).to_string_lossy();
    let id = store.write(|db| db.ensure_source(SourceKind::Folder, &name, &path))?;
    warnings.extend(update(&store, id, &root, &walk, progress)?);
    warnings.extend(walk.note_on_links());
    for inner in known.iter().filter(|it| holds(&root, Path::new(&it.path))) {
        sources::remove_source(cx, inner, progress)?;
        warnings.push(tr!("sources.already_inside", path = inner.path, name = name));
    }
    watching::announce_folders(cx)?;
    Ok(AddedFolder { listed: sources::find_source(cx, &format!("id:{}", id.0))?, warnings })
}

/// Takes in every change to the notes, and returns what could not be read.
pub fn refresh_folders(cx: &Context, progress: Progress) -> Result<Vec<String>> {
    Ok(scan_folders(cx, progress)?.warnings)
}

pub fn folders(cx: &Context) -> Result<Vec<Source>> {
    let sources = databases::read_sources(cx, |db| db.sources())?;
    Ok(sources.into_iter().filter(|source| source.kind == SourceKind::Folder).collect())
}

/// The notes of a missing folder are forgotten like any others that have gone, and are read when it is back.
pub fn scan_folders(cx: &Context, progress: Progress) -> Result<Scan> {
    let mut scan = Scan::default();
    for folder in folders(cx)? {
        let root = Path::new(&folder.path);
        let walk = if is_missing(&folder) {
            scan.warnings.push(tr!("sources.folder_missing", path = folder.path, id = folder.id.0));
            Ok(Walk::default())
        } else {
            scan.to_watch.push(root.to_owned());
            walk_notes(root)
        };
        let warnings = walk.and_then(|walk| update(&databases::open_sources(cx)?, folder.id, root, &walk, progress));
        scan.warnings.extend(warnings.unwrap_or_else(|error| vec![error.to_string()]));
    }
    Ok(scan)
}

/// The real path of something that can be added.
pub fn checked_folder(typed: &Path) -> Result<PathBuf> {
    let root = typed.canonicalize().map_err(Error::at(typed))?;
    match (root.is_dir(), root.to_str()) {
        (false, _) => Err(Error::failed(phrase!("sources.not_a_folder", path = typed.display()))),
        (true, None) => Err(Error::failed(phrase!("sources.odd_name", path = root.display()))),
        (true, Some(_)) => Ok(root),
    }
}

/// Whether a walk of `outer` takes in another folder.
fn holds(outer: &Path, inner: &Path) -> bool {
    inner != outer && inner.strip_prefix(outer).is_ok_and(|between| !between.iter().any(walking::is_hidden))
}

/// Whether the way to a known note now leads out of its folder.
pub fn is_behind_a_link(source: &Source, note: &Document) -> bool {
    let root = Path::new(&source.path);
    source.kind == SourceKind::Folder && walking::leads_out(root, &root.join(&note.path))
}

fn markup_of(path: &Path) -> Option<Markup> {
    Markup::of_extension(path.extension()?.to_str()?)
}

fn walk_notes(root: &Path) -> Result<Walk> {
    walking::walk(root, |path| markup_of(path).is_some())
}

/// Returns what could not be read.
fn update(store: &Store, source: SourceId, root: &Path, walk: &Walk, progress: Progress) -> Result<Vec<String>> {
    let known = store.read(|db| db.documents(source))?;
    let mut unseen: HashMap<&str, &Document> = known.iter().map(|it| (it.path.as_str(), it)).collect();
    let stamped = walk.files.iter().map(|file| (file, name_inside(root, &file.path), stamp(&file.metadata)));
    let changed: Vec<_> =
        stamped.filter(|(_, name, stamp)| unseen.remove(name.as_str()).is_none_or(|it| it.stamp != *stamp)).collect();
    let gone: Vec<_> = unseen.into_values().collect();
    for gone in gone.chunks(NOTES_AT_ONCE) {
        store.write_deleting(|db| {
            for document in gone.iter() {
                db.remove_document(document.id)?;
            }
            Ok(())
        })?;
    }

    let mut warnings: Vec<_> = walk.troubles.iter().map(|error| error.to_string()).collect();
    if gone.iter().any(|note| walking::leads_out(root, &root.join(&note.path))) {
        warnings.extend(walk.note_on_links());
    }
    let total = changed.len();
    let mut batch = Vec::new();
    let mut bytes = 0;
    let mut not_utf8 = BTreeMap::<_, Vec<_>>::new();
    for (done, (file, name, mut stamp)) in (1..).zip(changed) {
        let is_settled = is_settled(&file.metadata);
        let content = content_of(root, file);
        if !is_settled || content.is_err() {
            stamp.clear();
        }
        let text = match content.unwrap_or_else(|error| Err(error.to_string())) {
            Ok(note) => {
                if let Some(encoding) = text::unusual_encoding(note.encoding) {
                    not_utf8.entry(encoding).or_default().push(&file.path);
                }
                if let Some(damage) = note.damage() {
                    warnings.push(format!("{}: {}", file.path.display(), tr!("archive.mended", line = damage.line)));
                }
                note.text
            }
            Err(warning) => {
                warnings.push(warning);
                String::new()
            }
        };
        bytes += text.len();
        batch.push(Note { passages: passages_of(file, &name, &text), name, stamp });
        if done == total || batch.len() == NOTES_AT_ONCE || bytes >= BYTES_AT_ONCE {
            save(store, source, &std::mem::take(&mut batch))?;
            bytes = 0;
            if done < total {
                progress(tr!("sources.reading_notes", done = done, total = total));
            }
        }
    }
    if total > 0 || !gone.is_empty() {
        store.purge_deleted_words()?;
    }
    for (encoding, paths) in not_utf8 {
        warnings.push(tr!("encoding.notes", count = paths.len(), path = paths[0].display(), encoding = encoding));
    }
    Ok(warnings)
}

fn save(store: &Store, source: SourceId, notes: &[Note]) -> Result<()> {
    store.write_deleting(|db| {
        for note in notes {
            let document = db.save_document(source, &note.name, &note.stamp)?;
            db.replace_passages(document, &note.passages)?;
        }
        Ok(())
    })
}

/// The outer error may pass, so the file is tried again. The inner one holds until the file changes.
fn content_of(root: &Path, file: &Found) -> Result<std::result::Result<Decoded, String>> {
    let path = file.path.display();
    // A link may have taken its place since the folder was listed.
    if walking::leads_out(root, &file.path) {
        return Err(Error::failed(phrase!("sources.links_out", count = 1, path = path)));
    }
    if file.metadata.len() > MAX_MEGABYTES << 20 {
        return Ok(Err(tr!("sources.note_too_large", path = path, most = MAX_MEGABYTES)));
    }
    let mut note = text::decode_export(&read_start(&file.path, MAX_MEGABYTES << 20)?, None);
    let Some(tidied) = notes::tidied(&note.text) else { return Ok(Err(tr!("sources.not_text", path = path))) };
    note.text = tidied;
    Ok(Ok(note))
}

/// A note without text is still found by its name.
fn passages_of(file: &Found, name: &str, text: &str) -> Vec<Passage> {
    let file_name = name.rsplit(std::path::MAIN_SEPARATOR).next().unwrap_or(name);
    let mut sections = notes::passages(text, markup_of(&file.path).unwrap_or(Markup::Plain));
    if sections.is_empty() {
        sections.push(Section { heading: String::new(), text: file_name.to_owned() });
    }
    let since_1970 = file.metadata.modified().ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok());
    let at = since_1970.and_then(|it| chrono::DateTime::from_timestamp(it.as_secs().try_into().ok()?, 0));
    let passage = |Section { heading, text }| {
        let title = if heading.is_empty() { file_name.to_owned() } else { format!("{file_name} › {heading}") };
        Passage { at, title, text, ..Passage::default() }
    };
    sections.into_iter().map(passage).collect()
}

/// A folder unpacked from a Windows archive may have its names in GBK.
fn name_inside(root: &Path, path: &Path) -> String {
    let bytes = path.strip_prefix(root).unwrap_or(path).as_os_str().as_encoded_bytes();
    text::decode_export(bytes, None).text
}

/// The time of the inode's change catches a file that was put back with its old date.
pub fn stamp(file: &Metadata) -> String {
    let modified = file.modified().ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    #[cfg(unix)]
    let changed = (std::os::unix::fs::MetadataExt::ctime(file), std::os::unix::fs::MetadataExt::ctime_nsec(file));
    #[cfg(not(unix))]
    let changed = (0, 0);
    format!("{} {} {}.{}", file.len(), modified.as_nanos(), changed.0, changed.1)
}

/// A file system's clock moves in steps, of two seconds on FAT. A second edit within a step could keep the stamp.
fn is_settled(file: &Metadata) -> bool {
    let Ok(modified) = file.modified() else { return false };
    let is_coarse = modified.duration_since(UNIX_EPOCH).is_ok_and(|it| it.subsec_nanos() == 0);
    let step = Duration::from_millis(if is_coarse { 2_000 } else { 20 });
    !modified.elapsed().is_ok_and(|age| age < step)
}
