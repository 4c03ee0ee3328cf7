//! What the name of a place looks like.

use std::ops::Range;

use super::line::Line;
use super::times;
use super::vocabulary::{FILLERS, GRAMMAR, NUMERALS};
use super::{activities, places};
use crate::language::phrases::{Phrases, is_letter};
use crate::text::is_han;

/// The last word of a venue's name.
pub static ENDINGS: Phrases = Phrases::new(
    "cafe|café|restaurant|bar|pub|diner|grill|kitchen|bistro|tavern|inn|hotel|bakery|deli|pizzeria|steakhouse|brewery|\
     taproom|cantina|canteen|cafeteria|lounge|club|shop|store|mall|market|house|place|spot|home|apartment|flat|\
     office|offices|hq|room|boardroom|desk|lab|studio|lobby|reception|floor|building|tower|hall|campus|school|library|\
     museum|gallery|cinema|theater|theatre|church|hospital|clinic|center|centre|station|airport|entrance|gate|exit|\
     park|garden|gardens|beach|lake|river|trail|trailhead|hill|bridge|pier|harbor|harbour|zoo|rooftop|plaza|\
     court|courts|field|pitch|pool|track|rink|stadium|arena|gym|fitness|\
     street|st|road|rd|avenue|ave|lane|blvd|boulevard|square|broadway|\
     馆|店|厅|楼|园|场|站|室|院|厦|城|街|路|巷|桥|湖|山|寺|门|口|摊|房|屋|堂|苑|阁|轩|坊|庄|村|区|层|座|湾|滩|岛|港|校|局|家|\
     中心|公司|单位|大学|学校|宿舍|工位|前台|酒吧|网吧|清吧|书吧|大道|胡同|食府|会所|俱乐部|超市|银行|排档|大牌档|ktv|天地|码头|\
     楼下|楼上|家里|店里|门前|对面|这儿|这里|那儿|那里|地方",
);
pub static AREAS: Phrases = Phrases::new("附近|一带|周边|周围|那边|这边|旁边");
static STREETS: Phrases =
    Phrases::new("street|st|road|rd|avenue|ave|lane|blvd|boulevard|drive|way|square|broadway|floor");

/// Chains and landmarks, above all those whose names hold a time, a number or a verb.
pub static KNOWN: Phrases = Phrases::new(
    "starbucks|costa|pret|peet's|peets|dunkin|tim hortons|blue bottle|philz|mcdonald's|mcdonalds|kfc|burger king|\
     wendy's|subway|chipotle|panera|sweetgreen|shake shack|in-n-out|taco bell|pizza hut|pizza express|nando's|nandos|\
     wagamama|wetherspoons|denny's|ihop|applebee's|chili's|cheesecake factory|whole foods|ikea|costco|wework|ymca|\
     equinox|hilton|marriott|hyatt|sheraton|downtown|\
     ruby tuesday|ruby tuesdays|ruby tuesday's|tgi fridays|tgi friday's|tgi friday|tuesday morning|five guys|5 guys|\
     7-eleven|7 eleven|seven eleven|24 hour fitness|anytime fitness|four seasons|first watch|holiday inn|days inn|\
     motel 6|super 8|six flags|forever 21|times square|\
     星巴克|瑞幸|喜茶|奈雪|奈雪的茶|一点点|蜜雪冰城|茶颜悦色|漫咖啡|麦当劳|肯德基|必胜客|汉堡王|萨莉亚|海底捞|西贝|呷哺呷哺|外婆家|\
     全聚德|便宜坊|东来顺|大董|鼎泰丰|眉州东坡|四季民福|九毛九|太二|绿茶餐厅|聚宝源|点都德|陶陶居|遇见小面|很久以前|和府捞面|和平饭店|\
     半岛酒店|七天酒店|同仁堂|万达|大悦城|来福士|太古里|太古汇|万象城|银泰|宜家|山姆|盒马|纯k|唱吧|\
     三里屯|五道口|五棵松|六里桥|四惠|十里河|国贸|望京|中关村|王府井|西单|后海|前门|前海|前滩|天坛|天安门|日坛|月坛|故宫|颐和园|奥森|\
     798|外滩|陆家嘴|徐家汇|五角场|新天地|七宝|西湖|珠江新城|今日美术馆|老地方",
);
/// A number after one of these is a part of the place.
pub static NUMBERED: Phrases = Phrases::new(
    "room|rm|conf room|conference room|meeting room|building|bldg|floor|level|suite|gate|terminal|pier|platform|exit|\
     court|hall|studio|lab|楼|会议室|教室|包间|包厢|房间",
);
/// A number before one of these is.
static NUMBERING: Phrases = Phrases::new(
    "楼|层|室|期|会议室|教室|号楼|号线|号门|号口|号馆|号厅|号院|号桌|号场|号会议室|号教室|号航站楼|号包间|号包厢",
);
static NOT_NUMBERING: Phrases = Phrases::new("楼下|楼上|号楼下|号线上|号门口");
static CLOCK_MARKS: Phrases = Phrases::new("am|pm|a|p|ish|oclock|o'clock|:|.|/|-|点|月|号|日");
/// Streets and squares are named after these days.
static MEMORIAL_DAYS: Phrases = Phrases::new("五一|五四|六一|七一|八一|三八|国庆|元旦|重阳|清明");

