//! Replying to, editing, deleting, reacting to and forwarding a message, and what else a conversation can be told.

use serde_json::{Value, json};

use crate::commands::on_a_mock;
use crate::support::mock::address;
use crate::support::term::{Key, Term, eventually};
use crate::support::{Hub, User, friends};

/// Alice's screen, after "hello" from her and "lunch?" from 老王.
pub(super) fn talking(hub: &Hub) -> (User, User, Term) {
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    wang.ok(&["check"]);
    wang.ok(&["send", "Alice", "lunch?"]);
    let term = alice.screen();
    term.wait_for("老王  lunch?");
    (alice, wang, term)
}

impl User {
    /// Fetches mail until a message with `who` fits.
    #[track_caller]
    pub(super) fn wait_message(&self, who: &str, fits: impl Fn(&Value) -> bool) -> Value {
        let mut history = Value::Null;
        eventually(|| {
            self.ok(&["check"]);
            history = self.json(&["history", who]);
            history.as_array().unwrap().iter().any(&fits)
        });
        history.as_array().unwrap().iter().find(|it| fits(it)).unwrap_or_else(|| panic!("not in {history:#}")).clone()
    }
}

#[test]
fn a_reply_points_at_its_message_and_waits_with_its_draft() {
    let hub = Hub::start();
    let (alice, wang, mut term) = talking(&hub);
    alice.add("Li", &User::on(&hub.url, "Li"));
    term.wait_for("Li ");
    term.select_message("lunch?");
    term.type_text("ryes");
    term.wait_for("Esc cancel the reply");
    term.choose("Li");
    term.wait_gone("cancel the reply");
    term.choose("laowang");
    term.press(Key::Enter);
    let question = wang.wait_message("Alice", |it| it["text"] == "lunch?");
    assert_eq!(wang.wait_message("Alice", |it| it["text"] == "yes")["reply_to"], question["id"]);

    term.select_message("yes");
    term.type_text("u");
    term.wait_row(&["││▌", "老王  lunch?"]);
    term.press(Key::Esc);
    term.wait_for("Enter send");

    term.select_message("hello");
    term.type_text("qplain");
    term.press(Key::Esc);
    term.press(Key::Enter);
    assert_eq!(wang.wait_message("Alice", |it| it["text"] == "plain")["reply_to"], Value::Null);
}

#[test]
fn a_message_that_has_gone_leaves_the_reply_and_the_question_about_it() {
    let hub = Hub::start();
    let (_alice, wang, mut term) = talking(&hub);
    term.select_message("lunch?");
    term.type_text("ryes");
    term.wait_for("cancel the reply");
    term.select_message("lunch?");
    term.enter("F");
    term.wait_for("Forward this?");
    let question = wang.wait_message("Alice", |it| it["text"] == "lunch?");
    wang.ok(&["delete", question["id"].as_str().unwrap()]);
    term.wait_for("no longer stands");
    term.press(Key::Esc);
    term.press(Key::Esc);
    term.wait_for("Enter send");
    term.wait_gone("lunch?");
    term.press(Key::Enter);
    assert_eq!(wang.wait_message("Alice", |it| it["text"] == "yes")["reply_to"], Value::Null);
}

#[test]
fn an_edit_borrows_the_compose_box_and_gives_the_draft_back() {
    let hub = Hub::start();
    let (alice, wang, mut term) = talking(&hub);
    term.press(Key::Ctrl('e'));
    term.enter(" there");
    assert_eq!(wang.wait_message("Alice", |it| it["text"] == "hello there")["edited"], true);

    term.type_text("my draft");
    term.select_message("hello there");
    term.type_text("e, no");
    term.wait_for("│ hello there, no ");
    term.press(Key::Esc);
    term.wait_for("│ my draft ");

    term.select_message("hello there");
    term.type_text("e");
    term.press(Key::Ctrl('u'));
    term.press(Key::Enter);
    term.wait_for(" ! ");
    term.type_text("half an edit");
    term.wait_for("│ half an edit ");
    term.quit();
    alice.screen().wait_for("│ my draft ");
    assert_eq!(alice.json(&["history", "老王"])[0]["text"], "hello there");
}

