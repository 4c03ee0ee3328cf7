//! The screen's state, and how each input changes it. Nothing here does I/O or reads a clock.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{DateTime, Local, NaiveTime};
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
use super::keymap::{Keymap, Place};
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
use crate::error::Error;
use crate::messaging::Link;
use crate::profile::Identity;

const TOAST_LASTS: Duration = Duration::from_secs(4);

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
    pub(super) log_position: i64,
    pub(super) has_changes: bool,
    pub(super) next_refresh: Instant,
}

impl App {
    pub fn new(
        identity: Arc<Identity>,
        launch: Launch,
        theme: Theme,
        keymap: Keymap,
        size: Rect,
        now: Now,
        log_position: i64,
    ) -> Self {
        let mut app = Self {
            identity,
            is_demo: launch.is_demo,
            theme,
            keymap,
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
            Input::Terminal(event) => self.receive(event),
            Input::Burst(events) => {
                for event in events {
                    self.receive(event);
                }
            }
            Input::Changed => self.has_changes = true,
            Input::Done(then) => then(self),
            Input::Tick => {}
        }
        if self.blocking_jobs == 0 {
            // Its dialog has opened by now, or failed to load.
            self.reviews.offering = None;
        }
        // A key may ask for something that the next one depends on, so each waits for the effects before it.
        if self.has_input_to_handle() && self.effects.is_empty() {
            self.type_ahead();
            if let Some(event) = self.queued_input.pop_front() {
                self.on_terminal(event);
            }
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

    /// How long the screen can sleep if nothing arrives.
    pub fn next_tick(&self) -> Duration {
        let timers = [
            self.has_input_to_handle().then_some(self.now.instant),
            self.has_changes.then_some(self.next_refresh),
            self.toast.as_ref().map(|(_, until)| *until),
            self.chats.next_tick(),
            self.search_again_at,
            self.agents.reload_at,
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
