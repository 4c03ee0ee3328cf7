//! Polls among three real clients.

use serde_json::{Value, json};

use super::each;
use super::groups::around_one;
use super::meetings::{FRIDAY, SATURDAY, SUNDAY};
use crate::support::{Hub, User};

/// Ann, Bo and 小陈 are the group Team.
pub fn team() -> (Hub, [User; 3]) {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "小陈"]);
    users[0].ok(&["group", "create", "Team", "Bo", "小陈"]);
    check(&users);
    (hub, users)
}

fn check(users: &[User]) {
    for user in users {
        user.ok(&["check"]);
    }
}

pub fn id_of(result: &Value) -> String {
    result["id"].as_str().unwrap().to_owned()
}

pub fn friday_or_saturday(organiser: &User) -> String {
    id_of(&organiser.json(&["poll", "create", "Team", "--time", FRIDAY, SATURDAY, "--title", "Dinner"]))
}

fn book_privately(user: &User, title: &str, start: &str) {
    let event = format!("BEGIN:VEVENT\nSUMMARY:{title}\nDTSTART:{start}\nDURATION:PT1H\nEND:VEVENT");
    std::fs::write(user.home().join("own.ics"), format!("BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR\n")).unwrap();
    user.ok(&["availability", "import", "own.ics"]);
}

#[test]
fn a_sentence_becomes_three_equal_bookings_that_are_moved_and_cancelled() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "小陈"]);
    let [ann, bo, chen] = &users;
    let sentence = ["--json", "meet", "dinner with Bo and 小陈 next Friday or Saturday at Blue Door"];
    let poll = ann.run(&sentence).ends(0, "Made the group").json();
    let id = id_of(&poll);
    let group = poll["group"].as_str().unwrap();
    let times = each(&poll["options"], "time");
    assert_eq!((&poll["state"], times.len()), (&json!("open"), 2));
    assert!(bo.ok(&["check"]).contains("[Poll]"));
    bo.ok(&["poll", "vote", &id, "2"]);
    chen.ok(&["poll", "vote", &id, "1", "2"]);
    let decided = ann.json(&["poll", "decide", &id, "2"]);
    assert_eq!(decided["options"][1]["votes"], json!([ann.openid, bo.openid, chen.openid]));
    let rows = |user: &User| {
        user.ok(&["check"]);
        let mut rows = user.json(&["meetings"]);
        for row in rows.as_array_mut().unwrap() {
            row["contact"].take();
        }
        rows
    };
    let booked = rows(ann);
    assert_eq!(json!(["state", "time", "location"].map(|it| &booked[0][it])), json!(["agreed", times[1], "Blue Door"]));
    assert_eq!([rows(bo), rows(chen)], [booked.clone(), booked]);
    let uid = bo.exported("UID");

    let again = ann.json(&["date", group, "move", "--time", SATURDAY, "--time", SUNDAY]);
    assert_eq!(json!([again["state"], again["replaces"], again["location"]]), json!(["open", id, "Blue Door"]));
    for member in [bo, chen] {
        assert_eq!(member.booked(), [times[1].as_str()]);
        member.ok(&["poll", "vote", &id_of(&again)]);
    }
    ann.ok(&["poll", "decide", &id_of(&again), "2"]);
    assert_eq!(users.each_ref().map(User::booked), [[SUNDAY]; 3]);
    assert_eq!(bo.exported("UID"), uid);

    assert_eq!(ann.json(&["date", group, "cancel", "--notes", "snow"])["state"], "cancelled");
    assert!(chen.ok(&["check"]).contains("snow"));
    assert!(users.iter().all(|user| user.booked().is_empty()));
    assert_eq!([rows(bo), rows(chen)], [rows(ann), rows(ann)]);
    assert_eq!(bo.exported("STATUS"), ["CANCELLED"]);

    // The same people have their group now.
    let second = ann.run(&sentence).ends(0, "in the group");
    assert!(second.json()["group"] == group && !second.stderr.contains("Made the group"));
}

