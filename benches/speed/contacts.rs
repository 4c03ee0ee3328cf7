//! Commands and typing with 10,000 contacts.

use crate::measure::{Samples, against_node, report, time};
use crate::people::{contact, fill};
use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

const CONTACTS: usize = 10_000;

pub fn run() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    fill(&alice, (0..CONTACTS).map(contact));
    fill(&wang, (0..CONTACTS / 4).map(contact));
    for words in [&["send", "老王", "hello"][..], &["contacts"], &["contacts", "--json"], &["contacts", "laowang"]] {
        against_node(&words.join(" "), 2.0, |_| time(alice.command().args(words)));
    }
    against_node("add", 2.0, |number| {
        let new = contact(3 * (CONTACTS + number));
        time(alice.command().arg("add").args([&new["name"], &new["openIds"][0]].map(|it| it.as_str().unwrap())))
    });
    let duplicates = |user: &User| Samples::from_iter((0..11).map(|_| time(user.command().arg("duplicates")))).median();
    let few = duplicates(&wang);
    let many = duplicates(&alice);
    report(
        &format!("duplicates, 10,000 against 2,500 ({many:.1} and {few:.1} ms; 16 if quadratic)"),
        many / few,
        6.0,
        "times",
    );
    typing(&alice);

    let sheet = alice.data_dir().join("all.csv");
    let newcomer = User::on(&hub.url, "Newcomer");
    time(alice.command().arg("export").arg(&sheet));
    let import = time(newcomer.command().arg("import").arg(&sheet));
    report("importing them all", import.as_secs_f64(), 2.0, "s");
    report("undoing that", time(newcomer.command().arg("undo")).as_secs_f64(), 2.0, "s");
}

/// The query and its rows are drawn in one frame, so the query's echo times the search.
fn typing(user: &User) {
    let mut term = Term::spawn(&user.command(), 80, 24);
    term.wait_for("To 老王");
    let mut delays = Vec::new();
    for query in ["laowang", "zhangweiming", "wxm", "王丽", "bakotemilu", "group7", "喜欢川菜"].repeat(3) {
        term.press(Key::Ctrl('k'));
        term.wait_for("Jump or command");
        let mut shown = "› ".to_owned();
        for key in query.chars() {
            shown.push(key);
            let (typed, echoed) = term.time_until(&key.to_string(), &shown);
            delays.push(echoed.duration_since(typed));
        }
        term.press(Key::Esc);
        term.wait_gone("Jump or command");
    }
    let delays = Samples::from_iter(delays);
    let what = format!("a key to its results in the palette, 95th percentile (median {:.1} ms)", delays.median());
    report(&what, delays.percentile(95), 16.0, "ms");
}
