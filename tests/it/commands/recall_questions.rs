//! `recall` with a question: stems, scripts, speakers, dates and neighbours; and from a hit to its surroundings.

use std::fs;

use serde_json::{Value, json};

use super::each;
use super::sources::BEFORE_APPENDING;
use crate::support::{Hub, User, friends};

fn hits(user: &User, query: &str) -> Value {
    user.json(&["recall", query])["hits"].take()
}

fn texts(user: &User, query: &str) -> Vec<String> {
    each(&hits(user, query), "full_text")
}

/// Takes each message's time, speaker and text.
fn import(user: &User, messages: &[[&str; 3]]) -> String {
    let file = user.home().join("chat.json");
    let messages: Vec<_> =
        messages.iter().map(|[at, from, text]| json!({ "time": at, "from": from, "text": text })).collect();
    fs::write(&file, json!(messages).to_string()).unwrap();
    user.ok(&["recall", "import", file.to_str().unwrap(), "--channel", "old"]);
    file.to_str().unwrap().to_owned()
}

/// Alice's history of a talk in which she speaks first, and 老王 answers.
fn talk(hub: &Hub, messages: &[&str]) -> User {
    let (alice, wang) = friends(&hub.url);
    for pair in messages.chunks(2) {
        alice.ok(&["send", "老王", pair[0], "--no-thread"]);
        wang.ok(&["send", &alice.openid, pair[1], "--no-thread"]);
        alice.ok(&["check"]);
    }
    alice
}

#[test]
fn the_forms_of_a_word_and_both_chinese_scripts_match() {
    let hub = Hub::start();
    let [english, simplified, traditional] =
        ["The children bought paintings", "头发干了再去面馆", "關於檸檬餅乾的會議"];
    let alice = talk(&hub, &[english, simplified, traditional, "ok"]);
    for (query, text) in [
        ("child buys painted ", english),
        ("頭髮乾了", simplified),
        ("麵館", simplified),
        ("柠檬饼干", traditional),
        ("会议", traditional),
    ] {
        let found = hits(&alice, query);
        assert_eq!(json!([found[0]["full_text"], found[0]["strength"]]), json!([text, 1.0]), "{query}");
    }
    assert_eq!(hits(&alice, "会议")[0]["marks"], json!([[7, 9]]));
}

#[test]
fn the_named_speaker_comes_first_and_an_answer_is_found_by_its_question() {
    let hub = Hub::start();
    let [hers, his, asked, answer] = ["I rented a cabin", "I rented a boat", "What is your parrot called?", "Admiral"];
    let alice = talk(&hub, &[hers, his, "Lovely", "Yes", asked, answer]);
    assert_eq!(texts(&alice, "What did Alice rent?")[0], hers);
    assert_eq!(texts(&alice, "老王 rented")[0], his);
    let found = hits(&alice, "What is 老王's parrot called?");
    let summary = |hit: &Value| json!([hit["full_text"], hit["speaker"], hit["weak"]]);
    assert_eq!(
        [summary(&found[0]), summary(&found[1])],
        [json!([asked, "Alice", false]), json!([answer, "老王", true])]
    );
    alice.ok(&["send", "老王", "我捡了一只橘猫", "--no-thread"]);
    assert_eq!(texts(&alice, "Alice的猫叫什么名字？")[0], "我捡了一只橘猫");
    // Keywords ask for the words themselves.
    assert_eq!(texts(&alice, "parrot"), [asked]);
    // A neighbour is held to the same bounds as a match.
    assert_eq!(alice.json(&["recall", "What is the parrot called?", "--to", "2020-01-01"])["hits"], json!([]));
}

