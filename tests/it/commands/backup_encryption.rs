//! Encrypted backups: the prompts, passphrase files, and files that do not open.

use std::fs;

use sha2::{Digest, Sha256};

use super::texts;
use crate::support::{Hub, User, friends};

const PASSPHRASE: &str = "海上 café 42";
const WITH_FILE: [&str; 2] = ["--passphrase-file", "secret"];
const HEADER: usize = 120;
const FULL_CHUNK: usize = 65_536 + 16;

fn with_secret(user: User) -> User {
    fs::write(user.home().join("secret"), PASSPHRASE).unwrap();
    user
}

fn alice() -> User {
    with_secret(User::on(&Hub::start().url, "Alice"))
}

fn encrypted_backup(user: &User) -> Vec<u8> {
    user.ok(&["backup", "chat.backup", "--force", WITH_FILE[0], WITH_FILE[1]]);
    fs::read(user.home().join("chat.backup")).unwrap()
}

/// Someone with no profile, who has the backup and its passphrase file.
fn heir_of(backup: &[u8]) -> User {
    let heir = with_secret(User::new());
    fs::write(heir.home().join("chat.backup"), backup).unwrap();
    heir
}

const RESTORE: &[&str] = &["restore", "chat.backup", "--force", "--yes", WITH_FILE[0], WITH_FILE[1]];

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

#[track_caller]
fn assert_untouched(heir: &User) {
    assert!(!heir.data_dir().exists() && !heir.roster_path().exists());
}

#[test]
fn an_encrypted_backup_shows_nothing_and_restores_everything() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let alice = with_secret(alice);
    wang.ok(&["send", "Alice", "meet at the lighthouse"]);
    alice.ok(&["check"]);
    let made = alice.run(&["backup", "chat.backup", "--json", WITH_FILE[0], WITH_FILE[1]]).ends(0, "");
    let backup = fs::read(alice.home().join("chat.backup")).unwrap();
    assert_eq!(made.json(), serde_json::json!({ "file": "chat.backup", "bytes": backup.len(), "encrypted": true }));
    assert_eq!(made.stderr, "");
    for secret in [&alice.api_key(), "lighthouse", "老王", "identity.json", PASSPHRASE] {
        assert!(!holds(&backup, secret), "{secret}");
    }
    assert_ne!(encrypted_backup(&alice)[33..49], backup[33..49], "each backup has its own salt");

    let heir = heir_of(&backup);
    assert_eq!(heir.json(RESTORE)["encrypted"], true);
    assert_eq!(heir.json(&["whoami"]), alice.json(&["whoami"]));
    assert_eq!(texts(&heir.json(&["history", "老王"])), ["meet at the lighthouse"]);
}

/// Another program wrote this file from the manual's description, so it holds the format still.
#[test]
fn the_documented_format_restores() {
    let heir = heir_of(include_bytes!("../../fixtures/encrypted-v1.backup"));
    heir.ok(RESTORE);
    assert_eq!(fs::read_to_string(heir.data_dir().join("note.txt")).unwrap(), "海".repeat(22_000));
}

#[test]
fn a_script_without_a_passphrase_gets_a_plain_tar_and_one_line_about_it() {
    let alice = alice();
    let made = alice.run(&["backup", "chat.tar", "--json"]).ends(0, "unencrypted and holds your keys");
    assert_eq!((made.stderr.lines().count(), &made.json()["encrypted"]), (1, &false.into()));
    let backup = fs::read(alice.home().join("chat.tar")).unwrap();
    assert!(backup.starts_with(b"ocean-chat-backup\0") && holds(&backup, &alice.api_key()));
    heir_of(&backup).run(RESTORE).ends(0, "the passphrase was not used");

    assert_eq!(alice.run(&["backup", "meant.tar", "--no-encryption"]).ends(0, "").stderr, "");
    alice.run(&["backup", "both", "--no-encryption", WITH_FILE[0], WITH_FILE[1]]).ends(2, "--no-encryption");
}

