//! What a backup holds: a plain tar archive, so that it can be opened without us.
//!
//! It starts with a file that gives the format's version, and ends with one that has the SHA-256 of all the others,
//! as `sha256sum` writes them.

use std::io::{self, Read, Write};
use std::path::{Component, Path};

use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::private_file;

const MARK: &str = "ocean-chat-backup";
const VERSION: &[u8] = b"1\n";
const SUMS: &str = "SHA256SUMS";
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
        self.sums += &content.line(name);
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

/// Checks the whole archive and, given an empty folder, unpacks it there. Errors name it by `path`.
pub fn read(source: impl Read, path: &Path, into: Option<&Path>) -> Result<()> {
    let damaged = || Error::failed(phrase!("restore.damaged", path = path.display()));
    let mut archive = tar::Archive::new(source);
    let mut sums = String::new();
    for entry in archive.entries().map_err(|_| damaged())?.take(MAX_FILES + 3) {
        let entry = entry.map_err(|_| damaged())?;
        let name = String::from_utf8(entry.path_bytes().into_owned()).map_err(|_| damaged())?;
        let stays_inside = Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)));
        if !stays_inside || !entry.header().entry_type().is_file() {
            return Err(damaged());
        }
        let mut content = Summed::new(entry);
        let mut holds = |expected: &[u8]| {
            let mut found = Vec::new();
            (&mut content).take(expected.len() as u64 + 1).read_to_end(&mut found).is_ok() && found == expected
        };
        match (name.as_str(), into) {
            (SUMS, _) => return if holds(sums.as_bytes()) { Ok(()) } else { Err(damaged()) },
            (MARK, _) if holds(VERSION) => {}
            (MARK, _) => return Err(Error::failed(phrase!("restore.newer", path = path.display()))),
            (_, Some(folder)) => unpack(&mut content, &folder.join(&name)).map_err(Error::at(folder))?,
            (_, None) => {
                io::copy(&mut content, &mut io::sink()).map_err(|_| damaged())?;
            }
        }
        sums += &content.line(&name);
    }
    Err(damaged())
}

fn unpack(content: &mut impl Read, path: &Path) -> io::Result<()> {
    private_file::create_folder(private_file::folder_of(path))?;
    let mut file = private_file::open(path)?;
    io::copy(content, &mut file)?;
    file.sync_all()
}

/// Hashes what is read through it.
struct Summed<R> {
    source: R,
    hash: Sha256,
}

impl<R> Summed<R> {
    fn new(source: R) -> Self {
        Self { source, hash: Sha256::new() }
    }

    fn line(self, name: &str) -> String {
        format!("{:x}  {name}\n", self.hash.finalize())
    }
}

impl<R: Read> Read for Summed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.hash.update(&buffer[..count]);
        Ok(count)
    }
}
