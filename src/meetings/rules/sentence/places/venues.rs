//! What the name of a place looks like.

use std::ops::Range;

use crate::language::phrases::Phrases;
use crate::meetings::rules::sentence::line::Line;
use crate::text::is_han;

/// The last word of a venue's name.
pub static ENDINGS: Phrases = Phrases::new(
    "cafe|café|restaurant|bar|pub|diner|grill|kitchen|bistro|tavern|inn|hotel|bakery|deli|pizzeria|steakhouse|brewery|\
     taproom|cantina|canteen|cafeteria|lounge|club|shop|store|mall|market|house|place|spot|home|apartment|flat|office|\
     offices|hq|room|boardroom|desk|lab|studio|lobby|reception|floor|building|tower|hall|campus|school|library|museum|\
     gallery|cinema|theater|theatre|church|hospital|clinic|center|centre|station|airport|entrance|gate|exit|park|\
     garden|gardens|beach|lake|canal|river|trail|trailhead|hill|bridge|pier|harbor|harbour|zoo|rooftop|plaza|parking lot|\
     car park|taqueria|trattoria|osteria|brasserie|izakaya|roastery|joint|onsite|mine|yours|court|courts|field|pitch|\
     pool|track|rink|stadium|arena|gym|fitness|street|st|road|rd|avenue|ave|lane|blvd|boulevard|square|broadway|\
     馆|店|厅|楼|园|场|站|室|院|厦|城|街|路|巷|桥|湖|山|寺|门|口|摊|房|屋|堂|苑|阁|轩|坊|庄|村|区|层|座|湾|滩|岛|港|\
     校|局|家|中心|公司|单位|大学|学校|宿舍|工位|前台|酒吧|网吧|清吧|书吧|大道|胡同|食府|会所|俱乐部|超市|银行|排档|\
     大牌档|ktv|天地|码头|小吃|桌游吧|台球吧|水吧|茶吧|空间|基地|书局|驿站|小筑|酒家|人家|网咖|大堂吧|铺|a口|b口|c口|\
     d口|廊|多功能厅|期|宫|厂|屯|塔|寨|湖边|河边|江边|海边|现场|影城|livehouse|驾校|茶社|剧社|诊所|事务所|派出所|研究所|球台|\
     楼下|楼上|家里|店里|门口|门前|对面|这儿|这里|那儿|那里|地方",
);
/// They only end like a venue.
static LOOKALIKES: Phrases =
    Phrases::new("部门|专门|出门|热门|大家|专家|回家|全家|两家|搬家|顺路|带路|思路|高层|延期|到期|日期|星期");
/// The first word of a venue's name.
pub static OPENINGS: Phrases = Phrases::new("cafe|café|caffe|bar|casa|chez|hotel|trattoria|osteria|le|la|el|il");
pub static AREAS: Phrases = Phrases::new("附近|一带|周边|周围|那边|这边|旁边");
/// After a name they make a restaurant, and on their own a meal.
pub static DISHES: Phrases = Phrases::new("咖啡|烧烤|火锅|烤鸭|烤肉|烤鱼|料理|海鲜|麻辣烫|饺子|牛排|寿司|拉面");
pub static OWNERS: Phrases = Phrases::new("the|my|our|your|his|her|their|that|我|我们|咱们|你|你们|他|她|他们|她们");

