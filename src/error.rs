//! The one error type that reaches users: what failed, why and what to do next, in their language.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ErrorKind {
    Failed,
    /// The request itself is wrong, whatever the state of the profile.
    Usage,
    /// As `Usage`, and the fault is in this field of the request.
    Field(&'static str),
    /// Whoever asks lacks the right, and the audit log says so.
    Forbidden,
    /// Nothing is wrong with the request: the disk, the server or another program is in the way.
    Unavailable,
    /// A name matches nobody, or not exactly one person. Holds the candidates as `--json` shows them.
    NoMatch(Vec<serde_json::Value>),
    /// Saved, but the server has not taken it yet.
    Queued,
    /// The database failed. The store puts the file's path in front of the message.
    Storage,
}

impl Error {
    pub fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message }
    }

    pub fn failed(message: String) -> Self {
        Self::new(ErrorKind::Failed, message)
    }

    pub fn usage(message: String) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub fn in_field(field: &'static str, message: String) -> Self {
        Self::new(ErrorKind::Field(field), message)
    }

    pub fn unavailable(message: String) -> Self {
        Self::new(ErrorKind::Unavailable, message)
    }

    /// For `map_err` on an operation on `path`.
    pub fn at(path: &std::path::Path) -> impl Fn(std::io::Error) -> Self {
        move |cause| {
            use std::io::ErrorKind::{NotFound, QuotaExceeded, StorageFull};
            Self::unavailable(match cause.kind() {
                StorageFull | QuotaExceeded => tr!("error.file_disk_full", path = path.display()),
                NotFound => tr!("error.file_missing", path = path.display()),
                _ => tr!("error.file", path = path.display(), cause = cause),
            })
        }
    }

    /// Adds a line beneath the message.
    pub fn and(mut self, line: impl AsRef<str>) -> Self {
        self.message.push('\n');
        self.message.push_str(line.as_ref());
        self
    }
}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::unavailable(tr!("error.system", cause = cause))
    }
}

impl From<serde_json::Error> for Error {
    fn from(cause: serde_json::Error) -> Self {
        Self::unavailable(tr!("error.json", cause = cause))
    }
}
