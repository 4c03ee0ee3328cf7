//! The open conversation: a window on its history, anchored to a message so that nothing moves under the reader.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::context_hints::ContextHints;
use super::rows::{Names, Part, Row, RowLayout, Spot, Surroundings};
use crate::client::{Chat, ChatPage, Item, Timeline, Window};
use crate::messaging::encryption::Security;
use crate::messaging::model::{Message, Position, TopicKey};
use crate::oceanbus::OpenId;
use crate::profile::roster::Roster;
use crate::threads::rules::Thread;
use crate::tui::field::TextField;
use crate::tui::prose::Found;
use crate::tui::theme::Theme;

/// Where the view stands once it has left the end.
#[derive(Debug, Clone, Copy)]
struct Anchor {
    /// What the top row belongs to, and how far into it that row is. `None` is the very beginning.
    top: Option<(Spot, usize)>,
    place: Position,
    horizon: Position,
}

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

    /// Puts the first unread message at the top. `last` is the conversation's last message.
    pub(super) fn start_at(&mut self, first: Position, last: Position) {
        let spot = Spot::Message(first);
        self.anchor = Some(Anchor { top: Some((spot, 0)), place: first, horizon: last.max(first) });
        self.has_jumped = true;
        self.first_unread = Some(Some(first));
        self.stale = true;
    }

    /// Selects something of this tab and shows it among its neighbours, however far back it is.
    pub(super) fn seek(&mut self, spot: Spot) {
        let place = spot.place();
        let horizon = place.max(self.chat.last_message).max(self.timeline.end);
        self.anchor = Some(Anchor { top: Some((spot, 0)), place, horizon });
        self.sought = Some(spot);
        self.has_jumped = true;
        self.stale = true;
        self.timeline = Timeline::default();
        self.laid_out_for = None;
    }

    /// Goes to the line of a message that a search has found, unfolding it if need be.
    pub fn show_found(&mut self, position: Position, found: Option<Found>) {
        self.unfolded.insert(position);
        self.found = found.map(|found| (position, found));
        self.seek(Spot::Message(position));
    }

    /// Keeps the view where it is, or at the start of `spot` if that is above it, while the rows beneath change.
    pub(super) fn hold_view_on(&mut self, spot: Spot) {
        let top = self.rows_of(spot).map_or(self.visible.start, |rows| rows.start.min(self.visible.start));
        self.anchor = self.anchor_at(top, self.anchor.map_or(self.timeline.end, |anchor| anchor.horizon));
        self.has_jumped = true;
        self.laid_out_for = None;
    }

    fn anchor_at(&self, top: usize, horizon: Position) -> Option<Anchor> {
        let spot = self.rows.get(top)?.spot;
        let offset = top - self.rows_of(spot)?.start;
        Some(Anchor { top: Some((spot, offset)), place: spot.place(), horizon })
    }

    fn centre_target(&mut self) {
        let Some(spot) = self.sought.take_if(|_| !self.rows.is_empty()) else { return };
        let Some(mut rows) = self.rows_of(spot) else { return };
        if rows.len() > self.height
            && let Some(found) = rows.clone().find(|row| self.rows[*row].part == Part::Found)
        {
            rows = found..found + 1;
        }
        let top = rows.start.saturating_sub(self.height.saturating_sub(rows.len()) / 2);
        self.anchor = self.anchor.and_then(|anchor| self.anchor_at(top, anchor.horizon));
        self.selected = Some(spot);
    }

    /// A thread's headings come and go as it folds, and the selection stays with the nearest one above.
    fn keep_heading_selected(&mut self) {
        if let Some(Spot::Thread(key, place)) = self.selected {
            let mut spots = self.rows.iter().map(|row| row.spot);
            self.selected = spots.rfind(|spot| spot.thread() == Some(key) && spot.place() <= place).or(self.selected);
        }
    }

    pub(super) fn rows_in_view(&self) -> &[Row] {
        self.rows.get(self.visible.clone()).unwrap_or_default()
    }

    pub fn is_at_end(&self) -> bool {
        self.anchor.is_none()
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
        self.height = area.height.into();
        self.centre_target();
        let top = match self.anchor {
            None => usize::MAX,
            Some(Anchor { top: None, .. }) => 0,
            Some(Anchor { top: Some((spot, offset)), place, .. }) => match self.rows_of(spot) {
                Some(rows) => (rows.start + offset).min(rows.end - 1),
                None => self.rows.iter().position(|row| row.spot.place() >= place).unwrap_or(usize::MAX),
            },
        };
        let top = top.min(self.last_top());
        // When everything from there on fits, the view goes on following new messages.
        let has_landed = !self.rows.is_empty() && std::mem::take(&mut self.has_jumped);
        if has_landed && top == self.last_top() && !self.timeline.has_newer {
            self.scroll_to_end();
        }
        self.visible = top..(top + self.height).min(self.rows.len());
    }

    fn last_top(&self) -> usize {
        self.rows.len().saturating_sub(self.height)
    }

    fn rows_of(&self, spot: Spot) -> Option<Range<usize>> {
        let start = self.rows.iter().position(|row| row.spot == spot)?;
        Some(start..start + self.rows[start..].iter().take_while(|row| row.spot == spot).count())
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

    pub fn scroll_by(&mut self, rows: isize) {
        let top = self.visible.start.saturating_add_signed(rows).min(self.last_top());
        let at_the_horizon = top == self.last_top() && !self.timeline.has_newer;
        if at_the_horizon && (self.timeline.new_messages == 0 || self.is_at_end()) {
            return self.scroll_to_end();
        }
        // Scrolling on past the horizon lets in what has arrived since.
        let horizon = match self.anchor {
            Some(anchor) if !at_the_horizon => anchor.horizon,
            _ => self.timeline.end,
        };
        let Some(anchor) = self.anchor_at(top, horizon) else { return };
        self.anchor = Some(anchor);
        self.visible = top..(top + self.height).min(self.rows.len());
        self.stale = true;
    }

    pub fn scroll_to_end(&mut self) {
        self.stale |= self.anchor.take().is_some();
    }

    pub(super) fn scroll_to_start(&mut self) {
        if self.timeline.has_older || self.visible.start > 0 {
            self.anchor = Some(Anchor { top: None, place: 0, horizon: self.timeline.end });
            self.stale = true;
        }
    }

    pub(super) fn turn_page(&mut self, pages: isize) {
        self.scroll_by(pages * self.height.saturating_sub(2).max(1) as isize);
    }

    /// Selects something in view, unless the selection is in view already.
    pub(super) fn select_in_view(&mut self) {
        let first = std::mem::take(&mut self.selects_from_the_top);
        let in_view = self.rows_in_view();
        if !in_view.iter().any(|row| Some(row.spot) == self.selected) {
            self.selected = if first { in_view.first() } else { in_view.last() }.map(|row| row.spot);
        }
    }

    /// Moves the selection one up or down, scrolling through a message that is taller than the pane.
    /// Returns false at either end.
    pub(super) fn step_selection(&mut self, up: bool) -> bool {
        let Some(current) = self.selected.and_then(|spot| self.rows_of(spot)) else { return false };
        let page = self.height.max(1) as isize;
        let above = |rows: &Range<usize>| self.visible.start as isize - rows.start as isize;
        let below = |rows: &Range<usize>| rows.end as isize - self.visible.end as isize;
        let hidden = |rows: &Range<usize>| if up { above(rows) } else { below(rows) };
        let next = if up { current.start.checked_sub(1) } else { Some(current.end) };
        let next = next.and_then(|index| self.rows.get(index)).map(|row| row.spot);
        let distance = match next.and_then(|spot| self.rows_of(spot)) {
            _ if hidden(&current) > 0 => hidden(&current),
            Some(rows) => {
                let distance = hidden(&rows);
                self.selected = next;
                distance
            }
            None if up || self.is_at_end() => return false,
            None => 1,
        };
        if distance > 0 {
            self.scroll_by(distance.min(page) * if up { -1 } else { 1 });
        }
        true
    }
}
