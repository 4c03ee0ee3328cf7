//! What a file's path says that its content does not.

use super::stamp::Date;

/// What WhatsApp and the WeChat tools put around the conversation's name.
const SURROUNDINGS: &[(&str, &str)] = &[
    ("WhatsApp Chat with ", ""),
    ("WhatsApp Chat - ", ""),
    ("WhatsApp-Chat mit ", ""),
    ("Chat de WhatsApp con ", ""),
    ("Conversa do WhatsApp com ", ""),
    ("Discussion WhatsApp avec ", ""),
    ("与", "的 WhatsApp 聊天"),
    ("與", "的 WhatsApp 對話"),
    ("与", "的聊天记录"),
];

/// The folder's name, and the file's without its extension.
fn parts(path: &str) -> (&str, &str) {
    let mut parts = path.rsplit(['/', '\\']);
    let name = parts.next().unwrap_or_default();
    (parts.next().unwrap_or_default(), name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

/// Profanity keeps one file a day, such as `2024_01_05.log`.
pub fn day(path: &str) -> Option<Date> {
    let stem = parts(path).1;
    let mut dates = stem.char_indices().filter_map(|(at, _)| Date::start_of(stem.split_at(at).1));
    dates.find(|(date, _)| matches!(date, Date::Known(_))).map(|(date, _)| date)
}

/// The conversation's name, and whether the path has a form that says so. If not, it is just what the file is called.
pub fn chat(path: &str) -> (String, bool) {
    let (folder, stem) = parts(path);
    let is_a_day = Date::start_of(stem).is_some_and(|(_, rest)| rest.is_empty());
    if is_a_day && folder.contains("_at_") {
        return (folder.replacen("_at_", "@", 1), true);
    }
    let name = if stem == "_chat" && !folder.is_empty() { folder } else { stem };
    // A second download of the same export.
    let is_copy = |(_, count): &(&str, &str)| count.strip_suffix(')').is_some_and(|it| it.parse::<u8>().is_ok());
    let name = name.rsplit_once('(').filter(is_copy).map_or(name, |(name, _)| name).trim();
    let inner = SURROUNDINGS.iter().find_map(|(before, after)| name.strip_prefix(before)?.strip_suffix(after));
    (inner.unwrap_or(name).trim().to_owned(), inner.is_some())
}
