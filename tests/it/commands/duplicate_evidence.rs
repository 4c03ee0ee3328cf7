//! Which pairs are worth a question, and the evidence that is shown for them.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::each;
use crate::support::User;
use crate::support::mock::address;

/// Someone whose roster has these contacts, with their positions as their ids.
pub fn with_contacts(contacts: impl IntoIterator<Item = Value>) -> User {
    let numbered = |(position, mut contact): (usize, Value)| {
        contact["id"] = position.to_string().into();
        contact
    };
    let contacts: Vec<_> = contacts.into_iter().enumerate().map(numbered).collect();
    let user = User::new();
    std::fs::create_dir_all(user.roster_path().parent().unwrap()).unwrap();
    std::fs::write(user.roster_path(), json!({ "version": 3, "contacts": contacts }).to_string()).unwrap();
    user
}

/// From `NAME|DETAIL|DETAIL`, where each detail is a phone or an email.
pub fn contact(line: &str) -> Value {
    let mut fields = line.split('|');
    let name = fields.next();
    let (emails, phones): (Vec<_>, Vec<_>) = fields.partition(|field| field.contains('@'));
    json!({ "name": name, "phones": phones, "emails": emails })
}

pub fn listed(user: &User) -> Vec<[usize; 2]> {
    let found = user.json(&["duplicates"]);
    let pair = |hint: &Value| ["contactA", "contactB"].map(|field| hint[field].as_str().unwrap().parse().unwrap());
    found.as_array().unwrap().iter().map(pair).collect()
}

fn evidence(lines: &[&str]) -> Vec<String> {
    let found = with_contacts(lines.iter().copied().map(contact)).json(&["duplicates"]);
    let line = |item: &Value| format!("{}: {}", item["side"].as_str().unwrap(), item["words"].as_str().unwrap());
    found.as_array().unwrap().iter().flat_map(|pair| pair["evidence"].as_array().unwrap()).map(line).collect()
}

/// Lines with one `person` are one person. `OCEAN_CHAT_BOOK` names another book.
#[test]
fn a_labelled_book_gives_95_percent_precision_at_90_percent_recall() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/duplicates.jsonl");
    let book = std::fs::read_to_string(std::env::var("OCEAN_CHAT_BOOK").unwrap_or(fixture.into())).unwrap();
    let book: Vec<Value> = book.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut copies = HashMap::new();
    for entry in &book {
        *copies.entry(entry["person"].to_string()).or_insert(0) += 1;
    }
    let planted: usize = copies.values().map(|count| count * (count - 1) / 2).sum();
    let unlabelled = |entry: &Value| {
        let mut contact = entry.clone();
        contact.as_object_mut().unwrap().retain(|field, _| field != "person" && field != "case");
        contact
    };
    let user = with_contacts(book.iter().map(unlabelled));
    let found = listed(&user);
    let is_right = |[one, other]: &&[usize; 2]| book[*one]["person"] == book[*other]["person"];
    let right = found.iter().filter(is_right).count();
    let details = user.json(&["duplicates"]);
    let certain = found.iter().zip(details.as_array().unwrap()).filter(|(_, pair)| pair["certain"] == true);
    let certain: Vec<_> = certain.map(|(pair, _)| pair).collect();
    println!("{right} right of {} listed and {planted} planted; {} certain", found.len(), certain.len());
    assert!(right * 100 >= found.len() * 95 && right * 100 >= planted * 90);
    assert!(certain.iter().all(is_right));
}

