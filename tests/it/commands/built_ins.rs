//! The built-in agent, the examples, and clients that fall silent.

use serde_json::{Value, json};

use super::{each, texts};
use crate::support::term::eventually;
pub use crate::support::workflows::built_in;
use crate::support::{Hub, Running, User, friends};

impl User {
    fn add_example(&self, name: &str) {
        self.ok(&["workflow", "add", &format!("{}/assets/workflows/{name}.yaml", env!("CARGO_MANIFEST_DIR"))]);
    }

    fn run_client(&self) -> Running {
        self.spawn(&["serve", "--listen", "127.0.0.1:0"])
    }

    /// The payloads of this type, once there are `count`.
    #[track_caller]
    pub fn payloads(&self, event_type: &str, count: usize) -> Vec<Value> {
        let mut found = Vec::new();
        let have_come = eventually(|| {
            found = self.json(&["events", "query", "--type", event_type]).as_array().unwrap().clone();
            found.len() >= count
        });
        assert!(have_come, "{event_type}: {found:#?}\n{}", self.ok(&["workflow", "history"]));
        found.sort_by_key(|event| event["position"].as_i64());
        found.iter().map(|event| event["payload"].clone()).collect()
    }

    /// Runs one step in the running client. Gives its result, or the payload of its failure.
    #[track_caller]
    pub fn try_step(&self, action: &str, input: Value) -> Value {
        let name = format!("s{}", self.json(&["workflow", "list"]).as_array().unwrap().len());
        let start = format!("{name}.asked");
        let end = format!("{name}.ended");
        let mut step = built_in(action, input);
        step["output_event"] = json!(end);
        self.automate(&name, json!({ "event_type": start }), &[step]);
        self.ok(&["events", "publish", "--type", &start, "--payload", "{}"]);
        let mut ending = None;
        assert!(eventually(|| {
            let failures = self.payloads("workflow.failed", 0);
            ending = self.payloads(&end, 0).pop().or(failures.into_iter().find(|it| it["workflow_id"] == name));
            ending.is_some()
        }));
        ending.unwrap()
    }

    /// What has come from `who`, once that is `count` messages.
    #[track_caller]
    pub fn heard_from(&self, who: &str, count: usize) -> Value {
        let mut heard = Vec::new();
        let have_come = eventually(|| {
            self.ok(&["check"]);
            heard = self.json(&["history", who, "--all"]).as_array().unwrap().clone();
            heard.retain(|message| message["direction"] == "in");
            heard.len() >= count
        });
        assert!(have_come, "{heard:#?}");
        heard.into()
    }

    fn automatic_messages_to(&self, who: &str) -> usize {
        each(&self.json(&["history", who, "--all"]), "agent").iter().filter(|agent| *agent != "null").count()
    }

    fn answer_everything(&self) {
        let mut step = built_in("reply", json!({ "text": "Got it" }));
        step["output_event"] = json!("answer.tried");
        self.automate("Answer", json!({ "event_type": "message.received" }), &[step]);
    }
}

#[test]
fn two_clients_that_answer_each_other_fall_silent_until_a_person_writes() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    [&alice, &wang].into_iter().for_each(User::answer_everything);
    let _hers = alice.run_client();
    let _his = wang.run_client();
    alice.ok(&["send", "老王", "hello"]);
    assert!(wang.payloads("workflow.failed", 1)[0].to_string().contains("answered each other 25 times"));
    assert_eq!((alice.automatic_messages_to("老王"), wang.automatic_messages_to("Alice")), (25, 25));

    alice.ok(&["send", "老王", "still there?"]);
    assert_eq!(wang.payloads("answer.tried", 26)[25]["sent"], true);
}

