//! Listings, mandates, deals and requests for approval in the database.

pub mod deal_lists;
pub mod deals;
pub mod listings;
pub mod mandates;
pub mod requests;
