//! `mcp`: a running client whose front end is an agent's host.

use std::io::IsTerminal;
use std::path::Path;
use std::time::Duration;

use serde_json::json;

use super::Cli;
use super::consumer::{Consumer, Uptake};
use crate::agents::{agent_name, resolve_only};
use crate::api::{Caller, Narrowing};
use crate::contacts::typed_list;
use crate::error::{Error, Result};
use crate::{client, mcp, messaging};

const USUAL_NAME: &str = "mcp";
/// A host that is killed closes its two pipes one after the other.
const BETWEEN_CLOSINGS: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct Mcp {
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    #[arg(long)]
    read_only: bool,
    #[arg(long, value_name = "WHO,…")]
    only: Option<String>,
    #[arg(long)]
    print_config: bool,
}

impl Cli {
    pub(super) fn mcp(&self, arguments: &Mcp) -> Result<()> {
        let agent = self.cx.acting_as(self.host(arguments)?);
        if arguments.print_config {
            return self.print_host_settings(arguments);
        }
        let _hub = self.prepare_server()?;
        client::rights::note_start(&agent)?;
        let console = self.console;
        // Moving everybody's mail is the client's own work, however little the host may see of it.
        let client = self.cx.acting_as(Caller::USER);
        let tasks = client::start_background_tasks(&client, || (), move |warning| console.warn(&warning))?;
        if std::io::stdin().is_terminal() {
            console.note(&tr!("mcp.for_a_host"));
        }
        mcp::serve(&agent, host_has_read)?;
        drop(tasks);
        // A host may leave as soon as its last message is stored.
        if messaging::count_unsent(&client)? > 0
            && let Err(error) = messaging::deliver_updates(&client)
        {
            console.note(&error.to_string());
        }
        Ok(())
    }

    /// The agent whose requests these are. One that already has a name keeps it, and what binds it.
    fn host(&self, arguments: &Mcp) -> Result<Caller> {
        let name = arguments.name.as_deref().map(agent_name).transpose()?;
        let only = arguments.only.as_deref().map(typed_list);
        if only.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::in_field("only", phrase!("mcp.only_nobody")));
        }
        let only = only.map(|typed| resolve_only(&self.cx, &typed)).transpose()?;
        let narrowing = Narrowing { read_only: arguments.read_only, only };
        let caller = &self.cx.caller;
        if caller.is_user() {
            return Ok(Caller { narrowing, ..Caller::named(name.as_deref().unwrap_or(USUAL_NAME)) });
        }
        if name.is_some() && name != caller.name {
            return Err(Error::in_field("name", phrase!("mcp.two_names", agent = caller.label())));
        }
        Ok(Caller { narrowing, ..caller.clone() })
    }

    /// With whole paths, since a host passes on little of its environment.
    fn print_host_settings(&self, arguments: &Mcp) -> Result<()> {
        let whole = |path: &Path| -> Result<String> { Ok(std::path::absolute(path)?.display().to_string()) };
        let mut args = vec!["mcp".to_owned()];
        let flags = [
            ("--name", arguments.name.clone().or(self.cx.caller.name.clone())),
            ("--only", arguments.only.clone()),
            ("--data-dir", Some(whole(self.cx.folder())?)),
            ("--roster", Some(whole(self.cx.roster_file().path())?)),
        ];
        args.extend(arguments.read_only.then(|| "--read-only".to_owned()));
        args.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
        let command = whole(&std::env::current_exe()?)?;
        self.print_value(&json!({ "mcpServers": { "ocean-chat": { "command": command, "args": args } } }))
    }
}

fn host_has_read() -> bool {
    let mut host = Consumer::unpaced();
    std::thread::sleep(BETWEEN_CLOSINGS);
    host.wait_at_most(Duration::ZERO) == Uptake::Taken && !host.is_gone()
}
