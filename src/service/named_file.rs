//! Reading a file that the user has named.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

/// Refuses a pipe or a device, which could keep us waiting for ever.
pub(super) fn read_start(path: &Path, most: u64) -> Result<Vec<u8>> {
    if !path.metadata().map_err(Error::at(path))?.is_file() {
        return Err(Error::failed(phrase!("import.not_a_file", path = path.display())));
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(Error::at(path))?;
    Ok(bytes)
}
