//! Which outbox row goes next. Only a recipient's oldest row that waits for nothing may be sent, which keeps the order.

use super::outbox::OutboxRow;
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;

/// A recipient, and the row that was first in their queue when it was read.
#[derive(Debug, Clone)]
pub struct Head {
    pub to: OpenId,
    pub client_msg_id: String,
}

/// The key of the next row for `address`, whose keys wait for `waits_for`, at the time `?1`.
fn next_key() -> String {
    let first = |index: &str, condition: &str| {
        format!(
            "(SELECT key FROM outbox INDEXED BY {index}
              WHERE to_openid = address AND failure IS NULL AND (expires_at IS NULL OR expires_at > ?1)
                AND NOT waits_for_file AND {condition} ORDER BY key LIMIT 1)"
        )
    };
    // What passes a hold has an index of its own, so that the rows that are held are not looked at.
    let passing = first(
        "passing_outbox_rows",
        "handling IN ('bare', 'upkeep', 'greeting') AND (handling != 'greeting' OR waits_for = 'card')",
    );
    let any = first("outbox_queues", "(waits_for IS NOT 'first_card' OR handling NOT IN ('private', 'sealed'))");
    format!("iif(waits_for IN ('decision', 'card'), {passing}, {any})")
}

/// The server refuses a damaged address, which the user then sees.
fn text(row: &rusqlite::Row, column: usize) -> String {
    salvage(row, column).unwrap_or_default()
}

impl Db<'_> {
    /// One for each recipient, the oldest first. It is `None` for one whose rows all have to wait.
    pub(in crate::messaging) fn outbox_heads(&self) -> Result<Vec<Option<Head>>> {
        // It steps from one recipient to the next in the index, so a long queue costs no more than a short one.
        let sql = format!(
            "WITH RECURSIVE recipients (address) AS (
                 SELECT min(to_openid) FROM outbox WHERE failure IS NULL
                 UNION ALL
                 SELECT (SELECT min(to_openid) FROM outbox WHERE failure IS NULL AND to_openid > address)
                 FROM recipients WHERE address IS NOT NULL)
             SELECT head.client_msg_id, address
             FROM recipients LEFT JOIN peer_keys USING (address) LEFT JOIN outbox head ON head.key = {}
             WHERE address IS NOT NULL ORDER BY head.key",
            next_key()
        );
        self.all(&sql, [self.now.timestamp_millis()], |row| {
            let id: Option<String> = row.get(0)?;
            Ok(id.map(|client_msg_id| Head { to: OpenId::new(text(row, 1)), client_msg_id }))
        })
    }

    /// What goes next to the head's recipient, which may be another row by now.
    pub(in crate::messaging) fn next_row(&self, head: &Head) -> Result<Option<OutboxRow>> {
        // An address that is damaged is found only through its row.
        let sql = format!(
            "SELECT client_msg_id, message, from_openid, to_openid, content, handling, tried_clear, update_key, header
             FROM outbox WHERE key = (
                 SELECT {}
                 FROM (SELECT coalesce((SELECT to_openid FROM outbox WHERE client_msg_id = ?2), ?3) AS address)
                 LEFT JOIN peer_keys USING (address))",
            next_key()
        );
        self.one(&sql, (self.now.timestamp_millis(), &head.client_msg_id, &head.to), |row| {
            Ok(OutboxRow {
                client_msg_id: row.get(0)?,
                message: row.get(1)?,
                update: salvage(row, 7),
                header: salvage(row, 8).map(|Json(header)| header).unwrap_or_default(),
                from: OpenId::new(text(row, 2)),
                to: OpenId::new(text(row, 3)),
                content: text(row, 4),
                handling: salvage(row, 5).unwrap_or_default(),
                tried_clear: salvage(row, 6).unwrap_or_default(),
            })
        })
    }

    /// Each recipient's next row, the oldest first.
    pub fn next_rows(&self) -> Result<Vec<OutboxRow>> {
        self.outbox_heads()?.iter().flatten().filter_map(|head| self.next_row(head).transpose()).collect()
    }
}
