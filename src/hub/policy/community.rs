//! What all hubs of one database have in common, made at the first start and read at each.

use super::clock::Clock;
use super::sequence::Sequence;
use super::{agents, directory};
use crate::hub::error::ApiError;
use crate::hub::random;
use crate::hub::settings::Settings;
use crate::hub::store::{AgentId, Database, DatabaseError, Store, values};
use crate::oceanbus::OpenId;

/// Signs challenges and the operator's invitations.
pub type Secret = [u8; 64];

pub struct Community {
    /// The address of the directory's agent, which has no key.
    pub yellow_pages: OpenId,
    pub secret: Secret,
    pub clock: Clock,
    pub sequence: Sequence,
}

impl Community {
    /// `invite_only_if_new` is for a database that has no member yet. An ordinary start writes nothing that must
    /// succeed, so that mail can be fetched from a full disk.
    pub async fn join(
        store: &(dyn Store + 'static),
        settings: &Settings,
        invite_only_if_new: bool,
    ) -> Result<Self, ApiError> {
        let invite_only = settings.invite_only;
        let shortest_ttl = settings.mail_ttl().min(directory::LISTING_TTL);
        let joining = store.write(move |database| {
            database.lock_hub()?;
            set_invite_only(database, invite_only, invite_only_if_new)?;
            let yellow_pages = yellow_pages(database)?;
            let secret = secret(database)?;
            let (clock, unsaved) = Clock::start(database, shortest_ttl)?;
            Ok((Self { yellow_pages, secret, clock, sequence: Sequence::start(database)? }, unsaved))
        });
        let (community, unsaved) = joining.await?;
        // A gap that is not saved is counted next time.
        if let Some(now) = unsaved
            && let Err(error) = store.write(move |database| Ok(now.save(database)?)).await
        {
            tracing::warn!(%error, "hub cannot save its clock");
        }
        Ok(community)
    }
}

/// The hub must be locked.
pub fn secret(database: &dyn Database) -> Result<Secret, ApiError> {
    let stored: Option<Vec<u8>> = database.value("SELECT secret FROM hub", &[])?;
    if let Some(secret) = stored.and_then(|bytes| bytes.try_into().ok()) {
        return Ok(secret);
    }
    let secret: Secret = random::bytes()?;
    database.execute("UPDATE hub SET secret = ?1", values![&secret[..]])?;
    Ok(secret)
}

/// Kept in the database, so that one hub with a forgotten setting does not open the door for all.
fn set_invite_only(database: &dyn Database, setting: Option<bool>, if_new: bool) -> Result<(), DatabaseError> {
    let is_new: bool = database.value("SELECT members = 0 FROM hub", &[])?;
    let Some(wanted) = setting.or((is_new && if_new).then_some(true)) else { return Ok(()) };
    database.execute("UPDATE hub SET invite_only = ?1 WHERE invite_only != ?1", values![i64::from(wanted)])
}

fn yellow_pages(database: &dyn Database) -> Result<OpenId, ApiError> {
    let agent = match database.value::<Option<AgentId>>("SELECT directory FROM hub", &[])? {
        Some(agent) => agent,
        None => {
            let (agent, _) = agents::create(database)?;
            database.execute("UPDATE hub SET directory = ?1", values![agent])?;
            agent
        }
    };
    Ok(OpenId::new(agents::default_open_id(database, agent)?.ok_or(DatabaseError::Damaged)?))
}
