use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use proptest::prelude::*;

use super::*;
use crate::oceanbus::OpenId;

fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Reading, String> {
    super::read(bytes, &Options { encoding, ..Options::default() }).map_err(|refusal| format!("{refusal:?}"))
}

/// Each card as `name|phones|emails|tags|aliases|notes`.
#[track_caller]
fn people(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    people_in(bytes, None)
}

#[track_caller]
fn people_in(bytes: impl Into<Vec<u8>>, named: Option<&'static Encoding>) -> Vec<String> {
    let row = |(_, card): (usize, Card)| {
        let lists = [card.phones, card.emails, card.tags, card.aliases].map(|list| list.join("&")).join("|");
        format!("{}|{lists}|{}", card.name, card.notes).trim_end_matches('|').to_owned()
    };
    read(&bytes.into(), named).unwrap().cards.into_iter().map(row).collect()
}

fn skipped(bytes: impl Into<Vec<u8>>) -> Vec<(usize, &'static str)> {
    read(&bytes.into(), Some(UTF_8))
        .unwrap()
        .skipped
        .iter()
        .map(|skipped| (skipped.line, skipped.reason.code()))
        .collect()
}

fn card(properties: &str) -> String {
    format!("BEGIN:VCARD\r\n{}\r\nEND:VCARD\r\n", properties.replace('\n', "\r\n"))
}

fn saved_as(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

#[test]
fn a_chinese_sheet_reads_the_same_however_excel_saved_it() {
    let clean = "姓名,手机,备注\n老王,13800138000,球友\n李丽,010-62345678,\n";
    let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let files = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        saved_as(GBK, clean),
        wide(&format!("\u{feff}{}", clean.replace(',', "\t")), u16::to_le_bytes),
        format!("sep=;\n{}", clean.replace(',', ";")).into(),
        format!("联系人,,\n\n制表: 小敏; 三月\n{}合计,2,\n", clean.replace('\n', "\n,,\n\n")).into(),
        clean.replace("姓名,手机", "*学生 姓名（必填）,联系电话 Phone").into(),
        clean.replace("13800138000", "\"=\"\"13800138000\"\"\"").into(),
        clean.replace("13800138000", "1.3800138000E+10").into(),
        clean.replace("13800138000", "13800138000.0").into(),
    ];
    for (number, file) in files.into_iter().enumerate() {
        assert_eq!(people(file), ["老王|13800138000||||球友", "李丽|010-62345678"], "file {number}");
    }
    for (encoding, file) in [(UTF_16LE, wide(clean, u16::to_le_bytes)), (UTF_16BE, wide(clean, u16::to_be_bytes))] {
        assert!(read(&file, None).unwrap_err().contains("--encoding utf-16le"));
        assert_eq!(people_in(file, Some(encoding)), ["老王|13800138000||||球友", "李丽|010-62345678"]);
    }
}

#[test]
fn other_regions_encodings_are_told_from_gbk() {
    for (encoding, names) in [
        (BIG5, "陳大文 林志明 黃美玲 張雅婷 王建國 李淑芬"),
        (SHIFT_JIS, "やまだたろう さとうはなこ スズキイチロウ"),
        (WINDOWS_1251, "Александр Екатерина Владимир Наталья"),
        (WINDOWS_1252, "José Müller"),
        (GBK, "谢婷 卢璐 覃鑫 闫淼 郗昊 佘翊 缪喆 邝旻"),
    ] {
        let names: Vec<_> = names.split(' ').collect();
        let file = saved_as(encoding, &format!("Name\n{}", names.join("\n")));
        assert_eq!(read(&file, None).unwrap().report.encoding, Some(encoding.name()));
        assert_eq!(people(file), names);
    }
}

