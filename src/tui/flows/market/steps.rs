//! A deal's dialogs. Each says exactly what the user confirms, and Enter alone confirms nothing.

use ratatui::text::Line;

use super::{listing, offer};
use crate::error::Result;
use crate::market;
use crate::market::rules::{DealAction, DealKey, DealRecord, Need, Step};
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::deals::card::Card;
use crate::tui::deals::has_moved;
use crate::tui::deals::payment_dialog::PaymentDialog;
use crate::tui::dialog::{Callback, Choice, Tone};
use crate::tui::review::{Kind, Review};
use crate::tui::theme::Theme;

const WIDTH: u16 = 66;

/// A deal as the user is shown it. A step is taken on this version of it, and never on a later one.
#[derive(Clone)]
struct DealSnapshot {
    deal: DealRecord,
    name: String,
}

/// A step, and what taking it means.
struct Confirmation {
    step: Step,
    meaning: String,
    /// Why it cannot be taken.
    obstacle: Option<String>,
}

impl Confirmation {
    fn about(cx: &Context, deal: &DealRecord, step: Step) -> Self {
        let obstacle = market::check_step(cx, deal, &step).err().map(|error| error.to_string());
        Self { meaning: market::what_it_confirms(cx, deal, &step), obstacle, step }
    }
}

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let review = |deal: DealRecord| {
        let key = deal.key;
        let id = format!("{} {} {:?}", deal.key.0, deal.version, deal.request);
        if let Some(request) = &deal.request {
            return Review::new(Kind::Deal, id, move |app| open_deal_dialog(app, key)).asked_by(&request.agent);
        }
        match deal.need() {
            // A popular listing must not raise one dialog after another.
            Some(Need::Step(DealAction::Accept)) if deal.is_on_my_listing() => {
                Review::new(Kind::Enquiry, id, move |app| open_deal_dialog(app, key))
            }
            _ => Review::new(Kind::Deal, id, move |app| open_deal_dialog(app, key)),
        }
    };
    let mut deals = market::deals_needing_user(cx)?;
    deals.sort_by_key(|deal| deal.state().is_haggling());
    Ok(deals.into_iter().map(review).collect())
}

/// Opens what the deal needs from the user now, or else its rounds.
pub fn open_deal_dialog(app: &mut App, key: DealKey) {
    let load = move |cx: &Context| {
        let deal = market::deal(cx, key)?;
        let step = match (deal.need(), &deal.request) {
            (Some(Need::Approval(_)), Some(request)) => Some(request.step.clone()),
            (Some(Need::Step(action)), _) => Some(deal.step(action)?),
            _ => None,
        };
        let question = step.map(|step| Confirmation::about(cx, &deal, step));
        Ok((DealSnapshot { name: market::peer_name(cx, &deal.peer, &deal.listing), deal }, question))
    };
    app.work_first(load, |app, loaded| match loaded {
        Ok((shown, Some(question))) if shown.deal.request.is_some() => approve(app, shown, question),
        Ok((shown, Some(Confirmation { step: Step::Paid, .. }))) if shown.deal.payment_code().is_some() => {
            pay(app, shown)
        }
        Ok((shown, Some(question))) => decide(app, shown, question),
        Ok((shown, None)) => rounds(app, shown),
        Err(error) => app.show_error(&error),
    });
}

impl DealSnapshot {
    fn card<'a>(&'a self, theme: &'a Theme) -> Card<'a> {
        Card::of(&self.deal, self.name.clone(), theme)
    }

    /// The question, after whatever the user should know first.
    fn asking(&self, question: &Confirmation, preface: Option<String>) -> Choice {
        let shown = self.clone();
        let action = question.step.action();
        let meaning = question.meaning.clone();
        let warnings: Vec<_> = preface.into_iter().chain(question.obstacle.clone()).collect();
        let title = match action {
            DealAction::Accept => tr!("deal_step.offer_from", name = self.name),
            _ => format!("{}{}", action.label(), tr!("deal_step.question_mark")),
        };
        let body = move |width, theme: &Theme| {
            let (first, details) = meaning.split_once('\n').unwrap_or((&meaning, ""));
            let mut words = wrapped(first, width, theme.strong);
            words.extend(details.lines().flat_map(|line| wrapped(line, width, theme.text)));
            let has_chart = matches!(action, DealAction::Accept | DealAction::Order | DealAction::Confirm);
            paragraphs([
                warnings.iter().flat_map(|words| Tone::Warning.lines(words, width, theme)).collect(),
                words,
                if has_chart { shown.card(theme).chart(width) } else { Vec::new() },
            ])
        };
        let deal = self.deal.clone();
        let key = self.deal.key;
        let dialog = Choice::new(title, body).wide(WIDTH);
        let dialog = dialog.until(move |event| has_moved(&deal, event), move |app| open_deal_dialog(app, key));
        if question.obstacle.is_some() {
            return dialog;
        }
        let shown = self.clone();
        let step = question.step.clone();
        dialog.button(action.label(), None, move |app| take(app, shown, step))
    }

