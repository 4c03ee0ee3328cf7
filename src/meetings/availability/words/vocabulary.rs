//! The words of availability, in Chinese and English. A word outside them is refused.

use super::tokens::{EVERY_DAY, Part, Token, WEEKDAYS, WEEKEND};

const MIDNIGHT: Token = Token::Clock { hour: 24, minute: 0, exact: true };
pub const FILLERS: &str = "i|i'm|im|am|is|are|on|at|the|usually|generally|mostly|every|each|any|for me|my|both|in|\
                       during|o'clock|can do|prefer|preferably|ideally|best|normally|typically|please|pretty much|it's|ish|\
                       around|about|calls|meetings|要|左右|时候|最好|一律|全|了|啦|吧|就|我|的|在|都|是|每|每个|每逢|一般|通常|平常|基本|基本上|之间|钟|时间|时段";
pub const VOCABULARY: &[(&str, Token)] = &[
    ("weekday|weekdays|workday|workdays|work days|week days|working days|business days", Token::Days(WEEKDAYS)),
    ("during the week|in the week|the week|the working week|工作日|平日|平时|周中|周内|上班日", Token::Days(WEEKDAYS)),
    ("weekend|weekends|周末|週末|双休日|双休|休息日", Token::Days(WEEKEND)),
    (
        "day|days|daily|7 days a week|seven days a week|几天|日子|everyday|all week|哪天|哪一天|任何一天|每天|每日|天天|全周|整周",
        Token::Days(EVERY_DAY),
    ),
    ("monday|mondays|mon|mons", Token::Days(1)),
    ("tuesday|tuesdays|tues|tue", Token::Days(2)),
    ("wednesday|wednesdays|weds|wed", Token::Days(4)),
    ("thursday|thursdays|thurs|thur|thu", Token::Days(8)),
    ("friday|fridays|fri|fris", Token::Days(16)),
    ("saturday|saturdays|sat|sats", Token::Days(32)),
    ("sunday|sundays|sun|suns", Token::Days(64)),
    ("凌晨|半夜", Token::Part(Part::SmallHours)),
    ("morning|mornings|一上午|上午|早上|早晨|早", Token::Part(Part::Morning)),
    (
        "noon|midday|lunch|lunchtime|lunchtimes|lunch time|lunch break|lunch hour|中午|午休|午饭|午餐|午间",
        Token::Part(Part::Noon),
    ),
    ("afternoon|afternoons|一下午|下午|午后", Token::Part(Part::Afternoon)),
    (
        "evening|evenings|eves|一晚上|night|nights|after work|晚上|晚间|夜里|夜间|傍晚|每晚|晚",
        Token::Part(Part::Evening),
    ),
    ("下班后|下班以后|下班之后|下了班", Token::Part(Part::Evening)),
    (
        "daytime|during the day|working hours|work hours|office hours|business hours|白天|上班时间|工作时间",
        Token::Part(Part::Daytime),
    ),
    (
        "all day|all-day|whole day|anytime|any time|always|all the time|whenever|24/7|wide open|全天|整天|一整天|随时|任何时间|任何时候",
        Token::Part(Part::AllDay),
    ),
    ("midnight|午夜", MIDNIGHT),
    ("a.m.|a.m", Token::Half(Part::Morning)),
    ("pm|p.m.|p.m", Token::Half(Part::Afternoon)),
    ("to|through|thru|-|–|—|~|〜|到|至", Token::To),
    ("between", Token::Between),
    ("after|later than", Token::After),
    ("from|starting|starting at|starting from|从", Token::From),
    ("before|earlier than", Token::Before),
    ("until|till|til|'til|up to|up until|最晚到|最晚", Token::Until),
    ("outside|outside of|非", Token::Outside),
    ("only|just|只有|只|仅|只能|仅限", Token::Only),
    ("otherwise|other|other times|else|the rest|rest|the rest of the week|rest of the week", Token::Otherwise),
    ("the rest of the time|其他|其它|其余|别的|剩下|剩余|另外几天", Token::Otherwise),
    ("but", Token::But),
    ("i work|i'm working|im working|working|at work|in the office|上班|上学", Token::Work),
    ("too|as well|也|还", Token::Too),
    ("onwards|onward|or later|and later|以后|之后|过后|往后|后|起|开始", Token::Onwards),
    ("or earlier|以前|之前|前", Token::Earlier),
    ("and|or|plus|also|&|+|/|、|和|与|及|以及|或|或者|跟|还有", Token::And),
    (",|但|但是|不过", Token::Comma),
    (";|.|。|!|\n|nothing else|otherwise no|otherwise not|以外|之外|外", Token::Stop),
    ("nothing|anything but|anything except|can't do|cant do|cannot do|i don't do|don't do|avoid", Token::Not),
    ("not|but not|no|never|不要", Token::Not),
    ("except|except for|excluding|other than|apart from|除了|除|除去|不含|不包括", Token::Except),
    (
        "busy|unavailable|not free|not available|not good|no good|not ok|不行|不可以|没空|没有空|没时间|不方便|除外|有事|很忙|忙",
        Token::No,
    ),
    ("out|off limits|bad|a no|booked|taken|blocked|don't work for me|doesn't work for me|doesn't work", Token::No),
    ("have class|have classes|in class|have school|at school|for family|family time|have the kids", Token::No),
    ("健身|锻炼|训练|出差|补课|接孩子|送孩子|看孩子|带孩子|at the gym|have gym|have practice", Token::No),
    (
        "别找我|别约我|别约|不约|勿扰|免谈|不能|没法|不太行|不太方便|有课|上课|加班|有会|开会|值班|带娃|陪家人|陪孩子|有安排",
        Token::No,
    ),
    (
        "open|great|flexible|work for me|work best|work well|work fine|随便|随意|随便约|可以约|可约|能约|没问题|没事|闲",
        Token::Yes,
    ),
    ("free|available|fine|ok|okay|good|works|有空|有时间|空闲|可以|均可|皆可|方便|行|可", Token::Yes),
];

/// They start like known words, and mean something else.
pub const FALSE_FRIENDS: &str = "every other|each other";
/// Each is a day only beside another: `M-F`, `MWF`, `Tu/Th`.
pub const INITIALS: [(&str, u8); 12] = [
    ("mo", 0),
    ("m", 0),
    ("tu", 1),
    ("th", 3),
    ("t", 1),
    ("we", 2),
    ("w", 2),
    ("r", 3),
    ("fr", 4),
    ("f", 4),
    ("sa", 5),
    ("su", 6),
];
pub const HOURS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