#[test]
fn google_and_outlook_headings_are_understood() {
    for file in [
        "Name,Given Name,Family Name,Nickname,Group Membership,E-mail 1 - Type,E-mail 1 - Value,Phone 1 - Type,Phone 1 - Value\n\
         王小明,小明,王,Ming,* myContacts ::: a ::: b,* Home,m@example.com,Mobile,111 ::: 222",
        "First Name,Last Name,Phonetic First Name,Nickname,Labels,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value,Phone 2 - Value\n\
         小明,王,xiaoming,Ming,a ::: b ::: * myContacts,* Home,m@example.com,Mobile,111,222",
        "Title,First Name,Last Name,Nickname,Assistant's Phone,Home Phone 2,Mobile Phone,Categories,E-mail Address,E-mail Type,E-mail Display Name\n\
         Mr.,小明,王,Ming,999,111,222,a;b,m@example.com,SMTP,Ming (m@example.com)",
        "英文称谓,名,姓,昵称,助理的电话,商务电话,移动电话,类别,电子邮件地址,电子邮件类型,电子邮件显示名称\n\
         ,小明,王,Ming,999,111,222,a;b,m@example.com,SMTP,王小明",
    ] {
        assert_eq!(people(file), ["王小明|111&222|m@example.com|a&b|Ming"], "{file}");
    }
    assert_eq!(people("Last Name,First Name,Company\nChen,Alice,Acme\n,,Acme"), ["Alice Chen|||||Acme", "Acme"]);
    assert_eq!(
        people("姓名,电话\n甲,13800138000/13900139000\n乙,030/1234567\n丙,无"),
        ["甲|13800138000&13900139000", "乙|030/1234567", "丙"]
    );
}

#[test]
fn each_bad_row_is_reported_with_its_line() {
    let file =
        "姓名,手机,OpenID,生日\n\n甲,1.38E+10\n\"乙\n乙\",1,,5月\n\n,139\n丙,1,nonsense\n丁,1,,,多\n戊,\"1,38E+10\"\n";
    assert_eq!(
        skipped(file),
        [(3, "rounded_phone"), (7, "no_name"), (8, "bad_address"), (9, "extra_cells"), (10, "rounded_phone")]
    );
    assert_eq!(read(&Vec::from(file), None).unwrap().report.left_out[0].source.words(), "生日");
}

#[test]
fn a_rule_or_a_code_fence_is_nobody() {
    assert_eq!(people("```csv\nName,Phone\n---,---\nBob,1234567\n```\n"), ["Bob|1234567"]);
}

