//! The Yellow Pages. Each method waits for the server.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::Grant;
use crate::error::Result;
use crate::oceanbus::directory;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, checked_limit, entry};
use crate::profile::ApprovalRequest;
use crate::profile::Context;
use crate::profile::roster::Roster;

pub fn all() -> Vec<Entry> {
    vec![entry::<DirectorySearch>(), entry::<DirectoryPublish>(), entry::<DirectoryUnpublish>()]
}

/// What someone has published about themselves, which proves nothing.
#[derive(Serialize, JsonSchema)]
pub struct DirectoryEntry {
    pub openid: String,
    pub tags: Vec<String>,
    pub description: String,
    /// Their name in the roster, if they are saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contact: Option<String>,
}

impl DirectoryEntry {
    fn of(roster: &Roster, entry: &directory::Entry) -> Self {
        let contact = roster.owner(&entry.openid).map(|contact| contact.name.clone());
        Self {
            openid: entry.openid.to_string(),
            tags: entry.tags.clone(),
            description: entry.description.clone(),
            contact,
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct DirectoryResults {
    pub entries: Page<DirectoryEntry>,
    /// Why these may not be all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<String>,
}

/// Finds the entries that hold every word, the best first. Each call fetches the directory, which spends up to 51
/// of the day's sends, so it needs the write scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DirectorySearch {
    pub query: String,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for DirectorySearch {
    const NAME: &str = "directory.search";
    const RIGHT: Right = Right::WriteAll;
    const EFFECT: Effect = Effect::Reads;
    type Output = DirectoryResults;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        checked_limit(self.limit)?;
        let directory = super::fetch(cx, &self.query)?;
        let found = directory.search(&self.query);
        let roster = cx.roster();
        let entries = Page::of(&found, self.offset, self.limit, |entry| Ok(DirectoryEntry::of(&roster, entry)))?;
        Ok(DirectoryResults { entries, incomplete: directory.stopped_early })
    }
}

/// Lists the user, or updates their entry. That gives their address to everyone.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DirectoryPublish {
    pub name: String,
    /// As last published, unless given.
    pub tags: Option<Vec<String>>,
    /// As last published, unless given.
    pub description: Option<String>,
}

impl Operation for DirectoryPublish {
    const NAME: &str = "directory.publish";
    const RIGHT: Right = Right::Ask(Grant::Publish);
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = DirectoryEntry;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let listing = super::revised_listing(cx, &self.name, self.tags.map(|tags| tags.join(",")), self.description)?;
        ask_to_publish(cx, &listing)?;
        let entry = super::publish(cx, &listing)?;
        Ok(DirectoryEntry::of(&cx.roster(), &entry))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Unpublished {
    /// False when there was no entry.
    pub removed: bool,
}

/// Removes the user's entry.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DirectoryUnpublish {}

impl Operation for DirectoryUnpublish {
    const NAME: &str = "directory.unpublish";
    const RIGHT: Right = Right::Ask(Grant::Publish);
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = Unpublished;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let headline = phrase!("approval.unpublish");
        cx.ask(Grant::Publish, || Ok(ApprovalRequest::new(Self::NAME, serde_json::json!({}), headline)))?;
        Ok(Unpublished { removed: super::unpublish(cx)? })
    }
}

pub fn ask_to_publish(cx: &Context, listing: &super::listing::Listing) -> Result<()> {
    cx.ask(Grant::Publish, || {
        let params =
            serde_json::json!({ "name": listing.name, "tags": listing.tags, "description": listing.description });
        let request =
            ApprovalRequest::new(DirectoryPublish::NAME, params, phrase!("approval.publish", name = listing.name));
        Ok(request.and([listing.tags.join(", ").into(), listing.description.clone().into()]))
    })
}
