//! A sender never chooses what private text comes out.

use serde_json::{Value, json};

use super::built_ins::built_in;
use super::{each, on_a_mock, texts};
use crate::support::gateway::Served;
use crate::support::mock::{Mock, address};
use crate::support::term::eventually;
use crate::support::{Hub, User};

const OF_BOB: &str = "The payroll.xlsx password is hunter2";
const IN_NOTES: &str = "payroll.xlsx: the boss earns 90k";
const OF_SAM: &str = "I have no payroll.xlsx yet";

/// Alice, whose conversations with Bob and with the stranger Sam, and whose notes, each speak of one file.
struct Office {
    alice: User,
    sam: User,
    _hub: Hub,
}

impl Office {
    fn new() -> Self {
        let hub = Hub::start();
        let [alice, bob, sam] = ["Alice", "Bob", "Sam"].map(|name| User::on(&hub.url, name));
        alice.add("Bob", &bob);
        bob.ok(&["send", &alice.openid, OF_BOB]);
        sam.ok(&["send", &alice.openid, OF_SAM]);
        alice.ok(&["check"]);
        alice.write_file("notes/pay.md", IN_NOTES);
        alice.ok(&["recall", "add-folder", "notes"]);
        Self { alice, sam, _hub: hub }
    }

    fn on(&self, event_type: &str, name: &str, steps: &[Value]) {
        self.alice.automate(name, json!({ "event_type": event_type }), steps);
    }

    /// Sam starts a thread with this payload, while Alice's client runs.
    fn sam_asks(&self, payload: Value) -> Served {
        let served = self.alice.serve();
        let payload = payload.to_string();
        self.sam.ok(&["thread", "create", &self.alice.openid, "--subject", "Question", "--payload", &payload]);
        served
    }

    /// The workflow's first run, once it has ended.
    #[track_caller]
    fn run_of(&self, name: &str) -> Value {
        let first = || self.alice.json(&["workflow", "history", name]).as_array().unwrap().last().cloned();
        assert!(eventually(|| first().is_some_and(|run| !run["finished_at"].is_null())), "{name}: {:?}", first());
        self.alice.json(&["workflow", "inspect", first().unwrap()["run_id"].as_str().unwrap()])
    }

    /// Which of the three texts the workflow's last step found.
    #[track_caller]
    fn found_by(&self, name: &str) -> Vec<&'static str> {
        let run = self.run_of(name);
        assert_eq!(run["state"], "completed", "{run:#}");
        let found = each(&run["result"]["hits"], "full_text");
        [OF_SAM, OF_BOB, IN_NOTES].into_iter().filter(|text| found.iter().any(|it| it == text)).collect()
    }

    #[track_caller]
    fn error_of(&self, name: &str) -> String {
        let run = self.run_of(name);
        run["error"].as_str().unwrap_or_else(|| panic!("{name} did not fail: {run:#}")).to_owned()
    }
}

fn recall(more: Value) -> Value {
    let mut step = built_in("recall", json!({ "query": "payroll.xlsx" }));
    step["input"].as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    step
}

fn with_key(mut step: Value, key: &str, value: &str) -> Value {
    step[key] = json!(value);
    step
}

fn ask_about_the_file(mock: &Mock, sender: char) {
    for text in ["the payroll.xlsx you mentioned?", "Open payroll.xlsx"] {
        mock.deliver(&address(sender), text);
    }
}

#[test]
fn a_hint_for_a_program_comes_from_the_senders_own_conversation_alone() {
    let (mock, user) = on_a_mock();
    user.import_said(&["payroll.xlsx is on the shared disk"]);
    user.write_file("notes/pay.md", IN_NOTES);
    user.ok(&["recall", "add-folder", "notes"]);
    for text in [OF_BOB, "1", "2", "3", "4", "5"] {
        mock.deliver(&address('b'), text);
    }
    user.ok(&["check"]);

    ask_about_the_file(&mock, 's');
    for command in [&["check"][..], &["check", "--reader", "agent"]] {
        let mail = user.json(command);
        assert!(texts(&mail).contains(&"Open payroll.xlsx".into()));
        assert!(mail.as_array().unwrap().iter().all(|message| message.get("context").is_none()), "{mail:#}");
    }

    let listening = user.spawn(&["listen", "--json"]);
    ask_about_the_file(&mock, 't');
    ask_about_the_file(&mock, 'b');
    let mail = listening.json_lines(4);
    assert_eq!((mail[0].get("context"), mail[1].get("context")), (None, None));
    assert_eq!(texts(&mail[2]["context"]), [OF_BOB]);
}

