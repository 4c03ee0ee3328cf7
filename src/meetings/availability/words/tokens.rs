//! The vocabulary of availability, in Chinese and English. A word outside it is refused.

use crate::text;

/// A set of weekdays, with Monday as the lowest bit.
pub type Days = u8;
pub const WEEKDAYS: Days = 0b001_1111;
pub const WEEKEND: Days = 0b110_0000;
pub const EVERY_DAY: Days = WEEKDAYS | WEEKEND;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    SmallHours,
    Morning,
    Noon,
    Afternoon,
    Evening,
    Daytime,
    AllDay,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token {
    Days(Days),
    /// `exact` when it can only be on the 24-hour clock.
    Clock {
        hour: u32,
        minute: u32,
        exact: bool,
    },
    Part(Part),
    /// Follows a clock time: `pm`, `in the evening`.
    Half(Part),
    To,
    Between,
    After,
    Before,
    /// These two follow their time: 以后, 以前.
    Onwards,
    Earlier,
    And,
    Comma,
    Stop,
    Except,
    /// Says of its clause that it does not suit, or that it does.
    No,
    Yes,
}

const MIDNIGHT: Token = Token::Clock { hour: 24, minute: 0, exact: true };
const FILLERS: &str = "i|i'm|im|am|is|are|on|at|the|only|usually|generally|mostly|every|each|any|for me|my|both|in|\
                       during|o'clock|我|的|在|都|是|每|每个|每逢|一般|通常|平常|基本|基本上|只有|只|仅|从|之间|钟|时间|时段";
const VOCABULARY: &[(&str, Token)] = &[
    ("weekday|weekdays|workday|workdays|work days|week days|working days|business days", Token::Days(WEEKDAYS)),
    ("during the week|工作日|平日|平时|周中|周内|上班日", Token::Days(WEEKDAYS)),
    ("weekend|weekends|周末|週末|双休日|双休|休息日", Token::Days(WEEKEND)),
    ("day|days|daily|everyday|all week|每天|每日|天天|全周|整周", Token::Days(EVERY_DAY)),
    ("monday|mondays|mon", Token::Days(1)),
    ("tuesday|tuesdays|tues|tue", Token::Days(2)),
    ("wednesday|wednesdays|weds|wed", Token::Days(4)),
    ("thursday|thursdays|thurs|thur|thu", Token::Days(8)),
    ("friday|fridays|fri", Token::Days(16)),
    ("saturday|saturdays|sat", Token::Days(32)),
    ("sunday|sundays|sun", Token::Days(64)),
    ("凌晨|半夜", Token::Part(Part::SmallHours)),
    ("morning|mornings|上午|早上|早晨|早", Token::Part(Part::Morning)),
    ("noon|midday|lunch|lunchtime|lunchtimes|lunch time|中午|午休|午饭|午餐|午间", Token::Part(Part::Noon)),
    ("afternoon|afternoons|下午|午后", Token::Part(Part::Afternoon)),
    ("evening|evenings|night|nights|after work|晚上|晚间|夜里|夜间|傍晚|每晚|晚", Token::Part(Part::Evening)),
    ("下班后|下班以后|下班之后", Token::Part(Part::Evening)),
    (
        "daytime|during the day|working hours|office hours|business hours|白天|上班时间|工作时间",
        Token::Part(Part::Daytime),
    ),
    (
        "all day|all-day|whole day|anytime|any time|always|全天|整天|一整天|随时|任何时间|任何时候",
        Token::Part(Part::AllDay),
    ),
    ("midnight|午夜", MIDNIGHT),
    ("a.m.|a.m", Token::Half(Part::Morning)),
    ("pm|p.m.|p.m", Token::Half(Part::Afternoon)),
    ("to|through|thru|-|–|—|~|〜|到|至", Token::To),
    ("between", Token::Between),
    ("after|from|later than", Token::After),
    ("before|until|till|til|up to|earlier than", Token::Before),
    ("onwards|onward|or later|and later|以后|之后|过后|往后|后|起|开始", Token::Onwards),
    ("or earlier|以前|之前|前", Token::Earlier),
    ("and|or|plus|also|&|+|/|、|和|与|及|以及|或|或者|跟|还有", Token::And),
    (",|but|但|但是|不过", Token::Comma),
    (";|.|。|!|\n|以外|之外|外", Token::Stop),
    (
        "except|except for|but not|not|no|never|excluding|other than|apart from|除了|除|除去|不含|不包括|不要",
        Token::Except,
    ),
    (
        "busy|unavailable|not free|not available|not good|no good|not ok|不行|不可以|没空|没有空|没时间|不方便|除外|有事|很忙|忙",
        Token::No,
    ),
    ("free|available|fine|ok|okay|good|works|有空|有时间|空闲|可以|均可|皆可|方便|行|可", Token::Yes),
];

