//! The file of secret keys. It is read for each use, so that a destroyed key lingers in no process.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zeroize::{Zeroize, Zeroizing};

use super::sealing::{Period, Secrets};
use super::wire;
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::time::Time;
use crate::{private_file, random};

pub const KEYS: &str = "keys.json";

#[derive(Serialize, Deserialize)]
struct KeyFile {
    identity: String,
    fallback: String,
    period: Period,
    seed: String,
}

impl Drop for KeyFile {
    fn drop(&mut self) {
        for secret in [&mut self.identity, &mut self.fallback, &mut self.seed] {
            secret.zeroize();
        }
    }
}

/// Gives a profile its keys, if it has none yet.
pub fn ensure_keys(cx: &Context) -> Result<()> {
    if !path(cx).exists() {
        secrets(cx)?;
    }
    Ok(())
}

/// Fails if the file is there and cannot be used. It makes none.
pub fn check_keys(cx: &Context) -> Result<()> {
    read(cx).map(drop)
}

/// The public half of our identity.
pub fn identity_key(cx: &Context) -> Result<[u8; 32]> {
    Ok(secrets(cx)?.identity().0)
}

pub(super) fn secrets(cx: &Context) -> Result<Secrets> {
    if let Some(secrets) = read(cx)? {
        return Ok(secrets);
    }
    let _only_one = cx.lock("keys")?;
    if let Some(secrets) = read(cx)? {
        return Ok(secrets);
    }
    let mut seeds = Zeroizing::new([[0; 32]; 3]);
    random::fill(seeds.as_flattened_mut())?;
    let secrets = Secrets::new(&seeds, Period::at(chrono::Utc::now()));
    write(cx, &secrets)?;
    Ok(secrets)
}

pub(super) fn destroy_spent_keys(cx: &Context, now: Time) -> Result<()> {
    let _only_one = cx.lock("keys")?;
    let Some(mut secrets) = read(cx)?.filter(|secrets| secrets.has_spent_keys(now)) else { return Ok(()) };
    secrets.destroy_spent_keys(now);
    write(cx, &secrets)
}

/// A damaged file is an error and is never replaced, since new keys would open none of the mail that waits.
fn read(cx: &Context) -> Result<Option<Secrets>> {
    let path = path(cx);
    let Some(bytes) = private_file::read_if_there(&path).map_err(Error::at(&path))? else { return Ok(None) };
    let bytes = Zeroizing::new(bytes);
    // The parser's own message may quote a key.
    let secrets = parse(&bytes).ok_or_else(|| Error::failed(phrase!("encryption.keys_damaged", path = path.display())));
    secrets.map(Some)
}

fn parse(bytes: &[u8]) -> Option<Secrets> {
    let file: KeyFile = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).ok()?;
    let mut seeds = Zeroizing::new([[0; 32]; 3]);
    for (seed, text) in seeds.iter_mut().zip([&file.identity, &file.fallback, &file.seed]) {
        *seed = Zeroizing::new(wire::decode(text)?).as_slice().try_into().ok()?;
    }
    (file.period != Period::NONE).then(|| Secrets::new(&seeds, file.period))
}

fn write(cx: &Context, secrets: &Secrets) -> Result<()> {
    let (seeds, period) = secrets.expose();
    let [identity, fallback, seed] = seeds.each_ref().map(|seed| wire::encode(seed));
    let bytes = Zeroizing::new(serde_json::to_vec_pretty(&KeyFile { identity, fallback, period, seed })?);
    let path = path(cx);
    private_file::replace(&path, &bytes).map_err(Error::at(&path))
}

fn path(cx: &Context) -> PathBuf {
    cx.folder().join(KEYS)
}
