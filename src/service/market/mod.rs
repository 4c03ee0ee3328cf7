//! The market: listings, mandates and deals.

mod browsing;
mod describing;
mod listings;
mod payment_code;

pub use browsing::MarketSearch;
pub use listings::{NewListing, Relisted};
