//! The screen's other views, at a usual size and ten times it: from a key to its frame, and a message arriving behind
//! each.

use std::time::Duration;

use crate::history::{History, LAST_WORDS};
use crate::market::{make_offers, post_lamp};
use crate::measure::{Samples, report};
use crate::support::Hub;
use crate::support::term::Term;
use crate::watching::{AT_ONCE, ESC, FRAME, LEVEL, cost_of_an_arrival, delay, report_growth};

const RUNS: usize = 11;
const CHATS: &str = "\x1b[12~";
const PAGE_UP: &str = "\x1b[5~";
/// Each with its key, and words that show once it has loaded.
const VIEWS: [(&str, &str, &str); 3] =
    [("Meetings", "\x1b[13~", "Waiting for them"), ("Market", "\x1b[15~", "Lamp"), ("Agents", "\x1b[18~", "agent-0")];

#[derive(Default)]
struct Figures {
    /// Each with the most that it may take, in milliseconds.
    delays: Vec<(String, f64, f64)>,
    arrivals: Vec<(&'static str, Option<f64>)>,
}

impl Figures {
    fn time(&mut self, what: &str, most: f64, run: impl FnMut(usize) -> Duration) {
        self.delays.push((what.to_owned(), (0..RUNS).map(run).collect::<Samples>().median(), most));
    }
}

pub fn run() {
    println!("  20,000 messages, 220 threads, 100 meetings, 100 deals and 10 agents; and ten times each");
    let [usual, large] = [1, 10].map(measure);
    for ((what, usual, most), (_, large, _)) in usual.delays.into_iter().zip(large.delays) {
        report(&format!("{what} ({usual:.2} ms at the usual size)"), large, most, "ms");
    }
    for ((view, usual), (_, large)) in usual.arrivals.into_iter().zip(large.arrivals) {
        report_growth(&format!("a message arriving behind {view}, in processor time"), [usual, large], LEVEL);
    }
}

fn measure(times: usize) -> Figures {
    let hub = Hub::start();
    let history = History::with_meetings(&hub, 20_000 * times, 100 * times);
    let user = &history.user;
    make_offers(&hub, user, &post_lamp(user), 100 * times);
    user.ok(&["check"]);
    for number in 0..10 * times {
        user.ok(&["agent", "register", "--name", &format!("agent-{number}")]);
    }
    user.ok(&["send", "老王", LAST_WORDS, "--no-thread"]);
    let mut term = Term::spawn(&user.command(), 120, 40);
    term.wait_for("online");
    // A draft keeps dialogs from opening by themselves.
    delay(&mut term, "draft", "│ draft");
    let mut figures = Figures::default();
    find(&mut term, &mut figures);
    figures.time("paging up a long conversation", FRAME, |run| {
        delay(&mut term, &format!("{PAGE_UP}{}", run % 10), &format!("draft{}", digits_through(run)))
    });
    for (view, key, sign) in VIEWS {
        figures.time(&format!("opening {view}"), AT_ONCE, |_| {
            delay(&mut term, CHATS, "│ draft");
            delay(&mut term, key, sign)
        });
        figures.arrivals.push((view, cost_of_an_arrival(&term, std::slice::from_ref(&history.wang), &user.openid)));
    }
    figures
}

fn digits_through(last: usize) -> String {
    (0..=last).map(|number| (number % 10).to_string()).collect()
}

/// The palette lists every thread.
fn find(term: &mut Term, figures: &mut Figures) {
    let mut in_dialog = |what: &str, most, [open, title]: [&str; 2], typing: Option<[&str; 2]>| {
        figures.time(what, most, |_| {
            let opening = delay(term, open, title);
            let answer = typing.map(|[keys, result]| delay(term, keys, result));
            term.type_text(&format!("\x15{ESC}"));
            term.wait_gone(title);
            answer.unwrap_or(opening)
        });
    };
    let palette = ["\x0b", "Jump or command"];
    in_dialog("opening the palette", FRAME, palette, None);
    in_dialog("a key of a search among the threads", FRAME, palette, Some(["q", "› q"]));
    in_dialog("searching the messages for a word", AT_ONCE, ["\x06", "╭ Search"], Some(["zeppelin", "和体检"]));
}
