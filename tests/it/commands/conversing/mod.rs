//! Replies, edits, deletions, reactions, receipts and timers, through the commands.

mod automation;
mod finding;
mod forgetting;
mod lines;
mod receipts;

use serde_json::{Value, json};

use super::encryption::{acquainted, settle};
use super::groups::around_one;
use super::{each, on_a_mock, texts};
use crate::support::mock::address;
use crate::support::term::eventually;
use crate::support::{Hub, StandIn, User};

impl User {
    #[track_caller]
    fn message(&self, who: &str, id: &str) -> Value {
        let history = self.history_with(who);
        history.as_array().unwrap().iter().find(|message| message["id"] == id).cloned().unwrap_or_default()
    }

    /// Some fields of a message, as a list.
    #[track_caller]
    fn fields(&self, who: &str, id: &str, names: &[&str]) -> Value {
        let message = self.message(who, id);
        names.iter().map(|name| message[name].clone()).collect()
    }
}

/// Ann, Bo and Cy in the group Team. Bo and Cy have only Ann as a contact.
fn team(url: &str) -> [User; 3] {
    let users = around_one(url, ["Ann", "Bo", "Cy"]);
    users[0].ok(&["group", "create", "Team", "Bo", "Cy"]);
    settle(&users.each_ref());
    users
}

/// Makes each test of the list run on our hub, and on the stand-in.
macro_rules! on_both_servers {
    ($($test:ident),+ $(,)?) => {
        mod on_our_hub {
            $(#[test]
            fn $test() {
                super::$test(&crate::support::Hub::start().url);
            })+
        }

        mod on_the_stand_in {
            $(#[test]
            #[ignore = "needs the stand-in"]
            fn $test() {
                super::$test(&crate::support::StandIn::start(&[]).url);
            })+
        }
    };
}
use on_both_servers;

on_both_servers!(
    a_reply_points_at_its_message_and_stays_in_its_thread,
    an_edit_and_a_deletion_are_the_authors_alone,
    each_person_has_one_of_each_emoji_and_none_is_unread,
    updates_that_overtake_their_message_wait_for_it,
    lost_updates_are_repaired,
    an_answer_stands_below_a_question_that_was_lost_and_comes_late,
    either_side_sets_the_timer_and_only_later_messages_disappear,
);

fn a_reply_points_at_its_message_and_stays_in_its_thread(url: &str) {
    let (alice, wang) = acquainted(url);
    let outside = alice.say("老王", "lunch?");
    let thread = alice.json(&["thread", "create", "老王", "--subject", "Budget"])["thread_id"].take();
    let inside = alice.json(&["send", "老王", "how much?"])["id"].as_str().unwrap().to_owned();
    wang.ok(&["check"]);
    wang.ok(&["thread", "create", "Alice", "--subject", "Later"]);
    wang.ok(&["send", "Alice", "好", "--reply-to", outside.split_at(outside.len() - 8).1]);
    wang.ok(&["send", "Alice", "三千", "--reply-to", &inside]);
    let arrived = alice.json(&["check"]);
    let fields = |at: usize| json!(["text", "reply_to", "thread_id", "author"].map(|field| &arrived[at][field]));
    assert_eq!(fields(1), json!(["好", outside, null, wang.openid]));
    assert_eq!(fields(2), json!(["三千", inside, thread, wang.openid]));
    assert_eq!(alice.fields("老王", &outside, &["author", "group"]), json!([alice.openid, null]));
    wang.run(&["send", "Alice", "what?", "--reply-to", "nothing"]).ends(1, "Your text was: what?");
}

