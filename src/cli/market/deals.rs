//! `market deals`, `show`, `offer` and the steps of an order.

use chrono::Local;
use serde::Serialize;

use super::arguments::Offer;
use crate::api::Grant;
use crate::api::{DealMoveView, DealView};
use crate::cli::Cli;
use crate::client::Labels;
use crate::error::{Error, ErrorCode, Result};
use crate::market::rules::{
    DealAction, DealNote, DealRecord, MoveReason, Need, Price, Role, Step, StepRequest, qr_rows,
};
use crate::market::{Bid, Showing, Viewer, deal_note_of};
use crate::messaging::model::{Delivery, Direction, Kind, Message};
use crate::{directory, market, messaging, text};

/// A deal as `market show --json` prints it.
#[derive(Serialize)]
struct DealOutput<'a> {
    #[serde(flatten)]
    deal: DealView,
    moves: Vec<DealMoveView>,
    allowed: Vec<DealAction>,
    payment_code: Option<&'a str>,
}

impl Cli {
    pub(super) fn deals(&self) -> Result<()> {
        let row = |deal: &DealRecord| {
            vec![
                deal.id.to_string(),
                deal.state().label(),
                deal.role.label(),
                market::peer_name(&self.cx, &deal.peer, &deal.listing),
                text::cut(&deal.title, 40).into(),
                deal.terms().map(|terms| terms.price.shown(&deal.currency)).unwrap_or_default(),
                deal.need().map(|need| format!("→ {}", need.label())).unwrap_or_default(),
            ]
        };
        let deals = market::deals(&self.cx)?;
        self.console.list(&deals, |deal| market::deal_view_in(&self.cx, deal), row, &tr!("trade.no_deals"))?;
        market::note_deals_shown(&self.cx, Viewer::of(&self.cx.caller), &deals, Showing::Summarised)
    }

    pub(super) fn show_deal(&self, id: &str) -> Result<()> {
        let deal = market::find_deal(&self.cx, id)?;
        let messages = market::deal_history(&self.cx, deal.key)?;
        let json = || DealOutput {
            deal: market::deal_view_in(&self.cx, &deal),
            moves: messages.iter().filter_map(market::deal_move_view).collect(),
            allowed: deal.next_steps().allowed,
            payment_code: deal.code_to_pay(),
        };
        let name = market::peer_name(&self.cx, &deal.peer, &deal.listing);
        self.console.result(json, || self.history_lines(&deal, &messages, &name))?;
        if !self.console.json
            && deal.role == Role::Buyer
            && let Some(code) = deal.code_to_pay()
        {
            self.console.lines([tr!("trade.scan", name = name, code = text::inert_line(code))])?;
            self.console.qr_code(&qr_rows(code).unwrap_or_default())?;
        }
        let showing = if self.console.json { Showing::Fetched } else { Showing::Read };
        market::note_deals_shown(&self.cx, Viewer::of(&self.cx.caller), &[deal], showing)
    }

    fn history_lines(&self, deal: &DealRecord, messages: &[Message], peer: &str) -> Vec<String> {
        let mut lines = vec![self.deal_line(deal)];
        for message in messages {
            if let Some(note) = deal_note_of(message) {
                lines.extend(move_lines(message, &note, peer));
            }
        }
        if deal.is_beyond_defaults && self.cx.caller.is_user() {
            lines.push(format!("      {}", MoveReason::BeyondDefaults));
        }
        lines.extend(deal.missing_from(deal.conditions()).iter().map(|it| tr!("dealing.confirms.without", text = it)));
        lines.extend(next_step(deal));
        if let Some(StepRequest { agent, step }) = &deal.request {
            lines.push(tr!("trade.asks_step", agent = agent));
            lines.push(market::what_it_confirms(&self.cx, deal, step));
        }
        lines
    }

    pub(super) fn make_offer(&self, offer: Offer) -> Result<()> {
        let Offer { on, price, days, delivery, payment, conditions } = offer;
        let deal = match market::deal_to_offer_in(&self.cx, &on)? {
            Some(deal) => deal,
            None => market::deal_on(&self.cx, &self.listing_called(&on)?)?,
        };
        let price = Price::parse(&price, &deal.currency)?;
        let conditions = Some(conditions).filter(|it| !it.is_empty());
        let bid = Bid { price, days, delivery, payment, conditions };
        let has_changed = market::takes_up_unshown_terms(&self.cx, Viewer::of(&self.cx.caller), &deal, &bid)?;
        self.confirm_and_take(&deal, bid.step_in(&deal), has_changed)
    }

    pub(super) fn take_step(&self, id: &str, action: DealAction) -> Result<()> {
        let deal = market::find_deal(&self.cx, id)?;
        let has_changed = market::has_changed_since_shown(&self.cx, Viewer::of(&self.cx.caller), &deal, action)?;
        self.confirm_and_take(&deal, deal.step(action)?, has_changed)
    }

