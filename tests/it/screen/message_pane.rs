//! How messages read: Markdown, marks, names, order, badges and folds.

use serde_json::Value;

use crate::commands::{on_a_mock, thread_move};
use crate::support::mock::address;
use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

fn id(message: &Value) -> &str {
    message["id"].as_str().unwrap()
}

/// The colour of the first cell of `text`, in the lowest row that holds it.
fn colour_of(term: &Term, text: &str) -> vt100::Color {
    let mut terminal = vt100::Parser::new(24, 80, 0);
    terminal.process(term.raw_output().as_bytes());
    let screen = terminal.screen();
    let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let starts_it = |(row, column): &(u16, u16)| screen.contents_between(*row, *column, *row, 80).starts_with(text);
    let (row, column) = cells.rfind(starts_it).unwrap();
    screen.cell(row, column).unwrap().fgcolor()
}

#[test]
fn markdown_shows_without_its_markers_and_copies_with_them() {
    let (mock, user) = on_a_mock();
    let source = "## Plan\n**注意：**2*3*4 &#27;[2J\n- see [docs](https://a.example)\n- run `make`";
    mock.deliver(&address('b'), source);
    let mut term = user.screen();
    term.wait_in_order(&["Bob  Plan", " 注意：2*3*4 &#27;[2J", "• see docs (https://a.example)", "• run make"]);
    term.press(Key::Up);
    term.type_text("c");
    term.wait_copied(source);
}

#[test]
fn a_reply_an_edit_a_reaction_a_forward_a_deletion_and_a_timer_each_show() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let question = alice.json(&["send", "老王", "**周日**爬山？"]);
    wang.ok(&["check"]);
    let term = alice.screen();
    let answer = wang.json(&["send", "Alice", "好，八点", "--reply-to", id(&question)]);
    term.wait_in_order(&["老王  ╭ me 周日爬山？", "好，八点"]);
    wang.ok(&["edit", id(&answer), "好，九点"]);
    term.wait_for("好，九点 (edited)");
    wang.ok(&["react", id(&question), "👍"]);
    alice.ok(&["react", id(&question), "👍"]);
    term.wait_row(&["👍", " 2"]);
    wang.ok(&["forward", id(&answer), "Alice"]);
    term.wait_in_order(&["老王  » Forwarded", "好，九点"]);
    alice.ok(&["delete", id(&question)]);
    term.wait_until("its words have gone, from the reply too", |screen| {
        !screen.contains("爬山") && !screen.contains('👍')
    });

    wang.ok(&["disappear", "Alice", "5m"]);
    term.wait_row(&["╭ 老王", "◷ 5 minutes"]);
    term.wait_for("◷ New messages disappear after 5");
    wang.ok(&["send", "Alice", "secret"]);
    term.wait_for("secret ◷");
}

#[test]
fn a_group_tells_authors_apart_and_counts_who_has_a_message() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let [ann, other_ann] = ["Ann", "Ann"].map(|name| User::on(&hub.url, name));
    for (name, member) in [("Annabel Lee One", &ann), ("Annabel Lee Two", &other_ann)] {
        wang.ok(&["add", name, &member.openid, "--new"]);
        member.add("老王", &wang);
        member.ok(&["send", "老王", "hello"]);
    }
    alice.ok(&["send", "老王", "hello"]);
    wang.ok(&["check"]);
    wang.ok(&["group", "create", "Hikers", "Alice", "Annabel Lee One", "Annabel Lee Two"]);
    wang.ok(&["send", "Hikers", "@Alice are you in?"]);
    for (member, words) in [(&ann, "first"), (&other_ann, "second")] {
        member.ok(&["check"]);
        member.ok(&["send", "Hikers", words]);
    }
    alice.ok(&["check"]);
    let mut term = alice.screen();
    term.wait_for("╭ Hikers · 4 members");
    term.wait_row(&["老王 ", "@Alice are you in?", "@me"]);
    let names = [&ann, &other_ann].map(|member| format!("~Annab…·{}", member.openid.get(..4).unwrap()));
    term.wait_row(&[&names[0], "first"]);
    term.wait_row(&[&names[1], "second"]);
    assert_ne!(colour_of(&term, &names[0]), colour_of(&term, &names[1]));

    alice.ok(&["send", "Hikers", "count me in"]);
    ann.ok(&["check"]);
    term.wait_row(&["count me in", "1/3 ✓"]);
    for member in [&wang, &other_ann] {
        member.ok(&["check"]);
    }
    term.wait_row(&["count me in", " ✓✓"]);

    let colour = colour_of(&term, &names[0]);
    alice.add("Annie", &ann);
    term.wait_row(&["Annie ", "first"]);
    assert_eq!(colour_of(&term, "Annie "), colour);

    term.choose("老王");
    term.wait_for("To 老王");
    term.search("second");
    term.wait_for("1 of 1");
    term.press(Key::Enter);
    term.wait_row(&["▌", "~Ann", "second"]);
    wang.ok(&["group", "remove", "Hikers", "Alice"]);
    term.wait_for("You are no longer in this group");
}

