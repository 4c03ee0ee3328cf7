//! Whole commands, from start to exit, with 100 contacts and a short and a long history.

use crate::history::History;
use crate::measure::{Samples, against_node, report, time};
use crate::support::Hub;

pub fn run() {
    let hub = Hub::start();
    let [short, long] = [1_000, 1_000_000].map(|messages| History::seed(&hub, messages));
    let commands = [
        ("whoami", 0.3),
        ("contacts", 0.3),
        ("check", 0.5),
        ("send 老王 hello --no-thread", 0.3),
        ("thread reply ID hello", 0.3),
    ];
    for (command, most_starts) in commands {
        let run = |history: &History| {
            time(history.user.command().args(command.split(' ').map(|word| word.replace("ID", &history.thread))))
        };
        let mut with_few = Vec::new();
        let with_many = against_node(command, most_starts, |number| {
            // Whichever comes straight after Node finds the caches colder, so they take turns.
            let first = (number % 2 == 0).then(|| run(&long));
            with_few.push(run(&short));
            first.unwrap_or_else(|| run(&long))
        });
        let with_few = Samples::from_iter(with_few).median();
        report(&format!("  that against 1,000 messages ({with_few:.1} ms)"), with_many / with_few, 1.5, "times");
    }
}
