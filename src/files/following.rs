//! Saving a large file while it is still being fetched, so that the copy takes no time of its own.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::exchange::{Progress, fetch_now};
use super::saving::{self, Saved};
use super::{copying, folder};
use crate::error::{Error, Result};
use crate::messaging::model::{LARGEST_SMALL_FILE, Message};
use crate::private_file::Draft;
use crate::profile::Context;

const PAUSE: Duration = Duration::from_millis(5);

/// As [`saving::save`], and fetches the file if it is not here.
pub fn fetch_and_save(
    cx: &Context,
    message: &Message,
    target: &Path,
    overwrite: bool,
    progress: Progress,
) -> Result<Saved> {
    let attachment = saving::attachment_of(message)?;
    let file = saving::choose_file(attachment, target, overwrite)?;
    if attachment.size <= LARGEST_SMALL_FILE || folder::is_here(cx, attachment) {
        return saving::save(cx, &fetch_now(cx, message, progress)?, target, overwrite);
    }
    let draft = Draft::new(&file).map_err(Error::at(&file))?;
    let partial = folder::partial(cx, &attachment.id());
    let is_over = AtomicBool::new(false);
    let (fetched, copied) = std::thread::scope(|scope| {
        let growing = Growing { path: partial.clone(), file: None, is_over: &is_over };
        let copying = scope.spawn(|| copying::copy(growing, &partial, draft.file(), &file));
        let fetched = fetch_now(cx, message, progress);
        is_over.store(true, Ordering::Release);
        (fetched, copying.join())
    });
    let message = fetched?;
    if matches!(copied, Ok(Ok((_, hash))) if hash == attachment.hash.0) {
        saving::publish(draft, &file, overwrite && file == target)?;
        return Ok(Saved { file, bytes: attachment.size });
    }
    // The download has started afresh or was never seen, or the copy has met an error that it will meet again.
    drop(draft);
    saving::save(cx, &message, target, overwrite)
}

/// A file that ends only once its writer has finished.
struct Growing<'a> {
    path: PathBuf,
    file: Option<File>,
    is_over: &'a AtomicBool,
}

impl Read for Growing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let was_over = self.is_over.load(Ordering::Acquire);
            if self.file.is_none() {
                self.file = File::open(&self.path).ok();
            }
            let length = self.file.as_mut().map_or(Ok(0), |file| file.read(buffer))?;
            if length > 0 || was_over {
                return Ok(length);
            }
            std::thread::sleep(PAUSE);
        }
    }
}
