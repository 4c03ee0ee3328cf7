//! Why a message was not sent.

use serde::{Deserialize, Serialize};

/// Why a server refused a message for good.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(tag = "reason", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Failure {
    UnknownRecipient,
    TooLong,
    Blocked,
    WrongSender,
    /// It was waiting in a backup, and may have gone out since.
    Restored,
    /// It has no bare form, and the user has since allowed bare text to its recipient.
    NotEncrypted,
    /// Its file could not be sent.
    File {
        detail: String,
    },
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
            Self::NotEncrypted => tr!("failure.not_encrypted"),
            Self::File { detail } => detail.clone(),
            Self::Refused { code, detail } => tr!("failure.refused", code = code, detail = detail),
        })
    }
}
