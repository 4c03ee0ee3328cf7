//! Searching one tier. The index only proposes rows: each is read and judged, so what is gone is never a hit.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use chrono::TimeDelta;

use super::Query;
use super::candidates::Scope;
use super::rules::{Hit, Pool, Ranked, Row, Span, Terms};
use crate::error::Result;
use crate::profile::database::Db;
use crate::time::Time;

/// For a question, the messages around this many of the best rows are read too.
const WITH_NEIGHBOURS: usize = 30;
/// No further span of a period is searched once this many rows have come from them.
const ROWS_OF_A_PERIOD: usize = 200;
/// Where a span this short has few matches, this many of its last messages are read whatever their words.
const SHORT_SPAN: TimeDelta = TimeDelta::days(32);
const ROWS_OF_A_SPAN: usize = 80;

/// The messages or passages of one tier.
pub trait Tier {
    /// The database that has their words.
    fn index(&self) -> &Db<'_>;
    /// What follows the words in an FTS5 expression, to keep to this tier.
    fn condition(&self) -> String;
    /// Likewise, to keep to whoever the query names. `None` if it names nobody, or their names are among the words.
    fn condition_of_speakers(&self) -> Option<String>;
    /// Ids that include every row of the span.
    fn rows_between(&self, span: Span) -> Result<RangeInclusive<i64>>;
    /// The latest rows of a span.
    fn rows_during(&self, from: Time, to: Time, most: usize) -> Result<Vec<i64>>;
    fn time_of(&self, row: i64) -> Result<Option<Time>>;
    /// `None` for a row that is gone, has no words, or is not of this tier.
    fn read(&self, row: i64) -> Result<Option<Row>>;
    /// The row among the few before and after it in its chat, in their order.
    fn stretch(&self, row: i64) -> Result<Vec<i64>>;
    fn hit(&self, ranked: &Ranked) -> Result<Option<Hit>>;
}

/// The hits that fit best, and among equals the newest.
pub fn best_hits(tier: &dyn Tier, query: &Query, terms: &Terms) -> Result<Vec<(Ranked, Hit)>> {
    let mut pool = Pool::new(terms);
    let add = |pool: &mut Pool, id: i64| -> Result<()> {
        if !pool.has(id)
            && let Some(row) = tier.read(id)?.filter(|row| is_within((query.from, query.to), row.at))
        {
            pool.add(row);
        }
        Ok(())
    };
    for row in candidates(tier, query, terms)? {
        add(&mut pool, row)?;
    }
    let alone = if terms.is_question { pool.ranked() } else { Vec::new() };
    if !alone.get(query.limit.max(WITH_NEIGHBOURS)).is_some_and(Ranked::is_complete) {
        for best in alone.iter().take(if terms.has_only_common_words() { query.limit } else { WITH_NEIGHBOURS }) {
            let mut stretch = tier.stretch(best.row)?;
            for row in &stretch {
                add(&mut pool, *row)?;
            }
            stretch.retain(|row| pool.has(*row));
            pool.link(&stretch);
        }
    }
    let mut hits = Vec::new();
    for ranked in pool.ranked().into_iter().filter(|ranked| !(query.only_close && ranked.is_weak)).take(query.limit) {
        hits.extend(tier.hit(&ranked)?.map(|hit| (ranked, hit)));
    }
    Ok(hits)
}

/// From the whole tier, from the speakers that the query names, and from the days that it names.
fn candidates(tier: &dyn Tier, query: &Query, terms: &Terms) -> Result<BTreeSet<i64>> {
    let conditions: Vec<_> = [tier.condition()].into_iter().chain(tier.condition_of_speakers()).collect();
    let within = |span: Span, rows: RangeInclusive<i64>| -> Result<BTreeSet<i64>> {
        let keep = |row| Ok(span == (None, None) || is_within(span, tier.time_of(row)?));
        let mut found = BTreeSet::new();
        for condition in &conditions {
            let scope = Scope { db: tier.index(), condition: condition.clone(), rows: rows.clone(), keep: &keep };
            found.extend(scope.candidates(terms, query.limit)?);
        }
        Ok(found)
    };
    let asked = (query.from, query.to);
    let mut found = within(asked, tier.rows_between(asked)?)?;
    let mut of_the_period = 0;
    for (from, to) in terms.period.iter().flat_map(|period| period.spans()) {
        let span = (from.max(query.from), to.into_iter().chain(query.to).min());
        let rows = tier.rows_between(span)?;
        if rows.is_empty() {
            continue;
        }
        let mut rows = within(span, rows)?;
        if let (Some(from), Some(to), true) = (span.0, span.1, terms.is_question)
            && to - from <= SHORT_SPAN
            && rows.len() < ROWS_OF_A_SPAN / 2
        {
            rows.extend(tier.rows_during(from, to, ROWS_OF_A_SPAN)?);
        }
        of_the_period += rows.len();
        found.extend(rows);
        if of_the_period >= ROWS_OF_A_PERIOD {
            break;
        }
    }
    Ok(found)
}

/// What has no time is only within all time.
fn is_within((from, to): Span, at: Option<Time>) -> bool {
    from.is_none_or(|from| at.is_some_and(|at| from <= at)) && to.is_none_or(|to| at.is_some_and(|at| at < to))
}
