//! A hub that cannot start says why in the user's language.

use super::*;

#[track_caller]
fn assert_refused(site: &Site, english: &str, chinese: &str) {
    for (language, cause) in [("en", english), ("zh", chinese)] {
        site.owner.run(&["hub", "--listen", "127.0.0.1:0", "--lang", language]).ends(1, cause);
    }
}

#[test]
fn a_mistake_in_the_settings_is_explained_in_both_languages() {
    let site = Site::stopped();
    for (mistake, english, chinese) in [
        ("keep_dys = 1", "line 2: keep_dys is not a setting", "第 2 行：没有 keep_dys 这项设置；可用的有 difficulty, "),
        ("[limits]\nkeep_days = 1", "line 2: limits is not a setting", "第 2 行：没有 limits 这项设置"),
        (
            "keep_days = 0",
            "line 2: keep_days needs a whole number from 1 to 36500",
            "第 2 行：keep_days 应是 1 到 36500 之间的整数",
        ),
        ("client_ip_header = 'a b'", "line 2: client_ip_header", "第 2 行：client_ip_header 应是 HTTP 头"),
        ("refused_words = [\n'a',\n7]", "line 4: refused_words", "第 4 行：refused_words 应是写在方括号里的列表"),
        ("keep_days", "line 2: write name = value", "第 2 行：应写成 名称 = 值"),
        ("difficulty = 9", "set each name once", "每项只设置一次"),
        ("keep_days: 7", "line 2: a setting takes an equals sign", "第 2 行：设置要用等号"),
        (&"#".repeat(70_000), "the file is larger than 64 KiB", "文件超过了 64 KiB"),
    ] {
        site.configure(&format!("difficulty = 8\n{mistake}\nmax_agents = 5\n"));
        assert_refused(&site, english, chinese);
    }
}

#[test]
fn a_database_that_cannot_be_used_is_explained_in_both_languages() {
    let mut site = Site::stopped();
    site.start();
    let mut damaged = site.back_up();

    site.edit("PRAGMA user_version = 999");
    assert_refused(&site, "a newer version of ocean-chat wrote", "这个数据库由更新版本的 Ocean Chat 写入");

    // Everything after SQLite's header.
    damaged[100..].fill(0xFF);
    site.put_back(&damaged);
    assert_refused(&site, "database disk image is malformed", "数据库已损坏");

    fs::write(site.file("hub.db"), "not a database".repeat(100)).unwrap();
    assert_refused(&site, "file is not a database", "该文件不是数据库");
}
