//! What the keys and buttons of the Contacts view do, and when.

use super::{Focus, TAB_ORDER, bulk, inviting, tags, view};
use crate::contacts::{Filter, Order};
use crate::profile::Person;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::dialog::{Hint, hint};
use crate::tui::flows;
use crate::tui::view::View;

pub const FILTER_BUTTONS: [Action; 3] = [Action::SortContacts, Action::FilterByTag, Action::FilterByAddress];
/// The page's buttons: for the selected person, for the marked, and for the whole list.
pub const PAGE_BUTTONS: [&[Action]; 3] = {
    use Action::*;
    [
        &[Open, EditContact, ShowContact, Merge, MarkContact],
        &[TagMarked, UntagMarked, InviteMarked, GroupMarked, ExportMarked, RemoveMarked],
        &[MarkAll, AddContact, ImportContacts, ExportContacts],
    ]
};

impl App {
    /// `None` leaves it to the rules of every view.
    pub fn contacts_allow(&self, action: Action) -> Option<bool> {
        use Action::*;
        if self.view != View::Contacts {
            return None;
        }
        let list = &self.contacts.list;
        Some(match action {
            Open => list.selected().is_some() || self.contacts.focus != Focus::List,
            MarkContact | MarkUp | MarkDown | MarkRange | MarkAll => list.selected().is_some(),
            ClearMarks => list.mark_count() > 0,
            TagMarked | ExportMarked | RemoveMarked => list.targets().next().is_some(),
            UntagMarked => list.targets().any(|contact| !contact.tags.is_empty()),
            InviteMarked => list.targets().any(|contact| contact.open_ids.is_empty()),
            GroupMarked => list.mark_count() > 0 || list.targets().any(|contact| !contact.open_ids.is_empty()),
            Merge => list.mark_count() == 2 || list.selected().is_some(),
            RemoveContact => false,
            SortContacts | FilterByTag | FilterByAddress | FindContact => true,
            NextPane | PreviousPane | NextButton | PreviousButton => true,
            _ => return None,
        })
    }

    /// Returns whether the action is one that the view does in its own way.
    pub fn act_in_contacts(&mut self, action: Action) -> bool {
        use Action::*;
        if self.view != View::Contacts {
            return false;
        }
        let list = &mut self.contacts.list;
        match action {
            Open => self.press_enter(),
            FindContact => {
                self.contacts.focus = Focus::Search;
                self.contacts.query.select_all();
            }
            SortContacts => {
                let order = if list.order == Order::Name { Order::LastContact } else { Order::Name };
                list.show(list.filter.clone(), order);
            }
            FilterByTag => tags::filter(self),
            FilterByAddress => {
                let has_address = match list.filter.has_address {
                    None => Some(true),
                    Some(true) => Some(false),
                    Some(false) => None,
                };
                list.show(Filter { has_address, ..list.filter.clone() }, list.order);
            }
            MarkContact => {
                list.toggle_mark();
                list.step(isize::from(self.contacts.focus == Focus::List));
            }
            MarkUp => list.mark_and_step(-1),
            MarkDown => list.mark_and_step(1),
            MarkRange => list.mark_range(),
            MarkAll => list.toggle_all(),
            ClearMarks => list.clear_marks(),
            TagMarked => tags::add(self),
            UntagMarked => tags::remove(self),
            InviteMarked => inviting::invite(self, bulk::targets(self)),
            GroupMarked => bulk::make_group(self),
            ExportMarked => bulk::export(self),
            RemoveMarked => bulk::remove(self),
            Merge => bulk::merge(self),
            NextPane => self.step_focus(1),
            PreviousPane => self.step_focus(TAB_ORDER.len() - 1),
            NextButton if self.contacts.focus == Focus::List => self.step_focus(1),
            NextButton => self.step_button(1),
            PreviousButton if self.is_on_first_page_button() => self.contacts.focus = Focus::List,
            PreviousButton => self.step_button(-1),
            _ => return false,
        }
        true
    }