fn an_edit_and_a_deletion_are_the_authors_alone(url: &str) {
    let (alice, wang) = acquainted(url);
    let id = alice.say("老王", "at nien");
    wang.ok(&["check"]);
    wang.run(&["edit", &id, "never"]).ends(1, "Only its author");
    wang.run(&["delete", &id]).ends(1, "--for-me");
    alice.run(&["edit", &id, " "]).ends(2, "");
    assert_eq!(alice.json(&["edit", &id, "at", "nine"])["edited"], true);
    assert_eq!(wang.json(&["check"]), json!([]));
    assert_eq!(wang.fields("Alice", &id, &["text", "edited"]), json!(["at nine", true]));

    alice.ok(&["delete", &id]);
    wang.ok(&["check"]);
    for (user, who) in [(&alice, "老王"), (&wang, "Alice")] {
        assert_eq!(user.fields(who, &id, &["text", "deleted", "edited"]), json!(["", true, false]));
    }
    alice.run(&["edit", &id, "back"]).ends(1, "has been deleted");
    wang.run(&["forward", &id, "Alice"]).ends(1, "not once they are deleted");

    let kept = alice.say("老王", "keep this");
    wang.ok(&["check"]);
    assert_eq!(wang.json(&["delete", &kept, "--for-me"])["deleted"], true);
    alice.ok(&["edit", &kept, "keep that"]);
    settle(&[&wang, &alice]);
    assert_eq!([&alice.message("老王", &kept)["text"], &wang.message("Alice", &kept)["text"]], ["keep that", ""]);
}

fn each_person_has_one_of_each_emoji_and_none_is_unread(url: &str) {
    let (alice, wang) = acquainted(url);
    let id = alice.say("老王", "shipped");
    wang.ok(&["check"]);
    for emoji in ["🎉", ":tada:", "👍"] {
        wang.ok(&["react", &id, emoji]);
    }
    wang.run(&["react", &id, "yes"]).ends(2, "not an emoji");
    assert_eq!(alice.json(&["check"]), json!([]));
    alice.ok(&["react", &id, "🎉"]);
    wang.ok(&["react", &id, "👍", "--remove"]);
    settle(&[&alice, &wang]);
    let reactions = json!([{ "emoji": "🎉", "by": [wang.openid, alice.openid] }]);
    assert_eq!([&alice.message("老王", &id)["reactions"], &wang.message("Alice", &id)["reactions"]], [&reactions; 2]);
}

fn updates_that_overtake_their_message_wait_for_it(url: &str) {
    let (alice, wang) = acquainted(url);
    let [edited, deleted] = ["first draft", "regretted"].map(|text| alice.say("老王", text));
    let late = wang.take_mail();
    alice.ok(&["edit", &edited, "second draft"]);
    alice.ok(&["react", &edited, "👀"]);
    alice.ok(&["delete", &deleted]);
    assert_eq!(wang.json(&["check"]), json!([]));
    for content in &late {
        alice.post_bare(&wang, content);
    }
    let shown = wang.json(&["check"]);
    assert!(texts(&shown).contains(&"second draft".into()) && !shown.to_string().contains("regretted"), "{shown}");
    assert_eq!(wang.message("Alice", &edited)["reactions"][0]["emoji"], "👀");
    assert_eq!(wang.message("Alice", &deleted)["deleted"], true);
}

fn lost_updates_are_repaired(url: &str) {
    let (alice, wang) = acquainted(url);
    let [edited, deleted] = ["first draft", "regretted"].map(|text| alice.say("老王", text));
    wang.ok(&["check"]);
    alice.ok(&["edit", &edited, "second draft"]);
    alice.ok(&["edit", &edited, "third draft"]);
    alice.ok(&["react", &edited, "👀"]);
    alice.ok(&["delete", &deleted]);
    assert!(wang.take_mail().len() >= 4);
    alice.say("老王", "later");
    settle(&[&wang, &alice]);
    assert_eq!(texts(&wang.history_with("Alice"))[2..], ["third draft", "", "later"]);
    assert_eq!(wang.message("Alice", &edited)["reactions"][0]["emoji"], "👀");
}

