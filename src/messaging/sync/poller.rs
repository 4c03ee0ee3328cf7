//! Fetching mail. Nothing else ever acknowledges any.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::backoff::Backoff;
use super::cursors::Stage;
use super::link::{Link, Report};
use super::mailboxes::OtherMailboxes;
use super::{copies, cursors, link};
use crate::error::{Error, Result};
use crate::messaging::model::Position;
use crate::messaging::{encryption, history, inbox, maintenance};
use crate::oceanbus::{Bus, BusError, SyncRequest, api, explain};
use crate::profile::database::Pause;
use crate::profile::{Context, HEARTBEAT, LeaderLock};

const LOCK: &str = "poller";
const INTERVAL_IN_CONVERSATION: Duration = Duration::from_millis(500);
const A_CONVERSATION_LASTS: Duration = Duration::from_secs(60);
/// One lost reply is not worth showing as being offline.
const FAILURES_BEFORE_OFFLINE: u32 = 4;
/// After these a command fails, and a running client stops waiting for one address before it reads the others.
const FAILURES_BEFORE_GIVING_UP: u32 = 8;
/// How long a command keeps trying, or waits for the process that polls, without getting anywhere.
const FETCH_TIMEOUT: Duration = Duration::from_secs(8);
const CHECK_CARD_EVERY: Duration = Duration::from_secs(60);

/// What one sync came to.
enum Outcome {
    /// More is waiting.
    More,
    CaughtUp {
        empty: bool,
    },
    Failed {
        error: BusError,
        wait: Duration,
    },
}

struct Poller<'a> {
    cx: &'a Context,
    bus: &'a Bus,
    backoff: Backoff,
    /// Whether the last reply said that the server holds a sync.
    can_wait: bool,
    stage: Stage,
    others: OtherMailboxes,
    /// Whether the next round has to read every address, since someone waits for all the mail that there is.
    must_read_all: bool,
    /// Whether a key was due for destruction before the present reading of the mailboxes began.
    had_spent_keys: Option<bool>,
    card_tried_at: Option<Instant>,
}

/// Polls whenever no other process does. Never returns.
pub async fn run(cx: &Context, bus: &Bus) {
    loop {
        match LeaderLock::take(cx, LOCK) {
            Ok(Some(leader_lock)) => tokio::select! {
                () = leader_lock.hold() => {}
                () = Poller::new(cx, bus).keep_polling() => {}
            },
            Ok(None) => sleep(HEARTBEAT / 2).await,
            Err(error) => {
                link::publish_link(cx, Link::Trouble(error.to_string()));
                sleep(FETCH_TIMEOUT).await;
            }
        }
    }
}

/// Returns once all the mail that was waiting is stored, by this process or by the one that polls.
pub async fn fetch_once(cx: &Context, bus: &Bus) -> Result<()> {
    let mut request = i64::MAX;
    let mut last_event = history::last_event(cx)?;
    let mut progress = Instant::now();
    loop {
        if let Some(leader_lock) = LeaderLock::take(cx, LOCK)? {
            tokio::select! {
                fetched = Poller::new(cx, bus).catch_up() => return fetched,
                () = leader_lock.hold() => continue,
            }
        }
        // Also true when a command that asked a moment before us has written its number over ours.
        if link::latest_request(cx) < request {
            request = link::request_fresh_mail(cx)?;
        }
        if let Some(report) = link::link_report(cx).filter(|report| report.answers >= request) {
            return match report.link.reason() {
                Some(reason) => Err(Error::unavailable(reason)),
                None => Ok(()),
            };
        }
        let stored = history::last_event(cx)?;
        if stored != last_event {
            last_event = stored;
            progress = Instant::now();
        } else if progress.elapsed() > FETCH_TIMEOUT {
            return Err(Error::unavailable(phrase!("error.poller_silent")));
        }
        sleep(Duration::from_millis(2)).await;
    }
}

impl<'a> Poller<'a> {
    fn new(cx: &'a Context, bus: &'a Bus) -> Self {
        Self {
            cx,
            bus,
            backoff: Backoff::default(),
            can_wait: false,
            stage: Stage::Unchecked,
            others: OtherMailboxes::default(),
            must_read_all: true,
            had_spent_keys: None,
            card_tried_at: None,
        }
    }

    async fn catch_up(mut self) -> Result<()> {
        let mut progress = Instant::now();
        loop {
            match self.sync(false).await? {
                Outcome::More => progress = Instant::now(),
                Outcome::CaughtUp { .. } => return Ok(()),
                Outcome::Failed { error: BusError::Unknown(_) | BusError::RateLimited(_), wait }
                    if progress.elapsed() + wait < FETCH_TIMEOUT
                        && self.backoff.failures < FAILURES_BEFORE_GIVING_UP =>
                {
                    sleep(wait).await;
                }
                Outcome::Failed { error, .. } => return Err(explain(&self.cx.identity()?.hub, &error)),
            }
        }
    }

