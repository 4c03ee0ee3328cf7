//! Availability rules, and calendars in and out.

use std::path::PathBuf;

use chrono::DateTime;
use serde_json::{Value, json};

use super::each;
use crate::support::{Hub, Outcome, User, friends};

const WINDOW: [&str; 5] = ["availability", "--from", "2027-01-01", "--to", "2027-01-10T00:00:00+08:00"];

fn save(user: &User, events: &str) {
    let file = format!("BEGIN:VCALENDAR|X-WR-CALNAME:工作|BEGIN:VEVENT|{events}|END:VEVENT|END:VCALENDAR|");
    std::fs::write(user.home().join("work.ics"), file.replace('|', "\r\n")).unwrap();
}

#[test]
fn rules_are_shown_back_and_survive_words_that_are_refused() {
    let user = User::new();
    assert!(user.ok(&["availability", "set", "平日晚上六点半以后，周六整天"]).contains("Mon–Fri  18:30–24:00"));
    user.run(&["availability", "set", "weekends", "unless", "it", "rains"]).ends(1, "“unless it rains”");
    let state = user.json(&["availability"]);
    assert_eq!(state["hints"], "平日晚上六点半以后，周六整天");
    assert_eq!((&state["rules"]["sat"], &state["rules"]["sun"]), (&json!([["00:00", "24:00"]]), &json!([])));
    assert_eq!(user.json(&["availability", "clear"])["rules"], Value::Null);
    user.run(&["availability", "--from", "2027-02-01", "--to", "2027-01-01"]).ends(2, "must come after");
}

#[test]
fn a_calendar_is_replaced_by_importing_it_again_but_not_by_a_broken_file() {
    let user = User::new();
    let import = ["availability", "import", "work.ics"];
    let starts = || json!(each(&user.json(&WINDOW)["busy"], "start"));
    save(&user, "DTSTART:20270104T010000Z|DURATION:PT1H|RRULE:FREQ=WEEKLY");
    assert!(user.ok(&import).contains("Imported the calendar “工作”"));
    assert_eq!(starts(), json!(["2027-01-04T09:00:00+08:00"]));
    save(&user, "DTSTART;VALUE=DATE:20270106");
    assert!(user.ok(&import).contains("Replaced"));
    save(&user, "DTSTART:20270107|RRULE:FREQ=SOMETIMES");
    user.run(&import).ends(1, "work.ics: line 5: RRULE");
    assert_eq!(starts(), json!(["2027-01-06T00:00:00+08:00"]));
    assert_eq!(user.json(&["availability", "calendars"])[0]["events"], 1);
    user.run(&["availability", "remove", "home"]).ends(1, "no calendar is called");
    user.ok(&["availability", "remove", "工作"]);
    assert_eq!(starts(), json!([]));
}

/// Imports a calendar called 工作 whose events have these UIDs and days, and returns each calendar's name and size.
fn import_events(user: &User, file: &str, events: &[(&str, u32)]) -> Vec<String> {
    let event = |(uid, day): &(&str, u32)| format!("UID:{uid}|SUMMARY:{uid}|DTSTART;VALUE=DATE:202701{day:02}");
    save(user, &events.iter().map(event).collect::<Vec<_>>().join("|END:VEVENT|BEGIN:VEVENT|"));
    std::fs::rename(user.home().join("work.ics"), user.home().join(file)).unwrap();
    user.ok(&["availability", "import", file]);
    let calendars = user.json(&["availability", "calendars"]);
    let sizes = each(&calendars, "name").into_iter().zip(each(&calendars, "events"));
    sizes.map(|(name, size)| format!("{name}: {size}")).collect()
}

#[test]
fn two_calendars_of_one_name_are_both_kept_and_each_is_updated_by_its_own_export() {
    let user = User::new();
    import_events(&user, "mine.ics", &[("a", 2), ("b", 3), ("party", 9)]);
    let theirs = [("x", 4), ("y", 5), ("z", 6), ("party", 9)];
    assert_eq!(import_events(&user, "theirs.ics", &theirs), ["工作: 3", "工作 (2): 4"]);
    assert_eq!(import_events(&user, "download.ics", &[("x", 7), ("y", 5)]), ["工作: 3", "工作 (2): 2"]);
    assert_eq!(import_events(&user, "mine.ics", &[("a", 8)]), ["工作: 1", "工作 (2): 2"]);
    assert_eq!(each(&user.json(&WINDOW)["busy"], "title"), ["y", "x", "a"]);
    assert_eq!(import_events(&user, "mine.ics", &[("other", 2)]), ["工作: 1", "工作 (2): 2", "工作 (3): 1"]);
}

