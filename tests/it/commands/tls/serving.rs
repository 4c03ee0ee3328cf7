//! The hub's one port, and its own key.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use super::far_hub;
use crate::support::User;
use crate::support::relay::host_of;

/// As a client that knows nothing of TLS.
fn register_in_plain(url: &str) -> (u16, Value) {
    let client = reqwest::blocking::Client::builder().no_proxy().tls_built_in_root_certs(false).build().unwrap();
    let response = client.post(format!("{url}/agents/register")).json(&serde_json::json!({})).send().unwrap();
    (response.status().as_u16(), response.json().unwrap())
}

#[test]
fn plain_http_is_answered_until_a_setting_turns_it_off() {
    let (mut hub, relay, alice) = far_hub();
    assert_eq!(register_in_plain(&relay.url).1["msg"], "proof of work required");
    hub.restart_with_settings("plain_http = false");
    let (status, refusal) = register_in_plain(&relay.url);
    assert_eq!((status, refusal["error"].as_str()), (403, Some("tls_required")));
    assert!(refusal["msg"].as_str().unwrap().contains("use https://"));
    alice.ok(&["check"]);
    User::on(&hub.url, "Local").ok(&["check"]);
}

#[test]
fn silent_slow_and_garbled_handshakes_hold_up_nobody() {
    let (hub, _relay, alice) = far_hub();
    let connect = |start: &[u8]| {
        let mut stream = TcpStream::connect(host_of(&hub.url)).unwrap();
        stream.write_all(start).unwrap();
        stream
    };
    let _silent = connect(b"");
    let mut slow = connect(&[0x16, 3, 1]);
    let mut garbled = connect(b"\x16 is not how a handshake goes on");
    alice.ok(&["check"]);
    // The hub hangs up on both, the slow one at its time limit.
    for stream in [&mut garbled, &mut slow] {
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
fn the_hubs_key_is_private_and_outlives_a_restart_and_a_restore() {
    let (mut hub, _relay, alice) = far_hub();
    let fingerprint = hub.fingerprint();
    assert_eq!(hub.file("tls-key.pem").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(std::fs::read_to_string(hub.owner.data_dir().join("hub.log")).unwrap().contains(&fingerprint));
    hub.owner.ok(&["backup", "hub.tar"]);
    hub.stop();
    std::fs::remove_dir_all(hub.owner.data_dir()).unwrap();
    hub.owner.ok(&["restore", "hub.tar"]);
    hub.restart();
    alice.ok(&["check"]);
    hub.stop();
    let started = hub.owner.spawn(&["hub", "--listen", "127.0.0.1:0", "--json"]);
    assert_eq!(started.json_lines(1)[0]["fingerprint"], fingerprint);
}

#[test]
fn a_damaged_key_stops_the_hub_and_is_left_as_it_is() {
    let (mut hub, ..) = far_hub();
    hub.stop();
    let key = std::fs::read(hub.file("tls-key.pem")).unwrap();
    for damaged in [&key[..0], &key[..100], &[0xff; 50]] {
        std::fs::write(hub.file("tls-key.pem"), damaged).unwrap();
        hub.owner.run(&["hub", "--listen", "127.0.0.1:0"]).ends(1, "tls-key.pem, is damaged");
        assert_eq!(std::fs::read(hub.file("tls-key.pem")).unwrap(), damaged);
    }
}
