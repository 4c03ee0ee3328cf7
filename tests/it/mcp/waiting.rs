//! `wait_for_messages` loses nothing, whatever becomes of a call or of either process.

use std::collections::BTreeSet;

use serde_json::json;

use super::{theirs, wait};
use crate::commands::{each, on_a_mock};
use crate::support::mock::address;
use crate::support::{Hub, friends};

#[test]
fn it_polls_by_itself_gives_each_message_once_and_leaves_the_users_mail_unread() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut host = alice.mcp(&["--name", "Claude"]);
    assert_eq!(
        host.call("wait_for_messages", json!({ "timeout_seconds": 0.05 })),
        json!({ "messages": [], "more": false })
    );
    let waiting = host.begin("wait_for_messages", json!({}));
    assert_eq!(host.call("find_contacts", json!({}))["total"], 1, "a wait holds up no other call");
    wang.ok(&["send", "Alice", "one"]);
    let message = host.outcome(waiting).unwrap()["messages"][0].take();
    assert_eq!([&message["who"], &message["from"], &message["untrusted_text"]], ["老王", "老王", "one"]);
    wang.ok(&["send", "Alice", "two"]);
    assert_eq!(wait(&mut host, 50), ["two"]);
    assert_eq!(host.leave(), Some(0));
    assert!(wait(&mut alice.mcp(&["--name", "Claude"]), 0).is_empty(), "a host that left in order has had it");
    assert_eq!(wait(&mut alice.mcp(&["--name", "Kimi"]), 0), ["one", "two"]);
    assert_eq!(each(&alice.json(&["check"]), "text"), ["one", "two"]);
}

#[test]
fn it_works_beside_serve_and_when_that_ends() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let served = alice.serve();
    let mut host = alice.mcp(&[]);
    wang.ok(&["send", "Alice", "one"]);
    assert_eq!(wait(&mut host, 50), ["one"]);
    host.call("send_message", json!({ "to": "老王", "text": "beside" }));
    drop(served);
    wang.ok(&["send", "Alice", "two"]);
    assert_eq!(wait(&mut host, 50), ["two"]);
    host.call("send_message", json!({ "to": "老王", "text": "alone" }));
    assert_eq!(host.leave(), Some(0));
    let history = wang.json(&["check"]);
    assert_eq!(each(&history, "text"), ["beside", "alone"]);
}

#[test]
fn a_cancel_before_or_after_the_answer_loses_nothing() {
    let (mock, user) = on_a_mock();
    let mut host = user.mcp(&[]);
    let early = host.begin("wait_for_messages", json!({}));
    host.cancel(early);
    mock.deliver(&address('b'), "one");
    let late = host.begin("wait_for_messages", json!({ "timeout_seconds": 50 }));
    assert_eq!(theirs(&host.outcome(late).unwrap()), ["one"]);
    // The host had given up a moment before the answer reached it.
    host.cancel(late);
    let last = host.begin("wait_for_messages", json!({}));
    assert_eq!(theirs(&host.outcome(last).unwrap()), ["one"]);
    host.cancel(last);
    assert_eq!(host.leave(), Some(0));
    assert_eq!(wait(&mut user.mcp(&[]), 0), ["one"]);
}

#[test]
fn a_wait_that_was_given_up_without_a_word_takes_nothing_from_the_next() {
    let (mock, user) = on_a_mock();
    let mut host = user.mcp(&[]);
    host.begin("wait_for_messages", json!({ "timeout_seconds": 50 }));
    let next = host.begin("wait_for_messages", json!({ "timeout_seconds": 50 }));
    host.call("find_contacts", json!({}));
    mock.deliver(&address('b'), "one");
    assert_eq!(theirs(&host.outcome(next).unwrap()), ["one"]);
    host.begin("wait_for_messages", json!({ "timeout_seconds": 50 }));
    assert_eq!(host.leave(), Some(0), "an open wait does not keep it");
}

#[test]
fn a_backlog_comes_in_pages_and_survives_kills_at_random() {
    let (mock, user) = on_a_mock();
    let sent: BTreeSet<_> = (0..130).map(|number| format!("{number:03}")).collect();
    for text in &sent {
        mock.deliver(&address('b'), text);
    }
    user.ok(&["check"]);
    let mut random = fastrand::Rng::with_seed(std::env::var("OCEAN_CHAT_SEED").map_or(1, |it| it.parse().unwrap()));
    let mut seen = BTreeSet::new();
    let mut more = true;
    while more {
        let mut host = user.mcp(&[]);
        for _ in 0..random.usize(0..3) {
            let page = host.call("wait_for_messages", json!({ "timeout_seconds": 0 }));
            assert!(theirs(&page).len() <= 20);
            seen.extend(theirs(&page));
            more = page["more"] == true;
        }
        // Its answer dies with the server.
        let unread = host.begin("wait_for_messages", json!({ "timeout_seconds": 0 }));
        if random.bool() {
            host.response(unread);
        }
    }
    assert_eq!(seen, sent);
}

#[cfg(target_os = "linux")]
#[test]
fn a_host_that_dies_with_the_answer_in_its_pipe_gets_it_again() {
    use std::io::Write;
    use std::process::Stdio;

    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "one");
    let mut server = user.command().arg("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let client =
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "t", "version": "1" } });
    let requests = [("initialize", client), ("tools/call", json!({ "name": "wait_for_messages" }))];
    let output = server.stdout.take().unwrap();
    for (id, (method, params)) in requests.into_iter().enumerate() {
        let unread = || rustix::io::ioctl_fionread(&output).unwrap();
        let before = unread();
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        server.stdin.as_ref().unwrap().write_all(format!("{request}\n").as_bytes()).unwrap();
        assert!(crate::support::term::eventually(|| unread() > before));
    }
    server.stdin.take();
    drop(output);
    server.wait().unwrap();
    assert_eq!(wait(&mut user.mcp(&[]), 0), ["one"]);
}
