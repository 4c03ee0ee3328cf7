//! Commands and typing with 1,000 and with 10,000 contacts.

use std::io::Write;
use std::time::Duration;

use crate::measure::{RUNS, Samples, against_node, report, time};
use crate::people::{contact, fill};
use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

const CONTACTS: usize = 10_000;
const PINYIN: [&str; 5] = ["laowang", "zhangweiming", "wxm", "liuyang", "chenxinyi"];

pub fn run() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    commands(&wang, CONTACTS / 10, "Alice");
    commands(&alice, CONTACTS, "老王");
    let duplicates = |user: &User| Samples::from_iter((0..11).map(|_| time(user.command().arg("duplicates")))).median();
    let few = duplicates(&wang);
    let many = duplicates(&alice);
    report(
        &format!("duplicates, 10,000 against 1,000 ({many:.1} and {few:.1} ms; 100 if quadratic)"),
        many / few,
        12.0,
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

fn commands(user: &User, count: usize, friend: &str) {
    fill(user, (0..count).map(contact));
    let measure = |what: &str, most_starts, run: &dyn Fn(usize) -> Duration| {
        against_node(&format!("{what}, {count} contacts"), most_starts, run)
    };
    let run = |words: &[&str]| time(user.command().args(words));
    let name_of = |number: usize| contact(number)["name"].as_str().unwrap().to_owned();
    measure("send", 0.4, &|_| run(&["send", friend, "hello"]));
    measure("check", 0.5, &|_| run(&["check"]));
    measure("looking up a name", 0.4, &|number| run(&["contacts", &name_of(number * count / RUNS)]));
    measure("looking up pinyin", 0.4, &|number| run(&["contacts", PINYIN[number % PINYIN.len()]]));
    measure("listing them all", 1.2, &|_| run(&["contacts"]));
    measure("listing them all as JSON", 2.0, &|_| run(&["contacts", "--json"]));
    measure("add", 1.2, &|number| {
        let new = 3 * (count + number);
        run(&["add", &name_of(new), contact(new)["openIds"][0].as_str().unwrap()])
    });
    measure("the first send after another program has written the roster", 3.0, &|_| {
        let mut roster = std::fs::File::options().append(true).open(user.roster_path()).unwrap();
        roster.write_all(b"\n").unwrap();
        run(&["send", friend, "hello"])
    });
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
