//! `market mandate`, `mandates`, `revoke` and `report`.

use chrono::Local;
use serde_json::json;

use super::arguments::NewMandate;
use crate::cli::Cli;
use crate::cli::meetings::show;
use crate::error::Result;
use crate::language::when;
use crate::market::mandate_view;
use crate::market::rules::{Limits, MandateInput, MandateRecord, Price};
use crate::{market, text};

impl Cli {
    pub(super) fn start_mandate(&self, new: NewMandate) -> Result<()> {
        let NewMandate { listings, limit_price, open_price, limit_days, delivery, payment, priority, until } = new;
        let deadline = until.map(|words| when::read(&words, &Local::now())).transpose()?.map(|at| at.to_utc());
        let listings = listings.iter().map(|id| self.listing_called(id)).collect::<Result<Vec<_>>>()?;
        let currency = listings.first().map(|listing| listing.currency.clone()).unwrap_or_default();
        let price = |typed: &str| Price::parse(typed, &currency);
        let limits = Limits { price: Some(price(&limit_price)?), days: limit_days, delivery, payment };
        let open_price = open_price.as_deref().map(price).transpose()?;
        let wishes = MandateInput { limits, open_price, open_days: None, priority, deadline };
        let (draft, has_changed) = market::draft_mandate_to_show(&self.cx, &listings, wishes)?;
        self.confirm_afresh(&draft.summary, has_changed)?;
        let mandate = market::start_mandate(&self.cx, &draft)?;
        let sent = self.send_moves();
        self.console.result(|| mandate_view(&mandate), || [tr!("trade.mandate_started", id = mandate.id)])?;
        sent
    }

    pub(super) fn mandates(&self) -> Result<()> {
        let lines = |mandate: &MandateRecord| {
            let until = mandate.deadline.map(|at| show(&at.with_timezone(&Local).fixed_offset()));
            let facts = [mandate.id.to_string(), mandate.state.label(), mandate.role.label(), mandate.titles()];
            let facts = facts.into_iter().chain(until.map(|time| tr!("trade.until", time = time)));
            [text::inert_line(&facts.collect::<Vec<_>>().join(" · ")).into(), format!("  {}", mandate.limits_shown())]
        };
        let mandates = market::mandates(&self.cx)?;
        if mandates.is_empty() && !self.console.json {
            self.console.note(&tr!("trade.no_mandates"));
        }
        self.console
            .result(|| mandates.iter().map(mandate_view).collect::<Vec<_>>(), || mandates.iter().flat_map(lines))
    }

    pub(super) fn revoke_mandate(&self, id: &str) -> Result<()> {
        let mandate = market::revoke_mandate(&self.cx, &market::find_mandate(&self.cx, id)?.id)?;
        self.console.result(|| mandate_view(&mandate), || [tr!("trade.revoked", id = mandate.id)])
    }

    pub(super) fn market_report(&self) -> Result<()> {
        let report = market::market_report(&self.cx)?;
        self.console.result(|| json!(report), || report.lines())?;
        if let Some(question) = report.question().filter(|_| !self.console.json) {
            self.console.note(&question);
        }
        Ok(())
    }
}
