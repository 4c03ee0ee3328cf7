//! The operations on a person's keys.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::trust::{self, Security, TrustDecision};
use crate::error::Result;
use crate::ops::{Effect, Entry, Operation, Right, entry};
use crate::profile::{Context, Person};

pub fn all() -> Vec<Entry> {
    vec![entry::<EncryptionGet>(), entry::<EncryptionDecide>()]
}

/// How messages to a person are protected.
#[derive(Serialize, JsonSchema)]
pub struct Encryption {
    /// Their key is pinned, and nothing goes to them in clear.
    pub encrypted: bool,
    /// Sixty digits, the same on both sides. After a change of keys it is the new key's.
    pub safety_number: Option<String>,
    /// The user has compared it.
    pub verified: bool,
    /// Messages to them wait until the user accepts the new key.
    pub key_changed: bool,
    #[serde(skip)]
    pub security: Security,
    /// After a new key was accepted: how many messages to the old one were never confirmed.
    #[serde(skip)]
    pub unconfirmed: usize,
    /// The pinned key is verified, even if another has appeared since.
    #[serde(skip)]
    pub was_verified: bool,
}

impl Encryption {
    pub fn with(cx: &Context, person: &Person) -> Result<Self> {
        let address = person.address()?;
        let security = trust::security(cx, address)?;
        Ok(Self {
            encrypted: security.is_encrypted(),
            safety_number: trust::safety_number(cx, address)?,
            verified: security == Security::Verified,
            key_changed: security == Security::KeyChanged,
            security,
            unconfirmed: 0,
            was_verified: cx.read(|db| db.peer_keys(address))?.is_verified,
        })
    }
}

/// Says how the next message to a person will travel, as far as is known without asking the server.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EncryptionGet {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
}

impl Operation for EncryptionGet {
    const NAME: &str = "encryption.get";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Encryption;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Encryption::with(cx, &cx.person(&self.who)?)
    }
}

/// Passes on the user's decision about a person's key. It decides who can read their messages, so it needs the admin
/// scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EncryptionDecide {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
    pub decision: TrustDecision,
    /// The safety number that the user was shown. The decision is refused if it has changed since.
    pub safety_number: Option<String>,
}

impl Operation for EncryptionDecide {
    const NAME: &str = "encryption.decide";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = Encryption;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        cx.require(crate::profile::Permission::Manage(Self::NAME))?;
        let person = cx.person(&self.who)?;
        let unconfirmed = trust::decide(cx, &person, self.decision, self.safety_number.as_deref())?;
        Ok(Encryption { unconfirmed, ..Encryption::with(cx, &person)? })
    }
}
