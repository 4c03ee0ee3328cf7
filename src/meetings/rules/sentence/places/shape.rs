//! Whether words that no list knows are shaped like a name, or like something that is done or said.

use std::ops::Range;

use super::venues::{ENDINGS, KNOWN, is_evident};
use crate::language::phrases::Phrases;
use crate::meetings::rules::sentence::activities;
use crate::meetings::rules::sentence::line::{Line, Role};
use crate::text::is_han;

/// Characters that are mostly verbs. Few names of places open with one, and nearly all activities hold one.
const VERBS: &str = "吃喝聊谈聚打看玩逛唱爬踢跑骑练听买卖签做拍撸涮搓泡遛走转待坐过挑选取拿送接搬换修剪洗办交领读改学教讲说问\
    查验量晒吹摘赏抓摆搞弄提放开带穿记备订付结报试考测检诊治拔补扫拜祭献捐租借还退寄收发装拆搭种浇喂钓捞划游滑跳蹦\
    演排录画写印染烫按蒸烤煮炒包庆祝贺迎陪探访参观议论审评述训培答辩投招聘面应处理解决商讨汇总统整清盘核算审批\
    巡视察研调采集购销推介展示预准别请叫喊等找约见碰停驾乘赶追避躲睡休歇醒熬加值守护养疗减健锻散叙念祈许求烧\
    出配凑兜唠吐蹭抢拼";
/// They are verbs, but in a name they say what is served.
const COOKING: &str = "烤涮炒蒸煮烧包";
/// The last character of a dish, which after 在 ends the name of a restaurant.
const DISHES: &str = "鱼虾蟹肉面粉锅汤鸡鸭鹅蛙菜串饼糕粥饺煲炖烫";
/// Names of places often open with one of these, and remarks seldom do.
const FIRSTS: &str = "大小老新东南西北金银蜀川湘粤渝京沪苏杭徽鲁滇黔潮港泰华福聚鼎悦翠御锦荣盛鑫源隆龙凤玉云山海江湖";
/// And they close with one of these, as do foreign names.
const LASTS: &str = "居记斋舍亭府庭台湾岸谷林岭坡河溪泉里汇荟邸号季味厨灶侠夫斯尔顿特克亚莱德悦";
/// The last character of a matter.
const MATTERS: &str = "事息题装会宴餐局单票费制版课赛片案表书车卡证照钱样定的乐快心油思惯饭酒茶辣任围";
/// Words of which remarks are made, and names seldom.
static REMARKS: Phrases = Phrases::new(
    "bring|bringing|wear|remember|note|check|confirm|confirmed|call|text|send|tell|ask|pay|paying|buy|split|share|drive|\
     leave|keep|start|finish|celebrate|discuss|talk|think|hope|sorry|excited|see|let|take|pick|order|dress|reserve|\
     reserved|booked|booking|reservation|rsvp|byob|byo|fyi|btw|imo|idk|omg|haha|yay|woo|yes|yeah|yep|sure|cool|great|\
     important|optional|tentative|mandatory|formal|smart|black tie|surprise|secret|private|usual|overdue|sharp|prompt|\
     latest|short|easy|chill|low key|lowkey|news|stuff|things|thing|gift|gifts|cash|tickets|dutch|treat|shout|round|\
     weather|rain|permitting|project|plan|plans|roadmap|launch|update|updates|proposal|contract|report|deck|slides|\
     agenda|notes|feedback|strategy|hiring|promotion|job|career|wedding|trip|farewell|goodbye|celebration|business|\
     personal|doubles|singles|rematch|pace|miles|takeout|takeaway|delivery|potluck|omakase|buffet|menu|class|\
     老样子|照旧|准时|务必|重要|紧急|正装|便装|自驾|地铁|风雨|项目|两家|单身|惊喜|保密|低调|随便|简单",
);

fn is_verb(line: &Line, at: usize) -> bool {
    VERBS.contains(line.plain[at])
}

pub fn opens_with_verb(line: &Line, words: &Range<usize>) -> bool {
    is_verb(line, words.start)
}

pub fn is_remark(line: &Line, words: &Range<usize>) -> bool {
    let is_one_word = !line.plain[words.clone()].contains(&' ');
    line.holds(words, &REMARKS) || is_one_word && line.plain[words.clone()].ends_with(&['i', 'n', 'g'])
}

