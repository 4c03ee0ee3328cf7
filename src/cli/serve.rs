//! `serve`: a running client whose front end is the gateway.

use std::collections::HashSet;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Cli, hosting, parsing};
use crate::error::Result;
use crate::gateway::Gateway;
use crate::messaging::Link;
use crate::{agents, client, messaging};

/// What waits is listed anew after a change, but under a flood this seldom, and for a twentieth of the time at most.
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);
const PAUSE_PER_LISTING: u32 = 20;
/// A listing that was slow only once, as behind a full pipe, must not hold up the next for minutes.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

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
            let follow_the_log = async {
                let mut is_failing = false;
                while changes.changed().await.is_ok() {
                    let shown = self.show_warnings_and_notifications(&mut warned, &mut notified);
                    log_first_failure(shown, &mut is_failing);
                    self.show_link_change(&mut link);
                }
            };
            tokio::join!(follow_the_log, self.follow_what_waits());
            Ok(())
        })
    }

    async fn follow_what_waits(&self) {
        let mut changes = client::watch_changes(&self.cx);
        let mut told = HashSet::new();
        let mut is_failing = false;
        loop {
            let started = Instant::now();
            let shown = self.warn_of_changed_keys().and_then(|()| self.show_newly_waiting(&mut told));
            log_first_failure(shown, &mut is_failing);
            tokio::time::sleep((started.elapsed() * PAUSE_PER_LISTING).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)).await;
            if changes.changed().await.is_err() {
                return;
            }
        }
    }

    fn show_warnings_and_notifications(&self, warned: &mut i64, notified: &mut i64) -> Result<()> {
        self.show_warnings_after(warned)?;
        for words in client::notifications_after(&self.cx, notified)? {
            self.console.note(&words);
        }
        Ok(())
    }
}

/// Clients hear of a failing database from their own requests, and it may pass.
fn log_first_failure(outcome: Result<()>, is_failing: &mut bool) {
    if let Err(error) = &outcome
        && !*is_failing
    {
        tracing::warn!(%error, "the history could not be read");
    }
    *is_failing = outcome.is_err();
}
