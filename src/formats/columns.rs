//! Which column of a sheet is which, as the user is shown it and says it. A reader brings its own fields.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::i18n::Key;
use crate::text;

const SAMPLES: usize = 3;
/// What stands for no field in `--column`.
const IGNORE: &str = "ignore";
/// How many columns a message lists.
const LISTED: usize = 40;

/// What a column can hold.
pub trait ColumnField: Copy + PartialEq + Send + Sync + 'static {
    /// Each with its word in `--column` and its label, in the order in which they are offered.
    const ALL: &[(Self, &str, Key)];
}

/// The word for a field in `--column`.
pub fn word_of<F: ColumnField>(field: Option<F>) -> &'static str {
    F::ALL.iter().find(|(other, ..)| Some(*other) == field).map_or(IGNORE, |(_, word, _)| word)
}

pub fn label_of<F: ColumnField>(field: Option<F>) -> String {
    tr!(F::ALL.iter().find(|(other, ..)| Some(*other) == field).map_or(key!("columns.ignored"), |(.., label)| *label))
}

/// Every word that `--column` takes.
pub fn words<F: ColumnField>() -> String {
    F::ALL.iter().map(|(_, word, _)| *word).chain([IGNORE]).collect::<Vec<_>>().join(", ")
}

/// A field by its word or its label. `None` leaves a column out.
pub fn parse_field<F: ColumnField>(typed: &str) -> Result<Option<F>, String> {
    let folded = text::fold(typed);
    let mut fields = F::ALL.iter().map(|(field, ..)| Some(*field)).chain([None]);
    let found = fields.find(|field| word_of(*field) == folded || text::fold(&label_of(*field)) == folded);
    found.ok_or_else(|| tr!("columns.no_such_field", field = text::quoted(typed), fields = words::<F>()))
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnName {
    /// From 1.
    Number(usize),
    Heading(String),
}

impl ColumnName {
    /// Case, spaces and `_` do not count. The field of a JSON object has no `index`.
    pub fn names(&self, index: Option<usize>, heading: &str) -> bool {
        let key = |heading: &str| text::fold(&text::quoted(heading.trim())).replace('_', "");
        match self {
            Self::Number(number) => index.is_some_and(|index| index + 1 == *number),
            Self::Heading(named) => key(named) == key(heading),
        }
    }
}

/// `HEADING=FIELD` or `NUMBER=FIELD`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment<F> {
    pub column: ColumnName,
    pub field: Option<F>,
}

impl<F: ColumnField> FromStr for Assignment<F> {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (column, field) = typed.rsplit_once(['=', '＝']).ok_or_else(|| tr!("columns.no_equals"))?;
        let number = text::fold(column).parse();
        let column = number.map_or_else(|_| ColumnName::Heading(column.to_owned()), ColumnName::Number);
        Ok(Self { column, field: parse_field(field)? })
    }
}

/// What the user has said about a sheet. It outranks what the reader finds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Choices<F> {
    pub columns: Vec<Assignment<F>>,
    pub has_headings: Option<bool>,
}

impl<F: Copy> Choices<F> {
    /// What the user has last said of a column, if anything.
    pub fn field_of(&self, index: Option<usize>, heading: &str) -> Option<Option<F>> {
        self.columns.iter().rfind(|it| it.column.names(index, heading)).map(|it| it.field)
    }

    /// Whether the first row holds headings. To name one is to say so.
    pub fn takes_headings(&self, seems_so: bool) -> bool {
        let names_one = self.columns.iter().any(|it| matches!(it.column, ColumnName::Heading(_)));
        self.has_headings.unwrap_or(names_one || seems_so)
    }
}

impl<F> Default for Choices<F> {
    fn default() -> Self {
        Self { columns: Vec::new(), has_headings: None }
    }
}

