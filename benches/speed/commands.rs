//! Whole commands, from start to exit, with 100 contacts and a short and a long history.

use crate::history::History;
use crate::measure::{Samples, against_node, report, time};
use crate::support::Hub;

pub fn run() {
    let hub = Hub::start();
    let [short, long] = [1_000, 1_000_000].map(|messages| History::seed(&hub, messages));
    for command in ["whoami", "contacts", "check", "send 老王 hello --no-thread", "thread reply ID hello"] {
        let run = |history: &History| {
            time(history.user.command().args(command.split(' ').map(|word| word.replace("ID", &history.thread))))
        };
        let mut with_few = Vec::new();
        let with_many = against_node(command, 0.5, |number| {
            // Whichever comes straight after Node finds the caches colder, so they take turns.
            let first = (number % 2 == 0).then(|| run(&long));
            with_few.push(run(&short));
            first.unwrap_or_else(|| run(&long))
        });
        let with_few = Samples::from_iter(with_few).median();
        report(&format!("  that against 1,000 messages ({with_few:.1} ms)"), with_many / with_few, 1.5, "times");
    }
}
