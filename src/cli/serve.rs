//! `serve`: a running client whose front end is the gateway.

use std::net::SocketAddr;

use serde::Serialize;

use super::{Cli, hosting, parsing};
use crate::error::Result;
use crate::gateway::Gateway;
use crate::messaging::Link;
use crate::{agents, client, messaging};

#[derive(clap::Args)]
pub struct Serve {
    #[arg(long, value_name = "ADDR", value_parser = parsing::socket_address)]
    listen: Option<SocketAddr>,
}

#[derive(Serialize)]
struct Listening {
    url: String,
}

impl Cli {
    pub(super) fn serve(&self, serve: &Serve) -> Result<()> {
        let cx = &self.cx;
        let console = self.console;
        let _hub = self.prepare_server()?;
        let mut changes = client::watch_changes(cx);
        let mut warned = messaging::last_event(cx)?;
        let mut link = Link::Online;
        let mut notified = warned;
        let _tasks = client::start_all_background_tasks(cx, || (), move |warning| console.warn(&warning))?;
        let gateway = Gateway::start(cx, serve.listen.unwrap_or(cx.settings().gateway.listen))?;
        hosting::until_a_stop_signal(async {
            console.result(|| Listening { url: gateway.url() }, || [tr!("serve.listening", url = gateway.url())])?;
            console.warn_if(gateway.warning());
            if agents::tokens(cx)?.is_empty() {
                console.note(&tr!("serve.needs_token"));
            }
            let mut is_failing = false;
            while changes.changed().await.is_ok() {
                let shown = self.show_warnings_and_notifications(&mut warned, &mut notified);
                // Clients hear of a failing database from their own requests, and it may pass.
                if let Err(error) = &shown
                    && !is_failing
                {
                    tracing::warn!(%error, "the event log could not be read");
                }
                is_failing = shown.is_err();
                self.show_link_change(&mut link);
            }
            Ok(())
        })
    }

    fn show_warnings_and_notifications(&self, warned: &mut i64, notified: &mut i64) -> Result<()> {
        self.show_warnings_after(warned)?;
        for words in client::notifications_after(&self.cx, notified)? {
            self.console.note(&words);
        }
        Ok(())
    }
}
