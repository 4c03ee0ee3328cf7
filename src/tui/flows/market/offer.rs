//! The form of an offer that the user makes by hand.

use crate::error::{Error, Result};
use crate::market::rules::{DealRecord, Fault, Listing, Payment, Price, Side, Terms, usual_terms};
use crate::market::wire::BETWEEN_CONDITIONS;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::deals::card::condition;
use crate::tui::dialog::{Fields, Form, Note, Options, SelectMode, Tone};
use crate::{market, text};

const LONGEST_QUOTE: usize = 160;

/// A first offer on someone's listing.
pub fn offer_on(app: &mut App, listing: Listing) {
    let introduction = tr!("by_hand.listed", price = listing.price_shown());
    let subject = listing.clone();
    open(app, &listing, (usual_terms(&listing), &listing.conditions), introduction, move |cx, terms, conditions| {
        Ok(market::make_offer(cx, &subject, terms, conditions)?.0)
    });
}

/// The next offer in the deal as it was shown. It starts from the user's own last one.
pub fn counter(app: &mut App, deal: DealRecord, name: String) {
    let mine = deal.last_offer(Side::Me).map(|offer| offer.terms);
    let start = mine.or(deal.terms()).unwrap_or(usual_terms(&deal.listing));
    let theirs = deal.last_offer(Side::Peer).map(|offer| {
        let terms = tr!("by_hand.theirs", name = name, terms = offer.terms.shown(&deal.currency));
        let words: Vec<_> = [terms].into_iter().chain(offer.conditions.iter().map(|it| condition(it))).collect();
        text::cut(&words.join(" · "), LONGEST_QUOTE).into_owned()
    });
    let introduction = theirs.unwrap_or_else(|| tr!("by_hand.listed", price = deal.listing.price_shown()));
    let shown = deal.clone();
    open(app, &deal.listing, (start, &deal.standing_conditions()), introduction, move |cx, terms, conditions| {
        Ok(market::take_step(cx, shown.key, shown.offer(terms, conditions), shown.version)?.0)
    });
}

fn open(
    app: &mut App,
    listing: &Listing,
    (start, conditions): (Terms, &[String]),
    introduction: String,
    send: impl Fn(&Context, Terms, Vec<String>) -> Result<DealRecord> + Clone + Send + 'static,
) {
    let ways = listing.delivery.iter().map(|way| (way.to_string(), way.label()));
    let payments = Payment::ALL.map(|payment| (payment.to_string(), payment.label()));
    // The price starts empty, so that the Enter that opened the form cannot also send it.
    let fields = Fields::default()
        .required(tr!("by_hand.price"), "", tr!("by_hand.price_hint", currency = listing.currency))
        .required(tr!("by_hand.days"), &start.days.to_string(), tr!("by_hand.days_hint"))
        .choice(tr!("by_hand.delivery"), Options::new(SelectMode::One, ways, &start.delivery.to_string()))
        .choice(tr!("by_hand.payment"), Options::new(SelectMode::One, payments, &start.payment.to_string()))
        .optional(tr!("by_hand.conditions"), &conditions.join("; "), tr!("by_hand.conditions_hint"));
    let title = tr!("by_hand.title", title = listing.title);
    let subject = listing.clone();
    let form = Form::new(title, fields, tr!("by_hand.send"), move |app, fields| {
        let read = read(fields, &subject, start);
        let send = send.clone();
        app.submit(
            move |cx| {
                let (terms, conditions) = read?;
                Ok(cx.person_at(&send(cx, terms, conditions)?.peer))
            },
            |app, person| {
                app.switch_to_chat(&person);
                app.show_tab(None);
            },
        );
    });
    let listing = listing.clone();
    form.introduced(format!("{introduction}\n{}", tr!("by_hand.binding"))).open_live(app, move |app, fields| {
        let [price] = fields.values();
        let (tone, text) = match read(fields, &listing, start) {
            Ok((terms, _)) => (Tone::Good, terms.shown(&listing.currency)),
            Err(error) => (Tone::Warning, error.to_string()),
        };
        app.annotate(move |_| Vec::from_iter((!price.trim().is_empty()).then_some(Note { field: 0, tone, text })));
    });
}

fn read(fields: &Fields, listing: &Listing, start: Terms) -> Result<(Terms, Vec<String>)> {
    let [price, days, delivery, payment, conditions] = fields.values();
    let days = days.trim().chars().map(text::narrow).collect::<String>();
    let terms = Terms {
        price: Price::parse(&price, &listing.currency)?,
        days: days.parse().map_err(|_| Error::from(Fault::BadDays))?,
        delivery: delivery.parse().unwrap_or(start.delivery),
        payment: payment.parse().unwrap_or(start.payment),
    };
    Ok((terms, conditions.split(BETWEEN_CONDITIONS).map(str::to_owned).collect()))
}
