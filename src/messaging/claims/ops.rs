//! Claiming another agent's protocol, and sending its messages.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::check_name;
use crate::error::{Error, Result};
use crate::messaging::ops::StoredMessage;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;
use crate::text;

const MAX_CLAIMS_OF_ONE: usize = 100;

pub fn all() -> Vec<Entry> {
    vec![entry::<ProtocolsClaim>(), entry::<ProtocolsList>(), entry::<ProtocolsRelease>(), entry::<ProtocolsSend>()]
}

/// An agent has said that it handles a protocol.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "ProtocolClaim")]
pub struct Claim {
    pub protocol: String,
    /// Its name, or `user`.
    pub agent: String,
    pub claimed_at: String,
}

/// A token that is tied to an agent claims for that agent.
fn claimant(cx: &Context) -> &str {
    cx.caller.agent.as_deref().unwrap_or(cx.caller.label())
}

/// Says that the caller handles a protocol that is not Ocean Chat's own, so that those who send it are no longer told
/// that it is unsupported. Several agents may claim the same one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProtocolsClaim {
    /// Its exact name, such as `chess/v1`.
    pub protocol: String,
}

impl Operation for ProtocolsClaim {
    const NAME: &str = "protocols.claim";
    const RIGHT: Right = Right::WriteAll;
    const EFFECT: Effect = Effect::Changes;
    type Output = Claim;

    fn run(self, cx: &Context) -> Result<Claim> {
        check_name(&self.protocol)?;
        let agent = claimant(cx);
        cx.write(|db| {
            let mut own = db.claims()?;
            own.retain(|claim| claim.agent == agent);
            if let Some(known) = own.iter().find(|claim| claim.protocol == self.protocol) {
                return Ok(known.clone());
            }
            if own.len() >= MAX_CLAIMS_OF_ONE {
                return Err(Error::failed(phrase!("claims.too_many", most = MAX_CLAIMS_OF_ONE)));
            }
            db.add_claim(&self.protocol, agent)
        })
    }
}

/// Lists everybody's claims, by protocol.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProtocolsList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ProtocolsList {
    const NAME: &str = "protocols.list";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<Claim>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::of(&cx.read(|db| db.claims())?, self.offset, self.limit, |claim| Ok(claim.clone()))
    }
}

/// Gives up the caller's claim. The user, or an admin token, releases everybody's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProtocolsRelease {
    pub protocol: String,
}

#[derive(Serialize, JsonSchema)]
pub struct ReleasedClaims {
    pub released: Vec<Claim>,
}

impl Operation for ProtocolsRelease {
    const NAME: &str = "protocols.release";
    const RIGHT: Right = Right::WriteAll;
    const EFFECT: Effect = Effect::Changes;
    type Output = ReleasedClaims;

    fn run(self, cx: &Context) -> Result<ReleasedClaims> {
        let may_release = |claim: &Claim| cx.caller.stands_for_the_user() || claim.agent == claimant(cx);
        cx.write(|db| {
            let mut released = db.claims()?;
            released.retain(|claim| claim.protocol == self.protocol && may_release(claim));
            if released.is_empty() {
                return Err(Error::failed(phrase!("claims.not_claimed", name = text::quoted(&self.protocol))));
            }
            for claim in &released {
                db.remove_claim(claim)?;
            }
            Ok(ReleasedClaims { released })
        })
    }
}

/// Queues a message of a protocol that is not Ocean Chat's own. `message.sent` or `message.failed` follows.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProtocolsSend {
    /// A contact's whole name, alias or id, an OpenID, or a group's name or id.
    pub to: String,
    pub protocol: String,
    /// Any JSON, at most 63 levels deep.
    pub structured: Value,
}

impl Operation for ProtocolsSend {
    const NAME: &str = "protocols.send";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<StoredMessage> {
        let message = super::send(cx, &cx.addressee(&self.to)?, &self.protocol, &self.structured)?;
        Ok(StoredMessage::of(cx, message))
    }
}
