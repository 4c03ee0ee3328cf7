//! Ctrl-F: searching messages, notes and archives as you type.
//!
//! Searches run off the drawing thread, one at a time. Typing meanwhile only moves `wanted` on, and when the answer
//! comes the latest query is asked next, so a slow search never builds a queue.

mod filters;
mod keys;
mod opening;
mod view;

use std::cell::Cell;
use std::time::Duration;

use filters::Filters;

use super::app::App;
use super::dialog::Flow;
use super::field::TextField;
use super::flows::selection;
use crate::error::Result;
use crate::messaging::Party;
use crate::messaging::model::Position;
use crate::search;
use crate::search::Query;
use crate::search::rules::{Hit, SearchResults};

const MAX_HITS_IN_A_TIER: usize = 30;
/// In characters: how much of a long message is searched for.
const LONGEST_CONTEXT: usize = 400;
const WHILE_INDEXING_EVERY: Duration = Duration::from_millis(500);

pub struct Search {
    query: TextField,
    /// The person or group of tier 1, unless a filter names another.
    with: Option<Party>,
    /// The message whose context is sought. Only what came before it can be that.
    about: Option<Position>,
    filters: Filters,
    /// The focused filter, or `None` for the query.
    filter: Option<usize>,
    answer: Option<Result<SearchResults>>,
    chosen: usize,
    /// The first line in view, as last drawn.
    top: Cell<usize>,
    /// Versions of the question: the present one, and the one that `answer` is to.
    wanted: u64,
    answered: u64,
    is_in_flight: bool,
    /// Whether the next answer is to a new question, and so starts from its first row.
    is_new_question: bool,
    /// Enter came before the answer did.
    opens_when_answered: bool,
}

/// Something to choose.
enum Row<'a> {
    Hit(&'a Hit),
    /// After a miss: search again without the filters.
    Unfilter,
    /// After a miss: draft a question.
    Ask,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            query: TextField::single_line(),
            with: None,
            about: None,
            filters: Filters::default(),
            filter: None,
            answer: None,
            chosen: 0,
            top: Cell::default(),
            wanted: 0,
            answered: 0,
            is_in_flight: false,
            is_new_question: false,
            opens_when_answered: false,
        }
    }
}

impl Search {
    fn results(&self) -> Option<&SearchResults> {
        self.answer.as_ref()?.as_ref().ok()
    }

    fn hits(&self) -> &[Hit] {
        self.results().map_or(&[], |results| &results.hits)
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let hits = self.hits().iter().map(Row::Hit);
        if self.results().is_none() || self.has_close_hit() {
            return hits.collect();
        }
        let ask = self.with.as_ref().filter(|party| party.can_be_written_to()).map(|_| Row::Ask);
        self.filters.any().then_some(Row::Unfilter).into_iter().chain(ask).chain(hits).collect()
    }

    fn has_close_hit(&self) -> bool {
        self.hits().iter().any(|hit| !hit.is_weak)
    }

    fn chosen_hit(&self) -> Option<&Hit> {
        match self.rows().get(self.chosen) {
            Some(Row::Hit(hit)) => Some(hit),
            _ => None,
        }
    }

    fn is_answered(&self) -> bool {
        self.answered == self.wanted
    }

    /// A row chosen while an answer is still on its way stays chosen when it comes.
    fn step(&mut self, rows: isize) {
        self.is_new_question = false;
        self.chosen = self.chosen.saturating_add_signed(rows).min(self.rows().len().saturating_sub(1));
    }

    fn restart_query(&mut self) {
        self.wanted += 1;
        self.is_new_question = true;
    }

    fn refilter(&mut self, edit: impl FnOnce(&mut Filters)) {
        edit(&mut self.filters);
        self.filter = None;
        self.restart_query();
    }

    /// The question to ask now, if one is due.
    fn next_question(&mut self) -> Option<(u64, Query)> {
        let text = self.query.text();
        if text.trim().is_empty() {
            self.answer = None;
            self.answered = self.wanted;
            self.chosen = 0;
        }
        if self.is_in_flight || self.is_answered() {
            return None;
        }
        self.is_in_flight = true;
        let mut query =
            Query { text, with: self.with.clone(), before: self.about, limit: MAX_HITS_IN_A_TIER, ..Query::default() };
        self.filters.narrow(&mut query);
        Some((self.wanted, query))
    }

