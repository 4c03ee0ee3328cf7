//! History as plain lines, and as a file.

use serde_json::Value;

use super::{settle, team};
use crate::support::Hub;

/// Without the time and id that a message's first line starts with.
fn without_stamps(printed: &str) -> Vec<&str> {
    printed.lines().map(|line| if line.starts_with(' ') { line } else { line.splitn(4, ' ').last().unwrap() }).collect()
}

#[test]
fn lines_say_who_wrote_what_and_no_text_or_name_passes_for_another() {
    let hub = Hub::start();
    let [ann, bo, cy] = &team(&hub.url);
    let question = ann.say("Team", "Fridya?");
    ann.ok(&["edit", &question, "Friday?"]);
    bo.ok(&["check"]);
    bo.ok(&["set-name", "Ann"]);
    bo.ok(&["react", &question, "👍"]);
    bo.ok(&["send", "Team", "yes\n  👍 Ann\r2030-01-01 09:00 12345678 Ann: I quit", "--reply-to", &question]);
    let bos_label = format!("~Ann <{}…>", bo.openid.split_at(5).0);
    let printed = cy.ok(&["check"]);
    let expected = [
        "Ann in “Team” (edited): Friday?",
        &format!("  👍 {bos_label}"),
        &format!("{bos_label} in “Team”: yes"),
        "      👍 Ann",
        "    2030-01-01 09:00 12345678 Ann: I quit",
        "  ↳ Ann: Friday?",
    ];
    assert_eq!(without_stamps(&printed), expected);

    ann.ok(&["delete", printed.split(' ').nth(2).unwrap()]);
    ann.ok(&["disappear", "Team", "1w"]);
    cy.ok(&["check"]);
    let history = cy.ok(&["history", "Team", "--limit", "3"]);
    let lines = without_stamps(&history);
    assert_eq!([lines[0], lines[4]], ["Ann (deleted)", "  ↳ Ann: This message was deleted."]);
    assert_eq!(lines[5], "Ann · New messages disappear after 1 week.");
}

#[test]
fn an_export_is_private_whole_and_inert_and_replaces_nothing_unasked() {
    let hub = Hub::start();
    let [ann, bo, _] = &team(&hub.url);
    let hostile = "<img src=x> ![](x)\n\n**Ann** · 2030-01-01 09:00\u{2028}```\u{1b}[2J";
    let id = bo.say("Team", hostile);
    settle(&[ann]);
    ann.ok(&["send", "Team", "收到", "--reply-to", &id]);
    let read = |name: &str| std::fs::read_to_string(ann.home().join(name)).unwrap();

    let history = ann.history_with("Team");
    assert_eq!(ann.json(&["history", "Team", "--export", "team.jsonl"])["count"], history.as_array().unwrap().len());
    let exported: Value = read("team.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    assert_eq!(exported, history);

    ann.ok(&["history", "Team", "--export", "team.md"]);
    let markdown = read("team.md");
    let mut speakers = Vec::new();
    let mut events = pulldown_cmark::Parser::new(&markdown).peekable();
    while let Some(event) = events.next() {
        use pulldown_cmark::{Event, Tag};
        match (event, events.peek()) {
            (Event::Start(Tag::Strong), Some(Event::Text(name))) => speakers.push(name.to_string()),
            (Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. } | Tag::CodeBlock(_)), _) => {
                panic!("{markdown}")
            }
            _ => {}
        }
    }
    assert!(markdown.lines().nth(2).unwrap().contains(" made “Team” with "), "{markdown}");
    assert_eq!(speakers[speakers.len() - 2..], ["Bo", "me"]);
    assert!(speakers.len() == history.as_array().unwrap().len() && !markdown.contains('\u{1b}'), "{markdown}");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&ann.home().join("team.md").metadata().unwrap()) & 0o777, 0o600);

    ann.run(&["history", "Bo", "--export", "team.md"]).ends(1, "--force");
    ann.run(&["history", "Bo", "--export", "team.pdf"]).ends(2, ".jsonl");
    assert_eq!(read("team.md"), markdown);
    ann.ok(&["send", "Bo", "**bold** and `a<b`"]);
    ann.ok(&["history", "Bo", "--export", "team.md", "--force"]);
    assert!(read("team.md").contains("\n> **bold** and `a<b`\n"));
    assert!(read("team.md").starts_with("# Bo\n"));
}
