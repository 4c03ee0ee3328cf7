use chrono::FixedOffset;
use proptest::prelude::*;

use super::*;
use crate::text::samples::{awkward_text, seeded};

const TELEGRAM: &str = r#"{
 "name": "老王", "type": "personal_chat", "id": 7,
 "messages": [
  {"id": 1, "type": "service", "date": "2024-01-05T09:00:00", "caller": "老王", "action": "phone_call", "text": ""},
  {"id": 2, "type": "message", "date": "2024-01-05T03:30:00", "date_unixtime": "1704421800", "from": "老王", "text": "体检改到周五"},
  {"id": 3, "type": "message", "date": "2024-01-05T10:31:00", "from": null,
   "text": ["see ", {"type": "bold", "text": "the"}, " ", {"type": "text_link", "text": "plan", "href": "https://example.org"}]},
  {"id": 4, "type": "message", "date": "2024-01-05T10:32:00", "from": "Ann", "file_name": "a.webp", "media_type": "sticker", "text": ""},
  {"id": 5, "type": "message", "date": "2024-01-05T10:33:00", "from": "Ann", "file_name": "budget.xlsx", "text": "v2"}
 ]
}"#;
const ANDROID: &str = "1/5/24, 9:00\u{202f}AM - Messages and calls are end-to-end encrypted.\n\
    1/5/24, 12:05\u{202f}PM - Ann Lee: agenda: two things\n\n10:30 - Bob: rent\n\
    1/5/24, 12:06\u{202f}PM - Ann Lee changed the subject to \"Trip: May\"\n\
    1/6/24, 12:07\u{202f}AM - Bob: <Media omitted>\n\
    1/13/24, 12:08\u{202f}AM - \u{202a}+1 555 0100\u{202c}: fine <This message was edited>\n";
const IOS: &str = "[05.01.24, 09:00:00] Trip: \u{200e}Messages and calls are end-to-end encrypted.\n\
    [05.01.24, 10:30:15] ~\u{202f}Jörg: Grüße\nzweite Zeile\n\
    \u{200e}[05.01.24, 10:31:00] Ann: \u{200e}image omitted\n\
    \u{200e}[06.01.24, 10:32:00] Ann: \u{200e}<attached: 00000012-plan.pdf>\n";
const WECHAT_CSV: &str = "localId,TalkerId,Type,SubType,IsSender,CreateTime,Status,StrContent,StrTime,Remark,NickName,Sender\n\
    1,2,1,0,0,1704421800,,\"体检改到周五,\n别忘了\",2024-01-05 10:30:00,老王,风清扬,wxid_a\n\
    2,2,3,0,0,1704421810,,<msg><img length='9'/></msg>,2024-01-05 10:30:10,老王,风清扬,wxid_a\n\
    3,2,10000,0,0,1704421820,,你撤回了一条消息,2024-01-05 10:30:20,,,\n\
    4,2,49,6,1,1.70442E+09,,<msg><appmsg><title>装修方案.pdf</title></appmsg></msg>,2024/1/5 10:31,,小李,wxid_b\n";
const PROFANITY: &str = "2024-01-05T02:30:00.123456Z - ann@example.org: first\nsecond\n\
    2024-01-05T10:31:00+08 - *me waves: hello\n2024-01-05T10:32:00+08 - me: [redacted]\n\
    2024-01-04T21:33:00-05:00 - me: bye\n";
const JSON_LINES: &str = r#"{"time": "2024-01-05T02:30:00Z", "from": "Ann", "chat": "ops", "text": "one"}

