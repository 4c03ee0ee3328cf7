//! `market mandate`, `mandates`, `revoke` and `report`.

use chrono::Local;

use super::arguments::NewMandate;
use crate::cli::Cli;
use crate::cli::meetings::show;
use crate::error::Error;
use crate::error::Result;
use crate::language::when;
use crate::market::mandate_view;
use crate::market::ops::mandates::view_for_caller;
use crate::market::ops::mandates::{MarketReport, MarketRevoke};
use crate::market::rules::{Limits, MandateInput, MandateRecord, Price};
use crate::{market, text};

impl Cli {
    pub(super) fn start_mandate(&self, new: NewMandate) -> Result<()> {
        let NewMandate { listings, limit_price, open_price, limit_days, delivery, payment, priority, until, .. } = new;
        let conditions = Some(new.conditions).filter(|it| !it.is_empty());
        let deadline = until.map(|words| when::read(&words, &Local::now())).transpose()?.map(|at| at.to_utc());
        let listings = listings.iter().map(|id| self.listing_called(id)).collect::<Result<Vec<_>>>()?;
        let currency = listings.first().map(|listing| listing.currency.clone()).unwrap_or_default();
        let price = |typed: &str| Price::parse(typed, &currency);
        let limits = Limits { price: Some(price(&limit_price)?), days: limit_days, delivery, payment };
        let open_price = open_price.as_deref().map(price).transpose()?;
        let input = MandateInput { limits, open_price, open_days: None, priority, deadline, conditions };
        if !self.cx.caller.is_user() {
            market::refuse_change_by_agent(&self.cx, &listings)?;
            let request = market::ApprovalRequest::Mandate(market::draft_mandate(&self.cx, &listings, input)?.into());
            return Err(Error::awaiting(market::request_approval(&self.cx, &request)?));
        }
        let (draft, has_changed) = market::draft_mandate_to_show(&self.cx, &listings, input)?;
        self.confirm_afresh(&draft.summary, has_changed)?;
        let mandate = market::start_mandate(&self.cx, &draft)?;
        let sent = self.send_moves();
        self.console.result(|| mandate_view(&mandate), || [tr!("trade.mandate_started", id = mandate.id)])?;
        sent
    }

    pub(super) fn mandates(&self) -> Result<()> {
        let lines = |mandate: &MandateRecord| {
            let mut parts = vec![mandate.id.to_string(), mandate.state.label(), mandate.role.label(), mandate.titles()];
            if let Some(deadline) = mandate.deadline.filter(|_| self.cx.caller.is_user()) {
                parts.push(tr!("trade.until", time = show(&deadline.with_timezone(&Local).fixed_offset())));
            }
            let limits = self.cx.caller.is_user().then(|| format!("  {}", mandate.limits_shown()));
            let conditions = Some(mandate.hard_conditions(&mandate.subjects).join("; "))
                .filter(|it| limits.is_some() && !it.is_empty());
            let conditions = conditions.map(|it| format!("  {}", tr!("deal_listing.must_have", conditions = it)));
            std::iter::once(text::inert_line(&parts.join(" · ")).into()).chain(limits).chain(conditions)
        };
        let mandates = market::mandates(&self.cx)?;
        if mandates.is_empty() && !self.console.json {
            self.console.note(&tr!("trade.no_mandates"));
        }
        self.console.result(
            || mandates.iter().map(|it| view_for_caller(&self.cx, it)).collect::<Vec<_>>(),
            || mandates.iter().flat_map(lines),
        )
    }

    pub(super) fn revoke_mandate(&self, id: &str) -> Result<()> {
        self.answer(MarketRevoke { id: id.to_owned() }, |mandate| vec![tr!("trade.revoked", id = mandate.id)])
    }

    pub(super) fn market_report(&self) -> Result<()> {
        let report = self.perform(MarketReport {})?;
        self.console.result(|| &report, || report.lines())?;
        if !self.console.json
            && let Some(question) = report.question()
        {
            self.console.note(&question);
        }
        Ok(())
    }
}
