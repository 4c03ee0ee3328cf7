//! Exchanging files of the data folder for a backup's: all of them, or none.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::IDENTITY;
use crate::error::{Error, Result};

pub struct Swap<'a> {
    pub folder: &'a Path,
    pub unpacked: &'a Path,
    pub aside: &'a Path,
    /// The names that move from `folder` to `aside`.
    pub leaving: Vec<OsString>,
    /// The names that then move from `unpacked` to `folder`.
    pub arriving: Vec<OsString>,
}

struct Move {
    from: PathBuf,
    to: PathBuf,
}

impl Swap<'_> {
    /// Moves the files and runs `finish`. If any of that fails they are moved back, and if that fails too, the error
    /// says where the user's own files are.
    pub fn run<T>(mut self, finish: impl FnOnce() -> Result<T>) -> Result<T> {
        // The identity leaves first and arrives last, so that a crash never leaves it with another's history.
        self.leaving.sort_by_key(|name| name != IDENTITY);
        self.arriving.sort_by_key(|name| name == IDENTITY);
        let out = self.leaving.iter().map(|name| Move { from: self.folder.join(name), to: self.aside.join(name) });
        let into = self.arriving.iter().map(|name| Move { from: self.unpacked.join(name), to: self.folder.join(name) });
        let moves: Vec<Move> = out.chain(into).collect();

        for (count, Move { from, to }) in moves.iter().enumerate() {
            if let Err(cause) = fs::rename(from, to) {
                return Err(self.roll_back(&moves[..count], Error::at(to)(cause)));
            }
        }
        finish().map_err(|error| self.roll_back(&moves, error))
    }

    /// Undoes the moves that `error` has cut short, and returns what to tell the user.
    ///
    /// It stops at the first that cannot be undone: going on would bring the identity back to another's history.
    fn roll_back(&self, done: &[Move], error: Error) -> Error {
        for (index, Move { from, to }) in done.iter().enumerate().rev() {
            let Err(cause) = fs::rename(to, from) else { continue };
            let cause = Error::at(from)(cause);
            tracing::error!(%cause, aside = %self.aside.display(), "a failed restore could not be undone");
            let error = error.and(phrase!("restore.not_undone", folder = self.folder.display(), cause = cause));
            let still_aside: Vec<_> = self.leaving.iter().take(index + 1).map(|name| name.to_string_lossy()).collect();
            if still_aside.is_empty() {
                return error;
            }
            return error.and(phrase!(
                "restore.still_aside",
                aside = self.aside.display(),
                names = still_aside.join(", "),
                folder = self.folder.display()
            ));
        }
        error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 3] = ["history.db", IDENTITY, "settings.toml"];

    /// Swaps files that each hold the name of the folder in which they began, and fails after `mishap`.
    fn failing_swap(home: &Path, mishap: impl FnOnce()) -> String {
        for folder in ["data", "unpacked"] {
            fs::create_dir(home.join(folder)).unwrap();
            for name in NAMES {
                fs::write(home.join(folder).join(name), folder).unwrap();
            }
        }
        let [folder, unpacked, aside] = ["data", "unpacked", "aside"].map(|name| home.join(name));
        fs::create_dir(&aside).unwrap();
        let names = NAMES.map(OsString::from).to_vec();
        let swap =
            Swap { folder: &folder, unpacked: &unpacked, aside: &aside, leaving: names.clone(), arriving: names };
        let outcome: Result<()> = swap.run(|| {
            mishap();
            Err(Error::failed("no room for the roster".to_owned()))
        });
        outcome.unwrap_err().to_string()
    }

    fn began_in(file: PathBuf) -> String {
        fs::read_to_string(file).unwrap()
    }

    #[test]
    fn a_failure_puts_every_file_back() {
        let home = tempfile::tempdir().unwrap();
        assert_eq!(failing_swap(home.path(), || ()), "no room for the roster");
        for name in NAMES {
            assert_eq!(began_in(home.path().join("data").join(name)), "data");
        }
    }

    #[test]
    fn a_failed_rollback_says_where_the_earlier_files_are() {
        let home = tempfile::tempdir().unwrap();
        let aside = home.path().join("aside");
        // The backup's history cannot go back to where it was unpacked.
        let error =
            failing_swap(home.path(), || fs::create_dir_all(home.path().join("unpacked/history.db/x")).unwrap());

        let lines: Vec<_> = error.lines().collect();
        assert_eq!(lines.len(), 3, "{error}");
        assert_eq!(lines[0], "no room for the roster");
        assert!(lines[1].contains("history.db"), "{error}");
        assert!(lines[2].contains(aside.to_str().unwrap()), "{error}");
        for name in NAMES {
            assert!(lines[2].contains(name), "{error}");
            assert_eq!(began_in(aside.join(name)), "data");
        }
        assert!(!home.path().join("data").join(IDENTITY).exists(), "no identity stands beside the wrong history");
    }
}
