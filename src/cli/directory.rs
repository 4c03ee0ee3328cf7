//! `publish`, `discover` and `unpublish`.

use serde_json::json;

use super::Cli;
use crate::error::Result;
use crate::oceanbus::directory::Entry;
use crate::{directory, market, text};

#[derive(clap::Args)]
pub struct Publish {
    name: String,
    #[arg(long, value_name = "A,B")]
    tags: Option<String>,
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
}

impl Cli {
    pub(super) fn publish(&self, publish: Publish) -> Result<()> {
        let listing = directory::revised_listing(&self.cx, &publish.name, publish.tags, publish.description)?;
        let entry = self.with_server(|| directory::publish(&self.cx, &listing))?;
        self.console.result(|| json!(entry), || [tr!("yellow_pages.published", name = listing.name)])
    }

    pub(super) fn unpublish(&self) -> Result<()> {
        let removed = self.with_server(|| directory::unpublish(&self.cx))?;
        let identity = self.cx.identity()?;
        let said = if removed { key!("yellow_pages.unpublished") } else { key!("yellow_pages.not_listed") };
        if market::own_listings(&self.cx)?.iter().any(|own| !own.is_sold_out) {
            self.console.note(&tr!("listings.stay"));
        }
        self.console.result(|| json!({ "openid": identity.openid, "removed": removed }), || [tr!(said)])
    }

    pub(super) fn discover(&self, query: &str) -> Result<()> {
        let directory = self.with_server(|| directory::fetch_directory(&self.cx, query))?;
        let found = directory.search(query);
        self.console.result(|| json!(found), || found.iter().flat_map(|entry| self.entry_lines(entry)))?;
        if !self.console.json {
            self.console.note(&tr!(if found.is_empty() {
                key!("yellow_pages.no_match")
            } else {
                key!("yellow_pages.how_to_add")
            }));
        }
        self.console.warn_if(directory.stopped_early);
        Ok(())
    }

    /// A line break in someone's entry must not pass for the start of another.
    fn entry_lines(&self, entry: &Entry) -> [String; 3] {
        let mut heading = entry.own_tags().collect::<Vec<_>>().join(" · ");
        if let Some(contact) = self.cx.person_at(&entry.openid).contact {
            heading = format!("{heading}  ({})", tr!("yellow_pages.saved_as", name = contact.name));
        }
        [heading, format!("  {}", entry.description), format!("  {}", entry.openid)]
            .map(|line| text::inert_line(&line).into_owned())
    }
}
