//! What can be wrong with a price, terms, a listing or a message, whether it was typed here or sent by a peer.

use serde::{Deserialize, Serialize};

use super::{Currency, MAX_DAYS, Price};
use crate::error::Error;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    NotAPrice,
    NegativePrice,
    FractionalCent,
    PriceTooLarge,
    BackwardsRange,
    NotACurrency,
    OtherCurrency {
        found: Currency,
        expected: Currency,
    },
    BadDays,
    /// The field with this name is missing, or holds something that it cannot.
    BadField(String),
    TooLong {
        field: String,
        most: usize,
    },
    TooManyConditions {
        most: usize,
    },
    UnknownAction,
}

impl Fault {
    pub(super) fn field(name: &str) -> Self {
        Self::BadField(name.to_owned())
    }

    /// For `map_err` on what the user gave in `field`.
    pub fn in_field(field: &'static str) -> impl Fn(Self) -> Error {
        move |fault| Error::in_field(field, fault.to_string())
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&match self {
            Self::NotAPrice => tr!("deal_fault.not_a_price"),
            Self::NegativePrice => tr!("deal_fault.negative_price"),
            Self::FractionalCent => tr!("deal_fault.fractional_cent"),
            Self::PriceTooLarge => tr!("deal_fault.price_too_large", most = Price::MOST),
            Self::BackwardsRange => tr!("deal_fault.backwards_range"),
            Self::NotACurrency => tr!("deal_fault.not_a_currency"),
            Self::OtherCurrency { found, expected } => {
                tr!("deal_fault.other_currency", found = found, expected = expected)
            }
            Self::BadDays => tr!("deal_fault.bad_days", most = MAX_DAYS),
            Self::BadField(field) => tr!("deal_fault.bad_field", field = field),
            Self::TooLong { field, most } => tr!("deal_fault.too_long", field = field, most = most),
            Self::TooManyConditions { most } => tr!("deal_fault.too_many_conditions", most = most),
            Self::UnknownAction => tr!("deal_fault.unknown_action"),
        })
    }
}

impl std::error::Error for Fault {}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::usage(fault.to_string())
    }
}
