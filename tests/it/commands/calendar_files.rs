//! Calendars as programs really write them. The files are made up and model-labelled. Times are UTC, in 2027.

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::each;
use crate::support::{Outcome, User};

const FAILING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/failing");
const CHOIR: &str = "UID:choir|SUMMARY:Choir|DTSTART:20270309T180000Z|DURATION:PT1H";

struct Import {
    /// Each start, as `03-08 09:00`.
    busy: Vec<String>,
    report: Value,
}

impl Import {
    fn of(user: &User, file: &str, options: &[&str]) -> Self {
        Self::by(user.command(), &[&["import", file], options].concat())
    }

    fn by(mut command: Command, args: &[&str]) -> Self {
        command.env("TZ", "UTC").args(["--json", "availability"]).args(args);
        command.args(["--from", "2027-01-01", "--to", "2028-01-01"]);
        let state = Outcome::of(&mut command, b"").ends(0, "").json();
        let short = |start: String| start.chars().skip(5).take(11).collect::<String>().replace('T', " ");
        Self { busy: each(&state["busy"], "start").into_iter().map(short).collect(), report: state["imported"].clone() }
    }

    /// Each as `skipped 12`.
    fn notes(&self) -> Vec<String> {
        let notes = &self.report["notes"];
        each(notes, "effect").into_iter().zip(each(notes, "line")).map(|(it, line)| format!("{it} {line}")).collect()
    }
}

/// `|` stands for a line break.
fn import_text(text: &str, options: &[&str]) -> Import {
    let user = User::new();
    user.write_file("a.ics", text.replace('|', "\r\n"));
    Import::of(&user, "a.ics", options)
}

fn calendar(head: &str, events: &[&str]) -> String {
    let events: String = events.iter().map(|lines| format!("BEGIN:VEVENT|{lines}|END:VEVENT|")).collect();
    format!("BEGIN:VCALENDAR|{head}{events}END:VCALENDAR|")
}

fn import(head: &str, events: &[&str]) -> Import {
    import_text(&calendar(head, events), &[])
}

#[test]
fn each_file_that_was_once_misread_gives_its_right_times() {
    let cases: [(&str, &[&str], &[&str]); 7] = [
        ("stray-line", &["03-08 09:00", "03-09 18:00"], &["ignored 9", "ignored 10"]),
        ("text-after-end", &["03-08 09:00"], &["ignored 11"]),
        ("zone-as-offset", &["03-08 06:00"], &[]),
        ("zone-with-space", &["03-08 10:00"], &[]),
        ("one-bad-event", &["03-09 18:00"], &["skipped 10"]),
        ("deleted-instance", &["03-01 17:00", "03-15 17:00"], &[]),
        ("declined", &[], &[]),
    ];
    for (name, busy, notes) in cases {
        let found = Import::of(&User::new(), &format!("{FAILING}/{name}.ics"), &[]);
        assert_eq!(found.busy, busy, "{name}");
        assert_eq!(found.notes(), notes, "{name}");
    }
    // Whether there is a note depends on the age of the system's rules.
    assert_eq!(Import::of(&User::new(), &format!("{FAILING}/own-zone-rules.ics"), &[]).busy, ["01-05 10:00"]);
}

#[test]
fn what_is_left_out_is_counted_and_a_bad_event_is_named_in_both_languages() {
    let user = User::new();
    let bad = format!("{FAILING}/one-bad-event.ics");
    user.run(&["availability", "import", &bad]).ends(0, "line 10: RRULE cannot be").ends(0, "“Reminder”");
    user.run(&["--lang", "zh", "availability", "import", &bad]).ends(0, "第 10 行：RRULE").ends(0, "已跳过");

    let hour = "DTSTART:20270105T100000Z|DURATION:PT1H";
    let events = [
        format!("{hour}|TRANSP:TRANSPARENT"),
        format!("{hour}|X-MICROSOFT-CDO-BUSYSTATUS:FREE"),
        format!("{hour}|STATUS:CANCELLED"),
        format!("{hour}|ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.org"),
        "DTSTART:20270105T100000Z".into(),
        CHOIR.into(),
        CHOIR.into(),
    ];
    let file = calendar("X-WR-CALNAME:me@example.org|BEGIN:VTODO|END:VTODO|", &events.each_ref().map(String::as_str));
    user.write_file("a.ics", file.replace('|', "\n"));
    let said = user.ok(&["availability", "import", "a.ics"]);
    let counts = "1 busy event · 2 free · 1 cancelled · 1 declined · 1 of no length · 1 older copy · 1 to-do or note";
    assert!(said.contains(counts), "{said}");
    let counts = json!({ "free": 2, "cancelled": 1, "declined": 1, "noLength": 1, "outdated": 1, "notEvents": 1 });
    assert_eq!(Import::of(&user, "a.ics", &[]).report["leftOut"], counts);
}

