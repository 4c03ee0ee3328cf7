//! `recall QUERY`: the tiers, what matches, the honest miss, and an index that can always be made again.

use std::fs;

use serde_json::{Value, json};

use super::each;
use crate::support::{Hub, User, friends};

/// Alice, who has said these to 老王.
fn having_said(hub: &Hub, messages: &[&str]) -> User {
    let (alice, _) = friends(&hub.url);
    for text in messages {
        drop(alice.ok(&["send", "老王", text, "--no-thread"]));
    }
    alice
}

fn hits(user: &User, arguments: &[&str]) -> Value {
    user.json(&[&["recall"], arguments].concat())["hits"].take()
}

/// The close hits.
fn found(user: &User, query: &str) -> Vec<String> {
    let mut hits = hits(user, &[query]);
    hits.as_array_mut().unwrap().retain(|hit| hit["weak"] == false);
    each(&hits, "text")
}

fn tiers(hits: &Value) -> Vec<u64> {
    hits.as_array().unwrap().iter().map(|hit| hit["tier"].as_u64().unwrap()).collect()
}

#[test]
fn this_person_comes_before_newer_and_better_matches_with_others() {
    let hub = Hub::start();
    let alice = having_said(&hub, &["体检的报告出来了"]);
    alice.add("Carol", &User::on(&hub.url, "Carol"));
    alice.ok(&["send", "Carol", "体检报告"]);

    let both = hits(&alice, &["体检报告", "--with", "老王"]);
    assert_eq!((tiers(&both), each(&both, "source")), (vec![1, 2], vec!["老王".into(), "Carol".into()]));
    assert_eq!(both[0]["marks"], json!([[0, 2], [3, 5]]));
    assert!(chrono::DateTime::parse_from_rfc3339(both[0]["at"].as_str().unwrap()).is_ok());
    assert_eq!(each(&hits(&alice, &["体检报告"]), "source"), ["Carol", "老王"]);
    assert_eq!(tiers(&hits(&alice, &["体检报告", "--with", "老王", "--only"])), [1]);
}

#[test]
fn spelling_does_not_matter_and_nothing_is_syntax() {
    let hub = Hub::start();
    let [cafe, syntax, steering] = ["Ｍｅｅｔ at Café Zoë", "salt AND \"pepper\" -v *.rs", "\x1b[2Jwiped\nclean"];
    let alice = having_said(&hub, &[cafe, syntax, steering, "身体不错，检查过了", "周五去体检"]);
    assert_eq!(found(&alice, "体检"), ["周五去体检"]);
    for query in ["CAFE zoe", "meet", "ｃａｆé", "z", "meet ca", "cafes"] {
        assert_eq!(found(&alice, query), [cafe], "{query}");
    }
    for query in ["AND", "\"pepper", "salt -pepper", "*.rs", "pepper*", "salt AND", "(salt:", "NOT pepp"] {
        assert_eq!(found(&alice, query), [syntax], "{query}");
    }
    for query in ["*", "\"", "epper", "pepp "] {
        assert_eq!(found(&alice, query), [""; 0], "{query}");
    }
    let printed = alice.ok(&["recall", "clean"]);
    assert!(printed.contains("wiped clean") && !printed.contains('\x1b'), "{printed:?}");
}

#[test]
fn a_sentence_is_answered_by_its_rare_words_or_not_at_all() {
    let hub = Hub::start();
    let plan = "新方案下周给客户";
    let lease = "The zeppelin lease ends in May";
    let chatter = ["上次说的那个电影不错", "What about the report?", "The report is late", "I read the report"];
    let alice = having_said(&hub, &[&[plan, lease], &chatter[..]].concat());
    assert_eq!(found(&alice, "上次说的那个方案呢？"), [plan]);
    assert_eq!(found(&alice, "What about the report on the zeppelin we discussed?")[0], lease);
    for query in ["上次说的那个合同呢？", "What about the plumber?", "volcano report", "客户满意度调查"]
    {
        assert_eq!(found(&alice, query), [""; 0], "{query}");
    }
    for query in
        ["上次说的那个合同呢？", "What about the plumber?", "What kind of volcano did 老王 see?", "老王说的电池呢"]
    {
        assert_eq!(hits(&alice, &[query]), json!([]), "{query}");
    }
    assert_eq!(hits(&alice, &["volcano report"]).as_array().unwrap().len(), 3);
    let weak = alice.ok(&["recall", "volcano report"]);
    assert!(weak.starts_with("No close match") && weak.matches("· weak match").count() == 3, "{weak}");
    let miss = alice.json(&["recall", "volcano", "--with", "老王"]);
    assert_eq!(miss, json!({ "hits": [], "searched": ["messages with 老王", "other conversations"] }));
    let told = alice.ok(&["recall", "volcano", "--with", "老王", "--lang", "zh"]);
    assert!(told.contains("没有找到") && told.contains("与 老王 的消息"), "{told}");
}

