//! A backup that other programs have handled restores exactly what was backed up, or nothing.

use std::fs;
use std::io::Read;

use crate::support::User;

const FIXTURE: &[u8] = include_bytes!("../../fixtures/profile-0.1.tar");

type Members = Vec<(String, Vec<u8>)>;

fn members() -> Members {
    let read = |mut entry: tar::Entry<&[u8]>| {
        let mut content = Vec::new();
        entry.read_to_end(&mut content).unwrap();
        (entry.path().unwrap().display().to_string(), content)
    };
    tar::Archive::new(FIXTURE).entries().unwrap().map(|entry| read(entry.unwrap())).collect()
}

/// A name that ends in a slash is a folder.
fn packed(members: &Members) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in members {
        let mut header = tar::Header::new_ustar();
        // By hand, since the builder would take off a leading `./`.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(if name.ends_with('/') { tar::EntryType::Directory } else { tar::EntryType::Regular });
        header.set_size(content.len() as u64);
        header.set_cksum();
        archive.append(&header, &content[..]).unwrap();
    }
    archive.into_inner().unwrap()
}

#[test]
fn an_archive_that_was_packed_again_restores_without_what_the_packer_added() {
    let roster = members().into_iter().find(|(name, _)| name == "roster.json").unwrap().1;
    for root in ["", "./", "备份/"] {
        let mut all = members();
        all.reverse();
        for litter in ["data/", "._roster.json", "data/._history.db", "data/.DS_Store"] {
            all.insert(0, (litter.into(), Vec::new()));
        }
        let user = User::new();
        user.write_file("b.tar", packed(&all.into_iter().map(|(name, it)| (format!("{root}{name}"), it)).collect()));
        user.ok(&["restore", "b.tar"]);
        assert_eq!(fs::read(user.roster_path()).unwrap(), roster);
        assert_eq!(user.json(&["whoami"])["name"], "Alice");
        assert!(!user.data_dir().join("._history.db").exists());
    }
}

#[test]
fn a_file_that_is_changed_missing_or_added_is_named_and_nothing_is_restored() {
    type Edit = fn(&mut Members);
    let edits: [(Edit, &str); 8] = [
        (|all| all[2].1[5000] ^= 1, "data/history.db is not as it was backed up"),
        (|all| all[0].1[0] ^= 2, "ocean-chat-backup is not as it was backed up"),
        (|all| all.push(("roster.json".into(), b"{}".into())), "roster.json is not as it was backed up"),
        (|all| all.push(("data/config.toml".into(), Vec::new())), "data/config.toml is not part of"),
        (|all| drop(all.remove(3)), "It lacks roster.json"),
        (|all| drop(all.pop()), "damaged or incomplete"),
        (|all| all.push(("../outside".into(), Vec::new())), "damaged or incomplete"),
        (|all| *all = vec![("notes.txt".into(), Vec::new())], "not a file made by"),
    ];
    let user = User::new();
    for (edit, cause) in edits {
        let mut all = members();
        edit(&mut all);
        user.write_file("b.tar", packed(&all));
        user.run(&["restore", "b.tar", "--force"]).ends(1, cause);
        assert!(!user.data_dir().exists() && !user.roster_path().exists());
    }
}
