//! Cursors that this hub, as it now is, never issued.

use super::*;
use crate::commands::{each, numbered};

const FAR_AHEAD: i64 = 8_000_000_000_000_000;

#[test]
fn mail_is_numbered_above_a_strange_cursor_in_order_and_once_across_pages_and_kills() {
    let (mut site, ann, bo) = Site::with_two_agents();
    for text in numbered(5) {
        site.send(&ann, &bo.address, &text);
    }
    let own_numbers = each(&site.sync(&bo, 0).into(), "seq_id");
    let first_page = |site: &Site| data(site.get(&bo, &format!("/messages/sync?since_seq={FAR_AHEAD}&limit=2")));
    let page = first_page(&site);
    site.start();
    assert_eq!(first_page(&site), page, "a reply that was lost is repeated");
    assert_eq!(each(&page["messages"], "original_seq_id"), own_numbers[..2]);

    let mut cursor = page["messages"][1]["seq_id"].as_i64().unwrap();
    assert!(cursor > FAR_AHEAD);
    site.start();
    assert_eq!(site.fetch(&bo, &mut cursor), numbered(5)[2..]);
    site.start();
    assert_eq!(site.fetch(&bo, &mut cursor), [""; 0]);
}

#[test]
fn a_strange_cursor_deletes_nothing_and_moves_nobody_elses_numbers() {
    let (site, ann, bo) = Site::with_two_agents();
    site.send(&ann, &bo.address, "for bo");
    site.send(&bo, &ann.address, "for ann");
    let own_number = site.sync(&bo, 0)[0]["seq_id"].as_i64().unwrap();
    let anns_number = site.sync(&ann, 0)[0]["seq_id"].as_i64().unwrap();
    for cursor in [own_number + 1, anns_number, FAR_AHEAD, (1 << 53) - 2] {
        let page = site.sync(&bo, cursor);
        assert!((cursor + 1..1 << 53).contains(&page[0]["seq_id"].as_i64().unwrap()));
    }
    for cursor in ["9007199254740992", "99999999999999999999"] {
        let reply: Value = site.get(&bo, &format!("/messages/sync?since_seq={cursor}")).send().unwrap().json().unwrap();
        assert_eq!(reply["code"], 1001);
    }
    site.send(&ann, &bo.address, "later");
    let mut cursor = 0;
    assert_eq!(site.fetch(&bo, &mut cursor), ["for bo", "later"]);
    assert!(cursor < FAR_AHEAD);
}

#[test]
fn no_series_of_restores_keeps_mail_from_a_client() {
    let (mut site, ann, bo) = Site::with_two_agents();
    site.stop();
    site.edit(&format!("UPDATE hub SET last_seq = {FAR_AHEAD}"));
    site.start();
    let mut random = fastrand::Rng::with_seed(12);
    let mut backups = Vec::new();
    let mut cursor = 0;
    let mut unseen = Vec::new();
    let mut seen = Vec::new();
    for step in 0..120 {
        match random.u8(..7) {
            0 => {
                backups.push((site.back_up(), unseen.clone()));
                site.start();
            }
            1 if !backups.is_empty() => {
                let (backup, waiting) = random.choice(&backups).unwrap();
                site.put_back(backup);
                site.start();
                unseen.clone_from(waiting);
            }
            2 | 3 => {
                seen.extend(site.fetch(&bo, &mut cursor));
                assert!(unseen.iter().all(|text| seen.contains(text)), "step {step}: {unseen:?}, {seen:?}");
                unseen.clear();
            }
            _ => {
                site.send(&ann, &bo.address, &step.to_string());
                unseen.push(step.to_string());
            }
        }
    }
}

#[test]
fn a_sync_gives_the_whole_mailbox_and_each_message_says_where_it_was_sent() {
    let (site, ann, bo) = Site::with_two_agents();
    let second = data(site.get(&bo, "/agents/me"))["my_openid"].as_str().unwrap().to_owned();
    site.send(&ann, &bo.address, "one");
    site.send(&ann, &second, "two");
    let page = data(site.get(&bo, &format!("/messages/sync?to_openid={second}")));
    assert_eq!(each(&page["messages"], "to_openid"), [bo.address, second]);
}
