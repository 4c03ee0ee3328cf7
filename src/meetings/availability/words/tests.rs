use crate::meetings::availability::Rules;

fn shown(words: &str) -> String {
    let lines = Rules::read(words).map_or_else(|error| vec![error.to_string()], |rules| rules.lines());
    let open = lines.iter().filter(|line| !line.ends_with("not free"));
    open.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("; ")
}

#[test]
fn words_become_the_hours_that_they_mean() {
    let cases = [
        ("平日晚上六点半以后，周六整天", "Mon–Fri 18:30–24:00; Sat all day"),
        ("工作日晚7点后，周末全天", "Mon–Fri 19:00–24:00; Sat, Sun all day"),
        ("weekdays after 7pm, weekends", "Mon–Fri 19:00–24:00; Sat, Sun all day"),
        ("Weekends, weekdays after 7", "Mon–Fri 19:00–24:00; Sat, Sun all day"),
        ("evenings and weekends", "Mon–Fri 18:00–24:00; Sat, Sun all day"),
        ("weekends and weekday evenings", "Mon–Fri 18:00–24:00; Sat, Sun all day"),
        ("after 7pm on weekdays, all day Saturday", "Mon–Fri 19:00–24:00; Sat all day"),
        ("weekdays after 7pm, all day Saturday", "Mon–Fri 19:00–24:00; Sat all day"),
        ("Mon, Wed and Fri between 2 and 4:30pm", "Mon, Wed, Fri 14:00–16:30"),
        ("Mon-Thu 9-5", "Mon–Thu 09:00–17:00"),
        ("Mon-Thu 9-5pm", "Mon–Thu 09:00–17:00"),
        ("weekdays 9am-12, 2-5pm", "Mon–Fri 09:00–12:00, 14:00–17:00"),
        ("from Friday to Monday before noon", "Mon, Fri–Sun 00:00–12:00"),
        ("Saturday 10pm to 2am", "Sat 22:00–24:00; Sun 00:00–02:00"),
        ("Sunday afternoons after 3", "Sun 15:00–18:00"),
        ("Sunday after 6pm and before 10pm", "Sun 18:00–22:00"),
        ("I'm free Tuesdays 7 to 9 in the evening", "Tue 19:00–21:00"),
        ("weekday evenings except Wednesday, Saturday", "Mon, Tue, Thu, Fri 18:00–24:00; Sat all day"),
        ("weekday evenings except Mon, Wed", "Tue, Thu, Fri 18:00–24:00"),
        ("weekends, evenings except Saturday", "Mon–Fri 18:00–24:00; Sat, Sun all day"),
        ("weekends but not before 10am", "Sat, Sun 10:00–24:00"),
        ("any day except Sunday morning", "Mon–Sat all day; Sun 12:00–24:00"),
        ("除了周三，每天晚上都可以", "Mon, Tue, Thu–Sun 18:00–24:00"),
        ("除了周三以外晚上都行", "Mon, Tue, Thu–Sun 18:00–24:00"),
        ("工作日晚上（周三除外）", "Mon, Tue, Thu, Fri 18:00–24:00"),
        ("周末可以，周日上午不行", "Sat all day; Sun 12:00–24:00"),
        ("周三没空", "Mon, Tue, Thu–Sun all day"),
        ("周一三五下午两点到五点", "Mon, Wed, Fri 14:00–17:00"),
        ("周一至五１９：００－２２：００", "Mon–Fri 19:00–22:00"),
        ("星期二、四晚上七点以后十点以前", "Tue, Thu 19:00–22:00"),
        ("礼拜六日上午十点到晚上12点", "Sat, Sun 10:00–24:00"),
        ("周五晚上十点前", "Fri 18:00–22:00"),
        ("周六上午和周日下午", "Sat 08:00–12:00; Sun 12:00–18:00"),
        ("Saturday 9:00-22:00", "Sat 09:00–22:00"),
        ("周六9点到晚上10点", "Sat 09:00–22:00"),
        ("Saturday 2-10pm", "Sat 14:00–22:00"),
        ("Saturday 4-6am", "Sat 04:00–06:00"),
        ("Saturday 7 to midnight", "Sat 19:00–24:00"),
        ("Wednesday is not good, evenings", "Mon, Tue, Thu–Sun 18:00–24:00"),
        ("周六三点到五点", "Sat 15:00–17:00"),
    ];
    let wrong: Vec<_> =
        cases.iter().filter(|(words, hours)| shown(words) != *hours).map(|it| (it.0, shown(it.0))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// The cases are model-labelled. Null is a refusal.
#[test]
fn the_collected_words_are_read_as_labelled() {
    let lines = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/times/availability.jsonl"));
    let mut wrong = Vec::new();
    for line in lines.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let words = case["text"].as_str().unwrap();
        if Rules::read(words).is_ok().then(|| shown(words)).as_deref() != case["free"].as_str() {
            wrong.push(format!("{line}\n    {}", shown(words)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn words_that_are_partly_understood_are_refused() {
    let cases = [
        "weekdays after yoga",
        "every other Friday",
        "next Friday",
        "weekdays at 7pm",
        "weekdays after 8",
        "weekdays except",
        "Monday to",
        "Wednesday is not fine, weekends",
        "after 25:00",
        "工作日晚上，看心情",
        "下周三晚上",
        "除了周三都不行",
        "每天都没空",
        "可以",
        "1月9日",
    ];
    for words in cases {
        assert!(Rules::read(words).is_err(), "{words}: {}", shown(words));
    }
    assert!(shown("weekends, unless it rains").contains("“unless it rains”"));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(4), ..Default::default() })]
    #[test]
    fn any_run_of_known_words_is_refused_or_leaves_some_time(
        words in "(周三|周末|晚上|中午|凌晨|12点|0点|24点|3点|到|以后|以前|，|和|其他|只有|上班| but | until | from |除了|不行|可以| pm | after | before ){1,8}"
    ) {
        if let Ok(rules) = Rules::read(&words) {
            proptest::prop_assert!(!rules.lines()[0].ends_with("not free"));
        }
    }
}
