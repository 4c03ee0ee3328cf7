//! Faults that users of other terminal chat programs report.

use crate::commands::on_a_mock;
use crate::support::mock::{SEND, address};
use crate::support::term::{Key, Term};

/// Waits until the real cursor stands right after `text`.
#[track_caller]
fn wait_cursor_after(term: &Term, text: &str) {
    term.wait_until(&format!("the cursor follows {text:?}"), |screen| {
        let Some((column, row)) = term.cursor() else { return false };
        let before = screen.lines().nth(row.into()).and_then(|row| row.split_once(text));
        before.is_some_and(|(before, _)| {
            unicode_width::UnicodeWidthStr::width(&*format!("{before}{text}")) == usize::from(column)
        })
    });
}

#[test]
fn the_cursor_is_on_the_caret_in_every_kind_of_field() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.type_text("草稿a");
    wait_cursor_after(&term, "草稿a");
    for (key, text) in [(Key::Ctrl('k'), "查找b"), (Key::Ctrl('t'), "体检c"), (Key::F(4), "火锅d")] {
        term.press(key);
        term.type_text(text);
        wait_cursor_after(&term, text);
        term.press(Key::Esc);
    }
}

#[test]
fn a_pasted_second_line_sends_nothing_and_esc_keeps_the_draft() {
    let (mock, user) = on_a_mock();
    let mut term = user.screen();
    term.send_first("hello");
    term.wait_row(&["hello", "✓"]);
    term.paste("first\rsecond\r\n\x03third\n");
    term.wait_for("third");
    for _ in 0..3 {
        term.press(Key::Esc);
    }
    term.quit();
    let term = user.screen();
    for row in ["│ first", "│ second", "third"] {
        term.wait_for(row);
    }
    assert_eq!(mock.requests(SEND).len(), 1);
}

#[cfg(unix)]
#[test]
fn a_hang_up_saves_the_draft() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.type_text("半句话");
    term.wait_for("半句话");
    term.signal("HUP");
    term.wait_exit();
    user.screen().wait_for("│ 半句话");
}

#[test]
fn the_redraw_key_sends_the_whole_screen_again() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    let before = term.raw_output().matches("Contacts").count();
    term.press(Key::Ctrl('l'));
    term.wait_until("it is drawn again", |_| term.raw_output().matches("Contacts").count() > before);
}

#[test]
fn a_command_takes_a_full_width_slash_and_letters() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.choose("／ｈｅｌｐ");
    term.wait_for("╭ Keys");
}

#[test]
fn the_selection_stays_with_its_person_when_the_list_is_sorted_again() {
    let (mock, user) = on_a_mock();
    user.ok(&["add", "Carol", &address('c')]);
    mock.deliver(&address('b'), "from Bob");
    user.ok(&["check"]);
    let mut term = user.screen();
    term.press(Key::Tab);
    term.wait_for("m my address");
    mock.deliver(&address('c'), "newer");
    term.wait_until("Carol is on top", |screen| screen.contains("newer") && screen.find("newer") < screen.find("▌Bob"));
    term.press(Key::Enter);
    term.type_text("for him");
    term.wait_for("│ for him");
    assert!(term.screen().contains("To Bob"), "{}", term.screen());
}

#[test]
fn only_the_terminals_own_colours_are_used_by_default() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "hello");
    let term = user.screen();
    term.wait_for("Bob  hello");
    let output = term.raw_output();
    let styles = output.split("\x1b[").filter_map(|sequence| sequence.split_once('m')).map(|(style, _)| style);
    for style in styles {
        let codes: Vec<u32> = style.split(';').map_while(|code| code.parse().ok()).collect();
        let is_fixed = |codes: &[u32]| matches!(codes, [38 | 48, 2, _] | [38 | 48, 5, 16..=255]);
        assert!(!codes.windows(3).any(is_fixed), "{style}");
    }
}