    pub fn navigate_contacts(&mut self, action: Action) {
        let page = view::list_height(self).saturating_sub(1).max(1) as isize;
        let steps = action.steps(page);
        match self.contacts.focus {
            Focus::List | Focus::Search => self.contacts.list.step(steps),
            Focus::Page => self.step_button(steps),
            Focus::Filters => self.contacts.focus = if steps < 0 { Focus::Search } else { Focus::List },
        }
    }

    fn step_focus(&mut self, steps: usize) {
        let index = TAB_ORDER.iter().position(|focus| *focus == self.contacts.focus).unwrap_or(0);
        self.contacts.focus = TAB_ORDER[(index + steps) % TAB_ORDER.len()];
        self.step_button(isize::MIN);
    }

    pub(super) fn has_button(&self, action: Action) -> bool {
        match action {
            Action::Open => self.contacts.selected().is_some(),
            // The first button invites the selected one.
            Action::InviteMarked if self.contacts.list.mark_count() == 0 => false,
            _ => self.can(action),
        }
    }

    pub(super) fn focused_buttons(&self) -> Vec<Action> {
        match self.contacts.focus {
            Focus::Page => PAGE_BUTTONS.concat().into_iter().filter(|action| self.has_button(*action)).collect(),
            Focus::Filters => FILTER_BUTTONS.into(),
            Focus::List | Focus::Search => Vec::new(),
        }
    }

    fn is_on_first_page_button(&self) -> bool {
        self.contacts.focus == Focus::Page && self.focused_buttons().first() == Some(&self.contacts.button)
    }

    fn step_button(&mut self, steps: isize) {
        let buttons = self.focused_buttons();
        let index = buttons.iter().position(|button| *button == self.contacts.button).unwrap_or(0);
        if let Some(button) = buttons.get(index.saturating_add_signed(steps)).or(buttons.last()) {
            self.contacts.button = *button;
        }
    }

    fn press_enter(&mut self) {
        match self.contacts.focus {
            Focus::Search => self.contacts.focus = Focus::List,
            Focus::List => self.press_button(Action::Open),
            Focus::Page | Focus::Filters => self.press_button(self.contacts.button),
        }
    }

    pub(super) fn press_button(&mut self, action: Action) {
        if action != Action::Open {
            return self.perform(action);
        }
        match flows::contact_page::current(self) {
            Some(contact) if contact.open_ids.is_empty() => inviting::invite(self, vec![contact]),
            Some(contact) => self.open_chat(Person::of(&contact)),
            None => {}
        }
    }

    pub(super) fn button_label(&self, action: Action) -> String {
        match (action, self.contacts.selected()) {
            (Action::Open, Some(contact)) if contact.open_ids.is_empty() => tr!("hint.invite"),
            (Action::Open, _) => tr!("hint.write"),
            (Action::MarkContact, Some(contact)) if self.contacts.list.is_marked(contact) => tr!("hint.unmark"),
            _ => action.hint(),
        }
    }

    /// What Enter does, and then the most useful keys for what has the focus.
    pub fn contacts_hints(&self) -> Vec<Hint> {
        use Action::*;
        let enter = self.key_name(Open);
        let (pressed, others): (_, &[Action]) = match self.contacts.focus {
            Focus::Search => {
                return vec![
                    hint(&enter, key!("hint.to_the_list")),
                    hint("↑↓", key!("dialog.choose")),
                    hint(&self.key_name(Back), key!("hint.clear_search")),
                ];
            }
            Focus::Page | Focus::Filters => {
                let pressed = (enter, self.button_label(self.contacts.button));
                let others = [NextPane, Back].into_iter().filter_map(|action| self.hint_for(action));
                return [pressed, hint("←→", key!("dialog.choose"))].into_iter().chain(others).collect();
            }
            Focus::List if self.contacts.list.mark_count() > 0 => {
                (None, &[MarkContact, MarkRange, MarkAll, TagMarked, RemoveMarked, NextPane, InviteMarked, GroupMarked])
            }
            Focus::List => (
                self.has_button(Open).then(|| (enter, self.button_label(Open))),
                &[FindContact, MarkContact, SortContacts, FilterByTag, AddContact, FilterByAddress, NextPane],
            ),
        };
        pressed.into_iter().chain(others.iter().filter_map(|action| self.hint_for(*action))).collect()
    }
}
