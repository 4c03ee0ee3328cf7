//! The cases are model-labelled.

use chrono::FixedOffset;
use proptest::prelude::*;
use serde::Deserialize;

use super::*;
use crate::language::when;

const NAMES: &str = "Alice,Bob,Tom,Priya,May,April,Will,Mark,Mom,Dr. Lee,Sarah Chen,Hiking Club,Book Club,Design Team,\
    小陈,赵敏,张伟,老王,王总,李娜,刘老师,周一鸣,妈妈,产品组,读书会";

fn now() -> DateTime<FixedOffset> {
    DateTime::parse_from_rfc3339("2027-01-06T10:30:00+08:00").unwrap()
}

fn read(text: &str) -> Sentence {
    Sentence::read(text, &now(), &NAMES.split(',').collect::<Vec<_>>())
}

fn check(cases: &[(&str, &str)], summary: impl Fn(Sentence) -> String) {
    let wrong: Vec<_> =
        cases.iter().map(|(text, right)| (summary(read(text)), right)).filter(|(got, right)| got != *right).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_sentence_is_sorted_into_people_title_time_place_and_wishes() {
    let cases = [
        ("约小陈周四或周日中午吃粤菜，海淀附近，人均一百以内", "小陈|吃粤菜|周四或周日中午|海淀附近|粤菜;人均一百以内"),
        ("帮我约赵敏后天晚上在老街茶馆见", "赵敏||后天晚上|老街茶馆|"),
        ("dinner with Alice next Friday at 7 at Blue Door", "Alice|Dinner|next Friday at 7|Blue Door|"),
        ("约周一鸣周二下午在老王烧烤聊项目", "周一鸣|聊项目|周二下午|老王烧烤|"),
        ("约李小明明天中午吃饭，安静一点，6个人", "李小明|吃饭|明天中午||安静一点;6个人"),
        ("約小陳禮拜六在鼎泰豐見", "小陈||禮拜六|鼎泰豐|"),
        ("约小陈晨周六下午喝咖啡", "小陈晨|喝咖啡|周六下午||"),
        ("周六跟老王吃日料，国贸附近，在松子见", "老王|吃日料|周六|松子|日料;国贸附近"),
        ("请赵敏明天吃午饭，西湖餐厅", "赵敏|吃午饭|明天 中午|西湖餐厅|"),
        ("约小陈，时间随便，地点：二号门", "小陈||时间随便|二号门|"),
        ("约老王周二上午十点腾讯会议聊半小时", "老王|聊聊|周二上午十点|腾讯会议|"),
        ("约老王", "老王||||"),
        ("约王后天晚上在老街茶馆见", "王||后天晚上|老街茶馆|"),
        ("Lunch tomorrow with sarah chen near Soho, under $30", "Sarah Chen|Lunch|tomorrow noon|near Soho|under $30"),
        ("meet May on May 3 at 6pm at the Sun Inn", "May||on May 3 at 6pm|the Sun Inn|"),
        ("coffee with Alice Wong at 12 Main Street tmrw 3pm", "Alice Wong|Coffee|tmrw 3pm|12 Main Street|"),
        (
            "invite Zoe to dinner Sat or Sun at 9 in Camden, Thai food",
            "Zoe|Dinner|Sat or Sun at 9 evening|Camden|Thai food",
        ),
        ("Alice, Friday at Bob's Diner for 4 people", "Alice||Friday|Bob's Diner|for 4 people"),
        ("Q3 review with Priya and Tom at 2pm on Zoom about hiring", "Priya+Tom|Q3 review|at 2pm|Zoom|about hiring"),
        ("pottery with Tom at 2pm at the studio", "Tom|Pottery|at 2pm|the studio|"),
    ];
    check(&cases, |it| {
        let title = it.title.unwrap_or_default();
        [it.people.join("+"), title, it.time_words, it.place.unwrap_or_default(), it.wishes.join(";")].join("|")
    });
}

/// A line of `sentences.jsonl`. A null is not said or may be anything, and `must_ask` lists what may not be guessed.
#[derive(Deserialize)]
struct Case {
    sentence: String,
    now: DateTime<FixedOffset>,
    contacts: Option<Vec<String>>,
    people: Vec<String>,
    date: Option<String>,
    time: Option<String>,
    minutes: Option<u32>,
    place: Option<String>,
    must_ask: Vec<String>,
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Right,
    Asked,
    Wrong,
}

impl Case {
    /// On the people, the time and the place.
    fn verdicts(&self) -> [Verdict; 3] {
        let names: Vec<&str> = match &self.contacts {
            Some(contacts) => contacts.iter().map(String::as_str).collect(),
            None => NAMES.split(',').collect(),
        };
        let read = Sentence::read(&self.sentence, &self.now, &names);
        let span = match when::read_options(&read.time_words, &self.now) {
            Ok(when::Options::Times(spans)) => spans.into_iter().next(),
            _ => None,
        };
        let is_on_time = |span: &when::Span<FixedOffset>| {
            let is = |wanted: &Option<String>, form| {
                wanted.as_ref().is_none_or(|it| *it == span.start.format(form).to_string())
            };
            let is_as_long = self.minutes.is_none() || self.minutes == read.minutes.or(span.minutes);
            is(&self.date, "%F") && is(&self.time, "%R") && is_as_long
        };
        let bare = |place: &str| place.to_lowercase().trim_start_matches("the ").trim_start_matches("by ").to_owned();
        let are_known = !read.people.is_empty() && read.people.iter().all(|it| names.contains(&it.as_str()));
        let judge = |part: Part, is_said: bool, is_right: Option<bool>| {
            let must_ask = self.must_ask.contains(&format!("{part:?}").to_lowercase());
            match is_right.filter(|_| read.doubts.iter().all(|doubt| doubt.part != part)) {
                None if is_said && !must_ask => Verdict::Asked,
                Some(is_right) if !is_right || must_ask || !is_said => Verdict::Wrong,
                _ => Verdict::Right,
            }
        };
        [
            judge(Part::Person, !self.people.is_empty(), are_known.then(|| read.people == self.people)),
            judge(Part::Time, self.date.is_some(), span.as_ref().map(is_on_time)),
            judge(
                Part::Place,
                self.place.is_some(),
                read.place.as_deref().map(|it| Some(bare(it)) == self.place.as_deref().map(bare)),
            ),
        ]
    }
}

#[test]
fn messy_sentences_are_read_or_asked_about_and_never_misread() {
    let lines = include_str!("../../../../tests/fixtures/sentences.jsonl").lines();
    let cases: Vec<Case> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let judged: Vec<_> = cases.iter().map(|case| (case, case.verdicts())).collect();
    let those = |verdict: Verdict| {
        let found = judged.iter().filter(|(case, verdicts)| {
            verdicts.contains(&verdict) && (verdict == Verdict::Wrong || case.must_ask.is_empty())
        });
        found.map(|(case, verdicts)| format!("{} {verdicts:?}", case.sentence)).collect::<Vec<_>>()
    };
    assert_eq!(those(Verdict::Wrong), [""; 0]);
    let asked = those(Verdict::Asked);
    assert!(asked.len() * 25 <= cases.len(), "{asked:#?}");
}

#[test]
fn a_doubt_quotes_the_words_that_raise_it() {
    let cases = [
        ("约老王的儿子明晚七点在海底捞吃饭", "Person 老王的儿子"),
        ("dinner Friday at 7 at Zuni with Alice's brother", "Person Alice's brother"),
        ("dinner with Alice and Zed on Friday at Zuni", "Person Zed"),
        ("dinner with Alice at Fat Tuesday at 7", "Time Fat Tuesday at 7;Place Fat Tuesday"),
        ("7 dinner with Bob friday at Zuni", "Time 7 dinner"),
        ("约老王明天下午三点在咖啡馆密谈", "Place 咖啡馆密"),
        ("coffee with Alice tomorrow at Costa", "Time tomorrow"),
        ("dinner with Alice Friday at 7 at Zuni, unless it rains", "Time unless it rains"),
        ("dinner with Alice Friday at 7 at Zuni or Nopa", "Place Zuni or Nopa"),
    ];
    check(&cases, |it| it.doubts.iter().map(|it| format!("{:?} {}", it.part, it.words)).collect::<Vec<_>>().join(";"));
}

#[test]
fn a_time_that_is_not_understood_is_passed_on_whole_and_asked_about() {
    for (text, words) in [
        ("约小陈明晚七点以后见", "七点以后"),
        ("约小陈2月30日吃饭", "2月30日"),
        ("dinner with Alice every Friday", "every Friday"),
        ("dinner with Alice before Friday", "before Friday"),
    ] {
        let Sentence { time_words, doubts, .. } = read(text);
        assert!(time_words.contains(words) && when::read_options(&time_words, &now()).is_err(), "{text}: {time_words}");
        assert!(doubts.iter().any(|doubt| doubt.part == Part::Time), "{text}");
    }
}

#[test]
fn a_request_to_cancel_or_move_is_never_a_whole_proposal() {
    for text in [
        "cancel dinner with Alice on Friday at Blue Door",
        "move dinner with Alice to Friday at Blue Door",
        "reschedule dinner with Alice on Friday at Blue Door",
        "got to cancel, dinner with Alice on Friday at Blue Door",
        "取消周五晚上和老王在海底捞吃饭",
        "改期了，周五晚上和老王在海底捞吃饭",
    ] {
        assert!(!read(text).doubts.is_empty(), "{text}");
    }
}

#[test]
fn what_is_too_long_to_read_is_kept_and_asked_about() {
    let sentence = read(&format!("dinner with Alice on Friday at Zuni{}, not Friday", ",".repeat(LONGEST)));
    assert!(sentence.wishes.concat().ends_with("not Friday"));
    assert!(sentence.doubts.iter().any(|doubt| doubt.part == Part::Time));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_sentence_panics_or_loses_a_word_that_it_does_not_know(
        before in "(约|小陈|在|见|吃|周五|7|点|，| |at |with |Alice|dinner|附近|not |30 min|zoom|的|[ -~]|\\PC){0,8}",
        after in "(约|在|见|明晚|一点|，| |at |near |the |for |May |www.|不对|\\PC){0,6}",
    ) {
        let sentence = Sentence { doubts: Vec::new(), ..read(&format!("{before}龘{after}")) };
        let kept = format!("{sentence:?}");
        prop_assert!(kept.contains('龘'), "{kept}");
    }
}
