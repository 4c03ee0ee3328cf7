//! `setup`, `whoami`, `openid` and `renew-key`.

use std::io::IsTerminal;

use serde_json::{Value, json};

use super::{Context, environment};
use crate::error::{Error, Result};
use crate::service::{self, HubUrl, Identity};
use crate::text;

#[derive(clap::Args)]
pub struct Setup {
    #[arg(long)]
    name: Option<String>,
    #[arg(long, value_name = "URL")]
    hub: Option<String>,
}

/// The server that the environment suggests for a new profile.
pub fn suggested_hub() -> Option<String> {
    environment("OCEANBUS_BASE_URL")
}

pub fn login_name() -> Option<String> {
    environment("USER").or_else(|| environment("USERNAME"))
}

fn identity_json(identity: &Identity) -> Value {
    json!({ "openid": identity.openid, "name": identity.name, "hub": identity.hub })
}

impl Context {
    pub(super) fn setup(&self, setup: Setup) -> Result<()> {
        let console = self.console;
        if self.service.find_identity()?.is_some() {
            console.note(&tr!("cli.already_set_up"));
            return self.whoami();
        }
        let hub = match setup.hub.or_else(suggested_hub) {
            Some(typed) => HubUrl::parse(&typed)?,
            None if console.can_ask() && !console.confirm(&tr!("cli.use_public"), true)? => {
                return Err(Error::failed(tr!("cli.name_a_hub")));
            }
            None => HubUrl::public(),
        };
        let name = match setup.name {
            Some(name) => name,
            None if console.can_ask() => console.ask(&tr!("cli.your_name"))?,
            None => login_name().unwrap_or_else(|| "Ocean Chat".into()),
        };
        console.warn_if(hub.warning());
        let shows_progress = std::io::stderr().is_terminal();
        let registered = self.service.set_up(&service::Setup { name, hub, hosting: None }, &|chance| {
            if shows_progress {
                eprint!("\r{} {:.0}%", tr!("cli.proving"), chance * 100.0);
            }
        });
        if shows_progress {
            eprintln!();
        }
        registered?;
        self.show_warnings_after(&mut 0)?;
        self.whoami()
    }

    pub(super) fn whoami(&self) -> Result<()> {
        let identity = self.service.identity()?;
        let rows = || {
            let folder = self.service.folder().display().to_string();
            let rows = [
                ("profile.name", identity.name.clone()),
                ("profile.address", identity.openid.to_string()),
                ("profile.hub", identity.hub_for_others().to_string()),
                ("profile.folder", folder),
            ];
            text::columns(rows.into_iter().map(|(label, value)| vec![tr!(label), value]))
        };
        self.console.result(|| identity_json(&identity), rows)
    }

    pub(super) fn openid(&self) -> Result<()> {
        let identity = self.service.identity()?;
        self.console.result(|| identity_json(&identity), || [identity.openid.to_string()])
    }

    pub(super) fn renew_key(&self) -> Result<()> {
        self.console.warn_if(self.with_server(|| self.service.renew_key())?);
        let identity = self.service.identity()?;
        self.console.result(|| identity_json(&identity), || [tr!("cli.key_renewed")])
    }
}
