//! What the market's actions do with the selected row.

use super::loading::{Item, Shortcut};
use super::{Section, detail};
use crate::market::FoundListing;
use crate::market::rules::{Listing, ListingKind, MandateRecord, MandateState};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::dialog::Choice;
use crate::tui::flows::market::{listing, mandate, offer, steps};
use crate::tui::view::View;

impl App {
    fn market_item(&self) -> Option<&Item> {
        if self.view == View::Market { self.market.item() } else { None }
    }

    fn someone_elses_listing(&self) -> Option<&Listing> {
        match self.market_item()? {
            Item::Found(found) if found.listing.owner != self.identity.openid => Some(&found.listing),
            _ => None,
        }
    }

    fn running_mandate(&self) -> Option<&MandateRecord> {
        match self.market_item()? {
            Item::Own(own) => own.mandate.as_ref(),
            Item::Mandate(entry) => Some(&entry.mandate).filter(|it| it.state == MandateState::Running),
            _ => None,
        }
    }

    /// What a new mandate would hold: the whole shortlist, if the selected listing is on it.
    fn listings_to_haggle_over(&self) -> Vec<Listing> {
        let browsing = &self.market.browsing;
        match (self.market_item(), self.someone_elses_listing()) {
            (_, Some(listing)) if browsing.place_in_shortlist(listing).is_some() => browsing.shortlist.clone(),
            (_, Some(listing)) => vec![listing.clone()],
            (Some(Item::Own(own)), _) if own.mandate.is_none() => vec![own.listing.clone()],
            _ => Vec::new(),
        }
    }

    pub fn market_allows(&self, action: Action) -> bool {
        use Action::*;
        let item = self.market_item();
        match action {
            ChooseInMarket => item.is_some(),
            Haggle => !self.listings_to_haggle_over().is_empty(),
            OfferByHand => self.someone_elses_listing().is_some(),
            Shortlist => self.someone_elses_listing().is_some_and(|listing| listing.kind == ListingKind::Offer),
            NextListingKind | RefreshMarket => self.view == View::Market && self.market.section == Section::Browse,
            Unlist => matches!(item, Some(Item::Own(_))),
            ChangeMandate | RevokeMandate => self.running_mandate().is_some(),
            DecideOnDeal => matches!(item, Some(Item::Deal(entry)) if !entry.deal.state().has_ended()),
            _ => true,
        }
    }

    pub fn act_in_market(&mut self, action: Action) {
        use Action::*;
        match (action, self.market_item().cloned(), self.running_mandate().cloned()) {
            (Sell, ..) => listing::post(self, ListingKind::Offer, ""),
            (Buy, ..) => self.browse_market(Some(ListingKind::Offer)),
            (PostWanted, ..) => {
                let sought =
                    if self.market_allows(RefreshMarket) { self.market.browsing.words() } else { String::new() };
                listing::post(self, ListingKind::Wanted, &sought);
            }
            (SetPaymentCode, ..) => listing::set_payment_code(self),
            (NextListingKind, ..) => self.market.show_next_kind(),
            (RefreshMarket, ..) => self.fetch_market_again(),
            (Haggle, ..) => mandate::start(self, self.listings_to_haggle_over()),
            (ChangeMandate, _, Some(running)) => mandate::change(self, &running),
            (RevokeMandate, _, Some(running)) => mandate::revoke(self, &running),
            (OfferByHand, Some(Item::Found(found)), _) => offer::offer_on(self, found.listing),
            (Shortlist, Some(Item::Found(found)), _) => self.market.browsing.toggle_shortlisted(found.listing),
            (Unlist, Some(Item::Own(own)), _) => listing::unlist(self, &own.listing),
            (DecideOnDeal, Some(Item::Deal(entry)), _) => steps::open_deal_dialog(self, entry.deal.key),
            (ChooseInMarket, Some(item), _) => self.choose_in_market(item),
            _ => {}
        }
    }

    /// The first click selects, and the second chooses.
    pub(super) fn click_in_market(&mut self, index: usize) {
        if std::mem::replace(&mut self.market.selected, index) == index || self.market.section == Section::Start {
            self.act_in_market(Action::ChooseInMarket);
        }
    }

    fn choose_in_market(&mut self, item: Item) {
        match item {
            Item::Shortcut(Shortcut::Sell) | Item::NewListing => self.act_in_market(Action::Sell),
            Item::Shortcut(Shortcut::Buy) => self.act_in_market(Action::Buy),
            Item::Shortcut(Shortcut::Browse) => self.browse_market(None),
            Item::PaymentCode(_) => self.act_in_market(Action::SetPaymentCode),
            Item::Deal(entry) => self.open_chat(&entry.person),
            Item::Found(found) if found.listing.owner == self.identity.openid => {
                self.show_in_market(Section::Listings, Some(found.listing.id.to_string()))
            }
            Item::Found(found) => self.open_found(&found),
            Item::Own(_) | Item::Mandate(_) => self.open_mine(item),
            Item::Report(_) => self.choose_interval(),
        }
    }

    /// The listing in full, with what can be done about it. Each button holds its listing, since the list is live.
    fn open_found(&mut self, found: &FoundListing) {
        self.note_search(true);
        let listings = self.listings_to_haggle_over();
        let listing = found.listing.clone();
        let owner = found.listing.owner.clone();
        let haggle = match listings.len() {
            1 => tr!("bazaar.haggle_button"),
            total => tr!("bazaar.haggle_for_one", total = total),
        };
        let write = move |app: &mut App| {
            app.read(move |cx| Ok(cx.person_at(&owner)), |app, person| app.open_chat(&person));
        };
        let dialog = Choice::new(listing.kind.label(), detail::of_found(self, found))
            .button(haggle, Some('m'), |app| mandate::start(app, listings))
            .button(tr!("bazaar.offer_button"), Some('o'), |app| offer::offer_on(app, listing))
            .button(tr!("bazaar.message_button"), Some('w'), write);
        self.open(dialog.wide(66));
    }

    fn open_mine(&mut self, item: Item) {
        let listings = self.listings_to_haggle_over();
        let running = self.running_mandate().cloned();
        let shown = item.clone();
        let now = self.now.local;
        let mut dialog =
            Choice::new(tr!("view.market"), move |width, theme| detail::of_mine(&shown, now, width, theme));
        if !listings.is_empty() {
            dialog = dialog.button(tr!("bazaar.haggle_button"), Some('m'), |app| mandate::start(app, listings));
        }
        if let Some(running) = running {
            let changed = running.clone();
            let change = move |app: &mut App| mandate::change(app, &changed);
            dialog = dialog.button(Action::ChangeMandate.description(), Some('e'), change);
            dialog = dialog.button(tr!("haggle.revoke"), Some('x'), move |app| mandate::revoke(app, &running));
        }
        if let Item::Own(own) = item {
            dialog = dialog.button(tr!("posting.unlist"), Some('u'), move |app| listing::unlist(app, &own.listing));
        }
        self.open(dialog.or(tr!("bazaar.close_button")).wide(66));
    }
}
