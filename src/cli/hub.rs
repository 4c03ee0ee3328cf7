//! The `hub` command: running a hub, and looking after it.

use std::net::{Ipv4Addr, SocketAddr};

use serde::Serialize;
use serde_json::json;

use super::hosting::{self, until_a_stop_signal};
use super::{Cli, environment, parsing};
use crate::error::{Error, Result};
use crate::files::size_in_words;
use crate::hub::{self, Admin, Confidential, Hub, HubError, Location, Member, Options};
use crate::oceanbus::{Fingerprint, InvitationCode, OpenId};
use crate::text;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    #[arg(long, value_name = "ADDR", value_parser = parsing::socket_address)]
    listen: Option<SocketAddr>,
    #[arg(long, value_name = "BITS", value_parser = parsing::number_in::<u32>(0..=32))]
    difficulty: Option<u32>,
    #[arg(long, value_name = "URL", global = true)]
    database: Option<String>,
}

#[derive(clap::Subcommand)]
enum Action {
    Agents,
    Remove {
        agent: String,
        #[arg(long)]
        purge: bool,
    },
    Invite,
    Migrate,
}

#[derive(Serialize)]
struct Listening {
    base_url: String,
    yellow_pages: OpenId,
    fingerprint: Fingerprint,
}

impl Cli {
    pub(super) fn hub(&self, arguments: &Arguments) -> Result<()> {
        let database = arguments.database.clone().or_else(|| environment("OCEAN_CHAT_HUB_DATABASE"));
        let location = Location { folder: hosting::folder(self.cx.folder()), database: database.map(Confidential) };
        match &arguments.action {
            None => self.run_hub(location, arguments),
            Some(Action::Agents) => {
                let members = Admin::open(&location)?.members()?;
                self.console.list(&members, |member| member, member_row, &tr!("hub.no_agents"))
            }
            Some(Action::Remove { agent, purge }) => self.remove_agent(&Admin::open(&location)?, agent, *purge),
            Some(Action::Invite) => {
                let code = Admin::open(&location)?.invite()?.to_string();
                self.console.result(|| json!({ "invitation": code }), || [code.clone()])?;
                self.console.note(&tr!("hub.invitation_use", code = code, days = InvitationCode::VALID_DAYS));
                Ok(())
            }
            Some(Action::Migrate) => {
                let moved = hub::migrate(&location).map_err(|error| match error {
                    HubError::AlreadyRunning => Error::failed(phrase!("hub.stop_to_migrate")),
                    HubError::OnPostgres { mark } => Error::failed(phrase!("hub.already_moved", path = mark.display())),
                    error => error.into(),
                })?;
                let words = tr!("hub.migrated", agents = moved.agents, messages = moved.messages, files = moved.files);
                self.console.result(|| &moved, || [words])
            }
        }
    }

    fn run_hub(&self, location: Location, arguments: &Arguments) -> Result<()> {
        // A hub needs no profile, so one that cannot be read must not stop it.
        let hosted = self.cx.find_identity().ok().flatten().and_then(|identity| identity.hosting);
        let listen = arguments.listen.or(hosted).unwrap_or((Ipv4Addr::LOCALHOST, hub::DEFAULT_PORT).into());
        let start = if hosted.is_some() { Hub::resume } else { Hub::start };
        let hub = start(Options { location, listen, difficulty: arguments.difficulty, invite_only_if_new: false })?;
        until_a_stop_signal(async {
            let fingerprint = hub.fingerprint();
            let listening = tr!("hub.listening", url = hub.base_url(), address = hub.address());
            self.console.result(
                || Listening { base_url: hub.base_url(), yellow_pages: hub.yellow_pages().clone(), fingerprint },
                || [listening, tr!("tls.fingerprint", fingerprint = fingerprint)],
            )?;
            if !listen.ip().is_loopback() && hub.takes_plain_http() {
                self.console.note(&tr!("tls.plain_http_is_on", path = hub.settings_path().display()));
            }
            std::future::pending().await
        })?;
        hub.stop_gracefully();
        Ok(())
    }

    fn remove_agent(&self, admin: &Admin, name: &str, purge: bool) -> Result<()> {
        let unknown = || Error::usage(phrase!("hub.no_such_agent", name = text::inert_line(name)));
        let member = admin.find_member(name)?.ok_or_else(unknown)?;
        let question = if purge { key!("hub.purge_question") } else { key!("hub.remove_question") };
        if self.cx.find_identity().ok().flatten().is_some_and(|own| own.agent_id == member.agent_id) {
            self.console.warn(&tr!("hub.removing_oneself"));
        }
        let who = format!("{} ({})", member.agent_id, OpenId::new(&member.openid).short());
        self.console.insist(&tr!(question, id = who, waiting = member.waiting))?;
        admin.remove(&member, purge)?;
        self.console.result(|| &member, || [tr!("hub.removed", id = member.agent_id)])
    }
}

fn member_row(member: &Member) -> Vec<String> {
    let day = member.registered_at.split('T').next().unwrap_or_default();
    let held = size_in_words((member.unfetched_bytes + member.file_bytes).unsigned_abs());
    vec![
        member.agent_id.clone(),
        OpenId::new(&member.openid).short(),
        day.to_owned(),
        tr!("hub.agent_use", sent = member.sent, waiting = member.waiting, held = held),
        member.invited_by.as_ref().map(|inviter| tr!("hub.invited_by", id = inviter)).unwrap_or_default(),
    ]
}
