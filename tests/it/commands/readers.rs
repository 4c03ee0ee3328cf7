//! Readers, `check --peek`, `ack` and `send --key`.

use serde_json::{Value, json};

use super::{each, on_a_mock, texts};
use crate::support::mock::address;
use crate::support::{Hub, Outcome, Running, User, friends};

fn as_agent(user: &User, name: &str, args: &[&str]) -> Value {
    Outcome::of(user.command().env("OCEAN_CHAT_AGENT", name).arg("--json").args(args), b"").ends(0, "").json()
}

#[test]
fn a_peek_gives_the_same_mail_until_it_is_acknowledged() {
    let (mock, user) = on_a_mock();
    for text in ["one", "two", "three"] {
        mock.deliver(&address('b'), text);
    }
    let peek = || user.json(&["check", "--reader", "bot", "--peek"]);
    let ids = each(&peek(), "id");
    assert_eq!(texts(&peek()), ["one", "two", "three"]);
    assert_eq!(user.json(&["ack", &ids[1], "--reader", "bot"]), json!({ "reader": "bot", "id": ids[1] }));
    assert_eq!(texts(&peek()), ["three"]);
    user.ok(&["ack", &ids[0], "--reader", "bot"]);
    assert_eq!(texts(&peek()), ["three"], "a position never moves back");
    let line = user.ok(&["check", "--reader", "bot", "--peek"]);
    user.ok(&["ack", line.split(' ').nth(2).unwrap(), "--reader", "bot"]);
    assert_eq!(peek(), json!([]));
    assert_eq!(texts(&user.json(&["check", "--peek"])), ["one", "two", "three"]);
    assert_eq!(texts(&user.json(&["check"])), ["one", "two", "three"]);
}

#[test]
fn a_wrong_acknowledgement_is_refused_and_moves_nothing() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "one");
    let id = each(&user.json(&["check", "--reader", "bot", "--peek"]), "id").remove(0);
    let own = user.json(&["send", "Bob", "hello"]);
    user.run(&["ack", &id]).ends(2, "--reader NAME");
    user.run(&["ack", &id, "--reader", "bto"]).ends(1, "no reader called");
    user.run(&["ack", "nothing-like-it", "--reader", "bot"]).ends(1, "nothing-like-it");
    user.run(&["ack", own["id"].as_str().unwrap(), "--reader", "bot"]).ends(2, "your own messages");
    user.run(&["check", "--reader", "token:1"]).ends(2, "belongs to a gateway token");
    user.run(&["check", "--reader", " "]).ends(2, "1 to 100 characters");
    assert_eq!(texts(&user.json(&["check", "--reader", "bot"])), ["one"]);
}

#[test]
fn readers_are_listed_and_removed() {
    let (mock, user) = on_a_mock();
    user.run(&["readers"]).ends(0, "No readers yet");
    mock.deliver(&address('b'), "one");
    user.ok(&["check", "--reader", "keen"]);
    user.ok(&["check", "--reader", "助手", "--peek"]);
    let listed = user.json(&["readers"]);
    assert_eq!([each(&listed, "name"), each(&listed, "waiting")], [["keen", "助手"], ["0", "1"]]);
    assert!(user.ok(&["readers", "list"]).contains("1 message waits"));
    user.ok(&["readers", "remove", "keen"]);
    user.run(&["readers", "remove", "keen"]).ends(1, "no reader called");
    assert_eq!(texts(&user.json(&["check", "--reader", "keen"])), ["one"], "it begins again");
}

#[test]
fn an_agent_reads_under_its_own_name_and_the_users_mail_stays_unread() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "one");
    assert_eq!(texts(&as_agent(&user, "Claude", &["check"])), ["one"]);
    mock.deliver(&address('b'), "two");
    let waiting = as_agent(&user, "Claude", &["check", "--peek"]);
    assert_eq!(as_agent(&user, "Claude", &["ack", &each(&waiting, "id")[0]])["reader"], "Claude");
    assert_eq!(as_agent(&user, "Claude", &["check"]), json!([]));
    let listener = Running::spawn(user.command().env("OCEAN_CHAT_AGENT", "Kimi").args(["listen", "--json"]));
    assert_eq!(texts(&listener.json_lines(2).into()), ["one", "two"]);
    assert_eq!(texts(&user.json(&["check"])), ["one", "two"]);
}

#[test]
fn a_send_with_a_key_goes_once_however_often_it_is_repeated() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let send = ["send", "老王", "the build is green", "--key", "build-7", "--json"];
    hub.stop();
    let id = alice.run(&send).ends(75, "Saved").json()["id"].take();
    hub.restart();
    let repeats: Vec<_> = std::thread::scope(|scope| {
        let running: Vec<_> = (0..3).map(|_| scope.spawn(|| alice.run(&send).ends(0, "not go twice").json())).collect();
        running.into_iter().map(|it| it.join().unwrap()).collect()
    });
    assert!(repeats.iter().all(|repeat| repeat["id"] == id && repeat["state"] == "sent"), "{repeats:?}");
    alice.run(&["send", "老王", "the build is red", "--key", "build-7"]).ends(2, "used for another message");
    alice.run(&["send", "老王", "hello", "--key", ""]).ends(2, "1 to 256 characters");
    as_agent(&alice, "Claude", &["send", "老王", "an agent's keys are its own", "--key", "build-7"]);
    assert_eq!(texts(&wang.json(&["check"])), ["the build is green", "an agent's keys are its own"]);

    std::fs::write(alice.home().join("log.txt"), "all passed").unwrap();
    let with_file = ["send", "老王", "--file", "log.txt", "--key", "log-7"];
    let id = alice.json(&with_file)["id"].take();
    assert_eq!(alice.json(&with_file)["id"], id);
    assert_eq!(each(&wang.json(&["check"]), "id"), [id.as_str().unwrap()]);
    alice.ok(&["delete", id.as_str().unwrap()]);
    alice.run(&with_file).ends(1, "has since been deleted");
}

#[test]
fn a_keyed_send_that_needs_approval_is_asked_for_once_and_goes_once() {
    let (mock, user) = on_a_mock();
    let stranger = address('s');
    let send = ["send", &stranger, "hello", "--key", "first", "--json"];
    let run = || Outcome::of(user.command().env("OCEAN_CHAT_AGENT", "Claude").args(send), b"");
    let approval = run().ends(77, "").json()["approval"].take();
    assert_eq!(run().ends(77, "").json()["approval"], approval);
    user.ok(&["approvals", "approve", approval.as_str().unwrap()]);
    assert_eq!(run().ends(0, "").json()["state"], "sent");
    let other = ["send", &stranger, "other words", "--key", "first"];
    Outcome::of(user.command().env("OCEAN_CHAT_AGENT", "Claude").args(other), b"").ends(77, "nothing was done now");
    assert_eq!((mock.sent("to_openid"), user.json(&["approvals"])), (vec![stranger.clone()], json!([])));
}
