//! Working through what waits for review without leaving it.

use serde_json::{Value, json};

use crate::support::mock::address;
use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

const GIVEN: [&str; 20] = [
    "Ada", "Bruno", "Clara", "Dmitri", "Esme", "Farid", "Greta", "Hugo", "Ingrid", "Joaquin", "Keiko", "Lucas",
    "Mirela", "Noor", "Otto", "Priya", "Quentin", "Rosa", "Tariq", "Yusuf",
];
const FAMILY: [&str; 9] =
    ["Brook", "Castillo", "Dunmore", "Eriksen", "Fujimoto", "Gallagher", "Haddad", "Ivanova", "Okafor"];

fn name(number: usize) -> String {
    format!("{} {}", GIVEN[number % GIVEN.len()], FAMILY[number / GIVEN.len()])
}

/// `people` with a mobile each. The first `certain` come again with that number in another form, and the `likely`
/// after them with only an email.
fn book(people: usize, certain: usize, likely: usize) -> String {
    let phone = |number: usize| format!("138{:08}", 10_203_040 + number * 7_919);
    let mut rows = vec!["Name,Phone,Email".to_owned()];
    rows.extend((0..people).map(|number| format!("{},{},", name(number), phone(number))));
    rows.extend((0..certain).map(|number| format!("{},+86 {},a{number}@example.org", name(number), phone(number))));
    rows.extend((certain..certain + likely).map(|number| format!("{},,b{number}@example.org", name(number))));
    rows.join("\n")
}

fn import(user: &User, book: &str) {
    user.write_file("book.csv", book);
    user.ok(&["import", user.home().join("book.csv").to_str().unwrap()]);
}

fn count(user: &User, command: &[&str]) -> usize {
    user.json(command).as_array().unwrap().len()
}

fn contact(user: &User, name: &str) -> Value {
    user.json(&["contacts", name])[0].clone()
}

/// Their screen with a line begun, which keeps dialogs from opening by themselves.
fn screen_with_a_draft(user: &User) -> Term {
    user.ok(&["add", "Zelda", &address('z')]);
    let mut term = user.screen();
    term.choose("Zelda");
    term.wait_for("To Zelda");
    term.type_text("half a line");
    term
}

#[test]
fn two_hundred_are_imported_and_reviewed_in_one_go_and_twenty_are_tagged_and_untagged_at_once() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    for line in ["李丽周三出诊", "我问过李丽了", "李丽说可以"] {
        wang.ok(&["send", "Alice", line]);
    }
    alice.write_file("book.csv", book(164, 12, 24));
    let mut term = alice.screen();
    term.wait_for("To 老王");
    term.type_text("half a line");
    term.choose("import contacts");
    term.enter("~/book.csv");
    term.wait_for("200 contacts to add");
    term.press(Key::Enter);
    term.wait_for("37 to review");

    term.press(Key::Ctrl('g'));
    for number in 1..=36 {
        term.wait_for(&format!("Duplicates · {number} of 36"));
        term.type_text(if number <= 30 { "m" } else { "n" });
    }
    term.wait_for("Names · 1 of 1");
    term.type_text("a");
    term.wait_for("37 answered. Nothing is waiting.");
    term.press(Key::Enter);
    term.wait_gone("to review");
    assert_eq!(count(&alice, &["duplicates"]) + count(&alice, &["pending"]), 0);

    term.press(Key::F(6));
    term.wait_for("Contacts · 172");
    term.press(Key::Home);
    term.type_text(&" ".repeat(20));
    term.wait_for("20 marked");
    term.enter("tclub");
    term.wait_for("Tagged 20 contacts");
    assert_eq!(count(&alice, &["contacts", "--tag", "club"]), 20);
    term.press(Key::Alt('z'));
    term.wait_for("Undid the change to 20 contacts");
    assert_eq!(count(&alice, &["contacts", "--tag", "club"]), 0);
    assert_eq!(count(&alice, &["contacts"]), 172);

    term.press(Key::F(2));
    term.wait_for("│ half a line ");
    assert!(!term.screen().contains("Brook"), "{}", term.screen());
}

#[test]
fn skip_back_and_undo_move_through_the_queue_and_its_end_takes_a_key_too_many() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Me");
    import(&user, &book(3, 0, 3));
    let mut term = screen_with_a_draft(&user);
    term.wait_for("3 to review");
    term.press(Key::Ctrl('g'));
    term.wait_for("Duplicates · 1 of 3");
    term.type_text("k");
    term.wait_for("2 of 3");
    term.type_text("m");
    term.wait_for("3 of 3");
    assert_eq!(count(&user, &["duplicates"]), 2);

    term.type_text("p");
    term.wait_row(&["Answered", "2 of 3"]);
    term.wait_row(&["│", "Merged "]);
    term.type_text("p");
    term.wait_row(&["The same person?", "1 of 3"]);

    // Undo takes back the answer, and not what another program has done since.
    user.ok(&["tag", "Zelda", "neighbour"]);
    term.press(Key::Alt('z'));
    term.wait_row(&["The same person?", "2 of 3"]);
    assert_eq!(count(&user, &["duplicates"]), 3);
    assert_eq!(contact(&user, "Zelda")["tags"], json!(["neighbour"]));

    // The arrows and Enter reach the queue's own buttons too.
    term.press(Key::Down);
    term.wait_for("› p Back");
    term.press(Key::Right);
    term.press(Key::Enter);
    term.wait_for("3 of 3");
    term.press(Key::Enter);
    term.wait_for("1 answered, and 2 left for later");
    term.press(Key::Enter);
    term.wait_gone("Review finished");
    term.wait_for("│ half a line ");
    assert_eq!(count(&user, &["history", "Zelda"]), 0);
}

