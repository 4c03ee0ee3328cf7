//! The cards of meetings, polls, deals and what this version cannot show.

use std::collections::HashMap;

use ratatui::style::Style;
use ratatui::text::Line;

use super::{RowLayout, Surroundings};
use crate::client::{Item, Timeline};
use crate::market::rules::DealRecord;
use crate::market::{deal_key_of, deal_note_of};
use crate::meetings::polls::{Poll, PollKey, step_of};
use crate::meetings::rules::Meeting;
use crate::messaging::model::{Delivery, Kind, Message, Position};
use crate::text;
use crate::tui::action::Action;
use crate::tui::canvas::{boxed, span, wrapped};
use crate::tui::deals;
use crate::tui::dialog::Hint;
use crate::tui::keymap::Place;
use crate::tui::meetings::card::{Card, quoted};
use crate::tui::meetings::polls::PollCard;
use crate::tui::meetings::{most_urgent, most_urgent_poll, poll_allows};

const WIDEST_CARD: u16 = 64;
const WIDEST_POLL: u16 = 72;
/// In cells. A move that is no card shows this much, and the rest when it is opened.
const LONGEST_SUMMARY: usize = 1_000;

fn brief(summary: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    wrapped(&text::cut(summary, LONGEST_SUMMARY), width, style)
}

/// Of each poll, the latest step in the window.
pub fn latest_poll_steps(timeline: &Timeline) -> HashMap<PollKey, Position> {
    let mut latest = HashMap::new();
    for message in timeline.items.iter().flat_map(Item::messages).filter(|message| message.kind == Kind::POLL) {
        if let Some((key, _)) = step_of(message) {
            let position = latest.entry(key).or_insert(message.position);
            *position = message.position.max(*position);
        }
    }
    latest
}

