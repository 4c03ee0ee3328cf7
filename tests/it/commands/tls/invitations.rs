//! The pin that an invitation carries.

use serde_json::json;

use super::{far_hub, upgraded_user};
use crate::commands::texts;
use crate::support::relay::{Relay, host_of};
use crate::support::{Hub, User};

#[test]
fn a_newcomer_registers_only_with_the_hub_that_the_invitation_means() {
    let (hub, relay, alice) = far_hub();
    let invitation = alice.ok(&["invite"]);
    let impostor = Hub::start();
    relay.lead_to(&impostor.url);
    let lin = User::new();
    lin.run(&["join", &invitation, "--name", "Lin"]).ends(1, "not the expected one");
    assert!(!lin.data_dir().join("identity.json").exists());

    relay.lead_to(&hub.url);
    lin.ok(&["join", &invitation, "--name", "Lin"]);
    assert_eq!(lin.pin(), hub.fingerprint());
    assert_eq!(texts(&alice.json(&["requests"])[0]["messages"]), ["Hi, I'm Lin"]);
}

#[test]
fn an_invitation_never_changes_a_pin_and_sets_one_only_if_the_hub_agrees() {
    let (mut hub, relay, alice) = far_hub();
    let stale = alice.ok(&["invite"]);
    hub.restart_with_a_new_key();
    let pinned = User::on(&relay.url, "Bob");
    pinned.run(&["join", &stale]).ends(1, "another certificate");
    assert_eq!(pinned.pin(), hub.fingerprint());
    let unpinned = upgraded_user(&hub, &relay);
    unpinned.run(&["join", &stale]).ends(1, "not the expected one");
    assert!(!unpinned.pin_path().exists());
    for user in [&pinned, &unpinned] {
        assert_eq!((user.json(&["contacts"]), user.json(&["outbox"])), (json!([]), json!([])));
    }

    unpinned.ok(&["join", &pinned.ok(&["invite"])]);
    assert_eq!(unpinned.pin(), hub.fingerprint());
}

#[test]
fn a_host_works_without_plain_http_and_invites_with_its_own_hubs_fingerprint() {
    let mut hub = Hub::start();
    let relay = Relay::to(&hub.url);
    hub.owner.ok(&["setup", "--name", "Host", "--hub", &hub.url]);
    hub.stop();
    hub.owner.edit_identity("hosting", &host_of(&hub.url));
    // As version 0.1 left it.
    for name in ["tls-key.pem", "fingerprint.txt"] {
        std::fs::remove_file(hub.file(name)).unwrap();
    }
    std::fs::write(hub.file("hub.toml"), "plain_http = false").unwrap();
    let host = &hub.owner;
    host.ok(&["send", host.ok(&["openid"]).trim(), "to myself"]);
    assert_eq!(texts(&host.json(&["check"])), ["to myself"]);
    assert!(host.ok(&["doctor"]).contains(&hub.fingerprint()));

    // Its invitation then names the way that others come.
    host.edit_identity("hub", &relay.url);
    std::fs::remove_file(hub.file("tls-key.pem")).unwrap();
    let invitation = host.ok(&["invite"]);
    let impostor = Hub::start();
    relay.lead_to(&impostor.url);
    User::new().run(&["join", &invitation]).ends(1, "not the expected one");
    hub.restart();
    relay.lead_to(&hub.url);
    User::new().ok(&["join", &invitation]);
}
