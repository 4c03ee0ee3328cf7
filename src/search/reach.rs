//! Which conversations a caller may search. Every search, and every look at a source, passes through here.

use super::Query;
use crate::api::Visibility;
use crate::error::{Error, Result};
use crate::messaging::model::ConversationId;
use crate::profile::Context;
use crate::workflows;

/// The only conversations that the caller may read, or `None` for all of them and for the notes and archives too.
pub fn allowed_conversations(cx: &Context) -> Result<Option<Vec<ConversationId>>> {
    let visibility = cx.visibility()?;
    if let Some(sender) = workflows::confined_to(cx)? {
        let mut theirs = sender.conversations();
        theirs.retain(|conversation| visibility.includes(conversation.as_str()));
        return Ok(Some(theirs));
    }
    Ok(match visibility {
        Visibility::Everyone => None,
        Visibility::Only(visible) => {
            Some(visible.into_iter().filter(|name| !name.starts_with("id:")).map(ConversationId::named).collect())
        }
    })
}

pub fn refuse_other_conversations(cx: &Context) -> Error {
    cx.refuse("read", "recall", tr!("recall.only_the_sender"))
}

/// The query as the caller may ask it, and the only conversations that it searches.
pub fn confined(cx: &Context, query: &Query) -> Result<(Query, Option<Vec<ConversationId>>)> {
    let mut query = query.clone();
    // In a run that someone's message caused, a search keeps to their conversation.
    if let Some(sender) = workflows::confined_to(cx)? {
        if query.with.as_ref().is_some_and(|party| !party.overlaps(&sender)) {
            return Err(refuse_other_conversations(cx));
        }
        query = Query { with: Some(sender), only_person: true, ..query };
    }
    let mut allowed = allowed_conversations(cx)?;
    if let Some(party) = query.with.as_ref().filter(|_| query.only_person) {
        let mut theirs = party.conversations();
        theirs.retain(|conversation| allowed.as_ref().is_none_or(|allowed| allowed.contains(conversation)));
        allowed = Some(theirs);
    }
    Ok((query, allowed))
}

/// Notes and archives are no conversation, so a caller who is held to some has nothing to do with them.
pub fn require_sources(cx: &Context) -> Result<()> {
    match allowed_conversations(cx)? {
        Some(_) => Err(cx.refuse("read", "recall", tr!("recall.no_sources"))),
        None => Ok(()),
    }
}