#[test]
fn threads_and_dates_narrow_a_search() {
    let hub = Hub::start();
    let alice = having_said(&hub, &["tickets are dear"]);
    let thread = alice.json(&["thread", "create", "老王", "--subject", "Kyoto"])["thread_id"].take();
    let thread = thread.as_str().unwrap();
    alice.ok(&["thread", "reply", thread, "tickets are booked"]);
    assert_eq!(each(&hits(&alice, &["tickets", "--thread", thread]), "source"), ["老王 · Kyoto"]);

    let all = hits(&alice, &["tickets"]);
    let [last, first] = [0, 1].map(|hit| all[hit]["at"].as_str().unwrap().split_once('T').unwrap().0);
    assert_eq!(tiers(&hits(&alice, &["tickets", "--from", first, "--to", last])), [2, 2]);
    assert_eq!(hits(&alice, &["tickets", "--to", "2020-01-01"]), json!([]));
    assert_eq!(hits(&alice, &["tickets", "--from", "2999-01-01"]), json!([]));
    alice.run(&["recall", "tickets", "--from", "2026-02-02", "--to", "2026-01-01"]).ends(2, "earlier");
}

#[test]
fn history_from_before_the_index_is_searchable_and_a_discarded_message_is_not() {
    let user = User::new();
    user.ok(&["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/profile-0.1.tar")]);
    for (query, text) in
        [("带上水", "带上水"), ("🌊", "你好 🌊"), ("爬山", "周日爬山"), ("西湖", "西湖"), ("not sent", "Not sent")]
    {
        assert!(found(&user, query).iter().any(|hit| hit.contains(text)), "{query}");
    }
    user.ok(&["outbox", "discard", user.json(&["outbox"])[0]["id"].as_str().unwrap()]);
    assert_eq!(found(&user, "not sent"), [""; 0]);
}

#[test]
fn an_index_that_is_damaged_deleted_or_of_another_history_is_built_again() {
    let hub = Hub::start();
    let alice = having_said(&hub, &["first walrus"]);
    let index = alice.data_dir().join("recall.db");
    let backup = alice.home().join("backup.tar");
    assert_eq!(found(&alice, "walrus"), ["first walrus"]);
    let whole = fs::read(&index).unwrap();
    let damaged_inside = [&whole[..4096], &vec![0xA5; whole.len() - 4096]].concat();
    for damaged in [&damaged_inside[..], &whole[..5000], b"not a database, whatever its name"] {
        fs::write(&index, damaged).unwrap();
        assert_eq!(found(&alice, "walrus"), ["first walrus"]);
    }
    fs::remove_file(&index).unwrap();
    assert_eq!(found(&alice, "walrus"), ["first walrus"]);

    alice.ok(&["backup", backup.to_str().unwrap()]);
    alice.ok(&["send", "老王", "second walrus"]);
    assert_eq!(found(&alice, "walrus").len(), 2);
    alice.ok(&["restore", backup.to_str().unwrap(), "--force"]);
    alice.ok(&["send", "老王", "a narwhal in its place"]);
    assert_eq!([found(&alice, "walrus"), found(&alice, "narwhal")], [["first walrus"], ["a narwhal in its place"]]);
}

#[test]
fn an_old_message_is_found_behind_thousands_that_share_its_common_words() {
    let hub = Hub::start();
    let old = "budget review for the zeppelin 方案";
    let exact = "a plan";
    let alice = having_said(&hub, &[old, exact]);
    let history = rusqlite::Connection::open(alice.data_dir().join("history.db")).unwrap();
    let crowd = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 4500)
                 INSERT INTO messages (id, conversation, author, direction, kind, unread, at, text)
                 SELECT n, conversation, (SELECT min(key) FROM peers), 'in', 'text', 0, at + 86400000 + n, iif(n % 2, 'budget planet ', 'review 方案 ') || n
                 FROM numbers, messages WHERE position = 1";
    history.execute(crowd, []).unwrap();
    for query in ["budget review", "what about the zeppelin budget?", "zeppelin 方案", "zepp"] {
        assert_eq!(found(&alice, query)[0], old, "{query}");
    }
    assert_eq!(found(&alice, "plan")[0], exact);
    assert_eq!(each(&hits(&alice, &["budget", "--limit", "2"]), "text"), ["budget planet 4499", "budget planet 4497"]);
    let day = hits(&alice, &["zeppelin"])[0]["at"].as_str().unwrap().split_once('T').unwrap().0.to_owned();
    assert_eq!(each(&hits(&alice, &["budget", "--to", &day]), "text"), [old]);
}

#[test]
fn an_old_message_is_found_behind_thousands_that_have_all_its_words_or_most() {
    let hub = Hub::start();
    let [phrase, alone, three] = ["the budget review is on Friday, as agreed", "Review.", "north south east"];
    let alice = having_said(&hub, &[phrase, alone, three]);
    let history = rusqlite::Connection::open(alice.data_dir().join("history.db")).unwrap();
    let crowd = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 24000)
                 INSERT INTO messages (id, conversation, author, direction, kind, unread, at, text)
                 SELECT n, conversation, (SELECT min(key) FROM peers), 'in', 'text', 0, at + 86400000 + n,
                        iif(n % 2, 'north west', 'south') || iif(n % 4 = 2, ' east', '') || iif(n % 8, '', ' review my budget')
                 FROM numbers, messages WHERE position = 1";
    history.execute(crowd, []).unwrap();
    for (query, old) in [
        ("budget review", phrase),
        ("When is the budget review?", phrase),
        ("review", alone),
        ("north south east west", three),
    ] {
        assert_eq!(found(&alice, query)[0], old, "{query}");
    }
}