    /// An answer to an earlier query is shown too, so that hits keep coming while the user keeps typing.
    fn on_loaded(&mut self, version: u64, answer: Result<SearchResults>) {
        self.is_in_flight = false;
        if version < self.answered {
            return;
        }
        let kept = self.chosen_hit().filter(|_| !self.is_new_question).map(|hit| hit.place.clone());
        self.answer = Some(answer);
        self.answered = version;
        let is_kept = |row: &Row| matches!(row, Row::Hit(hit) if Some(&hit.place) == kept.as_ref());
        self.chosen = self.rows().iter().position(is_kept).unwrap_or(0);
        self.is_new_question &= !self.is_answered();
    }
}

impl App {
    /// Opens the search as it was left, with its query selected so that typing starts a new one.
    pub fn open_search(&mut self) {
        let mut search = self.closed_search.take().unwrap_or_default();
        search.query.select_all();
        // The hits of a message's context stay in their tiers while the user visits them.
        if search.about.is_none() {
            search.with = self.party();
        }
        search.filter = None;
        search.wanted += 1;
        self.open(search);
    }

    /// Searches with the selected message's words, in what came before it.
    pub fn find_context(&mut self) {
        let words: String = selection::words(self).trim().chars().take(LONGEST_CONTEXT).collect();
        let mut search = self.closed_search.take().unwrap_or_default();
        search.query.set_text(&words);
        search.with = self.party();
        search.about = selection::message(self).map(|message| message.position);
        search.answer = None;
        search.refilter(|filters| *filters = Filters::default());
        search.answered = search.wanted;
        search.restart_query();
        self.open(search);
    }

    fn search_mut(&mut self) -> Option<&mut Search> {
        self.dialogs.iter_mut().find_map(|dialog| dialog.search())
    }

    pub fn sync_search(&mut self) {
        let now = self.now.instant;
        let is_due = self.search_again_at.take_if(|at| *at <= now).is_some();
        let Some(search) = self.search_mut() else { return };
        search.wanted += u64::from(is_due && search.is_answered());
        let Some((version, query)) = search.next_question() else { return };
        self.in_background(move |cx| Ok(search::recall(cx, &query)), move |app, answer| app.on_answer(version, answer));
    }

    fn on_answer(&mut self, version: u64, answer: Result<SearchResults>) {
        let is_indexing = answer.as_ref().is_ok_and(|results| results.unindexed > 0);
        self.search_again_at = is_indexing.then(|| self.now.instant + WHILE_INDEXING_EVERY);
        let Some(search) = self.search_mut() else {
            if let Some(search) = &mut self.closed_search {
                search.on_loaded(version, answer);
            }
            return;
        };
        search.on_loaded(version, answer);
        // A miss is to be read, not acted on unseen.
        if search.is_answered() && std::mem::take(&mut search.opens_when_answered) && search.has_close_hit() {
            self.in_dialog(|dialog, app| dialog.search().map_or(Flow::Stay, |search| search.go(app)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::rules::{PassageId, Place};

    fn passages(ids: [i64; 3]) -> Result<SearchResults> {
        let hit = |id| Hit {
            tier: 3,
            source: String::new(),
            at: None,
            text: String::new(),
            excerpt: String::new(),
            marks: Vec::new(),
            strength: 1.0,
            is_weak: false,
            speaker: None,
            thread_id: None,
            file: None,
            place: Place::Passage { id: PassageId(id) },
        };
        Ok(SearchResults { hits: ids.map(hit).into(), ..SearchResults::default() })
    }

    #[test]
    fn a_hit_chosen_before_the_last_answer_stays_chosen_until_the_query_changes() {
        let mut search = Search::default();
        search.restart_query();
        search.restart_query();
        search.on_loaded(1, passages([1, 2, 3]));
        search.step(1);
        search.on_loaded(2, passages([3, 1, 2]));
        assert_eq!(search.chosen, 2);
        search.restart_query();
        search.on_loaded(3, passages([1, 2, 3]));
        assert_eq!(search.chosen, 0);
    }
}
