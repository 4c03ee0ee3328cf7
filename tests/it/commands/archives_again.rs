//! Importing an archive again, or a later export of it: nothing is lost, overwritten or doubled.

use serde_json::json;

use super::archives::{FIXTURES, database, import, messages, with_fixture};
use crate::support::User;

#[test]
fn a_doubtful_date_order_is_corrected_by_the_option_or_by_a_longer_export() {
    let short = "05/01/24, 10:30 - Ann: one\n05/01/24, 10:31 - Bob: two\n";
    let longer = format!("{short}05/13/24, 10:32 - Ann: three\n");
    for (again, options) in [(short, &["--date-order", "mdy"][..]), (&longer, &[])] {
        let user = User::new();
        user.write_file("chat.txt", short);
        user.run(&["recall", "import", "chat.txt", "--channel", "Old"]).ends(0, "--date-order mdy");
        user.write_file("chat.txt", again);
        assert_eq!(import(&user, "chat.txt", options)["corrected"], 2);
        assert_eq!(messages(&user)[..2], ["2024-05-01 10:30|Ann|one", "2024-05-01 10:31|Bob|two"]);
        assert_eq!(messages(&user).len(), again.lines().count());
    }
}

/// Leaves the channel as the version before `imports` did.
fn forget_how_files_were_read(user: &User) {
    database(user).execute_batch(super::sources::BEFORE_APPENDING).unwrap();
    database(user).execute_batch("DROP TABLE imports; PRAGMA user_version = 2").unwrap();
}

/// As if that version had made these messages of the file.
fn import_as_before(user: &User, name: &str, misread: &[(&str, &str, &str)]) {
    use sha2::Digest;
    let object =
        |(time, from, text): &(&str, &str, &str)| json!({ "time": time, "from": from, "text": text }).to_string();
    let content = std::fs::read(user.home().join(name)).unwrap();
    user.write_file(name, misread.iter().map(object).collect::<Vec<_>>().join("\n"));
    import(user, name, &[]);
    user.write_file(name, &content);
    let digest = format!("{:x}", sha2::Sha256::digest(&content));
    let title = name.split('.').next().unwrap();
    let chat = sha2::Sha256::digest(format!("{digest}{title}"));
    let chat = i64::from_be_bytes(chat[..8].try_into().unwrap()) | i64::MIN;
    let older = format!("UPDATE documents SET stamp = '{digest}'; UPDATE passages SET chat = {chat}");
    database(user).execute_batch(&older).unwrap();
    forget_how_files_were_read(user);
}

#[test]
fn what_an_earlier_version_misread_is_corrected_and_not_doubled() {
    let misread: [(usize, &[_]); 4] = [
        (
            0,
            &[
                ("2024-03-15 09:30", "da noite - Ada", "jantar marcado"),
                ("2024-03-16 08:05", "da manhã - Rui", "obrigado"),
                ("2024-03-16 03:05", "da tarde - Ada", "até logo"),
            ],
        ),
        (
            1,
            &[
                ("2024-03-15 10:30", "Ada", "Kommst du mit?"),
                ("2024-03-15 15:05", "Ben", "Ja gern"),
                ("2024-03-15 16:05", "Ada", "Prima\n15.03.24, 9:30 abends - Ben: Bin da"),
            ],
        ),
        (3, &[("1704436200", "老周", "周末爬山吗"), ("1704436260", "老周", "好啊")]),
        (4, &[("1777600001", "Ann", "alpha walrus")]),
    ];
    for (fixture, messages_before) in misread {
        let (name, _, expected) = FIXTURES[fixture];
        let user = with_fixture(name);
        import_as_before(&user, name, messages_before);
        for _ in 0..2 {
            import(&user, name, &[]);
            assert_eq!(messages(&user), expected, "{name}");
        }
        assert_eq!(user.texts_recalled("noite").len() + user.texts_recalled("abends").len(), 0);
    }
}

/// Writes the file and imports it. Returns how many messages were added, and how many corrected.
fn put(user: &User, path: &str, content: &str, options: &[&str]) -> (u64, u64) {
    user.write_file(path, content);
    let imported = import(user, path, options);
    (imported["added"].as_u64().unwrap(), imported["corrected"].as_u64().unwrap())
}

const MDY: &[&str] = &["--date-order", "mdy"];

