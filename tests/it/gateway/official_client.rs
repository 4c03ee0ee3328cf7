//! OpenClaw's own client and schemas: `@openclaw/gateway-client` and `@openclaw/gateway-protocol`.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::{Value, json};

use super::clients::{altered, in_project, judged, node, traffic};
use super::{served_with, stored_position};
use crate::support::gateway::{Served, connect_params};
use crate::support::mock::address;
use crate::support::term::eventually;
use crate::support::{Hub, Running, User, friends};

fn official(user: &User, served: &Served, token: &str, more: &[&str]) -> Running {
    Running::spawn(node(user, "official-client.js").args([&served.url, token]).args(more))
}

/// The numbers that the client has printed as mail.
fn mail(client: &Running) -> Vec<u32> {
    let lines = client.json_lines(0);
    assert!(lines.iter().all(|line| line.get("gap").is_none()), "{lines:?}");
    lines.iter().filter_map(|line| line["mail"].as_str()?.parse().ok()).collect()
}

#[test]
#[ignore = "needs Node 22 and `npm --prefix tests/node ci`"]
fn it_asks_for_the_status_sends_and_understands_our_refusals() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let token = alice.token(&[]);
    let served = alice.serve();
    let requests = json!([
        ["status", {}],
        ["chat.send", { "sessionKey": "老王", "message": "a draft", "deliver": false, "idempotencyKey": "a" }],
        ["outbox.discard", { "id": "x", "idempotencyKey": "b" }],
        ["send", { "to": "老王", "message": "周五 lunch?", "channel": "oceanbus", "idempotencyKey": "c" }],
        ["chat.history", { "sessionKey": "老王" }],
    ]);
    let client = official(&alice, &served, &token, &[&requests.to_string()]);

    let [hello, status, draft, discard, sent, history] = client.json_lines(6).try_into().unwrap();
    assert_eq!(hello["hello"]["protocol"], 4);
    assert_eq!([&status["answer"]["name"], &status["answer"]["openid"]], ["Alice", &alice.openid]);
    assert_eq!(draft["refused"]["details"], json!({ "code": "BAD_PARAMS", "field": "deliver" }));
    assert_eq!(discard["refused"]["scope"]["requiredScopes"], json!(["operator.admin"]));
    assert_eq!(sent["answer"]["runId"], "c");
    assert_eq!(history["answer"]["messages"].as_array().unwrap().len(), 1);
    assert_eq!(wang.spawn(&["listen", "--json"]).json_lines(1)[0]["text"], "周五 lunch?");
    wang.ok(&["send", "Alice", "好的"]);
    assert_eq!(client.json_lines(7)[6]["mail"], "好的");
}

#[test]
#[ignore = "needs Node 22 and `npm --prefix tests/node ci`"]
fn it_gives_up_on_a_wrong_missing_or_revoked_token_and_on_another_protocol() {
    let (_mock, user, served, token) = served_with("");
    let gives_up = |mut client: Running, code: &str| {
        assert_eq!(client.wait_exit(), Some(0), "{}", client.stderr());
        assert!(eventually(|| client.json_lines(1).last() == Some(&json!({ "gaveUp": code }))), "{code}");
    };
    gives_up(official(&user, &served, "oct_wrong", &[]), "AUTH_TOKEN_MISMATCH");
    gives_up(official(&user, &served, "", &[]), "AUTH_TOKEN_MISSING");
    gives_up(official(&user, &served, &token, &["[]", "5"]), "PROTOCOL_MISMATCH");

    let revoked = official(&user, &served, &user.token(&["--name", "Widget"]), &[]);
    revoked.json_lines(1);
    user.ok(&["gateway", "revoke", "Widget"]);
    gives_up(revoked, "AUTH_TOKEN_MISMATCH");

    for _ in 0..10 {
        served.open().refused("connect", connect_params("stale"));
    }
    gives_up(official(&user, &served, "stale", &[]), "AUTH_RATE_LIMITED");
}

