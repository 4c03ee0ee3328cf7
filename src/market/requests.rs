//! What an agent may only ask for: a listing, a mandate or a first offer. A step in a deal waits with its deal.

use chrono::Duration;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::drafting::MandateDraft;
use super::rules::{DealKey, DealRecord, Step};
use super::rules::{Listing, Terms};
use super::{bidding, listings, mandates, orders};
use crate::api::event::Event;
use crate::api::{ApprovalState, Grant};
use crate::api::{MarketAnswer, RequestedApproval};
use crate::error::{Error, Result};
use crate::ops::Right;
use crate::profile::Context;
use crate::profile::database::{Audit, Outcome};
use crate::text;

const KEPT: Duration = Duration::days(1);
const MAX_WAITING: usize = 20;

#[derive(Debug, Clone, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ApprovalRequest {
    Post(Listing),
    Mandate(Box<MandateDraft>),
    Offer { listing: Listing, terms: Terms, conditions: Vec<String> },
}

#[derive(Debug, Clone)]
pub struct MarketRequest {
    pub id: i64,
    pub agent: String,
    pub asks_for: ApprovalRequest,
    /// All that approving it does, in lines that are safe for a terminal.
    pub summary: String,
}

impl ApprovalRequest {
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    fn subject(&self) -> String {
        let about = match self {
            Self::Post(listing) => json!([listing.kind, listing.title]),
            Self::Mandate(draft) => draft.listings.iter().map(|listing| json!([listing.id, listing.owner])).collect(),
            Self::Offer { listing, .. } => json!([listing.id, listing.owner]),
        };
        format!("{}:{about}", self.kind())
    }
}

impl MarketRequest {
    /// Who asks for what, on one line.
    pub fn headline(&self) -> String {
        let key = match self.asks_for {
            ApprovalRequest::Post(_) => key!("trade.asks_post"),
            ApprovalRequest::Mandate(_) => key!("trade.asks_mandate"),
            ApprovalRequest::Offer { .. } => key!("trade.asks_offer"),
        };
        tr!(key, agent = self.agent)
    }
}

/// Nothing is published, started or sent: the request only waits for the user, for a day. Returns its id.
pub fn request_approval(cx: &Context, request: &ApprovalRequest) -> Result<i64> {
    cx.require_everyone(request.kind())?;
    let agent = &cx.caller.holder().unwrap_or_default();
    // Other agents read the audit log, and a mandate's summary has its limits.
    let subject = match request {
        ApprovalRequest::Mandate(_) => tr!("trade.asks_mandate", agent = agent),
        _ => summary_of(cx, request)?.replace('\n', " "),
    };
    cx.write(|db| {
        db.prune_market_requests(db.now - KEPT)?;
        let id = db.add_market_request(&text::inert_line(agent), &request.subject(), request)?;
        if db.market_requests::<ApprovalRequest>(db.now - KEPT)?.len() > MAX_WAITING {
            return Err(Error::failed(phrase!("trade.too_many_requests", most = MAX_WAITING)));
        }
        let about = RequestedApproval { id, kind: request.kind().to_owned(), agent: agent.to_owned() };
        db.log(Event::MarketRequested(about))?;
        db.audit(&Audit::new(Some(agent), Grant::Market.name(), &id.to_string(), Outcome::Asked, &subject))?;
        Ok(id)
    })
}

/// The same for a step in a deal, or the offer that opens one. Returns its id among the approvals.
pub fn request_step(cx: &Context, deal: &DealRecord, step: Step) -> Result<String> {
    match step {
        Step::Offer { terms, conditions, .. } if deal.key == DealKey::default() => {
            let request = ApprovalRequest::Offer { listing: deal.listing.clone(), terms, conditions };
            Ok(request_approval(cx, &request)?.to_string())
        }
        step => Ok(orders::request_step(cx, deal.key, step)?.approval_id().unwrap_or_default()),
    }
}

impl DealRecord {
    pub const APPROVAL_PREFIX: &str = "step_";

    /// Names the step that is asked for in the deal as it stands, so that an answer can be to nothing else.
    pub fn approval_id(&self) -> Option<String> {
        let asked = json!([self.key.0, self.version, self.request.as_ref()?.step, self.code_to_pay()]);
        let digest = blake3::hash(asked.to_string().as_bytes()).to_hex();
        Some(Self::APPROVAL_PREFIX.chars().chain(digest.chars().take(10)).collect())
    }
}

/// A new mandate is read and confirmed whole. A running one's limits are not an agent's to see or to move.
pub fn refuse_change_by_agent(cx: &Context, listings: &[Listing]) -> Result<()> {
    if cx.caller.is_admin() {
        return Ok(());
    }
    for listing in listings {
        if cx.read(|db| mandates::running_on(db, listing))?.is_some() {
            let reason = tr!("rights.no_manage", agent = cx.caller.label(), subject = "market mandate");
            return Err(cx.refuse("market.mandate", listing.id.as_str(), reason));
        }
    }
    Ok(())
}

/// Oldest first.
pub fn requests(cx: &Context) -> Result<Vec<MarketRequest>> {
    let mut waiting = Vec::new();
    for (id, agent, asks_for) in cx.read(|db| db.market_requests(db.now - KEPT))? {
        let summary = summary_of(cx, &asks_for)?;
        waiting.push(MarketRequest { id, agent, asks_for, summary });
    }
    Ok(waiting)
}

pub fn request(cx: &Context, id: i64) -> Result<MarketRequest> {
    let found = requests(cx)?.into_iter().find(|request| request.id == id);
    found.ok_or_else(|| Error::failed(phrase!("trade.no_such_request", id = id)))
}

/// Does what the user has confirmed. A listing uses the network, and this returns why it is not published yet.
pub fn approve_request(cx: &Context, id: i64) -> Result<Option<String>> {
    Right::Admin.require(cx, "market requests approve")?;
    // None of these can be done twice, so a crash before the request is removed does no harm.
    let MarketRequest { agent, asks_for, .. } = request(cx, id)?;
    let held_up = match asks_for {
        ApprovalRequest::Post(listing) => listings::post_listing(cx, &listing)?.held_up,
        ApprovalRequest::Mandate(draft) => {
            mandates::start_mandate(cx, &draft)?;
            None
        }
        ApprovalRequest::Offer { listing, terms, conditions } => {
            orders::make_offer(cx, &listing, terms, conditions)?;
            None
        }
    };
    settle(cx, id, &agent, true)?;
    Ok(held_up)
}

pub fn dismiss_request(cx: &Context, id: i64) -> Result<()> {
    settle(cx, id, &request(cx, id)?.agent, false)
}

fn settle(cx: &Context, id: i64, agent: &str, approved: bool) -> Result<()> {
    cx.write(|db| {
        db.remove_market_request(id)?;
        let state = if approved { ApprovalState::Approved } else { ApprovalState::Dismissed };
        db.audit_answer(agent, &id.to_string(), state, None)?;
        db.log(Event::MarketAnswered(MarketAnswer { id, approved }))
    })
}

fn summary_of(cx: &Context, request: &ApprovalRequest) -> Result<String> {
    Ok(match request {
        ApprovalRequest::Post(listing) => text::inert(&listings::listing_summary(cx, listing)?.join("\n")).into_owned(),
        ApprovalRequest::Mandate(draft) => draft.summary.clone(),
        ApprovalRequest::Offer { listing, terms, conditions } => {
            let deal = bidding::deal_on(cx, listing)?;
            orders::what_it_confirms(cx, &deal, &deal.offer(*terms, conditions.clone()))
        }
    })
}
