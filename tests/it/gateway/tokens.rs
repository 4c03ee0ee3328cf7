//! Tokens, scopes, idempotency keys and the mark on what an agent sends.

use std::sync::Barrier;

use serde_json::{Value, json};

use crate::support::term::eventually;
use crate::support::{Hub, Outcome, User, friends};

fn texts(user: &User, who: &str) -> Vec<Value> {
    user.json(&["history", who]).as_array().unwrap().iter().map(|message| message["text"].clone()).collect()
}

fn database(user: &User) -> rusqlite::Connection {
    let connection = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
    connection.busy_timeout(std::time::Duration::from_secs(30)).unwrap();
    connection
}

#[test]
fn a_token_is_shown_once_stored_hashed_and_revoked_by_id_or_name() {
    let user = User::new();
    let made = user.json(&["gateway", "token"]);
    assert_eq!((&made["name"], &made["scopes"]), (&json!("agent"), &json!(["operator.read", "operator.write"])));
    let plain = user.run(&["gateway", "token", "--name", "小助手", "--scopes", "Admin，read, read"]).ends(0, "小助手");
    let secrets = [made["token"].as_str().unwrap(), plain.stdout.trim()];
    assert!(secrets[0] != secrets[1] && secrets.iter().all(|it| it.starts_with("oct_") && it.len() == 47));

    let listed = user.json(&["gateway", "tokens"]);
    assert_eq!(listed[1]["scopes"], json!(["operator.read", "operator.admin"]));
    let files = std::fs::read_dir(user.data_dir()).unwrap().filter_map(|file| std::fs::read(file.unwrap().path()).ok());
    let kept: String = files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect();
    assert!(kept.contains("小助手"), "the search reads the database");
    assert!(secrets.iter().all(|secret| !kept.contains(secret) && !listed.to_string().contains(secret)));

    user.ok(&["gateway", "token"]);
    user.run(&["gateway", "revoke", "agent"]).ends(1, "2 tokens are called agent");
    user.ok(&["gateway", "revoke", made["id"].as_str().unwrap()]);
    user.run(&["gateway", "revoke", made["id"].as_str().unwrap()]).ends(1, "there is no token");
    user.ok(&["gateway", "revoke", "小助手"]);
    assert_eq!(user.ok(&["gateway", "tokens"]).lines().count(), 1);
}

#[test]
fn a_bad_name_or_scope_makes_no_token() {
    let user = User::new();
    for scopes in ["", "read,root", ","] {
        user.run(&["gateway", "token", "--scopes", scopes]).ends(2, "read, write and admin");
    }
    for name in [" ", "two\nlines", "\u{1b}[31mred", &"长".repeat(41)] {
        user.run(&["gateway", "token", "--name", name]).ends(2, "1 to 40 characters");
    }
    assert_eq!(user.json(&["gateway", "tokens"]), json!([]));
}

#[test]
fn scopes_come_from_the_token_and_admin_allows_everything() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let served = alice.serve();
    let [mut reader, mut writer, mut admin] =
        ["read", "write", "admin"].map(|scope| served.connect(&alice.token(&["--scopes", scope])));
    let send = json!({ "to": "老王", "message": "hello", "idempotencyKey": "k" });

    let refusal = reader.refused("send", send.clone());
    assert_eq!(
        (&refusal["code"], &refusal["details"]["missingScope"]),
        (&json!("FORBIDDEN"), &json!("operator.write"))
    );
    assert_eq!(writer.refused("chat.history", json!({ "sessionKey": "老王" }))["code"], "FORBIDDEN");
    // Each token has keys of its own.
    assert_ne!(writer.call("send", send.clone())["messageId"], admin.call("send", send)["messageId"]);
    assert_eq!(admin.call("chat.history", json!({ "sessionKey": "老王" }))["messages"].as_array().unwrap().len(), 2);
}

