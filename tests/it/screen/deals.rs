//! A deal's card, its dialogs and its payment code.

use serde_json::{Value, json};

use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

/// As long as WeChat's.
const CODE: &str = "wxp://f2f0Zk3-q8Lw_9XbT1uYcV7nR5eH2mJ0aPdS6gKiO4tWxMzB8yNfQ1lCvE3h";

fn list_a_bike(seller: &User) -> String {
    let post = "market post offer --title Bike --description Red --price 900 --delivery mail --yes";
    seller.json(&post.split(' ').collect::<Vec<_>>())["id"].as_str().unwrap().to_owned()
}

fn only_deal(user: &User) -> Value {
    user.json(&["market", "deals"])[0].clone()
}

/// No dialog opens by itself in a window that has lost the focus, so each key meets what the test expects.
fn unfocused(mut term: Term) -> Term {
    term.type_text("\x1b[O");
    term
}

impl Term {
    /// Opens the deal once its card offers `step`, reads `meaning`, and confirms.
    #[track_caller]
    fn take_step(&mut self, step: &str, meaning: &str) {
        self.wait_for(&format!("Alt-O {step}"));
        self.press(Key::Alt('o'));
        self.confirm(meaning);
    }

    #[track_caller]
    fn confirm(&mut self, meaning: &str) {
        self.wait_for(meaning);
        self.press_first_button();
        self.wait_gone(meaning);
    }

    /// What a phone would read from the screen's half blocks.
    fn scan(&self) -> Option<String> {
        let cells = |row: &str| -> Vec<char> {
            let widths = row.chars().map(|it| (it, unicode_width::UnicodeWidthChar::width(it).unwrap_or(0)));
            widths.flat_map(|(it, width)| std::iter::repeat_n(it, width)).collect()
        };
        let rows: Vec<_> = self.screen().lines().map(cells).collect();
        let is_dark =
            |x: usize, y: usize| rows[y / 8].get(x / 4).is_some_and(|it| ['█', ['▀', '▄'][y / 4 % 2]].contains(it));
        let columns = rows.iter().map(Vec::len).max()?;
        let mut picture = rqrr::PreparedImage::prepare_from_bitmap(columns * 4, rows.len() * 8, is_dark);
        Some(picture.detect_grids().first()?.decode().ok()?.1)
    }
}

#[test]
fn two_screens_go_from_haggling_to_a_completed_order_and_the_code_scans() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let bike = list_a_bike(&wang);
    wang.ok(&["market", "mandate", &bike, "--limit-price", "701", "--yes"]);
    let mut buyer = unfocused(alice.screen());
    let mut seller = unfocused(wang.screen());
    alice.ok(&["market", "mandate", &bike, "--limit-price", "803", "--until", "tomorrow noon", "--yes"]);

    // Every round is in one card, and each side sees only its own limit.
    buyer.wait_for("Alt-O Confirm the order");
    seller.wait_for("Waiting for them to confirm");
    for (term, mine, theirs) in [(&buyer, "803", "701"), (&seller, "701", "803")] {
        let screen = term.screen();
        assert!(screen.contains(&format!("┄ my limit ¥{mine}")) && screen.contains('◆'), "{screen}");
        assert!(!screen.contains(&format!("limit ¥{theirs}")) && screen.matches("╭ Bike").count() == 1, "{screen}");
    }
    buyer.wait_row(&["Market  1", "1 to review"]);

    // Enter alone confirms nothing.
    buyer.press(Key::Ctrl('g'));
    buyer.wait_for("Confirm the order?");
    buyer.press(Key::Enter);
    buyer.wait_gone("Confirm the order?");
    assert_eq!(only_deal(&alice)["state"], "ordered");
    buyer.take_step("Confirm the order", "you will buy “Bike” from 老王");

    let pays_first = only_deal(&alice)["terms"]["payment"] == "before";
    if !pays_first {
        seller.take_step("Mark as delivered", "you have delivered “Bike”");
    }
    seller.wait_for("Alice needs your payment code");
    seller.press(Key::Alt('o'));
    seller.type_text("p");
    seller.enter(CODE);

    buyer.wait_for("Alt-O Show the payment code");
    buyer.press(Key::Alt('o'));
    buyer.wait_for("I have paid…");
    assert_eq!(buyer.scan().as_deref(), Some(CODE), "{}", buyer.screen());
    assert!(["38;5;16", "48;5;231"].iter().all(|colour| buyer.raw_output().contains(colour)), "black on white");
    buyer.resize(80, 20);
    buyer.wait_for("The QR code needs a window of");
    assert_eq!(buyer.scan(), None);
    buyer.resize(80, 24);
    buyer.press(Key::Enter);
    buyer.confirm("you have paid 老王");

    seller.take_step("Mark the payment as received", "from Alice for “Bike”");
    if pays_first {
        seller.take_step("Mark as delivered", "you have delivered “Bike”");
    }
    buyer.take_step("Complete the order", "you have got “Bike”");
    for (term, user) in [(&buyer, &alice), (&seller, &wang)] {
        term.wait_for("Bike · ✓ completed");
        term.wait_gone("to review");
        assert_eq!(only_deal(user)["state"], "completed");
    }
}

