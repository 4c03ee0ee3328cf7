use super::*;

/// Sends long messages until one is refused. Returns how many were accepted, and the refusal.
fn flood(site: &Site, from: &Agent, to: &Agent) -> (usize, Answer) {
    let long = "x".repeat(100_000);
    let answers = (0..50).map(|id| site.send(from, to, &id.to_string(), &long));
    answers.enumerate().find(|(_, answer)| answer.codes() != OK).unwrap()
}

#[test]
fn a_sender_over_its_rate_is_told_how_long_to_wait() {
    let (site, ann, bo) = Site::with_two_agents("messages_per_minute = 2");
    let (accepted, refused) = flood(&site, &ann, &bo);
    assert_eq!((accepted, refused.codes()), (2, LIMITED));
    assert!((1..=30).contains(&refused.headers["Retry-After"].to_str().unwrap().parse::<u32>().unwrap()));
    assert_eq!(site.send(&bo, &ann, "1", "hi").codes(), OK);
}

#[test]
fn a_flood_stops_only_its_sender_and_only_until_it_is_fetched() {
    let (site, ann, bo) = Site::with_two_agents("unfetched_mib_per_sender = 1");
    let (accepted, refused) = flood(&site, &ann, &bo);
    assert_eq!((accepted, refused.codes()), (10, LIMITED));
    assert_eq!(site.send(&site.agent(), &bo, "1", &"y".repeat(100_000)).codes(), OK);
    assert_eq!(site.drain(&bo).len(), 11);
    assert_eq!(site.send(&ann, &bo, "10", &"x".repeat(100_000)).codes(), OK);
}

#[test]
fn a_full_database_refuses_mail_loses_none_and_recovers() {
    let (mut site, ann, bo) = Site::with_two_agents("max_database_mib = 1");
    let (accepted, refused) = flood(&site, &ann, &bo);
    assert_eq!(refused.status, 503);
    assert!(accepted > 0);
    site.restart(|_| ());
    assert_eq!(site.drain(&bo).len(), accepted);
    assert_eq!(site.send(&ann, &bo, &accepted.to_string(), &"x".repeat(100_000)).codes(), OK);
}

#[test]
fn registrations_are_counted_by_the_address_that_the_proxy_reports() {
    for (header, expected) in [("client_ip_header = 'X-Forwarded-For'", [200, 429, 200]), ("", [200, 429, 429])] {
        let site = Site::new(&format!("registrations_per_day = 1\n{header}"));
        let attempts = ["192.0.2.1", "192.0.2.9, 192.0.2.1:4000", "192.0.2.2"].map(|client| (client, site.proof()));
        let register = |(client, proof)| Answer::to(site.registration(&proof).header("X-Forwarded-For", client)).status;
        assert_eq!(attempts.map(register), expected);
    }
}

#[test]
fn what_an_agent_can_pile_up_is_bounded() {
    let (site, ann, bo) = Site::with_two_agents(
        "keys_per_agent = 2\nopenids_per_agent = 2\nblocks_per_agent = 1\nmessage_ids_per_sender = 2\nmax_agents = 2",
    );
    assert_eq!([(); 2].map(|()| site.post(&ann, "/agents/me/keys", "").status), [200, 409]);
    assert_eq!(site.with_new_address(&ann).address, ann.address);
    assert_eq!(["1", "2", "3", "2", "1"].map(|id| site.send(&ann, &bo, id, "hi").status), [200, 200, 200, 201, 200]);
    let block = |address: &str| site.post(&ann, "/messages/block", json!({ "from_openid": address })).status;
    assert_eq!([&bo.address, &bo.address, site.hub().yellow_pages().as_str()].map(block), [200, 200, 409]);
    assert_eq!(Answer::to(site.registration(&site.proof())).status, 409);
}

#[test]
fn requests_in_flight_are_bounded_and_hanging_up_frees_them() {
    use std::io::Write;
    let (mut site, ann, bo) = Site::with_two_agents("requests_per_agent = 2");
    site.hubs.truncate(1);
    let head = format!("GET /api/l0/messages/sync?wait=30 HTTP/1.1\r\nAuthorization: Bearer {}\r\n\r\n", ann.key);
    let mut waiting = Vec::new();
    eventually(|| {
        waiting.push(std::net::TcpStream::connect(site.hub().address()).unwrap());
        waiting.last().unwrap().write_all(head.as_bytes()).unwrap();
        site.sync(&ann, 0).codes() == LIMITED
    });
    assert_eq!(site.sync(&bo, 0).codes(), OK);
    drop(waiting);
    eventually(|| site.sync(&ann, 0).codes() == OK);
}

#[test]
fn a_flooder_gets_only_a_bounded_place_ahead_of_others_in_a_mailbox() {
    let (mut site, flooder, victim) = Site::with_two_agents("unfetched_mib_per_pair = 1");
    let friend = site.agent();
    let (accepted, refused) = flood(&site, &flooder, &victim);
    assert_eq!((accepted, refused.status), (10, 503));
    site.restart(|_| ());
    let long = "x".repeat(100_000);
    assert_eq!(site.send(&site.with_new_address(&flooder), &site.with_new_address(&victim), "a", &long).status, 503);
    assert_eq!(site.send(&flooder, &friend, "b", &long).codes(), OK);
    assert_eq!(site.send(&friend, &victim, "1", "hi").codes(), OK);
    assert_eq!(site.sync(&victim, 0).contents().last(), Some(&"hi"));
    site.drain(&victim);
    assert_eq!(site.send(&flooder, &victim, "c", &long).codes(), OK);
}

#[test]
fn a_flooder_with_many_agents_leaves_room_for_everyone_else() {
    let (site, ann, bo) = Site::with_two_agents("max_database_mib = 4\nunfetched_mib_per_sender = 1");
    // Their allowances come to twice the database.
    for flooder in [(); 8].map(|()| site.agent()) {
        assert_eq!(flood(&site, &flooder, &flooder).1.codes(), LIMITED);
    }
    assert_eq!(site.send(&ann, &bo, "1", &"y".repeat(100_000)).codes(), OK);
    assert_eq!(site.send(&site.agent(), &bo, "1", "hi").codes(), OK);
    assert_eq!(site.drain(&bo).len(), 2);
}

#[test]
fn others_are_served_while_a_flooder_sends_on_many_connections() {
    use std::sync::atomic::AtomicBool;
    let (site, ann, bo) = Site::with_two_agents("unfetched_mib_per_pair = 1\nrequests_per_agent = 4");
    let flooder = site.agent();
    let tried = AtomicUsize::new(0);
    let done = AtomicBool::new(false);
    let answers: Vec<_> = std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                while !done.load(SeqCst) && tried.load(SeqCst) < 5_000 {
                    site.send(&flooder, &bo, &tried.fetch_add(1, SeqCst).to_string(), &"x".repeat(20_000));
                }
            });
        }
        eventually(|| tried.load(SeqCst) > 20);
        let answers = (0..20).map(|id| site.send(&ann, &bo, &id.to_string(), "hi").codes()).collect();
        done.store(true, SeqCst);
        answers
    });
    assert_eq!(answers, [OK; 20]);
    let (theirs, flood): (Vec<_>, Vec<_>) = site.drain(&bo).into_iter().partition(|content| content == "hi");
    assert!(theirs.len() == 20 && flood.concat().len() <= 1 << 20);
}
