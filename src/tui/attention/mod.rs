//! What tells the user that someone wants them: notifications, the window title and a peer's passing status.

mod arrivals;
mod from_workflows;
mod notifier;
mod status;

use std::time::Instant;

use arrivals::{Arrivals, Batch};
pub use notifier::Notifier;
use status::Statuses;

use super::app::App;
use super::chats::label;
use super::effect::Effect;
use super::view::View;
use crate::api::event::{Event, LogEntry};
use crate::client::Chat;
use crate::error::Result;
use crate::profile::Context;
use crate::{client, messaging, text};

const NAME: &str = "Ocean Chat";
const MAX_NAMES: usize = 3;
const NAME_CELLS: usize = 32;
const TEXT_CELLS: usize = 120;

#[derive(Default)]
pub struct Attention {
    arrivals: Arrivals,
    statuses: Statuses,
    /// The notice that the latest `notify` step put up, and when the terminal or desktop was last told of one.
    workflow_notice: Option<String>,
    notified_at: Option<Instant>,
}

impl Attention {
    pub fn next_tick(&self) -> Option<Instant> {
        self.arrivals.due().into_iter().chain(self.statuses.next_expiry()).min()
    }

    /// What the person is doing now, in words that are safe for a terminal.
    pub fn status_of(&self, chat: &Chat) -> Option<String> {
        if chat.blocked {
            return None;
        }
        chat.party.addresses().iter().find_map(|address| self.statuses.words(address))
    }
}

impl App {
    /// The unread messages outside muted and blocked conversations.
    pub fn unread(&self) -> u32 {
        self.chats.list.chats().iter().filter(|chat| !chat.muted && !chat.blocked).map(|chat| chat.unread).sum()
    }

    pub fn window_title(&self) -> String {
        match self.unread() {
            0 => NAME.to_owned(),
            unread => format!("({unread}) {NAME}"),
        }
    }

    pub fn on_attention_events(&mut self, events: &[LogEntry]) {
        self.pass_on_notifications(events);
        let is_looking = self.terminal_has_focus && !self.is_covered() && self.view == View::Chats;
        let watched = self.chats.open.as_ref().filter(|open| is_looking && open.is_at_end() && open.tab.is_none());
        let watched = watched.filter(|open| !open.visible.is_empty() && self.shows_messages());
        let watched = watched.map(|open| open.chat.party.addresses()).unwrap_or_default();
        // A muted flood must not hold back the news of others.
        let muted = self.chats.list.chats().iter().filter(|chat| chat.muted).flat_map(|chat| chat.party.addresses());
        let quiet: Vec<_> = muted.chain(watched).collect();
        for entry in events {
            let Some(peer) = &entry.peer else { continue };
            match (&entry.event, entry.message) {
                (Event::PeerStatusChanged(status), _) => self.attention.statuses.record(peer, status, self.now),
                (Event::MessageReceived | Event::MessageUnverified, Some(position)) => {
                    self.attention.statuses.clear(peer);
                    if !quiet.contains(&peer) {
                        self.attention.arrivals.add(peer, position, self.now.instant);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn sync_attention(&mut self) {
        self.attention.statuses.expire(self.now.instant);
        if let Some(batch) = self.attention.arrivals.take_due(self.now.instant) {
            self.work(move |cx| summary(cx, &batch), |app, words| app.effects.extend(words.map(Effect::Notify)));
        }
    }
}

/// One line for all of the batch that is still unread, unless that is nothing.
fn summary(cx: &Context, batch: &Batch) -> Result<Option<String>> {
    let mut names = Vec::new();
    let mut count = 0;
    let mut latest = None;
    for chat in client::chats(cx)?.iter().filter(|chat| !chat.muted && !chat.blocked) {
        let mut arrived = 0;
        for arrival in chat.party.addresses().iter().filter_map(|address| batch.get(address)) {
            if let Some(message) = messaging::still_unread(cx, arrival.last)? {
                arrived += arrival.count;
                latest = Some(message);
            }
        }
        count += arrived.min(chat.unread);
        if arrived > 0 {
            names.push(text::cut(&label(chat), NAME_CELLS).into_owned());
        }
    }
    let who = match names.len() {
        ..=MAX_NAMES => names.join(&tr!("attention.between_names")),
        people => tr!("attention.people", count = people),
    };
    Ok(latest.map(|message| match count {
        2.. => tr!("attention.several", count = count, name = who),
        _ if cx.settings().notification_text == Some(false) => tr!("attention.one", name = who),
        // Words that anyone may have written are shown only beside their caution.
        _ if !message.protection.is_believed() => tr!("attention.one", name = who),
        _ => tr!("attention.said", name = who, text = excerpt(&message.summary())),
    }))
}

fn excerpt(words: &str) -> String {
    let start: String = words.trim().chars().take(TEXT_CELLS * 4).collect();
    text::cut(&text::inert_line(&start), TEXT_CELLS).into_owned()
}
