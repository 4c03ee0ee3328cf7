//! `context`: the values that workflows and agents share.

use serde_json::json;

use super::Cli;
use super::events::glimpse;
use crate::error::{Error, Result};
use crate::{text, workflows};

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

impl Cli {
    pub(super) fn shared_context(&self, action: ContextAction) -> Result<()> {
        let missing = |key: &str| Error::failed(phrase!("shared_context.missing", name = text::inert_line(key)));
        match action {
            ContextAction::Get { key } => {
                self.print_value(&workflows::context_get(&self.cx, &key)?.ok_or_else(|| missing(&key))?)
            }
            ContextAction::Set { key, value } => {
                let value =
                    self.json_argument(&key, &value).map_err(|error| error.and(phrase!("shared_context.quote")))?;
                workflows::context_set(&self.cx, &key, &value)?;
                self.console
                    .result(|| json!({ "key": key, "value": value }), || [format!("{key} = {}", glimpse(&value))])
            }
            ContextAction::List => {
                let entries = workflows::context_list(&self.cx)?;
                if entries.is_empty() && !self.console.json {
                    self.console.note(&tr!("shared_context.empty"));
                }
                let rows = entries.iter().map(|(key, value)| vec![key.clone(), glimpse(value)]);
                self.console.result(|| json!(entries), || text::columns(rows))
            }
            ContextAction::Remove { key } => {
                workflows::context_remove(&self.cx, &key)?.then_some(()).ok_or_else(|| missing(&key))?;
                let said = || [tr!("shared_context.removed", name = key)];
                self.console.result(|| json!({ "key": key, "removed": true }), said)
            }
        }
    }
}
