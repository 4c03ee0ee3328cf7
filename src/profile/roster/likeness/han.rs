//! Finding the person in a name that is written in Chinese characters: `房东杜阿姨`, `志鹏 韩`, `远航贸易魏春燕`.

use std::cell::OnceCell;

use super::name::Name;
use super::words::{self, Word};
use crate::text::search::{Part, parts};

const LONGEST_HAN_WORD: usize = 3;

/// A name in Chinese characters.
#[derive(Debug)]
pub struct HanName {
    /// Empty if the text is not a person's name.
    pub surname: String,
    /// Empty in a form of address, such as 老王.
    pub rest: String,
    spellings: OnceCell<Vec<String>>,
}

impl HanName {
    fn new(surname: &str, rest: &str) -> Self {
        Self { surname: surname.into(), rest: rest.into(), spellings: OnceCell::new() }
    }

    /// A surname and a given name.
    fn full(text: &str) -> Option<Self> {
        let (surname, given) = words::split_surname(text)?;
        let is_name = (1..=2).contains(&given.chars().count()) && words::in_name(text).is_none();
        is_name.then(|| Self::new(surname, given))
    }

    fn surname(text: &str) -> Option<Self> {
        let surname = text.strip_prefix(['老', '小', '阿']).unwrap_or(text);
        words::is_surname(surname).then(|| Self::new(surname, ""))
    }

    pub fn is_full(&self) -> bool {
        !self.surname.is_empty() && !self.rest.is_empty()
    }

    pub fn text(&self) -> String {
        [self.surname.as_str(), &self.rest].concat()
    }

    /// In pinyin, the surname first. There are several where a character has two readings.
    pub fn spellings(&self) -> &[String] {
        self.spellings.get_or_init(|| spellings(&self.text()))
    }
}

pub fn spellings(han: &str) -> Vec<String> {
    let mut spellings = [String::new(), String::new()];
    for part in parts(han) {
        for (choice, spelling) in spellings.iter_mut().enumerate() {
            match &part {
                Part::Han(_, readings) => spelling.push_str(readings[choice]),
                Part::Word(word) => spelling.push_str(word),
            }
        }
    }
    let mut spellings = Vec::from(spellings);
    spellings.dedup();
    if spellings[0].contains('ü') {
        let typed = spellings[0].replace('ü', "v");
        spellings = spellings.iter().map(|spelling| spelling.replace('ü', "u")).chain([typed]).collect();
    }
    spellings
}

/// The longest known word at the end of a run of Han characters, and what stands before it.
fn split_ending(run: &str) -> Option<(&str, &str, Word)> {
    let starts = run.char_indices().rev().take(LONGEST_HAN_WORD).map(|(at, _)| run.split_at(at));
    starts.filter_map(|(before, ending)| Some((before, ending, words::in_name(ending)?))).last()
}

impl Name {
    /// Takes the runs of Han characters, once the other words are read.
    pub(super) fn take_han(&mut self, mut runs: Vec<String>) {
        runs.retain(|run| words::in_name(run) == Some(Word::Place) || !self.take_known(run));
        // A space inside a name, or the given name first, as an import leaves it.
        let is_one_name = runs.iter().map(|run| run.chars().count()).sum::<usize>() <= 4;
        if is_one_name && runs.len() > 1 && runs.iter().any(|run| run.chars().count() == 1 || words::is_surname(run)) {
            if !words::is_surname(&runs[0]) && runs.last().is_some_and(|last| words::is_surname(last)) {
                runs.rotate_right(1);
            }
            runs = vec![runs.concat()];
        }
        let mut others = Vec::new();
        for run in runs {
            let person = if self.han.is_none() { self.person_in(&run) } else { None };
            match person {
                Some(person) => self.han = Some(person),
                None => others.push(run),
            }
        }
        if self.han.is_none() && !others.is_empty() && self.words.len() < 2 {
            let run = others.remove(0);
            let ending = split_ending(&run).filter(|(before, ..)| !before.is_empty());
            self.is_business |= matches!(ending, Some((.., Word::Place)));
            let rest = match ending {
                Some((before, relative, Word::Relative)) => {
                    self.relative = Some(relative.into());
                    before.trim_end_matches('的')
                }
                _ => &run,
            };
            self.han = Some(HanName::new("", rest));
        }
        self.remarks.extend(others);
    }

    /// The person whom a run of Han characters names, with what stands around the name taken as it goes.
    fn person_in(&mut self, run: &str) -> Option<HanName> {
        let mut run = run;
        if let Some((before, ending, kind)) = split_ending(run) {
            let before = before.trim_end_matches('的');
            let is_title = matches!(kind, Word::Title | Word::Man | Word::Woman | Word::Relative | Word::Role);
            // 新 ends many given names, so it is a remark only after a whole one.
            let person = HanName::full(before).filter(|_| is_title || run.chars().count() > 3);
            let last = before.char_indices().last().filter(|_| is_title).map(|(at, _)| before.split_at(at).1);
            let addressed = || HanName::surname(before).filter(|_| is_title).or_else(|| HanName::surname(last?));
            if kind == Word::Place {
                return None;
            }
            let is_long = before.chars().count() > 4;
            if let Some(person) = person.or_else(|| if is_long { None } else { addressed() }) {
                self.take_known(ending);
                return Some(person);
            }
            if is_long && self.take_known(ending) {
                run = before;
            }
        }
        if let Some(person) = HanName::surname(run) {
            self.marks.extend(run.chars().next().filter(|first| matches!(first, '老' | '小')).map(String::from));
            return Some(person);
        }
        if let Some(person) = HanName::full(run) {
            return Some(person);
        }
        // A company or a trade, written straight before or after the name.
        let splits = run.char_indices().skip(2).map(|(at, _)| run.split_at(at));
        for (start, end) in splits.filter(|(_, end)| end.chars().count() > 1) {
            let fits = |name: &str, remark: &str| name.chars().count() > 2 || split_ending(remark).is_some();
            for (name, remark) in [(end, start), (start, end)] {
                if let Some(person) = HanName::surname(name).or_else(|| HanName::full(name))
                    && fits(name, remark)
                {
                    self.remarks.push(remark.into());
                    return Some(person);
                }
            }
        }
        None
    }
}
