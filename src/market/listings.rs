//! The user's own listings. Each change is stored first, and then taken to the directory.

use super::rules::line::MAX_LISTINGS;
use super::rules::{Currency, Delivery, Listing, ListingId, ListingKind, PriceRange};
use super::stock;
use super::store::listings::OwnListing;
use crate::directory::not_updated;
use crate::error::{Error, ErrorCode, Result};
use crate::profile::Context;
use crate::profile::database::StateKey;
use crate::{directory, text};

/// What the user gives for a listing.
#[derive(Debug, Clone)]
pub struct NewListing {
    pub kind: ListingKind,
    pub title: String,
    pub description: String,
    pub price: PriceRange,
    pub currency: Currency,
    pub delivery: Vec<Delivery>,
    pub region: Option<String>,
    /// `None` is unlimited.
    pub quantity: Option<u32>,
    /// For a wanted listing.
    pub conditions: Vec<String>,
}

/// A listing that has been posted or taken down.
#[derive(Debug, Clone)]
pub struct Relisted {
    pub listing: Listing,
    /// Says that the directory does not show the change yet, and why. It is tried again whenever the client polls.
    pub held_up: Option<String>,
}

/// Those that have not been taken down, oldest first.
pub fn own_listings(cx: &Context) -> Result<Vec<OwnListing>> {
    cx.read(|db| db.own_listings())
}

/// The listing for the user to confirm, unless it is wrong or there is no room for it. Nothing is stored.
pub fn draft_listing(cx: &Context, new: NewListing) -> Result<Listing> {
    let NewListing { kind, title, description, price, currency, delivery, region, quantity, conditions } = new;
    let range = Some(price);
    let (price, _) = price.ends_for(kind);
    let id = ListingId::new(fastrand::u32(..));
    let owner = cx.identity()?.openid.clone();
    let listing =
        Listing { id, kind, title, description, price, range, currency, delivery, region, quantity, conditions, owner }
            .checked()?;
    check_room_for(cx, &listing)?;
    Ok(listing)
}

/// What posting it means, in lines for the user to confirm.
pub fn listing_summary(cx: &Context, listing: &Listing) -> Result<Vec<String>> {
    let Listing { kind, title, description, delivery, region, quantity, .. } = listing;
    let quantity = quantity.map_or_else(|| tr!("listings.unlimited"), |it| tr!("listings.quantity", count = it));
    let parts = [listing.price_shown(), quantity, Delivery::labels(delivery)].into_iter().chain(region.clone());
    let entry = directory::entry_of(cx, directory::listing(cx)?.as_ref(), &[])?;
    let mut lines = vec![format!("{} · {title}", kind.label()), parts.collect::<Vec<_>>().join(" · ")];
    lines.extend(listing.conditions_shown());
    lines.extend(description.lines().map(Into::into));
    lines.extend([String::new(), tr!("listings.is_public", name = entry.own_tags().next().unwrap_or_default())]);
    Ok(lines)
}

fn check_room_for(cx: &Context, listing: &Listing) -> Result<()> {
    let own = own_listings(cx)?;
    if own.len() >= MAX_LISTINGS {
        return Err(Error::failed(phrase!("listings.too_many", most = MAX_LISTINGS)));
    }
    let all: Vec<_> = own.iter().map(|own| &own.listing).chain([listing]).collect();
    directory::entry_of(cx, directory::listing(cx)?.as_ref(), &all)?;
    Ok(())
}

/// Publishes what the user has confirmed. Uses the network. A listing that the directory refuses is not kept.
pub fn post_listing(cx: &Context, listing: &Listing) -> Result<Relisted> {
    let _one_at_a_time = cx.lock("posting")?;
    if cx.read(|db| db.listing_ever_posted(&listing.id))?.is_some() {
        return Err(Error::failed(phrase!("listings.posted_already", id = listing.id)));
    }
    check_room_for(cx, listing)?;
    cx.write(|db| {
        db.forget_state(StateKey::FailedSearches)?;
        db.add_listing(listing)
    })?;
    match directory::relist(cx) {
        Err(error) if error.code != ErrorCode::Unavailable => {
            cx.write(|db| db.remove_listing(&listing.id))?;
            Err(error)
        }
        outcome => Ok(Relisted { listing: listing.clone(), held_up: outcome.err().as_ref().map(not_updated) }),
    }
}

/// Takes a listing down. Uses the network.
pub fn unlist(cx: &Context, id: &str) -> Result<Relisted> {
    let listing = cx.write(|db| {
        let all = db.own_listings()?;
        let id = completed(id, all.iter().map(|own| own.listing.id.as_str()));
        let own = all.iter().find(|own| own.listing.id.as_str() == id).cloned();
        let own = own.ok_or_else(|| Error::failed(phrase!("listings.not_yours", id = quoted(id))))?;
        db.unlist(&own.listing.id)?;
        stock::settle_listing(cx, db, &own.listing)?;
        Ok(own.listing)
    })?;
    Ok(Relisted { listing, held_up: directory::relist(cx).err().as_ref().map(not_updated) })
}

/// The one id that holds `part`, or else `part` itself.
pub fn completed<'a>(part: &'a str, ids: impl Iterator<Item = &'a str>) -> &'a str {
    let part = part.trim();
    let mut holding = ids.filter(|id| !part.is_empty() && id.contains(part));
    holding.next().filter(|first| holding.all(|other| other == *first)).unwrap_or(part)
}

pub fn quoted(typed: &str) -> String {
    text::cut(&text::inert_line(typed.trim()), 60).into_owned()
}
