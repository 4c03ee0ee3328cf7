//! `context`: the values that workflows and agents share.

use serde::Serialize;
use serde_json::Map;

use super::Cli;
use super::events::glimpse;
use crate::error::{Error, Result};
use crate::ops::Limit;
use crate::text;
use crate::workflows::ops::context::{ContextGet, ContextList, ContextRemove, ContextSet, SharedValue};

#[derive(clap::Subcommand)]
pub enum ContextAction {
    Get {
        key: String,
    },
    Set {
        key: String,
        #[arg(value_name = "JSON")]
        value: String,
    },
    List,
    Remove {
        key: String,
    },
}

#[derive(Serialize)]
struct Removed<'a> {
    key: &'a str,
    removed: bool,
}

impl Cli {
    pub(super) fn shared_context(&self, action: ContextAction) -> Result<()> {
        let missing = |key: &str| Error::failed(phrase!("shared_context.missing", name = text::inert_line(key)));
        match action {
            ContextAction::Get { key } => {
                let found = self.perform(ContextGet { key })?;
                self.print_value(&found.value.ok_or_else(|| missing(&found.key))?)
            }
            ContextAction::Set { key, value } => {
                let value =
                    self.json_argument(&key, &value).map_err(|error| error.and(phrase!("shared_context.quote")))?;
                let line = format!("{key} = {}", glimpse(&value));
                let key = self.perform(ContextSet { key, value: value.clone() })?.key;
                self.console.result(|| SharedValue { key, value: Some(value) }, || [line])
            }
            ContextAction::List => {
                let page = self.perform(ContextList { offset: None, limit: Some(Limit::All) })?;
                let entries: Map<_, _> =
                    page.items.into_iter().map(|it| (it.key, it.value.unwrap_or_default())).collect();
                if entries.is_empty() && !self.console.json {
                    self.console.note(&tr!("shared_context.empty"));
                }
                let rows = entries.iter().map(|(key, value)| vec![key.clone(), glimpse(value)]);
                self.console.result(|| &entries, || text::columns(rows))
            }
            ContextAction::Remove { key } => {
                let removed = self.perform(ContextRemove { key: key.clone() })?.removed;
                if !removed {
                    return Err(missing(&key));
                }
                let said = || [tr!("shared_context.removed", name = key)];
                self.console.result(|| Removed { key: &key, removed }, said)
            }
        }
    }
}
