//! No number is cut in two or passed over: it may be the hour, the minutes or the day.

use std::ops::Range;

use super::line::{Line, Piece, Role};
use super::vocabulary::{AFTER_COUNT, NUMERALS};
use super::{Part, activities};
use crate::language::phrases::Phrases;

pub fn raise_doubts(line: &mut Line) {
    for piece in line.pieces.clone() {
        if let Some(number) = cut_number(line, &piece) {
            line.doubt(Part::Time, number);
        }
        let is_unread = match piece.role {
            Role::Leftover => holds_bare(line, &piece.all),
            Role::Activity => piece.all.clone().any(|at| is_loose_in_title(line, at, &piece.all)),
            _ => false,
        };
        if is_unread {
            line.doubt(Part::Time, piece.all);
        }
    }
}

/// The whole of a number such as `7:30` or `3/14`, if the piece ends inside it.
fn cut_number(line: &Line, piece: &Piece) -> Option<Range<usize>> {
    let is_digit = |at: usize| line.plain.get(at).is_some_and(char::is_ascii_digit);
    let is_joint = |at: usize| line.plain.get(at).is_some_and(|it| ":./".contains(*it));
    let is_part = |at: &usize| is_digit(*at) || *at > 0 && is_digit(at - 1) && is_joint(*at) && is_digit(at + 1);
    let start = (0..piece.all.end).rev().take_while(is_part).last()?;
    let last = (piece.all.end..).take_while(is_part).last()?;
    Some(start..last + 1)
}

/// The end of the digits that start here, unless they are a sum, a count or a part of a label such as `Q3`.
fn bare_end(line: &Line, at: usize, limit: usize) -> Option<usize> {
    static LEADS: Phrases = Phrases::new("for|$|£|€|¥|￥|#|under|of|人均|预算|第");
    let before = at.checked_sub(1).map_or(' ', |at| line.plain[at]);
    let end = (at..limit).take_while(|at| line.plain[*at].is_ascii_digit()).last()? + 1;
    let counts = LEADS.before(&line.plain, line.skip_back(at)).is_some()
        || AFTER_COUNT.after(&line.plain, line.skip(end)).is_some();
    (!before.is_ascii_alphanumeric() && !counts).then_some(end)
}

/// Whether the words hold a number that counts nothing.
pub fn holds_bare(line: &Line, words: &Range<usize>) -> bool {
    words.clone().any(|at| bare_end(line, at, words.end).is_some()) || line.is_all(words, &NUMERALS)
}

/// The numbers of "1:1", "5k run" and "2027 planning" belong to the title, but not that of "7 dinner".
fn is_loose_in_title(line: &Line, at: usize, title: &Range<usize>) -> bool {
    bare_end(line, at, title.end).is_some_and(|end| {
        let has_unit = end < title.end && line.plain[end].is_alphabetic();
        end - at < 4 && !has_unit && !(title.start..=at).any(|from| activities::is_kind_over(line, from, end))
    })
}
