//! The Market view.

use serde_json::{Value, json};

use crate::support::term::{Key, Term};
use crate::support::{Hub, User};

fn post(user: &User, kind: &str, title: &str, price: &str) -> String {
    let details = ["--title", title, "--description", "Kept in a dry shed", "--price", price, "--delivery", "mail"];
    let listing = user.json(&[&["market", "post", kind, "--yes"], &details[..]].concat());
    listing["id"].as_str().unwrap().to_owned()
}

fn count(user: &User, command: &str) -> usize {
    user.json(&["market", command]).as_array().unwrap().len()
}

fn has_tab(screen: &str) -> bool {
    screen.lines().next().is_some_and(|bar| bar.contains("Market"))
}

impl Term {
    #[track_caller]
    fn search_market(&mut self, words: &str, outcome: &str) {
        self.press(Key::Ctrl('u'));
        self.wait_for("What would you like to buy?");
        self.wait_gone("Nothing matches");
        self.type_text(words);
        self.wait_for(outcome);
    }
}

#[test]
fn nothing_is_published_or_haggled_over_until_its_summary_is_confirmed() {
    let hub = Hub::start();
    let [alice, bob] = ["Alice", "Bob"].map(|name| User::on(&hub.url, name));
    let mut term = alice.screen();
    assert!(!has_tab(&term.screen()));
    term.choose("market");
    for way in ["Sell something", "Buy something", "Look around"] {
        term.wait_for(way);
    }
    term.enter("");
    term.enter("山地车\tTwo years old\t599.999");
    term.press(Key::Enter);
    term.wait_for("Fill in “Delivery” first.");
    term.enter(" ");
    term.wait_for("✗ a price cannot hold a fraction of a cent");
    term.press(Key::Up);
    term.press(Key::Ctrl('u'));
    term.enter("６００");
    term.wait_for("Publish this offer?");
    term.wait_row(&["Price", "¥600"]);
    term.press(Key::Enter);
    term.wait_gone("Publish this offer?");
    assert_eq!(count(&alice, "listings"), 0);
    term.enter("");
    term.type_text("y");
    term.wait_for("Published.");
    let found = &bob.json(&["market", "search", "山地"])[0];
    assert_eq!((&found["priceCents"], &found["delivery"]), (&json!(60_000), &json!(["online"])));

    term.wait_for("you answer offers");
    term.enter("m500");
    term.wait_for("Start this mandate?");
    term.wait_for("at least ¥500");
    assert_eq!(count(&alice, "mandates"), 0);
    term.type_text("y");
    term.wait_row(&["山地车", "≥ ¥500"]);
    bob.ok(&["market", "offer", found["id"].as_str().unwrap(), "--price", "300", "--yes"]);
    term.wait_for("¥600 negotiating");

    term.type_text("e");
    term.press(Key::Ctrl('u'));
    term.enter("450");
    term.type_text("y");
    term.wait_row(&["山地车", "≥ ¥450"]);
    term.type_text("xy");
    term.wait_for("The mandate is revoked.");
    term.press(Key::Left);
    term.wait_for("you answer offers");
    term.type_text("uy");
    term.wait_for("Taken down.");
    assert_eq!(bob.json(&["market", "search"]), json!([]));
    term.press(Key::Esc);
    term.quit();
    alice.screen().wait_until("the market has a tab", has_tab);
}

#[test]
fn a_buyer_shortlists_two_offers_and_finds_the_deal_with_its_person() {
    let hub = Hub::start();
    let [alice, bob, carol] = ["Alice", "Bob", "Carol"].map(|name| User::on(&hub.url, name));
    let cheap = post(&bob, "offer", "Road bike", "400");
    let good = post(&carol, "offer", "Road bike, carbon", "900");
    post(&carol, "wanted", "Piano lessons", "120");
    let mut term = alice.screen();
    term.press(Key::F(5));
    term.press(Key::End);
    term.press(Key::Enter);
    term.wait_row(&["Piano lessons", "¥120"]);
    term.press(Key::Ctrl('t'));
    term.wait_gone("Piano lessons");
    term.wait_for("comes from its owner's");
    let _online = bob.spawn(&["listen"]);
    term.wait_for("Kept in a dry shed");

    for key in [Key::Down, Key::Ctrl('o'), Key::Up, Key::Ctrl('o'), Key::Enter] {
        term.press(key);
    }
    term.wait_for("Haggle for one of 2");
    term.press(Key::Enter);
    term.wait_for("Suggested: ¥400");
    term.enter("700");
    term.press(Key::Enter);
    term.wait_for("Fill in “Until” first.");
    term.enter("in 3 hours");
    term.wait_for("at most ¥700");
    term.type_text("y");
    term.wait_for("≤ ¥700");
    assert_eq!(alice.json(&["market", "mandates"])[0]["listings"], json!([good, cheap]));
    assert!(alice.json(&["market", "deals"]).as_array().unwrap().iter().all(|deal: &Value| deal["role"] == "buyer"));
    term.press(Key::Left);
    term.press(Key::Left);
    term.wait_for("buying · Carol");
    term.press(Key::Enter);
    term.wait_gone("My listings");
    term.wait_for("Road bike");
}

