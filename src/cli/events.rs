//! `events`: publishing, looking up and following events.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::Local;
use serde_json::Value;

use super::console::json_text;
use super::{Cli, hosting, subscriptions};
use crate::api::{Envelope, Pattern, Priority};
use crate::contacts::typed_list;
use crate::error::{Error, Result};
use crate::profile::past_moment;
use crate::time::Time;
use crate::workflows::{EventQuery, NewEvent, event_view, parse_json};
use crate::{client, text, workflows};

const USUAL_TAIL: usize = 20;
const PAYLOAD_CELLS: usize = 100;
/// For a system that has run out of file watches, and cannot tell us of other processes' commits.
const LOOK_ANYWAY: Duration = Duration::from_millis(250);

#[derive(clap::Subcommand)]
pub enum EventsAction {
    Publish(Publish),
    Tail {
        #[command(flatten)]
        wanted: Wanted,
        #[arg(long, short)]
        follow: bool,
        #[arg(long, requires = "follow")]
        until_eof: bool,
    },
    Query(Wanted),
    Show {
        id: String,
    },
    Status,
    Metrics,
    Audit {
        #[arg(long, value_name = "N", default_value_t = 50)]
        count: usize,
        #[arg(long)]
        refused: bool,
    },
    #[command(subcommand)]
    Schema(super::event_schemas::SchemaAction),
    Subscribe(subscriptions::Subscribe),
    Unsubscribe {
        id: String,
    },
    Modules {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[arg(long)]
        force: bool,
    },
}

#[derive(clap::Args)]
pub struct Publish {
    #[arg(long = "type", value_name = "TYPE", required_unless_present = "file")]
    event_type: Option<String>,
    #[arg(long, value_name = "JSON")]
    payload: Option<String>,
    #[arg(long, value_name = "AGENT")]
    source: Option<String>,
    #[arg(long, ignore_case = true)]
    priority: Option<Priority>,
    #[arg(long, value_name = "ID")]
    id: Option<String>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["event_type", "payload"])]
    file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Wanted {
    #[arg(long = "type", alias = "types", value_name = "PATTERN")]
    event_types: Vec<String>,
    #[arg(long = "source", value_name = "AGENT")]
    from_source: Option<String>,
    #[arg(long = "since", value_name = "TIME")]
    since_time: Option<String>,
    #[arg(long = "after", value_name = "POSITION", value_parser = super::parsing::number_in::<i64>(0..=i64::MAX))]
    after_position: Option<i64>,
    #[arg(long, short = 'n', alias = "limit", value_name = "N")]
    count: Option<usize>,
}

impl Wanted {
    fn query(self) -> Result<EventQuery> {
        let types = typed_patterns(&self.event_types)?;
        let since = self.since_time.as_deref().map(past_moment);
        let source = self.from_source;
        let after = self.after_position;
        let limit = self.count;
        Ok(EventQuery { types, source, since: since.transpose()?, after, limit })
    }
}

/// From flags that may each hold several, separated by commas.
pub fn typed_patterns(flags: &[String]) -> Result<Vec<Pattern>> {
    let words =
        flags.iter().flat_map(|flag| if flag.trim().is_empty() { vec![String::new()] } else { typed_list(flag) });
    words.map(|word| Pattern::parse(&word).map_err(Error::usage)).collect()
}

impl Cli {
    pub(super) fn events(&self, action: EventsAction) -> Result<()> {
        match action {
            EventsAction::Publish(publish) => self.publish_event(publish),
            EventsAction::Tail { wanted, follow, until_eof } => self.tail_events(wanted.query()?, follow, until_eof),
            EventsAction::Query(wanted) => self.query_events(&wanted.query()?),
            EventsAction::Show { id } => {
                self.print_value(&serde_json::to_value(event_view(&workflows::event(&self.cx, &id)?))?)
            }
            EventsAction::Modules { folder, force } => self.write_modules(&folder, force),
            EventsAction::Status => self.bus_status(),
            EventsAction::Metrics => self.bus_metrics(),
            EventsAction::Audit { count, refused } => self.audit(count, refused),
            EventsAction::Schema(action) => self.event_schema(action),
            EventsAction::Subscribe(subscribe) => self.subscribe(subscribe),
            EventsAction::Unsubscribe { id } => self.unsubscribe(&id),
        }
    }

    /// JSON from an argument, or from standard input for `-`.
    pub(super) fn json_argument(&self, name: &str, typed: &str) -> Result<Value> {
        match typed {
            "-" => parse_json(name, &self.console.input(self.cx.settings().automation.max_event_bytes() * 8)?),
            _ => parse_json(name, typed),
        }
    }

