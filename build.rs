//! Compiles the catalogues in `assets/locales` and the list of emoji into tables, so that no process has to build one at
//! its start.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "assets/locales";

fn main() -> Result<(), Box<dyn Error>> {
    write_emoji()?;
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