#[test]
fn a_bad_event_costs_only_itself_and_a_long_list_of_them_is_capped() {
    for bad in [
        "DTSTART:20270230T090000Z",
        "DTSTART 20270301T090000Z",
        "DTSTART;TZID=Mars:20270301T090000",
        "DTSTART;VALUE=DATE:20270301|RRULE FREQ=DAILY",
        "DTSTART:20270302T090000Z|DTEND:20270301T090000Z",
        "DTSTART:20270301|RRULE:RSCALE=CHINESE;FREQ=YEARLY",
        "DTSTART:20270301T090000Z|RRULE:FREQ=SECONDLY;BYDAY=MO;COUNT=4000000000",
        "SUMMARY:no start",
    ] {
        let found = import("", &[bad, &format!("{CHOIR}|RRULE:FREQ=WEEKLY;BYDAY=TU;COUNT=2")]);
        assert_eq!(found.busy, ["03-09 18:00", "03-16 18:00"], "{bad}");
        assert_eq!(found.report["skipped"], 1, "{bad}");
    }
    let found = import("", &[vec!["DTSTART:never"; 80], vec![CHOIR]].concat());
    assert_eq!((&found.report["skipped"], &found.report["moreNotes"]), (&json!(80), &json!(30)));
    let found = import("", &[&format!("{CHOIR}|RRULE:FREQ=DAILY;COUNT=3|EXDATE:soon,20270310T180000Z")]);
    assert_eq!(found.busy, ["03-09 18:00", "03-11 18:00"]);
    assert_eq!(found.notes(), ["assumed 8"]);
}

#[test]
fn a_line_or_a_part_out_of_place_loses_no_other_event() {
    let whole = calendar("", &[CHOIR]);
    let cases: [(String, &[&str]); 9] = [
        (format!("Content-Type: text/calendar||{whole}<!-- cached -->"), &["ignored 1", "ignored 11"]),
        (format!("BEGIN:VEVENT|{CHOIR}|END:VEVENT"), &[]),
        (format!("BEGIN:VCALENDAR|END:VCALENDAR{whole}"), &[]),
        (calendar("", &[&format!("DESCRIPTION:Plan|Begin: 7 pm|End: late|{CHOIR}")]), &["ignored 4", "ignored 5"]),
        (calendar("", &[&format!("{CHOIR}|BEGIN:VALARM")]), &["assumed 7"]),
        (whole.replace("END:VEVENT|", ""), &["assumed 2"]),
        (whole.replace("END:VCALENDAR|", ""), &["assumed 1"]),
        (whole.replace("END:VCALENDAR|", "BEGIN:VEVENT|DTSTART:20270401"), &["skipped 8", "assumed 1"]),
        (whole.replace("END:VCALENDAR", "DTSTART:20270401|END:VEVENT|END:VCALENDAR"), &["skipped 9"]),
    ];
    for (text, notes) in cases {
        let found = import_text(&text, &[]);
        assert_eq!(found.busy, ["03-09 18:00"], "{text}");
        assert_eq!(found.notes(), notes, "{text}");
    }
    let periods = "BEGIN:VFREEBUSY|FREEBUSY:20270104T090000Z/PT1H,20270105T090000Z/20270105T100000Z|\
                   FREEBUSY;FBTYPE=FREE:20270106T090000Z/PT1H|END:VFREEBUSY|";
    assert_eq!(import(periods, &[]).busy, ["01-04 09:00", "01-05 09:00"]);
}

