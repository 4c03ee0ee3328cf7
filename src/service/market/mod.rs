//! The market: listings, mandates and deals.

mod automatic;
mod bidding;
mod browsing;
mod choosing;
mod deals;
mod describing;
mod listings;
mod mandates;
mod orders;
mod payment_code;
mod recording;
mod reports;
mod requests;

pub use bidding::{Bid, deal_move_json};
pub use listings::{NewListing, Relisted};
pub use mandates::{MandateDraft, mandate_json, public_mandate_json};
pub(super) use recording::record_step;
pub use reports::{MarketReport, MarketSettings};
pub use requests::{MarketRequest, Wish};
