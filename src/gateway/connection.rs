//! One client after its handshake: requests in, responses and events out.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep};

use super::bookmark::Bookmark;
use super::dispatch::dispatch;
use super::events::{self, Gap, GapReason, Shutdown, Tick};
use super::feed::{Page, Recent};
use super::frames::{self, EventFrame, LARGEST_FRAME, Request};
use super::handshake::{Admitted, CONNECT};
use super::refusal::Refusal;
use super::server::Shared;
use super::socket::{End, Outgoing, Socket};
use crate::agents;
use crate::api::{Caller, Scope, Token};
use crate::profile::EventFilter;

/// Further requests wait unread. Fewer than the pool has threads, so that one client cannot take them all.
const MAX_IN_FLIGHT: usize = super::pool::THREADS - 2;
/// A client that takes nothing for this long, while more than the buffer waits for it, is dropped.
const SHORT_STALL: Duration = Duration::from_secs(2);
/// And after this long however little waits.
const LONG_STALL: Duration = Duration::from_secs(60);
/// So that a slow client that fails in the middle of a page still gets further each time.
const EVENTS_BETWEEN_PINGS: usize = 16;

struct Connection<'a> {
    socket: &'a mut Socket,
    shared: &'a Shared,
    token: Arc<Token>,
    /// Each gives its response, or nothing if the token was revoked before its turn.
    requests: JoinSet<Option<String>>,
    recent: watch::Receiver<Recent>,
    rights_changes: u64,
    /// As last read. A read for each page would hold up every connection when there are many.
    filter: Option<Arc<EventFilter>>,
    position: i64,
    /// For a client that resumes.
    bookmark: Option<Bookmark>,
    seq: u64,
    /// How much of [`Recent::total_bytes`] is not owed to this client.
    settled_bytes: usize,
}

pub async fn serve(socket: &mut Socket, admitted: Admitted, shared: &Shared) -> End {
    let Admitted { token, position, unknown_position, resumes, rights_changes } = admitted;
    let bookmark =
        resumes.then(|| Bookmark::new(shared.pool.clone(), token.id, position, shared.settings.settling_time()));
    let token = Arc::new(token);
    let recent = shared.recent.clone();
    let requests = JoinSet::new();
    let settled_bytes = recent.borrow().total_bytes;
    let mut connection = Connection {
        socket,
        shared,
        token,
        requests,
        recent,
        rights_changes,
        filter: None,
        position,
        bookmark,
        seq: 0,
        settled_bytes,
    };
    let Err(end) = connection.run(unknown_position).await;
    // What a client asked for just before it left is still done.
    connection.requests.detach_all();
    if let (End::Left | End::Stopping, Some(bookmark)) = (end, connection.bookmark) {
        bookmark.close(connection.socket.answered.min(connection.position)).await;
    }
    if end == End::TooSlow {
        tracing::warn!("the gateway dropped a client that had stopped reading");
    }
    end
}

