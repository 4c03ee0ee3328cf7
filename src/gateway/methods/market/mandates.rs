//! Mandates. An agent may talk to the other side, so only the admin scope learns a limit.

use chrono::Local;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::{MandateView, MarketReportView, Scope};
use crate::error::{Error, Result};
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::gateway::methods::paging::Page;
use crate::language::when;
use crate::market;
use crate::market::rules::{Delivery, Limits, MandateRecord, Payment, Price, Term, Wishes};
use crate::market::{ApprovalRequest, mandate_view, public_mandate_view};

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<MarketMandates>(), entry::<MarketMandate>(), entry::<MarketRevoke>(), entry::<MarketReport>()]
}

/// Lists mandates, those that run first. Their terms and limits need the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketMandates {
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for MarketMandates {
    const NAME: &str = "market.mandates";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<MandateView>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Page::of(&market::mandates(call.cx)?, self.offset, self.limit, |mandate| shown(call, mandate))
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MandateStarted {
    #[serde(skip_serializing_if = "Option::is_none")]
    mandate: Option<MandateView>,
    /// In place of `mandate`: the user is asked, and `market.request_answered` follows with this id.
    #[serde(skip_serializing_if = "Option::is_none")]
    request_id: Option<i64>,
}

/// Starts a mandate, or changes the one that runs on these listings. Without the admin scope it only asks the user to.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketMandate {
    /// The user's own, or ids that `market.search` has found. A buyer may give several, the best first, and buys one.
    listings: Vec<String>,
    /// A buyer's most, or a seller's least.
    limit_price_cents: Price,
    open_price_cents: Option<Price>,
    /// The longest that a buyer waits, or the least that a seller needs.
    limit_days: Option<u32>,
    open_days: Option<u32>,
    /// Those that are acceptable, the best first.
    delivery: Option<Vec<Delivery>>,
    payment: Option<Payment>,
    /// The most important first.
    priority: Option<Vec<Term>>,
    /// ISO 8601, or words such as “Friday 7pm”. A buyer must give it.
    until: Option<String>,
}

impl Method for MarketMandate {
    const NAME: &str = "market.mandate";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = MandateStarted;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let listings = self.listings.iter().map(|id| call.known_listing(id, "listings")).collect::<Result<Vec<_>>>()?;
        let deadline = self.until.map(|words| when::read(&words, &Local::now())).transpose();
        let wishes = Wishes {
            limits: Limits {
                price: Some(self.limit_price_cents),
                days: self.limit_days,
                delivery: self.delivery.unwrap_or_default(),
                payment: self.payment,
            },
            open_price: self.open_price_cents,
            open_days: self.open_days,
            priority: self.priority.unwrap_or_default(),
            deadline: deadline
                .map_err(|it| Error::in_field("until", Error::from(it).to_string()))?
                .map(|at| at.to_utc()),
        };
        let wishes = market::wishes_as_a_change(call.cx, &listings, wishes)?;
        let draft = market::draft_mandate(call.cx, &listings, wishes).map_err(named_as_params)?;
        Ok(match call.speaks_for_the_user() {
            true => MandateStarted {
                mandate: Some(shown(call, &market::start_mandate(call.cx, &draft)?)?),
                request_id: None,
            },
            false => MandateStarted {
                mandate: None,
                request_id: call.ask_the_user(&ApprovalRequest::Mandate(draft.into()))?,
            },
        })
    }
}

/// Stops a mandate at once. That commits the user to nothing, so they are not asked.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketRevoke {
    /// The mandate's id, or its listing's.
    id: String,
}

impl Method for MarketRevoke {
    const NAME: &str = "market.revoke";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = MandateView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        shown(call, &market::revoke_mandate(call.cx, &market::find_mandate(call.cx, &self.id)?.id)?)
    }
}

/// Says how the running mandates are getting on.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketReport {}

impl Method for MarketReport {
    const NAME: &str = "market.report";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = MarketReportView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        market::market_report(call.cx)
    }
}

fn shown(call: &Call, mandate: &MandateRecord) -> Result<MandateView> {
    Ok(if call.speaks_for_the_user() { mandate_view(mandate) } else { public_mandate_view(mandate) })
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
