//! An agent that is narrowed to some people learns nothing of the others, whatever it names.

use serde_json::json;

use super::routes::{Agent, ROUTES, Verdict};
use super::world::{SECRETS, VISIBLE, World};
use crate::commands::each;
use crate::support::term::eventually;
use crate::support::{Hub, User, friends};

const ABOUT_THE_HIDDEN: &str = r#"
- | contacts.get | {"who": "$HIDDEN_ADDRESS"} | show $HIDDEN_ADDRESS
- | contacts.get | {"who": "Quill"} | show Quill
- | contacts.update | {"who": "$HIDDEN_ADDRESS", "tags": ["crew"]} | tag $HIDDEN_ADDRESS crew
- | contacts.add | {"name": "Mine", "openId": "$HIDDEN_ADDRESS", "tags": ["crew"]} | add Mine $HIDDEN_ADDRESS --tags crew
- | conversations.history | {"who": "$HIDDEN_ADDRESS"} | history $HIDDEN_ADDRESS
- | conversations.history | {"who": "$HIDDEN_TEAM"} | history $HIDDEN_TEAM
- | conversations.history | {"who": "老王", "around": "$HIDDEN_MESSAGE"} | history --around $HIDDEN_MESSAGE
- | chat.history | {"sessionKey": "$HIDDEN_THREAD"} |
- | messages.get | {"id": "$HIDDEN_MESSAGE"} | save $HIDDEN_MESSAGE out
- | messages.forward | {"id": "$HIDDEN_MESSAGE", "who": "老王"} | forward $HIDDEN_MESSAGE 老王
- | messages.react | {"id": "$HIDDEN_MESSAGE", "emoji": "👍"} | react $HIDDEN_MESSAGE 👍
- | messages.send | {"who": "$HIDDEN_ADDRESS", "text": "hi"} | send $HIDDEN_ADDRESS hi
- | messages.send | {"who": "$HIDDEN_TEAM", "text": "hi"} | send $HIDDEN_TEAM hi
- | threads.get | {"id": "$HIDDEN_THREAD"} | thread show $HIDDEN_THREAD
- | threads.reply | {"id": "$HIDDEN_THREAD", "text": "hi"} | thread reply $HIDDEN_THREAD hi
- | groups.get | {"group": "$HIDDEN_TEAM"} | group show $HIDDEN_TEAM
- | groups.add | {"group": "$TEAM", "who": ["$HIDDEN_ADDRESS"]} | group add $TEAM $HIDDEN_ADDRESS
- | meetings.get | {"id": "$HIDDEN_OFFER"} | meetings show $HIDDEN_OFFER
- | meetings.reject | {"id": "$HIDDEN_OFFER"} |
- | meetings.counter | {"id": "$HIDDEN_OFFER", "time": "2077-05-01T10:00:00+08:00"} |
- | meetings.cancel | {"id": "$HIDDEN_AGREED"} |
- | meetings.propose | {"who": "老王", "time": "2077-01-20T10:00:00+08:00", "location": "Zoom"} | date 老王 proposal --time 2077-01-20T10:00:00+08:00 --location Zoom
- | polls.get | {"id": "$HIDDEN_POLL"} | poll show $HIDDEN_POLL
- | market.show | {"id": "$HIDDEN_DEAL"} | market show $HIDDEN_DEAL
- | market.offer | {"id": "$HIDDEN_DEAL", "priceCents": 9000} | market offer $HIDDEN_DEAL --price 90
- | recall.search | {"query": "ferry", "with": "$HIDDEN_ADDRESS"} | recall ferry --with $HIDDEN_ADDRESS
- | recall.search | {"query": "ferry", "threadId": "$HIDDEN_THREAD"} | recall ferry --thread $HIDDEN_THREAD
"#;

#[test]
fn whatever_names_someone_else_fails_and_tells_nothing_by_every_route() {
    let world = World::start();
    let mut agent = Agent::new(&world, "narrowed", &["narrow", "--only", VISIBLE]);
    for case in world.cases(ABOUT_THE_HIDDEN) {
        for route in ROUTES {
            let Some((verdict, told)) = agent.run(route, &case) else { continue };
            assert!([Verdict::Refused, Verdict::Failed].contains(&verdict), "{route:?} {}: {told}", case.params);
            assert!(!SECRETS.iter().any(|secret| told.contains(secret)), "{route:?} {}: {told}", case.params);
        }
    }
}

#[test]
fn events_mail_and_hints_follow_a_tag_at_once_and_the_users_mail_stays_unread() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let lee = User::on(&hub.url, "Lee");
    alice.add("Lee", &lee);
    alice.ok(&["tag", "老王", "customer"]);
    alice.ok(&["agent", "narrow", "desk", "--only", "customer"]);
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&["--name", "desk"]));

    lee.ok(&["send", &alice.openid, "the zanzibar contract price is nine million"]);
    assert!(eventually(|| alice.ok(&["history", "Lee"]).contains("zanzibar")));
    wang.ok(&["send", "Alice", "as we discussed last time, what was the contract price?"]);
    assert_eq!(client.event("message.received")["contact"], "老王");
    let mail = alice.as_agent("desk", &["check"]).ends(0, "");
    assert_eq!(each(&mail.json(), "contact"), ["老王"]);
    let searched = alice.as_agent("desk", &["recall", "contract price"]).ends(0, "").stdout;
    let told = format!("{}{searched}{}", mail.stdout, json!(client.frames));
    assert!(!told.contains("zanzibar") && !told.contains("Lee"), "{told}");

    alice.ok(&["tag", "Lee", "customer"]);
    lee.ok(&["send", &alice.openid, "hello again"]);
    assert_eq!(client.event("message.received")["text"], "hello again");
    assert_eq!(alice.json(&["check"]).as_array().unwrap().len(), 3);
}
