//! The user's own steps. Each is checked against the rules and the stock in the transaction that queues it.

use super::automatic::{new_deal, save_opened};
use super::deals::stored;
use super::drafting::has_changed;
use super::mandates::{rule_out_resuming, running_on};
use super::protocol::{deal_key_of, deal_note_of};
use super::recording::{has_had_enough_deals, is_leaving};
use super::rules::{
    DealAction, DealKey, DealRecord, DealVersion, Delivery, Listing, Role, Side, Step, StepRequest, Terms,
};
use super::stock::is_sold_out;
use super::{automatic, browsing, mandates};
use crate::api::RequestedStep;
use crate::api::event::Event;
use crate::api::{ApprovalState, Grant};
use crate::error::{Error, Result};
use crate::messaging::model::ConversationId;
use crate::messaging::model::Message;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::profile::database::{Audit, Outcome};
use crate::{messaging, text};

/// Queues an offer on someone's listing: in the deal that is being haggled over it, or else in a new one.
pub fn make_offer(
    cx: &Context,
    listing: &Listing,
    terms: Terms,
    conditions: Vec<String>,
) -> Result<(DealRecord, Message)> {
    if listing.owner == cx.identity()?.openid {
        return Err(Error::failed(phrase!("dealing.own_listing")));
    }
    cx.write(|db| {
        mandates::stop_expired_mandates(cx, db)?;
        if has_changed(db, listing)? {
            return Err(Error::failed(phrase!("dealing.listing_changed", title = listing.title)));
        }
        let open = db.deals_before_order(listing)?.into_iter().rfind(|deal| deal.state().is_haggling());
        let mut deal = open.unwrap_or(new_deal(db, listing, running_on(db, listing)?));
        refuse_one_too_many(db, &deal)?;
        save_opened(db, &mut deal)?;
        post_step(cx, db, &deal, deal.offer(terms, conditions))
    })
}

/// Queues a step that the user has confirmed, made with `Deal::step` or `Deal::offer`. `seen` is the
/// [`DealRecord::version`] that they were shown, and the step is refused if the deal has moved since.
pub fn take_step(cx: &Context, key: DealKey, step: Step, seen: DealVersion) -> Result<(DealRecord, Message)> {
    cx.write(|db| {
        mandates::stop_expired_mandates(cx, db)?;
        let deal = stored(db, key)?;
        if deal.version != seen {
            return Err(deal.moved_since_shown());
        }
        post_step(cx, db, &deal, step)
    })
}

/// Refuses what [`take_step`] would, so that the user is not asked to confirm it.
pub fn check_step(cx: &Context, deal: &DealRecord, step: &Step) -> Result<()> {
    cx.read(|db| check(db, deal, step))
}

/// Says exactly what the user agrees to or declares by this step: with whom, for what and how much.
/// Its lines are safe for a terminal.
pub fn what_it_confirms(cx: &Context, deal: &DealRecord, step: &Step) -> String {
    let terms = step.terms().copied().or(deal.terms());
    let name = browsing::peer_name(cx, &deal.peer, &deal.listing);
    let action = step.action();
    let price = terms.map(|terms| terms.price.shown(&deal.currency)).unwrap_or_default();
    let key = match (action, deal.role) {
        (DealAction::Offer, Role::Buyer) => key!("dealing.confirms.offer_buyer"),
        (DealAction::Offer, Role::Seller) => key!("dealing.confirms.offer_seller"),
        (DealAction::Accept, Role::Buyer) => key!("dealing.confirms.accept_buyer"),
        (DealAction::Accept, Role::Seller) => key!("dealing.confirms.accept_seller"),
        (DealAction::Decline, _) => key!("dealing.confirms.decline"),
        (DealAction::Order, _) => key!("dealing.confirms.order"),
        (DealAction::Confirm, _) => key!("dealing.confirms.confirm"),
        (DealAction::Reject, _) => key!("dealing.confirms.reject"),
        (DealAction::Cancel, _) => key!("dealing.confirms.cancel"),
        (DealAction::PaymentCode, _) => key!("dealing.confirms.payment_code"),
        (DealAction::Paid, _) => key!("dealing.confirms.paid"),
        (DealAction::Received, _) => key!("dealing.confirms.received"),
        (DealAction::Delivered, _) => key!("dealing.confirms.delivered"),
        (DealAction::Complete, _) => key!("dealing.confirms.complete"),
    };
    let mut lines = vec![tr!(key, name = name, title = deal.title, price = price)];
    let binds_to_terms = step.terms().is_some() || action == DealAction::Confirm;
    if binds_to_terms && let Some(terms) = terms {
        lines.push(tr!("dealing.confirms.terms", terms = terms.shown(&deal.currency)));
        let conditions = if step.terms().is_some() { step.conditions() } else { deal.conditions() };
        lines.extend(conditions.iter().map(|it| tr!("dealing.condition", text = it)));
        lines.extend(deal.missing_from(conditions).iter().map(|it| tr!("dealing.confirms.without", text = it)));
        // An agent could find the limit by asking for one price after another.
        let mandate = deal.running_mandate(chrono::Utc::now()).filter(|_| cx.caller.is_admin());
        if mandate.is_some_and(|it| !it.allows(&terms, &deal.listing)) {
            lines.push(tr!("dealing.confirms.outside"));
        }
    }
    if action == DealAction::Paid
        && let Some(code) = deal.code_to_pay()
    {
        lines.push(tr!("dealing.confirms.code", code = code));
    }
    lines.iter().map(|line| text::inert_line(line)).collect::<Vec<_>>().join("\n")
}

