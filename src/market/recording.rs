//! Keeping deals in step with the messages that they come from. Ours and theirs go through the same rules.

use chrono::Duration;

use super::mandates::running_on;
use super::protocol::{deal_note_of, stored_form};
use super::rules::{Applied, Deal, DealAction, DealId, DealKey, DealNote, DealRecord, DealState, Refusal, Side, Step};
use super::views::deal_view;
use super::wire::{DealMessage, DealMove};
use crate::api::event::{Event, Warning};
use crate::api::{DealRefusal, DealView};
use crate::error::Result;
use crate::messaging::model::{Delivery, Direction, Message};
use crate::oceanbus::OpenId;
use crate::profile::Person;
use crate::profile::database::Db;

/// With the limit on rounds, this bounds the automatic answers that one person can draw out, and so their probing.
const DEALS_A_DAY: u32 = 10;

/// Plays the step in a message that is about to be stored. Returns the events that it causes.
pub fn record_step(db: &Db, person: &Person, message: &mut Message, said: &DealMessage) -> Result<Vec<Event>> {
    let mut note = DealNote::default();
    let mut events = Vec::new();
    match said {
        DealMessage::Move(step) => {
            note.action = Some(step.step.action());
            note.step = Some(step.step.clone());
            note.currency = step.currency.clone().unwrap_or_default();
            match deal_for(db, person, message, step)? {
                Ok(deal) => events = play(db, person, message, deal, step, &mut note)?,
                Err(refusal) => note.refusal = Some(refusal),
            }
        }
        DealMessage::Malformed { deal_id, action, fault, .. } => {
            let deal = deal_id.as_ref().map(|id| theirs(db, person, message, id)).transpose()?.and_then(Found::ok);
            (note.deal, note.title) = deal.map(|deal| (deal.key, deal.title.clone())).unzip();
            note.action = *action;
            note.refusal = Some(fault.clone().into());
        }
        DealMessage::Describe(_) | DealMessage::Listing(_) => return Ok(events),
    }
    if let Some(refusal) = &note.refusal {
        let deal = note.deal.map(|key| db.deal(key)).transpose()?.flatten();
        let about = DealRefusal { id: deal.map(|it| it.deal.id), action: note.action, reason: refusal.to_string() };
        events.push(Event::DealRefused(about));
    }
    message.note = Some(stored_form(&note)?);
    Ok(events)
}

pub fn has_had_enough_deals(db: &Db, peer: &OpenId) -> Result<bool> {
    Ok(db.count_deals_with(peer, Duration::days(1))? >= DEALS_A_DAY)
}

type Found = std::result::Result<DealRecord, Refusal>;

fn theirs(db: &Db, person: &Person, message: &Message, id: &DealId) -> Result<Found> {
    Ok(match db.deal_with_id(id)? {
        Some(deal) if deal.peer == *message.peer()? || person.addresses.contains(&deal.peer) => Ok(deal),
        Some(_) => Err(Refusal::ThirdParty),
        None => Err(Refusal::NoSuchDeal),
    })
}

/// The deal that the step is for, or the unsaved one that it would open.
fn deal_for(db: &Db, person: &Person, message: &Message, step: &DealMove) -> Result<Found> {
    let known = theirs(db, person, message, &step.deal_id)?;
    if !matches!(known, Err(Refusal::NoSuchDeal)) || step.step.action() != DealAction::Offer {
        return Ok(known);
    }
    let listing = match message.direction() {
        Direction::In if has_had_enough_deals(db, message.peer()?)? => {
            return Ok(Err(Refusal::TooManyDeals));
        }
        Direction::In => db.listing_ever_posted(&step.listing_id)?,
        Direction::Out => db.seen_listing(message.peer()?, &step.listing_id)?.map(|found| found.listing),
    };
    let Some(listing) = listing else { return Ok(Err(Refusal::NoSuchListing)) };
    let deal = Deal::new(step.deal_id.clone(), &listing, message.peer()?.clone());
    let mandate = running_on(db, &listing)?;
    Ok(Ok(DealRecord::new(deal, listing, mandate, db.now)))
}

