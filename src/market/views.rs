//! Deals and mandates as programs get them.

use super::protocol::deal_note_of;
use super::rules::{Deal, DealNote, MandateRecord, Step};
use crate::api::{DealMoveView, DealNoteView, DealView, MandateTerms, MandateView};
use crate::messaging::model::Message;
use crate::profile::{Context, Person};
use crate::time::iso;

/// It holds nothing of a mandate.
pub fn deal_view(person: &Person, deal: &Deal) -> DealView {
    DealView {
        id: deal.id.clone(),
        listing_id: deal.listing_id.clone(),
        title: deal.title.clone(),
        peer: deal.peer.clone(),
        contact: person.saved_name(),
        role: deal.role,
        state: deal.state(),
        round: deal.round(),
        terms: deal.terms(),
        currency: deal.currency.clone(),
        conditions: deal.conditions().to_vec(),
        missing_conditions: deal.missing_from(deal.conditions()),
        due: deal.next_steps().due,
        reason: deal.ending().and_then(|(_, reason)| reason),
    }
}

/// As [`deal_view`], with the deal's own peer.
pub fn deal_view_in(cx: &Context, deal: &Deal) -> DealView {
    deal_view(&cx.person_at(&deal.peer), deal)
}

pub fn deal_note_view(note: &DealNote) -> DealNoteView {
    DealNoteView {
        action: note.action,
        terms: note.step.as_ref().and_then(Step::terms).copied(),
        automatic: note.why.is_some(),
        refused: note.refusal.as_ref().map(ToString::to_string),
    }
}

/// One of a deal's messages. Its explanation can give a limit away, so it is for the user's eyes only.
pub fn deal_move_view(message: &Message) -> Option<DealMoveView> {
    let note = deal_note_of(message)?;
    Some(DealMoveView {
        note: deal_note_view(&note),
        direction: message.direction(),
        conditions: note.step.as_ref().map(Step::conditions).unwrap_or_default().to_vec(),
        explanation: note.why.map(|why| why.to_string()),
        at: iso(message.at),
    })
}

/// A mandate without its opening, limits, priority or deadline, as events show one.
pub fn public_mandate_view(record: &MandateRecord) -> MandateView {
    MandateView {
        id: record.id.clone(),
        role: record.role,
        listings: record.listings.clone(),
        state: record.state,
        private: None,
    }
}

/// All of a mandate, for the user's eyes only.
pub fn mandate_view(record: &MandateRecord) -> MandateView {
    let terms = MandateTerms {
        currency: record.currency.clone(),
        opening: record.opening,
        limits: record.limits.clone(),
        conditions: record.conditions.clone(),
        priority: record.priority.clone(),
        deadline: record.deadline.map(iso),
        started_at: iso(record.started_at),
    };
    MandateView { private: Some(terms), ..public_mandate_view(record) }
}
