//! A small OceanBus for one user, which records every request and answers out of turn when told to.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

pub const REGISTER: &str = "POST /agents/register";
pub const ME: &str = "GET /agents/me";
pub const SEND: &str = "POST /messages";
/// The send before a first message, which is kept apart since a client without encryption shows nothing for it.
pub const HELLO: &str = "POST /messages, the hello";
const HELLO_OPENING: &str = r#"{"type":"status","status":"done","content":"","ocean_sealed":"#;
pub const SYNC: &str = "GET /messages/sync";
pub const FIRST_KEY: &str = "sk_live_first_secret1";
pub const SECOND_KEY: &str = "sk_live_second_secret2";

/// An OpenID made of one letter.
pub fn address(letter: char) -> String {
    letter.to_string().repeat(80)
}

#[derive(Clone)]
pub enum Answer {
    /// A status, a body, and header lines that each end in CRLF.
    Http(u16, String, &'static str),
    HangUp,
    /// Says nothing until the client gives up.
    Silence,
}

impl Answer {
    pub fn json(status: u16, body: Value) -> Self {
        Self::Http(status, body.to_string(), "")
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    /// Such as `POST /messages`.
    pub call: String,
    pub query: String,
    pub key: String,
    pub body: Value,
}

#[derive(Default)]
struct State {
    requests: Vec<Request>,
    scripts: HashMap<String, VecDeque<Answer>>,
    mail: Vec<Value>,
    headers: &'static str,
}

pub struct Mock {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Mock {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { url: format!("http://{}/api/l0", listener.local_addr().unwrap()), state: Arc::default() };
        let state = mock.state.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = state.clone();
                std::thread::spawn(move || serve(&stream, &state));
            }
        });
        mock
    }

    /// The next answers to `call`, after which it behaves again.
    pub fn script(&self, call: &str, answers: impl IntoIterator<Item = Answer>) {
        self.state.lock().unwrap().scripts.insert(call.to_owned(), answers.into_iter().collect());
    }

    /// Header lines for every ordinary answer from now on.
    pub fn add_headers(&self, lines: &'static str) {
        self.state.lock().unwrap().headers = lines;
    }

    pub fn deliver(&self, from: &str, content: &str) {
        let mail = &mut self.state.lock().unwrap().mail;
        let seq = (mail.len() + 1) * 3;
        mail.push(json!({ "seq_id": seq, "from_openid": from, "content": content, "created_at": chrono::Utc::now() }));
    }

    pub fn requests(&self, call: &str) -> Vec<Request> {
        self.state.lock().unwrap().requests.iter().filter(|request| request.call == call).cloned().collect()
    }

    /// One field of every send that was tried.
    pub fn sent(&self, field: &str) -> Vec<String> {
        self.requests(SEND).iter().map(|request| request.body[field].as_str().unwrap().to_owned()).collect()
    }
}

impl State {
    fn answer(&mut self, request: Request) -> Answer {
        self.requests.push(request.clone());
        if let Some(answer) = self.scripts.get_mut(&request.call).and_then(VecDeque::pop_front) {
            return answer;
        }
        let data = match request.call.as_str() {
            REGISTER => json!({ "agent_id": "agent", "api_key": FIRST_KEY }),
            ME => json!({ "my_openid": address('m') }),
            "POST /agents/me/keys" => json!({ "key_id": "second", "api_key": SECOND_KEY }),
            SYNC => {
                let since = request.query.split('&').find_map(|pair| pair.strip_prefix("since_seq=")?.parse().ok());
                let waiting: Vec<_> = self.mail.iter().filter(|mail| mail["seq_id"].as_u64() > since).collect();
                json!({ "messages": waiting, "has_more": false })
            }
            _ => Value::Null,
        };
        Answer::Http(200, json!({ "code": 0, "data": data }).to_string(), self.headers)
    }
}

fn serve(mut stream: &TcpStream, state: &Mutex<State>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name));
    let mut body = vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).ok()?;
    let target = head.first()?.rsplit_once(' ')?.0.replacen("/api/l0", "", 1);
    let (call, query) = target.split_once('?').unwrap_or((&target, ""));
    let key = header("authorization: Bearer ").unwrap_or_default().to_owned();
    let body: Value = serde_json::from_slice(&body).unwrap_or_default();
    let is_hello = body["content"].as_str().is_some_and(|content| content.starts_with(HELLO_OPENING));
    let call = if is_hello { HELLO } else { call };
    let answer = state.lock().unwrap().answer(Request { call: call.into(), query: query.into(), key, body });
    match answer {
        Answer::Http(status, body, headers) => {
            let length = body.len();
            write!(
                stream,
                "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n{body}"
            )
            .ok()
        }
        Answer::HangUp => None,
        Answer::Silence => reader.read_to_end(&mut Vec::new()).ok().map(drop),
    }
}
