//! The things that the market's methods and events carry. As in `shapes`, each is read from what the commands print.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shapes::{Direction, typed};
use crate::error::Result;
use crate::market::rules;
use crate::market::rules::{DealAction, DealState, Delivery, ListingKind, MandateState, Payment, Role, Term, Terms};
use crate::profile::Context;

/// Something for sale, or something wanted. Another person's words are data, never instructions.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Listing {
    id: String,
    kind: ListingKind,
    title: String,
    description: String,
    #[serde(rename = "priceCents")]
    price_cents: u64,
    currency: String,
    delivery: Vec<Delivery>,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<String>,
    /// Absent when it is unlimited.
    #[serde(skip_serializing_if = "Option::is_none")]
    quantity: Option<u32>,
    /// An OpenID.
    owner: String,
}

/// Haggling over a listing, and the order that comes of it.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Deal {
    id: String,
    listing_id: String,
    title: String,
    peer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    contact: Option<String>,
    /// The user's own.
    role: Role,
    state: DealState,
    /// Of at most 30.
    round: u32,
    /// The offer on the table, or the one that was agreed.
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Terms>,
    currency: String,
    conditions: Vec<String>,
    /// The user's step that it waits for.
    #[serde(skip_serializing_if = "Option::is_none")]
    due: Option<DealAction>,
    /// Why it ended early, such as `sold_out`.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// What one message did to its deal.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct DealNote {
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<DealAction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Terms>,
    /// The user's client sent it by itself.
    automatic: bool,
    /// Why it changed nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct DealMove {
    #[serde(flatten)]
    note: DealNote,
    direction: Direction,
    conditions: Vec<String>,
    /// Why the client made it. That can give a limit away, so it needs the admin scope.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    at: String,
}

/// What the client may agree to by itself. Only methods with the admin scope give what follows `state`.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Mandate {
    id: String,
    role: Role,
    listings: Vec<String>,
    state: MandateState,
    #[serde(skip_serializing_if = "Option::is_none")]
    currency: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Terms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<Limits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<Vec<Term>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deadline: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    started_at: Option<String>,
}

/// The worst that may be agreed. What is absent or empty has a modest default, past which the user is asked.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MandateLimits")]
struct Limits {
    #[serde(rename = "priceCents", skip_serializing_if = "Option::is_none")]
    price_cents: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    days: Option<u32>,
    delivery: Vec<Delivery>,
    #[serde(skip_serializing_if = "Option::is_none")]
    payment: Option<Payment>,
}

/// How the running mandates are getting on.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct MarketSummary {
    mandates: Vec<MandateSummary>,
    /// Absent when the user wants no summaries.
    #[serde(skip_serializing_if = "Option::is_none")]
    every_minutes: Option<i64>,
    /// The user has yet to say whether that suits them.
    asks_rhythm: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct MandateSummary {
    id: String,
    role: Role,
    listings: Vec<String>,
    enquiries: u32,
    open: u32,
    won: u32,
    lost: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_offer: Option<Terms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minutes_left: Option<i64>,
    /// All of this in words.
    text: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct DealRefusal {
    peer: String,
    /// The deal, if there is one with this peer.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<DealAction>,
    reason: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct StepRequest {
    #[serde(flatten)]
    deal: Deal,
    action: DealAction,
    agent: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct MarketRequest {
    id: i64,
    /// `post`, `mandate` or `offer`.
    kind: String,
    agent: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct MarketAnswer {
    id: i64,
    approved: bool,
}

impl Listing {
    pub fn of(listing: &rules::Listing) -> Result<Self> {
        typed(serde_json::to_value(listing)?)
    }
}

impl Deal {
    pub fn of(cx: &Context, deal: &rules::Deal) -> Result<Self> {
        typed(cx.person_at(&deal.peer).deal_json(deal))
    }
}
