//! What tells the user that someone wants them: notifications, the window title and a peer's passing status.

mod approvals;
mod arrivals;
mod from_workflows;
mod notifier;
mod reminders;
mod status;

use std::collections::HashMap;
use std::time::Instant;

use arrivals::{Arrivals, Batch};
pub use notifier::Notifier;
use reminders::Reminder;
use status::Statuses;

use super::app::{App, Now};
use super::chats::label;
use super::effect::Effect;
use super::view::View;
use crate::api::event::{Event, EventType, LogEntry};
use crate::client::Chat;
use crate::error::Result;
use crate::messaging::model::{ConversationId, Message, Position};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::{client, messaging, text};

const NAME: &str = "Ocean Chat";
const MAX_NAMES: usize = 3;
const NAME_CELLS: usize = 32;
const TEXT_CELLS: usize = 120;

/// Who has written, and where.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    conversation: ConversationId,
    author: OpenId,
}

#[cfg(test)]
impl Source {
    fn of_person(address: &str) -> Self {
        let author = OpenId::new(address);
        Self { conversation: ConversationId::with(&author), author }
    }
}

#[derive(Default)]
pub struct Attention {
    arrivals: Arrivals,
    statuses: Statuses,
    pub reminders: Vec<Reminder>,
    /// The notice that the latest `notify` step put up, and when the terminal or desktop was last told of one.
    workflow_notice: Option<String>,
    notified_at: Option<Instant>,
    /// Until when agents' requests raise no notification, unless the user answers one.
    requests_quiet_until: Option<Instant>,
}

impl Attention {
    pub fn next_tick(&self, now: Now) -> Option<Instant> {
        let wait = |reminder: &Reminder| (reminder.until - now.local.to_utc()).to_std().unwrap_or_default();
        let reminders = self.reminders.iter().filter_map(|reminder| now.instant.checked_add(wait(reminder)));
        self.arrivals.due().into_iter().chain(self.statuses.next_expiry()).chain(reminders).min()
    }

    /// What the person or a member is doing now, in words that are safe for a terminal.
    pub fn status_of(&self, chat: &Chat) -> Option<String> {
        if chat.blocked {
            return None;
        }
        chat.party.conversations().iter().find_map(|conversation| self.statuses.words(conversation))
    }
}

impl App {
    pub fn window_title(&self) -> String {
        match self.chats.list.unread() {
            0 => NAME.to_owned(),
            unread => format!("({unread}) {NAME}"),
        }
    }

    pub fn on_attention_events(&mut self, events: &[LogEntry]) {
        self.pass_on_notifications(events);
        self.pass_on_requests(events);
        self.pass_on_reminders(events);
        let is_looking = self.terminal_has_focus && !self.is_covered() && self.view == View::Chats;
        let watched = self.chats.open.as_ref().filter(|open| is_looking && open.is_at_end() && open.tab.is_none());
        let watched = watched.filter(|open| !open.visible.is_empty() && self.shows_messages());
        let watched = watched.map(|open| open.chat.party.conversations()).unwrap_or_default();
        // A vote is stored as read for all but the organiser.
        let is_vote = |entry: &&LogEntry| entry.event.is(EventType::PollVoted);
        let vote_positions: Vec<_> = events.iter().filter(is_vote).filter_map(|entry| entry.message).collect();
        let mut votes = Vec::new();
        let mut in_muted_groups = Vec::new();
        for entry in events {
            let Some((conversation, author)) = entry.conversation().zip(entry.peer.clone()) else { continue };
            let source = Source { conversation, author };
            match (&entry.event, entry.message) {
                (Event::PeerStatusChanged(status), _) => {
                    let member = self.member_name(&source);
                    self.attention.statuses.record(&source, member, status, self.now);
                }
                (Event::MessageReceived | Event::MessageUnverified, Some(position)) => {
                    self.attention.statuses.clear(&source);
                    if watched.contains(&source.conversation) {
                        continue;
                    }
                    // A muted flood must not hold back the news of others.
                    if self.chats.list.with_conversation(&source.conversation).is_some_and(|chat| chat.muted) {
                        in_muted_groups.extend(entry.group.is_some().then_some((source, position)));
                    } else if vote_positions.contains(&position) {
                        votes.push((source, position));
                    } else {
                        self.attention.arrivals.add(&source, position, self.now.instant);
                    }
                }
                _ => {}
            }
        }
        self.notice_unread(in_muted_groups, |message| message.mentions_user);
        self.notice_unread(votes, |_| true);
        if events.iter().any(|entry| entry.event == Event::NameChanged) {
            self.read(|cx| cx.reload_identity().and_then(|_| cx.identity()), |app, identity| app.identity = identity);
        }
    }