#[derive(Debug, Clone)]
pub struct Column<F> {
    /// Its cell in the first row, which may be a heading.
    pub first: String,
    /// The first few cells beneath that one that hold something.
    pub samples: Vec<String>,
    pub field: Option<F>,
}

/// The columns of a sheet, and where each goes.
#[derive(Debug, Clone)]
pub struct Layout<F> {
    pub columns: Vec<Column<F>>,
    pub has_headings: bool,
}

impl<F: ColumnField> Layout<F> {
    /// With a column for each cell of the `first` row, none of which has a field yet.
    pub fn new<'a, Row: IntoIterator<Item = &'a str>>(
        first: impl IntoIterator<Item = &'a str>,
        rest: impl IntoIterator<Item = Row>,
        has_headings: bool,
    ) -> Self {
        let column = |cell| Column { first: text::quoted(str::trim(cell)), samples: Vec::new(), field: None };
        let mut columns: Vec<_> = first.into_iter().map(column).collect();
        for row in rest {
            for (column, cell) in columns.iter_mut().zip(row) {
                if column.samples.len() < SAMPLES && !cell.trim().is_empty() {
                    column.samples.push(text::quoted(cell.trim()));
                }
            }
        }
        Self { columns, has_headings }
    }

    /// The error names a column that the sheet lacks, and those that it has.
    pub fn assign(&mut self, assignments: &[Assignment<F>]) -> Result<(), String> {
        for Assignment { column: name, field } in assignments {
            let is_meant = |index: &usize| name.names(Some(*index), &self.columns[*index].first);
            let meant: Vec<_> = (0..self.columns.len()).filter(is_meant).collect();
            if meant.is_empty() {
                let name = match name {
                    ColumnName::Number(number) => number.to_string(),
                    ColumnName::Heading(heading) => text::quoted(heading),
                };
                return Err(format!("{}\n{}", tr!("columns.no_such_column", column = name), self.listing()));
            }
            for index in meant {
                self.columns[index].field = *field;
            }
        }
        Ok(())
    }

    /// The choices that give this layout again.
    pub fn choices(&self) -> Choices<F> {
        let assignment = |(number, column): (usize, &Column<F>)| Assignment {
            column: ColumnName::Number(number),
            field: column.field,
        };
        Choices { columns: (1..).zip(&self.columns).map(assignment).collect(), has_headings: Some(self.has_headings) }
    }

    /// Empty where there is none.
    pub fn heading(&self, index: usize) -> &str {
        self.columns.get(index).filter(|_| self.has_headings).map_or("", |column| &column.first)
    }

    /// A column's first values.
    pub fn values(&self, index: usize) -> Vec<&str> {
        let Some(column) = self.columns.get(index) else { return Vec::new() };
        let first = Some(&column.first).filter(|first| !self.has_headings && !first.is_empty());
        first.into_iter().chain(&column.samples).take(SAMPLES).map(String::as_str).collect()
    }

    /// The columns that hold something.
    pub fn filled(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|index| !self.values(*index).is_empty()).collect()
    }

    /// A column's number, heading and first values.
    pub fn describe(&self, index: usize) -> String {
        let values = self.values(index).join(" · ");
        let name = format!("{} {}", index + 1, self.heading(index));
        format!("{}: {}", name.trim_end(), text::cut(&values, 50))
    }

    /// A line for each column that holds something.
    pub fn listing(&self) -> String {
        let filled = self.filled();
        let more = (filled.len() > LISTED).then(|| tr!("import.more", count = filled.len() - LISTED));
        let lines = filled.iter().take(LISTED).map(|index| self.describe(*index)).chain(more);
        lines.map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
    }

    /// The options that would give the columns their present fields.
    pub fn options(&self) -> String {
        let used = self.filled().into_iter().filter(|index| self.columns[*index].field.is_some());
        let options = used.map(|index| format!("--column {}={}", index + 1, word_of(self.columns[index].field)));
        options.take(LISTED).collect::<Vec<_>>().join(" ")
    }
}
