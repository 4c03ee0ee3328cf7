use super::*;

#[test]
fn a_message_stays_until_its_number_comes_back() {
    let (site, ann, bo) = Site::with_two_agents("");
    assert_eq!(site.send(&ann, &bo, "1", "你好\0😀").codes(), OK);
    let page = site.sync(&bo, 0);
    let message = &page.messages()[0];
    assert_eq!([&message["from_openid"], &message["to_openid"]], [&json!(ann.address), &json!(bo.address)]);
    assert!(chrono::DateTime::parse_from_rfc3339(message["created_at"].as_str().unwrap()).is_ok());
    assert_eq!(site.sync(&bo, 0).contents(), ["你好\0😀"]);
    assert!(site.sync(&bo, page.cursor()).messages().is_empty());
    assert!(site.sync(&bo, 0).messages().is_empty());
}

#[test]
fn a_repeat_is_recognised_after_its_mail_is_gone() {
    let (mut site, ann, bo) = Site::with_two_agents("");
    site.send(&ann, &bo, "1", "once");
    assert_eq!(site.drain(&bo), ["once"]);
    site.restart(|_| ());
    assert_eq!(site.send(&ann, &bo, "1", "once").codes(), REPEAT);
    assert!(site.drain(&bo).is_empty());
}

#[test]
fn a_repeat_is_recognised_after_its_receipt_has_been_filed() {
    let (mut site, ann, bo) = Site::on_sqlite("").and_two_agents();
    site.send(&ann, &bo, "1", "filed");
    // As if a great many had followed.
    site.restart(|database| database.edit("UPDATE receipt_log SET rowid = 1000000"));
    assert_eq!(site.send(&ann, &bo, "2", "not filed yet").codes(), OK);
    for _ in 0..2 {
        assert_eq!(["1", "2"].map(|id| site.send(&ann, &bo, id, "again").codes()), [REPEAT; 2]);
        site.restart(|_| ());
    }
    let database = rusqlite::Connection::open(site.folder.path().join("hub.db")).unwrap();
    assert_eq!(database.query_row("SELECT count(*) FROM filed_receipts", [], |row| row.get(0)), Ok(1));
}

#[test]
fn an_empty_sender_address_means_one_that_takes_replies() {
    let (site, ann, bo) = Site::with_two_agents("");
    site.send(&Agent { key: ann.key.clone(), address: String::new() }, &bo, "1", "hello");
    let address = site.sync(&bo, 0).messages()[0]["from_openid"].as_str().unwrap().to_owned();
    site.send(&bo, &Agent { key: String::new(), address }, "1", "hello back");
    assert_eq!(site.drain(&ann), ["hello back"]);
}

#[test]
fn a_cursor_from_elsewhere_neither_skips_nor_deletes() {
    let (site, ann, bo) = Site::with_two_agents("");
    site.send(&ann, &bo, "1", "for bo");
    site.send(&bo, &ann, "1", "for ann");
    assert_eq!(site.sync(&bo, site.sync(&ann, 0).cursor()).contents(), ["for bo"]);
    for _ in 0..2 {
        assert_eq!(site.sync(&bo, 1 << 52).contents(), ["for bo"]);
    }
}

#[test]
fn a_cursor_still_counts_after_a_restart() {
    let (mut site, ann, bo) = Site::with_two_agents("");
    site.send(&ann, &bo, "1", "one");
    let cursor = site.sync(&bo, 0).cursor();
    site.send(&ann, &bo, "2", "two");
    site.restart(|_| ());
    assert_eq!(site.sync(&bo, cursor).contents(), ["two"]);
}

#[test]
fn a_page_is_bounded_by_count_and_by_bytes() {
    let (site, ann, bo) = Site::with_two_agents("");
    let long = "海".repeat(api::MAX_CONTENT);
    for id in ["1", "2", "3"] {
        site.send(&ann, &bo, id, &long);
    }
    let shape = |page: &Answer| (page.messages().len(), page.body["data"]["has_more"].as_bool().unwrap());
    assert_eq!(shape(&site.call(&bo, Method::GET, "/messages/sync?limit=1")), (1, true));
    let page = site.sync(&bo, 0);
    assert_eq!([shape(&page), shape(&site.sync(&bo, page.cursor()))], [(2, true), (1, false)]);
}

