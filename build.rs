//! Compiles the catalogues in `assets/locales`, the word lists in `assets/names` and the list of emoji into tables, so
//! that no process has to build one at its start, and tells the linker how to lay the binary out.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const FOLDER: &str = "assets/locales";
const WORD_LISTS: &str = "assets/names";
const CODE_ORDER: &str = "assets/code-order.ld";

fn main() -> Result<(), Box<dyn Error>> {
    write_emoji()?;
    write_word_lists()?;
    write_catalogue()?;
    lay_out_binary()
}

/// These save memory and time at each start. Not every linker or loader knows them, so each is tried first.
fn lay_out_binary() -> Result<(), Box<dyn Error>> {
    if env::var("PROFILE")? != "release" || env::var("CARGO_CFG_TARGET_OS")? != "linux" {
        return Ok(());
    }
    let order = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(CODE_ORDER);
    let mut arguments = vec![format!("-Wl,-T,{}", order.display())];
    // Packed relocations need glibc 2.36 where the program runs, which is known only when that is here.
    let runs_here = env::var("HOST")? == env::var("TARGET")? && env::var_os("RUSTC_LINKER").is_none();
    if runs_here {
        arguments.push("-Wl,-z,pack-relative-relocs".to_owned());
    }
    for argument in arguments {
        if works_for_an_empty_program(&argument, runs_here)? {
            println!("cargo:rustc-link-arg-bins={argument}");
        } else {
            println!("cargo:warning=the program will take more memory, since this system does not take {argument}");
        }
    }
    Ok(())
}

fn works_for_an_empty_program(link_argument: &str, runs_here: bool) -> Result<bool, Box<dyn Error>> {
    let program = Path::new(&env::var("OUT_DIR")?).join("empty");
    let source = program.with_extension("rs");
    fs::write(&source, "fn main() {}")?;
    let mut rustc = Command::new(env::var("RUSTC")?);
    rustc.arg(source).arg("-o").arg(&program).args(["--target", &env::var("TARGET")?]);
    rustc.args(env::var("CARGO_ENCODED_RUSTFLAGS")?.split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.arg(format!("-Clink-arg={link_argument}"));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    Ok(succeeds(&mut rustc) && (!runs_here || succeeds(&mut Command::new(program))))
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
    let mut all_texts = String::new();
    let mut span = |text: &str| {
        let start = all_texts.len();
        all_texts += text;
        format!("Span({start}, {})", all_texts.len())
    };
    for (key, texts) in &entries {
        let text = |language| texts.get(language).ok_or_else(|| format!("{key} has no {language} text"));
        let en = span(text("en")?);
        let zh = span(text("zh")?);
        let singular = match keys.binary_search(&&format!("{key}_one")) {
            Ok(index) => format!("Some(Key({index}))"),
            Err(_) => "None".to_owned(),
        };
        writeln!(table, "Entry {{ key: {}, en: {en}, zh: {zh}, singular: {singular} }},", span(key))?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("catalogue.txt"), all_texts)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("catalogue.rs"), format!("&[\n{table}]"))?)
}
