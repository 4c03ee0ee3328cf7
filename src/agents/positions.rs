//! Where in the event log each token has got to. It is kept as a named reader's position is.

use crate::api::TokenId;
use crate::error::Result;
use crate::messaging::readers::TOKEN_PREFIX;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

fn reader_name(token: TokenId) -> String {
    format!("{TOKEN_PREFIX}{token}")
}

/// A token that has none yet starts at `first`, which is stored before this returns.
pub fn token_position(cx: &Context, token: TokenId, first: i64) -> Result<i64> {
    let name = reader_name(token);
    if let Some(position) = cx.read(|db| db.find_state(StateKey::Reader(&name)))? {
        return Ok(position);
    }
    advance_token(cx, token, first)?;
    Ok(first)
}

/// It never moves back, since a token may have several connections.
pub fn advance_token(cx: &Context, token: TokenId, position: i64) -> Result<()> {
    let name = reader_name(token);
    let is_due = |db: &Db| Ok(db.has_token(token)? && db.find_state(StateKey::Reader(&name))? < Some(position));
    if !cx.read(is_due)? {
        return Ok(());
    }
    cx.write(|db| if is_due(db)? { db.set_state(StateKey::Reader(&name), position) } else { Ok(()) })
}

pub(super) fn forget_position(db: &Db, token: TokenId) -> Result<()> {
    db.forget_state(StateKey::Reader(&reader_name(token)))
}
