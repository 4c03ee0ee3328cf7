//! `config.toml`, and the SDK's environment variables. A mistake is reported and never stops the program.

use std::path::Path;
use std::time::Duration;

use crate::i18n::Language;
use crate::wire::OpenId;

#[derive(Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub language: Option<Language>,
    /// Whether a saved contact's offer that clashes is countered with a free slot, unasked.
    pub auto_counter: bool,
    #[serde(skip)]
    mistake: Option<(String, String)>,
}

impl Settings {
    pub(super) fn read(path: &Path) -> Self {
        let Ok(bytes) = std::fs::read(path) else { return Self::default() };
        let text = match crate::text::decode(bytes) {
            Ok(text) => text,
            Err(cause) => return Self { mistake: Some((path.display().to_string(), cause)), ..Self::default() },
        };
        toml::from_str(&text).unwrap_or_else(|error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
            let place = format!("{}:{}", path.display(), before.matches('\n').count() + 1);
            Self { mistake: Some((place, error.message().to_owned())), ..Self::default() }
        })
    }

    pub fn warning(&self) -> Option<String> {
        self.mistake.as_ref().map(|(place, cause)| tr!("warning.settings", place = place, cause = cause))
    }

    pub(super) fn timeout(&self) -> Duration {
        milliseconds_in("OCEANBUS_TIMEOUT", 10_000)
    }

    pub(super) fn directory_addresses(&self) -> Vec<OpenId> {
        std::env::var("OCEANBUS_YP_OPENIDS").unwrap_or_default().split(',').filter_map(OpenId::parse_pasted).collect()
    }

    /// How often a quiet mailbox is polled on a server without long polling.
    pub(super) fn poll_interval(&self) -> Duration {
        milliseconds_in("OCEANBUS_POLL_INTERVAL", 2_000)
    }
}

fn milliseconds_in(variable: &str, default: u32) -> Duration {
    let set = std::env::var(variable).ok().and_then(|value| value.trim().parse().ok());
    Duration::from_millis(set.unwrap_or(default).max(20).into())
}
