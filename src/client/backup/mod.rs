//! Saving a profile to one file while clients run. Everything in the data folder goes in, unless it is left out here.

mod archive;
mod archive_reading;
mod file;
mod header;
mod passphrase;
mod restoring;
mod stream;
mod swap;

use std::fs::File;
use std::path::{Path, PathBuf};

pub use file::BackupFile;
use file::{Output, is_backup};
pub use passphrase::Passphrase;
pub use restoring::{Replacing, restore};

use crate::error::{Error, Result};
use crate::files::{FOLDER as FILES, OPENED};
use crate::logging;
use crate::private_file::{self, Draft};
use crate::profile::database::{Store, copy_database};
use crate::profile::scratch::Scratch;
use crate::profile::{Context, HISTORY};
use crate::search::INDEX;

/// Where an archive has the data folder, and the roster.
const DATA: &str = "data";
const ROSTER: &str = "roster.json";
const IDENTITY: &str = "identity.json";
/// In the data folder: what restoring has put aside.
const REPLACED: &str = "replaced";
/// What the journal calls the roster inside a backup, where it has no path.
const TRAVELLING_ROSTER: &str = "";
const DEEPEST: usize = 16;

/// Returns the size of the file, which appears only once it is whole. It is encrypted if `passphrase` gives one.
pub fn back_up(
    cx: &Context,
    path: &Path,
    overwrite: bool,
    passphrase: impl FnOnce() -> Result<Option<Passphrase>>,
) -> Result<u64> {
    if !cx.folder().join("hub").is_dir() {
        cx.identity()?;
    }
    // It would take the place of the backup that could mend this.
    if let Some(missing) = cx.missing_databases().into_iter().next() {
        return Err(Error::failed(missing).and(phrase!("backup.not_made")));
    }
    let exists = || Error::failed(phrase!("backup.exists", path = path.display()));
    if path.symlink_metadata().is_ok() && !overwrite {
        return Err(exists());
    }
    let beside = private_file::folder_of(path);
    beside.metadata().map_err(Error::at(beside))?;
    // After the refusals that would waste the typing, and before anything is listed or locked, since it may take long.
    let passphrase = passphrase()?;

    let mut files = files_worth_keeping(cx)?;
    let real = |path: &Path| path.canonicalize().ok();
    let sources = || files.iter().map(PathBuf::as_path).chain([cx.roster_file().path()]);
    if real(path).is_some_and(|target| sources().any(|source| real(source).as_ref() == Some(&target))) {
        return Err(Error::failed(phrase!("backup.own_file", path = path.display())));
    }
    // A hosted hub goes before the history, so that mail fetched in between is in both and not in neither.
    let history = cx.folder().join(HISTORY);
    files.retain(|file| *file != history);

    let scratch = Scratch::new(cx)?;
    let draft = Draft::new(path).map_err(Error::at(path))?;
    let output = Output::new(draft.file(), passphrase.as_ref()).map_err(Error::at(path))?;
    let mut archive = archive::Writer::new(output).map_err(Error::at(path))?;
    for file in &files {
        add_file(cx, &mut archive, file, path, &scratch)?;
    }
    let roster = {
        let _in_step_with_its_journal = cx.lock_journal()?;
        if history.exists() {
            add_file(cx, &mut archive, &history, path, &scratch)?;
        }
        cx.roster_file().text()
    };
    if let Some(text) = roster {
        archive.add(ROSTER, text.len() as u64, text.as_bytes()).map_err(Error::at(path))?;
    }
    archive.finish().and_then(Output::finish).map_err(Error::at(path))?;
    let size = draft.file().metadata().map_err(Error::at(path))?.len();
    draft.publish(overwrite).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::AlreadyExists => exists(),
        _ => Error::at(path)(cause),
    })?;
    Ok(size)
}

fn add_file(
    cx: &Context,
    archive: &mut archive::Writer<Output>,
    file: &Path,
    target: &Path,
    scratch: &Scratch,
) -> Result<()> {
    let inside = file.strip_prefix(cx.folder()).unwrap_or(file);
    let name = inside.iter().fold(DATA.to_owned(), |name, part| format!("{name}/{}", part.to_string_lossy()));
    let content = if is_database(file) {
        snapshot(cx, file, scratch)?
    } else {
        match File::open(file) {
            // Its message has been deleted since it was listed, or a hub has let it expire.
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(()),
            opened => opened.map_err(Error::at(file))?,
        }
    };
    archive.add(&name, content.metadata()?.len(), content).map_err(Error::at(target))
}

/// One committed state of a database, in a file that no longer has a name.
fn snapshot(cx: &Context, database: &Path, scratch: &Scratch) -> Result<File> {
    let copy = scratch.path().join("copy.db");
    copy_database(database, &copy)?;
    if database == cx.folder().join(HISTORY) {
        Store::open(&copy, cx.on_migration())?.write(|db| db.rename_roster(&cx.roster_name(), TRAVELLING_ROSTER))?;
    }
    let content = File::open(&copy).map_err(Error::at(&copy))?;
    std::fs::remove_file(&copy).map_err(Error::at(&copy))?;
    Ok(content)
}

/// Every file in the data folder that is not made again by itself.
pub fn files_worth_keeping(cx: &Context) -> Result<Vec<PathBuf>> {
    let left_out = ["run", REPLACED, INDEX];
    let mut left_out = left_out.map(|name| cx.folder().join(name)).to_vec();
    left_out.extend(logging::files_in(cx.folder()));
    let attached = cx.folder().join(FILES);
    left_out.push(attached.join(OPENED));
    let roster = cx.roster_file().path();
    let mut files = Vec::new();
    let mut folders = vec![(cx.folder().to_owned(), 0)];
    while let Some((folder, depth)) = folders.pop() {
        for entry in folder.read_dir().map_err(Error::at(&folder))? {
            let path = entry.map_err(Error::at(&folder))?.path();
            if left_out.contains(&path) || path == roster || is_spare_roster(&path) || is_passing(&path) {
                continue;
            }
            if depth > DEEPEST || files.len() == archive::MAX_FILES {
                let path = folder.display();
                let most = archive::MAX_FILES;
                return Err(Error::failed(phrase!("backup.too_much", path = path, most = most, depth = DEEPEST)));
            }
            if path.is_dir() {
                folders.push((path, depth + 1));
            } else if path.is_file() && (is_database(&path) || folder == attached || !is_backup(&path)) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// By name, since closing a database that we had peeked into would drop this process's locks on it.
pub fn is_database(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "db")
}

fn is_spare_roster(path: &Path) -> bool {
    path.to_string_lossy().ends_with(".last-good.json")
}

/// A lock, a file half written, or one of SQLite's side files.
fn is_passing(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let endings = [".lock", private_file::PARTIAL, ".db-wal", ".db-shm", ".db-journal"];
    name.starts_with(".tmp") || endings.iter().any(|end| name.ends_with(end))
}
