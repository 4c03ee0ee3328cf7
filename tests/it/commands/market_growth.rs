//! What the market and the directory keep, and lists that are read a page at a time.

use std::fs;

use serde_json::{Value, json};

use super::each;
use super::market_deals::strangers;
use super::stored_profile::{AGENTS_FIXTURE, unpacked};
use crate::support::User;

fn count(user: &User, sql: &str) -> u32 {
    let history = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
    history.query_row(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn a_search_keeps_no_answer_and_writes_only_the_listings_that_changed() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.list_at_100("offer", "Bike");
    buyer.trade(&["search", "zeppelin"]);
    buyer.alter(
        "INSERT INTO directory_answers VALUES ('req_of_a_killed_command', 1, '{}');
         CREATE TABLE written (id);
         CREATE TRIGGER note AFTER UPDATE ON seen_listings BEGIN INSERT INTO written VALUES (new.id); END",
    );
    buyer.trade(&["search", "zeppelin"]);
    assert_eq!(count(&buyer, "SELECT count(*) FROM written"), 0);

    seller.trade(&["unlist", &lamp]);
    buyer.trade(&["search", "zeppelin"]);
    assert_eq!(count(&buyer, "SELECT count(*) FROM written"), 1);
    assert_eq!(count(&buyer, "SELECT count(*) FROM seen_listings WHERE is_listed"), 1);
    buyer.alter("UPDATE seen_listings SET seen_at = seen_at - 31 * 86400000");
    buyer.trade(&["search", "zeppelin"]);
    assert_eq!(count(&buyer, "SELECT count(*) FROM seen_listings"), 1);
    assert_eq!(count(&buyer, "SELECT count(*) FROM directory_answers"), 0);
    assert_eq!(count(&buyer, "SELECT count(*) FROM events WHERE instr(payload, 'Bike')"), 0);
}

#[test]
fn an_upgrade_counts_the_deals_and_gives_back_the_disk_that_old_answers_took() {
    let user = unpacked(AGENTS_FIXTURE);
    user.alter(
        "INSERT INTO events (kind, at, payload)
         SELECT 'directory.answered', 1, hex(randomblob(1000000)) FROM (VALUES (1), (2), (3))",
    );
    assert_eq!(user.deal_states().len(), 1);
    assert_eq!(count(&user, "SELECT sum(count) FROM deal_counts"), 1);
    assert!(fs::metadata(user.data_dir().join("history.db")).unwrap().len() < 1_000_000);
}

#[test]
fn pages_of_deals_follow_their_filters_and_the_counts_follow_the_deals() {
    let (hub, seller, buyer) = strangers();
    let other = User::on(&hub.url, "Other");
    let lamp = seller.list_at_100("offer", "Lamp");
    let bike = seller.list_at_100("offer", "Bike");
    let [first, second, third] = [(&buyer, &lamp), (&other, &lamp), (&buyer, &bike)].map(|(who, on)| who.bid(on, "50"));
    seller.ok(&["check"]);
    seller.trade(&["decline", &first]);
    seller.run(&["market", "show", "dl_"]).ends(1, &second);

    let token = seller.token(&[]);
    let served = seller.serve();
    let mut client = served.connect(&token);
    let mut page = |params: Value| {
        let page = client.call("market.deals", params);
        json!([each(&page["items"], "id"), page["total"], page["nextOffset"]])
    };
    assert_eq!(page(json!({ "limit": 2 })), json!([[first, third], 3, 2]));
    assert_eq!(page(json!({ "limit": 2, "offset": 2 })), json!([[second], 3, null]));
    assert_eq!(page(json!({ "state": "negotiating", "limit": 1 })), json!([[third], 2, 1]));
    assert_eq!(page(json!({ "with": buyer.openid, "state": "failed" })), json!([[first], 1, null]));
    assert_eq!(page(json!({ "offset": 9 })), json!([[], 3, null]));

    let wrong = "SELECT count(*) FROM deal_counts c
                 WHERE count != (SELECT count(*) FROM deals WHERE listing_id = c.listing_id AND state = c.state)";
    assert_eq!([count(&seller, wrong), count(&seller, "SELECT sum(count) FROM deal_counts")], [0, 3]);
}