/// Whether the words can only be a place.
pub fn is_evident(line: &Line, place: &Range<usize>) -> bool {
    let is_label = |at: &usize| line.plain[*at].is_ascii_alphanumeric() || " #-".contains(line.plain[*at]);
    let label = place.clone().rev().take(6).take_while(is_label);
    let mut numbers =
        label.filter(|at| line.plain[*at..place.end].iter().any(char::is_ascii_digit) || at + 1 == place.end);
    let ends_with = |words: &Phrases, end: usize| words.before(&line.plain, end).is_some_and(|at| at >= place.start);
    let is_one_character = place.len() == 1 && line.plain[place.start] != '家';
    !is_one_character
        && ([&ENDINGS, &KNOWN].iter().any(|words| ends_with(words, place.end))
            || numbers.any(|at| {
                ends_with(&NUMBERED, line.skip_back(at)) || is_han(line.plain[at.max(1) - 1]) && ends_with(&ENDINGS, at)
            }))
}

/// The parts of places that would pass for a time.
pub fn like_times(line: &Line) -> Vec<Range<usize>> {
    let rules = [known, numbered, address, capitalised, named_after_a_time];
    let starts = (0..line.len()).filter(|at| line.opens_word(*at));
    starts.flat_map(|at| rules.iter().filter_map(move |rule| Some(at..rule(line, at)?))).collect()
}

fn known(line: &Line, at: usize) -> Option<usize> {
    static NUMBER_LEADS: Phrases = Phrases::new("周|星期|礼拜|十");
    // The 五 of 周五道口 is the weekday's.
    line.after(at, &KNOWN).filter(|_| !line.starts(at, &NUMERALS) || NUMBER_LEADS.before(&line.free, at).is_none())
}

fn number_end(line: &Line, at: usize) -> Option<usize> {
    let is_numeral = |at: usize| line.is(at, is_han) && line.starts(at, &NUMERALS);
    let same = |end: &usize| if line.is_digit(at) { line.is_digit(*end) } else { is_numeral(*end) };
    (at..).take_while(same).last().map(|last| last + 1)
}

