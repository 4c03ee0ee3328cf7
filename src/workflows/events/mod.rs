//! The event bus, with the agents that use it, their rights and the context that they share.

pub mod context;
pub mod envelopes;
pub mod fields;
mod filing;
pub mod publishing;
pub mod queries;
pub mod queue;
pub mod schemas;
pub mod senders;

use std::path::Path;

use serde_json::Value;

use super::rules::BuiltIn;
use crate::error::{Error, Result};
use crate::oceanbus::json;
use crate::{profile, text};

/// The source of our own events, and the agent whose actions need no program.
pub const BUILT_IN_AGENT: &str = BuiltIn::AGENT;
/// Half of what the JSON parser takes, so that a value can still be read from inside a run or a frame.
pub const DEEPEST_VALUE: usize = 64;

/// JSON as the user gave it. `place` is the flag or file that it came from.
pub fn parse_json(place: &str, typed: &str) -> Result<Value> {
    let typed = typed.trim_start_matches('\u{feff}');
    serde_json::from_str(typed).map_err(|cause| {
        Error::usage(phrase!("publishing.not_json", place = place, cause = text::slips::in_json(typed, &cause)))
    })
}

/// A file of JSON whose text takes at most `most` bytes.
pub fn read_json_file(path: &Path, most: usize) -> Result<Value> {
    // Indentation, escapes and UTF-16 make a file larger than what is stored of it.
    let room = most as u64 * 8;
    let place = path.display().to_string();
    let bytes = profile::read_start(path, room + 1)?;
    if bytes.len() as u64 > room {
        return Err(Error::usage(phrase!("publishing.file_too_large", path = place, most = most >> 10)));
    }
    parse_json(&place, &text::decode(&bytes).map_err(|cause| Error::usage(format!("{place}: {cause}")))?)
}

pub fn refuse_deep(field: &'static str, value: &Value) -> Result<()> {
    if json::depth(value) > DEEPEST_VALUE {
        return Err(Error::in_field(field, phrase!("publishing.too_nested", field = field, most = DEEPEST_VALUE)));
    }
    Ok(())
}

/// Whether this can stand as a name: one line of at most `most` characters that shows as it is.
pub fn is_plain_name(name: &str, most: usize) -> bool {
    name.chars().nth(most).is_none() && text::width(name) > 0 && name.trim() == name && text::inert_line(name) == name
}

/// Someone's text as an error quotes it.
pub fn quoted(text: &str) -> String {
    text::cut(&text::inert_line(&text.chars().take(200).collect::<String>()), 80).into_owned()
}
