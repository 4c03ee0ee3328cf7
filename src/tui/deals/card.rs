//! One deal as lines: its card in a conversation, and its rounds.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::chart::{self, Chart, Point};
use crate::i18n::Key;
use crate::market::rules::{Deal, DealAction, DealRecord, DealState, Move, Price, Side, Step};
use crate::text;
use crate::tui::canvas::{boxed, fitted, span, spread, width_of, wrapped};
use crate::tui::dialog::Tone;
use crate::tui::theme::Theme;

const CHART_ROWS: u16 = 5;
const WIDEST_NAME: usize = 16;
/// A card names this many conditions. The dialog that accepts them has them all.
const CONDITIONS_SHOWN: usize = 2;
const LONGEST_CONDITION: usize = 100;
const STEPS_OF_AN_ORDER: [DealAction; 6] = [
    DealAction::Order,
    DealAction::Confirm,
    DealAction::Paid,
    DealAction::Received,
    DealAction::Delivered,
    DealAction::Complete,
];

pub struct Card<'a> {
    pub deal: &'a Deal,
    /// The other person's.
    pub name: String,
    /// The price limit of the mandate that the deal is or was under.
    pub limit: Option<Price>,
    /// Whether the next step is the user's, and not their client's or the other side's.
    pub needs_user: bool,
    pub theme: &'a Theme,
}

impl<'a> Card<'a> {
    pub fn of(record: &'a DealRecord, name: String, theme: &'a Theme) -> Self {
        let limit = record.mandate.as_ref().and_then(|mandate| mandate.limits.price);
        Self { deal: record, name, limit, needs_user: record.need().is_some(), theme }
    }

    /// The state's mark and its style.
    pub fn mark(&self) -> (&'static str, Style) {
        match self.deal.state() {
            DealState::Completed => ("✓", self.theme.success),
            state if state.has_ended() => ("✗", self.theme.muted),
            _ if self.needs_user => ("●", self.theme.warning),
            _ => ("○", self.theme.accent),
        }
    }

