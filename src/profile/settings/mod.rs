//! `config.toml`, and the SDK's environment variables. A mistake is reported and never stops the program.

pub mod automation;
pub mod file;
pub mod gateway;
pub mod loop_guard;
pub mod market;
pub mod value;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use file::RawSetting;
use value::Mismatch;

use crate::error::in_words;
use crate::i18n::Language;
use crate::oceanbus::OpenId;
use crate::text;

const USUAL_REMINDER_MINUTES: u16 = 15;
const LARGEST_FILE_KIB: u64 = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ThemeName {
    #[default]
    Terminal,
    Dark,
    Light,
}

/// Kept as facts, because the language to say them in is itself a setting.
#[derive(Debug)]
enum Fault {
    Unreadable(std::io::Error),
    NotAFile,
    TooLarge,
    NotUtf8(text::NotUtf8),
    NotToml(file::BrokenLine),
    Repeated(String),
    Refused { name: String, mismatch: Mismatch },
}

/// A field added here is read, checked and reported on with no more code.
#[derive(Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub language: Option<Language>,
    /// Whether a saved contact's offer that clashes is countered with a free slot, unasked.
    pub auto_counter: bool,
    /// How long before a meeting the user is reminded of it. 0 is never.
    reminder_minutes: Option<u16>,
    /// `false` leaves the mouse to the terminal.
    pub mouse: Option<bool>,
    pub notifications: Notifications,
    /// Whether a notification shows what was written, as it does unless this says no.
    pub notification_text: Option<bool>,
    /// Whether contacts are told that the user is typing, and has read their messages, as they are unless these say no.
    pub send_typing: Option<bool>,
    pub send_read_receipts: Option<bool>,
    pub theme: ThemeName,
    pub gateway: gateway::GatewaySettings,
    pub automation: automation::AutomationSettings,
    pub loop_guard: loop_guard::LoopGuardSettings,
    pub market: market::MarketSettings,
    /// What stands under `[colors]` and `[keys]`. The screen knows the roles and actions, so it checks these.
    #[serde(skip)]
    pub colors: Vec<RawSetting>,
    #[serde(skip)]
    pub keys: Vec<RawSetting>,
    #[serde(skip)]
    pub path: PathBuf,
    /// Each with its line, or 0 for the whole file.
    #[serde(skip)]
    faults: Vec<(usize, Fault)>,
}

impl Settings {
    pub fn reminder(&self) -> Option<chrono::Duration> {
        let minutes = self.reminder_minutes.unwrap_or(USUAL_REMINDER_MINUTES);
        (minutes > 0).then(|| chrono::Duration::minutes(minutes.into()))
    }

    pub fn read(path: &Path) -> Self {
        let settings = match read_text(path) {
            Ok(text) => Self::parse(&text),
            Err(fault) => Self { faults: vec![(0, fault)], ..Self::default() },
        };
        Self { path: path.to_owned(), ..settings }
    }

    pub fn parse(text: &str) -> Self {
        let (written, broken) = file::split(text);
        let mut faults: Vec<_> = broken.into_iter().map(|it| (it.line, Fault::NotToml(it))).collect();
        let mut settings = Self::default();
        let mut accepted = toml::Table::new();
        let mut colors = Vec::new();
        let mut keys = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for setting in written {
            let is_first = seen.insert(setting.name());
            if !is_first {
                faults.push((setting.line, Fault::Repeated(setting.name())));
                continue;
            }
            match setting.path.first().map(String::as_str) {
                Some("colors" | "colours") => colors.push(setting),
                Some("keys") => keys.push(setting),
                _ => {
                    let mut trial = accepted.clone();
                    setting.put_in(&mut trial);
                    match value::read(trial.clone().into()) {
                        Ok(read) => {
                            settings = read;
                            accepted = trial;
                        }
                        Err(mismatch) => faults.push((setting.line, Fault::Refused { name: setting.name(), mismatch })),
                    }
                }
            }
        }
        Self { colors, keys, faults, ..settings }
    }

