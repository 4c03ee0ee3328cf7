//! Dropping the quotes and the doubtful names that come from words which have left the history.

use serde_json::Value;

use super::discovery::SECTION;
use crate::error::Result;
use crate::messaging::OldWords;
use crate::oceanbus::json;
use crate::profile::Context;
use crate::text;

/// The field of a pending name that holds its quotes.
const QUOTES: &str = "contexts";

struct LostTexts(String);

impl LostTexts {
    /// A quote has its spaces evened out, and an ellipsis where it was cut.
    fn of(lost: &[&OldWords]) -> Self {
        Self(lost.iter().map(|old| old.text.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect())
    }

    fn has(&self, quote: &str) -> bool {
        self.0.contains(quote.trim_matches(['…', ' ']))
    }

    /// Returns whether it has dropped any, wherever in the value pending names are.
    fn drop_from(&self, value: &mut Value) -> bool {
        let mut has_dropped = false;
        json::visit_all(value, &mut |value| {
            if let Some(Value::Array(quotes)) = value.get_mut(QUOTES) {
                let count = quotes.len();
                quotes.retain(|quote| !quote.as_str().is_some_and(|quote| self.has(quote)));
                has_dropped |= quotes.len() < count;
            }
        });
        has_dropped
    }
}

/// From the tallies, the roster's pending names and the journal of its changes.
pub fn forget_quotes(cx: &Context, lost: &[&OldWords]) -> Result<()> {
    let texts = LostTexts::of(lost);
    let least_mentions = super::discovery(cx, &cx.roster())?.least_mentions();
    cx.store()?.write(|db| {
        for mut tally in db.tallies_from(0)? {
            let count = tally.quotes.len();
            tally.quotes.retain(|quote| !texts.has(quote));
            let has_lost_a_quote = tally.quotes.len() < count;
            // Until it is offered, the name itself may be any word of the message, such as a password.
            let is_unoffered = tally.evidence.count() < least_mentions;
            if is_unoffered && tally.quotes.is_empty() && (has_lost_a_quote || texts.has(&tally.name)) {
                db.forget_tally(&text::fold(&tally.name))?;
            } else if has_lost_a_quote {
                db.save_tally(&text::fold(&tally.name), &tally)?;
            }
        }
        for (key, mut patch) in db.roster_patches_with(QUOTES)? {
            if texts.drop_from(&mut patch) {
                db.replace_roster_patch(key, &patch)?;
            }
        }
        Ok(())
    })?;
    if cx.roster_trouble().is_some() || !texts.drop_from(&mut cx.roster().section(SECTION)) {
        return Ok(());
    }
    cx.change_roster(|edit, _, _| {
        edit.update_section(SECTION, |section| _ = texts.drop_from(section));
        Ok(())
    })
}