    fn confirm_and_take(&self, deal: &DealRecord, step: Step, has_changed: bool) -> Result<()> {
        market::check_step(&self.cx, deal, &step)?;
        if !self.cx.has_grant(Grant::Market)? {
            return Err(Error::awaiting(market::request_step(&self.cx, deal, step)?));
        }
        // These agree to nothing but what was typed, so a script need not say so twice.
        let is_self_evident =
            matches!(step, Step::Offer { .. } | Step::Decline { .. } | Step::Reject | Step::Cancel { .. });
        if !is_self_evident || has_changed || self.console.can_ask() {
            market::note_asked(&self.cx, deal, step.action())?;
            self.confirm_afresh(&market::what_it_confirms(&self.cx, deal, &step), has_changed)?;
        }
        let (deal, message) = market::take_shown_step(&self.cx, deal, step)?;
        let lines: Vec<_> = [self.deal_line(&deal)].into_iter().chain(next_step(&deal)).collect();
        // A step that the server refuses is taken back, so the deal is read again.
        let json = |message: &Message| match message.delivery {
            Delivery::Failed(_) => match market::deal(&self.cx, deal.key) {
                Ok(undone) => market::deal_view_in(&self.cx, &undone),
                // A deal whose only step was refused may be gone.
                Err(_) => market::deal_view_in(&self.cx, &deal),
            },
            _ => market::deal_view_in(&self.cx, &deal),
        };
        self.deliver(message, json, lines.join("\n"))?;
        self.send_moves()?;
        if !directory::is_entry_behind(&self.cx)? {
            return Ok(());
        }
        // The step has sold a listing out, or freed it.
        self.with_server(|| {
            directory::keep_listed_once(&self.cx);
            Ok(())
        })
    }

    /// Sends the moves that the client has queued by itself, if there are any.
    pub(super) fn send_moves(&self) -> Result<()> {
        let mut queued = messaging::outbox(&self.cx)?;
        queued.retain(|message| message.kind == Kind::DEAL && message.delivery == Delivery::Queued);
        if queued.is_empty() {
            return Ok(());
        }
        self.with_server(|| {
            for message in &mut queued {
                let held_up = messaging::deliver(&self.cx, message).unwrap_or_else(Some);
                match &message.delivery {
                    Delivery::Queued => {
                        let waiting = Error::new(ErrorCode::Queued, phrase!("cli.queued"));
                        return Err(held_up
                            .into_iter()
                            .fold(waiting, |waiting, reason| waiting.and(reason.to_string())));
                    }
                    Delivery::Failed(failure) => self.console.warn(&tr!("cli.not_sent", reason = failure)),
                    Delivery::Sent | Delivery::Received => {}
                }
            }
            Ok(())
        })
    }

    pub(in crate::cli) fn deal_line(&self, deal: &DealRecord) -> String {
        let key = match deal.role {
            Role::Buyer => key!("trade.deal_as_buyer"),
            Role::Seller => key!("trade.deal_as_seller"),
        };
        let name = market::peer_name(&self.cx, &deal.peer, &deal.listing);
        let terms = deal.terms().map(|terms| terms.shown(&deal.currency)).unwrap_or_default();
        let line = tr!(key, title = deal.title, name = name, state = deal.state().label(), terms = terms, id = deal.id);
        text::inert_line(&line).into_owned()
    }
}

fn move_lines(message: &Message, note: &DealNote, peer: &str) -> Vec<String> {
    let by = if message.direction() == Direction::In { peer.to_owned() } else { tr!("common.me") };
    let at = message.at.with_timezone(&Local).format("%m-%d %H:%M");
    let unsent = Labels::delivery(&message.delivery).map(|it| format!(" ({it})"));
    let line =
        format!("  {at} {by}: {}{}", DealNote { title: None, ..note.clone() }.line(), unsent.unwrap_or_default());
    [text::inert_line(&line).into_owned()].into_iter().chain(note.why.map(|why| format!("      {why}"))).collect()
}

/// What the deal waits for from the user, with the command that does it.
pub fn next_step(deal: &DealRecord) -> Option<String> {
    let need = deal.need()?;
    let command = match need {
        Need::Step(DealAction::Accept) => format!("market accept|offer|decline {}", deal.id),
        Need::Step(DealAction::Paid) => return Some(tr!("trade.next_pay", id = deal.id)),
        Need::Step(action) | Need::Approval(action) => format!("market {action} {}", deal.id),
        Need::PaymentCode => "market payment-code set TEXT|IMAGE".to_owned(),
        Need::Resend => "outbox".to_owned(),
    };
    Some(tr!("trade.next", step = need.label(), command = command))
}
