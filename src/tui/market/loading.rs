//! What the Market view loads, off the drawing thread.

use super::Section;
use crate::api::MarketReportView;
use crate::error::Result;
use crate::market;
use crate::market::FoundListing;
use crate::market::rules::{DealRecord, Listing, ListingKind, MandateRecord, MandateState};
use crate::profile::{Context, Person};
use crate::tui::action::Action;

#[derive(Debug, Clone, PartialEq)]
pub struct Query {
    pub section: Section,
    pub words: String,
    pub kind: Option<ListingKind>,
    /// Finding nothing means nothing yet.
    pub is_fetching: bool,
}

pub struct Loaded {
    pub is_used: bool,
    pub waiting: u32,
    pub items: Vec<Item>,
}

#[derive(Debug, Clone, Copy)]
pub enum Shortcut {
    Sell,
    Buy,
    Browse,
}

/// A row of any section.
#[derive(Clone)]
pub enum Item {
    Shortcut(Shortcut),
    Found(Box<FoundListing>),
    Deal(Box<DealEntry>),
    Own(Box<OwnEntry>),
    NewListing,
    PaymentCode(Option<String>),
    Mandate(Box<MandateEntry>),
    Report(MarketReportView),
}

#[derive(Clone)]
pub struct DealEntry {
    pub deal: DealRecord,
    pub person: Person,
    /// A stranger's comes from their listing, with the start of their address since it is only a claim.
    pub name: String,
}

#[derive(Clone)]
pub struct OwnEntry {
    pub listing: Listing,
    pub is_sold_out: bool,
    /// The one that runs.
    pub mandate: Option<MandateRecord>,
    pub deals: Vec<DealEntry>,
}

#[derive(Clone)]
pub struct MandateEntry {
    pub mandate: MandateRecord,
    pub deals: Vec<DealEntry>,
}

impl Shortcut {
    /// Its name, and a line about it.
    pub fn words(self) -> (String, String) {
        match self {
            Self::Sell => (Action::Sell.description(), tr!("bazaar.way_sell")),
            Self::Buy => (Action::Buy.description(), tr!("bazaar.way_buy")),
            Self::Browse => (tr!("bazaar.look_around"), tr!("bazaar.way_look")),
        }
    }
}

impl Item {
    pub fn shortcuts() -> Vec<Self> {
        [Shortcut::Sell, Shortcut::Buy, Shortcut::Browse].map(Self::Shortcut).into()
    }

    /// Tells it from the other rows of its section. The user's own listings and mandates go by their ids.
    pub fn key(&self) -> String {
        match self {
            Self::Shortcut(way) => format!("{way:?}"),
            Self::Found(found) => format!("{}@{}", found.listing.id, found.listing.owner),
            Self::Deal(entry) => entry.deal.key.0.to_string(),
            Self::Own(own) => own.listing.id.to_string(),
            Self::Mandate(entry) => entry.mandate.id.to_string(),
            Self::NewListing => "new".to_owned(),
            Self::PaymentCode(_) | Self::Report(_) => String::new(),
        }
    }
}

/// Without a question, only what the view's tab needs.
pub fn load(cx: &Context, question: Option<&Query>) -> Result<Loaded> {
    let is_used = market::is_used(cx)?;
    let waiting = if is_used { market::count_deals_needing_user(cx)? } else { 0 };
    let items = question.map(|question| items(cx, question)).transpose()?.unwrap_or_default();
    Ok(Loaded { is_used, waiting, items })
}

fn items(cx: &Context, Query { section, words, kind, .. }: &Query) -> Result<Vec<Item>> {
    Ok(match section {
        Section::Start => Item::shortcuts(),
        Section::Browse => {
            market::search_fetched(cx, words, *kind)?.into_iter().map(Box::new).map(Item::Found).collect()
        }
        Section::Deals => deals(cx)?.into_iter().map(|entry| Item::Deal(entry.into())).collect(),
        Section::Listings => own_listings(cx)?,
        Section::Mandates => {
            let mandates = market::mandates(cx)?;
            let mut deals = deals(cx)?;
            let entry = |mandate: MandateRecord| {
                let deals = deals.extract_if(.., |it| it.deal.mandate_id() == Some(&mandate.id)).collect();
                Item::Mandate(MandateEntry { mandate, deals }.into())
            };
            mandates.into_iter().map(entry).collect()
        }
        Section::Report => vec![Item::Report(market::report(cx)?)],
    })
}

/// Those that need the user first, and those that have ended last. A round of haggling moves no row.
fn deals(cx: &Context) -> Result<Vec<DealEntry>> {
    let mut deals = market::deals(cx)?;
    deals.sort_by_cached_key(|deal| (deal.need().is_none(), deal.state().has_ended(), std::cmp::Reverse(deal.key)));
    let entry = |deal: DealRecord| {
        let person = cx.person_at(&deal.peer);
        let listed = market::seen_listing(cx, &deal.peer, &deal.listing_id)?.filter(|_| person.contact.is_none());
        let name = listed.map_or_else(|| person.name(), |found| super::rows::claimed_name(&found));
        Ok(DealEntry { deal, person, name })
    };
    deals.into_iter().map(entry).collect()
}

fn own_listings(cx: &Context) -> Result<Vec<Item>> {
    let mandates = market::mandates(cx)?;
    let mut deals = deals(cx)?;
    let mut items = Vec::new();
    for own in market::own_listings(cx)? {
        let listing = own.listing;
        let is_sold_out = own.is_sold_out;
        let mandate = mandates.iter().find(|it| it.state == MandateState::Running && it.covers(&listing)).cloned();
        let deals = deals.extract_if(.., |it| it.deal.is_on_my_listing() && it.deal.listing_id == listing.id).collect();
        items.push(Item::Own(OwnEntry { listing, is_sold_out, mandate, deals }.into()));
    }
    items.extend([Item::NewListing, Item::PaymentCode(market::payment_code(cx)?)]);
    Ok(items)
}