    async fn keep_polling(mut self) {
        let cx = self.cx;
        let mut shown = Link::Connecting;
        let mut answered = 0;
        let mut was_behind = false;
        // A request from before this poller took over is still answered, once it has caught up.
        link::publish_link(cx, shown.clone());
        let mut activity = Activity { position: cx.read(|db| db.last_position()).ok(), at: None };
        let mut hold = false;
        let mut last_request = 0;
        loop {
            let request = link::latest_request(cx);
            let started = Instant::now();
            hold &= request == answered;
            self.must_read_all |= request != last_request;
            last_request = request;
            let outcome = tokio::select! {
                outcome = self.sync(hold) => outcome,
                () = requested(cx, request), if hold => continue,
            };
            let (link, pause) = match &outcome {
                Ok(Outcome::More) => (Some(Link::Online), Duration::ZERO),
                // A server that answers a held sync at once, and with nothing, must not make us spin.
                Ok(Outcome::CaughtUp { empty: true }) if hold => (Some(Link::Online), INTERVAL_IN_CONVERSATION),
                Ok(Outcome::CaughtUp { .. }) => (Some(Link::Online), Duration::ZERO),
                Ok(Outcome::Failed { error, wait }) => (self.link_after(error), started.elapsed() + *wait),
                Err(error) => (Some(Link::Trouble(error.to_string())), started.elapsed() + 2 * HEARTBEAT),
            };
            if let Some(link) = link {
                let answers = if matches!(outcome, Ok(Outcome::More)) { answered } else { request };
                // Once it has caught up, one more page is only the traffic of a conversation.
                let is_behind = matches!(outcome, Ok(Outcome::More)) && (was_behind || link != shown);
                if link != shown || answers != answered || is_behind != was_behind {
                    link::publish_report(cx, Report { link: link.clone(), answers, is_behind });
                    was_behind = is_behind;
                    shown = link;
                    answered = answers;
                }
            }
            let caught_up = matches!(outcome, Ok(Outcome::CaughtUp { .. }));
            hold = caught_up && self.can_wait;
            if shown == Link::KeyRefused {
                self.wait_for_another_key(request).await;
            } else if caught_up && !hold {
                // Polling batches the receipts already, and a card that waited for the next tick would miss a poll.
                activity.note(maintenance::queue_receipts_and_repairs(cx));
                tokio::select! {
                    () = activity.wait_for_next_poll(cx, started) => {}
                    () = requested(cx, request) => {}
                }
            } else if let Some(left) = pause.checked_sub(started.elapsed()) {
                tokio::select! {
                    () = sleep(left) => {}
                    () = requested(cx, request) => {}
                }
            }
        }
    }

    /// `None` while a failure is too slight to report.
    fn link_after(&self, error: &BusError) -> Option<Link> {
        match error {
            BusError::KeyRefused => Some(Link::KeyRefused),
            BusError::RateLimited(_) => Some(Link::Limited(error.to_string())),
            BusError::Unknown(_) if self.backoff.failures < FAILURES_BEFORE_OFFLINE => None,
            _ => {
                let reason = match self.cx.identity() {
                    Ok(identity) => explain(&identity.hub, error),
                    Err(unreadable) => unreadable,
                };
                Some(Link::Offline(reason.to_string()))
            }
        }
    }

    /// A refused key is not tried again until it changes, or the user runs a command.
    async fn wait_for_another_key(&self, request: i64) {
        let key = self.cx.identity().map(|identity| identity.api_key.clone()).unwrap_or_default();
        let mut changes = self.cx.signal().listen();
        while !super::key_was_renewed(self.cx, &key) && link::latest_request(self.cx) == request {
            // A change and the timeout both mean that it is time to look again.
            let _ = tokio::time::timeout(2 * HEARTBEAT, changes.changed()).await;
        }
    }

    /// One step of reading the mailboxes, and after the last of them, what had to wait until they were empty.
    async fn sync(&mut self, hold: bool) -> Result<Outcome> {
        let cx = self.cx;
        if self.had_spent_keys.is_none() {
            let has_spent_keys = encryption::has_spent_keys(cx)?;
            self.must_read_all |= has_spent_keys;
            self.had_spent_keys = Some(has_spent_keys);
        }
        let outcome = self.sync_page(hold).await?;
        if matches!(outcome, Outcome::CaughtUp { .. }) {
            let had_spent_keys = self.had_spent_keys.take().unwrap_or_default();
            maintenance::log_failure(cx, "spent keys", encryption::note_drained(cx, had_spent_keys));
            if self.card_tried_at.is_none_or(|at| at.elapsed() > CHECK_CARD_EVERY) {
                self.card_tried_at = Some(Instant::now());
                maintenance::log_failure(cx, "new keys", encryption::announce_new_keys(cx));
                maintenance::log_failure(cx, "card", encryption::exchange_cards(cx, self.bus, None).await);
            }
        }
        Ok(outcome)
    }

