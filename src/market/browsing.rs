//! Finding other people's listings. The directory matches only whole tags, so all are fetched and ranked here.

use std::collections::HashSet;

use super::listings::{completed, quoted};
use super::rules::{Listing, ListingId, ListingKind, Price, line, ranking};
use super::store::listings::FoundListing;
use crate::error::{Error, ErrorCode, Result};
use crate::oceanbus::OpenId;
use crate::oceanbus::directory::{Entry, MARKET_TAG};
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};
use crate::{directory, text};

/// After this many searches in a row have found nothing, a wanted listing is worth suggesting.
const SEVERAL: i64 = 3;

#[derive(Debug, Clone, Default)]
pub struct SearchResults {
    /// The best first. The user's own are among them.
    pub found: Vec<FoundListing>,
    /// Says that these may not be all, and why.
    pub stopped_early: Option<String>,
    /// This is one of several searches in a row to find nothing.
    pub suggests_wanted: bool,
}

/// Uses the network. Without words it finds everything.
pub fn search(cx: &Context, words: &str, kind: Option<ListingKind>) -> Result<SearchResults> {
    let stopped_early = fetch_listings(cx)?;
    let found = search_fetched(cx, words, kind)?;
    let is_for_goods = !words.trim().is_empty() && kind != Some(ListingKind::Wanted);
    let suggests_wanted = is_for_goods && count_search(cx, !found.is_empty())?;
    Ok(SearchResults { found, stopped_early, suggests_wanted })
}

/// Fetches every listing and remembers it. Uses the network. Returns why there may be more.
pub fn fetch_listings(cx: &Context) -> Result<Option<String>> {
    let (entries, stopped_early) = directory::fetch_tagged(cx, MARKET_TAG)?;
    cx.write(|db| {
        let mut found = HashSet::new();
        for entry in &entries {
            let listings = line::read(entry);
            found.extend(listings.iter().map(|listing| (listing.id.clone(), listing.owner.clone())));
            remember(db, entry, listings)?;
        }
        if stopped_early.is_none() {
            db.retire_seen_listings(&found)?;
        }
        db.prune_seen_listings()
    })?;
    Ok(stopped_early)
}

/// Searches what was last fetched.
pub fn search_fetched(cx: &Context, words: &str, kind: Option<ListingKind>) -> Result<Vec<FoundListing>> {
    let mut seen = cx.read(|db| db.seen_listings())?;
    seen.retain(|found| kind.is_none_or(|kind| kind == found.listing.kind));
    Ok(ranking::rank(words, seen, |found| &found.listing))
}

/// Notes how a search for something to buy went. Returns whether to suggest posting a wanted listing.
pub fn count_search(cx: &Context, has_found: bool) -> Result<bool> {
    cx.write(|db| {
        if has_found {
            db.forget_state(StateKey::FailedSearches)?;
            return Ok(false);
        }
        Ok(db.raise(StateKey::FailedSearches)? >= SEVERAL)
    })
}

/// A contact's name. A stranger who owns the listing is also called what they claim in the directory, marked as
/// a claim. Safe for a terminal.
pub fn peer_name(cx: &Context, peer: &OpenId, listing: &Listing) -> String {
    let person = cx.person_at(peer);
    if person.contact.is_some() {
        return person.name();
    }
    match seen_listing(cx, peer, &listing.id) {
        Ok(Some(found)) if !found.owner_name.is_empty() => {
            format!("{} {}", tr!("chats.claimed", name = text::cut(&found.owner_name, 24)), person.name())
        }
        Ok(_) => person.name(),
        Err(error) => {
            tracing::warn!(%error, "cannot read the name that a listing's owner claims");
            person.name()
        }
    }
}

/// What is known of someone's listing now.
pub fn seen_listing(cx: &Context, owner: &OpenId, id: &ListingId) -> Result<Option<FoundListing>> {
    cx.read(|db| db.seen_listing(owner, id))
}

/// The user's own listing or someone else's, as `ID` or `ID@OWNER`. An unknown one is looked for over the network.
pub fn find_listing(cx: &Context, typed: &str) -> Result<Listing> {
    if let Some(listing) = find_known_listing(cx, typed)? {
        return Ok(listing);
    }
    fetch_listings(cx)?;
    if let Some(listing) = find_known_listing(cx, typed)? {
        return Ok(listing);
    }
    // Only now, so that an id which merely holds another cannot stand in for it.
    let (own, seen) = cx.read(|db| Ok((db.own_listings()?, db.seen_listings()?)))?;
    let ids = own.iter().map(|it| &it.listing.id).chain(seen.iter().map(|it| &it.listing.id));
    find_known_listing(cx, completed(typed, ids.map(ListingId::as_str)))?.ok_or_else(|| unknown(typed))
}

/// As [`find_listing`], without the network.
pub fn find_known_listing(cx: &Context, typed: &str) -> Result<Option<Listing>> {
    let (id, owner) = typed.trim().split_once('@').unwrap_or((typed.trim(), ""));
    let id = ListingId::parse(id).ok_or_else(|| unknown(typed))?;
    let me = &cx.identity()?.openid;
    let (own, mut claims) = cx.read(|db| Ok((db.listing(&id)?, db.seen_listings_with(&id)?)))?;
    if own.is_some() && me.as_str().starts_with(owner) {
        return Ok(own);
    }
    claims.retain(|found| found.listing.owner != *me && found.listing.owner.as_str().starts_with(owner));
    if claims.len() <= 1 {
        return Ok(claims.pop().map(|found| found.listing));
    }
    let listings = claims.iter().map(|found| serde_json::to_value(&found.listing));
    let candidates = ErrorCode::NoMatch(listings.collect::<serde_json::Result<_>>()?);
    let error = Error::new(candidates, phrase!("listings.claimed_twice", count = claims.len(), id = id));
    Err(claims.iter().take(10).fold(error, |error, FoundListing { listing, owner_name, .. }| {
        error.and(format!("  {id}@{}  {}  {}", listing.owner, quoted(owner_name), quoted(&listing.title)))
    }))
}

/// What others ask for things like this one, among the listings last fetched.
pub fn comparable_prices(cx: &Context, listing: &Listing) -> Result<Vec<Price>> {
    let seen = cx.read(|db| db.seen_listings())?;
    let me = &cx.identity()?.openid;
    let others = seen.iter().map(|found| &found.listing).filter(|other| other.owner != *me);
    Ok(ranking::comparable_prices(listing, others))
}

fn unknown(typed: &str) -> Error {
    Error::failed(phrase!("listings.unknown", id = quoted(typed)))
}

fn remember(db: &Db, entry: &Entry, listings: Vec<Listing>) -> Result<()> {
    let name = entry.own_tags().find(|tag| *tag != MARKET_TAG).unwrap_or_default();
    let owner_name = text::cut(&text::inert_line(name), 60).into_owned();
    for listing in listings {
        let fetched = db.seen_listing(&listing.owner, &listing.id)?.filter(|seen| seen.is_full);
        let mut known = db.listing(&listing.id)?.into_iter().chain(fetched.map(|seen| seen.listing));
        let full = known.find(|full| full.owner == listing.owner && line::agrees(&listing, full));
        let is_full = full.is_some();
        let owner_name = owner_name.clone();
        db.save_seen_listing(&FoundListing { listing: full.unwrap_or(listing), owner_name, is_full })?;
    }
    Ok(())
}
