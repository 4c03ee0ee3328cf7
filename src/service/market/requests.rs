//! What an agent may only ask for: a listing, a mandate or a first offer. A step in a deal waits with its deal.

use chrono::Duration;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::MandateDraft;
use crate::chat::{Event, event};
use crate::error::{Error, Result};
use crate::market::{Listing, Terms};
use crate::service::Service;
use crate::text;

const KEPT: Duration = Duration::days(1);
const MOST_WAITING: usize = 20;

#[derive(Debug, Clone, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Wish {
    Post(Listing),
    Mandate(Box<MandateDraft>),
    Offer { listing: Listing, terms: Terms, conditions: Vec<String> },
}

#[derive(Debug, Clone)]
pub struct MarketRequest {
    pub id: i64,
    pub agent: String,
    pub wish: Wish,
    /// All that approving it does, in lines that are safe for a terminal.
    pub summary: String,
}

impl Wish {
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
        let key = match self.wish {
            Wish::Post(_) => key!("trade.asks_post"),
            Wish::Mandate(_) => key!("trade.asks_mandate"),
            Wish::Offer { .. } => key!("trade.asks_offer"),
        };
        tr!(key, agent = self.agent)
    }
}

impl Service {
    /// Nothing is published, started or sent: the wish only waits for the user, for a day. Returns its id.
    pub fn request_in_market(&self, wish: &Wish, agent: &str) -> Result<i64> {
        self.write(|db| {
            db.prune_market_requests(db.now - KEPT)?;
            let id = db.add_market_request(&text::inert_line(agent), &wish.subject(), wish)?;
            if db.market_requests::<Wish>(db.now - KEPT)?.len() > MOST_WAITING {
                return Err(Error::failed(phrase!("trade.too_many_requests", most = MOST_WAITING)));
            }
            let about = json!({ "id": id, "kind": wish.kind(), "agent": agent });
            db.log(Event::new(event::MARKET_REQUESTED).with(about)).map(|()| id)
        })
    }

    /// Oldest first.
    pub fn market_requests(&self) -> Result<Vec<MarketRequest>> {
        let waiting = self.read(|db| db.market_requests(db.now - KEPT))?.into_iter();
        waiting
            .map(|(id, agent, wish)| Ok(MarketRequest { summary: self.summary_of(&wish)?, id, agent, wish }))
            .collect()
    }

    pub fn market_request(&self, id: i64) -> Result<MarketRequest> {
        let found = self.market_requests()?.into_iter().find(|request| request.id == id);
        found.ok_or_else(|| Error::failed(phrase!("trade.no_such_request", id = id)))
    }

    /// Does what the user has confirmed. A listing uses the network, and this returns why it is not published yet.
    pub fn approve_market_request(&self, id: i64) -> Result<Option<String>> {
        self.refuse_unattended()?;
        // None of these can be done twice, so a crash before the request is removed does no harm.
        let held_up = match self.market_request(id)?.wish {
            Wish::Post(listing) => self.post_listing(&listing)?.held_up,
            Wish::Mandate(draft) => self.start_mandate(&draft).map(|_| None)?,
            Wish::Offer { listing, terms, conditions } => self.make_offer(&listing, terms, conditions).map(|_| None)?,
        };
        self.settle_market_request(id, true).map(|()| held_up)
    }

    pub fn dismiss_market_request(&self, id: i64) -> Result<()> {
        self.market_request(id).and_then(|_| self.settle_market_request(id, false))
    }

    fn settle_market_request(&self, id: i64, approved: bool) -> Result<()> {
        self.write(|db| {
            db.remove_market_request(id)?;
            db.log(Event::new(event::MARKET_ANSWERED).with(json!({ "id": id, "approved": approved })))
        })
    }

    fn summary_of(&self, wish: &Wish) -> Result<String> {
        Ok(match wish {
            Wish::Post(listing) => text::inert(&self.listing_summary(listing)?.join("\n")).into_owned(),
            Wish::Mandate(draft) => draft.summary.clone(),
            Wish::Offer { listing, terms, conditions } => {
                let deal = self.deal_on(listing)?;
                self.what_it_confirms(&deal, &deal.offer(*terms, conditions.clone()))
            }
        })
    }
}
