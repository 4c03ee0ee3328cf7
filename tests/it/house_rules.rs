//! Rules about the source itself: which layer may use which, and that the catalogues are whole.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const RULES: &[&str] = &[
    "address_book",
    "archive",
    "calendar",
    "chat",
    "market",
    "meeting",
    "names",
    "recall",
    "when",
    "wire",
    "workflow",
    "text",
];
const ANYWHERE: &[&str] = &["error", "i18n", "suspend"];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Each source file's layer, path and code, without its tests.
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let inside = path.strip_prefix(&root).unwrap().with_extension("");
        let code = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        let layer = inside.iter().next().unwrap().to_string_lossy().into_owned();
        (!inside.iter().any(|part| part == "tests")).then_some((layer, path, code))
    };
    files(&root).into_iter().filter_map(read).collect()
}

fn leading_name(code: &str) -> &str {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap()
}

/// The top-level modules that the code names.
fn layers_used(code: &str) -> Vec<&str> {
    let named = |after: &'_ str| -> Vec<usize> {
        let group = after.strip_prefix('{').and_then(|group| group.split(';').next()).unwrap_or_default();
        let mut depth = 0;
        let starts = group.char_indices().filter(|(_, c)| {
            depth += i32::from(*c == '{') - i32::from(*c == '}');
            *c == ',' && depth == 0
        });
        [usize::from(!group.is_empty())].into_iter().chain(starts.map(|(at, _)| at + 2)).collect()
    };
    let uses = code.split("crate::").skip(1);
    uses.flat_map(|after| named(after).into_iter().map(|at| leading_name(after.split_at(at).1.trim_start()))).collect()
}

#[test]
fn imports_point_down() {
    assert_eq!(layers_used("use crate::{a::{b, c}, d}; crate::e::f()"), ["a", "d", "e"]);
    for (layer, path, code) in sources() {
        let below: &[&[&str]] = match layer.as_str() {
            "lib" | "main" | "i18n" => continue,
            "cli" => &[&["tui", "demo", "gateway", "hub", "service", "logging"], RULES, ANYWHERE],
            "tui" | "demo" | "gateway" => &[&["service"], RULES, ANYWHERE],
            "service" => &[&["store", "roster", "bus", "private_file", "logging"], RULES, ANYWHERE],
            "store" => &[&["private_file", "service"], RULES, ANYWHERE],
            "roster" | "bus" | "logging" => &[&["private_file"], RULES, ANYWHERE],
            "hub" => &[&["wire", "private_file"]],
            _ => &[RULES, ANYWHERE],
        };
        for used in layers_used(&code) {
            assert!(used == layer || below.concat().contains(&used), "{} uses {used}", path.display());
        }
    }
}

#[test]
fn each_outside_crate_stays_in_its_layer() {
    let homes: [(&str, &[&str]); 5] = [
        ("ratatui::", &["tui"]),
        ("crossterm::", &["tui"]),
        ("rusqlite::", &["store", "hub"]),
        ("reqwest::", &["bus"]),
        ("axum::", &["hub", "gateway"]),
    ];
    for (layer, path, code) in sources() {
        for (name, home) in homes {
            assert!(!code.contains(name) || home.contains(&layer.as_str()), "{} uses {name}", path.display());
        }
        for impure in ["std::fs", "std::net", "tokio::", "::now()", "async fn"] {
            assert!(!RULES.contains(&layer.as_str()) || !code.contains(impure), "{} uses {impure}", path.display());
        }
    }
}

/// A test waits for a condition, and proves an absence by something that comes later. A fixed pause is too short on a
/// busy machine and wasted on any other.
#[test]
fn tests_sleep_only_to_poll_or_to_simulate_a_delay() {
    let allowed = BTreeMap::from([
        // `eventually`, for the unit tests and for the rest.
        ("src/hub/tests/mod.rs", 1),
        ("tests/it/support/term.rs", 1),
        // A slow network, and a program that is slow to write the roster.
        ("tests/it/support/proxy.rs", 1),
        ("src/roster/tests/reading.rs", 1),
        // The seeded moment of a kill.
        ("tests/it/commands/crashes.rs", 3),
        ("tests/it/commands/engine/durability.rs", 1),
    ]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for path in [files(&root.join("src")), files(&root.join("tests/it"))].concat() {
        let path = path.strip_prefix(root).unwrap();
        if path.extension().is_none_or(|extension| extension != "rs") || path == Path::new(file!()) {
            continue;
        }
        let code = std::fs::read_to_string(root.join(path)).unwrap().replace("\r\n", "\n");
        let is_all_tests = path.with_extension("").iter().any(|part| part == "tests");
        let inline_tests = code.split_once("#[cfg(test)]\nmod tests {").map_or("", |(_, tests)| tests);
        let tests = if is_all_tests { &code } else { inline_tests };
        let words = tests.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '(');
        let calls = words.flat_map(|word| word.split_inclusive('('));
        let sleeps = calls.filter(|call| ["sleep(", "sleep_until(", "park_timeout("].contains(call)).count();
        let expected = allowed.get(path.to_string_lossy().replace('\\', "/").as_str()).unwrap_or(&0);
        assert_eq!(sleeps, *expected, "pauses in {}: wait with `eventually` instead", path.display());
    }
}

/// Every key with its text in each language.
fn catalogue() -> BTreeMap<String, BTreeMap<String, String>> {
    let mut entries = BTreeMap::new();
    for path in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/locales")) {
        let file = std::fs::read_to_string(&path).unwrap();
        for (key, texts) in serde_norway::from_str::<BTreeMap<String, _>>(&file).unwrap() {
            assert!(entries.insert(key.clone(), texts).is_none(), "{key} is in two files");
        }
    }
    entries
}

#[test]
fn neither_catalogue_lacks_a_key_or_a_placeholder() {
    let placeholders =
        |text: &str| text.split("%{").skip(1).map(|it| leading_name(it).to_owned()).collect::<BTreeSet<_>>();
    for (key, texts) in catalogue() {
        assert_eq!(texts.keys().collect::<Vec<_>>(), ["en", "zh"], "{key}");
        assert_eq!(placeholders(&texts["en"]), placeholders(&texts["zh"]), "{key}");
    }
}

#[test]
fn every_key_in_the_catalogues_is_used() {
    let code: String = sources().into_iter().map(|(_, _, code)| code).collect();
    let quoted: BTreeSet<_> = code.split('"').collect();
    let is_used = |key: &str| {
        let plural = key.strip_suffix("_one").unwrap_or(key);
        key.starts_with("help.") || quoted.contains(key) || quoted.contains(plural)
    };
    assert!(!is_used("settings.never_written"));
    assert_eq!(catalogue().into_keys().filter(|key| !is_used(key)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_manual_has_no_conflict_marks_and_links_only_to_files_that_exist() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for page in files(&root.join("docs"))
        .into_iter()
        .chain(["README.md", "README.zh.md", "CHANGELOG.md"].map(|it| root.join(it)))
    {
        let text = std::fs::read_to_string(&page).unwrap();
        assert!(!text.lines().any(|line| line.starts_with("<<<<<<< ")), "{}", page.display());
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        // The pictures are not in the packaged crate.
        for target in targets.filter(|it| !it.starts_with("http") && !it.ends_with(".png")) {
            assert!(page.parent().unwrap().join(target).exists(), "{} links to {target}", page.display());
        }
    }
}
