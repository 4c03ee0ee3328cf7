//! Consumers that stop early, or are killed, and miss nothing.
//!
//! The seed fixes the choices, though not how the processes interleave. `OCEAN_CHAT_SEED` tries another.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;

use super::{numbered, on_a_mock, texts};
use crate::support::mock::{Mock, address};
use crate::support::term::eventually;
use crate::support::{BINARY, Outcome, User};

fn with_mail(count: usize) -> (Mock, User) {
    let (mock, user) = on_a_mock();
    for text in numbered(count) {
        mock.deliver(&address('b'), &text);
    }
    (mock, user)
}

fn random() -> fastrand::Rng {
    fastrand::Rng::with_seed(std::env::var("OCEAN_CHAT_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

fn shell(user: &User, script: &str) -> std::process::Command {
    let mut command = user.program("/bin/sh");
    command.env("PATH", "/usr/bin:/bin").args(["-c", script, BINARY]);
    command
}

/// Starts a command, and gives the other end of its standard output: a pipe, or a socket such as Node makes.
fn start(user: &User, args: &[&str], on_a_socket: bool) -> (Child, File) {
    let (ours, theirs): (OwnedFd, OwnedFd) = if on_a_socket {
        UnixStream::pair().map(|(ours, theirs)| (ours.into(), theirs.into())).unwrap()
    } else {
        std::io::pipe().map(|(ours, theirs)| (ours.into(), theirs.into())).unwrap()
    };
    (user.command().args(args).stdout(theirs).stderr(Stdio::piped()).spawn().unwrap(), ours.into())
}

fn wait_for_output(output: &File) {
    assert!(eventually(|| rustix::io::ioctl_fionread(output).unwrap() > 0));
}

#[test]
fn head_takes_one_message_and_leaves_the_others() {
    for reader in ["--reader bot", ""] {
        let (_mock, user) = with_mail(5);
        for (command, text) in ["listen --json", "listen", "check", "listen --json"].into_iter().zip(numbered(4)) {
            let script = format!(r#""$0" {command} {reader} | head -n 1"#);
            let line = Outcome::of(&mut shell(&user, &script), b"").stdout;
            assert!(line.contains(&text), "{script} gave {line}");
        }
        let last = Outcome::of(&mut shell(&user, &format!(r#""$0" listen {reader} | head -n 1"#)), b"");
        assert!(last.stdout.contains("第4条") && !last.stderr.contains("error"), "it ends with no more mail: {last:?}");
    }
}

#[test]
fn a_list_that_was_not_read_to_its_end_comes_again() {
    let (_mock, user) = with_mail(3);
    for on_a_socket in [false, true] {
        let (child, mut output) = start(&user, &["check", "--json"], on_a_socket);
        output.read_exact(&mut [0; 700]).unwrap();
        drop(output);
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(1), "{ended:?}");
    }
    assert_eq!(texts(&user.json(&["check"])), numbered(3));
}

#[test]
fn check_ends_for_a_consumer_that_reads_only_afterwards_and_keeps_the_mail() {
    let (_mock, user) = with_mail(3);
    let (child, output) = start(&user, &["check", "--reader", "bot"], false);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && String::from_utf8_lossy(&ended.stderr).contains("nothing read the output"));
    assert_eq!(BufReader::new(output).lines().count(), 3);
    assert_eq!(texts(&user.json(&["check", "--reader", "bot"])), numbered(3));
}

#[test]
fn a_consumer_that_dies_with_lines_in_its_pipe_misses_nothing() {
    const COUNT: usize = 60;
    let (_mock, user) = with_mail(COUNT);
    let mut random = random();
    let mut seen = BTreeSet::new();
    let mut deaths = 0;
    while !seen.contains(&numbered(COUNT)[COUNT - 1]) {
        let (mut child, output) = start(&user, &["listen", "--json", "--reader", "bot"], random.bool());
        // Its buffer takes all that the pipe holds, as most languages' do.
        let mut lines = BufReader::new(&output).lines();
        let mut is_done = false;
        for _ in 0..random.usize(0..8) {
            let message: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
            seen.insert(message["text"].as_str().unwrap().to_owned());
            is_done = message["text"] == numbered(COUNT)[COUNT - 1];
            if is_done {
                break;
            }
        }
        if !is_done {
            wait_for_output(&output);
        }
        if random.u8(0..4) == 0 {
            child.kill().unwrap();
        }
        drop(output);
        child.wait().unwrap();
        deaths += 1;
    }
    assert_eq!(seen, numbered(COUNT).into_iter().collect());
    assert!(deaths > 8, "{deaths}");
}

#[test]
fn a_consumer_that_acknowledges_misses_nothing_wherever_it_is_killed() {
    const COUNT: usize = 30;
    const CONSUMER: &str = r#"
        "$0" check --reader bot --peek | while read -r day time id author text; do
            echo "$text" >> handled
            "$0" ack "$id" --reader bot
        done"#;
    let (mock, user) = on_a_mock();
    let mut random = random();
    let handled = || std::fs::read_to_string(user.home().join("handled")).unwrap_or_default();
    for text in numbered(COUNT) {
        mock.deliver(&address('b'), &text);
        let mut consumer = shell(&user, CONSUMER).process_group(0).stderr(Stdio::null()).spawn().unwrap();
        // The moment of its death, and no wait for anything.
        std::thread::sleep(Duration::from_millis(random.u64(0..150)));
        // It may have ended by itself.
        let _ = kill_process_group(Pid::from_child(&consumer), Signal::KILL);
        consumer.wait().unwrap();
    }
    Outcome::of(&mut shell(&user, CONSUMER), b"").ends(0, "");
    let mut handled: Vec<_> = handled().lines().map(str::to_owned).collect();
    // The one in hand at a death comes again.
    handled.dedup();
    assert_eq!(handled, numbered(COUNT));
    assert_eq!(user.json(&["readers"])[0]["waiting"], 0);
}
