//! An agreed meeting is moved, cancelled, exported and reminded of.

use chrono::{Duration, Utc};
use serde_json::{Value, json};

use super::meetings::{FRIDAY, SATURDAY, SUNDAY, node_move, offer, sent_moves};
use super::{each, on_a_mock};
use crate::support::mock::{Mock, address};
use crate::support::term::eventually;
use crate::support::{Hub, User, friends};

impl User {
    /// After fetching mail, the times of the agreed meetings.
    pub fn booked(&self) -> Vec<String> {
        self.ok(&["check"]);
        let all = self.json(&["meetings"]);
        each(&all.as_array().unwrap().iter().filter(|it| it["state"] == "agreed").cloned().collect(), "time")
    }

    /// The values of a property in a fresh export.
    pub fn exported(&self, property: &str) -> Vec<String> {
        self.ok(&["meetings", "export", "out.ics"]);
        let file = std::fs::read_to_string(self.home().join("out.ics")).unwrap();
        file.lines().filter_map(|line| line.strip_prefix(property)?.strip_prefix(':')).map(str::to_owned).collect()
    }

    fn busy_from_2077(&self) -> Vec<String> {
        each(&self.json(&["availability", "--from", "2077-01-01"])["busy"], "start")
    }
}

fn agree(alice: &User, wang: &User, time: &str) -> String {
    alice.ok(&["date", "老王", "proposal", "--time", time, "--location", "茶馆", "--title", "Dinner"]);
    wang.ok(&["check"]);
    let id = wang.json(&["date", "Alice", "accept"])["id"].as_str().unwrap().to_owned();
    alice.ok(&["check"]);
    id
}

/// Alice and 老王 have dinner on Friday.
pub fn dinner_on_friday() -> (Hub, User, User, String) {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let id = agree(&alice, &wang, FRIDAY);
    (hub, alice, wang, id)
}

/// The user meets Bob, who has the Node client, on Friday.
pub fn agreed_with_node() -> (Mock, User) {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), &offer("proposal", FRIDAY));
    user.ok(&["check"]);
    user.ok(&["date", "Bob", "accept"]);
    (mock, user)
}

#[test]
fn either_side_cancels_and_the_time_is_free_on_both() {
    let (_hub, alice, wang, id) = dinner_on_friday();
    let cancelled = wang.json(&["date", "Alice", "cancel", "--notes", "出差"]);
    assert_eq!(json!([cancelled["id"], cancelled["state"], cancelled["title"]]), json!([id, "cancelled", "Dinner"]));
    assert!(alice.ok(&["check"]).contains("出差"));
    for (user, other) in [(&alice, "老王"), (&wang, "Alice")] {
        assert_eq!(each(&user.json(&["meetings"]), "state"), ["cancelled"]);
        assert!(user.busy_from_2077().is_empty());
        user.run(&["date", other, "cancel"]).ends(1, "No meeting");
        user.run(&["date", other, "move", "--id", &id, "--time", SUNDAY]).ends(1, "has ended");
    }
    agree(&alice, &wang, FRIDAY);
    assert!(alice.ok(&["date", "老王", "cancel"]).contains("is cancelled"));
    assert!(wang.booked().is_empty());
}

#[test]
fn the_old_time_stands_until_a_move_is_agreed() {
    let (_hub, alice, wang, id) = dinner_on_friday();
    let offered = wang.json(&["date", "Alice", "move", "--time", SATURDAY]);
    let fields = ["state", "replaces", "title", "location"].map(|field| &offered[field]);
    assert_eq!(json!(fields), json!(["their_turn", id, "Dinner", "茶馆"]));
    wang.run(&["date", "Alice", "move", "--time", SUNDAY]).ends(1, "already on offer");
    assert!(alice.ok(&["check"]).contains("instead of Fri 8 Jan 2077 19:00"));
    assert!(alice.ok(&["meetings"]).contains("instead of Fri 8 Jan 2077 19:00"));
    alice.ok(&["date", "老王", "reject"]);
    assert_eq!([alice.booked(), wang.booked()], [[FRIDAY]; 2]);

    alice.ok(&["date", "老王", "move", "--time", SUNDAY]);
    wang.ok(&["check"]);
    wang.ok(&["date", "Alice", "accept"]);
    assert_eq!([alice.booked(), wang.booked()], [[SUNDAY]; 2]);
    for user in [&alice, &wang] {
        assert_eq!(user.json(&["meetings", "show", &id])["state"], "moved");
        assert_eq!(user.busy_from_2077().len(), 1);
    }
}

