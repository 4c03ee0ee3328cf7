//! The names of files in a message.

use crate::text;

const ENDINGS: &[&str] = &[
    "7z", "csv", "doc", "docx", "dwg", "epub", "fig", "gif", "gz", "heic", "ics", "ipynb", "jpeg", "jpg", "json",
    "key", "log", "md", "mov", "mp3", "mp4", "numbers", "odt", "pages", "pdf", "png", "ppt", "pptx", "psd", "py",
    "rar", "rs", "sh", "sketch", "sql", "svg", "tar", "toml", "txt", "wps", "xls", "xlsx", "xml", "yaml", "yml", "zip",
];

/// Each as what stands before the dot, and the ending. Chinese has no spaces, so the first may begin too early.
pub fn file_names(words: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_in_a_name = |it: char| it.is_alphanumeric() || "_-".contains(it);
    words.match_indices('.').filter_map(move |(at, _)| {
        let before = words.get(..at)?;
        let after = words.get(at + 1..)?;
        let ending = after.split(|it: char| !it.is_alphanumeric() || text::is_han(it)).next()?;
        let stem = before.rsplit(|it| !is_in_a_name(it) && it != '.').next().filter(|stem| !stem.is_empty())?;
        ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)).then_some((stem, ending))
    })
}
