//! A mandate on other people's listings, which closes one deal however many it opens.

use chrono::Duration;

use super::automatic::{new_deal, next_step, save_opened};
use crate::chat::Time;
use crate::error::Result;
use crate::market::{DealKey, DealRecord, DealState, Ending, Listing, MandateRecord, MandateState, Side};
use crate::service::Service;
use crate::store::Db;

/// How long the seller of a better listing may take to answer again before the lesser ones go on.
const HEAD_START: Duration = Duration::minutes(5);

impl Service {
    /// Keeps a mandate on other people's listings to one purchase: it haggles with all until one agrees, then leaves
    /// the others, and goes back to them if that one falls through.
    pub(super) fn pursue(&self, db: &Db, mandate: &MandateRecord) -> Result<()> {
        let deals = db.deals_under(&mandate.id)?;
        if chosen(&deals).is_none() {
            for listing in &mandate.subjects {
                let last = deals.iter().rfind(|it| it.listing.id == listing.id && it.listing.owner == listing.owner);
                if last.is_none_or(|deal| deal.ending() == Some((Side::Me, Some(Ending::BoughtElsewhere)))) {
                    self.open_by_mandate(db, mandate, listing)?;
                }
            }
        }
        // The second pass leaves those that were answered before another was accepted.
        deals.iter().chain(&deals).try_for_each(|deal| self.advance(db, deal.key))?;
        let states: Vec<_> = db.deals_under(&mandate.id)?.iter().map(|deal| deal.state()).collect();
        let has_bought = states.iter().any(|state| state.holds_stock() && *state != DealState::Ordered);
        if has_bought || states.iter().all(|state| state.has_ended()) {
            self.stop_mandate(db, mandate.clone(), MandateState::Finished)?;
        }
        Ok(())
    }

    fn open_by_mandate(&self, db: &Db, mandate: &MandateRecord, listing: &Listing) -> Result<()> {
        let mut deal = new_deal(db, listing, Some(mandate.clone()));
        if let Some(automatic) = next_step(db, &deal)? {
            save_opened(db, &mut deal)?;
            self.post_automatic(db, &deal, automatic)?;
        }
        Ok(())
    }
}

/// The one among a mandate's deals that it buys.
pub(super) fn chosen(deals: &[DealRecord]) -> Option<DealKey> {
    let ordered = deals.iter().find(|deal| deal.state().holds_stock());
    ordered.or_else(|| deals.iter().find(|deal| deal.state() == DealState::Agreed)).map(|deal| deal.key)
}

/// Until when their offer waits, because a seller whom the user likes better is answering too.
pub(super) fn held_until(db: &Db, deal: &DealRecord) -> Result<Option<Time>> {
    let is_answerable = deal.is_my_turn() && deal.state() == DealState::Negotiating;
    let Some(mandate) = deal.running_mandate(db.now).filter(|it| is_answerable && it.subjects.len() > 1) else {
        return Ok(None);
    };
    let mut better = db.deals_under(&mandate.id)?;
    better.retain(|it| it.state() == DealState::Negotiating && mandate.rank(&it.listing) < mandate.rank(&deal.listing));
    let until = better.iter().filter_map(|it| it.last_offer(Side::Peer)).map(|offer| offer.at + HEAD_START).max();
    Ok(until.filter(|until| *until > db.now))
}

/// The running mandates in which an offer has waited long enough.
pub(super) fn done_waiting(db: &Db) -> Result<Vec<MandateRecord>> {
    let mut found = Vec::new();
    for mandate in db.running_mandates()?.into_iter().filter(|it| it.subjects.len() > 1) {
        if db.deals_under(&mandate.id)?.iter().any(|deal| deal.held_until.is_some_and(|until| until <= db.now)) {
            found.push(mandate);
        }
    }
    Ok(found)
}
