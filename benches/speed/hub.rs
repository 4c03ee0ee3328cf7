//! Our hub on SQLite beside ntfy: durable posts, and the memory of waiting clients.

use std::net::{SocketAddr, TcpStream};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tempfile::TempDir;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

use crate::history::sentence;
use crate::measure::{memory, report_at_least, report_if_known};
use crate::support::bare_http::{Connection, Member, block_on, register};
use crate::support::term::eventually;
use crate::support::{Hub, Running, reserve};

const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_secs(1);
/// As long as a short encrypted message.
const SEALED_LENGTH: usize = 2400;
const MOST_WAITING: usize = 15_000;
const SETTINGS: &str = "registrations_per_day = 1000000\nmax_connections = 20000";
/// Clients connect and get their mail in waves of this many.
const WAVE: usize = 100;

pub fn run() {
    rlimit::increase_nofile_limit(MOST_WAITING as u64 + 1000).unwrap();
    let mut random = fastrand::Rng::with_seed(19);
    let short: Vec<String> = (0..1000).map(|_| sentence(&mut random)).collect();
    let sealed: Vec<String> = (0..100).map(|_| (0..SEALED_LENGTH).map(|_| random.alphanumeric()).collect()).collect();
    compare_posts("a sentence", &short, 64);
    compare_posts("a sentence", &short, 640);
    compare_posts("2,400 characters", &sealed, 64);
    compare_waiting();
}

/// With SQLite, writing each message before it answers, and flushing as we do.
struct Ntfy {
    address: SocketAddr,
    process: Running,
    _folder: TempDir,
}

impl Ntfy {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let port = reserve(([127, 0, 0, 1], 0).into()).unwrap();
        let address = port.local_addr().unwrap();
        let mut command = Command::new("ntfy");
        command.current_dir(&folder).args(["serve", "--listen-http", &address.to_string(), "--log-level", "warn"]);
        command.args(["--cache-file", "cache.db", "--cache-batch-size", "0", "--cache-batch-timeout", "0"]);
        command.args(["--cache-startup-queries", "pragma journal_mode = WAL; pragma synchronous = FULL;"]);
        command.args([
            "--visitor-request-limit-exempt-hosts",
            "127.0.0.1",
            "--visitor-request-limit-burst",
            "100000000",
        ]);
        command.args(["--visitor-subscription-limit", "100000", "--global-topic-limit", "100000"]);
        let process = Running::spawn(&mut command);
        assert!(eventually(|| TcpStream::connect(address).is_ok()), "{}", process.stderr());
        Self { address, process, _folder: folder }
    }
}

/// Each connection is one sender, who writes to any of the others. Nobody fetches.
fn compare_posts(what: &str, texts: &[String], connections: usize) {
    let hub = Hub::with_settings(SETTINGS);
    let ntfy = Ntfy::start();
    let members = block_on(register(&[hub.address()], connections));
    let mut rates = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        rates[0].push(block_on(requests_a_second(hub.address(), connections, |sender| {
            let recipient = fastrand::choice(&members).unwrap();
            let letter = members[sender].letter(recipient, fastrand::u128(..), fastrand::choice(texts).unwrap());
            ("POST /api/l0/messages".to_owned(), &members[sender].key, letter)
        })));
        rates[1].push(block_on(requests_a_second(ntfy.address, connections, |_| {
            (format!("POST /topic{}", fastrand::usize(..connections)), "", fastrand::choice(texts).unwrap().clone())
        })));
    }
    let [ours, theirs] = rates.map(|mut rates| {
        rates.sort_by(f64::total_cmp);
        rates[ROUNDS / 2]
    });
    let what = format!("durable posts of {what} from {connections} connections ({ours:.0} a second; ntfy {theirs:.0})");
    report_at_least(&what, ours / theirs, 10.0, "times ntfy's");
}

/// `request` gives a connection's next target, key and body.
pub async fn requests_a_second<'a>(
    address: SocketAddr,
    connections: usize,
    request: impl Fn(usize) -> (String, &'a str, String),
) -> f64 {
    let opened = join_all((0..connections).map(|_| Connection::open(address))).await;
    let started = Instant::now();
    let request = &request;
    let posting = opened.into_iter().enumerate().map(|(number, connection)| async move {
        let mut connection = connection.unwrap();
        let mut count = 0;
        while started.elapsed() < ROUND {
            let (target, key, body) = request(number);
            connection.ask(&target, key, &body).await.unwrap();
            let (status, answer) = connection.answer().await.unwrap();
            assert_eq!(status, 200, "{}", String::from_utf8_lossy(&answer));
            count += 1;
        }
        count
    });
    f64::from(join_all(posting).await.into_iter().sum::<u32>()) / started.elapsed().as_secs_f64()
}

