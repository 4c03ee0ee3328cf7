//! The kinds of meeting: how long each lasts, and what it says about the hour.

use super::USUAL_MINUTES;
use crate::language::phrases::Phrases;
use crate::language::when::plain;

pub struct Kind {
    pub words: Phrases,
    minutes: u32,
    /// The hour at which free times are suggested.
    start: u32,
    pub hour: Hour,
}

/// What a kind settles when the hour is not said, or said without am or pm.
#[derive(Clone, Copy, PartialEq)]
pub enum Hour {
    /// Both, by this part of the day: in English, and in Chinese.
    Usually(&'static str, &'static str),
    /// Only am or pm, in the same way.
    During(&'static str, &'static str),
    /// It is dinner unless the hour says otherwise.
    AnyMeal,
    /// People do it at six in the morning as well as in the evening.
    Exercise,
    Open,
}

const OFFICE_HOUR: u32 = 10;
const EVENING: Hour = Hour::Usually("evening", "晚上");

const fn kind(minutes: u32, start: u32, hour: Hour, words: &'static str) -> Kind {
    Kind { words: Phrases::new(words), minutes, start, hour }
}

/// A title with words of several kinds is of the first: a lunch meeting is a lunch.
pub static KINDS: [Kind; 18] = [
    kind(60, 8, Hour::Usually("breakfast", "早上"), "breakfast|bfast|brekkie|早饭|早餐|早茶"),
    kind(90, 10, Hour::Usually("morning", "上午"), "brunch|早午餐"),
    kind(60, 12, Hour::Usually("noon", "中午"), "lunch|luncheon|午饭|午餐|中饭|中午饭|工作餐"),
    kind(60, 14, Hour::Usually("afternoon", "下午"), "afternoon tea|high tea|下午茶"),
    kind(90, 21, Hour::During("evening", "晚上"), "nightcap|夜宵|宵夜"),
    kind(120, 19, EVENING, "dinner|dins|dinn|supper|date night|晚饭|晚餐|晚宴|年夜饭"),
    kind(
        120,
        19,
        EVENING,
        "drinks|drink|beer|beers|pint|pints|wine|cocktails|喝酒|喝一杯|喝两杯|喝点酒|小酌|啤酒|撸串",
    ),
    kind(30, OFFICE_HOUR, Hour::Open, "1:1|1-1|1on1|1-on-1|1 on 1|one on one|one-on-one|121|一对一|1对1|1v1"),
    kind(15, OFFICE_HOUR, Hour::Open, "standup|stand-up|stand up|huddle|站会|晨会|早会"),
    kind(
        30,
        OFFICE_HOUR,
        Hour::Open,
        "call|ring|phone call|con-call|concall|sync|sync up|sync-up|check-in|check in|touch base|电话|通话|语音|视频|连线",
    ),
    kind(60, 14, Hour::Open, "coffee|coffees|tea|boba|ice cream|dessert|咖啡|奶茶|喝茶|饮茶|甜品|坐坐"),
    kind(
        240,
        8,
        Hour::During("morning", "早上"),
        "hike|hiking|golf|fishing|skiing|ski|day trip|camping|爬山|登山|徒步|滑雪|钓鱼|露营|高尔夫|郊游|晨跑",
    ),
    kind(
        150,
        19,
        Hour::During("evening", "晚上"),
        "movie|movies|film|concert|gig|show|karaoke|party|poker|trivia|quiz|dancing|game night|movie night|games night|\
         board games|电影|演唱会|音乐会|话剧|脱口秀|唱歌|唱k|k歌|麻将|打牌|桌游|剧本杀|蹦迪|派对",
    ),
    kind(
        60,
        18,
        Hour::Exercise,
        "run|running|jog|walk|stroll|gym|workout|work out|swim|swimming|yoga|pilates|tennis|squash|badminton|padel|\
         pickleball|跑步|夜跑|散步|遛弯|遛狗|健身|撸铁|游泳|瑜伽|网球|羽毛球|乒乓球",
    ),
    kind(
        120,
        14,
        Hour::Open,
        "workshop|book club|study|studying|rehearsal|practice|climbing|bouldering|bowling|football|soccer|basketball|volleyball|\
         chess|game|games|bike ride|ride|cycling|shopping|picnic|hang out|hangout|hang|visit|tour|\
         打球|踢球|篮球|足球|台球|骑车|骑行|攀岩|下棋|逛街|看展|野餐|自习|排练|培训|参观",
    ),
    kind(
        60,
        OFFICE_HOUR,
        Hour::Open,
        "meeting|mtg|review|interview|demo|retro|planning|kickoff|kick-off|brainstorm|session|presentation|debrief|\
         briefing|onboarding|training|lesson|tutoring|appointment|consultation|discussion|walkthrough|pairing|prep|\
         chat|talk|catch up|catch-up|catchup|\
         开会|开个会|会议|例会|周会|评审|复盘|面试|面谈|汇报|讨论|沟通|商量|对接|对齐|同步|答疑|辅导|签约|演示|拜访|\
         聊|谈",
    ),
    kind(
        120,
        19,
        Hour::AnyMeal,
        "pizza|sushi|ramen|tacos|burgers|burger|steak|curry|noodles|dumplings|pho|tapas|wings|pasta|dim sum|hotpot|\
         hot pot|bbq|barbecue|seafood|thai|italian|chinese|mexican|indian|japanese|korean|vietnamese|french|greek|turkish|\
         火锅|烧烤|烤肉|烤鸭|烤鱼|日料|西餐|川菜|粤菜|湘菜|海鲜|小龙虾|串串|自助|饺子|麻辣烫|涮肉|披萨|寿司|牛排",
    ),
    kind(120, 19, Hour::AnyMeal, "meal|food|bite|eat|date|吃|饭局|约饭|聚餐|聚会|聚|搓一顿|团建|约会"),
];

