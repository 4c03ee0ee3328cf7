//! A bare OceanBus client, to put load on a hub without starting a process for each message.

use std::sync::Arc;
use std::time::{Duration, Instant};

use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use crate::support::User;
pub use crate::support::bare_http::block_on;
use crate::support::bare_http::solve;

/// Well within the requests that a hub takes from one agent at once.
const IN_FLIGHT: usize = 64;

#[derive(Clone)]
pub struct Agent {
    pub openid: String,
    key: String,
    url: String,
    client: Client,
}

/// Its connections belong to the [`block_on`] in which it is first used.
pub fn client() -> Client {
    Client::builder().no_proxy().tls_built_in_root_certs(false).build().unwrap()
}

async fn ask(request: RequestBuilder) -> Value {
    request.send().await.unwrap().json().await.unwrap()
}

impl Agent {
    pub async fn register(client: &Client, url: &str) -> Self {
        let register = |body| ask(client.post(format!("{url}/agents/register")).json(&body));
        let challenge = register(json!({})).await["data"]["challenge"].take();
        let nonce = challenge["nonce"].as_str().unwrap();
        let bits = challenge["difficulty"].as_u64().unwrap();
        let registered = register(json!({ "challenge": nonce, "solution": solve(nonce, bits) })).await;
        let key = registered["data"]["api_key"].as_str().unwrap().to_owned();
        let mut agent = Self { openid: String::new(), key, url: url.to_owned(), client: client.clone() };
        let me = agent.call(client.get(format!("{url}/agents/me"))).await;
        agent.openid = me["my_openid"].as_str().unwrap().to_owned();
        agent
    }

    /// In place of a user's own client.
    pub fn of(client: &Client, user: &User) -> Self {
        let identity = std::fs::read(user.data_dir().join("identity.json")).unwrap();
        let identity: Value = serde_json::from_slice(&identity).unwrap();
        let field = |name: &str| identity[name].as_str().unwrap().to_owned();
        Self { openid: field("openid"), key: field("api_key"), url: field("hub"), client: client.clone() }
    }

    /// The same agent, for another [`block_on`].
    pub fn reconnected(&self) -> Self {
        Self { client: client(), ..self.clone() }
    }

    async fn call(&self, request: RequestBuilder) -> Value {
        let mut reply = ask(request.bearer_auth(&self.key)).await;
        assert_eq!(reply["code"], 0, "{reply}");
        reply["data"].take()
    }

    pub async fn send(&self, to: &str, content: &str) {
        let id = uuid::Uuid::new_v4().to_string();
        let body = json!({ "from_openid": self.openid, "to_openid": to, "client_msg_id": id, "content": content });
        self.call(self.client.post(format!("{}/messages", self.url)).json(&body)).await;
    }

    /// Waits for the mail after `cursor`, and moves the cursor past it.
    pub async fn receive(&self, cursor: &mut i64) -> Vec<String> {
        let page = self.call(self.client.get(format!("{}/messages/sync?wait=30&since_seq={cursor}", self.url))).await;
        let messages = page["messages"].as_array().unwrap();
        *cursor = messages.last().map_or(*cursor, |last| last["seq_id"].as_i64().unwrap());
        messages.iter().map(|message| message["content"].as_str().unwrap().to_owned()).collect()
    }
}

/// Sends each `(sender, recipient, content)` at `gap` after the one before, counted from `start`, without waiting
/// for the answers. Returns how many the hub took a second.
pub async fn send_all(letters: impl Iterator<Item = (Agent, String, String)>, start: Instant, gap: Duration) -> f64 {
    let places = Arc::new(Semaphore::new(IN_FLIGHT));
    let mut sends = JoinSet::new();
    for (number, (sender, to, content)) in (0..).zip(letters) {
        tokio::time::sleep_until((start + gap * number).into()).await;
        let place = places.clone().acquire_owned().await.unwrap();
        sends.spawn(async move {
            sender.send(&to, &content).await;
            drop(place);
        });
    }
    sends.join_all().await.len() as f64 / start.elapsed().as_secs_f64()
}