fn compare_waiting() {
    let issued = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let mut roots = RootCertStore::empty();
    roots.add(issued.cert.der().clone()).unwrap();
    #[expect(deprecated, reason = "the hub uses ring too")]
    let builder = ClientConfig::builder_with_provider(tokio_rustls::rustls::crypto::ring::default_provider().into());
    let builder = builder.with_safe_default_protocol_versions().unwrap();
    let tls = TlsConnector::from(Arc::new(builder.with_root_certificates(roots).with_no_client_auth()));
    let pem = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&pem, issued.cert.pem() + &issued.signing_key.serialize_pem()).unwrap();
    let path = pem.path().display();
    let mut hub = Hub::with_settings(&format!("{SETTINGS}\ntls_certificate = '{path}'\ntls_key = '{path}'"));
    let members = block_on(register(&[hub.address()], MOST_WAITING));

    for (count, tls) in [(MOST_WAITING / 10, None), (MOST_WAITING, None), (MOST_WAITING, Some(&tls))] {
        hub.restart();
        let ours = block_on(kib_for_each(hub.process_id(), count, async |number| {
            wait_on_hub(hub.address(), tls, &members[number]).await
        }));
        let ntfy = Ntfy::start();
        let theirs = block_on(kib_for_each(ntfy.process.process_id(), count, async |number| {
            let mut connection = Connection::open(ntfy.address).await.unwrap();
            connection.ask(&format!("GET /topic{number}/json"), "", "").await.unwrap();
            assert!(connection.read_through("\r\n\r\n").await.unwrap().starts_with("HTTP/1.1 200"));
            connection
        }));
        let way = if tls.is_some() { "over TLS" } else { "in plain HTTP" };
        let theirs = theirs.unwrap_or_default();
        let what = format!("memory for each of {count} waiting clients, {way} (ntfy in plain HTTP {theirs:.1})");
        report_if_known(&what, ours, 8.0, "KiB");
    }
}

/// It has had a message on this connection first, as a client that has been up for a while has.
async fn wait_on_hub(address: SocketAddr, tls: Option<&TlsConnector>, member: &Member) -> Connection {
    let stream = tokio::net::TcpStream::connect(address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    let mut connection = match tls {
        Some(tls) => Connection::over(tls.connect("localhost".try_into().unwrap(), stream).await.unwrap()),
        None => Connection::over(stream),
    };
    connection
        .ask("POST /api/l0/messages", &member.key, &member.letter(member, fastrand::u128(..), "hi"))
        .await
        .unwrap();
    assert_eq!(connection.answer().await.unwrap().0, 200);
    connection.ask("GET /api/l0/messages/sync", &member.key, "").await.unwrap();
    let page: serde_json::Value = serde_json::from_slice(&connection.answer().await.unwrap().1).unwrap();
    let cursor = &page["data"]["messages"].as_array().unwrap().last().unwrap()["seq_id"];
    let target = format!("GET /api/l0/messages/sync?wait=30&copy=bench&since_seq={cursor}");
    connection.ask(&target, &member.key, "").await.unwrap();
    connection
}

/// All that the server grows by, its caches too, shared out among the clients.
async fn kib_for_each(process: u32, count: usize, wait: impl AsyncFn(usize) -> Connection) -> Option<f64> {
    let before = memory(process, "RssAnon")?;
    let started = Instant::now();
    let mut waiting = Vec::new();
    // On a slow machine fewer are counted, since the first would no longer wait.
    for first in (0..count).step_by(WAVE).take_while(|_| started.elapsed() < Duration::from_secs(28)) {
        waiting.extend(join_all((first..first + WAVE).map(|number| wait(number))).await);
    }
    tokio::time::sleep(Duration::from_secs(1)).await;
    if waiting.len() < count {
        println!("  only {} of {count} clients connected in time", waiting.len());
    }
    Some((memory(process, "RssAnon")? - before) * 1024.0 / waiting.len() as f64)
}
