//! What QQ's message manager writes around the messages of its text export.

use super::layout::Row;

const CHAT: &str = "消息对象:";
const GROUP_OF_CHATS: &str = "消息分组:";
/// The accounts from which QQ itself writes.
const SYSTEM: [&str; 2] = ["(10000)", "(1000000)"];

fn is_rule(line: &str) -> bool {
    line.len() > 20 && line.trim_end().bytes().all(|byte| byte == b'=')
}

/// The name of the chat that starts here.
pub fn chat(row: Row<'_>) -> Option<&str> {
    row.line.strip_prefix(CHAT).filter(|_| is_rule(row.above))
}

/// Whether the line is part of the box above a chat.
pub fn is_heading(row: Row) -> bool {
    let is_label = |line: &str| line.starts_with(CHAT) || line.starts_with(GROUP_OF_CHATS);
    if is_label(row.line) {
        return is_rule(row.above);
    }
    (is_label(row.above) || is_label(row.below)) && is_rule(row.line)
}

/// `name(12345)` or `name<mail>`.
pub fn is_account(speaker: &str) -> bool {
    let number = speaker.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    number.is_some_and(|(_, number)| number.len() >= 5 && number.bytes().all(|it| it.is_ascii_digit()))
        || speaker.ends_with('>') && speaker.contains('<') && speaker.contains('@')
}

pub fn is_system(speaker: &str) -> bool {
    SYSTEM.iter().any(|number| speaker.ends_with(number))
}
