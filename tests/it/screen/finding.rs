//! Finding, viewing and editing contacts by keys, while other programs change them too.

use serde_json::json;

use crate::commands::on_a_mock;
use crate::support::mock::address;
use crate::support::term::Key;

#[test]
fn a_contact_is_added_without_an_address_found_by_initials_and_removed() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.wait_for("To Bob");
    term.choose("曾伟");
    term.press(Key::Enter);
    term.wait_for("曾伟 has no address yet");
    term.enter("/bob");
    term.wait_for("To Bob");
    term.choose("zw");
    term.wait_for("曾伟 has no address yet");
    term.press(Key::Enter);
    term.paste(&address('z'));
    term.press(Key::Enter);
    term.wait_for("To 曾伟");
    term.choose("remove this contact");
    term.press_first_button();
    term.wait_for("Removed 曾伟");
    assert_eq!(user.json(&["contacts", "zw"]), json!([]));
}

#[test]
fn outside_changes_appear_in_the_list_the_page_and_the_search() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.wait_for("To Bob");
    term.choose("contact's page");
    term.wait_row(&["Last contact", "never"]);
    user.edit_roster(|roster| {
        roster["contacts"][0]["name"] = json!("Robert");
        roster["contacts"][0]["apps"] = json!({ "crm": { "stage": "lead" } });
        roster["contacts"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "id": "lv", "name": "吕布", "openIds": [address('l')] }));
    });
    term.wait_row(&["Name", "Robert"]);
    term.wait_for("stage: lead");
    term.press(Key::Esc);
    term.choose("lvbu");
    term.wait_for("To 吕布");
    user.edit_roster(|roster| roster["contacts"][1]["status"] = json!("archived"));
    term.wait_gone("吕布");
}

#[test]
fn the_edit_form_saves_only_what_was_changed_and_refuses_anothers_address() {
    let (_mock, user) = on_a_mock();
    user.ok(&["add", "Carol", &address('c')]);
    user.ok(&["note", "Bob", "one\ntwo"]);
    let mut term = user.screen();
    term.wait_for("To Bob");
    term.choose("edit or rename");
    term.wait_for("Edit Bob");
    user.ok(&["tag", "Bob", "golf"]);
    term.enter(&format!("by\t小鲍\t\t138 0013 8000\tbob@example.com\t!\t {}", address('c')));
    term.wait_for("belongs to another contact");
    term.press(Key::Ctrl('u'));
    term.enter(&address('d'));
    term.wait_for("To Bobby");
    let expected = json!({ "id": "bob", "name": "Bobby", "openIds": [address('d')], "tags": ["golf"], "aliases": ["小鲍"],
        "notes": "one\ntwo!", "phones": ["138 0013 8000"], "emails": ["bob@example.com"] });
    assert_eq!(user.json(&["contacts", "13800138000"]), json!([expected]));
}
