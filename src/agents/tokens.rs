//! The gateway's tokens. A secret is shown once, and only its hash is kept.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::name::agent_name;
use super::registry;
use crate::api::event::{Event, RevokedToken};
use crate::api::{Scope, Token, TokenId};
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::text;

/// Lets people and scanners recognise a secret that has leaked.
const PREFIX: &str = "oct_";
/// Every attempt to connect is compared with them all.
const MAX_TOKENS: usize = 1_000;

/// Returns the token and its secret. The name is what marks the messages that are sent with it.
pub fn create_token(cx: &Context, name: &str, scopes: &[Scope], agent: Option<&str>) -> Result<(Token, String)> {
    let agent = agent.map(|agent| registry::find(cx, agent)).transpose()?.map(|agent| agent.name);
    let name = agent_name(name)?;
    let mut scopes = scopes.to_vec();
    scopes.sort_unstable();
    scopes.dedup();
    let random = crate::random::bytes::<32>()?;
    let secret = format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(random));
    let token = cx.write(|db| {
        if db.tokens()?.len() >= MAX_TOKENS {
            return Err(Error::failed(phrase!("token.too_many", most = MAX_TOKENS)));
        }
        let id = db.add_token(&name, &scopes, agent.as_deref(), &Sha256::digest(&secret))?;
        Ok(Token { id, name, scopes, agent, created_at: db.now })
    })?;
    Ok((token, secret))
}

/// Oldest first.
pub fn tokens(cx: &Context) -> Result<Vec<Token>> {
    Ok(cx.read(|db| db.tokens())?.into_iter().map(|(token, _)| token).collect())
}

/// Takes as long for a near miss as for a wild one.
pub fn token_for(cx: &Context, secret: &str) -> Result<Option<Token>> {
    let hash = Sha256::digest(secret);
    let mut tokens = cx.read(|db| db.tokens())?;
    tokens.retain(|(_, stored)| stored.as_slice().ct_eq(&hash).into());
    Ok(tokens.pop().map(|(token, _)| token))
}

pub fn is_token_live(cx: &Context, id: TokenId) -> Result<bool> {
    cx.read(|db| db.has_token(id))
}

/// `which` is an id, or else a name that only one token has.
pub fn revoke_token(cx: &Context, which: &str) -> Result<Token> {
    let which = which.trim();
    let tokens = tokens(cx)?;
    let named: Vec<_> = tokens.iter().filter(|token| text::fold(&token.name) == text::fold(which)).collect();
    let token = match (tokens.iter().find(|token| token.id.to_string() == which), named.as_slice()) {
        (Some(token), _) | (None, &[token]) => token,
        (None, []) => return Err(Error::failed(phrase!("token.unknown", id = text::inert_line(which)))),
        (None, several) => {
            return Err(Error::failed(phrase!("token.ambiguous", count = several.len(), name = several[0].name)));
        }
    };
    cx.write(|db| {
        db.remove_token(token.id)?;
        super::positions::forget_position(db, token.id)?;
        if db.agent(&token.name)?.is_none() && db.tokens()?.iter().all(|(other, _)| other.name != token.name) {
            db.remove_claims_of(&token.name)?;
        }
        db.log(Event::TokenRevoked(RevokedToken { id: token.id.0 }))
    })?;
    Ok(token.clone())
}
