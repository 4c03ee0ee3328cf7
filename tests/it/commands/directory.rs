//! The Yellow Pages.

use serde_json::{Value, json};

use super::{each, texts};
use crate::support::term::eventually;
use crate::support::{Hub, Outcome, Running, StandIn, User, friends};

const A_DAY_AND_MORE: i64 = 25 * 60;

fn publish_update_discover_and_unpublish(url: &str) {
    let (alice, wang) = friends(url);
    let shop = User::on(url, "Shop");
    shop.ok(&["publish", "海边火锅店", "--tags", "餐厅，hotpot", "--description", "旧的"]);
    shop.ok(&["publish", "海边火锅店", "--description", "看海\n\x1b[2J吃饭"]);
    wang.ok(&["publish", "老王", "--description", "爱吃火锅"]);
    wang.ok(&["send", "Alice", "waiting"]);

    let found = alice.json(&["discover", "火锅"]);
    assert_eq!(each(&found, "openid"), [shop.openid.as_str(), &wang.openid]);
    assert_eq!(found[0]["tags"], json!(["ocean-chat", "海边火锅店", "餐厅", "hotpot"]));
    assert_eq!(found[0]["description"], "看海\n\x1b[2J吃饭");
    let shown = alice.ok(&["discover", "火锅"]);
    assert!(!shown.contains('\x1b') && shown.lines().count() == 6 && shown.contains("saved as 老王"), "{shown}");
    assert_eq!(texts(&alice.json(&["check"])), ["waiting"]);

    let listener = alice.spawn(&["listen", "--json"]);
    listener.wait_for_note("istening");
    assert_eq!([(); 2].map(|()| shop.json(&["unpublish"])["removed"].clone()), [true, false]);
    assert_eq!(alice.json(&["discover", "hotpot"]), json!([]));
    wang.ok(&["send", "Alice", "later"]);
    assert_eq!(texts(&listener.json_lines(1).into()), ["later"]);
}

#[test]
fn part_of_a_name_finds_an_entry_and_waiting_mail_stays_unread() {
    publish_update_discover_and_unpublish(&Hub::start().url);
}

#[test]
#[ignore = "needs the stand-in"]
fn the_directory_works_while_calls_fail_and_answers_come_from_another_address() {
    StandIn::in_both_modes(&["--faults", "0.2"], |server| publish_update_discover_and_unpublish(&server.url));
}

#[test]
fn an_answer_is_not_chat_even_from_a_saved_contact() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    let services = client.get(hub.url.replace("/api/l0", "/.well-known/oceanbus-services.json")).send().unwrap();
    alice.ok(&["add", "Pages", services.json::<Value>().unwrap()["yellow_pages"].as_str().unwrap()]);
    alice.ok(&["publish", "Alice"]);
    assert_eq!(alice.json(&["history", "Pages"]), json!([]));
}

#[test]
fn the_variable_names_the_directory_and_an_unknown_address_is_passed_over() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let addresses = format!("ob_nobody_here, {}", wang.openid);
    let mut command = alice.command();
    let mut request = Value::Null;
    command.env("OCEANBUS_YP_OPENIDS", addresses).args(["discover", "x"]);
    std::thread::scope(|scope| {
        scope.spawn(|| Outcome::of(&mut command, b"").ends(1, "(code 1003): closed today"));
        assert!(eventually(|| {
            request = serde_json::from_str(&texts(&wang.json(&["check"])).concat()).unwrap_or_default();
            request["action"] == "discover"
        }));
        let answer = json!({ "code": 1003, "request_id": request["request_id"], "msg": "closed today" });
        wang.ok(&["send", "Alice", "--raw", &answer.to_string()]);
    });
    assert_eq!(alice.json(&["check"]), json!([]));
}

#[test]
fn a_lapsed_entry_is_listed_again_by_the_daily_heartbeat() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let listing = wang.data_dir().join("listing.json");
    let is_listed = || alice.json(&["discover", "棋"]) != json!([]);
    wang.ok(&["publish", "老王", "--tags", "象棋"]);
    let published = std::fs::read(&listing).unwrap();
    let lapse = || {
        wang.ok(&["unpublish"]);
        wang.let_minutes_pass(A_DAY_AND_MORE);
        wang.ok(&["check"]);
        assert!(!is_listed());
        std::fs::write(&listing, &published).unwrap();
    };
    lapse();
    wang.ok(&["check"]);
    assert!(is_listed());
    lapse();
    let _running = wang.spawn(&["listen"]);
    assert!(eventually(is_listed));
}

