//! The rules of finding what was said: which words text has, how well it answers a query, and what to show of it.

mod continuation;
mod excerpt;
mod keys;
mod matching;
pub mod notes;
mod period;
mod pool;
mod query;
mod ranking;
mod related;
mod stems;
mod stop_words;
mod tokens;

use std::ops::Range;

pub use continuation::{Lead, Sign, leads};
pub use excerpt::excerpt;
pub use period::Span;
pub use pool::{Pool, Row};
pub use query::{Terms, Weighed};
pub use ranking::{NEIGHBOURS, Ranked};
pub use tokens::{Label, tokens};

use crate::messaging::model::{ConversationId, MessageId, Position, TopicKey};
use crate::oceanbus::OpenId;
use crate::text::inert_line;
use crate::time::Time;

#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    /// 1: with this person. 2: any other conversation. 3: notes and archives.
    pub tier: u8,
    /// A person or a group and its speaker, with the thread; a note or a channel. Inert, and never translated.
    pub source: String,
    pub at: Option<Time>,
    /// The whole message or passage. Not yet safe for a terminal.
    pub text: String,
    /// One inert line around the best match.
    pub excerpt: String,
    /// The bytes of `excerpt` that matched, in order.
    pub marks: Vec<Range<usize>>,
    /// The share of the query's words that matched, each weighed by its rarity: 0 to 1.
    pub strength: f32,
    /// It has only a little of the query, or is merely next to a match or of the right day.
    pub is_weak: bool,
    /// Who wrote it. Inert. A note has nobody.
    pub speaker: Option<String>,
    pub thread_id: Option<String>,
    /// The path of a note or of an archive's file, or the name of a message's attachment.
    pub file: Option<String>,
    pub place: Place,
}

impl Hit {
    /// Without a speaker, thread or file.
    pub fn new(tier: u8, ranked: &Ranked, terms: &Terms, source: String, text: String, place: Place) -> Self {
        let (excerpt, marks) = excerpt(&text, terms);
        let Ranked { at, strength, is_weak, .. } = *ranked;
        Self {
            tier,
            source,
            at,
            text,
            excerpt,
            marks,
            strength,
            is_weak,
            speaker: None,
            thread_id: None,
            file: None,
            place,
        }
    }
}

/// A hit's source: inert, without empty parts, and without the speaker after a chat of the same name.
pub fn joined(parts: &[&str]) -> String {
    let mut parts: Vec<_> = parts.iter().filter(|part| !part.is_empty()).map(|part| inert_line(part)).collect();
    parts.dedup();
    parts.join(" · ")
}

#[derive(Debug, Clone, PartialEq)]
pub enum Place {
    /// `peer` is the other side, or in a group the author unless that is the user.
    Message {
        conversation: ConversationId,
        peer: Option<OpenId>,
        id: MessageId,
        position: Position,
        thread: Option<TopicKey>,
    },
    Passage {
        id: PassageId,
    },
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SearchResults {
    /// The close hits by tier, then the weak ones. The best come first, and then the newest.
    pub hits: Vec<Hit>,
    pub searched: Vec<Searched>,
    /// About how many of the latest messages were not searched, because the index is still being built.
    pub unindexed: usize,
}

/// A place that was searched. Names are inert. It displays in the user's language.
#[derive(Debug, Clone, PartialEq)]
pub enum Searched {
    Person(String),
    Thread(String),
    OtherConversations,
    AllConversations,
    Source(SourceKind, String),
}

impl std::fmt::Display for Searched {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&match self {
            Self::Person(name) => tr!("recall.place.person", name = name),
            Self::Thread(subject) => tr!("recall.place.thread", subject = subject),
            Self::OtherConversations => tr!("recall.place.others"),
            Self::AllConversations => tr!("recall.place.all"),
            Self::Source(SourceKind::Folder, name) => tr!("recall.place.folder", name = name),
            Self::Source(SourceKind::Archive, name) => tr!("recall.place.archive", name = name),
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SourceId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct DocumentId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PassageId(pub i64);

impl PassageId {
    const PREFIX: &str = "passage:";

    /// `None` for what is not written as such an id, and so may be a message's.
    pub fn read(id: &str) -> Option<Self> {
        id.trim().strip_prefix(Self::PREFIX)?.parse().ok().map(Self)
    }
}

impl std::fmt::Display for PassageId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}{}", Self::PREFIX, self.0)
    }
}

/// One chat of an archive, through all its exports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChatId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum SourceKind {
    Folder,
    Archive,
}

/// A folder of notes, or all that was imported for one channel.
#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    pub id: SourceId,
    pub kind: SourceKind,
    pub name: String,
    /// A folder's path, or empty for an archive.
    pub path: String,
    pub added_at: Time,
    pub documents: usize,
    pub passages: usize,
}

impl Source {
    /// Where one of its passages is, as a hit shows it. What an agent has appended says so.
    pub fn label(&self, document: &Document, passage: &Passage) -> String {
        if self.kind == SourceKind::Folder {
            return joined(&[&self.name, &document.path]);
        }
        let agent = passage.appended_by.as_ref().filter(|agent| !agent.is_empty()).map(|agent| format!("via {agent}"));
        joined(&[&self.name, &passage.title, &passage.speaker, &agent.unwrap_or_default()])
    }

    /// The whole path of the file that a passage was read from.
    pub fn file(&self, document: &Document, passage: &Passage) -> Option<String> {
        let path = std::path::Path::new(&self.path).join(&document.path);
        passage.appended_by.is_none().then(|| path.to_string_lossy().into_owned())
    }
}

/// One file of a source, or all that was appended to one chat.
#[derive(Debug, Clone, PartialEq)]
pub struct Document {
    pub id: DocumentId,
    /// For a note, its path inside the folder.
    pub path: String,
    /// Differs once the file has changed.
    pub stamp: String,
}

/// A part of a note, or one message of an archive. None of it is safe for a terminal yet.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Passage {
    pub at: Option<Time>,
    /// Empty in a note.
    pub speaker: String,
    /// A note's name and heading, or an archive's chat.
    pub title: String,
    pub text: String,
    /// A source keeps only one passage for each fingerprint. Notes need none.
    pub fingerprint: Option<i64>,
    /// Absent in a note.
    pub chat: Option<ChatId>,
    /// The agent that appended it, or empty for the user. Absent in what was read from a file.
    pub appended_by: Option<String>,
}

impl Passage {
    /// All that a search looks at. A note is also found by its title, and a message by who wrote it.
    pub fn searchable(&self) -> String {
        format!("{}\n{}", if self.speaker.is_empty() { &self.title } else { &self.speaker }, self.text)
    }
}

/// A passage among those around it in its note or chat.
#[derive(Debug, Clone, PartialEq)]
pub struct Surroundings {
    pub source: Source,
    pub document: Document,
    pub passages: Vec<(PassageId, Passage)>,
    /// Which of `passages` was asked for.
    pub focus: usize,
}
