//! What the user lets the client agree to. None of it ever leaves the machine.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::suggestion::{USUAL_DAYS, beyond};
use super::{Currency, Delivery, Fault, Instant, Limits, Listing, ListingId, MandateId, Price, Role, Terms};
use crate::error::{Error, Result};
use crate::market::wire::{MAX_DAYS, distinct, hard_conditions};
use crate::oceanbus::OpenId;

const MAX_LISTINGS: usize = 10;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::EnumString,
    strum::Display,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Term {
    Price,
    Days,
    Delivery,
    Payment,
}

/// What the user said, from which [`Mandate::draft`] makes the rest.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MandateInput {
    pub limits: Limits,
    pub open_price: Option<Price>,
    pub open_days: Option<u32>,
    /// Most important first. The terms that are left out follow in their usual order.
    pub priority: Vec<Term>,
    pub deadline: Option<Instant>,
    /// The hard ones. `None` if the user has not spoken of them.
    pub conditions: Option<Vec<String>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mandate {
    pub id: MandateId,
    pub role: Role,
    /// Whether it answers whoever comes to our own listing, or else opens deals on other people's.
    pub is_on_my_listing: bool,
    /// Best first.
    pub listings: Vec<ListingId>,
    pub currency: Currency,
    pub opening: Terms,
    pub limits: Limits,
    /// All four terms, most important first.
    pub priority: Vec<Term>,
    pub deadline: Option<Instant>,
    /// What it never agrees without. Unlike the limits, these are sent, with each offer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
    /// Whoever offers the price on our own listing gets it, unless the user chose an opening price.
    pub(super) honours_listed_price: bool,
    /// Varies the size of concessions, so that the limit cannot be worked out from them.
    pub(super) secret: u32,
}

impl Term {
    pub const ALL: [Self; 4] = [Self::Price, Self::Days, Self::Delivery, Self::Payment];

    pub fn label(self) -> String {
        tr!(match self {
            Self::Price => key!("deal_term.price"),
            Self::Days => key!("deal_term.days"),
            Self::Delivery => key!("deal_term.delivery"),
            Self::Payment => key!("deal_term.payment"),
        })
    }
}

impl MandateInput {
    /// Keeps the limits, conditions, order and deadline that these leave out. The opening is chosen anew, to fit the new limits.
    pub fn fill_in_from(&mut self, earlier: &Mandate) {
        self.limits.days = self.limits.days.or(earlier.limits.days);
        self.limits.payment = self.limits.payment.or(earlier.limits.payment);
        self.deadline = self.deadline.or(earlier.deadline);
        self.conditions.get_or_insert_with(|| earlier.conditions.clone());
        if self.limits.delivery.is_empty() {
            self.limits.delivery.clone_from(&earlier.limits.delivery);
        }
        if self.priority.is_empty() {
            self.priority.clone_from(&earlier.priority);
        }
    }
}

impl Mandate {
    /// Checks the user's input and fills in the rest. `random` gives the id, and hides the limit behind the opening.
    pub fn draft(input: MandateInput, listings: &[Listing], me: &OpenId, random: u64, now: Instant) -> Result<Self> {
        let (first, role) = subject(listings, me)?;
        check(&input, listings, role, now)?;
        let MandateInput { mut limits, open_price, open_days, priority, deadline, conditions } = input;
        let is_on_my_listing = first.owner == *me;
        let mut rng = fastrand::Rng::with_seed(random);
        limits.delivery = distinct(limits.delivery);
        let mut ways = limits.delivery.iter().chain(&first.delivery);
        let offered_way = ways.find(|way| listings.iter().any(|it| it.delivery.contains(way)));
        let opening = Terms {
            price: opening_price(role, open_price, limits.price, listings, is_on_my_listing, &mut rng),
            days: opening_days(role, open_days, limits.days, &mut rng),
            delivery: offered_way.copied().unwrap_or(Delivery::Online),
            payment: limits.payment.unwrap_or(role.safest_payment()),
        };
        Ok(Self {
            id: MandateId::new(rng.u32(..)),
            role,
            is_on_my_listing,
            listings: distinct(listings.iter().map(|listing| listing.id.clone())),
            currency: first.currency.clone(),
            opening,
            limits,
            priority: distinct(priority.into_iter().chain(Term::ALL)),
            deadline,
            conditions: hard_conditions(&conditions.unwrap_or_default())?,
            honours_listed_price: is_on_my_listing && (open_price.is_none() || open_price == Some(first.price)),
            secret: rng.u32(..),
        })
    }

    /// What to start from when the user changes the mandate.
    pub fn input(&self) -> MandateInput {
        MandateInput {
            limits: self.limits.clone(),
            open_price: (!self.honours_listed_price).then_some(self.opening.price),
            open_days: Some(self.opening.days),
            priority: self.priority.clone(),
            deadline: self.deadline,
            conditions: Some(self.conditions.clone()),
        }
    }

