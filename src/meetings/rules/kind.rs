//! The kinds of meeting: how long each lasts, and what it says about the hour.

use super::USUAL_MINUTES;
use crate::language::when::{any_of, is_word_start, plain};

const REMOTE: &str =
    "zoom|teams|google meet|hangouts|skype|facetime|webex|phone|online|http|电话|腾讯会议|飞书|钉钉|视频|语音|线上";
const KINDS: [(&str, u32); 4] = [
    ("hike|hiking|爬山|徒步", 240),
    ("dinner|supper|drinks|晚饭|晚餐|吃饭", 120),
    ("coffee|lunch|breakfast|meeting|review|咖啡|午饭|早饭|开会", 60),
    ("call|1:1|电话", 30),
];

/// The length that fits the kind. With no title, a remote place means a call.
pub fn usual_minutes(title: &str, place: &str) -> u32 {
    let holds = |text: &str, words| {
        let text: Vec<char> = text.chars().map(plain).collect();
        (0..text.len()).any(|at| is_word_start(&text, at) && any_of(&text[at..], words).is_some())
    };
    let by_title = KINDS.iter().find(|kind| holds(title, kind.0)).map(|kind| kind.1);
    by_title.unwrap_or(if holds(place, REMOTE) { 30 } else { USUAL_MINUTES })
}
