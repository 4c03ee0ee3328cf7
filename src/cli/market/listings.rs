//! `market post`, `listings`, `unlist`, `search` and `payment-code`.

use serde_json::{Value, json};

use super::arguments::Post;
use crate::cli::Cli;
use crate::error::{Error, ErrorCode, Result};
use crate::i18n::Key;
use crate::market::rules::{Currency, Delivery, Ending, Listing, ListingKind, Price};
use crate::market::{FoundListing, NewListing, OwnListing, Relisted};
use crate::{market, text};

impl Cli {
    pub(super) fn post_listing(&self, post: Post) -> Result<()> {
        let Post { kind, title, description, price, currency, delivery, region, quantity } = post;
        let currency = currency.as_deref().map(Currency::parse).transpose()?.unwrap_or_default();
        let price = Price::parse(&price, &currency)?;
        let quantity = quantity_in(quantity.as_deref())?;
        let new = NewListing { kind, title, description, price, currency, delivery, region, quantity };
        let listing = market::draft_listing(&self.cx, new)?;
        self.console.insist(&market::listing_summary(&self.cx, &listing)?.join("\n"))?;
        self.report_relisting(self.with_server(|| market::post_listing(&self.cx, &listing))?, key!("trade.posted"))
    }

    pub(super) fn unlist(&self, id: &str) -> Result<()> {
        self.report_relisting(self.with_server(|| market::unlist(&self.cx, id))?, key!("trade.unlisted"))?;
        self.send_moves()
    }

    fn report_relisting(&self, Relisted { listing, held_up }: Relisted, done: Key) -> Result<()> {
        let line = if held_up.is_some() { key!("trade.listing") } else { done };
        self.console.result(|| json!(listing), || [tr!(line, title = listing.title, id = listing.id)])?;
        if let Some(reason) = held_up {
            Err(Error::new(ErrorCode::Queued, reason))?;
        }
        Ok(())
    }

    pub(super) fn own_listings(&self) -> Result<()> {
        let json = |own: &OwnListing| with(json!(own.listing), "sold_out", own.is_sold_out);
        let row = |OwnListing { listing, is_sold_out }: &OwnListing| {
            let stock = if *is_sold_out { Ending::SoldOut.label_on(listing.kind) } else { stock(listing) };
            [row(listing), vec![stock]].concat()
        };
        self.console.list(&market::own_listings(&self.cx)?, json, row, &tr!("trade.no_listings"))
    }

    pub(super) fn search_market(&self, words: &str, kind: Option<ListingKind>) -> Result<()> {
        let search = self.with_server(|| {
            let mut search = market::search_market(&self.cx, words, kind)?;
            market::fetch_full_listings(&self.cx, &mut search.found).map(|()| search)
        })?;
        let json = |found: &FoundListing| {
            with(with(json!(found.listing), "owner_name", found.owner_name.as_str()), "full", found.is_full)
        };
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
            let headings = text::columns(search.found.iter().map(row)).into_iter();
            headings.zip(&search.found).flat_map(|(heading, found)| {
                let description = text::inert_line(&found.listing.description);
                let details = (!description.is_empty()).then(|| format!("  {}", text::cut(&description, 200)));
                [heading].into_iter().chain(details)
            })
        };
        self.console.result(|| search.found.iter().map(json).collect::<Vec<_>>(), lines)?;
        if search.suggests_wanted {
            self.console.note(&tr!("trade.post_wanted"));
        } else if !self.console.json {
            self.console.note(&tr!(if search.found.is_empty() {
                key!("trade.nothing_found")
            } else {
                key!("trade.how_to_deal")
            }));
        }
        self.console.warn_if(search.stopped_early);
        Ok(())
    }

    pub(super) fn set_payment_code(&self, typed: &str) -> Result<()> {
        let code = market::set_payment_code_from(&self.cx, typed)?;
        self.console.result(|| json!({ "code": code }), || [tr!("trade.code_saved", code = code)])?;
        self.send_moves()
    }

    /// Looks in the directory only for a listing that is not known yet.
    pub(super) fn listing_called(&self, id: &str) -> Result<Listing> {
        market::find_known_listing(&self.cx, id)?
            .map_or_else(|| self.with_server(|| market::find_listing(&self.cx, id)), Ok)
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
        listing.price.shown(&listing.currency),
        ways.collect::<Vec<_>>().join(" · "),
    ]
}

fn stock(listing: &Listing) -> String {
    listing.quantity.map_or_else(|| tr!("listings.unlimited"), |count| tr!("listings.quantity", count = count))
}

fn with(mut object: Value, field: &str, value: impl Into<Value>) -> Value {
    object[field] = value.into();
    object
}