    /// On one line for `--json`, and indented for a person.
    pub(super) fn print_value(&self, value: &Value) -> Result<()> {
        let text = if self.console.json { value.to_string() } else { format!("{value:#}") };
        self.console.write(&(crate::text::inert_json(text) + "\n"))
    }

    fn publish_event(&self, publish: Publish) -> Result<()> {
        let mut new = match publish.file {
            Some(path) if path == Path::new("-") => NewEvent::from_json(self.json_argument("--file", "-")?)?,
            Some(path) => workflows::read_event_file(&self.cx, &path)?,
            None => {
                let payload = publish.payload.map(|typed| self.json_argument("--payload", &typed)).transpose()?;
                NewEvent::new(publish.event_type.unwrap_or_default().trim(), payload.unwrap_or_default())
            }
        };
        new.event_id = publish.id.or(new.event_id);
        new.source_agent = publish.source.or(new.source_agent);
        new.metadata.priority = publish.priority.unwrap_or(new.metadata.priority);
        let event = workflows::publish_event(&self.cx, new)?;
        self.console.result(|| event_view(&event), || [event.1.event_id.clone()])
    }

    fn print_event(&self, event: &(i64, Envelope)) -> Result<()> {
        self.console.result(|| event_view(event), || [event_line(&event.1)])
    }

    /// One event at a time, since each may be large.
    fn query_events(&self, query: &EventQuery) -> Result<()> {
        let mut is_empty = true;
        workflows::each_event(&self.cx, query, |event| {
            let separator = if is_empty { '[' } else { ',' };
            is_empty = false;
            if !self.console.json {
                return self.print_event(&event);
            }
            self.console.write(&format!("{separator}{}", json_text(&event_view(&event))?))
        })?;
        if self.console.json {
            return self.console.write(if is_empty { "[]\n" } else { "]\n" });
        }
        if is_empty {
            self.console.note(&tr!("event_commands.none"));
        }
        Ok(())
    }

    fn tail_events(&self, mut query: EventQuery, follow: bool, until_eof: bool) -> Result<()> {
        if query.after.is_none() && query.since.is_none() {
            query.limit.get_or_insert(USUAL_TAIL);
        }
        let watch = if follow { workflows::hear_other_processes(&self.cx)? } else { None };
        let mut rings = client::watch_changes(&self.cx);
        let mut is_empty = true;
        let position = workflows::each_event(&self.cx, &query, |event| {
            is_empty = false;
            self.print_event(&event)
        })?;
        if !follow {
            if is_empty && !self.console.json {
                self.console.note(&tr!("event_commands.none"));
            }
            return Ok(());
        }
        if !self.console.json {
            self.console.note(&tr!("event_commands.following"));
        }
        query.after = Some(position);
        query.limit = None;
        let following = async {
            loop {
                query.after = Some(workflows::each_event(&self.cx, &query, |event| self.print_event(&event))?);
                match watch {
                    Some(_) => drop(rings.changed().await),
                    None => tokio::time::sleep(LOOK_ANYWAY).await,
                }
            }
        };
        hosting::until_a_stop_signal(async {
            tokio::select! {
                outcome = following => outcome,
                ended = end_of_input(), if until_eof => ended,
            }
        })
    }
}

/// Read on a thread of its own, since the runtime would wait for one of its threads when a signal stops it.
async fn end_of_input() -> Result<()> {
    let (ended, end) = tokio::sync::oneshot::channel();
    // Input that cannot be read has ended too, and so has a reader that is gone.
    std::thread::Builder::new()
        .spawn(|| ended.send(std::io::copy(&mut std::io::stdin(), &mut std::io::sink()).ok()))?;
    let _ = end.await;
    Ok(())
}

pub fn local_time(at: Time) -> String {
    at.with_timezone(&Local).format("%Y-%m-%d %H:%M:%S").to_string()
}

/// A value cut to fit beside other things on a line.
pub fn glimpse(value: &Value) -> String {
    let start: String = value.to_string().chars().take(PAYLOAD_CELLS * 4).collect();
    text::cut(&text::inert_line(&start), PAYLOAD_CELLS).into_owned()
}

fn event_line(event: &Envelope) -> String {
    let Envelope { event_id, event_type, timestamp, source_agent, payload, .. } = event;
    format!("{}  {event_id}  {event_type}  {source_agent}  {}", local_time(*timestamp), glimpse(payload))
}