#[test]
fn a_file_that_stops_early_never_replaces_a_calendar() {
    let user = User::new();
    let events = [1, 2, 3].map(|day| format!("UID:{day}|DTSTART:2027030{day}T090000Z|DURATION:PT1H"));
    let whole = calendar("", &events.each_ref().map(String::as_str)).replace('|', "\n");
    user.write_file("a.ics", &whole);
    let busy = Import::of(&user, "a.ics", &[]).busy;
    let lines: Vec<_> = whole.lines().collect();
    // Between events, inside one, before the last line, and without a first line either.
    for part in [0..6, 0..10, 0..16, 1..10] {
        user.write_file("a.ics", lines[part].join("\n"));
        user.run(&["availability", "import", "a.ics"]).ends(1, "cannot replace").ends(1, "export it again");
        assert_eq!(Import::by(user.command(), &[]).busy, busy);
    }
}

#[test]
fn many_events_without_a_beginning_take_no_longer_than_whole_ones() {
    let loose = "SUMMARY:Loose|DTSTART:20270401T090000Z|DURATION:PT1H|END:VEVENT|END:VEVENT|".repeat(40_000);
    let start = Instant::now();
    assert_eq!(import(&loose, &[CHOIR]).report["skipped"], 40_000);
    assert!(start.elapsed() < Duration::from_secs(15));
}

#[test]
fn another_kind_of_file_is_refused_by_its_name() {
    let user = User::new();
    for (text, cause) in [
        ("", "the file is empty"),
        ("PK\u{3}\u{4}", "unpack it"),
        ("<!DOCTYPE html>\n<p>Sign in", "a web page"),
        ("BEGIN:VCARD\nFN:Ada\nEND:VCARD\n", "an address book"),
        ("Subject,Start Date\n", "no line BEGIN:VCALENDAR"),
        ("BEGIN:VCALENDAR\nVERSION:2.0\n", "cut short"),
    ] {
        user.write_file("a.ics", text);
        user.run(&["availability", "import", "a.ics"]).ends(1, cause);
    }
}

#[test]
fn a_zone_without_rules_in_the_file_is_known_by_any_of_its_names() {
    let cases = [
        ("GMT+08:00", "04:00"),
        ("UTC+8", "04:00"),
        ("\"+05:30\"", "06:30"),
        ("GMT-0330", "15:30"),
        ("\"(GMT +01:00)\"", "11:00"),
        ("Etc/GMT-8", "04:00"),
        ("(UTC+05:45) 加德满都", "06:15"),
        ("(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna", "10:00"),
        ("/freeassociation.sourceforge.net/Europe/Berlin", "10:00"),
        ("/freeassociation.sourceforge.net/Tzfile/America/Argentina/Buenos_Aires", "15:00"),
        ("/mozilla.org/20070129_1/Asia/Tokyo", "03:00"),
        ("tzone://Microsoft/Utc", "12:00"),
        (" asia/shanghai ", "04:00"),
        ("India Standard Time", "06:30"),
        ("中国标准时间", "04:00"),
    ];
    for (name, time) in cases {
        let found = import("", &[&format!("DTSTART;TZID={name}:20270701T120000|DURATION:PT1H")]);
        assert_eq!(found.busy, [format!("07-01 {time}")], "{name}");
    }
    let events = ["DTSTART:20270701T120000|DURATION:PT1H", "DTSTART;TZID=Custom:20270702T120000|DURATION:PT1H"];
    let found = import("X-WR-TIMEZONE:Asia/Tokyo|", &events);
    assert_eq!(found.busy, ["07-01 03:00", "07-02 03:00"]);
    assert_eq!(found.notes(), ["assumed 8"]);
}

/// A database with one zone, which is three hours east of UTC whatever its name.
#[cfg(unix)]
fn on_system_with_only(user: &User, name: &str) -> Command {
    let folder = user.home().join(name.replace('/', "-"));
    let file = folder.join(name);
    let counts = [0, 0, 0, 0, 1, 4].map(u32::to_be_bytes).concat();
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(file, [b"TZif", &[0; 16][..], &counts, &10_800_u32.to_be_bytes(), b"\0\0ABC\0"].concat()).unwrap();
    let mut command = user.command();
    command.env("TZDIR", folder);
    command
}

