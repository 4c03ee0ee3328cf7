//! Bytes and text that nobody can guess, from the operating system's generator.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::error::ApiError;

pub fn hex<const BYTES: usize>() -> Result<String, ApiError> {
    Ok(bytes::<BYTES>()?.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Eighty characters. None starts with `-`, which a command line would take for an option.
pub fn open_id() -> Result<String, ApiError> {
    loop {
        let open_id = URL_SAFE_NO_PAD.encode(bytes::<60>()?);
        if !open_id.starts_with('-') {
            return Ok(open_id);
        }
    }
}

pub fn bytes<const BYTES: usize>() -> Result<[u8; BYTES], ApiError> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(ApiError::Random)?;
    Ok(bytes)
}
