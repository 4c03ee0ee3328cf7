//! How a feature plugs into messaging. No hook has a default, so the compiler names the one that a feature forgot.

use std::sync::OnceLock;

use serde_json::Value;

use super::encryption;
use super::model::content::{Content, Text};
use super::model::{ConversationId, Kind, Message, Protection, content};
use crate::api::MessageView;
use crate::api::event::Event;
use crate::error::Result;
use crate::oceanbus::{Mail, OpenId};
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::time::Time;

static PROTOCOLS: OnceLock<&[&dyn Protocol]> = OnceLock::new();

/// A hook that takes a message is called only for those that this protocol has left a note on, and a hook that takes
/// the database runs in the transaction of whatever caused it.
pub trait Protocol: Sync {
    /// Marks its notes in history, so it never changes.
    fn name(&self) -> &'static str;

    /// The `protocol` field of its messages. `None` for one whose messages are bare JSON objects.
    fn wire_name(&self) -> Option<&'static str>;

    /// The kinds of message that it adds to history.
    fn kinds(&self) -> &'static [Kind];

    /// Reads the `structured` field, or the bare object. What it returns `None` for stays text.
    fn read(&self, structured: &Value) -> Option<Box<dyn Body>>;

    /// The message in words, for a place with no room for a card. `None` leaves its text.
    fn summarise(&self, message: &Message) -> Option<String>;

    /// Adds its fields to the message as programs get it.
    fn present(&self, message: &Message, shown: &mut MessageView);

    /// The content of a message of kind `text`, with other words in place of its own. `None` makes it plain text.
    fn reworded(&self, message: &Message, text: &str) -> Option<String>;

    /// The message has come in and is stored. Automatic answers are queued here.
    fn received(&self, cx: &Context, db: &Db, message: &Message) -> Result<()>;

    /// The caller has written the message out by hand, past the feature's own operations. An error takes it back.
    fn sent_raw(&self, cx: &Context, db: &Db, message: &Message) -> Result<()>;

    /// The server has refused our message for good, so the other side will never apply it.
    fn refused(&self, cx: &Context, db: &Db, message: &Message) -> Result<()>;

    /// A refused message is queued again, and is given as it was. An error leaves it refused.
    fn retried(&self, cx: &Context, db: &Db, message: &Message) -> Result<()>;

    /// Whether what the message did can no longer be undone. Discarding it then only stops the attempts to send it.
    fn is_irrevocable(&self, db: &Db, message: &Message) -> Result<bool>;

    /// An unsent message has been taken out of history.
    fn discarded(&self, cx: &Context, db: &Db, message: &Message) -> Result<()>;

    /// `address` was a stranger's, and now belongs to the person who has the `earlier` ones.
    fn address_linked(&self, db: &Db, address: &OpenId, earlier: &[OpenId]) -> Result<()>;

    /// The database comes from a backup, and anything may have happened since that was made.
    fn restored(&self, db: &Db) -> Result<()>;

    /// Called about once a second, and after a command's exchange of mail. It should only read when nothing is due.
    fn time_passed(&self, cx: &Context) -> Result<()>;
}

/// One message's content, as its protocol has read it.
pub trait Body {
    /// Comes first for incoming mail. Returns true for mail that it has dealt with and that is not history.
    fn intercept(&self, cx: &Context, db: &Db, arrival: &Arrival) -> Result<bool>;

    /// Whether it answers or ends something, and so has to wait for earlier messages that were lost on their way.
    fn needs_order(&self) -> bool;

    /// Whether its rules hold among more than two. If not, a group shows it as a protocol that nobody knows.
    fn fits_a_group(&self) -> bool;

    /// Plays a message of either side, which has its position and is about to be stored. It sets the message's kind,
    /// text, topic and note, and returns the events that follow from it.
    fn apply(&self, db: &Db, person: &Person, message: &mut Message) -> Result<Vec<Event>>;
}

/// Mail that is not stored yet.
pub struct Arrival<'a> {
    pub mail: &'a Mail,
    pub sender: &'a Person,
    pub conversation: &'a ConversationId,
    /// It came sealed, and its sender says that it is not history. Nobody can write such mail by hand.
    pub is_aside: bool,
    /// Its sender says that it has gone before.
    pub is_repair: bool,
    pub at: Time,
    /// It is old enough to be among the history that was copied from another client.
    pub may_be_imported: bool,
}

