//! A listing's price, which may be a range.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Currency, Fault, ListingKind, Price};
use crate::text::narrow;

const BETWEEN: [char; 7] = ['-', '~', '–', '—', '〜', '到', '至'];

/// From one price to another, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PriceRange {
    #[serde(rename = "minCents")]
    pub min: Price,
    #[serde(rename = "maxCents")]
    pub max: Price,
}

impl PriceRange {
    /// Reads one price, or two as in `400-600`, `¥400 to ¥600` and `400～600元`.
    pub fn parse(typed: &str, currency: &Currency) -> Result<Self, Fault> {
        let typed = typed.chars().map(narrow).collect::<String>().to_lowercase().replace(" to ", "-");
        // A dash before the first digit is a minus sign.
        let Some((min, max)) = typed.split_once(BETWEEN).filter(|(min, _)| min.contains(char::is_numeric)) else {
            return Price::parse(&typed, currency).map(Self::from);
        };
        Self { min: Price::parse(min, currency)?, max: Price::parse(max, currency)? }.checked()
    }

    pub fn checked(self) -> Result<Self, Fault> {
        if self.min <= self.max { Ok(self) } else { Err(Fault::BackwardsRange) }
    }

    pub fn is_one_price(self) -> bool {
        self.min == self.max
    }

    /// The end that the owner of such a listing hopes for, and then the other.
    pub fn ends_for(self, kind: ListingKind) -> (Price, Price) {
        if kind == ListingKind::Offer { (self.max, self.min) } else { (self.min, self.max) }
    }

    pub fn middle(self) -> Price {
        Price::nearest(self.min.cents().midpoint(self.max.cents()).cast_signed())
    }

    /// `¥400-600`, `400-600 CHF`, or one price.
    pub fn shown(self, currency: &Currency) -> String {
        currency.beside(self)
    }
}

impl From<Price> for PriceRange {
    fn from(price: Price) -> Self {
        Self { min: price, max: price }
    }
}

/// As it would be typed.
impl std::fmt::Display for PriceRange {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_one_price() { self.min.fmt(formatter) } else { write!(formatter, "{}-{}", self.min, self.max) }
    }
}
