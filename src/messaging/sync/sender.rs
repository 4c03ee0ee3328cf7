//! Handing the outbox to the server: in order for each recipient, and no recipient waiting on another.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::task::JoinSet;

use super::backoff::Backoff;
use super::link;
use super::link::Link;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging::encryption::{self, CardsAnswer, Request, Transmission};
use crate::messaging::model::{Delivery, Message, Position};
use crate::messaging::protocol;
use crate::messaging::store::outbox::{Handling, OutboxRow};
use crate::oceanbus::{Bus, BusError, Failure, OpenId, explain};
use crate::profile::database::{Db, Pause, StateKey};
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

/// A recipient whose row is on its way, or has failed and waits for another try.
struct Attempt {
    backoff: Backoff,
    /// `None` while the request is out.
    again_at: Option<Instant>,
}

struct Answer {
    row: OutboxRow,
    key: String,
    reply: Reply,
}

enum Reply {
    Sent(Transmission, std::result::Result<(), BusError>),
    Cards(std::result::Result<CardsAnswer, BusError>),
}

pub struct Sender<'a> {
    cx: &'a Context,
    bus: &'a Bus,
    changes: watch::Receiver<()>,
    /// Held only while requests are out.
    leader_lock: Option<LeaderLock>,
    requests: JoinSet<Answer>,
    attempts: HashMap<OpenId, Attempt>,
    refused_key: Option<String>,
    last_error: Option<BusError>,
    /// For each recipient, the row for which the hub has just been asked about cards.
    looked_up: HashMap<OpenId, String>,
    /// When a request last succeeded. One row may take hundreds.
    succeeded_at: Instant,
}

impl<'a> Sender<'a> {
    pub fn new(cx: &'a Context, bus: &'a Bus) -> Self {
        Self {
            cx,
            bus,
            changes: cx.signal().listen(),
            leader_lock: None,
            requests: JoinSet::new(),
            attempts: HashMap::new(),
            refused_key: None,
            last_error: None,
            looked_up: HashMap::new(),
            succeeded_at: Instant::now(),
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
                    self.attempts.retain(|_, attempt| attempt.again_at.is_none());
                    self.refused_key = None;
                }
                was_online = online;
            }
            let turn = async {
                let next = self.dispatch(&self.cx.read(|db| db.next_rows())?)?;
                self.collect(next.unwrap_or(Duration::MAX)).await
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
        let mut heads = Vec::new();
        let mut progress = Instant::now();
        loop {
            let rows = self.cx.read(|db| db.next_rows())?;
            if rows.is_empty() {
                return Ok(None);
            }
            progress = progress.max(self.succeeded_at);
            let now_heads: Vec<String> = rows.iter().map(|row| row.client_msg_id.clone()).collect();
            if heads.iter().any(|head| !now_heads.contains(head)) {
                progress = Instant::now();
            }
            heads = now_heads;
            let own = match mode {
                FlushMode::Deliver(message) => Some(self.cx.read(|db| db.waiting_recipients(message))?),
                FlushMode::Flush => None,
            };
            let awaited = |to: &OpenId| own.as_ref().is_none_or(|recipients| recipients.contains(to));
            let timeout = if rows.iter().any(|row| awaited(&row.to)) { FLUSH_TIMEOUT } else { OTHER_MAIL_TIMEOUT };
            let hopeless = matches!(self.last_error, Some(BusError::Unreachable(_)));
            let left = if hopeless { None } else { timeout.checked_sub(progress.elapsed()) };
            let next = if left.is_some() { self.dispatch(&rows)? } else { None };
            let answer_awaited = self.attempts.iter().any(|(to, attempt)| attempt.again_at.is_none() && awaited(to));
            let worth_waiting =
                left.is_some_and(|left| !self.requests.is_empty() || next.is_some_and(|next| next < left));
            if !answer_awaited && !worth_waiting {
                let hub = &self.cx.identity()?.hub;
                return Ok(self.last_error.as_ref().map(|error| explain(hub, error)));
            }
            self.collect(next.into_iter().chain(left).min().unwrap_or(HEARTBEAT)).await?;
        }
    }

