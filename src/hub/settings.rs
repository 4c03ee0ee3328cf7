//! `hub.toml`. Every setting is optional, and a mistake is reported with its line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use axum::http::HeaderName;
use chrono::TimeDelta;
use serde::Deserialize;

use super::HubError;
use crate::oceanbus::api;

const MAX_FILE_BYTES: usize = 64 * 1024;

type Limit = Bounded<1, 1_000_000_000>;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub difficulty: Bounded<0, 32>,
    pub client_ip_header: Option<Header>,
    pub keep_days: Bounded<1, 36_500>,
    pub max_content: Bounded<1, { api::MAX_CONTENT as u32 }>,
    pub registrations_per_day: Limit,
    pub messages_per_minute: Limit,
    pub unfetched_mib_per_sender: Limit,
    pub unfetched_mib_per_pair: Limit,
    pub message_ids_per_sender: Limit,
    pub openids_per_agent: Bounded<2, 1_000_000>,
    pub keys_per_agent: Bounded<2, 1_000_000>,
    pub blocks_per_agent: Limit,
    pub requests_per_agent: Bounded<2, 1_000_000>,
    pub waits_per_agent: Bounded<1, 1_000_000>,
    pub max_agents: Limit,
    pub max_connections: Bounded<1, 1_000_000>,
    pub max_database_mib: Bounded<1, 16_000_000>,
    pub refused_words: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            difficulty: Bounded(20),
            client_ip_header: None,
            keep_days: Bounded(90),
            max_content: Bounded(api::MAX_CONTENT as u32),
            registrations_per_day: Bounded(10_000),
            messages_per_minute: Bounded(100_000),
            unfetched_mib_per_sender: Bounded(256),
            unfetched_mib_per_pair: Bounded(16),
            message_ids_per_sender: Bounded(200_000),
            openids_per_agent: Bounded(10_000),
            keys_per_agent: Bounded(100),
            blocks_per_agent: Bounded(10_000),
            requests_per_agent: Bounded(128),
            waits_per_agent: Bounded(32),
            max_agents: Bounded(100_000),
            max_connections: Bounded(10_000),
            max_database_mib: Bounded(16 * 1024),
            refused_words: Vec::new(),
        }
    }
}

impl Settings {
    pub fn load(path: &Path, difficulty: Option<u32>) -> Result<Self, HubError> {
        let invalid = |reason| HubError::Settings { path: path.to_owned(), reason };
        let mut settings = match read(path) {
            Ok(text) => Self::parse(&text).map_err(invalid)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::default(),
            Err(error) => return Err(invalid(error.to_string())),
        };
        if let Some(bits) = difficulty {
            settings.difficulty = Bounded::try_from(toml::Value::from(bits))
                .map_err(|reason| invalid(format!("--difficulty: {reason}")))?;
        }
        Ok(settings)
    }

    pub fn mail_ttl(&self) -> TimeDelta {
        TimeDelta::days(self.keep_days.get().into())
    }

    fn parse(text: &str) -> Result<Self, String> {
        toml::from_str(text).map_err(|error| {
            let before = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(before).filter(|byte| *byte == b'\n').count();
            format!("line {line}: {}", error.message().replace('\n', ", "))
        })
    }
}

/// Windows tools save UTF-16. Any other encoding can differ from UTF-8 only inside comments.
fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("the file is larger than {} KiB", MAX_FILE_BYTES / 1024)));
    }
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{a0}', '\u{3000}'], " "))
}

/// A whole number from `MIN` to `MAX`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Bounded<const MIN: u32, const MAX: u32>(u32);

impl<const MIN: u32, const MAX: u32> Bounded<MIN, MAX> {
    pub fn get(self) -> u32 {
        self.0
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<toml::Value> for Bounded<MIN, MAX> {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let number = match value {
            toml::Value::String(quoted) => quoted.parse().ok(),
            value => value.as_integer().and_then(|number| u32::try_from(number).ok()),
        };
        let allowed = number.filter(|number| (MIN..=MAX).contains(number));
        allowed.map(Self).ok_or_else(|| format!("expected a whole number from {MIN} to {MAX}"))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Header(pub HeaderName);

impl TryFrom<String> for Header {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse().map(Self).map_err(|_| "expected the name of an HTTP header, such as \"X-Forwarded-For\"")
    }
}
