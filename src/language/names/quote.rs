//! The words around a mention.

use unicode_segmentation::UnicodeSegmentation;

use super::Mention;
use crate::text;

const CELLS_EACH_SIDE: usize = 36;

/// One line, with an ellipsis where it was cut.
pub fn quote(words: &str, mention: &Mention) -> String {
    let before = words.get(..mention.at.start);
    let after = words.get(mention.at.end..);
    let mut before = nearest(before.unwrap_or_default().graphemes(true).rev());
    before.reverse();
    let quote = [before, vec![mention.name], nearest(after.unwrap_or_default().graphemes(true))].concat().concat();
    quote.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn nearest<'a>(clusters: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut kept = Vec::new();
    let mut cells = 0;
    for cluster in clusters {
        cells += text::width(cluster).max(1);
        if cells > CELLS_EACH_SIDE {
            kept.push("…");
            break;
        }
        kept.push(cluster);
    }
    kept
}

/// The quote in pieces, each with whether it is the name, in any case.
pub fn pieces<'a>(quote: &'a str, name: &str) -> Vec<(&'a str, bool)> {
    let mut pieces = Vec::new();
    let mut from = 0;
    for (start, found) in quote.to_ascii_lowercase().match_indices(&name.to_ascii_lowercase()) {
        pieces.extend([(from..start, false), (start..start + found.len(), true)]);
        from = start + found.len();
    }
    pieces.push((from..quote.len(), false));
    pieces.into_iter().filter_map(|(at, is_name)| Some((quote.get(at)?, is_name))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_is_marked_in_any_case() {
        let expected = [("问", false), ("emma", true), (" or ", false), ("EMMA", true), ("!", false)];
        assert_eq!(pieces("问emma or EMMA!", "Emma"), expected);
    }
}
