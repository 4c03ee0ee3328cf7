//! The screen's hints, which come from every conversation, note and archive.

use serde_json::json;

use crate::client;
use crate::messaging::model::{Author, ConversationId, Message, MessageId};
use crate::messaging::{protocol, record};
use crate::oceanbus::OpenId;
use crate::search::importing;

/// The best hint for each of the lines, as they come to Alice from one person.
fn hints(lines: &[&str], archive: &[&str]) -> Vec<Option<String>> {
    let home = tempfile::tempdir().unwrap();
    let cx = client::open(home.path().join("data"), home.path().join("roster.json"), |_, _| {});
    let line =
        |text| json!({ "time": "2025-03-04T10:00:00Z", "from": "Sarah Connor", "text": text }).to_string() + "\n";
    let file = home.path().join("said.jsonl");
    std::fs::write(&file, archive.iter().map(line).collect::<String>()).unwrap();
    importing::import_archives(&cx, &[file], "WeChat", &Default::default(), &mut drop).unwrap();
    let identity =
        json!({ "name": "Alice", "hub": "http://127.0.0.1:1", "openid": "a", "agent_id": "a", "api_key": "k" });
    std::fs::write(cx.folder().join("identity.json"), identity.to_string()).unwrap();

    let peer = OpenId::new("b");
    let mut hints = Vec::new();
    for (number, text) in lines.iter().enumerate() {
        let message = Message::new(
            MessageId(number.to_string()),
            ConversationId::with(&peer),
            Author::Peer(peer.clone()),
            text,
            chrono::Utc::now(),
        );
        let message = cx.write(|db| record(db, &cx.person_at(&peer), message, &protocol::read(text))).unwrap();
        hints.push(super::context_of(&cx, &message, &[]).into_iter().next().map(|hit| hit.text));
    }
    hints
}

#[test]
fn a_name_or_file_counts_only_while_it_is_new_to_the_conversation() {
    let archive = ["李丽负责采购", "The totals are in budget_v2.xlsx", "Alice and Bob are coming"];
    let lines = ["李丽同意了", "李丽也来", "Open budget_v2.xlsx", "budget_v2.xlsx!", "Hi Alice"];
    let has_hint: Vec<_> = hints(&lines, &archive).iter().map(Option::is_some).collect();
    assert_eq!(has_hint, [true, false, true, false, false]);
}

#[test]
fn a_name_is_not_explained_by_a_line_that_its_owner_said() {
    assert_eq!(hints(&["I ran into Sarah Connor"], &["Perfect. Any weekend but the first."]), [None]);
    assert_eq!(hints(&["Sarah Connor 提起了以前聊过的事"], &["太好了"]), [None]);
    let about_her = "Ask Sarah Connor about the lease";
    assert_eq!(hints(&["I ran into Sarah Connor"], &["Perfect.", about_her]), [Some(about_her.to_owned())]);
}

/// The lines are model-labelled. The archive also holds each ordinary line, so any misreading finds its match.
#[test]
fn most_continuing_lines_get_their_context_and_few_ordinary_ones_get_any() {
    let pairs = include_str!("../../../tests/fixtures/noticing/continuing.txt").lines();
    let (continuing, earlier): (Vec<_>, Vec<_>) = pairs.filter_map(|it| it.split_once(" | ")).unzip();
    let ordinary: Vec<_> = include_str!("../../../tests/fixtures/noticing/ordinary.txt").lines().collect();
    let echoes: Vec<_> = ordinary.iter().map(|line| format!("{line} (1)")).collect();
    let found = hints(&continuing, &earlier);
    let missed: Vec<_> =
        (0..found.len()).filter(|at| found[*at].as_deref() != Some(earlier[*at])).map(|at| continuing[at]).collect();
    let found = hints(&ordinary, &echoes.iter().map(String::as_str).collect::<Vec<_>>());
    let wrong: Vec<_> = (0..found.len()).filter(|at| found[*at].is_some()).map(|at| ordinary[at]).collect();
    println!("missed {} of {}: {missed:?}", missed.len(), continuing.len());
    println!("hinted {} of {}: {wrong:?}", wrong.len(), ordinary.len());
    assert!(4 * missed.len() <= continuing.len() && 10 * wrong.len() <= ordinary.len());
}
