//! Taking over from the Node client.

use serde_json::{Value, json};

use super::{each, texts, thread_move};
use crate::support::User;
use crate::support::mock::{Answer, FIRST_KEY, ME, Mock, REGISTER, SECOND_KEY, SYNC, address};

const THREADS: &str = include_str!("../../fixtures/node-client/home-v3/.oceanbus-chat/threads.json");
const DATE_LOG: &str = include_str!("../../fixtures/node-client/home-v3/.oceanbus-chat/date-log.json");
const ROSTER: &str = include_str!("../../fixtures/node-client/home-v3/.oceanbus/roster.json");

impl User {
    /// Someone who has used the Node client, and has no profile yet.
    pub fn from_node() -> Self {
        let user = Self::new();
        let credentials = json!({ "agent_id": "old", "api_key": FIRST_KEY, "openid": address('o') });
        user.keep(".oceanbus-chat/credentials.json", credentials);
        user.keep(".oceanbus-chat/threads.json", THREADS);
        user.keep(".oceanbus-chat/cursor.json", json!({ "last_seq": 9999 }));
        user.keep(".oceanbus/roster.json", ROSTER);
        user
    }

    fn keep(&self, file: &str, content: impl ToString) {
        let path = self.home().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content.to_string()).unwrap();
    }
}

#[test]
fn setup_copies_everything_once_and_quietly() {
    let mock = Mock::start();
    let user = User::from_node();
    user.keep(".oceanbus/blocklist.json", json!({ "blocked": [address('x')] }));
    user.keep(".oceanbus-chat/contacts.json", format!("\u{feff}{}\r\n", json!({ "旧友": address('f') })));
    user.run(&["setup", "--hub", &mock.url]).ends(0, "take each other's mail");
    user.ok(&["setup"]);
    assert_eq!(user.ok(&["openid"]).trim(), address('o'));
    assert!(mock.requests(REGISTER).is_empty() && mock.requests(ME).is_empty());
    assert_eq!(user.json(&["thread", "list"]).as_array().unwrap().len(), 5);
    let thread = user.json(&["thread", "show", "15d360"]);
    assert_eq!(texts(&thread["messages"])[1..], ["明天上午可以", "好，订9点 👍", "报告出来了吗？"]);
    assert_eq!((&thread["contact"], &thread["payload"]["age"]), (&json!("赵敏"), &json!(45)));
    assert_eq!(user.json(&["contacts", "旧友"])[0]["openIds"], json!([address('f')]));
    assert_eq!((user.json(&["check", "--reader", "agent"]), user.json(&["outbox"])), (json!([]), json!([])));

    mock.deliver(&address('x'), "spam");
    mock.deliver(&address('f'), "unread");
    assert_eq!(texts(&user.json(&["check"])), ["unread"]);
    assert_eq!(std::fs::read_to_string(user.home().join(".oceanbus-chat/threads.json")).unwrap(), THREADS);
}

#[test]
fn a_server_that_keeps_mail_neither_doubles_nor_undoes_what_was_copied() {
    let mock = Mock::start();
    let user = User::from_node();
    let peer = address('p');
    for (action, text) in [("create", "Trip"), ("reply", "old"), ("resolve", "Trip")] {
        mock.deliver(&peer, &thread_move(action, "T-1", text));
    }
    let now = chrono::Utc::now();
    let old = json!({ "direction": "received", "content": "old", "timestamp": now, "seq_id": 6 });
    let thread = json!({ "subject": "Trip", "participant": peer, "status": "resolved", "created_at": now,
                         "updated_at": now, "messages": [old] });
    user.keep(".oceanbus-chat/threads.json", json!({ "T-1": thread }));
    user.ok(&["setup", "--hub", &mock.url]);
    assert_eq!(user.json(&["check"]), json!([]));
    let thread = user.json(&["thread", "show", "T-1"]);
    assert_eq!(thread["status"], "resolved");
    assert_eq!(each(&thread["messages"], "kind"), ["thread_create", "text", "thread_resolve"]);

    mock.deliver(&peer, &thread_move("reply", "T-1", "old"));
    assert_eq!(texts(&user.json(&["check"])), ["old"]);
}