impl Connection<'_> {
    async fn run(&mut self, unknown_position: Option<i64>) -> Result<std::convert::Infallible, End> {
        if let Some(after) = unknown_position {
            self.announce(events::GAP, Gap { reason: GapReason::Unknown, after, position: self.position }).await?;
        }
        let every = self.shared.settings.tick_interval();
        let mut ticks = interval_at(Instant::now() + every, every);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let position = self.position;
            let rights_changes = self.rights_changes;
            let is_news = move |recent: &Recent| recent.position > position || recent.rights_changes > rights_changes;
            let news = async { self.recent.wait_for(is_news).await.is_ok() };
            let round_is_over = async {
                match &self.bookmark {
                    Some(bookmark) => bookmark.round_is_over(position).await,
                    None => std::future::pending().await,
                }
            };
            tokio::select! {
                () = self.shared.stopping() => return Err(self.shut_down().await),
                frame = self.socket.receive(LARGEST_FRAME), if self.requests.len() < MAX_IN_FLIGHT => {
                    self.start(&frame?).await?;
                }
                Some(done) = self.requests.join_next() => {
                    self.send([done.map_err(|_| End::Broken)?.ok_or(End::Revoked)?]).await?;
                }
                is_followed = news => {
                    if !is_followed {
                        return Err(End::Broken);
                    }
                    self.pass_on_events().await?;
                }
                () = round_is_over => self.next_round().await?,
                _ = ticks.tick() => self.announce(events::TICK, Tick { ts: frames::now() }).await?,
            }
        }
    }

    async fn next_round(&mut self) -> Result<(), End> {
        let position = self.position;
        let answered = self.socket.answered;
        if self.bookmark.as_mut().is_some_and(|bookmark| bookmark.next_round(position, answered)) {
            self.send([Outgoing::Ping(position)]).await?;
        }
        Ok(())
    }

    async fn start(&mut self, frame: &[u8]) -> Result<(), End> {
        let Request { id, method, params } = match Request::read(frame) {
            Ok(request) => request,
            Err(response) => return self.send([response]).await,
        };
        if method == CONNECT {
            return self.send([frames::refused(&id, Refusal::bad_frame(tr!("serve.connected_already")))]).await;
        }
        let pool = self.shared.pool.clone();
        let token = self.token.clone();
        self.requests.spawn_blocking(move || {
            let outcome = pool.with_context(|cx| match agents::is_token_live(cx, token.id) {
                Ok(is_live) => is_live.then(|| dispatch(cx, &token, &method, params)),
                Err(error) => Some(Err(error.into())),
            });
            Some(frames::response(&id, outcome.unwrap_or_else(|refusal| Some(Err(refusal)))?))
        });
        Ok(())
    }

    /// Sends one page, so that a long way to catch up does not hold up responses.
    async fn pass_on_events(&mut self) -> Result<(), End> {
        let position = self.position;
        let token = self.token.id;
        let (held, latest, total_bytes, rights_changes) = {
            let recent = self.recent.borrow();
            (recent.page_after(position), recent.position, recent.total_bytes, recent.rights_changes)
        };
        if std::mem::replace(&mut self.rights_changes, rights_changes) != rights_changes {
            self.filter = None;
            let is_live = self.shared.pool.run(move |cx| agents::is_token_live(cx, token)).await;
            return if is_live.map_err(|_| End::Broken)? { Ok(()) } else { Err(End::Revoked) };
        }
        if !self.token.allows(Scope::Read) {
            self.position = latest;
            self.settled_bytes = total_bytes;
            return Ok(());
        }
        let page = match held {
            Some(page) => page,
            None => {
                // The table may be ahead of the follower, which has then not yet seen a change of rights.
                self.filter = None;
                let read = self.shared.pool.run(move |cx| {
                    let page = Page::read(cx, position)?;
                    Ok(agents::is_token_live(cx, token)?.then_some(page))
                });
                Arc::new(read.await.map_err(|_| End::Broken)?.ok_or(End::Revoked)?)
            }
        };
        let filter = self.event_filter().await?;
        let frames = self.with_pings(page.frames_after(position, filter.as_deref()), page.through);
        self.position = page.through;
        self.settled_bytes = if page.through < latest {
            let passed: usize = page.frames_after(position, None).map(|(_, frame)| frame.bytes()).sum();
            total_bytes.min(self.settled_bytes + passed)
        } else {
            total_bytes
        };
        self.send(frames).await
    }

    /// Numbers the events of a page that ends at `through`.
    fn with_pings<'e>(&mut self, events: impl Iterator<Item = (i64, &'e EventFrame)>, through: i64) -> Vec<Outgoing> {
        let mut frames = Vec::new();
        for (count, (position, frame)) in (1..).zip(events) {
            frames.push(self.number(frame).into());
            if self.bookmark.is_some() && count % EVENTS_BETWEEN_PINGS == 0 {
                frames.push(Outgoing::Ping(position));
            }
        }
        if !frames.is_empty() && self.bookmark.as_mut().is_some_and(|bookmark| bookmark.wants_ping(through)) {
            frames.push(Outgoing::Ping(through));
        }
        frames
    }

    async fn event_filter(&mut self) -> Result<Option<Arc<EventFilter>>, End> {
        if let Some(filter) = self.filter.as_ref().filter(|filter| !filter.follows_contacts()) {
            return Ok(Some(filter.clone()));
        }
        if Caller::of_token(&self.token).stands_for_the_user() {
            return Ok(None);
        }
        let token = self.token.clone();
        let last = self.filter.take();
        let read = self.shared.pool.run(move |cx| match last.filter(|last| !last.is_outdated(cx)) {
            Some(last) => Ok(last),
            None => cx.acting_as(Caller::of_token(&token)).event_filter().map(Arc::new),
        });
        self.filter = Some(read.await.map_err(|_| End::Broken)?);
        Ok(self.filter.clone())
    }

    async fn shut_down(&mut self) -> End {
        // The connection ends whether or not the client hears why.
        let _ = self.announce(events::SHUTDOWN, Shutdown { reason: tr!("serve.stopping") }).await;
        End::Stopping
    }

    async fn announce(&mut self, name: &str, payload: impl serde::Serialize) -> Result<(), End> {
        let frame = self.number(&EventFrame::new(name, payload));
        self.send([frame]).await
    }

    fn number(&mut self, frame: &EventFrame) -> String {
        self.seq += 1;
        frame.numbered(self.seq)
    }

    async fn send(&mut self, frames: impl IntoIterator<Item = impl Into<Outgoing>>) -> Result<(), End> {
        let most = self.settled_bytes.saturating_add(self.shared.settings.max_buffered_bytes);
        let stalled = async {
            sleep(SHORT_STALL).await;
            let overflow = self.recent.wait_for(|recent| recent.total_bytes > most);
            tokio::time::timeout(LONG_STALL - SHORT_STALL, overflow).await.is_ok()
        };
        tokio::select! {
            biased;
            sent = self.socket.send(frames) => sent,
            _ = stalled => Err(End::TooSlow),
        }
    }
}
