use super::*;
use crate::profile::roster::disk::Lock;

#[test]
fn a_change_leaves_every_other_byte_as_it_was() {
    let odd = format!(
        r#""apps": {{"z": 123456789012345678901234567890, "a": 1.50, "deep": {}{}}}"#,
        "[".repeat(500),
        "]".repeat(500)
    );
    let before = V3
        .replace(r#""apps": {}"#, &odd)
        .replace(r#""byTag""#, "\"byMood\": {\"b\":1e400},\n    \"byTag\"")
        .replace(r#""identities""#, "\"future\": [ 1 ],\n  \"identities\"");
    let home = Home::with(&before);
    home.edit(|edit| edit.update(&id("王财务"), minute(0), |contact| contact.notes = "新\"的".into()));
    let expected = before
        .replace("公司财务", r#"新\"的"#)
        .replace("2026-12-25T10:07:42.164Z", "2027-01-01T00:00:00.000Z")
        .replacen("2026-12-25T10:07:45.390Z", "2027-01-01T00:00:00.000Z", 1);
    let lines = |text: &str| {
        let mut lines: Vec<_> = text.lines().map(|line| line.trim_end_matches(',').to_owned()).collect();
        lines.sort();
        lines
    };
    // Only the order of the address index is ours to choose.
    assert_eq!(home.text().split("byOpenId").next(), expected.split("byOpenId").next());
    assert_eq!(lines(&home.text()), lines(&expected));
}

#[test]
fn a_new_file_has_every_field_that_others_need() {
    let home = Home::empty();
    let friend = Contact { tags: vec!["friend".into()], phones: vec!["138".into()], ..person(" Alice  Chen") };
    home.edit(|edit| {
        assert_eq!(edit.add(friend.clone(), minute(0)), id("alice-chen"));
        assert_eq!(edit.add(friend, minute(0)), id("alice-chen-2"));
    });
    let file = home.json();
    let at = "2027-01-01T00:00:00.000Z";
    let alice = json!({"id": "alice-chen", "name": " Alice  Chen", "openIds": ["ob_ Alice  Chen"], "tags": ["friend"],
        "phones": ["138"], "notes": "", "status": "active", "apps": {},
        "lastContactAt": at, "createdAt": at, "updatedAt": at});
    assert_eq!(file["contacts"][0], alice);
    let indexes =
        json!({"byTag": {"friend": ["alice-chen", "alice-chen-2"]}, "byOpenId": {"ob_ Alice  Chen": "alice-chen"}});
    assert_eq!(file["indexes"], indexes);
    assert_eq!(
        json!([file["version"], file["updatedAt"], file["identities"], file["duplicateHints"]]),
        json!([3, at, [], []])
    );
    assert_eq!(
        file["autoDiscovery"],
        serde_json::from_str::<Value>(V2)
            .map(|mut node| {
                node["autoDiscovery"]["pending"] = json!([]);
                node["autoDiscovery"].take()
            })
            .unwrap()
    );
}

#[test]
fn archiving_hands_a_shared_address_on_and_leaves_the_indexes() {
    let home = Home::with(V3);
    home.edit(|edit| edit.update(&id("赵敏"), minute(0), |contact| contact.status = Status::Archived));
    assert_eq!(home.json()["indexes"]["byTag"].get("doctor"), None);
    home.edit(|edit| edit.update(&id("赵敏"), minute(1), |contact| contact.status = Status::Active));
    assert_eq!(home.json()["indexes"]["byOpenId"][SHARED], "小敏");
}

#[test]
fn nothing_is_written_when_nothing_changed() {
    let home = Home::with(V2);
    home.edit(|edit| {
        edit.update(&id("laowang"), minute(0), |contact| contact.name = "老王".into());
        edit.update(&id("nobody"), minute(0), |contact| contact.name = "x".into());
        edit.touch(&id("laowang"), minute(-100_000));
        assert!(edit.patch().is_empty());
    });
    assert_eq!(home.text(), V2);
}

#[test]
fn older_versions_are_backed_up_and_upgraded_without_losing_a_field() {
    let v2: Value = serde_json::from_str(V2).unwrap();
    let mut v1 = v2.clone();
    v1["version"] = json!(1);
    for contact in v1["contacts"].as_array_mut().unwrap() {
        contact.as_object_mut().unwrap().retain(|field, _| field != "status" && field != "apps");
    }
    for old in [v1, v2] {
        let home = Home::with(old.to_string());
        let agents = &old["contacts"][2]["agents"];
        let default_first = json!([agents[1]["openId"], agents[0]["openId"]]);
        assert_eq!(json!(home.contact("alice-chen").open_ids), default_first);
        home.add("Bo");
        let backup = home.path(&format!("roster.json.v{}-backup", old["version"]));
        assert_eq!(fs::read_to_string(backup).unwrap(), old.to_string());
        let new = home.json();
        assert_eq!((&new["version"], &new["contacts"][2]["openIds"]), (&json!(3), &default_first));
        assert_eq!(new["indexes"]["byAgentId"], old["indexes"]["byAgentId"]);
        for (old, new) in old["contacts"].as_array().unwrap().iter().zip(new["contacts"].as_array().unwrap()) {
            assert!(old.as_object().unwrap().iter().all(|(field, value)| new[field] == *value));
            assert!(new["status"].is_string() && new["apps"].is_object() && new["openIds"].is_array());
        }
    }
}

#[test]
fn a_newer_version_is_read_but_not_written() {
    let home = Home::with(V3.replace(r#""version": 3"#, r#""version": 4"#));
    let file = home.open();
    assert_eq!(everyone(&file).len(), 13);
    assert_eq!(file.edit().err(), Some(RosterError::NewerVersion { path: file.path().into(), version: 4 }));
    assert!(file.restore().is_err());
}

#[test]
fn twenty_adds_at_once_keep_twenty_contacts() {
    let home = Home::empty();
    std::thread::scope(|scope| {
        for _ in 0..20 {
            scope.spawn(|| home.add("Bo"));
        }
    });
    assert_eq!(everyone(&home.open()).len(), 20);
}

#[test]
fn a_held_lock_is_waited_for_only_so_long() {
    let home = Home::empty();
    let _held = home.open().edit().unwrap();
    let path = home.path("roster.json");
    assert_eq!(Lock::take(&path, std::time::Duration::ZERO).err(), Some(RosterError::Busy { path }));
}

#[test]
fn what_a_program_without_the_lock_wrote_meanwhile_is_kept() {
    let home = Home::empty();
    home.edit(|edit| {
        edit.add(person("Bo"), minute(0));
        home.write(V3);
    });
    assert_eq!(everyone(&home.open()).len(), 14);

    let home = Home::with(V3).settled();
    home.edit(|edit| {
        edit.add(person("Bo"), minute(0));
        home.write(V3.replace("公司财务", "公司会计"));
    });
    assert_eq!([home.contact("王财务").notes, home.contact("bo").name], ["公司会计", "Bo"]);

    let mut edit = home.open().edit().unwrap();
    edit.add(person("Cy"), minute(0));
    home.write("{");
    let home = home.settled();
    assert!(matches!(edit.commit(), Err(RosterError::Unreadable { .. })));
    assert_eq!(home.text(), "{");
}

#[cfg(unix)]
#[test]
fn a_linked_roster_stays_linked_and_becomes_private() {
    use std::os::unix::fs::{MetadataExt, symlink};
    let home = Home::empty();
    symlink("synced/real.json", home.path("roster.json")).unwrap();
    home.add("Bo");
    home.add("Cy");
    assert!(home.path("roster.json").is_symlink());
    assert_eq!(everyone(&home.open()).len(), 2);
    for file in [&home.path("synced/real.json"), &home.open().recovery_files().copy] {
        assert_eq!(fs::metadata(file).unwrap().mode() & 0o777, 0o600);
    }
}
