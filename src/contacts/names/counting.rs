//! Counting mentions. A batch's counts commit with the position after it, so each message counts exactly once.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::discovery::{MAX_QUOTES, SECTION};
use crate::contacts::store::Tally;
use crate::error::Result;
use crate::language::names::{self, Certainty, Evidence, Mention, Scan};
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};
use crate::text;
use crate::time::Time;

const MESSAGES_AT_ONCE: usize = 200;
const CHARACTERS_OF_A_MESSAGE: usize = 2_000;
const MENTIONS_IN_A_MESSAGE: usize = 20;
const MESSAGES_OF_A_STRANGER: usize = 20;
const MAX_TALLIES: usize = 5_000;

/// The mentions of a batch, added up by folded name.
#[derive(Default)]
struct Tallies(HashMap<String, Tally>);

impl Tallies {
    /// Adds the `most` surest of the mentions in a text.
    fn count(&mut self, words: &str, mentions: &[Mention], at: Time, vouched: bool, most: usize) {
        let mut mentions = Vec::from_iter(mentions);
        mentions.sort_by_key(|mention| Reverse(mention.certainty));
        for mention in mentions.into_iter().take(most) {
            let may_count = mention.certainty != Certainty::Ordinary;
            let tally = Tally {
                name: mention.name.replace(char::is_whitespace, " "),
                evidence: Evidence::of(words, mention),
                first_at: at,
                last_at: at,
                vouched: vouched && may_count,
                quotes: Vec::from_iter(may_count.then(|| names::quote(words, mention))),
            };
            let key = text::fold(mention.name);
            let earlier = self.0.remove(&key);
            self.0.insert(key, joined(earlier, tally));
        }
    }

    fn save(self, db: &Db) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        for (key, tally) in self.0 {
            db.save_tally(&key, &joined(db.tally(&key)?, tally))?;
        }
        db.keep_tallies(MAX_TALLIES)
    }
}

fn joined(earlier: Option<Tally>, later: Tally) -> Tally {
    let Some(mut tally) = earlier else { return later };
    // A use as an ordinary word is no mention, so it gives neither a spelling nor a time.
    if later.evidence.has_mentions() {
        if !tally.evidence.has_mentions() || !tally.name.starts_with(char::is_uppercase) {
            tally.name = later.name;
        }
        if !tally.evidence.has_mentions() {
            tally.first_at = later.first_at;
        }
        tally.last_at = later.last_at;
    }
    tally.evidence.add(&later.evidence);
    tally.vouched |= later.vouched;
    tally.quotes.retain(|quote| !later.quotes.contains(quote));
    tally.quotes.extend(later.quotes);
    tally.quotes.drain(..tally.quotes.len().saturating_sub(MAX_QUOTES));
    tally
}

/// Counts every message that has not been counted, and brings the roster's pending list up to date.
pub fn catch_up_on_names(cx: &Context) -> Result<()> {
    while count_some_messages(cx)? {}
    offer_names(cx)
}

/// Counts the names in text from elsewhere, each line as if the user had sent it, however long it is.
pub fn count_names_in(cx: &Context, scan: &Scan) -> Result<()> {
    let now = chrono::Utc::now();
    let mut found = Tallies::default();
    for (line, mentions) in &scan.0 {
        found.count(line, mentions, now, true, usize::MAX);
    }
    cx.write(|db| found.save(db))?;
    offer_names(cx)
}

/// Returns whether there were any. While discovery is off they are passed over.
pub(super) fn count_some_messages(cx: &Context) -> Result<bool> {
    let (from, last, passages) = cx.read(|db| {
        let from = db.state(StateKey::NamesCountedThrough)?;
        let passages = db.passages_after(from, MESSAGES_AT_ONCE, CHARACTERS_OF_A_MESSAGE, MESSAGES_OF_A_STRANGER)?;
        Ok((from, db.last_position()?, passages))
    })?;
    if last <= from {
        return Ok(false);
    }
    let through = passages.get(MESSAGES_AT_ONCE - 1).map_or(last, |passage| passage.position);
    let roster = cx.roster();
    let counted = if super::is_discovering_names(cx) { passages.as_slice() } else { &[] };
    let mut found = Tallies::default();
    for passage in counted {
        let owner = roster.owner(&passage.peer);
        let vouched = owner.is_some() || passage.written_to;
        let is_service = owner.is_some_and(|contact| contact.tags.iter().any(|tag| tag == "system"));
        if !is_service && (vouched || passage.is_early) {
            found.count(&passage.text, &names::candidates(&passage.text), passage.at, vouched, MENTIONS_IN_A_MESSAGE);
        }
    }
    // Nobody waits for this change, so the change signal stays quiet.
    cx.store()?.write(|db| {
        let was_counted_meanwhile = db.state(StateKey::NamesCountedThrough)? != from;
        if !was_counted_meanwhile {
            found.save(db)?;
            db.set_state(StateKey::NamesCountedThrough, through)?;
        }
        Ok(true)
    })
}

/// Whether a whole batch or more is waiting.
pub(super) fn is_behind_on_names(cx: &Context) -> Result<bool> {
    let waiting = cx.read(|db| Ok(db.last_position()? - db.state(StateKey::NamesCountedThrough)?))?;
    Ok(waiting >= MESSAGES_AT_ONCE as i64)
}

/// Works the list out from the tallies, so a crash between counting and offering loses nothing.
pub(super) fn offer_names(cx: &Context) -> Result<()> {
    let roster = cx.roster();
    let discovery = super::discovery(cx, &roster)?;
    let tallies = cx.read(|db| db.tallies_from(discovery.least_mentions().max(1)))?;
    if !super::is_discovering_names(cx) || cx.roster_trouble().is_some() || discovery.offering(&tallies).is_none() {
        return Ok(());
    }
    cx.change_roster(|edit, _, _| {
        if let Some(offering) = super::discovery(cx, edit.roster())?.offering(&tallies) {
            edit.update_section(SECTION, |section| *section = offering);
        }
        Ok(())
    })?;
    cx.signal().ring();
    Ok(())
}
