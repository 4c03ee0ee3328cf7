//! What keeps web pages, guessers and crowds out.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use super::served_with;
use crate::support::gateway::{Client, connect_params};

#[test]
fn a_browser_is_refused_unless_its_origin_is_allowed() {
    let (_mock, _user, served, token) = served_with(r#"allowed_origins = ["http://localhost:5173/"]"#);
    for origin in ["https://example.com", "null", "http://localhost:51730", "http://127.0.0.1"] {
        assert_eq!(Client::open(&served.url, &[("Origin", origin)]).err(), Some(403), "{origin}");
    }
    let mut page = Client::open(&served.url, &[("Origin", "http://localhost:5173")]).unwrap();
    assert_eq!(page.call("connect", connect_params(&token))["type"], "hello-ok");
}

#[test]
fn guessing_is_throttled_but_one_stale_token_shuts_out_nobody_else() {
    let (_mock, _user, served, token) = served_with("");
    let attempt = |secret: &str| served.open().refused("connect", connect_params(secret));
    assert!((0..10).all(|_| attempt("stale").get("retryAfterMs").is_none()));
    assert!(attempt("stale")["retryAfterMs"].is_u64());
    let mut connected = served.connect(&token);

    for guess in 0..9 {
        attempt(&format!("guess {guess}"));
    }
    let even_the_right_one = attempt(&token);
    assert!(even_the_right_one["retryable"] == true && even_the_right_one["retryAfterMs"].is_u64());
    assert_eq!(connected.call("health", json!({}))["ok"], true);
}

#[test]
fn only_sixteen_connections_may_wait_for_their_handshake() {
    let (_mock, _user, served, token) = served_with("handshake_timeout_ms = 600000");
    let mut connected = served.connect(&token);
    let mut unproven: Vec<_> = (0..16).map(|_| served.open()).collect();
    let mut next = TcpStream::connect(served.url.replace("ws://", "")).unwrap();
    next.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    assert_eq!(connected.call("health", json!({}))["ok"], true);
    next.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
    assert!(next.read(&mut [0]).is_err(), "a seventeenth was answered");

    unproven[0].call("connect", connect_params(&token));
    let mut answer = String::new();
    next.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    next.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 426") && answer.contains("WebSocket"), "{answer}");
}

#[test]
fn a_revoked_token_is_cut_off_without_having_to_speak() {
    let (_mock, user, served, token) = served_with("");
    let secret = user.token(&["--name", "Widget", "--scopes", "write"]);
    let mut revoked = served.connect(&secret);
    let mut other = served.connect(&token);
    user.ok(&["gateway", "revoke", "Widget"]);
    assert_eq!(revoked.closed(), 1008);
    assert_eq!(served.open().refused("connect", connect_params(&secret))["code"], "INVALID_REQUEST");
    assert_eq!(other.call("health", json!({}))["ok"], true);
}

#[test]
fn no_method_takes_a_program_and_only_those_for_files_take_a_path() {
    let schema: serde_json::Value = serde_json::from_str(include_str!("../../../assets/gateway/schema.json")).unwrap();
    let all_params = schema["$defs"].as_object().unwrap().iter().filter(|(name, _)| name.ends_with("Params"));
    // These two refuse a path to all but the user's own token.
    let all_params = all_params.filter(|(name, _)| !["FilesSendParams", "FilesSaveParams"].contains(&name.as_str()));
    let fields: Vec<_> =
        all_params.filter_map(|(_, it)| it["properties"].as_object()).flat_map(|it| it.keys()).collect();
    assert!(fields.iter().any(|field| *field == "sessionKey"));
    for word in ["path", "file", "folder", "program", "handler", "command"] {
        assert!(!fields.iter().any(|field| field.to_lowercase().contains(word)), "a param is called {word}");
    }
}
