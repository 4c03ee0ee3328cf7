//! The `context` of mail that takes up an earlier subject.

use serde_json::{Value, json};

use super::{each, on_a_mock, texts};
use crate::support::User;
use crate::support::mock::{Mock, address};

impl User {
    /// Imports these lines as what was said on WeChat.
    pub fn import_said(&self, lines: &[&str]) {
        let line = |text| json!({ "time": "2025-03-04T10:00:00Z", "from": "Bob", "text": text }).to_string() + "\n";
        std::fs::write(self.home().join("said.jsonl"), lines.iter().map(line).collect::<String>()).unwrap();
        self.ok(&["recall", "import", "said.jsonl", "--channel", "WeChat"]);
    }
}

/// Bob's messages, as `check` gives them.
fn checked(mock: &Mock, user: &User, messages: &[&str]) -> Vec<Value> {
    messages.iter().for_each(|text| mock.deliver(&address('b'), text));
    serde_json::from_value(user.json(&["check"])).unwrap()
}

#[test]
fn a_continuation_carries_each_tier_in_order_and_nothing_is_sent() {
    let (mock, user) = on_a_mock();
    user.import_said(&["装修方案预算十二万", "旅游方案也定了"]);
    mock.deliver(&address('c'), "装修方案要改厨房");
    checked(&mock, &user, &["装修方案有两版", "1", "2", "3", "4", "5"]);
    let mail = checked(&mock, &user, &["上次说的那个装修方案呢？", "装修方案很重要", "那个，装修方案"]);
    assert_eq!(texts(&mail[0]["context"]), ["装修方案有两版", "装修方案要改厨房", "装修方案预算十二万"]);
    assert_eq!(each(&mail[0]["context"], "tier"), ["1", "2", "3"]);
    assert_eq!((mail[1].get("context"), mail[2].get("context")), (None, None));
    assert!(!user.ok(&["history", "Bob", "--json"]).contains("context"));

    user.ok(&["send", "Bob", "稍等"]);
    let sent = mock.sent("content");
    assert!(sent.len() == 1 && !sent[0].contains("方案"), "{sent:?}");
}

#[test]
fn the_last_few_messages_and_the_same_question_are_no_context() {
    let (mock, user) = on_a_mock();
    let question = "Any update on the visa?";
    let mail = checked(&mock, &user, &[question, "1", "2", "3", "4", "5", "My visa is late", question]);
    assert!(mail.iter().all(|message| message.get("context").is_none()), "{mail:?}");
    let mail = checked(&mock, &user, &["1", "2", "3", "4", question]);
    assert_eq!(texts(&mail[4]["context"]), ["My visa is late"]);
}

#[test]
fn a_name_or_file_counts_only_while_it_is_new_to_the_conversation() {
    let (mock, user) = on_a_mock();
    user.import_said(&["李丽负责采购", "The totals are in budget_v2.xlsx", "Alice and Bob are coming"]);
    let mail = checked(&mock, &user, &["李丽同意了", "李丽也来", "Open budget_v2.xlsx", "budget_v2.xlsx!", "Hi Alice"]);
    let has_context: Vec<_> = mail.iter().map(|message| message.get("context").is_some()).collect();
    assert_eq!(has_context, [true, false, true, false, false]);
}

#[test]
fn listen_resolves_a_continuation_from_an_archive() {
    let (mock, user) = on_a_mock();
    user.import_said(&["The cabin sleeps six"]);
    let listening = user.spawn(&["listen", "--json"]);
    mock.deliver(&address('b'), "Did you book that cabin we talked about?");
    let hit = &listening.json_lines(1)[0]["context"][0];
    assert_eq!((&hit["tier"], &hit["text"]), (&json!(3), &json!("The cabin sleeps six")));
    assert!(hit["source"].as_str().unwrap().contains("WeChat"), "{hit}");
}

#[test]
fn in_a_flood_only_the_newest_continuations_are_looked_into() {
    let (mock, user) = on_a_mock();
    user.import_said(&["民宿在湖边"]);
    let mail = checked(&mock, &user, &["上次说的民宿呢"; 60]);
    assert_eq!(mail.iter().position(|message| message.get("context").is_some()), Some(35));
}

/// The lines are model-labelled. The archive also holds each ordinary line, so any misreading finds its match.
#[test]
fn most_continuing_lines_get_their_context_and_few_ordinary_ones_get_any() {
    let pairs = include_str!("../../fixtures/noticing/continuing.txt").lines().filter_map(|it| it.split_once(" | "));
    let (continuing, earlier): (Vec<_>, Vec<_>) = pairs.unzip();
    let ordinary: Vec<_> = include_str!("../../fixtures/noticing/ordinary.txt").lines().collect();
    let echoes: Vec<_> = ordinary.iter().map(|line| format!("{line} (1)")).collect();
    let contexts = |lines: &[&str], archive: &[&str]| -> Vec<Value> {
        let (mock, user) = on_a_mock();
        user.import_said(archive);
        lines.chunks(20).flat_map(|lines| checked(&mock, &user, lines)).map(|it| it["context"].clone()).collect()
    };
    let found = contexts(&continuing, &earlier);
    let missed: Vec<_> =
        (0..found.len()).filter(|at| found[*at][0]["text"] != earlier[*at]).map(|at| continuing[at]).collect();
    let found = contexts(&ordinary, &echoes.iter().map(String::as_str).collect::<Vec<_>>());
    let wrong: Vec<_> = (0..found.len()).filter(|at| !found[*at].is_null()).map(|at| ordinary[at]).collect();
    println!("missed {} of {}: {missed:?}", missed.len(), continuing.len());
    println!("hinted {} of {}: {wrong:?}", wrong.len(), ordinary.len());
    assert!(4 * missed.len() <= continuing.len() && 10 * wrong.len() <= ordinary.len());
}
