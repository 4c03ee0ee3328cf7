//! Long pastes, with and without the terminal's marks, and their limits.

use crate::commands::on_a_mock;
use crate::support::term::Key;

#[test]
fn a_long_paste_without_marks_arrives_whole_and_in_order() {
    let (mock, user) = on_a_mock();
    let mut term = user.screen();
    let text: String = (0..3_000).map(|number| format!("line {number} 第{number}行\n")).collect();
    term.type_text(&format!("{text}the end"));
    term.wait_for("the end");
    term.send_first("");
    assert!(crate::support::term::eventually(|| !mock.sent("content").is_empty()));
    assert!(format!("{:?}", mock.sent("content")).contains(&text.replace('\n', "\\n")));
}

#[test]
fn a_paste_past_the_limit_is_refused_and_the_draft_is_kept() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.type_text("my draft");
    for length in [1_000_000 - "my draft".len() + 1, 5_000_000] {
        term.paste(&"x".repeat(length));
        term.wait_for("Nothing was pasted, since a draft holds at most 1000000 characters");
        term.press(Key::Esc);
        term.wait_gone("Nothing was pasted");
    }
    term.type_text(" goes on");
    term.wait_for("│ my draft goes on ");
}

#[test]
fn a_line_takes_what_fits_of_an_unmarked_paste_and_none_of_a_marked_one() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.press(Key::Ctrl('k'));
    term.paste(&"好".repeat(10_001));
    term.wait_for("Nothing was pasted, since at most 10000 characters fit here");
    assert!(!term.screen().contains('好'));
    term.type_text(&format!("{}LAST{}", "x".repeat(9_996), "y".repeat(50_000)));
    term.wait_for("so the rest was left out");
    term.wait_for("LAST");
    assert!(!term.screen().contains("yy"));
}
