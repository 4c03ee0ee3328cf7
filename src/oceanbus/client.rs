//! The OceanBus HTTP API, as a client. Each call is one attempt: waiting and retrying belong to the service.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use reqwest::{Method, RequestBuilder, Response};
use serde_json::{Value, json};

use super::address::HubUrl;
use super::api::{self, invitation_error};
use super::invitation_code::InvitationCode;
use super::json::words;
use super::open_id::OpenId;
use super::proxy::ProxyUse;
use super::reply::{BusError, Mail, Page, Reply};
use super::tls::{self, Trust};
use crate::error::Error;
use crate::oceanbus::reply;
use crate::time::Time;

/// A full page of the longest messages, every character escaped, fits in this.
pub const MAX_REPLY_BYTES: usize = 400 << 20;

#[derive(Clone)]
pub struct Bus {
    http: reqwest::Client,
    url: HubUrl,
    proxy: ProxyUse,
    api_key: String,
    timeout: Duration,
    deprecation: Arc<OnceLock<(String, AtomicBool)>>,
    announcements: Arc<Mutex<Announcements>>,
}

/// Which of our hub's extensions a server has.
#[derive(Clone, Copy, PartialEq)]
pub struct Extensions {
    pub cards: bool,
    pub files: bool,
}

/// What the latest successful reply announced, and what was last handed out of that.
#[derive(Default)]
struct Announcements {
    announced: Option<Extensions>,
    taken: Option<Extensions>,
}

pub enum Registration {
    Challenge {
        nonce: String,
        difficulty: u32,
    },
    Done {
        agent_id: String,
        api_key: String,
    },
    /// The hub takes only the invited, and the invitation is missing or no longer holds.
    NotInvited,
}

pub struct SyncRequest<'a> {
    /// Whose mailbox. A server that keeps one for the whole agent ignores it.
    pub address: &'a OpenId,
    /// **The server may delete everything up to this number.**
    pub since_seq: i64,
    pub most: usize,
    /// These two are our hub's extensions, only for a server that has announced them.
    pub wait: bool,
    pub copy: Option<&'a str>,
}

impl<'a> SyncRequest<'a> {
    /// Asks for the oldest message, and acknowledges nothing.
    pub fn for_oldest(address: &'a OpenId) -> Self {
        Self { address, since_seq: 0, most: 1, wait: false, copy: None }
    }
}

