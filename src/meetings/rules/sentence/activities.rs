//! What the meeting is, and what it is about.

use std::ops::Range;

use super::leftovers;
use super::line::{Line, Role};
use super::places::venues::{ENDINGS, KNOWN};
use super::vocabulary::{COURTESIES, GRAMMAR, MEETING, WISHES};
use crate::language::phrases::Phrases;
use crate::meetings::rules::kind::{KINDS, Kind, REMOTE};
use crate::text::is_han;

/// Chinese has no spaces, so an activity is one of these and the words up to the next thing that is known.
static VERBS: Phrases = Phrases::new(
    "吃|喝|聊|谈|聚|打|看|玩|逛|唱|爬|踢|跑|骑|练|听|买|签|做|拍|撸|涮|搓|泡|遛|开会|开个|开一|开周|开例|开项目|\
     过一下|过下|过一遍|过过|过生日|对一下|对下|对对|碰一碰|坐坐|坐会|坐一|讨论|商量|沟通|汇报|评审|复盘|面试|面谈|\
     对接|对齐|同步|答疑|辅导|请教|演示|拜访|参观|参加|培训|庆祝|庆生|叙旧|叙叙|散步|散散|健身|游泳|滑雪|钓鱼|露营|\
     徒步|攀岩|下棋|自习|学习|复习|排练|蹦迪|k歌|团建|小酌|小聚|上课|写|试|尝|确认|研究|交流|野餐|夜跑|晨跑|约饭|饮茶|\
     按摩|开黑|切磋|庆功|包饺子|过方案|过需求|过进度|对需求|对方案|对账|对进度|剪头|理发|洗脚|蒸桑拿|赏花|赏月|采摘|\
     蹦床|滑冰|溜冰|办手续|取货|走走|转转|述职|吃席|座谈|详谈|细谈|洽谈|会谈|商谈|访谈|闲聊|细聊|详聊|\
     私聊|相聚|团聚|观看|观影|游玩|闲逛|训练|锻炼|晨练|考试|笔试|复试|试听|试驾|跳舞|体检|复查|复诊|验收|考察|调研|\
     接风|饯行",
);
/// These are common in names too, so they count only where a place is complete.
static VERBS_AFTER_A_PLACE: Phrases = Phrases::new(
    "走|转|溜|待|呆|坐|歇|过|对|挑|选|取|拿|送|接|搬|换|修|剪|洗|办|交|领|读|改|学|教|讲|说|问|查|验|量|晒|吹|摘|赏|\
     抓|摆|搞|弄|提|放|拔|租|加班|干活",
);
pub static TOPICS: Phrases = Phrases::new(
    "about|re|re:|regarding|for|to discuss|to talk|to chat|to go over|to go through|to review|to plan|to celebrate|\
     to catch up|to work on|to prep|to prepare|to sign|to look at|to sort out|to finish|to watch|to walk through|\
     discuss|topic:|agenda:|关于|主题|议题",
);

pub fn kind_end(line: &Line, at: usize) -> Option<usize> {
    KINDS.iter().filter_map(|kind| line.after(at, &kind.words)).max()
}

pub fn is_kind(line: &Line, words: &Range<usize>) -> bool {
    KINDS.iter().any(|kind| kind.words.after(&line.plain, words.start) == Some(words.end))
}

/// Whether the name of a kind starts at `start` and reaches `end`.
pub fn is_kind_over(line: &Line, start: usize, end: usize) -> bool {
    KINDS.iter().any(|kind| kind.words.after(&line.plain, start) >= Some(end))
}

/// Whether a name may say what the activity is about, as with work, a coffee, a film or a game.
pub fn has_subject(line: &Line) -> bool {
    static WITH_SUBJECT: Phrases = Phrases::new(
        "movie|movies|film|cinema|concert|gig|show|musical|opera|game|games|gaming|match|book|reading|study|studying|\
         rehearsal|practice|workshop|class|lecture|shopping|coffee|看|听|玩|读|买|学|写|练|打|聊|谈|开黑|电影|话剧|桌游|剧本杀",
    );
    let is_work = |words: &Range<usize>| Kind::of(&line.words(words.clone()), "").is_some_and(Kind::is_work);
    line.has(|piece| piece.role == Role::Activity && (is_work(&piece.all) || line.holds(&piece.all, &WITH_SUBJECT)))
}

