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
pub mod ops;
mod orders;
mod payment_code;
mod protocol;
mod recording;
mod reports;
mod requests;
pub mod rules;
mod shown;
mod stock;
mod store;
mod views;
pub mod wire;

pub use bidding::{Bid, deal_on, deal_to_offer_in, take_shown_step};
pub use browsing::{
    comparable_prices, count_search, fetch_listings, find_known_listing, find_listing, peer_name, search,
    search_fetched, seen_listing,
};
pub use deals::{count_deals_needing_user, deal, deal_history, deals, deals_needing_user, find_deal, is_used};
pub use describing::{ask_for_listing, fetch_full_listings};
pub use drafting::{MandateDraft, draft_mandate};
pub use listings::{NewListing, Relisted, draft_listing, listing_summary, own_listings, post_listing, unlist};
pub use mandates::{mandates, revoke_mandate, start_mandate};
pub use orders::{check_step, dismiss_step_request, make_offer, take_step, what_it_confirms};
pub use payment_code::{codes_in, payment_code, set_payment_code, typed_payment_code};
pub use protocol::{Deals, deal_key_of, deal_note_of};
pub use reports::{report, set_report_schedule};
pub use requests::{
    ApprovalRequest, MarketRequest, approve_request, dismiss_request, refuse_change_by_agent, request,
    request_approval, request_step, requests,
};
pub use shown::{
    Showing, Viewer, draft_mandate_to_show, has_changed_since_shown, note_asked, note_deals_shown,
    takes_up_unshown_terms,
};
pub use store::listings::{FoundListing, OwnListing};
pub use views::{deal_move_view, deal_view_in, mandate_view};
