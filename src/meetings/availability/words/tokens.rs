//! Cutting availability into tokens.

use super::vocabulary::{FALSE_FRIENDS, FILLERS, HOURS, INITIALS, VOCABULARY};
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
    /// As `After` and `Before`, but the other end may be that of the hours said earlier.
    From,
    Until,
    Outside,
    /// These two follow their time: 以后, 以前.
    Onwards,
    Earlier,
    And,
    Comma,
    Stop,
    Except,
    /// As `Except`, but it never takes back an earlier "no".
    Not,
    /// Says of its clause that it does not suit, or that it does.
    No,
    Yes,
    /// As `No`, for the working day.
    Work,
    Otherwise,
    But,
    Only,
    Too,
}

/// The tokens, or the words from the first that is not known.
pub fn read(words: &str) -> Result<Vec<Token>, String> {
    let plain = words.chars().map(text::narrow).collect::<String>().to_lowercase().replace('’', "'");
    let plain = plain.replace("weeknight", "weekday night");
    let plain = plain.replace("朝九晚五", "9点到17点").replace("朝九晚六", "9点到18点");
    // A remark in brackets is a clause of its own.
    let plain = plain.replace(['(', ')'], ",");
    let mut rest = plain.as_str();
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\r', ':']);
        if rest.is_empty() {
            return Ok(tokens);
        }
        let listed = known(rest);
        let found = half(rest, &tokens).or_else(|| weekday(rest, &tokens)).or_else(|| numbered_days(rest));
        let found = found.or_else(|| clock(rest)).or_else(|| initials(rest, &tokens)).or_else(|| excuse(rest));
        let found = found.filter(|(_, after)| listed.is_none_or(|(_, left)| after.len() <= left.len()));
        let found = found.map(|(token, after)| (Some(token), after)).or(listed);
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
    if FALSE_FRIENDS.split('|').any(|word| text.starts_with(word)) {
        return None;
    }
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
        ("a", Part::Morning),
        ("p", Part::Afternoon),
        ("noon", Part::Noon),
        ("in the afternoon", Part::Afternoon),
        ("in the evening", Part::Evening),
        ("at night", Part::Evening),
    ];
    match before.last()? {
        Token::Clock { .. } => {
            halves.into_iter().find_map(|(word, part)| Some((Token::Half(part), after_word(text, word)?)))
        }
        // `Sat am, Sun pm`, but not `Saturday am free`.
        Token::Days(_) => [("am", Part::Morning), ("pm", Part::Afternoon)].into_iter().find_map(|(word, part)| {
            let after = after_word(text, word)
                .filter(|after| !matches!(known(after.trim_start()), Some((Some(Token::Yes | Token::No), _))))?;
            Some((Token::Part(part), after))
        }),
        _ => None,
    }
}

/// `MWF`, `TTh`, and either end of `M-F`.
fn initials<'a>(text: &'a str, before: &[Token]) -> Option<(Token, &'a str)> {
    let mut days: Days = 0;
    let mut rest = text;
    while rest.starts_with(|it: char| it.is_ascii_alphabetic()) {
        let (day, after) = INITIALS.iter().find_map(|(letters, day)| Some((1 << day, rest.strip_prefix(letters)?)))?;
        days = (day > days).then_some(days | day)?;
        rest = after;
    }
    let is_joined = rest.starts_with(['-', '–', '/']) || matches!(before, [.., Token::Days(_), Token::To | Token::And]);
    (days.count_ones() > 1 || days != 0 && is_joined).then_some((Token::Days(days), rest))
}

/// 一三五 and 周135: days in their order, with no word for the week or only one.
fn numbered_days(text: &str) -> Option<(Token, &str)> {
    let (numerals, mut rest) =
        text.strip_prefix('周').map_or(("一二三四五六日", text), |rest| ("1234567", rest));
    let mut days: Days = 0;
    while let Some((day, after)) =
        numerals.chars().zip(0..).find_map(|(it, day)| Some((1 << day, rest.strip_prefix(it)?)))
    {
        days = (day > days).then_some(days | day)?;
        rest = after;
    }
    let is_hour = rest.starts_with(|it: char| it.is_ascii_digit() || "点點时十到至:.-~".contains(it));
    (days.count_ones() > 1 && !is_hour).then_some((Token::Days(days), rest))
}

/// 要带娃不行: a few words of excuse need not be understood when a "no" follows, unless they speak of time.
fn excuse(text: &str) -> Option<(Token, &str)> {
    let reason = text.strip_prefix(['要', '得'])?;
    let is_plain =
        |it: char| text::is_han(it) && !"是不没看除点半午早晚夜周天期拜前后时一二两三四五六七八九十".contains(it);
    let lengths = reason.char_indices().take(6).take_while(|(_, it)| is_plain(*it)).map(|(at, it)| at + it.len_utf8());
    [0].into_iter().chain(lengths).find_map(|length| match known(reason.get(length..)?)? {
        (Some(token @ (Token::No | Token::Work)), after) => Some((token, after)),
        _ => None,
    })
}

/// 周三, and the bare numerals that carry on from one: 周一三五, 周一至五, 周六、日.
fn weekday<'a>(text: &'a str, before: &[Token]) -> Option<(Token, &'a str)> {
    let named = ["周", "週", "星期", "礼拜", "禮拜"].into_iter().find_map(|week| text.strip_prefix(week));
    let mut rest = named.unwrap_or(text).chars();
    let numeral = rest.next()?;
    let mut spellings = ["一二三四五六日", "1234567"].into_iter().take(if named.is_some() { 2 } else { 1 });
    let day = spellings.find_map(|it| it.chars().position(|c| c == numeral)).or((numeral == '天').then_some(6))?;
    let carries_on = matches!(before, [.., Token::Days(_)] | [.., Token::Days(_), Token::And | Token::To]);
    if named.is_some() && numeral.is_ascii_digit() && numbered_days(text).is_some() {
        return None;
    }
    // 一到五晚上.
    let opens_run = before.is_empty()
        && matches!(rest.as_str().strip_prefix(['到', '至']), Some(after) if weekday(after, &[Token::Days(1)]).is_some());
    let is_hour = rest.as_str().starts_with(['点', '點', '时', '十']);
    (named.is_some() || opens_run || carries_on && !is_hour).then_some((Token::Days(1 << day), rest.as_str()))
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
    if let Some((hour, after)) = HOURS.iter().zip(1..).find_map(|(word, hour)| Some((hour, after_word(text, word)?))) {
        return Some((Token::Clock { hour, minute: 0, exact: false }, after));
    }
    let after = text.trim_start_matches(|it: char| it.is_ascii_digit());
    if let Some(digits) = text.strip_suffix(after).filter(|digits| matches!(digits.len(), 3 | 4)) {
        let both: u32 = digits.parse().ok()?;
        return checked_clock(both / 100, both % 100, text.starts_with('0')).map(|clock| (clock, after));
    }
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
    checked_clock(hour, minute, text.starts_with('0')).map(|clock| (clock, after))
}

fn checked_clock(hour: u32, minute: u32, is_padded: bool) -> Option<Token> {
    let exact = hour == 0 || hour > 12 || is_padded;
    (minute < 60 && hour * 60 + minute <= 24 * 60).then_some(Token::Clock { hour, minute, exact })
}
