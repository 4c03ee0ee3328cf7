//! An admin's connection to the gateway, for many calls in a row.

use serde_json::Value;

use crate::support::User;
use crate::support::gateway::{Client, Served};

pub struct Admin {
    pub client: Client,
}

impl Admin {
    pub fn connect(user: &User, served: &Served) -> Self {
        Self { client: served.connect(&user.token(&["--name", "admin", "--scopes", "admin"])) }
    }

    /// Gives it a new idempotency key, and keeps none of the events that came meanwhile.
    pub fn try_call(&mut self, method: &str, mut params: Value) -> Result<Value, Value> {
        params["idempotencyKey"] = uuid::Uuid::new_v4().to_string().into();
        self.client.frames.clear();
        let id = self.client.request(method, params);
        let mut response = self.client.response(&id);
        if response["ok"] == true { Ok(response["payload"].take()) } else { Err(response["error"].take()) }
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.try_call(method, params).unwrap()
    }
}
