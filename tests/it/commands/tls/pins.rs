//! What the client sends, and to whom it sends nothing.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, mpsc};

use rcgen::{CertificateParams, KeyPair};
use serde_json::json;
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_rustls::rustls::{self, ServerConnection};

use super::{far_hub, tls_server, upgraded_user};
use crate::commands::{each, texts};
use crate::support::relay::{Relay, host_of};
use crate::support::term::eventually;
use crate::support::{Hub, User};

#[test]
fn neither_a_key_nor_a_message_crosses_the_network_in_clear() {
    let hub = Hub::start();
    let relay = Relay::to(&hub.url);
    let alice = User::new();
    let setup = alice.run(&["--json", "setup", "--name", "Alice", "--hub", &host_of(&relay.url)]);
    let profile = setup.ends(0, &hub.fingerprint()).json();
    assert_eq!(profile["hub"], relay.url);
    let first_key = alice.api_key();
    let sent = alice.run(&["send", profile["openid"].as_str().unwrap(), "a private word"]).ends(0, "");
    assert!(!sent.stderr.contains("HTTP"), "{sent:?}");
    alice.ok(&["renew-key"]);
    assert_eq!(texts(&alice.json(&["check"])), ["a private word"]);
    assert!(alice.ok(&["doctor"]).contains(&format!("TLS, pinned to {}", hub.fingerprint())));
    for secret in [&first_key, &alice.api_key(), "a private word", "HTTP/1.1"] {
        assert!(!relay.has_carried(secret), "{secret}");
    }

    // The same relay does see the key of a client that takes it for this machine.
    let local = User::on(&relay.url.replace("0.0.0.0", "127.0.0.1"), "Local");
    assert!(relay.has_carried(&local.api_key()) && !local.pin_path().exists());
}

#[test]
fn processes_of_an_upgraded_profile_agree_on_the_first_key() {
    let hub = Hub::start();
    let relay = Relay::to(&hub.url);
    let user = upgraded_user(&hub, &relay);
    let commands: Vec<_> = (0..4).map(|_| user.spawn(&["doctor"])).collect();
    for mut command in commands {
        assert_eq!(command.wait_exit(), Some(0), "{}", command.stderr());
    }
    assert_eq!(user.pin(), hub.fingerprint());
    assert!(!relay.has_carried(&user.api_key()));
}

#[test]
fn nothing_is_sent_while_the_pin_cannot_be_stored_or_read() {
    let hub = Hub::start();
    let relay = Relay::to(&hub.url);
    let user = upgraded_user(&hub, &relay);
    let lock = user.data_dir().join("run/hub-pin.lock");
    std::fs::create_dir(&lock).unwrap();
    user.run(&["send", &user.openid, "hi"]).ends(75, "hub-pin.lock");
    std::fs::remove_dir(&lock).unwrap();
    std::fs::write(user.pin_path(), "").unwrap();
    user.run(&["check"]).ends(1, "hub-pin.json is damaged");
    user.ok(&["certificate", "--accept", &hub.fingerprint()]);
    user.ok(&["check"]);
    assert_eq!(user.json(&["outbox"]), json!([]));
}

#[test]
fn a_server_without_tls_is_told_nothing_and_the_outbox_waits_for_its_upgrade() {
    let old = TcpListener::bind("127.0.0.1:0").unwrap();
    let relay = Relay::to(&format!("http://{}", old.local_addr().unwrap()));
    std::thread::spawn(move || {
        for mut client in old.incoming().flatten() {
            let _ = client.read(&mut [0; 8192]);
            let _ = client.write_all(b"HTTP/1.1 400 Bad Request\r\ncontent-length: 0\r\n\r\n");
        }
    });
    let hub = Hub::start();
    let user = upgraded_user(&hub, &relay);
    user.run(&["send", &user.openid, "later"]).ends(75, "upgrade it from Ocean Chat 0.1");
    user.run(&["--lang", "zh", "check"]).ends(1, "不支持 TLS");
    User::new().run(&["setup", "--name", "New", "--hub", &relay.url]).ends(1, "does not speak TLS");
    assert!(!relay.has_carried("/api/l0") && !relay.has_carried(&user.api_key()));

    relay.lead_to(&hub.url);
    assert_eq!(texts(&user.json(&["check"])), ["later"]);
}

