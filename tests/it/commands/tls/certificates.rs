//! A hub that is given its certificate, and authorities that vouch for one.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tokio_rustls::rustls::{self, ServerConnection};

use super::{far_hub, tls_server};
use crate::support::relay::{Relay, host_of};
use crate::support::{Hub, Outcome, User};

const GIVEN: &str = "tls_certificate = 'chain.pem'\ntls_key = 'key.pem'";

/// Stands in for a public authority, for commands that are run through it.
struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    fn new() -> Self {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.distinguished_name.push(DnType::CommonName, "Test authority");
        Self(CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap())
    }

    fn issue(&self, name: &str, key: &KeyPair) -> rcgen::Certificate {
        CertificateParams::new([name.to_owned()]).unwrap().signed_by(key, &self.0).unwrap()
    }

    fn equip(&self, hub: &mut Hub, name: &str, key: &KeyPair) {
        std::fs::write(hub.file("chain.pem"), self.issue(name, key).pem() + &self.0.pem()).unwrap();
        std::fs::write(hub.file("key.pem"), key.serialize_pem()).unwrap();
        hub.restart_with_settings(GIVEN);
    }

    fn command(&self, user: &User) -> std::process::Command {
        let roots = user.home().join("roots.pem");
        std::fs::write(&roots, self.0.pem()).unwrap();
        let mut command = user.command();
        command.env("SSL_CERT_FILE", roots);
        command
    }

    fn run(&self, user: &User, arguments: &[&str]) -> Outcome {
        Outcome::of(self.command(user).args(arguments), b"")
    }
}

fn new_key() -> KeyPair {
    KeyPair::generate().unwrap()
}

#[test]
fn a_public_certificate_may_be_renewed_with_a_new_key_but_not_replaced_by_any_other() {
    let authority = Authority::new();
    let mut hub = Hub::start();
    authority.equip(&mut hub, "0.0.0.0", &new_key());
    let relay = Relay::to(&hub.url);
    let pinned = User::new();
    let checked_as_usual = User::new();
    authority.run(&pinned, &["setup", "--hub", &relay.url]).ends(0, "");
    authority.run(&checked_as_usual, &["setup", "--hub", &relay.url.replace("http:", "https:")]).ends(0, "");
    assert!(!checked_as_usual.pin_path().exists());

    authority.equip(&mut hub, "0.0.0.0", &new_key());
    for user in [&pinned, &checked_as_usual] {
        authority.run(user, &["check"]).ends(0, "");
    }
    assert_eq!(pinned.pin(), hub.fingerprint());

    for (issuer, name) in [(&authority, "another.example.org"), (&Authority::new(), "0.0.0.0")] {
        issuer.equip(&mut hub, name, &new_key());
        authority.run(&pinned, &["check"]).ends(1, "certificate has changed");
        authority.run(&checked_as_usual, &["check"]).ends(1, "invalid peer certificate");
    }
}

#[test]
fn a_hubs_own_key_may_get_a_new_certificate_but_no_authority_can_replace_it() {
    let authority = Authority::new();
    let (mut hub, _relay, alice) = far_hub();
    let own = KeyPair::from_pem(&std::fs::read_to_string(hub.file("tls-key.pem")).unwrap()).unwrap();
    authority.equip(&mut hub, "0.0.0.0", &own);
    authority.run(&alice, &["check"]).ends(0, "");
    authority.equip(&mut hub, "0.0.0.0", &new_key());
    authority.run(&alice, &["check"]).ends(1, "certificate has changed");
}

#[test]
fn a_mistake_in_the_given_files_is_named() {
    let mut hub = Hub::start();
    Authority::new().equip(&mut hub, "hub.example.org", &new_key());
    hub.stop();
    std::fs::write(hub.file("binary.der"), new_key().serialize_der()).unwrap();
    std::fs::write(hub.file("junk.pem"), "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n").unwrap();
    for (settings, cause) in [
        ("tls_key = 'key.pem'".into(), "set both"),
        ("plain_http = 'no'".into(), "line 1"),
        (GIVEN.replace("chain.pem", "gone.pem"), "gone.pem: No such file"),
        (GIVEN.replace("chain.pem", "key.pem"), "key.pem: it holds no whole PEM certificate"),
        (GIVEN.replace("chain.pem", "junk.pem"), "junk.pem: it must be an X.509"),
        (GIVEN.replace("key.pem", "chain.pem"), "chain.pem: it holds no whole PEM private key"),
        (GIVEN.replace("key.pem", "binary.der"), "binary.der: it is not PEM text"),
        (GIVEN.replace("key.pem", "tls-key.pem"), "not the key of the first certificate"),
    ] {
        std::fs::write(hub.file("hub.toml"), settings).unwrap();
        hub.owner.run(&["hub", "--listen", "127.0.0.1:0"]).ends(1, cause);
    }
}

/// An `https://` proxy on loopback that leads every tunnel to `hub`. Returns its address.
fn tls_proxy(authority: &Authority, hub: &Hub) -> String {
    let key = new_key();
    let chain = vec![authority.issue("127.0.0.1", &key).der().clone()];
    let config = Arc::new(tls_server(&rustls::version::TLS13).with_single_cert(chain, key.into()).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    let hub = host_of(&hub.url);
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let session = ServerConnection::new(config.clone()).unwrap();
            let server = TcpStream::connect(&hub).unwrap();
            std::thread::spawn(move || tunnel(rustls::StreamOwned::new(session, client), server));
        }
    });
    url
}

fn tunnel(mut client: rustls::StreamOwned<ServerConnection, TcpStream>, mut server: TcpStream) -> Option<()> {
    BufReader::new(&mut client).lines().map_while(Result::ok).find(String::is_empty)?;
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").ok()?;
    // One TLS session cannot be read and written from two threads, so the directions take turns.
    for socket in [&client.sock, &server] {
        socket.set_read_timeout(Some(std::time::Duration::from_millis(5))).ok()?;
    }
    loop {
        pass_on_what_waits(&mut client, &mut server)?;
        pass_on_what_waits(&mut server, &mut client)?;
    }
}

/// `None` once either side has closed.
fn pass_on_what_waits(from: &mut impl Read, to: &mut impl Write) -> Option<()> {
    match std::io::copy(from, to) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => to.flush().ok(),
        _ => None,
    }
}

#[test]
fn an_https_proxy_is_checked_by_its_own_certificate_and_never_pinned() {
    let authority = Authority::new();
    let hub = Hub::start();
    let user = User::new();
    let setup_through = |proxy: String| {
        let mut command = authority.command(&user);
        // The proxy stands for this address, which is reserved for documentation and never dialled.
        Outcome::of(command.env("https_proxy", proxy).args(["setup", "--hub", "203.0.113.7:18651"]), b"")
    };
    setup_through(tls_proxy(&Authority::new(), &hub)).ends(1, "through the proxy");
    assert!(!user.pin_path().exists());
    setup_through(tls_proxy(&authority, &hub)).ends(0, "");
    assert_eq!(user.pin(), hub.fingerprint());
}
