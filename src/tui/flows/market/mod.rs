//! The market's forms and dialogs.

pub mod offer;
pub mod steps;
