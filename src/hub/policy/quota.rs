//! How much unfetched mail a sender may have: in all, and in one mailbox.

use std::time::Duration;

use super::MIB;
use crate::hub::error::ApiError;
use crate::hub::settings::Settings;
use crate::hub::store::{AgentId, Database, DatabaseError, values};

/// Registering is cheap, so a flooder can have many allowances. The second half of the database is kept for light
/// senders.
const SHRINKAGE_WHEN_HALF_FULL: i64 = 256;
const RETRY_AFTER: Duration = Duration::from_secs(10);

/// Whether the sender, who is locked and has `unfetched` bytes out, may add `size` to the mailbox. A mailbox is given
/// out oldest first, so one sender's part of it bounds how long that sender can keep others waiting.
pub fn check(
    database: &dyn Database,
    [sender, mailbox]: [AgentId; 2],
    size: i64,
    unfetched: i64,
    settings: &Settings,
) -> Result<(), ApiError> {
    let allowance = i64::from(settings.unfetched_mib_per_sender.get()) * MIB;
    let is_heavy = unfetched > allowance / SHRINKAGE_WHEN_HALF_FULL;
    if unfetched + size > allowance || (is_heavy && database.holds_more_than(settings.max_database_bytes() / 2)?) {
        return Err(ApiError::RateLimited { setting: "unfetched_mib_per_sender", wait: RETRY_AFTER });
    }
    let per_pair = i64::from(settings.unfetched_mib_per_pair.get()) * MIB;
    if unfetched + size > per_pair && backlog(database, sender, mailbox)? + size > per_pair {
        return Err(ApiError::Backlog);
    }
    Ok(database.make_room(size, settings.max_database_bytes())?)
}

/// The size of the sender's mail in the mailbox. Few senders ever need it, so it is added up when first asked for.
/// Triggers keep it from then on, until that mail is gone.
fn backlog(database: &dyn Database, sender: AgentId, mailbox: AgentId) -> Result<i64, DatabaseError> {
    let pair = values![sender, mailbox];
    if let Some(bytes) = database.find("SELECT bytes FROM backlogs WHERE sender = ?1 AND recipient = ?2", pair)? {
        return Ok(bytes);
    }
    let sql = "INSERT INTO backlogs VALUES (?1, ?2,
                   (SELECT coalesce(sum(size), 0) FROM mail WHERE sender = ?1 AND recipient = ?2))
               RETURNING bytes";
    database.value(sql, pair)
}
