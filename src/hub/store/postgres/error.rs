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
}

impl PostgresError {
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
