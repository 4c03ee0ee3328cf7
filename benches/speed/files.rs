//! A file from one user's disk to another's, beside `curl` moving the same file up to the same hub and down again.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::measure::{Samples, memory, report, report_if_known, time};
use crate::support::{Hub, User, friends};

const MIB: u64 = 1 << 20;
const LARGE: u64 = 1024 * MIB;
const MOST_MEMORY: f64 = 40.0;

struct Bench {
    hub: Hub,
    alice: User,
    wang: User,
    source: PathBuf,
    copy: PathBuf,
}

pub fn run() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    wang.ok(&["check"]);
    let bench = Bench { source: alice.home().join("source.bin"), copy: wang.home().join("copy.bin"), hub, alice, wang };
    for (size, runs) in [(MIB, 11), (10 * MIB, 11), (LARGE, 5)] {
        write_noise(&bench.source, size);
        let (ours, curl): (Vec<_>, Vec<_>) = (0..runs).map(|_| (bench.ours(), bench.curl(size))).unzip();
        let ours = Samples::from_iter(ours).median();
        let curl = Samples::from_iter(curl).median();
        let what = format!("{} MiB: send, check and save ({ours:.0} ms; curl {curl:.0} ms)", size / MIB);
        if size == LARGE {
            report(&what, ours / curl, 2.0, "times curl's time");
        } else {
            println!("         {what}");
        }
    }
    bench.resume_after_kills();
}

impl Bench {
    fn send(&self) -> Command {
        let mut command = self.alice.command();
        command.args(["send", "老王", "--file"]).arg(&self.source);
        command
    }

    fn save(&self, id: &str) -> Command {
        let mut command = self.wang.command();
        command.args(["save", id]).arg(&self.copy);
        command
    }

    fn check(&self) -> String {
        self.wang.json(&["check"])[0]["id"].as_str().unwrap().to_owned()
    }

    fn ours(&self) -> Duration {
        let started = Instant::now();
        time(&mut self.send());
        let id = self.check();
        time(&mut self.save(&id));
        let elapsed = started.elapsed();
        self.compare_and_delete(&id);
        elapsed
    }

    fn compare_and_delete(&self, id: &str) {
        assert!(hash_of(&self.copy) == hash_of(&self.source));
        fs::remove_file(&self.copy).unwrap();
        self.alice.ok(&["delete", id]);
        self.wang.ok(&["check"]);
    }

    fn curl(&self, size: u64) -> Duration {
        let identity: Value =
            serde_json::from_slice(&fs::read(self.alice.data_dir().join("identity.json")).unwrap()).unwrap();
        let curl = || {
            let mut curl = self.alice.program("curl");
            curl.args(["--fail", "--silent", "--oauth2-bearer", identity["api_key"].as_str().unwrap()]);
            curl.arg(format!("{}/files/{}", self.hub.url, "c".repeat(64)));
            curl
        };
        time(curl().args(["--data", &format!(r#"{{"size":{size}}}"#)]));
        let elapsed =
            time(curl().arg("--upload-file").arg(&self.source)) + time(curl().arg("--output").arg(&self.copy));
        assert_eq!(self.copy.metadata().unwrap().len(), size);
        fs::remove_file(&self.copy).unwrap();
        time(curl().args(["--request", "DELETE"]));
        elapsed
    }

    /// Kills each side past half way. Memory is measured here too, since watching it takes time.
    fn resume_after_kills(&self) {
        let on_hub = self.hub.owner.data_dir().join("hub/files");
        let fetched = self.wang.data_dir().join("files");
        let is_half_way = |folder: &Path| bytes_in(folder) > LARGE / 2;

        let first = watch(&mut self.send(), || is_half_way(&on_hub));
        // The sender's own reading says nothing, since it goes through all of its copy to check the hash.
        let sent_before = self.hubs_bytes("wchar");
        let second = watch(self.alice.command().arg("check"), || false);
        let sent_again = self.hubs_bytes("wchar").zip(sent_before).map(|(after, before)| after - before);
        report_if_known(
            "the sender's memory",
            first.memory.zip(second.memory).map(|(a, b)| a.max(b)),
            MOST_MEMORY,
            "MiB",
        );
        let id = self.check();
        let third = watch(&mut self.save(&id), || is_half_way(&fetched));
        let read_before = self.hubs_bytes("rchar");
        let fourth = watch(&mut self.save(&id), || false);
        report_if_known(
            "the receiver's memory",
            third.memory.zip(fourth.memory).map(|(a, b)| a.max(b)),
            MOST_MEMORY,
            "MiB",
        );
        report_if_known("the hub's memory", memory(self.hub.process_id(), "VmHWM"), MOST_MEMORY, "MiB");

        assert!(first.was_killed && third.was_killed);
        let share = |bytes: u64| bytes as f64 * 100.0 / LARGE as f64;
        report_if_known("of 1 GiB sent after a kill half way", sent_again.map(share), 55.0, "%");
        let fetched_again = self.hubs_bytes("rchar").zip(read_before).map(|(after, before)| after - before);
        report_if_known("of 1 GiB fetched after a kill half way", fetched_again.map(share), 55.0, "%");
        self.compare_and_delete(&id);
    }

    /// How much the hub has read from files (`rchar`) or written to them (`wchar`). Only Linux tells.
    fn hubs_bytes(&self, field: &str) -> Option<u64> {
        let figures = fs::read_to_string(format!("/proc/{}/io", self.hub.process_id())).ok()?;
        figures.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(": ")?.parse().ok())
    }
}

/// The last figures that were seen of a process.
#[derive(Default)]
struct Watched {
    memory: Option<f64>,
    was_killed: bool,
}

fn watch(command: &mut Command, kill_now: impl Fn() -> bool) -> Watched {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
    let mut watched = Watched::default();
    while child.try_wait().unwrap().is_none() {
        watched.memory = memory(child.id(), "VmHWM").or(watched.memory);
        if kill_now() {
            child.kill().unwrap();
            watched.was_killed = true;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success() || watched.was_killed, "{command:?}");
    watched
}

fn bytes_in(folder: &Path) -> u64 {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|file| Some(file.metadata().ok()?.len())).sum()
}

fn write_noise(path: &Path, size: u64) {
    let mut file = File::create(path).unwrap();
    let mut noise = blake3::Hasher::new().finalize_xof().take(size);
    let mut buffer = vec![0; MIB as usize];
    while noise.read_exact(&mut buffer).is_ok() {
        file.write_all(&buffer).unwrap();
    }
    file.sync_all().unwrap();
}

fn hash_of(path: &Path) -> blake3::Hash {
    blake3::Hasher::new().update_reader(File::open(path).unwrap()).unwrap().finalize()
}
