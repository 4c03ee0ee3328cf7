//! How PostgreSQL fails, in words that hold no row's values and no password.

use std::error::Error;
use std::{fmt, io};

use tokio_postgres::error::SqlState;

use crate::hub::error::ApiError;
use crate::hub::store::DatabaseError;

#[derive(Debug, thiserror::Error)]
pub enum PostgresError {
    #[error("{}", Cause(.0))]
    Driver(#[from] tokio_postgres::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("PostgreSQL did not answer in time")]
    TimedOut(#[from] tokio::time::error::Elapsed),
    #[error("the connection to PostgreSQL is closed")]
    Closed,
    #[error("PostgreSQL takes no writes, being a standby")]
    ReadOnly,
    #[error("a newer version of ocean-chat wrote this database")]
    TooNew,
    #[error("the database's encoding cannot hold every character")]
    Encoding,
}

/// What the operator should look at.
#[derive(Debug, Clone, Copy)]
pub enum Advice {
    Network,
    Login,
    Ownership,
    Tls,
    Encoding,
    Upgrade,
    ServerLog,
}

impl PostgresError {
    pub fn advice(&self) -> Advice {
        let error = match self {
            Self::Driver(error) => error,
            Self::Encoding => return Advice::Encoding,
            Self::TooNew => return Advice::Upgrade,
            Self::Io(_) | Self::TimedOut(_) | Self::Closed | Self::ReadOnly => return Advice::Network,
        };
        let io_error = error.source().and_then(|source| source.downcast_ref::<io::Error>());
        match error.code().map(SqlState::code) {
            // The classes of authorisation and of an unknown database.
            Some(code) if code.starts_with("28") || code.starts_with("3D") => Advice::Login,
            Some(code) if code == SqlState::INSUFFICIENT_PRIVILEGE.code() => Advice::Ownership,
            Some(_) => Advice::ServerLog,
            // This is how rustls reports a certificate that it refuses.
            None if io_error.is_some_and(|error| error.kind() == io::ErrorKind::InvalidData) => Advice::Tls,
            None => Advice::Network,
        }
    }

    /// The transaction was undone to let another through, and is safe to run again.
    pub fn is_deadlock(&self) -> bool {
        matches!(self, Self::Driver(error) if error.code() == Some(&SqlState::T_R_DEADLOCK_DETECTED))
    }
}

impl From<PostgresError> for ApiError {
    fn from(error: PostgresError) -> Self {
        Self::Storage(DatabaseError::Postgres(error))
    }
}

/// The driver's own words name only the kind of failure, and the server's details may quote an OpenID.
struct Cause<'a>(&'a tokio_postgres::Error);

impl fmt::Display for Cause<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.as_db_error(), self.0.source()) {
            (Some(refusal), _) => formatter.write_str(refusal.message()),
            (None, Some(source)) => write!(formatter, "{}: {source}", self.0),
            (None, None) => write!(formatter, "{}", self.0),
        }
    }
}
