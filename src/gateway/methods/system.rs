//! Methods about the gateway itself. Like all that OpenClaw's clients know, they ignore params that they do not use.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::Scope;
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::messaging;

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<Health>(), entry::<Echo>()]
}

/// Says that the gateway is up and can read its history.
#[derive(Deserialize, JsonSchema)]
pub struct Health {}

#[derive(Serialize, JsonSchema)]
pub struct HealthReport {
    ok: bool,
    /// Milliseconds since 1970.
    ts: i64,
    version: &'static str,
    /// How many messages are queued or have failed.
    unsent: u32,
}

impl Method for Health {
    const NAME: &str = "health";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = HealthReport;

    fn handle(self, call: &Call) -> Result<HealthReport> {
        let ts = chrono::Utc::now().timestamp_millis();
        let unsent = messaging::count_unsent(call.cx)?;
        Ok(HealthReport { ok: true, ts, version: env!("CARGO_PKG_VERSION"), unsent })
    }
}

/// Returns the text that it was given.
#[derive(Deserialize, JsonSchema)]
pub struct Echo {
    text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Echoed {
    ok: bool,
    text: String,
}

impl Method for Echo {
    const NAME: &str = "system.echo";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Echoed;

    fn handle(self, _: &Call) -> Result<Echoed> {
        Ok(Echoed { ok: true, text: self.text })
    }
}
