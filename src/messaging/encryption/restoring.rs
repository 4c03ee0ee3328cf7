//! Going back to a backup. The secret keys catch up by themselves, and the counters by asking.

use super::upkeep;
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

/// The database comes from a backup.
pub fn restored(db: &Db) -> Result<()> {
    db.stamp(StateKey::RestoredAt)?;
    db.forget_published_cards()?;
    db.distrust_restored_outbox()?;
    upkeep::ask_everyone(db)
}

/// Gives a restored database the pins and decisions of the one that it replaces. Its counters stay, since they
/// describe its own history.
pub fn copy_pins(live: &Context, restored: &Context) -> Result<()> {
    let pinned = live.read(|db| {
        let mut pinned = Vec::new();
        for address in db.addresses_with_keys()? {
            pinned.extend(Some(db.peer_keys(&address)?).filter(|peer| peer.identity.is_some()));
        }
        Ok(pinned)
    })?;
    restored.write(|db| {
        for mut peer in pinned {
            let earlier = db.peer_keys(&peer.address)?;
            let is_another = earlier.identity.is_some() && earlier.identity != peer.identity;
            if is_another {
                db.forget_sent_messages(&peer)?;
            }
            let counters = Some((earlier.channel, earlier.notes.other_channels)).filter(|_| !is_another);
            (peer.channel, peer.notes.other_channels) = counters.unwrap_or_default();
            db.save_peer_keys(&mut peer)?;
        }
        upkeep::ask_everyone(db)
    })
}