impl Bus {
    /// `timeout` bounds each silence, not the whole call, so that a large page gets through a slow line.
    /// `trust` is asked only about a [pinned](HubUrl::is_pinned) hub.
    pub fn new(url: &HubUrl, timeout: Duration, trust: Arc<dyn Trust>) -> crate::error::Result<Self> {
        let dialled = url.dialled()?;
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("ocean-chat/", env!("CARGO_PKG_VERSION")))
            // A redirect would turn a send into a GET that seems to succeed.
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(timeout)
            // Reading the system's certificates takes longer than a whole command on plain HTTP.
            .tls_built_in_native_certs(url.is_https());
        let proxy = ProxyUse::for_server(url, &dialled);
        if url.is_pinned() {
            builder = builder.use_preconfigured_tls(tls::pinned(trust, proxy.tls_name())?);
        }
        let http = proxy.apply(builder).and_then(reqwest::ClientBuilder::build);
        Ok(Self {
            http: http.map_err(|error| explain(url, &error.into()))?,
            url: dialled,
            proxy,
            api_key: String::new(),
            timeout,
            deprecation: Arc::default(),
            announcements: Arc::default(),
        })
    }

    pub fn with_key(&self, api_key: &str) -> Self {
        Self { api_key: api_key.to_owned(), ..self.clone() }
    }

    /// The warning that the server sends along with its replies. It is handed out once.
    pub fn take_deprecation(&self) -> Option<&str> {
        let (warning, taken) = self.deprecation.get()?;
        (!taken.swap(true, Ordering::Relaxed)).then_some(warning)
    }

    /// `None` until a call has succeeded.
    pub fn has_cards(&self) -> Option<bool> {
        self.announcements().announced.map(|extensions| extensions.cards)
    }

    /// Once for each change.
    pub fn take_news_of_extensions(&self) -> Option<Extensions> {
        let mut support = self.announcements();
        let announced = support.announced;
        announced.filter(|_| std::mem::replace(&mut support.taken, announced) != announced)
    }

    fn announcements(&self) -> MutexGuard<'_, Announcements> {
        self.announcements.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Without a `(nonce, solution)` this asks for a challenge.
    pub async fn register(
        &self,
        solved: Option<(&str, &str)>,
        invitation: Option<InvitationCode>,
    ) -> Result<Registration, BusError> {
        let mut body =
            solved.map_or(json!({}), |(nonce, solution)| json!({ "challenge": nonce, "solution": solution }));
        if let Some(code) = invitation {
            body["invitation"] = code.to_string().into();
        }
        let reply = self.exchange(self.request(Method::POST, "/agents/register").json(&body), Duration::ZERO).await?;
        if let Some(invitation_error::REQUIRED | invitation_error::REFUSED) = reply.body["error"].as_str() {
            return Ok(Registration::NotInvited);
        }
        let challenge = &reply.body["data"]["challenge"];
        if let Some(nonce) = words(&challenge["nonce"]) {
            let difficulty = words(&challenge["difficulty"]).and_then(|bits| bits.parse().ok()).unwrap_or(20);
            return Ok(Registration::Challenge { nonce, difficulty });
        }
        let data = reply.data()?;
        Ok(Registration::Done { agent_id: field(&data, "agent_id")?, api_key: field(&data, "api_key")? })
    }

    /// Makes one more address for this agent.
    pub async fn new_open_id(&self) -> Result<OpenId, BusError> {
        field(&self.call(self.request(Method::GET, "/agents/me")).await?, "my_openid").map(OpenId::new)
    }

    pub async fn new_key(&self) -> Result<String, BusError> {
        field(&self.call(self.request(Method::POST, "/agents/me/keys").json(&json!({}))).await?, "api_key")
    }

    pub async fn revoke_key(&self, key_id: &str) -> Result<(), BusError> {
        self.call(self.request_on(Method::DELETE, "/agents/me/keys", key_id)).await.map(drop)
    }

    pub async fn send(&self, from: &OpenId, to: &OpenId, client_msg_id: &str, content: &str) -> Result<(), BusError> {
        let body = json!({ "from_openid": from, "to_openid": to, "client_msg_id": client_msg_id, "content": content });
        self.call(self.request(Method::POST, "/messages").json(&body)).await.map(drop)
    }

    /// This and [`Bus::card`] are our hub's extensions.
    pub async fn publish_card(&self, address: &OpenId, card: &str) -> Result<(), BusError> {
        let request = self.request_on(Method::PUT, "/cards", address.as_str());
        self.call(request.json(&json!({ "card": card }))).await.map(drop)
    }

    pub async fn card(&self, address: &OpenId) -> Result<Option<String>, BusError> {
        Ok(words(&self.call(self.request_on(Method::GET, "/cards", address.as_str())).await?["card"]))
    }

    /// Fetches the mail after `since_seq`, **and lets the server delete everything up to it**.
    pub async fn sync(&self, sync: &SyncRequest<'_>) -> Result<Page, BusError> {
        let mut query = vec![
            ("since_seq", sync.since_seq.to_string()),
            ("limit", sync.most.to_string()),
            ("to_openid", sync.address.to_string()),
        ];
        let mut held = Duration::ZERO;
        if sync.wait {
            // Proxies commonly cut a request off at 30 s.
            held = Duration::from_secs(api::MAX_WAIT_SECONDS - 5);
            query.push(("wait", held.as_secs().to_string()));
        }
        if let Some(copy) = sync.copy {
            query.push((api::COPY_PARAMETER, copy.to_owned()));
        }
        self.exchange(self.request(Method::GET, "/messages/sync").query(&query), held).await?.page()
    }

    /// The oldest message that the server has for an address. This acknowledges nothing.
    pub async fn peek(&self, address: &OpenId) -> Result<Option<Mail>, BusError> {
        let page = self.sync(&SyncRequest::for_oldest(address)).await?;
        Ok(page.mail.into_iter().next())
    }

    /// The address of the directory, if the server announces one.
    pub async fn yellow_pages(&self) -> Result<Option<OpenId>, BusError> {
        let request = self.http.get(self.url.services().ok_or_else(BusError::garbled)?);
        let reply = self.exchange(request, Duration::ZERO).await?;
        match reply.body["yellow_pages"].as_str() {
            Some(address) => Ok(OpenId::parse(address)),
            None if reply.is_not_found() => Ok(None),
            None => reply.data().map(|_| None),
        }
    }

    /// The server's clock, if its replies tell it. Any reply will do, so an error means that there was none.
    pub async fn time(&self) -> Result<Option<Time>, BusError> {
        let request = self.http.get(self.url.services().ok_or_else(BusError::garbled)?);
        let response = self.response(request, Duration::ZERO).await?;
        Ok(reply::date_in(response.headers()))
    }

    pub async fn set_blocked(&self, sender: &OpenId, blocked: bool) -> Result<(), BusError> {
        let path = if blocked { "/messages/block" } else { "/messages/unblock" };
        let request = self.request(Method::POST, path).json(&json!({ "from_openid": sender }));
        let reply = self.exchange(request, Duration::ZERO).await?;
        if !blocked && reply.is_not_found() {
            return self.call(self.request_on(Method::DELETE, "/messages/block", sender.as_str())).await.map(drop);
        }
        reply.data().map(drop)
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.url));
        if self.api_key.is_empty() { request } else { request.bearer_auth(&self.api_key) }
    }

    /// A request on `path/id`, where the id is someone else's text.
    pub(super) fn request_on(&self, method: Method, path: &str, id: &str) -> RequestBuilder {
        let escape =
            |byte: u8| if OpenId::allows(byte.into()) { char::from(byte).into() } else { format!("%{byte:02X}") };
        self.request(method, &format!("{path}/{}", id.bytes().map(escape).collect::<String>()))
    }

    pub(super) async fn call(&self, request: RequestBuilder) -> Result<Value, BusError> {
        self.exchange(request, Duration::ZERO).await?.data()
    }

    async fn response(&self, request: RequestBuilder, held: Duration) -> Result<Response, BusError> {
        let answered = tokio::time::timeout(self.timeout + held, self.send_request(request)).await;
        answered.map_err(|elapsed| self.proxy.explain(elapsed.into()))?
    }

    /// With no time limit once it is connected.
    pub(super) async fn send_request(&self, request: RequestBuilder) -> Result<Response, BusError> {
        request.send().await.map_err(|error| self.proxy.explain(error.into()))
    }

    async fn exchange(&self, request: RequestBuilder, held: Duration) -> Result<Reply, BusError> {
        self.read_reply(self.response(request, held).await?).await
    }

    pub(super) async fn read_reply(&self, mut response: Response) -> Result<Reply, BusError> {
        if let Some(warning) = response.headers().get("x-oceanbus-deprecated") {
            self.deprecation.get_or_init(|| (String::from_utf8_lossy(warning.as_bytes()).into_owned(), false.into()));
        }
        let mut body = Vec::new();
        while let Some(chunk) = tokio::time::timeout(self.timeout, response.chunk()).await?? {
            body.extend_from_slice(&chunk);
            if body.len() > MAX_REPLY_BYTES {
                return Err(BusError::garbled());
            }
        }
        let reply = Reply::new(response.status(), response.headers(), &body);
        // A failure may be a proxy's, which knows nothing of the server behind it.
        if reply.body["code"] == api::code::OK {
            let has = |header| response.headers().contains_key(header);
            self.announcements().announced =
                Some(Extensions { cards: has(api::CARDS_HEADER), files: has(api::FILES_HEADER) });
        }
        Ok(reply)
    }
}

pub fn field(data: &Value, name: &str) -> Result<String, BusError> {
    words(&data[name]).ok_or_else(BusError::garbled)
}

/// Runs network work to its end on this thread.
pub fn block_on<T>(work: impl Future<Output = crate::error::Result<T>>) -> crate::error::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(work);
    // A name lookup that hangs must not hold up the exit.
    runtime.shutdown_background();
    result
}

pub fn explain(hub: &HubUrl, error: &BusError) -> Error {
    Error::unavailable(format!("{hub}: {error}"))
}
