//! Why a hub does not start. `Display` is English, for the log, and `words` is in the user's language.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use super::error::ApiError;
use super::store::DatabaseError;
use super::store::postgres::{Address, AddressError, Advice};
use crate::error::{in_words, library_or_own};
use crate::i18n::Phrase;

#[derive(Debug, thiserror::Error)]
pub enum HubError {
    #[error("another hub is using this folder")]
    AlreadyRunning,
    #[error("cannot listen on {address}: {source}")]
    Listen { address: SocketAddr, source: io::Error },
    #[error("{}: {reason}", path.display())]
    Settings { path: PathBuf, reason: SettingsError },
    #[error("{}: {reason}", path.display())]
    Storage { path: PathBuf, reason: StorageError },
    #[error("{}: {loss}", path.display())]
    Lost { path: PathBuf, loss: Loss },
    /// In one of the files that the settings name.
    #[error("{}: {reason}", path.display())]
    Certificate { path: PathBuf, reason: CertificateError },
    #[error("{}: the hub's own TLS key is damaged", path.display())]
    KeyDamaged { path: PathBuf },
    #[error("the database's URL: {0}")]
    DatabaseUrl(AddressError),
    #[error("PostgreSQL at {place}: {cause}")]
    Postgres { place: String, cause: String, advice: Advice },
    #[error("{place} was last used by an older version")]
    Older { place: String },
    #[error("{place} holds no hub")]
    NoHubThere { place: String },
    #[error("{place} holds no hub, and this folder holds one that has not been moved there")]
    NotMigrated { place: String },
    #[error("{}: the hub keeps its data in PostgreSQL", mark.display())]
    OnPostgres { mark: PathBuf },
    #[error("{place} holds no hub, though this one has kept its data in PostgreSQL")]
    PostgresEmptied { place: String, mark: PathBuf },
    #[error("no PostgreSQL database is named")]
    NoDatabaseGiven,
    #[error("{place} already holds a hub")]
    Occupied { place: String },
    #[error(transparent)]
    Runtime(io::Error),
}

impl HubError {
    pub(super) fn storage(path: &Path, reason: impl Into<StorageError>) -> Self {
        Self::Storage { path: path.to_owned(), reason: reason.into() }
    }

    pub(super) fn postgres(address: &Address, error: impl Into<ApiError>) -> Self {
        let error = error.into();
        let advice = match &error {
            ApiError::Storage(DatabaseError::Postgres(error)) => error.advice(),
            _ => Advice::ServerLog,
        };
        Self::Postgres { place: address.to_string(), cause: error.cause(), advice }
    }
}

/// What has become of a database that once held a hub.
#[derive(Debug, Clone, Copy, thiserror::Error)]
pub enum Loss {
    #[error("the database is missing")]
    Missing,
    #[error("the database has been emptied")]
    Emptied,
    #[error("the database has been cut short")]
    CutShort,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("the file is larger than {max_kib} KiB")]
    TooLarge { max_kib: usize },
    #[error("--difficulty: {0}")]
    Difficulty(ValueKind),
    #[error("set both tls_certificate and tls_key, or neither")]
    HalfOfTls,
    /// `message` is the parser's.
    #[error("line {line}: {message}")]
    Line { line: usize, mistake: Mistake, message: String },
}

impl SettingsError {
    pub fn words(&self) -> String {
        let phrase = match self {
            Self::Unreadable(error) => return in_words(error),
            Self::TooLarge { max_kib } => phrase!("cause.over_kib", most = max_kib),
            Self::Difficulty(expected) => expected.refusal("--difficulty"),
            Self::HalfOfTls => phrase!("tls.needs_both_files"),
            Self::Line { line, mistake, .. } => return tr!("hub.at_line", line = line, cause = mistake.phrase()),
        };
        library_or_own(self.to_string(), &phrase)
    }
}

