//! Saving a profile to one file while clients run. Everything in the data folder goes in, unless it is left out here.

mod archive;
mod restoring;

use std::fs::File;
use std::path::{Path, PathBuf};

pub use restoring::Replacing;

use super::{HISTORY, Service, log};
use crate::error::{Error, Result};
use crate::private_file;
use crate::store::{Store, copy_database};

/// Where an archive has the data folder, and the roster.
const DATA: &str = "data";
const ROSTER: &str = "roster.json";
/// In the data folder: what restoring has put aside.
const REPLACED: &str = "replaced";
/// What the journal calls the roster inside a backup, where it has no path.
const TRAVELLING_ROSTER: &str = "";
const DEEPEST: usize = 16;

impl Service {
    /// Returns the size of the file, which appears only once it is whole.
    pub fn back_up(&self, path: &Path, overwrite: bool) -> Result<u64> {
        if !self.folder().join("hub").is_dir() {
            self.identity()?;
        }
        let exists = || Error::failed(tr!("backup.exists", path = path.display()));
        if path.symlink_metadata().is_ok() && !overwrite {
            return Err(exists());
        }
        let mut files = self.files_worth_keeping()?;
        let real = |path: &Path| path.canonicalize().ok();
        let sources = || files.iter().map(PathBuf::as_path).chain([self.profile.roster.path()]);
        if real(path).is_some_and(|target| sources().any(|source| real(source).as_ref() == Some(&target))) {
            return Err(Error::failed(tr!("backup.own_file", path = path.display())));
        }
        // A hosted hub goes before the history, so that mail fetched in between is in both and not in neither.
        let history = self.folder().join(HISTORY);
        files.retain(|file| *file != history);

        let beside = private_file::folder_of(path);
        beside.metadata().map_err(Error::at(beside))?;
        let draft = tempfile::NamedTempFile::new_in(beside).map_err(Error::at(path))?;
        let mut archive = archive::Writer::new(draft.as_file()).map_err(Error::at(path))?;
        files.iter().try_for_each(|file| self.add_file(&mut archive, file, path))?;
        let roster = {
            let _in_step_with_its_journal = self.lock("roster")?;
            if history.exists() {
                self.add_file(&mut archive, &history, path)?;
            }
            self.profile.roster.text()
        };
        if let Some(text) = roster {
            archive.add(ROSTER, text.len() as u64, text.as_bytes()).map_err(Error::at(path))?;
        }
        archive.finish().and_then(|()| draft.as_file().sync_all()).map_err(Error::at(path))?;
        let saved = if overwrite { draft.persist(path) } else { draft.persist_noclobber(path) };
        let file = saved.map_err(|failure| match failure.error.kind() {
            std::io::ErrorKind::AlreadyExists => exists(),
            _ => Error::at(path)(failure.error),
        })?;
        private_file::sync_folder(beside).map_err(Error::at(beside))?;
        Ok(file.metadata().map_err(Error::at(path))?.len())
    }

    fn add_file(&self, archive: &mut archive::Writer, file: &Path, target: &Path) -> Result<()> {
        let inside = file.strip_prefix(self.folder()).unwrap_or(file);
        let name = inside.iter().fold(DATA.to_owned(), |name, part| format!("{name}/{}", part.to_string_lossy()));
        let mut add = |source: &Path| {
            let content = File::open(source).map_err(Error::at(source))?;
            archive.add(&name, content.metadata()?.len(), content).map_err(Error::at(target))
        };
        if !is_database(file) {
            return add(file);
        }
        let run = self.run_file("")?;
        let scratch = tempfile::tempdir_in(&run).map_err(Error::at(&run))?;
        let copy = scratch.path().join("copy.db");
        copy_database(file, &copy)?;
        if inside == Path::new(HISTORY) {
            Store::open(&copy)?.write(|db| db.rename_roster(&self.roster_name(), TRAVELLING_ROSTER))?;
        }
        add(&copy)
    }

    /// Every file in the data folder that is not made again by itself.
    pub(super) fn files_worth_keeping(&self) -> Result<Vec<PathBuf>> {
        let left_out = ["run", REPLACED, log::FILE, log::OLDER_FILE, "roster.last-good.json", super::recall::INDEX];
        let (left_out, roster) = (left_out.map(|name| self.folder().join(name)), self.profile.roster.path());
        let (mut files, mut folders) = (Vec::new(), vec![(self.folder().to_owned(), 0)]);
        while let Some((folder, depth)) = folders.pop() {
            for entry in folder.read_dir().map_err(Error::at(&folder))? {
                let path = entry.map_err(Error::at(&folder))?.path();
                if left_out.contains(&path) || path == roster || is_passing(&path) {
                    continue;
                }
                if depth > DEEPEST || files.len() == archive::MOST_FILES {
                    let (path, most) = (folder.display(), archive::MOST_FILES);
                    return Err(Error::failed(tr!("backup.too_much", path = path, most = most, depth = DEEPEST)));
                }
                if path.is_dir() {
                    folders.push((path, depth + 1));
                } else if path.is_file() && (is_database(&path) || !archive::is_backup(&path)) {
                    files.push(path);
                }
            }
        }
        files.sort();
        Ok(files)
    }
}

/// By name, since closing a database that we had peeked into would drop this process's locks on it.
pub(super) fn is_database(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "db")
}

/// A lock, a file half written, or one of SQLite's side files.
fn is_passing(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(".tmp") || [".lock", ".db-wal", ".db-shm", ".db-journal"].iter().any(|end| name.ends_with(end))
}
