//! Handing the outbox to the server: in order for each recipient, and no recipient waiting on another.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::json;
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::backoff::Backoff;
use super::seat::{HEARTBEAT, Seat};
use super::{Link, explain};
use crate::bus::{Bus, BusError};
use crate::chat::{Delivery, Event, Failure, Message, event};
use crate::error::{Error, Result};
use crate::service::Service;
use crate::store::{Db, Fact, Parcel, Pause};
use crate::wire::OpenId;

const JOB: &str = "courier";
const RECIPIENTS_AT_ONCE: usize = 32;
/// How soon to look again while another process is sending.
const TURN: Duration = Duration::from_millis(3);
/// How long a command keeps trying without getting anywhere. Long enough to outlast a suspended sender's seat.
const PATIENCE: Duration = Duration::from_secs(4);
/// The same, for other people's mail once the command's own has gone.
const COURTESY: Duration = Duration::from_millis(300);

/// What a command stays for.
#[derive(Clone, Copy)]
pub enum Errand<'a> {
    Deliver(&'a Message),
    Flush,
}

/// A recipient whose parcel is on its way, or has failed and waits for another try.
struct Attempt {
    backoff: Backoff,
    /// `None` while the request is out.
    again_at: Option<Instant>,
}

struct Answer {
    parcel: Parcel,
    key: String,
    result: std::result::Result<(), BusError>,
}

pub struct Courier<'a> {
    service: &'a Service,
    bus: &'a Bus,
    rings: watch::Receiver<()>,
    /// Held only while requests are out.
    seat: Option<Seat>,
    requests: JoinSet<Answer>,
    attempts: HashMap<OpenId, Attempt>,
    refused_key: Option<String>,
    last_error: Option<BusError>,
}

impl<'a> Courier<'a> {
    pub fn new(service: &'a Service, bus: &'a Bus) -> Self {
        let rings = service.profile.bell.listen();
        let requests = JoinSet::new();
        let attempts = HashMap::new();
        Self { service, bus, rings, seat: None, requests, attempts, refused_key: None, last_error: None }
    }

    /// Sends whatever any process queues. Never returns.
    pub async fn run(mut self) {
        let mut was_online = false;
        loop {
            if self.last_error.is_some() {
                // The poller getting through again is a success too, and ends every wait.
                let online = self.service.link() == Link::Online;
                if !std::mem::replace(&mut was_online, online) && online {
                    self.attempts.retain(|_, attempt| attempt.again_at.is_none());
                    self.refused_key = None;
                }
            }
            let turn = async {
                let next = self.dispatch(&self.service.read(|db| db.next_parcels())?)?;
                self.collect(next.unwrap_or(Duration::MAX)).await
            };
            // A database that fails here fails the poller too, which reports it.
            if turn.await.is_err() {
                tokio::time::sleep(HEARTBEAT).await;
            }
        }
    }

    /// Sends for as long as that gets anywhere. Returns what held the rest up.
    pub async fn run_errand(mut self, errand: Errand<'_>) -> Result<Option<Error>> {
        let mut heads = Vec::new();
        let mut progress = Instant::now();
        loop {
            let parcels = self.service.read(|db| db.next_parcels())?;
            if parcels.is_empty() {
                return Ok(None);
            }
            let now_heads: Vec<String> = parcels.iter().map(|parcel| parcel.client_msg_id.clone()).collect();
            if heads.iter().any(|head| !now_heads.contains(head)) {
                progress = Instant::now();
            }
            heads = now_heads;
            let own = match errand {
                Errand::Deliver(message) => Some((message, self.service.read(|db| db.delivery(&message.id))?)),
                Errand::Flush => None,
            };
            let awaited = |to: &OpenId| {
                own.as_ref().is_none_or(|(message, state)| *state == Delivery::Queued && message.peer == *to)
            };
            let patience = if parcels.iter().any(|parcel| awaited(&parcel.to)) { PATIENCE } else { COURTESY };
            let hopeless = matches!(self.last_error, Some(BusError::Unreachable(_)));
            let left = patience.checked_sub(progress.elapsed()).filter(|_| !hopeless);
            let next = if left.is_some() { self.dispatch(&parcels)? } else { None };
            let answer_awaited = self.attempts.iter().any(|(to, attempt)| attempt.again_at.is_none() && awaited(to));
            let worth_waiting =
                left.is_some_and(|left| !self.requests.is_empty() || next.is_some_and(|next| next < left));
            if !answer_awaited && !worth_waiting {
                let hub = &self.service.identity()?.hub;
                return Ok(self.last_error.as_ref().map(|error| explain(hub, error)));
            }
            self.collect(next.into_iter().chain(left).min().unwrap_or(HEARTBEAT)).await?;
        }
    }

    /// Starts the requests that are due. Returns how soon another may be, if that is a matter of time.
    fn dispatch(&mut self, parcels: &[Parcel]) -> Result<Option<Duration>> {
        let next = self.start_requests(parcels);
        self.seat = self.seat.take().filter(|seat| !self.requests.is_empty() && seat.keep());
        next
    }

