//! Prices and terms to start from.

use super::{Delivery, Listing, Payment, Price, Role, Terms};

pub(super) const USUAL_DAYS: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Suggestion {
    pub limit: Price,
    /// The median of the comparable prices.
    pub typical: Price,
    pub lowest: Price,
    pub highest: Price,
    pub count: usize,
}

/// A buyer need not pay more than is typical. A seller can go down to the cheaper quarter, less a tenth for haggling.
pub fn suggest_limits(role: Role, comparable: &[Price]) -> Option<Suggestion> {
    let mut prices = comparable.to_vec();
    prices.sort_unstable();
    let last = prices.len().checked_sub(1)?;
    let typical = prices[last / 2];
    let limit = if role == Role::Buyer { typical } else { beyond(Role::Buyer, prices[last / 4], 100) };
    Some(Suggestion { limit, typical, lowest: prices[0], highest: prices[last], count: prices.len() })
}

/// The terms of a first offer by hand, for whatever the user leaves out.
pub fn usual_terms(listing: &Listing) -> Terms {
    let delivery = listing.delivery.first().copied().unwrap_or(Delivery::Online);
    Terms { price: listing.price, days: USUAL_DAYS, delivery, payment: Payment::Before }
}

/// A round price that is better for `role` by at least so many thousandths.
pub(super) fn beyond(role: Role, price: Price, thousandths: i64) -> Price {
    let margin = (price.cents().cast_signed() * thousandths / 1000).max(1);
    shifted(price, role.sign() * margin)
}

/// Moves a price by at least `cents`, on to a figure that a person would name.
pub(super) fn shifted(price: Price, cents: i64) -> Price {
    shifted_to_grain(price, cents, 50)
}

/// The same, with one more digit.
pub(super) fn shifted_finely(price: Price, cents: i64) -> Price {
    shifted_to_grain(price, cents, 500)
}

/// The grain is a power of ten that goes into the price at least so many times.
fn shifted_to_grain(price: Price, cents: i64, times: u64) -> Price {
    let grain = 10_i64.pow((price.cents() / times).max(1).ilog10());
    let exact = price.cents().cast_signed() + cents;
    Price::nearest(if cents > 0 { exact + (-exact).rem_euclid(grain) } else { exact - exact.rem_euclid(grain) })
}
