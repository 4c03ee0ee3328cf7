use super::Fit::*;
use super::*;

fn fit(name: &str, query: &str) -> Option<Fit> {
    let index = Index::new([Subject { name, aliases: &[], tags: &[], notes: Vec::new() }].into_iter());
    index.search(query).first().map(|(fit, _)| *fit)
}

fn all_fit(wanted: Option<Fit>, cases: &[(&str, &str)]) {
    for (name, query) in cases {
        assert_eq!(fit(name, query), wanted, "{query} for {name}");
    }
}

#[test]
fn case_spacing_and_width_leave_a_match_exact() {
    all_fit(Some(Exact), &[("Alice Chen", "ａｌｉｃｅ　CHEN"), ("老王", " 老 王"), ("🐟", "🐟")]);
}

#[test]
fn pinyin_initials_and_any_mixture_spell_a_name() {
    for query in ["laowang", "lw", "Lao Wang", "ＬＷ", "laow", "lwang", "老wang", "lǎo wáng", "lao'wang"] {
        assert_eq!(fit("老王", query), Some(Sound), "{query}");
    }
    all_fit(Some(Sound), &[("张三", "zhs"), ("Alice Chen", "ac"), ("José", "jose"), ("Tony老师", "tonyls")]);
    all_fit(Some(PartOfSound), &[("王小明", "xiaom"), ("王小明", "wang"), ("王小明", "wx")]);
}

#[test]
fn surnames_are_found_by_their_own_readings() {
    all_fit(Some(Sound), &[("曾伟", "zengwei"), ("曾伟", "zw"), ("单田芳", "stf"), ("解缙", "xiejin"), ("仇英", "qy")]);
    all_fit(Some(Sound), &[("尉迟恭", "yuchigong"), ("单丹", "dandan"), ("沈括", "shenkuo"), ("宓妃", "fufei")]);
    for query in ["lübu", "lvbu", "lubu", "lyubu", "lb"] {
        assert_eq!(fit("吕布", query), Some(Sound), "{query}");
    }
}

#[test]
fn slips_and_homophones_are_near() {
    all_fit(Some(Near), &[("Alice Chen", "alcie"), ("李丽", "李莉"), ("王小明", "王明"), ("老王", "laowagn")]);
}

#[test]
fn other_names_do_not_fit() {
    all_fit(None, &[("老王", "老张"), ("老王", "yu"), ("老王", "wl"), ("Bob", "Rob"), ("Bob", "?"), ("吕布", "vb")]);
    assert_eq!(fit(&"啊".repeat(5_000), &format!("{}b", "a".repeat(90))), None);
    assert_eq!(fit("老王", &"老王".repeat(5_000)), None);
}

#[test]
fn names_come_before_tags_and_tags_before_notes() {
    let tea = ["Tea".to_owned(), "球友".to_owned()];
    let none = &[][..];
    let people =
        [("Ann", none, none, "likes tea"), ("Bo", none, &tea, ""), ("Teal", none, none, ""), ("Di", &tea, none, "")];
    let subjects = people.iter().map(|(name, aliases, tags, note)| Subject { name, aliases, tags, notes: vec![note] });
    let index = Index::new(subjects);
    assert_eq!(index.search("tea"), [(Exact, 3), (Start, 2), (Tag, 1), (Note, 0)]);
    assert_eq!(index.search("qiuyou"), [(Sound, 3), (Tag, 1)]);
    assert_eq!(index.search("likes ann"), [(Note, 0)]);
}
