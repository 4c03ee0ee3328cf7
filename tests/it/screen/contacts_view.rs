//! The Contacts view, and what is left in the list of conversations.

use serde_json::{Value, json};

use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

const CREATED: &str = "2026-01-05T10:00:00.000Z";
const SHIFT_DOWN: &str = "\x1b[1;2B";

/// Someone from an address book, who has no address and was never written to.
fn card(name: &str, tags: &[&str]) -> Value {
    json!({ "id": name.to_lowercase().replace(' ', "-"), "name": name, "openIds": [], "tags": tags, "notes": "",
            "status": "active", "apps": {}, "lastContactAt": CREATED, "createdAt": CREATED, "updatedAt": CREATED })
}

fn crowd(count: usize) -> impl Iterator<Item = Value> {
    (1..=count).map(|number| card(&format!("Guest {number}"), &[if number % 2 == 0 { "even" } else { "odd" }]))
}

fn fill(user: &User, cards: impl IntoIterator<Item = Value>) {
    let path = user.roster_path();
    let saved = std::fs::read(&path).map(|bytes| serde_json::from_slice(&bytes).unwrap());
    let mut roster: Value = saved.unwrap_or_else(|_| json!({ "version": 3, "contacts": [] }));
    roster["contacts"].as_array_mut().unwrap().extend(cards);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, roster.to_string()).unwrap();
}

fn listed(user: &User, options: &[&str]) -> Vec<String> {
    let contacts = user.json(&[&["contacts"], options].concat());
    contacts.as_array().unwrap().iter().map(|contact| contact["name"].as_str().unwrap().to_owned()).collect()
}

fn contacts_view(user: &User) -> Term {
    let mut term = user.screen();
    term.press(Key::F(6));
    term.wait_for("Contacts · ");
    term
}

impl Term {
    /// Waits until the list shows these one below the other.
    #[track_caller]
    fn wait_order(&self, names: &[&str]) {
        self.wait_until(&format!("the order is {names:?}"), |screen| {
            let rows: Vec<_> = screen.lines().skip(5).filter_map(|row| row.split('│').nth(1)).collect();
            rows.windows(names.len()).any(|rows| rows.iter().zip(names).all(|(row, name)| row.contains(name)))
        });
    }

    #[track_caller]
    fn wait_selected(&self, name: &str) {
        self.wait_row(&["│▌", &format!("] {name} ")]);
    }

    /// Clicks so many cells to the right of where `text` begins, on a row without wide characters.
    #[track_caller]
    fn click_beside(&mut self, text: &str, cells: isize) {
        self.wait_for(text);
        let screen = self.screen();
        let (row, (before, _)) =
            (1..).zip(screen.lines()).find_map(|(row, it)| Some((row, it.split_once(text)?))).unwrap();
        let column = before.chars().count().saturating_add_signed(cells) + 1;
        self.type_text(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"));
    }
}

#[test]
fn the_chat_list_holds_conversations_and_everyone_is_in_the_view_and_the_palette() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let [li, sam, uma] = ["李丽", "Sam", "Uma"].map(|name| User::on(&hub.url, name));
    alice.add("李丽", &li);
    alice.add("Uma", &uma);
    alice.ok(&["send", "老王", "hello"]);
    fill(&alice, crowd(200));
    let mut term = alice.screen();
    term.wait_for("To 老王");
    term.wait_for("F6 all contacts");
    assert!(["Guest", "李丽", "Uma"].iter().all(|name| !term.screen().contains(name)), "{}", term.screen());

    term.choose("guest 77");
    term.wait_for("Guest 77 has no address yet");
    term.choose("lili");
    term.wait_for("To 李丽");
    term.wait_gone("Guest");
    term.type_text("a draft");
    alice.add("Sam", &sam);
    term.choose("uma");
    term.wait_for("To Uma");
    term.choose("老王");
    term.wait_gone("Uma");
    term.wait_for("Draft: a draft");
    term.wait_for("│ Sam");

    term.choose("go to the contacts");
    term.wait_for("Contacts · 204");
    term.enter("/uma");
    term.press(Key::Enter);
    term.wait_for("To Uma");
}

#[test]
fn an_address_book_without_addresses_leads_to_the_view_and_an_empty_view_says_how_to_fill_it() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let mut term = alice.screen();
    term.press(Key::F(6));
    term.wait_for("No contacts yet");
    term.enter("aZed");
    term.wait_selected("Zed");
    term.enter("aAmy");
    term.wait_selected("Amy");
    term.press(Key::Esc);
    term.wait_for("No conversations yet");
    term.wait_for("Press F6");
}