#[test]
fn a_place_or_a_length_alone_moves_too() {
    let (_hub, alice, wang, _) = dinner_on_friday();
    alice.run(&["date", "老王", "move"]).ends(2, "needs a time");
    alice.run(&["date", "老王", "move", "--time", FRIDAY]).ends(2, "already agreed");
    alice.run(&["date", "老王", "move", "--time", SATURDAY, "--time", SUNDAY]).ends(2, "Only a poll");
    for (flags, length) in [(["--location", "Zoom"], 120), (["--minutes", "45"], 45)] {
        alice.ok(&[&["date", "老王", "move"], &flags[..]].concat());
        wang.ok(&["check"]);
        let agreed = wang.json(&["date", "Alice", "accept"]);
        assert_eq!(
            json!(["time", "location", "durationMinutes"].map(|it| &agreed[it])),
            json!([FRIDAY, "Zoom", length])
        );
        assert_eq!(alice.booked(), [FRIDAY]);
    }
}

#[test]
fn an_offer_to_move_is_shown_with_the_time_that_it_frees_before_it_is_answered() {
    let (_hub, alice, wang, _) = dinner_on_friday();
    wang.ok(&["date", "Alice", "move", "--time", SATURDAY]);
    let accept = ["date", "老王", "accept", "--time", SATURDAY, "--location", "茶馆"];
    alice.run(&accept).ends(1, "you have not been shown").ends(1, "Fri 8 Jan 2077 19:00");
    assert_eq!(alice.json(&accept)["state"], "agreed");
}

#[test]
fn a_cancel_never_takes_another_meeting_than_the_one_named() {
    let (_hub, alice, wang, _) = dinner_on_friday();
    alice.run(&["date", "老王", "cancel", "--time", SUNDAY]).ends(1, "does not describe");
    let sunday = agree(&alice, &wang, SUNDAY);
    let saturday = agree(&alice, &wang, SATURDAY);
    alice.run(&["date", "老王", "cancel"]).ends(1, "Say which with --id").ends(1, &sunday);
    assert_eq!(alice.json(&["date", "老王", "cancel", "--time", "2pm"])["id"], saturday);
    alice.ok(&["date", "老王", "cancel", "--id", &sunday]);
    assert_eq!([alice.booked(), wang.booked()], [[FRIDAY]; 2]);
}

#[test]
fn an_unseen_cancel_of_theirs_does_not_choose_the_other_meeting() {
    for change in [&["cancel"][..], &["move", "--time", SATURDAY]] {
        let (_hub, alice, wang, friday) = dinner_on_friday();
        agree(&alice, &wang, SUNDAY);
        wang.ok(&["date", "Alice", "cancel", "--id", &friday]);
        let command = [&["date", "老王"], change].concat();
        alice.run(&command).ends(1, "Say which with --id");
        let _served = alice.serve();
        assert!(eventually(|| alice.busy_from_2077().len() == 1));
        alice.run(&command).ends(1, "you have not been shown").ends(1, "is cancelled: Dinner · Fri 8 Jan");
        alice.ok(&command);
    }
}

#[test]
fn an_accept_that_waits_on_the_server_is_fetched_to_be_cancelled() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["date", "老王", "proposal", "--time", FRIDAY, "--location", "茶馆"]);
    alice.run(&["date", "老王", "cancel"]).ends(1, "withdraw it");
    wang.ok(&["check"]);
    wang.ok(&["date", "Alice", "accept"]);
    assert_eq!(alice.json(&["date", "老王", "cancel"])["state"], "cancelled");
    assert!(wang.booked().is_empty());
}