#[test]
fn a_member_who_did_not_vote_for_the_time_is_asked_and_may_drop_out() {
    let (_hub, users) = team();
    let [ann, bo, chen] = &users;
    let id = friday_or_saturday(ann);
    bo.ok(&["poll", "vote", &id, "1"]);
    chen.ok(&["poll", "vote", &id, "2"]);
    chen.run(&["date", "Team", "accept"]).ends(1, "poll vote");
    assert_eq!(ann.json(&["poll", "decide", &id, "1"])["awaited"], json!([chen.openid]));
    assert_eq!(bo.booked(), [FRIDAY]);

    chen.run(&["date", "Team", "accept"]).ends(1, "you have not been shown").ends(1, "Fri 8 Jan 2077 19:00");
    assert_eq!(each(&chen.json(&["meetings"]), "state"), ["our_turn"]);
    chen.run(&["date", "Team", "accept", "--time", SATURDAY]).ends(1, "does not describe");
    assert_eq!(chen.json(&["date", "Team", "reject"])["state"], "rejected");
    assert_eq!(chen.json(&["date", "Team", "accept"])["state"], "agreed");

    assert_eq!(bo.json(&["date", "Team", "cancel", "--notes", "flu"])["state"], "cancelled");
    let news = ann.ok(&["check"]);
    assert!(news.contains("[Not coming] Fri 8 Jan 2077 19:00 · flu") && news.contains("[Coming]"), "{news}");
    assert_eq!(users.each_ref().map(|user| user.booked().len()), [1, 0, 1]);
    assert_eq!(chen.json(&["meetings", "show", &id])["poll"]["coming"], json!([ann.openid, chen.openid]));
    assert_eq!(bo.exported("STATUS"), ["CANCELLED"]);

    chen.ok(&["group", "leave", "Team"]);
    assert_eq!([chen.booked().len(), ann.booked().len()], [0, 1]);
    assert_eq!(ann.json(&["poll", "show", &id])["coming"], json!([ann.openid]));
}

#[test]
fn a_vote_without_numbers_is_for_the_free_times_and_no_calendar_leaves_the_machine() {
    let (_hub, users) = team();
    let [ann, bo, chen] = &users;
    book_privately(bo, "Therapy", "20770108T110000Z");
    let id = friday_or_saturday(ann);
    bo.run(&["poll", "vote", &id, "1"]).ends(1, "Therapy");
    assert!(bo.ok(&["poll", "vote", &id]).contains("your free times: 2) Sat 9 Jan 2077 14:00"));
    let shown = bo.ok(&["poll", "show", &id]);
    let lines: Vec<_> = shown.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "1 Fri 8 Jan 2077 19:00 1 vote Clashes with: Therapy",
        "2 Sat 9 Jan 2077 14:00 2 votes best You are free",
        "Ann ✓ ✓ organiser",
        "me - ✓",
    ];
    assert!(expected.iter().all(|line| lines.iter().any(|it| it.eq_ignore_ascii_case(line))), "{shown}");
    assert!(lines.iter().any(|line| line.starts_with("~小陈") && line.ends_with("? ?")), "{shown}");
    assert_eq!(bo.json(&["poll", "show", &id])["fits"][0], json!({ "free": false, "clashes": ["Therapy"] }));

    assert!(chen.ok(&["poll", "vote", &id, "--none"]).contains("none of the times"));
    check(&users);
    assert_eq!(ann.json(&["poll", "list"])[0]["awaited"], json!([]));
    // The mail is sealed, so look at what its readers have stored.
    for user in [ann, chen] {
        for file in std::fs::read_dir(user.data_dir()).unwrap().map(|file| file.unwrap().path()) {
            let bytes = std::fs::read(&file).unwrap_or_default();
            assert!(!bytes.windows(7).any(|bytes| bytes == b"Therapy"), "{}", file.display());
        }
    }
    let steps = ann.json(&["history", "Team"]);
    let votes: Vec<_> = steps.as_array().unwrap().iter().filter(|it| it["poll"]["action"] == "vote").collect();
    assert_eq!(json!([votes[0]["poll"]["times"], votes[1]["poll"]["times"]]), json!([[SATURDAY], []]));
}

