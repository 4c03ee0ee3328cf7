//! What the client does unasked: receipts, repairs, cards, and destroying spent keys.

use super::keyring;
use super::rules::{Budget, PeerKeys, Purpose};
use super::trust;
use crate::error::{Error, Result};
use crate::messaging::outbox;
use crate::messaging::store::outbox::Handling;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};
use crate::time::Time;

/// Queues a letter for each address that is owed one. Call it only after reading the mailbox, since a letter that asks
/// makes the other side repeat whatever we lack. Returns whether it queued any.
pub fn queue_upkeep(cx: &Context) -> Result<bool> {
    let due = |db: &Db| {
        let mut due = db.due_peers()?;
        // A stranger gets our card only once the user accepts them or writes.
        due.retain(|it| it.may_have_card || it.is_written_to || cx.roster().owner(&it.address).is_some());
        Ok(due)
    };
    if cx.read(due)?.is_empty() {
        return Ok(false);
    }
    cx.write(|db| {
        let mut has_queued = false;
        for it in due(db)? {
            has_queued |= queue_letter(cx, db, db.peer_keys(&it.address)?)?;
        }
        Ok(has_queued)
    })
}

fn queue_letter(cx: &Context, db: &Db, mut peer: PeerKeys) -> Result<bool> {
    let now = db.now.timestamp_millis();
    peer.notes.channel.ask_if_due(now);
    let is_due = peer.schedule(now).is_some_and(|at| at <= now);
    let Some(purpose) = peer.notes.channel.purpose().filter(|_| is_due) else {
        db.save_peer_keys(&mut peer)?;
        return Ok(false);
    };
    let (budget, state) = shared_budget(cx, db, &peer, purpose)?;
    let ready_at = budget.ready_at(db.state(state)?, now);
    if ready_at > now {
        db.save_peer_keys(&mut peer)?;
        db.put_off_upkeep(&peer.address, ready_at)?;
        return Ok(false);
    }
    db.set_state(state, budget.spend(db.state(state)?, 1, now))?;
    peer.spend(purpose, 1, now);
    db.save_peer_keys(&mut peer)?;
    outbox::post_control(cx, db, &peer.address, Handling::Upkeep, "")?;
    Ok(true)
}

/// For the sends that a letter has taken beyond its first.
pub(super) fn charge_fragments(cx: &Context, db: &Db, peer: &mut PeerKeys, sends: u32) -> Result<()> {
    let now = db.now.timestamp_millis();
    let (budget, state) = shared_budget(cx, db, peer, Purpose::Repair)?;
    peer.spend(Purpose::Repair, sends, now);
    db.set_state(state, budget.spend(db.state(state)?, sends, now))
}

fn shared_budget(cx: &Context, db: &Db, peer: &PeerKeys, purpose: Purpose) -> Result<(Budget, StateKey<'static>)> {
    Ok(match purpose {
        _ if !trust::is_known(cx, db, &peer.address)? => (Budget::STRANGERS, StateKey::Budget("strangers")),
        Purpose::Receipt => (Budget::RECEIPTS, StateKey::Budget("receipts")),
        Purpose::Repair => (Budget::REPAIRS, StateKey::Budget("repairs")),
    })
}

/// For when mail may be missing and nothing shows it: each side's next letter does.
pub fn ask_everyone(db: &Db) -> Result<()> {
    for address in db.addresses_with_keys()? {
        let mut peer = db.peer_keys(&address)?;
        if peer.reads_envelopes() {
            peer.notes.channel.start_asking_afresh();
            peer.notes.channel.owe(|owed| {
                owed.ask = true;
                owed.answer = true;
            });
        }
        // They may have answered our hello since, with a card that we no longer have.
        peer.notes.is_greeted = false;
        db.save_peer_keys(&mut peer)?;
    }
    Ok(())
}

pub fn has_spent_keys(cx: &Context) -> Result<bool> {
    // How far our clock was ahead long ago says nothing of now. The reading that follows measures it again.
    let is_measured = |db: &Db| Ok::<_, Error>(db.since(StateKey::LastSyncAt)?.abs() < chrono::Duration::hours(1));
    let now = cx.read(|db| if is_measured(db)? { certain_time(db) } else { Ok(db.now) })?;
    Ok(keyring::secrets(cx)?.has_spent_keys(now))
}

/// Every mailbox has been read to its end. `had_spent_keys` is from before the reading began.
pub fn note_drained(cx: &Context, had_spent_keys: bool) -> Result<()> {
    if cx.read(|db| Ok(db.state(StateKey::PinnedFromHubAt)? > db.state(StateKey::DrainedAt)?))? {
        cx.write(|db| db.set_state(StateKey::DrainedAt, db.state(StateKey::PinnedFromHubAt)?))?;
    }
    if had_spent_keys {
        keyring::destroy_spent_keys(cx, cx.read(certain_time)?)?;
    }
    Ok(())
}

/// The earlier of our clock and the server's, so that a clock that runs ahead destroys no key that is still in use.
fn certain_time(db: &Db) -> Result<Time> {
    Ok(db.now - chrono::Duration::milliseconds(db.state(StateKey::AheadOfServer)?))
}
