//! From a sentence in the palette to the form, and what the form asks.

use serde_json::json;

use super::meetings::agree;
use crate::support::term::Key;
use crate::support::{Hub, User, friends};

#[test]
fn a_doubtful_sentence_opens_the_form_and_no_blind_enter_sends_it() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let mut term = alice.screen();
    term.choose("coffee with 老王 at Blue Door the day before her flight on Sunday");
    term.wait_for("“the day before on Sunday … her flight” leaves");
    term.wait_row(&["▌ When"]);
    term.wait_row(&["Where", "Blue Door"]);
    term.type_text("\r\r\r");
    term.wait_for("Answer the question about “When” first.");
    assert_eq!(alice.json(&["meetings"]), json!([]));

    term.press(Key::Ctrl('u'));
    term.enter("tomorrow 2-3:30pm");
    term.wait_row(&["14:00 · 1 h 30 min"]);
    term.wait_for("○ their turn");

    // Neither 老王 nor the open conversation is taken for his son.
    term.choose("约老王的儿子明天晚上在老街茶馆见");
    term.wait_for("leaves in doubt who");
    term.type_text("\r\r\r");
    term.wait_for("Answer the question about “Who” first.");
    assert_eq!(alice.json(&["meetings"]).as_array().unwrap().len(), 1);
}

#[test]
fn the_palette_tells_a_sentence_from_an_ordinary_query() {
    const ROW: &str = "you check it before it is sent";
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    alice.ok(&["add", "Bob", &User::on(&hub.url, "Bob").openid]);
    alice.ok(&["group", "create", "Sunday hike", "Bob", "老王"]);
    let mut term = alice.screen();
    term.press(Key::Ctrl('k'));
    let sentences =
        ["call Bob at 3", "老王 今晚 8点 老地方", "Bob - beers - tonight 9pm", "lunch bob", "tomorrow 3pm on Zoom"];
    let ordinary = ["Sunday hike", "friday", "bob", "new group", "Dana White"];
    for (sentence, query) in sentences.into_iter().zip(ordinary) {
        term.paste(sentence);
        term.wait_for(ROW);
        term.press(Key::Ctrl('u'));
        term.paste(query);
        term.wait_until(query, |screen| screen.contains(&format!("› {query} ")) && !screen.contains(ROW));
        term.press(Key::Ctrl('u'));
    }
}

#[test]
fn a_sentence_that_names_nobody_is_for_the_open_chat_and_its_clash_names_the_person_and_title() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    agree(&alice, &wang, "tomorrow 3pm");
    let mut term = alice.screen();
    term.choose("call tomorrow 3pm on Zoom");
    term.wait_row(&["Who", "老王"]);
    term.wait_for("Clashes with Coffee with 老王");
    term.wait_for("Left empty, it lasts 30 min");
    term.type_text("\t\t\t\tsoon\r");
    term.wait_for("Correct “Length” first.");
    term.press(Key::Ctrl('u'));
    term.enter("45");
    term.wait_for("15:00 · 45 min  Zoom");
}

#[test]
fn someone_without_a_key_is_named_and_the_form_of_the_poll_stays() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    alice.ok(&["add", "Old", &crate::support::mock::address('k')]);
    let mut term = alice.screen();
    term.choose("dinner with 老王 and Old on Friday or Saturday");
    term.wait_for("Opens a poll in a new group with 老王, Old");
    term.press(Key::Enter);
    term.wait_row(&["✗", "Old"]);
    term.wait_row(&["Who", "老王, Old"]);
    assert_eq!(alice.json(&["group", "list"]), json!([]));
}

#[test]
fn the_palette_leads_from_words_of_change_to_the_meeting_and_from_poll_to_the_form() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    agree(&alice, &wang, "tomorrow 3pm");
    alice.ok(&["add", "Bob", &User::on(&hub.url, "Bob").openid]);
    let mut term = alice.screen();
    term.choose("老王");
    term.wait_for("Blue Door");
    let cases = [
        ("cancel the coffee with 老王", "Cancel the meeting, or drop out  Coffee"),
        ("reschedule coffee", "Move the meeting  Coffee"),
        ("cancel the dinner with Bob", "Show meetings"),
        ("明天的咖啡改期", "Move the meeting  Coffee"),
        ("poll", "Propose a meeting"),
    ];
    for (query, row) in cases {
        term.press(Key::Ctrl('k'));
        term.paste(query);
        term.wait_for(&format!("▌ {row}"));
        term.press(Key::Esc);
        term.wait_gone(row);
    }
}

#[test]
fn a_reading_in_doubt_has_no_tick_until_it_is_kept() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let mut term = alice.screen();
    term.choose("coffee with 老王 tomorrow at 8 at Blue Door");
    term.wait_for("press Tab if it is right");
    term.wait_row(&["   · ", ":00"]);
    term.press(Key::Tab);
    term.wait_row(&["✓", ":00"]);
}
