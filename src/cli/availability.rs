//! `availability`: the user's rules, their calendars, and what is busy and free.

use std::path::PathBuf;

use chrono::{Local, Weekday};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::Cli;
use crate::error::Result;
use crate::meetings;
use crate::meetings::availability::{Busy, Rules, Source, clock};
use crate::meetings::ops::availability::{Availability as Free, AvailabilityGet, AvailabilitySet};
use crate::meetings::{BusyTime, BusyTimes, ImportedCalendar};
use crate::ops::Right;
use crate::profile::calendar_window;
use crate::text::{self, Encoding, dates};
use crate::time::{Time, iso};

/// A longer list is lined up and printed in parts.
const ROWS_AT_ONCE: usize = 2_000;

#[derive(clap::Args)]
pub struct Availability {
    #[command(subcommand)]
    action: Option<Action>,
    #[arg(long, global = true, value_name = "ISO")]
    from: Option<String>,
    #[arg(long, global = true, value_name = "ISO")]
    to: Option<String>,
}

#[derive(clap::Subcommand)]
enum Action {
    Set {
        #[arg(required = true)]
        text: Vec<String>,
    },
    Clear,
    Import {
        file: PathBuf,
        #[arg(long)]
        name: Option<String>,
        #[arg(long, value_name = "EMAIL")]
        owner: Vec<String>,
        #[arg(long, value_name = "LABEL", value_parser = super::parsing::encoding)]
        encoding: Option<&'static Encoding>,
    },
    Calendars,
    Remove {
        #[arg(required = true)]
        name: Vec<String>,
    },
}

/// The rules, and what is busy and free, as `--json` prints them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AvailabilityOutput {
    hints: String,
    rules: Option<WeeklyHours>,
    #[serde(serialize_with = "each_busy_time")]
    busy: BusyTimes,
    next_free: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    imported: Option<ImportedCalendar>,
}

fn each_busy_time<S: Serializer>(busy: &BusyTimes, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(busy.iter().map(|it| BusyTime::from(&it)))
}

/// Each day's free spans, from Monday: `{"mon": [["18:00", "22:00"]], ...}`.
struct WeeklyHours(Rules);