#[test]
fn one_key_on_ten_connections_at_once_and_again_after_a_kill_sends_one_message() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let token = alice.token(&[]);
    let served = alice.serve();
    let start = Barrier::new(10);
    let send = json!({ "to": "老王", "message": "only once", "idempotencyKey": "k" });
    let clients: Vec<_> = (0..10).map(|_| served.connect(&token)).collect();
    let answers: Vec<Value> = std::thread::scope(|scope| {
        let start = &start;
        let send = &send;
        let race = |mut client: crate::support::gateway::Client| {
            scope.spawn(move || {
                start.wait();
                client.call("send", send.clone())
            })
        };
        let racing: Vec<_> = clients.into_iter().map(race).collect();
        racing.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
    let chat = json!({ "sessionKey": "老王", "message": "and this", "idempotencyKey": "c" });
    assert_eq!(served.connect(&token).call("chat.send", chat.clone()), json!({ "runId": "c", "status": "started" }));
    served.kill();

    let served = alice.serve();
    let mut client = served.connect(&token);
    assert_eq!(client.call("send", send), answers[0]);
    assert_eq!(client.call("chat.send", chat), json!({ "runId": "c", "status": "ok" }));
    assert!(eventually(|| alice.json(&["outbox"]) == json!([])));
    wang.ok(&["check"]);
    assert_eq!(texts(&alice, "老王"), ["only once", "and this"]);
    assert_eq!(texts(&wang, "Alice"), ["only once", "and this"]);
}

#[test]
fn a_key_serves_one_request_for_a_day_and_a_failure_does_not_use_it_up() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&[]));
    let send = |to: &str, message: &str| json!({ "to": to, "message": message, "idempotencyKey": "k" });

    client.refused("send", send("Nobody", "first"));
    client.call("send", send("老王", "first"));
    let reused = client.refused("send", send("老王", "second"));
    assert_eq!((&reused["code"], &reused["details"]["field"]), (&json!("INVALID_REQUEST"), &json!("idempotencyKey")));
    client.refused("chat.send", json!({ "sessionKey": "老王", "message": "first", "idempotencyKey": "k" }));

    let age =
        |hours: i64| database(&alice).execute("UPDATE markers SET kept_until = kept_until - ?", [hours * 3_600_000]);
    age(23).unwrap();
    client.refused("send", send("老王", "second"));
    age(1).unwrap();
    client.call("send", send("老王", "second"));
    assert_eq!(texts(&alice, "老王"), ["first", "second"]);

    served.kill();
    age(32).unwrap();
    database(&alice).execute("UPDATE facts SET value = value - 7 * 3600000 WHERE name GLOB 'pruned*'", []).unwrap();
    alice.ok(&["check"]);
    assert_eq!(database(&alice).query_row("SELECT count(*) FROM markers", [], |row| row.get(0)), Ok(0));
}

#[test]
fn a_message_whose_key_cannot_be_stored_is_not_sent() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&[]));
    let send = json!({ "to": "老王", "message": "hello", "idempotencyKey": "k" });

    let fault = "CREATE TRIGGER fault BEFORE INSERT ON markers BEGIN SELECT raise(ABORT, 'no room'); END";
    database(&alice).execute_batch(fault).unwrap();
    let refusal = client.refused("send", send.clone());
    assert_eq!((&refusal["code"], &refusal["retryable"]), (&json!("UNAVAILABLE"), &json!(true)));
    assert!(texts(&alice, "老王").is_empty());

    database(&alice).execute_batch("DROP TRIGGER fault").unwrap();
    client.call("send", send);
    assert_eq!(texts(&alice, "老王"), ["hello"]);
}

#[test]
fn whatever_an_agent_sends_is_marked_here_and_nowhere_else() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let as_agent =
        |name: &str, args: &[&str]| Outcome::of(alice.command().env("OCEAN_CHAT_AGENT", name).args(args), b"");
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&["--name", "Claude"]));

    client.call("send", json!({ "to": "老王", "message": "from the gateway", "idempotencyKey": "k" }));
    alice.ok(&["send", "老王", "my own words"]);
    as_agent("小助手", &["thread", "create", "老王", "--subject", "Trip"]).ends(0, "");
    as_agent("小助手", &["date", "老王", "proposal", "--time", "tomorrow 7pm", "--location", "Sanlitun"]).ends(0, "");
    as_agent("a\nb", &["send", "老王", "never"]).ends(2, "OCEAN_CHAT_AGENT");

    let history = alice.json(&["history", "老王"]);
    let agents: Vec<_> = history.as_array().unwrap().iter().map(|it| it.get("agent").and_then(Value::as_str)).collect();
    assert_eq!(agents, [Some("Claude"), None, Some("小助手"), Some("小助手")]);
    assert!(alice.ok(&["history", "老王"]).contains("me (via Claude): from the gateway"));
    let theirs = wang.json(&["check"]).to_string();
    assert!(
        theirs.contains("from the gateway") && !theirs.contains("Claude") && !theirs.contains("小助手"),
        "{theirs}"
    );
}
