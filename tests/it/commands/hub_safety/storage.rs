//! A full disk, a lost database and a damaged row.

use std::path::Path;

use super::*;
use crate::commands::numbered;
use crate::support::term::eventually;

impl Site {
    /// No file of the hub's can grow past 2 MiB, or 4 where the shell counts in KiB.
    #[cfg(unix)]
    fn start_on_a_small_disk(&mut self) {
        let mut shell = self.owner.program("/bin/sh");
        self.start_by(shell.args(["-c", r#"trap '' XFSZ; ulimit -f 4096; exec "$0" "$@""#, crate::support::BINARY]));
    }

    /// Checks that the hub refuses to start, says why, and leaves the database and its log as they are.
    #[track_caller]
    fn assert_refuses(&self, cause: &str) {
        let files = || ["hub.db", "hub.db-wal"].map(|name| fs::read(self.file(name)).ok());
        let before = files();
        for _ in 0..2 {
            let mut hub = self.owner.spawn(&HUB[..5]);
            assert_eq!(hub.wait_exit(), Some(1));
            hub.wait_for_note(cause);
            hub.wait_for_note("restore a backup");
        }
        assert!(files() == before);
    }

    /// Changes a stopped hub's database, at each place where it holds `text`.
    fn damage(&self, text: impl AsRef<[u8]>, change: impl Fn(&mut [u8], usize)) {
        let text = text.as_ref();
        let whole = fs::read(self.file("hub.db")).unwrap();
        let mut bytes = whole.clone();
        for (place, _) in whole.windows(text.len()).enumerate().filter(|(_, window)| *window == text) {
            change(&mut bytes, place);
        }
        assert!(bytes != whole);
        fs::write(self.file("hub.db"), bytes).unwrap();
    }
}

fn cut(path: &Path, length: u64) {
    fs::File::options().write(true).open(path).unwrap().set_len(length).unwrap();
}

#[cfg(unix)]
#[test]
fn a_hub_whose_disk_filled_takes_mail_again_once_it_is_fetched() {
    let (mut site, ann, bo) = Site::with_two_agents();
    site.start_on_a_small_disk();
    let mut cursor = 0;
    for (round, length) in [100_000, 3_000, 100_000].into_iter().enumerate() {
        let text = |number: usize| format!("{round} {number} {}", "x".repeat(length));
        let send =
            |site: &Site, number| site.try_to_send(&ann, &bo.address, &format!("{round} {number}"), &text(number));
        let accepted = (0..2000).find(|number| send(&site, *number).status() == 503).unwrap();
        assert!(accepted * length > 1_000_000, "round {round} took only {accepted}");
        if round == 2 {
            site.start_on_a_small_disk();
        }
        assert!(site.fetch(&bo, &mut cursor) == (0..accepted).map(text).collect::<Vec<_>>());
        assert_eq!(send(&site, accepted).status(), 200);
        assert!(site.fetch(&bo, &mut cursor) == [text(accepted)]);
    }
    site.wait_for_log("hub cannot write to its database error=");
    site.wait_for_log("hub writes to its database again");
}

#[test]
fn a_lost_database_stops_the_start_and_its_log_is_kept() {
    let (mut site, ann, bo) = Site::with_two_agents();
    for _ in 0..3 {
        site.send(&ann, &bo.address, &"x".repeat(100_000));
    }
    site.stop();
    site.start();
    site.send(&ann, &bo.address, "only in the log");
    site.kill();
    let database = site.file("hub.db");
    let whole = fs::read(&database).unwrap();
    for (length, cause) in [(200_000, "cut short"), (4096, "cut short"), (50, "cut short"), (0, "emptied")] {
        cut(&database, length);
        site.assert_refuses(cause);
    }
    fs::write(&database, vec![0; whole.len()]).unwrap();
    site.assert_refuses("emptied");
    fs::remove_file(&database).unwrap();
    site.assert_refuses("missing");

    fs::write(&database, whole).unwrap();
    site.start();
    assert_eq!(site.waiting(&bo).last().unwrap(), "only in the log");
}

#[test]
fn a_hub_of_the_first_release_opens_whole_and_is_missed_when_lost() {
    let (mut site, ann, bo) = Site::with_two_agents();
    site.send(&ann, &bo.address, "from before");
    let cursor = site.sync(&bo, 0)[0]["seq_id"].as_i64().unwrap();
    site.send(&ann, &bo.address, "unfetched");
    site.stop();
    let newer = site.owner.home().join("newer.db");
    fs::rename(site.file("hub.db"), &newer).unwrap();
    site.edit(include_str!("../../../../assets/migrations/hub/001-mailboxes.sql"));
    site.edit(include_str!("../../../../assets/migrations/hub/002-directory.sql"));
    site.edit(include_str!("../../../../assets/migrations/hub/003-backlogs.sql"));
    site.edit(&format!(
        "PRAGMA user_version = 3; PRAGMA journal_mode = WAL; ATTACH '{}' AS newer;
         INSERT INTO agents SELECT id, public_id, created_at, sent, 0 FROM newer.agents;
         INSERT INTO api_keys SELECT * FROM newer.api_keys;
         INSERT INTO open_ids SELECT * FROM newer.open_ids;
         REPLACE INTO hub SELECT id, last_seq, directory FROM newer.hub;
         INSERT INTO mail
         SELECT seq, sender, recipient, created_at, size, from_open_id, to_open_id, content FROM newer.mail;",
        newer.display()
    ));
    let database = site.file("hub.db");
    let released = fs::read(&database).unwrap();

    cut(&database, released.len() as u64 - 1);
    site.assert_refuses("cut short");
    cut(&database, 0);
    site.assert_refuses("emptied");
    site.edit("VACUUM");
    site.assert_refuses("emptied");
    fs::remove_file(&database).unwrap();
    site.assert_refuses("missing");

    fs::write(&database, released).unwrap();
    site.start();
    assert_eq!(site.fetch(&bo, &mut { cursor }), ["unfetched"]);
}

#[test]
fn a_profile_that_hosts_its_hub_misses_even_the_whole_folder() {
    let (mut site, ..) = Site::with_two_agents();
    site.owner.ok(&["setup", "--hub", &site.url, "--name", "Host"]);
    site.kill();
    let path = site.owner.data_dir().join("identity.json");
    let mut identity: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    identity["hosting"] = "127.0.0.1:0".into();
    identity["hub"] = crate::support::dead_url().into();
    fs::write(path, identity.to_string()).unwrap();
    fs::remove_dir_all(site.file("")).unwrap();
    site.owner.spawn(&["listen"]).wait_for_note("missing");
    site.assert_refuses("missing");
}

#[test]
fn a_first_start_that_failed_or_was_killed_starts_the_next_time() {
    let mut site = Site::stopped();
    site.configure("keep_dys = 1");
    site.owner.run(&HUB).ends(1, "");
    site.configure("");
    fs::write(site.file("hub.db.new"), "half a database").unwrap();
    site.start();

    for sign in ["", "hub.lock", "hub.db", "hub.db-wal", "hub.db-shm"] {
        let mut site = Site::stopped();
        let first = site.owner.spawn(&HUB);
        assert!(eventually(|| (0..1000).any(|_| site.file(sign).exists())));
        drop(first);
        site.start();
        site.agent();
    }
}

#[test]
fn a_damaged_message_blocks_no_other_and_is_given_out_once() {
    const PAGE: usize = 4096;
    let long = format!("{}middle{}", "x".repeat(20_000), "x".repeat(20_000));
    let bad_byte: fn(&Site, i64) = |site, _| site.damage("middle", |bytes, place| bytes[place] = 0xFF);
    // The page that holds this part of a long text starts with the number of the next.
    let broken_chain: fn(&Site, i64) =
        |site, _| site.damage("middle", |bytes, place| bytes[place / PAGE * PAGE] = 0x7F);
    // SQLite writes a row's own number seven bits to a byte.
    let bad_number: fn(&Site, i64) = |site, seq| {
        let written = [7, 6, 5, 4, 3, 2, 1, 0].map(|n| ((seq >> (7 * n)) as u8 & 0x7F) | (u8::from(n > 0) << 7));
        site.damage(written, |bytes, place| bytes[place + 7] ^= 1);
    };
    for (damage, sign) in [(bad_byte, "\u{fffd}iddle"), (broken_chain, "damaged"), (bad_number, "damaged")] {
        let (mut site, ann, bo) = Site::with_two_agents();
        for text in ["before", &long, "after"] {
            site.send(&ann, &bo.address, text);
        }
        let seq = site.sync(&bo, 0)[1]["seq_id"].as_i64().unwrap();
        site.stop();
        damage(&site, seq);
        site.start();
        let mut cursor = 0;
        let fetched = site.fetch(&bo, &mut cursor);
        assert!(fetched[0] == "before" && fetched[1].contains(sign) && fetched[2] == "after");
        site.wait_for_log("damaged");
        assert!(!site.log().contains("xxx"), "{}", site.log());

        for text in numbered(2) {
            site.send(&ann, &bo.address, &text);
            site.start();
            assert_eq!(site.fetch(&bo, &mut cursor), [text]);
        }
    }
}

#[test]
fn a_damaged_entry_does_not_stop_the_directory() {
    let (mut site, ann, bo) = Site::with_two_agents();
    site.stop();
    site.list(&ann, "Ann");
    site.list(&bo, "Oolong");
    site.damage("[\"tea\"]Ann", |bytes, place| bytes[place] = b'?');
    site.damage("Oolong", |bytes, place| bytes[place] = 0xFF);
    site.start();
    assert_eq!(site.discover(), ["\u{fffd}olong"]);
}