#[test]
fn names_sort_by_pinyin_or_last_contact_and_filters_narrow_them_as_the_command_does() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    let by_name = [
        "阿明",
        "bob",
        "Émile",
        "老王",
        "李明",
        "李伟",
        "黎安",
        "万俟卨",
        "Øystein",
        "Room 9",
        "Room 10",
        "单田",
        "曾伟",
    ];
    let tags = |name: &str| if name.starts_with('李') { vec!["球友"] } else { Vec::new() };
    let mut cards: Vec<_> = by_name.iter().rev().filter(|it| **it != "老王").map(|it| card(it, &tags(it))).collect();
    cards[0]["lastContactAt"] = json!("2026-03-01T10:00:00.000Z");
    cards[1]["createdAt"] = json!("2026-06-01T10:00:00.000Z");
    cards[1]["lastContactAt"] = cards[1]["createdAt"].clone();
    fill(&alice, cards);
    assert_eq!(listed(&alice, &["--sort", "name"]), by_name);
    assert_eq!(listed(&alice, &["--sort", "last-contact"])[..3], ["老王", "曾伟", "阿明"]);
    assert_eq!(listed(&alice, &["--tag", "球友", "--sort", "name"]), ["李明", "李伟"]);
    assert_eq!(listed(&alice, &["--with-address"]), ["老王"]);
    assert_eq!(listed(&alice, &["--without-address"]).len(), 12);

    let mut term = contacts_view(&alice);
    term.wait_order(&by_name);
    term.wait_row(&["Z ", "曾伟"]);
    term.type_text("s");
    term.wait_order(&["老王", "曾伟", "阿明"]);
    term.wait_row(&["Message", "hello"]);
    term.type_text("@");
    term.wait_for("Contacts · 1 of 13");
    term.type_text("@");
    term.wait_for("Contacts · 12 of 13");
    term.enter("#qiuyou");
    term.wait_for("Contacts · 2 of 13");
    term.type_text("/liw");
    term.wait_selected("李伟");
    term.type_text("zzzz");
    term.wait_for("Nobody fits");
    term.press(Key::Esc);
    term.press(Key::Esc);
    term.wait_for("Contacts · 13 ");
}

#[test]
fn twenty_are_tagged_untagged_or_removed_at_once_and_one_undo_takes_each_back() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    fill(&alice, crowd(200));
    let twenty: Vec<_> = (1..=20).map(|number| format!("Guest {number}")).collect();
    let mut term = contacts_view(&alice);
    term.type_text(&" ".repeat(20));
    term.wait_for("20 marked");
    term.enter("tclub");
    term.wait_for("Tagged 20 contacts “club” · Alt-Z undoes it");
    assert_eq!(listed(&alice, &["--tag", "club"]), twenty);
    term.enter("tCLUB");
    term.wait_for("Nothing needed changing");
    term.enter("Teven");
    term.wait_for("Took “even” from 10 contacts");
    assert_eq!(listed(&alice, &["--tag", "even"]).len(), 90);
    term.press(Key::Alt('z'));
    term.wait_for("Undid the change to 10 contacts");
    term.press(Key::Alt('z'));
    term.wait_for("Undid the change to 20 contacts");
    term.wait_gone("club");
    assert_eq!([listed(&alice, &["--tag", "even"]).len(), listed(&alice, &["--tag", "club"]).len()], [100, 0]);

    term.enter("#odd");
    term.wait_row(&["20 marked", "10 not listed"]);
    term.press(Key::Delete);
    term.wait_for("That includes 10 marked");
    term.press_first_button();
    term.wait_for("Contacts · 90 of 180");
    term.wait_gone("marked");
    term.press(Key::Alt('z'));
    term.wait_for("Contacts · 100 of 200");

    term.press(Key::Home);
    term.enter(&format!("t{}", "x".repeat(255)));
    term.wait_for("at most 254 characters");
    term.enter("tsolo, pair");
    term.wait_for("Tagged Guest 1 “solo, pair”");
}

