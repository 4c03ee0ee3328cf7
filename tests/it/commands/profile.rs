//! `setup`, `whoami`, `openid`, `renew-key` and the global flags.

use serde_json::json;

use super::{on_a_mock, texts};
use crate::support::mock::{Answer, FIRST_KEY, ME, Mock, REGISTER, SECOND_KEY, SYNC, address};
use crate::support::{Hub, Outcome, User, friends};

#[test]
fn setup_registers_once_and_the_profile_remembers_its_server() {
    let hub = Hub::start();
    let user = User::new();
    let setup = ["setup", "--name", "林晓", "--json"];
    let made = Outcome::of(user.command().env("OCEANBUS_BASE_URL", &hub.url).args(setup), b"").ends(0, "").json();
    let openid = made["openid"].as_str().unwrap();
    assert_eq!(made, json!({ "openid": openid, "name": "林晓", "hub": hub.url }));
    assert_eq!(user.json(&["setup", "--name", "other"]), made);
    assert_eq!(user.json(&["whoami"]), made);
    assert_eq!(user.ok(&["openid"]), format!("{openid}\n"));
    assert!(user.ok(&["whoami"]).contains(openid));
    assert_eq!(user.json(&["check"]), json!([]));
}

#[test]
fn without_a_profile_commands_say_how_to_make_one() {
    let user = User::new();
    for command in [
        "whoami",
        "openid",
        "renew-key",
        "check",
        "listen",
        "outbox",
        "history x",
        "thread list",
        "send x hi",
        "block x",
    ] {
        let outcome = user.run(&command.split(' ').collect::<Vec<_>>()).ends(1, "ocean-chat setup");
        assert_eq!(outcome.stdout, "");
    }
    assert!(!user.data_dir().exists());
}

#[test]
fn a_setup_that_fails_says_why() {
    let mock = Mock::start();
    let user = User::new();
    user.run(&["setup", "--name", "A"]).ends(1, "cannot reach the server");
    user.run(&["setup", "--name", "A", "--hub", "two words"]).ends(2, "not a server's address");
    user.run(&["setup", "--name", " ", "--hub", &mock.url]).ends(2, "a name needs");
    let impossible = json!({ "code": 401, "data": { "challenge": { "nonce": "n", "difficulty": 200 } } });
    for (answer, note) in [
        (Answer::json(429, json!({})), "only a few registrations"),
        (Answer::json(401, json!({})), "does not let you register"),
        (Answer::json(401, impossible), "200 bits"),
        (Answer::HangUp, "no usable answer"),
    ] {
        mock.script(REGISTER, [answer]);
        user.run(&["setup", "--name", "A", "--hub", &mock.url]).ends(1, note);
    }
    assert_eq!(mock.requests(REGISTER).len(), 4, "a registration is never retried unasked");
}

#[test]
fn a_setup_cut_off_after_registering_does_not_register_again() {
    let mock = Mock::start();
    let user = User::new();
    mock.script(ME, [Answer::json(429, json!({}))]);
    user.run(&["setup", "--name", "A", "--hub", &mock.url]).ends(1, "rate limit");
    assert_eq!(user.json(&["setup", "--name", "A", "--hub", &mock.url])["openid"], address('m'));
    assert_eq!(mock.requests(REGISTER).len(), 1);
}

#[test]
fn a_renewed_key_keeps_the_address_and_a_running_listener() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let listener = alice.spawn(&["listen", "--json"]);
    let old_key = alice.api_key();
    listener.wait_for_note("Listening");
    assert_eq!(alice.json(&["renew-key"])["openid"], alice.openid);
    for (count, text) in [(1, "one"), (2, "two")] {
        wang.ok(&["send", "Alice", text]);
        listener.json_lines(count);
    }
    assert_eq!(texts(&listener.json_lines(2).into()), ["one", "two"]);
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    assert_eq!(client.get(format!("{}/agents/me", hub.url)).bearer_auth(old_key).send().unwrap().status(), 401);
}

#[test]
fn the_old_key_is_revoked_only_by_a_new_one_that_has_begun_to_work() {
    let (mock, user) = on_a_mock();
    let revocations = || mock.requests("DELETE /agents/me/keys/first");
    mock.script(ME, [Answer::json(401, json!({})), Answer::json(429, json!({}))]);
    user.run(&["renew-key"]).ends(1, "rate limit");
    assert_eq!((user.api_key().as_str(), revocations().len()), (FIRST_KEY, 0));

    mock.script(ME, [Answer::json(200, json!({ "code": 1005 }))]);
    user.ok(&["renew-key"]);
    user.ok(&["check"]);
    assert_eq!(mock.requests("POST /agents/me/keys").len(), 1);
    assert_eq!([&revocations()[0].key, &mock.requests(SYNC)[0].key], [SECOND_KEY; 2]);
}

