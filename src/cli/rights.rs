//! `agent show`, `grant`, `narrow`, `revoke` and `reset`.

use super::Cli;
use super::events::local_time;
use crate::api::{ApprovalState, Grant};
use crate::client::rights::ops::{RightsList, RightsSet};
use crate::client::rights::{self, RightsView};
use crate::contacts::typed_list;
use crate::error::Result;
use crate::ops::Limit;
use crate::text;

const ENTRIES_SHOWN: usize = 20;

#[derive(clap::Subcommand)]
pub enum RightsAction {
    Show {
        #[arg(id = "holder", value_name = "NAME")]
        name: Option<String>,
    },
    Grant {
        #[arg(id = "holder", value_name = "NAME")]
        name: String,
        #[arg(required = true, value_name = "GRANT", value_delimiter = ',', ignore_case = true)]
        grants: Vec<Grant>,
        #[arg(long)]
        remove: bool,
    },
    Narrow {
        #[arg(id = "holder", value_name = "NAME")]
        name: String,
        #[arg(long, required_unless_present_any = ["read_write", "only", "everyone"])]
        read_only: bool,
        #[arg(long, conflicts_with = "read_only")]
        read_write: bool,
        #[arg(long, value_name = "WHO,…")]
        only: Option<String>,
        #[arg(long, conflicts_with = "only")]
        everyone: bool,
    },
    Revoke {
        #[arg(id = "holder", value_name = "NAME")]
        name: String,
    },
    Reset {
        #[arg(id = "holder", value_name = "NAME")]
        name: String,
    },
}

impl Cli {
    pub(super) fn rights(&self, action: RightsAction) -> Result<()> {
        let unchanged =
            |name| RightsSet { name, grants: None, read_only: None, only: None, everyone: None, revoked: None };
        let change = match action {
            RightsAction::Show { name: None } => {
                let all = self.perform(RightsList { offset: None, limit: Some(Limit::All) })?.items;
                let row = |view: &RightsView| vec![view.name.clone(), view.in_brief()];
                return self.console.list(&all, |view| view, row, &tr!("rights.no_agents"));
            }
            RightsAction::Show { name: Some(name) } => return self.show_rights(&rights::find(&self.cx, &name)?),
            RightsAction::Grant { name, grants: named, remove } => {
                let mut grants = rights::find(&self.cx, &name)?.grants;
                grants.retain(|grant| !named.contains(grant));
                if !remove {
                    grants.extend(named);
                }
                RightsSet { grants: Some(grants), ..unchanged(name) }
            }
            RightsAction::Narrow { name, read_only, read_write, only, everyone } => RightsSet {
                read_only: (read_only || read_write).then_some(read_only),
                only: only.as_deref().map(typed_list),
                everyone: Some(everyone),
                ..unchanged(name)
            },
            RightsAction::Revoke { name } => RightsSet { revoked: Some(true), ..unchanged(name) },
            RightsAction::Reset { name } => RightsSet {
                grants: Some(Vec::new()),
                read_only: Some(false),
                everyone: Some(true),
                revoked: Some(false),
                ..unchanged(name)
            },
        };
        let name = change.name.clone();
        let is_known = rights::list(&self.cx)?.contains(&rights::find(&self.cx, &name)?);
        self.answer(change, |view| vec![format!("{}: {}", view.name, view.in_brief())])?;
        self.console.warn_if((!is_known).then(|| tr!("rights.new_name", name = text::inert_line(&name))));
        Ok(())
    }

    fn show_rights(&self, view: &RightsView) -> Result<()> {
        let activity = rights::activity_lines(rights::activity(&self.cx, &view.name, ENTRIES_SHOWN)?);
        let entries = activity.into_iter().map(|line| {
            let outcome = line.answer.map_or_else(|| line.outcome.label(), ApprovalState::label);
            vec![format!("  {}", local_time(line.at)), outcome, line.what]
        });
        let heading = format!("{}: {}", view.name, view.in_brief());
        self.console.result(|| view, || std::iter::once(heading).chain(text::columns(entries)))
    }
}
