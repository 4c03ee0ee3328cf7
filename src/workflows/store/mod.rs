//! Workflows, runs, published events and the shared context in the database.

pub mod context;
pub mod definitions;
mod filed;
pub mod forgetting;
pub mod published;
pub mod runs;
mod schemas;
