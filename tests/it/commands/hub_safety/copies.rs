//! Two live copies of one profile.

use std::io::Write;
use std::net::TcpStream;

use super::*;
use crate::support::term::eventually;

impl Site {
    #[track_caller]
    fn copies(&self, agent: &Agent, query: &str) -> u8 {
        let reply = self.get(agent, &format!("/messages/sync?{query}")).send().unwrap();
        reply.headers()["OceanBus-Copies"].to_str().unwrap().parse().unwrap()
    }
}

#[test]
fn copies_that_take_turns_are_told_and_a_replacement_is_not() {
    let (site, ann, _) = Site::with_two_agents();
    assert_eq!(site.copies(&ann, ""), 1);
    for (turns, told) in [("ABBB", "1111"), ("ABAB", "1122"), ("ABAAA", "11211"), ("ABCD", "1111")] {
        let agent = site.agent();
        let answers = turns.chars().map(|copy| site.copies(&agent, &format!("copy={copy}")).to_string());
        assert_eq!(answers.collect::<String>(), told, "{turns}");
    }
}

#[test]
fn only_a_well_formed_id_of_the_same_agent_is_a_copy() {
    let (site, ann, bo) = Site::with_two_agents();
    site.copies(&ann, "copy=A");
    site.copies(&bo, "copy=B");
    for other in ["", "copy", "copy=", "copy=a+b", "copy=%ff", "copy=é", "copy=!&copy=?", &format!("copy={:065}", 0)] {
        assert_eq!([site.copies(&ann, other), site.copies(&ann, "copy=A")], [1, 1], "{other}");
    }
    site.copies(&ann, &format!("copy=aZ_-{:060}", 0));
    assert_eq!(site.copies(&ann, "copy=A"), 2);
}

#[test]
fn a_held_sync_counts_until_its_connection_is_gone() {
    let (site, ann, _) = Site::with_two_agents();
    let mut connections = Vec::new();
    let head =
        format!("GET /api/l0/messages/sync?wait=30&copy=A HTTP/1.1\r\nAuthorization: Bearer {}\r\n\r\n", ann.key);
    // Each is a first sync, which only a held one can make say 2.
    let mut newcomers = (0..).map(|number| site.copies(&ann, &format!("copy={number}")));
    assert!(eventually(|| {
        connections.push(TcpStream::connect(site.url.split('/').nth(2).unwrap()).unwrap());
        connections.last().unwrap().write_all(head.as_bytes()).unwrap();
        newcomers.next() == Some(2)
    }));
    drop(connections);
    assert!(eventually(|| newcomers.next() == Some(1)));
}

#[test]
fn two_copies_that_wait_for_mail_both_learn_before_their_waits_are_over() {
    let (mut site, ann, _) = Site::with_two_agents();
    // Gives up on a sync that is held for all of its 30 seconds.
    site.http = Client::builder().no_proxy().timeout(std::time::Duration::from_secs(25)).build().unwrap();
    std::thread::scope(|scope| {
        for query in ["wait=30&copy=A", "wait=30&copy=B"] {
            let site = &site;
            let ann = &ann;
            scope.spawn(move || assert!((0..3).any(|_| site.copies(ann, query) == 2)));
        }
    });
}
