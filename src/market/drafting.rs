//! A mandate before the user has confirmed it, and all that they are shown of it.

use chrono::{Local, Utc};

use super::mandates::running_on;
use super::rules::{Listing, Mandate, MandateId, MandateInput, Role, line};
use super::wire::distinct;
use super::{browsing, payment_code};
use crate::error::{Error, Result};
use crate::language::when;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;

/// A mandate that waits for the user's confirmation.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MandateDraft {
    pub mandate: Mandate,
    pub listings: Vec<Listing>,
    /// Those that run on any of the listings. The first keeps its id and deals, and takes the new terms.
    pub replaces: Vec<MandateId>,
    /// All of it in plain words, in lines that are safe for a terminal.
    pub summary: String,
}

/// Checks the input and fills in the rest. To change a mandate, draft another on its listings.
pub fn draft_mandate(cx: &Context, listings: &[Listing], input: MandateInput) -> Result<MandateDraft> {
    draft_mandate_from(cx, listings, input, fastrand::u64(..))
}

/// For a caller who names only what is to change: the rest stays as in the mandate that runs on these listings.
pub fn fill_in_from_running(cx: &Context, listings: &[Listing], mut input: MandateInput) -> Result<MandateInput> {
    for listing in listings {
        if let Some(running) = cx.read(|db| running_on(db, listing))? {
            input.fill_in_from(&running);
        }
    }
    Ok(input)
}

/// The same input and `random` give the same mandate.
pub fn draft_mandate_from(cx: &Context, given: &[Listing], input: MandateInput, random: u64) -> Result<MandateDraft> {
    let mut listings: Vec<Listing> = Vec::new();
    for listing in given {
        if !listings.iter().any(|it| it.id == listing.id && it.owner == listing.owner) {
            listings.push(cx.read(|db| as_known_now(db, listing))?);
        }
    }
    let mut mandate = Mandate::draft(input, &listings, &cx.identity()?.openid, random, Utc::now())?;
    let replaces = cx.read(|db| overlapping(db, &listings))?;
    mandate.id = replaces.first().cloned().unwrap_or(mandate.id);
    let summary = mandate_summary(cx, &mandate, &listings, &replaces)?;
    Ok(MandateDraft { mandate, listings, replaces, summary })
}

fn mandate_summary(cx: &Context, mandate: &Mandate, listings: &[Listing], replaces: &[MandateId]) -> Result<String> {
    let role = mandate.role;
    let heading = match (role, mandate.is_on_my_listing) {
        (Role::Buyer, true) => key!("mandating.summary.buyer_own"),
        (Role::Buyer, false) => key!("mandating.summary.buyer_other"),
        (Role::Seller, true) => key!("mandating.summary.seller_own"),
        (Role::Seller, false) => key!("mandating.summary.seller_other"),
    };
    let mut lines = vec![tr!(heading)];
    for listing in listings {
        let owner = (!mandate.is_on_my_listing).then(|| browsing::peer_name(cx, &listing.owner, listing));
        let parts = [listing.title.clone(), listing.price_shown()].into_iter().chain(owner);
        lines.push(format!("  {}", parts.collect::<Vec<_>>().join(" · ")));
        if !mandate.is_on_my_listing && !listing.conditions.is_empty() {
            lines.push(tr!("mandating.summary.grants", conditions = listing.conditions.join("; ")));
        }
    }
    lines.push(tr!("mandating.summary.opening", terms = mandate.opening.shown(&mandate.currency)));
    lines.push(tr!("mandating.summary.limits", limits = mandate.limits_shown()));
    let hard = mandate.hard_conditions(listings);
    if !hard.is_empty() {
        lines.push(tr!("mandating.summary.conditions", conditions = hard.join("; ")));
    }
    lines.push(tr!("mandating.summary.priority", order = mandate.priority_shown()));
    lines.push(match mandate.deadline {
        Some(at) => {
            let time = when::show(&at.with_timezone(&Local).fixed_offset(), &Local::now());
            tr!("mandating.summary.until", time = time)
        }
        None => tr!("mandating.summary.until_revoked"),
    });
    if mandate.is_on_my_listing && listings.iter().any(|listing| !mandate.allows_price(listing.price)) {
        lines.push(tr!("mandating.summary.past_listed_price"));
    } else if mandate.is_on_my_listing && listings.iter().any(|listing| !mandate.allows_price(listing.far_price())) {
        lines.push(tr!("mandating.summary.inside_range"));
    }
    if !mandate.is_on_my_listing && listings.iter().any(|listing| mandate.allows_price(listing.price)) {
        lines.push(tr!(match role {
            Role::Buyer => key!("mandating.summary.keeps_to_listed_buyer"),
            Role::Seller => key!("mandating.summary.keeps_to_listed_seller"),
        }));
    }
    if mandate.limits.days.is_none() || (role == Role::Seller && mandate.limits.payment.is_none()) {
        lines.push(tr!("mandating.summary.defaults"));
    }
    if role == Role::Seller && payment_code::payment_code(cx)?.is_none() {
        lines.push(tr!("mandating.summary.no_payment_code"));
    }
    let under_way: usize = cx.read(|db| listings.iter().map(|it| Ok(db.deals_before_order(it)?.len())).sum())?;
    if under_way > 0 {
        lines.push(tr!("mandating.summary.under_way", count = under_way));
    }
    lines.extend(replaces.iter().map(|id| tr!("mandating.summary.replaces", id = id)));
    lines.push(tr!(match role {
        Role::Buyer => key!("mandating.summary.powers_buyer"),
        Role::Seller => key!("mandating.summary.powers_seller"),
    }));
    Ok(lines.iter().map(|line| text::inert(line)).collect::<Vec<_>>().join("\n"))
}

/// The user may have taken a while to confirm.
pub fn check_still_stands(db: &Db, draft: &MandateDraft) -> Result<()> {
    if draft.mandate.has_expired(db.now) {
        return Err(Error::in_field("until", phrase!("deal_mandate.past_deadline")));
    }
    let mut is_stale = overlapping(db, &draft.listings)? != draft.replaces;
    for listing in &draft.listings {
        is_stale |=
            if draft.mandate.is_on_my_listing { db.listing(&listing.id)?.is_none() } else { has_changed(db, listing)? };
    }
    if is_stale { Err(Error::failed(phrase!("mandating.stale"))) } else { Ok(()) }
}

/// Whether its owner has since put something else under this listing's id. A title may only have been cut short.
pub fn has_changed(db: &Db, shown: &Listing) -> Result<bool> {
    let now = as_known_now(db, shown)?;
    Ok(!line::agrees(shown, &now) && !line::agrees(&now, shown))
}

/// The user's own listings never change.
fn as_known_now(db: &Db, listing: &Listing) -> Result<Listing> {
    let is_own = db.listing_ever_posted(&listing.id)?.is_some_and(|own| own.owner == listing.owner);
    if is_own {
        return Ok(listing.clone());
    }
    let seen = db.seen_listing(&listing.owner, &listing.id)?;
    Ok(seen.map_or_else(|| listing.clone(), |found| found.listing))
}

fn overlapping(db: &Db, listings: &[Listing]) -> Result<Vec<MandateId>> {
    let running: Result<Vec<_>> = listings.iter().map(|listing| running_on(db, listing)).collect();
    Ok(distinct(running?.into_iter().flatten().map(|it| it.mandate.id)))
}
