//! Breaking text into rows, by Unicode's line-breaking rules and in linear time.

use unicode_linebreak::{BreakClass, break_property, linebreaks};

use super::clusters;

/// The rows of `text` at a width of `cells`. There is always at least one.
///
/// The rows joined equal the text, apart from each `\n`. Spaces at a break hang past the end of their row. A word
/// is split only when it is longer than a row, and a character wider than a row gets one to itself.
pub fn wrap(text: &str, cells: usize) -> Vec<&str> {
    let mut rows = Vec::new();
    for line in text.split('\n') {
        // No character has more cells than bytes.
        if line.len() <= cells {
            rows.push(line);
        } else {
            wrap_line(line, cells, &mut rows);
        }
    }
    rows
}

/// A place between two clusters, measured from the start of the line.
#[derive(Clone, Copy, Default)]
struct Boundary {
    offset: usize,
    column: usize,
}

fn wrap_line<'a>(line: &'a str, cells: usize, rows: &mut Vec<&'a str>) {
    let mut opportunities = linebreaks(line).map(|(offset, _)| offset).peekable();
    let [mut row_start, mut between_words, mut inside_word] = [Boundary::default(); 3];
    let mut column = 0;
    let mut after_opening = false;
    let mut after_at_sign = false;
    for cluster in clusters(line) {
        let here = Boundary { offset: cluster.offset, column };
        column += cluster.cells;
        if cluster.text == " " {
            after_at_sign = false;
            continue;
        }
        let class = cluster.text.chars().next().map(|first| break_property(first.into()));
        while opportunities.next_if(|&offset| offset < here.offset).is_some() {}
        if opportunities.peek() == Some(&here.offset) && !after_at_sign {
            between_words = here;
        } else if !after_opening
            && !after_at_sign
            && !class.is_some_and(is_closing)
            && !cluster.text.starts_with(['”', '’'])
        {
            inside_word = here;
        }
        after_opening = class == Some(BreakClass::OpenPunctuation) || cluster.text.starts_with(['“', '‘']);
        // Unicode would part a mention from its Chinese name.
        after_at_sign = matches!(cluster.text, "@" | "＠");
        while column - row_start.column > cells {
            let best_first = [between_words, inside_word, here];
            let Some(end) = best_first.into_iter().find(|place| place.column > row_start.column) else { break };
            rows.extend(line.get(row_start.offset..end.offset));
            row_start = end;
        }
    }
    rows.extend(line.get(row_start.offset..));
}

fn is_closing(class: BreakClass) -> bool {
    use BreakClass::{CloseParenthesis, ClosePunctuation, Exclamation, InfixSeparator, NonStarter};
    matches!(class, ClosePunctuation | CloseParenthesis | Exclamation | InfixSeparator | NonStarter)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::samples::{awkward_text, seeded};

    #[test]
    fn words_stay_whole_and_han_breaks_anywhere() {
        assert_eq!(wrap("see you  tomorrow", 8), ["see you  ", "tomorrow"]);
        assert_eq!(wrap("我们用Rust写程序", 8), ["我们用", "Rust写程", "序"]);
        assert_eq!(wrap("a abcdefghij", 4), ["a ", "abcd", "efgh", "ij"]);
    }

    #[test]
    fn punctuation_stays_with_its_text() {
        assert_eq!(wrap("后天下午，有空。", 8), ["后天下", "午，有", "空。"]);
        assert_eq!(wrap("他说了「好」", 8), ["他说了", "「好」"]);
        assert_eq!(wrap("请问一@老王吧", 8), ["请问一", "@老王吧"]);
        assert_eq!(wrap("abcdefgh，好", 8), ["abcdefg", "h，好"]);
    }

    #[test]
    fn empty_lines_and_tiny_widths_keep_everything() {
        assert_eq!(wrap("", 5), [""]);
        assert_eq!(wrap("a\n\nb\n", 5), ["a", "", "b", ""]);
        assert_eq!(wrap("老a👨‍👩‍👧", 0), ["老", "a", "👨‍👩‍👧"]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn rows_fit_and_hold_every_cluster(text in awkward_text(), cells in 0..24_usize) {
            let rows = wrap(&text, cells);
            let whole: Vec<_> = text.split('\n').flat_map(clusters).map(|cluster| cluster.text).collect();
            let wrapped: Vec<_> = rows.iter().copied().flat_map(clusters).map(|cluster| cluster.text).collect();
            prop_assert_eq!(wrapped, whole);
            for row in rows {
                let drawn: Vec<_> = clusters(row.trim_end_matches(' ')).filter(|cluster| cluster.cells > 0).collect();
                prop_assert!(drawn.len() <= 1 || drawn.iter().map(|cluster| cluster.cells).sum::<usize>() <= cells);
            }
        }

        #[test]
        fn no_row_starts_with_a_closing_mark(text in "(「?([天地人]|[a-z]{1,12})」?[，。]?){1,20}", cells in 8..24_usize) {
            for row in wrap(&text, cells) {
                prop_assert!(!row.starts_with(['，', '。', '」']) && !row.ends_with('「'), "{row}");
            }
        }
    }
}