#[test]
fn a_like_message_from_another_file_is_never_overwritten() {
    let greetings = |name: &str| {
        format!(
            "02/01/2024, 09:00 - Me: Happy new year\nto {name}\n02/01/2024, 09:01 - Me: Party is on Friday\ncome, {name}\n\
             02/01/2024, 09:02 - {name}: thanks\n"
        )
    };
    let mum = "WhatsApp Chat with Mum.txt";
    let report = |time: &str, text: &str| json!({ "time": time, "from": "nas", "text": text }).to_string();
    for (first, one, second, other) in [
        ("WhatsApp Chat with Ann.txt", greetings("Ann"), "WhatsApp Chat with Bob.txt", greetings("Bob")),
        (mum, "03/04/2024, 08:00 - Mum: pills taken".into(), mum, "03/04/2024, 20:00 - Mum: pills taken".into()),
        (mum, "03/04/2024, 08:00 - Mum: pills taken".into(), mum, "04/03/2024, 08:00 - Mum: pills taken".into()),
        ("nas.json", report("2024-04-03 08:00", "backup: ok"), "nas.json", report("2024-04-03 20:00", "mail: ok")),
    ] {
        for is_older in [false, true] {
            let user = User::new();
            let (count, _) = put(&user, first, &one, &[]);
            let before = messages(&user);
            if is_older {
                forget_how_files_were_read(&user);
            }
            assert_eq!(put(&user, second, &other, &[]), (count, 0), "{other}");
            assert_eq!(messages(&user)[..before.len()], before);
        }
    }
}

#[test]
fn a_correction_leaves_alone_the_file_that_had_the_same_path() {
    let chat = |name: &str, last: &str| {
        let own = ["ok", "thanks", last].map(|text| format!("03/04/2024, 18:05 - {name}: {text}\n"));
        format!("03/04/2024, 18:00 - Me: to all\n{}", own.concat())
    };
    for is_older in [false, true] {
        let user = User::new();
        put(&user, "_chat.txt", &chat("Ann", "lunch?"), &[]);
        let hers = messages(&user);
        let his = chat("Bob", "tennis?");
        assert_eq!(put(&user, "_chat.txt", &his, &[]), (4, 0));
        if is_older {
            forget_how_files_were_read(&user);
        }
        assert_eq!(put(&user, "_chat.txt", &his, MDY), (0, 4));
        let all = messages(&user);
        assert_eq!(all[..4], hers);
        assert!(all[4..].iter().all(|message| message.starts_with("2024-03-04")), "{all:?}");
    }
}

const SHORT: &str = "03/04/2024, 08:00 - Ann: ok\n03/04/2024, 08:10 - Bob: two\n";
const LONGER: &str = "03/04/2024, 08:00 - Ann: ok\n03/04/2024, 08:10 - Bob: two\n03/04/2024, 09:00 - Ann: ok\n";

#[test]
fn the_order_that_the_user_gave_holds_until_the_file_rules_it_out() {
    let user = User::new();
    assert_eq!(put(&user, "logs/chat.txt", SHORT, MDY), (2, 0));
    assert_eq!(put(&user, "logs/chat.txt", SHORT, &[]), (0, 0));
    assert_eq!(import(&user, "logs", &[])["corrected"], 0);
    assert_eq!(put(&user, "later.txt", LONGER, &[]), (1, 0));
    assert_eq!(put(&user, "later.txt", LONGER, &[]), (0, 0));
    user.write_file("logs/chat.txt", "03/05/2024, 08:00 - Ann: next day");
    user.run(&["recall", "import", "logs", "--channel", "Old"]).ends(0, "--date-order dmy");
    assert_eq!(put(&user, "cy.txt", "13/05/2024, 08:00 - Cy: hi\n01/06/2024, 08:00 - Cy: bye", &[]), (2, 0));
    let days: Vec<_> = messages(&user).iter().map(|message| message.get(5..10).unwrap().to_owned()).collect();
    assert_eq!(days, ["03-04", "03-04", "03-04", "03-05", "05-13", "06-01"]);
}

#[test]
fn the_order_is_corrected_in_all_that_a_later_export_holds() {
    for was_imported in [false, true] {
        let user = User::new();
        put(&user, "chat.txt", SHORT, &[]);
        if was_imported {
            put(&user, "chat (1).txt", LONGER, &[]);
        }
        assert_eq!(put(&user, "chat (1).txt", LONGER, MDY), if was_imported { (0, 3) } else { (1, 2) });
        assert_eq!(put(&user, "chat.txt", SHORT, &[]), (0, 0));
        assert_eq!(messages(&user), ["2024-03-04 08:00|Ann|ok", "2024-03-04 08:10|Bob|two", "2024-03-04 09:00|Ann|ok"]);
    }
}

