//! The market's listings: posting, the directory entry, searching, and the payment code.

use image::{GrayAlphaImage, GrayImage, Luma, LumaA};
use serde_json::{Value, json};

use super::each;
use crate::support::term::eventually;
use crate::support::{Hub, Outcome, StandIn, User};

fn try_to_post(user: &User, kind: &str, title: &str, price: &str) -> Outcome {
    let rest =
        ["--description", "九成新\n周末可看", "--price", price, "--delivery", "offline,mail", "--region", "朝阳区"];
    user.run(&[&["--json", "market", "post", kind, "--yes", "--title", title], &rest[..]].concat())
}

#[track_caller]
fn post(user: &User, kind: &str, title: &str, price: &str) -> String {
    try_to_post(user, kind, title, price).ends(0, "").json()["id"].as_str().unwrap().to_owned()
}

fn titles(user: &User, words: &[&str]) -> Vec<String> {
    each(&user.json(&[&["market", "search"], words].concat()), "title")
}

/// Null if there is none.
fn entry_of(owner: &User, reader: &User) -> Value {
    let entries = reader.json(&["discover", "ocean-chat"]);
    entries.as_array().unwrap().iter().find(|entry| entry["openid"] == owner.openid).cloned().unwrap_or_default()
}

fn send_deal_message(from: &User, to: &User, structured: &Value) {
    let content = json!({ "type": "protocol", "protocol": "ocean-deal/v1", "structured": structured });
    from.ok(&["send", &to.openid, "--raw", &content.to_string()]);
}

fn listings_share_the_entry_with_what_was_published(url: &str) {
    let wang = User::on(url, "老王");
    let alice = User::on(url, "Alice");
    let id = post(&wang, "offer", "山地自行车", "79.50");
    let line = format!("offer: 山地自行车 | 79.50 CNY | offline,mail @朝阳区 | {id}");
    let entry = |tags: &[&str], description: &str| {
        assert_eq!(entry_of(&wang, &alice), json!({ "openid": wang.openid, "tags": tags, "description": description }));
    };
    entry(&["ocean-chat", "老王", "ocean-market"], &line);
    wang.ok(&["publish", "修车铺", "--tags", "修车", "--description", "随到随修"]);
    entry(&["ocean-chat", "修车铺", "修车", "ocean-market"], &format!("随到随修\n{line}"));
    wang.run(&["unpublish"]).ends(0, "listings stay");
    entry(&["ocean-chat", "老王", "ocean-market"], &line);
    assert_eq!(titles(&alice, &["自行车"]), ["山地自行车"]);

    wang.ok(&["market", "unlist", &id]);
    assert_eq!([entry_of(&wang, &alice), wang.json(&["market", "listings"])], [Value::Null, json!([])]);
    wang.run(&["market", "unlist", &id]).ends(1, "no listing");
    wang.ok(&["publish", "修车铺", "--description", "随到随修"]);
    wang.ok(&["market", "unlist", &post(&wang, "wanted", "打气筒", "20")]);
    entry(&["ocean-chat", "修车铺"], "随到随修");
    alice.run(&["market", "search"]).ends(0, "");
    alice.run(&["market", "offer", &id, "--price", "70", "--yes"]).ends(1, &id);
}

#[test]
fn posting_and_publishing_keep_each_other_in_either_order() {
    listings_share_the_entry_with_what_was_published(&Hub::start().url);
}

#[test]
#[ignore = "needs the stand-in"]
fn listings_work_on_a_plain_server() {
    StandIn::in_both_modes(&[], |server| listings_share_the_entry_with_what_was_published(&server.url));
}

#[test]
fn ten_listings_fit_and_what_does_not_is_refused_and_changes_nothing() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    wang.ok(&["publish", "老王", "--description", &"长".repeat(790)]);
    try_to_post(&wang, "offer", "台灯", "20").ends(1, "too long");
    wang.ok(&["publish", "老王", "--description", "", "--tags", &"x".repeat(100)]);
    try_to_post(&wang, "offer", "台灯", "20").ends(1, "fewer tags");
    wang.ok(&["publish", "老王", "--tags", ""]);
    let ids: Vec<_> =
        (0..10).map(|number| post(&wang, "offer", &format!("{number}{}", "书".repeat(70)), "5")).collect();
    try_to_post(&wang, "offer", "台灯", "20").ends(1, "10 listings");
    wang.run(&["publish", "老王", "--description", &"长".repeat(500)]).ends(1, "too long");
    assert_eq!(each(&wang.json(&["market", "listings"]), "id"), ids);
    let entry = entry_of(&wang, &wang);
    assert_eq!(entry["description"].as_str().unwrap().lines().filter(|line| line.contains("书书…")).count(), 10);
}

