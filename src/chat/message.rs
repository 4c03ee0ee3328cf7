//! One stored message.

use serde::{Deserialize, Serialize};

use super::{ThreadKey, Time};
use crate::market::{DealKey, DealNote};
use crate::meeting::Move;
use crate::wire::thread::ThreadId;
use crate::wire::{Content, OpenId};

/// A message's place in this profile's history. Later messages have higher positions.
pub type Position = i64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    In,
    Out,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    /// Plain text, or a reply in a thread.
    Text,
    ThreadCreate,
    ThreadResolve,
    ThreadReopen,
    Meeting,
    Deal,
    System,
    /// A protocol that this version does not know.
    Protocol,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Delivery {
    Queued,
    Sent,
    Failed(Failure),
    Received,
}

impl Delivery {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Sent => "sent",
            Self::Failed(_) => "failed",
            Self::Received => "received",
        }
    }
}

/// Why a server refused a message for good.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Failure {
    UnknownRecipient,
    TooLong,
    Blocked,
    WrongSender,
    /// It was waiting in a backup, and may have gone out since.
    Restored,
    Refused {
        code: i64,
        detail: String,
    },
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&match self {
            Self::UnknownRecipient => tr!("failure.unknown_recipient"),
            Self::TooLong => tr!("failure.too_long"),
            Self::Blocked => tr!("failure.blocked"),
            Self::WrongSender => tr!("failure.wrong_sender"),
            Self::Restored => tr!("failure.restored"),
            Self::Refused { code, detail } => tr!("failure.refused", code = code, detail = detail),
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    pub position: Position,
    /// For one of ours, also its `client_msg_id`.
    pub id: String,
    pub peer: OpenId,
    pub direction: Direction,
    pub kind: Kind,
    pub text: String,
    /// The content as it travelled, when that is more than `text`.
    pub raw: Option<String>,
    pub thread: Option<(ThreadKey, ThreadId)>,
    /// What a move in a meeting negotiation came to.
    pub meeting: Option<Box<Move>>,
    /// What a step of a deal came to.
    pub deal: Option<Box<DealNote>>,
    /// The agent that sent it for the user.
    pub agent: Option<String>,
    pub delivery: Delivery,
    pub unread: bool,
    pub at: Time,
}

impl Message {
    pub fn thread_key(&self) -> Option<ThreadKey> {
        self.thread.as_ref().map(|(key, _)| *key)
    }

    pub fn deal_key(&self) -> Option<DealKey> {
        self.deal.as_ref()?.deal
    }

    pub fn content(&self) -> Option<Content> {
        self.raw.as_deref().map(Content::read)
    }

    /// The message in words, for a place with no room for a card. Not yet safe for a terminal.
    pub fn summary(&self) -> String {
        match (self.kind, self.content()) {
            (Kind::ThreadCreate, _) => tr!("message.thread_created", subject = self.text),
            (Kind::ThreadResolve, _) => tr!("message.thread_resolved", subject = self.text),
            (Kind::ThreadReopen, _) => tr!("message.thread_reopened", subject = self.text),
            (Kind::Protocol, _) => tr!("message.unknown_protocol", protocol = self.text),
            (Kind::Meeting, _) if self.meeting.is_some() => {
                self.meeting.iter().map(|step| step.line(&self.at.with_timezone(&chrono::Local))).collect()
            }
            (Kind::Deal, _) if self.deal.is_some() => self.deal.iter().map(|note| note.line()).collect(),
            (_, Some(Content::Text(text))) if text.media_type.is_some() => {
                format!("[{}] {}", text.media_type.unwrap_or_default(), self.text)
            }
            _ => self.text.clone(),
        }
    }
}
