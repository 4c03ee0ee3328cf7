//! How the running mandates are getting on, and the market's maintenance.

use std::num::NonZeroU16;

use chrono::{Duration, Local};

use super::choosing::done_waiting;
use super::rules::{DealRecord, MandateRecord, ReportSchedule, Role, Side};
use super::{automatic, choosing, mandates};
use crate::api::event::Event;
use crate::api::{MandateReportView, MarketReportView, RegularReport};
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};
use crate::time::Time;

/// How [`StateKey::ReportMinutes`] says that the user wants no summaries.
const NEVER: i64 = -1;

impl MarketReportView {
    pub fn lines(&self) -> Vec<String> {
        match self.mandates.as_slice() {
            [] => vec![tr!("market_report.nothing_runs")],
            all => all.iter().map(|mandate| mandate.text.clone()).collect(),
        }
    }

    pub fn question(&self) -> Option<String> {
        if !self.asks_rhythm {
            return None;
        }
        let every = self.every_minutes?;
        Some(tr!("market_report.question", span = span(every)))
    }
}

pub fn report(cx: &Context) -> Result<MarketReportView> {
    cx.read(|db| report_in(cx, db))
}

/// Keeps the user's answer to the first summary's question. `None` is never.
pub fn set_report_schedule(cx: &Context, minutes: Option<NonZeroU16>) -> Result<()> {
    cx.write(|db| {
        db.set_state(StateKey::ReportMinutes, minutes.map_or(NEVER, |it| it.get().into()))?;
        db.log(Event::ListingsChanged)
    })
}

/// Stops expired mandates, frees the stock of lapsed orders and gives the summary. It only reads if none is due.
pub fn maintain(cx: &Context) -> Result<()> {
    let is_due = cx.read(|db| {
        Ok(db.has_deals_or_mandates()?
            && (db.running_mandates()?.iter().any(|it| it.has_expired(db.now))
                || !db.mandates_expired_early()?.is_empty()
                || !db.deals_lapsing_after(DealRecord::latest_lapse(db.now))?.is_empty()
                || !db.deals_lapsed_by(heard_through(db)?.min(db.now))?.is_empty()
                || !done_waiting(db)?.is_empty()
                || is_report_due(cx, db)?))
    })?;
    if !is_due {
        return Ok(());
    }
    cx.write(|db| {
        mandates::stop_expired_mandates(cx, db)?;
        mandates::resume_mandates(cx, db)?;
        automatic::cancel_lapsed_orders(cx, db, heard_through(db)?)?;
        for mandate in &done_waiting(db)? {
            choosing::pursue(cx, db, mandate)?;
        }
        if is_report_due(cx, db)? {
            give_report(cx, db)?;
        }
        Ok(())
    })
}

fn give_report(cx: &Context, db: &Db) -> Result<()> {
    db.stamp(StateKey::MarketReportedAt)?;
    let is_first = db.raise(StateKey::MarketReports)? == 1;
    let report = report_in(cx, db)?;
    let mut lines = report.lines();
    if is_first {
        lines.extend(report.question());
    }
    db.log(Event::MarketReported(RegularReport { report, text: lines.join("\n") }))
}

fn is_report_due(cx: &Context, db: &Db) -> Result<bool> {
    let local = |time: Time| time.with_timezone(&Local).naive_local();
    // A summary that was given under a clock that ran ahead must not silence the rest until that date.
    let last = local(db.now - db.since(StateKey::MarketReportedAt)?.abs());
    let now = local(db.now);
    Ok(!db.running_mandates()?.is_empty() && schedule(cx, db)?.is_some_and(|schedule| schedule.next(last, now) <= now))
}

fn schedule(cx: &Context, db: &Db) -> Result<Option<ReportSchedule>> {
    let set = &cx.settings().market;
    let usual = ReportSchedule::default();
    let every = match (set.report_minutes, db.state(StateKey::ReportMinutes)?) {
        (Some(0), _) | (None, NEVER) => return Ok(None),
        (Some(minutes), _) => Duration::minutes(minutes.into()),
        (None, 0) => usual.every,
        (None, minutes) => Duration::minutes(minutes),
    };
    let quiet = (set.quiet_from.map_or(usual.quiet.0, |it| it.0), set.quiet_until.map_or(usual.quiet.1, |it| it.0));
    Ok(Some(ReportSchedule { every, quiet }))
}

fn report_in(cx: &Context, db: &Db) -> Result<MarketReportView> {
    let running = db.running_mandates()?.into_iter().filter(|it| !it.has_expired(db.now));
    let mandates = running.map(|it| Ok(progress(&it, &db.deals_under(&it.id)?, db.now))).collect::<Result<_>>()?;
    let is_settled = cx.settings().market.report_minutes.is_some() || db.state(StateKey::ReportMinutes)? != 0;
    Ok(MarketReportView {
        mandates,
        every_minutes: schedule(cx, db)?.map(|schedule| schedule.every.num_minutes()),
        asks_rhythm: !is_settled && db.state(StateKey::MarketReports)? > 0,
    })
}

/// A confirmation may still wait in the mailbox, so an order lapses only once that has been read. The server's clock has
/// to agree, since a cancellation cannot be taken back when ours turns out to have been wrong.
fn heard_through(db: &Db) -> Result<Time> {
    Ok(db.now - db.since(StateKey::LastSyncAt)? - Duration::milliseconds(db.state(StateKey::AheadOfServer)?))
}

fn progress(mandate: &MandateRecord, deals: &[DealRecord], now: Time) -> MandateReportView {
    let won = deals.iter().filter(|deal| deal.state().holds_stock()).count();
    let open = deals.iter().filter(|deal| deal.is_before_order()).count();
    let enquiries = deals.len();
    let lost = deals.len() - won - open;
    let offers = deals.iter().filter_map(|deal| match deal.state() {
        state if state.is_haggling() => {
            deal.last_offer(Side::Peer).filter(|it| deal.missing_from(it.conditions).is_empty()).map(|it| it.terms)
        }
        state if state.has_ended() => None,
        _ => deal.terms(),
    });
    let best_offer = match mandate.role {
        Role::Buyer => offers.min_by_key(|terms| terms.price),
        Role::Seller => offers.max_by_key(|terms| terms.price),
    };
    let minutes_left = mandate.deadline.map(|deadline| (deadline - now).num_minutes());
    let title = mandate.titles();
    let left = span(minutes_left.unwrap_or_default());
    let text = match (mandate.role, best_offer) {
        (Role::Seller, _) => {
            tr!("market_report.seller", title = title, enquiries = enquiries, open = open, won = won, lost = lost)
        }
        (_, Some(best)) => tr!("market_report.buyer", title = title, best = best.shown(&mandate.currency), left = left),
        (_, None) => tr!("market_report.buyer_waiting", title = title, left = left),
    };
    let id = mandate.id.clone();
    let role = mandate.role;
    let listings = mandate.listings.clone();
    MandateReportView { id, role, listings, enquiries, open, won, lost, best_offer, minutes_left, text }
}

fn span(minutes: i64) -> String {
    match minutes {
        ..120 => tr!("market_report.minutes", number = minutes),
        120..2880 => tr!("market_report.hours", number = minutes / 60),
        _ => tr!("market_report.days", number = minutes / 1440),
    }
}
