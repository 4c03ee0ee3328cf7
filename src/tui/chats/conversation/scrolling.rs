//! Where the view and the selection stand among the rows, and how they move.

use std::ops::Range;

use super::OpenChat;
use crate::client::Timeline;
use crate::messaging::model::Position;
use crate::tui::chats::rows::{Part, Row, Spot};
use crate::tui::prose::Found;

/// Where the view stands once it has left the end.
#[derive(Debug, Clone, Copy)]
pub(super) struct Anchor {
    /// What the top row belongs to, and how far into it that row is. `None` is the very beginning.
    top: Option<(Spot, usize)>,
    pub(super) place: Position,
    pub(super) horizon: Position,
}

impl OpenChat {
    /// Puts the first unread message at the top. `last` is the conversation's last message.
    pub(in crate::tui::chats) fn start_at(&mut self, first: Position, last: Position) {
        let spot = Spot::Message(first);
        self.anchor = Some(Anchor { top: Some((spot, 0)), place: first, horizon: last.max(first) });
        self.has_jumped = true;
        self.first_unread = Some(Some(first));
        self.stale = true;
    }

    /// Selects something of this tab and shows it among its neighbours, however far back it is.
    pub(in crate::tui::chats) fn seek(&mut self, spot: Spot) {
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
    pub(in crate::tui::chats) fn hold_view_on(&mut self, spot: Spot) {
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
    pub(super) fn keep_heading_selected(&mut self) {
        if let Some(Spot::Thread(key, place)) = self.selected {
            let mut spots = self.rows.iter().map(|row| row.spot);
            self.selected = spots.rfind(|spot| spot.thread() == Some(key) && spot.place() <= place).or(self.selected);
        }
    }

    pub(in crate::tui::chats) fn rows_in_view(&self) -> &[Row] {
        self.rows.get(self.visible.clone()).unwrap_or_default()
    }

    pub fn is_at_end(&self) -> bool {
        self.anchor.is_none()
    }

    /// Works out which rows are in view, once they have been laid out.
    pub(super) fn place_view(&mut self, height: u16) {
        self.height = height.into();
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

    pub(in crate::tui::chats) fn scroll_to_start(&mut self) {
        if self.timeline.has_older || self.visible.start > 0 {
            self.anchor = Some(Anchor { top: None, place: 0, horizon: self.timeline.end });
            self.stale = true;
        }
    }

    pub(in crate::tui::chats) fn turn_page(&mut self, pages: isize) {
        self.scroll_by(pages * self.height.saturating_sub(2).max(1) as isize);
    }

    /// Selects something in view, unless the selection is in view already.
    pub(in crate::tui::chats) fn select_in_view(&mut self) {
        let first = std::mem::take(&mut self.selects_from_the_top);
        let in_view = self.rows_in_view();
        if !in_view.iter().any(|row| Some(row.spot) == self.selected) {
            self.selected = if first { in_view.first() } else { in_view.last() }.map(|row| row.spot);
        }
    }

    /// Moves the selection one up or down, scrolling through a message that is taller than the pane.
    /// Returns false at either end.
    pub(in crate::tui::chats) fn step_selection(&mut self, up: bool) -> bool {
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
