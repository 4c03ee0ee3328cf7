//! Against the stand-in for the public service, which has none of our hub's extensions and fails on purpose.

use serde_json::{Value, json};

use super::{each, numbered, texts};
use crate::support::term::eventually;
use crate::support::{Running, StandIn, User, friends};

/// Exit 75 is as good as 0 here: the message is saved, and has to arrive.
fn write_all(user: &User, who: &str, texts: &[String]) {
    for text in texts {
        let outcome = user.run(&["send", who, text]);
        assert!(matches!(outcome.code, 0 | 75), "{outcome:?}");
    }
}

fn received(user: &User, who: &str) -> Vec<String> {
    let history: Vec<Value> = serde_json::from_value(user.json(&["history", who, "--all"])).unwrap();
    texts(&history.into_iter().filter(|message| message["direction"] == "in").collect())
}

#[test]
#[ignore = "needs the stand-in"]
fn with_a_third_of_calls_failing_200_messages_each_way_arrive_once_and_in_order() {
    StandIn::in_both_modes(&["--faults", "0.3"], |server| {
        let (alice, wang) = friends(&server.url);
        let all = numbered(200);
        let listeners = [&alice, &wang].map(|user| user.spawn(&["listen", "--json"]));
        std::thread::scope(|scope| {
            scope.spawn(|| write_all(&alice, "老王", &all));
            write_all(&wang, "Alice", &all);
        });
        for listener in &listeners {
            assert_eq!(texts(&listener.json_lines(200).into()), all);
        }
        assert!(eventually(|| [&alice, &wang].iter().all(|user| user.json(&["outbox"]) == json!([]))));
        assert_eq!([received(&alice, "老王"), received(&wang, "Alice")], [all.clone(), all]);
    });
}

#[test]
#[ignore = "needs the stand-in"]
fn ten_kills_while_receiving_1000_messages_lose_none() {
    StandIn::in_both_modes(&[], |server| {
        let (alice, wang) = friends(&server.url);
        let all = numbered(1_000);
        let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
        let key = alice.api_key();
        let mut random = fastrand::Rng::with_seed(2);
        for hundred in all.chunks(100) {
            let mut listener = None;
            let last = random.usize(50..100);
            for (number, text) in hundred.iter().enumerate() {
                let body = json!({ "to_openid": wang.openid, "from_openid": alice.openid, "client_msg_id": text, "content": text });
                client.post(format!("{}/messages", server.url)).bearer_auth(&key).json(&body).send().unwrap();
                if number == 10 {
                    let running =
                        Running::spawn(wang.command().env("OCEANBUS_POLL_INTERVAL", "20").args(["listen", "--json"]));
                    running.json_lines(1);
                    listener = Some(running);
                } else if number == last {
                    listener.take();
                }
            }
        }
        wang.ok(&["check"]);
        assert_eq!(received(&wang, "Alice"), all);
    });
}

#[test]
#[ignore = "needs the stand-in"]
fn a_quota_slows_messages_down_without_losing_or_reordering_them() {
    StandIn::in_both_modes(&["--quota", "4"], |server| {
        let (alice, wang) = friends(&server.url);
        write_all(&alice, "老王", &numbered(10));
        assert!(eventually(|| alice.run(&["check"]).code == 0 && alice.json(&["outbox"]) == json!([])));
        assert_eq!(texts(&wang.json(&["check"])), numbered(10));
    });
}

#[test]
#[ignore = "needs the stand-in"]
fn a_server_that_keeps_acknowledged_mail_doubles_nothing() {
    StandIn::in_both_modes(&["--keep-mail", "1"], |server| {
        let (alice, wang) = friends(&server.url);
        for text in numbered(3) {
            alice.ok(&["send", "老王", &text]);
            assert_eq!(texts(&wang.json(&["check"])), [text]);
        }
    });
}

#[test]
#[ignore = "needs the stand-in"]
fn a_message_over_the_servers_own_limit_is_kept_and_the_next_goes() {
    StandIn::in_both_modes(&["--max-content", "2000"], |server| {
        let (alice, wang) = friends(&server.url);
        let long = "长".repeat(2_001);
        alice.run(&["send", "老王", &long]).ends(1, "too long for this server");
        alice.ok(&["renew-key"]);
        alice.ok(&["send", "老王", "short"]);
        assert_eq!(texts(&wang.json(&["check"])), ["short"]);
        let outbox = alice.json(&["outbox"]);
        assert_eq!([texts(&outbox), each(&outbox, "state")], [[long.as_str()], ["failed"]]);
    });
}