#[test]
fn a_listing_posted_while_the_hub_is_down_reaches_the_directory_later() {
    let mut hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    let alice = User::on(&hub.url, "Alice");
    hub.stop();
    let posted = try_to_post(&wang, "offer", "台灯", "20");
    assert!(posted.stderr.contains("does not show it yet"), "{posted:?}");
    hub.restart();
    wang.ok(&["check"]);
    assert_eq!(titles(&alice, &[]), ["台灯"]);

    hub.stop();
    wang.run(&["market", "unlist", posted.json()["id"].as_str().unwrap()]);
    hub.restart();
    let _listener = wang.spawn(&["listen"]);
    assert!(eventually(|| titles(&alice, &[]).is_empty()));
}

#[test]
fn the_heartbeat_restores_an_entry_that_holds_only_listings() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    post(&wang, "offer", "台灯", "20");
    // The same profile as it was before the listing takes the entry down.
    let twin = User::new();
    std::fs::create_dir(twin.data_dir()).unwrap();
    for file in ["identity.json", "signing-key.json"] {
        std::fs::copy(wang.data_dir().join(file), twin.data_dir().join(file)).unwrap();
    }
    assert_eq!(twin.json(&["unpublish"])["removed"], true);
    wang.let_minutes_pass(25 * 60);
    wang.ok(&["check"]);
    assert_eq!(titles(&wang, &[]), ["台灯"]);
}

#[test]
fn the_line_shows_until_its_owner_describes_the_listing_and_nobody_else_can() {
    let hub = Hub::start();
    let [wang, alice, eve] = ["老王", "Alice", "Eve"].map(|name| User::on(&hub.url, name));
    let id = post(&wang, "offer", "山地自行车", "600");
    let line = alice.json(&["market", "search", "自行车"])[0].clone();
    assert_eq!([&line["id"], &line["priceCents"], &line["description"]], [&json!(id), &json!(60_000), &json!("")]);

    for (sender, field, value) in [(&eve, "region", json!("朝阳区")), (&wang, "priceCents", json!(1))] {
        let mut listing = line.clone();
        listing["description"] = "forged".into();
        listing[field] = value;
        send_deal_message(sender, &alice, &json!({ "action": "listing", "listing_id": id, "listing": listing }));
    }
    assert_eq!(alice.json(&["market", "search", "自行车"])[0], line);

    assert_eq!(wang.json(&["check"]), json!([]));
    assert_eq!(alice.json(&["market", "search", "周末"])[0]["description"], "九成新\n周末可看");
    assert_eq!(
        [alice.json(&["check"]), alice.json(&["requests"]), wang.json(&["requests"])],
        [(); 3].map(|()| json!([]))
    );
}

#[test]
fn searches_rank_filter_by_kind_and_suggest_a_bounty_only_after_several_failures() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    let alice = User::on(&hub.url, "Alice");
    post(&wang, "offer", "山地自行车", "600");
    post(&wang, "offer", "儿童自行车", "200");
    post(&wang, "wanted", "修自行车", "50");
    let _listener = wang.spawn(&["listen"]);
    assert_eq!(titles(&alice, &["自行车", "--kind", "offer"]), ["儿童自行车", "山地自行车"]);
    assert_eq!(titles(&alice, &["山地自行车"])[0], "山地自行车");
    assert_eq!(titles(&alice, &["--kind", "wanted"]), ["修自行车"]);
    let suggests = |words| alice.run(&["market", "search", words]).ends(0, "").stderr.contains("wanted");
    assert_eq!(["钢琴", "电钢琴", "piano", "自行车", "钢琴"].map(suggests), [false, false, true, false, false]);
}

#[test]
fn an_id_that_two_people_claim_is_never_guessed() {
    let hub = Hub::start();
    let [wang, alice, eve] = ["老王", "Alice", "Eve"].map(|name| User::on(&hub.url, name));
    let id = post(&wang, "offer", "台灯", "20");
    eve.ok(&[
        "publish",
        "老王",
        "--tags",
        "ocean-market",
        "--description",
        &format!("offer: 台灯 | 2 CNY | mail | {id}"),
    ]);
    let offer = |listing: &str| alice.run(&["--json", "market", "offer", listing, "--price", "15", "--yes"]);
    let refused = offer(&id).ends(3, "2 people");
    assert!(refused.stderr.contains(&wang.openid) && refused.stderr.contains(&eve.openid), "{refused:?}");
    assert_eq!(offer(&format!("{id}@{}", wang.openid)).ends(0, "").json()["peer"], wang.openid);
}

