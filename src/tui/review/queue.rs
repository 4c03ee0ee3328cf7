//! One pass through what waits for review: the order of its items, their answers, and where each step leads.

use std::collections::{HashMap, HashSet};

use strum::IntoEnumIterator;

use super::{Kind, Review};

/// A move through the queue that answers nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Back,
    Skip,
    Undo,
    To(Kind),
}

#[derive(Debug, Clone, PartialEq)]
pub enum State {
    Waiting,
    /// With the words that confirmed it.
    Answered(String),
    /// Settled elsewhere, or by another answer. It keeps its place, since an undo may bring it back.
    Gone,
}

pub struct Item {
    pub review: Review,
    pub state: State,
    is_skipped: bool,
}

pub struct Queue {
    items: Vec<Item>,
    at: usize,
    /// Whether the closing page shows, which comes after the item at `at`.
    pub is_at_end: bool,
    /// Each item whose answer can be taken back, with the key of its change to the roster. The latest is last.
    undoable: Vec<(usize, i64)>,
}

impl Queue {
    pub fn new(waiting: &[Review], first: &Review) -> Self {
        let mut queue = Self { items: Vec::new(), at: 0, is_at_end: false, undoable: Vec::new() };
        queue.refresh(waiting);
        queue.at = waiting.iter().position(|review| review.is(first)).unwrap_or(waiting.len());
        if queue.at == waiting.len() {
            queue.items.push(Item { review: first.clone(), state: State::Waiting, is_skipped: false });
        }
        queue
    }

    pub fn current(&self) -> &Item {
        &self.items[self.at]
    }

    /// Takes in what waits now. No item changes its place, so the count goes up by one with each answer.
    pub fn refresh(&mut self, waiting: &[Review]) {
        let mut unplaced: HashMap<_, _> = waiting.iter().map(|review| (review.key(), review)).collect();
        for item in &mut self.items {
            match unplaced.remove(&item.review.key()) {
                Some(review) => {
                    item.review = review.clone();
                    item.state = State::Waiting;
                }
                None if item.state == State::Waiting => item.state = State::Gone,
                None => {}
            }
        }
        for review in waiting.iter().filter(|review| unplaced.contains_key(&review.key())) {
            self.items.push(Item { review: review.clone(), state: State::Waiting, is_skipped: false });
        }
    }

    pub fn note_answer(&mut self, words: String) {
        self.items[self.at].state = State::Answered(words);
    }

    pub fn note_change(&mut self, change: i64) {
        self.undoable.push((self.at, change));
    }

    pub fn change_to_undo(&self) -> Option<i64> {
        Some(self.undoable[self.next_to_undo()?].1)
    }

    /// Where in `undoable` the answer that shows is, or otherwise the latest.
    fn next_to_undo(&self) -> Option<usize> {
        let shows_an_answer = !self.is_at_end && matches!(self.current().state, State::Answered(_));
        self.undoable.iter().rposition(|(index, _)| !shows_an_answer || *index == self.at)
    }

    /// Goes to the item whose answer has been undone. It has to come before the `refresh` that shows it to wait again.
    pub fn note_undo(&mut self) {
        if let Some(undone) = self.next_to_undo() {
            let (index, _) = self.undoable.remove(undone);
            self.go_to(index);
        }
    }

    pub fn take(&mut self, step: Step, silenced: &HashSet<Kind>) {
        let target = match step {
            Step::Skip => {
                self.items[self.at].is_skipped = true;
                return self.advance(silenced);
            }
            Step::Back => self.previous(),
            Step::Undo => None,
            Step::To(kind) => self.first_unskipped(kind).or_else(|| self.waiting_of(kind).next()),
        };
        match target.filter(|index| self.items[*index].state != State::Gone) {
            Some(index) => self.go_to(index),
            None if self.current().state == State::Gone => self.advance(silenced),
            None => {}
        }
    }

    /// Goes to the next that waits: of this kind while there are any, and then of the kinds that were not put off.
    pub fn advance(&mut self, silenced: &HashSet<Kind>) {
        let kind = self.current().review.kind;
        let later = self.waiting_of(kind).find(|index| *index > self.at);
        let others = Kind::iter().filter(|other| !silenced.contains(other));
        let unskipped = || std::iter::once(kind).chain(others).find_map(|kind| self.first_unskipped(kind));
        match later.or_else(unskipped) {
            Some(index) => self.go_to(index),
            None => self.is_at_end = true,
        }
    }

    fn go_to(&mut self, index: usize) {
        self.at = index;
        self.is_at_end = false;
    }

    fn previous(&self) -> Option<usize> {
        let end = self.at + usize::from(self.is_at_end);
        self.counted().take_while(|index| *index < end).last()
    }

    fn first_unskipped(&self, kind: Kind) -> Option<usize> {
        self.waiting_of(kind).find(|index| !self.items[*index].is_skipped)
    }

