//! The log file: connection changes, failures and panics, one to a line. It is opened only when there is a line.
//!
//! Users pass it to whoever helps them, so it never holds a key, the text of a message or a server's own wording of
//! a refusal, which might quote either.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Service;
use crate::bus::BusError;
use crate::chat::Failure;
use crate::{private_file, text};

pub(super) const FILE: &str = "ocean-chat.log";
pub(super) const OLDER_FILE: &str = "ocean-chat.log.old";
const LARGEST_FILE: u64 = 256 << 10;
const LONGEST_LINE: usize = 500;

impl Service {
    pub fn log_path(&self) -> PathBuf {
        self.folder().join(FILE)
    }

    /// A log that cannot be written is no reason to fail, and none is started where there is no data folder.
    pub fn log(&self, line: &str) {
        let _ = append(self.folder(), line);
    }

    pub(super) fn log_failure(&self, what: &str, error: &BusError) {
        self.log(&match error {
            BusError::Refused(Failure::Refused { code, .. }) => format!("{what} failed: refused with code {code}"),
            _ => format!("{what} failed: {error:?}"),
        });
    }

    pub fn log_panics(&self) {
        let folder = self.folder().to_owned();
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let _ = append(&folder, &panic_line(panic.location(), panic.payload()));
            report(panic);
        }));
    }
}

/// Only a literal message is kept: a formatted one may quote the text that was being handled.
fn panic_line(place: Option<&std::panic::Location>, payload: &dyn std::any::Any) -> String {
    let place = place.map(ToString::to_string).unwrap_or_default();
    let message = payload.downcast_ref::<&str>().unwrap_or(&"(message withheld)");
    format!("panic in version {} at {place}: {message}", env!("CARGO_PKG_VERSION"))
}

fn append(folder: &Path, line: &str) -> io::Result<()> {
    let path = folder.join(FILE);
    if path.metadata().is_ok_and(|file| file.len() >= LARGEST_FILE) {
        std::fs::rename(&path, folder.join(OLDER_FILE))?;
    }
    private_file::create_if_missing(&path)?;
    let line: String = text::inert_line(line).chars().take(LONGEST_LINE).collect();
    let now = chrono::Local::now().format("%Y-%m-%dT%H:%M:%S%.3f%:z");
    // One write, so that the lines of several processes do not mix.
    let entry = format!("{now} [{}] {line}\n", std::process::id());
    std::fs::File::options().append(true).open(path)?.write_all(entry.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_stays_small_and_each_entry_is_one_inert_line() {
        let folder = tempfile::tempdir().unwrap();
        let line = format!("\u{1b}[2J\nforged {}", "x".repeat(2000));
        for _ in 0..1500 {
            append(folder.path(), &line).unwrap();
        }
        for name in [FILE, OLDER_FILE] {
            let log = std::fs::read_to_string(folder.path().join(name)).unwrap();
            assert!(log.len() < LARGEST_FILE as usize + 1000 && !log.contains('\u{1b}'));
            assert!(log.lines().all(|line| line.starts_with("20")));
        }
    }

    #[test]
    fn a_panic_is_logged_without_the_text_that_it_quotes() {
        let here = Some(std::panic::Location::caller());
        assert!(panic_line(here, &"overflow").ends_with(": overflow"));
        let line = panic_line(here, &String::from("byte 1 is inside 秘密"));
        assert!(line.contains("log.rs") && !line.contains("秘密"));
    }
}