#[test]
fn mail_ends_a_wait_and_every_sync_reply_offers_waiting() {
    let (site, ann, bo) = Site::with_two_agents("waits_per_agent = 1");
    let held = site.held_sync(&bo);
    site.send(&ann, &bo, "1", "wake up");
    let woken = held.recv().unwrap();
    assert_eq!(woken.contents(), ["wake up"]);
    let timed_out = site.call(&ann, Method::GET, "/messages/sync?wait=1");
    assert!(timed_out.messages().is_empty());
    for answer in [woken, timed_out, site.sync(&ann, 0), Answer::to(site.request(Method::GET, "/messages/sync"))] {
        assert_eq!(answer.headers["OceanBus-Wait"], "supported");
    }
}

#[test]
fn concurrent_senders_and_their_retries_arrive_once_and_in_order() {
    let (site, _, bo) = Site::with_two_agents("");
    let numbered = |sender| (0..25).map(move |number| format!("{sender}:{number}"));
    std::thread::scope(|scope| {
        for sender in 0..4 {
            let bo = &bo;
            let agent = std::sync::Arc::new(site.agent());
            let site = &site;
            for agent in [agent.clone(), agent] {
                scope.spawn(move || {
                    for text in numbered(sender) {
                        drop(site.send(&agent, bo, &text, &text));
                    }
                });
            }
        }
    });
    let mut received = site.drain(&bo);
    received.sort_by_key(|text| text.chars().next());
    assert_eq!(received, (0..4).flat_map(numbered).collect::<Vec<_>>());
}

#[test]
fn half_a_surrogate_pair_is_delivered_as_a_replacement() {
    let (site, ann, bo) = Site::with_two_agents("");
    let body = format!(r#"{{"to_openid":"{}","client_msg_id":"1","content":"cut \ud83d"}}"#, bo.address);
    site.post(&ann, "/messages", body);
    assert_eq!(site.drain(&bo), ["cut \u{fffd}"]);
}

#[test]
fn every_mistake_is_answered_with_an_envelope() {
    let (site, ann, bo) = Site::with_two_agents("");
    let nobody = Agent { key: "sk_live_0_0".into(), address: "nobody".into() };
    let cases = [
        (site.call(&ann, Method::GET, "/nothing"), (404, 404)),
        (site.call(&ann, Method::PUT, "/messages"), (405, 405)),
        (site.call(&ann, Method::PUT, "/messages/sync"), (405, 405)),
        (site.call(&ann, Method::DELETE, "/messages/block/%ff"), (400, 1001)),
        (site.call(&ann, Method::GET, "/messages/sync?wait=1&wait=2"), (400, 1001)),
        (site.sync(&ann, -1), (200, 1001)),
        (site.post(&ann, "/messages", "{"), (400, 1001)),
        (site.post(&ann, "/messages", "[]"), (400, 1001)),
        (site.post(&ann, "/messages", format!(r#"{{"client_msg_id":{}"#, "[".repeat(100_000))), (400, 1001)),
        (site.post(&ann, "/messages", "{}"), (200, 1001)),
        (site.post(&ann, "/messages", " ".repeat(4_000_000)), (413, 1004)),
        (site.post(&nobody, "/messages", " ".repeat(4_000_000)), (401, 401)),
        (site.post(&ann, "/messages/block", r#"{"from_openid":"nobody"}"#), (200, 1002)),
        (site.send(&ann, &nobody, "1", "hi"), (200, 1002)),
        (site.post(&ann, "/messages/block", json!({ "from_openid": format!("{}\0", bo.address) })), (200, 1002)),
        (site.send(&ann, &bo, &"i".repeat(257), "hi"), (200, 1003)),
        (site.send(&ann, &bo, "1", &"😀".repeat(api::MAX_CONTENT / 2 + 1)), (200, 1004)),
    ];
    for (answer, expected) in cases {
        assert_eq!(answer.codes(), expected, "{}", answer.body);
    }
    assert_eq!(site.send(&ann, &bo, "1", &"\u{1}".repeat(api::MAX_CONTENT)).codes(), OK);
}
