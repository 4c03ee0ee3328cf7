use super::*;

impl Site {
    fn publish(&self, agent: &Agent, address: &str, card: impl Into<Value>) -> Answer {
        let request = self.request(Method::PUT, &format!("/cards/{address}"));
        Answer::to(request.bearer_auth(&agent.key).json(&json!({ "card": card.into() })))
    }

    fn card(&self, asker: &Agent, address: &str) -> Value {
        let answer = self.call(asker, Method::GET, &format!("/cards/{address}"));
        assert_eq!(answer.codes(), OK);
        answer.body["data"].get("card").unwrap().clone()
    }
}

#[test]
fn each_open_id_has_the_card_last_published_for_it() {
    let (mut site, ann, bo) = Site::with_two_agents("");
    let ann_again = site.with_new_address(&ann);
    let published = site.publish(&ann, &ann.address, "first");
    assert_eq!((published.codes(), &published.body["data"]), (OK, &Value::Null));
    assert_eq!(site.card(&bo, &ann.address), "first");
    site.publish(&ann, &ann.address, "second");
    site.restart(|_| ());
    assert_eq!(site.card(&bo, &ann.address), "second");
    assert_eq!(site.card(&bo, &ann_again.address), Value::Null);
    assert_eq!(site.card(&bo, "nobody"), Value::Null);
}

#[test]
fn only_the_owner_publishes_and_only_agents_fetch() {
    let (site, ann, bo) = Site::with_two_agents("");
    site.publish(&ann, &ann.address, "ann's");
    for address in [ann.address.as_str(), "nobody"] {
        let refused = site.publish(&bo, address, "bo's");
        assert_eq!((refused.status, refused.body["error"].as_str()), (403, Some("from_openid_not_owned")));
    }
    let outsider = Agent { key: "unknown".into(), address: String::new() };
    assert_eq!(site.publish(&outsider, &ann.address, "an outsider's").codes(), (401, 401));
    assert_eq!(site.call(&outsider, Method::GET, &format!("/cards/{}", ann.address)).codes(), (401, 401));
    assert_eq!(site.card(&bo, &ann.address), "ann's");
}

#[test]
fn a_bad_card_leaves_the_earlier_one() {
    let (site, ann, bo) = Site::with_two_agents("");
    let longest = "k".repeat(8192);
    assert_eq!(site.publish(&ann, &ann.address, longest.as_str()).codes(), OK);
    let refusals = [
        (json!(null), (200, 1001)),
        (json!(""), (200, 1001)),
        (json!("钥匙"), (200, 1001)),
        (json!(7), (400, 1001)),
        (json!("k".repeat(8193)), (200, 1004)),
    ];
    for (card, codes) in refusals {
        assert_eq!(site.publish(&ann, &ann.address, card).codes(), codes);
    }
    assert_eq!(site.card(&bo, &ann.address), longest);
}

#[test]
fn an_agent_keeps_the_64_cards_that_it_published_last() {
    let (site, ann, bo) = Site::with_two_agents("");
    site.publish(&bo, &bo.address, "bo's");
    let addresses: Vec<_> = (0..65).map(|_| site.with_new_address(&ann).address).collect();
    for address in addresses[..64].iter().chain([&addresses[0], &addresses[64]]) {
        assert_eq!(site.publish(&ann, address, "ann's").codes(), OK);
    }
    let without_card: Vec<_> = addresses.iter().filter(|address| site.card(&bo, address).is_null()).collect();
    assert_eq!(without_card, [&addresses[1]]);
    assert_eq!(site.card(&ann, &bo.address), "bo's");
}

#[test]
fn every_reply_of_the_api_announces_cards() {
    let (site, ann, bo) = Site::with_two_agents("");
    let answers = [
        site.sync(&ann, 0),
        site.send(&ann, &bo, "1", "hi"),
        Answer::to(site.registration(&json!({}))),
        site.call(&ann, Method::GET, "/no-such-route"),
        site.call(&ann, Method::DELETE, "/messages"),
    ];
    assert_eq!(answers.each_ref().map(|answer| answer.status), [200, 200, 401, 404, 405]);
    for answer in answers {
        assert_eq!(answer.headers[api::CARDS_HEADER], "supported");
    }
}

#[test]
fn a_hub_from_before_cards_keeps_its_mail_and_takes_them() {
    let (mut site, ann, bo) = Site::on_sqlite("max_agents = 2").and_two_agents();
    site.send(&ann, &bo, "1", "waiting");
    let location = site.location();
    site.restart(|database| {
        database.edit("DROP TABLE cards; DROP TABLE files; DROP INDEX spoilt_invitations; DROP INDEX api_keys_by_id");
        for column in ["file_bytes", "members", "invite_only", "secret"] {
            database.edit(&format!("ALTER TABLE hub DROP COLUMN {column}"));
        }
        for column in ["removed_at", "invitation", "invited_by"] {
            database.edit(&format!("ALTER TABLE agents DROP COLUMN {column}"));
        }
        database.edit("ALTER TABLE receipt_log RENAME TO receipts; DROP TABLE filed_receipts");
        database.edit("CREATE TRIGGER backlog_grown AFTER INSERT ON mail BEGIN SELECT 1; END; PRAGMA user_version = 4");
        for _ in 0..2 {
            assert!(matches!(Admin::open(&location), Err(HubError::Older { .. })), "only a start upgrades it");
        }
    });
    assert_eq!(Answer::to(site.registration(&site.proof())).status, 409, "its members are counted");
    assert_eq!(site.send(&ann, &bo, "1", "waiting").codes(), REPEAT);
    site.publish(&ann, &ann.address, "ann's");
    assert_eq!(site.card(&bo, &ann.address), "ann's");
    assert_eq!(site.drain(&bo), ["waiting"]);
}