#[test]
fn one_name_in_two_forms_is_a_question_until_the_details_differ() {
    let names = [
        ("李丽", "Li Li"),
        ("吕晓燕", "Xiaoyan Lv"),
        ("单田芳", "Shan Tianfang"),
        ("龔曉蘭", "龚晓兰"),
        ("周建国", "建国 周"),
        ("孙立人（华为）", "孙立人"),
        ("钱学文经理", "钱学文"),
        ("Bob Diaz", "Robert Diaz"),
        ("Catherine Obi", "Katherine Obi"),
        ("Jürgen Möller", "Juergen Moeller"),
        ("Simon Thomson", "Simon Thompson"),
        ("van der Berg, Anna", "Anna van der Berg"),
        ("Dr. Ian T. Botham", "Ian Botham"),
        ("Иван Петров", "Петров Иван"),
    ];
    let book = |details: fn(usize) -> String| {
        let pair = |(number, (one, other))| {
            [format!("{one}|1391234{number:04}|{number}@one.example"), format!("{other}{}", details(number))]
        };
        listed(&with_contacts(names.into_iter().enumerate().flat_map(pair).map(|line| contact(&line))))
    };
    let mut found = book(|_| String::new());
    found.sort();
    assert_eq!(found, (0..names.len()).map(|number| [2 * number, 2 * number + 1]).collect::<Vec<_>>());
    assert_eq!(book(|number| format!("|1379876{number:04}|{number}@other.example")).len(), 0);
}

#[test]
fn lookalikes_are_no_question() {
    let books: [&[&str]; 19] = [
        &["Mark Nguyen|415-555-0183|mark@a.example", "Karen Nguyen|512-555-0111|karen@a.example"],
        &["Eric Sol", "Erica Sol"],
        &["Dr. Adler|212-555-0191", "Dr. Mensah|212-555-0191"],
        &["Grandma Ida|212-555-0191", "Grandpa Sol|212-555-0191"],
        &["老贺|021-58881234", "小贺|021-58881234"],
        &["二舅|13912345601", "二舅妈|13912345601"],
        &["沈一诺|13912345601", "杜春华|13912345601"],
        &["Hao Chen", "Hao Cheng"],
        &["Xiaoming Hu", "Xiaoping Hu"],
        &["Build bot 1", "Build bot 2"],
        &["邓伟", "邓伟妈妈"],
        &["Sam Hill", "Sam Hill's wife"],
        &["Ray Oz Jr|212-555-0191", "Ray Oz Sr|212-555-0191"],
        &["Walter Fox|212-555-0191", "Edith Fox|212-555-0191"],
        &["姚明|0755-82883510转801", "姚总|0755-82883510转802"],
        &["Ada|212-555-0191", "Joe Pesci|212-555-0191", "宋佳|+1 212 555 0191"],
        &["Amy|sales@a.example", "钟小燕|sales@a.example"],
        &["Olga|000-000-0000", "Devon|0000000000"],
        &["王伟", "王伟|13912345601", "王伟|13912345602"],
    ];
    for book in books {
        assert_eq!(evidence(book), [""; 0], "{book:?}");
    }
}

#[test]
fn a_label_a_slip_or_a_second_email_does_not_hide_a_pair() {
    for book in [
        ["Ada Brook|ada@a.example", "A. Brook|ada+shops@a.example"],
        ["Ada Brook|ada.brook@gmail.example", "Ada Brook|adabrook@gmail.example"],
        ["赵敏之|13912345601", "赵敏之|13912345610"],
        ["Ada Brook|212-555-0191|ada@a.example", "Ada Lindqvist|+1 212 555 0191|ada@b.example"],
    ] {
        assert_eq!(listed(&with_contacts(book.map(contact))), [[0, 1]], "{book:?}");
    }
}

#[test]
fn a_landline_or_different_notes_leave_a_doubt() {
    let is_certain = |line: &str, notes: [&str; 2]| {
        let noted = |notes: &str| {
            let mut contact = contact(line);
            contact["notes"] = notes.into();
            contact
        };
        with_contacts(notes.map(noted)).json(&["duplicates"])[0]["certain"] == true
    };
    assert!(is_certain("John Smith|07700 900123", ["father", ""]));
    assert!(!is_certain("John Smith|07700 900123", ["father", "son"]));
    assert!(!is_certain("John Smith|020 7946 0500", ["", ""]));
}

#[test]
fn a_number_is_found_however_it_is_typed() {
    let user = with_contacts(["Bob|(415) 555-0143", "李丽|13800138000", "Zoe|+44 20 7946 0500"].map(contact));
    for (typed, name) in [
        ("4155550143", "Bob"),
        ("555 0143", "Bob"),
        ("+1 415-555-0143", "Bob"),
        ("+86 138 0013 8000", "李丽"),
        ("020 7946 0500", "Zoe"),
    ] {
        assert_eq!(each(&user.json(&["contacts", typed]), "name"), [name], "{typed}");
    }
}