fn play(
    db: &Db,
    person: &Person,
    message: &Message,
    mut deal: DealRecord,
    step: &DealMove,
    note: &mut DealNote,
) -> Result<Vec<Event>> {
    let is_new = deal.moves().is_empty();
    let outcome = apply(&mut deal, message, step);
    let mut events = Vec::new();
    if outcome.is_ok() {
        deal.request = None;
        deal.held_until = None;
        db.save_deal(&mut deal)?;
        let view = deal_view(person, &deal);
        if is_new {
            events.push(Event::DealOpened(view.clone()));
        }
        let action = step.step.action();
        events.push(event_of(action, view.clone()));
        if action == DealAction::Offer && view.state == DealState::NeedsYou {
            events.push(Event::DealNeedsYou(view));
        }
    }
    let crossing = match (&outcome, message.direction()) {
        (Ok(Applied::OverOurCancel), _) => Some(key!("dealing.our_cancel_crossed")),
        (Err(Refusal::TooLateToCancel), Direction::In) => Some(key!("dealing.their_cancel_crossed")),
        _ => None,
    };
    let warning = crossing.map(|key| tr!(key, name = person.name(), title = deal.title));
    events.extend(warning.map(|text| Event::Warned(Warning { text })));
    note.deal = Some(deal.key).filter(|key| *key != DealKey::default());
    note.currency = step.currency.clone().unwrap_or_else(|| deal.currency.clone());
    note.title = Some(deal.title.clone());
    note.refusal = outcome.err();
    Ok(events)
}

fn apply(deal: &mut DealRecord, message: &Message, step: &DealMove) -> std::result::Result<Applied, Refusal> {
    let by = if message.direction() == Direction::In { Side::Peer } else { Side::Me };
    let applied = deal.deal.receive(by, step, message.at)?;
    deal.version = message.position;
    Ok(applied)
}

fn event_of(action: DealAction, deal: DealView) -> Event {
    match action {
        DealAction::Offer => Event::DealOffered(deal),
        DealAction::Accept => Event::DealAgreed(deal),
        DealAction::Decline => Event::DealFailed(deal),
        DealAction::Order => Event::DealOrdered(deal),
        DealAction::Confirm => Event::DealConfirmed(deal),
        DealAction::Reject => Event::DealRejected(deal),
        DealAction::Cancel => Event::DealCancelled(deal),
        DealAction::PaymentCode => Event::DealPaymentRequested(deal),
        DealAction::Paid => Event::DealPaid(deal),
        DealAction::Received => Event::DealReceived(deal),
        DealAction::Delivered => Event::DealDelivered(deal),
        DealAction::Complete => Event::DealCompleted(deal),
    }
}

/// Such a step counts even if the server refuses it, or someone who blocks us could hold our stock for ever.
pub fn is_leaving(step: &Step) -> bool {
    matches!(step, Step::Decline { .. } | Step::Reject | Step::Cancel { .. })
}

/// Works a deal out again after one of our messages has failed, been queued again or been removed.
pub fn replay(db: &Db, person: &Person, mut deal: DealRecord) -> Result<()> {
    let messages = db.deal_messages(deal.key)?;
    deal.forget_moves();
    deal.version = 0;
    deal.request = None;
    deal.held_until = None;
    deal.has_failed_message = false;
    for message in &messages {
        let said = message.raw.as_deref().and_then(DealMessage::in_content);
        let (Some(note), Some(DealMessage::Move(step))) = (deal_note_of(message), said) else {
            continue;
        };
        if matches!(message.delivery, Delivery::Failed(_)) && !is_leaving(&step.step) {
            deal.has_failed_message = true;
            continue;
        }
        let refusal = apply(&mut deal, message, &step).err();
        if refusal.is_none()
            && let Some(why) = note.why
        {
            deal.deal.explain(why);
        }
        db.save_deal_note(message.position, &DealNote { refusal, ..note })?;
    }
    db.log(Event::DealRevised(deal_view(person, &deal)).about(&deal.peer, None))?;
    if messages.is_empty() { db.remove_deal(deal.key) } else { db.save_deal(&mut deal) }
}
