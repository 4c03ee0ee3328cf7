//! A bad network between clients and a hub on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Reset,
    LostRequest,
    ErrorBeforeCommit,
    /// The request arrives after its sender has been cut off, and may by then have tried again.
    LateRequest,
    Delay,
    LostReply,
    HalfReply,
    ErrorAfterCommit,
}
use Fault::*;

pub const FAULTS: [Fault; 8] =
    [LostReply, Reset, ErrorAfterCommit, LostRequest, HalfReply, ErrorBeforeCommit, LateRequest, Delay];
const BAD_GATEWAY: &[u8] = b"HTTP/1.1 502 Bad Gateway\r\nconnection: close\r\ncontent-length: 6\r\n\r\n<html>";

#[derive(Default)]
struct Weather {
    /// `None` while the network behaves.
    random: Option<Rng>,
    faults: usize,
}

impl Weather {
    /// The kinds take turns, so that even a short run meets them all.
    fn next_fault(&mut self) -> Option<Fault> {
        (self.random.as_mut()?.u8(..4) == 0).then(|| {
            self.faults += 1;
            FAULTS[self.faults % FAULTS.len()]
        })
    }
}

pub struct Proxy {
    pub url: String,
    weather: Arc<Mutex<Weather>>,
}

impl Proxy {
    pub fn before(hub_url: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { url: format!("http://{}/api/l0", listener.local_addr().unwrap()), weather: Arc::default() };
        let weather = proxy.weather.clone();
        let hub = hub_url.split('/').nth(2).unwrap().to_owned();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let fault = weather.lock().unwrap().next_fault();
                let hub = hub.clone();
                std::thread::spawn(move || relay(client, &hub, fault));
            }
        });
        proxy
    }

    pub fn misbehave(&self, random: Rng) {
        self.weather.lock().unwrap().random = Some(random);
    }

    pub fn behave(&self) {
        self.weather.lock().unwrap().random = None;
    }

    pub fn faults_so_far(&self) -> usize {
        self.weather.lock().unwrap().faults
    }
}

/// Carries one request and its reply.
fn relay(mut client: TcpStream, hub: &str, fault: Option<Fault>) -> Option<()> {
    if fault == Some(Reset) {
        // Closing a socket with unread bytes resets it.
        return client.peek(&mut [0]).ok().map(drop);
    }
    let request = read_request(&client)?;
    match fault {
        Some(LostRequest) => return None,
        Some(ErrorBeforeCommit) => return client.write_all(BAD_GATEWAY).ok(),
        Some(LateRequest) => client.shutdown(std::net::Shutdown::Both).ok()?,
        _ => {}
    }
    if matches!(fault, Some(LateRequest | Delay)) {
        std::thread::sleep(Duration::from_millis(150));
    }
    let mut hub = TcpStream::connect(hub).ok()?;
    let mut reply = Vec::new();
    hub.write_all(&request).ok()?;
    hub.read_to_end(&mut reply).ok()?;
    let passed_on = match fault {
        Some(LostReply) => &[],
        Some(HalfReply) => &reply[..reply.len().saturating_sub(9)],
        Some(ErrorAfterCommit) => BAD_GATEWAY,
        _ => reply.as_slice(),
    };
    client.write_all(passed_on).ok()
}

fn read_request(client: &TcpStream) -> Option<Vec<u8>> {
    let mut reader = BufReader::new(client);
    let head: Vec<String> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).ok()?;
    (!head.is_empty()).then(|| [head.join("\r\n").as_bytes(), b"\r\nconnection: close\r\n\r\n", &body].concat())
}
