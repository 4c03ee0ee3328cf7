//! `serve`: a running client whose front end is the gateway.

use std::net::SocketAddr;

use serde_json::json;

use super::{Context, hosting, parsing};
use crate::error::Result;
use crate::gateway::Gateway;
use crate::service::Link;

#[derive(clap::Args)]
pub struct Serve {
    #[arg(long, value_name = "ADDR", value_parser = parsing::socket_address)]
    listen: Option<SocketAddr>,
}

impl Context {
    pub(super) fn serve(&self, serve: &Serve) -> Result<()> {
        let service = &self.service;
        let console = self.console;
        let _hub = self.prepare_server()?;
        let mut rings = service.rings();
        let mut warned = service.last_event()?;
        let mut link = Link::Online;
        let mut notified = warned;
        let _duties = service.take_up_all_duties(|| (), move |warning| console.warn(&warning))?;
        let gateway = Gateway::start(service, serve.listen.unwrap_or(service.settings().gateway.listen))?;
        hosting::until_a_stop_signal(async {
            console.result(|| json!({ "url": gateway.url() }), || [tr!("serve.listening", url = gateway.url())])?;
            console.warn_if(gateway.warning());
            if service.tokens()?.is_empty() {
                console.note(&tr!("serve.needs_token"));
            }
            while rings.changed().await.is_ok() {
                // Clients hear of a failing database from their own requests, and it may pass.
                let _ = self.show_warnings_after(&mut warned);
                for words in service.notifications_after(&mut notified).iter().flatten() {
                    console.note(words);
                }
                self.show_link_change(&mut link);
            }
            Ok(())
        })
    }
}
