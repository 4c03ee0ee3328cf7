//! Methods about the gateway itself. Like all that OpenClaw's clients know, they ignore params that they do not use.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::messaging;
use crate::ops::{Effect, Entry, Operation, Right, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![entry::<Health>(), entry::<Echo>()]
}

/// Says that the gateway is up and can read its history.
#[derive(Deserialize, JsonSchema)]
pub struct Health {}

#[derive(Serialize, JsonSchema)]
pub struct HealthReport {
    pub ok: bool,
    /// Milliseconds since 1970.
    pub ts: i64,
    pub version: &'static str,
    /// How many messages are queued or have failed.
    pub unsent: u32,
}

impl Operation for Health {
    const NAME: &str = "health";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = HealthReport;

    fn run(self, cx: &Context) -> Result<HealthReport> {
        let ts = chrono::Utc::now().timestamp_millis();
        let unsent = messaging::count_unsent(cx)?;
        Ok(HealthReport { ok: true, ts, version: env!("CARGO_PKG_VERSION"), unsent })
    }
}

/// Returns the text that it was given.
#[derive(Deserialize, JsonSchema)]
pub struct Echo {
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Echoed {
    pub ok: bool,
    pub text: String,
}

impl Operation for Echo {
    const NAME: &str = "system.echo";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Echoed;

    fn run(self, _: &Context) -> Result<Echoed> {
        Ok(Echoed { ok: true, text: self.text })
    }
}
