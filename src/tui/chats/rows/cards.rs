//! The cards of meetings, deals and what this version cannot show.

use ratatui::style::Style;
use ratatui::text::Line;

use super::{RowLayout, Surroundings};
use crate::market::rules::DealRecord;
use crate::market::{deal_key_of, deal_note_of};
use crate::meetings::rules::Meeting;
use crate::messaging::model::{Delivery, Message};
use crate::text;
use crate::tui::action::Action;
use crate::tui::canvas::{boxed, span, wrapped};
use crate::tui::deals;
use crate::tui::keymap::Place;
use crate::tui::meetings::card::Card;
use crate::tui::meetings::most_urgent;

const WIDEST_CARD: u16 = 64;
/// In cells. A move that is no card shows this much, and the rest when it is opened.
const LONGEST_SUMMARY: usize = 1_000;

fn brief(summary: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    wrapped(&text::cut(summary, LONGEST_SUMMARY), width, style)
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
