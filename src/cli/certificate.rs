//! `certificate`: the hub's fingerprint, and accepting a new one.

use serde::Serialize;

use super::Cli;
use crate::error::{Error, Result};
use crate::oceanbus::{Fingerprint, HubUrl};
use crate::text;

#[derive(clap::Args)]
pub struct Certificate {
    #[arg(long, value_name = "FINGERPRINT")]
    pub accept: Option<String>,
}

#[derive(Serialize)]
struct Fingerprints {
    /// What the hub shows.
    fingerprint: Option<Fingerprint>,
    pinned: Option<Fingerprint>,
}

impl Cli {
    pub(super) fn certificate(&self, certificate: &Certificate) -> Result<()> {
        let accepted = certificate.accept.as_deref().map(Fingerprint::parse).transpose()?;
        match (self.cx.registered_hub()?.filter(HubUrl::is_pinned), accepted) {
            (Some(hub), Some(fingerprint)) => {
                self.cx.accept_fingerprint(&hub, fingerprint)?;
                let json = || Fingerprints { fingerprint: accepted, pinned: accepted };
                self.console.result(json, || [tr!("tls.accepted", fingerprint = fingerprint)])
            }
            (Some(hub), None) => self.compare_with_pin(&hub),
            (None, Some(_)) => Err(Error::failed(phrase!("tls.no_pin_needed", hub = self.cx.identity()?.hub))),
            (None, None) => self.show_own_fingerprint(),
        }
    }

    fn compare_with_pin(&self, hub: &HubUrl) -> Result<()> {
        let pinned = self.cx.pin_for(hub)?;
        let shown = self.cx.shown_fingerprint(hub)?;
        let rows = [
            vec![tr!("tls.shown"), shown.to_string()],
            vec![tr!("tls.pinned"), pinned.map_or_else(|| tr!("tls.not_yet"), String::from)],
        ];
        self.console
            .result(|| Fingerprints { fingerprint: Some(shown), pinned }, || text::columns(rows.into_iter()))?;
        if pinned.is_some_and(|pinned| pinned != shown) {
            self.console.warn(&tr!("tls.compare_and_accept"));
        }
        Ok(())
    }

    /// For whoever runs a hub, with or without a profile beside it.
    fn show_own_fingerprint(&self) -> Result<()> {
        let _hub = if self.cx.find_identity()?.is_some() { self.prepare_server()? } else { None };
        let fingerprint = self.cx.hosted_fingerprint()?;
        let line = match fingerprint {
            Some(fingerprint) => tr!("tls.fingerprint", fingerprint = fingerprint),
            None => tr!("tls.no_pin_needed", hub = self.cx.identity()?.hub),
        };
        self.console.result(|| Fingerprints { fingerprint, pinned: None }, || [line])
    }
}