#[test]
#[ignore = "needs Node 22 and `npm --prefix tests/node ci`"]
fn every_frame_passes_its_schemas() {
    let (_mock, user, mut served, token) = served_with("tick_interval_ms = 50");
    let mut refused = served.open();
    refused.refused("connect", connect_params("wrong"));
    let mut client = served.connect(&token);
    client.send_text("hello?");
    client.refused("no.such", json!({}));
    client.event("tick");
    if cfg!(unix) {
        #[cfg(unix)]
        served.process.signal("TERM");
        client.event("shutdown");
        served.process.wait_exit();
    }
    let mut items = traffic();
    items.extend(refused.frames.iter().chain(&client.frames).map(|frame| json!({ "frame": frame })));

    let faults = judged(&mut node(&user, "official-schemas.js"), &items);
    let invalid: Vec<_> = faults.iter().zip(&items).filter(|(fault, _)| *fault != "").collect();
    assert!(invalid.is_empty(), "{:#}", json!(invalid));

    let wrong = altered(&items, ("/frame/payload/type", "hello-ok"), "/frame/payload/position", json!(1));
    let fault = judged(&mut node(&user, "official-schemas.js"), &[wrong]).remove(0);
    assert!(fault.as_str().unwrap().contains("additional properties"), "{fault}");
}

#[test]
#[ignore = "needs `npm --prefix tests/node ci`"]
fn we_have_decided_on_every_param_of_its_methods() {
    let file = in_project("tests/node/node_modules/@openclaw/gateway-protocol/protocol.schema.json");
    let schema: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let (_mock, _user, served, token) = served_with("");
    let mut client = served.connect(&token);
    for (method, name) in
        [("send", "SendParams"), ("chat.send", "ChatSendParams"), ("chat.history", "ChatHistoryParams")]
    {
        let params = schema["definitions"][name]["properties"].as_object().unwrap();
        assert!(params.len() >= 10);
        // Whom it is for is missing, so each is refused for one reason or another.
        let mut is_unknown = |param: &str| {
            let refusal = client.refused(method, json!({ param: 1 }));
            refusal["message"].as_str().unwrap().contains("unknown field")
        };
        assert!(is_unknown("thread_id"));
        assert_eq!(params.keys().find(|param| is_unknown(param)), None, "{method}");
    }
}

/// The seed fixes the choices, though not how the processes interleave.
#[test]
#[ignore = "needs Node 22 and `npm --prefix tests/node ci`"]
fn it_misses_nothing_when_either_side_is_killed_at_random() {
    let seed = std::env::var("OCEAN_CHAT_SEED").map_or(1, |seed| seed.parse().unwrap());
    println!("OCEAN_CHAT_SEED={seed}");
    let mut random = fastrand::Rng::with_seed(seed);
    let (mock, user, mut served, token) = served_with("");
    let mut client = official(&user, &served, &token, &[]);
    client.json_lines(1);

    let mut sent = 0;
    let mut heard = BTreeSet::new();
    for _ in 0..20 {
        let before = stored_position(&user, 1);
        let lives_long = random.u8(..4) == 0;
        for _ in 0..random.u32(1..30) {
            sent += 1;
            mock.deliver(&address('b'), &sent.to_string());
            std::thread::sleep(Duration::from_millis(random.u64(..40)));
        }
        // Otherwise no position would ever be stored, and a wrong one could not show.
        if lives_long {
            assert!(eventually(|| stored_position(&user, 1) > before));
        } else if random.bool() {
            client.json_lines(2);
        }
        if random.u8(..3) == 0 {
            served.kill();
            served = user.serve();
        }
        // What it prints between this and its death counts as missed, which only makes the test stricter.
        heard.extend(mail(&client));
        drop(client);
        client = official(&user, &served, &token, &[]);
    }
    eventually(|| {
        heard.extend(mail(&client));
        heard.len() == sent as usize
    });
    assert_eq!((1..=sent).filter(|number| !heard.contains(number)).collect::<Vec<_>>(), [0; 0]);
    assert!(!mail(&client).contains(&1), "it began again at the start");
}

#[test]
#[ignore = "needs Node 22 and `npm --prefix tests/node ci`"]
fn it_reconnects_by_itself_and_gets_what_came_while_the_gateway_was_down() {
    let (mock, user, served, token) = served_with("");
    let client = official(&user, &served, &token, &[]);
    client.json_lines(1);
    let address_of_gateway = served.url.replace("ws://", "");
    served.kill();
    let reserved = crate::support::reserve(address_of_gateway.parse().unwrap()).unwrap();
    mock.deliver(&address('b'), "1");
    user.ok(&["check"]);

    drop(reserved);
    let _again = user.spawn(&["serve", "--listen", &address_of_gateway]);
    assert!(eventually(|| mail(&client) == [1]), "{:?}", client.json_lines(0));
}
