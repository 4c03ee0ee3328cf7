//! Invitations, requests and the takeover from the Node client.

use super::{Key, Term};
use crate::support::mock::{Mock, address};
use crate::support::{Hub, User, friends};

#[test]
fn from_an_invitation_to_the_first_reply_by_keys_alone() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    let lin = User::new();
    let mut inviter = wang.screen();
    inviter.wait_for("Press i to invite a friend");
    inviter.type_text("i");
    inviter.wait_for("only from this");
    // Copied off the screen, borders and all.
    let copied = inviter.screen();
    inviter.press(Key::Esc);

    let mut friend = Term::spawn(&lin.command(), 80, 24);
    friend.wait_for("Invited? Paste");
    friend.paste(&copied);
    friend.wait_for("“老王” invites you");
    friend.enter("Lin");
    friend.wait_row(&["Hi, I'm Lin", "✓"]);

    inviter.wait_for("1 to review");
    inviter.press(Key::Ctrl('g'));
    inviter.wait_for("“Lin” wrote from an unknown address");
    inviter.press(Key::Enter);
    inviter.wait_for("To Lin");
    inviter.send_first("欢迎");
    friend.wait_for("老王  欢迎");
}

#[cfg(target_os = "linux")]
#[test]
fn the_welcome_screen_registers_only_with_the_hub_that_the_invitation_means() {
    let hub = Hub::start();
    let relay = crate::support::relay::Relay::to(&hub.url);
    let alice = User::on(&relay.url, "Alice");
    let impostor = Hub::start();
    relay.lead_to(&impostor.url);
    let lin = User::new();
    let mut term = Term::spawn(&lin.command(), 80, 24);
    term.wait_for("Invited? Paste");
    term.paste(&alice.ok(&["invite"]));
    term.wait_for("“Alice” invites you");
    term.enter("Lin");
    term.wait_for("Expected:");

    relay.lead_to(&hub.url);
    term.press(Key::Enter);
    term.wait_row(&["Hi, I'm Lin", "✓"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_screen_says_what_to_do_about_a_changed_certificate() {
    let hub = Hub::start();
    let relay = crate::support::relay::Relay::to(&hub.url);
    let alice = User::on(&relay.url, "Alice");
    let impostor = Hub::start();
    relay.lead_to(&impostor.url);
    let term = Term::spawn(&alice.command(), 80, 24);
    term.wait_for("certificate has changed");
    term.wait_for("accept FINGERPRINT");
    relay.lead_to(&hub.url);
    term.wait_for("● online");
}

#[test]
fn an_invitation_is_taken_on_the_empty_screen_and_in_the_palette() {
    let hub = Hub::start();
    let [alice, wang, li] = ["Alice", "老王", "李丽"].map(|name| User::on(&hub.url, name));
    let mut term = alice.screen();
    term.paste(&wang.ok(&["invite"]));
    term.wait_for("Add and greet");
    term.press(Key::Enter);
    term.wait_for("To 老王");
    term.press(Key::Ctrl('k'));
    term.paste(&li.ok(&["invite"]));
    term.press(Key::Enter);
    term.wait_for("Add and greet");
    term.press(Key::Enter);
    term.wait_for("To 李丽");
    term.wait_row(&["Hi, I'm Alice", "✓"]);
}

#[test]
fn a_claim_to_a_friends_name_is_pointed_out_and_can_be_linked() {
    let hub = Hub::start();
    let (alice, _) = friends(&hub.url);
    let moved = User::on(&hub.url, "老王");
    moved.ok(&["join", &alice.ok(&["invite"])]);
    let mut term = alice.screen();
    term.wait_for("1 to review");
    term.press(Key::Ctrl('g'));
    term.wait_for("You already have a contact called 老王");
    term.type_text("l");
    term.wait_for("Whose new address");
    term.enter("老王");
    term.wait_for("老王  Hi, I'm 老王");
    term.wait_gone("Requests");
    assert_eq!(alice.json(&["contacts"])[0]["openIds"][0], moved.openid);
}

#[test]
fn the_demo_has_a_request_to_ignore_and_an_invitation() {
    let user = User::new();
    let mut term = Term::spawn(user.command().arg("demo"), 80, 24);
    term.wait_for("to review");
    term.review_until("“Sam (scripted)” wrote");
    term.type_text("i");
    term.wait_for("until they write again");
    term.wait_for("k Skip");
    term.press(Key::Esc);
    term.wait_gone("k Skip");
    term.wait_gone("▾ Requests");
    term.choose("invite");
    term.wait_for("oceanchat://");
}

#[test]
fn the_welcome_screen_takes_over_from_the_node_client() {
    let mock = Mock::start();
    let user = User::from_node();
    let mut term = Term::spawn(user.command().env("OCEANBUS_BASE_URL", &mock.url), 80, 24);
    term.wait_for("its identity, 5 threads");
    term.type_text("2");
    term.wait_for("Where would you like to chat?");
    term.press(Key::Esc);
    term.wait_for("Start afresh");
    term.type_text("1");
    term.wait_for("take each other's mail");
    term.wait_for(&mock.url);
    term.enter("林晓");
    term.wait_for("● online");
    term.choose("赵敏");
    term.wait_for("Booked two seats");
    assert_eq!(user.ok(&["openid"]).trim(), address('o'));
}