#[test]
fn the_evidence_has_both_sides() {
    let found = evidence(&["Bob Diaz|+1 650 555 0117|bob@a.example", "Robert Diaz|(650) 555-0117|rd@b.example"]);
    let expected = [
        "for: Both have the phone number +1 650 555 0117",
        "for: The same surname, and one given name is a form of the other",
        "against: They have different email addresses",
    ];
    assert_eq!(found, expected);
    let found = evidence(&["Ada Brook|212-555-0191", "Joe Pesci|212-555-0191", "Ada Brook|212-555-0191"]);
    assert_eq!(found[1], "against: 212-555-0191 is a shared line, so it proves nothing");
}

#[test]
fn adding_and_importing_show_the_evidence() {
    let user = with_contacts([contact("李丽|13912345601")]);
    user.run(&["add", "Li Li", &address('a')]).ends(3, "李丽: + One name is the other in pinyin");
    let sheet = user.home().join("a.csv");
    std::fs::write(&sheet, "Name,Phone\n小李,+86 139 1234 5601\nLi Li,13700001234\n").unwrap();
    let preview = user.ok(&["import", sheet.to_str().unwrap(), "--dry-run"]);
    assert!(preview.contains("may be the same as 李丽"), "{preview}");
    let added = &user.json(&["import", sheet.to_str().unwrap(), "--dry-run"])["added"];
    assert!(added[0]["evidence"].as_str().unwrap().contains("Both have the phone number 13912345601"), "{added}");
    assert_eq!(preview.matches("may be the same as").count(), 1, "{preview}");
}

#[test]
fn old_and_foreign_hints_are_weighed_like_any_pair() {
    let people = ["Mark Nguyen|415-555-0183", "Marc Nguyen|512-555-0111", "Ada", "Zoe"];
    let user = with_contacts(people.map(contact));
    let hint =
        |a, b, reason| json!({ "contactA": a, "contactB": b, "reason": reason, "detail": "wx1", "confidence": 0.8 });
    let hints = [hint("0", "1", "name_similarity"), hint("1", "0", "same_wechat"), hint("2", "3", "same_wechat")];
    user.edit_roster(|roster| roster["duplicateHints"] = json!(hints));
    assert_eq!(listed(&user), [[2, 3]]);
    let found = user.json(&["duplicates"]);
    assert_eq!((&found[0]["reason"], &found[0]["confidence"]), (&json!("same_wechat"), &json!(0.8)));
}

#[test]
fn only_hints_that_fit_the_format_are_written() {
    let user = User::new();
    for name in ["李丽", "Li Li", "Alice Chen", "ＡＬＩＣＥ  Chan"] {
        user.ok(&["add", name, "--new"]);
    }
    assert_eq!(each(&user.json(&["duplicates"]), "reason"), ["name_similarity"; 2]);
    let hints = &user.roster()["duplicateHints"];
    assert_eq!((each(hints, "contactB"), &hints[0]["confidence"]), (vec!["alice-chen".to_owned()], &json!(0.9)));
}

#[test]
fn thousands_with_one_name_or_number_hide_no_pair_and_make_few() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut word = || (0..7).map(|_| random.lowercase()).collect::<String>();
    let mut lines = vec!["Margaret Thompson|020-65867981".to_owned()];
    lines.extend((0..2000).map(|_| format!("{} {}|020-65867981", word(), word())));
    lines.extend((0..2000).map(|number| format!("王伟|1391234{number:04}")));
    lines.extend(["Margaret Thomson".into(), "王伟|+86 139 1234 0007".into()]);
    assert_eq!(listed(&with_contacts(lines.iter().map(|line| contact(line)))), [[2008, 4002], [0, 4001]]);

    let count = listed(&with_contacts((0..2000).map(|_| contact("老王")))).len();
    assert!((1999..=4000).contains(&count), "{count}");
}