/// `Room 4`, `3号会议室`, `三楼`.
fn numbered(line: &Line, at: usize) -> Option<usize> {
    static WEEK: Phrases = Phrases::new("周|星期|礼拜|月|:");
    let end = number_end(line, at)?;
    let follows = line.is_digit(at) && line.before(at, &NUMBERED).is_some();
    if follows && !line.starts(end, &CLOCK_MARKS) && !line.starts(line.skip(end), &CLOCK_MARKS) {
        return Some(end);
    }
    let is_date = WEEK.before(&line.free, at).is_some() || line.starts(end, &NOT_NUMBERING);
    line.after(end, &NUMBERING).filter(|_| !is_date)
}

/// `10 Downing St`, `5th Avenue`, `the 3rd floor`, `at 200 Main`.
fn address(line: &Line, at: usize) -> Option<usize> {
    static ORDINALS: Phrases = Phrases::new("st|nd|rd|th");
    let digits = number_end(line, at).filter(|_| line.is_digit(at) && !line.is(at.max(1) - 1, |it| it == ':'))?;
    let mut next = line.skip(line.word_end(at));
    if line.starts(digits, &ORDINALS) {
        return line.after(next, &STREETS);
    }
    let is_plain = |at: usize| {
        line.is(at, char::is_alphanumeric)
            && !line.starts(at, &GRAMMAR)
            && !line.starts(at, &CLOCK_MARKS)
            && times::time_at(line, &line.free, at).is_none()
    };
    if line.starts(digits, &CLOCK_MARKS) || !is_plain(next) {
        return None;
    }
    let is_long = digits - at > 2 && line.is_capital(next) && !line.plain[..digits].ends_with(&['3', '0']);
    let house = is_long.then_some(digits);
    for _ in 0..2 {
        next = line.skip(line.word_end(next));
        if line.starts(next, &STREETS) {
            return Some(next);
        }
        if !is_plain(next) {
            break;
        }
    }
    house
}

/// `at Morning Glory`, `at the Sun Inn`, `at Studio 54`: the capitalised words, up to a time that ends them.
fn capitalised(line: &Line, start: usize) -> Option<usize> {
    static AT: Phrases = Phrases::new("at|at the|@");
    line.before(start, &AT).filter(|_| line.is_capital(start))?;
    let opens_time = |at: usize| {
        let Some(time) = times::time_at(line, &line.free, at) else { return false };
        let next = line.skip(time.end);
        let goes_on = line.starts(next, &ENDINGS) || at == start && line.is_capital(next) && line.is(next, is_letter);
        !goes_on || line.plain[time].iter().any(char::is_ascii_digit)
    };
    let is_number = |at: usize| {
        number_end(line, at).is_some_and(|end| {
            let next = line.skip(end);
            !line.starts(next, &CLOCK_MARKS)
                && line.word_end(at) == end
                && !MONTHS_FOLLOW.after(&line.free, next).is_some()
        })
    };
    let name = line.stretch(start, |at| !is_number(at) && (!line.is_capital(at) || opens_time(at)));
    (!opens_time(start)).then_some(name.end)
}

static MONTHS_FOLLOW: Phrases = Phrases::new(
    "jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|january|february|march|april|june|july|august|september|\
     october|november|december|to|or|in the",
);

/// `五一广场`, and `在星期五餐厅`, where the short time runs on into other words.
fn named_after_a_time(line: &Line, at: usize) -> Option<usize> {
    static AT: Phrases = Phrases::new("在|去");
    static SQUARES: Phrases = Phrases::new("广场|路|大道|街|公园|桥|商圈|宾馆|剧场|体育场|小区|小学|中学");
    if let Some(end) = line.after(at, &MEMORIAL_DAYS).filter(|end| line.starts(*end, &SQUARES)) {
        return Some(end);
    }
    line.before(at, &AT).filter(|_| line.is(at, is_han))?;
    let end = times::time_at(line, &line.free, at)?.end;
    let goes_on = line.is(end, is_han)
        && !activities::starts(line, end)
        && !FILLERS.iter().chain(&[&places::CUES, &GRAMMAR, &KNOWN]).any(|words| line.starts(end, words));
    (end - at <= 3 && goes_on).then_some(end)
}