#[test]
fn deleting_is_never_the_first_enter_and_goes_as_far_as_chosen() {
    let hub = Hub::start();
    let (alice, wang, mut term) = talking(&hub);
    term.select_message("lunch?");
    term.type_text("d");
    term.wait_for("Only your own copy");
    term.enter("e m");
    term.wait_gone("Only your own copy");
    assert_eq!(alice.json(&["history", "老王"])[1]["deleted"], false);
    term.type_text("d");
    term.press_first_button();
    term.wait_gone("lunch?");

    term.press(Key::Up);
    term.press(Key::Delete);
    term.wait_for("For everyone");
    term.press_first_button();
    wang.wait_message("Alice", |it| it["deleted"] == true && it["direction"] == "in");
    assert_eq!(wang.json(&["history", "Alice"])[1]["text"], "lunch?");
}

#[test]
fn a_reaction_is_found_by_pinyin_and_taken_back_by_choosing_it_again() {
    let hub = Hub::start();
    let (alice, wang, mut term) = talking(&hub);
    term.select_message("lunch?");
    term.enter("＋xiexie");
    wang.wait_message("Alice", |it| it["reactions"] == json!([{ "emoji": "🙏", "by": [alice.openid] }]));
    term.wait_for("🙏");
    term.type_text("+pray");
    term.wait_row(&["🙏", "take back"]);
    term.press(Key::Enter);
    wang.wait_message("Alice", |it| it["text"] == "lunch?" && it["reactions"] == json!([]));
}

#[test]
fn a_message_is_forwarded_only_after_its_recipient_has_been_shown() {
    let hub = Hub::start();
    let (alice, _wang, mut term) = talking(&hub);
    let li = User::on(&hub.url, "Li");
    alice.add("Li", &li);
    li.add("Alice", &alice);
    term.wait_for("Li ");
    term.select_message("lunch?");
    term.enter("Fli");
    term.wait_for("Forward this?");
    term.wait_for("To Li");
    assert_eq!(alice.json(&["history", "Li"]), json!([]));
    term.press(Key::Enter);
    li.wait_message("Alice", |it| it["text"] == "lunch?");
}

#[test]
fn without_a_key_a_reply_is_a_quotation_and_the_rest_says_why_not() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "lunch?");
    user.ok(&["send", "Bob", "hello"]);
    let mut term = user.screen();
    term.select_message("lunch?");
    term.type_text("+");
    term.wait_for("was not encrypted");
    term.enter("ryes");
    user.wait_message("Bob", |it| it["text"] == "> Bob: lunch?\n\nyes");
}

#[test]
fn typing_shows_on_the_other_screen_unless_it_is_switched_off() {
    let hub = Hub::start();
    let (alice, wang, mut term) = talking(&hub);
    let theirs = wang.screen();
    term.type_text("one");
    theirs.wait_for("typing…");
    term.press(Key::Enter);
    theirs.wait_gone("typing…");
    term.quit();

    std::fs::write(alice.data_dir().join("config.toml"), "send_typing = false").unwrap();
    let seen = theirs.raw_output().len();
    let mut term = alice.screen();
    term.type_text("two");
    // The draft is saved at the moment at which typing would be told.
    let history = rusqlite::Connection::open(alice.data_dir().join("history.db")).unwrap();
    assert!(eventually(|| history.query_row("SELECT 1 FROM drafts WHERE text = 'two'", [], |_| Ok(())).is_ok()));
    term.press(Key::Enter);
    theirs.wait_for("Alice  two");
    assert!(!theirs.raw_output().split_at(seen).1.contains("typing"));
}

#[test]
fn the_timer_the_name_and_an_export_come_from_the_palette() {
    let hub = Hub::start();
    let (alice, wang, mut term) = talking(&hub);
    term.choose("disappearing");
    term.enter("3天");
    wang.wait_message("Alice", |it| it["text"] == "New messages disappear after 3 days.");

    term.choose("change my name");
    term.enter("Alicia");
    term.wait_for("You are now Alicia");
    assert_eq!(alice.json(&["whoami"])["name"], "Alicia");

    let file = alice.home().join("chat.md");
    std::fs::write(&file, "mine").unwrap();
    term.choose("export");
    term.wait_for("~/老王.md");
    term.enter("~/chat.md");
    term.wait_for("Replace it?");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "mine");
    term.press_first_button();
    term.wait_for("Exported 3 messages");
    assert!(std::fs::read_to_string(&file).unwrap().contains("lunch?"));
}
