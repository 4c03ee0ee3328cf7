//! What the client does unasked: receipts, repairs, cards, and destroying spent keys.

use super::rules::{Budget, Channel, PeerKeys, Purpose};
use super::{cards, keyring, trust, wire};
use crate::error::{Error, Result};
use crate::messaging::outbox;
use crate::messaging::store::outbox::Handling;
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};
use crate::time::Time;

const TYPING: StateKey = StateKey::Budget("typing");
const READS: StateKey = StateKey::Budget("reads");
const LONGEST_SILENCE: chrono::Duration = chrono::Duration::days(1);

/// Queues a letter for each address that is owed one. Call it only after reading the mailbox, since a letter that asks
/// makes the other side repeat whatever we lack. Returns whether it queued any.
pub fn queue_upkeep(cx: &Context) -> Result<bool> {
    let due = |db: &Db| {
        let mut due = Vec::new();
        for it in db.due_peers()? {
            // A stranger gets our card only once the user accepts them or writes.
            if it.may_have_card || trust::is_known(cx, db, &it.address)? {
                due.push(it);
            }
        }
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

/// For the first channel that is due. Another has its turn once that letter has gone.
fn queue_letter(cx: &Context, db: &Db, mut peer: PeerKeys) -> Result<bool> {
    let now = db.now.timestamp_millis();
    for channel in peer.channels() {
        channel.ask_if_due(now);
    }
    let is_due = |channel: &&Channel| channel.purpose().is_some() && peer.due_at(channel, now) == Some(0);
    let due = [&peer.channel].into_iter().chain(&peer.notes.other_channels).find(is_due);
    let due = due.and_then(|channel| Some((channel.via.clone(), channel.purpose()?)));
    let Some((via, purpose)) = due.filter(|_| peer.reads_envelopes()) else {
        db.save_peer_keys(&mut peer)?;
        return Ok(false);
    };
    peer.select(&via);
    let Some(from) = own_address(cx, db, &peer.address, &via)? else {
        peer.channel.owed = Default::default();
        db.save_peer_keys(&mut peer)?;
        return Ok(false);
    };
    let (budget, state) = shared_budget(cx, db, &peer, purpose)?;
    let ready_at = budget.ready_at(db.state(state)?, now);
    let is_free = purpose == Purpose::Receipt && has_no_daily_limit(db)? && trust::is_known(cx, db, &peer.address)?;
    if ready_at > now && !is_free {
        db.save_peer_keys(&mut peer)?;
        db.put_off_upkeep(&peer.address, ready_at)?;
        return Ok(false);
    }
    db.set_state(state, budget.spend(db.state(state)?, 1, now))?;
    peer.spend(purpose, 1, now);
    db.save_peer_keys(&mut peer)?;
    outbox::post_row(db, &from, &peer.address, Handling::Upkeep, "")?;
    Ok(true)
}

/// Our address that ends in `via`, or for an empty one, that from which we would write to the peer.
pub(super) fn own_address(cx: &Context, db: &Db, peer: &OpenId, via: &str) -> Result<Option<OpenId>> {
    let usual = outbox::sender_for(cx, db, &cx.person_at(peer))?;
    let main = cx.identity()?.openid.clone();
    let fits = |address: &OpenId| via.is_empty() || wire::address_end(address) == via;
    if let Some(address) = [usual, main].into_iter().find(fits) {
        return Ok(Some(address));
    }
    let mut others = db.addresses_written_from()?;
    others.extend(cx.roster().own_addresses());
    match others.into_iter().find(fits) {
        Some(address) if db.state(StateKey::ForeignAddress(address.as_str()))? == 0 => Ok(Some(address)),
        _ => Ok(None),
    }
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

/// Whether something passing is worth sending: the address has been heard from lately, and nothing waits for it.
pub fn is_at_hand(db: &Db, address: &OpenId) -> Result<bool> {
    let silence = db.now.timestamp_millis() - db.peer_keys(address)?.channel.seen;
    Ok(silence < LONGEST_SILENCE.num_milliseconds() && !db.has_rows_for(address)?)
}

/// Returns whether these sends are allowed now.
pub fn spend_on_typing(db: &Db, sends: usize) -> Result<bool> {
    let is_allowed = may_spend(db, Budget::TYPING, TYPING)?;
    if is_allowed {
        spend(db, Budget::TYPING, TYPING, sends)?;
    }
    Ok(is_allowed)
}

pub fn may_report_reads(db: &Db, to: &OpenId) -> Result<bool> {
    let now = db.now.timestamp_millis();
    let ready_at = Budget::RECEIPTS_TO_EACH.ready_at(db.peer_keys(to)?.notes.reads_full_at, now);
    Ok(ready_at <= now && may_spend(db, Budget::READS, READS)?)
}

pub fn spend_on_read(db: &Db, to: &OpenId) -> Result<()> {
    let mut peer = db.peer_keys(to)?;
    peer.notes.reads_full_at = Budget::RECEIPTS_TO_EACH.spend(peer.notes.reads_full_at, 1, db.now.timestamp_millis());
    db.save_peer_keys(&mut peer)?;
    spend(db, Budget::READS, READS, 1)
}

/// That is our hub, which is known by its keeping cards.
fn has_no_daily_limit(db: &Db) -> Result<bool> {
    cards::server_has_cards(db)
}

fn may_spend(db: &Db, budget: Budget, state: StateKey) -> Result<bool> {
    let now = db.now.timestamp_millis();
    Ok(has_no_daily_limit(db)? || budget.ready_at(db.state(state)?, now) <= now)
}

fn spend(db: &Db, budget: Budget, state: StateKey, sends: usize) -> Result<()> {
    let sends = u32::try_from(sends).unwrap_or(u32::MAX);
    db.set_state(state, budget.spend(db.state(state)?, sends, db.now.timestamp_millis()))
}

/// For when mail may be missing and nothing shows it: each side's next letter does.
pub fn ask_everyone(db: &Db) -> Result<()> {
    for address in db.addresses_with_keys()? {
        let mut peer = db.peer_keys(&address)?;
        if peer.reads_envelopes() {
            for channel in peer.channels() {
                channel.start_asking_afresh();
                channel.owe(|owed| {
                    owed.ask = true;
                    owed.answer = true;
                });
            }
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
