//! `market post`, `listings`, `unlist`, `search` and `payment-code`.

use super::arguments::Post;
use crate::api::Grant;
use crate::cli::Cli;
use crate::error::{Error, ErrorCode, Result};
use crate::i18n::Key;
use crate::market::ops::listings::{ListingChanged, MarketListings, MarketSearch, MarketSetPaymentCode, MarketUnlist};
use crate::market::rules::{Currency, Delivery, Ending, Listing, ListingKind, PriceRange};
use crate::market::{FoundListing, NewListing, OwnListing};
use crate::ops::Limit;
use crate::{market, text};

impl Cli {
    pub(super) fn post_listing(&self, post: Post) -> Result<()> {
        let Post { kind, title, description, price, currency, delivery, region, quantity, conditions } = post;
        let currency = currency.as_deref().map(Currency::parse).transpose()?.unwrap_or_default();
        let price = PriceRange::parse(&price, &currency)?;
        let quantity = quantity_in(quantity.as_deref())?;
        let new = NewListing { kind, title, description, price, currency, delivery, region, quantity, conditions };
        let listing = market::draft_listing(&self.cx, new)?;
        if !self.cx.has_grant(Grant::Market)? {
            return Err(Error::awaiting(market::request_approval(&self.cx, &market::ApprovalRequest::Post(listing))?));
        }
        self.console.insist(&market::listing_summary(&self.cx, &listing)?.join("\n"))?;
        let posted = self.with_server(|| market::post_listing(&self.cx, &listing))?;
        self.report_relisting(posted.into(), key!("trade.posted"))
    }

    pub(super) fn unlist(&self, id: &str) -> Result<()> {
        let unlisted = self.with_server(|| self.perform(MarketUnlist { id: id.to_owned() }))?;
        self.report_relisting(unlisted, key!("trade.unlisted"))?;
        self.send_moves()
    }

    fn report_relisting(&self, ListingChanged { listing, held_up, .. }: ListingChanged, done: Key) -> Result<()> {
        let line = if held_up.is_some() { key!("trade.listing") } else { done };
        self.console.result(|| &listing, || [tr!(line, title = listing.title, id = listing.id)])?;
        match held_up {
            Some(reason) => Err(Error::new(ErrorCode::Queued, reason)),
            None => Ok(()),
        }
    }

    pub(super) fn own_listings(&self) -> Result<()> {
        let own = self.perform(MarketListings {})?;
        let row = |OwnListing { listing, is_sold_out }: &OwnListing| {
            let stock = if *is_sold_out { Ending::SoldOut.label_on(listing.kind) } else { stock(listing) };
            [row(listing), vec![stock], Vec::from_iter(listing.conditions_shown())].concat()
        };
        self.console.list(&own.items, OwnListing::clone, row, &tr!("trade.no_listings"))
    }

    pub(super) fn search_market(&self, words: &str, kind: Option<ListingKind>) -> Result<()> {
        let search = MarketSearch { query: Some(words.to_owned()), kind, offset: None, limit: Some(Limit::All) };
        let results = self.with_server(|| self.perform(search))?;
        let found = &results.listings.items;
        let me = &self.cx.identity()?.openid;
        let row = |FoundListing { listing, owner_name, .. }: &FoundListing| {
            let owner = match self.cx.person_at(&listing.owner).contact {
                _ if listing.owner == *me => tr!("common.me"),
                Some(contact) => contact.name.clone(),
                // What they call themselves is only a claim.
                None => format!("“{}” {}", text::cut(owner_name, 20), listing.owner.short()),
            };
            [row(listing), vec![owner]].concat()
        };
        let lines = || {
            let mut lines = Vec::new();
            for (heading, found) in text::columns(found.iter().map(row)).into_iter().zip(found) {
                lines.push(heading);
                lines.extend(found.listing.conditions_shown().map(|conditions| format!("  {conditions}")));
                let description = text::inert_line(&found.listing.description);
                if !description.is_empty() {
                    lines.push(format!("  {}", text::cut(&description, 200)));
                }
            }
            lines
        };
        self.console.result(|| found, lines)?;
        if results.suggests_wanted {
            self.console.note(&tr!("trade.post_wanted"));
        } else if !self.console.json {
            let hint = if found.is_empty() { key!("trade.nothing_found") } else { key!("trade.how_to_deal") };
            self.console.note(&tr!(hint));
        }
        self.console.warn_if(results.incomplete);
        Ok(())
    }

    pub(super) fn set_payment_code(&self, typed: &str) -> Result<()> {
        let code = market::typed_payment_code(typed)?;
        self.answer(MarketSetPaymentCode { code }, |saved| vec![tr!("trade.code_saved", code = saved.code)])?;
        self.send_moves()
    }

    /// Looks in the directory only for a listing that is not known yet.
    pub(super) fn listing_called(&self, id: &str) -> Result<Listing> {
        match market::find_known_listing(&self.cx, id)? {
            Some(listing) => Ok(listing),
            None => self.with_server(|| market::find_listing(&self.cx, id)),
        }
    }
}

/// `None` is unlimited.
fn quantity_in(typed: Option<&str>) -> Result<Option<u32>> {
    match typed.map(|typed| text::fold(typed.trim())).as_deref() {
        None => Ok(Some(1)),
        Some("unlimited" | "不限") => Ok(None),
        Some(number) => number.parse().map(Some).map_err(|_| Error::usage(phrase!("trade.bad_quantity"))),
    }
}

fn row(listing: &Listing) -> Vec<String> {
    let ways = [Delivery::labels(&listing.delivery)].into_iter().chain(listing.region.clone());
    vec![
        listing.id.to_string(),
        listing.kind.label(),
        text::cut(&listing.title, 50).into(),
        listing.price_shown(),
        ways.collect::<Vec<_>>().join(" · "),
    ]
}

fn stock(listing: &Listing) -> String {
    listing.quantity.map_or_else(|| tr!("listings.unlimited"), |count| tr!("listings.quantity", count = count))
}
