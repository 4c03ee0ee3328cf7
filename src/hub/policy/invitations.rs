//! Checking the code that a newcomer brings. [`InvitationCode`] says how one is made.

use chrono::Utc;

use super::community::Secret;
use crate::hub::error::ApiError;
use crate::hub::store::{AgentId, Database, DatabaseError, values};
use crate::oceanbus::InvitationCode;

/// A code that holds.
pub struct Invitation {
    code: InvitationCode,
    /// `None` is the operator.
    inviter: Option<AgentId>,
}

/// A hub that is open to all takes no notice of a code that does not hold.
pub fn check(database: &dyn Database, code: Option<&str>, secret: &Secret) -> Result<Option<Invitation>, ApiError> {
    let invitation = match code.and_then(InvitationCode::parse) {
        Some(code) => verify(database, code, secret)?,
        None => None,
    };
    if invitation.is_some() || !database.value::<bool>("SELECT invite_only FROM hub", &[])? {
        return Ok(invitation);
    }
    Err(if code.is_some() { ApiError::InvitationRefused } else { ApiError::InvitationRequired })
}

fn verify(database: &dyn Database, code: InvitationCode, secret: &Secret) -> Result<Option<Invitation>, DatabaseError> {
    // Or whoever was removed would come straight back.
    let sql = "SELECT EXISTS (SELECT 1 FROM agents WHERE invitation = ?1 AND removed_at IS NOT NULL)";
    if code.has_expired(Utc::now()) || database.value(sql, values![&code.0[..]])? {
        return Ok(None);
    }
    if code.is_signed_with(secret) {
        return Ok(Some(Invitation { code, inviter: None }));
    }
    for key in database.query("SELECT agent, digest FROM api_keys WHERE key_id = ?1", values![&code.key_id()])? {
        if code.is_signed_with(&key.get::<Vec<u8>>(1)?) {
            return Ok(Some(Invitation { code, inviter: Some(key.get(0)?) }));
        }
    }
    Ok(None)
}

impl Invitation {
    pub fn record(&self, database: &dyn Database, newcomer: AgentId) -> Result<(), DatabaseError> {
        let sql = "UPDATE agents SET invitation = ?2, invited_by = ?3 WHERE id = ?1";
        database.execute(sql, values![newcomer, &self.code.0[..], self.inviter])
    }
}