impl Serialize for WeeklyHours {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let week = std::iter::successors(Some(Weekday::Mon), |day| Some(day.succ())).take(7);
        serializer.collect_map(week.map(|day| {
            let spans: Vec<_> = self.0.hours(day).iter().map(|span| [clock(span.start), clock(span.end)]).collect();
            (day.to_string().to_lowercase(), spans)
        }))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CalendarOutput {
    name: String,
    events: u32,
    imported_at: String,
}

fn day_and_time(at: Time) -> String {
    let at = at.with_timezone(&Local);
    format!("{} {}", dates::date(at.date_naive(), Local::now().date_naive()), at.format("%H:%M"))
}

fn busy_row(busy: &Busy) -> Vec<String> {
    let start = busy.start.with_timezone(&Local);
    let end = busy.end.with_timezone(&Local);
    let end =
        if start.date_naive() == end.date_naive() { end.format("%H:%M").to_string() } else { day_and_time(busy.end) };
    let calendar = if let Source::Calendar(name) = &busy.source { name.clone() } else { String::new() };
    vec![format!("{}–{end}", day_and_time(busy.start)), text::cut(&text::inert_line(&busy.title), 40).into(), calendar]
}

fn rule_lines(words: &str, rules: &Rules) -> Vec<String> {
    match (rules.is_set(), words.is_empty()) {
        (true, _) => section(tr!("availability.heading", words = text::inert_line(words)), rules.lines()),
        (false, true) => vec![tr!("availability.unset")],
        (false, false) => vec![tr!("availability.not_rules", words = text::inert_line(words))],
    }
}

fn section(heading: String, lines: Vec<String>) -> Vec<String> {
    std::iter::once(heading).chain(indented(lines)).collect()
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

impl Availability {
    pub(super) fn right(&self) -> Right {
        match self.action {
            None => Right::Read,
            Some(Action::Calendars) => Right::ReadAll,
            Some(Action::Set { .. } | Action::Clear | Action::Import { .. } | Action::Remove { .. }) => Right::WriteAll,
        }
    }
}

impl Cli {
    pub(super) fn availability(&self, Availability { action, from, to }: Availability) -> Result<()> {
        let (from, to) = calendar_window(from.as_deref(), to.as_deref())?;
        // A wrong window is refused before anything changes.
        meetings::check_window(from, to)?;
        match action {
            None if self.console.json => self.print_state(self.perform(AvailabilityGet {})?, from, to, None),
            None => self.print_overview(from, to),
            Some(Action::Calendars) => self.list_calendars(),
            Some(Action::Set { text }) => self.set_availability(self.console.text(&text)?, from, to),
            Some(Action::Clear) => self.set_availability(String::new(), from, to),
            Some(Action::Import { file, name, owner, encoding }) => {
                let imported = meetings::import_calendar(&self.cx, &file, name.as_deref(), &owner, encoding)?;
                for line in imported.report.lines() {
                    self.console.warn(&line);
                }
                if !self.console.json {
                    return self.console.lines([imported.summary()]);
                }
                self.print_state(self.perform(AvailabilityGet {})?, from, to, Some(imported))
            }
            Some(Action::Remove { name }) => {
                let name = name.join(" ");
                meetings::remove_calendar(&self.cx, &name)?;
                if !self.console.json {
                    return self.console.lines([tr!("calendar.removed", name = name)]);
                }
                self.print_state(self.perform(AvailabilityGet {})?, from, to, None)
            }
        }
    }

    fn set_availability(&self, hints: String, from: Time, to: Time) -> Result<()> {
        let saved = self.perform(AvailabilitySet { hints })?;
        if self.console.json {
            return self.print_state(saved, from, to, None);
        }
        self.console.lines(rule_lines(&saved.hints, &meetings::availability(&self.cx)?))
    }

    /// Prints what `--json` gives after every action but `calendars`.
    fn print_state(&self, free: Free, from: Time, to: Time, imported: Option<ImportedCalendar>) -> Result<()> {
        let rules = meetings::availability(&self.cx)?;
        let state = AvailabilityOutput {
            hints: free.hints,
            rules: rules.is_set().then_some(WeeklyHours(rules)),
            busy: meetings::busy(&self.cx, from, to)?,
            next_free: free.next_free,
            imported,
        };
        self.console.long_json(&state)
    }

    fn print_overview(&self, from: Time, to: Time) -> Result<()> {
        let free = self.perform(AvailabilityGet {})?;
        let busy = meetings::busy(&self.cx, from, to)?;
        let mut rows = busy.iter().map(|it| busy_row(&it)).peekable();
        let key = if rows.peek().is_none() { key!("availability.nothing_busy") } else { key!("availability.busy") };
        let mut lines = rule_lines(&free.hints, &meetings::availability(&self.cx)?);
        lines.push(tr!(key, from = day_and_time(from), to = day_and_time(to)));
        self.console.lines(lines)?;
        for part in &rows.chunks(ROWS_AT_ONCE) {
            self.console.lines(indented(text::columns(part)))?;
        }
        if !free.free_slots.is_empty() {
            let times = free.free_slots.into_iter().map(day_and_time).collect();
            self.console.lines(section(tr!("availability.next_free"), times))?;
        }
        Ok(())
    }

    fn list_calendars(&self) -> Result<()> {
        self.console.list(
            &meetings::calendars(&self.cx)?,
            |it| CalendarOutput { name: it.name.clone(), events: it.events, imported_at: iso(it.imported_at) },
            |it| vec![it.name.clone(), tr!("calendar.events", count = it.events), day_and_time(it.imported_at)],
            &tr!("calendar.none"),
        )
    }
}
