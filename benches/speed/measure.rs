//! Timing, and reporting against a target.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const RUNS: usize = 31;

pub struct Samples(Vec<Duration>);

impl FromIterator<Duration> for Samples {
    fn from_iter<I: IntoIterator<Item = Duration>>(samples: I) -> Self {
        let mut sorted: Vec<_> = samples.into_iter().collect();
        sorted.sort();
        Self(sorted)
    }
}

impl Samples {
    /// In milliseconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        self.0[(self.0.len() - 1) * percent / 100].as_secs_f64() * 1000.0
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }
}

/// How long a command takes, from its start to its successful exit.
pub fn time(command: &mut Command) -> Duration {
    command.stdin(Stdio::null()).stdout(Stdio::null());
    let started = Instant::now();
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    started.elapsed()
}

/// `node -e 0` with only `PATH` set.
pub fn bare_node_start() -> Duration {
    time(Command::new("node").args(["-e", "0"]).env_clear().env("PATH", std::env::var_os("PATH").unwrap()))
}

/// Times each run in turn with a bare Node start, so that both meet the same load, and reports the medians.
pub fn against_node(what: &str, most_starts: f64, mut run: impl FnMut(usize) -> Duration) -> f64 {
    let (ours, node): (Vec<_>, Vec<_>) = (0..RUNS).map(|number| (run(number), bare_node_start())).unzip();
    let ours = Samples::from_iter(ours).median();
    let node = Samples::from_iter(node).median();
    report(&format!("{what} ({ours:.1} ms; Node {node:.1} ms)"), ours / node, most_starts, "Node starts");
    ours
}

pub fn report(what: &str, measured: f64, most: f64, unit: &str) {
    let verdict = if measured <= most { "ok" } else { "MISSED" };
    println!("  {verdict:<6} {measured:>8.2} {unit} (at most {most:.2})  {what}");
}

pub fn report_at_least(what: &str, measured: f64, least: f64, unit: &str) {
    let verdict = if measured >= least { "ok" } else { "MISSED" };
    println!("  {verdict:<6} {measured:>8.2} {unit} (at least {least:.2})  {what}");
}

/// A figure of a process's memory in MiB, such as `VmHWM`, the most that it has held. Only Linux tells.
pub fn memory(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib: f64 = status.lines().find(|line| line.starts_with(field))?.split_whitespace().nth(1)?.parse().ok()?;
    Some(kib / 1024.0)
}

/// The processor time of a process's living threads. Only Linux tells.
pub fn processor_time(process: u32) -> Option<Duration> {
    let of_thread = |thread: std::fs::DirEntry| {
        let figures = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
        figures.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    Some(std::fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten().filter_map(of_thread).sum())
}

/// Reports a figure that not every system gives.
pub fn report_if_known(what: &str, measured: Option<f64>, most: f64, unit: &str) {
    match measured {
        Some(measured) => report(what, measured, most, unit),
        None => println!("  not measured on this system: {what}"),
    }
}