#[test]
fn all_reads_in_the_order_of_arrival_however_threads_interleave() {
    let (mock, user) = on_a_mock();
    let bob = address('b');
    mock.deliver(&bob, &thread_move("create", "th_20260101_e8507d", "Trip"));
    mock.deliver(&bob, &thread_move("reply", "th_20260101_e8507d", "Which day?"));
    mock.deliver(&bob, "Sunday, I meant");
    mock.deliver(&bob, &thread_move("reply", "th_20260101_e8507d", "Sunday it is"));
    user.ok(&["check"]);
    let mut term = user.screen();
    term.wait_in_order(&["▾ Trip", "Which day?", "Sunday, I meant", "▾ Trip", "Sunday it is"]);
    assert!(!term.screen().contains("e8507d"));

    term.click("▾ Trip");
    term.wait_in_order(&["Sunday, I meant", "▌▸ Trip · 2 messages"]);
    assert!(!term.screen().contains("Which day?"));
    term.click("▸ Trip");
    term.wait_in_order(&["▾ Trip", "Which day?", "Sunday, I meant", "▌▾ Trip", "Sunday it is"]);
}

#[test]
fn paging_through_interleaved_and_folded_threads_misses_and_repeats_nothing() {
    let (mock, user) = on_a_mock();
    let bob = address('b');
    let mut expected = Vec::new();
    for thread in 0..3 {
        mock.deliver(&bob, &thread_move("create", &format!("th_{thread}"), "Topic"));
    }
    for number in 0..240 {
        let words = format!("<{number}>");
        match number / 7 % 4 {
            3 => mock.deliver(&bob, &words),
            thread => mock.deliver(&bob, &thread_move("reply", &format!("th_{thread}"), &words)),
        };
        expected.extend((number / 7 % 4 != 1).then_some(number));
    }
    mock.deliver(&bob, &thread_move("resolve", "th_1", "Topic"));
    user.ok(&["check"]);
    let mut term = user.screen();
    term.wait_for("▸ Topic");
    let numbers = |screen: &str| -> Vec<i32> {
        screen.lines().filter_map(|row| row.split_once("Bob  <")?.1.split_once('>')?.0.parse().ok()).collect()
    };
    let mut seen = numbers(&term.screen());
    while seen[0] != 0 {
        term.press(Key::PageUp);
        term.wait_until("the page turns", |screen| numbers(screen).first() != seen.first());
        let earlier: Vec<_> = numbers(&term.screen()).into_iter().take_while(|it| *it != seen[0]).collect();
        seen.splice(0..0, earlier);
    }
    assert_eq!(seen, expected);
}

#[test]
fn every_unread_message_counts_in_a_badge_among_the_tabs() {
    let (mock, user) = on_a_mock();
    let bob = address('b');
    for thread in 0..6 {
        mock.deliver(&bob, &thread_move("create", &format!("th_{thread}"), &format!("Long subject {thread}")));
    }
    user.ok(&["check"]);
    let mut term = user.screen();
    term.wait_for("▾ Long subject 5");
    term.choose("next thread");
    term.wait_for("To Bob › Long subject 0");
    mock.deliver(&bob, "outside");
    for words in ["one", "two"] {
        mock.deliver(&bob, &thread_move("reply", "th_5", words));
    }
    term.wait_row(&["All  3 ", "›  2"]);
    term.click("›  2");
    term.wait_for("To Bob › Long subject 5");
    term.wait_row(&["‹  1 ", "Long subject 5"]);
}

#[test]
fn a_long_message_folds_and_a_hit_opens_it_at_its_line() {
    let (mock, user) = on_a_mock();
    let line = |number| format!("entry {number}{}.", if number == 200 { " has the needle" } else { "" });
    mock.deliver(&address('b'), &(1..=300).map(line).collect::<Vec<_>>().join("\n"));
    mock.deliver(&address('b'), "that was all");
    user.ok(&["check"]);
    let mut term = user.screen();
    let folded = ["Bob  entry 1.", "entry 12.", "▸ Show all 300 lines", "that was all"];
    term.wait_in_order(&folded);
    term.click("Show all");
    term.wait_in_order(&["Bob  entry 1.", "entry 13."]);
    term.choose("fold or unfold");
    term.wait_in_order(&folded);

    term.search("needle");
    term.wait_for("1 of 1");
    term.press(Key::Enter);
    term.wait_in_order(&["entry 195.", "entry 200 has the needle.", "entry 205."]);
}
