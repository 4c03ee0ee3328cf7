use std::fs;

use super::*;

#[test]
fn numbers_keep_rising_after_a_restore() {
    let (mut site, ann, bo) = Site::with_two_agents("");
    site.send(&ann, &bo, "1", "in the backup");
    site.restart(TestDatabase::back_up);
    site.send(&ann, &bo, "2", "after the backup");
    let page = site.sync(&bo, 0);
    let first_number = page.messages()[0]["seq_id"].clone();
    let cursor = page.cursor();
    site.restart(TestDatabase::restore);

    let repeated = site.sync(&bo, cursor);
    assert_eq!(repeated.messages()[0]["original_seq_id"], first_number);
    let cursor = repeated.cursor();
    site.send(&ann, &bo, "3", "after the restore");
    let page = site.sync(&bo, cursor);
    assert_eq!(page.contents(), ["after the restore"]);
    assert!((cursor + 1..1 << 53).contains(&page.cursor()));
}

#[test]
fn numbers_keep_rising_when_the_clock_is_behind_them() {
    let (mut site, ann, bo) = Site::with_two_agents("");
    let table = if site.database.url().is_some() { "agents" } else { "hub" };
    site.restart(|database| database.edit(&format!("UPDATE {table} SET last_seq = 8000000000000000")));
    site.send(&ann, &bo, "1", "hi");
    assert!((8_000_000_000_000_001..1 << 53).contains(&site.sync(&bo, 0).cursor()));
}

#[test]
fn unfetched_mail_is_kept_for_ninety_days() {
    let (mut site, ann, bo) = Site::with_two_agents("");
    for age in ["91", "89"] {
        site.send(&ann, &bo, age, age);
    }
    let sql =
        "UPDATE mail SET stored_at = stored_at - CAST(86400000 AS BIGINT) * CASE content WHEN '91' THEN 91 ELSE 89 END";
    site.restart(|database| database.edit(sql));
    eventually(|| site.sync(&bo, 0).contents() == ["89"]);
}

#[test]
fn the_directory_keeps_its_published_address() {
    let mut site = Site::new("");
    let before = site.hub().yellow_pages().clone();
    site.restart(|_| ());
    let url = format!("http://{}/.well-known/oceanbus-services.json", site.hub().address());
    assert_eq!(Answer::to(site.http.get(url)).body, json!({ "yellow_pages": before, "reputation": "" }));
}

#[test]
fn stopping_answers_those_who_wait() {
    let (mut site, ann, _) = Site::with_two_agents("waits_per_agent = 1");
    let held = site.held_sync(&ann);
    site.hubs.clear();
    assert!(held.recv().unwrap().messages().is_empty());
}

#[tokio::test]
async fn a_hub_starts_again_on_its_port_inside_another_runtime() {
    let folder = TempDir::new().unwrap();
    let listen = Hub::start(options(folder.path())).unwrap().address();
    assert_eq!(Hub::start(Options { listen, ..options(folder.path()) }).unwrap().address(), listen);
}

#[test]
fn a_hub_on_every_interface_is_reached_through_loopback() {
    assert_eq!(local_url((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into()), "http://127.0.0.1:18651/api/l0");
    assert_eq!(local_url((Ipv6Addr::UNSPECIFIED, 80).into()), "http://[::1]:80/api/l0");
}

#[test]
fn a_hub_that_cannot_start_says_why_and_harms_nothing() {
    let site = Site::on_sqlite("");
    let other = TempDir::new().unwrap();
    assert!(matches!(Hub::start(options(site.folder.path())), Err(HubError::AlreadyRunning)));
    let taken = Options { listen: site.hub().address(), ..options(other.path()) };
    assert!(matches!(Hub::start(taken), Err(HubError::Listen { .. })));
    let hopeless = Options { difficulty: Some(33), ..options(other.path()) };
    assert!(matches!(Hub::start(hopeless), Err(HubError::Settings { .. })));

    let damaged = "not a database".repeat(100);
    let database = other.path().join("hub.db");
    TestDatabase::sqlite(other.path()).edit("PRAGMA user_version = 999");
    assert!(Hub::start(options(other.path())).err().unwrap().to_string().contains("newer version"));
    fs::write(&database, &damaged).unwrap();
    assert!(matches!(Hub::start(options(other.path())), Err(HubError::Storage { .. })));
    assert_eq!(fs::read_to_string(database).unwrap(), damaged);
}

#[cfg(unix)]
#[test]
fn the_files_are_private_and_hold_no_key() {
    use std::os::unix::fs::PermissionsExt;
    let (site, ann, _) = Site::on_sqlite("").and_two_agents();
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(site.folder.path()), 0o700);
    let secret = ann.key.rsplit('_').next().unwrap();
    for name in ["hub.db", "hub.db-wal", "hub.db-shm", "hub.lock"] {
        let path = site.folder.path().join(name);
        assert_eq!(mode(&path), 0o600, "{name}");
        assert!(!String::from_utf8_lossy(&fs::read(path).unwrap()).contains(secret));
    }
}

fn load(bytes: &[u8]) -> Result<Settings, HubError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Settings::load(file.path(), None)
}

#[test]
fn settings_read_alike_however_they_were_saved() {
    let text = "\u{feff}# 设置\r\ndifficulty = 12\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, b"# \xc9\xe8\xd6\xc3\rdifficulty = 12", "difficulty\u{a0}= '12'".as_bytes()]
    {
        assert_eq!(load(bytes).unwrap().difficulty.get(), 12);
    }
}

#[test]
fn a_mistake_in_the_settings_is_reported_with_its_line() {
    for mistake in ["keep_dys = 1", "keep_days = 0", "keep_days = 'x'", "keep_days", "client_ip_header = 'a b'"] {
        let error = load(format!("\u{feff}# 设置\r\ndifficulty = 8\r\n{mistake}\r\n").as_bytes()).unwrap_err();
        assert!(error.to_string().contains(": line 3: "), "{error}");
    }
}

#[test]
fn the_manual_gives_the_real_defaults() {
    let rows = include_str!("../../../docs/reference/hub.md").lines().filter_map(|row| {
        let (name, rest) = row.strip_prefix("| `")?.split_once("` | ")?;
        Some(format!("{name} = {}\n", rest.split_once(" |")?.0.parse::<u32>().ok()?))
    });
    let documented: String = rows.collect();
    assert!(documented.contains("keep_days"));
    assert_eq!(format!("{:?}", load(documented.as_bytes()).unwrap()), format!("{:?}", Settings::default()));
}
