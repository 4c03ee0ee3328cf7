//! The two lines that each item takes in the list.

use ratatui::text::{Line, Span};

use super::loading::{DealEntry, Item};
use crate::market::FoundListing;
use crate::market::rules::{DealState, Delivery, Ending, ListingKind, MandateState, Role};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{span, spread};
use crate::tui::theme::Theme;

pub fn lines(app: &App, item: &Item, is_selected: bool, width: u16) -> [Line<'static>; 2] {
    let theme = &app.theme;
    let muted = |words: String| span(words, theme.muted);
    let none = Span::default;
    let (title, figure, note, state) = match item {
        Item::Shortcut(way) => {
            let (name, about) = way.words();
            (name, String::new(), about, none())
        }
        Item::Found(found) => {
            let listing = &found.listing;
            let about = listing.region.clone().unwrap_or_else(|| Delivery::labels(&listing.delivery));
            let place = app.market.browsing.place_in_shortlist(listing);
            let mark = match listing.kind {
                ListingKind::Wanted => span(listing.kind.label(), theme.thread),
                ListingKind::Offer => place.map_or_else(none, |it| span(format!("★ {}", it + 1), theme.warning)),
            };
            (listing.title.clone(), listing.price_shown(), format!("{} · {about}", owner(app, found)), mark)
        }
        Item::Own(own) => {
            let state = match own.mandate {
                _ if own.is_sold_out => span(Ending::SoldOut.label_on(own.listing.kind), theme.warning),
                Some(_) => span(tr!("bazaar.haggling"), theme.success),
                None => muted(tr!("bazaar.by_hand")),
            };
            (own.listing.title.clone(), own.listing.price_shown(), own.listing.kind.label(), state)
        }
        Item::NewListing => {
            (format!("+ {}", Action::Sell.description()), String::new(), tr!("bazaar.new_listing"), none())
        }
        Item::PaymentCode(code) => {
            let code = code.clone().unwrap_or_else(|| tr!("bazaar.no_code"));
            (tr!("bazaar.payment_code"), String::new(), code, none())
        }
        Item::Deal(entry) => {
            let who = format!("{} · {}", side(entry.deal.role), entry.name);
            (entry.deal.title.clone(), standing_price(entry), who, deal_state(entry, theme))
        }
        Item::Mandate(entry) => {
            let limit = entry.mandate.limits.price.map(|limit| limit.shown(&entry.mandate.currency));
            let bound = if entry.mandate.role == Role::Buyer { "≤" } else { "≥" };
            let limit = limit.map(|limit| format!("{bound} {limit}")).unwrap_or_default();
            let style = if entry.mandate.state == MandateState::Running { theme.success } else { theme.muted };
            (entry.mandate.titles(), limit, side(entry.mandate.role), span(entry.mandate.state.label(), style))
        }
        Item::Report(_) => return Default::default(),
    };
    let line = |left, right| spread(vec![theme.pointer(is_selected), " ".into(), left], vec![right, " ".into()], width);
    [line(span(title, theme.strong), span(figure, theme.accent)), line(muted(note), state)]
}

/// The name in the roster, since the one in the directory is only a claim.
pub fn owner(app: &App, found: &FoundListing) -> String {
    match app.contact_at(&found.listing.owner) {
        _ if found.listing.owner == app.identity.openid => tr!("bazaar.you"),
        Some(person) => person.name(),
        None => claimed_name(found),
    }
}

pub fn claimed_name(found: &FoundListing) -> String {
    format!("{} {}", found.owner_name, found.listing.owner.short()).trim().to_owned()
}

fn side(role: Role) -> String {
    tr!(if role == Role::Buyer { key!("bazaar.buying") } else { key!("bazaar.selling") })
}

pub fn standing_price(entry: &DealEntry) -> String {
    entry.deal.terms().map(|terms| terms.price.shown(&entry.deal.currency)).unwrap_or_default()
}

pub fn deal_state(entry: &DealEntry, theme: &Theme) -> Span<'static> {
    match entry.deal.state() {
        state if entry.deal.need().is_some() || entry.deal.has_unread_text => {
            span(format!("● {}", state.label()), theme.warning)
        }
        state @ DealState::Completed => span(format!("✓ {}", state.label()), theme.success),
        state if state.has_ended() => span(state.label(), theme.muted),
        state => span(state.label(), theme.text),
    }
}
