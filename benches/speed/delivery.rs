//! From Enter on one screen to the message on the other, through our hub.

use std::time::{Duration, Instant};

use crate::measure::{Samples, report};
use crate::support::term::{Key, Term};
use crate::support::{Hub, friends};

const MESSAGES: usize = 100;

pub fn run() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    let mut writer = Term::spawn(&alice.command(), 80, 24);
    let mut reader = Term::spawn(&wang.command(), 80, 24);
    writer.wait_for("online");
    reader.wait_for("hello");
    let delay = |number| {
        let text = format!("message {number}.");
        writer.type_text(&text);
        writer.wait_for(&text);
        std::thread::sleep(Duration::from_millis(60));
        let pressed = Instant::now();
        writer.press(Key::Enter);
        reader.time_until("", &text).1.duration_since(pressed)
    };
    let delays: Samples = (0..MESSAGES).map(delay).collect();
    let what = format!("Enter to the other screen, 95th percentile (median {:.1} ms)", delays.median());
    report(&what, delays.percentile(95), 50.0, "ms");
}