#[test]
fn a_changed_key_holds_the_mail_until_the_user_accepts_its_fingerprint() {
    let (mut hub, _relay, alice) = far_hub();
    let old = hub.fingerprint();
    hub.restart_with_a_new_key();
    let new = hub.fingerprint();
    alice.run(&["send", &alice.openid, "held"]).ends(75, "certificate has changed");
    let report = alice.run(&["--json", "doctor"]).ends(1, "").json();
    assert!(each(&report["findings"], "message").iter().any(|it| it.contains(&old) && it.contains(&new)), "{report}");
    let compared = alice.run(&["--json", "certificate"]).ends(0, "They differ").json();
    assert_eq!(compared, json!({ "fingerprint": new, "pinned": old }));
    alice.run(&["certificate", "--accept", "yes"]).ends(2, "not a fingerprint");
    alice.run(&["certificate", "--accept", &"ab".repeat(32)]).ends(1, "not the expected one");
    assert_eq!(alice.pin(), old);

    let listening = alice.spawn(&["listen", "--json"]);
    let link = alice.data_dir().join("run/link.json");
    assert!(eventually(|| std::fs::read_to_string(&link).is_ok_and(|state| state.contains("has changed"))));
    alice.ok(&["certificate", "--accept", &new.to_uppercase()]);
    assert_eq!(listening.json_lines(1)[0]["text"], "held");
}

#[test]
fn setup_holds_the_hub_to_a_given_fingerprint_and_a_failed_attempt_leaves_no_pin_in_force() {
    let hub = Hub::start();
    let relay = Relay::to(&hub.url);
    let wrong = "ab".repeat(32);
    for second_attempt in [&["--fingerprint", &hub.fingerprint()][..], &[]] {
        let user = User::new();
        let setup = ["setup", "--name", "A", "--hub", &relay.url];
        user.run(&[&setup[..], &["--fingerprint", &wrong]].concat()).ends(1, "not the expected one");
        assert!(!user.data_dir().join("identity.json").exists());
        user.ok(&[&setup[..], second_attempt].concat());
        assert_eq!(user.pin(), hub.fingerprint());
    }
    let public = relay.url.replace("http:", "https:");
    User::new().run(&["setup", "--hub", &public, "--fingerprint", &wrong]).ends(2, "has no pin");
    User::new().run(&["setup", "--name", "A", "--hub", &public]).ends(1, "invalid peer certificate");
}

#[test]
fn a_server_with_the_hubs_certificate_but_not_its_key_is_neither_pinned_nor_told_anything() {
    let (hub, relay, alice) = far_hub();
    let newcomer = upgraded_user(&hub, &relay);
    let real_key = KeyPair::from_pem(&std::fs::read_to_string(hub.file("tls-key.pem")).unwrap()).unwrap();
    let certificate = CertificateParams::default().self_signed(&real_key).unwrap().der().clone();
    for version in [&rustls::version::TLS12, &rustls::version::TLS13] {
        let own_key = rustls::crypto::ring::sign::any_supported_type(&KeyPair::generate().unwrap().into()).unwrap();
        let shown = SingleCertAndKey::from(CertifiedKey::new(vec![certificate.clone()], own_key));
        let config = Arc::new(tls_server(version).with_cert_resolver(Arc::new(shown)));
        let impostor = TcpListener::bind("127.0.0.1:0").unwrap();
        relay.lead_to(&format!("http://{}", impostor.local_addr().unwrap()));
        let (report, heard) = mpsc::channel();
        std::thread::spawn(move || {
            for mut client in impostor.incoming().flatten() {
                let mut session = ServerConnection::new(config.clone()).unwrap();
                let _ = report.send(rustls::Stream::new(&mut session, &mut client).read(&mut [0; 64]).unwrap_or(0));
            }
        });
        for user in [&alice, &newcomer] {
            user.run(&["check"]).ends(1, "BadSignature");
            assert_eq!(heard.recv(), Ok(0));
        }
        assert!(!newcomer.pin_path().exists());
    }
}
