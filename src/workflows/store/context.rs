//! The values that workflows and agents share.

use serde_json::{Map, Value};

use crate::error::Result;
use crate::ops::PageRange;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;

fn read_entry(row: &rusqlite::Row) -> rusqlite::Result<(String, Value)> {
    Ok((row.get(0)?, row.get::<_, Json<Value>>(1)?.0))
}

fn nested(entries: Vec<(String, Value)>) -> Value {
    let mut context = Value::Object(Map::new());
    for (key, value) in entries {
        let place = key.split('.').try_fold(&mut context, |within, name| {
            Some(within.as_object_mut()?.entry(name).or_insert_with(|| Map::new().into()))
        });
        if let Some(place) = place {
            *place = value;
        }
    }
    context
}

impl Db<'_> {
    pub(in crate::workflows) fn context_value(&self, key: &str) -> Result<Option<Value>> {
        Ok(self.value::<Json<Value>>("SELECT value FROM context WHERE key = ?", [key])?.map(|json| json.0))
    }

    /// The keys as they were set, in order.
    pub(in crate::workflows) fn context_entries(&self, range: PageRange) -> Result<Vec<(String, Value)>> {
        let sql = "SELECT key, value FROM context ORDER BY key LIMIT ? OFFSET ?";
        self.all(sql, range.limit_and_offset(), read_entry)
    }

    pub(in crate::workflows) fn count_context_keys(&self) -> Result<usize> {
        self.count("SELECT count(*) FROM context", [])
    }

    /// The context as a workflow's paths walk it: the key `user.city` is the field `city` of `user`.
    pub(in crate::workflows) fn context(&self) -> Result<Value> {
        Ok(nested(self.context_entries(PageRange::ALL)?))
    }

    /// The same, with little but its field of this name.
    pub(in crate::workflows) fn context_under(&self, name: &str) -> Result<Value> {
        // A slash is the character after a dot.
        let sql = "SELECT key, value FROM context WHERE key >= ?1 AND key < ?1 || '/' ORDER BY key";
        Ok(nested(self.all(sql, [name], read_entry)?))
    }

    pub(in crate::workflows) fn set_context(&self, key: &str, value: &Value) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO context VALUES (?, ?, ?)";
        self.run(sql, (key, self.now.timestamp_millis(), Json(value)))?;
        Ok(())
    }

    /// Returns whether it was there.
    pub(in crate::workflows) fn remove_context(&self, key: &str) -> Result<bool> {
        Ok(self.run("DELETE FROM context WHERE key = ?", [key])? > 0)
    }

    /// How many keys there are, and the bytes of all keys and values.
    pub(in crate::workflows) fn context_size(&self) -> Result<(u32, u32)> {
        let sql = "SELECT count(*), coalesce(sum(octet_length(key) + octet_length(value)), 0) FROM context";
        Ok(self.one(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?.unwrap_or_default())
    }
}