    /// Adds the steps that are open to the user without being due. Each leads to a form or a question of its own.
    fn with_options(&self, dialog: Choice) -> Choice {
        let steps = self.deal.next_steps();
        let options = steps.allowed.iter().filter(|action| Some(**action) != steps.due);
        // Rejecting an order is the buyer's way to cancel it.
        let options = options.filter(|it| **it != DealAction::Cancel || !steps.allowed.contains(&DealAction::Reject));
        options.fold(dialog, |dialog, &action| {
            let shown = self.clone();
            match action {
                DealAction::Offer => dialog.button(tr!("deal_step.counter"), Some('c'), move |app| {
                    offer::counter(app, shown.deal, shown.name)
                }),
                _ => dialog.button(action.label(), Some('x'), move |app| ask(app, shown, action)),
            }
        })
    }
}

fn paragraphs<const N: usize>(parts: [Vec<Line<'static>>; N]) -> Vec<Line<'static>> {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&Line::default())
}

fn decide(app: &mut App, shown: DealSnapshot, question: Confirmation) {
    let preface = match question.step {
        Step::Paid => Some(tr!("deal_step.no_code_yet", name = shown.name)),
        _ if shown.deal.has_new_conditions() => Some(tr!("deal_step.new_conditions")),
        _ => shown.deal.has_unread_text.then(|| tr!("deal_step.has_written", name = shown.name)),
    };
    let dialog = shown.with_options(shown.asking(&question, preface));
    app.open(
        dialog.button(tr!("deal_step.rounds"), Some('r'), |app| rounds(app, shown)).or_by_default(tr!("review.later")),
    );
}

fn approve(app: &mut App, shown: DealSnapshot, question: Confirmation) {
    let key = shown.deal.key;
    let agent = shown.deal.request.as_ref().map(|it| it.agent.as_str()).unwrap_or_default();
    let dismiss = move |app: &mut App| {
        app.work(move |cx| market::dismiss_step_request(cx, key), |app, ()| app.show_toast(tr!("deal_step.dismissed")));
    };
    let dialog = shown.asking(&question, Some(tr!("deal_step.agent_asks", agent = agent)));
    app.open(dialog.button(tr!("deal_step.dismiss"), Some('x'), dismiss).or_by_default(tr!("review.later")));
}

fn pay(app: &mut App, shown: DealSnapshot) {
    let deal = &shown.deal;
    let price = deal.terms().map(|terms| terms.price.shown(&deal.currency)).unwrap_or_default();
    let asking = |action| -> Callback {
        let shown = shown.clone();
        Box::new(move |app| ask(app, shown, action))
    };
    let cancel = deal.step(DealAction::Cancel).is_ok().then(|| asking(DealAction::Cancel));
    let title = tr!("deal_step.pay", name = shown.name, price = price);
    app.open(PaymentDialog::new(title, deal, asking(DealAction::Paid), cancel));
}

fn rounds(app: &mut App, shown: DealSnapshot) {
    let described = shown.clone();
    let need = shown.deal.need();
    let peer = shown.deal.peer.clone();
    let body = move |width, theme: &Theme| {
        let card = described.card(theme);
        let key = tr!("deal_step.failed_message");
        let warning = if need == Some(Need::Resend) { Tone::Warning.lines(&key, width, theme) } else { Vec::new() };
        paragraphs([warning, [vec![card.standing().into()], card.body(width)].concat(), card.rounds(width)])
    };
    let dialog = Choice::new(format!("{} · {}", shown.name, shown.deal.title), body).wide(WIDTH);
    let dialog = match need {
        Some(Need::Resend) => dialog.button(tr!("deal_step.open_chat"), Some('o'), move |app| {
            app.read(move |cx| Ok(cx.person_at(&peer)), |app, person| app.open_chat(&person));
        }),
        Some(Need::PaymentCode) => {
            shown.with_options(dialog.button(Need::PaymentCode.label(), Some('p'), listing::set_payment_code))
        }
        _ => shown.with_options(dialog),
    };
    app.open(dialog.or_by_default(tr!("dialog.close_button")));
}

/// Asks about one step. If the deal has moved on meanwhile, the user is shown how it stands instead.
fn ask(app: &mut App, shown: DealSnapshot, action: DealAction) {
    let deal = shown.deal.clone();
    let load = move |cx: &Context| {
        if market::deal(cx, deal.key)?.version == deal.version {
            Ok(Some(Confirmation::about(cx, &deal, deal.step(action)?)))
        } else {
            Ok(None)
        }
    };
    app.work_first(load, move |app, question| match question {
        Ok(Some(question)) => app.open(shown.asking(&question, None).or_by_default(tr!("deal_step.not_now"))),
        Ok(None) => open_deal_dialog(app, shown.deal.key),
        Err(error) => app.show_error(&error),
    });
}

fn take(app: &mut App, DealSnapshot { deal, name }: DealSnapshot, step: Step) {
    app.work_first(
        move |cx| market::take_step(cx, deal.key, step, deal.version),
        move |app, taken| match taken {
            Ok((deal, _)) => {
                let next = Card::of(&deal, name, &app.theme).next_step();
                app.show_toast(format!("{} · {next}", deal.title));
            }
            Err(error) => app.show_error(&error),
        },
    );
}
