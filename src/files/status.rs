//! How far a message's file has come, for whoever shows it.

use crate::error::Result;
use crate::messaging::model::{FileState, Message};
use crate::profile::Context;

pub struct Transfer {
    /// Of the file's size.
    pub done: u64,
    /// Why it has failed.
    pub problem: Option<String>,
}

pub fn transfer(cx: &Context, message: &Message) -> Result<Transfer> {
    let file = cx.read(|db| db.file_of(message.position))?;
    let done = if file.state == FileState::Ready { file.attachment.size } else { file.done };
    Ok(Transfer { done, problem: file.problem.filter(|_| file.state == FileState::Failed) })
}

/// Whether the message is still there, with its file.
pub fn is_attached(cx: &Context, message: &Message) -> Result<bool> {
    let Some(attachment) = &message.header.file else { return Ok(false) };
    cx.read(|db| db.has_file(&attachment.id()))
}

/// The size, and whatever keeps the file from being ready. Empty for a message without one.
pub fn status_in_words(cx: &Context, message: &Message) -> Result<String> {
    let Some((attachment, state)) = message.header.file.as_ref().zip(message.file_state) else {
        return Ok(String::new());
    };
    let size = size_in_words(attachment.size);
    Ok(match state {
        FileState::Ready => size,
        FileState::Offered => tr!("file.status_offered", size = size),
        FileState::Failed => tr!("file.status_failed", size = size),
        FileState::Sending | FileState::Fetching => {
            format!("{size} · {}%", percent(transfer(cx, message)?.done, attachment.size))
        }
    })
}

pub(super) fn percent(done: u64, size: u64) -> u64 {
    (done * 100 / size.max(1)).min(100)
}

pub fn size_in_words(bytes: u64) -> String {
    let units = [(1_u64 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")];
    let Some((unit, name)) = units.into_iter().find(|(unit, _)| bytes >= *unit) else { return format!("{bytes} B") };
    let number = bytes as f64 / unit as f64;
    let number = if number < 100.0 { format!("{number:.1}") } else { format!("{number:.0}") };
    format!("{} {name}", number.trim_end_matches(".0"))
}