#[test]
fn a_refused_key_leads_to_the_spare_one_and_never_to_registering_unasked() {
    let mock = Mock::start();
    let user = User::from_node();
    let refuse = || mock.script(SYNC, [Answer::json(401, Value::Null)]);
    refuse();
    user.run(&["setup", "--hub", &mock.url]).ends(1, "setup --new");
    user.keep(".oceanbus-chat/.oceanbus-id", json!({ "agent_id": "old", "backup_key": SECOND_KEY }));
    refuse();
    assert_eq!(user.json(&["setup", "--hub", &mock.url])["openid"], address('o'));
    assert_eq!(user.api_key(), SECOND_KEY);
    assert!(mock.requests(REGISTER).is_empty());
}

#[test]
fn damaged_files_are_named_and_the_rest_go_on() {
    let mock = Mock::start();
    let user = User::from_node();
    user.keep(".oceanbus-chat/credentials.json", r#"{"api_key": "sk_live_half"#);
    user.keep(
        ".oceanbus/credentials.json",
        json!({ "agent_id": "sdk", "api_key": SECOND_KEY, "openid": address('s') }),
    );
    user.keep(".oceanbus-chat/threads.json", THREADS.replacen("\"participant\"", "\"lost\"", 1));
    let said = user.run(&["setup", "--hub", &mock.url]).ends(0, "credentials.json was not taken over").stderr;
    assert!(said.contains("left out: th_20261225_15d360") && !said.contains("sk_live"), "{said}");
    assert_eq!(user.ok(&["openid"]).trim(), address('s'));
    assert_eq!(user.json(&["thread", "list"]).as_array().unwrap().len(), 4);
}

#[test]
fn the_environment_can_name_the_identity_and_new_declines_it() {
    let mock = Mock::start();
    for (flags, key) in [(&[][..], SECOND_KEY), (&["--new"], FIRST_KEY)] {
        let user = User::from_node();
        let variables =
            [("OCEANBUS_AGENT_ID", "other"), ("OCEANBUS_API_KEY", SECOND_KEY), ("OCEANBUS_BASE_URL", &mock.url)];
        assert!(user.command().envs(variables).arg("setup").args(flags).output().unwrap().status.success());
        assert_eq!((user.api_key().as_str(), user.json(&["thread", "list"])), (key, json!([])));
    }
}

#[test]
fn the_date_log_becomes_rules_and_busy_time() {
    let mock = Mock::start();
    let user = User::from_node();
    let mut log: Value = serde_json::from_str(DATE_LOG).unwrap();
    log["availability"]["updatedAt"] = json!("2026-12-28T00:00:00Z");
    log["availability"]["blocked"].as_array_mut().unwrap().extend([json!("明天中午"), json!("改天")]);
    log["entries"][1]["status"] = json!("cancelled");
    user.keep(".oceanbus-chat/date-log.json", log);
    user.run(&["setup", "--hub", &mock.url]).ends(0, "block nothing: \"改天\"");
    let state = user.json(&["availability", "--from", "2026-12-01", "--to", "2027-02-01"]);
    assert_eq!(
        (&state["hints"], &state["rules"]["mon"]),
        (&json!("工作日晚7点后，周末全天"), &json!([["19:00", "24:00"]]))
    );
    let starts = ["2026-12-25T19:00:00+08:00", "2026-12-29T12:00:00+08:00", "2027-01-09T14:00:00+08:00"];
    assert_eq!(json!(each(&state["busy"], "start")), json!(starts));
}

#[test]
fn an_entry_that_the_node_client_made_gets_advice_that_can_work() {
    let hub = crate::support::Hub::start();
    let old = User::on(&hub.url, "老王");
    old.ok(&["publish", "老王"]);
    // The Node client throws its signing key away, and its `renew-key` moves to a new address.
    for address in [old.openid.clone(), old.new_address(&hub.url)] {
        let user = User::new();
        let credentials =
            json!({ "agent_id": "old", "api_key": old.api_key(), "openid": address, "encryption_key": "kept" });
        user.keep(".oceanbus-chat/credentials.json", credentials);
        user.ok(&["setup", "--hub", &hub.url]);
        let advice = user.run(&["publish", "老王"]).ends(1, "keeps no signing key").stderr;
        assert!(advice.contains("90 days") && !advice.contains("backup"), "{advice}");
        assert!(std::fs::read_to_string(user.data_dir().join("identity.json")).unwrap().contains("encryption_key"));

        user.ok(&["--data-dir", "second", "setup", "--new", "--hub", &hub.url]);
        user.ok(&["--data-dir", "second", "publish", "老王"]);
    }
}