    fn indices(&self, holds: impl Fn(&Item) -> bool) -> impl Iterator<Item = usize> {
        self.items.iter().enumerate().filter(move |(_, item)| holds(item)).map(|(index, _)| index)
    }

    fn waiting_of(&self, kind: Kind) -> impl Iterator<Item = usize> {
        self.indices(move |item| item.review.kind == kind && item.state == State::Waiting)
    }

    /// The items of the current kind that wait or have been answered.
    fn counted(&self) -> impl Iterator<Item = usize> {
        let kind = self.current().review.kind;
        self.indices(move |item| item.review.kind == kind && item.state != State::Gone)
    }

    /// The 3 and the 36 of "3 of 36".
    pub fn position(&self) -> (usize, usize) {
        (self.counted().filter(|index| *index <= self.at).count(), self.counted().count())
    }

    pub fn count_waiting(&self, kind: Kind) -> usize {
        self.waiting_of(kind).count()
    }

    pub fn count_answered(&self) -> usize {
        self.indices(|item| matches!(item.state, State::Answered(_))).count()
    }

    /// A single question needs no queue around it.
    pub fn has_several(&self) -> bool {
        self.items.len() > 1
    }

    /// The steps that lead anywhere from here.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        if !self.has_several() {
            return steps;
        }
        if self.previous().is_some() {
            steps.push(Step::Back);
        }
        if !self.is_at_end && self.current().state == State::Waiting {
            steps.push(Step::Skip);
        }
        if self.change_to_undo().is_some() {
            steps.push(Step::Undo);
        }
        let is_elsewhere = |kind: &Kind| self.is_at_end || *kind != self.current().review.kind;
        let kinds = Kind::iter().filter(is_elsewhere).filter(|kind| self.count_waiting(*kind) > 0);
        steps.extend(kinds.map(Step::To));
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waiting(ids: &str) -> Vec<Review> {
        let kind = |id: char| if id.is_ascii_digit() { Kind::Name } else { Kind::Duplicate };
        ids.chars().map(|id| Review::new(kind(id), id.into(), |_| ())).collect()
    }

    fn starting_at(ids: &str, first: usize) -> Queue {
        let all = waiting(ids);
        Queue::new(&all, &all[first])
    }

    fn answer(queue: &mut Queue, left: &str) {
        queue.refresh(&waiting(left));
        queue.note_answer(String::new());
        queue.advance(&HashSet::new());
    }

    fn place(queue: &Queue) -> (&str, (usize, usize)) {
        (&queue.current().review.id, queue.position())
    }

    #[test]
    fn a_pair_that_a_merge_replaces_leaves_the_count_and_an_undo_puts_it_back_in_its_place() {
        let mut queue = starting_at("abc", 0);
        queue.note_change(7);
        answer(&mut queue, "dc");
        assert_eq!(place(&queue), ("c", (2, 3)));
        assert_eq!(queue.change_to_undo(), Some(7));
        queue.note_undo();
        queue.refresh(&waiting("abc"));
        queue.take(Step::Undo, &HashSet::new());
        assert_eq!(place(&queue), ("a", (1, 3)));
        queue.take(Step::Skip, &HashSet::new());
        assert_eq!(place(&queue), ("b", (2, 3)));
    }

    #[test]
    fn on_an_answered_page_undo_takes_back_that_answer() {
        let mut queue = starting_at("abc", 0);
        for (change, left) in [(7, "bc"), (8, "c")] {
            queue.note_change(change);
            answer(&mut queue, left);
        }
        queue.take(Step::Back, &HashSet::new());
        queue.take(Step::Back, &HashSet::new());
        assert_eq!(queue.change_to_undo(), Some(7));
        queue.note_undo();
        queue.refresh(&waiting("ac"));
        assert_eq!((place(&queue), queue.change_to_undo()), (("a", (1, 3)), Some(8)));
    }

    #[test]
    fn a_pass_that_starts_in_the_middle_comes_round_to_the_start_and_then_to_the_next_kind() {
        let mut queue = starting_at("ab1", 1);
        answer(&mut queue, "a1");
        assert_eq!(place(&queue), ("a", (1, 2)));
        queue.take(Step::Skip, &HashSet::new());
        assert_eq!(place(&queue), ("1", (1, 1)));
        answer(&mut queue, "a");
        assert!(queue.is_at_end);
        assert_eq!(queue.steps(), [Step::Back, Step::To(Kind::Duplicate)]);
    }

    #[test]
    fn a_kind_that_was_put_off_comes_only_when_it_is_chosen() {
        let silenced = HashSet::from([Kind::Name]);
        let mut queue = starting_at("a1", 0);
        queue.take(Step::Skip, &silenced);
        assert!(queue.is_at_end);
        queue.take(Step::To(Kind::Name), &silenced);
        assert_eq!(place(&queue), ("1", (1, 1)));
    }
}