    /// `round 4 · ○ negotiating`, or how far the order has come.
    pub fn standing(&self) -> Vec<Span<'static>> {
        let (mark, style) = self.mark();
        let state = self.deal.state();
        let round = tr!("deal_card.round", round = self.deal.round());
        let round = state.is_haggling().then(|| span(format!("{round} · "), self.theme.text));
        let state = span(format!("{mark} {}", state.label()), style.patch(self.theme.strong));
        round.into_iter().chain([state]).collect()
    }

    fn short_name(&self) -> String {
        text::cut(&self.name, WIDEST_NAME).into_owned()
    }

    /// The offer on the table or the agreed terms, with any conditions.
    pub fn terms(&self, width: u16) -> Vec<Line<'static>> {
        let deal = self.deal;
        let theme = self.theme;
        let style = if deal.state() == DealState::Failed { theme.muted } else { theme.strong };
        let mut lines = deal.terms().map(|it| wrapped(&it.shown(&deal.currency), width, style)).unwrap_or_default();
        let tone = if deal.has_new_conditions() { Tone::Warning } else { Tone::Aside };
        let named =
            deal.conditions().iter().take(CONDITIONS_SHOWN).map(|it| condition(&text::cut(it, LONGEST_CONDITION)));
        let more = deal.conditions().len().saturating_sub(CONDITIONS_SHOWN);
        let more = (more > 0).then(|| tr!("deal_card.more_conditions", count = more));
        lines.extend(named.chain(more).flat_map(|words| tone.lines(&words, width, theme)));
        let missing = deal.missing_from(deal.conditions());
        if !missing.is_empty() {
            lines.extend(Tone::Warning.lines(
                &tr!("dealing.confirms.without", text = missing.join("; ")),
                width,
                theme,
            ));
        }
        lines
    }

    /// Both sides' prices against the limit, and a key to them. Nothing while there is only one price.
    pub fn chart(&self, width: u16) -> Vec<Line<'static>> {
        let deal = self.deal;
        let theme = self.theme;
        let offers = deal.offers().into_iter();
        let offers: Vec<_> =
            offers.map(|it| Point { is_mine: it.by == Side::Me, cents: it.terms.price.cents() }).collect();
        let label = |cents| Price::from_cents(cents).unwrap_or(Price::MOST).shown(&deal.currency);
        let is_agreed = deal.moves().iter().any(|it| it.step.action() == DealAction::Accept);
        let chart = Chart { offers: &offers, limit: self.limit.map(Price::cents), is_agreed, label: &label };
        let mut lines = chart.lines(width, CHART_ROWS, theme);
        if lines.is_empty() {
            return lines;
        }
        let entry = |mark, style, words: String| [span(mark, style), span(format!(" {words}  "), theme.muted)];
        let limit = self.limit.map(|it| tr!("deal_card.limit", price = it.shown(&deal.currency)));
        let mut key = Line::from_iter(entry(chart::MINE, theme.me, tr!("common.me")));
        key.extend(entry(chart::THEIRS, theme.accent, tr!("deal_card.them")));
        key.extend(limit.into_iter().flat_map(|limit| entry(chart::LIMIT, theme.warning, limit)));
        lines.push(fitted(key, width));
        lines
    }

    /// Why the client did what it last did, while that is still news.
    fn explanation(&self, width: u16) -> Vec<Line<'static>> {
        let why = self.deal.last_why().map(|why| why.to_string());
        why.iter().flat_map(|why| Tone::Aside.lines(why, width, self.theme)).collect()
    }

    /// Who is to do what next, or how it ended.
    pub fn next_step(&self) -> String {
        let deal = self.deal;
        let name = self.short_name();
        if let Some((by, reason)) = deal.ending() {
            let key = match (by == Side::Me, deal.state()) {
                (true, DealState::Rejected) => key!("deal_card.i_rejected"),
                (true, DealState::Cancelled) => key!("deal_card.i_cancelled"),
                (true, _) => key!("deal_card.i_failed"),
                (false, DealState::Rejected) => key!("deal_card.they_rejected"),
                (false, DealState::Cancelled) => key!("deal_card.they_cancelled"),
                (false, _) => key!("deal_card.they_failed"),
            };
            return [tr!(key, name = name)]
                .into_iter()
                .chain(reason.map(|it| it.label_on(deal.kind)))
                .collect::<Vec<_>>()
                .join(" · ");
        }
        let price = deal.terms().map(|terms| terms.price.shown(&deal.currency)).unwrap_or_default();
        match (deal.awaited(), deal.next_steps().due) {
            _ if deal.state().has_ended() => tr!("deal_card.done"),
            _ if deal.owes_payment_code() && self.needs_user => tr!("deal_card.needs_code", name = name),
            (_, Some(action)) => tr!(my_turn(action), name = name, price = price),
            (Some(action), None) => tr!(their_turn(action), name = name),
            (None, None) => tr!("deal_card.done"),
        }
    }

    /// The next step, after a dot for each step of the order once there is one.
    fn progress(&self, width: u16) -> Vec<Line<'static>> {
        let deal = self.deal;
        let theme = self.theme;
        let style = if self.needs_user { theme.warning } else { theme.text };
        let taken = deal.moves().iter().filter(|it| STEPS_OF_AN_ORDER.contains(&it.step.action())).count();
        let mut track = Line::default();
        if deal.state().holds_stock() {
            for step in 0..STEPS_OF_AN_ORDER.len() {
                let (rail, dot, style) =
                    if step < taken { ("━", "●", theme.success) } else { ("─", "○", theme.muted) };
                track.push_span(span(format!("{}{dot}", if step == 0 { "" } else { rail }), style));
            }
        }
        let indent = if track.spans.is_empty() { 0 } else { width_of(&track) + 2 };
        let mut lines = wrapped(&self.next_step(), width.saturating_sub(indent).max(1), style);
        for line in &mut lines {
            line.spans.splice(0..0, spread(std::mem::take(&mut track), Line::default(), indent).spans);
        }
        lines
    }

    /// All that the card holds, without its border.
    pub fn body(&self, width: u16) -> Vec<Line<'static>> {
        [self.terms(width), self.chart(width), self.explanation(width), self.progress(width)].concat()
    }

    /// The card. `key` is what opens its dialog.
    pub fn boxed(&self, width: u16, key: &str) -> Vec<Line<'static>> {
        let theme = self.theme;
        let inner = width.saturating_sub(4).max(1);
        let standing = self.standing();
        // The state matters more than the end of a long title.
        let room = inner.saturating_sub(width_of(&standing.clone().into()) + 3);
        let title = [span(text::cut(&self.deal.title, room.into()), theme.strong), span(" · ", theme.text)];
        let title = title.into_iter().filter(|_| room > 0).chain(standing).collect();
        let keys = vec![span(key, theme.accent), span(format!(" {}", self.open_label()), theme.muted)];
        boxed(title, self.body(inner), keys, inner, self.mark().1)
    }

    /// What the deal's dialog offers now.
    fn open_label(&self) -> String {
        match self.deal.next_steps().due.filter(|_| self.needs_user) {
            _ if self.deal.owes_payment_code() && self.needs_user => DealAction::PaymentCode.label(),
            Some(DealAction::Accept) => tr!("deal_card.answers"),
            Some(DealAction::Paid) if self.deal.payment_code().is_some() => tr!("deal_card.show_code"),
            Some(action) => action.label(),
            None => tr!("deal_card.details"),
        }
    }

    /// Every move, with the client's reason beneath each that it made by itself.
    pub fn rounds(&self, width: u16) -> Vec<Line<'static>> {
        self.deal.moves().iter().flat_map(|step| self.one_move(step, width)).collect()
    }

    fn one_move(&self, Move { by, step, why, .. }: &Move, width: u16) -> Vec<Line<'static>> {
        let theme = self.theme;
        let inner = width.saturating_sub(5).max(1);
        let (mark, style) = if *by == Side::Me { (chart::MINE, theme.me) } else { (chart::THEIRS, theme.accent) };
        let (round, words, conditions) = match step {
            Step::Offer { round, terms, conditions } => (*round, terms.shown(&self.deal.currency), &conditions[..]),
            _ => (None, tr!(step_taken(step.action())), &[][..]),
        };
        let remarks = conditions.iter().map(|it| condition(it)).chain(why.map(|why| why.to_string()));
        let mut lines = wrapped(&words, inner, theme.text);
        lines.extend(remarks.flat_map(|remark| wrapped(&remark, inner, theme.muted)));
        let round = round.map(|round| round.to_string()).unwrap_or_default();
        let mut head = vec![span(format!("{round:>2} "), theme.muted), span(format!("{mark} "), style)];
        for line in &mut lines {
            line.spans.splice(0..0, std::mem::replace(&mut head, vec!["     ".into()]));
        }
        lines
    }
}

