//! `availability`: the user's rules, their calendars, and what is busy and free.

use std::path::PathBuf;

use chrono::Local;
use serde_json::{Value, json};

use super::Cli;
use crate::error::Result;
use crate::meetings;
use crate::meetings::availability::{Busy, Rules, SlotQuery, Source};
use crate::profile::calendar_window;
use crate::text::{self, Encoding, dates};
use crate::time::{Time, iso};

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
        #[arg(long, value_name = "LABEL", value_parser = super::parsing::encoding)]
        encoding: Option<&'static Encoding>,
    },
    Calendars,
    Remove {
        #[arg(required = true)]
        name: Vec<String>,
    },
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
    std::iter::once(heading).chain(lines.iter().map(|line| format!("  {line}"))).collect()
}

impl Cli {
    pub(super) fn availability(&self, Availability { action, from, to }: Availability) -> Result<()> {
        let (from, to) = calendar_window(from.as_deref(), to.as_deref())?;
        // A wrong window is refused before anything changes.
        let busy = meetings::busy(&self.cx, from, to)?;
        let set =
            |words: &str| meetings::set_availability(&self.cx, words).map(|rules| rule_lines(&rules.words, &rules));
        let mut imported = Value::Null;
        let lines = match action {
            None => self.overview(&busy, from, to)?,
            Some(Action::Calendars) => return self.list_calendars(),
            Some(Action::Set { text }) => set(&self.console.text(&text)?)?,
            Some(Action::Clear) => set("")?,
            Some(Action::Import { file, name, encoding }) => {
                let done = meetings::import_calendar(&self.cx, &file, name.as_deref(), encoding)?;
                imported = json!({ "name": done.name, "events": done.events, "replaced": done.replaced });
                if let Some(encoding) = done.encoding {
                    imported["encoding"] = encoding.into();
                }
                vec![done.summary()]
            }
            Some(Action::Remove { name }) => {
                meetings::remove_calendar(&self.cx, &name.join(" "))?;
                vec![tr!("calendar.removed", name = name.join(" "))]
            }
        };
        if !self.console.json {
            return self.console.lines(lines);
        }
        let mut state = meetings::availability_json(&self.cx, from, to)?;
        if !imported.is_null() {
            state["imported"] = imported;
        }
        self.console.result(|| state, || None)
    }

    fn overview(&self, busy: &[Busy], from: Time, to: Time) -> Result<Vec<String>> {
        let mut lines = rule_lines(&meetings::availability_words(&self.cx)?, &meetings::availability(&self.cx)?);
        let key = if busy.is_empty() { key!("availability.nothing_busy") } else { key!("availability.busy") };
        let heading = tr!(key, from = day_and_time(from), to = day_and_time(to));
        lines.extend(section(heading, text::columns(busy.iter().map(busy_row))));
        let free: Vec<_> =
            meetings::free_slots(&self.cx, &SlotQuery::default())?.into_iter().map(day_and_time).collect();
        lines.extend(if free.is_empty() { Vec::new() } else { section(tr!("availability.next_free"), free) });
        Ok(lines)
    }

    fn list_calendars(&self) -> Result<()> {
        self.console.list(
            &meetings::calendars(&self.cx)?,
            |it| json!({ "name": it.name, "events": it.events, "importedAt": iso(it.imported_at) }),
            |it| vec![it.name.clone(), tr!("calendar.events", count = it.events), day_and_time(it.imported_at)],
            &tr!("calendar.none"),
        )
    }
}