/// What is wrong with a line of `hub.toml`.
#[derive(Debug)]
pub enum Mistake {
    /// With its cause, if that is a usual slip. Also a name that is set twice.
    Syntax(Option<crate::i18n::Key>),
    UnknownName {
        name: String,
        known: Vec<&'static str>,
    },
    WrongValue {
        name: &'static str,
        expected: ValueKind,
    },
}

impl Mistake {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Syntax(cause) => phrase!(cause.unwrap_or(key!("hub.not_toml"))),
            Self::UnknownName { name, known } => phrase!("settings.unknown", name = name, known = known.join(", ")),
            Self::WrongValue { name, expected } => expected.refusal(name),
        }
    }
}

/// The values that a setting takes.
#[derive(Debug, Clone, Copy, thiserror::Error)]
pub enum ValueKind {
    #[error("expected a whole number from {min} to {max}")]
    Number { min: u32, max: u32 },
    #[error("expected the name of an HTTP header, such as \"X-Forwarded-For\"")]
    HeaderName,
    #[error("expected a list of words")]
    Words,
    #[error("expected true or false")]
    Switch,
    #[error("expected a path")]
    Path,
    #[error("expected text in quotes")]
    Text,
}

impl ValueKind {
    fn refusal(self, name: &str) -> Phrase {
        match self {
            Self::Number { min, max } => phrase!("hub.needs_number", name = name, min = min, max = max),
            Self::HeaderName => phrase!("hub.needs_header", name = name),
            Self::Words => phrase!("hub.needs_words", name = name),
            Self::Switch => phrase!("tls.needs_switch", name = name),
            Self::Text => phrase!("hub.needs_text", name = name),
            Self::Path => phrase!("tls.needs_path", name = name),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum CertificateError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("not PEM text")]
    NotText,
    #[error("no certificate")]
    NoCertificate,
    #[error("no private key")]
    NoKey,
    #[error("not the certificate's key")]
    Mismatch,
    #[error(transparent)]
    Unusable(tokio_rustls::rustls::Error),
}

impl CertificateError {
    pub fn words(&self) -> String {
        match self {
            Self::Unreadable(error) => in_words(error),
            Self::NotText => tr!("tls.not_text"),
            Self::NoCertificate => tr!("tls.no_certificate"),
            Self::NoKey => tr!("tls.no_key"),
            Self::Mismatch => tr!("tls.key_mismatch"),
            Self::Unusable(error) => tr!("tls.unusable", detail = error),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error("file is not a database")]
    NotADatabase,
    #[error("a newer version of ocean-chat wrote this database")]
    TooNew,
    #[error(transparent)]
    Migration(Box<rusqlite_migration::Error>),
    /// In what the policy read or wrote.
    #[error("{}", .0.cause())]
    Work(#[from] ApiError),
}

impl StorageError {
    pub fn words(&self) -> String {
        let phrase = match self {
            Self::Io(error) => return in_words(error),
            Self::Database(error) | Self::Work(ApiError::Storage(DatabaseError::Sqlite(error))) => {
                database_phrase(error)
            }
            Self::NotADatabase => phrase!("cause.not_a_database"),
            Self::TooNew => phrase!("cause.database_newer"),
            Self::Work(ApiError::Random(error)) => phrase!("cause.system", detail = error),
            Self::Migration(_) | Self::Work(_) => phrase!("cause.database_failed", detail = self),
        };
        library_or_own(self.to_string(), &phrase)
    }
}

fn database_phrase(error: &rusqlite::Error) -> Phrase {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => phrase!("cause.database_full"),
        Some(ErrorCode::SystemIoFailure) => phrase!("cause.disk_io"),
        Some(ErrorCode::DatabaseCorrupt) => phrase!("cause.database_damaged"),
        Some(ErrorCode::NotADatabase) => phrase!("cause.not_a_database"),
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => phrase!("cause.busy"),
        Some(ErrorCode::CannotOpen) => phrase!("cause.database_unopened"),
        Some(ErrorCode::ReadOnly) => phrase!("cause.database_read_only"),
        Some(ErrorCode::PermissionDenied) => phrase!("cause.permission_denied"),
        _ => phrase!("cause.database_failed", detail = error),
    }
}
