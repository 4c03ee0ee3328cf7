//! The Yellow Pages. Each method waits for the server.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paging::Page;
use crate::api::Scope;
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::oceanbus::directory;
use crate::profile::Context;

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<DirectorySearch>(), entry::<DirectoryPublish>(), entry::<DirectoryUnpublish>()]
}

/// What someone has published about themselves, which proves nothing.
#[derive(Serialize, JsonSchema)]
pub struct DirectoryEntry {
    openid: String,
    tags: Vec<String>,
    description: String,
    /// Their name in the roster, if they are saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    contact: Option<String>,
}

impl DirectoryEntry {
    fn of(cx: &Context, entry: &directory::Entry) -> Self {
        let contact = cx.person_at(&entry.openid).contact.map(|contact| contact.name.clone());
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
    entries: Page<DirectoryEntry>,
    /// Why these may not be all.
    #[serde(skip_serializing_if = "Option::is_none")]
    incomplete: Option<String>,
}

/// Finds the entries that hold every word, the best first. Each call fetches the directory, which spends up to 51
/// of the day's sends, so it needs the write scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DirectorySearch {
    query: String,
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for DirectorySearch {
    const NAME: &str = "directory.search";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = false;
    type Payload = DirectoryResults;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        super::paging::checked_limit(self.limit)?;
        let directory = crate::directory::fetch_directory(call.cx, &self.query)?;
        let found = directory.search(&self.query);
        let entries = Page::of(&found, self.offset, self.limit, |entry| Ok(DirectoryEntry::of(call.cx, entry)))?;
        Ok(DirectoryResults { entries, incomplete: directory.stopped_early })
    }
}

/// Lists the user, or updates their entry. That gives their address to everyone, so it needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DirectoryPublish {
    name: String,
    /// As last published, unless given.
    tags: Option<Vec<String>>,
    /// As last published, unless given.
    description: Option<String>,
}

impl Method for DirectoryPublish {
    const NAME: &str = "directory.publish";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    const WAITS: bool = true;
    type Payload = DirectoryEntry;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let listing = crate::directory::revised_listing(
            call.cx,
            &self.name,
            self.tags.map(|tags| tags.join(",")),
            self.description,
        )?;
        Ok(DirectoryEntry::of(call.cx, &crate::directory::publish(call.cx, &listing)?))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Unpublished {
    /// False when there was no entry.
    removed: bool,
}

/// Removes the user's entry. Whether they are listed is theirs to say, so this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DirectoryUnpublish {}

impl Method for DirectoryUnpublish {
    const NAME: &str = "directory.unpublish";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    const WAITS: bool = true;
    type Payload = Unpublished;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Ok(Unpublished { removed: crate::directory::unpublish(call.cx)? })
    }
}
