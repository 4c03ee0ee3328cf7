//! Address books as programs and people really save them. All are made up and model-labelled.

use encoding_rs::{GBK, WINDOWS_1250, WINDOWS_1252};
use serde_json::{Value, json};

use crate::support::User;
use crate::support::term::{Key, Term};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/failing/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn import_with(content: impl AsRef<[u8]>, options: &[&str]) -> Value {
    let user = User::new();
    user.write_file("book", content.as_ref());
    user.json(&[&["import", "book"], options].concat())
}

fn import(content: impl AsRef<[u8]>) -> Value {
    import_with(content, &[])
}

/// Each as `name|phones|emails|tags|aliases|notes`.
fn people(import: &Value) -> Vec<String> {
    let person = |added: &Value| {
        let words = |field: &str| match &added[field] {
            Value::Array(values) => values.iter().map(|it| it.as_str().unwrap()).collect::<Vec<_>>().join("&"),
            value => value.as_str().unwrap().to_owned(),
        };
        ["name", "phones", "emails", "tags", "aliases", "notes"].map(words).join("|").trim_end_matches('|').to_owned()
    };
    import["added"].as_array().unwrap().iter().map(person).collect()
}

/// The skipped entries and then the warnings, each as `line reason`.
fn reports(import: &Value) -> Vec<String> {
    let all = ["skipped", "warnings"].into_iter().flat_map(|list| import[list].as_array().unwrap());
    all.map(|it| format!("{} {}", it["line"], it["reason"].as_str().unwrap())).collect()
}

#[track_caller]
fn check(content: impl AsRef<[u8]>, expected: &[&str], reported: &[&str]) {
    let import = import(&content);
    let file = String::from_utf8_lossy(content.as_ref());
    assert_eq!(people(&import), expected, "{file}");
    assert_eq!(reports(&import), reported, "{file}");
}

fn card(properties: &str) -> String {
    format!("BEGIN:VCARD\nVERSION:3.0\n{properties}\nEND:VCARD\n")
}

#[test]
fn cards_that_were_joined_stay_apart() {
    check(fixture("joined-cards.vcf"), &["Ada Brook|555 0101", "Ben Carter|555 0102", "Cleo Dunn|555 0103"], &[]);
    let ada = card("FN:Ada\nTEL:1");
    let ben = card("FN:Ben\nTEL:2");
    let both = ["Ada|1", "Ben|2"];
    for between in ["\u{feff}", " ", "\r", "\r\r\n", "\n\u{feff}"] {
        check(format!("{}{between}{ben}", ada.trim_end()), &both, &[]);
    }
    check(format!("{}{ben}", ada.trim_end()).replace("END:VCARDBEGIN", "end:vcardbegin"), &both, &[]);
    check(format!("{}_$!<VCard-Separator>!$_{ben}", ada.trim_end()), &both, &["5 outside_cards"]);
    check(format!("{ada}{ben}").replace("END:VCARD\nBEGIN:VCARD\n", ""), &both, &["5 unmarked_card"]);
    check(format!("{ada}{}", ben.replace("BEGIN:VCARD\n", "")), &both, &["6 unmarked_card"]);
    check(format!("{}{ben}", ada.replace("\nEND:VCARD\n", "")), &["Ben|2"], &["1 cut_off"]);
    check(format!("{ada}{ben}").replace('\n', "\n    "), &both, &[]);
    check(
        format!("{}{ada}{ben}Sent from\nmy phone", "Hello\n".repeat(40)),
        &both,
        &["1 outside_cards", "51 outside_cards"],
    );
    check(card("FN:Ada\nTEL:1\nFN:Ben"), &["Ada|1|||Ben"], &["5 second_name"]);
}

