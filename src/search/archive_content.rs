//! The bytes of an archive file, which may have to be read in more than one way.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::merging::ArchiveFile;
use crate::error::Result;
use crate::formats::archive::{self, Line, Options, Order, Reading};
use crate::text::Encoding;

pub struct Content {
    /// The whole path.
    pub name: String,
    pub digest: String,
    bytes: Vec<u8>,
    encoding: Option<&'static Encoding>,
}

/// One way to read it.
pub struct Version {
    pub lines: Vec<Line>,
    pub reading: Reading,
}

impl Content {
    pub fn new(path: &Path, bytes: Vec<u8>, encoding: Option<&'static Encoding>) -> Self {
        // In another encoding, the same bytes are other messages.
        let named = encoding.map(Encoding::name).unwrap_or_default();
        let digest = format!("{:x}", Sha256::new_with_prefix(named).chain_update(&bytes).finalize());
        let name = std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).to_string_lossy().into_owned();
        Self { name, digest, bytes, encoding }
    }

    /// `order` takes the place of the one in `options`.
    pub fn read(&self, options: &Options, order: Option<Order>) -> Result<Version> {
        let options = Options { encoding: self.encoding, date_order: order, ..options.clone() };
        let mut lines = Vec::new();
        let reading = archive::read(&self.bytes, &options, &self.name, &chrono::Local, &mut |line| lines.push(line))?;
        Ok(Version { lines, reading })
    }

    /// As a file that the channel has not seen.
    pub fn file<'a>(&'a self, version: &'a Version) -> ArchiveFile<'a> {
        let guessed_chat = version.reading.guessed_chat.as_deref();
        let (chat_by_name, _) = archive::chat_of_file(&self.name);
        ArchiveFile {
            lines: &version.lines,
            digest: &self.digest,
            guessed_chat,
            chat_by_name,
            ..ArchiveFile::default()
        }
    }
}
