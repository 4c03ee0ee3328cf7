//! Reading a file that the user has named.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// Refuses a pipe or a device, which could keep us waiting for ever.
pub fn read_start(path: &Path, most: u64) -> Result<Vec<u8>> {
    if !path.metadata().map_err(Error::at(path))?.is_file() {
        return Err(Error::failed(phrase!("import.not_a_file", path = path.display())));
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(Error::at(path))?;
    Ok(bytes)
}

/// A path as it is typed, or as a terminal pastes a dragged file: quoted, with escaped spaces or as a `file:` URL.
pub fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim();
    let quotes = [('\'', '\''), ('"', '"'), ('“', '”')];
    let inside = quotes.into_iter().find_map(|(open, close)| typed.strip_prefix(open)?.strip_suffix(close));
    let plain = match inside {
        _ if Path::new(typed).exists() => return typed.into(),
        Some(inside) => inside.replace(r"'\''", "'"),
        None if cfg!(unix) => typed.split(r"\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join(r"\"),
        None => typed.to_owned(),
    };
    let home = || Some(directories::BaseDirs::new()?.home_dir().to_owned());
    let in_home = Path::new(&plain).strip_prefix("~").ok().and_then(|rest| Some(home()?.join(rest)));
    let from_url = || url::Url::parse(&plain).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok();
    in_home.or_else(from_url).unwrap_or_else(|| plain.into())
}
