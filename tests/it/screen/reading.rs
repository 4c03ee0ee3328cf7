//! What shows, what counts as read, and where the view stands.

use crate::commands::forms::samples;
use crate::commands::{on_a_mock, thread_move};
use crate::support::mock::address;
use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

/// The number at the end of a person's row in the list of conversations.
fn unread(screen: &str, name: &str) -> Option<u32> {
    let entry = screen.lines().filter_map(|row| row.split('│').nth(1)).find(|entry| entry.contains(name))?;
    entry.split_whitespace().last()?.parse().ok()
}

/// The numbers of Bob's messages in the message pane.
fn numbers(screen: &str) -> Vec<u32> {
    screen.lines().filter_map(|row| row.split_once("Bob  line ")?.1.split(' ').next()?.parse().ok()).collect()
}

#[test]
fn mail_is_read_only_while_it_is_visible_and_the_terminal_has_focus() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let li = User::on(&hub.url, "李丽");
    alice.add("李丽", &li);
    li.add("Alice", &alice);
    let mut term = alice.screen();
    term.choose("老王");
    // The terminal reports losing focus. The text after it shows that the report has been taken in.
    term.type_text("\x1b[Oaway");
    term.wait_for("away");

    wang.ok(&["send", "Alice", "unseen"]);
    term.wait_for("老王  unseen");
    for text in ["one", "two"] {
        li.ok(&["send", "Alice", text]);
    }
    term.wait_until("both count", |screen| (unread(screen, "老王"), unread(screen, "李丽")) == (Some(1), Some(2)));
    term.type_text("\x1b[I");
    term.wait_until("only the open one is read", |screen| {
        (unread(screen, "老王"), unread(screen, "李丽")) == (None, Some(2))
    });

    term.choose("李丽");
    term.wait_for("─ Today · new ─");
    term.wait_until("it is read", |screen| unread(screen, "李丽").is_none());
    term.send_first("seen");
    term.wait_for("─ Today ─");
}

#[test]
fn a_long_history_scrolls_to_its_first_message_and_back_and_holds_still_for_new_mail() {
    let (mock, user) = on_a_mock();
    for number in 1..=300 {
        mock.deliver(&address('b'), &format!("line {number}"));
    }
    user.ok(&["check"]);
    let mut term = user.screen();
    term.wait_for("Bob  line 300 ");
    let turn = |term: &mut Term, key| {
        let before = numbers(&term.screen());
        term.press(key);
        term.wait_until("the page turns", |screen| numbers(screen) != before);
        let after = numbers(&term.screen());
        assert!(after.is_sorted_by(|a, b| a + 1 == *b), "{after:?}");
        assert!(after.iter().any(|number| before.contains(number)), "from {before:?} to {after:?}");
        after
    };

    let page = turn(&mut term, Key::PageUp);
    for number in 301..=303 {
        mock.deliver(&address('b'), &format!("line {number}"));
    }
    term.wait_for("↓ 3 new");
    assert_eq!(numbers(&term.screen()), page);
    while !turn(&mut term, Key::PageUp).contains(&1) {}
    while !turn(&mut term, Key::PageDown).contains(&303) {}

    term.choose("beginning");
    term.wait_for("Bob  line 1 ");
    term.press(Key::Esc);
    term.wait_for("Bob  line 303 ");
}

#[test]
fn every_form_of_the_node_client_shows() {
    let (mock, user) = on_a_mock();
    for content in &samples("") {
        mock.deliver(&address('b'), content);
    }
    user.ok(&["check"]);
    let term = Term::spawn(&user.command(), 140, 250);
    term.wait_for("[application/pdf] 示例");
    let screen = term.screen();
    let expected = [
        "Bob  Hi 我是赵敏",
        "第二行 \"quoted\"",
        "Bob  我换号了",
        "▾ 专家推荐",
        "周三出诊",
        "resolved the thread",
        "reopened the thread",
        "(our reading of “周五19:00”)",
        "2020-13-45",
        "no time given",
        "B1层，靠窗位",
        "这周太忙 sorry",
        "register_service",
        "ocean-poll/v1",
        "Bob  周五打球？",
    ];
    for words in expected {
        assert!(screen.contains(words), "no {words:?} in:\n{screen}");
    }
    let negotiations = user.json(&["meetings"]).as_array().unwrap().len();
    assert_eq!(screen.matches("╭ Meeting ·").count(), negotiations, "{screen}");
    for hidden in ["from 赵敏", "typing_start", "正在查询日程", "ocean-thread/v1"] {
        assert!(!screen.contains(hidden), "{hidden:?} in:\n{screen}");
    }
}

#[test]
fn a_dialog_and_a_draft_survive_any_size() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.type_text("草稿 kept");
    term.press(Key::Ctrl('t'));
    term.type_text("体检");
    term.wait_row(&["Subject", "体检"]);
    for (columns, rows) in [(0, 0), (1, 1), (24, 10), (200, 2), (2, 60)] {
        let drawn = term.raw_output().len();
        term.resize(columns, rows);
        // Nothing can be drawn on no cells.
        term.wait_until("it draws again", |_| columns == 0 || term.raw_output().len() > drawn);
    }
    term.resize(23, 9);
    term.wait_for("Too small");
    term.resize(80, 24);
    term.type_text("预约");
    term.wait_row(&["Subject", "体检预约"]);
    term.press(Key::Esc);
    term.wait_gone("Subject");
    term.wait_for("│ 草稿 kept");
    assert_eq!(term.cursor(), Some((35, 21)));
}

#[test]
fn a_narrow_chinese_screen_shows_one_pane_at_a_time() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "你好");
    let mut term = Term::spawn(user.command().env("LANG", "zh_CN.UTF-8"), 40, 16);
    term.wait_for("Bob  你好");
    term.wait_for("发给 Bob");
    assert!(!term.screen().contains("对话"));
    term.press(Key::Esc);
    term.wait_for("对话");
    assert!(!term.screen().contains("发给 Bob"));
}

#[test]
fn tab_and_the_arrows_reach_every_pane_message_and_thread() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "first");
    mock.deliver(&address('b'), "second");
    mock.deliver(&address('b'), &thread_move("create", "th_20261225_abcdef", "topic"));
    let mut term = user.screen();
    term.wait_for("▾ topic");
    let steps: [(Key, &[&str]); 10] = [
        (Key::Tab, &["m my address"]),
        (Key::BackTab, &["Enter send"]),
        (Key::BackTab, &["││▌", "started the thread"]),
        (Key::Home, &["││▌", "Bob  first"]),
        (Key::Down, &["││▌", "Bob  second"]),
        (Key::End, &["││▌", "started the thread"]),
        (Key::Right, &["To Bob › topic"]),
        (Key::Left, &["Bob  first"]),
        (Key::F(1), &["╭ Keys"]),
        (Key::End, &["active threads with this person"]),
    ];
    for (key, shown) in steps {
        term.press(key);
        term.wait_row(shown);
    }
}