/// Whether the pixel is dark, in a picture of the code with six pixels to a module and a margin.
fn qr_pixels(text: &str) -> impl Fn(u32, u32) -> bool + use<> {
    let code = qrcode::QrCode::new(text).unwrap();
    move |x, y| {
        let module = |at: u32| (at as usize / 6).checked_sub(4).filter(|at| *at < code.width());
        module(x).zip(module(y)).is_some_and(|at| code[at] == qrcode::Color::Dark)
    }
}

#[test]
fn a_payment_code_is_read_from_text_or_a_picture_and_a_bad_one_changes_nothing() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    let set = |typed: &str| wang.run(&["market", "payment-code", "set", typed]);
    let kept = || -> String {
        let database = rusqlite::Connection::open(wang.data_dir().join("history.db")).unwrap();
        database.query_row("SELECT code FROM payment_code", [], |row| row.get(0)).unwrap()
    };
    let file = |name: &str| wang.home().join(name);
    let grey = |is_dark| Luma([if is_dark { 20 } else { 240 }]);
    let [photo, dark, clear] = ["wxp://photo.jpg", "wxp://dark.png", "wxp://clear.png"].map(qr_pixels);
    GrayImage::from_fn(240, 320, |x, y| grey(photo(x, y))).save(file("photo.jpg")).unwrap();
    GrayImage::from_fn(240, 240, |x, y| grey(!dark(x, y))).save(file("dark.png")).unwrap();
    GrayAlphaImage::from_fn(240, 240, |x, y| LumaA([0, 255 * u8::from(clear(x, y))])).save(file("clear.png")).unwrap();
    for name in ["photo.jpg", "dark.png", "clear.png"] {
        set(name).ends(0, "");
        assert_eq!(kept(), format!("wxp://{name}"));
    }
    set(" https://pay.example/code.png\n").ends(0, "");

    GrayImage::from_fn(480, 240, |x, y| grey(photo(x, y) || x >= 240 && dark(x - 240, y)))
        .save(file("two.png"))
        .unwrap();
    GrayImage::new(50, 50).save(file("blank.png")).unwrap();
    GrayImage::new(10_001, 1).save(file("wide.png")).unwrap();
    std::fs::write(file("cut.png"), &std::fs::read(file("dark.png")).unwrap()[..200]).unwrap();
    set("two.png").ends(1, "several QR codes");
    set("blank.png").ends(1, "no QR code");
    set("wide.png").ends(1, "10000 pixels");
    set("cut.png").ends(1, "PNG or JPEG");
    set("mistyped.PNG").ends(1, "mistyped.PNG");
    set("a\x1b[2Jb").ends(2, "one line");
    set(&"x".repeat(501)).ends(2, "501 bytes");
    assert_eq!(kept(), "https://pay.example/code.png");
}

#[test]
fn a_listing_that_the_directory_refuses_is_not_kept_or_tried_again() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    wang.ok(&["publish", "老王"]);
    std::fs::remove_file(wang.data_dir().join("signing-key.json")).unwrap();
    try_to_post(&wang, "offer", "台灯", "20").ends(1, "signing key");
    assert_eq!(wang.json(&["market", "listings"]), json!([]));
    assert!(!wang.run(&["check"]).ends(0, "").stderr.contains("signing key"));
}

#[test]
fn one_person_gets_thirty_descriptions_a_day() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    let alice = User::on(&hub.url, "Alice");
    let id = post(&wang, "offer", "台灯", "20");
    for _ in 0..31 {
        send_deal_message(&alice, &wang, &json!({ "action": "describe", "listing_id": id }));
    }
    assert_eq!(wang.json(&["check"]), json!([]));
    assert_eq!(alice.waiting_mail().len(), 30);
}

#[test]
fn what_is_ordered_leaves_the_directory_and_comes_back_if_the_order_is_cancelled() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    let alice = User::on(&hub.url, "Alice");
    let offer = alice.json(&["market", "offer", &post(&wang, "offer", "台灯", "20"), "--price", "20", "--yes"]);
    wang.ok(&["check"]);
    for (step, listed) in [("accept", 1), ("order", 0), ("cancel", 1)] {
        wang.ok(&["market", step, offer["id"].as_str().unwrap(), "--yes"]);
        assert_eq!(titles(&wang, &[]).len(), listed, "after {step}");
    }
}
