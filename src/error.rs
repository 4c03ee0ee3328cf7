//! The one error type that reaches users: what failed, why and what to do next, in their language.

mod causes;
mod report;

use std::fmt;
use std::sync::Arc;

pub use causes::{in_words, in_words_or, library_or_own};

use crate::i18n::Phrase;

pub type Result<T> = std::result::Result<T, Error>;

/// Decisions read the code. The words are for the user, and are translated when the error is displayed.
#[derive(Debug, Clone)]
pub struct Error {
    pub code: ErrorCode,
    /// One for each line.
    phrases: Vec<Phrase>,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ErrorCode {
    Failed,
    /// `setup` has not been run.
    NoProfile,
    /// It has to be confirmed, and there is no terminal to ask on.
    NeedsYes,
    /// The request itself is wrong, whatever the state of the profile.
    Usage,
    /// As `Usage`, and the fault is in this field of the request.
    Field(&'static str),
    /// As `Field`, for a field of JSON input that does not fit its type or is not known at all.
    Input(String),
    /// The caller's token lacks the scope of this name.
    MissingScope(&'static str),
    /// Whoever asks lacks the right, and the audit log says so.
    Forbidden,
    /// Nothing was done: the request waits for the user under this id.
    NeedsApproval(String),
    /// Nothing is wrong with the request: the disk, the server or another program is in the way.
    Unavailable,
    /// A name matches nobody, or not exactly one person. Holds the candidates as `--json` shows them.
    NoMatch(Vec<serde_json::Value>),
    /// Saved, but the server has not taken it yet.
    Queued,
    /// The database failed. The store puts the file's path in front of the message.
    Storage(StorageFault),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StorageFault {
    Full,
    Io,
    Busy,
    Damaged,
    /// SQLite refused a statement, or the file is of a newer version.
    Other,
}

impl Error {
    pub fn new(code: ErrorCode, phrase: impl Into<Phrase>) -> Self {
        Self { code, phrases: vec![phrase.into()], source: None }
    }

    pub fn failed(phrase: impl Into<Phrase>) -> Self {
        Self::new(ErrorCode::Failed, phrase)
    }

    pub fn usage(phrase: impl Into<Phrase>) -> Self {
        Self::new(ErrorCode::Usage, phrase)
    }

    pub fn in_field(field: &'static str, phrase: impl Into<Phrase>) -> Self {
        Self::new(ErrorCode::Field(field), phrase)
    }

    /// For a request that has been kept for the user under this id.
    pub fn awaiting(approval: impl ToString) -> Self {
        let id = approval.to_string();
        Self::new(ErrorCode::NeedsApproval(id.clone()), phrase!("approval.waits", id = id))
    }

    pub fn unavailable(phrase: impl Into<Phrase>) -> Self {
        Self::new(ErrorCode::Unavailable, phrase)
    }

    pub fn storage(fault: StorageFault, phrase: impl Into<Phrase>) -> Self {
        Self::new(ErrorCode::Storage(fault), phrase)
    }

    /// For `map_err` on an operation on `path`.
    pub fn at(path: &std::path::Path) -> impl Fn(std::io::Error) -> Self {
        move |cause| {
            use std::io::ErrorKind::{NotFound, QuotaExceeded, StorageFull};
            let phrase = match cause.kind() {
                StorageFull | QuotaExceeded => phrase!("error.file_disk_full", path = path.display()),
                NotFound => phrase!("error.file_missing", path = path.display()),
                _ => phrase!("error.file", path = path.display(), cause = in_words(&cause)),
            };
            Self::unavailable(phrase).caused_by(cause)
        }
    }

    /// Adds a line beneath the message.
    pub fn and(mut self, line: impl Into<Phrase>) -> Self {
        self.phrases.push(line.into());
        self
    }

    /// Whether this is `other`, perhaps with more lines.
    pub fn starts_with(&self, other: &Self) -> bool {
        self.phrases.starts_with(&other.phrases)
    }

    pub fn with_code(self, code: ErrorCode) -> Self {
        Self { code, ..self }
    }

    pub fn caused_by(self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.phrases.iter().map(Phrase::translated).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_deref()?)
    }
}

/// The same trouble, met again, has a source of its own.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code && self.phrases == other.phrases
    }
}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::unavailable(phrase!("error.system", cause = in_words(&cause))).caused_by(cause)
    }
}

impl From<serde_json::Error> for Error {
    fn from(cause: serde_json::Error) -> Self {
        Self::unavailable(phrase!("error.json", cause = in_words(&cause))).caused_by(cause)
    }
}
