use chrono::Utc;

use super::*;

fn read(bytes: Vec<u8>) -> Result<Calendar, String> {
    super::read(bytes, None, OwnerHints::default())
}

fn file(body: &str) -> Vec<u8> {
    format!("BEGIN:VCALENDAR\n{}\nEND:VCALENDAR\n", body.replace('|', "\n")).into_bytes()
}

fn event(lines: &str) -> String {
    format!("BEGIN:VEVENT|UID:a|{lines}|END:VEVENT|")
}

/// The busy spans between two days, in UTC.
fn spans(body: &str, from: &str, to: &str, form: &str) -> String {
    let calendar = read(file(body)).unwrap();
    let day = |day| format!("{day}T00:00:00Z").parse().unwrap();
    let mut spans: Vec<_> =
        calendar.series.iter().flat_map(|it| it.spans(day(from), day(to), &calendar.zones, &Utc)).collect();
    spans.sort();
    let show = |(start, end): &(chrono::DateTime<Utc>, chrono::DateTime<Utc>)| match form {
        "" => format!("{}-{}", start.format("%d %R"), end.format("%R")),
        _ => start.format(form).to_string(),
    };
    spans.iter().map(show).collect::<Vec<_>>().join(", ")
}

#[test]
fn rules_fall_on_the_right_days() {
    let cases = [
        ("20270131", "MONTHLY;COUNT=3", "0131, 0331, 0531"),
        ("20270129", "MONTHLY;BYDAY=-1FR;UNTIL=20270326", "0129, 0226, 0326"),
        ("20270129", "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;COUNT=3", "0129, 0226, 0331"),
        ("20270131", "MONTHLY;INTERVAL=5;BYMONTHDAY=-1", "0131, 0630, 1130"),
        ("20270105", "WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU", "0105, 0110, 0119, 0124"),
        ("20270105", "WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=SU", "0105, 0117, 0119, 0131"),
        ("20270104", "WEEKLY;BYDAY=FR;COUNT=2", "0104, 0108"),
        ("19001122", "YEARLY;BYMONTH=11;BYDAY=4TH", "1125"),
        ("20000515", "YEARLY;BYWEEKNO=20;BYDAY=MO", "0517"),
        ("20000101", "YEARLY;BYYEARDAY=100,-1", "0410, 1231"),
        ("20240229", "YEARLY", ""),
        ("19000101", "YEARLY;BYMONTH=2;BYMONTHDAY=30;COUNT=5", ""),
        ("20261231", "DAILY;INTERVAL=150", "0530, 1027"),
        ("20270101", "HOURLY;INTERVAL=40;COUNT=3", "0101, 0103, 0104"),
    ];
    for (day, rule, days) in cases {
        let body = event(&format!("DTSTART:{day}T090000Z|DURATION:PT1H|RRULE:FREQ={rule}"));
        assert_eq!(spans(&body, "2027-01-01", "2028-01-01", "%m%d"), days, "{rule}");
    }
}

#[test]
fn a_rule_of_every_second_since_1900_is_worked_out_for_the_window_alone() {
    let body = |rule| event(&format!("DTSTART:19000101T000000Z|DURATION:PT1S|RRULE:FREQ=SECONDLY;{rule}"));
    assert_eq!(spans(&body("BYHOUR=9"), "2027-01-01", "2027-01-03", ""), "01 09:00-10:00, 02 09:00-10:00");
    assert_eq!(spans(&body("COUNT=4294967295"), "2027-01-01", "2027-01-02", ""), "01 00:00-00:00");
    assert_eq!(spans(&body("INTERVAL=2;BYSECOND=1"), "2027-01-01", "2027-01-03", ""), "");
}

#[test]
fn instances_are_skipped_added_moved_cancelled_and_freed() {
    let body = [
        "RECURRENCE-ID:20270103T010000Z|DTSTART:20270103T050000Z|DTEND:20270103T053000Z",
        "DTSTART;TZID=China Standard Time:20270101T090000|DURATION:PT1H|RRULE:FREQ=DAILY;COUNT=8|\
         EXDATE;VALUE=DATE:20270102|RDATE;VALUE=PERIOD:20270120T000000Z/PT3H",
        "RECURRENCE-ID;TZID=Asia/Shanghai:20270104T090000|STATUS:CANCELLED",
        "RECURRENCE-ID:20270105T010000Z|DTSTART:20270105T010000Z|DURATION:PT1H|TRANSP:TRANSPARENT",
    ];
    let body = body.map(event).concat();
    assert_eq!(spans(&body, "2027-01-01", "2027-02-01", "%d %H"), "01 01, 03 05, 06 01, 07 01, 08 01, 20 00");
    let body =
        body + &event("RECURRENCE-ID;RANGE=THISANDFUTURE:20270107T010000Z|DTSTART:20270107T030000Z|DURATION:PT2H");
    assert_eq!(spans(&body, "2027-01-06", "2027-01-10", ""), "06 01:00-02:00, 07 03:00-05:00, 08 03:00-05:00");
}

