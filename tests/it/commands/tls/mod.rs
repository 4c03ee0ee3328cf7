//! The connection to a hub beyond loopback. These tests stay on loopback: see [`Relay`].

mod certificates;
mod invitations;
mod pins;
mod serving;

use std::path::PathBuf;

use serde_json::Value;
use tokio_rustls::rustls::server::WantsServerCert;
use tokio_rustls::rustls::{ConfigBuilder, ServerConfig, SupportedProtocolVersion};

use crate::support::relay::Relay;
use crate::support::{Hub, User};

/// The start of a TLS server that is no hub.
#[expect(deprecated, reason = "ring is the provider that the product is built with")]
fn tls_server(version: &'static SupportedProtocolVersion) -> ConfigBuilder<ServerConfig, WantsServerCert> {
    ServerConfig::builder_with_protocol_versions(&[version]).with_no_client_auth()
}

impl Hub {
    fn file(&self, name: &str) -> PathBuf {
        self.owner.data_dir().join("hub").join(name)
    }

    fn fingerprint(&self) -> String {
        self.owner.json(&["certificate"])["fingerprint"].as_str().unwrap().to_owned()
    }

    fn restart_with_settings(&mut self, settings: &str) {
        std::fs::write(self.file("hub.toml"), settings).unwrap();
        self.restart();
    }

    fn restart_with_a_new_key(&mut self) {
        std::fs::remove_file(self.file("tls-key.pem")).unwrap();
        self.restart();
    }
}

impl User {
    fn pin_path(&self) -> PathBuf {
        self.data_dir().join("hub-pin.json")
    }

    fn pin(&self) -> Value {
        serde_json::from_slice::<Value>(&std::fs::read(self.pin_path()).unwrap()).unwrap()["fingerprint"].clone()
    }

    fn edit_identity(&self, field: &str, value: &str) {
        let path = self.data_dir().join("identity.json");
        let mut identity: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        identity[field] = value.into();
        std::fs::write(path, identity.to_string()).unwrap();
    }
}

/// A hub, the network before it, and Alice on the far side.
fn far_hub() -> (Hub, Relay, User) {
    let hub = Hub::start();
    let relay = Relay::to(&hub.url);
    let alice = User::on(&relay.url, "Alice");
    (hub, relay, alice)
}

/// A profile as version 0.1 left it: with an `http://` address beyond loopback, and no pin.
fn upgraded_user(hub: &Hub, relay: &Relay) -> User {
    let user = User::on(&hub.url, "Old");
    user.edit_identity("hub", &relay.url);
    user
}
