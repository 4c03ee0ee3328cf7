//! Who is shown, selected and marked. The selection and the marks follow ids, whatever becomes of the rows.

use std::collections::HashSet;
use std::sync::Arc;

use crate::contacts::{ContactList, Filter, Listed, Order};
use crate::profile::roster::{Contact, ContactId};

#[derive(Default)]
pub struct List {
    /// Held only while the view shows.
    loaded: Option<ContactList>,
    query: String,
    pub filter: Filter,
    pub order: Order,
    /// Positions among everyone, one for each row.
    shown: Vec<usize>,
    selected: Option<ContactId>,
    pub row: usize,
    pub top: usize,
    marks: HashSet<ContactId, foldhash::fast::RandomState>,
    /// Where a range of marks begins.
    anchor: Option<ContactId>,
}

impl List {
    pub fn loaded(&self) -> Option<&ContactList> {
        self.loaded.as_ref()
    }

    pub fn everyone(&self) -> &[Listed] {
        self.loaded.as_ref().map_or(&[], |loaded| &loaded.everyone)
    }

    pub fn row_count(&self) -> usize {
        self.shown.len()
    }

    pub fn at(&self, row: usize) -> Option<&Listed> {
        self.everyone().get(*self.shown.get(row)?)
    }

    pub fn selected(&self) -> Option<&Listed> {
        self.at(self.row)
    }

    /// Whether the rows go from A to Z.
    pub fn is_alphabetical(&self) -> bool {
        self.order == Order::Name && self.query.is_empty()
    }

    pub fn replace(&mut self, loaded: ContactList) {
        self.marks.retain(|id| loaded.position(id).is_some());
        self.loaded = Some(loaded);
        self.arrange(self.row);
    }

    pub fn unload(&mut self) {
        self.loaded = None;
        self.shown = Vec::new();
    }

    /// A new query selects its best fit, and giving it up stays with whoever was found.
    pub fn search(&mut self, query: &str) {
        self.query = query.trim().to_owned();
        if !self.query.is_empty() {
            self.selected = None;
        }
        self.arrange(0);
    }

    /// Whoever looks at the top of the list wants to see the new top.
    pub fn show(&mut self, filter: Filter, order: Order) {
        self.filter = filter;
        self.order = order;
        if self.row == 0 {
            self.selected = None;
        }
        self.arrange(0);
    }

    /// The selection keeps its place on the screen, or goes to `fallback` if its contact no longer shows.
    fn arrange(&mut self, fallback: usize) {
        let Some(loaded) = &self.loaded else { return };
        self.shown = loaded.select(&self.query, &self.filter, self.order);
        let below_top = self.row.saturating_sub(self.top);
        self.select_row(self.selected.as_ref().and_then(|id| self.row_of(id)).unwrap_or(fallback));
        self.top = self.row.saturating_sub(below_top);
    }

    pub fn row_of(&self, id: &ContactId) -> Option<usize> {
        let position = self.loaded.as_ref()?.position(id)?;
        self.shown.iter().position(|shown| *shown == position)
    }

    pub fn select_row(&mut self, row: usize) {
        self.row = row.min(self.shown.len().saturating_sub(1));
        self.selected = self.selected().map(|listed| listed.contact.id.clone());
    }

    pub fn step(&mut self, steps: isize) {
        self.select_row(self.row.saturating_add_signed(steps));
    }

    pub fn keep_selection_in_view(&mut self, height: u16) {
        let height = usize::from(height).max(1);
        let top = self.top.clamp((self.row + 1).saturating_sub(height), self.row);
        self.top = top.min(self.shown.len().saturating_sub(height));
    }

    pub fn is_marked(&self, contact: &Contact) -> bool {
        self.marks.contains(&contact.id)
    }

    pub fn mark_count(&self) -> usize {
        self.marks.len()
    }

    /// How many of the marked the search or a filter hides.
    pub fn hidden_mark_count(&self) -> usize {
        if self.marks.is_empty() || self.shown.len() == self.everyone().len() {
            return 0;
        }
        let shown = (0..self.shown.len()).filter_map(|row| self.at(row));
        self.marks.len() - shown.filter(|listed| self.is_marked(&listed.contact)).count()
    }

    /// Whom an action is for: the marked by name, or without marks the selected one.
    pub fn targets(&self) -> impl Iterator<Item = &Arc<Contact>> {
        let (candidates, selected) =
            if self.marks.is_empty() { (&[][..], self.selected()) } else { (self.everyone(), None) };
        let marked = candidates.iter().filter(|listed| self.is_marked(&listed.contact));
        marked.chain(selected).map(|listed| &listed.contact)
    }

    pub fn toggle_mark(&mut self) {
        self.anchor = self.selected.clone();
        if let Some(id) = &self.selected
            && !self.marks.remove(id)
        {
            self.marks.insert(id.clone());
        }
    }

    /// Moves the selection, and marks both its rows.
    pub fn mark_and_step(&mut self, steps: isize) {
        self.anchor = self.selected.clone();
        self.step(steps);
        self.mark_range();
    }

    /// From the row that was last marked or unmarked, or else the first, through the selected one.
    pub fn mark_range(&mut self) {
        let start = self.anchor.as_ref().and_then(|id| self.row_of(id)).unwrap_or(0);
        self.marks.extend(self.ids(start.min(self.row)..=start.max(self.row)));
        self.anchor = self.selected.clone();
    }

    /// Marks all who show, or unmarks them if they all are.
    pub fn toggle_all(&mut self) {
        let ids = self.ids(0..self.shown.len());
        if ids.iter().all(|id| self.marks.contains(id)) {
            for id in &ids {
                self.marks.remove(id);
            }
        } else {
            self.marks.extend(ids);
        }
    }

    pub fn clear_marks(&mut self) {
        self.marks = HashSet::default();
        self.anchor = None;
    }

    fn ids(&self, rows: impl Iterator<Item = usize>) -> Vec<ContactId> {
        rows.filter_map(|row| self.at(row)).map(|listed| listed.contact.id.clone()).collect()
    }
}
