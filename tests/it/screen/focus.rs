//! A key goes where the user last put the focus.

use serde_json::json;

use crate::commands::on_a_mock;
use crate::support::mock::{Mock, address};
use crate::support::term::{Key, Term, eventually};
use crate::support::{Hub, User, friends};

const WAITS: &str = "Ctrl-G, Tab or a click to answer";

/// Alice, who has written to Carol and then to Bob.
fn in_touch() -> (Mock, User) {
    let (mock, user) = on_a_mock();
    user.ok(&["add", "Carol", &address('c')]);
    user.ok(&["send", "Carol", "hello"]);
    user.ok(&["send", "Bob", "hello"]);
    (mock, user)
}

/// Waits until exactly these have gone out after the greetings, each to the address of its letter.
#[track_caller]
fn wait_sent(mock: &Mock, term: &Term, expected: &[(char, &str)]) {
    let expected: Vec<_> = expected.iter().map(|(letter, text)| (address(*letter), text.to_string())).collect();
    let sent = || {
        let all = mock.sent("to_openid").into_iter().zip(mock.sent("content"));
        all.filter(|(_, text)| text != "hello").collect::<Vec<_>>()
    };
    eventually(|| sent().len() >= expected.len());
    assert_eq!(sent(), expected, "{}", term.screen());
}

/// Another program gives the id of the contact in this row to someone else.
fn turn_into_eve(user: &User, row: usize) {
    user.edit_roster(|roster| {
        roster["contacts"][row]["name"] = json!("Eve");
        roster["contacts"][row]["openIds"] = json!([address('e')]);
    });
}

/// Alice's screen, on which 老王's offer has opened by itself.
fn with_an_offer(hub: &Hub) -> (User, User, Term) {
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    let term = alice.screen();
    wang.ok(&["date", "Alice", "proposal", "--time", "tomorrow noon", "--location", "Blue Door"]);
    term.wait_for("老王 asks to meet");
    (alice, wang, term)
}

#[test]
fn a_line_typed_under_an_offer_is_sent_and_agrees_to_nothing() {
    let hub = Hub::start();
    let (alice, wang, mut term) = with_an_offer(&hub);
    term.wait_for(WAITS);
    let compose_row = term.screen().lines().position(|row| row.contains("Write a message"));
    assert_eq!(term.cursor().map(|(_, row)| usize::from(row)), compose_row);
    term.enter("ok");
    term.wait_row(&["me", "ok", "✓"]);
    term.wait_for("1 to review");
    assert!(wang.ok(&["check"]).contains("ok"));
    assert_eq!(alice.json(&["meetings"])[0]["state"], "our_turn");
}

#[test]
fn a_key_or_a_click_enters_a_waiting_dialog_and_enter_then_accepts_nothing() {
    let ways: [fn(&mut Term); 3] =
        [|term| term.press(Key::Ctrl('g')), |term| term.press(Key::Tab), |term| term.click("Accept  ")];
    for enter_it in ways {
        let hub = Hub::start();
        let (alice, _wang, mut term) = with_an_offer(&hub);
        enter_it(&mut term);
        term.wait_for("› Later");
        term.press(Key::Enter);
        term.enter("back in the box");
        term.wait_row(&["me", "back in the box", "✓"]);
        assert_eq!(alice.json(&["meetings"])[0]["state"], "our_turn");
    }
}

#[test]
fn enter_alone_leaves_an_offer_for_later_and_words_typed_in_its_dialog_accept_nothing() {
    let hub = Hub::start();
    let (alice, _wang, mut term) = with_an_offer(&hub);
    term.press(Key::Enter);
    term.wait_for("Left for later");
    term.press(Key::Ctrl('g'));
    term.press(Key::Tab);
    term.wait_for("› Accept");
    term.enter("ok");
    term.wait_gone("老王 asks to meet");
    term.enter("done");
    term.wait_row(&["me", "done", "✓"]);
    assert_eq!(alice.json(&["meetings"])[0]["state"], "our_turn");
}

#[test]
fn a_waiting_dialog_goes_with_its_offer() {
    let hub = Hub::start();
    let (_alice, wang, mut term) = with_an_offer(&hub);
    wang.ok(&["date", "Alice", "withdraw"]);
    term.wait_gone("老王 asks to meet");
    term.enter("a pity");
    term.wait_row(&["me", "a pity", "✓"]);
}

