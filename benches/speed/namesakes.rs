//! Very many contacts who all have one name: the time and memory at 50,000, against those at 5,000.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::measure::{memory, report, report_if_known};
use crate::support::User;

const COUNTS: [usize; 2] = [5_000, 50_000];
/// Each with its exit code.
const COMMANDS: [(&[&str], i32); 6] = [
    (&["import", "all.vcf"], 0),
    (&["import", "all.vcf", "--dry-run"], 0),
    (&["duplicates"], 0),
    (&["duplicates", "merge", "--dry-run"], 0),
    (&["merge", "John Smith", "id:john-smith"], 3),
    (&["undo"], 0),
];

pub fn run() {
    let users = COUNTS.map(|count| {
        let user = User::new();
        let mut random = fastrand::Rng::with_seed(7);
        std::fs::write(user.home().join("all.vcf"), (0..count).map(|_| card(&mut random)).collect::<String>()).unwrap();
        user
    });
    for (words, code) in COMMANDS {
        let [(few, _), (many, peak)] = users.each_ref().map(|user| watch(user, words, code));
        let what = format!("{}, 50,000 against 5,000 ({many:.2} and {few:.2} s; 100 if quadratic)", words.join(" "));
        report(&what, many / few, 15.0, "times");
        report_if_known("  its peak memory", peak, 400.0, "MiB");
    }
}

/// A third have a mobile of their own, a third share an email, and the rest have only a note.
fn card(random: &mut fastrand::Rng) -> String {
    let number = random.u32(10_000_000..100_000_000);
    let details = match random.u8(..3) {
        0 => format!("TEL:+86138{number}"),
        1 => format!("EMAIL:john@example.org\nCATEGORIES:list{number}"),
        _ => format!("NOTE:Customer {number}"),
    };
    format!("BEGIN:VCARD\nVERSION:3.0\nFN:John Smith\n{details}\nEND:VCARD\n")
}

/// The seconds that a command takes, and its peak memory as last seen.
fn watch(user: &User, words: &[&str], code: i32) -> (f64, Option<f64>) {
    let started = Instant::now();
    let mut command = user.command();
    let mut child =
        command.args(words).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        peak = memory(child.id(), "VmHWM").or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert_eq!(child.wait().unwrap().code(), Some(code), "{words:?}");
    (started.elapsed().as_secs_f64(), peak)
}
