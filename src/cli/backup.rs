//! `backup`, `restore`, `activate` and `completions`.

use std::path::PathBuf;

use serde::Serialize;

use super::{Cli, parsing};
use crate::client::Replacing;
use crate::error::Result;
use crate::{client, messaging};

#[derive(clap::Args)]
pub struct Backup {
    file: PathBuf,
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct Restore {
    file: PathBuf,
    #[arg(long)]
    force: bool,
    #[arg(long)]
    keep_roster: bool,
}

#[derive(Serialize)]
struct BackedUp<'a> {
    file: &'a str,
    bytes: u64,
}

#[derive(Serialize)]
struct Restored<'a> {
    folder: &'a str,
    held: usize,
    kept: &'a [String],
    offline: bool,
}

#[derive(Serialize)]
struct Activation {
    activated: bool,
}

impl Cli {
    pub(super) fn backup(&self, backup: &Backup) -> Result<()> {
        let bytes = client::back_up(&self.cx, &backup.file, backup.force)?;
        let file = backup.file.display().to_string();
        self.console
            .result(|| BackedUp { file: &file, bytes }, || [tr!("backup.done", path = file, kb = bytes.div_ceil(1024))])
    }

    pub(super) fn restore(&self, restore: &Restore) -> Result<()> {
        let replacing = Replacing { force: restore.force, keep_roster: restore.keep_roster };
        let restored = client::restore(&self.cx, &restore.file, replacing)?;
        let kept: Vec<_> = restored.kept.iter().map(|path| path.display().to_string()).collect();
        let folder = self.cx.folder().display().to_string();
        if self.cx.is_standby() && self.console.agrees(&tr!("restore.replaces_question")) {
            messaging::activate(&self.cx)?;
        }
        let is_offline = self.cx.is_standby();
        self.console.result(
            || Restored { folder: &folder, held: restored.held, kept: &kept, offline: is_offline },
            || {
                let kept = kept.iter().map(|path| tr!("restore.kept", path = path));
                [tr!("restore.done", folder = folder)].into_iter().chain(kept)
            },
        )?;
        if restored.held > 0 {
            self.console.warn(&tr!("restore.held", count = restored.held));
        }
        if is_offline {
            self.console.warn(&tr!("restore.standby"));
        }
        Ok(())
    }

    pub(super) fn activate(&self) -> Result<()> {
        let was_offline = messaging::activate(&self.cx)?;
        let words = if was_offline { tr!("restore.activated") } else { tr!("restore.already_active") };
        self.console.result(|| Activation { activated: was_offline }, || [words])
    }

    pub(super) fn completions(&self, shell: clap_complete::Shell) -> Result<()> {
        // Into memory first, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut parsing::translated(), "ocean-chat", &mut script);
        self.console.write(&String::from_utf8_lossy(&script))
    }
}
