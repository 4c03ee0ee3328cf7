//! Whole commands, from start to exit.

use crate::measure::{against_node, time};
use crate::support::{Hub, friends};

pub fn run() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    for words in [&["whoami"][..], &["contacts"], &["send", "老王", "hello"], &["check"]] {
        against_node(words[0], 0.5, |_| time(alice.command().args(words)));
    }
}
