//! The Node client's `date-log.json`: its bookings and blocked times become a calendar, and its hints become rules.

use std::path::Path;

use chrono::{Duration, Local};
use serde_json::Value;

use super::files::{NodeClient, time};
use crate::error::Result;
use crate::formats::ics::{Calendar, Series};
use crate::language::when;
use crate::meetings::availability::Rules;
use crate::meetings::rules::USUAL_MINUTES;
use crate::oceanbus::json::words;
use crate::profile::database::Db;
use crate::text;
use crate::time::Time;

const CALENDAR_NAME: &str = "date-log";
const CALLED_OFF: [&str; 5] = ["cancelled", "canceled", "rejected", "declined", "withdrawn"];

#[derive(Clone, Default)]
pub struct DateLog {
    pub hints: Option<String>,
    /// Each start with its title.
    pub bookings: Vec<(Time, String)>,
}

/// Words mean what they did when they were written.
fn start(said: &Value, written_at: Option<Time>) -> Option<Time> {
    time(said).or_else(|| Some(when::read(said.as_str()?, &written_at?.with_timezone(&Local)).ok()?.to_utc()))
}

fn excerpt(words: &str) -> String {
    text::cut(&text::inert_line(words), 200).into_owned()
}

impl NodeClient {
    pub(super) fn read_date_log(&mut self, path: &Path) -> Option<DateLog> {
        let file = self.read(path)?;
        let entries = &file["entries"];
        let availability = &file["availability"];
        let is_list = |value: &Value| value.is_array() || value.is_null();
        if !file.is_object() || !is_list(entries) || !is_list(&availability["blocked"]) {
            return self.trouble(path, tr!("takeover.wrong_shape"));
        }
        let entries = || entries.as_array().into_iter().flatten();
        let updated_at = time(&availability["updatedAt"]);
        let mut log = DateLog { hints: words(&availability["hints"]), bookings: Vec::new() };
        let mut unread = Vec::new();
        let is_off = |entry: &Value| words(&entry["status"]).is_some_and(|it| CALLED_OFF.contains(&&*text::fold(&it)));
        for entry in entries().filter(|entry| !is_off(entry)) {
            let title = ["title", "location"].into_iter().filter_map(|field| words(&entry[field]));
            let title = excerpt(&title.collect::<Vec<_>>().join(" · "));
            match start(&entry["time"], time(&entry["createdAt"]).or(updated_at)) {
                Some(start) => log.bookings.push((start, title)),
                None => unread.push(format!("{title} {}", entry["time"])),
            }
        }
        // The Node client blocks each booking's time in the same words, which `updatedAt` could place a week off.
        let booked: std::collections::HashSet<_> = entries().filter_map(|entry| entry["time"].as_str()).collect();
        let blocked = availability["blocked"].as_array().into_iter().flatten();
        for said in blocked.filter(|said| said.as_str().is_none_or(|said| !booked.contains(said))) {
            match start(said, updated_at) {
                Some(start) => log.bookings.push((start, tr!("calendar.blocked"))),
                None => unread.push(said.to_string()),
            }
        }
        if !unread.is_empty() {
            self.troubles.push(tr!(
                "takeover.times_skipped",
                path = path.display(),
                times = excerpt(&unread.join(", "))
            ));
        }
        if let Some(hints) = log.hints.as_ref().filter(|hints| Rules::read(hints).is_err()) {
            self.troubles.push(tr!("availability.not_rules", words = excerpt(hints)));
        }
        Some(log)
    }
}

impl DateLog {
    /// Rules that the user has already set here stay.
    pub fn copy(&self, db: &Db) -> Result<()> {
        if let Some(hints) = &self.hints
            && db.availability_words()?.is_empty()
        {
            db.set_availability(hints)?;
        }
        if !self.bookings.is_empty() {
            let length = Duration::minutes(USUAL_MINUTES.into());
            let series = self.bookings.iter().map(|(start, title)| Series::once(title.clone(), *start, length));
            db.save_calendar(CALENDAR_NAME, &Calendar { series: series.collect(), ..Calendar::default() })?;
        }
        Ok(())
    }
}
