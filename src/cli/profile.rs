//! `setup`, `whoami`, `openid` and `renew-key`.

use std::io::IsTerminal;

use serde::Serialize;

use super::{Cli, environment};
use crate::client::NodeClient;
use crate::client::ops::ProfileRename;
use crate::error::{Error, Result};
use crate::oceanbus::{Fingerprint, HubUrl, InvitationCode, OpenId};
use crate::profile::Identity;
use crate::{client, text};

#[derive(clap::Args)]
pub struct Setup {
    #[arg(long)]
    name: Option<String>,
    #[arg(long, value_name = "URL")]
    hub: Option<String>,
    #[arg(long)]
    fingerprint: Option<String>,
    #[arg(long, value_name = "CODE")]
    invitation: Option<String>,
    #[arg(long)]
    new: bool,
}

/// The server that the environment suggests for a new profile.
pub fn suggested_hub() -> Option<String> {
    environment("OCEANBUS_BASE_URL")
}

/// What the Node client or its SDK has left in the home folder and the environment.
pub fn node_client() -> Option<NodeClient> {
    let given = environment("OCEANBUS_AGENT_ID").zip(environment("OCEANBUS_API_KEY"));
    NodeClient::find(directories::BaseDirs::new()?.home_dir(), given)
}

pub fn login_name() -> Option<String> {
    environment("USER").or_else(|| environment("USERNAME"))
}

/// An identity without its keys.
#[derive(Serialize)]
struct PublicIdentity<'a> {
    openid: &'a OpenId,
    name: &'a str,
    hub: &'a HubUrl,
}

impl<'a> PublicIdentity<'a> {
    fn of(identity: &'a Identity) -> Self {
        Self { openid: &identity.openid, name: &identity.name, hub: &identity.hub }
    }
}

impl Cli {
    pub(super) fn setup(&self, setup: Setup) -> Result<()> {
        let console = self.console;
        let pin = setup.fingerprint.as_deref().map(Fingerprint::parse).transpose()?;
        let read_code =
            |code| InvitationCode::parse(code).ok_or_else(|| Error::usage(phrase!("hub.not_an_invitation_code")));
        let invitation = setup.invitation.as_deref().map(read_code).transpose()?;
        if self.cx.find_identity()?.is_some() {
            console.note(&tr!("cli.already_set_up"));
            return self.whoami();
        }
        let node = if setup.new { None } else { self.agreed_takeover(node_client())? };
        let hub = match setup.hub.or_else(suggested_hub) {
            Some(typed) => HubUrl::parse(&typed)?,
            None if console.can_ask() && !console.confirm(&tr!("cli.use_public"), true)? => {
                return Err(Error::failed(phrase!("cli.name_a_hub")));
            }
            None => HubUrl::public(),
        };
        if pin.is_some() && !hub.is_pinned() && !hub.is_loopback() {
            return Err(Error::usage(phrase!("tls.no_pin_needed", hub = hub)));
        }
        self.create_profile(hub, pin, invitation, setup.name, node)?;
        self.whoami()
    }

    /// Where no question can be asked, the answer is yes.
    pub(super) fn agreed_takeover(&self, node: Option<NodeClient>) -> Result<Option<NodeClient>> {
        let Some(found) = &node else { return Ok(None) };
        if !self.console.can_ask() {
            return Ok(node);
        }
        self.console.note(&format!("{}\n{}", tr!("takeover.found", what = found.summary()), found.caution()));
        Ok(if self.console.confirm(&tr!("takeover.question"), true)? { node } else { None })
    }

    pub(super) fn create_profile(
        &self,
        hub: HubUrl,
        pin: Option<Fingerprint>,
        invitation: Option<InvitationCode>,
        name: Option<String>,
        node: Option<NodeClient>,
    ) -> Result<()> {
        let console = self.console;
        let name = match name {
            Some(name) => name,
            None if console.can_ask() => console.ask(&tr!("cli.your_name"))?,
            None => login_name().unwrap_or_else(|| "Ocean Chat".into()),
        };
        let shows_progress = std::io::stderr().is_terminal();
        let setup = crate::profile::Setup { name, hub, hosting: None, pin, invitation };
        let progress = |chance: f64| {
            if shows_progress {
                eprint!("\r{} {:.0}%", tr!("cli.proving"), chance * 100.0);
            }
        };
        let warnings = client::create_profile(&self.cx, &setup, node.as_ref(), &progress);
        if shows_progress {
            eprintln!();
        }
        let warnings = warnings?;
        if pin.is_none()
            && let Some(fingerprint) = self.cx.pin_for(&setup.hub)?
        {
            console.note(&tr!("tls.pinned_at_first_use", fingerprint = fingerprint));
        }
        if let Some(node) = &node {
            console.note(&tr!("takeover.done", what = node.summary()));
        }
        for warning in &warnings {
            console.warn(warning);
        }
        self.show_warnings_after(&mut 0)
    }

    pub(super) fn whoami(&self) -> Result<()> {
        let identity = self.cx.identity()?;
        let rows = || {
            let folder = self.cx.folder().display().to_string();
            let rows = [
                (key!("profile.name"), identity.name.clone()),
                (key!("profile.address"), identity.openid.to_string()),
                (key!("profile.hub"), identity.hub_for_others().to_string()),
                (key!("profile.folder"), folder),
            ];
            text::columns(rows.into_iter().map(|(label, value)| vec![tr!(label), value]))
        };
        self.console.result(|| PublicIdentity::of(&identity), rows)
    }

    pub(super) fn set_name(&self, name: String) -> Result<()> {
        self.cx.identity()?;
        self.answer(ProfileRename { name }, |own| vec![tr!("messages.renamed", name = own.name, count = own.told)])?;
        self.deliver_updates()
    }

    pub(super) fn openid(&self) -> Result<()> {
        let identity = self.cx.identity()?;
        self.console.result(|| PublicIdentity::of(&identity), || [identity.openid.to_string()])
    }

    pub(super) fn renew_key(&self) -> Result<()> {
        self.console.warn_if(self.with_server(|| self.cx.renew_key())?);
        let identity = self.cx.identity()?;
        self.console.result(|| PublicIdentity::of(&identity), || [tr!("cli.key_renewed")])
    }
}
