//! Chinese numbers, and what their neighbours show them to be: an hour, a day, a weekday, a holiday or a count.

use chrono::Weekday;

use super::Refusal;
use super::token::Token::{self, *};
use super::token::Unit;
use super::words::{digits, starts_with, word};

/// What follows the name of a day, and never an hour.
const AFTER_DAY: &str = "凌晨|早|一早|上午|中午|下午|傍晚|晚|当晚|夜里|当天|那天";
/// Holidays that are called by their dates. Without a word of `AFTER_DAY` they are numbers, or begin a name.
const DATES: [(&str, u32, u32); 4] = [("三八", 3, 8), ("五四", 5, 4), ("七一", 7, 1), ("八一", 8, 1)];

/// Each word that is built of Chinese numbers and starts the text.
pub fn words(text: &[char]) -> impl Iterator<Item = (usize, Vec<Token>)> {
    let single = [number(text), ordinal(text), weekday(text), holiday(text)].into_iter().flatten();
    let lunar = lunar_day(text).map(|(length, day)| (length, vec![Lunar, Nth(day)]));
    single.map(|(length, token)| (length, vec![token])).chain(lunar).chain(weekdays(text))
}

/// Whether the word would take the 下 of 下周 or 下午, as the 等下 of 等下周三 would.
pub fn splits_next(word: &str, after: &[char]) -> bool {
    word.ends_with("等下") && starts_with_any(after, "下|周|星期|礼拜|个|月|午|班")
}

/// Settles a number at the end of the tokens by the text that follows it.
pub fn settle_number(tokens: &mut Vec<Token>, text: &[char]) -> Result<(), Refusal> {
    let [ref before @ .., number @ Num(..)] = tokens[..] else { return Ok(()) };
    let after = text.get(1..).unwrap_or_default();
    let next = || word(after.strip_prefix(&[' ']).unwrap_or(after)).and_then(|(_, tokens)| tokens.first().copied());
    match text {
        // 明天两个 counts people.
        ['个', ..] if !matches!(next(), Some(Of(_) | Half)) && text.get(1) != Some(&'钟') => Err(Refusal::Unclear),
        // Only 五个月以后 is sure to be a distance.
        ['月', ..] if next() == Some(Hence) => Err(Refusal::Ambiguous),
        // An hour comes after its part of the day, so a number before one is a day.
        _ if starts_with_any(text, AFTER_DAY) => match before {
            [.., Of(Unit::Month) | MonthName(_) | Slash | Dash | Plus | Colon | OClock] | [.., Dot, Num(..), Dot] => {
                Ok(())
            }
            // `20270320晚上`, `2027 03 20晚上`.
            _ if matches!(tokens[..], [.., Num(_, 4..)] | [.., Num(_, 4), Num(..), _]) => Ok(()),
            // Some do write 7.30晚上 for half past seven.
            [.., Dot] if number == Num(30, 2) && !text.iter().any(|it| "点:".contains(*it)) => Err(Refusal::Ambiguous),
            [.., Dot | Or] => {
                tokens.push(DayMark);
                Ok(())
            }
            _ if number == Num(11, 0) && !before.contains(&Lunar) => {
                tokens.pop();
                tokens.push(Holiday(10, 1));
                Ok(())
            }
            _ => Err(Refusal::Ambiguous),
        },
        _ => Ok(()),
    }
}

fn starts_with_any(text: &[char], words: &str) -> bool {
    words.split('|').any(|word| starts_with(text, word).is_some())
}

fn holiday(text: &[char]) -> Option<(usize, Token)> {
    let (length, month, day) =
        DATES.iter().find_map(|(name, month, day)| Some((starts_with(text, name)?, *month, *day)))?;
    starts_with_any(&text[length..], AFTER_DAY).then_some((length, Holiday(month, day)))
}

/// 周三四 and 周五六晚上 are days to choose from, unlike 周五六点 and 周二三里屯.
fn weekdays(text: &[char]) -> Option<(usize, Vec<Token>)> {
    let (mut length, DayName(mut last)) = weekday(text)? else { return None };
    let mut tokens = vec![DayName(last)];
    while let Some(day) = text.get(length).and_then(|next| "一二三四五六日".chars().position(|day| day == *next))
        && day > last.num_days_from_monday() as usize
    {
        last = Weekday::try_from(day as u8).ok()?;
        tokens.extend([Or, DayName(last)]);
        length += 1;
    }
    let after = &text[length..];
    let ends_here =
        after.is_empty() || starts_with_any(after, AFTER_DAY) || starts_with_any(after, "都|吧|的|,|。|?|可以");
    (tokens.len() > 1 && ends_here).then_some((length, tokens))
}

/// 初五. In 初十一点 the day can only be the tenth.
fn lunar_day(text: &[char]) -> Option<(usize, u32)> {
    match text {
        ['初', '十', ..] => Some((2, 10)),
        ['初', day, ..] => Some((2, han_digit(*day).filter(|day| *day > 0)?)),
        _ => None,
    }
}

fn han_digit(character: char) -> Option<u32> {
    match character {
        '〇' | '○' => Some(0),
        '两' | '俩' => Some(2),
        _ => "零一二三四五六七八九".chars().zip(0..).find(|pair| pair.0 == character).map(|pair| pair.1),
    }
}

/// 七, 十二, 二十三, 廿三, 零五, or a year digit by digit. `三四` is "three or four", so it stays two numbers.
fn number(text: &[char]) -> Option<(usize, Token)> {
    let digit = |at: usize| text.get(at).copied().and_then(han_digit);
    let (length, tens) = match (text.first()?, digit(0), text.get(1)) {
        ('十', ..) => (1, 10),
        ('廿', ..) => (1, 20),
        ('卅', ..) => (1, 30),
        (_, Some(tens @ 1..), Some('十')) => (2, tens * 10),
        (_, first, _) => {
            let year = (0..4).try_fold(0, |year, at| Some(year * 10 + digit(at)?));
            return Some(match (year, first?, digit(1)) {
                (Some(year), ..) => (4, Num(year, 4)),
                (_, 0, Some(ones)) => (2, Num(ones, 2)),
                (_, only, _) => (1, Num(only, 0)),
            });
        }
    };
    Some(digit(length).map_or((length, Num(tens, 0)), |ones| (length + 1, Num(tens + ones, 0))))
}

fn ordinal(text: &[char]) -> Option<(usize, Token)> {
    let rest = text.strip_prefix(&['第'])?;
    let (length, Num(value, _)) = number(rest).or_else(|| digits(rest))? else { return None };
    Some((length + 1, Nth(value)))
}

fn weekday(text: &[char]) -> Option<(usize, Token)> {
    let length = ["周", "星期", "礼拜"].iter().find_map(|week| starts_with(text, week))?;
    let number = match text[length..] {
        ['日' | '天', ..] => 7,
        [_, next, ..] if text[length].is_ascii_digit() && (next.is_ascii_digit() || next == ':') => return None,
        [day, ..] if day != '两' => day.to_digit(10).or_else(|| han_digit(day))?,
        _ => return None,
    };
    Some((length + 1, DayName(Weekday::try_from(u8::try_from(number.checked_sub(1)?).ok()?).ok()?)))
}
