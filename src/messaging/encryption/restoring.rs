//! Going back to a backup, or on with other keys. After a restore the secret keys catch up by themselves,
//! and the counters by asking.

use super::sealing::Period;
use super::{keyring, upkeep};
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

/// If `keys.json` is not the one that the history knows, tells everyone before they seal more to the old keys.
pub fn announce_new_keys(cx: &Context) -> Result<()> {
    let identity = i64::from(u32::from_be_bytes(keyring::secrets(cx)?.identity().hint())) + 1;
    if cx.read(|db| db.state(StateKey::OwnIdentity))? == identity {
        return Ok(());
    }
    cx.write(|db| {
        let before = db.state(StateKey::OwnIdentity)?;
        db.set_state(StateKey::OwnIdentity, identity)?;
        if before == 0 || before == identity {
            return Ok(());
        }
        for address in db.addresses_with_keys()? {
            let mut peer = db.peer_keys(&address)?;
            for channel in peer.channels() {
                channel.card_sent = Period::NONE;
            }
            db.save_peer_keys(&mut peer)?;
        }
        upkeep::ask_everyone(db)?;
        db.warn(tr!("encryption.warn_new_keys"))
    })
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
            // The mail that was waiting then is gone, and this database would never note that.
            peer.notes.pinned_from_hub_at = 0;
            db.save_peer_keys(&mut peer)?;
        }
        upkeep::ask_everyone(db)
    })
}