#[test]
fn letters_and_a_paste_pass_through_merge_name_and_request_dialogs() {
    let (mock, user) = in_touch();
    user.ok(&["add", "Alice Chen", &address('x')]);
    user.edit_roster(|roster| {
        roster["contacts"].as_array_mut().unwrap().push(json!({ "id": "chan", "name": "Alice Chan", "openIds": [] }));
        roster["autoDiscovery"]["pending"] = json!([{ "id": "auto", "name": "Kevin", "mentionCount": 3 }]);
    });
    let mut term = user.screen();
    term.wait_for("The same person?");
    term.enter("maybe not");
    term.wait_for("Someone you know?");
    term.paste("all in ");
    term.enter("all");
    mock.deliver(&address('s'), "who is this?");
    term.wait_for("wrote from an unknown address");
    term.enter("bail");
    wait_sent(&mock, &term, &[('b', "maybe not"), ('b', "all in all"), ('b', "bail")]);
    term.wait_for("3 to review");
    assert_eq!(user.json(&["contacts"]).as_array().unwrap().len(), 4);

    // The one that was put back last comes first.
    term.press(Key::Ctrl('g'));
    term.wait_for("wrote from an unknown address");
}

#[test]
fn the_focus_stays_in_the_chat_list_when_a_row_is_removed_or_kept() {
    for (answer, is_removed) in [("\r", false), ("\x1b[C\r", true)] {
        let (mock, user) = in_touch();
        let mut term = user.screen();
        user.ok(&["add", "Dave", &address('d')]);
        term.wait_for("Dave");
        term.type_text("\tG");
        term.press(Key::Delete);
        term.wait_for("Remove Dave from");
        term.type_text(answer);
        term.wait_gone("Remove Dave from");
        if is_removed {
            term.wait_for("▌Carol");
        }
        term.enter("kk");
        term.enter("meant");
        wait_sent(&mock, &term, &[('b', "meant")]);
        assert_eq!(user.json(&["contacts", "Dave"]) == json!([]), is_removed);
    }
}

#[test]
fn j_stops_at_the_last_message() {
    let (mock, user) = in_touch();
    let mut term = user.screen();
    term.press(Key::Up);
    term.enter("jjj");
    term.wait_for("╭ Message ");
    term.press(Key::Esc);
    term.press(Key::Down);
    term.enter("meant");
    wait_sent(&mock, &term, &[('b', "meant")]);
}

#[test]
fn the_first_mail_ever_does_not_take_the_keys() {
    let mock = Mock::start();
    let user = User::on(&mock.url, "Alice");
    let mut term = user.screen();
    term.wait_for("Press i to invite");
    mock.deliver(&address('s'), "hi there");
    term.wait_for("unknown address");
    term.type_text("i");
    term.wait_for("oceanchat://");
}

#[test]
fn a_line_stays_with_its_person_when_another_program_removes_them() {
    let (mock, user) = in_touch();
    user.ok(&["add", "Dave", &address('d')]);
    let mut term = user.screen();
    term.choose("Dave");
    term.type_text("for Dave");
    term.wait_for("│ for Dave");
    user.edit_roster(|roster| {
        roster["contacts"][2]["status"] = json!("archived");
        roster["contacts"][1]["name"] = json!("Caroline");
    });
    term.wait_for("Caroline");
    term.wait_for("To Dave");
    term.send_first(" alone");
    wait_sent(&mock, &term, &[('d', "for Dave alone")]);
}

#[test]
fn a_line_keeps_its_address_through_a_merge_and_is_shown_again_when_the_address_is_replaced() {
    let (mock, user) = in_touch();
    let mut term = user.screen();
    term.type_text("for Bob");
    term.wait_for("│ for Bob");
    user.ok(&["merge", "Carol", "Bob"]);
    term.wait_for("To Carol");
    term.press(Key::Enter);
    wait_sent(&mock, &term, &[('b', "for Bob")]);

    term.type_text("private");
    term.wait_for("│ private");
    turn_into_eve(&user, 1);
    term.wait_for("To Eve");
    term.press(Key::Enter);
    term.wait_for("has changed while this conversation was open");
    term.press(Key::Esc);
    term.wait_gone("Send this?");
    wait_sent(&mock, &term, &[('b', "for Bob")]);
}

#[test]
fn a_preview_sends_only_to_the_address_that_it_showed() {
    let (mock, user) = on_a_mock();
    let mut term = user.screen();
    term.enter("first words");
    term.wait_for("Your first message to Bob");
    turn_into_eve(&user, 0);
    term.wait_for("To Eve");
    term.press(Key::Enter);
    term.wait_for("has changed while this conversation was open");
    assert_eq!(user.json(&["history", "Eve"]), json!([]));
    term.press(Key::Enter);
    wait_sent(&mock, &term, &[('e', "first words")]);
}

#[test]
fn a_page_whose_contact_goes_keeps_the_keys() {
    let (mock, user) = in_touch();
    let mut term = user.screen();
    term.choose("contact's page");
    term.wait_for("Last contact");
    user.edit_roster(|roster| roster["contacts"][0]["status"] = json!("archived"));
    term.wait_gone("Last contact");
    term.enter("eRobert");
    term.enter("meant");
    wait_sent(&mock, &term, &[('b', "meant")]);
}

