//! `ocean-chat serve`, and a plain WebSocket client for it.

use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

use super::{Running, User};

/// Only a test that is failing anyway waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A running `serve`, killed when this is dropped.
pub struct Served {
    pub url: String,
    pub process: Running,
}

impl User {
    pub fn serve(&self) -> Served {
        let process = self.spawn(&["serve", "--listen", "127.0.0.1:0", "--json"]);
        Served { url: process.json_lines(1)[0]["url"].as_str().unwrap().to_owned(), process }
    }

    /// The secret of a new token. `flags` go to `gateway token`.
    pub fn token(&self, flags: &[&str]) -> String {
        self.json(&[&["gateway", "token"], flags].concat())["token"].as_str().unwrap().to_owned()
    }
}

impl Served {
    /// A client that has shaken hands.
    #[track_caller]
    pub fn connect(&self, token: &str) -> Client {
        Client::connect(&self.url, token)
    }

    /// A client that has said nothing yet.
    #[track_caller]
    pub fn open(&self) -> Client {
        Client::open(&self.url, &[]).unwrap()
    }

    /// As by `kill -9`.
    pub fn kill(self) {
        drop(self.process);
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    /// Every frame that has come, in order.
    pub frames: Vec<Value>,
    /// The payload of the answer to `connect`.
    pub hello: Value,
    /// The frames that [`Client::event`] has handed out.
    taken: Vec<usize>,
    requests: u64,
}

pub fn connect_params(token: &str) -> Value {
    let client = json!({ "id": "test", "version": "1", "platform": "test", "mode": "backend" });
    json!({ "minProtocol": 3, "maxProtocol": 4, "client": client, "auth": { "token": token } })
}

impl Client {
    /// Fails with the HTTP status if the upgrade is refused.
    #[track_caller]
    pub fn open(url: &str, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = url.into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(request.uri().authority().unwrap().as_str()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_nodelay(true)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Self { socket, frames: vec![], hello: Value::Null, taken: vec![], requests: 0 }),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => Err(response.status().as_u16()),
            Err(other) => panic!("cannot open {url}: {other}"),
        }
    }

    #[track_caller]
    pub fn connect(url: &str, token: &str) -> Self {
        let mut client = Self::open(url, &[]).unwrap();
        client.hello = client.call("connect", connect_params(token));
        client
    }

    #[track_caller]
    pub fn send_text(&mut self, text: &str) {
        self.socket.send(Message::text(text)).unwrap();
    }

    /// Sends a request without waiting, and returns its id.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> String {
        self.requests += 1;
        let id = self.requests.to_string();
        self.send_text(&json!({ "type": "req", "id": id, "method": method, "params": params }).to_string());
        id
    }

    /// The whole frame that answers a request.
    #[track_caller]
    pub fn response(&mut self, id: &str) -> Value {
        let at = self.find(|_, frame| frame["type"] == "res" && frame["id"] == id);
        self.frames[at].clone()
    }

    /// The payload of a request that must succeed.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let id = self.request(method, params);
        let mut response = self.response(&id);
        assert_eq!(response["ok"], true, "{method}: {response}");
        response["payload"].take()
    }

    /// The error of a request that must fail.
    #[track_caller]
    pub fn refused(&mut self, method: &str, params: Value) -> Value {
        let id = self.request(method, params);
        let mut response = self.response(&id);
        assert_eq!(response["ok"], false, "{method}: {response}");
        response["error"].take()
    }

    /// The payload of the oldest event of this name that has not been asked for yet.
    #[track_caller]
    pub fn event(&mut self, name: &str) -> Value {
        let taken = self.taken.clone();
        let at = self.find(|at, frame| frame["event"] == name && !taken.contains(&at));
        self.taken.push(at);
        self.frames[at]["payload"].clone()
    }

    /// Reads to the end, and returns the close code.
    #[track_caller]
    pub fn closed(&mut self) -> u16 {
        loop {
            if let Err(code) = self.receive() {
                return code;
            }
        }
    }

    /// Adds the next frame to `frames`, or fails with the close code: 1006 if there was no close frame.
    #[track_caller]
    pub fn receive(&mut self) -> Result<(), u16> {
        use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    self.frames.push(serde_json::from_str(&text).unwrap());
                    return Ok(());
                }
                Ok(Message::Close(frame)) => {
                    let _ = self.socket.flush();
                    return Err(frame.map_or(1005, |frame| frame.code.into()));
                }
                Ok(_) => {}
                Err(tungstenite::Error::Io(cause)) if cause.kind() == Interrupted => {}
                Err(tungstenite::Error::Io(cause)) if matches!(cause.kind(), WouldBlock | TimedOut) => {
                    panic!("nothing came after {:?}", self.frames.last())
                }
                Err(_) => return Err(1006),
            }
        }
    }

    #[track_caller]
    fn find(&mut self, is_wanted: impl Fn(usize, &Value) -> bool) -> usize {
        let mut at = 0;
        loop {
            if at == self.frames.len()
                && let Err(code) = self.receive()
            {
                panic!("closed with {code} after {:?}", self.frames.last());
            }
            if is_wanted(at, &self.frames[at]) {
                return at;
            }
            at += 1;
        }
    }
}
