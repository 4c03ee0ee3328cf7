//! What a backup holds: a plain tar archive, so that it can be opened without us.
//!
//! It starts with a file that gives the format's version, and ends with one that has the SHA-256 of all the others,
//! as `sha256sum` writes them.

use std::io::{self, Read, Write};

use sha2::{Digest, Sha256};

pub const MARK: &str = "ocean-chat-backup";
pub const VERSION: &[u8] = b"1\n";
pub const SUMS: &str = "SHA256SUMS";
pub const MAX_FILES: usize = 100_000;

pub struct Writer<W: Write> {
    tar: tar::Builder<W>,
    sums: String,
}

impl<W: Write> Writer<W> {
    pub fn new(output: W) -> io::Result<Self> {
        let mut writer = Self { tar: tar::Builder::new(output), sums: String::new() };
        writer.add(MARK, VERSION.len() as u64, VERSION)?;
        Ok(writer)
    }

    pub fn add(&mut self, name: &str, size: u64, content: impl Read) -> io::Result<()> {
        let mut header = tar::Header::new_gnu();
        header.set_size(size);
        header.set_mode(0o600);
        header.set_mtime(chrono::Utc::now().timestamp().unsigned_abs());
        let mut content = Summed::new(content.take(size));
        self.tar.append_data(&mut header, name, &mut content)?;
        if content.source.limit() > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.sums += &format!("{}  {name}\n", content.sum());
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        let sums = std::mem::take(&mut self.sums);
        self.add(SUMS, sums.len() as u64, sums.as_bytes())?;
        self.tar.into_inner()
    }
}

/// Whether these are the first bytes of such an archive.
pub fn begins(start: &[u8]) -> bool {
    start.strip_prefix(MARK.as_bytes()).is_some_and(|rest| rest.starts_with(&[0]))
}

/// Whether they are those of any tar archive, which may be ours packed again.
pub fn is_tar(start: &[u8]) -> bool {
    begins(start) || start.get(257..262) == Some(b"ustar")
}

/// Hashes what is read through it.
pub struct Summed<R> {
    source: R,
    hash: Sha256,
}

impl<R> Summed<R> {
    pub fn new(source: R) -> Self {
        Self { source, hash: Sha256::new() }
    }

    pub fn sum(self) -> String {
        format!("{:x}", self.hash.finalize())
    }
}

impl<R: Read> Read for Summed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.hash.update(&buffer[..count]);
        Ok(count)
    }
}
