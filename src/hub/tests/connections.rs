//! A connection whose request has waited, and so was parked, goes on as if it had not been.

use std::io::{Read, Write};
use std::net::TcpStream;

use super::*;

fn sync(agent: &Agent, version: &str, headers: &str) -> String {
    format!("GET /api/l0/messages/sync?wait=1 {version}\r\nAuthorization: Bearer {}\r\n{headers}\r\n", agent.key)
}

/// All that the hub answers until it closes the connection.
fn talk(site: &Site, requests: &[String]) -> String {
    let mut connection = TcpStream::connect(site.hub().address()).unwrap();
    connection.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    for request in requests {
        connection.write_all(request.as_bytes()).unwrap();
        // So that the next one meets a parked connection. The answers are the same if it does not.
        std::thread::sleep(Duration::from_millis(100));
    }
    let mut answers = String::new();
    connection.read_to_string(&mut answers).unwrap();
    answers
}

#[test]
fn requests_sent_behind_a_waiting_one_are_answered_in_turn() {
    let (site, ann, _) = Site::with_two_agents("");
    let waiting = sync(&ann, "HTTP/1.1", "");
    let last = "GET /nothing HTTP/1.1\r\nConnection: close\r\n\r\n".to_owned();
    for requests in [vec![format!("{waiting}{waiting}{last}")], vec![waiting.clone(), waiting.clone(), last.clone()]] {
        let answers = talk(&site, &requests);
        let statuses: Vec<_> = answers.split("HTTP/1.1 ").skip(1).filter_map(|answer| answer.get(..3)).collect();
        assert_eq!(statuses, ["200", "200", "404"]);
        assert_eq!(answers.matches(r#""messages":[]"#).count(), 2);
    }
}

#[test]
fn a_client_that_asked_to_close_is_closed_on_after_its_wait() {
    let (site, ann, _) = Site::with_two_agents("");
    for (version, headers) in [("HTTP/1.0", ""), ("HTTP/1.1", "Connection: close\r\n")] {
        let answer = talk(&site, &[sync(&ann, version, headers)]);
        assert!(answer.starts_with(&format!("{version} 200")) && answer.contains("oceanbus-wait"), "{answer}");
    }
}

#[test]
fn two_copies_that_never_meet_on_one_hub_learn_of_each_other() {
    let (site, ann, _) = Site::with_two_agents("");
    let sync_as = |copy: &str, hub: &Hub| {
        let request = site.request_to(hub, Method::GET, &format!("/messages/sync?copy={copy}"));
        Answer::to(request.bearer_auth(&ann.key)).headers[api::COPIES_HEADER] == "2"
    };
    assert!(!sync_as("laptop", site.hub()));
    eventually(|| sync_as("desktop", site.hubs.last().unwrap()) & sync_as("laptop", site.hub()));
}

#[test]
fn waiting_clients_hold_no_connection_to_the_database() {
    let (mut site, ann, bo) = Site::with_two_agents("database_connections = 1\nwaits_per_agent = 1");
    site.hubs.truncate(1);
    let held = [&ann, &bo].map(|agent| site.held_sync(agent));
    site.send(&ann, &bo, "1", "to Bo");
    site.send(&bo, &ann, "1", "to Ann");
    assert_eq!(held.map(|answers| answers.recv().unwrap().contents().concat()), ["to Ann", "to Bo"]);
}
