//! The user's own listings. Each change is stored first, and then taken to the directory.

use crate::error::{Error, ErrorCode, Result};
use crate::market::line::MOST_LISTINGS;
use crate::market::{Currency, Delivery, Listing, ListingId, ListingKind, Price};
use crate::service::Service;
use crate::service::directory::not_updated;
use crate::store::{Fact, OwnListing};
use crate::text;

/// What the user gives for a listing.
#[derive(Debug, Clone)]
pub struct NewListing {
    pub kind: ListingKind,
    pub title: String,
    pub description: String,
    pub price: Price,
    pub currency: Currency,
    pub delivery: Vec<Delivery>,
    pub region: Option<String>,
    /// `None` is unlimited.
    pub quantity: Option<u32>,
}

/// A listing that has been posted or taken down.
#[derive(Debug, Clone)]
pub struct Relisted {
    pub listing: Listing,
    /// Says that the directory does not show the change yet, and why. It is tried again whenever the client polls.
    pub held_up: Option<String>,
}

impl Service {
    /// Those that have not been taken down, oldest first.
    pub fn own_listings(&self) -> Result<Vec<OwnListing>> {
        self.read(|db| db.own_listings())
    }

    /// The listing for the user to confirm, unless it is wrong or there is no room for it. Nothing is stored.
    pub fn draft_listing(&self, new: NewListing) -> Result<Listing> {
        let NewListing { kind, title, description, price, currency, delivery, region, quantity } = new;
        let id = ListingId::new(fastrand::u32(..));
        let owner = self.identity()?.openid.clone();
        let listing =
            Listing { id, kind, title, description, price, currency, delivery, region, quantity, owner }.checked()?;
        self.check_room_for(&listing).map(|()| listing)
    }

    /// What posting it means, in lines for the user to confirm.
    pub fn listing_summary(&self, listing: &Listing) -> Result<Vec<String>> {
        let Listing { kind, title, description, price, currency, delivery, region, quantity, .. } = listing;
        let quantity = quantity.map_or_else(|| tr!("listings.unlimited"), |it| tr!("listings.quantity", count = it));
        let facts = [price.shown(currency), quantity, Delivery::labels(delivery)].into_iter().chain(region.clone());
        let entry = self.entry_of(self.listing()?.as_ref(), &[])?;
        let mut lines = vec![format!("{} · {title}", kind.label()), facts.collect::<Vec<_>>().join(" · ")];
        lines.extend(description.lines().map(Into::into));
        lines.extend([String::new(), tr!("listings.is_public", name = entry.own_tags().next().unwrap_or_default())]);
        Ok(lines)
    }

    fn check_room_for(&self, listing: &Listing) -> Result<()> {
        let own = self.own_listings()?;
        if own.len() >= MOST_LISTINGS {
            return Err(Error::failed(phrase!("listings.too_many", most = MOST_LISTINGS)));
        }
        let all: Vec<_> = own.iter().map(|own| &own.listing).chain([listing]).collect();
        self.entry_of(self.listing()?.as_ref(), &all)?;
        Ok(())
    }

    /// Publishes what the user has confirmed. Uses the network. A listing that the directory refuses is not kept.
    pub fn post_listing(&self, listing: &Listing) -> Result<Relisted> {
        let _one_at_a_time = self.lock("posting")?;
        if self.read(|db| db.listing_ever_posted(&listing.id))?.is_some() {
            return Err(Error::failed(phrase!("listings.posted_already", id = listing.id)));
        }
        self.check_room_for(listing)?;
        self.write(|db| {
            db.forget_fact(Fact::FailedSearches)?;
            db.add_listing(listing)
        })?;
        match self.relist() {
            Err(error) if error.code != ErrorCode::Unavailable => {
                self.write(|db| db.remove_listing(&listing.id))?;
                Err(error)
            }
            outcome => Ok(Relisted { listing: listing.clone(), held_up: outcome.err().as_ref().map(not_updated) }),
        }
    }

    /// Takes a listing down. Uses the network.
    pub fn unlist(&self, id: &str) -> Result<Relisted> {
        let listing = self.write(|db| {
            let all = db.own_listings()?;
            let id = completed(id, all.iter().map(|own| own.listing.id.as_str()));
            let own = all.iter().find(|own| own.listing.id.as_str() == id).cloned();
            let own = own.ok_or_else(|| Error::failed(phrase!("listings.not_yours", id = quoted(id))))?;
            db.unlist(&own.listing.id)?;
            self.settle_listing(db, &own.listing)?;
            Ok(own.listing)
        })?;
        Ok(Relisted { listing, held_up: self.relist().err().as_ref().map(not_updated) })
    }
}

/// The one id that holds `part`, or else `part` itself.
pub(super) fn completed<'a>(part: &'a str, ids: impl Iterator<Item = &'a str>) -> &'a str {
    let part = part.trim();
    let mut holding = ids.filter(|id| !part.is_empty() && id.contains(part));
    holding.next().filter(|first| holding.all(|other| other == *first)).unwrap_or(part)
}

pub(super) fn quoted(typed: &str) -> String {
    text::cut(&text::inert_line(typed.trim()), 60).into_owned()
}