#[test]
fn marks_are_made_by_range_or_mouse_and_follow_people_while_others_change_the_roster() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    fill(&alice, crowd(30));
    let mut term = contacts_view(&alice);
    term.type_text(" jjV");
    term.wait_for("4 marked");
    term.type_text(&format!("jj{SHIFT_DOWN}"));
    term.wait_for("6 marked");
    term.click_beside("Guest 12", -3);
    term.wait_for("7 marked");
    term.click_beside("Guest 14", 0);
    term.wait_selected("Guest 14");

    alice.ok(&["rename", "Guest 14", "Aaron"]);
    alice.ok(&["remove", "Guest 2"]);
    term.wait_selected("Aaron");
    term.wait_for("6 marked");
    term.enter("xsome.txt");
    term.wait_for("✗ ");
    term.press(Key::Ctrl('u'));
    term.enter("some.vcf");
    term.wait_row(&["✓", "6", "some.vcf"]);
    let cards = std::fs::read_to_string(alice.home().join("some.vcf")).unwrap();
    let names: Vec<_> = cards.lines().filter_map(|line| line.strip_prefix("FN:Guest ")).collect();
    assert_eq!(names, ["1", "3", "4", "6", "7", "12"]);

    term.enter("#even");
    term.type_text("*");
    term.wait_row(&["17 marked", "3 not listed"]);
    term.type_text("*");
    term.wait_row(&["3 marked", "3 not listed"]);
    term.press(Key::Esc);
    term.press(Key::Esc);
    term.wait_gone("marked");
}

#[test]
fn those_without_an_address_are_invited_by_name_and_left_out_of_a_group() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["send", "Alice", "hello"]);
    let mut bo = card("Bo", &[]);
    bo["phones"] = json!(["555 0100"]);
    fill(&alice, [bo, card("Cy", &[])]);
    let mut term = contacts_view(&alice);
    term.press(Key::Enter);
    term.wait_for("Hi Bo,");
    term.press(Key::Esc);

    term.type_text("*i");
    term.wait_for("Invite 2 contacts");
    term.wait_for("Left out, since they have an address: 老王.");
    term.press(Key::Enter);
    term.wait_row(&["Bo", "555 0100", "✓ copied"]);
    term.wait_row(&["▌", "Cy"]);
    term.enter("s");
    term.wait_for("Saved 2 invitations");
    let saved = std::fs::read_to_string(alice.home().join("invitations.txt")).unwrap();
    assert!(saved.starts_with("== Bo · 555 0100 ==\nHi Bo,\n"), "{saved}");
    User::new().ok(&["join", saved.split_once("== Cy ==").unwrap().1, "--name", "Cy"]);
    term.press(Key::Esc);

    term.type_text("n");
    term.wait_for("Left out, since they have no address: Bo, Cy.");
    term.enter("Hikers");
    term.wait_for("To Hikers");
    term.press(Key::F(6));
    term.press(Key::End);
    term.wait_row(&["Groups", "Hikers"]);
}

#[test]
fn arrows_tab_and_enter_reach_everything_in_a_narrow_window() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    fill(&alice, crowd(4));
    let mut term = contacts_view(&alice);
    term.resize(50, 20);
    term.wait_gone("In touch");
    for key in [Key::BackTab, Key::Right, Key::Enter, Key::Down, Key::Enter] {
        term.press(key);
    }
    term.wait_for("Contacts · 2 of 4");
    term.press(Key::Tab);
    term.press(Key::Right);
    term.wait_row(&["In touch", "never"]);
    term.wait_gone("Contacts · ");
    for key in [Key::Right, Key::Right, Key::Right, Key::Right, Key::Enter] {
        term.press(key);
    }
    term.wait_for("1 marked");
    for key in [Key::Right, Key::Enter, Key::Down, Key::Enter] {
        term.press(key);
    }
    term.wait_for("Tagged Guest 2 “odd”");
}

#[test]
fn two_who_are_marked_are_merged() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    fill(&alice, [card("Ann", &["choir"]), card("Mrs Lindqvist", &["school"]), card("Zed", &[])]);
    let mut term = contacts_view(&alice);
    term.type_text("  m");
    term.wait_row(&["Ann", "│ Mrs Lindqvist"]);
    term.type_text("m");
    term.wait_for("Contacts · 2 ");
    term.wait_row(&["Ann", "choir, school"]);
}

#[test]
fn the_tab_and_the_view_fit_in_chinese() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    fill(&alice, crowd(3));
    let mut term = Term::spawn(alice.command().args(["--lang", "zh"]), 80, 24);
    term.wait_row(&["Ocean Chat", "聊天", "通讯录", "在线"]);
    term.press(Key::F(6));
    term.type_text("ｓ＠＠＊");
    term.wait_row(&["按最近联系", "不限标签", "没有地址"]);
    term.wait_for("已选 3 人");
}
