//! A backup's passphrase, in the one form that it has whether it was typed or saved in a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::text;

const MAX_FILE_BYTES: u64 = 16 * 1024;

/// It has no `Debug`, so that it cannot reach a log.
#[derive(PartialEq)]
pub struct Passphrase(String);

impl Passphrase {
    /// Keyboards and editors differ in how they compose accents, in full-width forms and in the space that they leave
    /// around a line. None of that can be seen at a prompt without echo, so none of it counts.
    pub fn new(text: &str) -> Result<Self> {
        let normalised: String = text.nfkc().collect();
        let passphrase = normalised.trim();
        if passphrase.is_empty() {
            return Err(Error::failed(phrase!("passphrase.empty")));
        }
        // The prompt drops these, so what they had encrypted could never be opened by typing.
        if passphrase.contains(char::is_control) {
            return Err(Error::failed(phrase!("passphrase.not_one_line")));
        }
        Ok(Self(passphrase.to_owned()))
    }

    pub fn from_file(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::at(path))?;
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(Error::at(path))?;
        let unusable =
            |cause: String| Error::failed(phrase!("passphrase.in_file", path = path.display(), cause = cause));
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(unusable(tr!("passphrase.file_too_large", most = MAX_FILE_BYTES / 1024)));
        }
        let text = text::decode(&bytes).map_err(|cause| unusable(cause.to_string()))?;
        Self::new(&text).map_err(|cause| unusable(cause.to_string()))
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}