#[test]
fn a_series_that_is_moved_across_daylight_saving_keeps_its_hour() {
    let body = [
        "DTSTART;TZID=Europe/Berlin:20270326T100000|DURATION:PT1H|RRULE:FREQ=DAILY;COUNT=3",
        "RECURRENCE-ID;TZID=Europe/Berlin;RANGE=THISANDFUTURE:20270327T100000|\
         DTSTART;TZID=Europe/Berlin:20270329T100000|DURATION:PT1H",
    ];
    assert_eq!(spans(&body.map(event).concat(), "2027-03-01", "2027-04-01", "%d %H"), "26 09, 29 08, 30 08");
}

#[test]
fn known_and_self_defined_zones_keep_the_hour_over_daylight_saving() {
    let own = "BEGIN:VTIMEZONE|TZID:Office|BEGIN:STANDARD|DTSTART:16010101T020000|TZOFFSETFROM:-0400|TZOFFSETTO:-0500|\
               RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11|END:STANDARD|BEGIN:DAYLIGHT|DTSTART:16010101T020000|\
               TZOFFSETFROM:-0500|TZOFFSETTO:-0400|RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE|";
    for zone in ["Office", "America/New_York", "\"Eastern Standard Time\""] {
        let body = event(&format!("DTSTART;TZID={zone}:20200101T023000|DURATION:PT1H|RRULE:FREQ=DAILY")) + own;
        assert_eq!(spans(&body, "2027-03-13", "2027-03-16", "%R"), "07:30, 07:30, 06:30", "{zone}");
        assert_eq!(spans(&body, "2027-11-06", "2027-11-08", "%R"), "06:30, 07:30", "{zone}");
    }
}

#[test]
fn a_file_without_one_readable_event_is_refused_with_the_line() {
    let cases = [
        ("DTSTART:20270230T090000Z", "line 4: DTSTART"),
        ("SUMMARY:a| b|DTSTART;TZID=Mars:20270101T090000", "line 6: neither the file"),
        ("DTSTART:20270102|DTEND:20270101", "line 5: the event ends"),
        ("DTSTART:20270102|RRULE:FREQ=DAILY;INTERVAL=0", "line 5: RRULE"),
        ("DTSTART:20270102|RRULE:FREQ=SECONDLY;BYDAY=MO;COUNT=4000000000", "line 5: the repeats"),
        ("SUMMARY:no start", "line 2: this VEVENT has no DTSTART"),
        ("DTSTART 20270102", "line 4: “DTSTART 20270102”"),
    ];
    for (lines, fault) in cases {
        let found = read(file(&event(lines))).unwrap_err();
        assert!(found.starts_with(fault), "{lines}: {found}");
    }
}

#[test]
fn a_fold_inside_a_character_is_mended() {
    let mut bytes = file(&event("DTSTART:20270101|SUMMARY:周会"));
    let inside = bytes.iter().position(|byte| !byte.is_ascii()).unwrap() + 1;
    bytes.splice(inside..inside, *b"\r\n ");
    assert_eq!(read(bytes).unwrap().series[0].title, "周会");
}

#[test]
fn lines_keep_their_numbers_after_a_fold() {
    let fault = |summary: &str| read(file(&event(&format!("{summary}\nDTSTART:never")))).unwrap_err();
    assert_eq!(fault("SUMMARY:a\n b\n c"), fault("SUMMARY:abc\nCOMMENT:b\nCOMMENT:c"));
}

#[test]
fn a_long_window_has_each_instance_once_and_joins_those_that_overlap() {
    let count = |lines: &str| spans(&event(lines), "2027-01-01", "2037-01-01", "%F").split(", ").count();
    assert_eq!(count("DTSTART:20200101T000000Z|DURATION:PT1H|RRULE:FREQ=DAILY"), 3_653);
    assert_eq!(count("DTSTART:20200101T233000Z|DURATION:PT1H|RRULE:FREQ=DAILY"), 3_654);
    assert_eq!(count("DTSTART:20200101T000000Z|DURATION:PT5M|RRULE:FREQ=HOURLY;INTERVAL=6"), 4 * 3_653);
    assert_eq!(count("DTSTART:20200101T000000Z|DURATION:PT25H|RRULE:FREQ=DAILY"), 1);
    assert_eq!(count("DTSTART:20200601T000000Z|DURATION:P300D|RRULE:FREQ=YEARLY"), 11);
}
