//! The people, groups and tags that an agent is narrowed to.

use crate::api::Narrowing;
use crate::error::{Error, ErrorCode, Result};
use crate::messaging::Party;
use crate::profile::Context;
use crate::text;

const MOST_NAMED: usize = 200;

/// From what the user has typed to what [`Narrowing::only`] holds, which a later change of name does not move.
/// `tag:NAME` is a tag, and so is a word that names nobody but some contact's tag.
pub fn resolve_only(cx: &Context, typed: &[String]) -> Result<Vec<String>> {
    if typed.len() > MOST_NAMED {
        return Err(Error::in_field("only", phrase!("rights.too_many_named", most = MOST_NAMED)));
    }
    let mut only = Vec::new();
    for word in typed {
        let resolved = resolve(cx, word.trim())?;
        if !only.contains(&resolved) {
            only.push(resolved);
        }
    }
    Ok(only)
}

fn resolve(cx: &Context, word: &str) -> Result<String> {
    let as_tag = |tag: &str| format!("{}{}", Narrowing::TAG, text::inert_line(tag.trim()));
    if let Some(tag) = word.strip_prefix(Narrowing::TAG).filter(|tag| !tag.trim().is_empty()) {
        return Ok(as_tag(tag));
    }
    let is_a_tag = || !cx.roster().tagged(word).is_empty();
    match cx.addressee(word) {
        Ok(party) => Ok(party.contact().map_or_else(|| party.who(), |contact| format!("id:{}", contact.id))),
        Err(error) if matches!(error.code, ErrorCode::NoMatch(_)) && !cx.is_contacts_name(word) && is_a_tag() => {
            Ok(as_tag(word))
        }
        Err(error) => Err(error),
    }
}

/// As the user knows them. One who is gone stays as stored.
pub fn names_in(cx: &Context, only: &[String]) -> Vec<String> {
    let name = |entry: &String| match entry.starts_with(Narrowing::TAG) {
        true => entry.clone(),
        false => cx.party(entry).as_ref().map_or_else(|_| entry.clone(), Party::name),
    };
    only.iter().map(name).collect()
}