fn an_answer_stands_below_a_question_that_was_lost_and_comes_late(url: &str) {
    let (alice, wang) = acquainted(url);
    let question = alice.say("老王", "Friday?");
    wang.take_mail();
    alice.ok(&["send", "老王", "or rather Saturday", "--reply-to", &question]);
    assert!(wang.ok(&["check"]).contains("↳ a message that is not here"));
    settle(&[&alice, &wang]);
    assert_eq!(texts(&wang.history_with("Alice"))[2..], ["Friday?", "or rather Saturday"]);
}

fn either_side_sets_the_timer_and_only_later_messages_disappear(url: &str) {
    let (alice, wang) = acquainted(url);
    alice.run(&["disappear", "老王", "soon"]).ends(2, "30s");
    assert_eq!(alice.ok(&["disappear", "老王", "2s"]), "New messages disappear after 2 seconds.\n");
    assert_eq!(
        json!(["kind", "timer"].map(|field| wang.json(&["check", "--reader", field])[1][field].take())),
        json!(["timer", 2])
    );
    let id = wang.say("Alice", "fleeting");
    assert!(eventually(|| wang.message("Alice", &id).is_null()));
    // Her time starts only now.
    assert_eq!(texts(&alice.json(&["check"])), ["fleeting"]);
    wang.ok(&["disappear", "Alice", "off"]);
    alice.ok(&["check"]);
    alice.say("老王", "lasting");
    assert!(eventually(|| alice.message("老王", &id).is_null()));
    wang.ok(&["check"]);
    for history in [alice.history_with("老王"), wang.history_with("Alice")] {
        assert_eq!(each(&history, "kind"), ["text", "text", "timer", "timer", "text"]);
    }
}

#[test]
fn an_update_from_the_wrong_person_changes_nothing() {
    let hub = Hub::start();
    let [ann, bo, cy] = &team(&hub.url);
    let [edited, deleted] = ["mine", "also mine"].map(|text| ann.say("Team", text));
    cy.say("Team", "seen");
    settle(&[bo, cy]);
    // Bo's client now takes both for his own, and so will send updates about them.
    let database = rusqlite::Connection::open(bo.data_dir().join("history.db")).unwrap();
    let sql = "UPDATE messages SET author = NULL, direction = 'out' WHERE id IN (?, ?)";
    database.execute(sql, [&edited, &deleted]).unwrap();
    let sql = "INSERT INTO sent_messages (peer, via, number, previous, message, was_clear, stamp, state)
               SELECT key, 'other', position, 0, position, 0, 0, 'delivered' FROM peers, messages WHERE id IN (?, ?)";
    database.execute(sql, [&edited, &deleted]).unwrap();
    let before = cy.waiting_mail().len();
    bo.ok(&["edit", &edited, "his"]);
    bo.ok(&["delete", &deleted]);
    assert_eq!(cy.waiting_mail().len(), before + 2);
    for user in [ann, cy] {
        user.ok(&["check"]);
        assert_eq!(
            [&user.message("Team", &edited)["text"], &user.message("Team", &deleted)["text"]],
            ["mine", "also mine"]
        );
    }
}

#[test]
fn someone_without_a_key_gets_a_quotation_and_nothing_that_they_could_not_read() {
    let (mock, user) = on_a_mock();
    let ours = user.say("Bob", "one");
    mock.deliver(&address('b'), "which\nday?");
    let theirs = user.json(&["check"])[0]["id"].as_str().unwrap().to_owned();
    assert_eq!(user.json(&["send", "Bob", "Friday", "--reply-to", &theirs])["reply_to"], Value::Null);
    user.ok(&["forward", &theirs, "Bob"]);
    for refused in
        [&["edit", &ours, "two"][..], &["delete", &ours], &["react", &theirs, "👍"], &["disappear", "Bob", "1h"]]
    {
        user.run(refused).ends(1, "needs an encrypted conversation");
    }
    assert_eq!(user.json(&["delete", &theirs, "--for-me"])["deleted"], true);
    assert_eq!(each(&user.json(&["receipts", &ours]), "state"), ["sent"]);
    user.ok(&["check"]);
    assert_eq!(mock.sent("content"), ["one", "> Bob: which day?\n\nFriday", "which\nday?"]);
}