    fn member_name(&self, source: &Source) -> Option<String> {
        let group = self.chats.list.group(source.conversation.group()?)?;
        Some(text::cut(&group.name_of(self.roster(), &source.author), NAME_CELLS).into_owned())
    }

    /// Announces those that are unread and `is_news`.
    fn notice_unread(&mut self, arrived: Vec<(Source, Position)>, is_news: fn(&Message) -> bool) {
        if arrived.is_empty() {
            return;
        }
        let sift = move |cx: &Context| {
            let mut news = Vec::new();
            for (source, position) in arrived {
                if messaging::still_unread(cx, position)?.is_some_and(|message| is_news(&message)) {
                    news.push((source, position));
                }
            }
            Ok(news)
        };
        self.work(sift, |app, news| {
            for (source, position) in news {
                app.attention.arrivals.add(&source, position, app.now.instant);
            }
        });
    }

    pub fn sync_attention(&mut self) {
        self.attention.statuses.expire(self.now.instant);
        self.attention.reminders.retain(|reminder| reminder.until > self.now.local);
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
    let roster = cx.roster();
    let mut by_conversation = HashMap::<_, Vec<_>>::new();
    for (source, arrival) in batch {
        by_conversation.entry(source.conversation.clone()).or_default().push((source, arrival));
    }
    let chats = client::chats_of(cx, by_conversation.keys().cloned().collect())?;
    for chat in chats.iter().filter(|chat| chat.unread > 0 && !chat.blocked) {
        let mut arrived = 0;
        let mut members = Vec::new();
        for (source, arrival) in chat.party.conversations().iter().filter_map(|it| by_conversation.get(it)).flatten() {
            let unread = messaging::still_unread(cx, arrival.last)?;
            if let Some(message) = unread.filter(|message| !chat.muted || message.mentions_user) {
                arrived += arrival.count;
                latest = Some(message);
                let member = chat.party.group().map(|group| group.name_of(&roster, &source.author));
                members.extend(member.map(|name| text::cut(&name, NAME_CELLS).into_owned()));
            }
        }
        count += arrived.min(chat.unread);
        let name = text::cut(&label(chat), NAME_CELLS).into_owned();
        members.sort();
        if !members.is_empty() {
            names.push(tr!("attention.in_group", name = listed(&members), group = name));
        } else if arrived > 0 {
            names.push(name);
        }
    }
    let who = listed(&names);
    Ok(latest.map(|message| match count {
        2.. => tr!("attention.several", count = count, name = who),
        _ if cx.settings().notification_text == Some(false) => tr!("attention.one", name = who),
        // Words that anyone may have written are shown only beside their caution.
        _ if !message.protection.is_believed() => tr!("attention.one", name = who),
        _ => tr!("attention.said", name = who, text = excerpt(&message.summary())),
    }))
}

fn listed(names: &[String]) -> String {
    match names.len() {
        ..=MAX_NAMES => names.join(&tr!("attention.between_names")),
        people => tr!("attention.people", count = people),
    }
}

fn excerpt(words: &str) -> String {
    let start: String = words.trim().chars().take(TEXT_CELLS * 4).collect();
    text::cut(&text::inert_line(&start), TEXT_CELLS).into_owned()
}
