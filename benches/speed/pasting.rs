//! Pasting into the screen, with and without the marks that most terminals put around a paste.

use crate::cost::LINEAR;
use crate::history::sentence;
use crate::measure::{Samples, report};
use crate::support::term::Term;
use crate::support::{Hub, User, friends};
use crate::watching::{AT_ONCE, delay, report_growth};

const RUNS: u64 = 5;
const END: &str = "#end#";
const PALETTE: &str = "\x0b";

pub fn run() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    for (what, between) in [("one line", " "), ("many lines", "\n")] {
        let times = [2_000, 20_000, 200_000].map(|length| time(&alice, "", END, |seed| text(seed, length, between)));
        report_growth(&format!("{what} without marks, 2,000 and 20,000 characters"), [times[0], times[1]], LINEAR);
        report_growth("  20,000 and 200,000", [times[1], times[2]], LINEAR);
    }
    let times = [900, 9_000].map(|length| time(&alice, PALETTE, END, |seed| text(seed, length, " ")));
    report_growth("into the palette without marks, 900 and 9,000", times, LINEAR);
    let marked = |length| move |seed| format!("\x1b[200~{}\x1b[201~", text(seed, length, "\r"));
    let times = [20_000, 200_000].map(|length| time(&alice, "", END, marked(length)));
    report_growth("with marks, 20,000 and 200,000", times, LINEAR);
    let refused = time(&alice, "", "Nothing was pasted", marked(2_000_000));
    report("refusing 2,000,000", refused.unwrap_or_default(), AT_ONCE * 2.0, "ms");
}

/// So many characters, in English and Chinese.
fn text(seed: u64, length: usize, between: &str) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let sentences = std::iter::repeat_with(|| Vec::from_iter((sentence(&mut random) + between).chars()));
    sentences.flatten().take(length - END.len() - 1).chain([' ']).chain(END.chars()).collect()
}

/// The median, in milliseconds. Each paste has a new screen and no draft.
fn time(user: &User, keys_before: &str, result: &str, paste: impl Fn(u64) -> String) -> Option<f64> {
    let once = |seed| {
        let database = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
        database.execute("DELETE FROM drafts", []).unwrap();
        let mut term = Term::spawn(&user.command(), 100, 40);
        term.wait_for("online");
        term.type_text(keys_before);
        delay(&mut term, "#start#", "#start#");
        delay(&mut term, &paste(seed), result)
    };
    Some((0..RUNS).map(once).collect::<Samples>().median())
}
