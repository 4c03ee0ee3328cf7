//! All that the client does in a deal unasked. It happens in the transaction of whatever caused it.

use super::choosing::{chosen, held_until};
use super::deals::stored;
use super::protocol::{deal_key_of, deal_note_of};
use super::recording::replay;
use super::rules::{
    Counterparty, Deal, DealId, DealKey, DealNote, DealRecord, DealState, Decision, Ending, Listing, MandateRecord,
    MoveReason, Refusal, Side, Step, decide,
};
use super::{choosing, stock};
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging;
use crate::messaging::model::Message;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::time::Time;

/// An acceptance and its order are the longest run of steps that waits for nobody.
const MAX_STEPS_AT_ONCE: usize = 2;

/// Answers a deal message that has just come in, and leaves it unread only if the user should hear of it.
pub fn answer_deal_message(cx: &Context, db: &Db, message: &Message) -> Result<()> {
    let Some((note, key)) = deal_note_of(message).zip(deal_key_of(message)) else { return Ok(()) };
    if note.refusal.is_none() {
        follow_up(cx, db, key)?;
    }
    let deal = stored(db, key)?;
    let was_turned_away = deal.state() == DealState::Failed && matches!(deal.ending(), Some((Side::Me, Some(_))));
    let is_routine = match note.refusal {
        None => was_turned_away || (deal.state() == DealState::Negotiating && deal.need().is_none()),
        Some(Refusal::Ended(_)) => was_turned_away,
        Some(_) => false,
    };
    if is_routine {
        db.mark_read(&[message.position])?;
    }
    Ok(())
}

/// Does whatever follows from a change to this deal, in it and in the others that it bears on.
pub fn follow_up(cx: &Context, db: &Db, key: DealKey) -> Result<()> {
    advance(cx, db, key)?;
    let deal = stored(db, key)?;
    match deal.running_mandate(db.now) {
        _ if deal.is_on_my_listing() => stock::follow_deal(cx, db, &deal.listing),
        Some(mandate) => choosing::pursue(cx, db, mandate),
        None => Ok(()),
    }
}

/// One of our messages has failed, been queued again or been removed.
pub fn revise_deal(cx: &Context, db: &Db, message: &Message) -> Result<()> {
    let Some(deal) = deal_key_of(message).map(|key| db.deal(key)).transpose()?.flatten() else { return Ok(()) };
    let own_listing = deal.is_on_my_listing().then(|| deal.listing.clone());
    let key = deal.key;
    replay(db, &cx.person_at(&deal.peer), deal)?;
    if let Some(listing) = own_listing {
        if stock::is_off_the_market(db, &listing)? {
            advance(cx, db, key)?;
        }
        return stock::follow_deal(cx, db, &listing);
    }
    match db.deal(key)? {
        Some(DealRecord { has_failed_message: true, mandate: Some(mandate), .. }) => {
            choosing::pursue_again(cx, db, mandate)
        }
        _ => Ok(()),
    }
}

pub fn advance(cx: &Context, db: &Db, key: DealKey) -> Result<()> {
    for _ in 0..MAX_STEPS_AT_ONCE {
        let Some(mut deal) = db.deal(key)? else { break };
        let held_until = held_until(db, &deal)?;
        if std::mem::replace(&mut deal.held_until, held_until) != held_until {
            db.save_deal(&mut deal)?;
        }
        match next_step(cx, db, &deal)? {
            Next::Take(automatic) => post_automatic(cx, db, &deal, automatic)?,
            Next::BeyondDefaults => return leave_to_user(cx, db, deal),
            Next::Nothing => break,
        }
    }
    Ok(())
}

fn leave_to_user(cx: &Context, db: &Db, mut deal: DealRecord) -> Result<()> {
    if deal.is_beyond_defaults {
        return Ok(());
    }
    deal.deal.is_beyond_defaults = true;
    db.save_deal(&mut deal)?;
    let about = super::deal_view_in(cx, &deal);
    db.log(Event::DealNeedsYou(about).about(&deal.peer, Some(deal.version)))
}

/// For when the user has just set a payment code. Buyers who hold an earlier one must not pay to that, and a
/// contact may now pay after delivery.
pub fn follow_up_payment_code(cx: &Context, db: &Db) -> Result<()> {
    for deal in db.open_deals()?.iter().filter(|deal| deal.is_payment_due_to_me() || deal.is_beyond_defaults) {
        follow_up(cx, db, deal.key)?;
    }
    Ok(())
}

/// Cancels the orders that were still unconfirmed a day on. All mail up to `heard_through` must be in.
pub fn cancel_lapsed_orders(cx: &Context, db: &Db, heard_through: Time) -> Result<()> {
    let due = db.deals_lapsed_by(heard_through.min(db.now))?;
    for deal in due.into_iter().chain(db.deals_lapsing_after(DealRecord::latest_lapse(db.now))?) {
        let lapse_moved_to = deal.corrected_lapse(db.now);
        if lapse_moved_to != deal.lapse_moved_to {
            db.save_deal(&mut DealRecord { lapse_moved_to, ..deal })?;
            continue;
        }
        let step = Step::Cancel { reason: Some(Ending::Lapsed) };
        post_automatic(cx, db, &deal, Automatic { step, why: MoveReason::Lapsed, is_mandated: false })?;
        follow_up(cx, db, deal.key)?;
    }
    Ok(())
}

