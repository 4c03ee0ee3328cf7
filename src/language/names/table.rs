//! Word lists that are read in place: `build.rs` compiles each into an automaton, which takes no heap and no time to load.

use std::sync::LazyLock;

use fst::raw::{Fst, Output};

/// Words, each with the number that starts its line in `assets/names`, or 0.
pub struct Table(LazyLock<Option<Fst<&'static [u8]>>>);

macro_rules! table {
    ($name:literal) => {
        $crate::language::names::table::Table::new(|| {
            let bytes: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".fst"));
            fst::raw::Fst::new(bytes).inspect_err(|error| tracing::error!(%error, "cannot read a word list")).ok()
        })
    };
}
pub(super) use table;

impl Table {
    pub const fn new(open: fn() -> Option<Fst<&'static [u8]>>) -> Self {
        Self(LazyLock::new(open))
    }

    pub fn get(&self, word: &str) -> Option<u8> {
        self.0.as_ref()?.get(word)?.value().try_into().ok()
    }

    pub fn has(&self, word: &str) -> bool {
        self.get(word).is_some()
    }

    /// The words that the characters start with: the length of each in characters, and its number.
    pub fn starting(&self, characters: &[char]) -> Vec<(usize, u8)> {
        let mut found = Vec::new();
        let Some(words) = &*self.0 else { return found };
        let mut node = words.root();
        let mut output = Output::zero();
        for (index, character) in characters.iter().enumerate() {
            for byte in character.encode_utf8(&mut [0; 4]).bytes() {
                let Some(step) = node.find_input(byte).map(|step| node.transition(step)) else { return found };
                output = output.cat(step.out);
                node = words.node(step.addr);
            }
            if node.is_final() {
                found.push((index + 1, output.cat(node.final_output()).value().try_into().unwrap_or(u8::MAX)));
            }
        }
        found
    }
}
