//! `publish`, `discover` and `unpublish`.

use serde::Serialize;

use super::Cli;
use crate::directory::ops::{DirectoryEntry, DirectorySearch, DirectoryUnpublish};
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::oceanbus::directory::CLIENT_TAG;
use crate::ops::Limit;
use crate::{directory, market, text};

#[derive(clap::Args)]
pub struct Publish {
    name: String,
    #[arg(long, value_name = "A,B")]
    tags: Option<String>,
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
}

#[derive(Serialize)]
struct Unpublished<'a> {
    openid: &'a OpenId,
    removed: bool,
}

/// As it was published, without what the roster knows.
#[derive(Serialize)]
struct Entry<'a> {
    openid: &'a str,
    tags: &'a [String],
    description: &'a str,
}

impl<'a> Entry<'a> {
    fn of(entry: &'a DirectoryEntry) -> Self {
        Self { openid: &entry.openid, tags: &entry.tags, description: &entry.description }
    }
}

impl Cli {
    pub(super) fn publish(&self, publish: Publish) -> Result<()> {
        // Checked apart from publishing, so that a mistake is reported before any hub is started.
        let listing = directory::revised_listing(&self.cx, &publish.name, publish.tags, publish.description)?;
        directory::ops::ask_to_publish(&self.cx, &listing)?;
        let entry = self.with_server(|| directory::publish(&self.cx, &listing))?;
        self.console.result(|| entry, || [tr!("yellow_pages.published", name = listing.name)])
    }

    pub(super) fn unpublish(&self) -> Result<()> {
        let removed = self.with_server(|| self.perform(DirectoryUnpublish {}))?.removed;
        let identity = self.cx.identity()?;
        let said = if removed { key!("yellow_pages.unpublished") } else { key!("yellow_pages.not_listed") };
        if market::own_listings(&self.cx)?.iter().any(|own| !own.is_sold_out) {
            self.console.note(&tr!("listings.stay"));
        }
        self.console.result(|| Unpublished { openid: &identity.openid, removed }, || [tr!(said)])
    }

    pub(super) fn discover(&self, query: &str) -> Result<()> {
        let search = DirectorySearch { query: query.to_owned(), offset: None, limit: Some(Limit::All) };
        let results = self.with_server(|| self.perform(search))?;
        let found = &results.entries.items;
        self.console
            .result(|| found.iter().map(Entry::of).collect::<Vec<_>>(), || found.iter().flat_map(entry_lines))?;
        if !self.console.json {
            let advice = if found.is_empty() { key!("yellow_pages.no_match") } else { key!("yellow_pages.how_to_add") };
            self.console.note(&tr!(advice));
        }
        self.console.warn_if(results.incomplete);
        Ok(())
    }
}

/// A line break in someone's entry must not pass for the start of another.
fn entry_lines(entry: &DirectoryEntry) -> [String; 3] {
    let own_tags: Vec<_> = entry.tags.iter().map(String::as_str).filter(|tag| *tag != CLIENT_TAG).collect();
    let mut heading = own_tags.join(" · ");
    if let Some(name) = &entry.contact {
        heading = format!("{heading}  ({})", tr!("yellow_pages.saved_as", name = name));
    }
    [heading, format!("  {}", entry.description), format!("  {}", entry.openid)]
        .map(|line| text::inert_line(&line).into_owned())
}