#[cfg(unix)]
#[test]
fn a_zone_that_the_system_lacks_keeps_its_time_and_the_systems_rules_come_first() {
    let user = User::new();
    let write = |zone: &str| {
        let event = format!("UID:a|DTSTART;TZID={zone}:20270115T120000|DURATION:PT1H|RRULE:FREQ=MONTHLY;INTERVAL=6");
        user.write_file("a.ics", calendar("", &[&event]).replace('|', "\n"));
    };
    let busy = |zone, args: &[&str]| Import::by(on_system_with_only(&user, zone), args).busy;
    write("Canada/Eastern");
    assert_eq!(busy("Asia/Tokyo", &["import", "a.ics"]), ["01-15 17:00", "07-15 16:00"]);
    assert_eq!(busy("Asia/Tokyo", &[]), ["01-15 17:00", "07-15 16:00"]);
    assert_eq!(busy("Canada/Eastern", &[]), ["01-15 09:00", "07-15 09:00"]);
    assert_eq!(busy("America/Toronto", &[]), ["01-15 09:00", "07-15 09:00"]);

    write("Mars/Olympus");
    assert_eq!(busy("Mars/Olympus", &["import", "a.ics"]), ["01-15 09:00", "07-15 09:00"]);
    let elsewhere = user.json(&["availability", "--from", "2027-01-14", "--to", "2027-01-17"]);
    assert!(each(&elsewhere["busy"], "title")[0].contains("lacks the zone Mars"), "{elsewhere}");
}

/// Each season is its kind, its start, its two offsets and any more lines.
fn zone(name: &str, seasons: &[[&str; 5]]) -> String {
    let season = |[kind, start, from, to, more]: &[&str; 5]| {
        format!("BEGIN:{kind}|DTSTART:{start}|TZOFFSETFROM:{from}|TZOFFSETTO:{to}|{more}END:{kind}|")
    };
    format!("BEGIN:VTIMEZONE|TZID:{name}|{}END:VTIMEZONE|", seasons.iter().map(season).collect::<String>())
}

#[test]
fn the_files_rules_hold_as_far_as_they_reach_and_the_systems_beyond() {
    let summer = ["DAYLIGHT", "20200329T020000", "+0100", "+0200", ""];
    let winter = ["STANDARD", "20201025T030000", "+0200", "+0100", ""];
    let ended = |mut season: [&'static str; 5], rule| {
        season[4] = rule;
        season
    };
    let springs = ended(summer, "RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU;UNTIL=20220327T010000Z|");
    let autumns = ended(winter, "RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU;UNTIL=20211031T010000Z|");
    let cases: [(_, &[_], _); 7] = [
        ("only the changes of one year", &[summer, winter], ["11:00", "10:00"]),
        ("only the summer of the export", &[summer], ["11:00", "10:00"]),
        ("rules that start later", &[["STANDARD", "20301027T030000", "+0200", "+0100", ""]], ["11:00", "10:00"]),
        ("summer time made permanent", &[springs, autumns], ["10:00", "10:00"]),
        ("a new standard time", &[["STANDARD", "20200329T020000", "+0100", "+0200", ""]], ["10:00", "10:00"]),
        ("a change that is news", &[["STANDARD", "20260920T020000", "+0200", "+0000", ""]], ["12:00", "12:00"]),
        ("broken rules", &[["STANDARD", "20201025T030000", "+0200", "one", ""]], ["11:00", "10:00"]),
    ];
    let event = "DTSTART;TZID=Europe/Berlin:20270115T120000|DURATION:PT1H|RRULE:FREQ=MONTHLY;INTERVAL=6";
    for (what, seasons, [january, july]) in cases {
        let found = import(&zone("Europe/Berlin", seasons), &[event]);
        assert_eq!(found.busy, [format!("01-15 {january}"), format!("07-15 {july}")], "{what}");
        assert_eq!(found.notes().len(), 1, "{what}");
    }

    let joined = ["+0100", "+0800"].map(|offset| {
        let own = zone("Customized\\, Time", &[["STANDARD", "16010101T000000", offset, offset, ""]]);
        calendar(&own, &["DTSTART;TZID=\"customized, time\":20270115T120000|DURATION:PT1H"])
    });
    assert_eq!(import_text(&joined.concat(), &[]).busy, ["01-15 04:00", "01-15 11:00"]);
}

