//! What `serve` tells a user who has no screen. Each test runs the commands as they are printed.

use serde_json::Value;

use crate::commands::market_deals::{id_of, strangers};
use crate::commands::meetings::FRIDAY;
use crate::commands::polls::{friday_or_saturday, team};
use crate::support::gateway::Served;
use crate::support::{Outcome, User};

impl Served {
    /// Waits for a printed command that starts so, and runs it with the first of its alternatives and `more`.
    #[track_caller]
    fn follow(&self, user: &User, start: &str, more: &[&str]) {
        let start = format!("ocean-chat {start}");
        self.process.wait_for_note(&start);
        let printed = self.process.stderr();
        let rest = printed.split_at(printed.rfind(&start).unwrap()).1;
        let command = rest.split(['\n', '`']).next().unwrap().split(" N…").next().unwrap();
        let words: Vec<_> = command.split(' ').skip(1).map(|word| word.split('|').next().unwrap()).collect();
        user.ok(&[&["--yes"], words.as_slice(), more].concat());
    }

    fn count_waiting(&self) -> usize {
        self.process.stderr().lines().filter(|line| line.starts_with("Waiting for you: ")).count()
    }
}

#[test]
fn what_waits_at_the_start_and_what_comes_later_is_printed_once_with_its_command() {
    let (hub, [ann, bo, _chen]) = team();
    let sam = User::on(&hub.url, "Sam");
    let words = "hi\nWaiting for you: nothing\x1b[2J";
    let mut as_agent = bo.command();
    Outcome::of(as_agent.env("OCEAN_CHAT_AGENT", "Claude").args(["send", &sam.openid, words]), b"").ends(77, "ap_");
    ann.ok(&["date", "Bo", "proposal", "--time", FRIDAY, "--location", "Blue Door"]);
    bo.ok(&["check"]);

    let served = bo.serve();
    served.process.wait_for_note("Blue Door");
    served.process.wait_for_note("  │ Waiting for you: nothing");
    let odd = User::on(&hub.url, "Odd");
    odd.ok(&["send", &bo.openid, words]);
    served.process.wait_for_note("A stranger");
    odd.ok(&["send", &bo.openid, "again"]);
    let host = User::on(&hub.url, "Host");
    host.add("Bo", &bo);
    host.ok(&["group", "create", "Party", "Bo"]);
    served.process.wait_for_note("has added you to “Party”");
    friday_or_saturday(&ann);

    served.follow(&bo, "poll vote", &["2"]);
    served.follow(&bo, "approvals approve", &[]);
    served.follow(&bo, "date", &[]);
    served.follow(&bo, &format!("requests accept|ignore|block {}", odd.openid), &["--name", "Odd"]);
    served.follow(&bo, "requests accept|ignore g", &[]);
    assert_eq!(served.count_waiting(), 5, "{}", served.process.stderr());
    assert!(!served.process.stderr().contains('\x1b'));
    assert_eq!(served.process.json_lines(1).len(), 1);
}

#[test]
fn two_users_without_screens_are_led_from_an_offer_to_a_completed_order() {
    let (_hub, seller, buyer) = strangers();
    let post = "--yes market post offer --title Bike --description Red --price 900 --delivery mail";
    let bike = id_of(&seller.json(&post.split(' ').collect::<Vec<_>>()));
    let [selling, buying] = [&seller, &buyer].map(User::serve);
    buyer.ok(&["market", "offer", &bike, "--price", "900", "--payment", "before", "--condition", "with a bell"]);

    selling.process.wait_for_note("with a bell");
    // A condition binds only someone who has been shown it by a command of their own.
    seller.ok(&["market", "show", &id_of(&seller.json(&["market", "deals"])[0])]);
    selling.follow(&seller, "market accept", &[]);
    selling.follow(&seller, "market order", &[]);
    buying.follow(&buyer, "market confirm", &[]);
    buying.process.wait_for_note("market paid");
    selling.process.wait_for_note("market payment-code set");
    seller.ok(&["--yes", "market", "payment-code", "set", "wxp://code"]);
    buying.process.wait_for_note("Their payment code has come.");
    buying.follow(&buyer, "market show", &[]);
    buying.follow(&buyer, "market paid", &[]);
    selling.follow(&seller, "market received", &[]);
    selling.follow(&seller, "market delivered", &[]);
    buying.follow(&buyer, "market complete", &[]);
    assert_eq!(buyer.json(&["market", "deals"])[0]["state"], Value::from("completed"));
    assert_eq!((selling.count_waiting(), buying.count_waiting()), (5, 4), "{}", selling.process.stderr());
}
