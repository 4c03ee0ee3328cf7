//! How much of the evidence for a question is among the first hits, beside plain BM25.
//!
//! `OCEAN_CHAT_RECALL_BINARY` names another build to measure, to which the floors do not apply.

use std::collections::HashMap;

use chrono::{NaiveDateTime, TimeDelta};
use serde_json::{Value, json};

use crate::support::{Hub, Outcome, User};

/// The figures are for this many first hits.
const DEPTHS: [usize; 2] = [3, 10];

#[derive(Default)]
struct Conversation {
    /// As `recall import` takes them.
    messages: Vec<Value>,
    /// Each with the texts of its evidence.
    questions: Vec<(String, Vec<String>)>,
}

impl Conversation {
    fn read(name: &str) -> Self {
        let path = format!("{}/tests/fixtures/recall/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        let mut conversation = Self::default();
        let mut tagged = HashMap::new();
        let mut time = NaiveDateTime::default();
        for line in std::fs::read_to_string(path).unwrap().lines().filter(|line| !line.starts_with('#')) {
            if let Some(start) = line.strip_prefix("@ ") {
                time = NaiveDateTime::parse_from_str(start, "%F %R").unwrap();
            } else if let Some((question, tags)) = line.strip_prefix("? ").and_then(|rest| rest.split_once(" => ")) {
                let evidence = tags.split(' ').map(|tag| String::clone(&tagged[tag])).collect();
                conversation.questions.push((question.to_owned(), evidence));
            } else {
                let (speaker, rest) = line.split_once([':', '：']).unwrap();
                let mut pieces = rest.trim().split(" {");
                let text = pieces.next().unwrap();
                tagged.extend(pieces.map(|tag| (tag.trim_end_matches('}').to_owned(), text.to_owned())));
                time += TimeDelta::minutes(1);
                conversation.messages.push(json!({ "time": time.to_string(), "from": speaker, "text": text }));
            }
        }
        conversation
    }

    /// For each depth, the mean share of a question's evidence that `search` gives, in percent.
    fn score(&self, search: impl Fn(&str) -> Vec<String>) -> [f64; 2] {
        let mut sums = [0.0; 2];
        for (question, evidence) in &self.questions {
            let hits = search(question);
            for (sum, depth) in sums.iter_mut().zip(DEPTHS) {
                let found = evidence.iter().filter(|text| hits.iter().take(depth).any(|hit| hit.ends_with(*text)));
                *sum += found.count() as f64 / evidence.len() as f64;
            }
        }
        sums.map(|sum| (100.0 * sum / self.questions.len() as f64).round())
    }

    fn score_of_recall(&self, hub: &Hub, binary: &str) -> [f64; 2] {
        let user = User::new();
        let run = |arguments: &[&str]| Outcome::of(user.program(binary).args(arguments), b"").ends(0, "");
        run(&["setup", "--name", "Alice", "--hub", &hub.url]);
        let file = user.home().join("chat.json");
        std::fs::write(&file, json!(self.messages).to_string()).unwrap();
        run(&["recall", "import", file.to_str().unwrap(), "--channel", "chat"]);
        self.score(|question| super::each(&run(&["recall", question, "--json"]).json()["hits"], "full_text"))
    }

    /// FTS5 with Porter's stems and the speaker's name. It cannot split Chinese, so that is given to it in pairs.
    fn score_of_bm25(&self) -> [f64; 2] {
        let database = rusqlite::Connection::open_in_memory().unwrap();
        let table = "CREATE VIRTUAL TABLE said USING fts5 (words, text UNINDEXED, tokenize = 'porter unicode61')";
        database.execute(table, []).unwrap();
        for message in &self.messages {
            let [speaker, text] = ["from", "text"].map(|field| message[field].as_str().unwrap());
            database
                .execute("INSERT INTO said VALUES (?, ?)", (words(&format!("{speaker} {text}")).join(" "), text))
                .unwrap();
        }
        self.score(|question| {
            let any: Vec<_> = words(question).iter().map(|word| format!("\"{word}\"")).collect();
            let mut best = database.prepare("SELECT text FROM said WHERE said MATCH ? ORDER BY rank LIMIT 10").unwrap();
            best.query_map([any.join(" OR ")], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
        })
    }
}

fn words(text: &str) -> Vec<String> {
    let split = |run: &str| -> Vec<String> {
        let characters: Vec<_> = run.chars().collect();
        if run.is_ascii() || characters.len() == 1 {
            return vec![run.to_owned()];
        }
        characters.windows(2).map(String::from_iter).collect()
    };
    text.split(|it: char| !it.is_alphanumeric()).filter(|run| !run.is_empty()).flat_map(split).collect()
}

#[test]
fn the_first_hits_hold_more_of_the_evidence_than_those_of_bm25() {
    let hub = Hub::start();
    let other = std::env::var("OCEAN_CHAT_RECALL_BINARY").ok();
    let binary = other.as_deref().unwrap_or(env!("CARGO_BIN_EXE_ocean-chat"));
    for (name, floors) in [
        ("blind-en", [39.0, 62.0]),
        ("development-en", [68.0, 85.0]),
        ("development-zh", [74.0, 87.0]),
        ("held-out-en", [70.0, 83.0]),
        ("held-out-zh", [77.0, 78.0]),
    ] {
        let conversation = Conversation::read(name);
        let ours = conversation.score_of_recall(&hub, binary);
        let bm25 = conversation.score_of_bm25();
        let Conversation { messages, questions } = &conversation;
        println!("{name}, {} messages, {} questions: recall {ours:?}, BM25 {bm25:?}", messages.len(), questions.len());
        let is_good = |depth: usize| ours[depth] >= floors[depth] && ours[depth] > bm25[depth];
        assert!(other.is_some() || (0..DEPTHS.len()).all(is_good), "{name}");
    }
}