#[test]
fn cancels_and_moves_that_cross_end_the_same_on_both_sides() {
    let states = |user: &User| {
        user.ok(&["check"]);
        let all = user.json(&["meetings"]);
        let mut rows: Vec<_> = each(&all, "id").into_iter().zip(each(&all, "state")).collect();
        rows.sort();
        rows
    };
    for theirs in [&["cancel"][..], &["move", "--time", SUNDAY]] {
        let (_hub, alice, wang, _) = dinner_on_friday();
        alice.ok(&["date", "老王", "cancel"]);
        wang.ok(&[&["date", "Alice"], theirs].concat());
        assert_eq!(states(&alice), states(&wang));
        assert!(states(&alice).iter().all(|(_, state)| state == "cancelled"));
    }

    let (_hub, alice, wang, _) = dinner_on_friday();
    alice.ok(&["date", "老王", "move", "--time", SATURDAY]);
    wang.ok(&["date", "Alice", "move", "--time", SUNDAY]);
    assert_eq!([alice.booked(), wang.booked()], [[FRIDAY]; 2]);
    alice.ok(&["date", "老王", "accept"]);
    wang.run(&["date", "Alice", "accept"]).ends(1, "is agreed");
    assert_eq!(states(&alice), states(&wang));
    assert_eq!([alice.booked(), wang.booked()], [[SUNDAY]; 2]);
}

#[test]
fn the_node_client_is_told_of_a_cancel_in_a_sentence() {
    let (mock, user) = agreed_with_node();
    assert_eq!(user.json(&["date", "Bob", "cancel", "--notes", "I am ill"])["state"], "cancelled");
    let sentence = mock.sent("content").pop().unwrap();
    assert_eq!(sentence, "I am cancelling our meeting: Fri 8 Jan 2077 19:00 · 茶馆. I am ill");
    assert!(user.booked().is_empty());
}

#[test]
fn the_node_client_is_told_of_a_move_in_its_notes_and_answers_without_ids() {
    let last_notes = |mock: &Mock| sent_moves(mock).pop().unwrap()["payload"]["notes"].as_str().unwrap().to_owned();
    let (mock, user) = agreed_with_node();
    user.ok(&["date", "Bob", "move", "--time", SATURDAY]);
    assert!(last_notes(&mock).contains("moves our meeting of Fri 8 Jan 2077 19:00"));
    mock.deliver(&address('b'), &node_move("accept", &Value::Null));
    assert_eq!(user.booked(), [SATURDAY]);

    user.ok(&["date", "Bob", "move", "--time", FRIDAY]);
    mock.deliver(&address('b'), &offer("counter", SUNDAY));
    assert_eq!(user.booked(), [SATURDAY]);
    user.ok(&["date", "Bob", "accept"]);
    assert!(last_notes(&mock).contains("moves our meeting of Sat 9 Jan 2077 14:00"));
    assert_eq!(user.booked(), [SUNDAY]);
}

#[test]
fn a_clash_names_the_person_and_the_title_and_a_meeting_is_not_in_its_own_way() {
    let (_hub, alice, wang, _) = dinner_on_friday();
    alice.run(&["date", "老王", "proposal", "--time", FRIDAY, "--location", "球馆"]).ends(1, "Dinner with 老王");
    let later = FRIDAY.replace("19:00", "20:00");
    assert_eq!(alice.json(&["date", "老王", "move", "--time", "8pm"])["time"], later);
    wang.ok(&["check"]);
    assert!(!wang.ok(&["meetings"]).contains("clashes"));
    assert_eq!(wang.json(&["date", "Alice", "accept"])["time"], later);
}

#[test]
fn an_hour_alone_keeps_the_offers_day_and_another_zone_sees_both_times() {
    let hub = Hub::start();
    let (alice, mut wang) = friends(&hub.url);
    wang.variables.push(("TZ", "Europe/London".into()));
    alice.ok(&["date", "老王", "proposal", "--time", FRIDAY, "--location", "Zoom", "--title", "Call"]);
    let line = wang.ok(&["check"]);
    assert!(line.contains("Fri 8 Jan 2077 11:00") && line.contains("19:00 UTC+08:00"), "{line}");
    let counter = wang.json(&["date", "Alice", "counter", "--time", "3pm"]);
    assert_eq!(json!([counter["time"], counter["durationMinutes"]]), json!(["2077-01-08T15:00:00+00:00", 30]));
    let line = alice.ok(&["check"]);
    assert!(line.contains("Fri 8 Jan 2077 23:00") && line.contains("15:00 UTC+00:00"), "{line}");
    alice.run(&["date", "老王", "accept", "--time", "3pm"]).ends(1, "not what was offered");
    assert_eq!(alice.json(&["date", "老王", "accept", "--time", "11pm", "--location", "zoom"])["state"], "agreed");
}

