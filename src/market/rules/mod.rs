//! The market: the rules of a deal, and a negotiator that haggles within a mandate. No I/O and no clock.

mod conditions;
mod deal;
mod lapse;
mod limits;
pub mod line;
mod mandate;
mod negotiator;
mod offers;
mod order;
mod qr;
pub mod ranking;
mod reason;
mod records;
mod refusal;
mod role;
mod schedule;
mod state;
mod suggestion;
#[cfg(test)]
mod tests;

pub use deal::{Applied, Deal, Move, Side};
pub use limits::Limits;
pub use mandate::{Mandate, MandateInput, Term};
#[cfg(test)]
use negotiator::Choice;
pub use negotiator::{Counterparty, Decision, decide};
pub use offers::{MAX_ROUNDS, Offer};
pub use qr::qr_rows;
pub use reason::MoveReason;
pub use records::{DealKey, DealNote, DealRecord, DealVersion, MandateRecord, MandateState, Need, StepRequest};
pub use refusal::Refusal;
pub use role::Role;
pub use schedule::ReportSchedule;
pub use state::DealState;
pub use suggestion::{Suggestion, suggest_limits, usual_terms};

pub use super::wire::{
    Currency, DealAction, DealId, Delivery, Ending, Fault, Listing, ListingId, ListingKind, MandateId, Payment, Price,
    PriceRange, Step, Terms,
};

pub type Instant = chrono::DateTime<chrono::Utc>;
