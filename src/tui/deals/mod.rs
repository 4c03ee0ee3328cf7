//! A deal on the screen: its card, the chart of its offers and its payment code.

pub mod card;
mod chart;
pub mod payment_dialog;

use super::app::App;
use super::keymap::Place;
use crate::api::DealView;
use crate::api::event::LogEntry;
use crate::market;
use crate::market::rules::DealRecord;

/// The one that a key means when none is selected: the latest of those that wait most.
pub fn most_urgent(deals: &[DealRecord]) -> Option<&DealRecord> {
    deals.iter().max_by_key(|deal| (deal.need().is_some(), !deal.state().has_ended(), deal.version))
}

/// Whether the event tells of a step in this deal that came after this version of it.
pub fn has_moved(deal: &DealRecord, entry: &LogEntry) -> bool {
    entry.event.payload::<DealView>().is_some_and(|moved| moved.id == deal.id) && entry.message > Some(deal.version)
}

impl App {
    /// The deal in the open conversation that its key applies to.
    pub fn current_deal(&self) -> Option<&DealRecord> {
        let open = self.visible_chat()?;
        if self.focus != Place::Messages {
            return most_urgent(&open.timeline.deals);
        }
        let key = market::deal_key_of(open.selected_message()?)?;
        open.timeline.deals.iter().find(|deal| deal.key == key)
    }
}
