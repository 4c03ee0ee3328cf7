//! The network between a client and a hub: it carries any bytes, and remembers them.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

/// Listens on loopback. Its `url` names 0.0.0.0, which on Linux leads there without being a loopback address.
pub struct Relay {
    pub url: String,
    target: Arc<Mutex<String>>,
    carried: Arc<Mutex<Vec<u8>>>,
}

impl Relay {
    pub fn to(url: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let own_url = format!("http://0.0.0.0:{}/api/l0", listener.local_addr().unwrap().port());
        let relay = Self { url: own_url, target: Arc::default(), carried: Arc::default() };
        relay.lead_to(url);
        let target = relay.target.clone();
        let carried = relay.carried.clone();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(&*target.lock().unwrap()) else { continue };
                join(client, server, &carried);
            }
        });
        relay
    }

    /// Where new connections go.
    pub fn lead_to(&self, url: &str) {
        *self.target.lock().unwrap() = host_of(url);
    }

    /// Whether these words have passed in either direction.
    pub fn has_carried(&self, words: &str) -> bool {
        self.carried.lock().unwrap().windows(words.len()).any(|passed| passed == words.as_bytes())
    }
}

pub fn host_of(url: &str) -> String {
    url.split('/').nth(2).unwrap().to_owned()
}

/// Copies between the two until they close, and notes the bytes in `carried` before passing them on.
pub fn join(client: TcpStream, server: TcpStream, carried: &Arc<Mutex<Vec<u8>>>) {
    for (mut from, mut to) in [(client.try_clone().unwrap(), server.try_clone().unwrap()), (server, client)] {
        let carried = carried.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 16 << 10];
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                carried.lock().unwrap().extend(&buffer[..length]);
                if to.write_all(&buffer[..length]).is_err() {
                    break;
                }
            }
            let _ = to.shutdown(Shutdown::Write);
        });
    }
}
