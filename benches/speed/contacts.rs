//! Commands and typing with 10,000 contacts.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::measure::{Samples, against_node, report, time};
use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

const CONTACTS: usize = 10_000;
const SURNAMES: &str = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡";
const GIVEN: &str = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬鹏辉波宁欣怡浩宇晨";

/// Two thirds have Chinese names, and a few are namesakes. The same people on every run.
fn contact(number: usize) -> Value {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let mut one_of = |text: &str| random.choice(text.chars().collect::<Vec<_>>()).unwrap();
    let name: String = if number.is_multiple_of(3) {
        let mut word = || (0..3).flat_map(|_| [one_of("bcdfghklmnprst"), one_of("aeiou")]).collect::<String>();
        format!("{} {}", word(), word())
    } else {
        [one_of(SURNAMES), one_of(GIVEN), one_of(GIVEN)].into_iter().collect()
    };
    let (address, at): (String, _) = ((0..80).map(|_| random.alphanumeric()).collect(), "2026-01-05T10:00:00.000Z");
    json!({ "id": format!("c{number}"), "name": name, "openIds": [address], "tags": [format!("group{}", number % 20)],
            "notes": "大学同学，喜欢川菜", "status": "active", "apps": {},
            "lastContactAt": at, "createdAt": at, "updatedAt": at })
}

fn fill(user: &User, count: usize) {
    let mut roster: Value = serde_json::from_slice(&std::fs::read(user.roster_path()).unwrap()).unwrap();
    roster["contacts"].as_array_mut().unwrap().extend((0..count).map(contact));
    std::fs::write(user.roster_path(), format!("{roster:#}")).unwrap();
}

pub fn run() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    fill(&alice, CONTACTS);
    fill(&wang, CONTACTS / 4);
    for words in [&["send", "老王", "hello"][..], &["contacts"], &["contacts", "--json"], &["contacts", "laowang"]] {
        against_node(&words.join(" "), 2.0, |_| time(alice.command().args(words)));
    }
    against_node("add", 2.0, |number| {
        let new = contact(3 * (CONTACTS + number));
        time(alice.command().arg("add").args([&new["name"], &new["openIds"][0]].map(|it| it.as_str().unwrap())))
    });
    let duplicates = |user: &User| Samples::from_iter((0..11).map(|_| time(user.command().arg("duplicates")))).median();
    let (few, many) = (duplicates(&wang), duplicates(&alice));
    report(
        &format!("duplicates, 10,000 against 2,500 ({many:.1} and {few:.1} ms; 16 if quadratic)"),
        many / few,
        6.0,
        "times",
    );
    typing(&alice);

    let (sheet, newcomer) = (alice.data_dir().join("all.csv"), User::on(&hub.url, "Newcomer"));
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
            let pressed = Instant::now();
            term.type_text(&key.to_string());
            while !term.screen().contains(&shown) {
                assert!(pressed.elapsed() < Duration::from_secs(10), "{shown} never showed");
                std::thread::sleep(Duration::from_micros(250));
            }
            delays.push(pressed.elapsed());
        }
        term.press(Key::Esc);
        term.wait_gone("Jump or command");
    }
    let delays = Samples::from_iter(delays);
    let what = format!("a key to its results in the palette, 95th percentile (median {:.1} ms)", delays.median());
    report(&what, delays.percentile(95), 16.0, "ms");
}
