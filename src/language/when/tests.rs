//! The cases are model-labelled. Now is Wednesday 6 January 2027, 10:30.

use proptest::prelude::*;

use super::*;
use crate::text::samples;

fn now() -> DateTime<FixedOffset> {
    DateTime::parse_from_rfc3339("2027-01-06T10:30:00+08:00").unwrap()
}

/// Each row is phrases apart by `|`, and what they all come to.
fn check(now: DateTime<FixedOffset>, rows: &[(&str, &str)]) {
    let outcome = |phrase| match read_options(phrase, &now) {
        Ok(Options::Times(times)) => times
            .iter()
            .map(|it| it.start.format("%F %R").to_string().replace("2027-", ""))
            .collect::<Vec<_>>()
            .join(", "),
        Ok(Options::Any) => "any".to_owned(),
        Err(refusal) => format!("{refusal:?}").chars().take_while(char::is_ascii_alphabetic).collect(),
    };
    let cases = rows.iter().flat_map(|(phrases, right)| phrases.split('|').map(move |phrase| (phrase, *right)));
    let wrong: Vec<_> = cases
        .filter(|(phrase, right)| outcome(phrase) != *right)
        .map(|(phrase, right)| format!("{phrase}: {}, not {right}", outcome(phrase)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn days_are_read_and_mean_dinner_without_an_hour() {
    check(
        now(),
        &[
            (
                "周五晚上|Friday evening|周五19:00|禮拜五|这周五|本周五|this Fri.|coming friday|后天|the day after tomorrow|fri at 7|Friday 7|the 8th|8号",
                "01-08 19:00",
            ),
            (
                "下周三|next Wednesday|下个星期三|wed next week|in a week|一周后|a week from today|Wednesday the thirteenth",
                "01-13 19:00",
            ),
            ("周三|今晚|tonight|this evening|today", "01-06 19:00"),
            (
                "下下周一|monday the week after next|1/18|18/1|Jan. 18th, 2027|18-Jan-27|二〇二七年一月十八日|20270118|2027.1.18|1.18号|1.18",
                "01-18 19:00",
            ),
            ("a week from Friday|a week on Friday|in 9 days|九天后", "01-15 19:00"),
            (
                "月底|这个月底|1月底|end of the month|last day of January|thirty-first of jan|the last Sunday of January",
                "01-31 19:00",
            ),
            ("下个月3号|3rd of next month|first Wednesday of February|the 3rd", "02-03 19:00"),
            ("圣诞节|聖誕節|Christmas Day", "12-25 19:00"),
            ("2/29|明年2月29日", "2028-02-29 19:00"),
        ],
    );
}

#[test]
fn hours_are_read_in_the_half_of_the_day_that_people_mean() {
    check(
        now(),
        &[
            (
                "周末下午|1月9号下午两点|sat 2p|2027-01-09T14:00|2027-01-09T06:00:00.000Z|2027-01-09T01:00-05:00|Saturday 6am UTC",
                "01-09 14:00",
            ),
            ("明天中午|tomorrow noon|tmrw 12pm|tomorrow at 12", "01-07 12:00"),
            ("明天上午|tomorrow morning|明早十点|明天10点|10am|ten in the morning", "01-07 10:00"),
            ("１４：３０|两点半|half past two|two thirty|2.30pm|230pm|in 4 hours|四个小时后", "01-06 14:30"),
            ("差一刻八点|七点三刻|晚上八点差十五分|quarter to eight|seven forty-five pm", "01-06 19:45"),
            ("in 90 mins|一个半小时后|in an hour and a half|in 1.5h|noon", "01-06 12:00"),
            ("半小时后|in half an hour|30 minutes from now|11点", "01-06 11:00"),
            ("今晚12点|midnight|tonight at midnight|tomorrow 12am", "01-07 00:00"),
            ("tonight at 1am|明天凌晨一点|半夜1点", "01-07 01:00"),
            ("下周三晚上七点半", "01-13 19:30"),
            ("大后天中午", "01-09 12:00"),
            ("today at 9|9, tonight", "01-06 21:00"),
        ],
    );
    let after_midnight = DateTime::parse_from_rfc3339("2027-01-06T00:20:00+08:00").unwrap();
    check(after_midnight, &[("tonight at 1am", "01-06 01:00"), ("今晚12点", "01-07 00:00")]);
}

#[test]
fn alternatives_share_what_is_said_once() {
    check(
        now(),
        &[
            ("周五或周六晚上|Fri/Sat|周五、周六都行|1月8号或9号|Jan 8 or 9", "01-08 19:00, 01-09 19:00"),
            ("周四或周日中午", "01-07 12:00, 01-10 12:00"),
            ("下周四或周五|Thursday or Friday next week", "01-14 19:00, 01-15 19:00"),
            ("周五或下周一", "01-08 19:00, 01-11 19:00"),
            ("tomorrow at 9 or 10pm|明晚九点或十点", "01-07 21:00, 01-07 22:00"),
            ("随便|都行|any time", "any"),
        ],
    );
    assert_eq!(read("周五或周六", &now()), Err(Refusal::Several));
}

#[test]
fn what_is_not_one_sure_time_is_refused_with_its_reason() {
    check(
        now(),
        &[
            ("2月30日|April 31|25:00|7:75|13/13|2027-02-29|13am|the 32nd", "Impossible"),
            ("Friday 9 January|明天周五|早上7pm|上午15点|7pm 8pm", "Contradictory"),
            ("yesterday|last Friday|上周三|三天前|2 hours ago|本周一|today 9am", "Past"),
            ("next week|下个月|March|明天凌晨", "Vague"),
            ("3.15|5.6.2027|7", "Ambiguous"),
            ("周五下课后|Friday 7pm XST|小年|every Friday|七点多|明天一起", "Unknown"),
            ("七点以后|before Friday|周五或|三五点|15号以后|1月9日后|2028年以后", "Unclear"),
            ("5 to 7|ten to eleven", "SpanOrMinutes"),
            ("not Friday|周五不行", "OnlyRefuses"),
            ("提前半小时|same time tomorrow", "NoOffer"),
            ("2027-01-08T19:00:00+08:00 2027-01-09T14:00:00+08:00", "Several"),
            ("3pm CST", "WhichZone"),
            (" ", "Empty"),
            (&"7".repeat(201), "TooLong"),
        ],
    );
}

#[test]
fn a_name_of_several_zones_is_settled_by_the_users_own() {
    let at = |now| DateTime::parse_from_rfc3339(now).unwrap();
    check(at("2027-07-06T10:30:00-04:00"), &[("3pm CST", "07-06 16:00"), ("3pm IST|3pm MST", "WhichZone")]);
    check(at("2027-07-06T10:30:00-07:00"), &[("3pm MST", "07-06 15:00")]);
    check(at("2027-07-06T10:30:00+05:30"), &[("3pm IST", "07-06 15:00")]);
    check(now(), &[("March 14 2:30am ET", "Skipped"), ("November 7 1:30am ET", "Repeated")]);
}

/// A line has `read`, every option with its minutes, or `start`, the beginning of the only one. Null is a refusal.
#[test]
fn the_collected_phrases_are_read_as_labelled() {
    let lines = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/times/phrases.jsonl"));
    let mut wrong = Vec::new();
    for line in lines.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let time = |name: &str| case[name].as_str().map(|time| DateTime::parse_from_rfc3339(time).unwrap());
        let now = time("now").unwrap_or(DateTime::parse_from_rfc3339("2027-03-10T10:00:00+08:00").unwrap());
        let phrase = case["text"].as_str().unwrap();
        let outcome =
            time("offered").map_or_else(|| read_options(phrase, &now), |offered| read_answer(phrase, &now, &offered));
        let show = |span: &Span<_>| match span.minutes {
            Some(minutes) => format!("{} +{minutes}", span.start.format("%F %R")),
            None => span.start.format("%F %R").to_string(),
        };
        let is_right = match (&outcome, case["start"].as_str()) {
            (Ok(Options::Times(spans)), Some(start)) => spans.len() == 1 && show(&spans[0]).starts_with(start),
            (Ok(Options::Times(spans)), None) => case["read"] == spans.iter().map(show).collect::<serde_json::Value>(),
            (Ok(Options::Any), _) => false,
            (Err(_), start) => start.is_none() && case["read"].is_null(),
        };
        if !is_right {
            wrong.push(format!("{line}\n    {outcome:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_length_is_read_and_reads_back_as_shown() {
    for (phrases, minutes) in [
        ("30|30 min|30m|for 30 minutes|half an hour|半小时|半个钟头|0.5h|0:30|30分", 30),
        ("1h|an hour|60|一小时|一个钟头", 60),
        ("1.5 hours|1h30|1 h 30 min|an hour and a half|一个半小时|1小时30分钟|1小时半|1:30", 90),
        ("a quarter of an hour|一刻钟", 15),
        ("两个小时|a couple of hours|2 hrs", 120),
        ("2 days|两天", 2880),
    ] {
        for phrase in phrases.split('|') {
            assert_eq!(length(phrase), Ok(minutes), "{phrase}");
        }
    }
    for phrase in ["", "2", "0", "8 days", "半天", "3pm", "in 30 minutes", "30 min 1 h", "10 seconds", "99999999999"]
    {
        assert!(length(phrase).is_err(), "{phrase}");
    }
    assert_eq!(show_length(90), "1 h 30 min");
    for minutes in (1..=7 * 24 * 60).step_by(7) {
        assert_eq!(length(&show_length(minutes)), Ok(minutes));
    }
}

#[test]
fn a_time_shows_the_other_offset_only_when_it_differs() {
    let shown = |time| show(&DateTime::parse_from_rfc3339(time).unwrap(), &now());
    assert_eq!(shown("2027-01-09T14:00:00+08:00"), "Sat 9 Jan 14:00");
    assert_eq!(shown("2027-01-08T22:00:00-08:00"), "Sat 9 Jan 14:00 (Fri 22:00 UTC-08:00)");
}

fn phrase() -> impl Strategy<Value = String> {
    let words: Vec<_> = [lexicon::WORDS, talk::TALK, holidays::HOLIDAYS, zones::ABBREVIATIONS]
        .concat()
        .into_iter()
        .filter_map(|(words, _)| words.split('|').next())
        .collect();
    let word = prop_oneof![4 => prop::sample::select(words).prop_map(str::to_owned), 3 => "[0-9]{1,2}|[0-9]{1,11}|[一二两十零周第]{1,3}", 1 => "\\PC"];
    prop::collection::vec(word, 0..6).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_panics_and_an_unknown_word_always_refuses(phrase in phrase()) {
        if let Ok(time) = read(&phrase, &now()) {
            prop_assert_eq!(read(&time.to_rfc3339(), &now()), Ok(time));
            let spoiled = format!("{phrase} zzz");
            prop_assert!(read(&spoiled, &now()).is_err());
        }
    }
}

proptest! {
    #![proptest_config(samples::seeded())]

    #[test]
    fn any_text_around_a_phrase_is_read_or_refused(noise in samples::awkward_text(), phrase in phrase()) {
        for text in [format!("{noise}{phrase}"), format!("{phrase}{noise}"), phrase.replace(' ', "")] {
            if let Ok(time) = read(&text, &now()) {
                prop_assert_eq!(read(&time.to_rfc3339(), &now()), Ok(time));
            }
            let _ = read_answer(&text, &now(), &(now() + TimeDelta::days(2)));
        }
    }
}

#[test]
fn a_street_takes_its_house_number_but_not_the_end_of_a_time() {
    for (sentence, time) in [
        ("tonight 7:30 thai square", "tonight 7:30"),
        ("tonight at 7, thai square", "tonight at 7"),
        ("tonight 10 downing street", "tonight"),
    ] {
        let text: Vec<char> = sentence.chars().collect();
        assert_eq!(time_at(&text, 0, |_| false), Some(0..time.len()), "{sentence}");
    }
}

#[test]
fn a_full_width_time_reads_like_a_plain_one() {
    check(now(), &[("明天１４：３０|明天14:30", "01-07 14:30")]);
}
