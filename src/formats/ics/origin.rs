//! Telling a newer export of a calendar from another calendar with the same name.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Calendar, Series};

/// Where a calendar came from, as far as that is known.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Origin {
    /// The id that some programs give the calendar itself.
    pub id: Option<String>,
    pub file: Option<String>,
    pub is_named_by_user: bool,
}

impl Calendar {
    /// `None` unless this is a newer export of the saved calendar. Of several, the highest is the likeliest.
    pub fn likeness_to(&self, origin: &Origin, saved: &[Series]) -> Option<usize> {
        let is_same_file = origin.file.is_some() && origin.file == self.origin.file;
        // Some programs make up new UIDs for each export, so within one file a title and a start count too.
        let can_trust_uids = !self.uids.is_empty() && saved.iter().any(|series| series.uid.is_some());
        let starts: HashSet<_> = self.series.iter().map(|series| (&series.title, series.start.wall)).collect();
        let is_shared = |series: &&Series| {
            series.uid.as_ref().is_some_and(|uid| self.uids.contains(uid))
                || ((is_same_file || !can_trust_uids) && starts.contains(&(&series.title, series.start.wall)))
        };
        let shared = saved.iter().filter(is_shared).count();
        // Without UIDs, an event that has been moved is known only by its title.
        let titles: HashSet<_> = self.series.iter().map(|series| &series.title).collect();
        let is_edited = !can_trust_uids && saved.iter().any(|series| titles.contains(&series.title));
        let is_same = match (&origin.id, &self.origin.id) {
            (Some(saved_id), Some(id)) if saved_id == id => return Some(usize::MAX),
            _ if is_same_file && (shared > 0 || is_edited || saved.is_empty() || self.origin.is_named_by_user) => true,
            (Some(_), Some(_)) => false,
            // Two people's calendars share the few events to which both are invited.
            _ => shared >= saved.len().clamp(1, 2) && 2 * shared >= saved.len(),
        };
        is_same.then_some(2 * shared + usize::from(is_same_file))
    }
}
