//! The market: listings, mandates and deals.

mod automatic;
mod bidding;
mod browsing;
mod choosing;
mod deals;
mod describing;
mod drafting;
mod listings;
mod mandates;
mod orders;
mod payment_code;
mod protocol;
mod recording;
mod reports;
mod requests;
mod shown;

pub use bidding::{Bid, deal_move_json};
pub use drafting::MandateDraft;
pub use listings::{NewListing, Relisted};
pub use mandates::{mandate_json, public_mandate_json};
pub(super) use protocol::Deals;
pub use protocol::{deal_key_of, deal_note_of, stored_form};
pub use reports::MarketReport;
pub use requests::{MarketRequest, Wish};
pub use shown::{Showing, Viewer};
