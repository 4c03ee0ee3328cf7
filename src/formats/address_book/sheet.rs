//! CSV as Google, Outlook and spreadsheets save it. The row of headings decides the separator.

use std::collections::BTreeSet;

use csv::StringRecord;

use super::card::{Draft, Field};
use super::{Card, Reading, Reason, cells, headings};
use crate::text;
use crate::text::table::{END, MAX_COLUMNS, MAX_TITLE_ROWS, SEPARATORS, rows};

/// Excel reads UTF-8 only after a byte-order mark.
pub const OPENING: &str = "\u{feff}Name,Phones,Emails,Tags,Aliases,Notes,OpenIDs\r\n";

struct Header {
    line: usize,
    separator: u8,
    headings: StringRecord,
    fields: Vec<Option<Field>>,
}

pub fn read(text: &str) -> Result<Reading, String> {
    let text = format!("{}\n{END}", text.replace('\r', "\n"));
    let header = Header::find(&text).ok_or_else(|| tr!("import.no_headings"))?;
    let mut reading = Reading::default();
    let mut unused = BTreeSet::new();
    for (line, row) in rows(&text, header.separator).filter(|(line, _)| *line > header.line) {
        match row.iter().next_back() {
            Some(END) if row.len() == 1 => break,
            Some(last) if last.ends_with(END) => return Err(tr!("import.open_quote", line = line)),
            _ if row == header.headings => continue,
            _ => reading.take(line, header.draft(&row, &mut unused))?,
        }
    }
    let unused = unused.into_iter().filter_map(|column| header.headings.get(column)).map(str::trim);
    let missed = unused.filter(|heading| !heading.is_empty() && !headings::describes_another(heading));
    reading.unused_columns = missed.map(Into::into).collect();
    Ok(reading)
}

impl Header {
    /// The row near the top with the most headings that we know, one of them for a name. Titles and Excel's `sep=`
    /// line have fewer.
    fn find(text: &str) -> Option<Self> {
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            rows(text, separator).take(MAX_TITLE_ROWS).map(move |(line, headings)| {
                let field = |heading: &str| (heading.len() < 200).then(|| headings::field_of(heading)).flatten();
                let fields = headings.iter().take(MAX_COLUMNS).map(field).collect();
                Self { line, separator, headings, fields }
            })
        });
        let is_name =
            |field: &Field| matches!(field, Field::Name | Field::Given | Field::Family | Field::Alias | Field::Company);
        let named = candidates.filter(|header| header.fields.iter().flatten().any(is_name));
        named.min_by_key(|header| {
            let known = header.fields.iter().flatten().count();
            (std::cmp::Reverse(known), header.line, std::cmp::Reverse(header.fields.len()))
        })
    }

    fn draft(&self, row: &StringRecord, unused: &mut BTreeSet<usize>) -> Draft {
        let mut draft = Draft::default();
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty()) {
            match self.fields.get(column) {
                Some(Some(field)) => cells::read(&mut draft, *field, cell),
                Some(None) => drop(unused.insert(column)),
                // An unquoted separator has pushed the cells along, so any of them may be in the wrong column.
                None => draft.refuse(Reason::ExtraCells),
            }
        }
        if draft.first(Field::Email).is_none() && draft.name().is_some_and(|name| is_total(&name)) {
            draft.refuse(Reason::Total);
        }
        draft
    }
}

/// `合计`, `共 12 人` or `Total: 12` beneath a table.
fn is_total(name: &str) -> bool {
    let words: String = text::fold(name).chars().filter(|character| character.is_alphabetic()).collect();
    let counted = words.trim_end_matches(['人', '条']);
    ["合计", "总计", "小计", "共计", "合計", "總計", "total", "grandtotal"].contains(&counted)
        || (counted == "共" && name.contains(char::is_numeric))
}

pub fn write(cards: &[Card]) -> std::io::Result<Vec<u8>> {
    // Every cell is quoted, so that an Excel that splits at semicolons finds no formula in the middle of one.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(OPENING.as_bytes().to_vec());
    for card in cards {
        let addresses: Vec<_> = card.open_ids.iter().map(ToString::to_string).collect();
        let [phones, emails, tags, aliases, addresses] =
            [&card.phones, &card.emails, &card.tags, &card.aliases, &addresses].map(|values| cells::join(values));
        let row = [&card.name, &phones, &emails, &tags, &aliases, &card.notes, &addresses];
        writer.write_record(row.map(|value| cells::protect(value)))?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}
