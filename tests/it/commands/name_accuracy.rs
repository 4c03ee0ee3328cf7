//! How well names are found. Each mention counts, and only an exact match, in any case, is right.

use serde_json::Value;

use crate::support::User;

type Labelled = (String, Vec<String>);

/// Precision and recall, in per cent.
fn score(title: &str, lines: &[Labelled]) -> (usize, usize) {
    let user = User::new();
    let text: String = lines.iter().map(|(line, _)| format!("{line}\n")).collect();
    std::fs::write(user.home().join("lines.txt"), text).unwrap();
    let found: Vec<Vec<String>> =
        serde_json::from_value(user.json(&["pending", "scan", "lines.txt", "--dry-run"])).unwrap();
    assert_eq!(found.len(), lines.len());
    let mut right = 0;
    for ((_, names), found) in lines.iter().zip(&found) {
        let mut unfound: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        for name in found {
            if let Some(index) = unfound.iter().position(|it| *it == name.to_lowercase()) {
                unfound.remove(index);
                right += 1;
            }
        }
    }
    let suggested = found.concat().len();
    let labelled = lines.iter().map(|(_, names)| names.len()).sum::<usize>();
    println!("{title}: {} lines, {labelled} names, {suggested} suggested, {right} right", lines.len());
    (100 * right / suggested.max(1), 100 * right / labelled)
}

/// The model-labelled lines have each name in square brackets.
fn bracketed(file: &str) -> Vec<Labelled> {
    let names = |line: &str| line.split(['[', ']']).skip(1).step_by(2).map(Into::into).collect();
    file.lines().map(|line| (line.replace(['[', ']'], ""), names(line))).collect()
}

#[test]
fn chinese_names_are_found_with_70_per_cent_precision_at_50_per_cent_recall() {
    let development = include_str!("../../fixtures/names/zh-development.txt");
    let held_out = include_str!("../../fixtures/names/zh-held-out.txt");
    for (title, file) in [("development", development), ("held out", held_out)] {
        let (precision, recall) = score(title, &bracketed(file));
        assert!(precision >= 70 && recall >= 50, "{title}: {precision}% at {recall}%");
    }
}

#[test]
#[ignore = "needs the public data"]
fn english_names_are_found_with_60_per_cent_precision_at_30_per_cent_recall() {
    let corpus = std::path::PathBuf::from(std::env::var_os("OCEAN_CHAT_CORPUS").expect("OCEAN_CHAT_CORPUS is not set"));
    let read = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        (line["text"].as_str().unwrap().to_owned(), serde_json::from_value(line["names"].clone()).unwrap())
    };
    let file = std::fs::read_to_string(corpus.join("data/public/names-en.jsonl")).unwrap();
    let all: Vec<Labelled> = file.lines().map(read).collect();
    let odd = all.iter().step_by(2).cloned().collect();
    for (title, lines) in [("odd lines", odd), ("all lines", all)] {
        let (precision, recall) = score(title, &lines);
        assert!(precision >= 60 && recall >= 30, "{title}: {precision}% at {recall}%");
    }
}
