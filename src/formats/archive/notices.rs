//! Telling what people said from what WhatsApp, WeChat and Profanity put in its place.

use super::Format;
use super::stamp::is_blank;

const LEFT_TO_RIGHT: char = '\u{200e}';
pub const EDITED: &str = "<This message was edited>";
/// Android's `<Media omitted>` has one of these in it.
const OMITTED: &[&str] = &[
    "omit",
    "omis",
    "omess",
    "ocult",
    "ausgeschlossen",
    "weggelaten",
    "медиа",
    "медіа",
    "省略",
    "忽略",
    "略去",
    "メディア",
    "미디어",
    "edya dahil",
    "pominięto",
    "uteslutits",
    "udeladt",
    "utelatt",
    "jätetty pois",
    "vynechán",
    "tidak disertakan",
    "استبعاد الوسائط",
    "המדיה לא נכללה",
    "मीडिया के बिना",
];
const WHATSAPP_NOTICES: &[&str] = &[
    "This message was deleted",
    "You deleted this message",
    "Missed voice call",
    "Missed video call",
    "image omitted",
    "video omitted",
    "audio omitted",
    "sticker omitted",
    "GIF omitted",
    "null",
    "这条消息已删除",
    "这条消息已被删除",
];
const WECHAT_STAND_INS: &str = "图片 圖片 语音 語音 视频 影片 小视频 表情 表情包 动画表情 動態貼圖 文件 音乐分享 语音通话 视频通话 \
                                Photo Image Voice Audio Video Sticker File";

/// The part of a message that is worth finding again, which may be nothing.
pub fn words_in(text: &str, format: Format) -> &str {
    match format {
        Format::WhatsApp => in_whatsapp(text.trim()),
        Format::WeChat | Format::Qq | Format::Table => in_wechat(text.trim()),
        Format::Profanity if text.trim().eq_ignore_ascii_case("[redacted]") => "",
        _ => text,
    }
}

fn in_whatsapp(text: &str) -> &str {
    // iOS marks its own words. Those with a colon name a file, a place or a poll.
    let is_marked = text.starts_with(LEFT_TO_RIGHT) && !text.contains([':', '：', '@', '\n']);
    let text = text.trim_matches(is_blank);
    let text = text.strip_suffix(EDITED).unwrap_or(text);
    let (first, caption) = text.split_once('\n').unwrap_or((text, ""));
    let bracketed = first.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
    match bracketed {
        Some(inside) if OMITTED.iter().any(|word| inside.contains(word)) => caption,
        _ if is_marked || WHATSAPP_NOTICES.contains(&text.trim_end_matches(['.', '。'])) => "",
        _ => text.strip_suffix("document omitted").unwrap_or(text),
    }
}

fn in_wechat(text: &str) -> &str {
    if text.starts_with("<msg>") || (text.starts_with("<?xml") && text.contains("<msg>")) {
        // A file, a link or a reply has a title. A picture has only keys and sizes.
        let title = text.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>"));
        return title.map_or("", |(title, _)| title.trim_start_matches("<![CDATA[").trim_end_matches("]]>"));
    }
    let bracketed = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).filter(|it| !it.contains(']'));
    let is_stand_in = bracketed.is_some_and(|inside| {
        inside.starts_with("图片:") || WECHAT_STAND_INS.split_whitespace().any(|word| word == inside)
    });
    if is_stand_in { "" } else { text }
}

/// For a line that has a time and no speaker.
pub fn is_wechat_notice(line: &str) -> bool {
    ["撤回了一条消息", "拍了拍", "加入了群聊", "recalled a message"].iter().any(|words| line.contains(words))
}

/// WeChat copies this between the messages, with no stamp.
pub fn is_recall(line: &str) -> bool {
    let line = line.trim();
    let names_someone = line.starts_with(['"', '“', '你']) || line.starts_with("You ");
    names_someone && (line.ends_with("撤回了一条消息") || line.ends_with("recalled a message"))
}
