//! iCalendar (RFC 5545) files, as far as they say when somebody is busy.
//!
//! `calcard` knows the Windows names of zones, and nothing else is asked of it: its parser reports no lines, its
//! recurrences start from the first instance, and its zone rules are as old as the binary.

mod events;
mod instances;
mod lines;
mod nesting;
mod origin;
mod owner;
mod reading;
mod recurrence;
mod report;
mod series;
mod values;
mod versions;
mod writing;
mod zone_names;
mod zone_reader;
mod zone_rules;
mod zones;

pub use origin::Origin;
pub use owner::OwnerHints;
pub use reading::read;
pub use report::Report;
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
    pub report: Report,
    /// Of every event, those left out included.
    pub uids: std::collections::HashSet<String>,
    pub origin: Origin,
    /// The file stops before its end, so it may lack any number of events.
    pub is_cut_short: bool,
    /// What the file was read as, unless that is UTF-8.
    pub encoding: Option<&'static str>,
}

#[cfg(test)]
mod tests;
