//! Files, from one user's disk to another's.

mod afterwards;
mod as_messages;
mod faults;
mod films;
mod gate;
mod other_films;

use std::fs;
use std::path::{Path, PathBuf};

use gate::Gate;
use serde_json::Value;

use super::texts;
use crate::support::term::eventually;
use crate::support::{Hub, User, friends};

const MIB: usize = 1 << 20;

fn noise(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(length as u64).fill(&mut bytes);
    bytes
}

/// Leaves out folders.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.filter(|path| !path.is_dir()).collect()
}

fn id_of(message: &Value) -> String {
    message["id"].as_str().unwrap().to_owned()
}

impl Hub {
    fn files(&self) -> Vec<PathBuf> {
        files_in(&self.owner.data_dir().join("hub/files"))
    }
}

impl User {
    /// Returns the message's id.
    #[track_caller]
    fn send_file(&self, to: &str, name: &str, bytes: &[u8]) -> String {
        self.write_file(name, bytes);
        let sent = self.json(&["send", to, "--file", name]);
        assert_eq!(sent["state"], "sent");
        id_of(&sent)
    }

    #[track_caller]
    fn saved(&self, id: &str) -> Vec<u8> {
        let saved = self.json(&["save", id, "saved.bin", "--force"]);
        let bytes = fs::read(self.home().join(saved["file"].as_str().unwrap())).unwrap();
        assert_eq!(saved["bytes"], bytes.len());
        bytes
    }

    fn kept_files(&self) -> Vec<PathBuf> {
        files_in(&self.data_dir().join("files"))
    }

    /// The state of each file in their history, oldest first.
    fn file_states(&self) -> Vec<String> {
        let database = self.database();
        let sql = "SELECT file_state FROM messages WHERE file_state IS NOT NULL ORDER BY position";
        database.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }
}

#[test]
fn files_of_every_size_arrive_whole_while_the_sender_is_away_and_the_hub_reads_none() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let files = [Vec::new(), b"the marmalade recipe".repeat(9), noise(16 << 10), noise(MIB + 1), noise(10 * MIB + 1)];
    let ids = files.each_ref().map(|bytes| alice.send_file("老王", "secret-name.bin", bytes));
    assert_eq!(hub.files().len(), 5);
    for path in hub.files().iter().chain(&files_in(&hub.owner.data_dir().join("hub"))) {
        let kept = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        assert!(!kept.contains("marmalade") && !kept.contains("secret-name"));
    }
    assert!(wang.ok(&["check"]).contains("secret-name.bin"));
    assert_eq!(wang.file_states(), ["ready", "ready", "ready", "ready", "offered"]);
    for (id, bytes) in ids.iter().zip(&files) {
        assert!(wang.saved(id) == *bytes && alice.saved(id) == *bytes, "{} bytes", bytes.len());
    }
}

#[test]
fn a_running_client_fetches_a_contacts_file_and_leaves_a_strangers_until_asked() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let stranger = User::on(&hub.url, "Eve");
    let _listening = wang.spawn(&["listen"]);
    let unasked = stranger.send_file(&wang.openid, "a.txt", b"from a stranger");
    alice.send_file("老王", "b.txt", b"from a contact");
    assert!(eventually(|| wang.file_states() == ["offered", "ready"]));
    assert_eq!(wang.kept_files().len(), 1);
    assert_eq!(wang.saved(&unasked), b"from a stranger");
}

#[test]
fn a_senders_name_chooses_no_folder_and_replaces_nothing() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let id = alice.send_file("老王", "a.txt", b"theirs");
    wang.ok(&["check"]);
    fs::create_dir(wang.home().join("in")).unwrap();
    wang.write_file("in/a.txt", b"mine");
    for (claimed, expected) in [
        ("../../a.txt", "in/a (2).txt"),
        ("/etc/.bashrc", "in/_.bashrc"),
        ("C:\\Windows\\..", "in/file"),
        ("photo\u{202e}gpj.exe", "in/photo\u{fffd}gpj.exe"),
    ] {
        let sql = "UPDATE messages SET header = json_set(header, '$.file.name', ?)";
        wang.database().execute(sql, [claimed]).unwrap();
        assert_eq!(Path::new(wang.json(&["save", &id, "in"])["file"].as_str().unwrap()), Path::new(expected));
    }
    wang.run(&["save", &id, "in/a.txt"]).ends(1, "exists already").ends(1, "--force");
    wang.run(&["save", &id, "missing/"]).ends(1, "missing");
    assert_eq!(fs::read(wang.home().join("in/a.txt")).unwrap(), b"mine");
}