#[test]
fn a_passphrase_file_opens_the_backup_however_it_was_saved() {
    let backup = encrypted_backup(&alice());
    let marked = format!("\u{feff}{PASSPHRASE}\r\n");
    let savings = [
        format!("{PASSPHRASE}\n").into_bytes(),
        format!("{PASSPHRASE} \r\n\r\n").into_bytes(),
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "海上\u{3000}cafe\u{301} ４２".into(),
    ];
    for saved in savings {
        let heir = heir_of(&backup);
        fs::write(heir.home().join("secret"), saved).unwrap();
        heir.ok(RESTORE);
        assert_eq!(heir.json(&["whoami"])["name"], "Alice");
    }
}

#[test]
fn an_unusable_passphrase_file_makes_no_backup() {
    let alice = alice();
    alice.run(&["backup", "secret", "--force", WITH_FILE[0], WITH_FILE[1]]).ends(1, "is the passphrase file");
    assert_eq!(fs::read_to_string(alice.home().join("secret")).unwrap(), PASSPHRASE);
    alice.run(&["backup", "chat.backup", WITH_FILE[0], "absent"]).ends(1, "absent");
    let unusable: [(&[u8], &str); 6] = [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"one\ntwo\n", "several lines"),
        (b"n\0o\0 \0m\0a\0r\0k\0", "as UTF-8"),
        (b"\xba\xa3\xc9\xcf", "as UTF-8"),
        (&[b'x'; 20_000], "larger than 16 KB"),
    ];
    for (saved, reason) in unusable {
        fs::write(alice.home().join("secret"), saved).unwrap();
        alice.run(&["backup", "chat.backup", WITH_FILE[0], WITH_FILE[1]]).ends(1, "secret").ends(1, reason);
    }
    assert!(!alice.home().join("chat.backup").exists());
}

#[test]
fn a_missing_or_wrong_passphrase_is_named_and_changes_nothing() {
    let heir = heir_of(&encrypted_backup(&alice()));
    heir.run(&["restore", "chat.backup"]).ends(1, "--passphrase-file");
    fs::write(heir.home().join("secret"), "海上 cafe 42").unwrap();
    heir.run(RESTORE).ends(1, "wrong passphrase");
    assert_untouched(&heir);
}

#[test]
fn damage_anywhere_is_not_blamed_on_the_passphrase() {
    let good = encrypted_backup(&alice());
    let mut damaged = vec![[&good[..], b"\n"].concat()];
    for length in [30, HEADER, HEADER + FULL_CHUNK, good.len() - 1] {
        damaged.push(good[..length].to_vec());
    }
    // The version, each cost, the salt, the nonce, the verifier, the checksum, and the first and last chunks.
    for offset in [20, 22, 28, 32, 40, 50, 60, 100, HEADER, good.len() - 1] {
        let mut flipped = good.clone();
        flipped[offset] ^= 1;
        damaged.push(flipped);
    }
    for backup in damaged {
        let heir = heir_of(&backup);
        heir.run(RESTORE).ends(1, "damaged or incomplete");
        assert_untouched(&heir);
    }
}

#[test]
fn a_whole_header_that_we_cannot_follow_is_refused_before_any_passphrase() {
    let good = encrypted_backup(&alice());
    let changes: [(usize, &[u8], &str); 6] = [
        (20, &[2], "Upgrade Ocean Chat"),
        (21, &[0xff; 4], "key settings"),
        (21, &[0; 4], "key settings"),
        (25, &[0xff; 4], "key settings"),
        (29, &[0xff; 4], "key settings"),
        (29, &[0; 4], "key settings"),
    ];
    for (offset, bytes, reason) in changes {
        let mut changed = good.clone();
        changed[offset..][..bytes.len()].copy_from_slice(bytes);
        let checksum = Sha256::digest(&changed[..88]);
        changed[88..HEADER].copy_from_slice(&checksum);
        heir_of(&changed).run(&["restore", "chat.backup"]).ends(1, reason);
    }
}

