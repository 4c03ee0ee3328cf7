//! What a hub's log tells its operator, and what it must not.

use super::*;
use crate::support::term::eventually;

impl Site {
    pub(super) fn log(&self) -> String {
        fs::read_to_string(self.owner.data_dir().join("hub.log")).unwrap_or_default()
    }

    #[track_caller]
    pub(super) fn wait_for_log(&self, text: &str) {
        assert!(eventually(|| self.log().contains(text)), "no {text:?} in:\n{}", self.log());
    }
}

#[cfg(unix)]
#[test]
fn a_flood_of_refusals_takes_a_line_and_a_count_and_gives_nothing_away() {
    use std::os::unix::fs::MetadataExt;

    let (mut site, ann, bo) = Site::with_two_agents();
    site.configure("unfetched_mib_per_pair = 1");
    site.start();
    let secret = "secret ".repeat(15_000);
    let is_refused = |id: usize| site.try_to_send(&ann, &bo.address, &id.to_string(), &secret).status() == 503;
    assert!((0..20).any(is_refused));
    let stranger = Agent { key: "sk_live_guessed".into(), address: String::new() };
    for _ in 0..200 {
        assert_eq!(site.get(&stranger, "/agents/me").send().unwrap().status(), 401);
    }
    let mut hub = site.process.take().unwrap();
    hub.signal("TERM");
    assert_eq!(hub.wait_exit(), Some(0));

    let log = site.log();
    let own_mark = format!("[{}] ", hub.process_id());
    let lines: Vec<_> = log.lines().filter_map(|line| Some(line.split_once(&own_mark)?.1)).collect();
    let listen = site.url.split('/').nth(2).unwrap();
    let fingerprint = std::fs::read_to_string(site.owner.data_dir().join("hub/fingerprint.txt")).unwrap();
    let version = env!("CARGO_PKG_VERSION");
    let expected = [
        &format!("INFO hub started version={version} listen={listen} fingerprint={}", fingerprint.trim()),
        "WARN hub refused a request: the limit unfetched_mib_per_pair is reached",
        "WARN hub refused a request: the API key is missing, unknown or revoked",
        "WARN hub refused a request: the API key is missing, unknown or revoked skipped=199",
        "INFO hub stopped",
    ];
    assert_eq!(lines, expected);
    for private in ["secret", "sk_live", &ann.address, &bo.address] {
        assert!(!log.contains(private), "{log}");
    }
    assert_eq!(site.owner.data_dir().join("hub.log").metadata().unwrap().mode() & 0o777, 0o600);
    assert!(!site.owner.data_dir().join("ocean-chat.log").exists());
}

#[test]
fn a_start_that_fails_says_why() {
    let site = Site::stopped();
    site.configure("keep_days = 0");
    site.owner.run(&HUB).ends(1, "");
    let log = site.log();
    assert!(log.contains("hub cannot start") && log.contains("line 1: expected a whole number"), "{log}");
}

#[test]
fn a_hosted_hub_writes_to_the_log_of_its_client() {
    let (mut site, ..) = Site::with_two_agents();
    site.owner.ok(&["setup", "--hub", &site.url, "--name", "Host"]);
    site.kill();
    let before = site.log();
    let path = site.owner.data_dir().join("identity.json");
    let mut identity: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    identity["hosting"] = "127.0.0.1:0".into();
    identity["hub"] = crate::support::dead_url().into();
    fs::write(path, identity.to_string()).unwrap();

    site.owner.run(&["check"]);
    let log = fs::read_to_string(site.owner.data_dir().join("ocean-chat.log")).unwrap();
    assert!(log.contains("hub started") && log.contains("hub stopped"), "{log}");
    assert_eq!(site.log(), before);
}

#[test]
fn a_backup_carries_no_log() {
    let (site, ..) = Site::with_two_agents();
    site.wait_for_log("hub started");
    for name in ["hub.log.old", "ocean-chat.log", "ocean-chat.log.old"] {
        fs::write(site.owner.data_dir().join(name), "a line\n").unwrap();
    }
    site.owner.ok(&["backup", "all.tar"]);
    let mut backup = tar::Archive::new(fs::File::open(site.owner.home().join("all.tar")).unwrap());
    let entries = backup.entries().unwrap();
    let names: Vec<_> = entries.map(|entry| entry.unwrap().path().unwrap().display().to_string()).collect();
    assert!(names.iter().any(|name| name.ends_with("hub.db")), "{names:?}");
    assert!(!names.iter().any(|name| name.contains(".log")), "{names:?}");
}
