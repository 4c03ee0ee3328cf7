//! The open conversation: a window on its history, anchored to a message so that nothing moves under the reader.

mod scrolling;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use ratatui::layout::Rect;
use scrolling::Anchor;

use super::context_hints::ContextHints;
use super::rows::{Names, Part, Row, RowLayout, Spot, Surroundings, latest_poll_steps};
use crate::client::{Chat, ChatPage, Item, Timeline, Window};
use crate::messaging::encryption::Security;
use crate::messaging::model::{Message, Position, TopicKey};
use crate::oceanbus::OpenId;
use crate::profile::roster::Roster;
use crate::threads::rules::Thread;
use crate::tui::field::TextField;
use crate::tui::prose::Found;
use crate::tui::theme::Theme;

pub struct OpenChat {
    pub chat: Chat,
    /// The thread shown alone, or `None` for All.
    pub tab: Option<TopicKey>,
    /// The thread that the compose box writes in.
    pub target: Option<TopicKey>,
    pub compose: TextField,
    /// The address that was being written to has stopped being this person's, so the next message is previewed.
    pub is_redirected: bool,
    /// Addresses that another program gave this person while the chat was open. Their drafts wait until it opens again.
    pub(super) gained_addresses: Vec<OpenId>,
    /// Where the message that is being answered came from, and so where the answer goes.
    pub(super) answered_address: Option<OpenId>,
    pub threads: Vec<Thread>,
    security: Vec<(OpenId, Security)>,
    /// The address whose card the hub has been asked for.
    looked_up: Option<OpenId>,
    pub timeline: Timeline,
    pub selected: Option<Spot>,
    /// Whether the next selection that has to be made afresh starts at the top of the view.
    pub selects_from_the_top: bool,
    pub opened: HashMap<TopicKey, bool>,
    /// The long messages that show whole.
    pub(super) unfolded: HashSet<Position>,
    /// What a search has led to.
    found: Option<(Position, Found)>,
    /// The window has to be loaded again.
    pub stale: bool,
    pub rows: Vec<Row>,
    pub(super) contexts: ContextHints,
    pub visible: Range<usize>,
    anchor: Option<Anchor>,
    /// The view was sent to the first unread message, and has not been laid out there yet.
    pub(super) has_jumped: bool,
    /// What to select and bring to the middle, once it has been loaded.
    sought: Option<Spot>,
    /// What was first unread when this opened. It keeps its line after it has been read.
    first_unread: Option<Option<Position>>,
    /// How far each thread, and the rest, has been marked as read.
    seen: HashMap<Option<TopicKey>, Position>,
    loaded_for_height: u16,
    /// The pane's width, the window's height, which pictures take a share of, and the roster, which has the names.
    laid_out_for: Option<(u16, u16, Arc<Roster>)>,
    height: usize,
}

impl OpenChat {
    pub fn new(chat: Chat) -> Self {
        Self {
            chat,
            tab: None,
            target: None,
            compose: TextField::multi_line(),
            is_redirected: false,
            gained_addresses: Vec::new(),
            answered_address: None,
            threads: Vec::new(),
            security: Vec::new(),
            looked_up: None,
            timeline: Timeline::default(),
            selected: None,
            selects_from_the_top: false,
            opened: HashMap::new(),
            unfolded: HashSet::new(),
            found: None,
            stale: true,
            rows: Vec::new(),
            contexts: ContextHints::default(),
            visible: 0..0,
            anchor: None,
            has_jumped: false,
            sought: None,
            first_unread: None,
            seen: HashMap::new(),
            loaded_for_height: 0,
            laid_out_for: None,
            height: 0,
        }
    }

    pub fn messages(&self) -> impl DoubleEndedIterator<Item = &Message> {
        self.timeline.items.iter().flat_map(Item::messages)
    }

    pub fn selected_message(&self) -> Option<&Message> {
        self.messages().find(|message| self.selected == Some(Spot::Message(message.position)))
    }

    /// Whether all of this message is in view.
    pub fn shows_all_of(&self, message: Position) -> bool {
        let is_its = |row: &&Row| row.spot == Spot::Message(message) && row.part != Part::Separator;
        let shown = self.rows_in_view().iter().filter(is_its).count();
        shown > 0 && shown == self.rows.iter().filter(is_its).count()
    }

    /// Whether a message that was in the window has been deleted or has disappeared, rather than scrolled out of it.
    pub fn has_lost(&self, message: &Message) -> bool {
        let is_above = self.timeline.has_older && self.messages().all(|shown| shown.position > message.position);
        !is_above && !self.messages().any(|shown| shown.id == message.id && !shown.is_deleted)
    }

