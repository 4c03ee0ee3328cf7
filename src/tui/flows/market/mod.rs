//! The market's forms and dialogs.

pub mod listing;
pub mod mandate;
pub mod offer;
pub mod requests;
pub mod steps;
mod summary;
