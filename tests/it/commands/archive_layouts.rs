//! Chat exports whose lines could be read in more than one way. All are made up and model-labelled.

use serde_json::json;

use super::archives::read;
use crate::support::User;

#[test]
fn a_stamp_without_its_year_opens_a_message_that_has_no_time() {
    for when in ["昨天 14:32", "星期五 09:01", "3/17 9:00", "3月17日 下午2:32", "03-15 21:30:00", "Yesterday 2:32 PM"]
    {
        for (layout, line) in [
            ("Ada 2024/3/15 10:30\none\n\n老王 WHEN\ntwo\n改到 周五 14:00", 4),
            ("Ada\n2024年03月15日 10:30\none\n\n老王\nWHEN\ntwo\n改到 周五 14:00", 5),
            ("2024-03-15 10:30:00 Ada\none\n\nWHEN 老王\ntwo\n改到 周五 14:00", 4),
        ] {
            let content = layout.replace("WHEN", when);
            let (file, read) = read(&content, &[]);
            assert_eq!(read, ["2024-03-15 10:30|Ada|one", "|老王|two\n改到 周五 14:00"], "{content}");
            assert_eq!(file["undated"], json!([line]), "{content}");
        }
    }
    let (_, read_close) = read("Ada 2024/3/15 10:30\none\nBen 2024/3/15 10:31\ntwo\nAda 14:32\nthree", &[]);
    assert_eq!(read_close[1..], ["2024-03-15 10:31|Ben|two", "|Ada|three"]);
    let (file, read) = read("老王: 03-15 21:30:00\n在吗\n\n小李: 03-15 21:31:00\n在\n", &[]);
    assert_eq!(read, ["|老王|在吗", "|小李|在"]);
    assert_eq!(file["undated"], json!([1, 4]));
}

#[test]
fn a_date_within_a_message_makes_no_speaker() {
    let (file, read) =
        read("老王 2024/1/5 10:30\n清单\n截止 2024-01-09 09:00\n带身份证\n\nAmy 2024/1/5 10:31\n好", &[]);
    assert_eq!(read, ["2024-01-05 10:30|老王|清单\n截止 2024-01-09 09:00\n带身份证", "2024-01-05 10:31|Amy|好"]);
    assert!(file["notes"][0].as_str().unwrap().starts_with("Line 3 "), "{file}");
}

#[test]
fn other_programs_texts_are_read_rightly_or_refused() {
    for content in [
        "2024-03-15 21:30:00 <Ada> note: one\n2024-03-15 21:31:00 <Ben> two\n",
        "2024-03-15 13:30:00 +0000 Ada: note: one\n2024-03-15 08:31:00 -05:00 Ben: two\n",
        "Ada, [15.03.2024 21:30]\nnote: one\n\nBen, [15.03.2024 21:31]\ntwo\n",
    ] {
        assert_eq!(read(content, &[]).1, ["2024-03-15 21:30|Ada|note: one", "2024-03-15 21:31|Ben|two"], "{content}");
    }
    let imessage =
        "Mar 15, 2024  9:30:00 PM (Read by you after 1 minute)\nAda\none\n\nMar 15, 2024  9:31:00 PM\nMe\ntwo\n";
    let line = "[LINE] Chat history with Ada\nSaved on: 2024/03/16 10:00\n\n2024/03/15(Fri)\n21:30\tAda\tone\n21:31\tBen\ttwo\n";
    let irc = "Session opened 2024-03-15 21:00:00\n[21:30] <Ada> one\n[21:31] <Ben> two\n";
    for content in [imessage, line, irc] {
        let user = User::new();
        user.write_file("chat", content);
        user.run(&["recall", "import", "chat", "--channel", "Old"]).ends(1, "not a chat export of a known kind");
    }
}

#[test]
fn a_column_of_types_says_who_sent_it_or_is_named_as_unused() {
    for (sent, received) in [("Sent", "Received"), ("Outgoing", "Incoming")] {
        let (file, read) = read(&format!("contact,type,body\nAda,{received},one\nAda,{sent},two\n"), &[]);
        assert_eq!(read, ["|Ada|one", "|我|two"]);
        assert_eq!(file["unusedColumns"], json!([]));
    }
    let (file, _) = read("date,contact,type,body\n2024-03-15,Ada,1,one\n2024-03-15,Ada,2,two\n", &[]);
    assert_eq!(file["unusedColumns"], json!(["type"]));
}

#[test]
fn a_table_that_was_pasted_beneath_is_read_by_its_own_headings() {
    let (file, read) =
        read("time,from,text\n2024-03-15 21:30,Ada,one\ntime,text,from\n2024-03-15 21:31,two,Ben\n", &[]);
    assert_eq!(read, ["2024-03-15 21:30|Ada|one", "2024-03-15 21:31|Ben|two"]);
    assert_eq!(file["leftOut"], json!([{"kind": "title", "count": 1, "line": 3}]));
}

#[test]
fn a_cell_keeps_its_own_quotes_and_a_time_its_meaning() {
    for when in ["202403152130", "20240315213000", "\"Fri, 15 Mar 2024 13:30:00 +0000\"", "1710509400000"] {
        assert_eq!(read(&format!("time,from,text\n{when},Ada,hi\n"), &[]).1, ["2024-03-15 21:30|Ada|hi"], "{when}");
    }
    let (_, read) = read("from,text\nAda,\"Dune\" is good\n\"Ben\",\"Dune\" or \"Emma\"\nAda,\"\"\"Emma\"\"\"\n", &[]);
    assert_eq!(read, ["|Ada|\"Dune\" is good", "|Ben|\"Dune\" or \"Emma\"", "|Ada|\"Emma\""]);
}

