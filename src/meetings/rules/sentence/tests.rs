//! The cases are model-labelled.

use chrono::FixedOffset;
use proptest::prelude::*;

use super::*;

fn now() -> DateTime<FixedOffset> {
    DateTime::parse_from_rfc3339("2027-01-06T10:30:00+08:00").unwrap()
}

fn read(text: &str) -> Sentence {
    Sentence::read(text, &now(), &["小陈", "赵敏", "Alice", "Bob Li", "张三", "May", "老王", "周一鸣"])
}

#[test]
fn a_sentence_is_sorted_into_person_time_place_and_wishes() {
    let cases = [
        ("约小陈周四或周日中午吃粤菜，海淀附近，人均一百以内", "小陈|周四或周日中午|海淀附近|粤菜;人均一百以内"),
        ("帮我约赵敏后天晚上在老街茶馆见", "赵敏|后天晚上|老街茶馆|"),
        ("dinner with Alice next Friday at 7 at Blue Door", "Alice|next Friday at 7|Blue Door|dinner"),
        ("明晚七点和张三去海底捞吃火锅", "张三|明晚七点|海底捞|火锅"),
        ("约张三周五7点三里屯见", "张三|周五7点|三里屯|"),
        ("约周一鸣周二下午在老王烧烤聊项目", "周一鸣|周二下午|老王烧烤|聊项目"),
        ("约李小明明天中午吃饭，安静一点，6个人", "李小明|明天中午||吃饭;安静一点;6个人"),
        ("約小陳禮拜六在鼎泰豐見", "小陳|禮拜六|鼎泰豐|"),
        ("约小陈晨周六喝咖啡", "小陈晨|周六||喝咖啡"),
        ("周六跟老王吃日料，国贸附近，在松子见", "老王|周六|松子|日料;国贸附近"),
        ("请赵敏明天吃午饭，西湖餐厅", "赵敏|明天 中午|西湖餐厅|午饭"),
        ("约小陈，时间随便，地点：二号门", "小陈|时间随便|二号门|"),
        ("约老王", "老王|||"),
        ("Lunch tomorrow with bob li near Soho, under $30", "Bob Li|tomorrow noon|near Soho|Lunch;under $30"),
        ("meet May on May 3 at 6pm at the Sun Inn", "May|on May 3 at 6pm|the Sun Inn|"),
        ("coffee with Alice Wong at 12 Main Street tmrw 3pm", "Alice Wong|tmrw 3pm|12 Main Street|coffee"),
        (
            "invite Zoe to dinner Sat or Sun at 9 in Camden, Thai food",
            "Zoe|Sat or Sun at 9 evening|Camden|dinner;Thai food",
        ),
        ("Alice, Friday at Bob's Diner for 4 people", "Alice|Friday|Bob's Diner|for 4 people"),
        ("see Alice in two hours at the office", "Alice|in two hours|the office|"),
    ];
    let summary = |it: Sentence| {
        [it.people.join("+"), it.time_words, it.place.unwrap_or_default(), it.wishes.join(";")].join("|")
    };
    let wrong: Vec<_> =
        cases.iter().map(|(text, right)| (summary(read(text)), right)).filter(|(got, right)| got != *right).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_time_that_is_only_partly_understood_is_passed_on_whole_and_refused() {
    for (text, words) in [
        ("约小陈中秋节晚上吃饭", "中秋"),
        ("约小陈农历八月十五在家见", "农历八月十五"),
        ("约小陈周五下班后在公司见", "周五下班后"),
        ("约小陈明晚七点以后见", "七点以后"),
        ("约小陈2月30日吃饭", "2月30日"),
        ("约小陈吃饭，周五不行", "周五不行"),
        ("dinner with Alice Friday 7pm EST at Blue Door", "7pm EST"),
        ("dinner with Alice every Friday", "every Friday"),
        ("dinner with Alice Friday 7-9pm", "7-9pm"),
        ("drinks with Alice on Friday after work", "after work"),
        ("dinner with Alice before Friday", "before Friday"),
    ] {
        let time = read(text).time_words;
        assert!(time.contains(words) && when::read_options(&time, &now()).is_err(), "{text}: {time}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_sentence_panics_or_loses_a_word_that_it_does_not_know(
        before in "(约|小陈|在|见|吃|周五|7|点|，| |at |with |Alice|dinner|附近|[ -~]|\\PC){0,8}",
        after in "(约|在|见|明晚|一点|，| |at |near |the |\\PC){0,6}",
    ) {
        let sentence = read(&format!("{before}龘{after}"));
        let kept = format!("{sentence:?}");
        prop_assert!(kept.contains('龘'), "{kept}");
    }
}
