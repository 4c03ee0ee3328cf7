//! The backup file around the archive: either the archive as it is, or a header and the archive encrypted.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::archive_reading::{self, Contents};
use super::header::{self, Header, Refusal, StreamKey};
use super::stream::{Decrypting, Encrypting};
use super::{Passphrase, archive};
use crate::error::{Error, Result};

/// A tar header, which is longer than ours.
const START_BYTES: u64 = 512;

/// Where a new backup's archive is written.
pub enum Output<'a> {
    Plain(BufWriter<&'a File>),
    Encrypted(Encrypting<&'a File>),
}

impl<'a> Output<'a> {
    pub fn new(file: &'a File, passphrase: Option<&Passphrase>) -> io::Result<Self> {
        let Some(passphrase) = passphrase else { return Ok(Self::Plain(BufWriter::new(file))) };
        let key = StreamKey::generate(passphrase)?;
        Ok(Self::Encrypted(Encrypting::new(file, &key)?))
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Plain(mut file) => file.flush(),
            Self::Encrypted(stream) => stream.finish(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(file) => file,
            Self::Encrypted(stream) => stream,
        }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// A backup that can be read any number of times, with its key if it has one.
pub struct BackupFile {
    path: PathBuf,
    file: File,
    key: Option<StreamKey>,
}

impl BackupFile {
    /// If the file is encrypted, calls `passphrase` with the number of wrong ones so far, until it is right or fails.
    pub fn open(path: &Path, mut passphrase: impl FnMut(u32) -> Result<Passphrase>) -> Result<Self> {
        let foreign = || Error::failed(phrase!("restore.foreign", path = path.display()));
        // Opening a named pipe would wait for ever.
        if !path.metadata().map_err(Error::at(path))?.is_file() {
            return Err(foreign());
        }
        let file = File::open(path).map_err(Error::at(path))?;
        let start = start_of(&file).map_err(Error::at(path))?;
        if !start.starts_with(header::MAGIC) && archive::is_tar(&start) {
            return Ok(Self { path: path.to_owned(), file, key: None });
        }
        if !start.starts_with(header::MAGIC) {
            return Err(foreign());
        }
        let header =
            Header::parse(start.get(..header::LENGTH).unwrap_or(&start)).map_err(|refusal| refused(path, refusal))?;
        let mut wrong = 0;
        loop {
            if let Some(key) = header.unlock(&passphrase(wrong)?)? {
                return Ok(Self { path: path.to_owned(), file, key: Some(key) });
            }
            wrong += 1;
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.key.is_some()
    }

    /// Checks the whole file.
    pub(super) fn check(&self) -> Result<Contents> {
        let mut archive = self.archive()?;
        let contents = archive_reading::check(&mut archive, &self.path)?;
        // The archive's last file may end before the last chunk, which alone proves that nothing was cut off.
        io::copy(&mut archive, &mut io::sink()).map_err(|_| refused(&self.path, Refusal::Damaged))?;
        Ok(contents)
    }

    /// Writes what was checked into an empty folder.
    pub(super) fn unpack(&self, contents: &Contents, folder: &Path) -> Result<()> {
        contents.unpack(self.archive()?, &self.path, folder)
    }

    fn archive(&self) -> Result<Box<dyn Read + '_>> {
        let mut file = &self.file;
        let start = if self.is_encrypted() { header::LENGTH } else { 0 };
        file.seek(SeekFrom::Start(start as u64)).map_err(Error::at(&self.path))?;
        Ok(match &self.key {
            Some(key) => Box::new(Decrypting::new(file, key)),
            None => Box::new(BufReader::new(file)),
        })
    }
}

fn refused(path: &Path, refusal: Refusal) -> Error {
    let path = path.display();
    Error::failed(match refusal {
        Refusal::Damaged => phrase!("restore.damaged", path = path),
        Refusal::UnknownVersion => phrase!("restore.newer", path = path),
        Refusal::AbsurdCost => phrase!("restore.absurd_cost", path = path),
    })
}

/// Whether a regular file starts as a backup of either kind does.
pub fn is_backup(path: &Path) -> bool {
    let start = File::open(path).and_then(|file| start_of(&file));
    start.is_ok_and(|start| archive::begins(&start) || start.starts_with(header::MAGIC))
}

fn start_of(file: &File) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(START_BYTES).read_to_end(&mut start)?;
    Ok(start)
}