#[cfg(unix)]
#[test]
fn files_are_private_and_the_key_stays_in_one_of_them() {
    use std::os::unix::fs::PermissionsExt;

    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "hello");
    let listener = user.spawn(&["listen", "--json"]);
    listener.json_lines(1);
    let too_long = "x".repeat(130_000);
    for command in [&["whoami"][..], &["setup", "--json"], &["renew-key"], &["check"], &["send", "Bob", &too_long]] {
        assert!(!format!("{:?}", user.run(command)).contains("sk_live"));
    }
    listener.signal("STOP");
    let mut paths = vec![user.data_dir(), user.home().join(".oceanbus")];
    while let Some(path) = paths.pop() {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let has_key = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).contains("sk_live");
            assert_eq!(has_key, path.ends_with("identity.json"), "{path:?}");
        }
    }
    std::fs::write(user.data_dir().join("identity.json"), format!(r#"{{"hosting": "{SECOND_KEY}"}}"#)).unwrap();
    assert!(!user.run(&["whoami"]).ends(1, "identity.json is damaged").stderr.contains("sk_live"));
}

#[test]
fn global_flags_go_anywhere_and_beat_the_environment() {
    let (mock, user) = on_a_mock();
    user.ok(&["setup", "--data-dir", "-second", "--hub", &mock.url, "--name", "Second"]);
    assert!(user.home().join("-second/identity.json").exists());
    assert_eq!(user.json(&["--data-dir=-second", "whoami"])["name"], "Second");
    assert_eq!(user.json(&["contacts", "--roster", "other.json"]), json!([]));
    user.run(&["check", "--lang", "zh"]).ends(0, "没有新消息");
    Outcome::of(user.command().env("LANG", "zh_CN.UTF-8").arg("check"), b"").ends(0, "没有新消息");
    assert_eq!(user.json(&["--lang", "zh", "send", "Bob", "hi"])["state"], "sent");
}

#[test]
fn settings_choose_the_language_and_a_mistake_in_them_is_only_a_warning() {
    let (_mock, user) = on_a_mock();
    let settings = user.data_dir().join("config.toml");
    std::fs::write(&settings, "\u{feff}# 设置\r\nlanguage = \"zh\"\r\n").unwrap();
    user.run(&["check"]).ends(0, "没有新消息");
    std::fs::write(&settings, "\nlanguage = 7").unwrap();
    user.run(&["check"]).ends(0, "config.toml:2");
}

#[test]
fn settings_report_each_mistake_in_chinese_and_keep_the_rest() {
    let (_mock, user) = on_a_mock();
    let text = "theme = 'blue'\nlanguage = 'zh'\n[colors]\nme = 'grene'\n[keys]\nquit = []";
    std::fs::write(user.data_dir().join("config.toml"), text).unwrap();
    for said in
        ["config.toml:1：theme 只能是 terminal, dark, light", "config.toml:4：", "config.toml:6：", "没有新消息"]
    {
        user.run(&["check"]).ends(0, said);
    }
}

#[test]
fn help_and_wrong_usage_are_in_chinese() {
    let user = User::new();
    let help = user.run(&["--lang", "zh", "thread", "--help"]).ends(0, "").stdout;
    assert!(help.contains("用法："), "{help}");
    assert!(["Print", "Options", "Commands", "possible"].iter().all(|word| !help.contains(word)), "{help}");
    user.run(&["--lang", "zh", "sned"]).ends(2, "错误：没有「sned」这个命令");
    user.run(&["--lang", "zh", "send"]).ends(2, "错误：缺少以下参数");
    user.run(&["--lang", "zh", "history", "Bob", "--limit", "x"]).ends(2, "需要一个整数");
    user.run(&["--lang", "zh", "sned"]).ends(2, "是不是想写").ends(2, "用法： ocean-chat");
    user.run(&["--lang", "zh", "whoami", "--wrong"]).ends(2, "无法识别参数「--wrong」");
    user.run(&["--lang", "zh", "hub", "--difficulty", "33"]).ends(2, "33 不在 0..=32 范围内");
}

#[test]
fn wrong_usage_exits_2_and_help_exits_0() {
    let user = User::new();
    for command in ["sned", "send", "send Bob", "thread create Bob", "history Bob --limit 1 --all", "hub --listen :x"] {
        assert_eq!(user.run(&command.split(' ').collect::<Vec<_>>()).ends(2, "error").stdout, "");
    }
    user.run(&["listen", "--on-message", "echo {content}"]).ends(2, "events subscribe");
    user.run(&["check", "--auto-exec"]).ends(2, "events subscribe");
    user.run(&[]).ends(2, "needs a terminal");
    assert!(user.ok(&["send", "--help"]).contains("--no-thread"));
    assert!(user.ok(&["--lang", "zh", "--help"]).contains("消息"));
}
