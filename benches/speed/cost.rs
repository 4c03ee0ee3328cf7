//! What a command costs, and how that grows from a usual size to ten times it.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::measure::{RUNS, Samples, memory, report_if_known};
use crate::support::User;
use crate::support::gateway::Client;

/// Linear work takes ten times as long, and a little more for deeper indexes. Quadratic work takes a hundred.
pub const LINEAR: f64 = 15.0;
/// The unit in which Linux gives a process's times.
const TICK_SECONDS: f64 = 0.01;

/// Only Linux tells either.
#[derive(Clone, Copy)]
pub struct Cost {
    pub processor_seconds: Option<f64>,
    /// The peak in MiB, as last seen before the process ended.
    pub memory: Option<f64>,
}

impl Cost {
    /// No other child of ours may end meanwhile.
    pub fn of(command: &mut Command) -> Self {
        let before = seconds_of_ended_children();
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut peak = None;
        while child.try_wait().unwrap().is_none() {
            peak = memory(child.id(), "VmHWM").or(peak);
            std::thread::sleep(Duration::from_micros(200));
        }
        assert!(child.wait().unwrap().success(), "{command:?}");
        let processor_seconds = seconds_of_ended_children().zip(before).map(|(after, before)| after - before);
        Self { processor_seconds, memory: peak }
    }
}

fn seconds_of_ended_children() -> Option<f64> {
    let figures = std::fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = figures.rsplit_once(") ")?.1.split(' ').skip(13).take(2);
    user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? * TICK_SECONDS)).sum()
}

/// Reports the growth of processor time, and the memory at the larger size.
pub fn report_costs(what: &str, [usual, large]: [Cost; 2], most_mib: f64) {
    if let Some((usual, large)) = usual.processor_seconds.zip(large.processor_seconds) {
        let growth = large / usual.max(TICK_SECONDS);
        report_if_known(&format!("{what}: processor time ({usual:.2} s; {large:.2} s)"), Some(growth), LINEAR, "times");
    }
    let usual = usual.memory.unwrap_or_default();
    report_if_known(&format!("{what}: memory ({usual:.0} MiB at the usual size)"), large.memory, most_mib, "MiB");
}

/// The median time of a gateway's answer, in milliseconds.
pub fn call_time(client: &mut Client, method: &str, params: &Value) -> f64 {
    let call = |_| {
        let started = Instant::now();
        client.call(method, params.clone());
        started.elapsed()
    };
    (0..RUNS).map(call).collect::<Samples>().median()
}

/// The size of one of the user's databases with its write-ahead log, in KiB.
pub fn kib_on_disk(user: &User, database: &str) -> f64 {
    let size = |name: String| user.data_dir().join(name).metadata().map_or(0, |file| file.len());
    (size(database.to_owned()) + size(format!("{database}-wal"))) as f64 / 1024.0
}