    fn start_requests(&mut self, parcels: &[Parcel]) -> Result<Option<Duration>> {
        self.attempts.retain(|to, attempt| attempt.again_at.is_none() || parcels.iter().any(|parcel| parcel.to == *to));
        if parcels.is_empty() || self.refused_key.as_ref().is_some_and(|key| !self.service.key_was_renewed(key)) {
            return Ok(None);
        }
        if let Some(wait) = self.service.read(|db| db.pause_left(Pause::Sending))? {
            self.last_error = Some(BusError::RateLimited(wait));
            return Ok(Some(wait));
        }
        let now = Instant::now();
        let key = self.service.identity()?.api_key.clone();
        let due_at = |parcel: &Parcel| self.attempts.get(&parcel.to).map_or(Some(now), |attempt| attempt.again_at);
        let next = parcels.iter().filter_map(due_at).filter(|at| *at > now).min().map(|at| at - now);
        let mut due: Vec<&Parcel> =
            parcels.iter().filter(|parcel| due_at(parcel).is_some_and(|at| at <= now)).collect();
        if !due.is_empty() && self.seat.is_none() {
            self.seat = Seat::take(self.service, JOB)?;
            // The last holder may have sent these since they were read.
            let fresh = self.seat.as_ref().map(|_| self.service.read(|db| db.next_parcels())).transpose()?;
            return fresh.map_or(Ok(Some(TURN)), |fresh| self.start_requests(&fresh));
        }
        due.sort_by_key(|parcel| self.attempts.contains_key(&parcel.to));
        for parcel in due.into_iter().take(RECIPIENTS_AT_ONCE.saturating_sub(self.requests.len())).cloned() {
            let attempt = self.attempts.entry(parcel.to.clone());
            attempt.or_insert_with(|| Attempt { backoff: Backoff::default(), again_at: None }).again_at = None;
            let bus = self.bus.with_key(&key);
            let key = key.clone();
            self.requests.spawn(async move {
                let result = bus.send(&parcel.from, &parcel.to, &parcel.client_msg_id, &parcel.content).await;
                Answer { parcel, key, result }
            });
        }
        Ok(next)
    }

    /// Waits for an answer, the bell or the time, and stores the answer if that is what came.
    async fn collect(&mut self, longest: Duration) -> Result<()> {
        let longest = if self.requests.is_empty() { longest } else { longest.min(HEARTBEAT) };
        tokio::select! {
            biased;
            Some(Ok(answer)) = self.requests.join_next() => self.settle(answer),
            _ = tokio::time::timeout(longest, self.rings.changed()) => Ok(()),
        }
    }

    fn settle(&mut self, Answer { parcel, key, result }: Answer) -> Result<()> {
        let mut backoff = self.attempts.remove(&parcel.to).map(|attempt| attempt.backoff).unwrap_or_default();
        let service = self.service;
        if let Some(error) = result.as_ref().err().filter(|_| backoff.failures == 0) {
            tracing::warn!("sending {} failed: {}", parcel.client_msg_id, error.redacted());
        }
        self.last_error = result.clone().err().filter(|error| !matches!(error, BusError::Refused(_)));
        match result {
            Ok(()) => {
                for attempt in self.attempts.values_mut() {
                    attempt.backoff = Backoff::default();
                }
                let main_address = &service.identity()?.openid;
                service.write(|db| mark_sent(db, &parcel, main_address))?;
            }
            Err(BusError::Refused(failure)) => {
                let own_address = &service.identity()?.openid;
                service.write(|db| refuse(service, db, &parcel, &failure, own_address))?;
            }
            Err(BusError::KeyRefused) => {
                self.refused_key = Some(key);
                // A poller that is waiting for mail would not notice for a while, and it is the one that tells the user.
                service.request_fresh_mail()?;
            }
            Err(BusError::RateLimited(wait)) => {
                service.write(|db| db.pause(Pause::Sending, wait))?;
            }
            Err(BusError::Unreachable(_) | BusError::Unknown(_)) => {
                let now = Instant::now();
                let again_at = Some(now + backoff.after_failure(now));
                self.attempts.insert(parcel.to, Attempt { backoff, again_at });
            }
        }
        service.pass_on_deprecation(self.bus)
    }
}

fn mark_sent(db: &Db, parcel: &Parcel, main_address: &OpenId) -> Result<()> {
    if parcel.from != *main_address {
        // Answers will come to this address, even after the roster has dropped it.
        db.stamp(Fact::WrittenFromAt(parcel.from.as_str()))?;
    }
    if db.dequeue(&parcel.client_msg_id)? {
        db.log(Event::about(event::MESSAGE_SENT, &parcel.to, parcel.message))?;
    }
    Ok(())
}

fn refuse(service: &Service, db: &Db, parcel: &Parcel, failure: &Failure, own_address: &OpenId) -> Result<()> {
    if *failure == Failure::WrongSender && parcel.from != *own_address {
        // The roster's `myOpenId` belongs to another identity that shares the file.
        db.stamp(Fact::ForeignAddress(parcel.from.as_str()))?;
        return db.replace_sender(&parcel.from, own_address);
    }
    db.set_failure(&parcel.client_msg_id, Some(failure))?;
    let message = parcel.message.map(|position| db.message(position)).transpose()?.flatten();
    if let Some(message) = message {
        service.undo_refused(db, &message)?;
    }
    db.log(Event::about(event::MESSAGE_FAILED, &parcel.to, parcel.message).with(json!(failure)))
}
