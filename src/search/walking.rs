//! Listing the files under a folder, without opening any.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// Files and folders of any kind. Past this a folder is more likely a whole disk, and each search would feel it.
const MAX_ENTRIES: usize = 200_000;

pub struct Found {
    pub path: PathBuf,
    pub metadata: Metadata,
}

#[derive(Default)]
pub struct Walk {
    /// In order of their paths.
    pub files: Vec<Found>,
    /// The links to folders and wanted files elsewhere, which were not followed.
    pub links_out: Vec<PathBuf>,
    /// One for each folder that could not be listed.
    pub troubles: Vec<Error>,
}

pub fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}

/// Whether a link on the way to `path` leads out of `root`.
pub fn leads_out(root: &Path, path: &Path) -> bool {
    root.canonicalize().is_ok_and(|root| path.canonicalize().is_ok_and(|real| !real.starts_with(root)))
}

/// The ordinary files that are `wanted`, leaving out whatever is hidden. No link is followed: the user chose this
/// folder alone, and what lies inside it is found under its own name.
pub fn walk(root: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Walk> {
    let mut walk = Walk::default();
    let mut seen = 0;
    let mut waiting = vec![root.to_owned()];
    while let Some(folder) = waiting.pop() {
        let entries = match fs::read_dir(&folder).map_err(Error::at(&folder)) {
            Ok(entries) => entries,
            Err(error) if folder == root => return Err(error),
            Err(error) => {
                walk.troubles.push(error);
                continue;
            }
        };
        for entry in entries.flatten().filter(|entry| !is_hidden(&entry.file_name())) {
            seen += 1;
            if seen > MAX_ENTRIES {
                return Err(Error::failed(phrase!(
                    "sources.too_many_files",
                    path = root.display(),
                    most = MAX_ENTRIES
                )));
            }
            let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
            if kind.is_dir() {
                waiting.push(path);
            } else if kind.is_symlink() {
                if (wanted(&path) || path.is_dir()) && leads_out(root, &path) {
                    walk.links_out.push(path);
                }
            } else if wanted(&path) {
                walk.add(path, entry.metadata());
            }
        }
    }
    walk.files.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    Ok(walk)
}

impl Walk {
    /// Tells the user of the links that were left out, if there are any.
    pub fn note_on_links(&self) -> Option<String> {
        let first = self.links_out.iter().min()?;
        Some(tr!("sources.links_out", count = self.links_out.len(), path = first.display()))
    }

    /// A pipe or a device could keep a reader waiting for ever.
    fn add(&mut self, path: PathBuf, metadata: std::io::Result<Metadata>) {
        // Without metadata it has just been deleted, or is a link that leads nowhere.
        if let Ok(metadata) = metadata
            && metadata.is_file()
        {
            self.files.push(Found { path, metadata });
        }
    }
}
