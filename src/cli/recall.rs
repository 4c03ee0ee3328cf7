//! `recall`: finds what was said, or says where it looked.

use std::io::{IsTerminal, Write};

use chrono::Local;

use super::Cli;
use crate::error::{Error, Result};
use crate::search::rules::{Hit, Place};
use crate::search::{Query, ResultsView};
use crate::{search, text};

/// A backlog of fewer messages is indexed before anyone wonders.
const WORTH_TELLING: usize = 20_000;

#[derive(clap::Args)]
#[command(subcommand_negates_reqs = true, disable_help_subcommand = true)]
pub struct Recall {
    #[command(subcommand)]
    pub(super) action: Option<super::sources::SourceAction>,
    #[arg(required = true)]
    query: Vec<String>,
    #[arg(long, value_name = "WHO")]
    with: Option<String>,
    #[arg(long, requires = "with")]
    only: bool,
    #[arg(long, value_name = "ID")]
    thread: Option<String>,
    #[arg(long, value_name = "ISO")]
    from: Option<String>,
    #[arg(long, value_name = "ISO")]
    to: Option<String>,
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = super::parsing::number_in::<u16>(1..=1000))]
    limit: u16,
}

impl Cli {
    pub(super) fn recall(&self, recall: &Recall) -> Result<()> {
        match &recall.action {
            Some(_) if !recall.query.is_empty() || recall.with.is_some() => {
                return Err(Error::usage(phrase!("sources.not_a_query")));
            }
            Some(action) => return self.sources(action),
            None => {}
        }
        let query = self.recall_query(recall)?;
        self.refresh_folders()?;
        self.catch_up_index()?;
        let found = search::recall(&self.cx, &query)?;
        if self.console.json {
            return self.console.result(|| ResultsView::from(&found), || None);
        }
        if found.hits.iter().all(|hit| hit.is_weak) {
            let headline = tr!(if found.hits.is_empty() { key!("recall.nothing") } else { key!("recall.only_weak") });
            let places = found.searched.iter().map(|place| format!("  {place}"));
            self.console.lines([headline].into_iter().chain(places))?;
        }
        let is_styled = std::io::stdout().is_terminal() && super::environment("NO_COLOR").is_none();
        self.console.write(&found.hits.iter().map(|hit| hit_lines(hit, is_styled)).collect::<String>())
    }

    fn recall_query(&self, recall: &Recall) -> Result<Query> {
        let text = self.console.text(&recall.query)?;
        let query = Query::typed(text, recall.from.as_deref(), recall.to.as_deref())?;
        let with = recall.with.as_deref().map(|who| self.known_party(who)).transpose()?;
        let query = query.within(&self.cx, with, recall.thread.as_deref())?;
        Ok(Query { only_person: recall.only, limit: recall.limit.into(), ..query })
    }

    /// Says so when it takes a while, and on a terminal how far it is.
    pub(super) fn catch_up_index(&self) -> Result<()> {
        let mut has_told = false;
        search::catch_up_index(&self.cx, &mut |done, total| {
            if total < WORTH_TELLING {
                return;
            }
            if !std::mem::replace(&mut has_told, true) {
                self.console.note(&tr!("recall.indexing", count = total));
            }
            if std::io::stderr().is_terminal() {
                // Progress that cannot be shown is not missed.
                let _ = write!(std::io::stderr(), "\r{}%{}", done * 100 / total, if done == total { "\n" } else { "" });
            }
        })
    }
}

/// The source and the excerpt are inert already.
fn hit_lines(hit: &Hit, is_styled: bool) -> String {
    let when = hit.at.map(|at| at.with_timezone(&Local)).map(|at| {
        format!(" · {} {}", text::dates::day(at.date_naive(), Local::now().date_naive()), at.format("%H:%M"))
    });
    let mut excerpt = hit.excerpt.clone();
    if is_styled {
        for mark in hit.marks.iter().rev() {
            excerpt.insert_str(mark.end, "\x1b[0m");
            excerpt.insert_str(mark.start, "\x1b[1;4m");
        }
    }
    let id = match &hit.place {
        Place::Message { id, .. } => text::inert_line(id.short()).into_owned(),
        Place::Passage { id } => id.to_string(),
    };
    let weak = if hit.is_weak { format!(" · {}", tr!("recall.weak")) } else { String::new() };
    format!("[{}] {}{} · {id}{weak}\n    {excerpt}\n", hit.tier, hit.source, when.unwrap_or_default())
}
