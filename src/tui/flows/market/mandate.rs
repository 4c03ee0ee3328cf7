//! Starting, changing and revoking a mandate.

use chrono::{DateTime, Local};

use super::summary::{delivery_options, note, ticked, to_confirm};
use crate::error::Result;
use crate::language::when;
use crate::market::MandateDraft;
use crate::market::rules::{
    Currency, Delivery, Fault, Listing, MandateInput, MandateRecord, Payment, Price, Role, Suggestion, Term,
    suggest_limits,
};
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form, Note, Options, SelectMode, Tone};
use crate::tui::market::Section;
use crate::{market, text};

const LIMIT_FIELD: usize = 0;
const OPENING_FIELD: usize = 1;
const DEADLINE_FIELD: usize = 6;

/// What a form is about.
#[derive(Clone)]
struct Subject {
    /// The best first.
    listings: Vec<Listing>,
    role: Role,
    currency: Currency,
    is_a_change: bool,
}

pub fn start(app: &mut App, listings: Vec<Listing>) {
    edit(app, listings, None);
}

pub fn change(app: &mut App, running: &MandateRecord) {
    edit(app, running.subjects.clone(), Some(running.input()));
}

fn edit(app: &mut App, listings: Vec<Listing>, input: Option<MandateInput>) {
    let Some(first) = listings.first().cloned() else { return };
    let role = Role::on(first.kind, first.owner == app.identity.openid);
    let subject = Subject { listings, role, currency: first.currency.clone(), is_a_change: input.is_some() };
    let input = input.unwrap_or_default();
    app.work_first(
        move |cx| market::comparable_prices(cx, &first),
        move |app, prices| open_form(app, subject, &input, suggest_limits(role, &prices.unwrap_or_default())),
    );
}

fn open_form(app: &mut App, subject: Subject, input: &MandateInput, suggestion: Option<Suggestion>) {
    let named = |it: &Listing| format!("{} {}", text::cut(&it.title, 36), it.price_shown());
    let listings = subject.listings.iter().map(named).collect::<Vec<_>>().join(" > ");
    let currency = subject.currency.clone();
    let fields = fields(&subject, input);
    let title = if subject.is_a_change { key!("action.change_mandate") } else { key!("haggle.new") };
    let form = Form::new(tr!(title), fields, tr!("posting.review"), move |app, fields| {
        let input = read_input(fields, &subject.currency, &app.now.local);
        let subject = subject.clone();
        app.work_first(
            move |cx| market::draft_mandate(cx, &subject.listings, input?),
            |app, drafted| match drafted {
                Ok(draft) => confirm(app, draft),
                Err(error) => {
                    if let Some(form) = app.dialogs.last_mut() {
                        form.fail(&error);
                    }
                }
            },
        );
    });
    form.introduced(tr!("haggle.introduction", listings = listings)).open_live(app, move |app, fields| {
        let [limit, opening, _, _, _, _, until] = fields.values();
        let now = app.now.local;
        let price = |field, typed: &str| note(field, typed, || Ok(Price::parse(typed, &currency)?.shown(&currency)));
        let is_wrong = |note: &Note| note.tone == Tone::Warning;
        let notes = [
            price(LIMIT_FIELD, &limit).filter(is_wrong),
            suggestion.map(|suggestion| suggested(suggestion, &currency)),
            price(OPENING_FIELD, &opening).filter(is_wrong),
            note(DEADLINE_FIELD, &until, || Ok(when::show(&when::read(&until, &now)?.fixed_offset(), &now))),
        ];
        app.annotate(|_| notes.into_iter().flatten().collect());
    });
}

fn suggested(suggestion: Suggestion, currency: &Currency) -> Note {
    let Suggestion { limit, lowest, highest, count, .. } = suggestion;
    let [limit, lowest, highest] = [limit, lowest, highest].map(|price| price.shown(currency));
    let text = tr!("haggle.suggestion", limit = limit, count = count, lowest = lowest, highest = highest);
    Note { field: LIMIT_FIELD, tone: Tone::Aside, text }
}

fn typed<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(",")
}