/// Ways to meet without going anywhere.
pub static REMOTE: Phrases = Phrases::new(
    "zoom|teams|ms teams|microsoft teams|google meet|gmeet|g meet|google hangouts|hangouts|skype|facetime|webex|slack|slack huddle|\
     discord|whatsapp|wechat|telegram|signal|jitsi|lark|feishu|dingtalk|tencent meeting|voov|phone|telephone|video|\
     video call|video chat|online|remote|remotely|virtual|virtually|\
     腾讯会议|飞书|飞书会议|飞书视频|钉钉|钉钉会议|钉钉视频|企业微信|企微|微信|微信语音|微信视频|微信电话|qq|zoom会议|\
     teams会议|电话|电话会议|电话会|视频|视频会议|视频会|视频通话|视频电话|语音|语音通话|线上|线上会|线上会议|在线|\
     远程",
);
pub static LINKS: Phrases =
    Phrases::new("http://|https://|www.|zoom.us/|meet.google.com/|meeting.tencent.com/|meet.jit.si/");

impl Kind {
    pub fn is_work(&self) -> bool {
        self.hour == Hour::Open && self.start == OFFICE_HOUR
    }

    /// With no telling title, a remote place means a call.
    pub fn of(title: &str, place: &str) -> Option<&'static Self> {
        let holds = |text: &str, words: &Phrases| {
            let text: Vec<char> = text.chars().map(plain).collect();
            words.find(&text, 0..text.len()).is_some()
        };
        let named = |title| KINDS.iter().find(|kind| holds(title, &kind.words));
        let is_remote = || holds(place, &REMOTE) || holds(place, &LINKS);
        named(title).or_else(|| named("call").filter(|_| is_remote()))
    }
}

/// The length that fits the kind.
pub fn usual_minutes(title: &str, place: &str) -> u32 {
    Kind::of(title, place).map_or(USUAL_MINUTES, |kind| kind.minutes)
}

/// When the kind usually starts, in minutes since midnight.
pub fn usual_start(title: &str, place: &str) -> u32 {
    Kind::of(title, place).map_or(19, |kind| kind.start) * 60
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_is_not_a_dinner() {
        for (title, place, minutes, hour) in [
            ("Call", "by phone", 30, 10),
            ("1:1", "Room 4", 30, 10),
            ("", "https://example.org/j/1", 30, 10),
            ("", "腾讯会议", 30, 10),
            ("Q3 review", "Zoom", 60, 10),
            ("Lunch meeting", "", 60, 12),
            ("喝咖啡", "", 60, 14),
            ("吃川菜", "", 120, 19),
            ("Hike", "", 240, 8),
            ("Recall", "Blue Door", USUAL_MINUTES, 19),
        ] {
            assert_eq!(
                (usual_minutes(title, place), usual_start(title, place)),
                (minutes, hour * 60),
                "{title} {place}"
            );
        }
    }
}
