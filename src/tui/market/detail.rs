//! All that is known of one item, beside the list or in its dialog.

use chrono::{DateTime, Local};
use ratatui::text::Line;

use super::loading::{DealEntry, Item, MandateEntry};
use super::{Properties, report, rows};
use crate::language::when;
use crate::market::FoundListing;
use crate::market::rules::Listing;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{span, spread, wrapped};
use crate::tui::deals::card::Card;
use crate::tui::dialog::Tone;
use crate::tui::theme::Theme;

const MAX_PEOPLE: usize = 6;

type Lines = Vec<Line<'static>>;

/// With a blank line between those that have any.
fn paragraphs(parts: impl IntoIterator<Item = Lines>) -> Lines {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&Line::default())
}

pub fn lines(app: &App, item: &Item, width: u16) -> Lines {
    let theme = &app.theme;
    let titled =
        |title: String, words: String| [wrapped(&title, width, theme.strong), wrapped(&words, width, theme.muted)];
    match item {
        Item::Shortcut(_) => Vec::new(),
        Item::Found(found) => of_found(app, found)(width, theme),
        Item::NewListing => {
            let keys = tr!("bazaar.how_to_post", key = app.key_name(Action::PostWanted));
            paragraphs(titled(Action::Sell.description(), keys))
        }
        Item::PaymentCode(code) => {
            let code = code.iter().map(|code| wrapped(code, width, theme.text));
            paragraphs(titled(tr!("bazaar.payment_code"), tr!("posting.code_introduction")).into_iter().chain(code))
        }
        Item::Deal(entry) => {
            let deal = &entry.deal;
            let name = &entry.name;
            let card = Card::of(deal, name.clone(), theme);
            let words =
                deal.has_unread_text.then(|| tr!("bazaar.unread_words", key = app.key_name(Action::ChooseInMarket)));
            let words = words.iter().flat_map(|words| Tone::Warning.lines(words, width, theme)).collect();
            let heading = [
                wrapped(&deal.title, width, theme.strong),
                vec![spread(span(name, theme.text), card.standing(), width)],
            ];
            paragraphs([heading.concat(), words, card.body(width)])
        }
        Item::Own(own) if own.mandate.is_none() && !own.is_sold_out => {
            let advice = Tone::Aside.lines(&tr!("bazaar.no_mandate", key = app.key_name(Action::Haggle)), width, theme);
            paragraphs([of_mine(item, app.now.local, width, theme), advice])
        }
        Item::Own(_) | Item::Mandate(_) => of_mine(item, app.now.local, width, theme),
        Item::Report(summary) => report::lines(app, summary, width),
    }
}

/// Lays out a listing of the market's for a width.
pub fn of_found(app: &App, found: &FoundListing) -> impl Fn(u16, &Theme) -> Lines + use<> {
    let found = found.clone();
    let browsing = &app.market.browsing;
    let properties =
        Properties::of_listing(&found.listing, found.is_full).with(tr!("bazaar.from"), rows::owner(app, &found));
    let place = browsing.place_in_shortlist(&found.listing);
    let shortlisted = place.map(|at| tr!("bazaar.shortlisted", place = at + 1, total = browsing.shortlist.len()));
    move |width, theme| {
        let remarks = shortlisted.clone().into_iter().chain((!found.is_full).then(|| tr!("bazaar.only_the_line")));
        paragraphs([
            wrapped(&found.listing.title, width, theme.strong),
            properties.lines(width, theme),
            remarks.flat_map(|remark| Tone::Aside.lines(&remark, width, theme)).collect(),
            description(&found.listing, width, theme),
        ])
    }
}

fn description(listing: &Listing, width: u16, theme: &Theme) -> Lines {
    if listing.description.is_empty() { Vec::new() } else { wrapped(&listing.description, width, theme.text) }
}

/// One of the user's own listings or mandates.
pub fn of_mine(item: &Item, now: DateTime<Local>, width: u16, theme: &Theme) -> Lines {
    match item {
        Item::Own(own) => {
            let limits = own.mandate.as_ref().map(|mandate| mandate.limits_shown()).unwrap_or_default();
            let mandated = own.mandate.as_ref().map(|mandate| mandate.conditions.join("\n")).unwrap_or_default();
            let properties = Properties::of_listing(&own.listing, true).with(tr!("haggle.limits"), limits);
            paragraphs([
                wrapped(&own.listing.title, width, theme.strong),
                properties.with(tr!("haggle.also_needs"), mandated).lines(width, theme),
                people(&own.deals, width, theme),
                description(&own.listing, width, theme),
            ])
        }
        Item::Mandate(entry) => paragraphs([
            entry.mandate.subjects.iter().flat_map(|listing| wrapped(&listing.title, width, theme.strong)).collect(),
            terms_of(entry, now).lines(width, theme),
            people(&entry.deals, width, theme),
        ]),
        _ => Vec::new(),
    }
}

fn terms_of(MandateEntry { mandate, .. }: &MandateEntry, now: DateTime<Local>) -> Properties {
    let until = mandate.deadline.map(|at| when::show(&at.with_timezone(&Local).fixed_offset(), &now));
    Properties::default()
        .with(tr!("haggle.limits"), mandate.limits_shown().replace(" · ", "\n"))
        .with(tr!("bazaar.must_have"), mandate.hard_conditions(&mandate.subjects).join("\n"))
        .with(tr!("haggle.opening"), mandate.opening.shown(&mandate.currency))
        .with(tr!("haggle.priority"), mandate.priority_shown())
        .with(tr!("haggle.until"), until.unwrap_or_else(|| tr!("bazaar.until_revoked")))
}

/// Who has answered, and how each deal stands.
fn people(deals: &[DealEntry], width: u16, theme: &Theme) -> Lines {
    let person = |entry: &DealEntry| {
        let standing =
            vec![span(rows::standing_price(entry), theme.accent), " ".into(), rows::deal_state(entry, theme)];
        spread(span(&entry.name, theme.text), standing, width)
    };
    let more = deals.len().saturating_sub(MAX_PEOPLE);
    let more = (more > 0).then(|| span(tr!("bazaar.more_people", count = more), theme.muted).into());
    deals.iter().take(MAX_PEOPLE).map(person).chain(more).collect()
}