#[test]
fn a_burst_that_nobody_answers_stops_until_the_user_writes() {
    let hub = Hub::start();
    let (alice, _) = friends(&hub.url);
    alice.automate(
        "Flood",
        json!({ "event_type": "flood.due" }),
        &vec![built_in("send", json!({ "to": "老王", "text": "!" })); 32],
    );
    let _client = alice.run_client();
    alice.ok(&["events", "publish", "--type", "flood.due", "--payload", "{}"]);
    assert_eq!(alice.payloads("workflow.failed", 1)[0]["step"], "steps[30]");
    assert_eq!(alice.automatic_messages_to("老王"), 30);
    alice.ok(&["send", "老王", "sorry"]);
    assert_eq!(alice.try_step("send", json!({ "to": "老王", "text": "later" }))["sent"], true);
}

#[test]
fn a_reply_keeps_to_its_thread_and_never_answers_a_notice_or_a_blocked_person() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.answer_everything();
    let _client = wang.run_client();
    let id = alice.json(&["thread", "create", "老王", "--subject", "Trip"])["thread_id"].as_str().unwrap().to_owned();
    assert_eq!(each(&alice.heard_from("老王", 1), "thread_id"), [id.as_str()]);
    alice.ok(&["thread", "resolve", &id]);
    alice.ok(&["send", "老王", "--protocol", "ocean-new/v9", "{}"]);
    assert_eq!(each(&wang.payloads("answer.tried", 3).into(), "reason"), ["null", "notice", "notice"]);
    assert_eq!(each(&wang.json(&["thread", "list"]), "status"), ["resolved"]);
    let latest = wang.json(&["workflow", "history"])[0]["run_id"].as_str().unwrap().to_owned();
    assert_eq!(each(&wang.json(&["workflow", "inspect", &latest])["steps"], "state"), ["skipped"]);
    assert!(each(&wang.json(&["history", "Alice"]), "agent").contains(&"Answer".into()));

    wang.ok(&["block", "Alice"]);
    assert_eq!(wang.try_step("send", json!({ "to": "Alice", "text": "hi" }))["step"], "steps[0]");
}

#[test]
fn each_action_gives_its_result_or_says_what_is_wrong() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["send", "Alice", "the gate code is 4711"]);
    wang.ok(&["date", "Alice", "proposal", "--time", "2077-01-08T19:00:00+08:00", "--location", "茶馆"]);
    alice.heard_from("老王", 2);
    alice.ok(&["date", "老王", "accept"]);
    alice.ok(&["group", "create", "Crew", "老王"]);
    let poll = alice.json(&["poll", "create", "Crew", "--time", "2077-01-08T12:00:00+08:00", "--title", "Lunch"]);
    alice.ok(&["poll", "decide", poll["id"].as_str().unwrap(), "1"]);
    let client = alice.run_client();

    let agenda = alice.try_step("meetings", json!({ "day": "2077-01-08" }));
    assert_eq!(agenda["text"], "12:00 Lunch with Crew\n19:00 老王 · 茶馆");
    assert_eq!(alice.try_step("meetings", json!({ "day": "2077-01-01", "days": 7 }))["count"], 0);
    let found = alice.try_step("recall", json!({ "query": "gate code", "with": "老王" }));
    assert!(found["count"] == 1 && found["text"].as_str().unwrap().ends_with("the gate code is 4711"), "{found}");
    let weak = alice.try_step("recall", json!({ "query": "volcano crater gate", "with": "老王" }));
    assert_eq!(json!([weak["count"], weak["text"], weak["hits"][0]["weak"]]), json!([0, null, true]));
    assert_eq!(
        alice.try_step("tag", json!({ "who": "老王", "add": "vip, 朋友" }))["contact"]["tags"],
        json!(["vip", "朋友"])
    );
    assert_eq!(alice.try_step("tag", json!({ "who": "老王", "remove": ["VIP"] }))["contact"]["tags"], json!(["朋友"]));
    assert_eq!(alice.try_step("context_get", json!({ "key": "n", "default": 0 }))["value"], 0);
    assert_eq!(alice.try_step("context_set", json!({ "key": "n", "value": [1] }))["changed"], true);
    assert_eq!(alice.try_step("context_get", json!({ "key": "n" }))["value"], json!([1]));
    alice.try_step("notify", json!({ "text": "one\ntwo\u{1b}[2J" }));
    client.wait_for_note(": one | two");
    assert!(!client.stderr().contains('\u{1b}'));

    for (action, input, cause) in [
        ("send", json!({ "to": "王", "text": "hi" }), "老王"),
        ("send", json!({ "to": "老王", "text": "{{payload.absent}}" }), "no value for: payload.absent"),
        ("send", json!({ "to": "老王", "text": " " }), "has no “text”"),
        ("reply", json!({ "text": "hi" }), "not about a person"),
        ("meetings", json!({ "days": 0 }), "from 1 to 366"),
        ("meetings", json!({ "day": "soon" }), "is not a day"),
    ] {
        let failure = alice.try_step(action, input);
        assert!(failure["error"].as_str().is_some_and(|error| error.contains(cause)), "{failure}");
    }
    assert_eq!(alice.automatic_messages_to("老王"), 0);
}

