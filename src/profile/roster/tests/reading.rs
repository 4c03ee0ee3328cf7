use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::profile::roster::rendering::Rendering;
use crate::profile::roster::{disk, document};
use crate::text;

#[test]
fn the_node_clients_roster_is_read() {
    let roster = Home::with(V3).open().read();
    assert_eq!(roster.contacts().count(), 13);
    assert_eq!(roster.contacts().filter(|contact| contact.is_service()).count(), 2);
    let wang = roster.get(&id("老王")).unwrap();
    assert_eq!(wang.tags, ["friend", "badminton"]);
    assert_eq!(wang.last_contact_at, "2026-12-25T10:04:48.478Z".parse().ok());
    assert_eq!(roster.get(&id("孙悦")).unwrap().status, Status::Pending);
    assert!(roster.get(&id("alice-chen")).unwrap().my_open_id.is_some());
    assert_eq!(roster.owner(&roster.get(&id("周舟")).unwrap().open_ids[0]), None);
}

#[test]
fn a_long_roster_keeps_its_order_and_its_namesakes() {
    let contacts: Vec<_> = (0..1501).map(|number| json!({"name": "Bo", "notes": number})).collect();
    let read = everyone(&Home::with(json!({"contacts": contacts}).to_string()).open());
    assert!(read.iter().map(|contact| contact.notes.parse::<i32>().unwrap()).eq(0..1501));
    assert_eq!(read.iter().map(|contact| &contact.id).collect::<std::collections::HashSet<_>>().len(), 1501);
}

#[test]
fn times_are_read_however_iso_8601_spells_them() {
    for time in ["2027-01-01T08:00:00.000+0800", "2027-01-01 08:00:00+08:00", "2027-01-01T00:00:00"] {
        let home = Home::with(json!({"contacts": [{"id": "bo", "lastContactAt": time}]}).to_string());
        assert_eq!(home.contact("bo").last_contact_at, Some(minute(0)), "{time}");
    }
}

#[test]
fn the_index_chooses_among_holders_of_an_address_unless_it_is_stale() {
    for (indexed, owner) in [("赵医生", "赵医生"), ("敏敏", "赵敏"), ("老王", "赵敏"), ("nobody", "赵敏")]
    {
        let home = Home::with(V3.replace(r#"ZUns": "赵敏""#, &format!(r#"ZUns": "{indexed}""#)));
        assert_eq!(home.open().read().owner(&OpenId::new(SHARED)).unwrap().id, id(owner));
        home.add("Bo");
        assert_eq!(home.json()["indexes"]["byOpenId"][SHARED], owner);
    }
}

#[test]
fn files_as_editors_save_them_read_like_clean_ones() {
    let windows = V3.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let clean = everyone(&Home::with(V3).open());
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        let home = Home::with(bytes);
        assert_eq!(everyone(&home.open()), clean);
        home.add("Bo");
        assert_eq!(home.json()["contacts"][2]["name"], "老王");
        assert!(!home.text().contains('\r'));
    }
}

#[test]
fn a_file_in_another_encoding_is_reported_and_never_overwritten() {
    let western = b"{\"contacts\":[{\"id\":\"m\",\"name\":\"M\xfcller\"}]}".to_vec();
    let unmarked = V3.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [western, unmarked, encoding_rs::GB18030.encode(V3).0.into_owned()] {
        let home = Home::with(bytes.clone());
        assert!(home.open().edit().err().unwrap().to_string().ends_with("save it as UTF-8"));
        assert_eq!(fs::read(home.path("roster.json")).unwrap(), bytes);
    }
}

#[test]
fn a_broken_character_is_reported_and_not_read_as_another_encoding() {
    let mut bytes = V3.as_bytes().to_vec();
    bytes[V3.find("黄页").unwrap()] = b'x';
    assert_eq!(
        text::decode(&bytes).unwrap_err().to_string(),
        "broken UTF-8 text at line 7 column 26; save it as UTF-8"
    );
}

#[test]
fn one_odd_contact_spoils_nothing_and_loses_nothing() {
    let home = Home::with(
        r#"{"version": 3, "contacts": [null, {"name": "No Id", "tags": null},
        {"id": 7, "name": {"first": "A"}, "openIds": "ob_x", "phones": [138, {"work": 1}], "status": "vip"},
        {"id": "7", "name": "Twin", "notes": "cut \ud83d", "lastContactAt": 1798761600000}]}"#,
    );
    assert_eq!(home.contact("no-id").name, "No Id");
    assert_eq!(home.contact("7").open_ids, [OpenId::new("ob_x")]);
    assert_eq!(home.contact("twin").last_contact_at, Some(minute(0)));
    assert!(home.contact("twin").notes.starts_with("cut \u{fffd}"));
    home.edit(|edit| edit.update(&id("7"), minute(1), |contact| contact.phones.push("139".into())));
    assert_eq!(home.contact("7").phones, ["138", "139"]);
    for kept in [r#"{"first": "A"}"#, r#"{"work": 1}"#, r#""vip""#, r"cut \ud83d", "null\n", r#""id": "twin""#] {
        assert!(home.text().contains(kept), "{kept}");
    }
}

