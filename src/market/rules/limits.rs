//! The limits that the user set, and the modest defaults that stand in for the rest.

use serde::{Deserialize, Serialize};

use super::{Deal, Delivery, Listing, Mandate, Payment, Price, Role, Side, Terms};

/// The longest that a buyer waits, and the least that a seller takes, unless the user says otherwise.
const BUYERS_DAYS: u32 = 14;
const SELLERS_DAYS: u32 = 1;

/// The worst that may be agreed, as the user gave it. What is left out has a default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "MandateLimits")]
pub struct Limits {
    /// A buyer's most, or a seller's least.
    #[serde(rename = "priceCents")]
    pub price: Option<Price>,
    /// The longest that a buyer waits, or the least that a seller needs.
    pub days: Option<u32>,
    /// Best first.
    pub delivery: Vec<Delivery>,
    pub payment: Option<Payment>,
}

/// The worst that the client may agree to by itself in one deal: the user's limits, with the defaults filled in.
#[derive(Debug, Clone)]
pub(super) struct Bounds {
    role: Role,
    pub price: Price,
    pub days: u32,
    /// Best first.
    pub deliveries: Vec<Delivery>,
    /// `None` is either.
    pub payment: Option<Payment>,
}

impl Bounds {
    pub fn allow(&self, terms: &Terms) -> bool {
        self.role.gain(terms.price, self.price) >= 0
            && self.role.gain(terms.days, self.days) >= 0
            && self.payment.is_none_or(|payment| terms.payment == payment)
            && self.deliveries.contains(&terms.delivery)
    }
}

impl Mandate {
    /// Whether the terms are inside every limit that the user set, and the listing can be delivered that way.
    pub fn allows(&self, terms: &Terms, listing: &Listing) -> bool {
        self.allows_price(terms.price)
            && self.limits.days.is_none_or(|limit| self.role.gain(terms.days, limit) >= 0)
            && self.limits.payment.is_none_or(|limit| terms.payment == limit)
            && self.deliveries(listing).contains(&terms.delivery)
    }

    pub fn allows_price(&self, price: Price) -> bool {
        self.limits.price.is_none_or(|limit| self.role.gain(price, limit) >= 0)
    }

    /// The user's limit on days, or else the default. An opening that the user chose is never beyond the default.
    fn worst_days(&self) -> u32 {
        let usual = if self.role == Role::Buyer { BUYERS_DAYS } else { SELLERS_DAYS };
        self.limits.days.unwrap_or(self.role.worst(usual, [self.opening.days]))
    }

    /// The days and payment that the user has offered or accepted by hand in this deal widen its defaults.
    pub(super) fn bounds(&self, listing: &Listing, deal: &Deal, may_pay_after: bool) -> Bounds {
        let by_hand = deal.moves().iter().filter(|it| it.by == Side::Me && it.why.is_none());
        let by_hand: Vec<_> = by_hand.filter_map(|it| it.step.terms()).collect();
        let price = if self.is_on_my_listing {
            self.limits.price.unwrap_or(listing.price)
        } else {
            self.role.best(listing.price, self.limits.price)
        };
        let days = self.role.worst(self.worst_days(), by_hand.iter().map(|terms| terms.days));
        let gives_credit = may_pay_after || by_hand.iter().any(|terms| terms.payment == Payment::After);
        let payment = (self.role == Role::Seller && !gives_credit).then_some(Payment::Before);
        Bounds {
            role: self.role,
            price,
            days: self.limits.days.unwrap_or(days),
            deliveries: self.deliveries(listing),
            payment: self.limits.payment.or(payment),
        }
    }

    /// The ways of delivery that both the mandate and the listing allow, best first.
    pub(super) fn deliveries(&self, listing: &Listing) -> Vec<Delivery> {
        let acceptable = if self.limits.delivery.is_empty() { &listing.delivery } else { &self.limits.delivery };
        acceptable.iter().copied().filter(|way| listing.delivery.contains(way)).collect()
    }

    /// The limits on one line: `at most ¥90 · within 14 days (default) · any listed delivery · pay first`.
    pub fn limits_shown(&self) -> String {
        let (price_limit, days_limit, usual_payment) = match self.role {
            Role::Buyer => {
                (key!("deal_limit.price_buyer"), key!("deal_limit.days_buyer"), key!("deal_limit.payment_buyer"))
            }
            Role::Seller => {
                (key!("deal_limit.price_seller"), key!("deal_limit.days_seller"), key!("deal_limit.payment_seller"))
            }
        };
        let price = match self.limits.price {
            Some(price) => tr!(price_limit, price = price.shown(&self.currency)),
            None => tr!("deal_limit.listed_price"),
        };
        let days = tr!(days_limit, count = self.worst_days());
        let days = if self.limits.days.is_some() { days } else { tr!("deal_limit.default", limit = days) };
        let delivery = match self.limits.delivery.as_slice() {
            [] => tr!("deal_limit.any_delivery"),
            ways => Delivery::labels(ways),
        };
        let payment = match self.limits.payment {
            Some(payment) => payment.label(),
            None => tr!("deal_limit.default", limit = tr!(usual_payment)),
        };
        [price, days, delivery, payment].join(" · ")
    }
}
