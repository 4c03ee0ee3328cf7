//! Hubs that share a PostgreSQL database. `src/hub/tests` runs the whole API on it as well.

use std::fs;
use std::time::Duration;

use rcgen::{BasicConstraints, CertificateParams, IsCa, KeyPair};
use serde_json::Value;

use crate::support::postgres::Postgres;
use crate::support::term::eventually;
use crate::support::traffic::{Plan, Traffic};
use crate::support::{Hub, User, friends};

fn health(hub: &Hub) -> u16 {
    let client = reqwest::blocking::Client::builder().no_proxy().tls_built_in_root_certs(false).build().unwrap();
    client.get(format!("http://{}/health", hub.address())).send().unwrap().status().as_u16()
}

fn texts(user: &User) -> Vec<Value> {
    user.json(&["check"]).as_array().unwrap().iter().map(|message| message["text"].clone()).collect()
}

#[test]
#[ignore = "needs PostgreSQL"]
fn three_hubs_under_load_lose_double_and_reorder_nothing_whatever_is_killed() {
    let postgres = Postgres::start();
    let mut hubs = [(); 3].map(|()| Hub::on_postgres(&postgres.url()));
    let addresses = hubs.each_ref().map(Hub::address).to_vec();
    // Many senders to few mailboxes is where a later number could commit first.
    let plan = Plan {
        posted_to: addresses.clone(),
        fetched_from: addresses,
        senders: 12,
        recipients: 3,
        pause: Duration::ZERO,
    };
    let traffic = Traffic::start(plan);
    let let_mail_flow = || {
        let before = traffic.accepted();
        assert!(eventually(|| traffic.accepted() > before + 60), "no mail moves");
    };
    for hub in &mut hubs {
        let_mail_flow();
        hub.stop();
        let_mail_flow();
        hub.restart();
    }
    let_mail_flow();
    postgres.restart();
    for _ in 0..2 {
        let_mail_flow();
        postgres.crash();
        assert_eq!(health(&hubs[0]), 503);
        postgres.resume();
    }
    let_mail_flow();
    let report = traffic.finish();
    assert_eq!((report.lost, report.doubled, report.reordered), (0, 0, 0), "of {}", report.accepted);
    assert!(eventually(|| hubs.iter().all(|hub| health(hub) == 200)));
    assert!(!postgres.log().contains("deadlock"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_migrated_hub_has_its_members_mail_files_and_key() {
    let postgres = Postgres::start();
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let blocked = User::on(&hub.url, "Mallory");
    blocked.add("老王", &wang);
    wang.ok(&["block", &blocked.openid]);
    alice.ok(&["send", "老王", "fetched before"]);
    assert_eq!(texts(&wang), ["fetched before"]);
    alice.ok(&["send", "老王", "等着"]);
    let mut bytes = vec![0; 1_300_000];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    fs::write(alice.home().join("plans.bin"), &bytes).unwrap();
    alice.ok(&["send", "老王", "--file", "plans.bin"]);
    let fingerprint = hub.owner.ok(&["certificate"]);

    let url = postgres.url();
    let migrate = ["hub", "migrate", "--database", &url];
    hub.owner.run(&migrate).ends(1, "Stop it first");
    hub.stop();
    let members = hub.owner.json(&["hub", "agents"]);
    hub.owner.run(&["hub", "--database", &url]).ends(1, "hub migrate");
    let moved = hub.owner.json(&migrate);
    assert_eq!([&moved["agents"], &moved["files"]], [3, 1]);
    hub.owner.run(&["hub"]).ends(1, "keeps its data in PostgreSQL");
    assert_eq!(User::new().json(&["hub", "agents", "--database", &url]), members);
    assert_eq!(Hub::on_postgres(&url).owner.ok(&["certificate"]), fingerprint);

    fs::write(hub.owner.data_dir().join("hub/hub.toml"), format!("database = '{url}'")).unwrap();
    hub.restart();
    let newcomer = User::on(&hub.url, "Cy");
    newcomer.add("老王", &wang);
    alice.ok(&["send", "老王", "after the move"]);
    let arrived = wang.json(&["check"]);
    assert_eq!(
        [&arrived[0]["text"], &arrived[2]["text"], &arrived[3]],
        [&"等着".into(), &"after the move".into(), &Value::Null]
    );
    wang.ok(&["save", &arrived[1]["id"].to_string().replace('"', ""), "copy.bin"]);
    assert!(fs::read(wang.home().join("copy.bin")).unwrap() == bytes);
    blocked.run(&["send", "老王", "let me in"]).ends(1, "blocked");
    assert_eq!(newcomer.json(&["send", "老王", "hello"])["encrypted"], true, "the cards have moved");

    let mut other = Hub::start();
    other.stop();
    other.owner.run(&migrate).ends(1, "already holds a hub");
    other.restart();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_database_is_reached_over_tls_only_when_it_is_the_one_that_was_named() {
    let postgres = Postgres::start();
    let operator = User::new();
    let start = |query: &str| operator.run(&["hub", "--database", &format!("{}?{query}", postgres.url())]);
    start("sslmode=require").ends(1, "does not support TLS");

    // As PostgreSQL's manual makes one: self-signed, and marked as an authority.
    let [(own, own_key), (other, _)] = [(); 2].map(|()| {
        let key = KeyPair::generate().unwrap();
        let mut params = CertificateParams::new(["localhost".to_owned()]).unwrap();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        (params.self_signed(&key).unwrap().pem(), key)
    });
    postgres.require_tls(&own, &own_key.serialize_pem());
    let trusting = |name: &str, pem: &str| {
        let path = operator.home().join(name);
        fs::write(&path, pem).unwrap();
        format!("sslmode=verify-full&sslrootcert={}", path.display())
    };
    for refused in ["sslmode=require", &trusting("other.pem", &other)] {
        assert!(!start(refused).ends(1, "sslrootcert=FILE").stderr.contains("hunter2"));
    }
    let hub = Hub::on_postgres(&format!("{}?{}", postgres.url(), trusting("own.pem", &own)));
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "over TLS"]);
    assert_eq!(texts(&wang), ["over TLS"]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_hub_that_has_run_on_postgresql_does_not_start_empty_by_a_slip() {
    let postgres = Postgres::start();
    let mut hub = Hub::on_postgres(&postgres.url());
    hub.stop();
    hub.owner.variables.clear();
    hub.owner.run(&["hub"]).ends(1, "keeps its data in PostgreSQL");
    postgres.ask("DROP SCHEMA ocean_chat CASCADE");
    hub.owner.run(&["hub", "--database", &postgres.url()]).ends(1, "is empty");
    assert_eq!(
        postgres.ask("SELECT count(*) FROM pg_namespace WHERE nspname = 'ocean_chat'"),
        "0",
        "a restore needs it so"
    );
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_database_that_cannot_be_used_is_refused_with_what_to_do() {
    let postgres = Postgres::start();
    postgres.ask("CREATE DATABASE postgres_latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0");
    postgres.ask("CREATE USER guest PASSWORD 'hunter2'");
    for (url, advice) in [
        (postgres.url() + "_latin", "--encoding UTF8"),
        (postgres.url() + "_missing", "user, password and database"),
        (postgres.url().replace("hunter2", "wrong"), "user, password and database"),
        (postgres.url().replace("hub:", "guest:"), "the owner of the database"),
    ] {
        User::new().run(&["hub", "--database", &url]).ends(1, advice);
    }
}