#[test]
fn a_photo_arrives_with_its_pixels_and_without_its_location() {
    use img_parts::ImageEXIF;
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut plain = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_raw(32, 16, noise(1536)).unwrap().write_to(&mut plain, image::ImageFormat::Jpeg).unwrap();
    let mut photo = img_parts::jpeg::Jpeg::from_bytes(plain.get_ref().clone().into()).unwrap();
    photo.set_exif(Some(b"MM\0*\0\0\0\x08\0\0GPS 31.23 N"[..].into()));
    let id = alice.send_file("老王", "photo.jpg", &photo.encoder().bytes());
    wang.ok(&["check"]);
    assert!(wang.saved(&id) == plain.into_inner());
}

#[test]
fn an_upload_holds_up_no_text_and_both_sides_resume_after_a_kill() {
    let hub = Hub::start();
    let gate = Gate::before(&hub.url);
    let (alice, wang) = friends(&gate.url);
    let bytes = noise(24 * MIB);
    alice.write_file("film.bin", &bytes);
    gate.hold_after(16 * MIB);
    let sending = alice.spawn(&["send", "老王", "the film", "--file", "film.bin"]);
    gate.wait_until_it_holds();
    fs::remove_file(alice.home().join("film.bin")).unwrap();
    alice.ok(&["send", "老王", "meanwhile"]);
    assert_eq!(texts(&wang.json(&["check"])), ["meanwhile"]);
    drop(sending);
    assert_eq!(super::each(&alice.json(&["outbox"]), "state"), ["queued"]);
    gate.open();
    alice.ok(&["check"]);
    assert!(gate.carried() < 10 * MIB, "{} bytes went again", gate.carried());

    let id = id_of(&wang.json(&["check"])[0]);
    gate.hold_after(16 * MIB);
    let saving = wang.spawn(&["save", &id, "film.bin"]);
    gate.wait_until_it_holds();
    assert!(eventually(|| wang.kept_files().iter().any(|part| part.metadata().unwrap().len() >= 15 << 20)));
    drop(saving);
    assert!(!wang.home().join("film.bin").exists());
    gate.open();
    assert!(wang.saved(&id) == bytes);
    assert!(gate.carried() < 10 * MIB, "{} bytes came again", gate.carried());
    assert_eq!(wang.kept_files().len(), 1);
}

#[test]
fn discarding_an_upload_stops_it_and_removes_both_copies() {
    let hub = Hub::start();
    let gate = Gate::before(&hub.url);
    let (alice, wang) = friends(&gate.url);
    alice.write_file("a.bin", noise(4 * MIB));
    gate.hold_after(2 * MIB);
    let mut sending = alice.spawn(&["send", "老王", "--file", "a.bin"]);
    gate.wait_until_it_holds();
    alice.ok(&["outbox", "discard", &id_of(&alice.json(&["outbox"])[0])]);
    assert_eq!(sending.wait_exit(), Some(1));
    assert_eq!(alice.kept_files().len(), 0);
    alice.ok(&["check"]);
    assert_eq!(hub.files().len(), 0);
    assert_eq!(wang.json(&["check"]), serde_json::json!([]));
}

#[test]
fn a_backup_has_the_files_and_a_restore_puts_later_ones_aside() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["check"]);
    wang.ok(&["backup", "early.tar", "--no-encryption"]);
    // A backup is a file like any other when somebody sends one.
    let bytes = fs::read(wang.home().join("early.tar")).unwrap();
    let id = alice.send_file("老王", "theirs.tar", &bytes);
    wang.ok(&["check"]);
    wang.ok(&["backup", "late.tar", "--no-encryption"]);
    fs::remove_file(&hub.files()[0]).unwrap();

    wang.ok(&["restore", "early.tar", "--force"]);
    assert_eq!(wang.kept_files().len(), 0);
    wang.ok(&["restore", "late.tar", "--force"]);
    assert!(wang.saved(&id) == bytes);
}