#[test]
fn only_the_organiser_decides_moves_or_cancels() {
    let (_hub, users) = team();
    let [ann, bo, _] = &users;
    let id = friday_or_saturday(ann);
    bo.run(&["poll", "decide", &id, "1"]).ends(1, "Only Ann");
    bo.run(&["poll", "cancel", &id]).ends(1, "Only Ann");
    bo.run(&["date", "Team", "withdraw"]).ends(1, "no open poll");

    // Nor does it help to send the organiser's own words.
    let terms = json!({ "nonce": 1, "times": [FRIDAY, SATURDAY], "minutes": 120 });
    let step = json!({ "action": "decide", "poll_id": id, "stamp": 1, "terms": terms, "decision": FRIDAY });
    bo.ok(&["send", "Team", "--protocol", "ocean-date/poll/v1", &step.to_string()]);
    check(&users);
    assert!(users.iter().all(|user| user.json(&["poll", "show", &id])["state"] == "open"));

    bo.ok(&["poll", "vote", &id, "1"]);
    ann.ok(&["poll", "decide", &id, "1"]);
    ann.run(&["poll", "decide", &id, "2"]).ends(1, "move the meeting");
    bo.run(&["date", "Team", "move", "--time", SUNDAY]).ends(1, "Only Ann");

    // Calling off a poll for another time leaves the old one.
    ann.ok(&["date", "Team", "move", "--time", SUNDAY]);
    assert_eq!(ann.json(&["date", "Team", "withdraw"])["state"], "cancelled");
    assert_eq!([ann.booked(), bo.booked()], [[FRIDAY]; 2]);
    assert_eq!(ann.json(&["poll", "cancel", &id])["state"], "cancelled");
    assert!(bo.booked().is_empty());
    bo.run(&["poll", "vote", &id, "1"]).ends(1, "was cancelled");
}

#[test]
fn a_member_who_joins_after_the_poll_began_is_asked_once_it_is_decided() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "Di"]);
    let [ann, bo, di] = &users;
    ann.ok(&["group", "create", "Team", "Bo"]);
    let id = friday_or_saturday(ann);
    ann.ok(&["group", "add", "Team", "Di"]);
    check(&users);
    bo.ok(&["poll", "vote", &id, "2"]);
    ann.ok(&["poll", "decide", &id, "2"]);
    assert!(di.ok(&["check"]).contains("[Time decided] Dinner · Sat 9 Jan 2077 14:00"));
    di.ok(&["date", "Team", "accept"]);
    assert_eq!(users.each_ref().map(User::booked), [[SATURDAY]; 3]);
    for user in &users {
        assert_eq!(user.json(&["poll", "show", &id])["coming"], json!([ann.openid, bo.openid, di.openid]));
    }
}

