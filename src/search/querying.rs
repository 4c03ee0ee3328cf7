//! One search, over all its tiers.

use chrono::Local;

use super::candidates::count;
use super::message_tier::{Messages, any_of};
use super::passage_tier::Passages;
use super::rules::{Hit, Ranked, SearchResults, Searched, Terms};
use super::tier::best_hits;
use super::{Query, databases, indexing, reach};
use crate::error::Result;
use crate::messaging::Party;
use crate::messaging::model::ConversationId;
use crate::profile::Context;
use crate::profile::database::Store;
use crate::text::inert_line;
use crate::threads::rules::Thread;
use crate::{messaging, threads};

/// A hit with less than this share of the best one's strength is weak beside it.
const NEAR_THE_BEST: f32 = 0.6;

/// Never waits for a long backlog: [`SearchResults::unindexed`] tells of one, and [`super::catch_up_index`] ends it.
pub fn recall(cx: &Context, query: &Query) -> Result<SearchResults> {
    messaging::remove_expired(cx)?;
    search_after(cx, |index| indexing::index_the_latest(cx, index), query)
}

/// Searches the index as it stands, for one who asks many times in a row.
pub fn recall_indexed(cx: &Context, query: &Query) -> Result<Vec<Hit>> {
    Ok(search_after(cx, |_| Ok(0), query)?.hits)
}

fn search_after(cx: &Context, catch_up: impl Fn(&Store) -> Result<usize>, query: &Query) -> Result<SearchResults> {
    let (query, allowed) = reach::confined(cx, query)?;
    let query = &query;
    let allowed = allowed.as_deref();
    let has_sources = allowed.is_none() && !query.only_person && query.thread.is_none();
    let sources = if has_sources { databases::existing_sources(cx)? } else { None };
    indexing::with_index(cx, |index| {
        let unindexed = catch_up(index)?;
        let terms = &weighed_terms(query, allowed, index, sources.as_ref())?;
        let thread = query.thread.map(|key| cx.read(|db| threads::stored(db, key))).transpose()?;
        let thread = thread.as_ref();
        let mut found = cx.read(|history| {
            index.read(|index| {
                message_hits(Messages {
                    cx,
                    query,
                    terms,
                    history,
                    index,
                    thread,
                    number: 2,
                    within: allowed,
                    without: &[],
                })
            })
        })?;
        let mut searched = conversations_searched(query, thread);
        if let Some(sources) = &sources {
            let mut all = sources.read(|db| db.sources())?;
            found.extend(sources.read(|db| best_hits(&Passages { db, terms, sources: all.clone() }, query, terms))?);
            all.retain(|source| !super::sources::is_missing(source));
            searched.extend(all.iter().map(|it| Searched::Source(it.kind, inert_line(&it.name).into_owned())));
        }
        Ok(SearchResults { hits: close_then_weak(found, query), searched, unindexed })
    })
}

fn weighed_terms(
    query: &Query,
    allowed: Option<&[ConversationId]>,
    index: &Store,
    sources: Option<&Store>,
) -> Result<Terms> {
    let mut terms = match query.only_close {
        true => Terms::new(&query.text),
        false => Terms::asked(&query.text, Local::now().fixed_offset()),
    };
    let messages = index.read(|db| db.index_progress())?.through.min(query.last_position());
    let in_messages = |expression: &str| index.read(|db| count(db, expression, messages));
    match allowed {
        Some([]) => {}
        // Otherwise a hit's strength would tell whether a word occurs in other conversations.
        Some(allowed) => {
            let theirs = any_of(allowed);
            terms.weigh(in_messages(&theirs)?, |expression| in_messages(&format!("{expression} AND {theirs}")))?;
        }
        None => {
            let passages = sources.map_or(Ok(0), |sources| sources.read(|db| db.last_passage()))?;
            terms.weigh(usize::try_from(messages + passages).unwrap_or(0), |expression| -> Result<usize> {
                let in_sources = sources.map_or(Ok(0), |it| it.read(|db| count(db, expression, passages)))?;
                Ok(in_sources + in_messages(expression)?)
            })?;
        }
    }
    Ok(terms)
}

/// Divides all the messages that may be searched into tiers 1 and 2.
fn message_hits(all: Messages) -> Result<Vec<(Ranked, Hit)>> {
    let mut theirs: Vec<_> = all.query.with.iter().flat_map(Party::conversations).collect();
    theirs.retain(|conversation| all.within.is_none_or(|allowed| allowed.contains(conversation)));
    let mut found = Vec::new();
    if !theirs.is_empty() {
        found.extend(best_hits(&Messages { number: 1, within: Some(&theirs), ..all }, all.query, all.terms)?);
    }
    if all.within.is_none_or(|allowed| allowed.iter().any(|conversation| !theirs.contains(conversation))) {
        found.extend(best_hits(&Messages { without: &theirs, ..all }, all.query, all.terms)?);
    }
    Ok(found)
}

/// Weak hits only fill what the close ones of all tiers leave of one tier's limit.
fn close_then_weak(mut found: Vec<(Ranked, Hit)>, query: &Query) -> Vec<Hit> {
    let best = found.iter().filter(|(_, hit)| !hit.is_weak).map(|(_, hit)| hit.strength).fold(0.0, f32::max);
    for (_, hit) in &mut found {
        hit.is_weak |= hit.strength < best * NEAR_THE_BEST;
    }
    let (mut weak, close): (Vec<_>, Vec<_>) = found.into_iter().partition(|(_, hit)| hit.is_weak);
    weak.sort_by(|a, b| a.0.order(&b.0));
    weak.truncate(if query.only_close { 0 } else { query.limit.saturating_sub(close.len()) });
    close.into_iter().chain(weak).map(|(_, hit)| hit).collect()
}

fn conversations_searched(query: &Query, thread: Option<&Thread>) -> Vec<Searched> {
    match (thread, &query.with) {
        (Some(thread), _) => vec![Searched::Thread(inert_line(thread.title()).into_owned())],
        (None, Some(person)) if query.only_person => vec![Searched::Person(person.name())],
        (None, Some(person)) => vec![Searched::Person(person.name()), Searched::OtherConversations],
        (None, None) => vec![Searched::AllConversations],
    }
}
