//! What the user can say about a file, where its content leaves doubt.

use super::{Field, Format, Order};
use crate::error::{Error, Result};
use crate::formats::columns::{Choices, ColumnName, word_of};
use crate::text::Encoding;

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub encoding: Option<&'static Encoding>,
    pub format: Option<Format>,
    pub date_order: Option<Order>,
    /// A table's columns, or the fields of JSON objects.
    pub choices: Choices<Field>,
}

impl Options {
    /// The same for two imports only if they make the same messages of one text.
    pub fn signature(&self) -> String {
        /// Goes up when a reader changes what it makes of a file, so that the file's next import corrects the last.
        const READERS: u32 = 2;
        let format = self.format.map(Format::code).unwrap_or_default();
        let order = self.date_order.map(<&str>::from).unwrap_or_default();
        let mut signature = format!("{READERS} {format} {order}");
        for assignment in &self.choices.columns {
            let column = match &assignment.column {
                ColumnName::Number(number) => &number.to_string(),
                ColumnName::Heading(heading) => heading,
            };
            signature.extend([" ", column, "=", word_of(assignment.field)]);
        }
        signature + if self.choices.has_headings == Some(false) { " no headings" } else { "" }
    }

    pub fn require_text_column(&self) -> Result<()> {
        let has_text = self.choices.columns.iter().any(|assignment| assignment.field == Some(Field::Text));
        if has_text { Ok(()) } else { Err(Error::failed(phrase!("archive.choose_text"))) }
    }

    /// What the user has said of a JSON object's field, if anything.
    pub(super) fn field_named(&self, name: &str) -> Option<Option<Field>> {
        let mut assignments = self.choices.columns.iter();
        let found = assignments.rfind(|it| matches!(&it.column, ColumnName::Heading(heading) if heading == name));
        found.map(|assignment| assignment.field)
    }
}
