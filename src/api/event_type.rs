//! What follows from the list of events: each type's name, its stored form, and the fields that programs get.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::Value;

use super::{MessageView, ReactionChange};
use crate::messaging::model::Direction;
use crate::oceanbus::OpenId;

/// What a type of event is about. That decides who gets it, and which fields are added to its payload.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// [`MessageFields`] take the place of its payload, and it gains [`PersonFields`] and [`GroupFields`].
    Message,
    /// It gains [`PersonFields`], in a group [`GroupFields`], and [`CauseFields`] if a message has led to it.
    Person,
    /// As `Person` when it is logged with an address, and otherwise as `Profile`.
    PersonOrProfile,
    /// It has its payload alone.
    Profile,
    /// It is no event to anybody outside.
    Internal,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Message")]
pub struct MessageFields {
    #[serde(flatten)]
    pub message: MessageView,
    /// That of its thread.
    pub subject: Option<String>,
    /// For `message.reacted`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reaction: Option<ReactionChange>,
}

#[derive(Serialize, JsonSchema)]
pub struct PersonFields {
    /// The other side's OpenID. In a group it is that of whoever has caused the event, and absent for the user.
    #[schemars(with = "Option<String>")]
    pub peer: Option<OpenId>,
    /// Their name in the roster when the event is read. Absent for a stranger.
    pub contact: Option<String>,
    /// The contact's tags when the event is read.
    pub tags: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct GroupFields {
    /// The id of the group in which it has happened.
    pub group: String,
    /// That group's name when the event is read.
    pub group_name: String,
}

#[derive(Serialize, JsonSchema)]
pub struct CauseFields {
    /// Of the message that led to the event, if one did: `in` if the peer made the move.
    pub direction: Direction,
    /// The id of that message.
    pub message_id: String,
    /// If that message is in a thread, whatever the thread's creator attached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payload: Option<Value>,
}

/// The schema of a struct's fields, with the struct's name.
pub struct NamedSchema {
    pub name: String,
    pub schema: Schema,
}

impl NamedSchema {
    pub fn of<T: JsonSchema>(generator: &mut SchemaGenerator) -> Self {
        Self { name: T::schema_name().into_owned(), schema: T::json_schema(generator) }
    }
}

/// Defines `Event` and `EventType` from lines of the form `Variant(Payload) = "type.name", Subject;`.
macro_rules! events {
    ($($(#[doc = $doc:literal])+ $variant:ident $(($payload:ty))? = $name:literal, $subject:ident;)+) => {
        #[derive(Debug, Clone, PartialEq)]
        pub enum Event {
            $($(#[doc = $doc])+ $variant $(($payload))?,)+
            /// A row of the log whose type is unknown, or whose payload does not fit its type.
            Unreadable { name: String, payload: serde_json::Value },
        }

        /// An [`Event`] without its payload.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum EventType {
            $($variant,)+
        }

        impl Event {
            /// Reads the stored form. A type that has no payload reads whatever stands in its place.
            pub fn from_stored(name: &str, payload: serde_json::Value) -> Self {
                let read = || {
                    Some(match EventType::named(name)? {
                        $(EventType::$variant => Self::$variant
                            $((<$payload as serde::Deserialize>::deserialize(&payload).ok()?))?,)+
                    })
                };
                read().unwrap_or_else(|| Self::Unreadable { name: name.to_owned(), payload })
            }

            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant { .. } => $name,)+
                    Self::Unreadable { name, .. } => name,
                }
            }

            /// Null for a type that has none.
            pub fn stored_payload(&self) -> serde_json::Result<serde_json::Value> {
                match self {
                    $($(Self::$variant(payload) => serde_json::to_value::<&$payload>(payload),)?)+
                    Self::Unreadable { payload, .. } => Ok(payload.clone()),
                    _ => Ok(serde_json::Value::Null),
                }
            }

            /// The payload if it is a `T`, for a reader of all the events that carry one.
            pub fn payload<T: 'static>(&self) -> Option<&T> {
                match self {
                    $($(Self::$variant(payload) => <dyn std::any::Any>::downcast_ref(payload as &$payload),)?)+
                    _ => None,
                }
            }
        }

        impl EventType {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)+
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// Its doc comment.
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($($doc),+).trim(),)+
                }
            }

            pub fn subject(self) -> Subject {
                match self {
                    $(Self::$variant => Subject::$subject,)+
                }
            }

            pub fn payload_schema(self, generator: &mut schemars::SchemaGenerator) -> Option<NamedSchema> {
                match self {
                    $($(Self::$variant => Some(NamedSchema::of::<$payload>(generator)),)?)+
                    _ => None,
                }
            }
        }
    };
}

pub(super) use events;
