//! Deals, mandates and the market's summary as programs get them, and what events say of the market.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::market::rules::{DealState, Limits, MandateState, Role, Term};
use crate::market::wire::{Currency, DealAction, DealId, Ending, ListingId, MandateId, Terms};
use crate::messaging::model::Direction;
use crate::oceanbus::OpenId;

/// Haggling over a listing, and the order that comes of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Deal")]
pub struct DealView {
    pub id: DealId,
    pub listing_id: ListingId,
    pub title: String,
    #[schemars(with = "String")]
    pub peer: OpenId,
    pub contact: Option<String>,
    /// The user's own.
    pub role: Role,
    pub state: DealState,
    /// Of at most 30.
    pub round: u32,
    /// The offer on the table, or the one that was agreed.
    pub terms: Option<Terms>,
    pub currency: Currency,
    pub conditions: Vec<String>,
    /// The user's hard conditions that those leave out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing_conditions: Vec<String>,
    /// The user's step that it waits for.
    pub due: Option<DealAction>,
    /// Why it ended early, such as `sold_out`.
    #[schemars(with = "Option<String>")]
    pub reason: Option<Ending>,
}

/// What one message did to its deal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DealNote")]
pub struct DealNoteView {
    pub action: Option<DealAction>,
    pub terms: Option<Terms>,
    /// The user's client sent it by itself.
    pub automatic: bool,
    /// Why it changed nothing.
    pub refused: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DealMove")]
pub struct DealMoveView {
    #[serde(flatten)]
    pub note: DealNoteView,
    pub direction: Direction,
    pub conditions: Vec<String>,
    /// Why the client made it. That can give a limit away, so it needs the admin scope.
    pub explanation: Option<String>,
    pub at: String,
}

/// What the client may agree to by itself. Only methods with the admin scope give what follows `state`. No event holds
/// a limit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Mandate")]
pub struct MandateView {
    pub id: MandateId,
    pub role: Role,
    pub listings: Vec<ListingId>,
    pub state: MandateState,
    #[serde(flatten)]
    pub private: Option<MandateTerms>,
}

// The part of a mandate that is for the user's eyes only. A doc comment would join the mandate's in the schema.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MandateTerms {
    pub currency: Currency,
    pub opening: Terms,
    pub limits: Limits,
    /// What it never agrees without.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
    pub priority: Vec<Term>,
    pub deadline: Option<String>,
    pub started_at: String,
}

/// How the running mandates are getting on. It never holds a limit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MarketSummary")]
pub struct MarketReportView {
    pub mandates: Vec<MandateReportView>,
    /// Absent when the user wants no summaries.
    pub every_minutes: Option<i64>,
    /// The user has yet to say whether that suits them.
    pub asks_rhythm: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MandateSummary")]
pub struct MandateReportView {
    pub id: MandateId,
    pub role: Role,
    pub listings: Vec<ListingId>,
    pub enquiries: usize,
    pub open: usize,
    pub won: usize,
    pub lost: usize,
    /// The other sides' best price in the deals that are alive.
    pub best_offer: Option<Terms>,
    pub minutes_left: Option<i64>,
    /// All of this in words.
    pub text: String,
}

/// The summary as `market report` gives it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MarketSummary")]
pub struct RegularReport {
    #[serde(flatten)]
    pub report: MarketReportView,
    /// All of it in words.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DealRefusal {
    /// The deal, if there is one with this peer.
    pub id: Option<DealId>,
    pub action: Option<DealAction>,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "StepRequest")]
pub struct RequestedStep {
    #[serde(flatten)]
    pub deal: DealView,
    pub action: DealAction,
    pub agent: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MarketRequest")]
pub struct RequestedApproval {
    pub id: i64,
    /// `post`, `mandate` or `offer`.
    pub kind: String,
    pub agent: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MarketAnswer {
    pub id: i64,
    pub approved: bool,
}
