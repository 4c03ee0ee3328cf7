//! The log file: this crate's `tracing` events from `info` up, and panics, one to a line. It is opened only when there
//! is a line, and none is started where its folder is missing.
//!
//! Users pass it to whoever helps them. So never log a key, the text of a message or a server's own wording of a
//! refusal, which might quote either.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::{self, Location};
use std::path::{Path, PathBuf};

use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::FormatFields;
use tracing_subscriber::fmt::format::{DefaultFields, Writer};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use crate::{private_file, text};

pub const CLIENT_FILE: &str = "ocean-chat.log";
/// For a hub that is a process of its own.
pub const HUB_FILE: &str = "hub.log";
const MAX_FILE_BYTES: u64 = 256 << 10;
const MAX_LINE_CHARS: usize = 500;

/// Sends the events of every thread to the file at `path`. A process has one log, so only the first call counts.
pub fn init(path: PathBuf) {
    if let Err(error) = tracing::subscriber::set_global_default(subscriber(path)) {
        tracing::warn!(%error, "the log stays where it is");
    }
}

/// Writes to the file directly, since the panic may have come from inside the subscriber.
pub fn log_panics(path: PathBuf) {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        log(&path, Level::ERROR, &panic_line(panic.location(), panic.payload()));
        previous_hook(panic);
    }));
}

/// Every log that a data folder may hold.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let current = [CLIENT_FILE, HUB_FILE].map(|name| folder.join(name));
    current.into_iter().flat_map(|path| [older_file(&path), path]).collect()
}

/// Other crates' events are left out, because they may quote a URL or a header.
fn subscriber(path: PathBuf) -> impl Subscriber {
    let own_events = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO);
    tracing_subscriber::registry().with(FileLayer { path }).with(own_events)
}

struct FileLayer {
    path: PathBuf,
}

impl<S: Subscriber> Layer<S> for FileLayer {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut line = String::new();
        if DefaultFields::new().format_fields(Writer::new(&mut line), event).is_err() {
            line.push_str(" (incomplete)");
        }
        log(&self.path, *event.metadata().level(), &line);
    }
}

/// Only a literal message is kept: a formatted one may quote the text that was being handled.
fn panic_line(location: Option<&Location>, payload: &dyn Any) -> String {
    let location = location.map(ToString::to_string).unwrap_or_default();
    let message = payload.downcast_ref::<&str>().unwrap_or(&"(message withheld)");
    format!("panic in version {} at {location}: {message}", env!("CARGO_PKG_VERSION"))
}

fn log(path: &Path, level: Level, line: &str) {
    let now = chrono::Local::now().format("%Y-%m-%dT%H:%M:%S%.3f%:z");
    let line: String = text::inert_line(line).chars().take(MAX_LINE_CHARS).collect();
    let entry = format!("{now} [{}] {level} {line}\n", std::process::id());
    // A log that cannot be written is no reason to fail, and there is nowhere else to say so.
    let _ = append(path, &entry);
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    if path.metadata().is_ok_and(|file| file.len() >= MAX_FILE_BYTES) {
        fs::rename(path, older_file(path))?;
    }
    private_file::create_if_missing(path)?;
    let mut file = File::options().append(true).open(path)?;
    // One write, so that the lines of several processes do not mix.
    file.write_all(entry.as_bytes())
}

fn older_file(path: &Path) -> PathBuf {
    path.with_extension("log.old")
}

#[cfg(test)]
mod tests {
    use tracing::subscriber::with_default;

    use super::*;

    #[test]
    fn the_log_stays_small_and_each_entry_is_one_inert_line() {
        let folder = tempfile::tempdir().unwrap();
        let line = format!("\u{1b}[2J\nforged {}", "x".repeat(2000));
        with_default(subscriber(folder.path().join(CLIENT_FILE)), || {
            for _ in 0..750 {
                tracing::warn!("{line}");
                tracing::warn!(%line, "in a field");
            }
        });
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
        for name in ["ocean-chat.log", "ocean-chat.log.old"] {
            let log = fs::read_to_string(folder.path().join(name)).unwrap();
            assert!(log.len() < MAX_FILE_BYTES as usize + 1000 && !log.contains('\u{1b}'));
            assert!(log.lines().all(|line| line.starts_with("20")));
        }
    }

    #[test]
    fn only_our_own_events_open_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(CLIENT_FILE);
        with_default(subscriber(path.clone()), || {
            tracing::error!(target: "hyper_util::client", "not ours");
            tracing::debug!("too fine");
            assert!(!path.exists());
            tracing::warn!(error = %"no room", "cannot save");
        });
        let log = fs::read_to_string(&path).unwrap();
        assert!(log.ends_with(&format!(" [{}] WARN cannot save error=no room\n", std::process::id())), "{log}");
    }

    #[test]
    fn no_folder_is_made_for_the_log() {
        let home = tempfile::tempdir().unwrap();
        log(&home.path().join("data").join(CLIENT_FILE), Level::WARN, "nowhere to go");
        assert_eq!(home.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_panic_is_logged_without_the_text_that_it_quotes() {
        let here = Some(Location::caller());
        assert!(panic_line(here, &"overflow").ends_with(": overflow"));
        let line = panic_line(here, &String::from("byte 1 is inside 秘密"));
        assert!(line.contains("logging.rs") && !line.contains("秘密"));
    }
}
