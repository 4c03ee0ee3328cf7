//! Messages as plain lines.
//!
//! Only a message's first line starts at the margin, and only what we say about it starts two spaces in. The further
//! lines of its text start four spaces in, so that no text can pass for either.

use super::Cli;
use crate::client::Labels;
use crate::error::Result;
use crate::meetings::polls::step_of;
use crate::messaging::model::Message;
use crate::text;
use crate::threads::thread_id_of;

#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    /// From all conversations, so a message names its group.
    Mail,
    OneConversation,
}

impl Cli {
    pub(super) fn message_lines<'a>(
        &self,
        messages: impl IntoIterator<Item = &'a Message>,
        listing: Listing,
    ) -> Result<Vec<String>> {
        let mut labels = Labels::new(&self.cx);
        let mut lines = Vec::new();
        for message in messages {
            lines.extend(lines_of(&mut labels, message, listing)?);
        }
        Ok(lines)
    }

    /// The lines of each message as one text that is safe to print.
    pub(super) fn message_texts(&self, messages: &[Message], listing: Listing) -> Result<Vec<String>> {
        let mut labels = Labels::new(&self.cx);
        let text = |message| Ok(text::inert(&lines_of(&mut labels, message, listing)?.join("\n")).into_owned() + "\n");
        messages.iter().map(text).collect()
    }

    /// The name of a message's person or group.
    pub(super) fn party_name(&self, message: &Message) -> String {
        let party = self.cx.party_of(&message.conversation);
        party.map_or_else(|_| text::inert_line(message.conversation.as_str()).into_owned(), |party| party.name())
    }
}

fn lines_of(labels: &mut Labels, message: &Message, listing: Listing) -> Result<Vec<String>> {
    let mut lines = vec![heading(labels, message, listing)? + &body(message)];
    lines.extend(labels.notes(message)?.iter().map(|note| format!("  {note}")));
    Ok(lines)
}

fn heading(labels: &mut Labels, message: &Message, listing: Listing) -> Result<String> {
    let at = message.at.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M");
    let id = text::inert_line(message.id.short());
    let mut author = labels.author(message)?;
    if let Some(group) = labels.group(message)?.filter(|_| listing == Listing::Mail) {
        author = tr!("messages.in_group", author = author, group = text::inert_line(&group.name));
    }
    let caution = message.protection.caution().map(|words| format!(" [{words}]")).unwrap_or_default();
    let thread = thread_id_of(message).map(|id| format!(" [{}]", text::inert_line(&id.0))).unwrap_or_default();
    let marks = Labels::marks(message);
    let marks = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
    Ok(format!("{at} {id} {author}{caution}{thread}{marks}"))
}

/// Somebody's words follow a colon, and a notice follows a dot.
fn body(message: &Message) -> String {
    let note = Labels::delivery(&message.delivery).map(|note| format!(" ({note})")).unwrap_or_default();
    if message.is_deleted {
        return note;
    }
    let words = text::inert(&Labels::words(message)).replace('\n', "\n    ");
    // The poll commands take it.
    let poll = step_of(message).map(|(_, step)| format!(" [{}]", step.poll_id.0)).unwrap_or_default();
    format!("{}{words}{poll}{note}", if Labels::is_notice(message) { " · " } else { ": " })
}