    /// Its own, after those of the user's listing.
    pub fn hard_conditions(&self, listings: &[Listing]) -> Vec<String> {
        let listed = listings.iter().filter(|_| self.is_on_my_listing).flat_map(|listing| &listing.conditions);
        distinct(listed.chain(&self.conditions).cloned())
    }

    pub fn has_expired(&self, now: Instant) -> bool {
        self.deadline.is_some_and(|deadline| now >= deadline)
    }

    pub fn priority_shown(&self) -> String {
        self.priority.iter().map(|term| term.label()).collect::<Vec<_>>().join(" > ")
    }
}

/// The first listing and our role, if one mandate can hold all of these.
fn subject<'a>(listings: &'a [Listing], me: &OpenId) -> Result<(&'a Listing, Role)> {
    let refused = |message| Error::in_field("listings", message);
    let first = listings.first().ok_or_else(|| refused(tr!("deal_mandate.no_listing")))?;
    let is_bought = |it: &Listing| it.owner != *me && Role::on(it.kind, false) == Role::Buyer;
    match listings.iter().find(|it| it.currency != first.currency) {
        _ if listings.len() > MAX_LISTINGS => Err(refused(tr!("deal_mandate.too_many", most = MAX_LISTINGS))),
        _ if listings.len() > 1 && !listings.iter().all(is_bought) => Err(refused(tr!("deal_mandate.only_one"))),
        Some(other) => {
            let fault = Fault::OtherCurrency { found: other.currency.clone(), expected: first.currency.clone() };
            Err(refused(fault.to_string()))
        }
        None => Ok((first, Role::on(first.kind, first.owner == *me))),
    }
}

fn check(input: &MandateInput, listings: &[Listing], role: Role, now: Instant) -> Result<()> {
    let MandateInput { limits, open_price, open_days, deadline, .. } = input;
    let has_no_way =
        |it: &&Listing| !limits.delivery.is_empty() && !it.delivery.iter().any(|way| limits.delivery.contains(way));
    let (field, message) = if role == Role::Buyer && deadline.is_none() {
        ("until", tr!("deal_mandate.no_deadline"))
    } else if deadline.is_some_and(|deadline| deadline <= now) {
        ("until", tr!("deal_mandate.past_deadline"))
    } else if limits.days.max(*open_days).is_some_and(|days| days > MAX_DAYS) {
        ("limit_days", Fault::BadDays.to_string())
    } else if open_price.zip(limits.price).is_some_and(|(opening, limit)| role.gain(opening, limit) < 0) {
        (
            "open_price",
            tr!(match role {
                Role::Buyer => key!("deal_mandate.opening_buyer"),
                Role::Seller => key!("deal_mandate.opening_seller"),
            }),
        )
    } else if open_days.zip(limits.days).is_some_and(|(opening, limit)| role.gain(opening, limit) < 0) {
        ("open_days", tr!("deal_mandate.opening_days"))
    } else if let Some(listing) = listings.iter().find(has_no_way) {
        ("delivery", tr!("deal_mandate.no_delivery", title = listing.title, ways = Delivery::labels(&listing.delivery)))
    } else {
        return Ok(());
    };
    Err(Error::in_field(field, message))
}

/// The user's choice, or else our own listing's price, or else a way beyond the best listed price, and at least the
/// far end of a range. It is the limit only where that is the listed price, which gives nothing away.
fn opening_price(
    role: Role,
    chosen: Option<Price>,
    limit: Option<Price>,
    listings: &[Listing],
    is_mine: bool,
    rng: &mut fastrand::Rng,
) -> Price {
    // A buyer of several starts from the dearest, and the negotiator lowers that for the others.
    let listed = listings.iter().map(|listing| listing.price).max().unwrap_or_default();
    let anchor = role.best(listed, limit);
    let opening = match (chosen.or(is_mine.then_some(listed)), limit) {
        (Some(opening), Some(limit)) if is_mine && opening == listed && limit == listed => listed,
        (Some(opening), Some(limit)) if role.gain(opening, limit) <= 0 => beyond(role, limit, rng.i64(30..=90)),
        (Some(opening), _) => opening,
        (None, _) => role.best(beyond(role, anchor, rng.i64(100..=280)), listings.iter().map(Listing::far_price).max()),
    };
    if is_mine { opening } else { role.best(opening, [listed]) }
}

fn opening_days(role: Role, chosen: Option<u32>, limit: Option<u32>, rng: &mut fastrand::Rng) -> u32 {
    let Some(limit) = limit else { return chosen.unwrap_or(USUAL_DAYS) };
    let margin = rng.u32(limit / 4..=limit / 2 + 1).max(1);
    let beyond = if role == Role::Seller { (limit + margin).min(MAX_DAYS) } else { limit.saturating_sub(margin) };
    chosen.filter(|days| *days != limit).unwrap_or(beyond)
}
