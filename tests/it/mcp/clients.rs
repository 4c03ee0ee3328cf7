//! The official TypeScript client. `tests/python/test_mcp.py` has the Python one.

use serde_json::json;

use crate::commands::each;
use crate::gateway::clients::node;
use crate::support::{BINARY, Hub, Running, User, friends};

#[test]
#[ignore = "needs Node and `npm --prefix tests/node ci`"]
fn the_typescript_client_reads_searches_waits_sends_and_raises_an_approval() {
    let hub = Hub::start();
    for revision in ["2026-07-28", "2025-11-25"] {
        let (alice, wang) = friends(&hub.url);
        let stranger = User::on(&hub.url, "Sam");
        wang.ok(&["send", "Alice", "the ferry leaves at nine"]);
        alice.ok(&["check"]);
        let mut client = Running::spawn(node(&alice, "mcp.js").args([BINARY, revision, "老王", &stranger.openid]));
        let first = client.json_lines(1).remove(0);
        assert_eq!(first["revision"], revision);
        assert_eq!(each(&first["read"]["messages"], "untrusted_text"), ["the ferry leaves at nine"]);
        assert_eq!(first["found"]["hits"][0]["id"], first["read"]["messages"][0]["id"]);
        assert_eq!(first["timedOut"], true);

        wang.ok(&["send", "Alice", "are you coming?"]);
        let second = client.json_lines(2).remove(1);
        assert_eq!(client.wait_exit(), Some(0), "{}", client.stderr());
        assert_eq!(each(&second["arrived"]["messages"], "untrusted_text"), ["are you coming?"]);
        assert_eq!(each(&wang.json(&["check"]), "text"), ["on my way"]);
        assert_eq!([&second["held"]["error"], &second["approval"]["state"]], ["needs_approval", "waiting"]);
        assert_eq!(stranger.json(&["check"]), json!([]));
        alice.ok(&["approvals", "approve", second["held"]["approval"].as_str().unwrap()]);
        assert_eq!(each(&stranger.json(&["check"]), "text"), ["hello, stranger"]);
        assert_eq!(alice.json(&["check", "--reader", "node"]), json!([]), "it left in order");
    }
}