#[test]
fn the_days_in_a_question_count_however_much_came_later() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    let [may, june] = ["We cooked risotto", "Went sailing yesterday"];
    let later: Vec<_> = (0..400).map(|number| format!("We cooked dish {number}")).collect();
    let later = later.iter().map(|text| ["2024-02-01 12:00", "Ann", text]);
    let early = [["2023-05-08 12:00", "Ann", may], ["2023-06-21 12:00", "Ann", june]];
    import(&user, &early.into_iter().chain(later).collect::<Vec<_>>());
    for question in ["What did Ann cook in May 2023?", "what did Ann cook in May", "What was cooked on 7 May, 2023?"] {
        assert_eq!(texts(&user, question)[0], may, "{question}");
    }
    assert_eq!(texts(&user, "What did Ann do on 20 June 2023?"), [june]);
    assert_eq!(texts(&user, "2023年6月20日发生了什么？"), [june]);
    assert_eq!(texts(&user, "Which volcano did Ann climb in 1999?"), [""; 0]);
}

#[test]
fn a_hit_leads_to_the_messages_around_it() {
    let hub = Hub::start();
    let alice = talk(&hub, &["one", "two", "the walrus", "four", "five", "six"]);
    alice.add("Carol", &User::on(&hub.url, "Carol"));
    let id = each(&hits(&alice, "walrus"), "message_id").remove(0);
    let around = |arguments: &[&str]| each(&alice.json(&[&["history", "--around"], arguments].concat()), "text");
    assert_eq!(around(&[&id, "--limit", "3"]), ["two", "the walrus", "four"]);
    assert_eq!(around(&[&id, "老王"]).len(), 6);
    alice.run(&["history", "Carol", "--around", &id]).ends(1, "No message");
    let printed = alice.ok(&["recall", "walrus"]);
    let short = printed.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert!(alice.ok(&["history", "--around", short, "--limit", "1"]).ends_with(": the walrus\n"), "{printed}");

    let thread = alice.json(&["thread", "create", "老王", "--subject", "Kyoto"])["thread_id"].take();
    assert_eq!(hits(&alice, "Kyoto")[0]["thread_id"], thread);

    let day = "2024-01-05 10:00";
    let file = import(&alice, &[[day, "Zed", "before"], [day, "Ann", "a narwhal"], [day, "Bob", "\x1b[2Jafter"]]);
    let hit = hits(&alice, "narwhal")[0].take();
    assert_eq!(json!([hit["file"], hit["speaker"]]), json!([file, "Ann"]));
    let id = hit["message_id"].as_str().unwrap();
    assert_eq!(around(&[id]), ["before", "a narwhal", "\x1b[2Jafter"]);
    assert!(!alice.ok(&["history", "--around", id]).contains('\x1b'));
    alice.run(&["history", "--around", "passage:99"]).ends(1, "search again");
}

#[test]
fn the_indexes_of_an_earlier_version_are_built_again() {
    let hub = Hub::start();
    let alice = talk(&hub, &["She was running late", "ok"]);
    let lines: Vec<_> = (0..2_500).map(|number| format!("會議 number{number}")).collect();
    import(&alice, &lines.iter().map(|text| ["2024-01-05 10:00", "Ann", text]).collect::<Vec<_>>());
    assert_eq!(texts(&alice, "ran ").len(), 1);
    let with_old_words = |file: &str, rest: &str| {
        let old =
            "INSERT INTO words (words) VALUES ('delete-all'); INSERT INTO words (rowid, tokens) VALUES (1, 'running')";
        rusqlite::Connection::open(alice.data_dir().join(file))
            .unwrap()
            .execute_batch(&format!("{old}; {rest}"))
            .unwrap();
    };
    with_old_words("recall.db", "PRAGMA user_version = 2");
    with_old_words("sources.db", &format!("{BEFORE_APPENDING}; PRAGMA user_version = 3"));
    assert_eq!(texts(&alice, "ran "), ["She was running late"]);
    for number in [0, 1_999, 2_000, 2_499] {
        assert_eq!(texts(&alice, &format!("会议 number{number} "))[0], lines[number]);
    }
}