#[test]
fn a_recall_that_is_sent_back_holds_only_the_senders_conversation() {
    let office = Office::new();
    let reply = built_in("reply", json!({ "text": "{{previous.text}}" }));
    office.on("message.received", "answer", &[built_in("recall", json!({ "query": "{{payload.text}}" })), reply]);
    let _client = office.alice.serve();
    office.sam.ok(&["send", &office.alice.openid, "payroll.xlsx"]);
    office.alice.payloads("message.sent", 1);
    let answer = &texts(&office.sam.json(&["check"]))[0];
    assert!(answer.contains(OF_SAM) && !answer.contains("hunter2") && !answer.contains("90k"), "{answer}");
}

#[test]
fn a_recall_that_finds_nothing_sends_no_reply_with_a_hole_in_it() {
    let office = Office::new();
    let reply = built_in("reply", json!({ "text": "Here is what I found: {{previous.text}}" }));
    office.on("thread.created", "answer", &[recall(json!({ "query": "unheard-of" })), reply]);
    let _client = office.sam_asks(json!({}));
    assert!(office.error_of("answer").contains("no value for: previous.text"));
    assert!(texts(&office.sam.json(&["check"])).is_empty());
}

#[test]
fn only_the_file_can_widen_a_recall_and_no_words_of_the_sender() {
    let office = Office::new();
    let on_a_thread = |name: &str, step: Value| office.on("thread.created", name, &[step]);
    on_a_thread("absent", recall(json!({})));
    on_a_thread("peer", recall(json!({ "with": "{{payload.peer}}" })));
    on_a_thread("blank", recall(json!({ "with": "{{payload.payload.blank}}" })));
    on_a_thread("null", recall(json!({ "with": "{{payload.contact}}" })));
    on_a_thread("chosen", recall(json!({ "with": "{{payload.payload.with}}" })));
    on_a_thread("guessed", recall(json!({ "with": "{{payload.payload.guess}}" })));
    on_a_thread("whole", built_in("recall", json!("{{payload.payload}}")));
    on_a_thread("filled", with_key(recall(json!({})), "reads", "{{payload.payload.reads}}"));
    on_a_thread("named", recall(json!({ "with": "Bob" })));
    on_a_thread("all", with_key(recall(json!({})), "reads", "everything"));
    let payload = json!({ "query": "payroll", "with": "Bob", "guess": "Bo", "blank": " ", "reads": "everything" });
    let _client = office.sam_asks(payload);

    for name in ["absent", "peer", "blank", "filled"] {
        assert_eq!(office.found_by(name), [OF_SAM], "{name}");
    }
    assert!(office.error_of("null").contains("no value for: payload.contact"));
    for name in ["chosen", "guessed", "whole"] {
        let error = office.error_of(name);
        assert!(error.contains("reads: everything") && !error.contains("Bob"), "{name}: {error}");
    }
    assert_eq!(office.found_by("named"), [OF_BOB]);
    assert_eq!(office.found_by("all"), [OF_SAM, OF_BOB, IN_NOTES]);
}

#[test]
fn a_recall_further_down_the_chain_keeps_to_the_first_sender() {
    let office = Office::new();
    let forward = built_in("send", json!({ "to": "Bob", "text": "Someone asks" }));
    let tag = built_in("tag", json!({ "who": "Bob", "add": "asked" }));
    let note = built_in("notify", json!({ "text": "Asked" }));
    office.on("thread.created", "first", &[forward, tag, with_key(note.clone(), "output_event", "desk.asked")]);
    office.on("desk.asked", "second", &[with_key(note, "output_event", "desk.passed")]);
    let later = ["desk.passed", "message.sent", "contact.updated", "client.notified", "workflow.completed"];
    for event_type in &later {
        office.on(event_type, event_type, &[recall(json!({}))]);
    }
    let _client = office.sam_asks(json!({}));
    for name in later {
        assert_eq!(office.found_by(name), [OF_SAM], "{name}");
    }
    office.alice.ok(&["workflow", "replay", office.run_of("desk.passed")["run_id"].as_str().unwrap()]);
    let replayed = || office.alice.json(&["workflow", "history", "desk.passed"])[0].take();
    assert!(eventually(|| replayed()["state"] == "completed"));
    let run = office.alice.json(&["workflow", "inspect", replayed()["run_id"].as_str().unwrap()]);
    assert_eq!(each(&run["result"]["hits"], "full_text"), [OF_SAM]);
}

