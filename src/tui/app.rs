//! The screen's state, and how each input changes it. Nothing here does I/O or reads a clock.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{DateTime, Local, NaiveTime};
use crossterm::event::{KeyEvent, MouseButton, MouseEventKind};
use ratatui::layout::Rect;

use super::action::Action;
use super::agents::AgentsView;
use super::attention::Attention;
use super::automations::AutomationsView;
use super::chats::Chats;
use super::contacts::ContactsView;
use super::dialog::{Dialog, Flow};
use super::directory::DirectoryView;
use super::effect::{Effect, Input};
use super::flows::recovery::Recovery;
use super::keymap::{Key, Keymap, Place};
use super::market::MarketView;
use super::meetings::MeetingsView;
use super::mouse::Regions;
use super::pictures::Pictures;
use super::prompt::Prompt;
use super::review::Reviews;
use super::search::Search;
use super::terminal::TerminalEvent;
use super::theme::Theme;
use super::view::View;
use super::{Launch, flows};
use crate::api::event::LogEntry;
use crate::error::Error;
use crate::messaging;
use crate::messaging::Link;
use crate::profile::Identity;

/// A flood of mail redraws this often at most, which leaves the thread free for keys.
const REFRESH_EVERY: Duration = Duration::from_millis(25);
/// So many may come sooner after a quiet spell, or a receipt would delay the message that follows it.
const REFRESHES_AT_ONCE: u32 = 5;
const EVENTS_AT_ONCE: usize = 1_000;
const TOAST_LASTS: Duration = Duration::from_secs(4);
const ROWS_PER_WHEEL_STEP: isize = 3;

/// The time, passed in with each input.
#[derive(Debug, Clone, Copy)]
pub struct Now {
    pub instant: Instant,
    pub local: DateTime<Local>,
}

/// A line under the top bar that stays until Esc.
#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

pub struct App {
    pub identity: Arc<Identity>,
    pub is_demo: bool,
    pub theme: Theme,
    pub keymap: Keymap,
    pub settings_file: flows::settings::SettingsFile,
    pub now: Now,
    pub size: Rect,
    /// Assumed until the terminal reports losing it.
    pub terminal_has_focus: bool,
    pub view: View,
    /// The focused pane of the Chats view, which it keeps while hidden.
    pub focus: Place,
    pub chats: Chats,
    pub contacts: ContactsView,
    pub pictures: Pictures,
    pub attention: Attention,
    pub meetings: MeetingsView,
    pub directory: DirectoryView,
    pub market: MarketView,
    pub automations: AutomationsView,
    pub agents: AgentsView,
    /// The last one is on top and takes the keys.
    pub dialogs: Vec<Box<dyn Dialog>>,
    /// A dialog that opened by itself. Only while there is no other.
    pub prompt: Option<Prompt>,
    /// The search as it was left, for the next time.
    pub closed_search: Option<Search>,
    /// When the open search looks again, because more has been indexed by then.
    pub search_again_at: Option<Instant>,
    pub reviews: Reviews,
    pub link: Link,
    pub notices: Vec<Notice>,
    /// A confirmation in place of the hint line, and when it goes.
    pub toast: Option<(String, Instant)>,
    /// How far an import or other long work has come.
    pub progress: Option<String>,
    pub import_report: Option<Box<super::flows::archives::ImportReport>>,
    pub recovery: Recovery,
    pub effects: Vec<Effect>,
    /// How many jobs the next keys wait for, and those keys.
    pub blocking_jobs: usize,
    pub queued_input: VecDeque<TerminalEvent>,
    pub regions: Cell<Regions>,
    log_position: i64,
    has_changes: bool,
    next_refresh: Instant,
}

impl App {
    pub fn new(identity: Arc<Identity>, launch: Launch, theme: Theme, size: Rect, now: Now, log_position: i64) -> Self {
        let mut app = Self {
            identity,
            is_demo: launch.is_demo,
            theme,
            keymap: Keymap::load(),
            settings_file: Default::default(),
            now,
            size,
            terminal_has_focus: true,
            view: View::Chats,
            focus: Place::ChatList,
            chats: Chats::default(),
            contacts: ContactsView::default(),
            pictures: Pictures::default(),
            attention: Attention::default(),
            meetings: MeetingsView::new(now.local.date_naive()),
            directory: DirectoryView::default(),
            market: MarketView::default(),
            automations: AutomationsView::default(),
            agents: AgentsView::default(),
            dialogs: Vec::new(),
            prompt: None,
            closed_search: None,
            search_again_at: None,
            reviews: Reviews::new(now.instant),
            link: Link::Connecting,
            notices: Vec::new(),
            toast: None,
            progress: None,
            import_report: None,
            recovery: Recovery::default(),
            effects: Vec::new(),
            blocking_jobs: 0,
            queued_input: VecDeque::new(),
            regions: Cell::default(),
            log_position,
            has_changes: false,
            next_refresh: now.instant,
        };
        for text in launch.warnings {
            app.notify(text, false);
        }
        app.reload_chats();
        if let Some(inviter) = launch.inviter {
            flows::invitations::join(&mut app, inviter);
        } else if launch.is_new {
            flows::profile::show(&mut app);
        }
        app
    }

