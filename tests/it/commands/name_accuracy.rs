//! How well names are found: by mention, and by the names that end up pending. Only an exact match, in any case, is
//! right.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::each;
use crate::support::{Hub, User};

/// The usual `minMentions`.
const MENTIONS_FOR_AN_OFFER: usize = 3;

type Labelled = (String, Vec<String>);

/// Precision and recall by mention, in per cent.
fn score(title: &str, lines: &[Labelled]) -> (usize, usize) {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Scorer");
    let text: String = lines.iter().map(|(line, _)| line.replace(['\r', '\n'], " ") + "\n").collect();
    std::fs::write(user.home().join("lines.txt"), text).unwrap();
    let found: Vec<Vec<String>> = serde_json::from_value(user.json(&["pending", "scan", "lines.txt"])).unwrap();
    assert_eq!(found.len(), lines.len());
    let mut right = 0;
    let mut mentions = HashMap::<String, usize>::new();
    for ((_, names), found) in lines.iter().zip(&found) {
        let mut unfound: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        for name in &unfound {
            *mentions.entry(name.clone()).or_default() += 1;
        }
        for name in found {
            if let Some(index) = unfound.iter().position(|it| *it == name.to_lowercase()) {
                unfound.remove(index);
                right += 1;
            }
        }
    }
    let counted = found.concat().len();
    let labelled = mentions.values().sum::<usize>();
    println!("{title}: {} lines, {labelled} mentions, {counted} counted, {right} right", lines.len());
    print_offers(&each(&user.json(&["pending"]), "name"), &mentions);
    (100 * right / counted.max(1), 100 * right / labelled.max(1))
}

fn print_offers(offered: &[String], mentions: &HashMap<String, usize>) {
    let labelled: Vec<_> = offered.iter().filter_map(|name| mentions.get(&name.to_lowercase())).collect();
    let is_due = |count: &&usize| **count >= MENTIONS_FOR_AN_OFFER;
    let due = mentions.values().filter(is_due).count();
    let found = labelled.iter().copied().filter(is_due).count();
    println!("  {} names offered, {} right; {found} of the {due} that were due", offered.len(), labelled.len());
}

/// The model-labelled lines have each name in square brackets.
fn bracketed(file: &str) -> Vec<Labelled> {
    let names = |line: &str| line.split(['[', ']']).skip(1).step_by(2).map(Into::into).collect();
    file.lines().map(|line| (line.replace(['[', ']'], ""), names(line))).collect()
}

/// Each line is `{"text": …, "names": […]}`.
fn json_lines(path: &Path) -> Vec<Labelled> {
    let read = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        (line["text"].as_str().unwrap().to_owned(), serde_json::from_value(line["names"].clone()).unwrap())
    };
    std::fs::read_to_string(path).unwrap().lines().filter(|line| !line.trim().is_empty()).map(read).collect()
}

#[test]
fn names_in_our_own_lines_are_found_with_85_per_cent_precision_at_80_per_cent_recall() {
    for (title, file) in [
        ("Chinese, development", include_str!("../../fixtures/names/zh-development.txt")),
        ("Chinese, held out", include_str!("../../fixtures/names/zh-held-out.txt")),
        ("Chinese chat", include_str!("../../fixtures/names/zh-chat.txt")),
        ("English chat", include_str!("../../fixtures/names/en-chat.txt")),
    ] {
        let (precision, recall) = score(title, &bracketed(file));
        assert!(precision >= 85 && recall >= 80, "{title}: {precision}% at {recall}%");
    }
}

/// `OCEAN_CHAT_NAMES` may list more files, whose figures are printed.
#[test]
#[ignore = "needs the public data"]
fn english_names_are_found_with_70_per_cent_precision_at_45_per_cent_recall() {
    if let Some(files) = std::env::var_os("OCEAN_CHAT_NAMES") {
        for path in std::env::split_paths(&files) {
            score(&path.display().to_string(), &json_lines(&path));
        }
    }
    let corpus = PathBuf::from(std::env::var_os("OCEAN_CHAT_CORPUS").expect("OCEAN_CHAT_CORPUS is not set"));
    let all = json_lines(&corpus.join("data/public/names-en.jsonl"));
    let odd = all.iter().step_by(2).cloned().collect();
    for (title, lines) in [("odd lines", odd), ("all lines", all)] {
        let (precision, recall) = score(title, &lines);
        assert!(precision >= 70 && recall >= 45, "{title}: {precision}% at {recall}%");
    }
}
