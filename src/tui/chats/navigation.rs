//! Moving between panes, people, tabs and messages.

use ratatui::layout::Position;

use super::list::Entry;
use super::view::Panes;
use super::{OpenChat, Spot};
use crate::messaging::model::{self, TopicKey};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::flows::contacts;
use crate::tui::keymap::Place;

const PANES: [Place; 3] = [Place::ChatList, Place::Messages, Place::Compose];

/// The item `steps` after `current`, going round.
fn cycle<T: PartialEq + Copy>(items: &[T], current: T, steps: isize) -> T {
    let index = items.iter().position(|item| *item == current).unwrap_or(0) as isize;
    items.get((index + steps).rem_euclid(items.len().max(1) as isize) as usize).copied().unwrap_or(current)
}

impl App {
    fn can_write(&self) -> bool {
        self.can(Action::Send)
    }

    /// A group that the user has left has no compose box, and can still be read.
    fn open_panes(&self) -> &'static [Place] {
        match self.visible_chat() {
            _ if self.can_write() => &PANES,
            Some(open) if open.chat.party.group().is_some() => &[Place::ChatList, Place::Messages],
            _ => &[Place::ChatList],
        }
    }

    pub fn focus_on(&mut self, pane: Place) {
        self.focus = if self.open_panes().contains(&pane) { pane } else { Place::ChatList };
        if let Some(open) = &mut self.chats.open {
            open.selected = None;
        }
    }

    pub fn step_pane(&mut self, steps: isize) {
        self.focus_on(cycle(self.open_panes(), self.focus, steps));
    }

    pub fn step_chat(&mut self, steps: isize, over_the_heading: bool) {
        if let Some(person) = self.chats.list.step(steps, over_the_heading) {
            self.show_chat(&person);
            self.focus_on(self.focus);
        }
    }

    pub fn enter_selected_chat(&mut self) {
        match self.chats.list.selected() {
            Some(Entry::Heading(group)) => self.chats.list.toggle(group),
            _ if self.can_write() => self.focus_on(Place::Compose),
            _ if self.open_panes().contains(&Place::Messages) => self.focus_on(Place::Messages),
            _ => contacts::ask_for_address(self),
        }
    }

    pub fn step_tab(&mut self, steps: isize) {
        let Some(open) = &self.chats.open else { return };
        let tabs: Vec<_> = [None].into_iter().chain(open.threads.iter().map(|thread| Some(thread.key))).collect();
        self.show_tab(cycle(&tabs, open.tab, steps));
    }

    /// Shows a thread alone, or All, and writes there.
    pub fn show_tab(&mut self, tab: Option<TopicKey>) {
        self.set_compose_target(tab);
        if let Some(open) = &mut self.chats.open {
            open.tab = tab;
            open.selected = None;
            open.stale = true;
            open.scroll_to_end();
        }
    }

    pub fn select(&mut self, spot: Spot) {
        self.focus_on(Place::Messages);
        if let Some(open) = &mut self.chats.open {
            open.selected = Some(spot);
        }
    }

    pub fn select_next_message(&mut self) {
        if let Some(open) = &mut self.chats.open {
            open.step_selection(false);
        }
    }

    /// Selects a message of the tab that shows, however far back it is.
    pub fn go_to_message(&mut self, position: model::Position) {
        self.focus_on(Place::Messages);
        if let Some(open) = &mut self.chats.open {
            open.seek(Spot::Message(position));
        }
    }

    /// Up, down, by page or to either end, in whichever pane that means something.
    pub fn navigate(&mut self, action: Action) {
        if self.focus == Place::ChatList {
            let page = (Panes::of(self).list.height / 2).saturating_sub(1) as isize;
            let steps = action.steps(page);
            return self.step_chat(steps, false);
        }
        let Some(open) = &mut self.chats.open else { return };
        match action {
            Action::Up => {
                open.step_selection(true);
            }
            Action::Down if !open.step_selection(false) => self.focus_on(Place::Compose),
            Action::Down => {}
            Action::PageUp => open.turn_page(-1),
            Action::PageDown => open.turn_page(1),
            Action::First => open.scroll_to_start(),
            _ => open.scroll_to_end(),
        }
        if let Some(open) = self.chats.open.as_mut()
            && matches!(action, Action::First | Action::Last)
        {
            open.selected = None;
            open.selects_from_the_top = action == Action::First;
        }
    }

    pub fn wheel_in_chats(&mut self, at: Position, rows: isize) {
        if Panes::of(self).list.contains(at) {
            self.step_chat(rows.signum(), true);
        } else {
            if let Some(open) = &mut self.chats.open {
                open.scroll_by(rows);
            }
        }
    }

    /// One step back towards writing in All, at the end. It never touches the draft.
    pub fn go_back_in_chats(&mut self) {
        let is_one_pane = Panes::of(self).list.is_empty();
        let can_write = self.can_write();
        match &mut self.chats.open {
            _ if !can_write => self.focus_on(Place::ChatList),
            _ if self.focus != Place::Compose => self.focus_on(Place::Compose),
            Some(open) if !open.is_at_end() => open.scroll_to_end(),
            Some(OpenChat { target: Some(_), .. }) => self.show_tab(None),
            _ if is_one_pane => self.focus_on(Place::ChatList),
            _ => {}
        }
    }
}