#[test]
fn a_step_is_never_taken_on_a_deal_that_has_moved_and_a_cancelled_order_hides_its_code() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let bike = list_a_bike(&wang);
    wang.ok(&["market", "payment-code", "set", CODE]);
    let mut buyer = unfocused(alice.screen());
    let mut seller = unfocused(wang.screen());
    alice.ok(&["market", "offer", &bike, "--price", "800", "--yes"]);
    seller.wait_for("Alice offers ¥800: your turn");
    let deal = only_deal(&wang)["id"].as_str().unwrap().to_owned();

    seller.press(Key::Alt('o'));
    seller.wait_for("You agree to sell “Bike” to Alice for ¥800.");
    let mut command = Term::spawn(wang.command().args(["market", "accept", &deal]), 120, 24);
    command.wait_for("for ¥800.");
    alice.ok(&["market", "offer", &deal, "--price", "8", "--yes"]);
    seller.confirm("the question no longer stands");
    seller.wait_for("You agree to sell “Bike” to Alice for ¥8.");
    command.enter("y");
    command.wait_for("the deal has moved since you were shown it");
    assert_eq!(only_deal(&wang)["state"], "negotiating");

    seller.type_text("c");
    seller.enter("850.005");
    seller.wait_for("a fraction of a cent");
    for _ in 0..4 {
        seller.press(Key::Backspace);
    }
    seller.press(Key::Enter);
    buyer.take_step("Accept, counter or decline", "from 老王 for ¥850.");
    seller.take_step("Send the order", "You send Alice an order");
    buyer.take_step("Confirm the order", "you will buy");
    buyer.wait_for("Alt-O Show the payment code");
    buyer.press(Key::Alt('o'));
    buyer.wait_for("Pay 老王 ¥850");

    wang.ok(&["market", "cancel", &deal, "--yes"]);
    buyer.wait_for("do not pay with this code");
    assert_eq!(buyer.scan(), None);
    buyer.press(Key::Enter);
    buyer.wait_for("老王 cancelled the order");
}

#[test]
fn strangers_who_answer_a_listing_fold_away_and_a_refused_step_says_why() {
    let hub = Hub::start();
    let seller = User::on(&hub.url, "Seller");
    let bike = list_a_bike(&seller);
    let term = unfocused(seller.screen());
    let buyers = ["A", "B", "C", "D"].map(|name| User::on(&hub.url, name));
    buyers[0].ok(&["market", "offer", &bike, "--price", "700", "--yes"]);
    term.wait_for("offers ¥700: your turn");
    for buyer in buyers[1..].iter() {
        buyer.ok(&["market", "offer", &bike, "--price", "600", "--yes"]);
    }
    term.wait_row(&["▸ Market deals", "4"]);
    term.wait_for("4 to review");

    let early = json!({ "action": "paid", "deal_id": only_deal(&buyers[0])["id"], "listing_id": bike });
    buyers[0].ok(&["send", &seller.openid, "--protocol", "ocean-deal/v1", &early.to_string()]);
    term.wait_for("order:");
    let screen = term.screen();
    assert!(screen.contains("offers ¥700: your turn") && !screen.contains("Requests"), "{screen}");
}

#[test]
fn only_what_needs_the_user_notifies_and_an_agents_step_waits_for_them() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let bike = list_a_bike(&wang);
    wang.ok(&["market", "mandate", &bike, "--limit-price", "700", "--yes"]);
    let term = Term::spawn(alice.command().env("TERM", "foot"), 80, 24);
    term.wait_for("● online");
    let mut term = unfocused(term);
    let _seller = wang.serve();
    let served = alice.serve();
    alice.ok(&["market", "mandate", &bike, "--limit-price", "800", "--until", "tomorrow noon", "--yes"]);
    term.wait_for("Alt-O Confirm the order");
    let first = || term.raw_output().split("\x1b]777;notify;Ocean Chat;").nth(1).map(str::to_owned);
    term.wait_until("something is announced", |_| first().is_some_and(|it| it.contains("\x1b\\")));
    // Which of these it is depends on who accepted. The rounds before are not counted.
    let endings = ["老王: [Order]", "老王: [Offer accepted]", "2 new messages from 老王"];
    assert!(endings.iter().any(|words| first().unwrap().starts_with(words)), "{:.80}", first().unwrap());

    let step = json!({ "id": only_deal(&alice)["id"], "action": "reject", "idempotencyKey": "a" });
    served.connect(&alice.token(&["--name", "Claude"])).call("market.step", step);
    term.press(Key::Alt('o'));
    term.wait_for("Your agent “Claude” asks for this.");
    assert_eq!(only_deal(&alice)["state"], "ordered");
    term.confirm("You reject the order from 老王");
    term.wait_for("You rejected the order");
}

#[test]
fn the_demo_has_a_seller_who_haggles_and_delivers() {
    let mut term = Term::spawn(User::new().command().arg("demo"), 80, 24);
    term.wait_for("● online");
    term = unfocused(term);
    term.choose("buy something");
    term.wait_for("Folding bike");
    term.press(Key::Enter);
    term.type_text("o");
    term.enter("500");
    term.wait_for("round 2 · ● negotiating");
    term.press(Key::Alt('o'));
    term.type_text("c");
    term.enter("900");
    term.take_step("Confirm the order", "you will buy “Folding bike” from Bike Liu");
    term.wait_for("Alt-O Show the payment code");
    term.press(Key::Alt('o'));
    term.enter("");
    term.confirm("you have paid Bike Liu");
    term.take_step("Complete the order", "you have got");
    term.wait_for("✓ completed");
}