#[test]
fn a_bounty_is_suggested_only_after_several_searches_have_failed() {
    let hub = Hub::start();
    let [alice, bob] = ["Alice", "Bob"].map(|name| User::on(&hub.url, name));
    post(&bob, "offer", "Road bike", "400");
    let mut term = alice.screen();
    term.choose("buy something");
    term.wait_for("Road bike");
    for words in ["cello", "viola"] {
        term.search_market(words, "Try fewer or other words.");
    }
    term.search_market("二胡", "Several searches have found nothing.");
    term.press(Key::Ctrl('p'));
    term.wait_row(&["Title", "二胡"]);
    term.enter("For a beginner\t300\t ");
    term.wait_for("Publish this bounty?");
    term.type_text("y");
    term.wait_for("Published.");
    assert_eq!(bob.json(&["market", "search", "--kind", "wanted"])[0]["title"], "二胡");

    term.enter("pmissing.png");
    term.wait_for("✗");
    term.press(Key::Ctrl('u'));
    term.enter("wxp://f2f0abc");
    term.wait_for("Buyers will pay to wxp://f2f0abc");
}

#[test]
fn a_bounty_and_its_mandate_take_a_range_and_hard_conditions_which_the_card_then_shows() {
    let hub = Hub::start();
    let [alice, bob] = ["Alice", "Bob"].map(|name| User::on(&hub.url, name));
    let mut term = alice.screen();
    term.choose("buy something");
    term.wait_for("What would you like to buy?");
    term.press(Key::Ctrl('p'));
    term.enter("Camera\tAny make\t400-600\t \t\t\t\tan invoice");
    term.wait_row(&["Reward", "¥400-600"]);
    term.wait_row(&["Must have", "an invoice"]);
    term.wait_for("Publish this bounty?");
    term.type_text("y");
    term.wait_for("you answer offers");
    let listing = bob.json(&["market", "search"])[0]["id"].as_str().unwrap().to_owned();
    bob.ok(&["market", "offer", &listing, "--price", "450", "--yes"]);
    term.wait_for("¥450");
    term.press(Key::Left);
    term.wait_for("Without your hard condition");
    term.press(Key::Right);
    term.wait_for("you answer offers");
    term.enter("m600\t\t\t\t\t\tin 3 hours\ta strap");
    term.wait_for("an invoice; a strap");
    term.type_text("y");
    term.wait_for("≤ ¥600");
    term.wait_row(&["Must have", "an invoice"]);
    term.wait_for("a strap");
    assert_eq!(alice.json(&["market", "deals"])[0]["conditions"], json!(["an invoice", "a strap"]));
}

#[test]
fn the_first_summary_shows_by_itself_and_asks_whether_its_rhythm_suits() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let never_quiet = "[market]\nquiet_from = \"00:00\"\nquiet_until = \"00:00\"\n";
    std::fs::write(alice.data_dir().join("config.toml"), never_quiet).unwrap();
    alice.ok(&["market", "mandate", &post(&alice, "offer", "Road bike", "400"), "--limit-price", "300", "--yes"]);
    let history = rusqlite::Connection::open(alice.data_dir().join("history.db")).unwrap();
    history.execute("REPLACE INTO facts VALUES ('market_reported_at', 1)", []).unwrap();

    let mut term = alice.screen();
    term.wait_row(&["!", "Road bike"]);
    term.press(Key::F(5));
    term.wait_for("Does a summary every 2 hours suit you?");
    term.enter("\r6");
    term.wait_for("Summaries while a mandate runs: every 6 hours.");
    assert_eq!(alice.json(&["market", "report"])["every_minutes"], 360);
}
