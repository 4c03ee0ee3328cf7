//! The steps of a deal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Fault, ListingKind, MAX_DAYS, Terms, field};
use crate::i18n::Key;

const MAX_CONDITIONS: usize = 10;
pub const LONGEST_CONDITION: usize = 300;
/// In bytes. A QR code holds this much at any level of error correction.
const LONGEST_PAYMENT_CODE: usize = 1024;

/// A step without its details.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, strum::EnumString, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DealAction {
    Offer,
    Accept,
    Decline,
    Order,
    Confirm,
    Reject,
    Cancel,
    PaymentCode,
    Paid,
    Received,
    Delivered,
    Complete,
}

/// Why a client ended a deal, where the other side may know.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    SoldOut,
    Unlisted,
    /// The order was not confirmed within a day.
    Lapsed,
    BoughtElsewhere,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Step {
    /// Without a round, it is the next one.
    Offer {
        round: Option<u32>,
        terms: Terms,
        conditions: Vec<String>,
    },
    /// Repeats the offer that it answers. Without a round, that is the latest.
    Accept {
        round: Option<u32>,
        terms: Terms,
        conditions: Vec<String>,
    },
    Decline {
        reason: Option<Ending>,
    },
    Order {
        terms: Terms,
        conditions: Vec<String>,
    },
    Confirm,
    Reject,
    Cancel {
        reason: Option<Ending>,
    },
    PaymentCode {
        code: String,
    },
    Paid,
    Received,
    Delivered,
    Complete,
}

impl DealAction {
    /// As a command: "Confirm the order".
    pub fn label(self) -> String {
        tr!(self.key())
    }

    pub fn key(self) -> Key {
        match self {
            Self::Offer => key!("deal_action.offer"),
            Self::Accept => key!("deal_action.accept"),
            Self::Decline => key!("deal_action.decline"),
            Self::Order => key!("deal_action.order"),
            Self::Confirm => key!("deal_action.confirm"),
            Self::Reject => key!("deal_action.reject"),
            Self::Cancel => key!("deal_action.cancel"),
            Self::PaymentCode => key!("deal_action.payment_code"),
            Self::Paid => key!("deal_action.paid"),
            Self::Received => key!("deal_action.received"),
            Self::Delivered => key!("deal_action.delivered"),
            Self::Complete => key!("deal_action.complete"),
        }
    }
}

impl Ending {
    pub fn label(self) -> String {
        tr!(match self {
            Self::SoldOut => key!("deal_ending.sold_out"),
            Self::Unlisted => key!("deal_ending.unlisted"),
            Self::Lapsed => key!("deal_ending.lapsed"),
            Self::BoughtElsewhere => key!("deal_ending.bought_elsewhere"),
        })
    }

    /// A bounty is taken, not sold.
    pub fn label_on(self, kind: ListingKind) -> String {
        match (self, kind) {
            (Self::SoldOut, ListingKind::Wanted) => tr!("deal_ending.taken"),
            _ => self.label(),
        }
    }
}

impl Step {
    pub fn action(&self) -> DealAction {
        match self {
            Self::Offer { .. } => DealAction::Offer,
            Self::Accept { .. } => DealAction::Accept,
            Self::Decline { .. } => DealAction::Decline,
            Self::Order { .. } => DealAction::Order,
            Self::Confirm => DealAction::Confirm,
            Self::Reject => DealAction::Reject,
            Self::Cancel { .. } => DealAction::Cancel,
            Self::PaymentCode { .. } => DealAction::PaymentCode,
            Self::Paid => DealAction::Paid,
            Self::Received => DealAction::Received,
            Self::Delivered => DealAction::Delivered,
            Self::Complete => DealAction::Complete,
        }
    }

    pub fn terms(&self) -> Option<&Terms> {
        match self {
            Self::Offer { terms, .. } | Self::Accept { terms, .. } | Self::Order { terms, .. } => Some(terms),
            _ => None,
        }
    }

    pub fn conditions(&self) -> &[String] {
        match self {
            Self::Offer { conditions, .. } | Self::Accept { conditions, .. } | Self::Order { conditions, .. } => {
                conditions
            }
            _ => &[],
        }
    }

    /// The limits of size, which hold for our own steps too.
    pub fn check(&self) -> Result<(), Fault> {
        let too_long = |field: &str, most| Err(Fault::TooLong { field: field.to_owned(), most });
        match self {
            Self::PaymentCode { code } if code.trim().is_empty() => Err(Fault::field("code")),
            Self::PaymentCode { code } if code.len() > LONGEST_PAYMENT_CODE => too_long("code", LONGEST_PAYMENT_CODE),
            _ if self.terms().is_some_and(|terms| terms.days > MAX_DAYS) => Err(Fault::BadDays),
            _ if self.conditions().len() > MAX_CONDITIONS => Err(Fault::TooManyConditions { most: MAX_CONDITIONS }),
            _ if self.conditions().iter().any(|it| it.chars().count() > LONGEST_CONDITION) => {
                too_long("conditions", LONGEST_CONDITION)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn read(structured: &Value) -> Result<Self, Fault> {
        let round = || field(structured, "round");
        let terms = || Terms::read(&structured["terms"]);
        let conditions =
            || field::<Option<_>>(structured, "conditions").map(|it| tidy_conditions(it.unwrap_or_default()));
        // A reason that we do not know does not keep a deal alive.
        let reason = field(structured, "reason").ok();
        let step = match field(structured, "action").or(Err(Fault::UnknownAction))? {
            DealAction::Offer => Self::Offer { round: round()?, terms: terms()?, conditions: conditions()? },
            DealAction::Accept => Self::Accept { round: round()?, terms: terms()?, conditions: conditions()? },
            DealAction::Decline => Self::Decline { reason },
            DealAction::Order => Self::Order { terms: terms()?, conditions: conditions()? },
            DealAction::Confirm => Self::Confirm,
            DealAction::Reject => Self::Reject,
            DealAction::Cancel => Self::Cancel { reason },
            DealAction::PaymentCode => Self::PaymentCode { code: field(structured, "code")? },
            DealAction::Paid => Self::Paid,
            DealAction::Received => Self::Received,
            DealAction::Delivered => Self::Delivered,
            DealAction::Complete => Self::Complete,
        };
        step.check()?;
        Ok(step)
    }
}

pub fn tidy_conditions(conditions: Vec<String>) -> Vec<String> {
    conditions.iter().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect()
}
