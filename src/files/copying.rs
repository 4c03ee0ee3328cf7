//! Writing a file while its next part is being read, opened and hashed.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::JoinHandle;

use crate::error::{Error, Result};

const BUFFER: usize = 1 << 20;
const BUFFERS_WAITING: usize = 2;
/// The disk is set to work after this many bytes, so that little is left to wait for at the end.
pub const FLUSH_EVERY: usize = 32 << 20;

/// Writes on a thread of its own, and hands the buffers back to be filled again.
pub struct Writer {
    full: Option<SyncSender<Vec<u8>>>,
    spare: Receiver<Vec<u8>>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Writer {
    pub fn new(file: &File) -> io::Result<Self> {
        let file = file.try_clone()?;
        let (full, to_write) = mpsc::sync_channel::<Vec<u8>>(BUFFERS_WAITING);
        let (written, spare) = mpsc::channel();
        let write = move || write_all(&file, to_write, &written);
        let thread = std::thread::Builder::new().name("file writer".into()).spawn(write)?;
        Ok(Self { full: Some(full), spare, thread: Some(thread) })
    }

    /// A buffer that may still hold earlier bytes.
    pub fn spare(&self) -> Vec<u8> {
        self.spare.try_recv().unwrap_or_default()
    }

    pub fn write(&mut self, buffer: Vec<u8>) -> io::Result<()> {
        match self.full.as_ref().map(|full| full.send(buffer)) {
            Some(Ok(())) => Ok(()),
            _ => self.finish().and(Err(io::ErrorKind::BrokenPipe.into())),
        }
    }

    /// Waits until all is written.
    pub fn finish(&mut self) -> io::Result<()> {
        self.full = None;
        join(self.thread.take())
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            tracing::warn!(%error, "the end of an interrupted file could not be written");
        }
    }
}

fn write_all(mut file: &File, buffers: Receiver<Vec<u8>>, written: &Sender<Vec<u8>>) -> io::Result<()> {
    let mut flushing = None;
    let mut unflushed = 0;
    for buffer in buffers {
        file.write_all(&buffer)?;
        unflushed += buffer.len();
        // Nobody wants it back once the last has been handed over.
        let _ = written.send(buffer);
        if unflushed >= FLUSH_EVERY && flushing.as_ref().is_none_or(JoinHandle::is_finished) {
            join(flushing)?;
            let file = file.try_clone()?;
            flushing = Some(std::thread::Builder::new().spawn(move || flush(&file))?);
            unflushed = 0;
        }
    }
    join(flushing)
}

fn flush(file: &File) -> io::Result<()> {
    let flushed = file.metadata()?.len();
    file.sync_data()?;
    release_cache(file, flushed);
    Ok(())
}

/// Lets the system forget the file's first bytes. Their memory then serves the next ones, which is quicker than finding
/// more, and a large file pushes nothing else out.
#[cfg(target_os = "linux")]
pub fn release_cache(file: &File, length: u64) {
    // It is only advice.
    let _ = rustix::fs::fadvise(file, 0, std::num::NonZeroU64::new(length), rustix::fs::Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
pub fn release_cache(_file: &File, _length: u64) {}

fn join(thread: Option<JoinHandle<io::Result<()>>>) -> io::Result<()> {
    thread.map_or(Ok(()), |thread| thread.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into())))
}

/// Returns the size and the hash of what was copied. The paths are for the errors.
pub fn copy(mut source: impl Read, from: &Path, target: &File, to: &Path) -> Result<(u64, [u8; 32])> {
    let mut writer = Writer::new(target)?;
    let mut hasher = blake3::Hasher::new();
    loop {
        let mut buffer = writer.spare();
        buffer.clear();
        buffer.reserve(BUFFER);
        if (&mut source).take(BUFFER as u64).read_to_end(&mut buffer).map_err(Error::at(from))? == 0 {
            writer.finish().map_err(Error::at(to))?;
            return Ok((hasher.count(), hasher.finalize().into()));
        }
        hasher.update(&buffer);
        writer.write(buffer).map_err(Error::at(to))?;
    }
}