#[test]
#[ignore = "needs the stand-in"]
fn the_stand_in_reads_no_edit_and_no_reaction() {
    let server = StandIn::start(&["--max-content", "2000"]);
    let (alice, wang) = acquainted(&server.url);
    let id = alice.say("老王", "marmalade");
    alice.ok(&["edit", &id, "quince"]);
    alice.ok(&["react", &id, "🍊"]);
    wang.ok(&["check"]);
    assert_eq!(wang.message("Alice", &id)["text"], "quince");
    let mail = server.mail_between(&alice, &wang).concat();
    assert!(["marmalade", "quince", "🍊"].iter().all(|words| !mail.contains(words)));
}

#[test]
fn an_edit_that_is_made_offline_goes_later() {
    let mut hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let id = alice.say("老王", "at nien");
    hub.stop();
    assert_eq!(alice.run(&["--json", "edit", &id, "at nine"]).ends(75, "Saved here").json()["text"], "at nine");
    hub.restart();
    alice.ok(&["check"]);
    assert_eq!(texts(&wang.json(&["check"])), ["at nine"]);
}

#[test]
fn a_groups_name_works_wherever_a_person_is_not_needed() {
    let hub = Hub::start();
    let [ann, bo, cy] = &team(&hub.url);
    let id = ann.json(&["group", "show", "Team"])["id"].take();
    assert_eq!(ann.json(&["mute", "team"]), json!({ "openIds": [], "group": id, "muted": true }));
    assert!(ann.ok(&["pin", "Team"]).contains("Team"));
    let private = bo.say("Ann", "pass it on");
    ann.ok(&["check"]);
    ann.run(&["send", "Team", "no", "--reply-to", &private]).ends(1, "not in the conversation with Team");
    ann.ok(&["forward", &private, "Team"]);
    let arrived = cy.json(&["check"])[0].take();
    assert_eq!(
        json!([arrived["text"], arrived["forwarded"], arrived["author"]]),
        json!(["pass it on", true, ann.openid])
    );
    for command in [&["verify", "Team"][..], &["block", "Team"], &["show", "Team"], &["tag", "Team", "x"]] {
        ann.run(command).ends(1, "Team is a group");
    }

    assert_eq!(bo.json(&["set-name", "Bo", "Li"]), json!({ "name": "Bo Li", "told": 2 }));
    cy.ok(&["check"]);
    assert_eq!(
        [&bo.json(&["whoami"])["name"], &cy.json(&["group", "show", "Team"])["members"][1]["name"]],
        ["Bo Li"; 2]
    );
}

#[test]
fn an_agent_revises_only_its_own_messages_and_a_workflows_program_sets_nothing() {
    let hub = Hub::start();
    let (mut alice, _wang) = acquainted(&hub.url);
    let users = alice.say("老王", "my own words");
    alice.variables.push(("OCEAN_CHAT_AGENT", "helper".into()));
    for is_bound in [false, true] {
        alice.variables.extend(is_bound.then(|| ("OCEAN_CHAT_STEP_ID", "run:step".into())));
        let its = alice.say("老王", "its words");
        alice.ok(&["edit", &its, "better words"]);
        alice.ok(&["delete", &its]);
        for refused in [&["edit", &users, "other words"][..], &["delete", &users], &["delete", &users, "--for-me"]] {
            alice.run(refused).ends(1, "only the messages that it has sent itself");
        }
    }
    alice.run(&["disappear", "老王", "1s"]).ends(1, "only the user");
    alice.run(&["set-name", "Mallory"]).ends(1, "only the user");
    assert_eq!(alice.message("老王", &users)["text"], "my own words");
}
