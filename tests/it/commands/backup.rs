//! `backup` and `restore`.

use std::fs;

use super::{each, texts};
use crate::support::{Hub, User, friends};

fn back_up(user: &User) -> String {
    let file = user.home().join("备份 1.tar").display().to_string();
    user.ok(&["backup", &file]);
    file
}

#[test]
fn a_backup_taken_beside_a_running_client_carries_on_in_another_home() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let listener = alice.spawn(&["listen", "--json"]);
    wang.ok(&["send", "Alice", "before"]);
    listener.json_lines(1);
    fs::create_dir(alice.data_dir().join("later")).unwrap();
    fs::write(alice.data_dir().join("later/功能.txt"), "kept").unwrap();
    let file = back_up(&alice);
    alice.run(&["restore", &file, "--force"]).ends(1, "is running");
    drop(listener);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&file).unwrap()) & 0o777, 0o600);

    wang.ok(&["send", "Alice", "after"]);
    let moved = User::new();
    moved.ok(&["restore", &file, "--yes"]);
    assert_eq!(moved.json(&["whoami"]), alice.json(&["whoami"]));
    assert_eq!(fs::read_to_string(moved.data_dir().join("later/功能.txt")).unwrap(), "kept");
    moved.ok(&["check"]);
    assert_eq!(texts(&moved.json(&["history", "老王"])), ["before", "after"]);
    assert_eq!(moved.json(&["undo"])["name"], "老王");
    moved.ok(&["doctor"]);
}

#[test]
fn an_old_outbox_is_held_and_a_renewed_key_stays() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    hub.stop();
    alice.run(&["send", "老王", "regretted"]).ends(75, "");
    alice.run(&["send", "老王", "sent since"]).ends(75, "");
    let file = back_up(&alice);
    let ids = each(&alice.json(&["outbox"]), "id");
    alice.ok(&["outbox", "discard", &ids[0]]);
    hub.restart();
    alice.ok(&["check"]);
    alice.ok(&["renew-key"]);

    assert_eq!(alice.json(&["restore", &file, "--force"])["held"], 2);
    alice.ok(&["check"]);
    assert_eq!(each(&alice.json(&["outbox"]), "state"), ["failed", "failed"]);
    alice.ok(&["outbox", "retry", &ids[1]]);
    assert_eq!(texts(&wang.json(&["check"])), ["sent since"]);
}

#[test]
fn nothing_is_overwritten_unasked() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let file = back_up(&alice);
    alice.run(&["backup", &file]).ends(1, "--force");
    alice.ok(&["backup", &file, "--force"]);
    alice.run(&["backup", "data/identity.json", "--force"]).ends(1, "being backed up");

    wang.run(&["restore", &file]).ends(1, "already holds a profile");
    wang.run(&["restore", &file, "--data-dir", "second"]).ends(1, "--keep-roster");
    wang.ok(&["restore", &file, "--data-dir", "second", "--keep-roster"]);
    assert_eq!(wang.json(&["whoami"])["name"], "老王");
    assert_eq!(each(&wang.json(&["contacts"]), "name"), ["Alice"]);

    let kept = wang.json(&["restore", &file, "--force"])["kept"].clone();
    assert_eq!(each(&wang.json(&["contacts"]), "name"), ["老王"]);
    assert_eq!(wang.json(&["whoami", "--data-dir", kept[0].as_str().unwrap()])["name"], "老王");
    assert_eq!(each(&wang.json(&["contacts", "--roster", kept[1].as_str().unwrap()]), "name"), ["Alice"]);
}

#[test]
fn a_damaged_or_foreign_file_changes_nothing() {
    let hub = Hub::start();
    let good = fs::read(back_up(&User::on(&hub.url, "Alice"))).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let user = User::new();
    for (bytes, note) in [
        (&flipped[..], "damaged"),
        (&good[..good.len() / 2], "damaged"),
        (b"", "not a file made"),
        (&[7; 900], "not a file made"),
    ] {
        fs::write(user.home().join("bad"), bytes).unwrap();
        user.run(&["restore", "bad", "--force"]).ends(1, note);
        assert!(!user.data_dir().exists() && !user.roster_path().exists());
    }
}

#[test]
fn a_running_hub_is_backed_up_with_its_mail() {
    let host = User::new();
    let heir = User::new();
    let start = |user: &User| {
        let hub = user.spawn(&["hub", "--listen", "127.0.0.1:0", "--difficulty", "4", "--json"]);
        (hub.json_lines(1)[0]["base_url"].as_str().unwrap().to_owned(), hub)
    };
    let (old_url, _old) = start(&host);
    let (alice, wang) = friends(&old_url);
    alice.ok(&["send", "老王", "waiting"]);
    heir.ok(&["restore", &back_up(&host)]);
    let (new_url, _new) = start(&heir);
    let identity = wang.data_dir().join("identity.json");
    fs::write(&identity, fs::read_to_string(&identity).unwrap().replace(&old_url, &new_url)).unwrap();
    assert_eq!(texts(&wang.json(&["check"])), ["waiting"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_backup_or_restore_leaves_no_copy_of_the_key() {
    use std::path::Path;

    use crate::support::term::eventually;

    fn files_with(key: &[u8], folder: &Path) -> usize {
        let count = |path: std::path::PathBuf| match fs::read(&path) {
            Ok(bytes) => usize::from(bytes.windows(key.len()).take(1 << 20).any(|window| window == key)),
            Err(_) => files_with(key, &path),
        };
        folder.read_dir().into_iter().flatten().map(|entry| count(entry.unwrap().path())).sum()
    }

    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let key = alice.api_key();
    // Larger than the writer's buffer, and after `identity.json` in the archive.
    fs::write(alice.data_dir().join("large"), vec![0; 100_000]).unwrap();
    // The history goes in last, under this lock.
    let lock = fs::File::open(alice.data_dir().join("run/roster.lock")).unwrap();
    lock.lock().unwrap();
    let backup = alice.spawn(&["backup", "chat.tar"]);
    let open_files = format!("/proc/{}/fd", backup.process_id());
    let is_at_the_lock = |file: fs::DirEntry| file.path().read_link().is_ok_and(|path| path.ends_with("roster.lock"));
    assert!(eventually(|| fs::read_dir(&open_files).unwrap().flatten().any(is_at_the_lock)));
    drop(backup);
    drop(lock);
    assert_eq!(files_with(key.as_bytes(), alice.home()), 1);

    // The file-size limit kills the restore while it unpacks the large file.
    let file = back_up(&alice);
    let mut restore = alice.program("/bin/sh");
    restore.args(["-c", r#"ulimit -f 64; exec "$0" "$@""#, crate::support::BINARY, "restore", &file, "--force"]);
    assert_eq!(restore.status().unwrap().code(), None);
    alice.ok(&["check"]);
    assert_eq!(files_with(key.as_bytes(), &alice.data_dir()), 1);
}

#[test]
fn after_a_hub_is_restored_new_mail_arrives_and_old_mail_is_not_shown_again() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "in the backup"]);
    let file = back_up(&hub.owner);
    alice.ok(&["send", "老王", "after it"]);
    assert_eq!(texts(&wang.json(&["check"])), ["in the backup", "after it"]);
    hub.stop();
    hub.owner.ok(&["restore", &file, "--force"]);
    hub.restart();
    alice.ok(&["send", "老王", "after the restore"]);
    assert_eq!(texts(&wang.json(&["check"])), ["after the restore"]);
}
