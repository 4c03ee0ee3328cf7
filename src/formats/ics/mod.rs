//! iCalendar (RFC 5545) files, as far as they say when somebody is busy.
//!
//! `calcard` knows the names of zones. Its parser reports no lines and its recurrences start from the first instance,
//! so reading and expanding are done here.

mod events;
mod lines;
mod origin;
mod recurrence;
mod series;
mod values;
mod writing;
mod zones;

pub use events::read;
pub use origin::Origin;
pub use series::Series;
pub use writing::{Booking, holds_only, write};
pub use zones::Zones;

pub const MAX_MEGABYTES: u64 = 32;
/// Ends the UID of every event that we export.
const UID_ENDING: &str = "@ocean-chat";

#[derive(Debug, Default, Clone)]
pub struct Calendar {
    /// What the file calls itself.
    pub name: Option<String>,
    /// The events that take time.
    pub series: Vec<Series>,
    pub zones: Zones,
    /// How many events are free, cancelled or of no length.
    pub left_out: usize,
    /// Of every event, those left out included.
    pub uids: std::collections::HashSet<String>,
    pub origin: Origin,
    /// What the file was read as, unless that is UTF-8.
    pub encoding: Option<&'static str>,
}

/// What is wrong with a file, and where.
#[derive(Debug)]
pub struct Fault {
    pub line: usize,
    pub reason: String,
}

#[cfg(test)]
mod tests;