/// Chains and landmarks, above all those whose names hold a time, a number or a verb.
pub static KNOWN: Phrases = Phrases::new(
    "starbucks|costa|pret|peet's|peets|dunkin|tim hortons|blue bottle|philz|mcdonald's|mcdonalds|kfc|burger king|\
     wendy's|subway|chipotle|panera|sweetgreen|shake shack|in-n-out|taco bell|pizza hut|pizza express|nando's|nandos|\
     wagamama|wetherspoons|denny's|ihop|applebee's|chili's|cheesecake factory|whole foods|westfield|itsu|greggs|\
     caffe nero|ikea|costco|wework|ymca|equinox|hilton|marriott|hyatt|sheraton|downtown|ruby tuesday|ruby tuesdays|\
     ruby tuesday's|tgi fridays|tgi friday's|tgi friday|tuesday morning|five guys|5 guys|7-eleven|7 eleven|\
     seven eleven|24 hour fitness|anytime fitness|four seasons|first watch|holiday inn|days inn|motel 6|super 8|\
     six flags|forever 21|times square|\
     星巴克|瑞幸|喜茶|奈雪|奈雪的茶|一点点|蜜雪冰城|茶颜悦色|漫咖啡|麦当劳|肯德基|必胜客|汉堡王|萨莉亚|海底捞|西贝|\
     呷哺呷哺|外婆家|全聚德|便宜坊|东来顺|大董|鼎泰丰|眉州东坡|木屋烧烤|南门涮肉|巴奴|小龙坎|真功夫|四季民福|九毛九|\
     太二|绿茶餐厅|聚宝源|点都德|陶陶居|遇见小面|很久以前|和府捞面|和平饭店|半岛酒店|七天酒店|同仁堂|万达|大悦城|\
     来福士|太古里|太古汇|万象城|银泰|宜家|山姆|盒马|纯k|唱吧|三里屯|五道口|五棵松|六里桥|四惠|十里河|国贸|望京|\
     中关村|王府井|西单|后海|前门|前海|前滩|天坛|天安门|日坛|月坛|故宫|颐和园|奥森|798|外滩|陆家嘴|徐家汇|五角场|\
     新天地|七宝|西湖|珠江新城|今日美术馆|老地方|星巴克臻选|寿司郎|食其家|吉野家|探鱼|凑凑|捞王|费大厨|杨国福|老乡鸡|霸王茶姬|迪士尼|\
     欢乐谷|希尔顿|万豪|喜来登|香格里拉",
);
/// A number after one of these is a part of the place.
pub static NUMBERED: Phrases = Phrases::new(
    "room|rm|conf room|conference room|meeting room|building|bldg|floor|level|suite|gate|terminal|pier|platform|exit|\
     court|hall|studio|lab|楼|会议室|教室|包间|包厢|房间",
);

/// Whether the words can only be a place.
pub fn is_evident(line: &Line, place: &Range<usize>) -> bool {
    let ends_with = |words: &Phrases, end: usize, name: usize| {
        words.before(&line.plain, end).is_some_and(|start| start >= place.start + name)
    };
    // The "4B" of "room 4B" and the "302" of 教学楼302.
    let is_label = |at: &usize| line.plain[*at].is_ascii_alphanumeric() || "#-.".contains(line.plain[*at]);
    let label = place.clone().rev().take_while(is_label).last().unwrap_or(place.end);
    let is_number = label + 1 == place.end || line.plain[label..place.end].iter().any(char::is_ascii_digit);
    let follows_han = label > 0 && is_han(line.plain[label - 1]);
    let is_numbered = is_number && ends_with(if follows_han { &ENDINGS } else { &NUMBERED }, line.skip_back(label), 0);
    let is_room = label == place.start && is_room_number(&line.plain[place.clone()]);
    let is_opened = OPENINGS.after(&line.plain, place.start).is_some_and(|end| line.skip(end) == label);
    let is_named = is_opened
        || [(&ENDINGS, 0), (&KNOWN, 0), (&AREAS, 1), (&DISHES, 2)]
            .into_iter()
            .any(|(words, name)| ends_with(words, place.end, name));
    let is_named = is_named && !line.is_all(place, &LOOKALIKES);
    (place.len() > 1 || line.plain[place.clone()] == ['家']) && (is_named || is_numbered || is_room)
}

/// `A301`.
fn is_room_number(words: &[char]) -> bool {
    matches!(words, [letter, digits @ ..] if letter.is_ascii_alphabetic() && digits.len() > 2 && digits.iter().all(char::is_ascii_digit))
}
