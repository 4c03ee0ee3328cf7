//! A network before a hub that can hold a transfer half way, or make the hub look like a server that keeps no files.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use crate::support::relay::host_of;
use crate::support::term::eventually;

const HEADER: &[u8] = b"oceanbus-files";

pub struct Gate {
    pub url: String,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    hides_files: bool,
    /// A connection stands still once it has carried this much, unless that is 0.
    allowance: AtomicUsize,
    is_holding: AtomicBool,
    carried: AtomicUsize,
}

impl Gate {
    pub fn before(hub: &str) -> Self {
        Self::start(hub, State::default())
    }

    pub fn hiding_files(hub: &str) -> Self {
        Self::start(hub, State { hides_files: true, ..State::default() })
    }

    fn start(hub: &str, state: State) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let gate = Self { url: format!("http://{}/api/l0", listener.local_addr().unwrap()), state: Arc::new(state) };
        let state = gate.state.clone();
        let hub = host_of(hub);
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(&hub) else { continue };
                for (from, to) in [(client.try_clone().unwrap(), server.try_clone().unwrap()), (server, client)] {
                    let state = state.clone();
                    std::thread::spawn(move || state.carry(from, to));
                }
            }
        });
        gate
    }

    pub fn hold_after(&self, bytes: usize) {
        self.state.is_holding.store(false, Relaxed);
        self.state.allowance.store(bytes, Relaxed);
    }

    pub fn wait_until_it_holds(&self) {
        assert!(eventually(|| self.state.is_holding.load(Relaxed)));
    }

    /// Cuts the connections that are held, lets new ones through, and counts afresh.
    pub fn open(&self) {
        self.state.allowance.store(0, Relaxed);
        self.state.carried.store(0, Relaxed);
    }

    pub fn carried(&self) -> usize {
        self.state.carried.load(Relaxed)
    }
}

impl State {
    fn carry(&self, mut from: TcpStream, mut to: TcpStream) {
        to.set_nodelay(true).unwrap();
        let mut buffer = vec![0; 64 << 10];
        let mut total = 0;
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            total += length;
            if (1..total).contains(&self.allowance.load(Relaxed)) {
                self.is_holding.store(true, Relaxed);
                while self.allowance.load(Relaxed) > 0 {
                    std::thread::sleep(Duration::from_millis(5));
                }
                let _ = from.shutdown(Shutdown::Both);
                break;
            }
            let head = &buffer[..length.min(512)];
            if let Some(at) = head.windows(HEADER.len()).position(|it| self.hides_files && it == HEADER) {
                buffer[at] = b'x';
            }
            self.carried.fetch_add(length, Relaxed);
            if to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        let _ = to.shutdown(Shutdown::Write);
    }
}
