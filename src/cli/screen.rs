//! Starting the screen: the first run, every later one, and the demo.

use std::io::IsTerminal;
use std::net::Ipv4Addr;

use super::hosting::{self, Hosting};
use super::{Cli, profile};
use crate::demo::Demo;
use crate::error::{Error, Result};
use crate::gateway::Gateway;
use crate::hub::{Hub, Options};
use crate::oceanbus::HubUrl;
use crate::profile::{Context, Setup};
use crate::tui::{Launch, Plan, Screen, Server, Welcomed};
use crate::{client, logging};

impl Cli {
    pub(super) fn open_screen(&self) -> Result<()> {
        let cx = &self.cx;
        let is_new = cx.find_identity()?.is_none();
        let mut launch = Launch::default();
        let mut screen = open(cx)?;
        if is_new {
            let registrar = cx.detach();
            let job = move |plan: Plan| {
                let cx = registrar.clone();
                move |progress: &dyn Fn(f64)| set_up(&cx.attach(), plan, progress)
            };
            match screen.welcome(profile::suggested_hub(), profile::node_client(), job)? {
                Welcomed::SetUp(first) => launch = first,
                Welcomed::Demo => return run_demo(screen),
                Welcomed::Quit => return Ok(()),
            }
        }
        let identity = cx.identity()?;
        launch.warnings.extend(cx.open_history()?);
        let _hub = Hosting::start(cx, &identity, |error| launch.warnings.push(error.to_string()));
        let _gateway = start_gateway(cx, &mut launch.warnings);
        screen.chat(cx, launch)
    }

    pub(super) fn demo(&self) -> Result<()> {
        run_demo(open(&self.cx)?)
    }
}

fn open(cx: &Context) -> Result<Screen> {
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        return Err(Error::usage(phrase!("cli.needs_terminal")));
    }
    Screen::open(cx.settings())
}

/// If the settings ask for it. The screen opens whether or not it starts.
fn start_gateway(cx: &Context, warnings: &mut Vec<String>) -> Option<Gateway> {
    let settings = &cx.settings().gateway;
    if !settings.enabled {
        return None;
    }
    match Gateway::start(cx, settings.listen) {
        Ok(gateway) => {
            warnings.extend(gateway.warning());
            Some(gateway)
        }
        Err(error) => {
            warnings.push(error.to_string());
            None
        }
    }
}

fn set_up(cx: &Context, plan: Plan, progress: &dyn Fn(f64)) -> Result<Vec<String>> {
    let (hub, own) = match plan.server {
        Server::Public => (HubUrl::public(), None),
        Server::At(hub) => (hub, None),
        Server::Here { for_the_network } => {
            let own = hosting::start_on_a_free_port(cx.folder(), for_the_network)?;
            (HubUrl::parse(&own.base_url())?, Some(own))
        }
    };
    let invitation = own.as_ref().map(Hub::invite).or(plan.invitation);
    let setup = Setup { name: plan.name, hub, hosting: own.as_ref().map(Hub::address), pin: plan.pin, invitation };
    client::create_profile(cx, &setup, plan.taking_over.as_deref(), progress)
}

/// Everything lives in one temporary folder, which goes last.
fn run_demo(screen: Screen) -> Result<()> {
    let folder = tempfile::Builder::new().prefix("ocean-chat-demo-").tempdir()?;
    logging::init(folder.path().join(logging::CLIENT_FILE));
    let hub = Hub::start(Options {
        difficulty: Some(4),
        ..Options::new(hosting::folder(folder.path()), (Ipv4Addr::LOCALHOST, 0).into())
    })?;
    let demo = Demo::start(folder.path(), &HubUrl::parse(&hub.base_url())?)?;
    screen.chat(&demo.user, Launch { is_demo: true, ..Launch::default() })
}
