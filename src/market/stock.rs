//! Keeping the directory, the deals and the mandate of the user's own listing in line with its stock.

use super::rules::{DealState, Listing, MandateState};
use super::{automatic, describing, mandates};
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::Db;

/// For when one of its deals has moved. The others are looked at only if that took the last of the stock.
pub fn follow_deal(cx: &Context, db: &Db, listing: &Listing) -> Result<()> {
    let is_sold_out = is_sold_out(db, listing)?;
    if db.set_sold_out(&listing.id, is_sold_out)? {
        if is_sold_out {
            turn_buyers_away(cx, db, listing)?;
        } else {
            describing::tell_those_turned_away(cx, db, listing)?;
        }
    }
    let completed = db.count_deals_on(listing, |state| state == DealState::Completed)?;
    let is_over = listing.quantity.is_some_and(|all| completed >= all) || db.listing(&listing.id)?.is_none();
    if is_over && let Some(mandate) = mandates::running_on(db, listing)? {
        mandates::stop_mandate(cx, db, mandate, MandateState::Finished)?;
    }
    Ok(())
}

/// For when the listing itself or its mandate has changed.
pub fn settle_listing(cx: &Context, db: &Db, listing: &Listing) -> Result<()> {
    if is_off_the_market(db, listing)? {
        turn_buyers_away(cx, db, listing)?;
    }
    follow_deal(cx, db, listing)
}

fn turn_buyers_away(cx: &Context, db: &Db, listing: &Listing) -> Result<()> {
    for deal in &db.deals_before_order(listing)? {
        automatic::advance(cx, db, deal.key)?;
    }
    Ok(())
}

pub fn is_off_the_market(db: &Db, listing: &Listing) -> Result<bool> {
    Ok(is_sold_out(db, listing)? || db.listing(&listing.id)?.is_none())
}

pub fn is_sold_out(db: &Db, listing: &Listing) -> Result<bool> {
    let reserved = db.count_deals_on(listing, DealState::holds_stock)?;
    Ok(listing.quantity.is_some_and(|all| reserved >= all))
}