#[test]
fn an_unchanged_file_gives_the_same_roster_and_a_changed_one_shows_at_once() {
    let home = Home::with(V3);
    let file = home.open();
    assert!(Arc::ptr_eq(&file.read(), &file.clone().read()));
    home.write(V3.replace("公司财务", "公司会计"));
    assert_eq!(file.read().get(&id("王财务")).unwrap().notes, "公司会计");
    fs::remove_file(file.path()).unwrap();
    assert_eq!((everyone(&file), file.trouble()), (vec![], None));
}

#[cfg(unix)]
#[test]
fn the_last_good_copy_is_written_only_when_the_roster_changed() {
    use std::os::unix::fs::MetadataExt;
    let home = Home::with(V3);
    let copy = || fs::metadata(&home.open().recovery_files().copy).unwrap().ino();
    home.open().read();
    let first = copy();
    home.add("Bo");
    let second = copy();
    home.open().read();
    assert_ne!(first, second);
    assert_eq!(second, copy());
}

#[test]
fn a_half_written_file_is_read_again() {
    let home = Home::with(&V3.as_bytes()[..500]);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            home.write(V3);
        });
        assert_eq!(everyone(&home.open()).len(), 13);
    });
}

#[test]
fn a_damaged_file_is_reported_never_overwritten_and_can_be_restored() {
    let cases = [("", "line 1 column 1"), ("{\n\"老王\": x", "line 2 column 7"), (r#"{"contacts": 1}"#, "column 14")];
    for (damaged, place) in cases {
        let home = Home::with(V3);
        home.open().read();
        home.write(damaged);
        let home = home.settled();
        let file = home.open();
        assert_eq!(everyone(&file).len(), 13);
        let Some(RosterError::Unreadable { reason, .. }) = file.trouble() else { panic!("not reported") };
        assert!(reason.contains(place), "{reason}");
        assert_eq!(file.edit().err(), file.trouble());
        assert_eq!(home.text(), damaged);

        assert!(file.can_restore());
        assert_eq!(fs::read_to_string(file.restore().unwrap()).unwrap(), damaged);
        assert_eq!((home.text().as_str(), file.trouble(), file.can_restore()), (V3, None, false));
        assert!(file.restore().is_err());
    }
}

#[test]
fn without_a_good_copy_nothing_is_restored() {
    let home = Home::with("{").settled();
    let file = home.open();
    assert_eq!((everyone(&file), file.can_restore()), (vec![], false));
    assert!(file.restore().is_err());
    assert_eq!(home.text(), "{");
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let file = Home::empty();
    fs::File::create(file.path("roster.json")).unwrap().set_len(disk::SIZE_LIMIT + 1).unwrap();
    assert!(file.open().edit().err().unwrap().to_string().contains("64 MB"));
}

/// Whatever can be read can be written, and then holds the same contacts.
fn survives(bytes: Vec<u8>) {
    let Ok(text) = text::decode(&bytes) else { return };
    let Ok((roster, layout)) = document::parse(&text) else { return };
    let changed = Default::default();
    let new = Rendering { text: &text, layout: &layout, roster: &roster, changed: &changed }.render(minute(0));
    let written = String::from_utf8(new.pieces().concat()).unwrap();
    let (read, places) = document::parse(&written).unwrap();
    assert!(read.all().eq(roster.all()));
    assert_eq!((read.sections, places.contacts, places.strays), (new.sections, new.layout.contacts, new.layout.strays));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_bytes_never_panic(bytes: Vec<u8>) {
        survives(bytes);
    }

    #[test]
    fn a_roster_with_arbitrary_damage_never_panics(old: bool, damage: [(prop::sample::Index, u8); 2]) {
        let mut bytes = if old { V2 } else { V3 }.as_bytes().to_vec();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        survives(bytes);
    }
}