#[test]
fn a_card_in_a_code_page_is_read_in_it() {
    check(fixture("code-page.vcf"), &["Björn Größe|555 0101"], &[]);
    check(WINDOWS_1250.encode(&card("FN:Łukasz Żółć")).0, &["Łukasz Żółć"], &[]);
    check(card("FN;ENCODING=QUOTED-PRINTABLE:Bj=F6rn Gr=F6=DFe"), &["Björn Größe"], &[]);
    check(GBK.encode(&card("FN;CHARSET=gb2312:李丽")).0, &["李丽"], &[]);
    check(card("FN;CHARSET=UTF-8;ENCODING=BASE64:5p2O5Li9"), &["李丽"], &[]);
}

#[test]
fn a_group_is_a_tag_of_its_members() {
    check(fixture("group-card.vcf"), &["Ada Brook|555 0101||Book club"], &["7 group"]);
    let group = card("KIND:group\nFN:Choir\nMEMBER:urn:uuid:AB-1\nMEMBER:mailto:ben@example.com\nMEMBER:urn:uuid:gone");
    let members =
        [card("FN:Ada\nUID:urn:uuid:ab-1"), card("FN:Ben\nEMAIL:ben@example.com"), card("FN:Cy\nKIND:individual")];
    let import = import(group + &members.concat());
    assert_eq!(people(&import), ["Ada|||Choir", "Ben||ben@example.com|Choir", "Cy"]);
    assert!(import["warnings"][0]["message"].as_str().unwrap().ends_with("2 of 3"));
    check(card("FN:Nobody yet\nX-ADDRESSBOOKSERVER-KIND:GROUP"), &[], &["1 group"]);
}

#[test]
fn a_line_that_is_no_property_is_reported() {
    check(fixture("unreadable-line.vcf"), &["Ada Mae Lindqvist|555 0101"], &["5 continues"]);
    check(card("FN:Ada\nTEL 555 0101"), &["Ada"], &["4 unreadable"]);
    check(card("FN:Ada\nNOTE:one\nOffice: two\nTEL:1"), &["Ada|1||||one\nOffice: two"], &["5 continues"]);
    check(card("FN:Ada\nPHOTO;ENCODING=b:AAAA\nBBBB\ncc==\n\nTEL:1"), &["Ada|1"], &[]);
    check(card("FN;QUOTED-PRINTABLE:=41da=\nTEL;CELL:1"), &["Ada|1"], &[]);
    check(card("FN:Ada\nN;CHARSET=UTF-8;QUOTED-PRINTABLE:=E7=8E\nTEL:1"), &["Ada|1"], &["4 broken_value"]);
    check(card("FN:A\0da") + &card("FN:Ben"), &["Ben"], &["1 bad_name"]);
}

#[test]
fn other_names_are_aliases_and_what_has_no_place_is_counted() {
    let mum = "FN:Mum\nN:Brook;Ada;;;\nX-ANDROID-CUSTOM:vnd.android.cursor.item/nickname;Addie;1;;;";
    check(card(mum), &["Mum||||Addie&Ada Brook"], &[]);

    let user = User::new();
    let ada = card("FN:Ada\nBDAY:1990-01-02\nPHOTO:x\nADR:;;;;\nORG:Acme;Sales\nREV:1");
    user.write_file("a.vcf", ada + &card("FN:Ben\nPHOTO:y\nX-QQ:12345"));
    let line = "Left out: photo ×2 (from line 5) · birthday (line 4) · department (line 7) · X-QQ (line 14)\n";
    user.run(&["import", "a.vcf", "--dry-run"]).ends(0, line);
    assert_eq!(user.json(&["import", "a.vcf"])["leftOut"][0], json!({"name": "PHOTO", "count": 2, "line": 5}));
}

#[test]
fn name_is_the_other_half_beside_a_given_or_family_name() {
    check(fixture("name-and-surname.csv"), &["Ada Brook|555 0101", "Ada Lindqvist|555 0102"], &[]);
    for file in [
        "Name;Vorname\nBrook;Ada",
        "Nom,Prénom\nBrook,Ada",
        "Nombre,Apellidos\nAda,Brook",
        "Name,Last Name\nAda Brook,Brook",
        "Name,First Name\nAda Brook,Ada",
        "Name (Last),Name (First)\nBrook,Ada",
    ] {
        check(file, &["Ada Brook"], &[]);
    }
    check("姓氏,名字\n王,小明", &["王小明"], &[]);
    check("Name,Surname\nLeena,Lee\nAda Brook,Brook\nCher,", &["Leena Lee", "Ada Brook", "Cher"], &[]);
}

