//! Deals and their steps.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::Grant;
use crate::api::{DealMoveView, DealView, MessageView};
use crate::error::{Error, Result};
use crate::market::rules::{DealAction, DealKey, DealRecord, DealState, Delivery, Payment, Price, Step};
use crate::market::{Bid, Showing, Viewer, deals};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, checked_limit, entry, fitting};
use crate::profile::Context;
use crate::{market, messaging};

pub fn all() -> Vec<Entry> {
    vec![entry::<MarketDeals>(), entry::<MarketShow>(), entry::<MarketOffer>(), entry::<MarketStep>()]
}

/// Lists deals, the latest activity first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketDeals {
    /// Only those with this WHO.
    pub with: Option<String>,
    pub state: Option<DealState>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for MarketDeals {
    const NAME: &str = "market.deals";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<DealView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let with = self.with.map(|who| cx.person(&who)).transpose()?;
        let skipped = self.offset.unwrap_or(0) as usize;
        let (deals, total) = deals::some_deals(cx, with.as_ref(), self.state, skipped, checked_limit(self.limit)?)?;
        let views = deals.iter().map(|deal| Ok(market::deal_view_in(cx, deal)));
        let page = Page::starting_at(skipped, total, self.limit, views)?;
        market::note_deals_shown(cx, Viewer::of(&cx.caller), &deals[..page.items.len()], Showing::Listed)?;
        Ok(page)
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DealDetails {
    pub deal: DealView,
    /// Changes whenever the deal moves. Give it to `market.step` and `market.offer`.
    pub version: i64,
    /// In order, with those that changed nothing. The earliest are left out when they are long.
    pub moves: Vec<DealMoveView>,
    /// What the user may do now.
    pub allowed: Vec<DealAction>,
    /// The step that an agent has asked for, while the user has not answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requested: Option<DealAction>,
    /// The text of the seller's QR code, while payment is due.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payment_code: Option<String>,
}

/// Gives a deal with its moves and what may be done next.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketShow {
    /// The deal's id, or any unique part of it.
    pub id: String,
}

impl Operation for MarketShow {
    const NAME: &str = "market.show";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = DealDetails;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let deal = market::find_deal(cx, &self.id)?;
        let messages = deals::deal_messages(cx, deal.key)?;
        let mut moves: Vec<DealMoveView> =
            fitting(None, messages.iter().rev().filter_map(market::deal_move_view).map(Ok))?;
        moves.reverse();
        if !cx.caller.is_admin() {
            for it in &mut moves {
                it.explanation = None;
            }
        }
        market::note_deals_shown(cx, Viewer::of(&cx.caller), std::slice::from_ref(&deal), Showing::Fetched)?;
        Ok(DealDetails {
            deal: market::deal_view_in(cx, &deal),
            version: deal.version,
            moves,
            allowed: deal.next_steps().allowed,
            requested: deal.request.as_ref().map(|request| request.step.action()),
            payment_code: deal.code_to_pay().map(Into::into),
        })
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DealMoved {
    /// Nothing was sent: the user is asked.
    pub awaits_user: bool,
    /// Absent while a first offer awaits the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deal: Option<DealView>,
    /// The step as it is stored. `message.sent` or `message.failed` follows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<MessageView>,
    /// For a first offer that awaits the user. `market.request_answered` follows with this id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<i64>,
    /// Nothing was done: the request waits for the user under this id, which `approvals.get` takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<String>,
}

/// Opens a deal or counters in one. What is left out stays as the user last offered it, or else as the peer did.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketOffer {
    /// A deal's id, or that of a listing which `market.search` has found.
    pub id: String,
    pub price_cents: Price,
    pub days: Option<u32>,
    pub delivery: Option<Delivery>,
    pub payment: Option<Payment>,
    /// Those of the user's last offer, unless given. The user's hard conditions are added, unless this is empty.
    pub conditions: Option<Vec<String>>,
    /// From `market.show`. If the deal has moved since, nothing is done.
    pub version: Option<i64>,
    /// The round of the offer that this answers, from the deal or its event. If another stands, nothing is done.
    pub round: Option<u32>,
}

impl Operation for MarketOffer {
    const NAME: &str = "market.offer";
    const RIGHT: Right = Right::Ask(Grant::Market);
    const EFFECT: Effect = Effect::Changes;
    type Output = DealMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let Self { id, price_cents: price, days, delivery, payment, conditions, version, round } = self;
        let deal = market::deal_to_offer_in(cx, &id)?.ok_or_else(|| super::unknown(&id, "id"))?;
        let bid = Bid { price, days, delivery, payment, conditions };
        if !names_what_it_saw(&deal, version, round)?
            && market::takes_up_unshown_terms(cx, Viewer::of(&cx.caller), &deal, &bid)?
        {
            return Err(show_first(&deal));
        }
        take_or_ask(cx, &deal, bid.step_in(&deal))
    }
}

/// Takes any step of a deal but an offer.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketStep {
    /// The deal's id, or any unique part of it.
    pub id: String,
    /// Not `offer` or `payment_code`.
    pub action: DealAction,
    /// From `market.show`. If the deal has moved since, nothing is done. Without this or `round`, the step binds to the
    /// terms that this token last got from `market.show` or `market.deals`.
    pub version: Option<i64>,
    /// The round of the offer that this answers, from the deal or its event. If another stands, nothing is done.
    pub round: Option<u32>,
}

impl Operation for MarketStep {
    const NAME: &str = "market.step";
    const RIGHT: Right = Right::Ask(Grant::Market);
    const EFFECT: Effect = Effect::Changes;
    type Output = DealMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        if matches!(self.action, DealAction::Offer | DealAction::PaymentCode) {
            return Err(Error::in_field("action", phrase!("trade.not_by_step")));
        }
        let deal = market::find_deal(cx, &self.id)?;
        if !names_what_it_saw(&deal, self.version, self.round)?
            && market::has_changed_since_shown(cx, Viewer::of(&cx.caller), &deal, self.action)?
        {
            return Err(show_first(&deal));
        }
        take_or_ask(cx, &deal, deal.step(self.action)?)
    }
}

/// Whether the caller says which version or round it saw. One that no longer stands is refused.
fn names_what_it_saw(deal: &DealRecord, version: Option<i64>, round: Option<u32>) -> Result<bool> {
    if version.is_some_and(|seen| seen != deal.version) || round.is_some_and(|seen| seen != deal.round()) {
        return Err(deal.moved_since_shown());
    }
    Ok(version.is_some() || round.is_some())
}

fn show_first(deal: &DealRecord) -> Error {
    deal.moved_since_shown().and(phrase!("trade.show_first"))
}

fn take_or_ask(cx: &Context, deal: &DealRecord, step: Step) -> Result<DealMoved> {
    market::check_step(cx, deal, &step)?;
    if cx.has_grant(Grant::Market)? {
        let (deal, message) = market::take_shown_step(cx, deal, step)?;
        let deal = Some(market::deal_view_in(cx, &deal));
        let message = Some(messaging::view_in(cx, &message));
        return Ok(DealMoved { awaits_user: false, deal, message, request_id: None, approval: None });
    }
    let approval = market::request_step(cx, deal, step)?;
    let is_open = deal.key != DealKey::default();
    let deal = is_open.then(|| market::deal(cx, deal.key)).transpose()?.map(|deal| market::deal_view_in(cx, &deal));
    Ok(DealMoved {
        awaits_user: true,
        deal,
        message: None,
        request_id: approval.parse().ok(),
        approval: Some(approval),
    })
}
