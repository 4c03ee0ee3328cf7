//! Picking the few rows that are worth reading, in a time that does not grow with how common a word is.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use super::rules::Terms;
use crate::error::Result;
use crate::profile::database::Db;

/// A word in more rows than this is counted from how densely it occurs in the latest.
const SAMPLE: usize = 500;
/// The fewest rows that each way of looking may bring.
const FEWEST: usize = 40;
/// How many of a sentence's rarest terms are looked up one by one.
const RAREST: usize = 12;

/// About how many rows up to `last` match.
pub fn count(db: &Db, expression: &str, last: i64) -> Result<usize> {
    let sample = db.newest_matches(expression, &(1..=last), SAMPLE, &|_| Ok(true))?;
    Ok(match (sample.first(), sample.get(SAMPLE - 1)) {
        (Some(newest), Some(oldest)) => (SAMPLE as f64 * *newest as f64 / (newest - oldest + 1) as f64) as usize,
        _ => sample.len(),
    })
}

/// The rows of one tier.
pub struct Scope<'a> {
    pub db: &'a Db<'a>,
    /// What follows the words in an FTS5 expression, such as `AND "label"`.
    pub condition: String,
    pub rows: RangeInclusive<i64>,
    pub keep: &'a dyn Fn(i64) -> Result<bool>,
}

impl Scope<'_> {
    fn newest(&self, words: &str, most: usize) -> Result<Vec<i64>> {
        self.db.newest_matches(&format!("({words}) {}", self.condition), &self.rows, most, self.keep)
    }

    /// The newest rows with every word. Failing enough of those, the ones with the most of the rare words.
    pub fn candidates(&self, terms: &Terms, wanted: usize) -> Result<BTreeSet<i64>> {
        let known = terms.known();
        let most = FEWEST.max(wanted.saturating_mul(2));
        let mut rows = BTreeSet::new();
        if known.is_empty() {
            return Ok(rows);
        }
        // Only a step that runs out of matches is slow, and the steps after it could add nothing.
        let mut steps = vec![known.len().min(2), known.len().div_ceil(2).max(known.len().min(2)), known.len()];
        steps.dedup();
        for count in steps {
            let rarest: Vec<_> = known.iter().take(count).map(|(expression, _)| expression.as_str()).collect();
            let found = self.newest(&rarest.join(" AND "), most)?;
            rows.extend(&found);
            if found.len() < most {
                rows.extend(if known.len() > 1 { self.heaviest(&known, most)? } else { Vec::new() });
                return Ok(rows);
            }
        }
        if let Some(words) = terms.as_typed() {
            rows.extend(self.newest(&words, most)?);
        }
        Ok(rows)
    }

    fn heaviest(&self, known: &[(String, f32)], most: usize) -> Result<Vec<i64>> {
        let mut weights = HashMap::<i64, f32>::new();
        for (expression, rarity) in known.iter().take(RAREST) {
            for row in self.newest(expression, SAMPLE)? {
                *weights.entry(row).or_default() += rarity;
            }
        }
        let mut rows = Vec::from_iter(weights);
        rows.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        Ok(rows.into_iter().take(most).map(|(row, _)| row).collect())
    }
}