{"timestamp": 1704421860000, "sender": "Bob", "content": "two"}
{"text": "three"
{"from": "Ann"}
{"time": "soon", "text": "four"}
{"text": "five"}"#;
const SAMPLES: [&str; 6] = [TELEGRAM, ANDROID, IOS, WECHAT_CSV, PROFANITY, JSON_LINES];

fn zone() -> FixedOffset {
    FixedOffset::east_opt(8 * 3600).unwrap()
}

fn read_named(bytes: impl Into<Vec<u8>>, name: &str) -> Result<(Reading, Vec<Line>)> {
    let mut lines = Vec::new();
    let reading = read(&bytes.into(), &Options::default(), name, &zone(), &mut |line| lines.push(line));
    assert_eq!(reading.is_err(), lines.is_empty());
    Ok((reading?, lines))
}

fn shown(line: &Line) -> String {
    let at = line.at.map(|at| at.with_timezone(&zone()).format("%F %T").to_string());
    format!("{}|{}|{}", at.unwrap_or_default(), line.speaker, line.text)
}

/// The messages of a file without faults.
#[track_caller]
fn clean(text: &str, format: Format) -> Vec<String> {
    let (reading, lines) = read_named(text, "chat.txt").unwrap();
    assert_eq!((reading.format, reading.skipped), (format, vec![]), "{text}");
    lines.iter().map(shown).collect()
}

#[test]
fn a_telegram_chat_gives_its_words_and_documents() {
    let expected = [
        "2024-01-05 10:30:00|老王|体检改到周五",
        "2024-01-05 10:31:00||see the plan (https://example.org)",
        "2024-01-05 10:33:00|Ann|budget.xlsx\nv2",
    ];
    assert_eq!(clean(TELEGRAM, Format::Telegram), expected);
}

#[test]
fn a_telegram_account_gives_every_chat_under_its_name() {
    let poll = r#"{"type": "message", "text": "", "poll": {"question": "Lunch?", "answers": [{"text": "Noodles"}]}}"#;
    let account = format!(
        r#"{{"contacts": {{"list": [{{"first_name": "A"}}]}}, "chats": {{"about": "", "list": [{TELEGRAM}]}},
            "left_chats": {{"list": [{{"messages": [{poll}], "name": "Old group"}}]}}}}"#
    );
    let (_, lines) = read_named(account, "result.json").unwrap();
    assert_eq!(lines.iter().map(|line| &line.chat).collect::<Vec<_>>(), ["老王", "老王", "老王", "Old group"]);
    assert_eq!(lines[3].text, "Lunch?\nNoodles");
}

#[test]
fn a_damaged_telegram_file_gives_the_rest() {
    let damaged = TELEGRAM.replace("10:31:00", "25:31:00");
    let (reading, lines) = read_named(damaged.split("budget").next().unwrap(), "result.json").unwrap();
    assert_eq!((lines.len(), reading.skipped), (1, vec![(6, Reason::BadTime), (9, Reason::CutOff)]));
}

#[test]
fn whatsapp_keeps_long_messages_whole_and_drops_its_notices() {
    let android =
        ["2024-01-05 12:05:00|Ann Lee|agenda: two things\n\n10:30 - Bob: rent", "2024-01-13 00:08:00|+1 555 0100|fine"];
    assert_eq!(clean(ANDROID, Format::WhatsApp), android);
    let ios = ["2024-01-05 10:30:15|Jörg|Grüße\nzweite Zeile", "2024-01-06 10:32:00|Ann|<attached: 00000012-plan.pdf>"];
    assert_eq!(clean(IOS, Format::WhatsApp), ios);
}

#[test]
fn local_spellings_of_one_moment_read_alike() {
    let spellings = "25/01/2024, 14:30|1/25/24, 2:30 PM|25/1/24 2:30\u{a0}p.\u{a0}m.|25.01.24, 14:30|25-01-2024 14:30|\
        2024/1/25 下午2:30|2024年1月25日 14:30|2024年01月25日 星期四 下午 02:30|25/1/2024 中午2:30|2024-01-25, 2:30 p.m.|\
        25.1.2024 klo 14.30|25/01/24 14.30|2024. 1. 25. 오후 2:30|٢٥\u{200f}/١\u{200f}/٢٠٢٤، ٢:٣٠ م|14:30, 25/01/2024|\
        Jan 25, 2024, 2:30 PM|25-Jan-24 14:30|２０２４／１／２５　１４：３０|2024年1月25日14时30分";
    for when in spellings.split('|') {
        for line in [format!("{when} - Ann: hi"), format!("[{when}] Ann: hi")] {
            assert_eq!(clean(&line, Format::WhatsApp), ["2024-01-25 14:30:00|Ann|hi"], "{line}");
        }
    }
    for (clock, time) in [
        ("凌晨12:10", "00:10"),
        ("上午12:10", "00:10"),
        ("中午12:10", "12:10"),
        ("中午11:50", "11:50"),
        ("晚上8:00", "20:00"),
    ] {
        assert_eq!(
            clean(&format!("2024/1/5 {clock} - 王: 好"), Format::WhatsApp),
            [format!("2024-01-05 {time}:00|王|好")]
        );
    }
}

#[test]
fn the_whole_file_decides_between_day_and_month_and_doubt_is_told() {
    for (dates, first, is_unsure) in [
        ("05/01/24 13/01/24", "2024-01-05", false),
        ("05/01/24 05/13/24", "2024-05-01", false),
        ("05/01/24 01/02/24 03/02/24", "2024-01-05", false),
        ("05/01/24 05/02/24 05/03/24", "2024-05-01", true),
        ("05/01/24 06/01/24", "2024-01-05", true),
        ("05/01/24", "2024-01-05", true),
        ("05.01.24 05.02.24", "2024-01-05", false),
        ("15/01/23 15/01/24", "2023-01-15", false),
        ("24/01/15 24/01/16 24/01/20", "2024-01-15", true),
        ("13/02/24 31/02/24 14/03/24", "2024-02-13", false),
    ] {
        let text: String = dates.split(' ').map(|date| format!("{date}, 10:30 - Ann: hi\n")).collect();
        let (reading, lines) = read_named(text, "").unwrap();
        assert_eq!(
            (shown(&lines[0]), !reading.notes.is_empty()),
            (format!("{first} 10:30:00|Ann|hi"), is_unsure),
            "{dates}"
        );
    }
}

