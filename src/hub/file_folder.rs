//! The bytes of files, kept in a folder. All that touches the disk runs off the thread that serves.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use futures_util::{StreamExt, stream};
use tokio::task::{JoinHandle, spawn_blocking};

use super::error::ApiError;
use super::file_store::{FileStore, FileWriter, Pieces};
use super::policy::files::StoredFile;
use crate::oceanbus::api;
use crate::private_file;

/// What a transfer reads or writes at a time. It holds two of these.
const BUFFER: usize = 512 << 10;
/// Files leave this much of the disk free, so that they never stop the mail.
const ROOM_FOR_MAIL: u64 = 256 << 20;
/// The disk is set to work after this many bytes, so that little is left to wait for when an upload ends.
const FLUSH_EVERY: u64 = 16 << 20;

pub struct FileFolder(PathBuf);

impl FileFolder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }
}

#[async_trait]
impl FileStore for FileFolder {
    async fn require_room(&self, bytes: u64) -> Result<(), ApiError> {
        let parent = private_file::folder_of(&self.0).to_owned();
        let free = off_thread(move || fs4::available_space(parent)).await?;
        if free < bytes + ROOM_FOR_MAIL { Err(io::Error::from(ErrorKind::StorageFull).into()) } else { Ok(()) }
    }

    async fn length(&self, id: &str) -> Result<u64, ApiError> {
        match tokio::fs::metadata(self.0.join(id)).await {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(0),
            found => Ok(found?.len()),
        }
    }

    async fn write_from(&self, id: &str, _: StoredFile, offset: u64) -> Result<Box<dyn FileWriter>, ApiError> {
        let folder = self.0.clone();
        let path = folder.join(id);
        let open = move || {
            private_file::create_folder(&folder)?;
            let mut file = private_file::open(&path)?;
            file.seek(SeekFrom::Start(offset))?;
            if offset == 0 {
                private_file::sync_folder(&folder)?;
            }
            Ok(file)
        };
        let file = Arc::new(off_thread(open).await?);
        Ok(Box::new(DiskWriter { file, buffer: Vec::new(), writing: None, flushing: None, unflushed: 0 }))
    }

    /// Each piece is read while the one before it is being sent.
    async fn read(&self, id: &str, range: Range<u64>) -> Result<Pieces, ApiError> {
        let mut file = match tokio::fs::File::open(self.0.join(id)).await {
            Err(error) if error.kind() == ErrorKind::NotFound => return Err(ApiError::NoSuchFile),
            opened => opened?.into_std().await,
        };
        file.seek(SeekFrom::Start(range.start))?;
        let read_next = |mut rest: io::Take<File>| {
            spawn_blocking(move || {
                let mut piece = vec![0; rest.limit().min(BUFFER as u64) as usize];
                rest.read_exact(&mut piece)?;
                io::Result::Ok((piece, rest))
            })
        };
        let pieces = stream::try_unfold(read_next(file.take(range.end - range.start)), move |reading| async move {
            let (piece, rest) = reading.await.map_err(io::Error::from)??;
            Ok((!piece.is_empty()).then(|| (piece, read_next(rest))))
        });
        Ok(pieces.boxed())
    }

    async fn remove(&self, id: &str) -> Result<(), ApiError> {
        match tokio::fs::remove_file(self.0.join(id)).await {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => Ok(removed?),
        }
    }

    async fn possible_strays(&self) -> Result<Vec<String>, ApiError> {
        let folder = self.0.clone();
        let listing = off_thread(move || {
            let entries = match fs::read_dir(folder) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
                entries => entries?,
            };
            let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
            Ok(names.filter(|name| api::is_file_id(name)).collect())
        });
        Ok(listing.await?)
    }
}

/// Writes one buffer while the next is being filled.
struct DiskWriter {
    file: Arc<File>,
    buffer: Vec<u8>,
    writing: Option<JoinHandle<io::Result<Vec<u8>>>>,
    flushing: Option<JoinHandle<io::Result<()>>>,
    unflushed: u64,
}

#[async_trait]
impl FileWriter for DiskWriter {
    async fn write(&mut self, bytes: &[u8]) -> Result<(), ApiError> {
        if self.buffer.len() + bytes.len() > BUFFER {
            self.start_writing().await?;
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    async fn finish(mut self: Box<Self>) -> Result<(), ApiError> {
        self.start_writing().await?;
        self.finish_writing().await?;
        if let Some(flushing) = self.flushing.take() {
            flushing.await.map_err(io::Error::from)??;
        }
        Ok(off_thread(move || self.file.sync_data()).await?)
    }
}

impl DiskWriter {
    async fn start_writing(&mut self) -> io::Result<()> {
        let spare = self.finish_writing().await?;
        let mut full = std::mem::replace(&mut self.buffer, spare);
        if let Some(flushed) = self.flushing.take_if(|flushing| flushing.is_finished()) {
            flushed.await??;
        }
        if self.unflushed >= FLUSH_EVERY && self.flushing.is_none() {
            let file = self.file.clone();
            self.flushing = Some(spawn_blocking(move || file.sync_data()));
            self.unflushed = 0;
        }
        self.unflushed += full.len() as u64;
        let file = self.file.clone();
        self.writing = Some(spawn_blocking(move || {
            file.as_ref().write_all(&full)?;
            full.clear();
            Ok(full)
        }));
        Ok(())
    }

    /// Returns an empty buffer.
    async fn finish_writing(&mut self) -> io::Result<Vec<u8>> {
        match self.writing.take() {
            Some(writing) => writing.await?,
            None => Ok(Vec::new()),
        }
    }
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> io::Result<T> + Send + 'static) -> io::Result<T> {
    spawn_blocking(work).await?
}
