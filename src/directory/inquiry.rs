//! Asking the directory. A request leaves through the outbox, and its answer comes through the mailbox and the
//! database, whichever process polls. Other mail that arrives meanwhile is stored as ever, unread.

use std::collections::VecDeque;
use std::time::Duration;

use super::failures::log_failure;
use crate::error::{Error, Result};
use crate::messaging::model::{Author, ConversationId, Delivery, Message, MessageId};
use crate::messaging::sync::poller;
use crate::messaging::{FlushMode, Handling, OutboxRow, Sender};
use crate::oceanbus::directory::{Answer, PATIENCE, Request};
use crate::oceanbus::{Bus, Failure, HubUrl, OpenId, explain};
use crate::profile::Context;

const PUBLIC_DIRECTORY: &str = "YwvQeEb8X9b394wKxetJ06EV9w5IIglMlucJmbb_gwLbBg_dB50NyB7SYdxBAIObSjdPNprkooxZ3icV";
const FIRST_PAUSE: Duration = Duration::from_millis(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

pub struct Inquiry<'a> {
    cx: &'a Context,
    bus: Bus,
    /// Where the directory may be. The first is used until the server says that it does not know it.
    addresses: VecDeque<OpenId>,
}

/// A request in the outbox, which is withdrawn once nobody waits for its answer.
struct Pending<'a> {
    cx: &'a Context,
    message: Message,
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        let withdrawn = self.cx.write(|db| {
            if db.delivery(&self.message)? != Delivery::Sent {
                db.dequeue(&self.message.id.0)?;
            }
            db.drop_directory_answer(&self.message.id.0)
        });
        // After a failure here, or a kill, the outbox passes over it once its time is up.
        log_failure("withdrawing a request", &withdrawn);
    }
}

impl Pending<'_> {
    fn delivery(&self) -> Result<Delivery> {
        self.cx.read(|db| db.delivery(&self.message))
    }

    fn answer(&self) -> Result<Option<Answer>> {
        let content = self.cx.read(|db| db.directory_answer(&self.message.id.0))?;
        Ok(content.as_deref().and_then(Answer::read))
    }
}

impl<'a> Inquiry<'a> {
    pub async fn open(cx: &'a Context) -> Result<Self> {
        let bus = cx.bus()?;
        let identity = cx.identity()?;
        cx.write(|db| {
            db.prune_outbox()?;
            db.prune_directory_requests()
        })?;
        let mut addresses: VecDeque<_> = cx.settings().directory_addresses().into();
        let announced = bus.yellow_pages().await;
        addresses.extend(announced.iter().flatten().cloned());
        if identity.hub == HubUrl::public() {
            addresses.push_back(OpenId::new(PUBLIC_DIRECTORY));
        }
        match announced {
            Err(error) if addresses.is_empty() => Err(explain(&identity.hub, &error)),
            _ => Ok(Self { cx, bus, addresses }),
        }
    }

    pub async fn ask(&mut self, request: Request<'_>) -> Result<Answer> {
        while let Some(address) = self.addresses.front() {
            let pending = self.post(address, &request)?;
            let mut trouble = None;
            match tokio::time::timeout(PATIENCE, self.wait(&pending, &mut trouble)).await {
                Ok(Ok(Some(answer))) => return Ok(answer),
                Ok(Ok(None)) => self.addresses.pop_front(),
                Ok(Err(error)) => return Err(error),
                Err(_) => {
                    let silent = Error::unavailable(phrase!("yellow_pages.silent", seconds = PATIENCE.as_secs()));
                    return Err(trouble.into_iter().fold(silent, |error, cause| error.and(cause.to_string())));
                }
            };
        }
        Err(Error::failed(phrase!("yellow_pages.none", hub = self.cx.identity()?.hub)))
    }

    fn post(&self, to: &OpenId, request: &Request) -> Result<Pending<'a>> {
        let from = self.cx.identity()?.openid.clone();
        let message = self.cx.write(|db| {
            let id = format!("req_{}_{}", db.now.timestamp_millis(), uuid::Uuid::new_v4());
            let content = request.write(&id)?;
            let message = Message::new(MessageId(id.clone()), ConversationId::with(to), Author::User, &content, db.now);
            db.await_directory_answer(&id)?;
            let row = OutboxRow::new(id, &from, to, &content, Handling::Bare);
            db.enqueue(&row, Some(db.now + PATIENCE))?;
            Ok(message)
        })?;
        Ok(Pending { cx: self.cx, message })
    }

    /// `None` when the server does not know the address. `trouble` keeps the last reason why no mail came.
    async fn wait(&self, pending: &Pending<'_>, trouble: &mut Option<Error>) -> Result<Option<Answer>> {
        let mut pause = FIRST_PAUSE;
        loop {
            if pending.delivery()? == Delivery::Queued {
                let mode = FlushMode::Deliver(&pending.message);
                *trouble = Sender::new(self.cx, &self.bus).flush(mode).await?;
            }
            match pending.delivery()? {
                Delivery::Failed(Failure::UnknownRecipient) => return Ok(None),
                Delivery::Failed(failure) => {
                    return Err(Error::unavailable(phrase!("yellow_pages.unsent", cause = failure)));
                }
                Delivery::Queued => {
                    if let Some(error) = trouble.take() {
                        return Err(error);
                    }
                }
                _ => *trouble = poller::fetch_once(self.cx, &self.bus).await.err(),
            }
            if let Some(answer) = pending.answer()? {
                return Ok(Some(answer));
            }
            tokio::time::sleep(pause).await;
            pause = (pause * 3 / 2).min(LONGEST_PAUSE);
        }
    }
}