    pub fn update(&mut self, input: Input, now: Now) -> Vec<Effect> {
        let is_new_day = now.local.date_naive() != self.now.local.date_naive();
        self.now = now;
        match input {
            Input::Terminal(event) if self.is_urgent(&event) => self.on_terminal(event),
            Input::Terminal(event) => self.queued_input.push_back(event),
            Input::Changed => self.has_changes = true,
            Input::Done(then) => then(self),
            Input::Tick => {}
        }
        if self.blocking_jobs == 0 {
            // Its dialog has opened by now, or failed to load.
            self.reviews.offering = None;
        }
        // A key may ask for something that the next one depends on, so each waits for the effects before it.
        if self.blocking_jobs == 0
            && self.effects.is_empty()
            && let Some(event) = self.queued_input.pop_front()
        {
            self.on_terminal(event);
        }
        self.toast.take_if(|(_, until)| *until <= now.instant);
        if self.has_changes && self.next_refresh <= now.instant {
            self.catch_up();
        }
        self.sync_search();
        self.sync_meetings(is_new_day);
        self.sync_contacts();
        self.sync_market();
        self.sync_automations();
        self.sync_agents();
        self.sync_reviews();
        self.sync_chats(is_new_day);
        self.sync_pictures();
        self.sync_attention();
        std::mem::take(&mut self.effects)
    }

    /// Keeps a change for the next refresh, if that is not due yet. A flood would otherwise cost a frame a message.
    pub fn defers_refresh(&mut self, now: Instant) -> bool {
        self.has_changes = true;
        now < self.next_refresh
    }

    /// How long the screen can sleep if nothing arrives.
    pub fn next_tick(&self) -> Duration {
        let keys_wait = self.blocking_jobs == 0 && !self.queued_input.is_empty();
        let timers = [
            keys_wait.then_some(self.now.instant),
            self.has_changes.then_some(self.next_refresh),
            self.toast.as_ref().map(|(_, until)| *until),
            self.chats.next_tick(),
            self.search_again_at,
            self.next_review_tick(),
            self.next_context_tick(),
            self.next_meeting_tick(),
            self.market.browsing.next_tick(),
            self.attention.next_tick(self.now),
            self.pictures.next_tick(),
        ];
        let since_midnight = (self.now.local.time() - NaiveTime::MIN).to_std().unwrap_or_default();
        let until_midnight = Duration::from_secs(24 * 3600).saturating_sub(since_midnight);
        timers
            .into_iter()
            .flatten()
            .map(|at| at.saturating_duration_since(self.now.instant))
            .fold(until_midnight, Duration::min)
    }

    /// Leaving never waits for work that hangs, though it does wait its turn behind earlier keys.
    fn is_urgent(&self, event: &TerminalEvent) -> bool {
        match event {
            TerminalEvent::Key(key) => self.queued_input.is_empty() && self.action_for(*key) == Some(Action::Quit),
            TerminalEvent::Paste(_) | TerminalEvent::Mouse(_) => false,
            _ => true,
        }
    }