    /// Asks for one page and stores it. The cursor comes from the database, so only stored mail is acknowledged.
    async fn sync_page(&mut self, hold: bool) -> Result<Outcome> {
        let cx = self.cx;
        if let Some(wait) = cx.read(|db| db.pause_left(Pause::Syncing))? {
            return Ok(Outcome::Failed { error: BusError::RateLimited(wait), wait });
        }
        let identity = cx.identity()?;
        let address = &identity.openid;
        let bus = self.bus.with_key(&identity.api_key);
        // A page too large to get through would block the mailbox for ever, so each failure asks for less.
        let most = (api::MAX_PAGE >> self.backoff.failures.saturating_sub(1).min(9)).max(1);
        let since_seq = inbox::cursor(cx, address)?;
        let copy = copies::copy_id(cx)?;
        let is_our_hub = self.can_wait || copy.is_some();
        let must_check = self.stage == Stage::Unchecked && since_seq > 0 && !is_our_hub;
        let request = if must_check {
            SyncRequest::for_oldest(address)
        } else {
            SyncRequest { address, since_seq, most, wait: hold, copy: copy.as_deref() }
        };
        let reply = bus.sync(&request).await;
        cx.note_announcements(self.bus)?;
        let page = match reply {
            Ok(page) => page,
            Err(BusError::KeyRefused) if super::key_was_renewed(cx, &identity.api_key) => return Ok(Outcome::More),
            Err(error) => return self.fail(error),
        };
        if must_check && let Some(oldest) = page.mail.first() {
            if !page.can_wait {
                cursors::check_cursor(cx, address, oldest)?;
            }
            self.stage = Stage::Reading;
            self.backoff = Backoff::default();
            return Ok(Outcome::More);
        }
        let new = inbox::take_in(cx, address, &page)?;
        self.can_wait = page.can_wait;
        let must_name_copy = copies::note_copies(cx, page.copies)?;
        // Another process may have stored this page first; a server that repeats itself has no more.
        let cursor = inbox::cursor(cx, address)?;
        let moved_on = new > 0 || page.mail.last().is_some_and(|last| cursor > last.seq);
        let has_more = page.has_more && moved_on;
        let next_stage = if has_more || !page.can_wait { self.stage.after_page(has_more, new) } else { None };
        self.stage = next_stage.unwrap_or_default();
        if next_stage.is_some() || must_name_copy {
            self.backoff = Backoff::default();
            return Ok(Outcome::More);
        }
        // Only our hub holds a sync, and it keeps one mailbox for all of an agent's addresses.
        if page.can_wait {
            self.backoff = Backoff::default();
            return Ok(Outcome::CaughtUp { empty: new == 0 });
        }
        self.sync_other_addresses(&bus, most, new).await
    }

    /// `new` is how many messages the main address has just had.
    async fn sync_other_addresses(&mut self, bus: &Bus, most: usize, new: usize) -> Result<Outcome> {
        let is_stuck = self.backoff.failures >= FAILURES_BEFORE_GIVING_UP;
        if self.others.is_round_over() || self.must_read_all || is_stuck {
            self.others.start_round(self.cx, std::mem::take(&mut self.must_read_all))?;
        }
        let progress = self.others.read(self.cx, bus, most).await?;
        if let Some(error) = progress.error
            && (is_stuck || !progress.has_moved || matches!(error, BusError::RateLimited(_)))
        {
            return self.fail(error);
        }
        self.backoff = Backoff::default();
        let empty = new + progress.new_messages == 0;
        Ok(if self.others.is_round_over() { Outcome::CaughtUp { empty } } else { Outcome::More })
    }

    fn fail(&mut self, error: BusError) -> Result<Outcome> {
        if self.backoff.failures == 0 {
            tracing::warn!("fetching failed: {}", error.redacted());
        }
        let wait = match error {
            BusError::RateLimited(wait) => {
                self.cx.write(|db| db.pause(Pause::Syncing, wait))?;
                wait
            }
            _ => self.backoff.after_failure(Instant::now()),
        };
        Ok(Outcome::Failed { error, wait })
    }
}

/// Returns when another process asks for fresh mail.
async fn requested(cx: &Context, after: i64) {
    let mut changes = cx.signal().listen();
    while link::latest_request(cx) == after && changes.changed().await.is_ok() {}
}

/// When a message last went in or out, which sets the pace on a server without long polling.
struct Activity {
    /// `None` while the database cannot be read, which the next sync reports.
    position: Option<Position>,
    at: Option<Instant>,
}

impl Activity {
    fn note(&mut self, has_written: bool) {
        if has_written {
            self.at = Some(Instant::now());
        }
    }

    async fn wait_for_next_poll(&mut self, cx: &Context, last_poll: Instant) {
        let mut changes = cx.signal().listen();
        loop {
            let position = cx.read(|db| db.last_position()).ok();
            if std::mem::replace(&mut self.position, position).is_some_and(|before| Some(before) != position) {
                self.at = Some(Instant::now());
            }
            let quiet = cx.settings().poll_interval();
            let talking = self.at.is_some_and(|at| at.elapsed() < A_CONVERSATION_LASTS);
            let due = last_poll + if talking { INTERVAL_IN_CONVERSATION.min(quiet) } else { quiet };
            if Instant::now() >= due || tokio::time::timeout_at(due.into(), changes.changed()).await.is_err() {
                return;
            }
        }
    }
}
