//! Telling the other hubs, through `LISTEN` and `NOTIFY` on one connection.
//!
//! News goes out after the commit, in batches. Inside the transaction, `NOTIFY` would hold a lock of the whole server
//! through each flush, and sends would commit one at a time.

use std::convert::Infallible;
use std::future::poll_fn;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::time::Duration;

use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_postgres::{AsyncMessage, Client};

use super::{Address, PostgresError};
use crate::hub::store::{AgentId, News};
use crate::hub::throttle::warn_throttled;

/// What does not fit is dropped, and its mail is found when the recipient's wait runs out.
const QUEUE: usize = 65_536;
/// PostgreSQL takes under 8,000 bytes, and one piece of news has under 100.
const FULL_PAYLOAD: usize = 7_800;
/// How long news of a sync waits for news of mail to travel with.
const SYNC_DELAY: Duration = Duration::from_millis(100);
const TELL_TIMEOUT: Duration = Duration::from_secs(5);
const RECONNECT_PAUSE: Duration = Duration::from_millis(200);

struct Item {
    news: News,
    /// Dropped once the news is out.
    _waiting_sender: oneshot::Sender<()>,
}

pub struct Channel {
    address: Address,
    queue: mpsc::Sender<Item>,
    queued: Mutex<mpsc::Receiver<Item>>,
    is_connected: AtomicBool,
}

impl Channel {
    pub fn new(address: Address) -> Self {
        let (queue, queued) = mpsc::channel(QUEUE);
        Self { address, queue, queued: Mutex::new(queued), is_connected: AtomicBool::new(false) }
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected.load(Relaxed)
    }

    /// A sender is answered only after this, so if the hub dies first, the sender's retry spreads the news.
    pub async fn announce(&self, news: News) {
        let must_wait = matches!(news, News::Mail(_)) && self.is_connected();
        let (waiting_sender, told) = oneshot::channel();
        if self.queue.try_send(Item { news, _waiting_sender: waiting_sender }).is_err() {
            warn_throttled!("hub cannot keep up with telling the other hubs");
        } else if must_wait {
            // The mail is safe either way.
            let _ = timeout(TELL_TIMEOUT, told).await;
        }
    }

    /// Never returns.
    pub async fn run(&self, hear: &(dyn Fn(News) + Sync)) {
        let mut queued = self.queued.lock().await;
        let mut unsent = String::new();
        loop {
            let Err(error) = self.relay(&mut queued, &mut unsent, hear).await;
            self.is_connected.store(false, Relaxed);
            warn_throttled!("hub cannot hear the other hubs", %error);
            sleep(RECONNECT_PAUSE).await;
        }
    }

    async fn relay(
        &self,
        queued: &mut mpsc::Receiver<Item>,
        unsent: &mut String,
        hear: &(dyn Fn(News) + Sync),
    ) -> Result<Infallible, PostgresError> {
        let (client, mut connection) = self.address.connect().await?;
        let own_process = AtomicI32::default();
        let hearing = async {
            loop {
                let message = poll_fn(|context| connection.poll_message(context)).await;
                if let AsyncMessage::Notification(notice) = message.ok_or(PostgresError::Closed)??
                    && notice.process_id() != own_process.load(Relaxed)
                {
                    notice.payload().split(' ').filter_map(read).for_each(hear);
                }
            }
        };
        let telling = async {
            client.batch_execute("SET synchronous_commit = off; LISTEN ocean_chat").await?;
            own_process.store(client.query_one("SELECT pg_backend_pid()", &[]).await?.try_get(0)?, Relaxed);
            self.is_connected.store(true, Relaxed);
            tracing::info!("hub is connected to PostgreSQL");
            hear(News::Gap);
            tell(&client, queued, unsent).await
        };
        tokio::select! {
            failure = hearing => failure,
            failure = telling => failure,
        }
    }
}

/// What could not be told stays in `unsent`, for the next connection.
async fn tell(
    client: &Client,
    queued: &mut mpsc::Receiver<Item>,
    unsent: &mut String,
) -> Result<Infallible, PostgresError> {
    let notify = client.prepare("SELECT pg_notify('ocean_chat', $1)").await?;
    loop {
        let _batch = if unsent.is_empty() { gather(queued, unsent).await? } else { Vec::new() };
        timeout(TELL_TIMEOUT, client.execute(&notify, &[&*unsent])).await??;
        unsent.clear();
    }
}

async fn gather(queued: &mut mpsc::Receiver<Item>, payload: &mut String) -> Result<Vec<Item>, PostgresError> {
    let mut next = Some(queued.recv().await.ok_or(PostgresError::Closed)?);
    let deadline = Instant::now() + SYNC_DELAY;
    let mut is_urgent = false;
    let mut batch = Vec::new();
    while let Some(item) = next {
        is_urgent |= matches!(item.news, News::Mail(_));
        payload.push_str(&write(&item.news));
        batch.push(item);
        next = if payload.len() > FULL_PAYLOAD {
            None
        } else if is_urgent {
            queued.try_recv().ok()
        } else {
            timeout_at(deadline, queued.recv()).await.ok().flatten()
        };
    }
    Ok(batch)
}

fn write(news: &News) -> String {
    match news {
        News::Mail(agent) => format!("{} ", agent.0),
        News::Sync { agent, copy } => format!("{}:{copy} ", agent.0),
        News::Gap => String::new(),
    }
}

fn read(word: &str) -> Option<News> {
    Some(match word.split_once(':') {
        Some((agent, copy)) => News::Sync { agent: AgentId(agent.parse().ok()?), copy: copy.to_owned() },
        None => News::Mail(AgentId(word.parse().ok()?)),
    })
}