/// An agent asks for a step. Nothing is sent: the deal only waits for the user to confirm or dismiss it.
pub fn request_step(cx: &Context, key: DealKey, step: Step) -> Result<DealRecord> {
    let agent = &cx.caller.holder().unwrap_or_default();
    cx.write(|db| {
        let mut deal = stored(db, key)?;
        check(db, &deal, &step)?;
        let about =
            RequestedStep { deal: super::deal_view_in(cx, &deal), action: step.action(), agent: agent.to_owned() };
        let summary = what_it_confirms(cx, &deal, &step).replace('\n', " ");
        deal.request = Some(StepRequest { agent: text::inert_line(agent).into_owned(), step });
        db.save_deal(&mut deal)?;
        db.log(Event::DealStepRequested(about).about(&deal.peer, None))?;
        db.audit(&Audit::new(Some(agent), Grant::Market.name(), deal.id.as_str(), Outcome::Asked, &summary))?;
        stored(db, key)
    })
}

pub fn dismiss_step_request(cx: &Context, key: DealKey) -> Result<()> {
    cx.write(|db| {
        let mut deal = stored(db, key)?;
        if let Some(request) = deal.request.take() {
            db.audit_answer(&request.agent, deal.id.as_str(), ApprovalState::Dismissed, None)?;
        }
        db.save_deal(&mut deal)?;
        let about = super::deal_view_in(cx, &deal);
        db.log(Event::DealRevised(about).about(&deal.peer, None))
    })
}

fn post_step(cx: &Context, db: &Db, deal: &DealRecord, step: Step) -> Result<(DealRecord, Message)> {
    cx.require_grant(Grant::Market, "market")?;
    check(db, deal, &step)?;
    if let Some(request) = &deal.request {
        let state = if request.step == step { ApprovalState::Approved } else { ApprovalState::Dismissed };
        db.audit_answer(&request.agent, deal.id.as_str(), state, None)?;
    }
    db.untie_from_mandate(deal.key)?;
    if !deal.is_on_my_listing() {
        rule_out_resuming(db, std::slice::from_ref(&deal.listing))?;
    }
    let to = ConversationId::with(&deal.peer);
    let message =
        messaging::post_settled(cx, db, &cx.person_at(&deal.peer).into(), &to, &deal.message(step).write(), None)?;
    automatic::follow_up(cx, db, deal.key)?;
    Ok((stored(db, deal.key)?, message))
}

/// A step written out by an agent would go round the user's confirmation.
pub fn refuse_raw_step_of_agent(cx: &Context) -> Result<()> {
    if !cx.caller.is_user() {
        return Err(cx.refuse("market", "send", tr!("dealing.only_the_user")));
    }
    Ok(())
}

/// Queues a failed step again, unless it is an order for what has been sold since.
pub fn retry_step(cx: &Context, db: &Db, message: &Message) -> Result<()> {
    let Some((note, key)) = deal_note_of(message).zip(deal_key_of(message)) else { return Ok(()) };
    let deal = stored(db, key)?;
    if note.action == Some(DealAction::Order) && deal.is_before_order() {
        refuse_sold_out(db, &deal)?;
    }
    db.untie_from_mandate(key)?;
    automatic::revise_deal(cx, db, message)
}

/// Undoes a discarded step. The mandate would only make its move again, so the deal is the user's from here.
pub fn discard_step(cx: &Context, db: &Db, message: &Message) -> Result<()> {
    let Some((note, key)) = deal_note_of(message).zip(deal_key_of(message)) else { return Ok(()) };
    if matches!(message.delivery, crate::messaging::model::Delivery::Failed(_))
        && note.step.as_ref().is_some_and(is_leaving)
    {
        return Ok(());
    }
    if note.why.is_some() {
        db.save_deal(&mut stored(db, key)?.under(None))?;
    }
    automatic::revise_deal(cx, db, message)
}

impl DealRecord {
    /// The refusal of a step that was confirmed on an earlier version. It gives the terms as they are now.
    pub fn moved_since_shown(&self) -> Error {
        let terms = self.terms().map(|terms| terms.shown(&self.currency));
        let conditions = self.conditions().iter().map(|it| tr!("dealing.condition", text = it));
        let parts: Vec<_> = [self.state().label()].into_iter().chain(terms).chain(conditions).collect();
        Error::failed(phrase!("dealing.changed", state = text::inert_line(&parts.join(" · "))))
    }
}

fn check(db: &Db, deal: &DealRecord, step: &Step) -> Result<()> {
    if deal.has_failed_message && !is_leaving(step) {
        return Err(Error::failed(phrase!("dealing.failed_message")));
    }
    deal.deal.clone().apply(Side::Me, step.clone(), db.now)?;
    match step {
        Step::Offer { terms, .. } | Step::Accept { terms, .. } if !deal.listing.delivery.contains(&terms.delivery) => {
            let ways = Delivery::labels(&deal.listing.delivery);
            Err(Error::in_field("delivery", phrase!("dealing.no_such_delivery", title = deal.title, ways = ways)))
        }
        Step::Offer { .. } | Step::Accept { .. } | Step::Order { .. } => refuse_sold_out(db, deal),
        _ => Ok(()),
    }
}

fn refuse_sold_out(db: &Db, deal: &DealRecord) -> Result<()> {
    if deal.is_on_my_listing() && is_sold_out(db, &deal.listing)? {
        return Err(Error::failed(phrase!("dealing.sold_out", title = deal.title)));
    }
    Ok(())
}

/// Their client would turn the deal away without an answer.
fn refuse_one_too_many(db: &Db, deal: &DealRecord) -> Result<()> {
    if deal.key == DealKey::default() && has_had_enough_deals(db, &deal.peer)? {
        return Err(Error::failed(phrase!("dealing.enough_deals")));
    }
    Ok(())
}
