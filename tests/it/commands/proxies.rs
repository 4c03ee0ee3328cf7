//! The proxies that the environment names. The far server's address is never dialled: a proxy here stands for it.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::support::relay::{host_of, join};
use crate::support::{Hub, Outcome, User, dead_url};

/// Reserved for documentation.
const FAR_SERVER: &str = "203.0.113.7:18651";

/// Leads every SOCKS 5 connection and every tunnel with a password to one hub, and hangs up on anything else.
struct Proxy {
    address: String,
    /// How each connection began.
    greetings: Arc<Mutex<Vec<Vec<u8>>>>,
    carried: Arc<Mutex<Vec<u8>>>,
}

impl Proxy {
    fn in_front_of(hub: &Hub) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            address: listener.local_addr().unwrap().to_string(),
            greetings: Arc::default(),
            carried: Arc::default(),
        };
        let greetings = proxy.greetings.clone();
        let carried = proxy.carried.clone();
        let hub = host_of(&hub.url);
        std::thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                let mut buffer = [0; 4096];
                let length = client.read(&mut buffer).unwrap();
                greetings.lock().unwrap().push(buffer[..length].to_vec());
                if buffer[0] == 5 {
                    let has_password = buffer[2..length].contains(&2);
                    client.write_all(&[5, if has_password { 2 } else { 0 }]).unwrap();
                    if has_password {
                        let length = client.read(&mut buffer).unwrap();
                        assert_eq!(&buffer[..length], b"\x01\x02me\x03p@s");
                        client.write_all(&[1, 0]).unwrap();
                    }
                    assert!(client.read(&mut buffer).unwrap() > 0);
                    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
                } else if String::from_utf8_lossy(&buffer).contains("Basic bWU6cEBz") {
                    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
                } else {
                    continue;
                }
                join(client, TcpStream::connect(&hub).unwrap(), &carried);
            }
        });
        proxy
    }
}

fn run(user: &User, variable: &str, proxy: &str, arguments: &[&str]) -> Outcome {
    Outcome::of(user.command().env(variable, proxy).args(arguments), b"")
}

#[test]
fn a_proxy_carries_mail_to_a_far_server_and_never_sees_the_key() {
    let hub = Hub::start();
    let proxy = Proxy::in_front_of(&hub);
    for (variable, start) in [
        ("all_proxy", "socks5://"),
        ("all_proxy", "socks5h://"),
        ("http_proxy", "socks5h://me:p%40s@"),
        ("https_proxy", "http://me:p%40s@"),
    ] {
        let user = User::new();
        let url = format!("{start}{}", proxy.address);
        let through_proxy = |arguments: &[&str]| run(&user, variable, &url, arguments).ends(0, "");
        through_proxy(&["setup", "--name", "Alice", "--hub", FAR_SERVER]);
        through_proxy(&["send", user.ok(&["openid"]).trim(), "to myself"]);
        assert!(through_proxy(&["check"]).stdout.contains("to myself"));
        assert!(!String::from_utf8_lossy(&proxy.carried.lock().unwrap()).contains(&user.api_key()));
    }
}

/// On Linux 0.0.0.0 leads to this machine without being a loopback address.
#[cfg(target_os = "linux")]
#[test]
fn a_hub_on_the_local_network_is_reached_through_no_proxy() {
    let hub = Hub::start();
    let proxy = Proxy::in_front_of(&hub);
    let user = User::on(&hub.url.replace("127.0.0.1", "0.0.0.0"), "Alice");
    for (variable, scheme) in [("http_proxy", "http"), ("HTTPS_PROXY", "http"), ("ALL_PROXY", "socks5")] {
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
