//! Why a step changed nothing. It is stored as data, and worded in the reader's language.

use serde::{Deserialize, Serialize};

use super::{DealAction, DealState, Fault, MAX_ROUNDS, Role};
use crate::error::Error;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Malformed(Fault),
    /// Only an offer can open a deal.
    NoSuchDeal,
    NoSuchListing,
    /// The deal is with somebody else.
    ThirdParty,
    OtherListing,
    WrongRole {
        action: DealAction,
        role: Role,
    },
    OutOfOrder {
        action: DealAction,
        state: DealState,
    },
    Replayed,
    WrongRound {
        found: u32,
        expected: u32,
    },
    TooManyRounds,
    TooManyCodes,
    /// One person has opened more deals than we keep.
    TooManyDeals,
    NothingToAccept,
    NotAsOffered,
    NotAsAgreed,
    /// The cancellation came after, or crossed, `paid` or `delivered`. The user must be told.
    TooLateToCancel,
    Ended(DealState),
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&match self {
            Self::Malformed(fault) => fault.to_string(),
            Self::NoSuchDeal => tr!("deal_refusal.no_such_deal"),
            Self::NoSuchListing => tr!("deal_refusal.no_such_listing"),
            Self::ThirdParty => tr!("deal_refusal.third_party"),
            Self::OtherListing => tr!("deal_refusal.other_listing"),
            Self::WrongRole { action, role } => {
                tr!("deal_refusal.wrong_role", action = action.label(), role = role.label())
            }
            Self::OutOfOrder { action, state } => {
                tr!("deal_refusal.out_of_order", action = action.label(), state = state.label())
            }
            Self::Replayed => tr!("deal_refusal.replayed"),
            Self::WrongRound { found, expected } => tr!("deal_refusal.wrong_round", found = found, expected = expected),
            Self::TooManyRounds => tr!("deal_refusal.too_many_rounds", most = MAX_ROUNDS),
            Self::TooManyCodes => tr!("deal_refusal.too_many_codes"),
            Self::TooManyDeals => tr!("deal_refusal.too_many_deals"),
            Self::NothingToAccept => tr!("deal_refusal.nothing_to_accept"),
            Self::NotAsOffered => tr!("deal_refusal.not_as_offered"),
            Self::NotAsAgreed => tr!("deal_refusal.not_as_agreed"),
            Self::TooLateToCancel => tr!("deal_refusal.too_late_to_cancel"),
            Self::Ended(state) => tr!("deal_refusal.ended", state = state.label()),
        })
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Malformed(fault)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Malformed(fault) => fault.into(),
            _ => Self::failed(refusal.to_string()),
        }
    }
}
