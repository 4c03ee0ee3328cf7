//! What to search for, and where.

use crate::error::{Error, Result};
use crate::messaging::Party;
use crate::messaging::model::{Position, TopicKey};
use crate::profile::{Context, search_period};
use crate::time::Time;
use crate::{threads, workflows};

#[derive(Debug, Clone)]
pub struct Query {
    /// Any words, or a sentence. The last word may be unfinished, unless a space or punctuation follows it.
    pub text: String,
    /// The person or group of tier 1.
    pub with: Option<Party>,
    /// Leaves out tiers 2 and 3.
    pub only_person: bool,
    /// Leaves out all but this thread.
    pub thread: Option<TopicKey>,
    pub from: Option<Time>,
    /// The first moment that is too late.
    pub to: Option<Time>,
    /// The most hits in each tier.
    pub limit: usize,
    /// Leaves out the message at this position and all later ones.
    pub before: Option<Position>,
    /// Takes the text as keywords however long it is, and leaves out the weak hits.
    pub only_close: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            text: String::new(),
            with: None,
            only_person: false,
            thread: None,
            from: None,
            to: None,
            limit: 10,
            before: None,
            only_close: false,
        }
    }
}

impl Query {
    /// From what a user typed. `from` and `to` are ISO 8601 times or days.
    pub fn typed(text: String, from: Option<&str>, to: Option<&str>) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Error::usage(phrase!("recall.empty")));
        }
        let (from, to) = search_period(from, to)?;
        Ok(Self { text, from, to, ..Self::default() })
    }

    pub(super) fn last_position(&self) -> Position {
        self.before.map_or(Position::MAX, |before| before - 1)
    }

    /// Sets the person or group of tier 1, and the thread, which is looked for among theirs.
    pub fn within(mut self, cx: &Context, with: Option<Party>, thread_id: Option<&str>) -> Result<Self> {
        // So that a run which is confined to a sender gets no error that lists anyone else's threads.
        self.with = with.or(workflows::confined_to(cx)?);
        if let Some(id) = thread_id {
            self.thread = Some(threads::find(cx, id, self.with.as_ref())?.key);
        }
        Ok(self)
    }
}