#[test]
fn a_moved_instance_goes_when_it_is_deleted_or_its_series_ends() {
    let series = "UID:a|DTSTART;TZID=Asia/Shanghai:20270301T180000|DURATION:PT1H|RRULE:FREQ=WEEKLY";
    let moved = "UID:a|RECURRENCE-ID:20270308T100000Z|DTSTART:20270309T100000Z|DURATION:PT1H|SEQUENCE:1";
    let cases: [(&str, &[&str], usize); 7] = [
        (";COUNT=2|SEQUENCE:2", &["03-01 10:00", "03-09 10:00"], 0),
        (";COUNT=2|SEQUENCE:2|EXDATE;TZID=Asia/Shanghai:20270308T180000", &["03-01 10:00"], 0),
        (";COUNT=2|SEQUENCE:2|EXDATE;VALUE=DATE:20270308", &["03-01 10:00"], 0),
        (";COUNT=2|SEQUENCE:1|EXDATE:20270308T100000Z", &["03-01 10:00"], 1),
        (";COUNT=2|SEQUENCE:0|EXDATE:20270308T100000Z", &["03-01 10:00", "03-09 10:00"], 1),
        (";UNTIL=20270307T155959Z|SEQUENCE:2", &["03-01 10:00"], 0),
        (";COUNT=2|SEQUENCE:2|STATUS:CANCELLED", &[], 0),
    ];
    for (rest, busy, notes) in cases {
        let found = import("", &[moved, &format!("{series}{rest}")]);
        assert_eq!(found.busy, busy, "{rest}");
        assert_eq!(found.notes().len(), notes, "{rest}");
    }
    let twice = format!("{series};COUNT=2");
    assert_eq!(import("", &[&twice, moved, &twice]).busy, ["03-01 10:00", "03-09 10:00"]);
}

#[test]
fn only_the_owners_refusal_frees_an_event_and_the_owner_needs_evidence() {
    let invitation = |day: u32, me: &str, other: &str| {
        format!(
            "UID:{day}|DTSTART:2027010{day}T100000Z|DURATION:PT1H|ORGANIZER:mailto:host{day}@example.org|\
             ATTENDEE;CN=Ada Brook;PARTSTAT={me}:MAILTO:Me@Example.org|ATTENDEE;PARTSTAT={other}:mailto:{day}@example.org"
        )
    };
    let mine = invitation(1, "DECLINED", "ACCEPTED");
    let theirs = invitation(2, "ACCEPTED", "DECLINED");
    let heads =
        [("X-WR-CALNAME:me@example.org|", 0), ("X-OWNER:mailto:me@example.org|", 0), ("X-WR-CALNAME:Ada Brook|", 1)];
    for (head, notes) in heads {
        let found = import(head, &[&mine, &theirs]);
        assert_eq!((found.notes().len(), found.busy), (notes, vec!["01-02 10:00".to_owned()]), "{head}");
    }
    let unnamed = calendar("X-WR-CALNAME:Work|", &[&mine, &theirs]);
    let found = import_text(&unnamed, &[]);
    assert_eq!(found.busy.len(), 2);
    assert!(found.report["notes"][0]["cause"].as_str().unwrap().contains("--owner"));
    assert_eq!(import_text(&unnamed, &["--owner", "me@example.org"]).busy, ["01-02 10:00"]);
    let user = User::new();
    user.write_file("Work_me@example.org.ics", unnamed.replace('|', "\n"));
    assert_eq!(Import::of(&user, "Work_me@example.org.ics", &[]).busy, ["01-02 10:00"]);

    let found = import("", &[&mine, &theirs, &invitation(3, "TENTATIVE", "ACCEPTED")]);
    assert_eq!(found.busy, ["01-02 10:00", "01-03 10:00"]);
    assert!(found.report["notes"][0]["cause"].as_str().unwrap().contains("me@example.org"));

    let weekly = invitation(1, "ACCEPTED", "ACCEPTED") + "|RRULE:FREQ=WEEKLY;COUNT=2";
    let first = mine + "|RECURRENCE-ID:20270101T100000Z";
    assert_eq!(import("X-WR-CALNAME:me@example.org|", &[&weekly, &first]).busy, ["01-08 10:00"]);
}

