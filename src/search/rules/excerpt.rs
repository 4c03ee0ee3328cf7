//! The part of a text that shows why it was found.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Terms;
use crate::text::{cut, inert_line, width};

const CELLS: usize = 160;
/// Little enough that a narrow list still shows the first match.
const CELLS_BEFORE: usize = 24;

/// One inert line from where the matches are thickest, and the bytes of it that match.
pub fn excerpt(text: &str, terms: &Terms) -> (String, Vec<Range<usize>>) {
    let line = inert_line(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned();
    let marks = terms.marks(&line);
    let marked_from = |first: &usize| -> usize {
        let near = marks[*first..].iter().take_while(|mark| mark.start < marks[*first].start + CELLS - CELLS_BEFORE);
        near.map(ExactSizeIterator::len).sum()
    };
    let first = (0..marks.len()).rev().max_by_key(marked_from).map_or(0, |first| marks[first].start);
    let before = line.split_at(first).0;
    let mut cells = 0;
    let fits = |(_, cluster): &(usize, &str)| {
        cells += width(cluster);
        cells <= CELLS_BEFORE
    };
    // By word, so that the line does not open with the end of one.
    let start = before.split_word_bound_indices().rev().take_while(fits).last().map_or(first, |(start, _)| start);
    let rest = line.split_at(start).1.trim_start();
    let excerpt = format!("{}{}", if start > 0 { "…" } else { "" }, cut(rest, CELLS));
    let marks = terms.marks(&excerpt);
    (excerpt, marks)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::samples::{awkward_text, seeded};

    fn marked(text: &str, query: &str) -> Vec<String> {
        let (line, marks) = excerpt(text, &Terms::new(query));
        marks.into_iter().map(|mark| line.get(mark).unwrap().to_owned()).collect()
    }

    #[test]
    fn the_match_is_shown_however_far_in_it_is() {
        let text = format!("{}\n去 Ｃａｆé 拿体检报告{}", "word ".repeat(500), "。".repeat(500));
        assert_eq!(marked(&text, "体检报告 cafe"), ["Ｃａｆé", "体检报告"]);
        assert!(excerpt(&text, &Terms::new("cafe")).0.starts_with("…word "));
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn an_excerpt_is_inert_and_its_marks_are_whole_characters(text in awkward_text(), query in awkward_text()) {
            for query in [&query, &text] {
                let (line, marks) = excerpt(&text, &Terms::new(query));
                prop_assert!(!line.contains(char::is_control));
                prop_assert!(marks.into_iter().all(|mark| line.get(mark).is_some()));
            }
        }
    }
}