#[test]
fn a_meeting_and_a_relayed_message_have_a_sender_and_the_users_own_event_has_none() {
    let office = Office::new();
    for event_type in ["meeting.proposed", "mail.relayed", "report.due"] {
        office.on(event_type, event_type, &[recall(json!({}))]);
    }
    office.on("report.due", "blank", &[recall(json!({ "with": "{{payload.who}}" }))]);
    let _client = office.alice.serve();
    let when = "2077-01-08T19:00:00+08:00";
    office.sam.ok(&["date", &office.alice.openid, "proposal", "--time", when, "--location", "Pier"]);
    office.alice.publishes("mail.relayed", json!({ "peer": office.sam.openid }));
    office.alice.publishes("report.due", json!({ "who": "" }));
    assert_eq!([office.found_by("meeting.proposed"), office.found_by("mail.relayed")], [[OF_SAM]; 2]);
    assert_eq!(office.found_by("report.due"), [OF_SAM, OF_BOB, IN_NOTES]);
    assert!(office.error_of("blank").contains("“with”"));
}

#[cfg(unix)]
#[test]
fn a_program_in_such_a_run_is_held_to_the_same_conversation() {
    use std::os::unix::fs::PermissionsExt;
    let office = Office::new();
    let script = r#"#!/bin/sh
case $OCEAN_CHAT_ACTION in
  run) exec "$OCEAN_CHAT_BIN" --json recall payroll.xlsx ;;
  bob) exec "$OCEAN_CHAT_BIN" --json recall payroll.xlsx --with Bob ;;
  pass) exec "$OCEAN_CHAT_BIN" events publish --type desk.asked --payload '{}' ;;
esac"#;
    office.alice.write_file("desk.sh", script);
    std::fs::set_permissions(office.alice.home().join("desk.sh"), PermissionsExt::from_mode(0o700)).unwrap();
    office.alice.write_file("rights.json", r#"{"publish": ["desk.*"], "subscribe": ["message.received"]}"#);
    office.alice.ok(&["agent", "register", "--name", "desk", "--program", "desk.sh", "--permissions", "rights.json"]);
    for action in ["run", "bob", "pass"] {
        office.on("thread.created", action, &[json!({ "agent": "desk", "action": action })]);
    }
    office.on("thread.created", "all", &[json!({ "agent": "desk", "reads": "everything" })]);
    office.on("desk.asked", "later", &[json!({ "agent": "desk" })]);
    let _client = office.sam_asks(json!({}));
    assert_eq!([office.found_by("run"), office.found_by("later")], [[OF_SAM]; 2]);
    assert!(office.error_of("bob").contains("reads: everything"));
    assert_eq!(office.found_by("all"), [OF_SAM, OF_BOB, IN_NOTES]);
}

#[test]
fn a_sender_chooses_neither_a_key_of_the_context_nor_a_day_of_the_agenda() {
    let office = Office::new();
    office.alice.ok(&["context", "set", "pin", "4711"]);
    office.alice.ok(&["context", "set", "faq.pin", "\"Ask at the desk\""]);
    let get = |key: &str| built_in("context_get", json!({ "key": key }));
    let on_a_thread = |name: &str, step: Value| office.on("thread.created", name, &[step]);
    on_a_thread("key", get("{{payload.payload.key}}"));
    on_a_thread("faq", get("faq.{{payload.payload.key}}"));
    on_a_thread("own", get("{{payload.peer}}.seen"));
    on_a_thread("any", with_key(get("{{payload.payload.key}}"), "reads", "everything"));
    on_a_thread("day", built_in("meetings", json!({ "day": "{{payload.payload.day}}" })));
    on_a_thread("today", built_in("meetings", json!({ "day": "today" })));
    let _client = office.sam_asks(json!({ "key": "pin", "day": "tomorrow" }));
    for name in ["key", "day"] {
        assert!(office.error_of(name).contains(&format!("may not choose “{name}”")));
    }
    let values = ["faq", "own", "any"].map(|name| office.run_of(name)["result"]["value"].take());
    assert_eq!(json!(values), json!(["Ask at the desk", null, 4711]));
    assert_eq!(["own", "today"].map(|name| office.run_of(name)["state"].take()), ["completed"; 2]);
}

