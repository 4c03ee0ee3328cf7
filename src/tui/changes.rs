//! Following the event log, and telling each part of the screen what has happened.

use std::time::{Duration, Instant};

use super::app::App;
use super::view::View;
use crate::api::event::{Event, LogEntry};
use crate::messaging;

/// A flood of mail redraws this often at most, which leaves the thread free for keys.
const REFRESH_EVERY: Duration = Duration::from_millis(25);
/// So many may come sooner after a quiet spell, or a receipt would delay the message that follows it.
const REFRESHES_AT_ONCE: u32 = 5;
const EVENTS_AT_ONCE: usize = 1_000;

/// Whether it is only talk between two people. Whatever else a message does has an event of its own.
pub fn is_chatter(entry: &LogEntry) -> bool {
    let is_talk = entry.event.is_mail()
        || matches!(entry.event, Event::ConversationRead | Event::MessagesDelivered(_) | Event::PeerStatusChanged(_));
    is_talk && entry.group.is_none()
}

impl App {
    /// Keeps a change for the next refresh, if that is not due yet. A flood would otherwise cost a frame a message.
    pub fn defers_refresh(&mut self, now: Instant) -> bool {
        self.has_changes = true;
        now < self.next_refresh
    }

    /// Reads the event log from where the screen left off.
    pub(super) fn catch_up(&mut self) {
        self.has_changes = false;
        let earliest = self.now.instant.checked_sub(REFRESH_EVERY * REFRESHES_AT_ONCE).unwrap_or(self.now.instant);
        self.next_refresh = self.next_refresh.max(earliest) + REFRESH_EVERY;
        let position = self.log_position;
        self.read(
            move |cx| Ok((messaging::events_after(cx, position, EVENTS_AT_ONCE)?, messaging::link(cx))),
            |app, (events, link)| {
                app.link = link;
                app.on_events(&events);
            },
        );
        // The roster changes without an event when another program writes it.
        self.reload_chats();
    }

    fn on_events(&mut self, events: &[LogEntry]) {
        self.log_position = events.last().map_or(self.log_position, |entry| entry.position);
        self.has_changes |= events.len() == EVENTS_AT_ONCE;
        for text in events.iter().filter_map(|entry| entry.event.warning()) {
            self.notify(text.to_owned(), false);
        }
        if events.iter().all(is_chatter) {
            self.reviews.reload_in_time(self.now.instant);
        } else {
            self.reviews.reload_soon(self.now.instant);
        }
        self.on_attention_events(events);
        for dialog in self.dialogs.iter_mut().chain(self.prompt.as_mut().map(|it| &mut it.dialog)) {
            for entry in events {
                dialog.on_event(entry);
            }
        }
        self.chats.on_events(events);
        self.drop_replies_to_what_has_gone(events);
        self.meetings.on_events(events);
        self.on_market_events(events);
        self.automations.on_events(events, self.view == View::Automations);
        self.on_agent_events(events);
    }
}
