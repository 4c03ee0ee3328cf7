//! The servers that tests talk to.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use tokio::net::TcpSocket;

use super::{Running, User};

/// Our own hub, as the real binary.
pub struct Hub {
    pub url: String,
    process: Option<Running>,
    /// Keeps another test from being given the port while the hub is down.
    reserved: Option<TcpSocket>,
    pub owner: User,
}

impl Hub {
    pub fn start() -> Self {
        Self::of(User::new())
    }

    /// With these lines in `hub.toml`.
    pub fn with_settings(settings: &str) -> Self {
        let owner = User::new();
        let folder = owner.data_dir().join("hub");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("hub.toml"), settings).unwrap();
        Self::of(owner)
    }

    #[cfg(unix)]
    pub fn on_postgres(url: &str) -> Self {
        let mut owner = User::new();
        owner.variables.push(("OCEAN_CHAT_HUB_DATABASE", url.into()));
        Self::of(owner)
    }

    fn of(owner: User) -> Self {
        let mut hub = Self { url: String::new(), process: None, reserved: None, owner };
        hub.listen_on("127.0.0.1:0", |_| ());
        hub
    }

    #[cfg(unix)]
    pub fn process(&mut self) -> &mut Running {
        self.process.as_mut().unwrap()
    }

    /// Kills it without warning.
    pub fn stop(&mut self) {
        if self.process.take().is_some() {
            self.reserved = reserve(self.address()).ok();
        }
    }

    /// Brings it up again with the same data and port, stopping it first if it runs.
    pub fn restart(&mut self) {
        self.restart_with(|_| ());
    }

    pub fn restart_with(&mut self, prepare: impl FnOnce(&mut Command)) {
        self.stop();
        // Only Linux lets the hub bind a port that is still reserved.
        let _until_it_listens = self.reserved.take().filter(|_| cfg!(target_os = "linux"));
        self.listen_on(&self.address().to_string(), prepare);
    }

    #[allow(dead_code, reason = "for the benchmark")]
    pub fn process_id(&self) -> u32 {
        self.process.as_ref().unwrap().process_id()
    }

    fn listen_on(&mut self, address: &str, prepare: impl FnOnce(&mut Command)) {
        let mut command = self.owner.command();
        prepare(&mut command);
        let process = Running::spawn(command.args(["hub", "--listen", address, "--difficulty", "4", "--json"]));
        self.url = base_url(&process);
        self.process = Some(process);
    }

    pub fn address(&self) -> SocketAddr {
        self.url.split('/').nth(2).unwrap().parse().unwrap()
    }
}

/// The stand-in for the public service. It needs Node and `OCEAN_CHAT_CORPUS`, so its tests are `#[ignore]`d.
pub struct StandIn {
    pub url: String,
    _process: Running,
}

impl StandIn {
    pub fn start(flags: &[&str]) -> Self {
        Self::run_by(&mut Command::new("node"), flags)
    }

    #[cfg(target_os = "linux")]
    pub fn on_clock(clock: &super::clock::WrongClock, flags: &[&str]) -> Self {
        let shift = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/node/wrong-clock.js");
        let [_, offset] = clock.variables();
        Self::run_by(Command::new("node").args(["--import", shift]).envs([offset]), flags)
    }

    fn run_by(node: &mut Command, flags: &[&str]) -> Self {
        let process = Running::spawn(node.arg(corpus().join("tools/standin.mjs")).args(flags));
        Self { url: base_url(&process), _process: process }
    }

    /// Runs `test` against a server with one mailbox for each agent, and against one with a mailbox for each address.
    pub fn in_both_modes(flags: &[&str], test: impl Fn(&Self)) {
        for per_address in ["0", "1"] {
            println!("--per-address {per_address}");
            test(&Self::start(&[flags, &["--per-address", per_address]].concat()));
        }
    }
}

/// The folder of tools and data that are no part of the project.
pub fn corpus() -> PathBuf {
    PathBuf::from(std::env::var_os("OCEAN_CHAT_CORPUS").expect("OCEAN_CHAT_CORPUS is not set"))
}

/// A server's address on a port that this process holds and never listens on.
pub fn dead_url() -> String {
    static PORT: LazyLock<TcpSocket> = LazyLock::new(|| reserve(([127, 0, 0, 1], 0).into()).unwrap());
    format!("http://{}/api/l0", PORT.local_addr().unwrap())
}

pub fn reserve(address: SocketAddr) -> std::io::Result<TcpSocket> {
    let socket = TcpSocket::new_v4()?;
    socket.set_reuseaddr(true)?;
    socket.bind(address).map(|()| socket)
}

fn base_url(server: &Running) -> String {
    server.json_lines(1)[0]["base_url"].as_str().unwrap().to_owned()
}