impl RowLayout<'_> {
    pub(super) fn has_card(&self, message: &Message) -> bool {
        self.card_at(message).is_some() || self.deal_at(message).is_some()
    }

    fn card_at(&self, message: &Message) -> Option<&Meeting> {
        self.timeline.meetings.iter().find(|meeting| meeting.last_message == message.position)
    }

    /// A negotiation's card stands at its latest move, and each earlier one is a line.
    pub(super) fn meeting(&self, message: &Message, width: u16) -> Vec<Line<'static>> {
        let Some(meeting) = self.card_at(message) else {
            return brief(&message.summary(), width, self.theme.muted);
        };
        let Surroundings { meetings, now, .. } = self.surroundings;
        let is_first = most_urgent(&self.timeline.meetings, now.to_utc()).is_some_and(|it| it.key == meeting.key);
        let open_key = self.open_key(is_first.then_some(Action::AnswerMeeting));
        let name = self.names.peer();
        let card = Card { meeting, name, clashes: meetings.clashes_of(meeting.key), now, theme: self.theme };
        card.boxed(width.min(WIDEST_CARD), &open_key)
    }

    /// A poll's card stands at its latest step, or at the latest that shows while newer mail is held back.
    fn poll_at(&self, message: &Message) -> Option<&Poll> {
        self.timeline.polls.iter().find(|poll| {
            let latest_shown = self.latest_poll_steps.get(&poll.key).filter(|_| !self.timeline.has_newer);
            poll.last_message == message.position || latest_shown == Some(&message.position)
        })
    }

    /// What the step was, if the card stands at it.
    pub(super) fn poll_caption(&self, message: &Message) -> Option<String> {
        self.poll_at(message).and(step_of(message)).map(|(_, step)| format!("[{}]", step.title()))
    }

    /// The card at a poll's latest step, and a line at any other.
    pub(super) fn poll(&self, message: &Message, width: u16) -> Vec<Line<'static>> {
        let Some((key, step)) = step_of(message) else { return brief(&message.summary(), width, self.theme.muted) };
        let Some(poll) = self.timeline.polls.iter().find(|poll| poll.key == key) else {
            return brief(&tr!("poll_card.unknown"), width, self.theme.muted);
        };
        let Surroundings { meetings, roster, now, .. } = self.surroundings;
        let has_card = self.poll_at(message).is_some();
        let mut lines = Vec::new();
        if !has_card {
            lines =
                brief(&format!("[{}] {}", step.title(), poll.terms.line(step.decision, &now)), width, self.theme.muted);
        }
        lines.extend(quoted(step.notes.as_deref(), width, self.theme));
        if has_card {
            let card = PollCard::new(poll, meetings.fits_of(key), roster, now, self.theme);
            let keys = self.poll_keys(poll, card.ticks.as_ref().is_some_and(|ticks| ticks.contains(&true)));
            lines.splice(0..0, card.boxed(width.min(WIDEST_POLL), &keys));
        }
        lines
    }

    fn poll_keys(&self, poll: &Poll, has_ticks: bool) -> Vec<Hint> {
        let now = self.surroundings.now.to_utc();
        let allows = |action| poll_allows(poll, action, now);
        let is_first = most_urgent_poll(&self.timeline.polls, now).is_some_and(|it| it.key == poll.key);
        let at_once = [Action::Vote, Action::Attend].into_iter().find(|action| is_first && allows(*action));
        let at_once = at_once.filter(|action| has_ticks || *action == Action::Attend);
        let steps = if allows(Action::DecidePoll) {
            Action::DecidePoll.hint()
        } else if allows(Action::Vote) && at_once.is_none() {
            Action::Vote.hint()
        } else if poll.takes_votes(now) {
            tr!("poll_card.change")
        } else if allows(Action::Attend) {
            tr!("poll_card.answer")
        } else if allows(Action::MoveMeeting) {
            format!("{} · {}", Action::MoveMeeting.hint(), Action::CancelMeeting.hint())
        } else if allows(Action::CancelMeeting) {
            tr!("poll_card.drop_out")
        } else {
            Action::OpenPoll.hint()
        };
        let at_once = at_once.map(|action| (self.key(Place::Compose, action), action.hint()));
        at_once.into_iter().chain([(self.open_key(is_first.then_some(Action::OpenPoll)), steps)]).collect()
    }

    /// The key that opens a card: its action's, or else those that select it.
    fn open_key(&self, action: Option<Action>) -> String {
        match action {
            Some(action) => self.key(Place::Compose, action),
            None => format!("{} {}", self.key(Place::Messages, Action::Up), self.key(Place::Messages, Action::Open)),
        }
    }

    /// Of the steps that moved a deal, a timeline holds only the latest.
    fn deal_at(&self, message: &Message) -> Option<&DealRecord> {
        let has_moved = deal_note_of(message)?.refusal.is_none() && !matches!(message.delivery, Delivery::Failed(_));
        self.timeline.deals.iter().find(|deal| has_moved && Some(deal.key) == deal_key_of(message))
    }

    /// A deal's card, or a step that changed nothing with the reason.
    pub(super) fn deal(&self, message: &Message, width: u16) -> Vec<Line<'static>> {
        let Some(deal) = self.deal_at(message) else {
            return brief(&message.summary(), width, self.theme.warning);
        };
        let is_first = deals::most_urgent(&self.timeline.deals).is_some_and(|it| it.key == deal.key);
        let card = deals::card::Card::of(deal, self.names.peer(), self.theme);
        card.boxed(width.min(WIDEST_CARD), &self.open_key(is_first.then_some(Action::OpenDeal)))
    }

    pub(super) fn card(&self, title: &str, words: &str, width: u16, border: Style) -> Vec<Line<'static>> {
        let inner = width.min(WIDEST_CARD).saturating_sub(4).max(1);
        boxed(vec![span(title, self.theme.strong)], wrapped(words, inner, self.theme.text), Vec::new(), inner, border)
    }
}
