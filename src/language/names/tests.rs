use proptest::prelude::*;

use super::short_forms::Fit;
use super::*;

fn check(cases: &[(&str, &[&str])]) {
    for (line, names) in cases {
        assert_eq!(sure(line), *names, "{line}");
    }
}

/// How many mentions count in the lines together.
fn counted(lines: &[&str]) -> usize {
    Scan::of(lines.iter().copied()).names().concat().len()
}

#[test]
fn each_chinese_form_of_name_is_found_without_its_neighbours() {
    check(&[
        ("李丽去找老赵，小敏问王总和张医生", &["李丽", "老赵", "小敏", "王总", "张医生"]),
        ("推荐李丽医生，叫上Kevin和陈志强", &["李丽", "Kevin", "陈志强"]),
        ("赵敏那边还没回复", &["赵敏"]),
        ("陳志強說明天開會", &["陳志強"]),
        ("周五很高兴，老板马上去江苏买白菜，小心黄瓜", &[]),
    ]);
}

#[test]
fn english_names_are_told_from_words_places_and_addresses() {
    check(&[
        ("Ask Sarah Connor's brother, or kevin, or Dr. Okafor", &["Sarah Connor", "kevin", "Dr. Okafor"]),
        ("Sarah\u{a0}Connor", &["Sarah\u{a0}Connor"]),
        ("José García's car, or Jose\u{301}", &["José García", "Jose\u{301}"]),
        ("Will you mark the bill? I told Mark on Friday", &["Mark"]),
        ("Meet at George Street in May, mail emma@example.org or see https://example.org/emma", &[]),
    ]);
}

#[test]
fn a_weak_mention_counts_beside_a_sure_one() {
    assert_eq!(counted(&["Oyelaran is out", "not Oyelaran, surely"]), 0);
    assert_eq!(counted(&["Oyelaran is out", "not Oyelaran, surely", "ask Oyelaran"]), 3);
    assert_eq!(counted(&["Will you come?", "I will", "Will said no"]), 1);
}

#[test]
fn a_likely_name_counts_if_it_recurs_in_other_surroundings_and_is_no_ordinary_word() {
    let recurring = ["I went with Oyelaran today", "so Oyelaran needs a lift"];
    assert_eq!(counted(&recurring), 2);
    assert_eq!(counted(&[recurring[0]; 3]), 0);
    assert_eq!(counted(&[recurring[0], recurring[1], "we stayed in Oyelaran"]), 0);
}

#[test]
fn a_short_form_fits_the_names_that_it_may_stand_for() {
    for (short, saved, fit) in [
        ("老赵", "赵敏", Some(Fit::Surname)),
        ("赵总", "赵敏", Some(Fit::Surname)),
        ("赵敏", "老赵", Some(Fit::Surname)),
        ("小敏", "赵敏", Some(Fit::GivenName)),
        ("志强", "陈志强", Some(Fit::GivenName)),
        ("欧阳老师", "欧阳慧", Some(Fit::Surname)),
        ("Dr. Diaz", "Robert Diaz", Some(Fit::Surname)),
        ("Sam Diaz", "Samantha Diaz", Some(Fit::Both)),
        ("赵磊", "赵敏", None),
        ("老李", "赵敏", None),
        ("Sam Lee", "Samantha Diaz", None),
    ] {
        assert_eq!(ShortForm::of(short).fit(saved), fit, "{short} for {saved}");
    }
}

#[test]
fn mentions_never_overlap_and_each_quote_holds_its_name() {
    let words = "(李|丽|老|小|王|总|陳|医生|欧阳|Emma|Dr|Mark|'s|İ|😀|\u{301}| |-|\\.|\n){0,40}";
    let checked = proptest::test_runner::TestRunner::deterministic().run(&words, |words| {
        let found = candidates(&words);
        prop_assert!(found.windows(2).all(|pair| pair[0].at.end <= pair[1].at.start));
        prop_assert!(found.iter().all(|mention| quote(&words, mention).contains(mention.name)));
        Ok(())
    });
    checked.unwrap();
}
