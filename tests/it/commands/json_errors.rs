//! With `--json`, every failure of every command prints an error with a documented code.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Hub, Outcome, User, friends};

/// They run until they are stopped, unless something is wrong.
const ENDLESS: [&str; 3] = ["listen", "serve", "hub"];

/// Every command of the reference page as this build writes it, with made-up values for what it requires.
fn every_command() -> Vec<Vec<String>> {
    let user = User::new();
    user.ok(&["gateway", "generate", "out"]);
    let page = std::fs::read_to_string(user.home().join("out/docs/reference/commands.md")).unwrap();
    let usages = page.lines().filter_map(|line| line.strip_prefix("`ocean-chat ")?.strip_suffix('`'));
    let commands: Vec<_> = usages.map(filled_in).collect();
    assert!(commands.len() > 150, "only {} commands", commands.len());
    commands
}

fn filled_in(usage: &str) -> Vec<String> {
    let required = usage.split(' ').filter(|word| !word.starts_with('[') && *word != "<COMMAND>");
    let mut words: Vec<_> = required
        .map(|word| match word {
            "<KIND>" => "offer",
            "<MOVE>" => "accept",
            "<GRANT>..." => "files",
            "<SHELL>" => "bash",
            "<A,B>" => "online",
            "<N>" | "<P>" => "7",
            _ if word.starts_with('<') => "nothing",
            _ => word,
        })
        .collect();
    match words[0] {
        "serve" | "hub" if words.len() == 1 => words.extend(["--listen", "127.0.0.1:0"]),
        "send" => words.push("hello"),
        "agent" if words.get(1) == Some(&"narrow") => words.push("--everyone"),
        _ => {}
    }
    words.into_iter().map(String::from).collect()
}

fn run(user: &User, words: &[String], more: &[&str]) -> Outcome {
    Outcome::of(user.command().args(words).args(more).arg("--json"), b"")
}

/// The error of a command that has failed, checked against the table in the manual.
#[track_caller]
fn error_of(outcome: &Outcome) -> Value {
    // Whatever else happens, standard output is one JSON value.
    let mut error = outcome.json();
    if !error["error"].is_string() {
        let last = outcome.stderr.lines().last().unwrap_or_default();
        error = serde_json::from_str(last).unwrap_or_else(|_| panic!("no JSON error: {outcome:#?}"));
    }
    let code = format!("`{}`", error["error"].as_str().unwrap());
    let rows = include_str!("../../../docs/reference/json.md").lines().map(|row| row.split('|').collect::<Vec<_>>());
    let documented = rows.filter(|cells| cells.len() == 6).find(|cells| cells[1].contains(&code));
    assert_eq!(documented.map(|cells| cells[2].trim().parse()), Some(Ok(outcome.code)), "{outcome:#?}");
    assert!(error["message"].as_str().is_some_and(|words| !words.is_empty()), "{outcome:#?}");
    error
}

/// Runs them all, and returns the codes of those that fail.
fn codes_met(user: &User, skipped: &[&str]) -> BTreeSet<String> {
    let commands = every_command().into_iter().filter(|words| !skipped.contains(&words[0].as_str()));
    let failures = commands.map(|words| run(user, &words, &[])).filter(|outcome| outcome.code != 0);
    failures.map(|outcome| error_of(&outcome)["error"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_command_reports_wrong_usage_as_json() {
    let user = User::new();
    for words in every_command() {
        let error = error_of(&run(&user, &words, &["--no-such-flag"]));
        assert_eq!(error["error"], "usage", "{words:?}");
        assert!(error["message"].as_str().unwrap().contains("--no-such-flag"), "{words:?}: {error}");
    }
    for line in ["--json", "sned --json", "--json thread", "--json send", "whoami --json=1", "--lang fr --json whoami"]
    {
        assert_eq!(error_of(&user.run(&line.split(' ').collect::<Vec<_>>()))["error"], "usage", "{line}");
    }
    // There it is a word, and not the flag.
    assert_eq!(user.run(&["whoami", "--", "--json"]).ends(2, "--json").stdout, "");
}

#[test]
fn every_command_reports_a_missing_profile_as_json() {
    let user = User::new();
    assert!(codes_met(&user, &["hub"]).contains("no_profile"));
    assert_eq!(error_of(&user.run(&["whoami", "--json"]))["error"], "no_profile");
}

#[test]
fn every_command_reports_an_unusable_folder_as_json() {
    let user = User::new();
    std::fs::write(user.data_dir(), "a file").unwrap();
    assert!(codes_met(&user, &[]).contains("unavailable"));
}

#[test]
fn every_command_reports_what_it_cannot_find_as_json() {
    let hub = Hub::start();
    let codes = codes_met(&User::on(&hub.url, "Alice"), &ENDLESS);
    assert!(["failed", "no_match", "unavailable", "usage"].iter().all(|code| codes.contains(*code)), "{codes:?}");
}

#[test]
fn a_result_that_comes_before_the_failure_keeps_standard_output() {
    let mut hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    hub.stop();

    let queued = alice.run(&["send", "老王", "later", "--json"]);
    assert_eq!((&queued.json()["state"], &error_of(&queued)["error"]), (&json!("queued"), &json!("queued")));
    // An empty list would say that there is no mail.
    assert_eq!(alice.run(&["check", "--json"]).json()["error"], "unavailable");
}

#[test]
fn the_code_is_the_same_in_every_language_and_brings_its_data() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let [english, chinese] = ["en", "zh"].map(|code| error_of(&alice.run(&["show", "wang", "--json", "--lang", code])));
    assert_ne!(english["message"], chinese["message"]);
    for error in [english, chinese] {
        assert_eq!((&error["error"], &error["candidates"][0]["name"]), (&json!("no_match"), &json!("老王")));
    }
}

#[test]
fn what_only_lacks_a_yes_has_a_code_of_its_own() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let post = filled_in("market post <KIND> --title Kettle --description Copper --price <P> --delivery <A,B>");
    assert_eq!(error_of(&run(&alice, &post, &[]))["error"], "needs_yes");
    run(&alice, &post, &["--yes"]).ends(0, "");
}