/// Whether a few unknown words have the marks of a name, and none of a deed, a dish or a remark.
pub fn is_name(line: &Line, words: &Range<usize>) -> bool {
    let is_name = if is_han(line.plain[words.end - 1]) { is_chinese_name } else { is_english_name };
    !is_remark(line, words) && is_name(line, words)
}

fn is_chinese_name(line: &Line, words: &Range<usize>) -> bool {
    let (first, last) = (line.plain[words.start], line.plain[words.end - 1]);
    let is_marked = LASTS.contains(last) || words.len() > 2 && FIRSTS.contains(first);
    let is_other = DISHES.contains(last) || MATTERS.contains(last) || words.clone().any(|at| is_verb(line, at));
    words.len() <= 6 && is_marked && !is_other
}

fn is_english_name(line: &Line, words: &Range<usize>) -> bool {
    let text = line.words(words.clone()).to_lowercase();
    let is_inflected = |word: &str| word.len() > 4 && ["ing", "ed", "ly", "ish"].iter().any(|it| word.ends_with(it));
    let is_short = text.len() > 3 && text.split(' ').count() <= 3;
    // Whoever writes one name with a capital would do so for a name that has a clause to itself.
    let is_clause = line.ending_at(words.start).is_some_and(|piece| piece.role == Role::Break);
    let uses_capitals = (1..line.len()).any(|at| line.is_capital(at));
    let is_other = is_clause && uses_capitals || text.split(' ').any(is_inflected) || text.contains(char::is_numeric);
    is_short && !is_other
}

/// Whether a verb stands where the name before it could be whole.
pub fn holds_verb(line: &Line, words: &Range<usize>) -> bool {
    let is_deed = |at: usize| is_verb(line, at) || activities::is_plain_verb(line, at);
    (words.start + 2..words.end)
        .any(|at| is_deed(at) && !COOKING.contains(line.plain[at]) && !LASTS.contains(line.plain[at]))
}

/// Whether Chinese words that do not end as a name does have room for a name and a verb that is not known.
pub fn has_room_for_verb(line: &Line, words: &Range<usize>) -> bool {
    let last = line.plain[words.end - 1];
    let ends_as_a_name = LASTS.contains(last) || DISHES.contains(last);
    (words.len() > 3 || line.holds(words, &KNOWN)) && !ends_as_a_name || words.len() > 8
}

/// Whether a whole venue is followed by a character or two that may belong to a verb: 海底捞大吃一顿, 河边摸鱼.
pub fn has_loose_tail(line: &Line, words: &Range<usize>) -> bool {
    const SIDES: &str = "边旁内外前下上口";
    let Range { start, end } = *words;
    let last = line.plain[end - 1];
    let is_venue = |tail: usize| words.len() > tail && is_evident(line, &(start..end - tail));
    !is_evident(line, words) && !LASTS.contains(last) && !SIDES.contains(last) && (is_venue(1) || is_venue(2))
}

/// Whether the last character of a place may as well open the verb after it, as in 中心座谈 and 公司闲聊.
pub fn may_end_in_verb(line: &Line, words: &Range<usize>) -> bool {
    static CLOSING: Phrases = Phrases::new("谈|练|试");
    let Range { start, end } = *words;
    let is_short_verb = activities::plain_verb_end(line, end) == Some(end + 1);
    let is_whole_without = words.len() > 2 && is_evident(line, &(start..end - 1));
    let closes_words = CLOSING.after(&line.plain, end).is_some();
    // Or the other way: the 座 of B座谈合同.
    let may_go_on = line.is_all(&(end..end + 1), &ENDINGS) && activities::is_plain_verb(line, end + 1);
    if may_go_on {
        !is_evident(line, words) || line.starting_at(end).is_some_and(|next| next.all.len() > 2)
    } else if is_evident(line, words) {
        is_short_verb && is_whole_without && closes_words && is_whole_apart(line, words)
    } else {
        is_short_verb && closes_words
    }
}

/// 中心 and 座 are two endings, but 办公室 is one.
fn is_whole_apart(line: &Line, words: &Range<usize>) -> bool {
    [&ENDINGS, &KNOWN].iter().all(|list| list.before(&line.plain, words.end).is_none_or(|at| at + 1 == words.end))
}
