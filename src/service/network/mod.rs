//! Moving mail between the store and the server: for as long as a client runs, or once for a command.
//!
//! Locks only keep processes from doing the same work. Correctness does not rest on them: a page is stored only
//! past the committed cursor, and the server drops a repeated `client_msg_id`.

mod backoff;
mod copies;
mod courier;
mod cursors;
mod inquiry;
mod link;
mod mailboxes;
mod poller;
mod seat;

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use tokio::sync::oneshot;

pub use crate::bus::{block_on, explain};
#[cfg(test)]
pub use courier::record_refusal;
pub(super) use inquiry::Inquiry;
pub use link::Link;
pub(super) use seat::{HEARTBEAT, Seat};

use super::Service;
use crate::chat::Message;
use crate::error::{Error, Result};
use courier::{Courier, Errand};

/// How often a running client looks for what no bell announces, such as another program's change to the roster.
const GLANCE: Duration = Duration::from_secs(1);

/// Polls and sends in the background until it is dropped.
pub struct Online {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Online {
    fn drop(&mut self) {
        self.stop.take();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Service {
    /// `wake` is called, and must not block, whenever the log, the link or the roster may have changed.
    pub fn go_online(&self, wake: impl Fn() + Send + 'static) -> Result<Online> {
        self.go_online_with(move |_| wake())
    }

    /// `wake` is lent the network thread's handle, for a quick read.
    pub(super) fn go_online_with(&self, wake: impl Fn(&Self) + Send + 'static) -> Result<Online> {
        self.identity()?;
        // Mail comes of its sender, and not of whatever made this process start.
        let service = self.acting_as(crate::chat::Caller { cause: None, ..self.caller.clone() }).detach();
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().name("network".into()).spawn(move || {
            let service = service.attach();
            let wake = || wake(&service);
            let ended = block_on(async {
                let _relay = service.run_file("bell").map(|_| service.profile.bell.relay());
                tokio::select! {
                    biased;
                    _ = stopped => Ok(()),
                    ended = service.move_mail() => ended,
                    () = service.watch(&wake) => Ok(()),
                }
            });
            if let Err(error) = ended {
                service.publish_link(Link::Trouble(error.to_string()), 0);
                wake();
            }
        })?;
        Ok(Online { stop: Some(stop), thread: Some(thread) })
    }

    /// Returns only if it cannot start.
    async fn move_mail(&self) -> Result<()> {
        self.wait_until_activated().await;
        let bus = self.bus()?;
        tokio::select! {
            biased;
            () = poller::run(self, &bus) => {}
            () = Courier::new(self, &bus).run() => {}
            () = self.keep_listed() => {}
        }
        Ok(())
    }

    async fn watch(&self, wake: &impl Fn()) {
        let bell = &self.profile.bell;
        let roster = &self.profile.roster;
        let mut rings = bell.listen();
        let mut glances = tokio::time::interval(GLANCE);
        glances.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let look = || (bell.last_rung(), roster.read(), roster.trouble().is_some());
        let mut seen = look();
        wake();
        loop {
            tokio::select! {
                _ = rings.changed() => wake(),
                _ = glances.tick() => {

                    self.do_chores();
                    let now = look();
                    if now.0 != seen.0 || !Arc::ptr_eq(&now.1, &seen.1) || now.2 != seen.2 {
                        seen = now;
                        bell.ring_here();
                    }
                }
            }
        }
    }

    /// Sends the outbox, trying for a few seconds at most, and brings the message's delivery up to date.
    /// Returns why it still waits, if it does and the reason is known.
    pub fn deliver(&self, message: &mut Message) -> Result<Option<Error>> {
        let bus = self.bus()?;
        let held_up = block_on(Courier::new(self, &bus).run_errand(Errand::Deliver(message)))?;
        message.delivery = self.read(|db| db.delivery(message))?;
        self.finish_errand(&bus)?;
        Ok(held_up)
    }

    /// Sends the outbox and fetches all waiting mail, or waits for the process that polls to do so.
    pub fn exchange_mail(&self) -> Result<()> {
        let bus = self.bus()?;
        let fetched = block_on(async {
            let send = || Courier::new(self, &bus).run_errand(Errand::Flush);
            let held_up = send().await?;
            poller::fetch_once(self, &bus).await?;
            self.let_time_pass();
            // What came in may have queued automatic answers.
            if held_up.is_none() { send().await.map(drop) } else { Ok(()) }
        });
        self.finish_errand(&bus).and(fetched)
    }

    fn finish_errand(&self, bus: &crate::bus::Bus) -> Result<()> {
        self.do_chores();
        self.pass_on_deprecation(bus)
    }

    /// After the server has refused `key`: whether another process has renewed it since.
    fn key_was_renewed(&self, key: &str) -> bool {
        self.reload_identity().ok().flatten().is_some_and(|identity| identity.api_key != key)
    }
}
