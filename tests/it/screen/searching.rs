//! Ctrl-F: the tiers, the filters, the jump, the preview and the miss.

use crate::commands::{on_a_mock, thread_move};
use crate::support::User;
use crate::support::mock::{Mock, address};
use crate::support::term::{Key, Term};

/// Carol and then Bob have each mentioned a 体检, and Bob's conversation is open.
fn two_mentions() -> (Mock, User) {
    let (mock, user) = on_a_mock();
    user.ok(&["add", "Carol", &address('c')]);
    mock.deliver(&address('c'), "体检报告出来了");
    mock.deliver(&address('b'), "周五去体检吗");
    user.ok(&["check"]);
    (mock, user)
}

impl Term {
    pub(super) fn search(&mut self, query: &str) {
        self.press(Key::Ctrl('f'));
        self.type_text(query);
    }

    /// Waits until the parts show on separate rows, from the top down.
    #[track_caller]
    pub(super) fn wait_in_order(&self, parts: &[&str]) {
        self.wait_until(&format!("{parts:?} show in order"), |screen| {
            let mut rows = screen.lines();
            parts.iter().all(|part| rows.any(|row| row.contains(part)))
        });
    }
}

#[test]
fn hits_stand_under_their_tiers_and_a_note_is_previewed_with_its_surroundings() {
    let (_mock, user) = two_mentions();
    let vault = user.home().join("vault");
    std::fs::create_dir(&vault).unwrap();
    std::fs::write(vault.join("health.md"), "# Teeth\n\nDentist in May.\n\n# Yearly\n\n体检前要空腹\n").unwrap();
    user.ok(&["recall", "add-folder", vault.to_str().unwrap()]);
    let mut term = user.screen();
    term.wait_for("To Bob");
    term.search("体检");
    term.wait_in_order(&["With Bob", "周五去体检吗", "Other conversations", "体检报告", "Notes and archives", "空腹"]);
    assert_eq!(term.cursor(), Some((9, 2)), "{}", term.screen());
    term.press(Key::PageDown);
    term.press(Key::Enter);
    term.wait_in_order(&["Dentist in May.", "▌ 体检前要空腹", "Copy"]);
    term.press(Key::Esc);
    term.wait_gone("Dentist");
    term.click("体检报告");
    term.wait_for("To Carol");
}

#[test]
fn enter_selects_a_message_far_back_and_the_query_is_kept() {
    let (mock, user) = on_a_mock();
    user.ok(&["add", "Carol", &address('c')]);
    for number in 0..200 {
        let text = if number == 40 { "the zeppelin plan".into() } else { format!("line {number}.") };
        mock.deliver(&address('c'), &text);
    }
    mock.deliver(&address('b'), "hello");
    user.ok(&["check"]);
    user.ok(&["recall", "zeppelin"]);
    let mut term = user.screen();
    term.wait_for("To Bob");
    term.search("zeppelin\r");
    term.wait_for("To Carol");
    term.wait_in_order(&["line 37.", "the zeppelin plan", "line 43."]);
    term.type_text("q");
    term.wait_for("> the zeppelin plan");
    term.press(Key::Ctrl('f'));
    term.wait_in_order(&["› zeppelin", "With Carol"]);
    term.type_text("hello");
    term.wait_in_order(&["› hello", "Other conversations"]);
}

#[test]
fn a_hit_early_in_a_long_folded_thread_is_reached() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), &thread_move("create", "th_1", "Trip"));
    for number in 0..60 {
        let text = if number == 3 { "bring the passport".into() } else { format!("reply {number}.") };
        mock.deliver(&address('b'), &thread_move("reply", "th_1", &text));
    }
    mock.deliver(&address('b'), &thread_move("resolve", "th_1", "Trip"));
    user.ok(&["check"]);
    let mut term = user.screen();
    term.wait_for("▸ Trip");
    term.search("passport");
    term.wait_for("bring the passport");
    term.press(Key::Enter);
    term.wait_in_order(&["reply 2.", "bring the passport", "reply 4."]);
    term.type_text("q");
    term.wait_for("> bring the passport");
}

#[test]
fn filters_narrow_by_person_thread_and_date() {
    let (mock, user) = two_mentions();
    mock.deliver(&address('b'), &thread_move("create", "th_1", "Trip"));
    mock.deliver(&address('b'), &thread_move("reply", "th_1", "出发前体检"));
    user.ok(&["check"]);
    let mut term = user.screen();
    term.wait_for("To Bob");
    term.search("体检");
    term.wait_for("1 of 3");
    term.type_text("\t\rcarol\r");
    term.wait_in_order(&["With Carol ▾", "1 of 1", "体检报告"]);
    term.type_text("\t\x7f");
    term.wait_for("1 of 3");
    term.type_text("\t\rtrip\r");
    term.wait_in_order(&["In Trip ▾", "1 of 1", "出发前体检"]);
    term.type_text("\t\t\t\rbefore 2020");
    term.wait_for("until Tue 31 Dec 2019");
    term.press(Key::Enter);
    term.wait_for("Nothing found with these filters");
    term.press(Key::Enter);
    term.wait_for("1 of 3");
}

#[test]
fn a_miss_names_the_places_searched_and_adds_a_question_to_the_draft_without_sending() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "上次说的那个方案呢？");
    user.ok(&["check"]);
    let mut term = user.screen();
    term.wait_for("To Bob");
    term.type_text("one moment");
    term.press(Key::BackTab);
    term.type_text("f");
    term.wait_in_order(&["› 上次说的那个方案呢？", "Nothing found", "Bob", "Ask Bob for the context"]);
    term.press(Key::Enter);
    term.wait_in_order(&["To Bob", "one moment", "“上次说的那个方案呢？”指的是"]);
    term.quit();
    assert_eq!(user.json(&["history", "Bob"]).as_array().unwrap().len(), 1);
}

#[test]
fn weak_hits_stand_apart_and_alone_they_are_a_miss_that_can_be_opened() {
    let (_mock, user) = two_mentions();
    let mut term = user.screen();
    term.wait_for("To Bob");
    term.search("体检报告");
    term.wait_in_order(&["Other conversations", "体检报告出来了", "Weak matches · 1", "周五去体检吗"]);
    term.press(Key::Esc);
    term.wait_gone("Weak matches");
    term.search("报告 volcano crater");
    term.wait_in_order(&["No close match", "Ask Bob", "Weak matches · 1", "体检报告出来了"]);
    term.press(Key::Down);
    term.press(Key::Enter);
    term.wait_for("To Carol");
}