#[test]
fn the_sheets_of_mail_programs_and_networks_are_understood() {
    let ada = ["Ada Größe|555 0101&555 0102|ada@example.com"];
    for headings in [
        "Vorname,Nachname,Telefon Assistent,Telefon geschäftlich 2,Mobiltelefon,E-Mail 2: Adresse",
        "Prénom,Nom,Téléphone de l'assistant(e),Téléphone 2 (bureau),Tél. mobile,Adresse de messagerie",
        "First Name,Last Name,Fax Number,Work Phone,Mobile Number,Primary Email",
    ] {
        let file = format!("{headings}\nAda,Größe,555 0999,555 0101,555 0102,ada@example.com\n");
        check(WINDOWS_1252.encode(&file).0, &ada, &[]);
    }
    let linked_in = "Notes:\n\"Some addresses, you may notice, are missing.\"\n\nFirst Name,Last Name,URL,Company\nAda,Brook,x,Acme";
    check(linked_in, &["Ada Brook|||||Acme"], &["1 title", "2 title"]);
    check(
        "联系组,姓名,邮件地址,移动电话\n球友,老王,w@example.com,13800138000",
        &["老王|13800138000|w@example.com|球友"],
        &[],
    );
    check("Number,Name,Contact\n1,Ada,555 0101\n2,Ben,b@example.com", &["Ada|555 0101", "Ben||b@example.com"], &[]);
}

#[test]
fn one_bad_row_costs_only_itself_and_no_cell_goes_unreported() {
    check("Name,Phone\nAl,1\n\"Bob,2\nCy,3\n", &["Al|1", "Cy|3"], &["3 open_quote"]);
    check("Name,Phone\n\"Bob,2\nCy,3\n\"Di\",4\n,5", &["Cy|3", "Di|4"], &["2 open_quote", "5 no_name"]);
    check(b"\xef\xbb\xbfName,Phone\nA\xffl,1\nB\0o,2\nCy,3\n", &["Cy|3"], &["2 broken_text", "3 bad_name"]);
    check("Name,Phone,Notes\nDoe, John,555 0101\n", &["Doe|John||||555 0101"], &["2 not_a_phone"]);
    check(
        "Name,Phone\nAl,1\nName,Phone\nBo,2\nMobile,Full name\n3,Cy",
        &["Al|1", "Bo|2", "Cy|3"],
        &["3 more_headings", "5 more_headings"],
    );
    let import = import("学生姓名,家长姓名,,客户类型\n小明,老王,x,\n小红,,y,新");
    assert_eq!(import["unusedColumns"], json!(["家长姓名", "column 3", "客户类型"]));
    assert_eq!(import["leftOut"][1], json!({"name": "", "column": 3, "count": 2, "line": 2}));
}

#[test]
fn a_long_report_is_capped_except_in_a_dry_run() {
    let user = User::new();
    user.write_file("a.csv", format!("Name,Phone\n{}", ",555\n".repeat(60)));
    user.run(&["import", "a.csv"]).ends(0, "… and 10 more");
    user.run(&["import", "a.csv", "--dry-run"]).ends(0, "Skipped line 61");
}

const UNKNOWN: &str = "Nimi;Puhelin;Ryhmä\nAda;555 0101;Kuoro\nBen;555 0102;\n";

