//! Mandates. An agent may talk to the other side, so only the admin scope learns a limit.

use chrono::Local;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::Grant;
use crate::api::{MandateView, MarketReportView};
use crate::error::{Error, Result};
use crate::language::when;
use crate::market;
use crate::market::rules::{Delivery, Limits, MandateInput, MandateRecord, Payment, Price, Term};
use crate::market::views::public_mandate_view;
use crate::market::{ApprovalRequest, drafting, mandate_view, mandates};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, checked_limit, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![entry::<MarketMandates>(), entry::<MarketMandate>(), entry::<MarketRevoke>(), entry::<MarketReport>()]
}

/// Lists mandates, those that run first. Their terms and limits need the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketMandates {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for MarketMandates {
    const NAME: &str = "market.mandates";
    const RIGHT: Right = Right::ReadAll;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<MandateView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let skipped = self.offset.unwrap_or(0) as usize;
        let (some, total) = mandates::some_mandates(cx, skipped, checked_limit(self.limit)?)?;
        Page::starting_at(skipped, total, self.limit, some.iter().map(|mandate| Ok(view_for_caller(cx, mandate))))
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MandateStarted {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mandate: Option<MandateView>,
    /// In place of `mandate`: the user is asked, and `market.request_answered` follows with this id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<i64>,
    /// Nothing was done: the request waits for the user under this id, which `approvals.get` takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<String>,
}

/// Starts a mandate, or with the admin scope changes the one that runs on these listings. No grant spares
/// the user the question.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketMandate {
    /// The user's own, or ids that `market.search` has found. A buyer may give several, the best first, and buys one.
    pub listings: Vec<String>,
    /// A buyer's most, or a seller's least.
    pub limit_price_cents: Price,
    pub open_price_cents: Option<Price>,
    /// The longest that a buyer waits, or the least that a seller needs.
    pub limit_days: Option<u32>,
    pub open_days: Option<u32>,
    /// Those that are acceptable, the best first.
    pub delivery: Option<Vec<Delivery>>,
    pub payment: Option<Payment>,
    /// What it never agrees without: at most 5, of 60 characters each. They are sent with each offer.
    pub conditions: Option<Vec<String>>,
    /// The most important first.
    pub priority: Option<Vec<Term>>,
    /// ISO 8601, or words such as “Friday 7pm”. A buyer must give it.
    pub until: Option<String>,
}

impl Operation for MarketMandate {
    const NAME: &str = "market.mandate";
    const RIGHT: Right = Right::Ask(Grant::Market);
    const EFFECT: Effect = Effect::Changes;
    type Output = MandateStarted;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let listings =
            self.listings.iter().map(|id| super::known_listing(cx, id, "listings")).collect::<Result<Vec<_>>>()?;
        let deadline = self.until.map(|words| when::read(&words, &Local::now())).transpose();
        let deadline = deadline.map_err(|refusal| Error::in_field("until", Error::from(refusal).to_string()))?;
        let input = MandateInput {
            limits: Limits {
                price: Some(self.limit_price_cents),
                days: self.limit_days,
                delivery: self.delivery.unwrap_or_default(),
                payment: self.payment,
            },
            open_price: self.open_price_cents,
            open_days: self.open_days,
            priority: self.priority.unwrap_or_default(),
            deadline: deadline.map(|at| at.to_utc()),
            conditions: self.conditions,
        };
        market::refuse_change_by_agent(cx, &listings)?;
        let input = drafting::fill_in_from_running(cx, &listings, input)?;
        let draft = market::draft_mandate(cx, &listings, input).map_err(named_as_params)?;
        if cx.caller.is_admin() {
            let mandate = market::start_mandate(cx, &draft)?;
            return Ok(MandateStarted {
                mandate: Some(view_for_caller(cx, &mandate)),
                request_id: None,
                approval: None,
            });
        }
        let request_id = market::request_approval(cx, &ApprovalRequest::Mandate(draft.into()))?;
        Ok(MandateStarted { mandate: None, request_id: Some(request_id), approval: Some(request_id.to_string()) })
    }
}

/// Stops a mandate at once. That commits the user to nothing, so they are not asked.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketRevoke {
    /// The mandate's id, or its listing's.
    pub id: String,
}

impl Operation for MarketRevoke {
    const NAME: &str = "market.revoke";
    const RIGHT: Right = Right::WriteAll;
    const EFFECT: Effect = Effect::Changes;
    type Output = MandateView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let mandate = mandates::find_mandate(cx, &self.id)?;
        let revoked = market::revoke_mandate(cx, &mandate.id)?;
        Ok(view_for_caller(cx, &revoked))
    }
}

/// Says how the running mandates are getting on.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketReport {}

impl Operation for MarketReport {
    const NAME: &str = "market.report";
    const RIGHT: Right = Right::ReadAll;
    const EFFECT: Effect = Effect::Reads;
    type Output = MarketReportView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        market::report(cx)
    }
}

pub fn view_for_caller(cx: &Context, mandate: &MandateRecord) -> MandateView {
    if cx.caller.is_admin() { mandate_view(mandate) } else { public_mandate_view(mandate) }
}

fn named_as_params(error: Error) -> Error {
    use crate::error::ErrorCode::Field;
    match error.code {
        Field("open_price") => Error::in_field("openPriceCents", error.to_string()),
        Field("open_days") => Error::in_field("openDays", error.to_string()),
        Field("limit_days") => Error::in_field("limitDays", error.to_string()),
        _ => error,
    }
}