#[test]
fn a_polls_times_are_listed_repeated_or_suggested_within_limits() {
    let (_hub, users) = team();
    let ann = &users[0];
    let create = |flags: &[&str]| ann.run(&[&["--json", "poll", "create", "Team"], flags].concat());
    let times = |flags: &[&str]| each(&create(flags).ends(0, "").json()["options"], "time");
    assert_eq!(times(&["--time", FRIDAY, "--time", SATURDAY, FRIDAY]), [FRIDAY, SATURDAY]);
    assert_eq!(times(&["--time", "2077-01-08 7pm or 2077-01-10 noon"]), [FRIDAY, SUNDAY]);
    assert_eq!(times(&["--time", "next Friday", "next Saturday"]).len(), 2);
    assert_eq!(times(&[]).len(), 4);
    assert_eq!(ann.json(&["meet", "coffee with Team"])["options"].as_array().unwrap().len(), 4);
    let id = id_of(&ann.json(&["date", "Team", "proposal", "--time", SUNDAY]));

    let days: Vec<_> = (10..21).map(|day| format!("--time=2077-02-{day}T19:00:00+08:00")).collect();
    let days: Vec<_> = days.iter().map(String::as_str).collect();
    assert_eq!(times(&days[..10]).len(), 10);
    create(&days).ends(2, "at most 10");
    create(&["--time", "Friday", "7pm"]).ends(2, "in quotes");
    create(&["--time", "2020-01-01T12:00:00Z"]).ends(1, "has passed");
    create(&["--minutes", "0"]).ends(2, "lasts from 1");
    create(&["--title", &"长".repeat(121)]).ends(2, "at most 120");
    ann.run(&["poll", "create", "Bo"]).ends(2, "for a group");
    ann.run(&["poll", "vote", &id, "0"]).ends(2, "no time 0");
    ann.run(&["poll", "decide", &id, "2"]).ends(2, "no time 2");
    ann.run(&["poll", "show", "pl_"]).ends(1, "Give more of the id");
    ann.run(&["poll", "vote", "nothing"]).ends(1, "No poll has");
    ann.run(&["date", "Team", "counter", "--time", FRIDAY]).ends(2, "poll vote");
    book_privately(ann, "Yoga", "20770108T110000Z");
    create(&["--time", FRIDAY]).ends(1, "Yoga");
    assert_eq!(ann.json(&["poll", "list"]).as_array().unwrap().len(), 7);
}

#[test]
fn another_members_words_stay_text() {
    let (_hub, users) = team();
    let [ann, bo, _] = &users;
    let hostile = "\u{1b}[2J\n  9  forged";
    let flags = ["--time", FRIDAY, "--title", hostile, "--location", hostile, "--notes", hostile];
    let id = id_of(&ann.json(&[&["poll", "create", "Team"], &flags[..]].concat()));
    ann.ok(&["poll", "decide", &id, "1"]);
    for command in [&["check"][..], &["poll", "list"], &["poll", "show", &id], &["meetings"], &["history", "Team"]] {
        let printed = bo.ok(command);
        assert!(printed.contains("forged") && !printed.contains('\u{1b}') && !printed.contains("\n  9"), "{printed}");
    }
}

#[test]
fn an_unseen_decision_is_not_declined_and_an_unseen_cancel_spares_the_other_meeting() {
    let (_hub, [ann, bo, _]) = team();
    // An accept fetches waiting mail without showing it.
    let fetch_unseen = || bo.run(&["date", "Ann", "accept"]).ends(1, "no offer");
    let first = friday_or_saturday(&ann);
    ann.ok(&["poll", "decide", &first, "1"]);
    fetch_unseen();
    assert_eq!(bo.json(&["poll", "vote", &first, "2"])["awaited"].as_array().unwrap().len(), 2);
    bo.ok(&["poll", "vote", &first, "1"]);

    let second = id_of(&ann.json(&["poll", "create", "Team", "--time", SUNDAY]));
    bo.ok(&["poll", "vote", &second, "1"]);
    ann.ok(&["poll", "decide", &second, "1"]);
    assert_eq!(bo.booked().len(), 2);
    ann.ok(&["poll", "cancel", &first]);
    fetch_unseen();
    bo.run(&["date", "Team", "cancel"]).ends(1, "you have not been shown");
    assert_eq!(bo.booked(), [SUNDAY]);
}

#[test]
fn a_withdrawal_takes_back_only_what_its_flags_describe() {
    let (_hub, [ann, ..]) = team();
    friday_or_saturday(&ann);
    ann.ok(&["date", "Bo", "proposal", "--time", SUNDAY, "--location", "Cafe", "--title", "Dinner"]);
    for (who, time) in [("Team", SATURDAY), ("Bo", SUNDAY)] {
        ann.run(&["date", who, "withdraw", "--title", "Lunch"]).ends(1, "");
        ann.ok(&["date", who, "withdraw", "--title", "dinner", "--time", time]);
    }
}