#[test]
fn unknown_columns_are_listed_and_then_named_by_heading_or_number() {
    let user = User::new();
    user.write_file("a.csv", UNKNOWN);
    let refusal = user.run(&["import", "a.csv"]).ends(1, "  2 Puhelin: 555 0101 · 555 0102\n");
    refusal.ends(1, "--column 1=name --column 2=phone\n");
    user.run(&["import", "a.csv", "--column", "Namn=name"]).ends(1, "no column Namn. Its columns are:\n  1 Nimi");
    user.run(&["import", "a.csv", "--column", "1=shoe"]).ends(2, "shoe is not a field");
    assert!(!user.roster_path().exists());

    let named = import_with(UNKNOWN, &["--column", "nimi=name", "--column", "2=phone"]);
    assert_eq!(people(&named), ["Ada|555 0101", "Ben|555 0102"]);
    assert_eq!(reports(&named), ["1 taken_as_headings"]);
    assert_eq!(named["unusedColumns"], json!(["Ryhmä"]));

    // A cell that could be a heading does not make its row one.
    let bare = "老王,13800138000,球友\n李丽,13900139000,客户\n";
    let numbered = import_with(bare, &["--column", "1=name", "--column", "3=tag"]);
    assert_eq!(people(&numbered), ["老王|||球友", "李丽|||客户"]);
    assert_eq!(people(&import_with("Wer\nAda\n", &["--column", "1=name", "--first-row", "headings"])), ["Ada"]);
    let corrected = import_with("Name,Notes,QQ\nAda,x,12345", &["--column", "Notes=ignore", "--column", "QQ=note"]);
    assert_eq!(people(&corrected), ["Ada|||||12345"]);

    user.write_file("b.csv", "Kunde,Firma\nAda,Acme\n");
    user.run(&["import", "b.csv"]).ends(1, "1 Kunde: Ada");
}

#[test]
fn a_terminal_asks_for_each_column() {
    let user = User::new();
    user.write_file("a.csv", UNKNOWN);
    let mut term = Term::spawn(user.command().args(["import", "a.csv"]), 120, 24);
    for (question, answer) in [
        ("a row of headings? [Y/n]", ""),
        ("1 Nimi: Ada · Ben [name]", ""),
        ("[phone]", ""),
        ("3 Ryhmä: Kuoro [ignore]", "choir"),
        ("choir is not a field", "tag"),
        ("Import these contacts?", ""),
    ] {
        term.wait_for(question);
        term.type_text(answer);
        term.press(Key::Enter);
    }
    term.wait_exit();
    assert_eq!(user.json(&["contacts"])[0]["tags"], json!(["Kuoro"]));
}

#[test]
fn sheets_that_were_laid_out_for_reading_give_each_person() {
    let four = ["老王|13800138001", "小李|13800138002", "阿梅|13800138003", "老周|13800138004"];
    check("姓名,电话,姓名,电话\n老王,13800138001,小李,13800138002\n阿梅,13800138003,老周,13800138004\n", &four, &[]);
    check("序号,姓名,电话\n1,老王,13800138001\n合计,1人,\n", &four[..1], &["3 total"]);
    check("姓名,电话\n老王,13800138001姓名,电话\n小李,13800138002\n", &four[..2], &["2 more_headings"]);
    let swallowed = import("Name,Phone,Notes\nAda,555 0101,\"tall\nBen,555 0102,six feet\"\n");
    assert_eq!(reports(&swallowed), ["2 rows_in_cell"]);
}

#[test]
fn an_email_is_taken_from_beside_its_name() {
    for cell in ["\"Brook, Ada <ada@example.org>\"", "mailto:ada@example.org"] {
        check(format!("Name,Email\nAda,{cell}\n"), &["Ada||ada@example.org"], &[]);
    }
}

#[test]
fn a_cards_lines_are_joined_and_parted_as_their_writer_meant() {
    check("BEGIN:VCARD\nVERSION:2.1\nFN:Ada\n Brook\nEND:VCARD\n", &["Ada Brook"], &[]);
    check(card("FN:Ada\n  TEL:555 0101"), &["Ada|555 0101"], &[]);
    let with_note = import(card("FN:Ada\nNOTE:her assistant\nTel: 555 0199\nTEL:555 0101"));
    assert_eq!(with_note["added"][0]["phones"], json!(["555 0101"]));
}
