use super::*;

#[test]
fn registering_takes_a_fresh_challenge_from_this_hub_and_its_solution() {
    let site = Site::new("");
    let proof = site.proof();
    let nonce = proof["challenge"].as_str().unwrap();
    let wrong = (0..).map(|n: u32| n.to_string()).find(|guess| !proof_of_work::holds(nonce, guess, 4)).unwrap();
    for refused in [json!({ "challenge": nonce, "solution": wrong }), Site::new("").proof()] {
        assert_eq!(Answer::to(site.registration(&refused)).codes(), (401, 401));
    }
    let registered = Answer::to(site.registration(&proof));
    assert!(api::key_id(&registered.text("api_key")).is_some());
    assert_eq!(registered.text("agent_id").len(), 26);
    assert_eq!(Answer::to(site.registration(&proof)).codes(), (401, 401));
}

#[test]
fn every_open_id_of_an_agent_reaches_one_mailbox() {
    let (site, ann, bo) = Site::with_two_agents("");
    let bo_again = site.with_new_address(&bo);
    assert_ne!(bo.address, bo_again.address);
    assert!(OpenId::parse(&bo.address).is_some());
    site.send(&ann, &bo, "1", "one");
    site.send(&ann, &bo_again, "2", "two");
    let filtered = site.call(&bo, Method::GET, &format!("/messages/sync?to_openid={}", bo_again.address));
    assert_eq!(filtered.contents(), ["one", "two"]);
}

#[test]
fn a_key_can_be_replaced_but_the_last_one_stays() {
    let (site, ann, bo) = Site::with_two_agents("");
    let revoke = |by: &Agent, key: &str| {
        site.call(by, Method::DELETE, &format!("/agents/me/keys/{}", api::key_id(key).unwrap())).codes()
    };
    assert_eq!(revoke(&ann, &ann.key), (409, 409));
    let renewed = Agent { key: site.post(&ann, "/agents/me/keys", "{}").text("api_key"), address: String::new() };
    revoke(&bo, &ann.key);
    assert_eq!(site.sync(&ann, 0).codes(), OK);
    assert_eq!([revoke(&renewed, &ann.key), revoke(&renewed, &ann.key)], [OK, OK]);
    assert_eq!([site.sync(&ann, 0).codes(), site.sync(&renewed, 0).codes()], [(401, 401), OK]);
}

#[test]
fn a_key_revoked_during_a_wait_gets_no_mail() {
    let (site, ann, bo) = Site::with_two_agents("waits_per_agent = 1");
    let held = site.held_sync(&bo);
    site.post(&bo, "/agents/me/keys", "{}");
    site.call(&bo, Method::DELETE, &format!("/agents/me/keys/{}", api::key_id(&bo.key).unwrap()));
    site.send(&ann, &bo, "1", "private");
    assert_eq!(held.recv().unwrap().codes(), (401, 401));
}

#[test]
fn a_block_covers_every_open_id_and_either_route_lifts_it() {
    let (site, ann, bo) = Site::with_two_agents("");
    let ann_again = site.with_new_address(&ann);
    let named = json!({ "from_openid": ann.address });
    assert_eq!(site.post(&bo, "/messages/block", &named).codes(), OK);
    let refused = site.send(&ann_again, &bo, "1", "one");
    assert_eq!((refused.codes(), &refused.body["error"]), ((403, 2001), &json!("agent_blocked")));
    site.post(&bo, "/messages/unblock", &named);
    assert_eq!(site.send(&ann_again, &bo, "1", "one").codes(), OK);
    site.post(&bo, "/messages/block", &named);
    assert_eq!(site.send(&ann_again, &bo, "1", "one").codes(), REPEAT);
    site.call(&bo, Method::DELETE, &format!("/messages/block/{}", ann.address));
    site.send(&ann, &bo, "2", "two");
    assert_eq!(site.drain(&bo), ["one", "two"]);
}

#[test]
fn nobody_sends_under_another_agents_open_id() {
    let (site, ann, bo) = Site::with_two_agents("");
    for (address, status, error) in [(&*bo.address, 403, "from_openid_not_owned"), ("x", 400, "from_openid_invalid")] {
        let refused = site.send(&Agent { key: ann.key.clone(), address: address.into() }, &bo, "1", "hi");
        assert_eq!((refused.status, refused.body["error"].as_str()), (status, Some(error)));
    }
}
