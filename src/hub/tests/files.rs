use std::io::Write;
use std::net::TcpStream;

use super::*;

const MIB: usize = 1 << 20;

fn id(number: u8) -> String {
    format!("{number:064x}")
}

impl Site {
    fn reserve(&self, agent: &Agent, id: &str, size: usize) -> Answer {
        self.post(agent, &format!("/files/{id}"), json!({ "size": size }))
    }

    fn put(&self, agent: &Agent, id: &str, offset: usize, bytes: &[u8]) -> Answer {
        let request = self.request(Method::PUT, &format!("/files/{id}?offset={offset}"));
        Answer::to(request.bearer_auth(&agent.key).body(bytes.to_vec()))
    }

    /// Sends the first `sent` of `size` bytes, and leaves the request open.
    fn begin_upload(&self, agent: &Agent, id: &str, size: usize, sent: usize) -> TcpStream {
        self.reserve(agent, id, size);
        let mut connection = TcpStream::connect(self.hub().address()).unwrap();
        let head = format!("PUT /api/l0/files/{id} HTTP/1.1\r\nAuthorization: Bearer {}\r\n", agent.key);
        write!(connection, "{head}Content-Length: {size}\r\n\r\n{}", "x".repeat(sent)).unwrap();
        eventually(|| self.has_bytes(id));
        connection
    }

    pub(super) fn store(&self, agent: &Agent, id: &str, bytes: &[u8]) {
        assert_eq!(self.reserve(agent, id, bytes.len()).codes(), OK);
        assert_eq!(self.put(agent, id, 0, bytes).received(), bytes.len());
    }

    pub(super) fn get(&self, agent: &Agent, id: &str, range: &str) -> (u16, Vec<u8>) {
        let request = self.request(Method::GET, &format!("/files/{id}")).bearer_auth(&agent.key);
        let response = request.header("Range", range).send().unwrap();
        (response.status().as_u16(), response.bytes().unwrap().to_vec())
    }

    fn has_bytes(&self, id: &str) -> bool {
        self.database.has_file(id)
    }
}

impl Answer {
    fn received(&self) -> usize {
        self.body["data"]["received"].as_u64().unwrap_or_else(|| panic!("{}", self.body)) as usize
    }

    fn refusal(&self) -> (u16, &str) {
        (self.status, self.body["error"].as_str().unwrap_or_default())
    }
}

fn noise(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(7).fill(&mut bytes);
    bytes
}

#[test]
fn a_file_goes_up_in_parts_across_a_restart_and_comes_down_in_ranges() {
    let (mut site, ann, bo) = Site::with_two_agents("");
    let bytes = noise(3 * MIB + 5);
    let reserved = site.reserve(&ann, &id(1), bytes.len());
    assert_eq!((reserved.received(), reserved.headers["oceanbus-files"].as_bytes()), (0, &b"supported"[..]));
    assert_eq!(site.put(&ann, &id(1), 0, &bytes[..MIB]).received(), MIB);
    assert_eq!(site.get(&bo, &id(1), "").0, 404, "it is not whole yet");
    site.restart(|_| ());
    assert_eq!(site.reserve(&ann, &id(1), bytes.len()).received(), MIB);
    let past_the_end = site.put(&ann, &id(1), MIB + 1, b"x");
    assert_eq!((past_the_end.refusal(), past_the_end.received()), ((409, "wrong_offset"), MIB));
    assert_eq!(site.put(&ann, &id(1), MIB, &bytes).status, 413);
    assert_eq!(site.put(&ann, &id(1), 100, &bytes[100..]).received(), bytes.len());
    assert_eq!(site.put(&ann, &id(1), 0, b"changed").refusal(), (409, "wrong_offset"));

    assert!(site.get(&bo, &id(1), "") == (200, bytes.clone()));
    assert!(site.get(&bo, &id(1), "bytes=7-") == (206, bytes[7..].to_vec()));
    assert_eq!(site.get(&bo, &id(1), "bytes=2-4"), (206, bytes[2..5].to_vec()));
    assert_eq!(site.get(&bo, &id(1), &format!("bytes={}-", bytes.len())).0, 416);
}

#[test]
fn what_arrived_before_a_connection_broke_is_kept() {
    let (site, ann, _) = Site::with_two_agents("");
    let connection = site.begin_upload(&ann, &id(1), 2 * MIB, MIB + 300);
    drop(connection);
    eventually(|| site.reserve(&ann, &id(1), 2 * MIB).received() == MIB + 300);
}

#[test]
fn a_stop_keeps_what_an_upload_has_brought() {
    let (mut site, ann, _) = Site::with_two_agents("");
    let _connection = site.begin_upload(&ann, &id(1), 2 * MIB, MIB);
    site.hubs.remove(0).stop_gracefully();
    site.restart(|_| ());
    assert!(site.reserve(&ann, &id(1), 2 * MIB).received() > 0);
}

