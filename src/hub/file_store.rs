//! Where the bytes of files are kept: in a folder beside SQLite, or in PostgreSQL.

use std::ops::Range;

use async_trait::async_trait;
use futures_util::stream::BoxStream;

use super::error::ApiError;
use super::policy::files::StoredFile;

pub type Pieces = BoxStream<'static, Result<Vec<u8>, ApiError>>;

#[async_trait]
pub trait FileStore: Send + Sync {
    async fn require_room(&self, bytes: u64) -> Result<(), ApiError>;

    /// 0 if there is no such file.
    async fn length(&self, id: &str) -> Result<u64, ApiError>;

    /// `offset` is at most the file's length.
    async fn write_from(&self, id: &str, file: StoredFile, offset: u64) -> Result<Box<dyn FileWriter>, ApiError>;

    async fn read(&self, id: &str, range: Range<u64>) -> Result<Pieces, ApiError>;

    async fn remove(&self, id: &str) -> Result<(), ApiError>;

    /// The ids of files that the database may not know of, as after a restore.
    async fn possible_strays(&self) -> Result<Vec<String>, ApiError>;
}

#[async_trait]
pub trait FileWriter: Send {
    async fn write(&mut self, bytes: &[u8]) -> Result<(), ApiError>;

    /// Returns once everything is safely on disk.
    async fn finish(self: Box<Self>) -> Result<(), ApiError>;
}
