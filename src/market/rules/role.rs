//! Who buys and who sells, and so which way each of them pulls.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ListingKind, Payment};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::EnumString,
    strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schemars(rename = "DealRole")]
pub enum Role {
    Buyer,
    Seller,
}

impl Role {
    /// Whoever takes a bounty is the seller.
    pub fn on(kind: ListingKind, is_owner: bool) -> Self {
        if (kind == ListingKind::Offer) == is_owner { Self::Seller } else { Self::Buyer }
    }

    pub fn other(self) -> Self {
        if self == Self::Buyer { Self::Seller } else { Self::Buyer }
    }

    pub fn label(self) -> String {
        tr!(match self {
            Self::Buyer => key!("deal_role.buyer"),
            Self::Seller => key!("deal_role.seller"),
        })
    }

    /// A seller gains by more money and more days, and a buyer by fewer.
    pub(super) fn sign(self) -> i64 {
        if self == Self::Seller { 1 } else { -1 }
    }

    /// How much better the first price or number of days is than the second.
    pub(super) fn gain(self, first: impl Into<u64>, second: impl Into<u64>) -> i64 {
        self.sign() * (first.into().cast_signed() - second.into().cast_signed())
    }

    pub(super) fn best<T: Copy + Into<u64>>(self, first: T, others: impl IntoIterator<Item = T>) -> T {
        others.into_iter().fold(first, |best, other| if self.gain(other, best) > 0 { other } else { best })
    }

    pub(super) fn worst<T: Copy + Into<u64>>(self, first: T, others: impl IntoIterator<Item = T>) -> T {
        self.other().best(first, others)
    }

    pub(super) fn safest_payment(self) -> Payment {
        if self == Self::Seller { Payment::Before } else { Payment::After }
    }
}
