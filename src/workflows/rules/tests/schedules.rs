use chrono::{DateTime, TimeDelta};
use chrono_tz::America::New_York;
use chrono_tz::Tz;

use super::*;

fn at(time: &str) -> DateTime<Tz> {
    DateTime::parse_from_rfc3339(time).unwrap().with_timezone(&New_York)
}

/// When an engine that looks every minute would start a run.
fn runs(cron: &str, from: &str, hours: i64) -> Vec<String> {
    let schedule = Schedule::parse(cron).unwrap();
    let minute = TimeDelta::minutes(1);
    let looks = (1..=hours * 60).map(|minutes| at(from) + TimeDelta::minutes(minutes) + TimeDelta::milliseconds(250));
    looks
        .filter(|now| schedule.next_after(&(*now - minute)).unwrap() <= *now)
        .map(|now| now.format("%d %H:%M %Z").to_string())
        .collect()
}

#[test]
fn a_time_that_the_clocks_skip_runs_once() {
    let eve = "2027-03-13T12:00:00-05:00";
    assert_eq!(runs("30 2 * * *", eve, 48), ["14 03:00 EDT", "15 02:30 EDT"]);
    assert_eq!(runs("30 2,14 * * *", eve, 24), ["13 14:30 EST", "14 03:00 EDT"]);
    assert_eq!(runs("0 9 * * *", eve, 48), ["14 09:00 EDT", "15 09:00 EDT"]);
}

#[test]
fn a_time_that_the_clocks_repeat_runs_once() {
    let eve = "2027-11-06T12:00:00-04:00";
    assert_eq!(runs("30 1 * * *", eve, 48), ["07 01:30 EDT", "08 01:30 EST"]);
    assert_eq!(runs("0,30 1 * * *", eve, 24), ["07 01:00 EDT", "07 01:30 EDT"]);
}

#[test]
fn a_job_for_every_hour_neither_pauses_nor_doubles() {
    assert_eq!(runs("15 * * * *", "2027-11-07T01:00:00-04:00", 3), ["07 01:15 EDT", "07 01:15 EST", "07 02:15 EST"]);
    assert_eq!(runs("15 * * * *", "2027-03-14T01:00:00-05:00", 2), ["14 01:15 EST", "14 03:15 EDT"]);
}

#[test]
fn the_times_missed_in_a_sleep_run_once() {
    let schedule = Schedule::parse("0 9 * * *").unwrap();
    let asleep = at("2027-03-12T08:00:00-05:00");
    let awake = at("2027-03-16T11:00:00-04:00");
    assert_eq!(schedule.next_after(&asleep), Some(at("2027-03-12T09:00:00-05:00")));
    assert_eq!(schedule.next_after(&awake), Some(at("2027-03-17T09:00:00-04:00")));
}

#[test]
fn days_are_read_as_cron_reads_them() {
    let friday = "2027-01-01T00:00:00-05:00";
    assert_eq!(runs("0 9 * * 0", friday, 72), runs("0 9 * * 7", friday, 72));
    assert_eq!(runs("0 9 2 * MON", friday, 96), ["02 09:00 EST", "04 09:00 EST"]);
    assert!(Schedule::parse("0 0 29 2 *").is_ok());
    for bad in ["", "0 9 * *", "0 0 9 * * *", "60 9 * * *", "*/0 * * * *", "0 0 30 2 *", "每天", "@reboot"] {
        assert!(Schedule::parse(bad).is_err(), "{bad}");
    }
}

#[test]
fn counting_starts_again_once_a_clock_that_was_ahead_has_passed_over_a_time() {
    for (cron, last, now, restarts) in [
        ("0 9 * * *", "2027-07-20T08:00:00", "2027-01-01T08:00:00", true),
        ("0 9 * * *", "2027-01-01T10:00:00", "2027-01-01T08:00:00", true),
        ("0 9 * * *", "2027-01-02T09:00:01", "2027-01-01T10:00:00", true),
        ("* * * * *", "2027-01-01T09:05:00", "2027-01-01T09:00:10", true),
        ("0 9 * * *", "2027-01-01T09:00:01", "2027-01-01T08:50:00", false),
        ("* * * * *", "2027-01-01T09:00:00", "2027-01-01T08:59:58", false),
        ("0 9 * * *", "2027-01-01T08:00:00", "2027-01-09T08:00:00", false),
    ] {
        let [last, now] = [last, now].map(|time| at(&format!("{time}-05:00")));
        assert_eq!(Schedule::parse(cron).unwrap().must_restart(&last, &now), restarts, "{cron} {last} {now}");
    }
}
