//! Finding web and mail links in running text, which in Chinese has no spaces to end them.

use std::ops::Range;

use url::Url;

/// No other kind of link is ever opened, since a scheme can start any program.
const SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];
/// Browsers and command lines refuse much more than this many bytes.
const LONGEST: usize = 8_000;

/// Each link's place in `text`, and where it leads, in ASCII so that a look-alike host shows as what it is.
pub fn links(text: &str) -> Vec<(Range<usize>, Url)> {
    let mut found = Vec::new();
    let mut next = 0;
    let mut in_word = false;
    for (start, character) in text.char_indices() {
        let follows_a_letter = in_word;
        in_word = character.is_ascii_alphabetic();
        let rest = text.split_at(start).1;
        if start < next || follows_a_letter || !has_scheme(rest) {
            continue;
        }
        let link = rest.split_at(length(rest)).0.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '(', '[']);
        next = start + link.len();
        if link.len() <= LONGEST
            && let Ok(url) = Url::parse(link)
            && (url.has_host() || url.path().contains('@'))
        {
            found.push((start..next, url));
        }
    }
    found
}

fn has_scheme(text: &str) -> bool {
    SCHEMES.iter().any(|scheme| text.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)))
}

/// How many bytes belong to the link that `text` starts with.
fn length(text: &str) -> usize {
    let mut brackets = 0_usize;
    let mut previous = ' ';
    let mut in_wide_part = false;
    for (at, character) in text.char_indices() {
        let belongs = match character {
            '(' | '[' => {
                brackets += 1;
                true
            }
            ')' | ']' => brackets.checked_sub(1).map(|left| brackets = left).is_some(),
            '<' | '>' | '"' | '`' | '|' | '\\' => false,
            ',' | ';' => !has_scheme(text.split_at(at + 1).1),
            '/' | '?' | '&' | '#' | '.' => {
                in_wide_part = false;
                true
            }
            '!'..='~' => true,
            // Han may make up a part, as in /wiki/北京. Straight after Latin letters it is the sentence going on.
            '\u{2E80}'.. if character.is_alphanumeric() => {
                in_wide_part |= "/=#_-+(".contains(previous);
                in_wide_part
            }
            _ => character.is_alphanumeric(),
        };
        if !belongs {
            return at;
        }
        previous = character;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(text: &str) -> Vec<&str> {
        links(text).into_iter().filter_map(|(place, _)| text.get(place)).collect()
    }

    #[test]
    fn a_link_ends_where_the_sentence_goes_on() {
        for (before, link, after) in [
            ("看", "https://a.example/x?q=1", "就知道"),
            ("（", "https://a.example/wiki/北京2008年", "）。"),
            ("见：", "HTTP://a.example", "，谢谢"),
            ("(see ", "https://a.example/Rust_(language)", ")."),
            ("[docs](", "http://[::1]:8080/a", ")"),
            ("<", "mailto:li@a.example", ">"),
            ("**", "https://a.example/café", "**!"),
            ("“", "https://a.example/a", "”"),
        ] {
            assert_eq!(written(&format!("{before}{link}{after}")), [link]);
        }
        assert_eq!(written("http://a.example,http://b.example"), ["http://a.example", "http://b.example"]);
    }

    #[test]
    fn nothing_else_is_a_link() {
        assert!(written("file:///a javascript:a() ssh://a xhttp://a https:// mailto: mailto:nobody").is_empty());
    }
}
