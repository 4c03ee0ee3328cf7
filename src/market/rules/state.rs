//! The states of a deal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, strum::EnumString, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DealState {
    Negotiating,
    NeedsYou,
    Agreed,
    Failed,
    Ordered,
    Confirmed,
    Rejected,
    Cancelled,
    Paid,
    Received,
    Delivered,
    Completed,
}

impl DealState {
    pub fn label(self) -> String {
        tr!(match self {
            Self::Negotiating => key!("deal_state.negotiating"),
            Self::NeedsYou => key!("deal_state.needs_you"),
            Self::Agreed => key!("deal_state.agreed"),
            Self::Failed => key!("deal_state.failed"),
            Self::Ordered => key!("deal_state.ordered"),
            Self::Confirmed => key!("deal_state.confirmed"),
            Self::Rejected => key!("deal_state.rejected"),
            Self::Cancelled => key!("deal_state.cancelled"),
            Self::Paid => key!("deal_state.paid"),
            Self::Received => key!("deal_state.received"),
            Self::Delivered => key!("deal_state.delivered"),
            Self::Completed => key!("deal_state.completed"),
        })
    }

    pub fn is_haggling(self) -> bool {
        matches!(self, Self::Negotiating | Self::NeedsYou)
    }

    pub fn has_ended(self) -> bool {
        matches!(self, Self::Failed | Self::Rejected | Self::Cancelled | Self::Completed)
    }

    /// Whether an order stands or was carried out.
    pub fn holds_stock(self) -> bool {
        matches!(
            self,
            Self::Ordered | Self::Confirmed | Self::Paid | Self::Received | Self::Delivered | Self::Completed
        )
    }
}
