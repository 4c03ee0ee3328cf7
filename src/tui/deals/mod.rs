//! A deal on the screen: its card, the chart of its offers and its payment code.

pub mod card;
mod chart;
pub mod scan;
