//! Taking over from the Node client: its identity, threads, bookings, block list and oldest contacts are copied once.
//!
//! Its cursor is never taken, because a wrong one deletes unread mail. We start at 0 and skip what was copied.

mod date_log;
mod files;
mod history;

pub use files::NodeClient;

use crate::contacts::newcomer;
use crate::error::{Error, Result};
use crate::messaging::encryption;
use crate::oceanbus::{BusError, block_on, explain};
use crate::profile;
use crate::profile::database::StateKey;
use crate::profile::{Context, Identity, Setup};

impl NodeClient {
    /// What there is to take over, in words.
    pub fn summary(&self) -> String {
        let counted = [
            (key!("takeover.threads"), self.threads.len()),
            (key!("takeover.blocked"), self.blocked.len()),
            (key!("takeover.contacts"), self.contacts.len()),
            (key!("takeover.bookings"), self.date_log.bookings.len()),
        ];
        let mut parts = Vec::new();
        if self.has_identity() {
            parts.push(tr!("takeover.identity"));
        }
        for (key, count) in counted {
            if count > 0 {
                parts.push(tr!(key, count = count));
            }
        }
        if self.date_log.hints.is_some() {
            parts.push(tr!("takeover.availability"));
        }
        if parts.is_empty() { tr!("takeover.nothing_readable") } else { parts.join(&tr!("takeover.separator")) }
    }

    fn has_identity(&self) -> bool {
        !self.keys.is_empty()
    }

    /// What the user should know before saying yes.
    pub fn caution(&self) -> String {
        tr!(if self.has_identity() { key!("takeover.shared_mail") } else { key!("takeover.new_address") })
    }
}

/// Sets this profile up over the network, from the Node client if one is given. Without its key it registers.
/// Returns the warnings: each file that could not be read, and the caution.
pub fn create_profile(
    cx: &Context,
    setup: &Setup,
    node: Option<&NodeClient>,
    progress: &dyn Fn(f64),
) -> Result<Vec<String>> {
    let warnings = match node {
        Some(node) => take_over(cx, setup, node, progress)?,
        None => cx.set_up(setup, progress).map(|_| Vec::new())?,
    };
    encryption::ensure_keys(cx)?;
    // The next exchange of mail tries again.
    if let Err(error) = encryption::publish_card(cx) {
        tracing::warn!(%error, "the card could not be published");
    }
    Ok(warnings)
}

fn take_over(cx: &Context, setup: &Setup, node: &NodeClient, progress: &dyn Fn(f64)) -> Result<Vec<String>> {
    let _only_one = cx.lock("takeover")?;
    if cx.reload_identity()?.is_some() {
        return Ok(Vec::new());
    }
    let name = profile::checked_name(&setup.name)?;
    let setup = Setup { name, ..setup.clone() };
    let identity = if node.has_identity() { Some(working_identity(cx, node, &setup)?) } else { None };
    // The identity comes last: until it is saved, a takeover that was cut off can be run again.
    cx.write(|db| {
        history::copy(db, &node.threads)?;
        node.date_log.copy(db)?;
        for address in &node.blocked {
            db.set_blocked(address, true)?;
        }
        db.stamp(StateKey::LastSyncAt)
    })?;
    let mut warnings = node.troubles.clone();
    if !node.contacts.is_empty()
        && let Err(cause) = copy_contacts(cx, node)
    {
        warnings.push(tr!("takeover.no_contacts", cause = cause));
    }
    match identity {
        Some(identity) => cx.save_identity(&identity)?,
        None => {
            cx.set_up(&setup, progress)?;
        }
    }
    warnings.push(node.caution());
    Ok(warnings)
}

/// The Node client's identity with the first of its keys that the server takes.
fn working_identity(cx: &Context, node: &NodeClient, setup: &Setup) -> Result<Identity> {
    let failed = |error| explain(&setup.hub, &error);
    let bus = cx.first_bus(setup)?;
    block_on(async {
        for key in &node.keys {
            let bus = bus.with_key(&key.api_key);
            let tried = match node.keys.iter().find_map(|key| key.openid.clone()) {
                Some(known) => bus.peek(&known).await.map(|_| known),
                None => bus.new_open_id().await,
            };
            if !matches!(tried, Err(BusError::KeyRefused)) {
                let openid = tried.map_err(failed)?;
                let mut identity = Identity::new(setup, openid, key.agent_id.clone(), key.api_key.clone());
                if let Some(kept) = node.keys.iter().find_map(|key| key.encryption_key.clone()) {
                    identity.unknown.insert("encryption_key".into(), kept);
                }
                return Ok(identity);
            }
        }
        let refused = Error::failed(phrase!("takeover.keys_refused", hub = setup.hub));
        Err(node.troubles.iter().cloned().fold(refused, Error::and))
    })
}

fn copy_contacts(cx: &Context, node: &NodeClient) -> Result<()> {
    cx.change_roster(|edit, now, _| {
        for (name, address) in &node.contacts {
            if edit.roster().owner(address).is_none() {
                edit.add(newcomer(edit.roster(), address, name), now);
            }
        }
        Ok(())
    })
}
