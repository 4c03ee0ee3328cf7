//! What stands under `[automation]` in `config.toml`.

use std::num::{NonZeroU8, NonZeroU16};
use std::path::PathBuf;
use std::time::Duration;

use crate::profile::context::Context;
use crate::profile::typed_path;

/// Far above what an event is for, and low enough that a page of them fits in memory.
const LARGEST_EVENT_KB: u16 = 16 << 10;

#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AutomationSettings {
    max_event_kb: Option<NonZeroU16>,
    keep_days: Option<NonZeroU16>,
    max_runs: Option<NonZeroU8>,
    program_seconds: Option<NonZeroU16>,
    queue_folder: String,
    skills_folder: String,
}

impl AutomationSettings {
    pub fn max_event_bytes(&self) -> usize {
        usize::from(self.max_event_kb.map_or(512, NonZeroU16::get).min(LARGEST_EVENT_KB)) << 10
    }

    pub fn events_kept(&self) -> chrono::Duration {
        chrono::Duration::days(self.keep_days.map_or(7, NonZeroU16::get).into())
    }

    /// How many runs go on at once.
    pub fn max_runs(&self) -> usize {
        self.max_runs.map_or(5, NonZeroU8::get).into()
    }

    /// How long a program has to finish.
    pub fn program_limit(&self) -> Duration {
        Duration::from_secs(self.program_seconds.map_or(60, NonZeroU16::get).into())
    }
}

impl Context {
    pub fn queue_folder(&self) -> Option<PathBuf> {
        self.set_folder(&self.settings().automation.queue_folder)
    }

    pub fn skills_folder(&self) -> Option<PathBuf> {
        self.set_folder(&self.settings().automation.skills_folder)
    }

    /// A relative path starts at the data folder, so that it does not depend on where the client was started.
    fn set_folder(&self, written: &str) -> Option<PathBuf> {
        let path = (!written.trim().is_empty()).then(|| self.folder().join(typed_path(written)))?;
        Some(std::path::absolute(&path).unwrap_or(path))
    }
}