#[test]
fn a_wrong_order_loses_nothing_and_can_be_taken_back() {
    let user = User::new();
    let chat = "03/04/2024, 08:00 - Ann: ok\n13/04/2024, 08:00 - Ann: ok\n";
    put(&user, "chat.txt", chat, &[]);
    assert_eq!(put(&user, "chat.txt", chat, MDY), (0, 1));
    assert_eq!(put(&user, "chat.txt", chat, &["--date-order", "dmy"]), (0, 1));
    assert_eq!(messages(&user), ["2024-04-03 08:00|Ann|ok", "2024-04-13 08:00|Ann|ok"]);
}

#[test]
fn what_an_earlier_version_read_well_stays_as_it_is_in_any_zone() {
    let user = User::new();
    put(&user, "chat.txt", SHORT, &[]);
    put(&user, "chat (1).txt", LONGER, &[]);
    let before = messages(&user);
    forget_how_files_were_read(&user);
    for zone in ["Europe/Paris", "Asia/Shanghai"] {
        let again = ["recall", "import", "chat.txt", "chat (1).txt", "--channel", "Old"];
        assert!(user.command().env("TZ", zone).args(again).output().unwrap().status.success());
        assert_eq!(messages(&user), before, "{zone}");
    }
    assert_eq!(put(&user, "chat.txt", &format!("{LONGER}13/04/2024, 09:00 - Bob: new"), &[]), (1, 0));
}

#[test]
fn a_column_that_is_named_later_is_used_and_stays_in_use() {
    let user = User::new();
    let table = "time,Wer,text,Raum\n2024-01-20 10:00,Ann,hello,Alpha\n2024-01-20 10:01,Bob,yonder,Beta\n";
    put(&user, "t.csv", table, &[]);
    assert_eq!(put(&user, "t.csv", table, &["--column", "Raum=chat"]), (0, 2));
    assert_eq!(put(&user, "t.csv", table, &["--column", "wer=speaker"]), (0, 2));
    assert_eq!(put(&user, "t.csv", table, &[]), (0, 0));
    assert_eq!(messages(&user), ["2024-01-20 10:00|Ann|hello", "2024-01-20 10:01|Bob|yonder"]);
    assert!(user.json(&["recall", "yonder"])["hits"][0]["source"].as_str().unwrap().contains("Beta"));
    let later = format!("{table}2024-01-20 10:02,Cy,more,Beta\n");
    assert_eq!(put(&user, "t.csv", &later, &["--column", "Raum=chat", "--column", "Wer=speaker"]), (1, 0));
}

#[test]
fn another_days_greetings_are_kept_though_they_have_no_date() {
    let user = User::new();
    let day = |ask: &str| {
        format!("老王 09:00\n在吗\n\n我 09:01\n在\n\n老王 09:02\n{ask}\n\n我 09:03\n好的\n\n老王 09:04\n谢谢\n\n")
    };
    assert_eq!(put(&user, "chat.txt", &day("开会"), &[]), (5, 0));
    assert_eq!(put(&user, "chat.txt", &day("借我一百块"), &[]), (5, 0));
    assert_eq!(put(&user, "chat.txt", &(day("开会") + "我 09:05\n不客气"), &[]), (1, 0));
}

#[test]
fn a_later_export_has_the_columns_that_were_named_for_the_first() {
    let user = User::new();
    let first = "time,Wer,text\n2024-01-15 14:30,Ann,ok\n2024-01-15 14:31,Bo,yes\n";
    put(&user, "c.csv", first, &["--column", "Wer=speaker"]);
    assert_eq!(put(&user, "c.csv", &format!("{first}2024-01-16 10:00,Bo,new\n"), &[]), (1, 0));
    assert_eq!(messages(&user)[2], "2024-01-16 10:00|Bo|new");
}

#[test]
fn a_correction_makes_no_twin_and_is_not_undone_by_the_old_file() {
    let name = "WhatsApp Chat with Ann.txt";
    let user = User::new();
    let first = "1/5/24, 14:30 - Ann: hi\n2/5/24, 09:00 - Bo: ok\n";
    put(&user, name, first, &[]);
    put(&user, name, "2/5/24, 09:00 - Bo: ok\n2/20/24, 09:00 - Bo: later\n", &[]);
    put(&user, name, first, &["--date-order", "mdy"]);
    let right = ["2024-01-05 14:30|Ann|hi", "2024-02-05 09:00|Bo|ok", "2024-02-20 09:00|Bo|later"];
    assert_eq!(messages(&user), right);
    assert_eq!(user.texts_recalled("ok").len(), 1);

    let user = User::new();
    put(&user, name, first, &["--date-order", "dmy"]);
    put(&user, name, &format!("{first}2/20/24, 09:00 - Bo: later\n"), &["--date-order", "mdy"]);
    assert_eq!(put(&user, name, first, &[]), (0, 0));
    assert_eq!(messages(&user), right);
}
