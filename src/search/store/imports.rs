//! `sources.db`: how the files of a channel were read.

use rusqlite::Row;

use crate::error::Result;
use crate::formats::archive::{Options, Order};
use crate::profile::database::Db;
use crate::search::rules::SourceId;

/// The last reading of one file's content.
#[derive(Debug, Clone, PartialEq)]
pub struct Import {
    pub digest: String,
    pub options: Options,
    /// The order in which its dates were read, whether or not the user gave it.
    pub order: Option<Order>,
}

fn read_import(row: &Row) -> rusqlite::Result<Import> {
    let options = serde_json::from_str(&row.get::<_, String>(1)?).unwrap_or_default();
    let order = row.get::<_, Option<String>>(2)?.and_then(|order| order.parse().ok());
    Ok(Import { digest: row.get(0)?, options, order })
}

impl Db<'_> {
    /// Oldest first.
    pub(in crate::search) fn imports(&self, source: SourceId) -> Result<Vec<Import>> {
        self.all(
            "SELECT digest, options, date_order FROM imports WHERE source = ? ORDER BY key",
            [source.0],
            read_import,
        )
    }

    pub(in crate::search) fn save_import(&self, source: SourceId, import: &Import) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO imports (source, digest, options, date_order) VALUES (?, ?, ?, ?)";
        let options = serde_json::json!(import.options).to_string();
        self.run(sql, (source.0, &import.digest, options, import.order.map(<&str>::from)))?;
        Ok(())
    }
}