#[test]
fn a_merge_acts_only_on_the_contacts_as_it_showed_them() {
    let (_mock, user) = in_touch();
    let mut term = user.screen();
    term.choose("merge");
    term.enter("Carol");
    term.wait_for("Their names differ");
    turn_into_eve(&user, 1);
    term.type_text("m");
    term.wait_row(&["Name", "Bob", "Eve"]);
    assert_eq!(user.json(&["contacts"]).as_array().unwrap().len(), 2);
}

#[test]
fn accepting_overrides_only_the_clashes_that_were_shown() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let year = chrono::Datelike::year(&chrono::Local::now()) + 1;
    let import = |title: &str| {
        let event = format!("UID:{title}\nSUMMARY:{title}\nDTSTART:{year}0314T140000\nDTEND:{year}0314T150000");
        let file = format!("{title}.ics");
        let calendar = format!("BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n");
        std::fs::write(alice.home().join(&file), calendar).unwrap();
        alice.ok(&["availability", "import", &file]);
    };
    import("Dentist");
    wang.ok(&["date", "Alice", "proposal", "--time", &format!("{year}-03-14 14:00"), "--location", "Blue Door"]);
    let mut term = alice.screen();
    term.review_until("老王 asks to meet");
    import("Exam");
    term.click("Accept  ");
    term.wait_for("Exam");
    assert_eq!(alice.json(&["meetings"])[0]["state"], "our_turn");
}

#[test]
fn enter_alone_neither_blocks_nor_unpublishes_nor_ends_a_negotiation() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["publish", "Alice"]);
    wang.ok(&["date", "Alice", "proposal", "--time", "tomorrow noon", "--location", "Blue Door"]);
    let mut term = alice.screen();
    term.type_text("draft");
    term.wait_for("your turn");
    let mut decline = |ask: &dyn Fn(&mut Term)| {
        ask(&mut term);
        term.wait_for("› Cancel");
        term.press(Key::Enter);
        term.wait_gone("› Cancel");
    };
    decline(&|term| term.choose("block"));
    decline(&|term| term.choose("accept meeting"));
    decline(&|term| term.choose("reject meeting"));
    decline(&|term| {
        term.press(Key::F(4));
        term.wait_row(&["Alice", "you"]);
        term.wait_for("Ctrl-X");
        term.press(Key::Ctrl('x'));
    });
    assert_eq!(alice.json(&["meetings"])[0]["state"], "our_turn");
    assert_eq!(wang.json(&["discover", "Alice"])[0]["openid"], alice.openid);
    wang.ok(&["send", "Alice", "not blocked"]);
}

#[test]
fn a_listing_that_fails_late_opens_no_form_and_keeps_its_text() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let mut term = alice.screen();
    term.choose("sell something");
    term.enter("Kettle\tCopper\t80\t ");
    term.wait_for("Publish this offer?");
    let post = "market post offer --title Bike --description Red --price 900 --delivery mail --yes";
    let has_no_room_left = (0..50).any(|_| alice.run(&post.split(' ').collect::<Vec<_>>()).code != 0);
    assert!(has_no_room_left);
    term.type_text("y");
    term.wait_for("What you typed is kept");
    assert!(!term.screen().contains("Copper"), "{}", term.screen());
    term.choose("sell something");
    term.wait_row(&["Title", "Kettle"]);
}

#[test]
fn a_line_typed_over_the_preview_joins_the_first_message() {
    let (mock, user) = on_a_mock();
    let mut term = user.screen();
    term.wait_for("To Bob");
    term.enter("good morning");
    term.send_first("See you soon");
    wait_sent(&mock, &term, &[('b', "good morning\nSee you soon")]);
}

#[test]
fn the_report_of_an_accept_gives_way_when_the_server_refuses_it() {
    let hub = Hub::start();
    let (alice, wang, mut term) = with_an_offer(&hub);
    wang.ok(&["block", "Alice", "--yes"]);
    term.press(Key::Ctrl('g'));
    term.wait_gone(WAITS);
    term.press_first_button();
    term.wait_for("it is undone");
    assert!(!term.screen().contains("Agreed"), "{}", term.screen());
    term.wait_for("✗ [Meeting");
    assert_eq!(alice.json(&["meetings"])[0]["state"], "our_turn");
}

#[test]
fn a_blocked_stranger_leaves_no_unread_count() {
    let (mock, user) = in_touch();
    let mut term = user.screen();
    mock.deliver(&address('s'), "buy this");
    term.wait_for("Chats  1 ");
    term.review_until("buy this");
    term.type_text("b");
    term.wait_gone("Chats  1 ");
}
