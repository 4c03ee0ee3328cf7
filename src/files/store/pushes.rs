//! Which chunks of our files are still to go to whom.

use super::FileKey;
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;

pub struct Push {
    pub file: FileKey,
    pub to: OpenId,
    /// In order.
    pub wanted: Vec<u32>,
    pub sent: u32,
    /// The outbox row that has its latest chunks, and whether the server has refused that.
    pub row: Option<i64>,
    pub is_refused: bool,
}

impl Push {
    pub fn new(file: FileKey, to: &OpenId, wanted: Vec<u32>) -> Self {
        Self { file, to: to.clone(), wanted, sent: 0, row: None, is_refused: false }
    }
}

impl Db<'_> {
    /// Those with chunks to go, whose last ones no longer wait in the outbox.
    pub(in crate::files) fn due_pushes(&self) -> Result<Vec<Push>> {
        let is_alive = "SELECT message IS NOT NULL FROM files WHERE key = file";
        self.pushes_where(&format!("wanted != '[]' AND (o.key IS NULL OR failure IS NOT NULL) AND ({is_alive})"), [])
    }

    pub(in crate::files) fn pushes_of(&self, file: FileKey) -> Result<Vec<Push>> {
        self.pushes_where("file = ?", [file])
    }

    fn pushes_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Push>> {
        let sql = format!(
            "SELECT file, address, wanted, sent, o.key, failure IS NOT NULL
             FROM file_pushes p LEFT JOIN outbox o ON o.key = p.outbox WHERE {condition}"
        );
        self.all(&sql, params, |row| {
            Ok(Push {
                file: row.get(0)?,
                to: row.get(1)?,
                wanted: salvage(row, 2).map(|Json(wanted)| wanted).unwrap_or_default(),
                sent: salvage(row, 3).unwrap_or(0),
                row: row.get(4)?,
                is_refused: row.get(5)?,
            })
        })
    }

    pub(in crate::files) fn save_push(&self, push: &Push) -> Result<()> {
        let row = (push.file, &push.to, Json(&push.wanted), push.sent, push.row);
        self.run("REPLACE INTO file_pushes VALUES (?, ?, ?, ?, ?)", row)?;
        Ok(())
    }

    pub(in crate::files) fn remove_pushes(&self, file: FileKey) -> Result<()> {
        self.run("DELETE FROM file_pushes WHERE file = ?", [file])?;
        Ok(())
    }

    /// A restored copy sends nothing by itself, and whoever lacks chunks asks for them.
    pub(in crate::files) fn remove_all_pushes(&self) -> Result<()> {
        self.run("DELETE FROM file_pushes", [])?;
        Ok(())
    }

    pub(in crate::files) fn latest_outbox_row(&self) -> Result<Option<i64>> {
        Ok(self.value("SELECT max(key) FROM outbox", [])?.flatten())
    }
}
