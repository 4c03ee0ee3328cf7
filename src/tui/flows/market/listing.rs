//! Posting a listing, taking one down, and saying how to be paid.

use ratatui::text::Line;

use super::summary::{delivery_options, note, ticked, to_confirm};
use crate::error::{Error, Result};
use crate::market::rules::{Currency, Delivery, Listing, ListingKind, PriceRange};
use crate::market::{NewListing, Relisted};
use crate::profile::Context;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form, Tone};
use crate::tui::market::{Properties, Section};
use crate::tui::view::View;
use crate::{market, text};

const PRICE_FIELD: usize = 2;

/// The form's text, in the order of its fields.
pub type FormValues = [String; 8];

pub fn post(app: &mut App, kind: ListingKind, title: &str) {
    let typed = match app.market.unposted.take_if(|(unposted, _)| *unposted == kind) {
        Some((_, typed)) => typed,
        None => [title, "", "", "", "", "1", Currency::default().as_str(), ""].map(str::to_owned),
    };
    open_form(app, kind, typed);
}

fn open_form(app: &mut App, kind: ListingKind, typed: FormValues) {
    let [title, description, price, delivery, region, quantity, currency, conditions] = typed;
    let (heading, title_hint, description_hint) = match kind {
        ListingKind::Offer => {
            (key!("posting.form_offer"), key!("posting.title_offer"), key!("posting.description_offer"))
        }
        ListingKind::Wanted => {
            (key!("posting.form_wanted"), key!("posting.title_wanted"), key!("posting.description_wanted"))
        }
    };
    let fields = Fields::default()
        .required(tr!("posting.title"), &title, tr!(title_hint))
        .required(tr!("posting.description"), &description, tr!(description_hint))
        .required(Properties::price_label(kind), &price, tr!("posting.range_hint"))
        .choice(tr!("bazaar.delivery"), delivery_options(&Delivery::ALL, &delivery))
        .optional(tr!("bazaar.region"), &region, tr!("posting.region_hint"))
        .optional(tr!("bazaar.quantity"), &quantity, tr!("bazaar.unlimited"))
        .optional(tr!("posting.currency"), &currency, Currency::default().to_string());
    let fields = match kind {
        ListingKind::Offer => fields,
        ListingKind::Wanted => fields.optional(tr!("bazaar.must_have"), &conditions, tr!("posting.conditions_hint")),
    };
    let form = Form::new(tr!(heading), fields, tr!("posting.review"), move |app, fields| {
        let typed: FormValues = fields.values();
        app.work_first(
            move |cx| {
                let listing = read(cx, kind, &typed)?;
                // The summary's last line says who will see it, and under which name.
                Ok((market::listing_summary(cx, &listing)?.pop().unwrap_or_default(), listing, typed))
            },
            |app, read| match read {
                Ok((warning, listing, typed)) => confirm(app, listing, warning, typed),
                Err(error) => {
                    if let Some(form) = app.dialogs.last_mut() {
                        form.fail(&error);
                    }
                }
            },
        );
    });
    form.introduced(tr!("posting.introduction")).open_live(app, |app, fields| {
        let typed: FormValues = fields.values();
        let shown = || price_in(&typed).map(|(price, currency)| price.shown(&currency));
        let notes = note(PRICE_FIELD, &typed[PRICE_FIELD], shown);
        app.annotate(|_| notes.into_iter().collect());
    });
}

fn price_in([_, _, price, .., currency, _]: &FormValues) -> Result<(PriceRange, Currency)> {
    let currency = if currency.trim().is_empty() { Currency::default() } else { Currency::parse(currency)? };
    Ok((PriceRange::parse(price, &currency)?, currency))
}

fn read(cx: &Context, kind: ListingKind, typed: &FormValues) -> Result<Listing> {
    let [title, description, _, delivery, region, quantity, _, conditions] = typed.clone();
    let (price, currency) = price_in(typed)?;
    let quantity = Some(text::fold(quantity.trim())).filter(|it| !it.is_empty()).map(|it| it.parse());
    let listing = NewListing {
        kind,
        title,
        description,
        price,
        currency,
        delivery: ticked(&delivery),
        region: Some(region),
        quantity: quantity.transpose().map_err(|_| Error::usage(phrase!("posting.bad_quantity")))?,
        conditions: vec![conditions],
    };
    market::draft_listing(cx, listing)
}

fn confirm(app: &mut App, listing: Listing, warning: String, typed: FormValues) {
    let shown = listing.clone();
    let title = tr!(match listing.kind {
        ListingKind::Offer => key!("posting.question_offer"),
        ListingKind::Wanted => key!("posting.question_wanted"),
    });
    let summary = Choice::new(title, move |width, theme| {
        let parts = [
            [wrapped(&shown.title, width, theme.strong), wrapped(&shown.description, width, theme.text)].concat(),
            Properties::of_listing(&shown, true).lines(width, theme),
            Tone::Warning.lines(&warning, width, theme),
        ];
        parts.join(&Line::default())
    });
    to_confirm(app, summary, tr!("posting.publish"), move |app| {
        app.dialogs.pop();
        publish(app, listing, typed);
    });
}

/// The answer may take half a minute, so the form closes. After a failure the next one has the same text.
fn publish(app: &mut App, listing: Listing, typed: FormValues) {
    let kind = listing.kind;
    app.show_in_market(Section::Listings, Some(listing.id.to_string()));
    app.progress = Some(tr!("posting.updating"));
    app.in_background(
        move |cx| Ok(market::post_listing(cx, &listing)),
        move |app, posted| {
            app.progress = None;
            match posted {
                Ok(posted) if app.view == View::Market && app.can(Action::Haggle) => {
                    after_relisting(app, posted, tr!("posting.published_next", key = app.key_name(Action::Haggle)))
                }
                Ok(posted) => after_relisting(app, posted, tr!("posting.published")),
                Err(error) => {
                    app.market.unposted = Some((kind, typed));
                    let again = if kind == ListingKind::Offer { Action::Sell } else { Action::PostWanted };
                    app.show_error(&error.and(phrase!("dialog.text_kept", action = again.description())));
                }
            }
        },
    );
}

pub fn unlist(app: &mut App, listing: &Listing) {
    let id = listing.id.clone();
    let words = tr!("posting.unlist_question", title = listing.title);
    let take_down = move |app: &mut App| {
        app.in_background(
            move |cx| market::unlist(cx, id.as_str()),
            |app, unlisted| after_relisting(app, unlisted, tr!("posting.unlisted")),
        );
    };
    let dialog = Choice::new(tr!("action.unlist"), move |width, theme| wrapped(&words, width, theme.text));
    app.open(dialog.or(tr!("posting.keep")).button(tr!("posting.unlist"), Some('y'), take_down));
}

fn after_relisting(app: &mut App, relisted: Relisted, done: String) {
    match relisted.held_up {
        Some(reason) => app.notify(reason, false),
        None => {
            app.show_toast(done);
            app.fetch_market_again();
        }
    }
}

pub fn set_payment_code(app: &mut App) {
    let fields = Fields::default().required(tr!("posting.code"), "", tr!("posting.code_hint"));
    let form = Form::new(tr!("bazaar.payment_code"), fields, tr!("posting.save"), |app, fields| {
        let [typed] = fields.values();
        app.submit(
            move |cx| market::set_payment_code(cx, &market::typed_payment_code(&typed)?),
            |app, code| app.show_toast(tr!("posting.code_saved", code = code)),
        );
    });
    app.open(form.introduced(tr!("posting.code_introduction")));
}
