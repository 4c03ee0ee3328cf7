//! Counting mentions. A batch's counts commit with the position after it, so each message counts exactly once.

use super::discovery::{MAX_QUOTES, SECTION};
use crate::contacts::store::Tally;
use crate::error::Result;
use crate::language::names::{Detector, quote};
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};
use crate::text;
use crate::time::Time;

const MESSAGES_AT_ONCE: usize = 200;
const CHARACTERS_OF_A_MESSAGE: usize = 2_000;
const MENTIONS_IN_A_MESSAGE: usize = 20;
const MESSAGES_OF_A_STRANGER: usize = 20;
const MAX_TALLIES: usize = 5_000;

/// One mention, as a tally of its own.
fn mentions<'a>(detector: &Detector, words: &'a str, at: Time, vouched: bool) -> impl Iterator<Item = Tally> + use<'a> {
    detector.find(words).into_iter().take(MENTIONS_IN_A_MESSAGE).map(move |mention| {
        let quotes = vec![quote(words, &mention)];
        Tally { name: mention.name.to_owned(), count: 1, first_at: at, last_at: at, vouched, quotes }
    })
}

fn add_up(db: &Db, mentions: impl IntoIterator<Item = Tally>) -> Result<()> {
    for mut tally in mentions {
        let key = text::fold(&tally.name);
        if let Some(mut earlier) = db.tally(&key)? {
            earlier.quotes.retain(|quote| !tally.quotes.contains(quote));
            earlier.quotes.drain(..earlier.quotes.len().saturating_sub(MAX_QUOTES - 1));
            tally = Tally {
                name: if earlier.name.starts_with(char::is_uppercase) { earlier.name } else { tally.name },
                count: earlier.count.saturating_add(1),
                first_at: earlier.first_at,
                last_at: tally.last_at,
                vouched: earlier.vouched || tally.vouched,
                quotes: [earlier.quotes, tally.quotes].concat(),
            };
        }
        db.save_tally(&key, &tally)?;
    }
    db.keep_tallies(MAX_TALLIES)
}

/// Counts every message that has not been counted, and brings the roster's pending list up to date.
pub fn catch_up_on_names(cx: &Context) -> Result<()> {
    let detector = Detector::default();
    while count_some_messages(cx, &detector)? {}
    offer_names(cx)
}

/// Counts the names in text from elsewhere, each line as if the user had sent it.
pub fn count_names_in(cx: &Context, detector: &Detector, lines: &str) -> Result<()> {
    let now = chrono::Utc::now();
    let found: Vec<_> = lines.lines().flat_map(|line| mentions(detector, line, now, true)).collect();
    cx.write(|db| add_up(db, found))?;
    offer_names(cx)
}

/// Returns whether there were any. While discovery is off they are passed over.
pub(super) fn count_some_messages(cx: &Context, detector: &Detector) -> Result<bool> {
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
    let mut found = Vec::new();
    for passage in counted {
        let owner = roster.owner(&passage.peer);
        let vouched = owner.is_some() || passage.written_to;
        let is_service = owner.is_some_and(|contact| contact.tags.iter().any(|tag| tag == "system"));
        if !is_service && (vouched || passage.is_early) {
            found.extend(mentions(detector, &passage.text, passage.at, vouched));
        }
    }
    // Nobody waits for this change, so the change signal stays quiet.
    cx.store()?.write(|db| {
        let was_counted_meanwhile = db.state(StateKey::NamesCountedThrough)? != from;
        if !was_counted_meanwhile {
            add_up(db, found)?;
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
    let tallies = cx.read(|db| db.tallies_from(discovery.least_mentions()))?;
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
