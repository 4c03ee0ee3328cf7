//! Rules about the source itself: which layer may use which, and that the catalogues are whole.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use those of the layers beneath it, and the others of its own.
const LAYERS: &[&[&str]] = &[
    &["i18n", "error", "time", "text", "private_file", "random", "suspend", "logging"],
    &["oceanbus"],
    &["formats", "language"],
    &["api"],
    &["profile"],
    &["ops"],
    &["messaging"],
    FEATURES,
    &["client"],
    &["tui", "gateway", "mcp", "demo", "hub"],
    &["cli"],
    &["lib", "main"],
];
/// Every folder that is not named here.
const FEATURES: &[&str] = &[];
/// The modules with no I/O, clock or async, at any depth. `api` may use those of the layers above it for their types.
const PURE: &[&str] = &["text", "formats", "language", "api", "model", "rules", "wire", "availability"];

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

/// The first two parts of each path from the crate's root.
fn modules_used(code: &str) -> Vec<(&str, &str)> {
    let mut used = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            // Imports are grouped by module, so a list at the root holds only modules.
            Some(list) => {
                used.extend(list.split('}').next().unwrap().split(',').map(|it| (leading_name(it.trim()), "")))
            }
            None => {
                let module = leading_name(path);
                let rest = path.split_at(module.len()).1.strip_prefix("::").unwrap_or_default();
                used.push((module, leading_name(rest)));
            }
        }
    }
    used.retain(|(module, _)| !module.is_empty());
    used
}

fn height(module: &str) -> usize {
    let named = LAYERS.iter().position(|layer| layer.contains(&module));
    named.or_else(|| LAYERS.iter().position(|layer| *layer == FEATURES)).unwrap()
}

fn is_pure(path: &Path) -> bool {
    let inside = path.strip_prefix(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap().with_extension("");
    let is_front_end = height(&inside.iter().next().unwrap().to_string_lossy()) > height("client");
    !is_front_end
        && !inside.starts_with("oceanbus")
        && !inside.iter().any(|part| part == "ops")
        && inside.iter().any(|part| PURE.iter().any(|pure| part == *pure))
}

#[test]
fn imports_point_down() {
    assert_eq!(modules_used("use crate::{a, d}; crate::e::f::g()"), [("a", ""), ("d", ""), ("e", "f")]);
    let mut faults = BTreeSet::new();
    for (layer, path, code) in sources() {
        for (module, part) in modules_used(&code) {
            let is_allowed = match layer.as_str() {
                _ if module == layer => true,
                "hub" => height(module) <= height("oceanbus"),
                "api" if PURE.contains(&part) => true,
                "tui" | "gateway" | "mcp" | "demo" => height(module) < height(&layer),
                _ => height(module) <= height(&layer),
            };
            if !is_allowed {
                faults.insert(format!("{} uses {module}::{part}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The compiler says nothing of a file that no module declares, and its tests never run.
#[test]
fn every_file_of_tests_is_declared() {
    let all = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it"));
    for path in all.into_iter().filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let module = if path.ends_with("mod.rs") { path.parent().unwrap().to_owned() } else { path.with_extension("") };
        let folder = module.parent().unwrap();
        let parents = [folder.join("mod.rs"), folder.join("main.rs"), folder.with_extension("rs")];
        let parent = parents.iter().find_map(|it| std::fs::read_to_string(it).ok()).unwrap();
        let declaration = format!("mod {};", module.file_name().unwrap().display());
        assert!(path.ends_with("main.rs") || parent.contains(&declaration), "{}", path.display());
    }
}

#[test]
fn messaging_names_no_feature() {
    for (_, path, code) in sources().into_iter().filter(|(layer, ..)| layer == "messaging") {
        let code = code.to_lowercase();
        let words: BTreeSet<_> = code.split(|c: char| !c.is_alphanumeric()).collect();
        for word in ["threads", "meeting", "meetings", "deal", "deals", "mandate", "market", "directory"] {
            assert!(!words.contains(word), "{} names {word}", path.display());
        }
    }
}

#[test]
fn each_outside_crate_stays_in_its_place_and_rules_are_pure() {
    let homes: [(&str, &[&str]); 6] = [
        ("ratatui::", &["tui"]),
        ("crossterm::", &["tui"]),
        ("rusqlite::", &["store", "database", "hub"]),
        ("reqwest::", &["oceanbus"]),
        ("rmcp::", &["mcp"]),
        ("axum::", &["hub", "gateway"]),
    ];
    for (_, path, code) in sources() {
        for (name, home) in homes {
            let is_home = path.with_extension("").iter().any(|part| home.iter().any(|it| part == *it));
            assert!(is_home || !code.contains(name), "{} uses {name}", path.display());
        }
        for impure in ["std::fs", "std::net", "tokio::", "::now()", "async fn", "profile::Context"] {
            assert!(!is_pure(&path) || !code.contains(impure), "{} uses {impure}", path.display());
        }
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
