//! `save`, and the progress of whatever command moves a file.

use std::cell::RefCell;
use std::path::PathBuf;

use super::Cli;
use super::progress::ProgressLine;
use crate::error::{Error, Result};
use crate::messaging::model::{FileState, Message};
use crate::ops::Right;
use crate::{files, messaging, text};
use std::path::Path;

#[derive(clap::Args)]
pub struct Save {
    id: String,
    path: PathBuf,
    #[arg(long)]
    force: bool,
}

impl Cli {
    /// The keys and the roster lie there, and `send --file` or `save` would be a way to them.
    pub(super) fn refuse_profile_file(&self, path: &Path) -> Result<()> {
        if self.cx.caller.is_user() {
            return Ok(());
        }
        let whole = std::path::absolute(path).map_err(Error::at(path))?;
        let real = whole.ancestors().find_map(|it| it.canonicalize().ok()).unwrap_or(whole);
        let is_within = |own: &Path| own.canonicalize().is_ok_and(|own| real.starts_with(own));
        if is_within(self.cx.folder()) || is_within(self.cx.roster_file().path()) {
            let path = path.display().to_string();
            return Err(self.cx.refuse("path", &path, tr!("rights.profile_file", path = path)));
        }
        Ok(())
    }

    pub(super) fn save(&self, save: &Save) -> Result<()> {
        self.cx.identity()?;
        let message = messaging::find_message(&self.cx, &save.id)?;
        self.refuse_profile_file(&save.path)?;
        if save.force {
            Right::Admin.require(&self.cx, "save --force")?;
        }
        let is_taken = save.path.symlink_metadata().is_ok() && !save.path.is_dir();
        if is_taken && !save.force && message.header.file.is_some() {
            return Err(Error::failed(phrase!("file.exists_without_force", path = save.path.display())));
        }
        let saved =
            self.moving_files(|progress| files::fetch_and_save(&self.cx, &message, &save.path, save.force, progress))?;
        let path = saved.file.to_string_lossy();
        let line = tr!("file.saved", path = text::inert_line(&path), size = files::size_in_words(saved.bytes));
        self.console.result(|| &saved, || [line])
    }

    pub(super) fn fetch_any_file(&self, message: &Message) -> Result<()> {
        if message.header.file.is_some() {
            self.moving_files(|progress| files::fetch_now(&self.cx, message, progress))?;
        }
        Ok(())
    }

    /// Another process may have discarded or deleted the message while its file was on its way.
    pub(super) fn fail_if_cancelled(&self, message: &Message) -> Result<()> {
        if message.file_state == Some(FileState::Sending) && !files::is_attached(&self.cx, message)? {
            return Err(Error::failed(phrase!("cli.cancelled")));
        }
        Ok(())
    }

    /// After any command, since even reading history removes the messages whose time is up.
    pub(super) fn remove_deleted_files(&self) {
        if self.cx.has_opened_history()
            && let Err(error) = files::remove_deleted(&self.cx)
        {
            tracing::warn!(%error, "the files of deleted messages could not be removed");
        }
    }

    /// What does not go now goes with the next exchange of mail.
    pub(super) fn withdraw_files(&self) {
        if let Err(error) = self.with_server(|| files::withdraw(&self.cx)) {
            tracing::warn!(%error, "a deleted file is still on the hub");
        }
    }

    /// Runs work that needs the server. A terminal is shown how far a file has come.
    pub(super) fn moving_files<T>(&self, work: impl FnOnce(files::Progress) -> Result<T>) -> Result<T> {
        self.with_server(|| {
            let line = RefCell::new(ProgressLine::default());
            work(&|name, percent| {
                if self.console.can_ask() {
                    line.borrow_mut().show(&format!("{name} {percent}%"));
                }
            })
        })
    }
}
