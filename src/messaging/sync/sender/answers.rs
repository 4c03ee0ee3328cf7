//! Taking in the server's answers to the sender's requests.

use std::time::{Duration, Instant};

use super::Sender;
use crate::error::Result;
use crate::messaging::encryption::{self, CardsAnswer, Transmission};
use crate::messaging::store::heads::Head;
use crate::messaging::store::outbox::OutboxRow;
use crate::messaging::sync::fate::{mark_sent, record_refusal};
use crate::messaging::sync::link;
use crate::oceanbus::BusError;
use crate::profile::database::Pause;
use crate::profile::{Context, HEARTBEAT};

pub struct Answer {
    pub row: OutboxRow,
    pub key: String,
    pub reply: Reply,
}

pub enum Reply {
    Sent(Transmission, std::result::Result<(), BusError>),
    Cards(std::result::Result<CardsAnswer, BusError>),
}

impl Sender<'_> {
    /// Waits for an answer, a change or the time, and stores the answer if that is what came.
    pub(super) async fn collect(&mut self, longest: Duration) -> Result<()> {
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
        let backoff = self.turns.end(&row.to);
        let head = Head { to: row.to.clone(), client_msg_id: row.client_msg_id.clone() };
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
                self.turns.forgive();
                self.progress_at = Instant::now();
                cx.write(|db| mark_sent(cx, db, &db.refreshed(row.clone())?, &transmission))?;
            }
            Reply::Sent(transmission, Err(BusError::Refused(failure))) => cx.write(|db| {
                let is_dealt_with = encryption::note_refused(db, &row, &transmission, &failure)?;
                if is_dealt_with { Ok(()) } else { record_refusal(cx, db, &db.refreshed(row.clone())?, &failure) }
            })?,
            Reply::Cards(Ok(answer)) => {
                answer.store(cx)?;
                self.looked_up.insert(row.to.clone(), row.client_msg_id);
                self.turns.go_on(head, backoff, Instant::now());
                return Ok(());
            }
            Reply::Sent(..) | Reply::Cards(_) => {}
        }
        match error {
            None | Some(BusError::Refused(_)) => self.turns.rejoin(head),
            Some(BusError::KeyRefused) => {
                self.refused_key = Some(key);
                // A poller that is waiting for mail would not notice for a while, and it is the one that tells the user.
                link::request_fresh_mail(cx)?;
            }
            Some(BusError::RateLimited(wait)) => {
                cx.write(|db| db.pause(Pause::Sending, wait))?;
            }
            Some(BusError::Unreachable(_) | BusError::Unknown(_)) => {
                self.turns.retry_later(row.to, backoff, Instant::now());
            }
        }
        Ok(())
    }
}
