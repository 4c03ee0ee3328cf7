//! The screen with 1,000,000 stored messages, beside an empty WeeChat: starting, echoing keys, memory and idling.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::agent::{block_on, send_all};
use crate::history::{History, LAST_WORDS, sentence};
use crate::measure::{RUNS, Samples, memory, processor_time, report, report_if_known};
use crate::support::term::{Key, Term};
use crate::support::{Hub, User};

const SIZE: (u16, u16) = (100, 30);
const WEECHAT: &str = "weechat-curses";
const WEECHAT_STATUS_BAR: &str = "1:weechat";
const LINE: &str = "zq-the-quick-brown-fox-jumps-over-a-lazy-dog";
const LINES: usize = 5;
const BETWEEN_KEYS: Duration = Duration::from_millis(8);
/// A longer wait for an echo would be seen.
const STALL_MS: f64 = 50.0;
const IDLE: Duration = Duration::from_secs(4);

pub fn run() {
    if Command::new(WEECHAT).arg("--version").output().is_err() {
        return println!("  not measured: {WEECHAT} is not installed");
    }
    let hub = Hub::start();
    let history = History::seed(&hub, 1_000_000);
    let ours = || start(&history.user.command(), LAST_WORDS);
    let ending = |(_term, time): (Term, Duration)| time;
    let times = (0..RUNS).map(|_| (ending(ours()), ending(weechat(&User::new()))));
    let (our_times, their_times): (Vec<_>, Vec<_>) = times.unzip();
    let [our_time, their_time] = [our_times, their_times].map(|times| Samples::from_iter(times).median());
    let what = format!("start to the first full frame ({our_time:.1} ms; WeeChat {their_time:.1} ms)");
    report(&what, our_time / their_time, 0.4, "times");

    let home = User::new();
    let mut ours = ours().0;
    let mut theirs = weechat(&home).0;
    ours.wait_for("online");
    echo("key to echo", [&mut ours, &mut theirs]);
    read_back(&mut ours);
    report_memory(&ours, &theirs);
    idle(&ours);
    drop(ours);
    flooded(&history, &mut theirs);
}

fn start(command: &Command, sign: &str) -> (Term, Duration) {
    let started = Instant::now();
    let mut term = Term::spawn(command, SIZE.0, SIZE.1);
    let (_, shown) = term.time_until("", sign);
    (term, shown.duration_since(started))
}

fn weechat(home: &User) -> (Term, Duration) {
    let mut command = home.program(WEECHAT);
    command.env("PATH", std::env::var_os("PATH").unwrap()).arg("--no-plugin").arg("--dir").arg(home.data_dir());
    start(&command, WEECHAT_STATUS_BAR)
}

/// Each key goes to our screen and then to WeeChat's, so that both meet the same load.
fn echo(what: &str, mut terms: [&mut Term; 2]) {
    let mut delays = [Vec::new(), Vec::new()];
    for _ in 0..LINES {
        let (start, rest) = LINE.split_at(3);
        let mut shown = start.to_owned();
        for term in terms.iter_mut() {
            term.time_until(start, start);
        }
        for key in rest.chars() {
            shown.push(key);
            for (term, delays) in terms.iter_mut().zip(&mut delays) {
                sleep(BETWEEN_KEYS);
                let (typed, echoed) = term.time_until(&key.to_string(), &shown);
                delays.push(echoed.duration_since(typed));
            }
        }
        for term in &mut terms {
            for _ in LINE.chars() {
                term.press(Key::Backspace);
            }
            term.wait_gone(start);
        }
    }
    let [ours, theirs] = delays.map(Samples::from_iter);
    let medians = format!("{what} ({:.2} ms; WeeChat {:.2} ms)", ours.median(), theirs.median());
    report(&medians, ours.median() / theirs.median(), 0.9, "times");
    report(&format!("  the slowest (WeeChat {:.1} ms)", theirs.percentile(100)), ours.percentile(100), STALL_MS, "ms");
}

/// Pages a few thousand messages up, and leaves a draft, which keeps dialogs from opening by themselves.
fn read_back(term: &mut Term) {
    let bottom = term.screen();
    for _ in 0..200 {
        term.press(Key::PageUp);
    }
    term.time_until(LINE, LINE);
    let moved = bottom.lines().zip(term.screen().lines()).filter(|(before, after)| before != after).count();
    assert!(moved > 10, "it did not scroll:\n{}", term.screen());
}

fn report_memory(ours: &Term, theirs: &Term) {
    let [peak, own] = ["VmHWM", "RssAnon"].map(|field| [ours, theirs].map(|term| memory(term.process_id(), field)));
    let what = format!("peak memory, after reading back (WeeChat {:.1} MiB)", peak[1].unwrap_or_default());
    report_if_known(&what, peak[0], 18.0, "MiB");
    report_if_known("  its own pages, against WeeChat's", own[0], own[1].unwrap_or_default(), "MiB");
}

fn idle(term: &Term) {
    // The draft is saved, and the list shows it.
    sleep(Duration::from_secs(2));
    let drawn = term.raw_output().len();
    let spent = processor_time(term.process_id());
    sleep(IDLE);
    report("drawn while idle", (term.raw_output().len() - drawn) as f64, 0.0, "bytes");
    let share = processor_time(term.process_id()).zip(spent).map(|(now, then)| now.saturating_sub(then));
    report_if_known("processor while idle", share.map(|it| 100.0 * it.div_duration_f64(IDLE)), 0.5, "%");
}

/// 1,000 messages a second arrive in the open conversation. WeeChat gets none, but shares the busy machine.
fn flooded(history: &History, weechat: &mut Term) {
    let mut ours = Term::spawn(&history.user.command(), SIZE.0, SIZE.1);
    ours.wait_for(LINE);
    for _ in LINE.chars() {
        ours.press(Key::Backspace);
    }
    ours.wait_gone("zq-");
    let wang = history.wang.reconnected();
    let to = &history.user.openid;
    let done = AtomicBool::new(false);
    let mut random = fastrand::Rng::with_seed(3);
    let letters = std::iter::repeat_with(|| (wang.clone(), to.clone(), format!("#new {}", sentence(&mut random))));
    // The count ends the flood even if the typing fails.
    let letters = letters.take(30_000).take_while(|_| !done.load(Ordering::Relaxed));
    let rate = std::thread::scope(|scope| {
        let flood = scope.spawn(|| block_on(send_all(letters, Instant::now(), Duration::from_millis(1))));
        ours.wait_for("#new");
        echo("key to echo in a flood", [&mut ours, weechat]);
        done.store(true, Ordering::Relaxed);
        flood.join().unwrap()
    });
    let ended = Instant::now();
    block_on(history.wang.reconnected().send(to, "#last"));
    let behind = ours.time_until("", "#last").1.duration_since(ended);
    report(&format!("  behind when it ended, at {rate:.0} messages a second"), behind.as_secs_f64(), 1.0, "s");
    if let Some(peak) = memory(ours.process_id(), "VmHWM") {
        println!("  peak memory in the flood: {peak:.1} MiB");
    }
}