    /// Starts the requests that are due. Returns how soon another may be, if that is a matter of time.
    fn dispatch(&mut self, rows: &[OutboxRow]) -> Result<Option<Duration>> {
        let next = self.start_requests(rows);
        self.leader_lock.take_if(|lock| self.requests.is_empty() || !lock.keep());
        next
    }

    fn start_requests(&mut self, rows: &[OutboxRow]) -> Result<Option<Duration>> {
        self.attempts.retain(|to, attempt| attempt.again_at.is_none() || rows.iter().any(|row| row.to == *to));
        if rows.is_empty() || self.refused_key.as_ref().is_some_and(|key| !super::key_was_renewed(self.cx, key)) {
            return Ok(None);
        }
        if let Some(wait) = self.cx.read(|db| db.pause_left(Pause::Sending))? {
            self.last_error = Some(BusError::RateLimited(wait));
            return Ok(Some(wait));
        }
        let now = Instant::now();
        let key = self.cx.identity()?.api_key.clone();
        let due_at = |row: &OutboxRow| self.attempts.get(&row.to).map_or(Some(now), |attempt| attempt.again_at);
        let mut next = rows.iter().filter_map(due_at).filter(|at| *at > now).min().map(|at| at - now);
        let mut due: Vec<&OutboxRow> = rows.iter().filter(|row| due_at(row).is_some_and(|at| at <= now)).collect();
        if !due.is_empty() && self.leader_lock.is_none() {
            self.leader_lock = LeaderLock::take(self.cx, LOCK)?;
            if self.leader_lock.is_none() {
                return Ok(Some(LOCK_RETRY));
            }
            // The last holder may have sent these since they were read.
            let fresh = self.cx.read(|db| db.next_rows())?;
            return self.start_requests(&fresh);
        }
        due.sort_by_key(|row| self.attempts.contains_key(&row.to));
        for row in due.into_iter().take(RECIPIENTS_AT_ONCE.saturating_sub(self.requests.len())).cloned() {
            let has_asked_hub = self.looked_up.remove(&row.to).is_some_and(|id| id == row.client_msg_id);
            let Some(request) = encryption::prepare(self.cx, &row, has_asked_hub)? else {
                next = Some(Duration::ZERO);
                continue;
            };
            let attempt = self.attempts.entry(row.to.clone());
            attempt.or_insert_with(|| Attempt { backoff: Backoff::default(), again_at: None }).again_at = None;
            let bus = self.bus.with_key(&key);
            let key = key.clone();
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
        }
        Ok(next)
    }

    /// Waits for an answer, a change or the time, and stores the answer if that is what came.
    async fn collect(&mut self, longest: Duration) -> Result<()> {
        let longest = if self.requests.is_empty() { longest } else { longest.min(HEARTBEAT) };
        tokio::select! {
            biased;
            Some(Ok(answer)) = self.requests.join_next() => self.settle_with_others(answer).await,
            _ = tokio::time::timeout(longest, self.changes.changed()) => Ok(()),
        }
    }

    /// The answers that are in share one commit, or a message to a group would wait for the disk once for each member.
    async fn settle_with_others(&mut self, first: Answer) -> Result<()> {
        let cx = self.cx;
        if self.requests.is_empty() {
            return self.settle(cx, first);
        }
        tokio::task::yield_now().await;
        let mut answers = vec![first];
        answers.extend(std::iter::from_fn(|| self.requests.try_join_next()).flatten());
        let joined = cx.begin(None);
        let mut outcome = Ok(());
        // Each has to be settled, or its recipient would wait for ever.
        for answer in answers {
            outcome = outcome.and(self.settle(&joined, answer));
        }
        joined.commit()?;
        outcome
    }