pub fn is_in_remark(line: &Line, at: usize) -> bool {
    let clause = (0..at).rev().take_while(|start| !line.is_stop(*start));
    clause.into_iter().any(|start| remark_end(line, start).is_some_and(|end| end > at))
}

pub fn verb_end(line: &Line, at: usize) -> Option<usize> {
    let follows_place = || {
        let end = at - usize::from(at > 0 && line.plain[at - 1] == '上');
        [&ENDINGS, &KNOWN, &REMOTE].iter().any(|place| place.before(&line.plain, end).is_some())
    };
    let after_a_place = || line.after(at, &VERBS_AFTER_A_PLACE).filter(|_| follows_place());
    line.after(at, &VERBS).or_else(after_a_place).or_else(|| convening_end(line, at))
}

/// The end of 开需求评审会, where the verb and its 会 stand apart.
fn convening_end(line: &Line, at: usize) -> Option<usize> {
    let words = (at + 1..at + 8).take_while(|next| line.is(at, |it| it == '开') && !line.is_stop(*next));
    words.map(|last| last + 1).find(|end| line.plain[end - 1] == '会' && line.is_stop(*end))
}

pub fn starts_verb(line: &Line, at: usize) -> bool {
    verb_end(line, at).is_some()
}

pub fn is_plain_verb(line: &Line, at: usize) -> bool {
    plain_verb_end(line, at).is_some()
}

pub fn plain_verb_end(line: &Line, at: usize) -> Option<usize> {
    VERBS.after(&line.plain, at)
}

pub fn follows_verb(line: &Line, at: usize) -> bool {
    VERBS.before(&line.free, at).is_some()
}

pub fn starts(line: &Line, at: usize) -> bool {
    starts_verb(line, at) || kind_end(line, at).is_some()
}

/// The end of the activity that starts here.
pub fn end(line: &Line, start: usize) -> Option<usize> {
    static ENDERS: Phrases =
        Phrases::new("吧|啊|呀|哈|呗|如何|好吗|行吗|人均|预算|走起|顺便|然后|叫|喊|带上|拉上|趁|等|可以");
    static INSIDE: Phrases = Phrases::new("的|了|我们|咱们|太极|有机|功能|性能|智能|要点|需要|想法|都市|成都");
    static CLOSED: Phrases = Phrases::new("饭");
    let Some(verb) = verb_end(line, start) else { return kind_end(line, start) };
    let is_inside = |at: usize| line.starts(at, &INSIDE) || line.after(at - 1, &INSIDE) > Some(at);
    let is_grammar = |at: usize| line.starts(at, &GRAMMAR) && line.is(at, is_han) && !is_inside(at);
    let is_over = |at: usize| line.before(at, &CLOSED).is_some() && !starts_verb(line, at);
    let stops = |at| at >= verb && (line.starts(at, &ENDERS) || is_grammar(at) || is_over(at));
    Some(line.stretch(start, stops).end.max(verb))
}

/// The end of a remark such as "about the budget" that starts here.
pub fn remark_end(line: &Line, start: usize) -> Option<usize> {
    static ARTICLES: Phrases = Phrases::new("a|an|some|a quick");
    static BEFORE_KIND: Phrases = Phrases::new("for|about|re");
    let cue = line.after(start, &TOPICS)?;
    let subject = line.skip(cue);
    let noun = line.after(subject, &ARTICLES).map_or(subject, |end| line.skip(end));
    // "For coffee" says what it is.
    let names_kind =
        kind_end(line, noun).is_some_and(|end| line.is_stop(line.skip(end)) || starts(line, line.skip(end)));
    let is_other =
        names_kind && line.after(start, &BEFORE_KIND) == Some(cue) && !line.has(|it| it.role == Role::Activity);
    let end = line.stretch(subject, |at| line.starts(at, &COURTESIES)).end;
    (!is_other && end > subject).then_some(end)
}

pub fn claim(line: &mut Line) {
    let mut at = 0;
    while at < line.len() {
        let harmless = line.after(at, &WISHES).or_else(|| line.after(at, &MEETING));
        let activity = end(line, at).filter(|end| Some(*end) > harmless);
        at = match (leftovers::count_end(line, at), remark_end(line, at), activity) {
            (Some(end), ..) => end,
            (_, Some(end), _) => {
                line.claim_all(Role::Remark, at..end);
                end
            }
            (.., Some(end)) => {
                line.claim_all(Role::Activity, at..end);
                end
            }
            _ => harmless.unwrap_or(at + 1),
        };
    }
}
