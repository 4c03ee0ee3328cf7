//! What keeps the limit hidden: the price at which we stop giving way, and the offers that earn nothing.
//! Each is set by the mandate's secret, so the other side cannot work back from it to the limit.

use std::ops::RangeInclusive;

use super::Situation;
use crate::market::rules::suggestion::{beyond, shifted, shifted_finely};
use crate::market::rules::{Price, Role, Terms};

/// The margin, in thousandths of the room between the opening and the limit, and at the least of the limit.
const MARGIN_OF_ROOM: RangeInclusive<i64> = 60..=180;
const MARGIN_OF_LIMIT: RangeInclusive<i64> = 5..=15;
/// In thousandths of the limit. A bolder opening widens the margin no further, or it would cost deals.
const MAX_ROOM: i64 = 450;
/// How many thousandths of the margin a closing offer keeps.
const KEPT_WHEN_CLOSING: RangeInclusive<i64> = 200..=500;
/// A price is a near miss when it falls short of the limit by no more than so many thousandths.
const NEAR_MISS: RangeInclusive<i64> = 40..=70;
/// After this many tries, a person has lost half of the room.
const TRIES_TO_HALVE: i64 = 3;
/// A price is far off when the lower of it and the limit is less than so many thousandths of the higher.
const FAR: RangeInclusive<i64> = 600..=700;
/// The same, for an owner who asks no more than their listing says.
const FAR_WHEN_LISTED: RangeInclusive<i64> = 450..=500;
/// In thousandths of the limit. Such an offer is far off for nobody whose limit overlaps ours.
const WITHIN_REACH: RangeInclusive<i64> = 150..=250;
/// A wait is far off when it is this many days more than twice the longest that we accept.
const FAR_DAYS: u32 = 30;

/// Each use of the secret gets a number of its own.
#[derive(Clone, Copy)]
enum SecretUse {
    Margin = 1,
    Closing,
    NearMiss,
    Far,
    WithinReach,
}

impl Situation<'_> {
    fn secret(&self, draw: SecretUse, range: RangeInclusive<i64>) -> i64 {
        fastrand::Rng::with_seed((draw as u64) << 40 | u64::from(self.mandate.secret)).i64(range)
    }

    fn limit(&self) -> Price {
        self.mandate.limits.price.unwrap_or(self.bounds.price)
    }

    /// So many thousandths of the margin, in cents.
    fn margin(&self, opening: Price, thousandths: i64) -> i64 {
        let limit = self.limit().cents().cast_signed();
        let room = self.mandate.role.gain(opening, self.limit()).min(limit * MAX_ROOM / 1000);
        let of_room = room * self.secret(SecretUse::Margin, MARGIN_OF_ROOM) / 1000;
        let of_limit = limit * self.secret(SecretUse::Margin, MARGIN_OF_LIMIT) / 1000;
        (of_room * thousandths / 1000).max(of_limit).max(1)
    }

    /// The price at which we stop giving way. It stays short of the limit, and further short with each of their tries.
    /// The listed price is no secret, and needs no margin.
    pub(super) fn reserve(&self, opening: Price) -> Price {
        let role = self.mandate.role;
        let margin = self.margin(opening, 1000);
        let first = role.best(shifted(self.limit(), role.sign() * margin), [self.bounds.price]);
        let tries = i64::try_from(self.history.tries).unwrap_or(0);
        let lost = role.gain(opening, first) * tries / (tries + TRIES_TO_HALVE);
        let reserve = if lost > 0 { shifted(first, role.sign() * lost) } else { first };
        role.worst(reserve, [opening])
    }

    /// A price inside the margin but still short of the limit, if `theirs` only just misses the limit.
    pub(super) fn closing_price(&self, opening: Price, theirs: Price) -> Option<Price> {
        let role = self.mandate.role;
        let is_a_miss = role.gain(theirs, self.bounds.price) < 0;
        let is_near = !falls_short(role, theirs, self.bounds.price, 1000 - self.secret(SecretUse::NearMiss, NEAR_MISS));
        let kept = self.margin(opening, self.secret(SecretUse::Closing, KEPT_WHEN_CLOSING));
        let price = shifted_finely(self.limit(), role.sign() * kept);
        (is_a_miss && is_near).then(|| role.best(price, [self.bounds.price]))
    }

    /// Whether their offer is so far outside our range that its steps earn nothing.
    pub(super) fn is_far(&self, theirs: &Terms) -> bool {
        let role = self.mandate.role;
        let is_as_listed = !self.mandate.is_on_my_listing && role.gain(theirs.price, self.listing.price) >= 0;
        let share = self.secret(SecretUse::Far, if is_as_listed { FAR_WHEN_LISTED } else { FAR });
        let is_too_slow = role == Role::Buyer && theirs.days > self.bounds.days * 2 + FAR_DAYS;
        is_too_slow || falls_short(role, theirs.price, self.bounds.price, share)
    }

    /// A price that the other side will take seriously, if `ours` may be far off for them even where the limits
    /// overlap. An owner's listed price always is one.
    pub(super) fn price_within_reach(&self, ours: Price) -> Option<Price> {
        let role = self.mandate.role;
        let near = beyond(role, self.bounds.price, self.secret(SecretUse::WithinReach, WITHIN_REACH));
        let price = role.best(near, self.mandate.is_on_my_listing.then_some(self.listing.price));
        falls_short(role.other(), ours, self.bounds.price, *FAR.end()).then_some(price)
    }
}

/// Whether `price` is worse than `limit` for `role`, with the lower under so many thousandths of the higher.
fn falls_short(role: Role, price: Price, limit: Price, thousandths: i64) -> bool {
    let (lower, higher) = if role == Role::Seller { (price, limit) } else { (limit, price) };
    lower.cents().cast_signed() * 1000 < higher.cents().cast_signed() * thousandths
}
