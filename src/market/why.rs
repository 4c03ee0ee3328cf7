//! The one line that explains each of the client's moves. It is stored as data, and never sent.

use serde::{Deserialize, Serialize};

use super::Term;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Why {
    Opening,
    /// Somebody has to move first.
    FirstStep(Term),
    GaveWay(Term),
    Resumed,
    TheyDidNotMove,
    TooFarOff,
    CameWithinReach,
    ClosingOffer,
    NoRoomLeft,
    AsGoodAsOurs,
    LittleLeftToGain,
    TheirLastWord,
    StoppedOutsideLimits,
    LastRoundsInside,
    LastRoundsOutside,
    NoCommonDelivery,
    TriedBefore,
    NewCondition,
    BeyondDefaults,
    AgreedWithinLimits,
    AgreedOutsideLimits,
    SoldOut,
    Unlisted,
    BoughtElsewhere,
    Lapsed,
    PaymentIsDue,
    MandateExpired,
    NothingToAnswer,
}

impl std::fmt::Display for Why {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let key = format!("deal_why.{}", <&str>::from(self));
        formatter.write_str(&match self {
            Self::FirstStep(term) | Self::GaveWay(term) => tr!(&key, term = term.label()),
            _ => tr!(&key),
        })
    }
}
