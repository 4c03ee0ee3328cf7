//! Listings and the payment code.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::market::rules::{Currency, Delivery, ListingKind, Price};
use crate::market::wire::Listing;
use crate::market::{ApprovalRequest, NewListing, Relisted};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, checked_limit, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![
        entry::<MarketListings>(),
        entry::<MarketSearch>(),
        entry::<MarketPost>(),
        entry::<MarketUnlist>(),
        entry::<MarketSetPaymentCode>(),
    ]
}

#[derive(Serialize, JsonSchema)]
pub struct OwnListing {
    #[serde(flatten)]
    pub listing: Listing,
    /// Orders hold all of it, so it is not in the directory for now.
    pub sold_out: bool,
}

/// Lists the user's own listings, of which there are ten at most.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketListings {}

impl Operation for MarketListings {
    const NAME: &str = "market.listings";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<OwnListing>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::of(&crate::market::own_listings(cx)?, None, None, |own| {
            Ok(OwnListing { listing: own.listing.clone(), sold_out: own.is_sold_out })
        })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct FoundListing {
    #[serde(flatten)]
    pub listing: Listing,
    /// Only a claim.
    pub owner_name: String,
    /// False while only its line in the directory is known, which has no description or quantity.
    pub full: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MarketResults {
    pub listings: Page<FoundListing>,
    /// Why these may not be all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<String>,
    /// Several searches in a row have found nothing, so a wanted listing is worth suggesting.
    pub suggests_wanted: bool,
}

/// Finds listings, the best first. Each call fetches the directory and asks the first ten owners for details, which
/// spends some of the day's sends, so it needs the write scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketSearch {
    /// Everything, unless given.
    pub query: Option<String>,
    pub kind: Option<ListingKind>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for MarketSearch {
    const NAME: &str = "market.search";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Reads;
    type Output = MarketResults;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        checked_limit(self.limit)?;
        let mut search = crate::market::search_market(cx, &self.query.unwrap_or_default(), self.kind)?;
        crate::market::fetch_full_listings(
            cx,
            search.found.get_mut(self.offset.unwrap_or(0) as usize..).unwrap_or_default(),
        )?;
        let listings = Page::of(&search.found, self.offset, self.limit, |found| {
            let owner_name = found.owner_name.clone();
            let full = found.is_full;
            Ok(FoundListing { listing: found.listing.clone(), owner_name, full })
        })?;
        Ok(MarketResults { listings, incomplete: search.stopped_early, suggests_wanted: search.suggests_wanted })
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListingChanged {
    pub listing: Listing,
    /// Nothing is published: the user is asked, and `market.request_answered` follows with this id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<i64>,
    /// Why the directory does not show the change yet. It is saved, and tried again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_up: Option<String>,
}

impl ListingChanged {
    fn of(Relisted { listing, held_up }: Relisted) -> Result<Self> {
        Ok(Self { listing: listing.clone(), request_id: None, held_up })
    }
}

/// Publishes a listing, unless the very same one is up already. Without the admin scope it only asks the user to.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketPost {
    pub kind: ListingKind,
    pub title: String,
    pub description: String,
    pub price_cents: Price,
    /// CNY unless given.
    pub currency: Option<Currency>,
    pub delivery: Vec<Delivery>,
    /// Needed for `offline`: a district, not an address.
    pub region: Option<String>,
    /// 1 unless given.
    pub quantity: Option<u32>,
    /// For a service, in place of `quantity`.
    pub unlimited: Option<bool>,
}

impl Operation for MarketPost {
    const NAME: &str = "market.post";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = ListingChanged;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let Self { kind, title, description, price_cents: price, currency, delivery, region, quantity, unlimited } =
            self;
        let quantity = match (quantity, unlimited) {
            (Some(_), Some(true)) => return Err(Error::in_field("unlimited", phrase!("trade.unlimited_or_quantity"))),
            (None, Some(true)) => None,
            _ => quantity.or(Some(1)),
        };
        let currency = currency.unwrap_or_default();
        let new = NewListing { kind, title, description, price, currency, delivery, region, quantity };
        let listing = crate::market::draft_listing(cx, new)?;
        // A crash before its key is stored lets this run again.
        let is_the_same = |own: &Listing| *own == Listing { id: own.id.clone(), ..listing.clone() };
        let mut own =
            crate::market::own_listings(cx)?.into_iter().filter(|own| !own.is_sold_out).map(|own| own.listing);
        match own.find(is_the_same) {
            Some(listing) => ListingChanged::of(Relisted { listing, held_up: None }),
            None if super::speaks_for_the_user(cx) => ListingChanged::of(crate::market::post_listing(cx, &listing)?),
            None => Ok(ListingChanged {
                listing: listing.clone(),
                request_id: super::ask_the_user(cx, &ApprovalRequest::Post(listing))?,
                held_up: None,
            }),
        }
    }
}

/// Takes a listing down. What is published is the user's to say, so this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketUnlist {
    pub id: String,
}

impl Operation for MarketUnlist {
    const NAME: &str = "market.unlist";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = ListingChanged;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        ListingChanged::of(crate::market::unlist(cx, &self.id)?)
    }
}

#[derive(Serialize, JsonSchema)]
pub struct PaymentCode {
    pub code: String,
}

/// Sets the code that buyers scan. It decides where their money goes, so this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketSetPaymentCode {
    /// The text inside the QR code, never a file.
    pub code: String,
}

impl Operation for MarketSetPaymentCode {
    const NAME: &str = "market.setPaymentCode";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = PaymentCode;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Ok(PaymentCode { code: crate::market::set_payment_code(cx, &self.code)? })
    }
}
