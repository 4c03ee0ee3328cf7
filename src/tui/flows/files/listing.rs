//! What a folder holds, ready to be searched as a name is typed.

use std::cmp::Reverse;
use std::fs;
use std::path::{MAIN_SEPARATOR, PathBuf};

use crate::error::in_words;
use crate::profile::typed_path;
use crate::text;
use crate::text::search::{Fit, Index, Subject};

/// A file beyond these can still be named in full.
const MOST_ENTRIES: usize = 10_000;
const MAX_ROWS: usize = 500;

#[derive(Clone)]
pub struct Entry {
    name: String,
    pub path: PathBuf,
    /// `None` for a folder.
    pub size: Option<u64>,
}

impl Entry {
    pub fn completion(&self) -> String {
        if self.size.is_some() { self.name.clone() } else { format!("{}{MAIN_SEPARATOR}", self.name) }
    }
}

#[derive(Default)]
pub struct Listing {
    /// Each with its folded name. The latest comes first, since that is most often the one to send.
    entries: Vec<(String, Entry)>,
    /// For pinyin.
    index: Index,
    pub problem: Option<String>,
}

impl Listing {
    /// An empty `folder` is the working folder.
    pub fn read(folder: &str) -> Self {
        let path = if folder.is_empty() { PathBuf::from(".") } else { typed_path(folder) };
        let found = match fs::read_dir(path) {
            Ok(found) => found,
            Err(cause) => return Self { problem: Some(in_words(&cause)), ..Self::default() },
        };
        let mut dated = Vec::new();
        for item in found.flatten().take(MOST_ENTRIES) {
            let path = item.path();
            // A broken link, a pipe or a device cannot be sent.
            let Some(metadata) = fs::metadata(&path).ok().filter(|it| it.is_file() || it.is_dir()) else { continue };
            let name = item.file_name().to_string_lossy().into_owned();
            dated.push((
                metadata.modified().ok(),
                Entry { name, path, size: metadata.is_file().then_some(metadata.len()) },
            ));
        }
        dated.sort_by_key(|(modified, _)| Reverse(*modified));
        let entries: Vec<_> = dated.into_iter().map(|(_, entry)| (text::fold(&entry.name), entry)).collect();
        let subjects = entries.iter().map(|(_, entry)| {
            let name = if entry.name.contains(text::is_han) { entry.name.as_str() } else { "" };
            Subject { name, aliases: &[], tags: &[], notes: Vec::new() }
        });
        Self { index: Index::new(subjects), entries, problem: None }
    }

    /// The best first. Hidden files show once their dot has been typed.
    pub fn matching(&self, typed: &str) -> Vec<Entry> {
        let folded = text::fold(typed);
        let mut fits = Vec::new();
        for (name, entry) in &self.entries {
            fits.push(if entry.name == typed {
                Some(Fit::Exact)
            } else if name.starts_with(&folded) {
                Some(Fit::Start)
            } else {
                name.contains(&folded).then_some(Fit::Inside)
            });
        }
        if !folded.is_empty() {
            for (_, index) in self.index.search(typed).into_iter().filter(|(fit, _)| *fit < Fit::Near) {
                fits[index].get_or_insert(Fit::PartOfSound);
            }
        }
        let is_shown = |entry: &Entry| !entry.name.starts_with('.') || typed.starts_with('.');
        let found = fits.into_iter().zip(&self.entries).filter_map(|(fit, (_, entry))| Some((fit?, entry)));
        let mut found: Vec<_> = found.filter(|(_, entry)| is_shown(entry)).collect();
        found.sort_by_key(|(fit, _)| *fit);
        found.into_iter().take(MAX_ROWS).map(|(_, entry)| entry.clone()).collect()
    }
}