/// The tokens, or the words from the first that is not known.
pub fn read(words: &str) -> Result<Vec<Token>, String> {
    let plain = words.chars().map(text::narrow).collect::<String>().to_lowercase().replace('’', "'");
    let plain = plain.replace("weeknight", "weekday night");
    // A remark in brackets is a clause of its own.
    let plain = plain.replace(['(', ')'], ",");
    let mut rest = plain.as_str();
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\r', ':']);
        if rest.is_empty() {
            return Ok(tokens);
        }
        let found = half(rest, &tokens).or_else(|| weekday(rest, &tokens)).or_else(|| clock(rest));
        let found = found.map(|(token, after)| (Some(token), after)).or_else(|| known(rest));
        let (token, after) = found.ok_or_else(|| rest.split([',', ';', '。', '\n']).next().unwrap_or(rest))?;
        tokens.extend(token);
        rest = after;
    }
}

/// What follows `word`, unless that is the rest of a longer English word.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    text.strip_prefix(word).filter(|after| !(word.ends_with(is_letter) && after.starts_with(is_letter)))
}

fn known(text: &str) -> Option<(Option<Token>, &str)> {
    let entries = VOCABULARY.iter().map(|(words, token)| (*words, Some(*token))).chain([(FILLERS, None)]);
    let found = entries.flat_map(|(words, it)| words.split('|').filter_map(move |w| Some((it, after_word(text, w)?))));
    let (token, after) = found.min_by_key(|(_, after)| after.len())?;
    // The full stop of "Mon." ends nothing.
    let is_short_day = matches!(token, Some(Token::Days(_))) && text.len() - after.len() <= 5;
    let after = if is_short_day { after.strip_prefix('.').unwrap_or(after) } else { after };
    Some((token, after))
}

/// Words that mean a half of the day only straight after a clock time.
fn half<'a>(text: &'a str, before: &[Token]) -> Option<(Token, &'a str)> {
    let halves = [
        ("am", Part::Morning),
        ("in the morning", Part::Morning),
        ("noon", Part::Noon),
        ("in the afternoon", Part::Afternoon),
        ("in the evening", Part::Evening),
        ("at night", Part::Evening),
    ];
    before.last().filter(|last| matches!(last, Token::Clock { .. }))?;
    halves.into_iter().find_map(|(word, part)| Some((Token::Half(part), after_word(text, word)?)))
}

/// 周三, and the bare numerals that carry on from one: 周一三五, 周一至五, 周六、日.
fn weekday<'a>(text: &'a str, before: &[Token]) -> Option<(Token, &'a str)> {
    let named = ["周", "週", "星期", "礼拜", "禮拜"].into_iter().find_map(|week| text.strip_prefix(week));
    let mut rest = named.unwrap_or(text).chars();
    let numeral = rest.next()?;
    let mut spellings = ["一二三四五六日", "1234567"].into_iter().take(if named.is_some() { 2 } else { 1 });
    let day = spellings.find_map(|it| it.chars().position(|c| c == numeral)).or((numeral == '天').then_some(6))?;
    let carries_on = matches!(before, [.., Token::Days(_)] | [.., Token::Days(_), Token::And | Token::To]);
    let is_hour = rest.as_str().starts_with(['点', '點', '时', '十']);
    (named.is_some() || carries_on && !is_hour).then_some((Token::Days(1 << day), rest.as_str()))
}

fn number(text: &str) -> Option<(u32, &str)> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after.len() < text.len() {
        return Some((text.strip_suffix(after).filter(|digits| digits.len() <= 2)?.parse().ok()?, after));
    }
    let digit = |c| match c {
        '两' => Some(2),
        _ => "零一二三四五六七八九".chars().position(|it| it == c).map(|it| it as u32),
    };
    let after = text.trim_start_matches(|c| c == '十' || digit(c).is_some());
    let value = match text.strip_suffix(after)?.chars().collect::<Vec<_>>()[..] {
        ['十'] => 10,
        ['十', ones] => 10 + digit(ones)?,
        [tens, '十'] => digit(tens)? * 10,
        [tens, '十', ones] => digit(tens)? * 10 + digit(ones)?,
        [ones] | ['零', ones] => digit(ones)?,
        _ => return None,
    };
    Some((value, after))
}

fn clock(text: &str) -> Option<(Token, &str)> {
    let (hour, after) = number(text)?;
    let (minute, after) = if let Some(after) = after.trim_start().strip_prefix(['点', '點', '时']) {
        let named = [("半", 30), ("一刻", 15), ("三刻", 45), ("整", 0)];
        let named = named.into_iter().find_map(|(word, minute)| Some((minute, after.strip_prefix(word)?)));
        let counted = || number(after).map(|(minute, after)| (minute, after.strip_prefix('分').unwrap_or(after)));
        named.or_else(counted).unwrap_or((0, after))
    } else if let Some(digits) =
        after.strip_prefix([':', '.']).filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    {
        number(digits).filter(|(_, after)| digits.len() - after.len() == 2)?
    } else if text.starts_with(|c: char| c.is_ascii_digit()) || after.starts_with(['到', '至', '-', '~']) {
        (0, after)
    } else {
        return None;
    };
    let exact = hour == 0 || hour > 12 || text.starts_with('0');
    (minute < 60 && hour * 60 + minute <= 24 * 60).then_some((Token::Clock { hour, minute, exact }, after))
}
