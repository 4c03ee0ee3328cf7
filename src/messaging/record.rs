//! Writing one message into history, with all that it causes. Ours and theirs go through the same rules.

use super::model::content::Content;
use super::model::{Author, FileState, Header, Kind, Message};
use super::protocol::Reading;
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::Person;
use crate::profile::database::Db;

/// Stores a message from [`Message::new`] in the form that `reading` gives it.
pub fn record(db: &Db, person: &Person, mut message: Message, reading: &Reading) -> Result<Message> {
    let raw = message.text.clone();
    let mut caused = Vec::new();
    match reading {
        Reading::Known(body) => {
            message.position = db.highest_position()? + 1;
            caused = body.apply(db, person, &mut message)?;
        }
        Reading::Other(Content::Text(text)) => message.text.clone_from(&text.text),
        Reading::Other(Content::System(notice)) => {
            message.kind = Kind::SYSTEM;
            message.text.clone_from(notice);
        }
        Reading::Other(Content::Protocol { name, .. }) => {
            message.kind = Kind::PROTOCOL;
            message.text.clone_from(name);
        }
        Reading::Other(Content::Status { .. }) => {}
    }
    if let Some(timer) = message.header.timer {
        db.merge_timer(&message.conversation, timer)?;
        message.kind = Kind::TIMER;
        message.text = timer.notice();
    }
    if message.kind != Kind::TEXT {
        message.header = Header { lifetime: None, file: None, ..message.header };
        message.is_deleted = false;
    }
    if message.header.file.is_some() && message.author != Author::User {
        message.file_state = Some(FileState::Offered);
    }
    if message.text != raw && message.kind != Kind::TIMER {
        message.raw.get_or_insert(raw);
    }
    db.add_message(&mut message)?;

    let event = match message.author {
        Author::User => Event::MessageQueued,
        Author::Peer(_) if message.is_deleted => Event::HistoryRevised,
        Author::Peer(_) if message.protection.is_believed() => Event::MessageReceived,
        Author::Peer(_) => Event::MessageUnverified,
    };
    db.log(event.caused_by(&message))?;
    for event in caused {
        db.log(event.caused_by(&message))?;
    }
    Ok(message)
}