#[test]
fn wechat_tables_are_known_by_their_headings() {
    let expected = ["2024-01-05 10:30:00|老王|体检改到周五,\n别忘了", "2024-01-05 10:31:00|我|装修方案.pdf"];
    assert_eq!(clean(WECHAT_CSV, Format::WeChat), expected);
    for table in [
        "消息ID,类型,发送人,时间,内容,备注,昵称,更多信息\n1,文本,wxid_a,2024-01-05 10:30:00,\"好,的\",老王,风清扬,",
        "id,MsgSvrID,type_name,is_sender,talker,room_name,msg,src,CreateTime\n1,9,文本,0,老王,群,\"好,的\",,2024-01-05 10:30:00",
        "is_sender,talker,content,CreateTime\n0,老王,\"{\"\"src\"\": \"\"\"\", \"\"msg\"\": \"\"好,的\"\"}\",1704421800",
        "与老王的聊天记录\n\n日期;时间;发送人;内容;备注\n;;;;\n2024年1月5日;上午10:30;老王;好,的;重要",
        "时间,发送者,消息内容\n2024/1/5 10:30,老王,好,的\n时间,发送者,消息内容",
    ] {
        assert_eq!(clean(table, Format::WeChat), ["2024-01-05 10:30:00|老王|好,的"], "{table}");
    }
    let table = "Time\tSender\tMessage\n45296.4375\t老王\t好,的";
    assert_eq!(clean(table, Format::Table), ["2024-01-05 10:30:00|老王|好,的"]);
}

#[test]
fn faulty_rows_are_named_and_the_rest_go_on() {
    let table = "内容,时间\n一,昨天\n二,多,2024-01-05\n三,2024-01-05\n\"四,2024-01-05\n五,2024-01-05\n";
    let (reading, lines) = read_named(table, "").unwrap();
    assert_eq!(reading.skipped, [(2, Reason::BadTime), (3, Reason::ExtraCells), (5, Reason::OpenQuote)]);
    assert_eq!(lines.iter().map(shown).collect::<Vec<_>>(), ["2024-01-05 00:00:00||三", "2024-01-05 00:00:00||五"]);
}

#[test]
fn every_wechat_text_layout_gives_the_same_messages() {
    for text in [
        "2024-01-05 10:30:00 老 王\n改到 2024-01-09 09:00\n带身份证\n\n2024-01-05 10:30:30 \"小李\" 撤回了一条消息\n\n\
         2024-01-05 10:30:40 小李\n[图片]\n\n2024-01-05 10:31:00 Amy\n好\n",
        "2024-01-05 10:30 老 王：改到 2024-01-09 09:00\n带身份证\n2024-01-05 10:31 Amy: 好",
        "聊天记录\n\n老 王 2024/1/5 10:30\n改到 2024-01-09 09:00\n带身份证\n\nAmy 2024/1/5 10:31\n好",
        "老 王 (2024-01-05 10:30:00):改到 2024-01-09 09:00\n带身份证\nAmy (2024-01-05 10:31:00):好",
        "老 王\n2024年01月05日 10:30\n改到 2024-01-09 09:00\n带身份证\n\nAmy\n2024年01月05日 10:31\n好\n",
        "Dear:\n\n老 王 和 Amy 在微信上的聊天记录如下，请查收。\n\n—————  2024-01-05  —————\n\n老 王  10:30\n\n\
         改到 2024-01-09 09:00\n带身份证\n\nAmy  10:31\n\n好\n",
    ] {
        let expected = ["2024-01-05 10:30:00|老 王|改到 2024-01-09 09:00\n带身份证", "2024-01-05 10:31:00|Amy|好"];
        assert_eq!(clean(text, Format::WeChat), expected, "{text}");
    }
    assert_eq!(clean("老王:\n清单如下:\n身份证\n\nAmy:\n好\n", Format::WeChat), ["|老王|清单如下:\n身份证", "|Amy|好"]);
    assert_eq!(clean("老王 10:30:00\n改到 14:00\nAmy 10:31:05\n好\n", Format::WeChat), ["|老王|改到 14:00", "|Amy|好"]);
}

