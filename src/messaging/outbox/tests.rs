use super::*;
use crate::client::testing::{history, profile, receive};
use crate::messaging::model::{Group, GroupId, Role, Seat};
use crate::oceanbus::Failure;

#[test]
fn a_message_is_stored_once_and_waits_for_each_recipient_apart() {
    let (_home, cx) = profile();
    let id = GroupId("ann".into());
    let group = ConversationId::Group(id.clone());
    let members = ["ann", "bo", "cy"].map(OpenId::new);
    let seat = |address: &str| Seat {
        address: OpenId::new(address),
        number: 1,
        identity: String::new(),
        name: String::new(),
        role: Role::Member,
        since: Default::default(),
        ended: None,
    };
    let stored = Group {
        id,
        name: "Team".into(),
        own_address: OpenId::new("me"),
        digest: String::new(),
        added_by: None,
        is_accepted: true,
        seats: ["me", "ann", "bo", "cy"].map(seat).into(),
    };
    cx.write(|db| db.save_group(&stored)).unwrap();
    let message = send_raw(&cx, &stored.into(), "hi").unwrap();
    let unsent: Vec<_> = outbox(&cx).unwrap().into_iter().map(|it| (it.id, it.conversation)).collect();
    assert_eq!(unsent, [(message.id.clone(), group)]);
    assert_eq!(count_unsent(&cx).unwrap(), 1);
    assert_eq!(history(&cx, "ann"), [], "a group's id is not an address");

    let rows = cx.read(|db| db.next_rows()).unwrap();
    assert_eq!(rows.iter().map(|row| row.to.clone()).collect::<Vec<_>>(), members);
    let after = |change: &dyn Fn(&Db) -> Result<()>| {
        cx.write(change).unwrap();
        cx.read(|db| Ok((db.message(message.position)?.unwrap().delivery, db.waiting_recipients(&message)?))).unwrap()
    };
    let send = |row: usize| after(&|db| db.dequeue(&rows[row].client_msg_id).map(drop));
    assert_eq!(send(0), (Delivery::Queued, members[1..].to_vec()));
    assert_eq!(
        after(&|db| db.set_failure(&rows[1].client_msg_id, &Failure::Blocked)),
        (Delivery::Queued, members[2..].to_vec())
    );
    assert_eq!(send(2), (Delivery::Failed(Failure::Blocked), Vec::new()));
    assert_eq!(after(&|db| db.clear_failures(message.position)), (Delivery::Queued, members[1..2].to_vec()));
    assert_eq!(send(1), (Delivery::Sent, Vec::new()));
}

#[test]
fn an_id_names_a_message_only_with_its_conversation_and_author() {
    let (_home, cx) = profile();
    receive(&cx, "bo", "hello");
    let theirs = history(&cx, "bo").remove(0);
    let find = |conversation: &ConversationId, author: &Author| {
        cx.read(|db| db.message_with_id(conversation, author, &theirs.id)).unwrap()
    };
    assert_eq!(find(&theirs.conversation, &Author::Peer(OpenId::new("bo"))).as_ref(), Some(&theirs));
    assert_eq!(find(&theirs.conversation, &Author::User), None);
    assert_eq!(find(&ConversationId::with(&OpenId::new("cy")), &theirs.author), None);
}

#[test]
fn what_a_protocol_cannot_read_and_what_is_typed_as_text_stay_text() {
    let (_home, cx) = profile();
    let unreadable = r#"{"type":"protocol","protocol":"toy-survey/v1","structured":{"ask":7}}"#;
    let like_an_answer = r#"{"code":0,"request_id":"r"}"#;
    receive(&cx, "bo", unreadable);
    receive(&cx, "bo", &protocol::write_text(like_an_answer, None));
    let shown: Vec<_> = history(&cx, "bo").into_iter().map(|it| (it.kind.0, it.text)).collect();
    assert_eq!(shown, [("text", unreadable.into()), ("text", like_an_answer.into())]);
}

#[test]
fn a_recipient_who_is_held_up_gets_only_what_may_pass_and_holds_up_nobody() {
    let (_home, cx) = profile();
    let [me, ann, bo] = ["me", "ann", "bo"].map(OpenId::new);
    let queued = [(&ann, Handling::Usual), (&ann, Handling::Greeting), (&ann, Handling::Bare), (&bo, Handling::Usual)];
    for (number, (to, handling)) in queued.into_iter().enumerate() {
        cx.write(|db| post_row(db, &me, to, handling, &number.to_string())).unwrap();
    }
    cx.write(|db| encryption::note_queued(db, &ann)).unwrap();
    let next_while = |waits_for: Option<&str>| {
        cx.write(|db| db.run("UPDATE peer_keys SET waits_for = ? WHERE address = 'ann'", [waits_for])).unwrap();
        cx.read(|db| db.next_rows()).unwrap().into_iter().map(|row| row.content).collect::<Vec<_>>()
    };
    assert_eq!(next_while(None), ["0", "3"]);
    assert_eq!(next_while(Some("first_card")), ["0", "3"]);
    assert_eq!(next_while(Some("card")), ["1", "3"]);
    assert_eq!(next_while(Some("decision")), ["2", "3"]);
}
