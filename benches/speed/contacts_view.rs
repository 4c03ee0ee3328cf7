//! The Contacts view with 1,000 and 10,000 contacts: from a key to the frame that shows its result.

use crate::people::{contact, fill};
use crate::support::term::{Key, Term};
use crate::support::{Hub, friends};
use crate::watching::{AT_ONCE, ESC, FRAME, delay, report_delays};

const RUNS: usize = 15;
const F6: &str = "\x1b[17~";
const ALT_Z: &str = "\x1bz";
/// In milliseconds, for a change that is written to disk.
const WRITTEN: f64 = 500.0;

pub fn run() {
    for size in [1_000, 10_000] {
        let hub = Hub::start();
        let (alice, _wang) = friends(&hub.url);
        fill(&alice, (1..size).map(contact));
        let mut term = Term::spawn(&alice.command(), 80, 24);
        term.wait_for("To 老王");
        term.wait_for("online");
        println!("  with {size} contacts");
        browse(&mut term, size);
        for count in [20, 1_000] {
            tag(&mut term, count);
        }
    }
}

fn browse(term: &mut Term, size: usize) {
    let everyone = format!("Contacts · {size} ");
    let [mut opening, mut marking, mut sorting, mut filtering, mut typing] = [const { Vec::new() }; 5];
    for _ in 0..RUNS {
        opening.push(delay(term, F6, &everyone));
        for count in 1..=5 {
            marking.push(delay(term, " ", &format!("{count} marked")));
        }
        sorting.extend(["Latest first", "By name"].map(|order| delay(term, "s", order)));
        delay(term, "#group7", "› group7");
        filtering.push(delay(term, "\r", &format!("{} of {size}", size / 20)));
        filtering.push(delay(term, ESC, &everyone));
        filtering.extend(["Has address", "No address", "Everyone"].map(|filter| delay(term, "@", filter)));
        delay(term, "/", "to the list");
        let mut shown = "› ".to_owned();
        for key in "zhangwei".chars() {
            shown.push(key);
            typing.push(delay(term, &key.to_string(), &shown));
        }
        // The search, the marks and the view.
        delay(term, &ESC.repeat(3), "To 老王");
    }
    report_delays("opening the view", opening, AT_ONCE);
    report_delays("marking and moving down", marking, FRAME);
    report_delays("sorting", sorting, FRAME);
    report_delays("filtering", filtering, FRAME);
    report_delays("a key of a search", typing, FRAME);
    delay(term, F6, &everyone);
}

/// The key after the change has to show too, since the keys wait until the list is loaded again.
fn tag(term: &mut Term, count: usize) {
    term.press(Key::Home);
    delay(term, &" ".repeat(count), &format!("{count} marked"));
    let [mut tagging, mut undoing] = [const { Vec::new() }; 2];
    for _ in 0..RUNS {
        delay(term, "tclub", "› club");
        tagging.push(delay(term, "\rs", "Latest first"));
        undoing.push(delay(term, &format!("{ALT_Z}s"), "By name"));
    }
    report_delays(&format!("tagging {count}"), tagging, WRITTEN);
    report_delays("undoing that", undoing, WRITTEN);
    term.press(Key::Esc);
    term.wait_gone("marked");
}
