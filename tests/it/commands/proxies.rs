//! The proxies that the environment names. The far server's address is never dialled: a proxy here stands for it.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::support::{Hub, Outcome, User, dead_url};

/// Reserved for documentation.
const FAR_SERVER: &str = "203.0.113.7:18651";

/// Leads every SOCKS 5 connection to one hub, and hangs up on anything else.
struct Proxy {
    address: String,
    /// How each connection began.
    greetings: Arc<Mutex<Vec<Vec<u8>>>>,
}

impl Proxy {
    fn in_front_of(hub: &Hub) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { address: listener.local_addr().unwrap().to_string(), greetings: Arc::default() };
        let greetings = proxy.greetings.clone();
        let hub = host_of(&hub.url);
        std::thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                let mut buffer = [0; 4096];
                let length = client.read(&mut buffer).unwrap();
                greetings.lock().unwrap().push(buffer[..length].to_vec());
                if buffer[0] == 5 {
                    client.write_all(&[5, 0]).unwrap();
                    assert!(client.read(&mut buffer).unwrap() > 0);
                    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
                    let server = TcpStream::connect(&hub).unwrap();
                    pump(client.try_clone().unwrap(), server.try_clone().unwrap());
                    pump(server, client);
                }
            }
        });
        proxy
    }
}

fn pump(mut from: TcpStream, mut to: TcpStream) {
    std::thread::spawn(move || {
        let _ = std::io::copy(&mut from, &mut to);
        let _ = to.shutdown(Shutdown::Write);
    });
}

fn host_of(url: &str) -> String {
    url.split('/').nth(2).unwrap().to_owned()
}

fn run(user: &User, variable: &str, proxy: &str, arguments: &[&str]) -> Outcome {
    Outcome::of(user.command().env(variable, proxy).args(arguments), b"")
}

#[test]
fn a_socks_proxy_carries_mail_to_a_far_server() {
    let hub = Hub::start();
    let proxy = Proxy::in_front_of(&hub);
    for scheme in ["socks5", "socks5h"] {
        let user = User::new();
        let url = format!("{scheme}://{}", proxy.address);
        let through_proxy = |arguments: &[&str]| run(&user, "all_proxy", &url, arguments).ends(0, "");
        through_proxy(&["setup", "--name", "Alice", "--hub", FAR_SERVER]);
        through_proxy(&["send", user.ok(&["openid"]).trim(), "to myself"]);
        assert!(through_proxy(&["check"]).stdout.contains("to myself"));
    }
}

/// On Linux 0.0.0.0 leads to this machine without being a loopback address.
#[cfg(target_os = "linux")]
#[test]
fn no_proxy_is_shown_the_key_of_a_hub_on_the_local_network() {
    let hub = Hub::start();
    let proxy = Proxy::in_front_of(&hub);
    let user = User::on(&hub.url.replace("127.0.0.1", "0.0.0.0"), "Alice");
    for (variable, scheme) in [("http_proxy", "http"), ("HTTP_PROXY", "http"), ("ALL_PROXY", "socks5")] {
        run(&user, variable, &format!("{scheme}://{}", proxy.address), &["check"]).ends(0, "");
    }
    assert_eq!(proxy.greetings.lock().unwrap().len(), 0);
}

#[test]
fn a_failure_names_the_proxy_but_not_its_password() {
    let hub = Hub::start();
    let rude = Proxy::in_front_of(&hub);
    let dead = host_of(&dead_url());
    let server = format!("https://{FAR_SERVER}");
    for (scheme, host) in [("http", &rude.address), ("http", &dead), ("socks5", &dead)] {
        let proxy = format!("{scheme}://me:secret@{host}");
        let failed = run(&User::new(), "https_proxy", &proxy, &["setup", "--name", "A", "--hub", &server]);
        assert!(!failed.ends(1, &format!("through the proxy {scheme}://{host}")).stderr.contains("secret"));
    }
    assert!(rude.greetings.lock().unwrap()[0].starts_with(b"CONNECT 203.0.113.7:18651"));
}
