//! What an agent may only ask for: a listing, a mandate or a first offer. A step in a deal waits with its deal.

use chrono::Duration;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::drafting::MandateDraft;
use super::rules::{Listing, Terms};
use super::{bidding, listings, mandates, orders};
use crate::api::event::Event;
use crate::api::{MarketAnswer, RequestedApproval};
use crate::error::{Error, Result};
use crate::profile::Context;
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
pub fn request_approval(cx: &Context, request: &ApprovalRequest, agent: &str) -> Result<i64> {
    cx.write(|db| {
        db.prune_market_requests(db.now - KEPT)?;
        let id = db.add_market_request(&text::inert_line(agent), &request.subject(), request)?;
        if db.market_requests::<ApprovalRequest>(db.now - KEPT)?.len() > MAX_WAITING {
            return Err(Error::failed(phrase!("trade.too_many_requests", most = MAX_WAITING)));
        }
        let about = RequestedApproval { id, kind: request.kind().to_owned(), agent: agent.to_owned() };
        db.log(Event::MarketRequested(about))?;
        Ok(id)
    })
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
    orders::refuse_unattended(cx)?;
    // None of these can be done twice, so a crash before the request is removed does no harm.
    let held_up = match request(cx, id)?.asks_for {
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
    settle(cx, id, true)?;
    Ok(held_up)
}

pub fn dismiss_request(cx: &Context, id: i64) -> Result<()> {
    // One that does not wait is refused.
    request(cx, id)?;
    settle(cx, id, false)
}

fn settle(cx: &Context, id: i64, approved: bool) -> Result<()> {
    cx.write(|db| {
        db.remove_market_request(id)?;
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