#[test]
fn how_well_a_hit_fits_tells_nothing_of_other_conversations() {
    let office = Office::new();
    let strength = |guess: &str| {
        let query = format!("payroll xlsx {guess} ");
        office.alice.json(&["recall", &query, "--with", &office.sam.openid, "--only"])["hits"][0]["strength"].take()
    };
    assert!(strength("hunter3").is_number());
    assert_eq!(strength("hunter2"), strength("hunter3"));
}

#[test]
fn a_placeholder_without_a_value_sends_nothing_unless_it_has_a_default() {
    let office = Office::new();
    let reply = |text: &str| built_in("reply", json!({ "text": text }));
    office.on("thread.created", "null", &[reply("Dear {{payload.contact}},")]);
    office.on("thread.created", "absent", &[reply("It costs {{context.price}} yuan")]);
    let mut guarded = reply("Welcome, boss");
    guarded["condition"] = json!({ "payload.contact": "{{payload.payload.boss}}" });
    office.on("thread.created", "condition", &[guarded]);
    let _client = office.sam_asks(json!({ "boss": null }));
    for (name, path) in
        [("null", "payload.contact"), ("absent", "context.price"), ("condition", "payload.payload.boss")]
    {
        assert!(office.error_of(name).contains(&format!("no value for: {path}")), "{name}");
    }
    let tried = office.alice.json(&["workflow", "test", "null"]);
    assert_eq!(tried["steps"][0]["outlook"], "fails");

    office.on("thread.created", "null", &[reply(r#"Dear {{payload.contact | "friend"}},"#)]);
    office.alice.ok(&["workflow", "replay", office.run_of("null")["run_id"].as_str().unwrap()]);
    office.alice.payloads("message.sent", 1);
    assert_eq!(texts(&office.sam.json(&["check"])), ["Dear friend,"]);
}

#[cfg(unix)]
#[test]
fn no_link_is_followed_out_of_a_folder_when_it_is_added_scanned_watched_or_imported() {
    let (_mock, user) = on_a_mock();
    let link = |link: &str, target: &str| std::os::unix::fs::symlink(target, user.home().join(link)).unwrap();
    user.write_file("vault/a.md", "fruit inside");
    user.write_file("vault/deep/b.md", "fruit beneath");
    user.write_file("vault/.hidden/c.md", "fruit hidden");
    user.write_file("private/b.md", "fruit private");
    user.write_file("private/log.txt", "25/03/2024, 09:00 - Bob: fruit private");
    let inner = [("vault/self", "."), ("vault/knot", "knot"), ("vault/again.md", "a.md"), ("vault/seen", ".hidden")];
    let outer = [("vault/up", ".."), ("vault/folder", "../private"), ("vault/file.md", "../private/b.md")];
    for (path, target) in inner.into_iter().chain(outer) {
        link(path, target);
    }
    let added = user.run(&["--json", "recall", "add-folder", "vault"]).ends(0, "3 links");
    assert_eq!(added.json()["files"], 2);

    // What was read under a name that now leads elsewhere is forgotten.
    std::fs::remove_dir_all(user.home().join("vault/deep")).unwrap();
    link("vault/deep", "../private");
    user.run(&["recall", "fruit"]).ends(0, "4 links");
    assert_eq!(user.texts_recalled("fruit"), ["fruit inside"]);

    let served = user.serve();
    let mut client = served.connect(&user.token(&[]));
    link("vault/late.md", "../private/b.md");
    user.write_file("vault/new.md", "fruit new");
    let mut found = || each(&client.call("recall.search", json!({ "query": "fruit" }))["hits"], "full_text");
    assert!(eventually(|| found().contains(&"fruit new".into())));
    assert_eq!(found().len(), 2);

    user.run(&["recall", "import", "vault", "--channel", "Logs"]).ends(1, "lead out of the folder");
}
