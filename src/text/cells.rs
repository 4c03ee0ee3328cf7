//! Measuring and cutting in terminal cells, by the same rules as ratatui's buffer.

use std::borrow::Cow;
use std::iter;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::is_han;

/// What a reader sees as one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster<'a> {
    /// Where it starts in the text, in bytes.
    pub offset: usize,
    pub text: &'a str,
    /// Zero for controls, which are never drawn.
    pub cells: usize,
}

/// The grapheme clusters of `text`, with their widths.
pub fn clusters(text: &str) -> impl Iterator<Item = Cluster<'_>> {
    let mut rest = text;
    iter::from_fn(move || {
        let offset = text.len() - rest.len();
        let (length, cells) = first_cluster(rest)?;
        let (cluster, after) = rest.split_at(length);
        rest = after;
        Some(Cluster { offset, text: cluster, cells })
    })
}

/// The first cluster's bytes and cells. English and Chinese skip the Unicode tables.
fn first_cluster(text: &str) -> Option<(usize, usize)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    if let Some(cells) = plain_width(first)
        && characters.next().is_none_or(|next| plain_width(next).is_some())
    {
        return Some((first.len_utf8(), cells));
    }
    let cluster = text.graphemes(true).next()?;
    Some((cluster.len(), if cluster.contains(char::is_control) { 0 } else { cluster.width() }))
}

/// The width of a character that never joins another of its kind.
fn plain_width(character: char) -> Option<usize> {
    match character {
        ' '..='~' | '…' => Some(1),
        '、' | '。' | '！'..='～' => Some(2),
        _ => is_han(character).then_some(2),
    }
}

/// The cells that `text` takes on one row.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        return text.bytes().filter(|byte| !byte.is_ascii_control()).count();
    }
    clusters(text).map(|cluster| cluster.cells).sum()
}

/// `text` if it fits in `cells`, otherwise as much as fits before an ellipsis. Reads no further than the cut.
pub fn cut(text: &str, cells: usize) -> Cow<'_, str> {
    let mut used = 0;
    let mut kept = 0;
    for cluster in clusters(text) {
        if used < cells {
            kept = cluster.offset;
        }
        used += cluster.cells;
        if used > cells {
            return if cells == 0 { Cow::Borrowed("") } else { Cow::Owned([text.split_at(kept).0, "…"].concat()) };
        }
    }
    Cow::Borrowed(text)
}

/// Like [`cut`], but keeps the end too, which in a file's name says what it is.
pub fn cut_middle(text: &str, cells: usize) -> Cow<'_, str> {
    let mut rest = width(text);
    if rest <= cells {
        return Cow::Borrowed(text);
    }
    let mut tail_start = 0;
    for cluster in clusters(text) {
        if rest <= cells / 2 {
            break;
        }
        rest -= cluster.cells;
        tail_start = cluster.offset + cluster.text.len();
    }
    let (head, tail) = text.split_at(tail_start);
    Cow::Owned([&cut(head, cells - rest), tail].concat())
}

/// `text`, cut or padded with spaces to exactly `cells`.
pub fn pad(text: &str, cells: usize) -> String {
    let mut padded = cut(text, cells).into_owned();
    padded.extend(iter::repeat_n(' ', cells.saturating_sub(width(&padded))));
    padded
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::samples::{awkward_text, seeded};

    #[test]
    fn cutting_never_splits_a_character() {
        assert_eq!(cut("体检预约", 8), "体检预约");
        assert_eq!(cut("体检预约", 7), "体检预…");
        assert_eq!(cut("体检预约", 6), "体检…");
        assert_eq!(cut("👨‍👩‍👧👨‍👩‍👧", 3), "👨‍👩‍👧…");
        assert_eq!(cut("ab", 1), "…");
        assert_eq!(cut("ab", 0), "");
        assert_eq!(cut_middle("体检预约单.pdf", 10), "体检….pdf");
        assert_eq!(pad("体检预约", 6), "体检… ");
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_fast_paths_agree_with_the_unicode_tables(text in awkward_text()) {
            let expected: Vec<_> = text.graphemes(true).collect();
            prop_assert_eq!(&clusters(&text).map(|cluster| cluster.text).collect::<Vec<_>>(), &expected);
            let drawn = expected.iter().filter(|cluster| !cluster.contains(char::is_control));
            prop_assert_eq!(width(&text), drawn.map(|cluster| cluster.width()).sum::<usize>());
        }

        #[test]
        fn cut_text_fits_and_padded_text_fills(text in awkward_text(), cells in 0..40_usize) {
            let short = cut(&text, cells);
            prop_assert!(width(&short) <= cells);
            prop_assert!(text.starts_with(short.trim_end_matches('…')));
            prop_assert_eq!(short == text, width(&text) <= cells);
            prop_assert_eq!(width(&pad(&text, cells)), cells);
        }
    }
}