#[test]
fn words_in_a_description_say_nothing_of_the_event() {
    let found = import(
        "",
        &["DESCRIPTION:Last time|Status: cancelled|Duration: 2 hours|DTSTART:20270309T180000Z|DURATION:PT1H"],
    );
    assert_eq!(found.notes(), ["ignored 4", "ignored 5"]);
    assert_eq!(found.busy, ["03-09 18:00"]);
    assert!(import("", &[&format!("{CHOIR}|DESCRIPTION:Off|STATUS: CANCELLED")]).busy.is_empty());
}

#[test]
fn midnight_names_the_instance_of_its_day_unless_one_starts_then() {
    let weekly = format!("{CHOIR}|RRULE:FREQ=WEEKLY;COUNT=3");
    let moved = "UID:choir|RECURRENCE-ID:20270323T000000|DTSTART:20270324T180000Z|DURATION:PT1H";
    let found = import("", &[&format!("{weekly}|EXDATE:20270316T000000Z"), moved]);
    assert_eq!(found.notes(), ["assumed 2", "assumed 10"]);
    assert_eq!(found.busy, ["03-09 18:00", "03-24 18:00"]);

    let evenings = "DTSTART;TZID=America/New_York:20270104T190000|DURATION:PT1H|RRULE:FREQ=DAILY;COUNT=3";
    let found = import("", &[&format!("{evenings}|EXDATE:20270106T000000Z")]);
    assert_eq!(found.notes().len(), 0);
    assert_eq!(found.busy, ["01-05 00:00", "01-07 00:00"]);
}

#[test]
fn unusual_spellings_of_a_time_or_a_rule_read_like_the_usual_ones() {
    let london = "\"(GMT) Greenwich Mean Time : Dublin, Edinburgh, Lisbon, London\"";
    let cases: [(&str, &[&str]); 3] = [
        ("DTSTART:20270309T230000Z|DTEND:20270309T240000Z", &["03-09 23:00"]),
        (&format!("DTSTART;TZID={london}:20270701T100000|DURATION:PT1H"), &["07-01 09:00"]),
        (&format!("{CHOIR}|RRULE:FREQ=DAILY;CO| UNT=2"), &["03-09 18:00", "03-10 18:00"]),
    ];
    for (event, busy) in cases {
        for line_end in ["\r\n", "\r\r\n", "\r\n\r\n", "\r"] {
            let found = import_text(&calendar("", &[event]).replace('|', line_end), &[]);
            assert_eq!(found.notes().len(), 0, "{event} {line_end:?}");
            assert_eq!(found.busy, busy, "{event} {line_end:?}");
        }
    }
}

#[test]
fn a_vcalendar_gives_its_zone_and_its_titles() {
    let event = "SUMMARY;ENCODING=QUOTED-PRINTABLE;CHARSET=UTF-8:=E5=91=A8=|=E4=BC=9A=|DTSTART:20270309T180000|DTEND:20270309T190000";
    let user = User::new();
    user.write_file("a.vcs", calendar("VERSION:1.0|TZ:+02|", &[event]).replace('|', "\r\n"));
    assert_eq!(Import::of(&user, "a.vcs", &[]).busy, ["03-09 16:00"]);
    let state = user.json(&["availability", "--from", "2027-03-09", "--to", "2027-03-11"]);
    assert_eq!(each(&state["busy"], "title"), ["周会"]);
    let summer = "VERSION:1.0|TZ:-05|DAYLIGHT:TRUE;-04;20270314T020000;20271107T020000;EST;EDT|";
    let found = import(summer, &[event, &event.replace("0309", "0709"), &event.replace("0309", "1209")]);
    assert_eq!(found.notes().len(), 0);
    assert_eq!(found.busy, ["03-09 23:00", "07-09 22:00", "12-09 23:00"]);
    assert_eq!(import("TZ:-05|DAYLIGHT:TRUE;soon|", &[event]).notes(), ["assumed 3"]);
}