#[test]
fn names_do_not_wait_behind_duplicates_and_one_becomes_an_alias() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    import(&alice, &book(3, 0, 3));
    alice.ok(&["add", "赵敏"]);
    let mut term = screen_with_a_draft(&alice);
    for line in ["老赵周三出诊", "我问过老赵了", "老赵说可以"] {
        wang.ok(&["send", "Alice", line]);
    }
    term.wait_for("4 to review");
    term.press(Key::Ctrl('g'));
    term.wait_for("o Names (1)");
    term.type_text("o");
    term.wait_for("Names · 1 of 1");
    term.wait_for("May be your contact 赵敏");

    term.type_text("s");
    term.wait_for("is another name of");
    term.press(Key::Esc);
    term.wait_gone("is another name of");
    term.type_text("s");
    term.wait_for("▌ 赵敏");
    term.press(Key::Enter);
    term.wait_for("Duplicates · 1 of 3");
    assert_eq!(contact(&alice, "赵敏")["aliases"], json!(["老赵"]));
    assert_eq!(count(&alice, &["pending"]), 0);

    term.type_text("u");
    term.wait_for("老赵 · mentions: 3");
    assert_eq!(count(&alice, &["pending"]), 1);
}

#[test]
fn the_certain_duplicates_are_merged_after_a_preview_and_come_back_with_one_undo() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Me");
    import(&user, &book(6, 4, 2));
    let mut term = screen_with_a_draft(&user);
    term.wait_for("6 to review");
    term.choose("go through likely duplicates");
    term.wait_for("1 of 6");
    term.type_text("c");
    term.wait_for("8 contacts become 4");
    term.wait_row(&["Ada Brook ← Ada Brook", "a0@example.org"]);
    term.press(Key::Esc);
    term.wait_gone("8 contacts become 4");
    assert_eq!(count(&user, &["contacts"]), 13);

    term.type_text("c");
    term.wait_for("8 contacts become 4");
    term.press(Key::Enter);
    term.wait_for("2 to review");
    term.wait_for("The same person?");
    assert_eq!(count(&user, &["contacts"]), 9);
    term.type_text("u");
    term.wait_for("1 of 6");
    assert_eq!(count(&user, &["contacts"]), 13);
}

#[test]
fn a_key_typed_ahead_does_not_answer_a_request_that_has_not_been_seen() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Me");
    let mut term = screen_with_a_draft(&user);
    for name in ["Ola", "Pat"] {
        let stranger = User::on(&hub.url, name);
        stranger.add("Me", &user);
        stranger.ok(&["send", "Me", "hello"]);
    }
    term.wait_for("2 to review");
    term.press(Key::Ctrl('g'));
    term.wait_for("Requests · 1 of 2");
    term.type_text("aa");
    term.wait_for("Requests · 2 of 2");
    term.press(Key::Esc);
    term.wait_gone("2 of 2");
    assert_eq!(count(&user, &["requests"]), 1);
}

#[test]
fn a_request_from_someone_in_the_address_book_is_linked_to_them() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Me");
    import(&user, &book(2, 0, 0));
    let mut term = screen_with_a_draft(&user);
    let ada = User::on(&hub.url, "Ada Brook");
    ada.ok(&["join", user.json(&["invite"])["link"].as_str().unwrap()]);
    term.wait_for("1 to review");
    term.press(Key::Ctrl('g'));
    term.wait_for("This is Ada Brook");
    term.press(Key::Left);
    term.press(Key::Enter);
    term.wait_gone("to review");
    assert_eq!(contact(&user, "Ada Brook")["openIds"].as_array().unwrap().len(), 1);
    assert_eq!(count(&user, &["contacts"]), 3);
}

#[test]
fn the_queue_resumes_where_it_was_left_and_undoes_the_answer_that_shows() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Me");
    import(&user, &book(4, 0, 4));
    let mut term = screen_with_a_draft(&user);
    term.wait_for("4 to review");
    term.press(Key::Ctrl('g'));
    term.wait_for("1 of 4");
    term.type_text("k");
    term.wait_for("2 of 4");
    term.press(Key::Esc);
    term.wait_gone("2 of 4");
    term.press(Key::Ctrl('g'));
    term.wait_for("2 of 4");

    term.type_text("m");
    term.wait_for("3 of 4");
    term.type_text("n");
    term.wait_for("4 of 4");
    term.type_text("pp");
    term.wait_row(&["Answered", "2 of 4"]);
    term.type_text("u");
    term.wait_row(&["The same person?", "2 of 4"]);
    assert_eq!([count(&user, &["contacts"]), count(&user, &["duplicates"])], [9, 3]);
}
