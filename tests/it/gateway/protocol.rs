//! The handshake, and each row of the error table.

use serde_json::{Value, json};

use super::{history_of, served_with};
use crate::support::gateway::{Client, connect_params};

fn connect_with(token: &str, field: &str, value: Value) -> Value {
    let mut params = connect_params(token);
    params[field] = value;
    params
}

#[test]
fn the_challenge_comes_first_and_the_highest_common_protocol_is_chosen() {
    let (_mock, _user, served, token) = served_with("");
    let mut client = served.open();
    let hello = client.call("connect", connect_with(&token, "scopes", json!(["operator.admin"])));
    assert_eq!(client.frames[0]["event"], "connect.challenge");
    assert!(client.frames[0]["payload"]["nonce"].is_string() && client.frames[0].get("seq").is_none());
    assert_eq!((&hello["type"], &hello["protocol"]), (&json!("hello-ok"), &json!(4)));
    assert_eq!(hello["auth"], json!({ "role": "operator", "scopes": ["operator.read", "operator.write"] }));
    assert_eq!(hello["policy"]["tickIntervalMs"], 30_000);
    assert!(hello["features"]["methods"].as_array().unwrap().contains(&json!("chat.history")));

    let older = served.open().call("connect", connect_with(&token, "maxProtocol", json!(3)));
    assert_eq!((&older["protocol"], older.get("auth")), (&json!(3), None));
}

#[test]
fn a_bad_first_frame_or_token_is_refused_and_closed_with_1008() {
    let (_mock, _user, served, token) = served_with("");
    for (method, params, named) in [
        ("health", json!({}), "connect"),
        ("connect", connect_with(&token, "client", json!({ "id": "x" })), "version"),
        ("connect", connect_with(&token, "auth", json!({})), "missing"),
        ("connect", connect_params(&format!("{token}x")), "wrong"),
    ] {
        let mut client = served.open();
        let error = client.refused(method, params);
        assert!(error["code"] == "INVALID_REQUEST" && error["message"].as_str().unwrap().contains(named), "{error}");
        assert_eq!(client.closed(), 1008);
    }
    let mut client = served.open();
    client.send_text("hello?");
    assert_eq!(client.closed(), 1008);
    assert_eq!(client.frames[1]["error"]["code"], "INVALID_REQUEST");
}

#[test]
fn no_common_protocol_names_ours_and_closes_with_1002() {
    let (_mock, _user, served, token) = served_with("");
    let mut client = served.open();
    let error = client.refused("connect", connect_with(&token, "minProtocol", json!(5)));
    assert_eq!(
        (&error["code"], &error["details"]),
        (&json!("INVALID_REQUEST"), &json!({ "code": "PROTOCOL_MISMATCH", "expectedProtocol": 4 }))
    );
    assert_eq!(client.closed(), 1002);
}

#[test]
fn silence_before_the_handshake_closes_with_1008() {
    let (_mock, _user, served, _token) = served_with("handshake_timeout_ms = 100");
    assert_eq!(served.open().closed(), 1008);
}

#[test]
fn a_frame_over_the_limit_closes_with_1009() {
    let (_mock, _user, served, token) = served_with("");
    let mut early = served.open();
    early.request("connect", connect_with(&token, "userAgent", json!("x".repeat(64 << 10))));
    assert_eq!(early.closed(), 1009);

    let mut client = served.connect(&token);
    let text = "x".repeat(100 << 10);
    assert_eq!(client.call("system.echo", json!({ "text": text }))["text"], text);
    let most = client.hello["policy"]["maxPayload"].as_u64().unwrap() as usize;
    // The server may hang up before it has all been written.
    let _ = client.socket.send(tungstenite::Message::text("x".repeat(most + 1)));
    assert_eq!(client.closed(), 1009);
}

#[test]
fn later_mistakes_are_named_and_leave_the_connection_open() {
    let (_mock, _user, served, token) = served_with("");
    let mut client = served.connect(&token);
    for (method, params, named) in [
        ("no.such", json!({}), "no.such"),
        ("system.echo", json!({ "text": 5 }), "text"),
        ("system.echo", json!({}), "text"),
        ("connect", connect_params(&token), "first"),
    ] {
        let error = client.refused(method, params);
        assert!(error["code"] == "INVALID_REQUEST" && error["message"].as_str().unwrap().contains(named), "{error}");
    }
    client.send_text(&"[".repeat(100_000));
    assert_eq!(client.response("invalid")["error"]["code"], "INVALID_REQUEST");
    client.send_text(r#"{"type":"res","id":"mine","method":"health"}"#);
    assert_eq!(client.response("mine")["error"]["code"], "INVALID_REQUEST");
    client.send_text(r#"{"type":"req","id":"bare","method":"health"}"#);
    assert_eq!(client.response("bare")["payload"]["ok"], true);
}

#[test]
fn a_missing_scope_and_a_failure_inside_leave_the_connection_open() {
    let (_mock, user, served, token) = served_with("");
    let send = json!({ "to": "Bob", "message": "hi", "idempotencyKey": "k" });
    let mut reader = served.connect(&user.token(&["--scopes", "read"]));
    assert_eq!(reader.refused("send", send.clone())["code"], "FORBIDDEN");
    assert_eq!(reader.call("health", json!({}))["ok"], true);

    let mut client = served.connect(&token);
    let database = history_of(&user);
    database
        .execute_batch("CREATE TRIGGER broken BEFORE INSERT ON outbox BEGIN SELECT RAISE(FAIL, 'no'); END")
        .unwrap();
    assert_eq!(client.refused("send", send.clone())["code"], "UNAVAILABLE");
    database.execute_batch("DROP TRIGGER broken").unwrap();
    client.call("send", send);
    assert_eq!(user.json(&["history", "Bob"]).as_array().unwrap().len(), 1);
}

#[cfg(unix)]
#[test]
fn ticks_are_numbered_and_stopping_says_so_before_1012() {
    let (_mock, _user, mut served, token) = served_with("tick_interval_ms = 50");
    let mut client = served.connect(&token);
    assert!(client.event("tick")["ts"].as_i64() <= client.event("tick")["ts"].as_i64());
    served.process.signal("TERM");
    assert_eq!(client.closed(), 1012);
    assert_eq!(client.frames.last().unwrap()["event"], "shutdown");
    let numbers: Vec<_> = client.frames.iter().filter_map(|frame| frame["seq"].as_u64()).collect();
    assert_eq!(numbers, (1..=numbers.len() as u64).collect::<Vec<_>>());
    assert_eq!(served.process.wait_exit(), Some(0));
}

#[test]
fn the_screen_serves_when_told_to_and_opens_even_if_the_port_is_taken() {
    let (_mock, user, served, token) = served_with("");
    let address = served.url.replace("ws://", "");
    user.run(&["serve", "--listen", &address]).ends(1, "in use");
    std::fs::write(user.data_dir().join("config.toml"), format!("[gateway]\nenabled = true\nlisten = {address:?}"))
        .unwrap();
    let mut term = user.screen();
    term.wait_for("cannot listen");
    term.quit();

    let url = served.url.clone();
    served.kill();
    let term = user.screen();
    term.wait_for("Bob");
    let mut client = Client::connect(&url, &token);
    client.call("send", json!({ "to": "Bob", "message": "through the screen", "idempotencyKey": "k" }));
    term.wait_for("through the screen");
}