#[test]
fn a_file_of_no_use_says_why() {
    let too_many = format!("Name\n{}", "a\n".repeat(MAX_ENTRIES + 1));
    for (file, cause) in [
        (&b"PK\x03\x04\x14\0"[..], "Excel workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b" \n", "empty"),
        (b"Alice,123\n", "UnknownColumns"),
        (b"BEGIN:VCALENDAR\nVERSION:2.0\n", "iCalendar"),
        (b"dn: cn=Al,mail=al@example.com\n", "LDIF"),
        (too_many.as_bytes(), "more than 50000"),
    ] {
        assert!(read(&Vec::from(file), None).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn vcards_of_each_version_are_read() {
    let expected = ["王小明|+86-138||a&b,c|Ming&明|x\ny"];
    let rest = "NICKNAME:Ming,明\nCATEGORIES:a,b\\,c";
    for properties in [
        "VERSION:2.1\nN;CHARSET=GBK;ENCODING=QUOTED-PRINTABLE:=CD=F5;=D0=A1=\n=C3=F7;;;\nTEL;CELL:+86-138\nNOTE;QUOTED-PRINTABLE:x=0D=0Ay",
        "VERSION:2.1\nFN;ENCODING=QUOTED-PRINTABLE:=E7=8E=8B=E5=B0=8F=E6=98=8E\nAGENT:\nBEGIN:VCARD\nTEL:9\nEND:VCARD\nTEL:+86-138\nNOTE:x\\ny",
        "version:3.0\nfn:\nn:王;小\n 明;;;\nitem1.TEL;type=CELL:+86-138\nPHOTO;ENCODING=b:AAAA\n BBBB\nNOTE:x\\ny",
        "VERSION:4.0\nFN:王小明\nTEL;VALUE=uri;LABEL=\"a:b\":tel:+86-138\nNOTE:x\nNOTE:y",
    ] {
        assert_eq!(people(card(&format!("{properties}\n{rest}"))), expected, "{properties}");
    }
    assert_eq!(people(card("N:Chen;Alice;Mei,Ling;Dr.;")), ["Alice Mei Ling Chen"]);
    assert_eq!(people(saved_as(GBK, &card("FN;CHARSET=GB2312:谢\nNOTE:羽毛球"))), ["谢|||||羽毛球"]);
    assert_eq!(people(card(r"FN:C:\dir\\x\, y")), [r"C:\dir\x, y"]);
    let cut_short = card("FN:Al\nORG;CHARSET=UTF-8;QUOTED-PRINTABLE:=C3=91=80");
    assert_eq!(read(cut_short.as_bytes(), None).unwrap().report.mended_line, Some(3));
    assert_eq!(people(cut_short), ["Al|||||Ñ\u{fffd}"]);
    assert_eq!(people(card("FN;CHARSET=GBK:老王")), ["老王"]);
    assert_eq!(people(&b"BEGIN:VCARD\nFN:\xe7\x8e\n \x8b\nEND:VCARD"[..]), ["王"]);
}

#[test]
fn a_bad_card_costs_only_itself() {
    let file = [
        &card("TEL:1"),
        "BEGIN:VCARD\nFN:Cut\n",
        &card("FN:Good"),
        &card("FN;QUOTED-PRINTABLE:王小=E7=8E"),
        "BEGIN:VCARD",
    ]
    .concat();
    assert!(read(file.as_bytes(), None).unwrap().report.encoding.is_some());
    assert_eq!(people_in(file.clone(), Some(UTF_8)), ["Good"]);
    assert_eq!(skipped(file), [(1, "no_name"), (4, "cut_off"), (9, "broken_text"), (12, "cut_off")]);
}

#[test]
fn only_a_card_that_says_nothing_new_is_a_repeat() {
    let person = |name: &str, phones: &[&str]| Card {
        name: name.into(),
        phones: phones.iter().map(|it| (*it).into()).collect(),
        ..Card::default()
    };
    let saved = Card { aliases: vec!["老王".into()], ..person("Wang Wei", &["138-0013", "2"]) };
    let mut known = Known::new([saved, person("李丽", &["3"])].into_iter());
    assert_eq!(known.repeat(1, &person("WANG WEI", &["138 0013"])), Some(Reason::AlreadySaved));
    assert_eq!(known.repeat(2, &person("老王", &["2"])), Some(Reason::AlreadySaved));
    assert_eq!(known.repeat(3, &person("李丽", &["2"])), None);
    assert_eq!(known.repeat(4, &person("李丽", &["2"])), Some(Reason::Repeated(3)));
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_reads_back_and_is_no_formula(
        name in r#"[=+@'"\\,;1王n-]{1,4}[ a]{0,2}z"#,
        list in prop::collection::btree_set(r#"[=+@'"\\,;/、1王n-]{1,40} ?x"#, 0..3),
        notes in r#"([=+@'"\\,;1王][ \n\\a,王]{0,90}[\\z])?"#,
    ) {
        let list: Vec<String> = list.into_iter().collect();
        let open_ids = ['-', '1'].map(|first| OpenId::new(format!("{first}{}", "a".repeat(79)))).into();
        let card = Card { name, open_ids, notes, tags: list.clone(), aliases: list.clone(), phones: list.clone(), emails: list };
        for format in [Format::Csv, Format::VCard] {
            let written = format.write(std::slice::from_ref(&card)).unwrap();
            prop_assert!(format.wrote(&written));
            if format == Format::Csv {
                let row = csv::Reader::from_reader(&written[..]).records().next().unwrap().unwrap();
                prop_assert!(!row.iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])));
            }
            prop_assert_eq!(&read(&written, None).unwrap().cards[0].1, &card);
        }
    }
}
