//! Handing the outbox to the server: in order for each recipient, and no recipient waiting on another.

mod answers;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use answers::{Answer, Reply};
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::link;
use super::link::Link;
use super::turns::Turns;
use crate::error::{Error, Result};
use crate::messaging::encryption::{self, Request};
use crate::messaging::model::Message;
use crate::messaging::store::heads::Head;
use crate::oceanbus::{Bus, BusError, OpenId, explain};
use crate::profile::database::Pause;
use crate::profile::{Context, HEARTBEAT, LeaderLock};

/// Earlier versions take the lock under this name too.
const LOCK: &str = "courier";
const RECIPIENTS_AT_ONCE: usize = 32;
/// How soon to look again while another process is sending.
const LOCK_RETRY: Duration = Duration::from_millis(3);
/// How long a command keeps trying without getting anywhere. Long enough to outlast a suspended sender's lock.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(4);
/// The same, for other people's mail once the command's own has gone.
const OTHER_MAIL_TIMEOUT: Duration = Duration::from_millis(300);

/// What a command stays for.
#[derive(Clone, Copy)]
pub enum FlushMode<'a> {
    Deliver(&'a Message),
    Flush,
}

pub struct Sender<'a> {
    cx: &'a Context,
    bus: &'a Bus,
    changes: watch::Receiver<()>,
    /// Held only while requests are out.
    leader_lock: Option<LeaderLock>,
    requests: JoinSet<Answer>,
    turns: Turns,
    refused_key: Option<String>,
    last_error: Option<BusError>,
    /// For each recipient, the row for which the hub has just been asked about cards.
    looked_up: HashMap<OpenId, String>,
    /// When a row last left the outbox or a request succeeded. One row may take hundreds.
    progress_at: Instant,
}

impl<'a> Sender<'a> {
    pub fn new(cx: &'a Context, bus: &'a Bus) -> Self {
        Self {
            cx,
            bus,
            changes: cx.signal().listen(),
            leader_lock: None,
            requests: JoinSet::new(),
            turns: Turns::default(),
            refused_key: None,
            last_error: None,
            looked_up: HashMap::new(),
            progress_at: Instant::now(),
        }
    }

    /// Sends whatever any process queues. Never returns.
    pub async fn run(mut self) {
        let mut was_online = false;
        let mut last_trouble = None;
        loop {
            if self.last_error.is_some() {
                // The poller getting through again is a success too, and ends every wait.
                let online = link::link(self.cx) == Link::Online;
                if online && !was_online {
                    self.turns.end_waits();
                    self.refused_key = None;
                }
                was_online = online;
            }
            let turn = async {
                let put_off = self.read_outbox_if_due()?;
                let next = self.dispatch()?;
                self.collect(next.into_iter().chain(put_off).min().unwrap_or(Duration::MAX)).await
            };
            let trouble = turn.await.err();
            if let Some(error) = &trouble {
                if trouble != last_trouble {
                    tracing::warn!(%error, "sending is held up");
                }
                tokio::time::sleep(HEARTBEAT).await;
            }
            last_trouble = trouble;
        }
    }

    /// Sends for as long as that gets anywhere. Returns what held the rest up.
    pub async fn flush(mut self, mode: FlushMode<'_>) -> Result<Option<Error>> {
        loop {
            let put_off = self.read_outbox_if_due()?;
            if self.turns.is_empty() && put_off.is_none() {
                return Ok(None);
            }
            let own = match mode {
                FlushMode::Deliver(message) => Some(self.cx.read(|db| db.waiting_recipients(message))?),
                FlushMode::Flush => None,
            };
            let is_own_waiting = own.as_ref().is_none_or(|own| own.iter().any(|to| self.turns.has_row_for(to)));
            let timeout = if is_own_waiting { FLUSH_TIMEOUT } else { OTHER_MAIL_TIMEOUT };
            let hopeless = matches!(self.last_error, Some(BusError::Unreachable(_)));
            let left = if hopeless { None } else { timeout.checked_sub(self.progress_at.elapsed()) };
            let next = if left.is_some() { self.dispatch()? } else { None };
            let answer_awaited = match &own {
                Some(own) => own.iter().any(|to| self.turns.is_out(to)),
                None => !self.requests.is_empty(),
            };
            let worth_waiting =
                left.is_some_and(|left| !self.requests.is_empty() || next.is_some_and(|next| next < left));
            if answer_awaited || worth_waiting {
                self.collect(next.into_iter().chain(left).chain(put_off).min().unwrap_or(HEARTBEAT)).await?;
            } else if put_off.is_some() {
                // Only a fresh reading shows that there is no more to do.
                self.turns.expire();
            } else {
                let hub = &self.cx.identity()?.hub;
                return Ok(self.last_error.as_ref().map(|error| explain(hub, error)));
            }
        }
    }

    /// Returns for how long the reading is put off, if it is.
    fn read_outbox_if_due(&mut self) -> Result<Option<Duration>> {
        let put_off = self.turns.fresh_for(Instant::now());
        if put_off.is_none() && self.turns.renew(self.cx.read(|db| db.outbox_heads())?, Instant::now()) {
            self.progress_at = Instant::now();
        }
        Ok(put_off)
    }

    /// Starts the requests that are due. Returns how soon another may be, if that is a matter of time.
    fn dispatch(&mut self) -> Result<Option<Duration>> {
        let next = self.start_requests();
        self.leader_lock.take_if(|lock| self.requests.is_empty() || !lock.keep());
        next
    }

    fn start_requests(&mut self) -> Result<Option<Duration>> {
        if self.turns.is_empty() || self.refused_key.as_ref().is_some_and(|key| !super::key_was_renewed(self.cx, key)) {
            return Ok(None);
        }
        if let Some(wait) = self.cx.read(|db| db.pause_left(Pause::Sending))? {
            self.last_error = Some(BusError::RateLimited(wait));
            return Ok(Some(wait));
        }
        if self.turns.is_anyone_due() && self.leader_lock.is_none() {
            self.leader_lock = LeaderLock::take(self.cx, LOCK)?;
            if self.leader_lock.is_none() {
                return Ok(Some(LOCK_RETRY));
            }
        }
        let mut has_changed = false;
        for _ in self.requests.len()..RECIPIENTS_AT_ONCE {
            let Some(head) = self.turns.take_next() else { break };
            has_changed |= !self.start_request(head)?;
        }
        Ok(if has_changed { Some(Duration::ZERO) } else { self.turns.retry_in(Instant::now()) })
    }

    /// Returns false if it has found the outbox changed, or has changed it, and sent nothing.
    fn start_request(&mut self, head: Head) -> Result<bool> {
        // The last holder of the lock may have sent the head since it was read.
        let Some(row) = self.cx.read(|db| db.next_row(&head))? else { return Ok(false) };
        let has_asked_hub = self.looked_up.remove(&row.to).is_some_and(|id| id == row.client_msg_id);
        let Some(request) = encryption::prepare(self.cx, &row, has_asked_hub)? else {
            self.turns.rejoin(head);
            return Ok(false);
        };
        let key = self.cx.identity()?.api_key.clone();
        let bus = self.bus.with_key(&key);
        self.turns.begin(&row.to);
        self.requests.spawn(async move {
            let reply = match request {
                Request::Send(it) => {
                    let result = bus.send(&row.from, &row.to, &it.client_msg_id, &it.content).await;
                    Reply::Sent(it, result)
                }
                Request::Cards(request) => Reply::Cards(request.run(&bus).await),
            };
            Answer { row, key, reply }
        });
        Ok(true)
    }
}
