//! Compiles the catalogues in `assets/locales`, the word lists in `assets/names` and the list of emoji into tables, so
//! that no process has to build one at its start.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "assets/locales";
const WORD_LISTS: &str = "assets/names";

fn main() -> Result<(), Box<dyn Error>> {
    write_emoji()?;
    write_word_lists()?;
    write_catalogue()
}

/// As one text. The crate's own tables hold 50,000 pointers, which the loader would set for every command.
fn write_emoji() -> Result<(), Box<dyn Error>> {
    let mut table = String::new();
    for emoji in emojis::iter() {
        writeln!(table, "{emoji}\t{}\t{}", emoji.name(), Vec::from_iter(emoji.shortcodes()).join(" "))?;
        for toned in emoji.skin_tones().into_iter().flatten().filter(|toned| *toned != emoji) {
            writeln!(table, "{toned}\t{}\t\ttoned", toned.name())?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("emoji.txt"), table)?)
}

/// Each as an automaton that maps a word to the number at the start of its line, or to 0.
fn write_word_lists() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed={WORD_LISTS}");
    let english = ["en-given", "en-places", "en-surnames", "en-things", "en-words"];
    let chinese = ["zh-foreign", "zh-given-first", "zh-given-last", "zh-surnames", "zh-titles", "zh-words"];
    for name in english.into_iter().chain(chinese) {
        let path = Path::new(WORD_LISTS).join(format!("{name}.txt"));
        let list = fs::read_to_string(&path)?;
        let mut words = Vec::new();
        for line in list.lines().filter(|line| !line.starts_with('#')) {
            let numbered = line.split_once(' ').and_then(|(first, rest)| Some((first.parse::<u8>().ok()?, rest)));
            let (number, rest) = numbered.unwrap_or((0, line));
            words.extend(rest.split_whitespace().map(|word| (word, u64::from(number))));
        }
        words.sort();
        let map = fst::Map::from_iter(words).map_err(|error| format!("{}: {error}", path.display()))?;
        fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{name}.fst")), map.as_fst().as_bytes())?;
    }
    Ok(())
}

fn write_catalogue() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed={FOLDER}");
    let mut entries = BTreeMap::<String, BTreeMap<String, String>>::new();
    for file in fs::read_dir(FOLDER)? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "yml") {
            let read = serde_norway::from_str::<BTreeMap<_, _>>(&fs::read_to_string(&path)?);
            entries.extend(read.map_err(|error| format!("{}: {error}", path.display()))?);
        }
    }
    let keys: Vec<_> = entries.keys().collect();
    let mut table = String::new();
    for (key, texts) in &entries {
        let text = |language| texts.get(language).ok_or_else(|| format!("{key} has no {language} text"));
        let en = text("en")?;
        let zh = text("zh")?;
        let singular = match keys.binary_search(&&format!("{key}_one")) {
            Ok(index) => format!("Some(Key({index}))"),
            Err(_) => "None".to_owned(),
        };
        writeln!(table, "Entry {{ key: {key:?}, en: {en:?}, zh: {zh:?}, singular: {singular} }},")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("catalogue.rs"), format!("&[\n{table}]"))?)
}