#[test]
fn an_accept_spells_out_an_unseen_offer_only_with_its_day_and_any_unusual_length() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let propose = |time, more: &[&str]| {
        wang.ok(&[&["date", "Alice", "proposal", "--time", time, "--location", "Zoom"], more].concat());
    };
    let accept = |time| alice.run(&["date", "老王", "accept", "--time", time, "--location", "Zoom"]);
    propose(FRIDAY, &["--title", "Call"]);
    accept(FRIDAY).ends(0, "");
    propose(SATURDAY, &[]);
    accept("2pm").ends(1, "you have not been shown");
    accept("2pm").ends(0, "");
    propose(SUNDAY, &["--minutes", "9000"]);
    accept(SUNDAY).ends(1, "you have not been shown");
}

#[test]
fn an_export_has_an_alarm_and_updates_the_calendar_that_imported_it() {
    let (_hub, alice, wang, _) = dinner_on_friday();
    let sequence = || alice.exported("SEQUENCE")[0].parse::<u32>().unwrap();
    let uid = alice.exported("UID");
    assert_eq!([alice.exported("TRIGGER"), alice.exported("SUMMARY")], [["-PT15M"], ["Dinner with 老王"]]);
    let first = sequence();
    alice.ok(&["availability", "import", "out.ics"]);

    alice.ok(&["date", "老王", "move", "--time", "8pm"]);
    assert_eq!(sequence(), first);
    wang.ok(&["check"]);
    wang.ok(&["date", "Alice", "accept"]);
    alice.ok(&["check"]);
    assert_eq!([alice.exported("UID"), alice.exported("DTSTART")], [uid.clone(), vec!["20770108T120000Z".into()]]);
    let second = sequence();
    assert!(second > first);

    alice.ok(&["date", "老王", "cancel"]);
    assert_eq!([alice.exported("UID"), alice.exported("STATUS")], [uid, vec!["CANCELLED".into()]]);
    assert!(sequence() > second && alice.exported("TRIGGER").is_empty());
    // The calendar still holds the first export.
    assert!(alice.busy_from_2077().is_empty());
    alice.ok(&["date", "老王", "proposal", "--time", FRIDAY, "--location", "球馆"]);
}

#[test]
fn serve_reminds_once_also_across_a_restart_and_a_check_does_not_swallow_it() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let book = |minutes, title| {
        let time = (Utc::now() + Duration::minutes(minutes)).to_rfc3339();
        let terms = ["--time", &time, "--location", "Zoom", "--title", title, "--minutes", "1"];
        wang.ok(&[&["date", "Alice", "proposal"], &terms[..]].concat());
        assert!(eventually(|| alice.ok(&["check"]).contains(title)));
        alice.ok(&["date", "老王", "accept"]);
        alice.ok(&["check"]);
    };
    let reminded = || alice.json(&["events", "query", "--type", "meeting.due"]).as_array().unwrap().len();
    book(8, "Review");
    book(600, "Tomorrow");
    assert_eq!(reminded(), 0);
    let served = alice.serve();
    served.process.wait_for_note("Review with 老王 · Zoom");
    book(10, "Planning");
    served.process.wait_for_note("Planning with 老王");
    assert_eq!(served.process.stderr().matches("Reminder").count(), 2, "{}", served.process.stderr());
    served.kill();

    book(12, "Retro");
    let served = alice.serve();
    served.process.wait_for_note("Retro with 老王");
    assert_eq!((served.process.stderr().matches("Reminder").count(), reminded()), (1, 3));
}
