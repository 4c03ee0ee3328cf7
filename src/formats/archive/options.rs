//! What the user can say about a file, where its content leaves doubt.

use serde::{Deserialize, Serialize};

use super::{Field, Format, Order};
use crate::error::{Error, Result};
use crate::formats::columns::Choices;
use crate::text::Encoding;

/// Kept in `sources.db` as JSON, for the next import of the same content.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// Not kept, since the same bytes in another encoding are other content.
    #[serde(skip)]
    pub encoding: Option<&'static Encoding>,
    pub format: Option<Format>,
    pub date_order: Option<Order>,
    /// A table's columns, or the fields of JSON objects.
    pub choices: Choices<Field>,
}

impl Options {
    /// What is to be kept of these, with what the user said `earlier` of the same content and has not taken back.
    pub fn over(&self, earlier: Option<&Self>) -> Self {
        let earlier = earlier.cloned().unwrap_or_default();
        let given = &self.choices.columns;
        let mut columns = earlier.choices.columns;
        columns.retain(|old| {
            !given.iter().any(|new| new.column == old.column || new.field.is_some() && new.field == old.field)
        });
        columns.extend(given.iter().cloned());
        Self {
            encoding: None,
            format: self.format.or(earlier.format),
            date_order: self.date_order.or(earlier.date_order),
            choices: Choices { columns, has_headings: self.choices.has_headings.or(earlier.choices.has_headings) },
        }
    }

    /// What these say of the columns with such `headings`, if anything.
    pub fn for_columns(&self, headings: &[String]) -> Option<Self> {
        let mut columns = self.choices.columns.clone();
        columns.retain(|assignment| headings.iter().any(|heading| assignment.column.names(None, heading)));
        (!columns.is_empty()).then(|| Self { choices: Choices { columns, has_headings: None }, ..Self::default() })
    }

    pub fn require_text_column(&self) -> Result<()> {
        let has_text = self.choices.columns.iter().any(|assignment| assignment.field == Some(Field::Text));
        if has_text { Ok(()) } else { Err(Error::failed(phrase!("archive.choose_text"))) }
    }
}
