//! Picking the few rows that are worth reading, in a time that does not grow with how common a word is.

use std::collections::{BTreeSet, BinaryHeap};
use std::ops::RangeInclusive;

use super::rules::{Terms, Weighed};
use crate::error::Result;
use crate::profile::database::Db;

/// A word in more rows than this is counted from how densely it occurs in the latest.
const SAMPLE: usize = 500;
/// The fewest rows that each way of looking may bring.
const FEWEST: usize = 40;
/// A question's answer may have only one of its words, and a common one, so more rows are read for it.
const FEWEST_FOR_A_QUESTION: usize = 150;
/// How many of a sentence's rarest terms are looked up one by one.
const RAREST: usize = 16;
/// How many mentions of the keywords, and of their stand-ins, are added up. Of the commoner ones, only the latest are.
const MENTIONS: usize = 30_000;
const MENTIONS_OF_STAND_INS: usize = 5_000;
/// With up to this many keywords, the rows that lack just one are found however common all of them are.
const FEW_KEYWORDS: usize = 6;

/// About how many rows up to `last` match.
pub fn count(db: &Db, expression: &str, last: i64) -> Result<usize> {
    let sample = db.newest_matches(expression, &(1..=last), SAMPLE, &|_| Ok(true))?;
    Ok(match (sample.first(), sample.get(SAMPLE - 1)) {
        (Some(newest), Some(oldest)) => (SAMPLE as f64 * *newest as f64 / (newest - oldest + 1) as f64) as usize,
        _ => sample.len(),
    })
}

/// Some of the rows of one tier.
pub struct Scope<'a> {
    pub db: &'a Db<'a>,
    /// What follows the words in an FTS5 expression, such as `AND "label"`.
    pub condition: String,
    pub rows: RangeInclusive<i64>,
    pub keep: &'a dyn Fn(i64) -> Result<bool>,
}

/// A row, and a thousand times the weight of a term that it has.
type Mention = (i64, u32);

impl Scope<'_> {
    fn expression(&self, words: &str) -> String {
        format!("({words}) {}", self.condition)
    }

    fn newest(&self, words: &str, most: usize) -> Result<Vec<i64>> {
        self.db.newest_matches(&self.expression(words), &self.rows, most, self.keep)
    }

    /// The newest rows with every word, and the closest of those at any age. Failing enough of them, the rows with the
    /// most of the rare words.
    pub fn candidates(&self, terms: &Terms, wanted: usize) -> Result<BTreeSet<i64>> {
        let known = terms.known();
        let most = FEWEST.max(wanted.saturating_mul(2));
        let mut rows = BTreeSet::new();
        // Only a step that runs out of matches is slow, and the steps after it could add nothing.
        let mut steps = vec![known.len().min(2), known.len().div_ceil(2).max(known.len().min(2)), known.len()];
        steps.dedup();
        let mut is_crowded = !known.is_empty();
        for count in steps.into_iter().filter(|count| *count > 0) {
            let found = self.newest(&all_of(&known[..count]), most)?;
            is_crowded = found.len() == most;
            rows.extend(found);
            if !is_crowded {
                break;
            }
        }
        if is_crowded {
            for refinement in terms.refinements() {
                rows.extend(self.newest(&format!("{} AND {refinement}", all_of(&known)), most)?);
            }
        } else if known.len() > 1 || terms.is_question {
            let mut mentions = Vec::new();
            let has_all = self.add_mentions(&known, MENTIONS, &mut mentions)?;
            if has_all {
                self.add_mentions(&terms.stand_ins(), MENTIONS_OF_STAND_INS, &mut mentions)?;
            }
            // Where the words are very common, plenty of the first rows have several of them.
            let heaviest = if terms.is_question && has_all { most.max(FEWEST_FOR_A_QUESTION) } else { most };
            rows.extend(self.heaviest(mentions, heaviest)?);
            if !has_all && (3..=FEW_KEYWORDS).contains(&known.len()) {
                for lacking in 0..known.len() {
                    rows.extend(self.newest(&all_of(&[&known[..lacking], &known[lacking + 1..]].concat()), wanted)?);
                }
            }
        }
        Ok(rows)
    }

    /// Returns whether none had to be left out.
    fn add_mentions(&self, terms: &[Weighed], mut room: usize, mentions: &mut Vec<Mention>) -> Result<bool> {
        let mut has_all = true;
        for Weighed { expression, weight, count } in terms.iter().take(RAREST) {
            let most = if *count < room { room.max(SAMPLE) } else { SAMPLE };
            let rows = self.db.newest_matches(&self.expression(expression), &self.rows, most, &|_| Ok(true))?;
            has_all &= rows.len() < most;
            room = room.saturating_sub(rows.len());
            mentions.extend(rows.into_iter().map(|row| (row, (weight * 1_000.0) as u32)));
        }
        Ok(has_all)
    }

    fn heaviest(&self, mut mentions: Vec<Mention>, most: usize) -> Result<Vec<i64>> {
        mentions.sort_by_key(|(row, _)| std::cmp::Reverse(*row));
        let total = |of_a_row: &[Mention]| (of_a_row.iter().map(|(_, weight)| weight).sum::<u32>(), of_a_row[0].0);
        let mut totals: BinaryHeap<_> = mentions.chunk_by(|a, b| a.0 == b.0).map(total).collect();
        let mut rows = Vec::new();
        while rows.len() < most
            && let Some((_, row)) = totals.pop()
        {
            if (self.keep)(row)? {
                rows.push(row);
            }
        }
        Ok(rows)
    }
}

fn all_of(terms: &[Weighed]) -> String {
    terms.iter().map(|term| term.expression.as_str()).collect::<Vec<_>>().join(" AND ")
}
