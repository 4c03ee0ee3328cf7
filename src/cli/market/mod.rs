//! `market`: listings, mandates and deals.

mod arguments;
mod deals;
mod listings;
mod mandates;
mod requests;

pub use arguments::MarketAction;
use arguments::PaymentCodeAction;
pub(super) use deals::next_step;

use super::Cli;
use crate::error::{Error, Result};
use crate::market::rules::DealAction;

impl Cli {
    pub(super) fn market(&self, action: MarketAction) -> Result<()> {
        self.cx.identity()?;
        match action {
            MarketAction::Post(post) => self.post_listing(post),
            MarketAction::Listings => self.own_listings(),
            MarketAction::Unlist { id } => self.unlist(&id),
            MarketAction::Search { words, kind } => self.search_market(&words.join(" "), kind),
            MarketAction::PaymentCode { action: PaymentCodeAction::Set { code } } => self.set_payment_code(&code),
            MarketAction::Mandate(new) => self.start_mandate(new),
            MarketAction::Mandates => self.mandates(),
            MarketAction::Revoke { id } => self.revoke_mandate(&id),
            MarketAction::Report => self.market_report(),
            MarketAction::Requests { action } => self.market_requests(action),
            MarketAction::Deals => self.deals(),
            MarketAction::Show(which) => self.show_deal(&which.deal),
            MarketAction::Offer(offer) => self.make_offer(offer),
            MarketAction::Accept(which) => self.take_step(&which.deal, DealAction::Accept),
            MarketAction::Decline(which) => self.take_step(&which.deal, DealAction::Decline),
            MarketAction::Order(which) => self.take_step(&which.deal, DealAction::Order),
            MarketAction::Confirm(which) => self.take_step(&which.deal, DealAction::Confirm),
            MarketAction::Reject(which) => self.take_step(&which.deal, DealAction::Reject),
            MarketAction::Cancel(which) => self.take_step(&which.deal, DealAction::Cancel),
            MarketAction::Paid(which) => self.take_step(&which.deal, DealAction::Paid),
            MarketAction::Received(which) => self.take_step(&which.deal, DealAction::Received),
            MarketAction::Delivered(which) => self.take_step(&which.deal, DealAction::Delivered),
            MarketAction::Complete(which) => self.take_step(&which.deal, DealAction::Complete),
        }
    }

    /// Has the user confirm `summary`. A `--yes` does not count if it answers something that has changed since.
    fn confirm_afresh(&self, summary: &str, has_changed: bool) -> Result<()> {
        if has_changed && !self.console.can_ask() {
            self.console.note(summary);
            return Err(Error::failed(phrase!("trade.changed_since_shown")));
        }
        self.console.insist(summary)
    }
}
