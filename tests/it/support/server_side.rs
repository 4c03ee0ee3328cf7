//! What a server can see of its users' mail, and do to it.

use std::sync::LazyLock;

use reqwest::Method;
use reqwest::blocking::Client;
use serde_json::{Value, json};

use super::{StandIn, User};

static CLIENT: LazyLock<Client> = LazyLock::new(|| {
    Client::builder().no_proxy().pool_max_idle_per_host(0).tls_built_in_root_certs(false).build().unwrap()
});

fn contents<'a>(mail: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    mail.into_iter().map(|it| it["content"].as_str().unwrap().to_owned()).collect()
}

impl User {
    /// Calls the server with this user's key, past their client.
    #[track_caller]
    fn call(&self, method: Method, path: &str, body: &Value) -> Value {
        let identity = std::fs::read(self.data_dir().join("identity.json")).unwrap();
        let identity: Value = serde_json::from_slice(&identity).unwrap();
        let request = CLIENT.request(method, format!("{}{path}", identity["hub"].as_str().unwrap()));
        let request = request.bearer_auth(identity["api_key"].as_str().unwrap()).json(body);
        let mut reply: Value = request.send().unwrap().json().unwrap();
        assert_eq!(reply["code"], 0, "{reply}");
        reply["data"].take()
    }

    fn mail_after(&self, seq: &Value) -> Vec<Value> {
        let path = format!("/messages/sync?since_seq={seq}&limit=500&to_openid={}", self.openid);
        serde_json::from_value(self.call(Method::GET, &path, &json!({}))["messages"].take()).unwrap()
    }

    /// The mail that their client has yet to store.
    fn unread_on_the_server(&self) -> Vec<Value> {
        let database = rusqlite::Connection::open(self.data_dir().join("history.db")).unwrap();
        let sql = "SELECT coalesce(max(value), 0) FROM facts WHERE name GLOB 'cursor:*'";
        self.mail_after(&database.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap().into())
    }

    pub fn waiting_mail(&self) -> Vec<String> {
        contents(&self.unread_on_the_server())
    }

    /// Takes what waits off the server, so that it is lost to them.
    pub fn take_mail(&self) -> Vec<String> {
        let mail = self.unread_on_the_server();
        if let Some(last) = mail.last() {
            self.mail_after(&last["seq_id"]);
        }
        contents(&mail)
    }

    /// Has content arrive from this user's address exactly as given.
    pub fn post_bare(&self, to: &User, content: &str) {
        let id = uuid::Uuid::new_v4().to_string();
        let body =
            json!({ "from_openid": self.openid, "to_openid": to.openid, "client_msg_id": id, "content": content });
        self.call(Method::POST, "/messages", &body);
    }

    pub fn published_card(&self) -> String {
        self.call(Method::GET, &format!("/cards/{}", self.openid), &json!({}))["card"].as_str().unwrap().to_owned()
    }

    pub fn publish_card(&self, card: &str) {
        self.call(Method::PUT, &format!("/cards/{}", self.openid), &json!({ "card": card }));
    }
}

impl StandIn {
    /// Calls one of its own routes, such as `__expire`.
    pub fn control(&self, route: &str, body: &Value) -> Value {
        CLIENT.post(self.url.replace("api/l0", route)).json(body).send().unwrap().json().unwrap()
    }

    /// All that it has ever taken from either for the other.
    pub fn mail_between(&self, one: &User, other: &User) -> Vec<String> {
        let is_either = |address: &Value| *address == one.openid || *address == other.openid;
        let log = self.control("__log", &json!({}));
        contents(
            log.as_array().unwrap().iter().filter(|it| is_either(&it["from_openid"]) && is_either(&it["to_openid"])),
        )
    }
}
