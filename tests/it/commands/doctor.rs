//! `doctor`, the log file and `completions`.

use std::fs;

use serde_json::json;

use super::on_a_mock;
use crate::support::mock::{Answer, FIRST_KEY, ME, SEND, SYNC, address};
use crate::support::{Hub, User};

/// The checks that came out at `level`, once the exit code is seen to agree with the faults.
fn at_level(user: &User, level: &str) -> Vec<String> {
    let outcome = user.run(&["doctor", "--json"]);
    let findings = outcome.json()["findings"].as_array().unwrap().clone();
    assert_eq!(outcome.code, i32::from(findings.iter().any(|finding| finding["level"] == "fault")));
    super::each(
        &findings.into_iter().filter(|finding| finding["level"] == level).collect::<serde_json::Value>(),
        "check",
    )
}

#[test]
fn without_a_profile_the_terminal_is_checked_and_nothing_is_created() {
    let user = User::new();
    let output = user.command().arg("doctor").envs([("LC_ALL", "C"), ("TMUX", "1")]).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && !user.data_dir().exists());
    for part in ["no profile", "C is not UTF-8", "focus-events", "ocean-chat.log"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn the_key_and_clock_are_checked_without_touching_mail() {
    let (mock, user) = on_a_mock();
    let report = user.json(&["doctor"]);
    assert_eq!(
        [&report["openid"], &report["name"], &report["hub"]],
        [user.openid.as_str(), "Alice", mock.url.as_str()]
    );
    assert!(!at_level(&user, "note").contains(&"clock".into()));
    mock.add_headers("date: Mon, 01 Jan 2001 00:00:00 GMT\r\n");
    assert!(at_level(&user, "note").contains(&"clock".into()));
    mock.script("POST /messages/unblock", [Answer::json(401, json!({}))]);
    assert_eq!(at_level(&user, "fault"), ["key"]);
    assert_eq!([SEND, ME].map(|call| mock.requests(call).len()), [0, 1]);

    mock.deliver(&address('b'), "fetched");
    user.ok(&["check"]);
    mock.deliver(&address('b'), "waiting");
    user.ok(&["doctor"]);
    assert!(mock.requests(SYNC).last().unwrap().query.starts_with("since_seq=0&"));
    assert_eq!(super::texts(&user.json(&["history", "Bob"])), ["fetched"]);
}

#[test]
fn each_fault_is_found() {
    let mut hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    user.add("Me", &user);
    assert!(at_level(&user, "ok").contains(&"key".into()));
    hub.stop();
    user.run(&["send", "Me", "stuck"]).ends(75, "");
    assert_eq!(at_level(&user, "fault"), ["server"]);

    let history = user.data_dir().join("history.db");
    rusqlite::Connection::open(&history).unwrap().execute("UPDATE messages SET at = at - 3600000", []).unwrap();
    fs::write(user.roster_path(), "{ broken").unwrap();
    fs::write(user.data_dir().join("config.toml"), "language = ").unwrap();
    assert_eq!(at_level(&user, "fault"), ["outbox", "roster", "settings", "server"]);

    let mut bytes = fs::read(&history).unwrap();
    bytes[8192..16384].fill(0xff);
    fs::write(&history, bytes).unwrap();
    assert_eq!(at_level(&user, "fault")[0], "database");
    user.run(&["backup", "never.tar"]).ends(1, "damaged");
    assert!(!user.home().join("never.tar").exists());
    #[cfg(unix)]
    {
        fs::set_permissions(&history, std::os::unix::fs::PermissionsExt::from_mode(0o644)).unwrap();
        assert_eq!(at_level(&user, "fault")[0], "permissions");
    }
}

#[test]
fn the_log_has_failures_and_connections_but_no_key_or_text() {
    let (mock, user) = on_a_mock();
    let log = || fs::read_to_string(user.data_dir().join("ocean-chat.log"));
    user.ok(&["send", "Bob", "fine"]);
    assert!(log().is_err(), "a command that goes well writes nothing");
    mock.script(SEND, [Answer::json(200, json!({ "code": 1001, "msg": format!("secret {FIRST_KEY}") }))]);
    user.run(&["send", "Bob", "secret"]).ends(1, "");
    let _listener = user.spawn(&["listen"]);
    assert!(crate::support::term::eventually(|| log().unwrap().contains("connection: Online")));
    let log = log().unwrap();
    assert!(log.contains("refused with code 1001") && log.contains("command failed: send"), "{log}");
    assert!(!log.contains("secret"), "{log}");
}

#[test]
fn every_shell_gets_the_commands_and_flags() {
    let user = User::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = user.ok(&["completions", shell]);
        assert!(script.contains("renew-key") && script.contains("keep-roster"), "{shell}");
    }
    user.run(&["completions", "cmd"]).ends(2, "zsh");
}
