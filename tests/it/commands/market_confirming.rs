//! Who may confirm what on the command line.

use serde_json::json;

use crate::support::term::Term;
use crate::support::{Hub, Outcome, friends};

const POST: [&str; 11] = [
    "market",
    "post",
    "offer",
    "--title",
    "Kettle",
    "--description",
    "Copper",
    "--price",
    "79.50",
    "--delivery",
    "mail",
];

#[test]
fn a_listing_is_published_only_after_a_yes() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.run(&POST).ends(1, "¥79.50").ends(1, "--yes");
    for (answer, count) in [("\r", 0), ("y\r", 1)] {
        let mut term = Term::spawn(alice.command().args(POST), 80, 24);
        term.wait_for("[y/N]");
        term.type_text(answer);
        assert_eq!(term.wait_exit().success(), count == 1);
        assert_eq!(alice.json(&["market", "listings"]).as_array().unwrap().len(), count);
    }
    let id = alice.json(&["market", "listings"])[0]["id"].take();
    let part = id.as_str().unwrap().trim_start_matches("ls_");
    assert_eq!(wang.json(&["market", "offer", part, "--price", "70"])["listing_id"], id);
    let mandate = alice.json(&["market", "mandate", part, "--limit-price", "60", "--yes"])["id"].take();
    alice.ok(&["market", "revoke", mandate.as_str().unwrap().trim_start_matches("md_")]);
    assert_eq!(alice.json(&["market", "unlist", part])["id"], id);
}

#[test]
fn a_program_that_the_engine_started_may_look_but_not_confirm() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let in_a_step = |args: &[&str]| {
        let step = [("OCEAN_CHAT_STEP_ID", "run-1/0"), ("OCEAN_CHAT_AGENT", "scout")];
        Outcome::of(alice.command().envs(step).args(args).arg("--yes"), b"")
    };
    in_a_step(&["market", "deals"]).ends(0, "");
    let others =
        [&["market", "payment-code", "set", "wxp://scout"][..], &["market", "mandates"], &["market", "paid", "dl"]];
    others.into_iter().chain([&POST[..]]).for_each(|args| drop(in_a_step(args).ends(1, "scout")));
    assert_eq!(alice.json(&["market", "listings"]), json!([]));
    assert_eq!(alice.json(&["events", "audit", "--refused"]).as_array().unwrap().len(), 4);
}
