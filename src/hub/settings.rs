//! `hub.toml`. Every setting is optional, and a mistake is reported with its line.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use axum::http::HeaderName;
use chrono::TimeDelta;
use serde::Deserialize;
use toml::Spanned;

use super::HubError;
use super::policy::MIB;
use super::start_error::{Mistake, SettingsError, ValueKind};
use crate::oceanbus::api;

const MAX_FILE_BYTES: usize = 64 * 1024;

type Limit = Bounded<1, 1_000_000_000>;

/// Declares each setting once, as `name: Type = default`, so that a mistake in it can say what it takes.
macro_rules! settings {
    ($($name:ident: $type:ty = $default:expr,)*) => {
        #[derive(Debug, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Settings {
            $(pub $name: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        const KINDS: &[(&str, ValueKind)] = &[$((stringify!($name), <$type>::KIND),)*];
    };
}

settings! {
    difficulty: Bounded<0, 32> = Bounded(20),
    database: Option<Confidential> = None,
    database_connections: Bounded<1, 256> = Bounded(16),
    invite_only: Option<bool> = None,
    metrics_token: Option<Confidential> = None,
    drain_seconds: Bounded<0, 600> = Bounded(0),
    client_ip_header: Option<Header> = None,
    plain_http: bool = true,
    tls_certificate: Option<PathBuf> = None,
    tls_key: Option<PathBuf> = None,
    keep_days: Bounded<1, 36_500> = Bounded(90),
    max_content: Bounded<1, { api::MAX_CONTENT as u32 }> = Bounded(api::MAX_CONTENT as u32),
    registrations_per_day: Limit = Bounded(10_000),
    messages_per_minute: Limit = Bounded(100_000),
    unfetched_mib_per_sender: Limit = Bounded(256),
    unfetched_mib_per_pair: Limit = Bounded(32),
    message_ids_per_sender: Limit = Bounded(200_000),
    openids_per_agent: Bounded<2, 1_000_000> = Bounded(10_000),
    keys_per_agent: Bounded<2, 1_000_000> = Bounded(100),
    blocks_per_agent: Limit = Bounded(10_000),
    requests_per_agent: Bounded<2, 1_000_000> = Bounded(128),
    waits_per_agent: Bounded<1, 1_000_000> = Bounded(32),
    max_agents: Limit = Bounded(100_000),
    max_connections: Bounded<1, 1_000_000> = Bounded(10_000),
    max_database_mib: Bounded<1, 16_000_000> = Bounded(16 * 1024),
    keep_file_days: Bounded<1, 36_500> = Bounded(30),
    file_mib_per_agent: Limit = Bounded(10 * 1024),
    files_per_agent: Limit = Bounded(10_000),
    transfers_per_agent: Bounded<1, 1_000_000> = Bounded(16),
    max_files_mib: Limit = Bounded(100 * 1024),
    refused_words: Vec<String> = Vec::new(),
}

impl Settings {
    pub fn load(path: &Path, difficulty: Option<u32>) -> Result<Self, HubError> {
        let invalid = |reason| HubError::Settings { path: path.to_owned(), reason };
        let mut settings = match read(path) {
            Ok(text) => Self::parse(&text).map_err(invalid)?,
            Err(SettingsError::Unreadable(error)) if error.kind() == io::ErrorKind::NotFound => Self::default(),
            Err(error) => return Err(invalid(error)),
        };
        if let Some(bits) = difficulty {
            settings.difficulty = Bounded::try_from(toml::Value::from(bits))
                .map_err(|expected| invalid(SettingsError::Difficulty(expected)))?;
        }
        Ok(settings)
    }

    pub fn mail_ttl(&self) -> TimeDelta {
        TimeDelta::days(self.keep_days.get().into())
    }

    pub fn max_database_bytes(&self) -> i64 {
        i64::from(self.max_database_mib.get()) * MIB
    }

    fn parse(text: &str) -> Result<Self, SettingsError> {
        toml::from_str(text).map_err(|error| {
            let line = line_at(text, error.span().map_or(0, |span| span.start));
            let message = error.message().replace('\n', ", ");
            SettingsError::Line { line, mistake: mistake_on(text, line), message }
        })
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

/// The parser's errors have no kinds, so the kind comes from the setting that the refused line belongs to.
fn mistake_on(text: &str, line: usize) -> Mistake {
    let syntax = || Mistake::Syntax(text.lines().nth(line - 1).and_then(crate::text::slips::in_toml));
    let Ok(table) = toml::from_str::<HashMap<Spanned<String>, toml::Value>>(text) else { return syntax() };
    let names = table.into_keys().filter(|name| line_at(text, name.span().start) <= line);
    let Some(name) = names.max_by_key(|name| name.span().start) else { return syntax() };
    let name = name.into_inner();
    match KINDS.iter().find(|(known, _)| *known == name) {
        Some(&(name, expected)) => Mistake::WrongValue { name, expected },
        None => Mistake::UnknownName { name, known: KINDS.iter().map(|(known, _)| *known).collect() },
    }
}

/// Windows tools save UTF-16. Any other encoding can differ from UTF-8 only inside comments.
fn read(path: &Path) -> Result<String, SettingsError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(SettingsError::TooLarge { max_kib: MAX_FILE_BYTES / 1024 });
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

trait SettingType {
    const KIND: ValueKind;
}

impl<const MIN: u32, const MAX: u32> SettingType for Bounded<MIN, MAX> {
    const KIND: ValueKind = ValueKind::Number { min: MIN, max: MAX };
}

impl SettingType for Option<Header> {
    const KIND: ValueKind = ValueKind::HeaderName;
}

impl SettingType for bool {
    const KIND: ValueKind = ValueKind::Switch;
}

impl SettingType for Option<bool> {
    const KIND: ValueKind = ValueKind::Switch;
}

impl SettingType for Option<Confidential> {
    const KIND: ValueKind = ValueKind::Text;
}

impl SettingType for Option<PathBuf> {
    const KIND: ValueKind = ValueKind::Path;
}

impl SettingType for Vec<String> {
    const KIND: ValueKind = ValueKind::Words;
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
    type Error = ValueKind;

    fn try_from(value: toml::Value) -> Result<Self, ValueKind> {
        let number = match value {
            toml::Value::String(quoted) => quoted.parse().ok(),
            value => value.as_integer().and_then(|number| u32::try_from(number).ok()),
        };
        let allowed = number.filter(|number| (MIN..=MAX).contains(number));
        allowed.map(Self).ok_or(Self::KIND)
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Header(pub HeaderName);

impl TryFrom<String> for Header {
    type Error = ValueKind;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse().map(Self).map_err(|_| ValueKind::HeaderName)
    }
}

/// Text that is or holds a password, and is never printed.
#[derive(Clone, Deserialize)]
pub struct Confidential(pub String);

impl std::fmt::Debug for Confidential {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("…")
    }
}