pub fn condition(words: &str) -> String {
    tr!("deal_card.condition", words = text::inert_line(words))
}

/// A step that is never due has only its name.
fn my_turn(action: DealAction) -> Key {
    match action {
        DealAction::Accept => key!("deal_card.my_accept"),
        DealAction::Order => key!("deal_card.my_order"),
        DealAction::Confirm => key!("deal_card.my_confirm"),
        DealAction::Paid => key!("deal_card.my_paid"),
        DealAction::Received => key!("deal_card.my_received"),
        DealAction::Delivered => key!("deal_card.my_delivered"),
        DealAction::Complete => key!("deal_card.my_complete"),
        DealAction::Offer | DealAction::Decline | DealAction::Reject | DealAction::Cancel | DealAction::PaymentCode => {
            action.key()
        }
    }
}

fn their_turn(action: DealAction) -> Key {
    match action {
        DealAction::Accept => key!("deal_card.their_accept"),
        DealAction::Order => key!("deal_card.their_order"),
        DealAction::Confirm => key!("deal_card.their_confirm"),
        DealAction::Paid => key!("deal_card.their_paid"),
        DealAction::Received => key!("deal_card.their_received"),
        DealAction::Delivered => key!("deal_card.their_delivered"),
        DealAction::Complete => key!("deal_card.their_complete"),
        DealAction::Offer | DealAction::Decline | DealAction::Reject | DealAction::Cancel | DealAction::PaymentCode => {
            action.key()
        }
    }
}

fn step_taken(action: DealAction) -> Key {
    match action {
        DealAction::Accept => key!("deal_card.did_accept"),
        DealAction::Decline => key!("deal_card.did_decline"),
        DealAction::Order => key!("deal_card.did_order"),
        DealAction::Confirm => key!("deal_card.did_confirm"),
        DealAction::Reject => key!("deal_card.did_reject"),
        DealAction::Cancel => key!("deal_card.did_cancel"),
        DealAction::PaymentCode => key!("deal_card.did_payment_code"),
        DealAction::Paid => key!("deal_card.did_paid"),
        DealAction::Received => key!("deal_card.did_received"),
        DealAction::Delivered => key!("deal_card.did_delivered"),
        DealAction::Complete => key!("deal_card.did_complete"),
        DealAction::Offer => action.key(),
    }
}