#[test]
fn profanity_logs_old_and_new() {
    let expected = [
        "2024-01-05 10:30:00|ann@example.org|first\nsecond",
        "2024-01-05 10:31:00|me|waves: hello",
        "2024-01-05 10:33:00|me|bye",
    ];
    assert_eq!(clean(PROFANITY, Format::Profanity), expected);
    let (_, lines) = read_named("10:30:00 - me: hi\n", "chatlogs/me_at_x.org/ann_at_x.org/2019_03_04.log").unwrap();
    assert_eq!((shown(&lines[0]).as_str(), lines[0].chat.as_str()), ("2019-03-04 10:30:00|me|hi", "ann@x.org"));
    assert_eq!(clean("10:30:00 - me: hi\n", Format::Profanity), ["|me|hi"]);
}

#[test]
fn json_lines_need_only_text() {
    let (reading, lines) = read_named(JSON_LINES, "slack.jsonl").unwrap();
    let expected = ["2024-01-05 10:30:00|Ann|one", "2024-01-05 10:31:00|Bob|two", "||five"];
    assert_eq!(lines.iter().map(shown).collect::<Vec<_>>(), expected);
    assert_eq!([&lines[0].chat, &lines[1].chat], ["ops", "slack"]);
    assert_eq!(reading.skipped, [(4, Reason::NotJson), (5, Reason::NoText), (6, Reason::BadTime)]);
}

#[test]
fn the_chat_is_named_after_the_file_or_its_folder() {
    for path in
        ["WhatsApp Chat with Ann (1).txt", "/x/WhatsApp Chat - Ann/_chat.txt", "C:\\x\\与Ann的聊天记录.csv", "Ann.txt"]
    {
        assert_eq!(file_name::chat(path), ("Ann".to_owned(), path != "Ann.txt"));
    }
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for sample in SAMPLES {
        let windows = sample.replace('\n', "\r\n");
        let wide =
            |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
        let mut files = vec![format!("\u{feff}{windows}").into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)];
        files.push(sample.replace('\n', "\r").into_bytes());
        files.push(sample.replace('\n', "\0\n").into_bytes());
        if let (bytes, _, false) = encoding_rs::GBK.encode(sample) {
            files.push(bytes.into_owned());
        }
        for file in files {
            assert_eq!(read_named(file, "a").unwrap().1, read_named(sample, "a").unwrap().1);
        }
    }
}

#[test]
fn one_broken_character_costs_only_itself() {
    let file = ["2024/1/5 10:30 - 老王: 体检".as_bytes(), b"\xf0\x9f"].concat();
    let (guessed, _) = read_named(file.clone(), "").unwrap();
    assert!(guessed.notes[0].starts_with(&format!("Read as {}.", guessed.encoding.unwrap())));
    let mut lines = Vec::new();
    let options = Options { encoding: Some(encoding_rs::UTF_8), ..Options::default() };
    let reading = read(&file, &options, "", &zone(), &mut |line| lines.push(line)).unwrap();
    assert_eq!((lines[0].text.as_str(), reading.notes.len()), ("体检\u{fffd}", 1));
}

#[test]
fn what_is_no_chat_is_refused_with_the_next_step() {
    for (file, key) in [
        ("Dear Ann:\nthe rent is due.\n\nYours", key!("archive.unknown")),
        ("<!DOCTYPE html>\n<html>", key!("archive.web_page")),
        ("{\n \"a\": 1\n}", key!("archive.unknown")),
        ("PK\x03\x04", key!("archive.packed")),
        (" \n", key!("archive.empty")),
    ] {
        assert_eq!(read_named(file, "").unwrap_err().to_string(), tr!(key), "{file}");
    }
    assert!(read_named("{\"chats\":".repeat(100_000), "").is_err());
}

#[test]
fn faults_and_messages_have_limits() {
    let long = format!("{{\"text\": \"{}\"}}\n{{\"text\": \"a\"}}\n", "a".repeat((1 << 20) + 1));
    let (reading, lines) = read_named(long + &"{}\n".repeat(1500), "").unwrap();
    assert_eq!((lines.len(), reading.skipped.len(), reading.skipped[0]), (1, 1000, (1, Reason::TooLong)));
    assert!(reading.notes[0].contains("1501"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_damage_breaks_a_reader(
        sample in prop::sample::select(&SAMPLES[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize, prop_oneof![awkward_text(), "[0-9:/. \n,\"年月T+-]{0,12}"]), 0..6),
        name in awkward_text(),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, removed, inserted) in edits {
            let at = place.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), inserted.bytes());
        }
        for line in read_named(bytes, &name).map(|(_, lines)| lines).unwrap_or_default() {
            prop_assert!(!line.text.trim().is_empty() && !line.speaker.contains('\n'));
        }
    }
}
