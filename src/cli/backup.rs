//! `backup`, `restore`, `activate` and `completions`.

use std::path::PathBuf;

use serde::Serialize;

use super::{Cli, parsing, passphrase};
use crate::client::{BackupFile, Passphrase, Replacing};
use crate::error::{Error, Result};
use crate::{client, messaging};

#[derive(clap::Args)]
pub struct Backup {
    file: PathBuf,
    #[arg(long)]
    force: bool,
    #[arg(long, value_name = "PATH")]
    passphrase_file: Option<PathBuf>,
    #[arg(long, conflicts_with = "passphrase_file")]
    no_encryption: bool,
}

#[derive(clap::Args)]
pub struct Restore {
    file: PathBuf,
    #[arg(long)]
    force: bool,
    #[arg(long)]
    keep_roster: bool,
    #[arg(long, value_name = "PATH")]
    passphrase_file: Option<PathBuf>,
}

#[derive(Serialize)]
struct BackedUp<'a> {
    file: &'a str,
    bytes: u64,
    encrypted: bool,
}

#[derive(Serialize)]
struct Restored<'a> {
    folder: &'a str,
    held: usize,
    kept: &'a [String],
    offline: bool,
    encrypted: bool,
}

#[derive(Serialize)]
struct Activation {
    activated: bool,
}

impl Cli {
    pub(super) fn backup(&self, backup: &Backup) -> Result<()> {
        // A script that names no passphrase has nobody to ask, and goes on getting a plain archive.
        let encrypted = backup.passphrase_file.is_some() || (!backup.no_encryption && passphrase::can_ask());
        let passphrase = || encrypted.then(|| self.new_passphrase(backup)).transpose();
        // What has disappeared must not last in a backup.
        if self.cx.folder().join(crate::profile::HISTORY).exists() {
            self.forget_old_words();
        }
        let bytes = client::back_up(&self.cx, &backup.file, backup.force, passphrase)?;
        let file = backup.file.display().to_string();
        let kb = bytes.div_ceil(1024);
        let done = if encrypted {
            tr!("backup.done_encrypted", path = file, kb = kb)
        } else {
            tr!("backup.done", path = file, kb = kb)
        };
        self.console.result(|| BackedUp { file: &file, bytes, encrypted }, || [done])?;
        if !encrypted && !backup.no_encryption {
            self.console.warn(&tr!("backup.unencrypted", path = file));
        }
        Ok(())
    }

    fn new_passphrase(&self, backup: &Backup) -> Result<Passphrase> {
        let Some(saved) = &backup.passphrase_file else { return passphrase::choose(self.console) };
        if let (Ok(saved), Ok(target)) = (saved.canonicalize(), backup.file.canonicalize())
            && saved == target
        {
            return Err(Error::failed(phrase!("backup.over_passphrase", path = backup.file.display())));
        }
        Passphrase::from_file(saved)
    }

    /// The next passphrase to try, after so many `wrong` ones.
    fn next_passphrase(&self, restore: &Restore, wrong: u32) -> Result<Passphrase> {
        let path = restore.file.display();
        let tries = if restore.passphrase_file.is_some() { 1 } else { passphrase::TRIES };
        if wrong == tries {
            return Err(Error::failed(phrase!("restore.wrong_passphrase", path = path)));
        }
        if let Some(saved) = &restore.passphrase_file {
            return Passphrase::from_file(saved);
        }
        if !passphrase::can_ask() {
            return Err(Error::failed(phrase!("restore.needs_passphrase", path = path)));
        }
        if wrong > 0 {
            self.console.note(&tr!("passphrase.try_again"));
        }
        passphrase::ask()
    }

    pub(super) fn restore(&self, restore: &Restore) -> Result<()> {
        let backup = BackupFile::open(&restore.file, |wrong| self.next_passphrase(restore, wrong))?;
        let encrypted = backup.is_encrypted();
        if !encrypted && restore.passphrase_file.is_some() {
            self.console.warn(&tr!("restore.passphrase_unused", path = restore.file.display()));
        }
        let replacing = Replacing { force: restore.force, keep_roster: restore.keep_roster };
        let restored = client::restore(&self.cx, &backup, replacing)?;
        let kept: Vec<_> = restored.kept.iter().map(|path| path.display().to_string()).collect();
        let folder = self.cx.folder().display().to_string();
        if self.cx.is_standby() && self.console.agrees(&tr!("restore.replaces_question")) {
            messaging::activate(&self.cx)?;
        }
        let is_offline = self.cx.is_standby();
        self.console.result(
            || Restored { folder: &folder, held: restored.held, kept: &kept, offline: is_offline, encrypted },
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