#[test]
fn a_short_date_that_may_start_with_its_year_is_doubted() {
    let (file, _) = read("24/03/15 21:30 - Ada: one\n", &[]);
    assert!(file["notes"][0].as_str().unwrap().contains("--date-order ymd"), "{file}");
    assert_eq!(read("15/03/24 21:30 - Ada: one\n", &[]).0["notes"], json!([]));
}

#[test]
fn messengers_text_is_mended_and_a_list_that_is_not_read_is_named() {
    let export = r#"{"participants": [{"name": "Zo\u00c3\u00ab"}],
        "messages": [{"sender_name": "Zo\u00c3\u00ab", "timestamp_ms": 1710509400000, "content": "\u00e5\u00a5\u00bd"}],
        "archived": [{"content": "older"}]}"#;
    let (file, read) = read(export, &[]);
    assert_eq!(read, ["2024-03-15 21:30|Zoë|好"]);
    let notes = file["notes"].as_array().unwrap();
    assert!(notes.len() == 1 && notes[0].as_str().unwrap().contains("“archived” on line 3"), "{file}");
}

#[test]
fn recent_messages_stay_apart_however_they_were_copied() {
    for when in ["昨天 14:32", "1月16日 09:10", "14:32"] {
        for layout in ["NAME WHEN\nTEXT\n", "NAME\nWHEN\nTEXT\n", "NAME\nWHEN\nTEXT\n\n"] {
            let message = |name, when, text| layout.replace("NAME", name).replace("WHEN", when).replace("TEXT", text);
            let reply = message("小李", when, "在");
            let (file, recent) = read(&(message("老王", when, "在吗") + &reply), &[]);
            assert_eq!(recent, ["|老王|在吗", "|小李|在"], "{reply}");
            assert_eq!(file["undated"].as_array().unwrap().len(), 2, "{reply}");
            let (_, mixed) = read(&(message("老王", "2024/1/15 14:30", "在吗") + &reply), &[]);
            assert_eq!(mixed, ["2024-01-15 14:30|老王|在吗", "|小李|在"], "{reply}");
        }
    }
}

#[test]
fn a_schedule_stays_in_its_message_and_swallows_no_other() {
    for (layout, schedule) in [
        ("老王 2024/1/15 14:30\nPLAN\n小李 2024/1/15 14:31\n好", "通知\n截止时间 2024/1/20 18:00"),
        ("老王 2024/1/15 14:30\nPLAN\n\n小李 2024/1/15 14:31\n好", "通知\n\n时间：2024/1/20 09:00\n地点：三楼"),
        ("2024-01-15 14:30:00 老王\nPLAN\n\n2024-01-15 14:31:00 小李\n好", "行程\n\n2024-01-20 09:00 出发"),
        (
            "2024-01-15 14:30:00 老王\nPLAN\n2024-01-15 14:31:00 小李\n好",
            "行程\n2024-01-20 09:00 出发\n2024-01-20 12:00 午饭",
        ),
        ("2024-01-15 14:30 老王: PLAN\n2024-01-15 14:31 小李: 好", "安排\n2024-01-20 09:00 出发\n记得带伞"),
        ("————— 2024-01-15 —————\n老王  14:30\nPLAN\n小李  14:31\n好", "安排\n集合 8:30"),
    ] {
        let (_, read) = read(&layout.replace("PLAN", schedule), &[]);
        assert_eq!(read, [&format!("2024-01-15 14:30|老王|{schedule}"), "2024-01-15 14:31|小李|好"], "{layout}");
    }
}

#[test]
fn an_empty_message_takes_nobodys_words() {
    for gap in ["", "\n"] {
        let content = format!("老王 2024/1/15 14:30\n{gap}小李 2024/1/15 14:31\n好\n{gap}老王 2024/1/15 14:32\n嗯\n");
        let (file, read) = read(&content, &[]);
        assert_eq!(read, ["2024-01-15 14:31|小李|好", "2024-01-15 14:32|老王|嗯"], "{content}");
        assert_eq!(file["leftOut"], json!([{"kind": "no_words", "count": 1, "line": 1}]));
    }
}

#[test]
fn a_timetable_does_not_make_a_short_chat_another_programs() {
    let plan = "安排\n09:00 出发\n12:00 午饭\n2024-01-20 18:00 返回";
    let (_, read) = read(&format!("老王 2024/1/15 14:30\n{plan}\n\n小李 2024/1/15 14:31\n好\n"), &[]);
    assert_eq!(read, [&format!("2024-01-15 14:30|老王|{plan}"), "2024-01-15 14:31|小李|好"]);
}

#[test]
fn a_recall_between_messages_is_nobodys_words() {
    let (file, read) =
        read("老王 2024/1/15 14:30\n在吗\n\n\"小李\" 撤回了一条消息\n\n小李 2024/1/15 14:31\n你撤回了一条消息\n", &[]);
    assert_eq!(read, ["2024-01-15 14:30|老王|在吗", "2024-01-15 14:31|小李|你撤回了一条消息"]);
    assert_eq!(file["leftOut"], json!([{"kind": "notice", "count": 1, "line": 4}]));
}

#[test]
fn a_name_that_may_be_a_heading_is_pointed_out() {
    let dialogue = "老王:\n通知\n\n小李:\n收到\n\n老王:\n好\n\n小李:\n嗯\n";
    assert_eq!(read(dialogue, &[]).0["notes"], json!([]));
    let (file, _) = read(&dialogue.replace("通知", "通知\n\n注意事项:\n带身份证"), &[]);
    assert!(file["notes"][0].as_str().unwrap().contains("1 in all; lines 4)"), "{file}");
}
