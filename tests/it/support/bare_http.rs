//! HTTP with next to no work on the client's side, so that a load leaves the processor to the server.

use std::io;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

/// How long a request is tried again before the test fails.
const PATIENCE: Duration = Duration::from_secs(60);

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send> Stream for S {}

pub struct Connection(BufReader<Box<dyn Stream>>);

impl Connection {
    pub async fn open(address: SocketAddr) -> io::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self::over(stream))
    }

    pub fn over(stream: impl Stream + 'static) -> Self {
        Self(BufReader::new(Box::new(stream)))
    }

    /// `target` is the method and the path.
    pub async fn ask(&mut self, target: &str, key: &str, body: &str) -> io::Result<()> {
        let authorization = if key.is_empty() { String::new() } else { format!("Authorization: Bearer {key}\r\n") };
        let length = body.len();
        let request =
            format!("{target} HTTP/1.1\r\nHost: localhost\r\n{authorization}Content-Length: {length}\r\n\r\n{body}");
        self.0.write_all(request.as_bytes()).await?;
        self.0.flush().await
    }

    /// The status and the body, with the sizes still in it if it came in chunks.
    pub async fn answer(&mut self) -> io::Result<(u16, Vec<u8>)> {
        let head = self.read_through("\r\n\r\n").await?.to_ascii_lowercase();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        let Some(length) = head.lines().find_map(|line| line.strip_prefix("content-length: ")) else {
            return Ok((status, self.read_through("\r\n0\r\n\r\n").await?.into()));
        };
        let mut body = vec![0; length.parse().unwrap()];
        self.0.read_exact(&mut body).await?;
        Ok((status, body))
    }

    /// Whole lines, through the one that completes `end`.
    pub async fn read_through(&mut self, end: &str) -> io::Result<String> {
        let mut text = String::new();
        while !text.ends_with(end) {
            if self.0.read_line(&mut text).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(text)
    }
}

#[derive(Clone)]
pub struct Member {
    pub key: String,
    pub openid: String,
}

impl Member {
    /// The body of a send.
    pub fn letter(&self, to: &Member, id: impl ToString, content: &str) -> String {
        let id = id.to_string();
        json!({ "from_openid": self.openid, "to_openid": to.openid, "client_msg_id": id, "content": content })
            .to_string()
    }
}

/// One client behind a load balancer: each request goes to the next hub, and again to the next if that one fails.
pub struct Balanced {
    hubs: Vec<(SocketAddr, Option<Connection>)>,
}

impl Balanced {
    pub fn new(hubs: &[SocketAddr]) -> Self {
        Self { hubs: hubs.iter().map(|address| (*address, None)).collect() }
    }

    /// The reply's envelope.
    pub async fn call(&mut self, target: &str, key: &str, body: &str) -> Value {
        let started = Instant::now();
        loop {
            self.hubs.rotate_left(1);
            match self.try_call(target, key, body).await {
                Ok((..500, body)) => return serde_json::from_slice(&body).unwrap(),
                failure => assert!(started.elapsed() < PATIENCE, "{target}: {failure:?}"),
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    async fn try_call(&mut self, target: &str, key: &str, body: &str) -> io::Result<(u16, Vec<u8>)> {
        let (address, kept) = &mut self.hubs[0];
        let mut connection = match kept.take() {
            Some(connection) => connection,
            None => Connection::open(*address).await?,
        };
        connection.ask(target, key, body).await?;
        let answer = connection.answer().await?;
        *kept = Some(connection);
        Ok(answer)
    }

    pub async fn register(&mut self) -> Member {
        const REGISTER: &str = "POST /api/l0/agents/register";
        let challenge = self.call(REGISTER, "", "").await["data"]["challenge"].take();
        let nonce = challenge["nonce"].as_str().unwrap();
        let proof = json!({ "challenge": nonce, "solution": solve(nonce, challenge["difficulty"].as_u64().unwrap()) });
        let key = self.call(REGISTER, "", &proof.to_string()).await["data"]["api_key"].as_str().unwrap().to_owned();
        let openid =
            self.call("GET /api/l0/agents/me", &key, "").await["data"]["my_openid"].as_str().unwrap().to_owned();
        Member { key, openid }
    }
}

/// The proof of work for a challenge.
pub fn solve(nonce: &str, bits: u64) -> u64 {
    let holds = |attempt: &u64| {
        let digest: [u8; 32] = Sha256::digest(format!("{nonce}{attempt}")).into();
        u64::from(u64::from_be_bytes(*digest.first_chunk().unwrap()).leading_zeros()) >= bits
    };
    (0..u64::MAX).find(holds).unwrap()
}

/// Registers that many, several at a time.
pub async fn register(hubs: &[SocketAddr], count: usize) -> Vec<Member> {
    const AT_ONCE: usize = 32;
    let share = async |first| {
        let mut client = Balanced::new(hubs);
        let mut members = Vec::new();
        for _ in (first..count).step_by(AT_ONCE) {
            members.push(client.register().await);
        }
        members
    };
    futures_util::future::join_all((0..AT_ONCE).map(share)).await.concat()
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}
