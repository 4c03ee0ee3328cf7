//! Whether words that no list knows are shaped like a name, or like something that is done or said.

use std::ops::Range;

use super::venues::{ENDINGS, KNOWN, is_evident};
use crate::language::phrases::Phrases;
use crate::meetings::rules::sentence::activities;
use crate::meetings::rules::sentence::line::Line;
use crate::text::is_han;

/// Characters that are mostly verbs. Few names of places open with one, and nearly all activities hold one.
const VERBS: &str = "吃喝聊谈聚打看玩逛唱爬踢跑骑练听买卖签做拍撸涮搓泡遛走转待坐过挑选取拿送接搬换修剪洗办交领读改学教讲说问\
    查验量晒吹摘赏抓摆搞弄提放开带穿记备订付结报试考测检诊治拔补扫拜祭献捐租借还退寄收发装拆搭种浇喂钓捞划游滑跳蹦\
    演排录画写印染烫按蒸烤煮炒包庆祝贺迎陪探访参观议论审评述训培答辩投招聘面应处理解决商讨汇总统整清盘点核算审批\
    巡视察研调采集购销推介展示预准别请叫喊等找约见碰停驾乘赶追避躲睡休歇醒熬加值守护养疗减健锻散叙念祈许求烧";
/// The last character of a dish or of a matter.
const NOT_NAMES: &str =
    "鱼虾蟹肉面粉饭锅汤鸡鸭菜串酒茶饼糕辣事息题装会宴餐局单票费制版课赛片案表书车卡证照钱样定的乐快心油";
/// Words of which remarks are made, and names seldom.
static REMARKS: Phrases = Phrases::new(
    "bring|bringing|wear|remember|note|check|confirm|confirmed|call|text|send|tell|ask|pay|paying|buy|split|share|drive|\
     leave|keep|start|finish|celebrate|discuss|talk|think|hope|sorry|excited|see|let|take|pick|order|dress|reserve|\
     reserved|booked|booking|reservation|rsvp|byob|byo|fyi|btw|imo|idk|omg|haha|yay|woo|yes|yeah|yep|sure|cool|great|\
     important|optional|tentative|mandatory|formal|smart|black tie|surprise|secret|private|usual|overdue|sharp|prompt|\
     latest|short|easy|chill|low key|lowkey|news|stuff|things|thing|gift|gifts|cash|tickets|dutch|treat|shout|round|\
     weather|rain|permitting|project|plan|plans|roadmap|launch|update|updates|proposal|contract|report|deck|slides|\
     agenda|notes|feedback|strategy|hiring|promotion|job|career|wedding|trip|farewell|goodbye|celebration|business|\
     personal|doubles|singles|rematch|pace|miles|takeout|takeaway|delivery|potluck|omakase|buffet|menu|\
     老样子|照旧|准时|务必|重要|紧急|正装|便装|自驾|地铁|风雨|项目|两家|单身|惊喜|保密|低调|随便|简单",
);

fn is_verb(line: &Line, at: usize) -> bool {
    VERBS.contains(line.plain[at])
}

pub fn opens_with_verb(line: &Line, words: &Range<usize>) -> bool {
    is_verb(line, words.start)
}

pub fn is_remark(line: &Line, words: &Range<usize>) -> bool {
    line.holds(words, &REMARKS)
}

/// Whether nothing in a few unknown words suggests a deed, a dish or a remark.
pub fn is_name(line: &Line, words: &Range<usize>) -> bool {
    let last = line.plain[words.end - 1];
    if is_remark(line, words) {
        false
    } else if is_han(last) {
        (2..=6).contains(&words.len()) && !NOT_NAMES.contains(last) && !words.clone().any(|at| is_verb(line, at))
    } else {
        let text = line.words(words.clone()).to_lowercase();
        let is_inflected =
            |word: &str| word.len() > 4 && ["ing", "ed", "ly", "ish"].iter().any(|it| word.ends_with(it));
        text.len() > 3
            && text.split(' ').count() <= 3
            && !text.split(' ').any(is_inflected)
            && !text.contains(char::is_numeric)
    }
}

/// Whether Chinese words after 在, which do not end as a venue does, may go on into what is done there.
pub fn may_hold_activity(line: &Line, words: &Range<usize>) -> bool {
    let Range { start, end } = *words;
    let venue_end = (start + 2..end).rfind(|at| is_evident(line, &(start..*at)));
    match venue_end {
        // 烤肉季 has one more character, but 公园写生 a whole word.
        Some(venue_end) => {
            end - venue_end > 1 || is_verb(line, venue_end) || activities::is_plain_verb(line, venue_end - 1)
        }
        None => words.len() > 6 || (start + 2..end).any(|at| is_verb(line, at) || activities::is_plain_verb(line, at)),
    }
}

/// Whether the last character of a place may as well open the verb after it, as in 中心座谈 and 公司闲聊.
pub fn may_end_in_verb(line: &Line, words: &Range<usize>) -> bool {
    static CLOSING: Phrases = Phrases::new("谈|练|试");
    let Range { start, end } = *words;
    let is_short_verb = activities::plain_verb_end(line, end) == Some(end + 1);
    let is_whole_without = words.len() > 2 && is_evident(line, &(start..end - 1));
    let closes_words = CLOSING.after(&line.plain, end).is_some();
    if is_evident(line, words) {
        is_short_verb && is_whole_without && closes_words && is_whole_apart(line, words)
    } else {
        is_short_verb && (closes_words || is_whole_without && !activities::is_dining(line, end))
    }
}

/// 中心 and 座 are two endings, but 办公室 is one.
fn is_whole_apart(line: &Line, words: &Range<usize>) -> bool {
    [&ENDINGS, &KNOWN].iter().all(|list| list.before(&line.plain, words.end).is_none_or(|at| at + 1 == words.end))
}
