use super::*;

/// The patch of an edit that was stored, and then never committed.
fn interrupted(home: &Home, change: impl FnOnce(&mut Edit)) -> Patch {
    let mut edit = home.open().edit().unwrap();
    change(&mut edit);
    serde_json::from_str(&serde_json::to_string(&edit.patch()).unwrap()).unwrap()
}

fn apply_twice(home: &Home, patch: &Patch) {
    home.edit(|edit| edit.apply(patch));
    home.edit(|edit| {
        edit.apply(patch);
        assert!(edit.patch().is_empty(), "{:?}", edit.patch());
    });
}

#[test]
fn a_stored_patch_gives_the_same_file_as_its_edit() {
    let change = |edit: &mut Edit| {
        let bo = edit.add(person("Bo"), minute(0));
        edit.update(&bo, minute(1), |contact| contact.aliases.push("B".into()));
        edit.update(&id("alice-chen"), minute(2), |contact| {
            contact.my_open_id = None;
            contact.open_ids.insert(0, OpenId::new("ob_new"));
        });
        edit.touch(&id("赵敏"), minute(3));
    };
    for fixture in [V2, V3] {
        let direct = Home::with(fixture);
        let replayed = Home::with(fixture);
        direct.edit(change);
        apply_twice(&replayed, &interrupted(&replayed, change));
        assert_eq!(replayed.json(), direct.json());
        assert_eq!(replayed.contact("赵敏").last_contact_at, Some(minute(3)));
        assert_eq!(replayed.contact("alice-chen").my_open_id, None);
    }
}

#[test]
fn a_patch_keeps_what_others_changed_since() {
    let home = Home::with(V3);
    let wang = id("老王");
    let patch = interrupted(&home, |edit| {
        edit.touch(&wang, minute(1));
        edit.update(&wang, minute(1), |contact| {
            contact.name = "王哥".into();
            contact.notes = "ours".into();
            contact.tags = vec!["friend".into(), "ours".into()];
            contact.open_ids.insert(0, OpenId::new("ob_ours"));
        });
    });
    home.edit(|edit| {
        edit.touch(&wang, minute(2));
        edit.update(&wang, minute(2), |contact| {
            contact.notes = "theirs".into();
            contact.tags.push("theirs".into());
            contact.open_ids.push(OpenId::new("ob_theirs"));
        });
    });
    apply_twice(&home, &patch);
    let wang = home.contact("老王");
    assert_eq!([wang.name, wang.notes], ["王哥", "theirs"]);
    assert_eq!(wang.tags, ["friend", "theirs", "ours"]);
    assert_eq!([wang.open_ids[0].as_str(), wang.open_ids[2].as_str()], ["ob_ours", "ob_theirs"]);
    assert_eq!(wang.last_contact_at, Some(minute(2)));
}

#[test]
fn contacts_added_under_an_id_that_was_taken_meanwhile_are_not_lost() {
    let home = Home::empty();
    let patch = interrupted(&home, |edit| {
        edit.add(person("BO"), minute(0));
        edit.add(person("BO"), minute(0));
    });
    home.add("Bo");
    apply_twice(&home, &patch);
    assert_eq!(["bo", "bo-2", "bo-2-2"].map(|id| home.contact(id).name), ["Bo", "BO", "BO"]);
}

#[test]
fn a_contact_edited_since_it_was_added_is_not_added_again() {
    let home = Home::empty();
    let patch = interrupted(&home, |edit| drop(edit.add(person("Bo"), minute(0))));
    home.edit(|edit| edit.apply(&patch));
    home.edit(|edit| edit.update(&id("bo"), minute(1), |contact| *contact = person("Robert")));
    apply_twice(&home, &patch);
    assert_eq!(everyone(&home.open()).iter().map(|contact| &contact.name).collect::<Vec<_>>(), ["Robert"]);
}
