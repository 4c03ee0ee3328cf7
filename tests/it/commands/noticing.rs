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
    for text in messages {
        mock.deliver(&address('b'), text);
    }
    serde_json::from_value(user.json(&["check"])).unwrap()
}

#[test]
fn a_continuation_carries_what_its_conversation_said_and_nothing_is_sent() {
    let (mock, user) = on_a_mock();
    user.import_said(&["装修方案预算十二万", "旅游方案也定了"]);
    mock.deliver(&address('c'), "装修方案要改厨房");
    checked(&mock, &user, &["装修方案有两版", "1", "2", "3", "4", "5"]);
    let mail = checked(&mock, &user, &["上次说的那个装修方案呢？", "装修方案很重要", "那个，装修方案"]);
    assert_eq!(texts(&mail[0]["context"]), ["装修方案有两版"]);
    assert_eq!(each(&mail[0]["context"], "tier"), ["1"]);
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
fn in_a_flood_only_the_newest_continuations_are_looked_into() {
    let (mock, user) = on_a_mock();
    let subjects: Vec<_> = (10..70).map(|number| format!("lease{number}x")).collect();
    for subject in &subjects {
        mock.deliver(&address('b'), &format!("{subject} is signed"));
    }
    user.ok(&["check"]);
    for subject in &subjects {
        mock.deliver(&address('b'), &format!("Any update on the {subject}?"));
    }
    let mail = checked(&mock, &user, &[]);
    assert_eq!(mail.iter().position(|message| message.get("context").is_some()), Some(35));
}
