//! The one line that explains each of the client's moves. It is stored as data, and never sent.

use serde::{Deserialize, Serialize};

use super::Term;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MoveReason {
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
    KeptHardConditions,
    HardConditionsRefused,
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

impl std::fmt::Display for MoveReason {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let key = match self {
            Self::Opening => key!("deal_why.opening"),
            Self::FirstStep(_) => key!("deal_why.first_step"),
            Self::GaveWay(_) => key!("deal_why.gave_way"),
            Self::Resumed => key!("deal_why.resumed"),
            Self::TheyDidNotMove => key!("deal_why.they_did_not_move"),
            Self::TooFarOff => key!("deal_why.too_far_off"),
            Self::CameWithinReach => key!("deal_why.came_within_reach"),
            Self::ClosingOffer => key!("deal_why.closing_offer"),
            Self::NoRoomLeft => key!("deal_why.no_room_left"),
            Self::AsGoodAsOurs => key!("deal_why.as_good_as_ours"),
            Self::LittleLeftToGain => key!("deal_why.little_left_to_gain"),
            Self::TheirLastWord => key!("deal_why.their_last_word"),
            Self::StoppedOutsideLimits => key!("deal_why.stopped_outside_limits"),
            Self::LastRoundsInside => key!("deal_why.last_rounds_inside"),
            Self::LastRoundsOutside => key!("deal_why.last_rounds_outside"),
            Self::NoCommonDelivery => key!("deal_why.no_common_delivery"),
            Self::TriedBefore => key!("deal_why.tried_before"),
            Self::NewCondition => key!("deal_why.new_condition"),
            Self::KeptHardConditions => key!("deal_why.kept_hard_conditions"),
            Self::HardConditionsRefused => key!("deal_why.hard_conditions_refused"),
            Self::BeyondDefaults => key!("deal_why.beyond_defaults"),
            Self::AgreedWithinLimits => key!("deal_why.agreed_within_limits"),
            Self::AgreedOutsideLimits => key!("deal_why.agreed_outside_limits"),
            Self::SoldOut => key!("deal_why.sold_out"),
            Self::Unlisted => key!("deal_why.unlisted"),
            Self::BoughtElsewhere => key!("deal_why.bought_elsewhere"),
            Self::Lapsed => key!("deal_why.lapsed"),
            Self::PaymentIsDue => key!("deal_why.payment_is_due"),
            Self::MandateExpired => key!("deal_why.mandate_expired"),
            Self::NothingToAnswer => key!("deal_why.nothing_to_answer"),
        };
        formatter.write_str(&match self {
            Self::FirstStep(term) | Self::GaveWay(term) => tr!(key, term = term.label()),
            _ => tr!(key),
        })
    }
}
