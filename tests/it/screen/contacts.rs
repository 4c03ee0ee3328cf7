//! Getting to know people.

use crate::support::term::Key;
use crate::support::{Hub, User};

#[test]
fn a_pasted_address_becomes_a_contact_wherever_it_is_pasted() {
    let hub = Hub::start();
    let [alice, wang, li] = ["Alice", "老王", "李丽"].map(|name| User::on(&hub.url, name));
    let mut term = alice.screen();
    term.wait_for("Nobody here yet");
    term.paste(&format!(" {}\n", wang.openid));
    term.enter("老王");
    term.wait_for("To 老王");

    term.choose("add a contact");
    term.paste(&li.openid);
    term.enter("李丽");
    term.wait_for("To 李丽");
    term.send_first("你好");
    term.wait_row(&["你好", "✓"]);
    assert!(li.ok(&["check"]).contains("你好"));
}

#[test]
fn a_mistyped_address_is_explained_and_the_form_keeps_its_text() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let mut term = alice.screen();
    term.enter("a老王\tnot an address");
    term.wait_for("✗ ");
    term.wait_row(&["Name", "老王"]);
    term.wait_row(&["Address", "not an address"]);
}

#[test]
fn a_stranger_waits_in_requests_under_a_claimed_name_until_added() {
    let hub = Hub::start();
    let [alice, sam] = ["Alice", "Sam"].map(|name| User::on(&hub.url, name));
    sam.add("Alice", &alice);
    let mut term = alice.screen();
    sam.ok(&["send", "Alice", "Hi, I'm Sam"]);
    for shown in ["Requests", "“Sam”? · unknown address", "Not in your contacts"] {
        term.wait_for(shown);
    }
    term.choose("add a contact");
    term.press(Key::Enter);
    term.wait_for("Sam  Hi, I'm Sam");
    term.wait_gone("Requests");
}
