//! The four things that a deal settles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Currency, Fault, Price, field};

pub const MAX_DAYS: u32 = 3650;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::EnumString,
    strum::Display,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Delivery {
    Online,
    Offline,
    Mail,
}

/// Whether the buyer pays before or after delivery.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::EnumString,
    strum::Display,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Payment {
    Before,
    After,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Terms {
    #[serde(rename = "priceCents")]
    pub price: Price,
    /// How long the seller has to deliver.
    pub days: u32,
    pub delivery: Delivery,
    pub payment: Payment,
}

impl Delivery {
    pub const ALL: [Self; 3] = [Self::Online, Self::Offline, Self::Mail];

    pub fn label(self) -> String {
        tr!(match self {
            Self::Online => key!("deal_delivery.online"),
            Self::Offline => key!("deal_delivery.offline"),
            Self::Mail => key!("deal_delivery.mail"),
        })
    }

    pub fn labels(ways: &[Self]) -> String {
        ways.iter().map(|way| way.label()).collect::<Vec<_>>().join(" / ")
    }
}

impl Payment {
    pub const ALL: [Self; 2] = [Self::Before, Self::After];

    pub fn label(self) -> String {
        tr!(match self {
            Self::Before => key!("deal_payment.before"),
            Self::After => key!("deal_payment.after"),
        })
    }
}

impl Terms {
    pub(super) fn read(terms: &Value) -> Result<Self, Fault> {
        if !terms.is_object() {
            return Err(Fault::field("terms"));
        }
        Ok(Self {
            price: Price::read(&terms["priceCents"])?,
            days: field(terms, "days").ok().filter(|days| *days <= MAX_DAYS).ok_or(Fault::BadDays)?,
            delivery: field(terms, "delivery")?,
            payment: field(terms, "payment")?,
        })
    }

    /// `¥80 · 3 days · by mail · pay first`
    pub fn shown(&self, currency: &Currency) -> String {
        let days = tr!("deal_term.in_days", count = self.days);
        [self.price.shown(currency), days, self.delivery.label(), self.payment.label()].join(" · ")
    }
}
