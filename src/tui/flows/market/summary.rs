//! What the forms of a listing and of a mandate share.

use std::str::FromStr;

use crate::error::Result;
use crate::market::rules::Delivery;
use crate::tui::app::App;
use crate::tui::dialog::{Choice, Note, Options, SelectMode, Tone};

/// Opens a form's summary above it. Enter leads back, so the Enter that ended the form cannot also confirm it.
pub fn to_confirm(app: &mut App, summary: Choice, verb: String, callback: impl FnOnce(&mut App) + 'static) {
    app.open(summary.wide(66).or(tr!("posting.back")).button(verb, Some('y'), callback));
}

pub fn delivery_options(ways: &[Delivery], chosen: &str) -> Options {
    Options::new(SelectMode::Several, ways.iter().map(|way| (way.to_string(), way.label())), chosen)
}

/// The values of a field of options.
pub fn ticked<T: FromStr>(values: &str) -> Vec<T> {
    values.split(',').filter_map(|value| value.parse().ok()).collect()
}

/// How a field's text is read, once it has any.
pub fn note(field: usize, typed: &str, read: impl FnOnce() -> Result<String>) -> Option<Note> {
    (!typed.trim().is_empty()).then(|| match read() {
        Ok(text) => Note { field, tone: Tone::Good, text },
        Err(error) => Note { field, tone: Tone::Warning, text: error.to_string() },
    })
}
