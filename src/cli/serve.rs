//! `serve`: a running client whose front end is the gateway.

use std::net::SocketAddr;

use serde_json::json;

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

impl Cli {
    pub(super) fn serve(&self, serve: &Serve) -> Result<()> {
        let cx = &self.cx;
        let console = self.console;
        let _hub = self.prepare_server()?;
        let mut rings = client::rings(cx);
        let mut warned = messaging::last_event(cx)?;
        let mut link = Link::Online;
        let mut notified = warned;
        let _duties = client::start_all_background_tasks(cx, || (), move |warning| console.warn(&warning))?;
        let gateway = Gateway::start(cx, serve.listen.unwrap_or(cx.settings().gateway.listen))?;
        hosting::until_a_stop_signal(async {
            console.result(|| json!({ "url": gateway.url() }), || [tr!("serve.listening", url = gateway.url())])?;
            console.warn_if(gateway.warning());
            if agents::tokens(cx)?.is_empty() {
                console.note(&tr!("serve.needs_token"));
            }
            while rings.changed().await.is_ok() {
                // Clients hear of a failing database from their own requests, and it may pass.
                let _ = self.show_warnings_after(&mut warned);
                for words in client::notifications_after(cx, &mut notified).iter().flatten() {
                    console.note(words);
                }
                self.show_link_change(&mut link);
            }
            Ok(())
        })
    }
}