#[test]
fn deleting_a_file_ends_its_upload_which_leaves_a_later_reservation_alone() {
    let (site, ann, _) = Site::with_two_agents("");
    let mut connection = site.begin_upload(&ann, &id(1), 2 * MIB, MIB);
    assert_eq!(site.call(&ann, Method::DELETE, &format!("/files/{}", id(1))).codes(), OK);
    site.reserve(&ann, &id(1), 1000);
    write!(connection, "{}", "x".repeat(MIB)).unwrap();
    let mut status = [0; 12];
    std::io::Read::read_exact(&mut connection, &mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 404");
    assert_eq!(site.put(&ann, &id(1), 0, b"new").received(), 3);
}

#[test]
fn an_upload_that_adds_nothing_does_not_put_off_the_expiry() {
    let (mut site, ann, _) = Site::with_two_agents("");
    site.reserve(&ann, &id(1), 10);
    site.put(&ann, &id(1), 0, b"half");
    let age = |site: &mut Site| {
        site.restart(|database| database.edit("UPDATE files SET stored_at = stored_at - 15 * 3600000"));
    };
    age(&mut site);
    assert_eq!(site.put(&ann, &id(1), 4, b"").received(), 4);
    age(&mut site);
    eventually(|| !site.has_bytes(&id(1)));
}

#[test]
fn only_the_owner_changes_a_file_and_only_agents_with_its_id_fetch_it() {
    let (site, ann, bo) = Site::with_two_agents("");
    site.store(&ann, &id(1), b"secret");
    let path = format!("/files/{}", id(1));
    for refused in [site.reserve(&bo, &id(1), 6), site.put(&bo, &id(1), 0, b"x"), site.call(&bo, Method::DELETE, &path)]
    {
        assert_eq!(refused.refusal(), (403, "file_not_owned"));
    }
    let outsider = Agent { key: "unknown".into(), address: String::new() };
    assert_eq!(site.get(&outsider, &id(1), "").0, 401);
    assert_eq!(site.put(&outsider, &id(1), 0, b"x").status, 401);
    assert_eq!(site.get(&bo, &id(2), "").0, 404);
    for bad in ["1", "..%2Fhub.db", &"G".repeat(64)] {
        assert_eq!(site.get(&bo, bad, "").0, 400);
        assert_eq!(site.reserve(&bo, bad, 1).status, 400);
    }
    assert_eq!(site.get(&bo, &id(1), ""), (200, b"secret".to_vec()));
    for _ in 0..2 {
        assert_eq!(site.call(&ann, Method::DELETE, &path).codes(), OK);
    }
    assert_eq!((site.get(&bo, &id(1), "").0, site.has_bytes(&id(1))), (404, false));
}

#[test]
fn quotas_refuse_before_any_byte_and_a_deletion_makes_room() {
    let (site, ann, bo) = Site::with_two_agents("file_mib_per_agent = 2\nmax_files_mib = 3\nfiles_per_agent = 2");
    assert_eq!(site.reserve(&ann, &id(1), 3 << 30).codes(), (413, 1004));
    assert_eq!(site.reserve(&ann, &id(1), 0).codes(), (200, 1001));
    assert_eq!(site.reserve(&ann, &id(1), 2 * MIB).codes(), OK);
    assert_eq!(site.reserve(&ann, &id(1), MIB).codes(), (200, 1001), "its size is settled");
    assert_eq!(site.reserve(&ann, &id(2), 1).refusal(), (409, "file_quota"));
    assert_eq!(site.reserve(&bo, &id(3), MIB + 1).refusal(), (507, "no_room"));
    site.call(&ann, Method::DELETE, &format!("/files/{}", id(1)));
    assert_eq!(site.reserve(&bo, &id(3), MIB + 1).codes(), OK);
    assert_eq!(site.reserve(&bo, &id(4), 1).codes(), OK);
    assert_eq!(site.reserve(&bo, &id(5), 1).refusal(), (409, "file_quota"));
}

#[test]
fn old_abandoned_and_unknown_files_are_removed() {
    let (mut site, ann, bo) = Site::with_two_agents("");
    for number in 1..=3 {
        site.store(&ann, &id(number), b"bytes");
    }
    site.reserve(&ann, &id(4), 10);
    site.put(&ann, &id(4), 0, b"half");
    site.restart(|database| {
        for (number, days) in [(1, 31_i64), (2, 29), (4, 2)] {
            let age = days * 86_400_000;
            database.edit(&format!("UPDATE files SET stored_at = stored_at - {age} WHERE id = '{}'", id(number)));
        }
        database.edit(&format!("DELETE FROM files WHERE id = '{}'", id(3)));
    });
    eventually(|| [1, 3, 4].iter().all(|number| !site.has_bytes(&id(*number))));
    assert_eq!(site.get(&bo, &id(1), "").0, 404);
    assert_eq!(site.get(&bo, &id(2), ""), (200, b"bytes".to_vec()));
}

#[test]
fn a_file_whose_bytes_are_lost_is_missing_and_can_be_uploaded_again() {
    let (site, ann, bo) = Site::with_two_agents("");
    site.store(&ann, &id(1), b"bytes");
    site.database.lose_file(&id(1));
    assert_eq!(site.get(&bo, &id(1), "").0, 404);
    site.store(&ann, &id(1), b"bytes");
    assert_eq!(site.get(&bo, &id(1), ""), (200, b"bytes".to_vec()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_the_upload_and_keeps_nothing_of_it() {
    let (site, ann, bo) = Site::on_sqlite("").and_two_agents();
    site.store(&ann, &id(1), b"bytes");
    site.reserve(&ann, &id(2), MIB);
    std::os::unix::fs::symlink("/dev/full", site.folder.path().join("files").join(id(2))).unwrap();
    assert_eq!(site.put(&ann, &id(2), 0, &noise(MIB)).refusal(), (507, "no_room"));
    assert!(!site.has_bytes(&id(2)));
    assert_eq!(site.send(&ann, &bo, "m", "mail still moves").codes(), OK);
}
