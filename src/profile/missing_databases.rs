//! Databases that were here and are gone. None of them is started afresh, or left out of a backup, without a word.

use std::path::PathBuf;

use super::SOURCES;
use super::context::{Context, HISTORY};
use super::database::is_emptied;

impl Context {
    /// Setting up makes the history before the identity, so a profile without one has lost it.
    pub fn is_history_missing(&self) -> bool {
        !self.folder().join(HISTORY).exists() && self.identity_path().exists()
    }

    /// The lock under which a database was made stays beside it.
    pub fn are_sources_missing(&self) -> bool {
        let path = self.folder().join(SOURCES);
        !path.exists() && path.with_extension("lock").exists()
    }

    /// The database of a hub that has run here, if it is gone or emptied. A draft marks a first start.
    pub fn lost_hub_database(&self) -> Option<PathBuf> {
        let hub = self.folder().join("hub");
        let path = hub.join("hub.db");
        let has_run = hub.join("hub.lock").exists() && !hub.join("hub.db.new").exists();
        (has_run && is_emptied(&path).unwrap_or(true)).then_some(path)
    }

    /// A sentence for each, with what to do.
    pub fn missing_databases(&self) -> Vec<String> {
        let mut missing = Vec::new();
        for (name, is_missing) in [(HISTORY, self.is_history_missing()), (SOURCES, self.are_sources_missing())] {
            if is_missing {
                missing.push(tr!("doctor.database_missing", path = self.folder().join(name).display()));
            }
        }
        missing.extend(self.lost_hub_database().map(|path| tr!("doctor.hub_lost", path = path.display())));
        missing
    }

    pub fn note_started_afresh(&self, name: &str) {
        tracing::warn!("{name} was missing, and an empty one was started");
        let warning = tr!("warning.database_missing", path = self.folder().join(name).display());
        if let Ok(mut warnings) = self.profile.started_afresh.lock() {
            warnings.push(warning);
        }
    }

    /// Says once that this process found a database gone and began an empty one.
    pub fn take_missing_database_warning(&self) -> Option<String> {
        let warnings = std::mem::take(&mut *self.profile.started_afresh.lock().ok()?);
        (!warnings.is_empty()).then(|| warnings.join(" "))
    }
}
