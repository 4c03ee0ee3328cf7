//! Listings and the payment code.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::Grant;
use crate::error::{Error, Result};
use crate::market;
use crate::market::rules::{Currency, Delivery, ListingKind, Price, PriceRange};
use crate::market::wire::Listing;
use crate::market::{ApprovalRequest, FoundListing, NewListing, OwnListing, Relisted};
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
        Page::of(&market::own_listings(cx)?, None, None, |own| Ok(own.clone()))
    }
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
    const RIGHT: Right = Right::WriteAll;
    const EFFECT: Effect = Effect::Reads;
    type Output = MarketResults;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        checked_limit(self.limit)?;
        let mut search = market::search(cx, &self.query.unwrap_or_default(), self.kind)?;
        let start = self.offset.unwrap_or(0) as usize;
        if let Some(page) = search.found.get_mut(start..) {
            market::fetch_full_listings(cx, page)?;
        }
        let listings = Page::of(&search.found, self.offset, self.limit, |found| Ok(found.clone()))?;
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
    /// Nothing was done: the request waits for the user under this id, which `approvals.get` takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<String>,
    /// Why the directory does not show the change yet. It is saved, and tried again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_up: Option<String>,
}

impl From<Relisted> for ListingChanged {
    fn from(Relisted { listing, held_up }: Relisted) -> Self {
        Self { listing, request_id: None, approval: None, held_up }
    }
}

/// Publishes a listing, unless the very same one is up already.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketPost {
    pub kind: ListingKind,
    pub title: String,
    pub description: String,
    /// Give this or `priceRange`.
    pub price_cents: Option<Price>,
    pub price_range: Option<PriceRange>,
    /// CNY unless given.
    pub currency: Option<Currency>,
    pub delivery: Vec<Delivery>,
    /// Needed for `offline`: a district, not an address.
    pub region: Option<String>,
    /// 1 unless given.
    pub quantity: Option<u32>,
    /// For a service, in place of `quantity`.
    pub unlimited: Option<bool>,
    /// What a wanted listing will not do without: at most 5, of 60 characters each.
    pub conditions: Option<Vec<String>>,
}

impl Operation for MarketPost {
    const NAME: &str = "market.post";
    const RIGHT: Right = Right::Ask(Grant::Market);
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = ListingChanged;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let Self { kind, title, description, currency, delivery, region, quantity, unlimited, .. } = self;
        let price = match (self.price_cents, self.price_range) {
            (Some(price), None) => price.into(),
            (None, Some(range)) => range,
            _ => return Err(Error::in_field("priceCents", phrase!("trade.price_or_range"))),
        };
        let conditions = self.conditions.unwrap_or_default();
        let quantity = match (quantity, unlimited) {
            (Some(_), Some(true)) => return Err(Error::in_field("unlimited", phrase!("trade.unlimited_or_quantity"))),
            (None, Some(true)) => None,
            _ => quantity.or(Some(1)),
        };
        let currency = currency.unwrap_or_default();
        let new = NewListing { kind, title, description, price, currency, delivery, region, quantity, conditions };
        let listing = market::draft_listing(cx, new)?;
        // A crash before its key is stored lets this run again.
        let is_the_same = |own: &Listing| *own == Listing { id: own.id.clone(), ..listing.clone() };
        let own = market::own_listings(cx)?;
        if let Some(up) = own.into_iter().find(|own| !own.is_sold_out && is_the_same(&own.listing)) {
            return Ok(ListingChanged { listing: up.listing, request_id: None, approval: None, held_up: None });
        }
        if cx.has_grant(Grant::Market)? {
            return Ok(market::post_listing(cx, &listing)?.into());
        }
        let request_id = market::request_approval(cx, &ApprovalRequest::Post(listing.clone()))?;
        Ok(ListingChanged {
            listing,
            request_id: Some(request_id),
            approval: Some(request_id.to_string()),
            held_up: None,
        })
    }
}

/// Takes a listing down.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarketUnlist {
    pub id: String,
}

impl Operation for MarketUnlist {
    const NAME: &str = "market.unlist";
    const RIGHT: Right = Right::Ask(Grant::Market);
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = ListingChanged;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        cx.require_everyone(Self::NAME)?;
        cx.ask(Grant::Market, || {
            let mut own = market::own_listings(cx)?.into_iter().map(|own| own.listing);
            let listing = own.find(|listing| listing.id.as_str() == self.id.trim());
            let listing = listing.ok_or_else(|| super::unknown(&self.id, "id"))?;
            let headline = phrase!("approval.unlist", title = listing.title);
            Ok(crate::profile::ApprovalRequest::new(Self::NAME, serde_json::json!({ "id": listing.id }), headline))
        })?;
        Ok(market::unlist(cx, &self.id)?.into())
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
        Ok(PaymentCode { code: market::set_payment_code(cx, &self.code)? })
    }
}
