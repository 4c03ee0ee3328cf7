//! The usual slips in TOML.

use super::{lone_backslash, lookalike, quoted_length};
use crate::i18n::Key;

/// The cause for a line that the parser refused, unless it has none of the usual slips.
pub fn in_toml(line: &str) -> Option<Key> {
    let line = line.trim();
    if line.starts_with("```") {
        return Some(key!("slip.fence"));
    }
    if line.starts_with("//") || line.starts_with(';') {
        return Some(key!("slip.toml_comment"));
    }
    // The signs of the syntax are those outside quotes and comments.
    let mut signs = String::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next().filter(|first| *first != '#') {
        let mut length = first.len_utf8();
        if matches!(first, '"' | '\'') {
            let Some(quoted) = quoted_length(rest) else { return Some(key!("slip.open_quote")) };
            length = quoted;
            if first == '"' && lone_backslash(rest.split_at(length).0, "btnfr\"\\").is_some() {
                return Some(key!("slip.backslash"));
            }
        } else if let Some(cause) = lookalike(first) {
            return Some(cause);
        }
        signs.push(if first == '\'' { '"' } else { first });
        rest = rest.split_at(length).1;
    }
    if signs.matches(['[', '{']).count() > signs.matches([']', '}']).count() {
        return Some(key!("slip.open_bracket"));
    }
    let Some((_, value)) = signs.split_once('=') else { return signs.contains(':').then_some(key!("slip.toml_colon")) };
    let value = value.trim();
    let is_bare = |item: &str| !item.contains('"') && format!("a = {item}").parse::<::toml::Table>().is_err();
    if value.is_empty() {
        Some(if rest.len() > 1 && !rest.starts_with("# ") { key!("slip.no_quotes") } else { key!("slip.no_value") })
    } else if value.contains("//") && value.starts_with('"') || value.ends_with([';', ',']) {
        Some(key!("slip.toml_comment"))
    } else if ["true", "false", "yes", "no", "on", "off"].contains(&&*value.to_ascii_lowercase()) {
        is_bare(value).then_some(key!("slip.toml_truth"))
    } else if value.starts_with('[') && value.replace(' ', "").contains("\"\"") {
        Some(key!("slip.no_comma"))
    } else {
        let mut items = value.trim_matches(['[', ']']).split(',').map(str::trim).filter(|item| !item.is_empty());
        items.any(is_bare).then_some(key!("slip.no_quotes"))
    }
}
