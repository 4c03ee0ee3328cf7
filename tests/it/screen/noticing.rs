//! The line beneath a message that takes up an earlier subject.

use crate::commands::on_a_mock;
use crate::support::User;
use crate::support::mock::address;
use crate::support::term::{Key, Term};

#[test]
fn a_continuation_opens_its_archive_by_key_palette_and_click_and_nothing_is_sent() {
    let (mock, user) = on_a_mock();
    user.import_said(&["民宿在湖边，一晚六百", "记得带泳衣"]);
    let mut term = user.screen();
    term.type_text("草稿");
    for text in ["民宿真多", "那个，吃了吗", "上次说的那个民宿呢？"] {
        mock.deliver(&address('b'), text);
    }
    term.wait_row(&["↳ WeChat", "民宿在湖边", "Alt-C"]);
    assert_eq!(term.screen().matches('↳').count(), 1);
    let ways: [fn(&mut Term); 3] =
        [|term| term.press(Key::Alt('c')), |term| term.choose("refers to"), |term| term.click("↳")];
    for open in ways {
        open(&mut term);
        term.wait_for("记得带泳衣");
        term.press(Key::Esc);
        term.wait_gone("记得带泳衣");
    }
    term.wait_for("│ 草稿 ");
    term.quit();
    assert_eq!(mock.sent("content"), [""; 0]);
}

#[test]
fn only_a_match_out_of_view_is_hinted_and_the_key_goes_to_it() {
    let (mock, user) = on_a_mock();
    let say = |text: &str| mock.deliver(&address('b'), text);
    say("The lease runs for two years");
    for number in 1..=60 {
        say(&format!("line {number}"));
    }
    ["The boiler is noisy", "Any update on the boiler?", "Any update on the lease?"].into_iter().for_each(say);
    user.ok(&["check"]);
    let mut term = user.screen();
    term.wait_row(&["↳ Bob", "The lease runs"]);
    assert_eq!(term.screen().matches('↳').count(), 1);
    term.press(Key::Alt('c'));
    term.wait_row(&["▌", "Bob  The lease runs for two years"]);
}

#[test]
fn the_demo_resolves_a_continuation_from_an_archive() {
    let mut term = Term::spawn(User::new().command().arg("demo"), 80, 24);
    term.wait_for("To Guide");
    term.choose("Alice Chen");
    // A draft keeps dialogs from opening by themselves.
    term.type_text("…");
    term.wait_row(&["↳ WhatsApp", "cabin"]);
    term.press(Key::Alt('c'));
    term.wait_for("Any weekend but the first");
}