/// What a message's content is, given the protocols that there are.
pub enum Reading {
    Known(Box<dyn Body>),
    /// Here [`Content::Protocol`] is one that nobody knows.
    Other(Content),
}

impl Reading {
    pub fn fits_a_group(&self) -> bool {
        match self {
            Self::Known(body) => body.fits_a_group(),
            Self::Other(content) => !matches!(content, Content::Status { .. }),
        }
    }
}

/// Called when a profile is opened. A process has one list.
pub fn register(protocols: &'static [&'static dyn Protocol]) {
    PROTOCOLS.get_or_init(|| protocols);
}

pub fn all() -> impl Iterator<Item = &'static dyn Protocol> {
    PROTOCOLS.get().copied().unwrap_or_default().iter().copied()
}

pub fn named(name: &str) -> Option<&'static dyn Protocol> {
    all().find(|protocol| protocol.name() == name)
}

/// The one that has left a note on the message.
pub fn of(message: &Message) -> Option<&'static dyn Protocol> {
    named(message.note.as_ref()?.protocol)
}

pub fn kind_named(name: &str) -> Option<Kind> {
    let added = all().flat_map(|protocol| protocol.kinds().iter().copied());
    let own = [Kind::TEXT, Kind::SYSTEM, Kind::PROTOCOL, Kind::UNREADABLE, Kind::TIMER, Kind::GROUP_CHANGE];
    own.into_iter().chain(added).find(|kind| kind.0 == name)
}

/// Never fails: what is not understood is text.
pub fn read(raw: &str) -> Reading {
    let content = Content::read(raw);
    let body = match &content {
        Content::Protocol { name, structured } => match all().find(|it| it.wire_name() == Some(name)) {
            Some(protocol) => protocol.read(structured),
            None => return Reading::Other(content),
        },
        Content::Text(text) if text.text == raw => read_bare(raw),
        _ => return Reading::Other(content),
    };
    body.map_or_else(|| Reading::Other(Content::Text(Text::plain(raw))), Reading::Known)
}

fn read_bare(raw: &str) -> Option<Box<dyn Body>> {
    let object = content::bare_object(raw)?;
    all().filter(|protocol| protocol.wire_name().is_none()).find_map(|protocol| protocol.read(&object))
}

/// Content that arrives as this text, even if a protocol would otherwise take it for its own.
pub fn write_text(text: &str, sender_name: Option<&str>) -> String {
    if sender_name.is_none() && (read_bare(text).is_some() || encryption::claims(text)) {
        return content::wrap_text(text, None);
    }
    content::write_text(text, sender_name)
}

impl Message {
    /// The message in words, for a place with no room for a card. Not yet safe for a terminal.
    pub fn summary(&self) -> String {
        if self.is_deleted {
            return tr!("revise.deleted");
        }
        if let Some(timer) = self.header.timer {
            return timer.notice();
        }
        if let Some(file) = &self.header.file {
            return format!("[{}] {}", file.name(), self.text).trim_end().to_owned();
        }
        if self.kind == Kind::PROTOCOL {
            return match self.structured_line() {
                Some(line) => format!("[{}] {line}", self.text),
                None => tr!("message.unknown_protocol", protocol = self.text),
            };
        }
        if self.kind == Kind::UNREADABLE {
            let is_for_good = self.protection == Protection::ForOtherKeys;
            return tr!(if is_for_good { key!("encryption.for_other_keys") } else { key!("encryption.unreadable") });
        }
        if let Some(protocol) = of(self) {
            return protocol.summarise(self).unwrap_or_else(|| self.text.clone());
        }
        match self.media_type() {
            Some(media_type) => format!("[{media_type}] {}", self.text),
            None => self.text.clone(),
        }
    }

    pub fn media_type(&self) -> Option<String> {
        if self.note.is_some() {
            return None;
        }
        match self.content()? {
            Content::Text(text) => text.media_type,
            _ => None,
        }
    }
}