#[test]
fn an_encrypted_backup_in_the_data_folder_stays_out_of_the_next() {
    let alice = alice();
    fs::write(alice.data_dir().join("earlier"), encrypted_backup(&alice)).unwrap();
    fs::write(alice.data_dir().join("other"), "kept").unwrap();
    let heir = heir_of(&encrypted_backup(&alice));
    heir.ok(RESTORE);
    assert!(heir.data_dir().join("other").exists() && !heir.data_dir().join("earlier").exists());
}

#[cfg(unix)]
mod on_a_terminal {
    use super::*;
    use crate::support::term::{Key, Term, eventually};

    fn start(user: &User, args: &[&str]) -> Term {
        Term::spawn(user.command().args(args), 200, 24)
    }

    fn wait_for_prompt(term: &Term, prompt: &str) {
        let is_last = |screen: &str| screen.trim_end().ends_with(prompt);
        term.wait_until(&format!("{prompt:?} is asked"), is_last);
        assert!(eventually(|| !term.echoes()));
    }

    /// Returns once the prompt has been left, so that it is not taken for the next.
    fn answer(term: &mut Term, prompt: &str, text: &str) {
        wait_for_prompt(term, prompt);
        let before = term.screen();
        term.type_text(text);
        term.press(Key::Enter);
        term.wait_until("the answer is taken", |screen| screen != before);
    }

    #[test]
    fn backup_asks_twice_unseen_until_it_has_a_passphrase() {
        let alice = alice();
        let mut term = start(&alice, &["backup", "chat.backup", "--yes"]);
        answer(&mut term, "Passphrase:", "");
        term.wait_for("cannot be empty");
        answer(&mut term, "Passphrase:", PASSPHRASE);
        answer(&mut term, "again:", "a slip");
        term.wait_for("do not match");
        answer(&mut term, "Passphrase:", PASSPHRASE);
        answer(&mut term, "again:", PASSPHRASE);
        assert!(term.wait_exit().success() && term.echoes());
        assert!(!term.raw_output().contains("café") && !term.raw_output().contains("slip"));

        let heir = heir_of(&fs::read(alice.home().join("chat.backup")).unwrap());
        assert_eq!(heir.json(RESTORE)["encrypted"], true);
    }

    #[test]
    fn giving_up_makes_no_backup_and_gives_the_terminal_back() {
        let alice = alice();
        for keys in ["half\x03", "\x04", "\r\r\r"] {
            let mut term = start(&alice, &["backup", "chat.backup"]);
            wait_for_prompt(&term, "Passphrase:");
            term.type_text(keys);
            assert!(!term.wait_exit().success() && term.echoes(), "{keys:?}");
            assert!(!alice.home().join("chat.backup").exists());
        }
    }

    #[test]
    fn nothing_is_asked_with_a_flag_or_for_a_backup_that_would_be_refused() {
        let alice = alice();
        assert!(start(&alice, &["backup", "chat.tar", "--no-encryption"]).wait_exit().success());
        assert!(fs::read(alice.home().join("chat.tar")).unwrap().starts_with(b"ocean-chat-backup\0"));
        assert!(start(&alice, &["backup", "chat.backup", WITH_FILE[0], WITH_FILE[1]]).wait_exit().success());
        for refused in ["chat.tar", "absent/chat.backup"] {
            assert_eq!(start(&alice, &["backup", refused]).wait_exit().exit_code(), 1);
        }
    }

    #[test]
    fn restore_gives_three_tries() {
        let heir = heir_of(&encrypted_backup(&alice()));
        let try_in_turn = |tries: [&str; 3]| {
            let mut term = start(&heir, &["restore", "chat.backup", "--yes"]);
            for passphrase in tries {
                answer(&mut term, "Passphrase:", passphrase);
            }
            (term.wait_exit().exit_code(), term.screen())
        };
        let (exit_code, screen) = try_in_turn(["one", "two", "three"]);
        assert!(exit_code == 1 && screen.contains("wrong passphrase for chat.backup"), "{screen}");
        assert_untouched(&heir);
        let (exit_code, screen) = try_in_turn(["one", "two", PASSPHRASE]);
        assert!(exit_code == 0 && screen.matches("Try again").count() == 2, "{screen}");
        assert_eq!(heir.json(&["whoami"])["name"], "Alice");
    }
}
