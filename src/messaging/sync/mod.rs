//! Moving mail between the store and the server: for as long as a client runs, or once for a command.
//!
//! Locks only keep processes from doing the same work. Correctness does not rest on them: a page is stored only
//! past the committed cursor, and the server drops a repeated `client_msg_id`.

mod backoff;
pub mod copies;
mod cursors;
pub mod fate;
pub mod link;
mod mailboxes;
pub mod poller;
pub mod sender;
mod turns;

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use link::Link;
use sender::{FlushMode, Sender};
use tokio::sync::oneshot;

use super::encryption::{self, Security};
use super::model::{Delivery, Message};
use super::{maintenance, presence};
use crate::error::{Error, ErrorCode, Result};
use crate::oceanbus::{Bus, OpenId, block_on};
use crate::profile::Context;

/// How often a running client looks for what no change signal announces, such as another program's change to the roster.
const TICK: Duration = Duration::from_secs(1);

/// Polls and sends in the background until it is dropped.
pub struct Online {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Online {
    fn drop(&mut self) {
        self.stop.take();
        if let Some(thread) = self.thread.take()
            && thread.join().is_err()
        {
            tracing::error!("the network thread panicked");
        }
    }
}

/// `wake` is called, and must not block, whenever the log, the link or the roster may have changed. It is lent the
/// network thread's context, for a quick read. `beside` runs on that thread for as long as mail moves.
pub fn go_online(
    cx: &Context,
    wake: impl Fn(&Context) + Send + 'static,
    beside: impl AsyncFnOnce(&Context) + Send + 'static,
) -> Result<Online> {
    cx.identity()?;
    let cx = cx.as_client().detach();
    let (stop, stopped) = oneshot::channel();
    let thread = std::thread::Builder::new().name("network".into()).spawn(move || {
        let cx = cx.attach();
        let wake = || wake(&cx);
        let ended = block_on(async {
            // Asking for a file in `run` makes the folder, which the relay needs.
            let _relay = match cx.run_file("bell") {
                Ok(_) => Some(cx.signal().relay()),
                Err(error) => {
                    tracing::warn!(%error, "changes in other processes will be noticed late");
                    None
                }
            };
            tokio::select! {
                biased;
                _ = stopped => Ok(()),
                ended = move_mail(&cx, beside) => ended,
                () = watch(&cx, &wake) => Ok(()),
            }
        });
        if let Err(error) = ended {
            link::publish_link(&cx, Link::Trouble(error.to_string()));
            wake();
        }
    })?;
    Ok(Online { stop: Some(stop), thread: Some(thread) })
}

/// Returns only if it cannot start.
async fn move_mail(cx: &Context, beside: impl AsyncFnOnce(&Context)) -> Result<()> {
    copies::wait_until_activated(cx).await;
    let bus = cx.bus()?;
    tokio::select! {
        biased;
        () = poller::run(cx, &bus) => {}
        () = Sender::new(cx, &bus).run() => {}
        () = beside(cx) => {}
    }
    Ok(())
}

async fn watch(cx: &Context, wake: &impl Fn()) {
    let signal = cx.signal();
    let roster = cx.roster_file();
    let mut changes = signal.listen();
    let mut ticks = tokio::time::interval(TICK);
    ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let look = || (signal.last_rung(), roster.read(), roster.trouble().is_some());
    let mut seen = look();
    wake();
    loop {
        tokio::select! {
            _ = changes.changed() => wake(),
            _ = ticks.tick() => {
                maintenance::run_maintenance(cx);
                if link::is_caught_up(cx) {
                    maintenance::queue_receipts_and_repairs(cx);
                }
                let now = look();
                if now.0 != seen.0 || !Arc::ptr_eq(&now.1, &seen.1) || now.2 != seen.2 {
                    seen = now;
                    signal.ring_here();
                }
            }
        }
    }
}

/// Sends the outbox, trying for a few seconds at most, and brings the message's delivery up to date.
/// Returns why it still waits, if it does and the reason is known.
pub fn deliver(cx: &Context, message: &mut Message) -> Result<Option<Error>> {
    let cx = &cx.as_client();
    let bus = cx.bus()?;
    let held_up = block_on(async {
        let send = || Sender::new(cx, &bus).flush(FlushMode::Deliver(message));
        let mut held_up = send().await?;
        // A card that it waits for may be in the mailbox, or on the hub by now.
        let mut without_card = held_recipients(cx, message)?;
        without_card.retain(|(_, security)| *security == Security::AwaitingCard);
        if held_up.is_none() && !without_card.is_empty() {
            poller::fetch_once(cx, &bus).await?;
            for (address, _) in &without_card {
                encryption::exchange_cards(cx, &bus, Some(address)).await?;
            }
            maintenance::queue_receipts_and_repairs(cx);
            held_up = send().await?;
        }
        Ok(held_up)
    })?;
    cx.read(|db| {
        if let Some(stored) = db.message(message.position)? {
            message.protection = stored.protection;
            message.reach = stored.reach;
        }
        message.delivery = db.delivery(message)?;
        Ok(())
    })?;
    finish_exchange(cx, &bus)?;
    if held_up.is_some() || message.delivery != Delivery::Queued {
        return Ok(held_up);
    }
    let held = held_recipients(cx, message)?.pop();
    Ok(held.map(|(address, security)| Error::unavailable(security.advice(&cx.person_reached_at(&address)))))
}

/// Those for whom the message waits because of their keys.
fn held_recipients(cx: &Context, message: &Message) -> Result<Vec<(OpenId, Security)>> {
    let mut held = Vec::new();
    for address in cx.read(|db| db.waiting_recipients(message))? {
        let security = encryption::security(cx, &address)?;
        if security.holds_outbox() {
            held.push((address, security));
        }
    }
    Ok(held)
}

/// Sends the outbox, for a command that has queued an update. Fails with [`crate::error::ErrorCode::Queued`] if the
/// server has not taken it.
pub fn deliver_updates(cx: &Context) -> Result<()> {
    let bus = cx.bus()?;
    let held_up = block_on(Sender::new(cx, &bus).flush(FlushMode::Flush))?;
    finish_exchange(cx, &bus)?;
    match held_up {
        Some(reason) => Err(Error::new(ErrorCode::Queued, phrase!("revise.queued")).and(reason.to_string())),
        None => Ok(()),
    }
}

/// For a command that has just read the mailbox, and has then let something go that waited for the user.
pub fn send_what_is_owed(cx: &Context) -> Result<()> {
    let bus = cx.bus()?;
    maintenance::queue_receipts_and_repairs(cx);
    let held_up = block_on(Sender::new(cx, &bus).flush(FlushMode::Flush))?;
    held_up.map_or(Ok(()), Err)
}

/// For a command that has just shown the user their mail. It asks nothing of the server unless a receipt is due.
pub fn send_read_receipts(cx: &Context) -> Result<()> {
    if !presence::queue_read_receipts(cx)? {
        return Ok(());
    }
    let bus = cx.bus()?;
    let held_up = block_on(Sender::new(cx, &bus).flush(FlushMode::Flush))?;
    held_up.map_or(Ok(()), Err)
}

/// Sends the outbox and fetches all waiting mail, or waits for the process that polls to do so.
pub fn exchange_mail(cx: &Context) -> Result<()> {
    let cx = &cx.as_client();
    let bus = cx.bus()?;
    let fetched = block_on(async {
        let send = || Sender::new(cx, &bus).flush(FlushMode::Flush);
        let held_up = send().await?;
        poller::fetch_once(cx, &bus).await?;
        maintenance::run_protocol_upkeep(cx);
        maintenance::queue_receipts_and_repairs(cx);
        // What came in may have queued automatic answers.
        if held_up.is_none() {
            send().await?;
        }
        Ok(())
    });
    finish_exchange(cx, &bus)?;
    fetched
}

fn finish_exchange(cx: &Context, bus: &Bus) -> Result<()> {
    maintenance::run_maintenance(cx);
    cx.note_announcements(bus)
}

/// After the server has refused `key`: whether another process has renewed it since.
fn key_was_renewed(cx: &Context, key: &str) -> bool {
    // An identity that cannot be read holds no new key, and whatever needs it next reports that.
    cx.reload_identity().ok().flatten().is_some_and(|identity| identity.api_key != key)
}