    fn settle(&mut self, cx: &Context, Answer { row, key, reply }: Answer) -> Result<()> {
        let mut backoff = self.attempts.remove(&row.to).map(|attempt| attempt.backoff).unwrap_or_default();
        cx.note_announcements(self.bus)?;
        let error = match &reply {
            Reply::Sent(_, result) => result.as_ref().err().cloned(),
            Reply::Cards(result) => result.as_ref().err().cloned(),
        };
        if let Some(error) = &error
            && backoff.failures == 0
        {
            tracing::warn!("sending {} failed: {}", row.client_msg_id, error.redacted());
        }
        self.last_error = error.clone().filter(|error| !matches!(error, BusError::Refused(_)));
        match reply {
            Reply::Sent(transmission, Ok(())) => {
                for attempt in self.attempts.values_mut() {
                    attempt.backoff = Backoff::default();
                }
                self.succeeded_at = Instant::now();
                cx.write(|db| mark_sent(cx, db, &db.refreshed(row.clone())?, &transmission))?;
            }
            Reply::Sent(transmission, Err(BusError::Refused(failure))) => cx.write(|db| {
                let is_dealt_with = encryption::note_refused(db, &row, &transmission, &failure)?;
                if is_dealt_with { Ok(()) } else { record_refusal(cx, db, &db.refreshed(row.clone())?, &failure) }
            })?,
            Reply::Cards(Ok(answer)) => {
                answer.store(cx)?;
                self.looked_up.insert(row.to.clone(), row.client_msg_id);
                // The send that follows may be what keeps failing.
                self.attempts.insert(row.to.clone(), Attempt { backoff, again_at: Some(Instant::now()) });
                return Ok(());
            }
            Reply::Sent(..) | Reply::Cards(_) => {}
        }
        match error {
            None | Some(BusError::Refused(_)) => {}
            Some(BusError::KeyRefused) => {
                self.refused_key = Some(key);
                // A poller that is waiting for mail would not notice for a while, and it is the one that tells the user.
                link::request_fresh_mail(cx)?;
            }
            Some(BusError::RateLimited(wait)) => {
                cx.write(|db| db.pause(Pause::Sending, wait))?;
            }
            Some(BusError::Unreachable(_) | BusError::Unknown(_)) => {
                let now = Instant::now();
                let again_at = Some(now + backoff.after_failure(now));
                self.attempts.insert(row.to, Attempt { backoff, again_at });
            }
        }
        Ok(())
    }
}

fn mark_sent(cx: &Context, db: &Db, row: &OutboxRow, transmission: &Transmission) -> Result<()> {
    if row.from != cx.identity()?.openid {
        // Answers will come to this address, even after the roster has dropped it.
        db.stamp(StateKey::WrittenFromAt(row.from.as_str()))?;
    }
    if !encryption::note_taken(cx, db, row, transmission)? || row.handling == Handling::Upkeep || row.is_aside() {
        return Ok(());
    }
    match row.message.filter(|_| row.handling == Handling::Sealed) {
        Some(position) => log_fate(cx, db, position),
        None => db.log(Event::MessageSent.about(&row.to, row.message)),
    }
}

/// Says how a message has fared, once none of its rows is on its way.
fn log_fate(cx: &Context, db: &Db, position: Position) -> Result<()> {
    if db.is_on_its_way(position)? {
        return Ok(());
    }
    let Some(message) = db.message(position)? else { return Ok(()) };
    let Delivery::Failed(failure) = &message.delivery else { return db.log(Event::MessageSent.caused_by(&message)) };
    if let Some(protocol) = protocol::of(&message) {
        protocol.refused(cx, db, &message)?;
    }
    db.log(Event::MessageFailed(failure.into()).caused_by(&message))
}

pub fn record_refusal(cx: &Context, db: &Db, row: &OutboxRow, failure: &Failure) -> Result<()> {
    let own_address = &cx.identity()?.openid;
    if *failure == Failure::WrongSender && row.from != *own_address {
        // The roster's `myOpenId` belongs to another identity that shares the file.
        db.stamp(StateKey::ForeignAddress(row.from.as_str()))?;
        return db.replace_sender(&row.from, own_address);
    }
    if row.is_aside() {
        db.dequeue(&row.client_msg_id)?;
        return Ok(());
    }
    db.set_failure(&row.client_msg_id, failure)?;
    if let Some(position) = row.message {
        return log_fate(cx, db, position);
    }
    db.log(Event::MessageFailed(failure.into()).about(&row.to, row.message))
}
