//! Whose turn it is to be sent something.
//!
//! Finding every recipient costs in proportion to their number. So a long list is read seldom, and in between a
//! recipient who has been served goes back into the line.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use super::backoff::Backoff;
use crate::messaging::store::heads::Head;
use crate::oceanbus::OpenId;

/// How long a reading of the outbox serves, for each recipient in it. It is many times what the reading takes.
const FRESH_PER_RECIPIENT: Duration = Duration::from_micros(40);

/// A recipient whose row is on its way, or has failed and waits for another try.
#[derive(Default)]
struct Attempt {
    backoff: Backoff,
    /// `None` while the request is out.
    again_at: Option<Instant>,
}

#[derive(Default)]
pub struct Turns {
    /// The id of each recipient's next row, at the last reading.
    heads: HashMap<OpenId, String>,
    line: VecDeque<Head>,
    attempts: HashMap<OpenId, Attempt>,
    fresh_until: Option<Instant>,
    /// When the first of those who were waiting at the last reading may be tried again.
    retry_at: Option<Instant>,
}

impl Turns {
    /// How much longer the last reading serves.
    pub fn fresh_for(&self, now: Instant) -> Option<Duration> {
        self.fresh_until?.checked_duration_since(now)
    }

    pub fn expire(&mut self) {
        self.fresh_until = None;
    }

    pub fn retry_in(&self, now: Instant) -> Option<Duration> {
        let at = self.retry_at?.max(self.fresh_until.unwrap_or(now));
        Some(at.saturating_duration_since(now))
    }

    /// Lines the recipients up anew, those who have failed last. Returns whether a row has gone since the last reading.
    pub fn renew(&mut self, heads: Vec<Option<Head>>, now: Instant) -> bool {
        self.fresh_until = Some(now + FRESH_PER_RECIPIENT * u32::try_from(heads.len()).unwrap_or(u32::MAX));
        let mut heads: Vec<Head> = heads.into_iter().flatten().collect();
        let ids: HashMap<_, _> = heads.iter().map(|head| (head.to.clone(), head.client_msg_id.clone())).collect();
        let has_moved = self.heads.iter().any(|(to, id)| ids.get(to) != Some(id));
        self.attempts.retain(|to, attempt| attempt.again_at.is_none() || ids.contains_key(to));
        self.retry_at = self.attempts.values().filter_map(|it| it.again_at).filter(|at| *at > now).min();
        self.heads = ids;

        heads.retain(|head| self.is_due(&head.to, now));
        heads.sort_by_key(|head| self.attempts.get(&head.to).is_some_and(|it| it.backoff.failures > 0));
        self.line = heads.into();
        has_moved
    }

    fn is_due(&self, to: &OpenId, now: Instant) -> bool {
        self.attempts.get(to).is_none_or(|attempt| attempt.again_at.is_some_and(|at| at <= now))
    }

    /// Whether the last reading found nothing to send.
    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    pub fn has_row_for(&self, to: &OpenId) -> bool {
        self.heads.contains_key(to)
    }

    pub fn is_anyone_due(&self) -> bool {
        !self.line.is_empty()
    }

    pub fn is_out(&self, to: &OpenId) -> bool {
        self.attempts.get(to).is_some_and(|attempt| attempt.again_at.is_none())
    }

    pub fn take_next(&mut self) -> Option<Head> {
        self.line.pop_front()
    }

    /// A request to this recipient is out.
    pub fn begin(&mut self, to: &OpenId) {
        self.attempts.entry(to.clone()).or_default().again_at = None;
    }

    /// Its answer is in. Returns the failures that came before it.
    pub fn end(&mut self, to: &OpenId) -> Backoff {
        self.attempts.remove(to).unwrap_or_default().backoff
    }

    /// For a recipient who may have another row.
    pub fn rejoin(&mut self, head: Head) {
        self.line.push_back(head);
    }

    /// For a row that takes another request, which may be the one that keeps failing.
    pub fn go_on(&mut self, head: Head, backoff: Backoff, now: Instant) {
        self.attempts.insert(head.to.clone(), Attempt { backoff, again_at: Some(now) });
        self.line.push_front(head);
    }

    pub fn retry_later(&mut self, to: OpenId, mut backoff: Backoff, now: Instant) {
        let again_at = Some(now + backoff.after_failure(now));
        self.attempts.insert(to, Attempt { backoff, again_at });
    }

    /// After a success, the next failure of each is a first one.
    pub fn forgive(&mut self) {
        for attempt in self.attempts.values_mut() {
            attempt.backoff = Backoff::default();
        }
    }

    pub fn end_waits(&mut self) {
        self.attempts.retain(|_, attempt| attempt.again_at.is_none());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn head(to: &str) -> Option<Head> {
        Some(Head { to: OpenId::new(to), client_msg_id: format!("to {to}") })
    }

    fn line(turns: &mut Turns) -> Vec<String> {
        std::iter::from_fn(|| turns.take_next()).map(|head| head.to.to_string()).collect()
    }

    #[test]
    fn a_recipient_is_not_lined_up_while_a_request_is_out_and_comes_last_after_a_failure() {
        let now = Instant::now();
        let heads = || vec![None, head("ann"), head("bo"), head("cy")];
        let mut turns = Turns::default();
        turns.retry_later(OpenId::new("ann"), Backoff::default(), now);
        turns.begin(&OpenId::new("bo"));
        assert!(!turns.renew(heads(), now));
        assert_eq!(line(&mut turns), ["cy"]);

        let later = now + turns.retry_in(now).unwrap();
        turns.end(&OpenId::new("bo"));
        turns.renew(heads(), later);
        assert_eq!(line(&mut turns), ["bo", "cy", "ann"]);
        assert!(turns.renew(vec![head("ann")], later), "the others' rows have gone");
    }

    #[test]
    fn a_reading_serves_longer_the_more_recipients_it_has_looked_at() {
        let now = Instant::now();
        let fresh_for = |recipients| {
            let mut turns = Turns::default();
            turns.renew(vec![None; recipients], now);
            turns.fresh_for(now).unwrap()
        };
        assert_eq!(fresh_for(0), Duration::ZERO);
        assert_eq!(fresh_for(4_000), fresh_for(400) * 10);
    }
}