#[test]
fn a_misspelt_action_or_input_is_refused_when_the_workflow_is_added() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    for (step, cause) in [
        (built_in("sned", json!({})), "use one of: send, reply"),
        (built_in("send", json!({ "to": "A", "message": "hi" })), "takes no input “message”"),
        (built_in("context_set", json!({ "key": "k" })), "has no “value”"),
    ] {
        let workflow = json!({ "workflow_id": "w", "trigger": { "event_type": "a.b" }, "steps": [step] });
        std::fs::write(alice.home().join("w.json"), workflow.to_string()).unwrap();
        for command in ["validate", "add"] {
            let refused = alice.run(&["workflow", command, "w.json"]);
            let said = refused.stdout.clone() + &refused.stderr;
            assert!(refused.code != 0 && said.contains(cause) && said.contains("steps[0]"), "{refused:?}");
        }
    }
    assert_eq!(alice.json(&["workflow", "list"]), json!([]));
}

#[test]
fn the_examples_do_what_they_say_in_both_languages() {
    for (language, tag, waiting) in [("", "customer", "waiting"), (".zh", "客户", "待回复")] {
        let hub = Hub::start();
        let (alice, wang) = friends(&hub.url);
        let stranger = User::on(&hub.url, "Sam");
        for name in ["morning-meetings", "customer-threads", "out-of-office"] {
            alice.add_example(&format!("{name}{language}"));
        }
        // Only this test starts it, whatever the time of day.
        alice.ok(&["workflow", "disable", "morning-meetings"]);
        alice.edit_roster(|roster| roster["contacts"][0]["tags"] = json!([tag]));
        let client = alice.run_client();

        wang.ok(&["thread", "create", "Alice", "--subject", "Invoice"]);
        assert!(texts(&wang.heard_from("Alice", 1))[0].contains("Invoice"));
        client.wait_for_note("Invoice");
        assert_eq!(alice.json(&["show", "老王"])["tags"], json!([tag, waiting]));

        alice.ok(&["context", "set", "away", "\"8 March\""]);
        stranger.ok(&["send", &alice.openid, "hello"]);
        for text in ["one", "two"] {
            drop(wang.ok(&["send", "Alice", text]));
        }
        alice.payloads("workflow.completed", 3);
        assert!(texts(&wang.heard_from("Alice", 2))[1].contains("8 March"));
        assert_eq!((alice.automatic_messages_to("老王"), alice.automatic_messages_to(&stranger.openid)), (2, 0));

        let today = chrono::Utc::now();
        let zone = chrono::TimeDelta::days(2);
        let [start, end] = [today - zone, today + zone].map(|at| at.format("%Y%m%dT%H%M%SZ").to_string());
        let event = format!("BEGIN:VEVENT\nUID:a\nDTSTART:{start}\nDTEND:{end}\nSUMMARY:Trade fair\nEND:VEVENT");
        std::fs::write(alice.home().join("a.ics"), format!("BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR\n")).unwrap();
        alice.ok(&["availability", "import", "a.ics"]);
        alice.ok(&["workflow", "enable", "morning-meetings"]);
        alice.ok(&["workflow", "run", "morning-meetings"]);
        client.wait_for_note("00:00 Trade fair");
    }
}