    /// Every mistake in the order of the file, with those that the caller found in `colors` and `keys`.
    pub fn mistakes(&self, others: Vec<(usize, String)>) -> Vec<String> {
        let own = self.faults.iter().map(|(line, fault)| {
            let words = match fault {
                Fault::Unreadable(cause) => in_words(cause),
                Fault::NotAFile => tr!("cause.not_a_file"),
                Fault::TooLarge => tr!("cause.over_kib", most = LARGEST_FILE_KIB),
                Fault::NotUtf8(broken) => broken.to_string(),
                Fault::NotToml(line) => line.words(),
                Fault::Repeated(name) => tr!("settings.repeated", name = name),
                Fault::Refused { name, mismatch } => mismatch.words(name),
            };
            (*line, words)
        });
        let mut all: Vec<_> = own.chain(others).collect();
        all.sort_by_key(|(line, _)| *line);
        let path = self.path.display();
        let say = |(line, cause): (usize, String)| match line {
            0 => tr!("warning.settings", place = path, cause = cause),
            _ => tr!("settings.mistake", path = path, line = line, cause = text::cut(&text::inert_line(&cause), 400)),
        };
        all.into_iter().map(say).collect()
    }

    pub fn timeout(&self) -> Duration {
        milliseconds_from_env("OCEANBUS_TIMEOUT", 10_000)
    }

    pub fn directory_addresses(&self) -> Vec<OpenId> {
        std::env::var("OCEANBUS_YP_OPENIDS").unwrap_or_default().split(',').filter_map(OpenId::parse_pasted).collect()
    }

    /// How often a quiet mailbox is polled on a server without long polling.
    pub fn poll_interval(&self) -> Duration {
        milliseconds_from_env("OCEANBUS_POLL_INTERVAL", 2_000)
    }
}

/// A missing file is an empty one.
fn read_text(path: &Path) -> Result<String, Fault> {
    let Ok(metadata) = path.metadata() else { return Ok(String::new()) };
    if !metadata.is_file() {
        return Err(Fault::NotAFile);
    }
    let mut bytes = Vec::new();
    let most = LARGEST_FILE_KIB << 10;
    let file = std::fs::File::open(path).map_err(Fault::Unreadable)?;
    file.take(most + 1).read_to_end(&mut bytes).map_err(Fault::Unreadable)?;
    if bytes.len() as u64 > most {
        return Err(Fault::TooLarge);
    }
    text::decode(&bytes).map_err(Fault::NotUtf8)
}

fn milliseconds_from_env(variable: &str, default: u32) -> Duration {
    let set = std::env::var(variable).ok().and_then(|value| value.trim().parse().ok());
    Duration::from_millis(set.unwrap_or(default).max(20).into())
}

/// How the user is told of a message that they are not looking at.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Notifications {
    #[default]
    Auto,
    Terminal,
    Desktop,
    Bell,
    Off,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_costs_only_its_own_setting() {
        let settings = Settings::parse(
            "langauge = 'en'\ntheme = dark\nlanguage = 'zh'\nlanguage = 'en'\nauto_counter = true\n\
             [keys.compose]\nsend = [\n 'f5', # mine\n]\nretry = ['f6'\nnew_line = 'f7'\n[colors\nme = 'red'\n\
             [keys]\ncontacts = { invite = 'x' }",
        );
        assert_eq!((settings.language, settings.auto_counter), (Some(Language::Zh), true));
        let keys: Vec<_> = settings.keys.iter().map(|it| format!("{} {}", it.line, it.name())).collect();
        assert_eq!(keys, ["7 keys.compose.send", "11 keys.compose.new_line", "15 keys.contacts.invite"]);
        let mistakes = settings.mistakes(Vec::new());
        assert_eq!(
            mistakes.iter().filter_map(|it| it.split(':').nth(1)).collect::<Vec<_>>(),
            ["1", "2", "4", "10", "12"]
        );
    }

    #[test]
    fn a_value_that_does_not_fit_is_explained_by_what_the_setting_takes() {
        for (written, said) in [
            ("langauge = 'en'", "langauge is not a setting; there are language, auto_counter,"),
            ("theme = 'blue'", "theme must be one of terminal, dark, light"),
            ("theme = 7", "theme needs a word in quotes"),
            ("mouse = 'no'", "mouse must be one of true, false"),
            ("gateway = true", "it is a table"),
            ("gateway.allowed_origins = 'a'", "it takes a list"),
            ("gateway.listen = 'here'", "invalid socket address"),
            ("automation.max_runs = 0", "a positive whole number, at most 255"),
            ("automation.keep_days = '9'", "a positive whole number, at most 65535"),
        ] {
            let mistakes = Settings::parse(written).mistakes(Vec::new());
            assert!(mistakes.concat().contains(said), "{mistakes:?}");
        }
    }
}
