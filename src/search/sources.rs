//! Listing and removing the folders and archives of tier 3.

use std::path::Path;
use std::time::Duration;

use super::rules::{Source, SourceKind};
use super::{databases, watching};
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::text;

/// One transaction writes about this much at most, so that another writer never waits for long.
pub const PASSAGES_AT_ONCE: usize = 2_000;
pub const BYTES_AT_ONCE: usize = 1 << 20;
/// Long enough for a waiting writer to take its turn.
pub const PAUSE_BETWEEN_BATCHES: Duration = Duration::from_millis(2);

/// Is told, in the user's language, how far long work has come. Short work tells it nothing.
pub type Progress<'a> = &'a mut dyn FnMut(String);

#[derive(Debug, Clone)]
pub struct ListedSource {
    pub source: Source,
    pub is_missing: bool,
    /// The files whose import was cut off.
    pub unfinished: Vec<String>,
}

/// Oldest first.
pub fn sources(cx: &Context) -> Result<Vec<ListedSource>> {
    let listed = |source: Source| {
        let documents = match source.kind {
            SourceKind::Archive => databases::read_sources(cx, |db| db.documents(source.id))?,
            SourceKind::Folder => Vec::new(),
        };
        let unfinished = documents.into_iter().filter(|it| it.stamp.is_empty()).map(|it| it.path).collect();
        Ok(ListedSource { is_missing: is_missing(&source), unfinished, source })
    };
    databases::read_sources(cx, |db| db.sources())?.into_iter().map(listed).collect()
}

/// By its name, its folder or `id:` and its number.
pub fn find_source(cx: &Context, typed: &str) -> Result<ListedSource> {
    let path = Path::new(typed).canonicalize().or_else(|_| std::path::absolute(typed)).ok();
    let fits = |source: &Source| {
        text::fold(&source.name) == text::fold(typed.trim())
            || path.as_deref() == Some(Path::new(&source.path))
            || typed == format!("id:{}", source.id.0)
    };
    let (mut found, others): (Vec<_>, Vec<_>) = sources(cx)?.into_iter().partition(|it| fits(&it.source));
    let (complaint, choices) = match found.len() {
        1 => return Ok(found.remove(0)),
        0 if others.is_empty() => (tr!("sources.none"), others),
        0 => (tr!("sources.unknown", name = typed), others),
        _ => (tr!("sources.ambiguous", name = typed), found),
    };
    let rows = text::columns(choices.iter().map(ListedSource::row));
    Err(rows.iter().fold(Error::failed(complaint), |error, row| error.and(format!("  {row}"))))
}

/// Forgets what was read. The user's own files are not touched.
pub fn remove_source(cx: &Context, source: &Source, progress: Progress) -> Result<()> {
    let store = databases::open_sources(cx)?;
    let mut removed = 0;
    while store.write_deleting(|db| db.shrink_source(source.id, PASSAGES_AT_ONCE))? == PASSAGES_AT_ONCE {
        removed += PASSAGES_AT_ONCE;
        let percent = (removed * 100 / source.passages.max(1)).min(99);
        progress(tr!("sources.removing", name = source.name, percent = percent));
        std::thread::sleep(PAUSE_BETWEEN_BATCHES);
    }
    store.write_deleting(|db| db.remove_source(source.id))?;
    store.purge_deleted_words()?;
    watching::announce_folders(cx)
}

/// A folder that cannot be found just now, such as one on an unplugged disk.
pub fn is_missing(source: &Source) -> bool {
    source.kind == SourceKind::Folder && !Path::new(&source.path).is_dir()
}

impl ListedSource {
    pub fn size(&self) -> String {
        match self.source.kind {
            SourceKind::Folder if self.is_missing => tr!("sources.missing"),
            SourceKind::Folder => tr!("sources.notes", count = self.source.documents),
            SourceKind::Archive => tr!("sources.messages", count = self.source.passages),
        }
    }

    /// Where a folder is, or what an archive was made from.
    pub fn origin(&self) -> String {
        match (self.source.kind, self.unfinished.first()) {
            (SourceKind::Folder, _) => self.source.path.clone(),
            (SourceKind::Archive, Some(path)) => tr!("sources.unfinished", path = path),
            (SourceKind::Archive, None) if self.source.documents == 0 => tr!("append.origin"),
            (SourceKind::Archive, None) => tr!("sources.from_files", count = self.source.documents),
        }
    }

    pub fn added(&self) -> String {
        let key = if self.source.documents == 0 { key!("sources.added_empty") } else { key!("sources.added") };
        tr!(key, name = self.source.name, count = self.source.documents)
    }

    pub fn cost_of_removal(&self) -> String {
        match self.source.kind {
            SourceKind::Folder => tr!("sources.remove_folder", path = self.source.path),
            SourceKind::Archive => tr!("sources.remove_archive", count = self.source.passages),
        }
    }

    pub fn row(&self) -> Vec<String> {
        vec![format!("id:{}", self.source.id.0), self.source.name.clone(), self.size(), self.origin()]
    }
}
