//! The bytes of files, kept in PostgreSQL so that hubs need share nothing else.

use std::ops::Range;
use std::sync::Arc;

use async_trait::async_trait;
use futures_util::{StreamExt, stream};

use crate::hub::error::ApiError;
use crate::hub::file_store::{FileStore, FileWriter, Pieces};
use crate::hub::policy::files::StoredFile;
use crate::hub::store::{Store, values};

/// Part of the stored format: a piece's number says where it belongs.
pub const PIECE_BYTES: u64 = 512 << 10;
const REMOVED_AT_ONCE: i64 = 64;

pub struct FilePieces(pub Arc<dyn Store>);

#[async_trait]
impl FileStore for FilePieces {
    /// The server's disk cannot be seen from here, so `max_files_mib` is the only bound.
    async fn require_room(&self, _: u64) -> Result<(), ApiError> {
        Ok(())
    }

    async fn length(&self, id: &str) -> Result<u64, ApiError> {
        let sql = "SELECT number * ?2 + length(bytes) FROM file_pieces WHERE file = ?1 ORDER BY number DESC LIMIT 1";
        let id = id.to_owned();
        let length = self.0.read(move |database| Ok(database.find(sql, values![&id, PIECE_BYTES as i64])?)).await?;
        Ok(length.map_or(0, i64::unsigned_abs))
    }

    async fn write_from(&self, id: &str, file: StoredFile, offset: u64) -> Result<Box<dyn FileWriter>, ApiError> {
        Ok(Box::new(PieceWriter { store: self.0.clone(), id: id.to_owned(), file, offset, buffer: Vec::new() }))
    }

    async fn read(&self, id: &str, range: Range<u64>) -> Result<Pieces, ApiError> {
        let store = self.0.clone();
        let id = id.to_owned();
        let numbers = range.start / PIECE_BYTES..range.end.div_ceil(PIECE_BYTES);
        let pieces =
            stream::iter(numbers).then(move |number| read_piece(store.clone(), id.clone(), number, range.clone()));
        Ok(pieces.boxed())
    }

    /// From the end, so that what is left at any time is the start of the file.
    async fn remove(&self, id: &str) -> Result<(), ApiError> {
        let sql = "DELETE FROM file_pieces WHERE file = ?1
                   AND number > (SELECT max(number) FROM file_pieces WHERE file = ?1) - ?2 RETURNING number";
        loop {
            let id = id.to_owned();
            let removed = self.0.write(move |database| Ok(database.query(sql, values![&id, REMOVED_AT_ONCE])?)).await?;
            if removed.len() < REMOVED_AT_ONCE as usize {
                return Ok(());
            }
        }
    }

    /// Pieces cannot outlive their file's row.
    async fn possible_strays(&self) -> Result<Vec<String>, ApiError> {
        Ok(Vec::new())
    }
}

/// The part of a piece that lies in `range`.
async fn read_piece(store: Arc<dyn Store>, id: String, number: u64, range: Range<u64>) -> Result<Vec<u8>, ApiError> {
    let sql = "SELECT bytes FROM file_pieces WHERE file = ?1 AND number = ?2";
    let piece = store.read(move |database| Ok(database.find(sql, values![&id, number.cast_signed()])?)).await?;
    let piece: Vec<u8> = piece.unwrap_or_default();
    let start = number * PIECE_BYTES;
    let wanted = range.start.saturating_sub(start) as usize..(range.end - start).min(PIECE_BYTES) as usize;
    Ok(piece.get(wanted).ok_or(ApiError::NoSuchFile)?.to_vec())
}

struct PieceWriter {
    store: Arc<dyn Store>,
    id: String,
    file: StoredFile,
    /// Where the buffer belongs. It never runs past the end of that piece.
    offset: u64,
    buffer: Vec<u8>,
}

#[async_trait]
impl FileWriter for PieceWriter {
    async fn write(&mut self, mut bytes: &[u8]) -> Result<(), ApiError> {
        loop {
            let room = (PIECE_BYTES - self.offset % PIECE_BYTES) as usize - self.buffer.len();
            let Some((fitting, rest)) = bytes.split_at_checked(room) else {
                self.buffer.extend_from_slice(bytes);
                return Ok(());
            };
            self.buffer.extend_from_slice(fitting);
            self.store_buffer().await?;
            bytes = rest;
        }
    }

    async fn finish(mut self: Box<Self>) -> Result<(), ApiError> {
        if self.buffer.is_empty() { Ok(()) } else { self.store_buffer().await }
    }
}

impl PieceWriter {
    async fn store_buffer(&mut self) -> Result<(), ApiError> {
        let bytes = std::mem::take(&mut self.buffer);
        let number = (self.offset / PIECE_BYTES).cast_signed();
        let place = (self.offset % PIECE_BYTES).cast_signed();
        self.offset += bytes.len() as u64;
        let id = self.id.clone();
        let file = self.file;
        let storing = self.store.write(move |database| {
            // Another hub may have removed the file since the upload began.
            let sql = "SELECT id FROM files WHERE id = ?1 AND agent = ?2 AND size = ?3 FOR KEY SHARE";
            database.find_row(sql, values![&id, file.owner, file.size.cast_signed()])?.ok_or(ApiError::NoSuchFile)?;
            let sql = "UPDATE file_pieces SET bytes = overlay(bytes PLACING ?3 FROM ?4::BIGINT::INT + 1)
                       WHERE file = ?1 AND number = ?2 AND length(bytes) >= ?4::BIGINT RETURNING number";
            if place > 0 {
                let changed = database.find_row(sql, values![&id, number, &bytes[..], place])?;
                return changed.map(drop).ok_or(ApiError::NoSuchFile);
            }
            let sql = "INSERT INTO file_pieces VALUES (?1, ?2, ?3) ON CONFLICT (file, number)
                       DO UPDATE SET bytes = overlay(file_pieces.bytes PLACING excluded.bytes FROM 1)";
            Ok(database.execute(sql, values![&id, number, &bytes[..]])?)
        });
        storing.await
    }
}