    pub fn thread(&self, key: TopicKey) -> Option<&Thread> {
        let shown = self.timeline.items.iter().filter_map(|item| match item {
            Item::Thread { thread, .. } => Some(thread),
            Item::Message(_) => None,
        });
        self.threads.iter().chain(shown).find(|thread| thread.key == key)
    }

    /// The address that the compose box writes to, unless it writes to a group.
    pub fn recipient(&self) -> Option<&OpenId> {
        let thread = self.target.and_then(|key| self.thread(key));
        let usual = self.chat.party.addresses().first();
        thread.and_then(|thread| thread.conversation.peer()).or(self.answered_address.as_ref()).or(usual)
    }

    /// How what is written in the compose box will travel. `None` until the conversation has loaded.
    pub fn security(&self) -> Option<Security> {
        let recipient = self.recipient()?;
        self.security.iter().find(|(address, _)| address == recipient).map(|(_, security)| *security)
    }

    /// The recipient, once, if it has no key that the hub might know.
    pub(super) fn card_to_look_up(&mut self) -> Option<OpenId> {
        if self.security()? != Security::NotEncrypted || self.looked_up.as_ref() == self.recipient() {
            return None;
        }
        self.looked_up = self.recipient().cloned();
        self.looked_up.clone()
    }

    /// Once the user has answered, nothing above is new any more.
    pub fn clear_unread_divider(&mut self) {
        self.first_unread = Some(None);
        self.stale = true;
    }

    pub(super) fn window_to_load(&mut self, height: u16) -> Option<Window> {
        if !std::mem::take(&mut self.stale) && height <= self.loaded_for_height {
            return None;
        }
        self.loaded_for_height = height;
        Some(Window {
            conversations: self.chat.party.conversations(),
            thread: self.tab,
            around: self.anchor.map(|anchor| anchor.place),
            up_to: self.anchor.map(|anchor| anchor.horizon),
            // A screenful to show, and one to turn to.
            min_lines: 2 * usize::from(height) + 2,
            opened: self.opened.clone(),
        })
    }

    pub(super) fn on_loaded(&mut self, window: &Window, loaded: ChatPage) {
        if window.conversations != self.chat.party.conversations() || window.thread != self.tab {
            return;
        }
        // The thread being written in may be too old for the tabs, and is still named in the compose box.
        let target = self.target.and_then(|key| self.thread(key)).cloned();
        self.timeline = loaded.timeline;
        self.threads = loaded.threads;
        self.security = loaded.security;
        self.laid_out_for = None;
        self.threads.extend(target.filter(|target| self.thread(target.key).is_none()));
        for item in &self.timeline.items {
            // Reading a resolved thread must not fold it away under the reader's eyes.
            if let Item::Thread { thread, messages, .. } = item
                && !messages.is_empty()
                && thread.unread > 0
            {
                self.opened.insert(thread.key, true);
            }
        }
        let first_unread = self.messages().find(|message| message.unread).map(|message| message.position);
        self.first_unread.get_or_insert(first_unread);
    }

    pub(super) fn lay_out(&mut self, area: Rect, theme: &Theme, surroundings: Surroundings, afresh: bool) {
        if area.is_empty() {
            return;
        }
        let Surroundings { window, roster, .. } = surroundings;
        let is_laid_out = self.laid_out_for.as_ref().is_some_and(|(width, height, names)| {
            (*width, *height) == (area.width, window.height) && Arc::ptr_eq(names, roster)
        });
        if afresh || !is_laid_out {
            let layout = RowLayout {
                theme,
                width: area.width,
                surroundings,
                timeline: &self.timeline,
                latest_poll_steps: latest_poll_steps(&self.timeline),
                contexts: &self.contexts,
                first_unread: self.first_unread.flatten(),
                unfolded: &self.unfolded,
                found: self.found.as_ref(),
                names: Names::new(&self.chat.party, roster, theme),
            };
            self.rows = layout.rows();
            self.laid_out_for = Some((area.width, window.height, roster.clone()));
            self.keep_heading_selected();
        }
        self.place_view(area.height);
    }

    /// How much further the user has read since this was last asked.
    pub(super) fn newly_seen(&mut self) -> Vec<(Option<TopicKey>, Position)> {
        if self.chat.unread == 0 {
            return Vec::new();
        }
        let in_view = self.rows.get(self.visible.clone()).unwrap_or_default().iter().rev().filter_map(|row| row.reads);
        let mut newly = Vec::new();
        for (thread, position) in in_view {
            let seen = self.seen.entry(thread).or_default();
            if position > *seen {
                *seen = position;
                newly.push((thread, position));
            }
        }
        newly
    }
}