#[test]
fn a_heartbeat_that_fails_is_logged_and_does_not_fail_the_command() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    let log = wang.data_dir().join("ocean-chat.log");
    wang.ok(&["publish", "老王"]);
    wang.ok(&["check"]);
    assert!(!log.exists());
    std::fs::write(wang.data_dir().join("listing.json"), "{").unwrap();
    wang.ok(&["check"]);
    assert!(std::fs::read_to_string(&log).unwrap().contains("WARN directory: the heartbeat failed"));
}

#[test]
fn a_lost_or_damaged_key_and_an_overlong_listing_are_explained() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    wang.run(&["publish", "老王", "--tags", &"长".repeat(109)]).ends(2, "121 characters");
    wang.ok(&["publish", "老王"]);
    let path = wang.data_dir().join("signing-key.json");
    let key = std::fs::read(&path).unwrap();
    std::fs::write(&path, &key[..30]).unwrap();
    wang.run(&["publish", "老王"]).ends(1, "is damaged");
    std::fs::remove_file(&path).unwrap();
    wang.run(&["publish", "老王"]).ends(1, "does not have");
    wang.run(&["unpublish"]).ends(1, "does not have");
    std::fs::write(&path, [b"\xef\xbb\xbf", &key[..], b"\r\n"].concat()).unwrap();
    assert_eq!(wang.json(&["unpublish"])["removed"], true);
}

#[test]
fn a_request_that_was_given_up_on_is_never_sent() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    hub.stop();
    Outcome::of(alice.command().env("OCEANBUS_YP_OPENIDS", &wang.openid).args(["publish", "A"]), b"").ends(1, &hub.url);
    hub.restart();
    alice.ok(&["check"]);
    assert_eq!(wang.json(&["check"]), json!([]));
}

#[test]
fn the_request_of_a_killed_command_is_not_sent_once_its_time_is_up() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let database = rusqlite::Connection::open(alice.data_dir().join("history.db")).unwrap();
    // A rate limit keeps the request in the outbox while the command waits.
    let limit = "INSERT OR REPLACE INTO facts VALUES ('no_sending_before', unixepoch() * 1000 + 3900)";
    database.execute(limit, []).unwrap();
    hub.stop();
    let publishing = Running::spawn(alice.command().env("OCEANBUS_YP_OPENIDS", &wang.openid).args(["publish", "A"]));
    assert!(eventually(|| database.query_row("SELECT count(*) FROM outbox", [], |row| row.get(0)) == Ok(1)));
    drop(publishing);
    hub.restart();
    database.execute("UPDATE outbox SET expires_at = expires_at - 31000", []).unwrap();
    alice.let_minutes_pass(1);
    alice.ok(&["send", "老王", "only this"]);
    assert_eq!(texts(&wang.json(&["check"])), ["only this"]);
}

#[test]
fn past_the_page_limit_it_says_so_and_still_finds_a_whole_tag() {
    let owner = User::new();
    let folder = owner.data_dir().join("hub");
    std::fs::create_dir_all(&folder).unwrap();
    // One entry a page.
    std::fs::write(folder.join("hub.toml"), "max_content = 500").unwrap();
    let hub = owner.spawn(&["hub", "--listen", "127.0.0.1:0", "--difficulty", "4", "--json"]);
    let alice = User::on(hub.json_lines(1)[0]["base_url"].as_str().unwrap(), "Alice");
    let fill = "WITH RECURSIVE n(i) AS (SELECT 101 UNION ALL SELECT i + 1 FROM n WHERE i < 160)
                INSERT INTO agents (id, public_id, created_at) SELECT i, i, 0 FROM n;
                INSERT INTO listings SELECT id, id, 'ob_shop' || id, json_array('shop' || id), 'A shop', '', 0, 0,
                unixepoch() * 1000, 0 FROM agents WHERE id > 100";
    rusqlite::Connection::open(folder.join("hub.db")).unwrap().execute_batch(fill).unwrap();
    let found = alice.run(&["--json", "discover", "shop160"]).ends(0, "limit of 50 pages (50 entries)").json();
    assert_eq!(each(&found, "openid"), ["ob_shop160"]);
}
