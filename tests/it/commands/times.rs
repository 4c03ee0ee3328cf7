//! `when`, in real zones and on public data.

use serde_json::Value;

use crate::support::{Outcome, User};

#[test]
fn when_prints_the_local_offset_or_says_why_not() {
    let user = User::new();
    let read = user.json(&["when", "下周三晚上七点半", "--now", "2027-01-06T02:30:00Z"]);
    assert_eq!(read["time"], "2027-01-13T19:30:00+08:00");
    user.run(&["when", "2月30日"]).ends(1, "no such day");
    user.run(&["when", "周五下课后", "--lang", "zh"]).ends(1, "看不懂");
    user.run(&["when", "Friday", "--now", "soon"]).ends(2, "--now");
}

#[test]
fn when_gives_the_length_and_reads_zones_and_lunar_dates() {
    let user = User::new();
    let read = |phrase| user.json(&["when", phrase, "--now", "2027-03-10T10:00:00+08:00"]);
    let call = read("tomorrow 3-3:30pm PST");
    assert_eq!(call["time"], "2027-03-12T07:00:00+08:00");
    assert_eq!(call["duration_minutes"], 30);
    let feast = read("中秋节晚上");
    assert_eq!(feast["time"], "2027-09-15T19:00:00+08:00");
    assert_eq!(feast.get("duration_minutes"), None);
    let shown = user.run(&["when", "明天上午十到十一点半", "--lang", "zh"]).ends(0, "").stdout;
    assert!(shown.contains("10:00，1小时30分钟"), "{shown}");
    user.run(&["when", "tomorrow 10 to 11"]).ends(1, "from 10 to 11");
    user.run(&["when", "tomorrow 3pm IST"]).ends(1, "Name a city");
}

#[cfg(unix)]
#[test]
fn times_survive_the_changes_of_the_clocks() {
    let user = User::new();
    let run = |phrase, now| {
        Outcome::of(
            user.command().env("TZ", "EST5EDT,M3.2.0,M11.1.0").args(["when", phrase, "--now", now, "--json"]),
            b"",
        )
    };
    let spring = "2027-03-13T12:00:00";
    let autumn = "2027-11-06T12:00:00";
    for (phrase, now, time) in [
        ("tomorrow noon", spring, "2027-03-14T12:00:00-04:00"),
        ("in 24 hours", spring, "2027-03-14T13:00:00-04:00"),
        ("tomorrow 3am", spring, "2027-03-14T03:00:00-04:00"),
        ("tomorrow 2am", autumn, "2027-11-07T02:00:00-05:00"),
        ("tomorrow 1:30am UTC-4", autumn, "2027-11-07T01:30:00-04:00"),
    ] {
        assert_eq!(run(phrase, now).ends(0, "").json()["time"], time, "{phrase}");
    }
    assert_eq!(run("tomorrow 1-4am", spring).json()["duration_minutes"], 120);
    run("tomorrow 2am", spring).ends(1, "go forward");
    run("tomorrow 2:30am", spring).ends(1, "go forward");
    run("tomorrow 1:30am", autumn).ends(1, "twice");
}

#[test]
#[ignore = "needs OCEAN_CHAT_CORPUS"]
fn public_phrases_are_nine_in_ten_right_and_hardly_ever_wrong() {
    let corpus = std::path::PathBuf::from(std::env::var_os("OCEAN_CHAT_CORPUS").unwrap());
    let lines = std::fs::read_to_string(corpus.join("data/public/times.jsonl")).unwrap();
    let user = User::new();
    let mut right = 0;
    let mut wrong = 0;
    let total = lines.lines().count();
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let field = |name: &str| case[name].as_str().unwrap_or_default();
        let outcome = user.run(&["when", field("text"), "--now", field("now")]);
        if outcome.stdout.starts_with(&format!("{}T{}", field("date"), field("time"))) {
            right += 1;
        } else {
            wrong += usize::from(outcome.code == 0);
            println!("{line}\n  {}{}", outcome.stdout, outcome.stderr);
        }
    }
    println!("{total} phrases, {right} right, {wrong} wrong");
    assert!(right * 10 >= total * 9 && wrong * 100 <= total);
}
