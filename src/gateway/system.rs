//! Methods about the gateway itself.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::openclaw::CHANNEL;
use crate::error::Result;
use crate::messaging::{self, Link};
use crate::ops::{Effect, Entry, Operation, Right, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![entry::<Health>(), entry::<Status>(), entry::<Echo>()]
}

/// Says that the gateway is up and can read its history.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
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
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = HealthReport;

    fn run(self, cx: &Context) -> Result<HealthReport> {
        let ts = chrono::Utc::now().timestamp_millis();
        let unsent = messaging::count_unsent(cx)?;
        Ok(HealthReport { ok: true, ts, version: env!("CARGO_PKG_VERSION"), unsent })
    }
}

/// Says whose gateway this is, and whether mail is moving.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Status {}

#[derive(Serialize, JsonSchema)]
pub struct GatewayStatus {
    #[serde(flatten)]
    pub health: HealthReport,
    /// Always `oceanbus`.
    pub channel: &'static str,
    pub name: String,
    pub openid: String,
    /// Whether the server is being reached.
    pub online: bool,
    /// Why it is not, once that is known.
    pub problem: Option<String>,
    /// That of the latest event in the log.
    pub position: i64,
}

impl Operation for Status {
    const NAME: &str = "status";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = GatewayStatus;

    fn run(self, cx: &Context) -> Result<GatewayStatus> {
        let identity = cx.identity()?;
        let link = messaging::link(cx);
        Ok(GatewayStatus {
            health: Health {}.run(cx)?,
            channel: CHANNEL,
            name: identity.name.clone(),
            openid: identity.openid.as_str().to_owned(),
            online: link == Link::Online,
            problem: link.reason(),
            position: messaging::last_event(cx)?,
        })
    }
}

/// Returns the text that it was given.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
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
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = Echoed;

    fn run(self, _: &Context) -> Result<Echoed> {
        Ok(Echoed { ok: true, text: self.text })
    }
}