pub fn post_automatic(cx: &Context, db: &Db, deal: &DealRecord, automatic: Automatic) -> Result<()> {
    let Automatic { step, why, is_mandated } = automatic;
    // A step that the rules refuse is never sent, and must not hold up the mail that led to it.
    if deal.deal.clone().apply(Side::Me, step.clone(), db.now).is_err() {
        return Ok(());
    }
    let message = messaging::post(cx, db, &cx.person_at(&deal.peer), &deal.peer, &deal.message(step).write())?;
    if is_mandated && let Some(mandate) = &deal.mandate {
        db.tie_to_mandate(message.position, mandate)?;
    }
    let mut moved = stored(db, deal.key)?;
    moved.deal.explain(why);
    db.save_deal(&mut moved)?;
    db.save_deal_note(message.position, &DealNote { why: Some(why), ..deal_note_of(&message).unwrap_or_default() })
}

pub struct Automatic {
    step: Step,
    why: MoveReason,
    /// Otherwise the protocol requires it, and no revocation takes it back.
    is_mandated: bool,
}

pub enum Next {
    Take(Automatic),
    /// The terms are for the user to judge.
    BeyondDefaults,
    Nothing,
}

pub fn next_step(cx: &Context, db: &Db, deal: &DealRecord) -> Result<Next> {
    let required = |step, why| Next::Take(Automatic { step, why, is_mandated: false });
    if deal.has_failed_message || db.is_blocked(&deal.peer)? {
        return Ok(Next::Nothing);
    }
    if deal.is_payment_due_to_me() {
        let unsent = db.payment_code()?.filter(|code| deal.payment_code() != Some(code));
        return Ok(unsent.map_or(Next::Nothing, |code| required(Step::PaymentCode { code }, MoveReason::PaymentIsDue)));
    }
    if !deal.is_before_order() {
        return Ok(Next::Nothing);
    }
    if let Some((ending, why)) = reason_to_leave(db, deal)? {
        return Ok(required(Step::Decline { reason: Some(ending) }, why));
    }
    if deal.held_until.is_some() {
        return Ok(Next::Nothing);
    }
    let Some(mandate) = deal.running_mandate(db.now) else {
        return Ok(Next::Nothing);
    };
    let decision = decide(mandate, &deal.listing, deal, &counterparty(cx, db, mandate, deal)?, db.now);
    Ok(match (decision.step(deal), decision) {
        (Some(step), Decision { why, .. }) => Next::Take(Automatic { step, why, is_mandated: true }),
        (None, Decision { why: MoveReason::BeyondDefaults, .. }) => Next::BeyondDefaults,
        (None, _) => Next::Nothing,
    })
}

fn counterparty(cx: &Context, db: &Db, mandate: &MandateRecord, deal: &DealRecord) -> Result<Counterparty> {
    let person = cx.person_at(&deal.peer);
    let mut others = Vec::new();
    for address in &person.addresses {
        others.extend(db.deals_under_with(&mandate.id, &deal.listing, address)?);
    }
    others.retain(|other| other.key != deal.key);
    others.sort_by_key(|other| other.version);
    Ok(Counterparty {
        may_pay_after: person.contact.is_some() && db.payment_code()?.is_some(),
        other_deals: others.into_iter().map(|other| other.deal).collect(),
    })
}

fn reason_to_leave(db: &Db, deal: &DealRecord) -> Result<Option<(Ending, MoveReason)>> {
    if !deal.is_on_my_listing() {
        let rivals = deal.running_mandate(db.now).map(|it| db.deals_under(&it.id)).transpose()?.unwrap_or_default();
        let has_lost = chosen(&rivals).is_some_and(|key| key != deal.key);
        return Ok(has_lost.then_some((Ending::BoughtElsewhere, MoveReason::BoughtElsewhere)));
    }
    if stock::is_sold_out(db, &deal.listing)? {
        return Ok(Some((Ending::SoldOut, MoveReason::SoldOut)));
    }
    let is_unlisted = deal.state().is_haggling() && db.listing(&deal.listing.id)?.is_none();
    Ok(is_unlisted.then_some((Ending::Unlisted, MoveReason::Unlisted)))
}

/// An unsaved deal on someone else's listing.
pub fn new_deal(db: &Db, listing: &Listing, mandate: Option<MandateRecord>) -> DealRecord {
    let deal = Deal::new(DealId::new(fastrand::u32(..)), listing, listing.owner.clone());
    DealRecord::new(deal, listing.clone(), mandate, db.now)
}

/// Saves a deal on someone else's listing. The list of conversations then calls a stranger what they claim there.
pub fn save_opened(db: &Db, deal: &mut DealRecord) -> Result<()> {
    let claim = db.seen_listing(&deal.peer, &deal.listing.id)?.map(|found| found.owner_name);
    if let Some(name) = claim.filter(|name| !name.is_empty()) {
        db.set_claimed_name(&deal.peer, &name)?;
    }
    db.save_deal(deal)
}