fn fields(subject: &Subject, input: &MandateInput) -> Fields {
    let role = subject.role;
    let limits = &input.limits;
    let is_listed = |way: &Delivery| subject.listings.iter().any(|listing| listing.delivery.contains(way));
    let ways: Vec<_> = Delivery::ALL.into_iter().filter(is_listed).collect();
    let allowed = typed(if limits.delivery.is_empty() { &ways } else { &limits.delivery });
    let payments = Payment::ALL.map(|it| (it.to_string(), it.label()));
    let (limit, days_hint, usual_payment, until_hint) = match role {
        Role::Buyer => (
            key!("haggle.limit_buyer"),
            key!("haggle.days_buyer"),
            key!("haggle.usual_payment_buyer"),
            key!("haggle.until_buyer"),
        ),
        Role::Seller => (
            key!("haggle.limit_seller"),
            key!("haggle.days_seller"),
            key!("haggle.usual_payment_seller"),
            key!("haggle.until_seller"),
        ),
    };
    let payments = [(String::new(), tr!(usual_payment))].into_iter().chain(payments);
    let terms = Term::ALL.map(|term| (term.to_string(), term.label()));
    let until = typed(input.deadline.map(|at| at.with_timezone(&Local).format("%Y-%m-%d %H:%M")));

    let fields = Fields::default()
        .required(tr!(limit), &typed(limits.price), tr!("posting.price_hint"))
        .optional(tr!("haggle.opening"), &typed(input.open_price), tr!("haggle.opening_hint"))
        .optional(tr!("haggle.days"), &typed(limits.days), tr!(days_hint))
        .choice(tr!("bazaar.delivery"), delivery_options(&ways, &allowed))
        .choice(tr!("haggle.payment"), Options::new(SelectMode::One, payments, &typed(limits.payment)))
        .choice(tr!("haggle.priority"), Options::new(SelectMode::InOrder, terms, &typed(&input.priority)));
    let fields = match role {
        Role::Buyer => fields.required(tr!("haggle.until"), &until, tr!(until_hint)),
        Role::Seller => fields.optional(tr!("haggle.until"), &until, tr!(until_hint)),
    };
    let conditions = input.conditions.as_deref().unwrap_or_default().join("; ");
    fields.optional(tr!("bazaar.must_have"), &conditions, tr!("posting.conditions_hint"))
}

fn read_input(fields: &Fields, currency: &Currency, now: &DateTime<Local>) -> Result<MandateInput> {
    let [limit, opening, days, delivery, payment, priority, until, conditions] = fields.values();
    let given = |typed: &str| Some(typed.trim().to_owned()).filter(|typed| !typed.is_empty());
    let price = |typed: &str| given(typed).map(|typed| Price::parse(&typed, currency)).transpose();
    let mut input =
        MandateInput { open_price: price(&opening)?, priority: ticked(&priority), ..MandateInput::default() };
    input.deadline = given(&until).map(|words| when::read(&words, now)).transpose()?.map(|at| at.to_utc());
    input.limits.price = price(&limit)?;
    input.limits.days = given(&days).map(|days| text::fold(&days).parse()).transpose().or(Err(Fault::BadDays))?;
    input.limits.delivery = ticked(&delivery);
    input.limits.payment = payment.parse().ok();
    input.conditions = Some(vec![conditions]);
    Ok(input)
}

fn confirm(app: &mut App, draft: MandateDraft) {
    let (question, verb, done) = if draft.replaces.is_empty() {
        (key!("haggle.question"), key!("haggle.start"), key!("haggle.started"))
    } else {
        (key!("haggle.change_question"), key!("haggle.change"), key!("haggle.changed"))
    };
    let words = draft.summary.clone();
    let summary = Choice::new(tr!(question), move |width, theme| wrapped(&words, width, theme.text));
    to_confirm(app, summary, tr!(verb), move |app| {
        app.submit(
            move |cx| market::start_mandate(cx, &draft),
            move |app, mandate| {
                app.market.browsing.shortlist.retain(|listing| !mandate.covers(listing));
                app.show_in_market(Section::Mandates, Some(mandate.id.to_string()));
                app.show_toast(tr!(done));
            },
        );
    });
}

pub fn revoke(app: &mut App, running: &MandateRecord) {
    let id = running.id.clone();
    let words = tr!("haggle.revoke_question", title = running.titles());
    let revoke = move |app: &mut App| {
        app.work(move |cx| market::revoke_mandate(cx, &id), |app, _| app.show_toast(tr!("haggle.revoked")));
    };
    let dialog = Choice::new(tr!("action.revoke_mandate"), move |width, theme| wrapped(&words, width, theme.text));
    app.open(dialog.button(tr!("haggle.revoke"), Some('y'), revoke).or_by_default(tr!("posting.keep")));
}
