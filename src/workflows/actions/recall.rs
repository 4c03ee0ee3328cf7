//! The built-in action `recall`.

use chrono::Local;
use serde::Serialize;

use super::{Action, Step};
use crate::api::Caller;
use crate::error::Result;
use crate::messaging::Party;
use crate::ops::Right;
use crate::profile::{Context, search_period};
use crate::search;
use crate::search::rules::Hit;
use crate::search::{Query, ResultsView};
use crate::workflows::events::senders;
use crate::workflows::rules::inputs;
use crate::workflows::rules::lenient::{Text, missing};

const USUAL_HITS: u32 = 5;

#[derive(Serialize)]
pub struct Recalled {
    #[serde(flatten)]
    found: ResultsView,
    /// Of the close hits, as `text` is: a guess must not decide a condition or be sent on unasked.
    count: usize,
    /// Null without a close hit, so that a reply which quotes it is not sent with a hole in it.
    text: Option<String>,
}

impl Action for inputs::Recall {
    type Output = Recalled;

    fn run(self, cx: &Context, step: &Step) -> Result<Recalled> {
        Right::Read.require(cx, "recall")?;
        let (from, to) = search_period(self.from.get(), self.to.get())?;
        // To name a person in the file is to ask for their conversation.
        let is_named = step.written.is_written("with") && self.with.as_ref().and_then(Text::get).is_some();
        let reads_everything = cx.caller.reads_everything || is_named;
        let searcher = cx.acting_as(Caller { reads_everything, ..cx.caller.clone() });
        let with = party_to_search(&searcher, step, self.with.as_ref())?;
        let limit = self.limit.get("limit")?.unwrap_or(USUAL_HITS) as usize;
        let text = self.query.required("query")?.to_owned();
        // The text may be sent on, so naming a person must keep everyone else's words out of it.
        let only_person = with.is_some();
        let found = search::recall(&searcher, &Query { text, with, only_person, from, to, limit, ..Query::default() })?;
        let lines: Vec<_> = found.hits.iter().filter(|hit| !hit.is_weak).map(line).collect();
        let text = (!lines.is_empty()).then(|| lines.join("\n"));
        Ok(Recalled { found: ResultsView::from(&found), count: lines.len(), text })
    }
}

fn party_to_search(cx: &Context, step: &Step, with: Option<&Text>) -> Result<Option<Party>> {
    match (senders::confined_to(cx)?, with.and_then(Text::get)) {
        (Some(sender), None) => Ok(Some(sender)),
        // The usual error lists similar names, and an error handler may send it on.
        (Some(_), Some(who)) => cx.party(who).map(Some).map_err(|_| search::refuse_other_conversations(cx)),
        (None, Some(who)) => cx.party(who).map(Some),
        (None, None) if with.is_none() || step.written.is_written("with") => Ok(None),
        // A placeholder that comes out empty must not turn one conversation into all.
        (None, None) => Err(missing("with")),
    }
}

fn line(hit: &Hit) -> String {
    let day = hit.at.map(|at| at.with_timezone(&Local).format(" %Y-%m-%d").to_string());
    format!("{}{}: {}", hit.source, day.unwrap_or_default(), hit.excerpt)
}