#[test]
fn a_small_calendar_with_a_shared_invitation_or_one_without_uids_replaces_no_other() {
    let user = User::new();
    import_events(&user, "mine.ics", &[("a", 2), ("b", 3), ("c", 4), ("party", 9)]);
    assert_eq!(import_events(&user, "theirs.ics", &[("x", 4), ("party", 9)]), ["工作: 4", "工作 (2): 2"]);
    assert_eq!(import_events(&user, "third.ics", &[("y", 4), ("party", 9)]).len(), 3);

    let user = User::new();
    for (title, count) in [("Gym", 1), ("Gym", 1), ("School", 2)] {
        let event = format!("BEGIN:VEVENT\nSUMMARY:{title}\nDTSTART;VALUE=DATE:20770105\nEND:VEVENT");
        user.write_file("download.ics", format!("BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR\n"));
        user.ok(&["availability", "import", "download.ics"]);
        assert_eq!(each(&user.json(&["availability", "calendars"]), "name").len(), count);
    }
}

#[test]
fn an_agreed_meeting_is_busy_time_and_is_exported_under_one_uid() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let place = "老街茶馆; 二楼, 靠窗".repeat(5);
    let notes = "bring\\tea\nEND:VEVENT";
    alice.ok(&[
        "date",
        "老王",
        "proposal",
        "--time",
        "2077-01-09T14:00:00+08:00",
        "--location",
        &place,
        "--notes",
        notes,
    ]);
    assert_eq!(alice.json(&["meetings", "export", "out.ics"])["count"], 0);
    wang.ok(&["check"]);
    wang.ok(&["date", "Alice", "accept"]);
    alice.ok(&["check"]);
    let export = || {
        alice.ok(&["meetings", "export", "out.ics"]);
        std::fs::read_to_string(alice.home().join("out.ics")).unwrap()
    };
    let file = export();
    assert!(file.split("\r\n").all(|line| line.len() <= 75 && !line.contains('\n')), "{file}");
    let location = format!("LOCATION:{}", r"老街茶馆\; 二楼\, 靠窗".repeat(5));
    let unfolded = file.replace("\r\n ", "");
    for wanted in
        ["DTSTART:20770109T060000Z", "SUMMARY:Meeting with 老王", &location, r"DESCRIPTION:bring\\tea\nEND:VEVENT"]
    {
        assert!(unfolded.lines().any(|line| line == wanted), "{wanted}: {file}");
    }
    let uid = |file: &str| file.lines().find(|line| line.starts_with("UID:")).unwrap().to_owned();
    assert_eq!(uid(&export()), uid(&file));

    // Coming back by way of a calendar, it must not clash with itself.
    let state = alice.json(&["availability", "import", "out.ics", "--from", "2077-01-01"]);
    assert_eq!(state["imported"]["events"], 1);
    assert_eq!(each(&state["busy"], "end"), ["2077-01-09T16:00:00+08:00"]);
    // The same meeting has another UID for the other side, as any other profile's meetings have.
    wang.run(&["meetings", "export", alice.home().join("out.ics").to_str().unwrap()]).ends(1, "--force");
    save(&alice, "DTSTART:20270107");
    alice.run(&["meetings", "export", "work.ics"]).ends(1, "--force");
}

#[test]
#[ignore = "needs OCEAN_CHAT_CORPUS"]
fn calendars_from_google_apple_and_exchange_give_the_expected_busy_times() {
    let folder = PathBuf::from(std::env::var_os("OCEAN_CHAT_CORPUS").unwrap()).join("data/public/files");
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let moment = |value: &Value| DateTime::parse_from_rfc3339(value.as_str().unwrap()).unwrap();
    for (name, case) in expected["calendars"].as_object().unwrap() {
        let user = User::new();
        let window = [0, 1].map(|end| case["window"][end].as_str().unwrap());
        let mut command = user.command();
        command.env("TZ", case["all_day_zone"].as_str().unwrap_or("Asia/Shanghai"));
        command
            .args(["--json", "availability", "import", "--from", window[0], "--to", window[1]])
            .arg(folder.join(name));
        let state = Outcome::of(&mut command, b"").ends(0, "").json();
        let found = state["busy"].as_array().unwrap().iter().map(|it| (moment(&it["start"]), moment(&it["end"])));
        let wanted = case["busy"].as_array().unwrap().iter().map(|it| (moment(&it[0]), moment(&it[1])));
        assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>(), "{name}");
    }
}

#[test]
fn years_of_repeats_are_printed_whole_in_order_and_inert() {
    let user = User::new();
    let daily = |start| format!("SUMMARY:站会\u{202e}|DTSTART:20270101T{start}Z|DURATION:PT1H|RRULE:FREQ=DAILY");
    save(&user, &["050000", "010000", "010000"].map(daily).join("|END:VEVENT|BEGIN:VEVENT|"));
    user.ok(&["availability", "import", "work.ics"]);
    let window = ["availability", "--from", "2027-01-01T00:00:00Z", "--to", "2032-01-01T00:00:00Z"];
    let printed = user.ok(&[&window[..], &["--json"]].concat());
    assert!(!printed.contains('\u{202e}'));
    let starts = each(&serde_json::from_str::<Value>(&printed).unwrap()["busy"], "start");
    assert_eq!(starts.len(), 2 * 1_826, "the two that are alike are one");
    assert!(starts.is_sorted());
    assert_eq!(user.ok(&window).lines().filter(|line| line.contains("站会")).count(), starts.len());
}
