//! `market deals`, `show`, `offer` and the steps of an order.

use chrono::Local;
use serde_json::json;

use super::arguments::Offer;
use crate::cli::{Cli, messages};
use crate::error::{Error, ErrorCode, Result};
use crate::market::rules::{
    DealAction, DealNote, DealRecord, MoveReason, Need, Price, Role, Step, StepRequest, qr_rows,
};
use crate::market::{Bid, Showing, Viewer, deal_note_of, stored_form};
use crate::messaging::model::{Delivery, Direction, Kind, Message};
use crate::{directory, market, messaging, text};

impl Cli {
    pub(super) fn deals(&self) -> Result<()> {
        let row = |deal: &DealRecord| {
            vec![
                deal.id.to_string(),
                deal.state().label(),
                deal.role.label(),
                market::name_in_market(&self.cx, &deal.peer, &deal.listing),
                text::cut(&deal.title, 40).into(),
                deal.terms().map(|terms| terms.price.shown(&deal.currency)).unwrap_or_default(),
                deal.need().map(|need| format!("→ {}", need.label())).unwrap_or_default(),
            ]
        };
        let deals = market::deals(&self.cx)?;
        self.console.list(&deals, |deal| market::deal_view_in(&self.cx, deal), row, &tr!("trade.no_deals"))?;
        market::note_deals_shown(&self.cx, Viewer::CommandLine, &deals, Showing::Summarised)
    }

    pub(super) fn show_deal(&self, id: &str) -> Result<()> {
        let deal = market::find_deal(&self.cx, id)?;
        let mut messages = market::deal_messages(&self.cx, deal.key)?;
        if self.cx.caller.automatic {
            // An explanation can give a limit away.
            for message in &mut messages {
                if let Some(note) = deal_note_of(message) {
                    message.note = Some(stored_form(&DealNote { why: None, ..note })?);
                }
            }
        }
        let json = || {
            let mut shown = json!(market::deal_view_in(&self.cx, &deal));
            shown["moves"] = json!(messages.iter().filter_map(market::deal_move_view).collect::<Vec<_>>());
            shown["allowed"] = json!(deal.next_steps().allowed);
            shown["payment_code"] = json!(deal.code_to_pay());
            shown
        };
        let name = market::name_in_market(&self.cx, &deal.peer, &deal.listing);
        let moves = messages.iter().filter_map(|message| Some((message, deal_note_of(message)?)));
        let moves = moves.flat_map(|(message, note)| move_lines(message, &note, &name));
        let is_explained = deal.is_beyond_defaults && !self.cx.caller.automatic;
        let moves = moves.chain(is_explained.then(|| format!("      {}", MoveReason::BeyondDefaults)));
        self.console.result(json, || [self.deal_line(&deal)].into_iter().chain(moves).chain(next_step(&deal)))?;
        if let Some(StepRequest { agent, step }) = deal.request.as_ref().filter(|_| !self.console.json) {
            self.console
                .lines([tr!("trade.asks_step", agent = agent), market::what_it_confirms(&self.cx, &deal, step)])?;
        }
        if let Some(code) = deal.code_to_pay().filter(|_| !self.console.json && deal.role == Role::Buyer) {
            self.console.lines([tr!("trade.scan", name = name, code = text::inert_line(code))])?;
            self.console.qr_code(&qr_rows(code).unwrap_or_default())?;
        }
        let showing = if self.console.json { Showing::Fetched } else { Showing::Read };
        market::note_deals_shown(&self.cx, Viewer::CommandLine, &[deal], showing)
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
        let has_changed = market::takes_up_unshown_terms(&self.cx, Viewer::CommandLine, &deal, &bid)?;
        self.confirm_and_take(&deal, bid.step_in(&deal), has_changed)
    }

    pub(super) fn take_step(&self, id: &str, action: DealAction) -> Result<()> {
        let deal = market::find_deal(&self.cx, id)?;
        let has_changed = market::has_changed_since_shown(&self.cx, Viewer::CommandLine, &deal, action)?;
        self.confirm_and_take(&deal, deal.step(action)?, has_changed)
    }

    fn confirm_and_take(&self, deal: &DealRecord, step: Step, has_changed: bool) -> Result<()> {
        market::check_step(&self.cx, deal, &step)?;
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
            Delivery::Failed(_) => {
                market::deal_view_in(&self.cx, market::deal(&self.cx, deal.key).as_ref().unwrap_or(&deal))
            }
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
            queued.iter_mut().try_for_each(|message| {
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
                Ok(())
            })
        })
    }

    fn deal_line(&self, deal: &DealRecord) -> String {
        let key = match deal.role {
            Role::Buyer => key!("trade.deal_as_buyer"),
            Role::Seller => key!("trade.deal_as_seller"),
        };
        let name = market::name_in_market(&self.cx, &deal.peer, &deal.listing);
        let terms = deal.terms().map(|terms| terms.shown(&deal.currency)).unwrap_or_default();
        let line = tr!(key, title = deal.title, name = name, state = deal.state().label(), terms = terms, id = deal.id);
        text::inert_line(&line).into_owned()
    }
}

fn move_lines(message: &Message, note: &DealNote, peer: &str) -> Vec<String> {
    let by = if message.direction() == Direction::In { peer.to_owned() } else { tr!("common.me") };
    let at = message.at.with_timezone(&Local).format("%m-%d %H:%M");
    let unsent = messages::delivery_note(&message.delivery).map(|it| format!(" ({it})"));
    let line =
        format!("  {at} {by}: {}{}", DealNote { title: None, ..note.clone() }.line(), unsent.unwrap_or_default());
    [text::inert_line(&line).into_owned()].into_iter().chain(note.why.map(|why| format!("      {why}"))).collect()
}

/// What the deal waits for from the user, with the command that does it.
fn next_step(deal: &DealRecord) -> Option<String> {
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
