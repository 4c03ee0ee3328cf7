//! Listing the files under a folder, without opening any.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// Files and folders of any kind. Past this a folder is more likely a whole disk, and each search would feel it.
const MOST_ENTRIES: usize = 200_000;

pub struct Found {
    pub path: PathBuf,
    pub metadata: Metadata,
}

#[derive(Default)]
pub struct Walk {
    /// In order of their paths.
    pub files: Vec<Found>,
    /// The folders elsewhere that links lead to.
    pub linked: Vec<PathBuf>,
    /// One for each folder that could not be listed.
    pub troubles: Vec<Error>,
}

pub fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}

/// The ordinary files that are `wanted`, leaving out whatever is hidden. A link is followed unless it leads into or
/// above `root`, and no folder is entered twice, so that a loop ends.
pub fn walk(root: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Walk> {
    let real_root = root.canonicalize().map_err(Error::at(root))?;
    let (mut walk, mut entered, mut seen) = (Walk::default(), HashSet::new(), 0);
    let mut waiting = vec![(root.to_owned(), real_root.clone())];
    while let Some((folder, real)) = waiting.pop() {
        if !entered.insert(real.clone()) {
            continue;
        }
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
            if seen > MOST_ENTRIES {
                return Err(Error::failed(tr!("sources.too_many_files", path = root.display(), most = MOST_ENTRIES)));
            }
            let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
            if kind.is_dir() {
                waiting.push((path, real.join(entry.file_name())));
            } else if kind.is_symlink() {
                let leads_out = |target: &PathBuf| !target.starts_with(&real_root) && !real_root.starts_with(target);
                match path.canonicalize().ok().filter(leads_out) {
                    Some(target) if target.is_dir() => {
                        walk.linked.push(target.clone());
                        waiting.push((path, target));
                    }
                    Some(target) if wanted(&path) => walk.add(path, target.metadata()),
                    _ => {}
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
    /// A pipe or a device could keep a reader waiting for ever.
    fn add(&mut self, path: PathBuf, metadata: std::io::Result<Metadata>) {
        self.files.extend(metadata.ok().filter(Metadata::is_file).map(|metadata| Found { path, metadata }));
    }
}
