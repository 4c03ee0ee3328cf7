//! Chat exports as programs really write them, and what an import says of the parts that it does not use.

use serde_json::{Value, json};

use crate::support::User;

pub fn with_fixture(name: &str) -> User {
    let user = User::new();
    user.write_file(name, std::fs::read(format!("tests/fixtures/failing/{name}")).unwrap());
    user
}

pub fn import(user: &User, path: &str, options: &[&str]) -> Value {
    user.json(&[&["recall", "import", path, "--channel", "Old"], options].concat())
}

/// The first file's report, and its messages.
pub fn read(content: &str, options: &[&str]) -> (Value, Vec<String>) {
    let user = User::new();
    user.write_file("chat", content);
    (import(&user, "chat", options)["files"][0].clone(), messages(&user))
}

pub fn database(user: &User) -> rusqlite::Connection {
    rusqlite::Connection::open(user.data_dir().join("sources.db")).unwrap()
}

/// With their times in the tests' zone.
pub fn messages(user: &User) -> Vec<String> {
    let time = "coalesce(strftime('%Y-%m-%d %H:%M', at / 1000, 'unixepoch', '+8 hours'), '')";
    let database = database(user);
    let sql = format!("SELECT {time} || '|' || speaker || '|' || text FROM passages ORDER BY key");
    let mut query = database.prepare(&sql).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

pub const FIXTURES: [(&str, &str, &[&str]); 6] = [
    (
        "words-for-pm.txt",
        "whatsapp",
        &["2024-03-15 21:30|Ada|jantar marcado", "2024-03-16 08:05|Rui|obrigado", "2024-03-16 15:05|Ada|até logo"],
    ),
    (
        "unread-stamp.txt",
        "whatsapp",
        &[
            "2024-03-15 10:30|Ada|Kommst du mit?",
            "2024-03-15 15:05|Ben|Ja gern",
            "2024-03-15 16:05|Ada|Prima",
            "2024-03-15 21:30|Ben|Bin da",
        ],
    ),
    ("json-array.json", "jsonl", &["2024-01-05 22:30|Ada|the lease ends in May", "2024-01-06 17:00|Ben|boxes ordered"]),
    ("own-messages.csv", "wechat", &["2024-01-05 14:30|老周|周末爬山吗", "2024-01-05 14:31|我|好啊"]),
    (
        "telegram-escape.json",
        "telegram",
        &[
            "2026-05-01 09:46|Ann|alpha walrus",
            "2026-05-01 09:46|Ann|pasted \x1B[0m colour",
            "2026-05-01 09:46|Ann|gamma narwhal",
            "2026-05-01 09:46|Ann|delta otter",
        ],
    ),
    (
        "telegram-kinds.json",
        "telegram",
        &[
            "2026-05-01 09:46|Ann|plain puffin",
            "2026-05-01 09:46|Ann|rich albatross",
            "2026-05-01 09:46|Ann|packing penguin\nboots",
            "2026-05-01 09:46|Ann|Heron Cafe\n1 Road",
        ],
    ),
];

#[test]
fn exports_that_were_once_misread_give_their_right_values() {
    for (name, format, expected) in FIXTURES {
        let user = with_fixture(name);
        let file = &import(&user, name, &[])["files"][0];
        assert_eq!((&file["format"], &file["skipped"], &file["undated"]), (&json!(format), &json!([]), &json!([])));
        assert_eq!(messages(&user), expected, "{name}");
    }
}

#[test]
fn whatsapp_is_read_in_the_words_and_digits_of_many_phones() {
    let stamps = "15/03/2024 9:30 de la noche|15/3/24, 9:30\u{202f}in the evening|15.03.2024, 9:30 вечера|\
        15/3/24, 9:30 μ.μ.|15.03.2024 ÖS 09:30|2024. 03. 15. du. 9:30|15.3.2024 klo 9.30 ip.|2024-03-15 09 h 30 p.m.|\
        १५/३/२४, रात ९:३०|১৫/৩/২৪, ৯:৩০ PM|၁၅/၃/၂၄ ညနေ ၉:၃၀|09:30 CH 15/3/24|15/3/67 21:30|15/3/2567 21:30 น.|\
        15.03.24 г., 21:30 ч.|2024년 3월 15일 오후 9:30|\u{61c}١٥/٣/٢٠٢٤، ٩:٣٠ مساءً|15/03/24 9.30 malam|15/03/2024 à 21:30";
    let stamps: Vec<_> = stamps.split('|').collect();
    for layout in ["WHEN - Ada: hi\n", "[WHEN] Ada: hi\n"] {
        let (file, read) = read(&stamps.iter().map(|when| layout.replace("WHEN", when)).collect::<String>(), &[]);
        assert_eq!(read, vec!["2024-03-15 21:30|Ada|hi"; stamps.len()], "{file}");
    }
}

#[test]
fn a_name_that_is_also_a_part_of_the_day_stays_a_name() {
    let (_, read) = read("2024-01-05 09:30:00 Sera\nciao\n\n2024-01-05 09:31:00 Em\nhej\n", &[]);
    assert_eq!(read, ["2024-01-05 09:30|Sera|ciao", "2024-01-05 09:31|Em|hej"]);
}

#[test]
fn a_stamp_that_cannot_be_read_is_reported_and_its_words_stay_with_their_speaker() {
    for (content, line) in [
        ("15.03.24, 10:30 - Ada: one\n15.03.24, 9:30 zzz - Ben: two\nmore", 2),
        ("15.03.24, 10:30 - Ada: one\n15 März 2024, 9:30 - Ben: two\nmore", 2),
        ("[15.03.24, 10:30:00] Ada: one\n[15.03.24, 9:3] Ben: two\nmore", 2),
        ("2024-03-15 10:30:00 Ada\none\n\n2024-03-15 9:3 Ben\ntwo\nmore", 4),
        ("Ada (2024-03-15 10:30:00):one\nBen (2024-03-15 9:30 zzz):two\nmore", 2),
        ("Ada\n2024年03月15日 10:30\none\n\nBen\n2024年03月15日 9:3\ntwo\nmore", 5),
        ("2024-03-15T10:30:00+08 - Ada: one\n2024-03-15T9:3 - Ben: two\nmore", 2),
    ] {
        let (file, read) = read(content, &[]);
        assert_eq!(read, ["2024-03-15 10:30|Ada|one", "|Ben|two\nmore"], "{content}");
        assert_eq!(file["undated"], json!([line]), "{content}");
    }
    let (file, read) = read("15/03/2024 9:30 zzz - Ada: one\n16/03/2024 8:05 yyy - Rui: two\n", &[]);
    assert_eq!((&file["format"], read), (&json!("whatsapp"), vec!["|Ada|one".to_owned(), "|Rui|two".to_owned()]));
}

#[test]
fn dates_and_times_in_a_long_message_stay_in_it() {
    let text = "tour:\n16.03.24 - Berlin: sold out\n10:30 - 11:30: talk";
    let (_, read) = read(&format!("15.03.24, 10:30 - Ada: {text}"), &[]);
    assert_eq!(read, [format!("2024-03-15 10:30|Ada|{text}")]);
}

#[test]
fn what_has_no_words_is_counted_with_its_place() {
    let user = User::new();
    let chat = "My chat\n15/03/24, 09:00 - Ann joined\n15/03/24, 09:01 - Ann: <Media omitted>\n\
                15/03/24, 09:02 - Ann: hi\n15/03/24, 09:03 - Bob left\n";
    user.write_file("chat.txt", chat);
    let outcome = user.run(&["recall", "import", "chat.txt", "--channel", "Old", "--json"]);
    let imported = outcome.ends(0, "Left out 2 notices from the program, the first on line 2").json();
    let counted = |kind, count, line| json!({ "kind": kind, "count": count, "line": line });
    let expected = json!([counted("title", 1, 1), counted("notice", 2, 2), counted("no_words", 1, 3)]);
    assert_eq!(imported["files"][0]["leftOut"], expected);
}

fn telegram(messages: &[&str]) -> String {
    let message = |fields: &&str| {
        let fields = fields.replace(" | ", ",\n   ");
        format!(
            "  {{\n   \"id\": 1,\n   \"type\": \"message\",\n   \"date\": \"2024-01-05T10:30:00\",\n   \"from\": \"Ann\",\n   {fields}\n  }}"
        )
    };
    format!(
        "{{\n \"name\": \"Ann\",\n \"messages\": [\n{}\n ]\n}}",
        messages.iter().map(message).collect::<Vec<_>>().join(",\n")
    )
}

#[test]
fn a_broken_telegram_message_is_mended_or_costs_only_itself() {
    let export = telegram(&[
        r#""text": "say "hi" now""#,
        r#""document_id": video_files/sticker (2).webm | "text": "emoji""#,
        r#""text": [{"type": "bold", "#,
        r#""text": "C:\\x41""#,
    ]);
    let (file, read) = read(&export, &[]);
    let texts: Vec<_> = read.iter().map(|message| message.rsplit('|').next().unwrap()).collect();
    assert_eq!(texts, ["say \"hi\" now", "emoji", "C:\\x41"]);
    assert_eq!(file["skipped"], json!([{ "line": 19, "reason": "not_json" }]));
}

#[test]
fn each_kind_of_telegram_message_is_read_counted_or_reported() {
    let export = telegram(&[
        r#""contact_information": {"first_name": "Bo", "last_name": "Li", "phone_number": "+1 555"} | "text": """#,
        r#""invoice_information": "{\"title\": \"Tea\", \"description\": \"Green\", \"amount\": 5}" | "text": """#,
        r#""media_type": "audio_file" | "performer": "Band" | "title": "Song" | "text": """#,
        r#""rich_message": {"blocks": [{"type": "list", "items": [{"text": {"type": "concat", "items": [{"text": "a "}, {"text": "b"}]}}]}]}"#,
        r#""photo": "photos/1.jpg" | "text": """#,
        r#""hologram": {"id": 7} | "text": """#,
    ]);
    let (file, read) = read(&export, &[]);
    let texts: Vec<_> = read.iter().map(|message| message.rsplit('|').next().unwrap()).collect();
    assert_eq!(texts, ["Bo Li +1 555", "Tea\nGreen", "Band\nSong", "a b"]);
    assert_eq!(
        (&file["leftOut"][0]["kind"], &file["skipped"][0]["reason"]),
        (&json!("no_words"), &json!("unknown_kind"))
    );
}

#[test]
fn json_objects_are_read_however_they_are_laid_out() {
    let one = r#"{"time": "2024-01-05 10:30", "from": "Ann", "text": "one", "mood": 1}"#;
    let two = r#"{"Timestamp": "2024-01-05 10:31", "author": {"name": "Bob"}, "content": "two"}"#;
    let tall = |json: &str| json.replacen('{', "{\n", 1).replace(", ", ",\n");
    for content in [
        format!("[{one},{two}]"),
        format!("{}\n{}\n", tall(one), tall(two)),
        format!("{{\"messages\": [{one}, {two}]}}"),
        format!("[{one}]\n[{two}]"),
    ] {
        let (file, read) = read(&content, &[]);
        assert_eq!(read, ["2024-01-05 10:30|Ann|one", "2024-01-05 10:31|Bob|two"], "{content}");
        assert_eq!((&file["format"], &file["unusedColumns"]), (&json!("jsonl"), &json!(["mood"])));
    }
    let (_, read) = read(r#"[{"Wer": "Ann", "W_as": "one"}]"#, &["--column", "wer=speaker", "--column", "was=text"]);
    assert_eq!(read, ["|Ann|one"]);
}

#[test]
fn qq_gives_each_chat_under_its_name() {
    let rule = "=".repeat(64);
    let heading = |name| format!("{rule}\n消息分组:我的好友\n{rule}\n消息对象:{name}\n{rule}\n\n");
    let content = format!(
        "消息记录（此消息记录为文本格式，不支持重新导入）\n\n{}2024-01-05 9:30:00 老王(123456)\n\n\
         2024-01-05 9:31:00 A:B<a@example.org>\n你好\n\n{}2024-01-05 9:32:00 系统消息(10000)\n小李加入本群\n\n\
         2024-01-05 9:33:00 小李(654321)\n大家好\n",
        heading("老王"),
        heading("家人")
    );
    let user = User::new();
    user.write_file("all.txt", content);
    assert_eq!(import(&user, "all.txt", &[])["files"][0]["format"], "qq");
    assert_eq!(messages(&user), ["2024-01-05 09:31|A:B<a@example.org>|你好", "2024-01-05 09:33|小李(654321)|大家好"]);
    assert!(user.json(&["recall", "大家好"])["hits"][0]["source"].as_str().unwrap().contains("家人"));
}

#[test]
fn the_user_says_which_column_is_which() {
    let user = User::new();
    user.write_file("chat.csv", "Wann;Wer;Was;Laune\n2024-01-05 10:30;Ann;eins;gut\n2024-01-05 10:31;Bob;zwei;\n");
    let command = ["recall", "import", "chat.csv", "--channel", "Old"];
    user.run(&command).ends(1, "--column").ends(1, "2 Wer: Ann");
    user.run(&[&command[..], &["--column", "Wo=text"]].concat()).ends(1, "no column Wo");
    let file = &import(&user, "chat.csv", &["--column", "wann=time", "--column", "3=text"])["files"][0];
    assert_eq!((&file["format"], &file["unusedColumns"]), (&json!("table"), &json!(["Wer", "Laune"])));
    let again = import(&user, "chat.csv", &["--column", "1=time", "--column", "Wer=speaker", "--column", "3=text"]);
    assert_eq!((&again["added"], &again["corrected"]), (&json!(0), &json!(2)));
    assert_eq!(messages(&user), ["2024-01-05 10:30|Ann|eins", "2024-01-05 10:31|Bob|zwei"]);

    let (_, read) = read("2024-01-05 10:30,one\n2024-01-05 10:31,two\n", &["--column", "1=time", "--column", "2=text"]);
    assert_eq!(read, ["2024-01-05 10:30||one", "2024-01-05 10:31||two"]);
}

#[test]
fn an_open_quote_costs_only_its_row() {
    let (file, read) =
        read("sender,text\nAnn,\"one\nBob,two\nCy,\"three, \"\"3\"\"\nand four\"\nDi,\"five\nEd,six\n", &[]);
    assert_eq!(read, ["|Bob|two", "|Cy|three, \"3\"\nand four", "|Ed|six"]);
    assert_eq!(file["skipped"], json!([{ "line": 2, "reason": "open_quote" }, { "line": 6, "reason": "open_quote" }]));
}

#[test]
fn a_doubtful_format_names_the_option_that_settles_it() {
    let mixed = "15/03/24, 09:00 - Ann: one\n2024-03-16 10:30:00 Bob\ntwo\n2024-03-16 10:31:00 Cy\nthree\n";
    assert!(read(mixed, &[]).0["notes"][0].as_str().unwrap().contains("--format wechat"));
    assert_eq!(read(mixed, &["--format", "wechat"]).1.last().unwrap(), "2024-03-16 10:31|Cy|three");
    let user = User::new();
    user.write_file("chat", mixed);
    user.run(&["recall", "import", "chat", "--channel", "Old", "--format", "telegram"]).ends(1, "form of Telegram");
}

#[test]
fn no_row_of_a_table_goes_unreported() {
    let by_number = ["--column", "1=speaker", "--column", "2=text"];
    let (file, all) = read("Ann,hello\nBob,yo\n,???\nAnn,bye", &by_number);
    assert_eq!(all, ["|Ann|hello", "|Bob|yo", "|Ann|bye"]);
    assert_eq!(file["leftOut"], json!([{ "kind": "no_words", "count": 1, "line": 3 }]));
    assert_eq!(read("Wer,Was\nBob,yo", &[&by_number[..], &["--first-row", "headings"]].concat()).1, ["|Bob|yo"]);

    let user = User::new();
    user.write_file("t.csv", "Ann,message\nBob,yo\n");
    assert!(
        import(&user, "t.csv", &by_number)["files"][0]["notes"][0].as_str().unwrap().contains("--first-row values")
    );
    import(&user, "t.csv", &["--first-row", "values"]);
    assert_eq!(messages(&user), ["|Bob|yo", "|Ann|message"]);
}