    fn on_terminal(&mut self, event: TerminalEvent) {
        match event {
            TerminalEvent::Key(key) => self.on_key(key),
            TerminalEvent::Paste(text) => {
                self.reviews.note_activity(self.now.instant);
                self.postpone_prompt();
                if self.dialogs.is_empty() {
                    self.paste_in_view(&text);
                } else {
                    self.in_dialog(|dialog, app| dialog.paste(&text, app));
                }
            }
            TerminalEvent::Mouse(mouse) => {
                let rows = match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => return self.click((mouse.column, mouse.row).into()),
                    MouseEventKind::ScrollUp => -ROWS_PER_WHEEL_STEP,
                    MouseEventKind::ScrollDown => ROWS_PER_WHEEL_STEP,
                    _ => return,
                };
                self.reviews.note_activity(self.now.instant);
                self.postpone_prompt();
                match self.dialogs.last_mut() {
                    Some(dialog) => dialog.scroll(rows),
                    None => self.wheel_in_view((mouse.column, mouse.row).into(), rows),
                }
            }
            TerminalEvent::Resize(..) => self.pictures.on_resize(),
            TerminalEvent::Resumed => {}
            TerminalEvent::Reply(reply) => self.on_terminal_reply(reply),
            TerminalEvent::Focus(has_focus) => self.terminal_has_focus = has_focus,
            TerminalEvent::Suspend => self.suspend(),
            TerminalEvent::Closed => self.effects.push(Effect::Quit),
        }
    }

    fn action_for(&self, key: KeyEvent) -> Option<Action> {
        // A pane's `q` for quitting is a letter again in a dialog above it.
        let key = Some(Key::from(key)).filter(|key| self.dialogs.is_empty() || !key.types())?;
        self.keymap.actions(self.place(), key).find(|action| self.can(*action))
    }

    fn on_key(&mut self, key: KeyEvent) {
        self.toast = None;
        self.reviews.note_activity(self.now.instant);
        let action = self.action_for(key);
        if let Some(action @ (Action::Quit | Action::Suspend | Action::Redraw)) = action {
            return self.perform(action);
        }
        if self.prompt.is_some() && !self.key_passes_prompt(key, action) {
            return;
        }
        match action {
            _ if !self.dialogs.is_empty() => self.in_dialog(|dialog, app| dialog.key(key, app)),
            // The arrow goes on into the compose box, where a letter that is held down would be typed.
            Some(Action::Down) if self.place() == Place::Messages && Key::from(key).types() => {
                self.select_next_message()
            }
            Some(action) => self.perform(action),
            None => self.type_in_view(key),
        }
    }

    /// Lends the top dialog the rest of the state. Any dialog that it opens goes above it.
    pub fn in_dialog(&mut self, handle: impl FnOnce(&mut dyn Dialog, &mut Self) -> Flow) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        let depth = self.dialogs.len();
        if handle(dialog.as_mut(), self) == Flow::Stay {
            self.dialogs.insert(depth.min(self.dialogs.len()), dialog);
        }
    }

    /// Only for a key or a click, or for work that the keys wait for. A later answer must not take the focus.
    pub fn open(&mut self, dialog: impl Dialog + 'static) {
        let dialog = Box::new(dialog);
        match self.reviews.offering.take() {
            // The user has stopped being idle while it was loaded, so it stays behind the badge.
            Some(_) if !self.queued_input.is_empty() => {}
            Some(review) => {
                // The hint line has to say where the keys go.
                self.toast = None;
                self.prompt = Some(Prompt { dialog, review });
            }
            None => {
                self.give_way_to_dialog();
                self.dialogs.push(dialog);
            }
        }
    }

    /// Whether a dialog lies over the view.
    pub fn is_covered(&self) -> bool {
        !self.dialogs.is_empty() || self.prompt.is_some()
    }

    /// Reads the event log from where the screen left off.
    fn catch_up(&mut self) {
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
        self.reviews.reload_soon(self.now.instant);
    }

    fn on_events(&mut self, events: &[LogEntry]) {
        self.log_position = events.last().map_or(self.log_position, |entry| entry.position);
        self.has_changes |= events.len() == EVENTS_AT_ONCE;
        for text in events.iter().filter_map(|entry| entry.event.warning()) {
            self.notify(text.to_owned(), false);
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
        self.agents.note_change();
    }

    pub fn show_toast(&mut self, text: String) {
        self.toast = Some((text, self.now.instant + TOAST_LASTS));
    }

    pub fn show_error(&mut self, error: &Error) {
        self.notify(error.to_string(), true);
    }

    pub fn notify(&mut self, text: String, is_error: bool) {
        self.notices.retain(|notice| notice.text != text && !(is_error && notice.is_error));
        self.notices.push(Notice { text, is_error });
    }

    pub fn go_back(&mut self) {
        if self.notices.pop().is_none() && self.attention.reminders.pop().is_none() {
            self.go_back_in_view();
        }
    }

    pub fn suspend(&mut self) {
        self.save_drafts();
        self.effects.push(Effect::Suspend);
    }

    /// The key of an action as the user would press it now, or else the way to the palette.
    pub fn key_name(&self, action: Action) -> String {
        let key = |action| self.keymap.key(self.place(), action);
        key(action).or_else(|| key(Action::Palette)).map(|key| key.to_string()).unwrap_or_default()
    }
}
