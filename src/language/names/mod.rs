//! Finds people's names in Chinese and English chat. A wrong name costs more than a missed one.
//!
//! The word lists are in `assets/names`, and `docs/accuracy.md` says how well they do.

mod chinese;
mod english;
mod quote;
mod shapes;
mod short_forms;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;

use chinese::Chinese;
use english::English;
pub use quote::{pieces, quote};
pub use shapes::by_shape;
pub use short_forms::ShortForm;

use crate::text;

/// Loads what a language needs when it first meets that language. Chinese takes tens of megabytes.
#[derive(Default)]
pub struct Detector {
    chinese: OnceCell<Chinese>,
    english: OnceCell<English>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mention<'a> {
    pub name: &'a str,
    /// Its bytes in the text.
    pub at: Range<usize>,
}

impl Detector {
    /// Every mention, in order.
    pub fn find<'a>(&self, words: &'a str) -> Vec<Mention<'a>> {
        let mut found = self.english.get_or_init(English::load).find(words);
        if words.contains(text::is_han) {
            found.extend(self.chinese.get_or_init(Chinese::load).find(words));
        }
        found.sort_by_key(|at| at.start);
        found.into_iter().filter_map(|at| Some(Mention { name: words.get(at.clone())?, at })).collect()
    }
}

type Words = HashSet<&'static str>;

/// Words apart by white space, after any lines of comment.
fn list(file: &'static str) -> Words {
    file.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn check(cases: &[(&str, &[&str])]) {
        let detector = Detector::default();
        for (line, names) in cases {
            assert_eq!(detector.find(line).iter().map(|it| it.name).collect::<Vec<_>>(), *names, "{line}");
        }
    }

    #[test]
    fn each_chinese_form_of_name_is_found_without_its_neighbours() {
        check(&[
            ("李丽去找老赵，小敏问王总和张医生", &["李丽", "老赵", "小敏", "王总", "张医生"]),
            ("推荐李丽医生，叫上Kevin和陈志强", &["李丽", "Kevin", "陈志强"]),
            ("周五很高兴，老板马上去江苏买白菜，小心黄瓜", &[]),
        ]);
    }

    #[test]
    fn english_names_are_told_from_words_places_and_addresses() {
        check(&[
            ("Ask Sarah Connor's brother, or kevin, or Dr. Okafor", &["Sarah Connor", "kevin", "Dr. Okafor"]),
            ("Sarah\u{a0}Connor", &["Sarah\u{a0}Connor"]),
            ("Will you mark the bill? I told Mark on Friday", &["Mark"]),
            ("Meet at George Street in May, mail emma@example.org or see https://example.org/emma", &[]),
        ]);
    }

    #[test]
    fn english_text_loads_no_chinese_dictionary() {
        let detector = Detector::default();
        assert_eq!(detector.find("Emma is here").len(), 1);
        assert!(detector.chinese.get().is_none());
    }

    #[test]
    fn mentions_never_overlap_and_each_quote_holds_its_name() {
        let detector = Detector::default();
        let words = "(李|丽|老|小|王|总|医生|欧阳|Emma|Dr|Mark|'s|İ|😀|\u{301}| |\\.|\n){0,40}";
        let checked = proptest::test_runner::TestRunner::deterministic().run(&words, |words| {
            let found = detector.find(&words);
            prop_assert!(found.windows(2).all(|pair| pair[0].at.end <= pair[1].at.start));
            prop_assert!(found.iter().all(|mention| quote(&words, mention).contains(mention.name)));
            Ok(())
        });
        checked.unwrap();
    }
}
